"""Work out what fires a trigger that no state does: an event, a webhook, or a word to the automation itself."""

from dataclasses import dataclass, field

from smarthome.automations.actions.lookups import walk_mappings
from smarthome.automations.actions.scripts import get_section
from smarthome.automations.field_values import holds_template, is_template
from smarthome.configuration.written_values import Raw, as_mapping, as_texts, find_place, get_first
from smarthome.execution.rewriting import rewrite
from smarthome.execution.timelines import Start
from smarthome.execution.trigger_data import make_up_data


@dataclass(frozen=True)
class Signal:
    """It has one of `event`, `webhook` and `automation`."""

    event: str = ""
    webhook: str = ""
    method: str = ""
    automation: str = ""  # It is told that its trigger has fired, since the integration of that is not there.
    data: Raw = field(default_factory=dict)
    required: Raw = field(default_factory=dict)  # The part of an event's data that the trigger asks for.
    variables: Raw = field(default_factory=dict)  # Those that the trigger sets.

    def is_fired_by(self, sent: "Signal") -> bool:
        if self.webhook:
            return self.webhook == sent.webhook
        return bool(self.event) and self.event == sent.event and self.required.items() <= sent.data.items()


def build_signal(written: Raw, entity: str, start: Start) -> Signal:
    """Build the signal for a trigger of the automation that is written so and has this entity."""
    trigger = rewrite(_find_written_trigger(written, start))
    kind = get_first(trigger, "platform", "trigger")
    made_up = make_up_data(written, start.aim)
    if kind == "webhook" and not is_template(trigger.get("webhook_id")):
        methods = as_texts(trigger.get("allowed_methods")) or ["POST"]
        body = {"json": as_mapping(made_up["json"])} if "json" in made_up else {}
        return Signal(webhook=str(trigger.get("webhook_id")), method=methods[0].upper(), data=body)
    if kind == "tag":
        data = {key: as_texts(trigger[key])[0] for key in ("tag_id", "device_id") if as_texts(trigger.get(key))}
        return Signal(event="tag_scanned", data=data, required=data)
    event_types = as_texts(trigger.get("event_type"))
    if kind == "event" and event_types and "context" not in trigger and not holds_template(trigger):
        data = as_mapping(trigger.get("event_data"))
        extra_data = as_mapping(as_mapping(made_up.get("event")).get("data"))
        return Signal(event=event_types[0], data=extra_data | data, required=data)
    fixed = {key: trigger[key] for key in ("topic", "payload") if key in trigger}
    fields = made_up | fixed | {"id": start.trigger.id, "platform": start.trigger.platform}
    return Signal(automation=entity, data=fields, variables=as_mapping(trigger.get("variables")))


def _find_written_trigger(written: Raw, start: Start) -> Raw:
    for trigger in walk_mappings(get_section(written, "trigger")):
        is_its_kind = get_first(trigger, "platform", "trigger") == start.trigger.platform
        has_its_id = trigger.get("id", start.trigger.id) == start.trigger.id
        if is_its_kind and has_its_id and find_place(trigger) == start.trigger.place:
            return trigger
    return {}
