"""Uses of data inside the home that its settings deny, such as a camera's data that switches a light."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from recommender.base.language import gettext as _
from recommender.preferences.preferences import Preferences
from smarthome.checks.flow_verdicts import Flow, explain_denial, is_denied
from smarthome.checks.flow_wording import list_automations
from smarthome.checks.home_report import STEPS_FOR_A_FINDING, Finding, make_short_key
from smarthome.checks.sentences import describe_timeline, list_names
from smarthome.checks.ways import describe_way, find_step_place, identify_automation
from smarthome.flows.picture_trails import list_saves, match_cameras
from smarthome.simulation.simulator import Act
from smarthome.work_budget import spend_per_item

Cases = list[tuple[Act, str]]  # Each act with the entity whose data it carries.


def list_sources(act: Act) -> list[str]:
    """List the entities that an act tells about: the one that set it off, and those in its message."""
    sources = list(act.step.shares)
    if act.step.kind == "send" and act.step.files:
        sources += match_cameras(act.step.files, list_saves(act.automation))
    trigger = act.world.trigger
    if trigger and trigger.entity:
        return [trigger.entity, *sources]
    return sources


def find_flows(act: Act) -> Iterator[tuple[Flow, str]]:
    """Yield an act's flows, each with the entity whose data it carries."""
    inventory = act.world.inventory
    target = inventory.kind(act.entity)
    if not (target.storage or target.who):
        return
    sources = list_sources(act)
    # Pictures say more than whatever set them off.
    cameras = [source for source in sources if inventory.kind(source).what == "camera"]
    for source in cameras or sources:
        what = inventory.kind(source).what
        if what and target.storage:
            yield Flow(target.storage, what, who="", purpose="alerts"), source
        elif what and target.who != what:
            yield Flow("local", what, target.who, purpose="automation"), source


def group_by_flow(acts: Sequence[Act]) -> dict[Flow, Cases]:
    cases_by_flow: dict[Flow, Cases] = defaultdict(list)
    met = set()
    for act in acts:
        use = (act.automation.alias, id(act.step), id(act.world.trigger))
        if act.entity and use not in met:
            met.add(use)
            for flow, source in find_flows(act):
                cases_by_flow[flow].append((act, source))
    return cases_by_flow


def make_flow_key(flow: Flow, cases: Cases) -> str:
    return make_short_key(tuple(flow), sorted({identify_automation(act.automation) for act, _source in cases}))


def find_denied_local_flows(preferences: Preferences, cases_by_flow: dict[Flow, Cases]) -> Iterator[Finding]:
    """Yield one finding for each denied use, however many automations have it."""
    for flow, cases in spend_per_item(cases_by_flow.items(), STEPS_FOR_A_FINDING):
        if flow.storage == "local" and is_denied(preferences, flow):
            yield _build_finding(preferences, flow, cases)


def _build_finding(preferences: Preferences, flow: Flow, cases: Cases) -> Finding:
    acts = [act for act, _source in cases]
    sources = [source for _act, source in cases]
    shortest = min(acts, key=lambda act: len(act.world.timeline))
    automations = list(dict.fromkeys(act.automation.alias for act in (shortest, *acts)))
    domain = preferences.domain
    facts = shortest.world.inventory.home.facts
    words = {
        "automations": list_automations(automations),
        "what": domain.factor("what").level(flow.what).phrase,
        "sources": list_names(sources, facts=facts),
        "targets": list_names([act.entity for act in acts], facts=facts),
        "where": domain.factor("who").level(flow.who).phrase if flow.who else _("a message in your home"),
    }
    what_happens = _("%(automations)s can send data from %(what)s (%(sources)s) to %(where)s (%(targets)s).") % words
    place = find_step_place(shortest)
    return Finding(
        key=make_flow_key(flow, cases),
        policy="preferences",
        title=_("Inside your home, data from %(what)s goes to %(where)s") % words,
        severity="medium" if flow.what in ("camera", "microphone") else "low",
        automations=automations,
        entities=sorted(set(sources)),
        explanation=f"{what_happens} {explain_denial(preferences, flow.storage)}",
        fix=_("Take out the step that uses %(targets)s, or allow this in your smart home settings.") % words,
        timeline=describe_timeline(shortest.world),
        file=place.file,
        line=place.line,
        way=describe_way(shortest),
    )
