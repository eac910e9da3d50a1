"""What the configuration says of a helper before any automation has changed it."""

from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Raw, as_mapping


def find_helper_settings(configuration: Configuration, entity: str) -> Raw:
    """Return a helper's settings. They are empty for one that was made in the editor."""
    domain, _dot, key = entity.partition(".")
    helpers = configuration.compute_once(f"settings of {domain}", lambda: configuration.merge_entries(domain))
    return as_mapping(helpers.get(key))
