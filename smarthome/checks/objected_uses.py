"""Automations that give too much away or trust too much, by the person's own view."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from recommender.base.language import gettext as _
from smarthome.checks.data_flows import list_sources
from smarthome.checks.effects import find_new_state
from smarthome.checks.home_report import STEPS_FOR_A_FINDING, Finding, make_short_key
from smarthome.checks.sentences import describe_steps, quote_title
from smarthome.checks.ways import describe_way, identify_automation
from smarthome.home.policies import Severity
from smarthome.objections import lattice
from smarthome.objections.opinions import Opinions
from smarthome.objections.situations import (
    CONCERNS,
    TIMES,
    Concern,
    Situation,
    describe_deciding_context,
    summarise_situation,
)
from smarthome.simulation import clock
from smarthome.simulation.simulator import Act
from smarthome.work_budget import spend, spend_per_item

# For triggers without an entity: the category and the place.
SOURCES = {
    "time": ("time", "private_online"),
    "voice": ("voice", "living_room"),
    "button": ("device", "other_room"),
    "person": ("message", "private_online"),
    "account": ("account", "private_online"),
    "internet": ("news", "public_online"),
    "device": ("device", "other_room"),
}
MESSAGE_PLACES = {
    "home_message": "living_room",
    "public_message": "public_online",
    "outside_message": "outside_service",
    "speech": "living_room",
}
MOST_GUESSES = 3  # Findings for each concern that follow from the lattice alone.
Uses = dict[Situation, dict[str, Act]]  # With an act of each automation that can be in the situation.


def collect_uses(acts: Sequence[Act]) -> Uses:
    """Find the situations that these acts can be in."""
    found: Uses = defaultdict(dict)
    periods = {key: clock.from_hours(hours) for key, hours in TIMES.items()}
    met = set()
    met_acts = set()
    for act in acts:
        world = act.world
        # Most acts differ from an earlier one only in what a situation leaves out.
        likeness = (
            act.automation.alias,
            id(act.step),
            id(world.trigger),
            id(world.minutes),
            world.presence,
            world.asked,
        )
        if (likeness, act.state) in met_acts:
            continue
        met_acts.add((likeness, act.state))
        times = tuple(key for key, minutes in periods.items() if act.world.minutes & minutes)
        trigger, trigger_place = _classify_trigger(act)
        action, action_place = _classify_action(act)
        use = (act.automation.alias, trigger, trigger_place, action, action_place, times, act.world.presence)
        if use in met:
            continue
        met.add(use)
        for time, visitor in product(times, ("no", "yes")):
            situation = Situation(trigger, trigger_place, action, action_place, time, visitor, act.world.presence)
            found[situation].setdefault(act.automation.alias, act)
    return found


def find_objections(views: Opinions, uses: Uses, reported: Collection[str] = ()) -> Iterator[Finding]:
    """Yield a finding for each concern and automation that has a situation which the person objects to.

    What only the lattice objects to is a first guess. It gives few findings, and none for the `reported` automations.
    """
    situations_by_alias = defaultdict(list)
    for situation, acts in uses.items():
        for alias in acts:
            situations_by_alias[alias].append(situation)
    steps_for_a_verdict = 1 + (len(views.own) + len(views.learned.rules) + len(views.removed)) // 5
    for concern in CONCERNS:
        objected_by_alias = defaultdict(list)
        flagged_by_lattice: set[str] = set()
        for situation in spend_per_item(uses, steps_for_a_verdict):
            if not views.objects(concern, situation):
                continue
            for alias in uses[situation]:
                objected_by_alias[alias].append(situation)
            if lattice.objects(concern, situation):
                flagged_by_lattice.update(uses[situation])
        guesses_left = MOST_GUESSES
        # What the lattice objects to as well comes first.
        for alias in sorted(objected_by_alias, key=lambda alias: alias not in flagged_by_lattice):
            objected = objected_by_alias[alias]
            spend(steps_for_a_verdict * len(objected))
            own = [situation for situation in objected if views.is_own_verdict(concern, situation)]
            if not own:
                is_new = alias not in reported and _is_worth_guessing(concern, objected[0], uses[objected[0]][alias])
                if not is_new or not guesses_left:
                    continue
                guesses_left -= 1
            spend(STEPS_FOR_A_FINDING)
            contexts = describe_deciding_context(objected, situations_by_alias[alias])
            basis = views.explain_objections(concern, objected)
            example = (own or objected)[0]
            severity = _rate(example, is_own_view=bool(own))
            yield _build_finding(concern, example, uses[example][alias], severity, contexts, basis)


def _is_worth_guessing(concern: Concern, situation: Situation, act: Act) -> bool:
    """Say whether the lattice adds anything here. Policies judge who can open the house, except by voice."""
    if concern == "secrecy":
        return situation.trigger != "device"  # What any device or Home Assistant itself does is rarely private.
    origin = act.world.origin
    return origin is not None and origin.source == "voice" and not act.world.asked


def _rate(situation: Situation, is_own_view: bool) -> Severity:
    if not is_own_view:
        return "medium" if situation.action == "security" else "low"
    is_serious = situation.action == "security" or situation.action_place == "public_online"
    return "high" if is_serious else "medium"


def _build_finding(concern: Concern, situation: Situation, act: Act, severity: Severity, *remarks: str) -> Finding:
    if concern == "secrecy":
        title = _("Private things stay private.")
        text = _("%(automation)s can give something private away: %(what)s.")
        fix = (
            _("Send it somewhere more private than %(target)s, or narrow it with a condition.")
            if situation.action_place in lattice.AUDIENCES
            else _("Narrow it with a condition, or take out the step that uses %(target)s.")
        )
    else:
        title = _("Only people you trust control your home.")
        text = _("Someone else could use %(automation)s: %(what)s.")
        fix = _("Let only you set it off, or have it ask you before it uses %(target)s.")
    alias = act.automation.alias
    words = {
        "automation": quote_title(alias),
        "what": summarise_situation(situation),
        "target": act.world.inventory.name(act.entity),
    }
    way = describe_way(act)
    return Finding(
        key=make_short_key(concern, identify_automation(act.automation), act.entity),
        policy=concern,
        title=title,
        severity=severity,
        automations=[alias],
        entities=[act.entity],
        explanation=" ".join(filter(None, (text % words, *remarks))),
        fix=fix % words,
        timeline=describe_steps(act),
        file=way[-1].file,
        line=way[-1].line,
        way=way,
    )


def _classify_trigger(act: Act) -> tuple[str, str]:
    """Return the levels of `trigger` and `trigger_place`."""
    inventory = act.world.inventory
    sources = list_sources(act)
    origin = act.world.origin
    is_by_helper = origin is not None and bool(origin.entity)
    if act.world.asked and not is_by_helper and not act.step.shares:
        return SOURCES["person"]
    if not sources:
        return SOURCES[act.world.trigger.source if act.world.trigger else "device"]
    entity = min(sources, key=lambda source: inventory.kind(source).category != "camera")
    category = inventory.kind(entity).category
    if category in ("time", "personal"):
        return category, "private_online"
    room = inventory.home.devices[entity].room
    return "device" if category in ("notify", "outgoing", "printer") else category, room


def _classify_action(act: Act) -> tuple[str, str]:
    """Return the levels of `action` and `action_place`. Only what weakens security counts as `security`."""
    inventory = act.world.inventory
    kind = inventory.kind(act.entity)
    room = inventory.home.devices[act.entity].room
    if kind.is_message:
        return kind.category, MESSAGE_PLACES.get(kind.key, "private_online")
    if kind.category in ("security", "camera"):
        is_weaker_when_on = kind.key in ("lock", "garage")
        if find_new_state(act) == is_weaker_when_on:
            return "security", room
        return "camera" if kind.category == "camera" else "device", room
    is_named = kind.category in ("lights", "appliance", "printer", "environment", "personal")
    return kind.category if is_named else "device", room
