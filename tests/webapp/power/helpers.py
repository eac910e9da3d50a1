"""Simulate a study's power through its page."""

from webapp.power.tasks import simulate


def ask_for_power(researcher, study, **changes):
    """Send the form with its first effect, few runs, and otherwise what it offers."""
    address = f"/studies/{study.key}/power/"
    form = researcher.get(address).context["form"]
    _term, effects = form.fields["effect"].choices[0]
    fields = form.initial | {"effect": effects[0][0], "runs": 20, "most_people": 40, "simulate": ""}
    return researcher.post(address, fields | changes)


def simulate_power(researcher, study, **changes):
    """Ask, do the worker's part, and return the finished page."""
    address = ask_for_power(researcher, study, **changes).url
    simulate(study.power_analyses.get().pk)
    return researcher.get(address)
