"""Read a duration that may hold templates."""

from smarthome.automations.field_values import holds_template, parse_duration
from smarthome.automations.reading import Reading
from smarthome.jinja.interpreter import interpret


def read_minutes(value: object, reading: Reading) -> int:
    """Return a duration in minutes. Of several that a template can come to, the longest counts."""
    if not holds_template(value):
        return parse_duration(value)
    return max(parse_duration(option.value) for option in interpret(value, reading.scope).options)
