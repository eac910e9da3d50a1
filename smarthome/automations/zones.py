"""The state that people have in a zone. It is the zone's name as the owner wrote it, and not its id."""

from slugify import slugify

from smarthome.automations.named_entities import collect_fields
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import as_mapping, as_texts
from smarthome.work_budget import spend_per_item

STATE_KEYS = ("state", "to", "from", "not_to", "not_from")
MAX_NAME_LENGTH = 60


def list_zone_states(configuration: Configuration, object_id: str) -> list[str]:
    """List the spellings of a zone's name that the configuration has, or else the likely ones."""
    if object_id == "home":
        return ["home"]
    spellings = configuration.compute_once("zone spellings", lambda: _index_spellings(configuration))
    likely = dict.fromkeys([object_id.replace("_", " ").title(), object_id])
    return list(spellings.get(object_id, likely))


def _index_spellings(configuration: Configuration) -> dict[str, list[str]]:
    # A zone that was made in the editor is not in these files, but a test of a person's state may spell its name.
    written = [as_mapping(zone).get("name") for zone in configuration.list_entries("zone")]
    written.extend(collect_fields(configuration, STATE_KEYS))
    names: set[str] = set()
    for value in written:
        names.update(name for name in as_texts(value) if len(name) <= MAX_NAME_LENGTH)
    spellings: dict[str, list[str]] = {}
    for name in spend_per_item(sorted(names), 3):
        spellings.setdefault(slugify(name, separator="_"), []).append(name)
    return spellings
