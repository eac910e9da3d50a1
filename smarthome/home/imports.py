"""Read a home that was exported, and may have been edited since.

The rest of the package trusts a stored home, so all that it assumes about one is checked here.
"""

from collections.abc import Container, Iterable

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.base.language import quoted
from smarthome.automations.structure import (
    Automation,
    AutomationCondition,
    Hours,
    StateTest,
    parse_number,
    walk_conditions,
)
from smarthome.events.history import MAX_EVENTS, EventHistory
from smarthome.home.devices import load_catalogue
from smarthome.home.document import Home
from smarthome.home.policies import MAX_OWN_POLICIES, load_built_in_policies
from smarthome.objections.opinions import MAX_JUDGEMENTS, MAX_OWN_RULES, Opinions
from smarthome.objections.situations import load_factors
from smarthome.simulation.clock import DAY

DAYS_OF_A_WEEK = range(7)
# In minutes. Both are past anything that the readers of automations and of histories give.
MAX_DURATION = 10**19
MAX_EVENT_TIME = 10_000 * 365 * DAY
MAX_LEARNED_RULES = 1000
MAX_FACTS = 50_000
MAX_LINKS = 10_000


def import_home(plain_home: object) -> Home:
    """Accept an exported home if it could have been made here, or raise InputError."""
    home = Home.read(plain_home)
    _require_storable(home)
    # Adding the automations again numbers any that share a name, and checks the limits of a home.
    home = home.with_changes(automations=()).with_automations(home.automations)
    for automation in home.automations:
        _check_automation(automation)
    _check_devices(home)
    check_policies(home)
    _check_opinions(home.views)
    return home


def import_history(plain_history: object) -> EventHistory:
    """Accept an exported history, or raise InputError."""
    history = EventHistory.read(plain_history)
    _require_at_most("events", len(history.events), MAX_EVENTS)
    if any(abs(event.minute) > MAX_EVENT_TIME for event in history.events):
        raise InputError(_("The history has a time that cannot be right."))
    return history


def _require_storable(home: Home) -> None:
    """Refuse a home that could be written as JSON but never read again, since the parser limits nesting."""
    try:
        Home.model_validate_json(home.to_json())
    except ValueError:
        raise InputError(_("An automation is nested too deeply.")) from None


def _check_automation(automation: Automation) -> None:
    steps = automation.all_steps
    triggers = automation.all_triggers
    conditions: list[AutomationCondition] = []
    for step in steps:
        conditions.extend(walk_conditions(step.condition))
    for trigger in triggers:
        conditions.extend(walk_conditions(trigger.condition))

    durations = [step.minutes for step in steps] + [trigger.minutes for trigger in triggers]
    hours = [trigger.hours for trigger in triggers] + [condition.hours for condition in conditions]
    has_sound_times = all(0 <= minutes <= MAX_DURATION for minutes in durations) and all(map(_are_sound, hours))
    has_sound_numbers = all(_has_sound_bounds(test) for _entity, test in automation.find_state_tests())
    if not has_sound_times or not has_sound_numbers:
        message = _("The automation %(name)s has a time or a number that cannot be right.")
        raise InputError(message % {"name": quoted(automation.alias)})

    needed_entities = [step.entity for step in steps if step.kind in ("set", "toggle", "use", "send", "save")]
    needed_entities += [condition.entity for condition in conditions if condition.kind in ("state", "came_from")]
    needed_entities += [trigger.entity for trigger in triggers if trigger.source == "entity"]
    if not all(needed_entities):
        raise InputError(_("A part of the automation %(name)s names no device.") % {"name": quoted(automation.alias)})


def _are_sound(hours: Hours) -> bool:
    are_days_sound = bool(hours.days) and all(day in DAYS_OF_A_WEEK for day in hours.days)
    return are_days_sound and 0 <= hours.start <= DAY and 0 <= hours.end <= DAY


def _has_sound_bounds(test: StateTest) -> bool:
    return all(bound is None or parse_number(bound) is not None for bound in (test.above, test.below))


def _check_devices(home: Home) -> None:
    catalogue = load_catalogue()
    room_keys = {room.key for room in catalogue.rooms}
    for device in (*home.reported.values(), *home.stated.values()):
        _require_known([device.kind], catalogue.kinds_by_key)
        _require_known([device.room], room_keys)
    _require_known(home.connections.channel_kinds.values(), catalogue.kinds_by_key)
    _require_known(home.connections.recipients, home.connections.channel_kinds)
    _require_at_most("facts", len(home.facts), MAX_FACTS)
    _require_at_most("links", len(home.connections.links), MAX_LINKS)


def check_policies(home: Home) -> None:
    _require_at_most("own_policies", len(home.own_policies), MAX_OWN_POLICIES)
    kinds = load_catalogue().kinds_by_key
    circumstance_keys = {circumstance.key for circumstance in load_built_in_policies().circumstances}
    for policy in home.own_policies:
        _require_known([variant.kind for variant in policy.variants], kinds)
        _require_known([policy.during], circumstance_keys)


def _check_opinions(views: Opinions) -> None:
    _require_at_most("judgements", len(views.judgements), MAX_JUDGEMENTS)
    _require_at_most("own", len(views.own), MAX_OWN_RULES)
    _require_at_most("removed", len(views.removed), MAX_OWN_RULES)
    _require_at_most("rules", len(views.learned.rules), MAX_LEARNED_RULES)
    _require_at_most("follow_ups", len(views.learned.follow_ups), MAX_JUDGEMENTS)
    factors = load_factors()
    for judgement in views.judgements:
        for factor_key, level in judgement.situation._asdict().items():
            _require_known([level], factors[factor_key].levels)
    for rule in (*views.own, *views.removed, *views.learned.rules):
        _require_known(rule.levels, factors)
        for factor_key, levels in rule.levels.items():
            _require_known(levels, factors[factor_key].levels)


def _require_known(keys: Iterable[str], known: Container[str]) -> None:
    for key in keys:
        if key not in known:
            raise InputError(_("The home names %(key)s, which Privet does not know.") % {"key": quoted(key)})


def _require_at_most(field: str, count: int, limit: int) -> None:
    if count > limit:
        raise InputError(_("%(field)s is longer than the limit of %(limit)d.") % {"field": field, "limit": limit})
