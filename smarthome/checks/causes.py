"""Find what opens the house or blinds a camera for a bad reason: a stranger's signal, a glitch or the clock."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import Access, Hours, walk_conditions
from smarthome.checks import trigger_signs
from smarthome.checks.breaches import STEPS_FOR_AN_ACT, Breach, blame_act
from smarthome.checks.effects import ActIndex, find_new_state
from smarthome.checks.reconnections import find_reconnections
from smarthome.home.policies import ACCESS_CAUSES, Cause, CausePolicy, Severity, get_circumstance
from smarthome.simulation import clock
from smarthome.simulation.circumstances import narrow_to_circumstance
from smarthome.simulation.happenings import LONG_WAIT
from smarthome.simulation.inventory import AWAY_KINDS
from smarthome.simulation.simulator import Act
from smarthome.simulation.worlds import World
from smarthome.work_budget import spend, spend_per_item

ACCESS_RISKS: dict[Access, tuple[Cause, Severity]] = {
    "open_webhook": ("webhook", "high"),
    "local_webhook": ("webhook", "medium"),
    "any_tag": ("tag", "high"),
    "named_tag": ("tag", "medium"),
    "any_chat": ("chat", "high"),
    "named_chat": ("chat", "medium"),
    "any_mail": ("chat", "high"),
    "named_mail": ("chat", "medium"),
}
# These are safe while on. A lock or a garage is safe while off, and so is a privacy mode.
SAFE_WHILE_ON = ("alarm", "camera", "outdoor_camera")
OUTDOOR_KINDS = ("outdoor_camera", "outdoor_privacy_switch")

DEEP_NIGHT = clock.from_hours(Hours(start=23 * clock.HOUR, end=5 * clock.HOUR))
NIGHT = clock.from_hours(Hours(start=22 * clock.HOUR, end=6 * clock.HOUR))
EVENING_TO_MORNING = clock.from_hours(Hours(start=20 * clock.HOUR, end=9 * clock.HOUR))
LONGEST_RESTART = 10  # Minutes for which a camera may be off.


def find_by_cause(policy: CausePolicy, index: ActIndex) -> Iterator[Breach]:
    """Yield the breaches of a policy about a cause. Pictures in a public folder are found with the other flows."""
    for route in index.find_routes(*policy.kinds):
        origin = route[0].world.origin
        if policy.cause in ACCESS_CAUSES and not (origin and origin.access):
            spend()
            continue
        acts = [act for act in spend_per_item(route, STEPS_FOR_AN_ACT) if _weakens_security(act)]
        match policy.cause:
            case "webhook" | "tag" | "chat":
                yield from _find_open_access(policy, acts)
            case "reconnect":
                yield from find_reconnections(policy, acts)
            case "presence":
                yield from _find_presence_alone(policy, acts)
            case "night":
                yield from _find_night_openings(policy, acts)
            case "bedtime":
                yield from _find_bedtime_disarming(policy, acts, index)
            case "leaving":
                yield from _find_blind_cameras(policy, acts, index)


def _weakens_security(act: Act) -> bool:
    is_on = find_new_state(act)
    is_safe_while_on = act.world.inventory.kind(act.entity).key in SAFE_WHILE_ON
    return is_on is not None and is_on != is_safe_while_on


def _find_open_access(policy: CausePolicy, acts: Sequence[Act]) -> Iterator[Breach]:
    for act in acts:
        origin = act.world.origin
        if origin is None or origin.access not in ACCESS_RISKS:
            continue
        cause, severity = ACCESS_RISKS[origin.access]
        # Scanning one's own tag counts as asking, but a tag can be copied.
        is_own_tag = origin.access == "named_tag" and not _checks_who_asks(act)
        if cause == policy.cause and (is_own_tag or not act.world.asked):
            yield blame_act(policy, act, severity, origin)


def _checks_who_asks(act: Act) -> bool:
    """Say whether the automation tests a code or a user, or waits for something more."""
    for step in spend_per_item(act.automation.all_steps):
        if any(part.kind == "identity" for part in walk_conditions(step.condition)):
            return True
    return trigger_signs.has_waited_for_sign(act.world)


def _find_presence_alone(policy: CausePolicy, acts: Sequence[Act]) -> Iterator[Breach]:
    works_in_empty_home = any(act.world.presence == "away" for act in acts)
    for act in acts:
        world = act.world
        if world.asked or world.origin is None or world.origin.access or trigger_signs.is_by_clock(world):
            continue
        for trigger in trigger_signs.list_triggers(world):
            # An alarm may be disarmed for whoever has arrived, but not for whoever is only near.
            is_alarm = world.inventory.kind(act.entity).key == "alarm"
            if is_alarm and (trigger_signs.get_trigger_kind(world, trigger) != "proximity" or not works_in_empty_home):
                continue
            is_arrival = trigger_signs.shows_arrival(world, trigger) and trigger_signs.is_arriving(world)
            if not (is_arrival or trigger_signs.senses_anybody(world, trigger)):
                continue
            if not trigger_signs.has_second_sign(act, trigger):
                # A tracker is at least the owner's own. Anybody can walk past a sensor.
                is_open_to_anybody = works_in_empty_home and not is_arrival
                yield blame_act(policy, act, policy.severity if is_open_to_anybody else "medium", trigger)
            break


def _find_night_openings(policy: CausePolicy, acts: Sequence[Act]) -> Iterator[Breach]:
    # Sleep narrows a world to the night by itself, so such a world says nothing about the automation's hours.
    awake = [act for act in acts if not trigger_signs.involves_sleep(act.world)]
    hours = clock.union(_find_minutes_of_act(act) for act in awake)
    is_only_at_night = hours & ~EVENING_TO_MORNING == 0 and hours & DEEP_NIGHT != 0
    for act in awake:
        world = act.world
        origin = world.origin
        if origin is None or world.asked or origin.source in ("voice", "button"):
            continue
        if trigger_signs.is_arriving(world) or trigger_signs.is_emergency(world):
            continue
        # Early risers have their alarm disarmed before six.
        is_alarm = world.inventory.kind(act.entity).key == "alarm"
        at_night = _find_minutes_of_act(act) & (DEEP_NIGHT if is_alarm else NIGHT)
        if not at_night or not (is_only_at_night or _is_by_clock_alone(world)):
            continue
        breach = blame_act(policy, act, policy.severity if at_night & DEEP_NIGHT else "medium", origin)
        start_minutes = clock.shift_earlier(at_night & DEEP_NIGHT or at_night, world.waited)
        yield replace(breach, world=replace(world, minutes=start_minutes))


def _find_bedtime_disarming(policy: CausePolicy, acts: Sequence[Act], index: ActIndex) -> Iterator[Breach]:
    """Yield the acts that follow straight from falling asleep. Some panels are disarmed only to be armed anew."""
    for act in acts:
        world = act.world
        if world.presence != "asleep" or world.asked or world.waited >= LONG_WAIT or world.origin is None:
            continue
        has_gone_to_sleep = any(moment.role == "presence" for moment in world.timeline)
        sign = world.origin.entity
        if not has_gone_to_sleep or sign not in world.inventory.presence_signs:
            continue
        means_sleep = world.get_states(sign).isdisjoint(world.inventory.fitting_states(sign, "home"))
        if means_sleep and not _has_ended_sleep_mode(world) and not _is_undone_soon(act, index):
            yield blame_act(policy, act, policy.severity)


def _has_ended_sleep_mode(world: World) -> bool:
    """Say whether an automation on the way here switched a sleep sign off, so that the home takes people for awake."""
    inventory = world.inventory
    for moment in world.timeline:
        is_setting_sleep = moment.role == "act" and moment.state and inventory.kind(moment.entity).key == "sleep"
        if is_setting_sleep and not inventory.fits(moment.entity, moment.state, "asleep"):
            return True
    return False


def _is_by_clock_alone(world: World) -> bool:
    """Say whether an automation runs at a set time, or repeats and asks for nothing but who is home."""
    origin = world.origin
    if origin is None or origin.source != "time":
        return False
    given = {moment.entity for moment in world.timeline if moment.role == "given"}
    return origin.is_at_one_minute or (origin.platform == "time_pattern" and given <= world.inventory.presence_signs)


def _find_minutes_of_act(act: Act) -> int:
    return clock.shift_earlier(act.world.minutes, -act.world.waited)


def _find_blind_cameras(policy: CausePolicy, acts: Sequence[Act], index: ActIndex) -> Iterator[Breach]:
    for act in acts:
        world = act.world
        if world.asked or trigger_signs.is_arriving(world):
            continue
        if not narrow_to_circumstance(get_circumstance("away"), world):
            continue
        is_on_leaving = _is_on_leaving(act, acts)
        is_outdoors = world.inventory.kind(act.entity).key in OUTDOOR_KINDS
        if not (is_on_leaving or is_outdoors) or _is_undone_soon(act, index):
            continue
        breach = blame_act(policy, act, policy.severity if is_on_leaving and is_outdoors else "medium")
        # Where a camera hangs may be in doubt, but none should go off on leaving.
        is_surely_camera = domain_of(act.entity) == "camera"
        yield replace(breach, doubtful_entity="") if is_on_leaving and is_surely_camera else breach


def _is_on_leaving(act: Act, route: Sequence[Act]) -> bool:
    """Say whether leaving sets the act off, or it happens only while nobody is home."""
    origin = act.world.origin
    trigger = act.world.trigger
    if act.world.chain and trigger and trigger.entity in act.world.inventory.presence_signs:
        return False  # That automation has a turn of its own, which shows all that it does.
    if origin and trigger_signs.get_trigger_kind(act.world, origin) in AWAY_KINDS:
        return not any(trigger_signs.shows_arrival(other.world, origin) for other in spend_per_item(route))
    return all(other.world.presence == "away" for other in route)


def _is_undone_soon(act: Act, index: ActIndex) -> bool:
    """Say whether the same run switches the device back on within minutes, as a restart does."""
    positions = {id(step): position for position, step in enumerate(spend_per_item(act.automation.all_steps))}
    for other in spend_per_item(index.by_entity[act.entity]):
        if other.automation is not act.automation or other.world.origin is not act.world.origin:
            continue
        is_later = positions[id(other.step)] > positions[id(act.step)]
        is_soon = 0 <= other.world.waited - act.world.waited <= LONGEST_RESTART
        is_same_way = other.world.presence == act.world.presence and other.world.get_states(act.entity) == {act.state}
        if is_later and is_soon and is_same_way and not _weakens_security(other):
            return True
    return False
