"""The scenarios under "What if"."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from smarthome.events import narration
from smarthome.events.event_scenarios import STEPS_FOR_A_SCENARIO, Flavour, weekday_of
from smarthome.simulation.inventory import Inventory
from smarthome.work_budget import Budget
from webapp.common.form_values import read_whole_number
from webapp.homes.access import render_home_page, with_home
from webapp.homes.models import StoredHome

# How many of a scenario's first events the person may choose.
CHOOSABLE_EVENTS = 3
DEFAULT_FLAVOUR: Flavour = "up"


@require_safe
@with_home
def play_scenario(request: HttpRequest, stored: StoredHome) -> HttpResponse:
    """Play a made-up sequence of events through the home. The same address always plays the same one."""
    inventory = Inventory(stored.home)
    generator = stored.scenario_generator
    seed = max(read_whole_number(request.GET, "seed"), 0)
    flavour = _read_flavour(request.GET)

    # Each is a position among the generator's events, or -1 where none was chosen.
    chosen_positions = [read_whole_number(request.GET, f"first-{slot}") for slot in range(CHOOSABLE_EVENTS)]
    first_events = []
    for position in chosen_positions:
        if 0 <= position < len(generator.tokens):
            first_events.append(generator.tokens[position])

    with Budget(STEPS_FOR_A_SCENARIO) as budget:
        snapshots = generator.draw(flavour, first_events, seed)
    steps = []
    previous = None
    for snapshot in snapshots:
        steps.append(narration.narrate_snapshot(inventory, snapshot, previous))
        previous = snapshot

    return render_home_page(
        request,
        stored,
        "scenarios",
        flavours=[(key, label, key == flavour) for key, label in _list_flavours().items()],
        events=[narration.describe_event(inventory, token) for token in generator.tokens],
        chosen=chosen_positions,
        is_begun=max(chosen_positions) >= 0,
        is_simulated=generator.is_simulated,
        is_learned_whole=generator.is_complete,
        is_played_whole=budget.is_complete,
        weekday=WEEKDAYS[weekday_of(seed)],
        next_seed=seed + 1,
        steps=steps,
    )


def _list_flavours() -> dict[Flavour, str]:
    """List the kinds of scenario with their labels."""
    return {
        "up": _("Ordinary"),
        "down": _("Unlikely"),
        "up-down": _("Ordinary, with surprises"),
        "down-up": _("Unlikely, with ordinary moments"),
    }


def _read_flavour(query: QueryDict) -> Flavour:
    for flavour in _list_flavours():
        if flavour == query.get("flavour"):
            return flavour
    return DEFAULT_FLAVOUR
