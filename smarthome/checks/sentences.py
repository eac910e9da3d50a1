"""States and timelines as sentences."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from recommender.base.language import capitalise, join_words
from recommender.base.language import gettext as _
from smarthome.automations.field_values import domain_of
from smarthome.automations.reading import STAND_IN
from smarthome.automations.structure import Trigger, parse_number
from smarthome.checks.ways import describe_call
from smarthome.flows.connections import Recipient
from smarthome.home.devices import format_name
from smarthome.home.entity_facts import EntityFacts
from smarthome.home.presence_signs import DOMAINS_WITH_ZONES, OTHER, OTHER_ZONE
from smarthome.simulation import clock
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Act
from smarthome.simulation.worlds import NO_STATE, Moment, World

MOST_NAMED = 3
MOST_GIVEN = 4  # States that a timeline begins with.


def describe_state(inventory: Inventory, entity: str, state: str) -> str:
    kind = inventory.kind(entity)
    if state in ("on", "off") or (kind.key == "person" and state in ("home", "not_home")):
        return _(kind.on if inventory.is_on(entity, state) else kind.off)
    if state == OTHER_ZONE:
        return _("in a zone away from home")
    if kind.key == "person" and domain_of(entity) in DOMAINS_WITH_ZONES and state not in NO_STATE:
        return _("in the zone “%(zone)s”") % {"zone": state}
    if parse_number(state) is not None:
        return _describe_number(inventory, entity, state)
    return state.replace("_", " ")


def _describe_number(inventory: Inventory, entity: str, state: str) -> str:
    """Name the range for which a number stands, unless it is a reading of its own."""
    limits = inventory.limits(entity)
    if not limits or state not in inventory.states(entity) or domain_of(entity) == "zone":
        return state
    lower = [limit for limit in limits if limit < float(state)]
    higher = [limit for limit in limits if limit > float(state)]
    if float(state) in limits:
        return state
    if lower and higher:
        return _("between %(low)g and %(high)g") % {"low": lower[-1], "high": higher[0]}
    if lower:
        return _("above %(limit)g") % {"limit": lower[-1]}
    return _("%(limit)g or less") % {"limit": higher[0]}


def describe_presence(presence: str) -> str:
    return {"home": _("Somebody is home."), "asleep": _("You are asleep."), "away": _("Nobody is home.")}[presence]


def describe_presence_change(since: str, to: str) -> str:
    arriving = _("You wake up.") if since == "asleep" else _("Somebody comes home.")
    return {"home": arriving, "asleep": _("You go to sleep."), "away": _("Everyone leaves.")}[to]


def describe_source(source: str) -> str:
    return {
        "time": _("Its time comes."),
        "voice": _("Someone gives a voice command."),
        "button": _("Someone presses a button."),
        "person": _("Someone taps a notification or scans a tag."),
        "account": _("A calendar entry comes up."),
        "internet": _("A signal arrives from the internet."),
        "device": _("A device or Home Assistant itself sends a signal."),
    }[source]


def describe_access(trigger: Trigger) -> str:
    """Say how a trigger that others can set off fires. It is empty for any other trigger."""
    return {
        "open_webhook": _("Someone on the internet calls the webhook."),
        "local_webhook": _("Someone on your network calls the webhook."),
        "any_tag": _("Someone scans a tag, whichever it is."),
        "named_tag": _("Someone scans the tag, or a copy of it."),
        "any_chat": _("Someone in a chat with your bot sends the command."),
        "named_chat": _("Someone in the chat sends the command."),
        "any_mail": _("Someone sends the mail."),
        "named_mail": _("Someone sends the mail, under the sender’s address that you expect."),
    }.get(trigger.access, "")


def describe_duration(minutes: int) -> str:
    if minutes < 2 * clock.HOUR:
        return _("%(minutes)d min") % {"minutes": minutes}
    return _("%(hours)d hours") % {"hours": round(minutes / clock.HOUR)}


def describe_change(inventory: Inventory, ends_on: Mapping[str, bool]) -> str:
    """Say what is done to devices, given whether each ends up on, as in: unlock “front door”."""
    by_state = defaultdict(list)
    for entity in sorted(ends_on):
        kind = inventory.kind(entity)
        by_state[kind.on if ends_on[entity] else kind.off].append(entity)
    phrases = []
    for state, alike in by_state.items():
        verb = _list_verbs().get(state, _("set %(devices)s to %(state)s"))
        devices = list_names(alike, facts=inventory.home.facts)
        if len(alike) == 1 and _is_camera_with_namesake(inventory, alike[0]):
            devices = _("the camera %(name)s") % {"name": devices}
        phrases.append(verb % {"devices": devices, "state": _(state)})
    return join_words(phrases, _("and"))


def _is_camera_with_namesake(inventory: Inventory, entity: str) -> bool:
    """Say whether a camera has the same name as a light, so that switching it off could be misread."""
    if domain_of(entity) != "camera":
        return False
    name = inventory.name(entity).casefold()
    return any(inventory.name(light).casefold() == name for light in inventory.entities_of_kind("light"))


def _list_verbs() -> dict[str, str]:
    return {
        "unlocked": _("unlock %(devices)s"),
        "locked": _("lock %(devices)s"),
        "open": _("open %(devices)s"),
        "closed": _("close %(devices)s"),
        "disarmed": _("disarm %(devices)s"),
        "armed": _("arm %(devices)s"),
        "on": _("switch on %(devices)s"),
        "off": _("switch off %(devices)s"),
    }


def describe_moment(inventory: Inventory, moment: Moment) -> str:
    """Describe one line of a timeline."""
    if moment.role == "presence":
        return describe_presence_change(moment.entity, moment.state)
    if moment.role == "trigger":
        return describe_source(moment.state)
    if moment.role == "wait":
        text = _("It stays so for %(duration)s.") if moment.entity else _("It waits %(duration)s.")
        return text % {"duration": describe_duration(int(moment.state))}
    if moment.role == "act" and not moment.entity:
        return _("%(automation)s fires an event.") % {"automation": quote_title(moment.automation)}
    if moment.role == "event" and moment.state in (OTHER, "changed"):
        return capitalise(_("%(name)s changes.") % {"name": inventory.name(moment.entity)})
    words = {"name": inventory.name(moment.entity), "state": describe_state(inventory, moment.entity, moment.state)}
    if moment.entity == "sun.sun" and moment.role == "event":
        return _("The sun rises.") if moment.state == "above_horizon" else _("The sun sets.")
    if moment.role != "act" and moment.state == "on" and (sensing := _word_sensing(inventory, moment.entity)):
        return capitalise(sensing % words)
    if moment.role != "act":
        return capitalise(
            (_("%(name)s is %(state)s.") if moment.role == "given" else _("%(name)s is now %(state)s.")) % words
        )
    if inventory.kind(moment.entity).is_message:
        text = _word_sending(inventory, moment.entity)
        words["recipient"] = inventory.home.connections.recipients.get(moment.entity, Recipient()).name
    elif moment.state == OTHER or STAND_IN.fullmatch(moment.state):
        text = _("%(automation)s gives %(name)s a new value.")
    elif not moment.state and inventory.is_opener(moment.entity):
        text = _("%(automation)s presses %(name)s.")
    elif not moment.state and inventory.kind(moment.entity).what == "camera":
        text = _("%(automation)s takes a picture with %(name)s.")
    else:
        text = _("%(automation)s sets %(name)s to %(state)s.") if moment.state else _("%(automation)s uses %(name)s.")
    return text % (words | {"automation": quote_title(moment.automation)})


def _word_sensing(inventory: Inventory, entity: str) -> str:
    return {
        "motion": _("%(name)s detects somebody or something."),
        "smoke": _("%(name)s detects smoke."),
        "co": _("%(name)s detects carbon monoxide."),
        "glass": _("%(name)s hears glass break."),
    }.get(inventory.kind(entity).key, "")


def _word_sending(inventory: Inventory, channel: str) -> str:
    """Word a message by who gets it, where that is known. A channel's own name is often only that of a service."""
    kind = inventory.kind(channel).key
    if kind == "phone_message":
        return _("%(automation)s sends a message to your phone.")
    if not inventory.home.connections.recipients.get(channel, Recipient()).name:
        return _("%(automation)s sends a message through %(name)s.")
    return {
        "ai_message": _("%(automation)s sends a request to %(recipient)s."),
        "maker_message": _("%(automation)s sends a request to %(recipient)s."),
        "speech": _("%(automation)s sends text to %(recipient)s, to have it spoken."),
        "outside_message": _("%(automation)s sends a message through %(recipient)s."),
        "public_message": _("%(automation)s posts on %(recipient)s."),
    }.get(kind, _("%(automation)s sends a message through %(name)s."))


def describe_timeline(world: World) -> list[str]:
    """Say what is taken as given, and then what happens."""
    earlier_presences = [moment.entity for moment in world.timeline if moment.role == "presence"]
    lines = [describe_presence(earlier_presences[0] if earlier_presences else world.presence)]
    changing = {moment.entity for moment in world.timeline if moment.role in ("event", "act")}
    given = {moment.entity: moment for moment in world.timeline if moment.role == "given"}
    telling = [moment for moment in given.values() if moment.entity not in changing and moment.state != OTHER]
    lines += [describe_moment(world.inventory, moment) for moment in telling[-MOST_GIVEN:]]
    if world.minutes not in (clock.ALWAYS, clock.NIGHT):
        lines.append(_("It is %(time)s.") % {"time": clock.format_time(clock.find_first(world.minutes))})

    is_at_one_time = world.minutes.bit_count() <= clock.DAYS_IN_A_WEEK
    access = describe_access(world.origin) if world.origin else ""
    for moment in world.timeline:
        is_already_said = moment.role == "given" or (is_at_one_time and moment.state == "time")
        if access and _is_origin(moment, world):
            lines.append(access)
            access = ""  # A later trigger is one that it waits for.
        elif not is_already_said:
            lines.append(describe_moment(world.inventory, moment))
    return lines


def _is_origin(moment: Moment, world: World) -> bool:
    """Say whether a moment is the firing of the world's origin, which may be a trigger that the run waited for."""
    origin = world.origin
    if origin is None:
        return False
    if origin.entity:
        return (moment.role, moment.entity) == ("event", origin.entity)
    return (moment.role, moment.state) == ("trigger", origin.source)


def describe_steps(act: Act, world: World | None = None) -> list[str]:
    """Give an act's timeline with the scripts and scenes on its way. `world` may be a part of the act's own."""
    lines = describe_timeline(world or act.world)
    if act.calls and act.entity:
        words = {
            "automation": quote_title(act.automation.alias),
            "calls": _(", which runs ").join(describe_call(call) for call in act.calls),
        }
        lines.insert(-1, _("%(automation)s runs %(calls)s.") % words)
    return lines


def quote_title(alias: str) -> str:
    return f"“{alias}”"


def list_names(entities: Sequence[str], any_one: bool = False, facts: Mapping[str, EntityFacts] | None = None) -> str:
    """Name entities in a sentence, by the names in `facts` where they have any."""
    names = [format_name(entity, facts) for entity in entities]
    return join_words(list(dict.fromkeys(names)), _("or") if any_one else _("and"), MOST_NAMED)
