"""Work out the kind and the room of each of a home's entities."""

from typing import TYPE_CHECKING

from smarthome.home.devices import HomeDevice, guess_devices

if TYPE_CHECKING:
    from smarthome.home.document import Home


def classify_devices(home: "Home") -> dict[str, HomeDevice]:
    return guess_devices(home.entities, home.reported | home.stated)
