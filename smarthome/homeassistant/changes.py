"""One change to a home: make it, read it back, and take it back."""

import time
from typing import Literal

from recommender.base.documents import Document
from recommender.base.language import gettext as _
from smarthome.checks.home_report import make_short_key
from smarthome.homeassistant.connection import Connection, Refused
from smarthome.homeassistant.exposures import Exposures
from smarthome.homeassistant.on_off_commands import action_of, find_service

# What is switched: a camera's power, its motion detection, any entity that is on or off, or whether a cloud
# assistant can see an entity.
Control = Literal["power", "motion", "switch", "exposure"]

READ_BACK_WAITS = (0, 0.3, 0.7, 2)  # Seconds. A device can take a moment to report.


class HomeChange(Document):
    """A proposal to switch one control of one entity on or off."""

    control: Control
    entity: str
    wanted: Literal["on", "off"] = "off"
    assistant: str = ""  # For an exposure.
    text: str
    reason: str
    warning: str = ""  # Why it needs a confirmation of its own.

    @property
    def key(self) -> str:
        return make_short_key(self.control, self.entity, self.assistant, self.wanted)

    def read_state(self, connection: Connection) -> str:
        """Read the control: "on", "off", or "" if the device is gone or does not answer."""
        if self.control == "exposure":
            return "on" if Exposures(connection).is_exposed(self.entity, self.assistant) else "off"

        reported = connection.states().get(self.entity)
        if not reported or not action_of(reported["state"]):
            return ""
        if self.control == "power":
            is_on = reported["state"] != "idle" or connection.camera_is_on(self.entity)
            return "on" if is_on else "off"
        if self.control == "motion":
            return "on" if reported["attributes"].get("motion_detection") else "off"
        return action_of(reported["state"])

    def switch(self, connection: Connection, action: str) -> None:
        """Switch the control on or off. Raises Refused unless it then reads back so."""
        if self.control == "exposure" and self.assistant in Exposures(connection).filters:
            raise Refused(_("A filter in your configuration.yaml decides this, and Privet cannot change that."))
        self._send(connection, action)
        for seconds in READ_BACK_WAITS:
            time.sleep(seconds)
            if self.read_state(connection) == action:
                return
        raise Refused(_("Home Assistant took the command, but the device did not follow it."))

    def _send(self, connection: Connection, action: str) -> None:
        if self.control == "exposure":
            connection.ask(
                "homeassistant/expose_entity",
                assistants=[self.assistant],
                entity_ids=[self.entity],
                should_expose=action == "on",
            )
        elif self.control == "motion":
            verb = "enable" if action == "on" else "disable"
            connection.call(f"camera.{verb}_motion_detection", self.entity)
        elif self.control == "power":
            connection.call(f"camera.turn_{action}", self.entity)
        else:
            connection.call(find_service(self.entity, action), self.entity)
