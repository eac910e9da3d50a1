"""The way from the automation that starts something, through others and through scripts, to the step that does it."""

from recommender.base.language import gettext as _
from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import ActionStep, Automation
from smarthome.checks.home_report import Waypoint
from smarthome.configuration.written_values import Place
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Act


def list_chain(act: Act) -> list[str]:
    """List the aliases of the automations that lead to an act, from the one that starts it."""
    return list(dict.fromkeys(link.automation.alias for link in (*act.world.chain, act)))


def find_step_place(act: Act) -> Place:
    """Return where an act's step is written or, if that is not known, the nearest call or its automation."""
    for step in (act.step, *reversed(act.calls)):
        if step.place.line:
            return step.place
    return Place(file=act.automation.file, line=act.automation.line)


def describe_way(act: Act) -> list[Waypoint]:
    """List each automation, script and scene on the way to an act, with the line at which it leads on."""
    way = []
    for link in (*act.world.chain, act):
        label = _label_automation(link.automation.alias)
        for call in link.calls:
            way.append(Waypoint(label=label, file=call.place.file, line=call.place.line))
            label = describe_call(call)
        place = find_step_place(link)
        way.append(Waypoint(label=label, file=place.file, line=place.line))
    return way


def describe_call(call: ActionStep) -> str:
    """Name what a step calls, as in: script “send_photo”."""
    labels = {
        "script": _("script “%(name)s”"),
        "scene": _("scene “%(name)s”"),
        "automation": _("automation “%(name)s”"),
    }
    domain = domain_of(call.entity)
    if domain in labels:
        return labels[domain] % {"name": call.entity.partition(".")[2]}
    return f"“{call.entity}”"


def _label_automation(alias: str) -> str:
    return _("automation “%(name)s”") % {"name": alias}


def find_automation(inventory: Inventory, alias: str) -> Automation:
    return next(automation for automation in inventory.home.automations if automation.alias == alias)


def identify_automation(automation: Automation) -> str:
    """Return what stands for an automation in a finding's key: its alias, unless that is made of its file and line."""
    is_named_by_place = automation.file in automation.alias and f" {automation.line}" in automation.alias
    if automation.unique_id or not automation.line or not is_named_by_place:
        return automation.alias
    triggers = [(trigger.platform, trigger.hours.start, trigger.after.states) for trigger in automation.triggers]
    return repr((triggers, sorted(automation.entities)))


def locate_automation(automation: Automation) -> Waypoint:
    return Waypoint(label=_label_automation(automation.alias), file=automation.file, line=automation.line)
