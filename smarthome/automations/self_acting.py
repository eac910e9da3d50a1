"""Write as automations the other things in a configuration that act by themselves."""

from collections.abc import Iterator
from typing import Any

from recommender.base.language import gettext as _
from smarthome.automations.actions.variables import ANY_VALUE, assume_any_variables
from smarthome.automations.event_triggers import build_event_trigger
from smarthome.automations.field_values import is_template
from smarthome.automations.reading import copy_place
from smarthome.configuration.contents import Configuration
from smarthome.configuration.definitions import OLD_TEMPLATE_KEYS
from smarthome.configuration.written_values import Raw, as_list, as_mapping, as_texts, get_first

BLOCK_KEY = "template block"  # Under it, the automation for a template block has that block.


def list_self_acting(configuration: Configuration) -> Iterator[Raw]:
    """Yield an automation for each intent script, each alert, and each template block that acts or takes orders."""
    for name, intent in configuration.merge_entries("intent_script").items():
        if get_first(as_mapping(intent), "action", "actions") is not None:
            yield _write_intent(name, intent)
    for name, alert in configuration.merge_entries("alert").items():
        if as_mapping(alert).get("notifiers"):
            yield _write_alert(name, alert)
    for block in map(as_mapping, configuration.list_entries("template")):
        triggers = as_list(get_first(block, "trigger", "triggers"))
        has_actions = get_first(block, "action", "actions") is not None
        if (triggers and has_actions) or any(map(_is_open_to_others, triggers)):
            yield _write_template_block(block)


def _is_open_to_others(written: Any) -> bool:
    """Say whether a trigger is a webhook, a tag or a chat. Any other sensor is taken to change at any time anyway."""
    trigger = as_mapping(written)
    if get_first(trigger, "platform", "trigger") in ("webhook", "tag"):
        return True
    senders = [build_event_trigger(event_type, {}) for event_type in as_texts(trigger.get("event_type"))]
    return any(sender.access not in ("", "identified") for sender in senders)


def _write_intent(name: str, intent: Raw) -> Raw:
    actions = get_first(intent, "action", "actions")
    automation = {
        "alias": _("Intent %(name)s") % {"name": name},
        "id": f"intent_script.{name}",
        "mode": intent.get("mode"),
        "triggers": {"trigger": "conversation", "command": name},
        # An intent's slots come as variables, and which it has is not written here.
        "variables": dict.fromkeys(assume_any_variables(actions), ANY_VALUE),
        "actions": actions,
    }
    return copy_place(intent, automation)


def _write_alert(name: str, alert: Raw) -> Raw:
    trigger = {"trigger": "state", "entity_id": alert.get("entity_id"), "to": alert.get("state", "on")}
    if str(alert.get("skip_first")).lower() in ("true", "yes", "on"):
        trigger["for"] = {"minutes": next(iter(as_texts(alert.get("repeat"))), None)}
    data = {
        "message": " ".join(as_texts([alert.get("message"), alert.get("done_message")])),
        "title": alert.get("title"),
        "data": alert.get("data"),
    }
    actions = []
    for notifier in as_texts(alert["notifiers"]):
        actions.append(copy_place(alert, {"action": f"notify.{notifier}", "data": data}))
    automation = {
        "alias": _("Alert %(name)s") % {"name": _pick_name(alert.get("name")) or name},
        "id": f"alert.{name}",
        "triggers": copy_place(alert, trigger),
        "actions": actions,
    }
    return copy_place(alert, automation)


def _write_template_block(block: Raw) -> Raw:
    names = []
    for domain in OLD_TEMPLATE_KEYS:
        for entity in map(as_mapping, as_list(block.get(domain))):
            names.append(_pick_name(entity.get("name")) or _pick_name(entity.get("unique_id")))
    name = next(filter(None, names), "")
    alias = _("Template %(name)s") % {"name": name} if name else None
    automation = block | {"alias": alias, "id": f"template.{name}" if name else None, BLOCK_KEY: block}
    if get_first(block, "action", "actions") is None:
        automation["actions"] = []
    return copy_place(block, automation)


def _pick_name(written: Any) -> str:
    return written if isinstance(written, str) and not is_template(written) else ""
