"""What an entity's state says about who is home, given its kind."""

from collections.abc import Iterable

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import parse_number
from smarthome.home.devices import HomeDevice
from smarthome.home.name_words import find_meanings
from smarthome.home.policies import Presence

Presences = frozenset[Presence]

OTHER = "something else"  # It stands for every state that no automation names.
OTHER_ZONE = "another zone"  # Somebody in a zone has its name as their state, and is not `not_home`.

ANY: Presences = frozenset({"home", "asleep", "away"})
IN: Presences = frozenset({"home", "asleep"})
AWAY: Presences = frozenset({"away"})
ASLEEP: Presences = frozenset({"asleep"})
UP: Presences = frozenset({"home"})
NOT_ASLEEP: Presences = frozenset({"home", "away"})

# For each kind, the presences in which it can be on, and those in which it can be off.
ON_AND_OFF = {
    "person": (IN, ANY),
    "somebody_home": (IN, AWAY),
    "nobody_home": (AWAY, IN),
    "home_sign": (IN, ANY),
    "away_sign": (AWAY, ANY),
    "holiday": (AWAY, ANY),
    "sleep": (ASLEEP, NOT_ASLEEP),
    "in_bed": (ASLEEP, NOT_ASLEEP),
    "night": (ANY, NOT_ASLEEP),
}
ALARM_STATES = {"armed_away": AWAY, "armed_vacation": AWAY, "armed_home": IN, "armed_night": IN}
TRUE_WORDS = ("on", "true", "yes")
HOLIDAY_MEANINGS = frozenset({"vacation", "holiday"})
AWAY_MEANINGS = HOLIDAY_MEANINGS | {"away", "nobody", "left"}
SLEEP_MEANINGS = frozenset({"sleep", "night", "bed"})
HOME_MEANINGS = frozenset({"home", "present", "arrived", "visitor", "company"})
DOMAINS_WITH_ZONES = ("person", "device_tracker", "group")  # Any state but `home` may be the name of a zone.


def is_sign_on(entity: str, kind: str, state: str) -> bool:
    """Say whether a sign of one of the kinds in ON_AND_OFF is on, which for a person is at home."""
    count = parse_number(state)
    if count is not None:
        return count > 0
    if state.lower() in TRUE_WORDS:
        return True
    if domain_of(entity) in DOMAINS_WITH_ZONES:
        return state.lower() == "home"
    said = interpret_option(state)
    if kind in ("sleep", "in_bed", "night"):
        return said == "asleep"
    if kind in ("person", "somebody_home"):
        return said in ("home", "asleep")
    return said == "away"


def complete_sign(entity: str, kind: str, named: set[str]) -> frozenset[str]:
    """Add to a sign's named states what it lacks to be both on and off."""
    is_located = kind in ("person", "somebody_home") and not named & {"on", "off"}
    off_state, on_state = ("not_home", "home") if is_located else ("off", "on")
    outcomes = {is_sign_on(entity, kind, state) for state in named - {"unavailable", "unknown"}}
    states = set(named)
    if False not in outcomes:
        states.add(off_state)
    if True not in outcomes:
        states.add(on_state)
    return frozenset(states)


def follows_the_nearest(entity: str) -> bool:
    """Say whether a proximity sensor is about whoever is nearest to home, so that all are out while it is far."""
    meanings = find_meanings(entity.partition(".")[2])
    return "home" in meanings and ("nearest" in meanings or domain_of(entity) == "proximity")


def list_counts(limits: Iterable[float]) -> set[str]:
    """List enough numbers of people to be on both sides of each limit."""
    counts = {0, 1, 2}
    counts.update(int(limit) + 1 for limit in limits if limit >= 0)
    return {str(count) for count in counts}


def find_presences(entity: str, device: HomeDevice, state: str) -> Presences:
    """Return the presences in which an entity can have this state."""
    if state in device.presences:
        return frozenset(device.presences[state])
    if device.kind in ON_AND_OFF:
        while_on, while_off = ON_AND_OFF[device.kind]
        return while_on if is_sign_on(entity, device.kind, state) else while_off
    if device.kind == "alarm":
        return ALARM_STATES.get(state, ANY)
    if device.kind == "mode":
        said = {option: interpret_option(option) for option in {*device.presences, state} - {OTHER}}
        return share_presences(said, is_complete=False)[state]
    if device.kind == "proximity" and state == "arrived":
        return IN
    if device.kind == "proximity" and state in ("towards", "away_from") and follows_the_nearest(entity):
        return AWAY
    return ANY


def interpret_option(option: str) -> Presence | None:
    """Return what the name of a mode's option says, if anything."""
    meanings = find_meanings(option)
    if meanings & AWAY_MEANINGS:
        return "away"
    if meanings & {"near", "work"}:
        return None
    if meanings & SLEEP_MEANINGS:
        return "asleep"
    return "home" if meanings & HOME_MEANINGS else None


def share_presences(said: dict[str, Presence | None], is_complete: bool) -> dict[str, Presences]:
    """Share out the presences among a mode's options. What no option is for falls to the ordinary ones."""
    # People also leave without going on holiday.
    claimed = [presence for option, presence in said.items() if not find_meanings(option) & HOLIDAY_MEANINGS]
    unclaimed = ANY.difference(claimed)
    while_home = UP | (unclaimed & ASLEEP)
    has_ordinary_option = None in said.values()
    shares: dict[str, Presences] = {}
    for option, presence in said.items():
        if presence == "home":
            # A mode that has nothing else to show stays at "Home" when everyone leaves.
            shares[option] = while_home | unclaimed if is_complete and not has_ordinary_option else while_home
        elif presence:
            shares[option] = frozenset({presence})
        else:
            shares[option] = UP | unclaimed
    # A mode whose options are not known may have one for whatever the others leave out.
    shares[OTHER] = unclaimed - IN if "home" in claimed else unclaimed
    if is_complete:
        shares[OTHER] = ANY.difference(*(shares[option] for option in said))
    return shares
