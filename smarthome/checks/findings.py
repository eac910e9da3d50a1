"""Put a group of breaches into words."""

from recommender.base.language import capitalise, join_words
from recommender.base.language import gettext as _
from smarthome.automations.structure import Trigger
from smarthome.checks import trigger_signs
from smarthome.checks.breaches import ENTRANCE_KINDS, Breach, is_valve_switch
from smarthome.checks.effects import ActIndex, find_new_state
from smarthome.checks.fixes import propose_fix
from smarthome.checks.grouping import BreachGroup
from smarthome.checks.home_report import Finding, Waypoint
from smarthome.checks.night_watch import is_night_watch
from smarthome.checks.sentences import (
    describe_change,
    describe_duration,
    describe_steps,
    describe_timeline,
    list_names,
    quote_title,
)
from smarthome.checks.ways import describe_way, find_automation, locate_automation
from smarthome.home.policies import CausePolicy
from smarthome.simulation.simulator import Act

MOST_AUTOMATIONS = 3  # That are named beside the chain, or for leaving a gap.
PRIVACY_KINDS = ("privacy_switch", "outdoor_privacy_switch")


def build_finding(group: BreachGroup, index: ActIndex) -> Finding:
    """Word the breaches of one policy that have one cause. The finding shows the plainest of them."""
    breach = group.example
    if breach.check == "acts" and breach.act:
        change = _describe_group_change(group)
        automations = [*breach.automations, *group.other_starters[:MOST_AUTOMATIONS]]
        explanation = _explain_act(group, change)
        timeline = _tell_act(breach, breach.act)
        way = describe_way(breach.act)
    else:
        change = ""
        automations = list(breach.automations[:MOST_AUTOMATIONS])
        explanation = _explain_gap(group)
        timeline = _tell_gap(breach)
        way = _locate_gap(breach)
    fix = propose_fix(group, change, index)
    return Finding(
        key=group.key,
        policy=breach.policy.key,
        title=_(breach.policy.text),
        severity=breach.severity,
        automations=automations,
        entities=group.entities,
        explanation=explanation,
        fix=fix.text,
        yaml=fix.yaml,
        timeline=timeline,
        file=way[-1].file if way else "",
        line=way[-1].line if way else 0,
        way=way,
    )


def _describe_group_change(group: BreachGroup) -> str:
    ends_on = {breach.entity: bool(find_new_state(breach.act)) for breach in group.breaches if breach.act}
    return describe_change(group.example.world.inventory, ends_on)


def _explain_act(group: BreachGroup, change: str) -> str:
    breach = group.example
    sensor = breach.trigger.entity if breach.trigger else ""
    words = {
        "automation": quote_title(breach.automations[0]),
        "others": join_words([quote_title(alias) for alias in breach.automations[1:]], _("and")),
        "change": change,
        "during": _(breach.policy.circumstance.text),
        "sensor": breach.world.inventory.name(sensor) if sensor else _("a sensor"),
    }
    if isinstance(breach.policy, CausePolicy):
        words["tracker"] = _name_second_tracker(breach)
        sentences = [_choose_explanation(breach, breach.policy)]
    elif breach.is_reopening:
        sentences = [_("%(automation)s can %(change)s after a leak may have shut it, with no check that all is dry.")]
    elif breach.act and is_night_watch(breach.policy, breach.act):
        sentences = [_("%(automation)s is set to %(change)s when you sleep, so a camera watches indoors at night.")]
    else:
        sentences = [_("%(automation)s can %(change)s %(during)s.")]
    if len(breach.automations) > 1:
        sentences.append(_("It does so by setting off %(others)s."))
    if starters := [quote_title(alias) for alias in group.other_starters]:
        words["starters"] = join_words(starters, _("and"), MOST_AUTOMATIONS)
        sentences.append(_("So can %(starters)s."))

    other_times = []
    for policy in group.also_broken:
        if policy.circumstance.unless and policy.during != breach.policy.during:
            other_times.append(_(policy.circumstance.text))
    if other_times:
        words["other_times"] = join_words(list(dict.fromkeys(other_times)), _("and"))
        sentences.append(_("That can also happen %(other_times)s."))
    if breach.policy.kind in ENTRANCE_KINDS and trigger_signs.is_emergency(breach.world):
        sentences.append(_("It answers a smoke or gas alarm, and a false alarm would do the same."))
    if breach.world.inventory.kind(breach.entity).key in PRIVACY_KINDS and breach.act:
        sentences.append(_("That blinds the camera.") if find_new_state(breach.act) else _("That lets the camera see."))
    if is_valve_switch(breach.policy, breach.entity):
        sentences.append(_("All is well if switching it on shuts the water off."))
    if breach.may_be_guarded:
        sentences.append(_("It has a condition that Privet cannot judge, which may already prevent this."))
    return " ".join(sentences) % words


def _name_second_tracker(breach: Breach) -> str:
    if breach.act is None or breach.trigger is None:
        return ""
    tracker = trigger_signs.find_second_tracker(breach.act, breach.trigger)
    return breach.world.inventory.name(tracker) if tracker else ""


def _choose_explanation(breach: Breach, policy: CausePolicy) -> str:
    trigger = breach.trigger
    if policy.cause == "night":
        return _("%(automation)s can %(change)s in the night, without anybody asking for it.")
    if policy.cause == "bedtime":
        return _("%(automation)s can %(change)s as you go to sleep.")
    if trigger is None:
        return _("%(automation)s can %(change)s while nobody is home, which leaves the house unwatched.")
    if policy.cause == "reconnect":
        return _(
            "%(automation)s can %(change)s when %(sensor)s comes back from being unavailable. "
            "A restart or a dropped connection is enough for that."
        )
    if policy.cause == "presence":
        if trigger_signs.senses_anybody(breach.world, trigger):
            return _("%(automation)s can %(change)s on the word of %(sensor)s alone, which a stranger can set off too.")
        if _name_second_tracker(breach):
            return _(
                "%(automation)s can %(change)s on the word of %(sensor)s and %(tracker)s alone. "
                "They tell where a phone or a car is, and not who is at the door."
            )
        return _(
            "%(automation)s can %(change)s on the word of %(sensor)s alone. "
            "A wrong position or a stolen phone is enough for that."
        )
    return _explain_access(trigger)


def _explain_access(trigger: Trigger) -> str:
    return {
        "open_webhook": _("Anyone on the internet who has the webhook’s address can make %(automation)s %(change)s."),
        "local_webhook": _("Anyone on your network who has the webhook’s address can make %(automation)s %(change)s."),
        "any_tag": _("Scanning any tag at all makes %(automation)s %(change)s."),
        "named_tag": _("The tag, or a copy of it, makes %(automation)s %(change)s on any of your phones or readers."),
        "any_chat": _("Anyone in any chat that your bot listens to can make %(automation)s %(change)s."),
        "named_chat": _("Anyone in that chat, if it is a group, can make %(automation)s %(change)s."),
        "any_mail": _("Anyone who sends the right mail to your address can make %(automation)s %(change)s."),
        "named_mail": _("Anyone who forges the sender of a mail can make %(automation)s %(change)s."),
    }[trigger.access]


def _tell_act(breach: Breach, act: Act) -> list[str]:
    is_reconnection = isinstance(breach.policy, CausePolicy) and breach.policy.cause == "reconnect"
    timeline = describe_steps(act, breach.world)
    if not is_reconnection or breach.trigger is None:
        return timeline
    # The simulator knows no outages. The return stands in for the change that it took to be real.
    name = {"name": breach.world.inventory.name(breach.trigger.entity)}
    outage = capitalise(_("%(name)s becomes unavailable.") % name)
    comeback = capitalise(_("%(name)s comes back as it was, which counts as a change.") % name)
    return [outage, comeback, *timeline[-2 if act.calls else -1 :]]


def _explain_gap(group: BreachGroup) -> str:
    breach = group.example
    policy = breach.policy
    kind = breach.world.inventory.kind(breach.entity)
    words = {
        "devices": list_names(group.entities, breach.check == "unnoticed", breach.world.inventory.home.facts),
        "unsafe": _(kind.on if policy.forbids_on else kind.off),
        "during": _(policy.circumstance.text),
        "begins": _(policy.circumstance.begins),
    }
    if breach.check == "unnoticed":
        sentences = [_("You may not be told when %(devices)s is %(unsafe)s %(during)s.")]
    else:
        sentences = [_("%(devices)s can stay %(unsafe)s when %(begins)s.")]
    if breach.disabling_act:
        words["automation"] = quote_title(breach.disabling_act.automation.alias)
        words["safeguard"] = quote_title(breach.automations[-1])
        sentences.append(_("%(safeguard)s sees to it, but %(automation)s switches that off for good."))
    elif breach.late_act:
        words["late"] = quote_title(breach.late_act.automation.alias)
        words["duration"] = describe_duration(breach.late_act.world.waited)
        sentences.append(_("%(late)s sees to it only after %(duration)s."))
    elif breach.automations and breach.check == "stays":
        words["automation"] = quote_title(breach.automations[0])
        if breach.is_unattempted:
            sentences.append(_("No automation is sure to see to it, though %(automation)s runs then."))
        else:
            sentences.append(_("%(automation)s runs at that moment, and does not always see to it."))
    return capitalise(" ".join(sentences) % words)


def _tell_gap(breach: Breach) -> list[str]:
    timeline = describe_timeline(breach.world)
    if breach.disabling_act:
        words = {"automation": quote_title(breach.disabling_act.automation.alias)}
        words["safeguard"] = quote_title(breach.automations[-1])
        timeline.insert(0, _("%(automation)s has switched off %(safeguard)s.") % words)
    if breach.check == "unnoticed":
        return [*timeline, _("No message reaches you.")]
    kind = breach.world.inventory.kind(breach.entity)
    words = {"safe": _(kind.off if breach.policy.forbids_on else kind.on)}
    if breach.late_act:
        words["duration"] = describe_duration(breach.late_act.world.waited)
        return [*timeline, _("Nothing sets it to %(safe)s for %(duration)s.") % words]
    return [*timeline, _("Nothing sets it to %(safe)s.") % words]


def _locate_gap(breach: Breach) -> list[Waypoint]:
    if breach.disabling_act:
        return describe_way(breach.disabling_act)
    if not breach.automations:
        return []
    return [locate_automation(find_automation(breach.world.inventory, breach.automations[0]))]
