"""States, timelines and breaches as sentences."""

from collections.abc import Sequence

from recommender.base.language import capitalise, join_words
from recommender.base.language import gettext as _
from smarthome.automations.structure import parse_number
from smarthome.checks.breaches import Breach
from smarthome.checks.home_report import Finding, make_short_key
from smarthome.checks.ways import describe_way
from smarthome.home.devices import format_name
from smarthome.simulation import clock
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.worlds import Moment, World

MOST_NAMED = 3


def describe_state(inventory: Inventory, entity: str, state: str) -> str:
    kind = inventory.kind(entity)
    if state in ("on", "off") or (kind.key == "person" and state in ("home", "not_home")):
        return _(kind.on if inventory.is_on(entity, state) else kind.off)
    return _("about %(number)s") % {"number": state} if parse_number(state) is not None else state.replace("_", " ")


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


def describe_moment(inventory: Inventory, moment: Moment) -> str:
    """Describe one line of a timeline."""
    if moment.role == "presence":
        return describe_presence_change(moment.entity, moment.state)
    if moment.role == "trigger":
        return describe_source(moment.state)
    if moment.role == "wait":
        return _("It waits %(minutes)s min.") % {"minutes": moment.state}
    words = {"name": format_name(moment.entity), "state": describe_state(inventory, moment.entity, moment.state)}
    if moment.entity == "sun.sun" and moment.role == "event":
        return _("The sun rises.") if moment.state == "above_horizon" else _("The sun sets.")
    if moment.role != "act":
        return capitalise(
            (_("%(name)s is %(state)s.") if moment.role == "given" else _("%(name)s is now %(state)s.")) % words
        )
    if inventory.kind(moment.entity).is_message:
        text = _("%(automation)s sends a message through %(name)s.")
    else:
        text = _("%(automation)s sets %(name)s to %(state)s.") if moment.state else _("%(automation)s uses %(name)s.")
    return text % (words | {"automation": quote_title(moment.automation)})


def describe_timeline(world: World) -> list[str]:
    """Say what is taken as given, and then what happens."""
    earlier_presences = [moment.entity for moment in world.timeline if moment.role == "presence"]
    lines = [describe_presence(earlier_presences[0] if earlier_presences else world.presence)]
    given = {moment.entity: moment for moment in world.timeline if moment.role == "given"}
    lines += [describe_moment(world.inventory, moment) for moment in given.values()]
    if world.minutes not in (clock.ALWAYS, clock.NIGHT):
        lines.append(_("It is %(time)s.") % {"time": clock.format_time(clock.find_first(world.minutes))})
    is_at_one_time = world.minutes.bit_count() <= clock.DAYS_IN_A_WEEK
    for moment in world.timeline:
        is_already_said = moment.role == "given" or (is_at_one_time and moment.state == "time")
        if not is_already_said:
            lines.append(describe_moment(world.inventory, moment))
    return lines


def quote_title(alias: str) -> str:
    return f"“{alias}”"


def list_names(entities: Sequence[str], any_one: bool = False) -> str:
    return join_words(list(dict.fromkeys(map(format_name, entities))), _("or") if any_one else _("and"), MOST_NAMED)


def build_finding(alike: Sequence[Breach]) -> Finding:
    """Word breaches of one policy that have one cause. The finding shows the shortest timeline."""
    shortest = min(alike, key=lambda breach: (breach.world.presence == "asleep", len(breach.world.timeline)))
    policy = shortest.policy
    entities = sorted({breach.entity for breach in alike})
    kind = shortest.world.inventory.kind(shortest.entity)
    is_caused = shortest.check == "acts"
    aliases: list[str] = []
    for breach in [shortest] if is_caused else alike:
        aliases.extend(breach.automations)
    automations = list(dict.fromkeys(aliases))
    words = {
        "devices": list_names(entities, any_one=shortest.check == "unnoticed"),
        "unsafe": _(kind.on if policy.forbids_on else kind.off),
        "safe": _(kind.off if policy.forbids_on else kind.on),
        "during": _(policy.circumstance.text),
        "unless": _(policy.circumstance.unless),
        "begins": _(policy.circumstance.begins),
        "automation": quote_title(automations[-1]) if automations else "",
    }
    explanation, fix, ending = _choose_texts(shortest)
    timeline = describe_timeline(shortest.world)
    if ending:
        timeline.append(capitalise(ending % words))
    culprits = automations[-1:] if is_caused else []
    way = describe_way(shortest.act) if shortest.act else []
    return Finding(
        key=make_short_key(policy.key, shortest.check, entities, culprits),
        policy=policy.key,
        title=_(policy.text),
        severity=policy.severity,
        automations=automations,
        entities=entities,
        explanation=capitalise(explanation % words),
        fix=fix % words,
        timeline=timeline,
        file=way[-1].file if way else "",
        line=way[-1].line if way else 0,
        way=way,
    )


def _choose_texts(breach: Breach) -> tuple[str, str, str]:
    """Return the templates of the explanation, the fix, and the timeline's last line."""
    if breach.check == "acts":
        fix = _("In %(automation)s, check that %(unless)s just before that step.")
        return (
            _("%(automation)s can set %(devices)s to %(unsafe)s %(during)s."),
            fix if breach.policy.circumstance.unless else _("Take that step out of %(automation)s."),
            "",
        )
    if breach.check == "stays":
        return (
            _("%(devices)s can stay %(unsafe)s when %(begins)s."),
            _("Have an automation set %(devices)s to %(safe)s when %(begins)s."),
            _("Nothing sets it to %(safe)s."),
        )
    return (
        _("You may not be told when %(devices)s is %(unsafe)s %(during)s."),
        _("Have an automation send a message to your phone when %(devices)s is %(unsafe)s %(during)s."),
        _("No message reaches you."),
    )
