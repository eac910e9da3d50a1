"""Work out what fires a trigger that no state does: an event, a webhook, or a word to the automation itself."""

import re
from dataclasses import dataclass, field

from smarthome.automations.actions.lookups import walk_mappings, walk_texts
from smarthome.automations.actions.scripts import get_section
from smarthome.automations.field_values import holds_template, is_template
from smarthome.configuration.written_values import Raw, as_mapping, as_texts, find_place, get_first
from smarthome.execution.rewriting import rewrite
from smarthome.execution.timelines import Start

# As in `trigger.payload_json.after['id']`. A name that is called is a method, and no field.
TRIGGER_PATH = re.compile(r"""\btrigger((?:\.\w+\b(?!\()|\[["']\w+["']\]){1,8})""")
MADE_UP_VALUE = "pretend"


@dataclass(frozen=True)
class Signal:
    """It has one of `event`, `webhook` and `automation`."""

    event: str = ""
    webhook: str = ""
    method: str = ""
    automation: str = ""  # It is told that its trigger has fired, since the integration of that is not there.
    data: Raw = field(default_factory=dict)
    variables: Raw = field(default_factory=dict)  # Those that the trigger sets.

    def is_fired_by(self, sent: "Signal") -> bool:
        if self.automation:
            return self == sent
        if self.webhook:
            return self.webhook == sent.webhook
        return self.event == sent.event and self.data.items() <= sent.data.items()


def build_signal(written: Raw, entity: str, start: Start) -> Signal:
    """Build the signal for a trigger of the automation that is written so and has this entity."""
    trigger = rewrite(_find_written_trigger(written, start))
    kind = get_first(trigger, "platform", "trigger")
    if kind == "webhook" and not is_template(trigger.get("webhook_id")):
        methods = as_texts(trigger.get("allowed_methods")) or ["POST"]
        body = as_mapping(_make_up_data(written).get("json"))
        return Signal(webhook=str(trigger.get("webhook_id")), method=methods[0].upper(), data=body)
    if kind == "tag":
        data = {key: as_texts(trigger[key])[0] for key in ("tag_id", "device_id") if as_texts(trigger.get(key))}
        return Signal(event="tag_scanned", data=data)
    event_types = as_texts(trigger.get("event_type"))
    if kind == "event" and event_types and "context" not in trigger and not holds_template(trigger):
        return Signal(event=event_types[0], data=as_mapping(trigger.get("event_data")))
    fixed = {key: trigger[key] for key in ("topic", "payload") if key in trigger}
    fields = _make_up_data(written) | fixed | {"id": start.trigger.id, "platform": start.trigger.platform}
    return Signal(automation=entity, data=fields, variables=as_mapping(trigger.get("variables")))


def _make_up_data(written: Raw) -> Raw:
    """Make up each field of `trigger` that the automation's templates read, since a missing one would stop it."""
    paths = set()
    for text in walk_texts(written):
        paths.update(tuple(re.findall(r"\w+", path)) for path in TRIGGER_PATH.findall(text))
    data: Raw = {}
    for *parents, name in sorted(paths, key=lambda path: (-len(path), path)):
        mapping = data
        for parent in parents:
            mapping = mapping.setdefault(parent, {})
        mapping.setdefault(name, MADE_UP_VALUE)
    return data


def _find_written_trigger(written: Raw, start: Start) -> Raw:
    for trigger in walk_mappings(get_section(written, "trigger")):
        is_its_kind = get_first(trigger, "platform", "trigger") == start.trigger.platform
        has_its_id = trigger.get("id", start.trigger.id) == start.trigger.id
        if is_its_kind and has_its_id and find_place(trigger) == start.trigger.place:
            return trigger
    return {}
