"""Pretend devices. Each is built on its domain's own class, so Home Assistant's real code leads up to its commands."""

from collections.abc import Awaitable, Callable
from typing import Any

from homeassistant.components import (
    alarm_control_panel,
    button,
    camera,
    climate,
    cover,
    fan,
    humidifier,
    light,
    lock,
    media_player,
    number,
    remote,
    select,
    siren,
    switch,
    vacuum,
    valve,
    water_heater,
)
from homeassistant.core import Context
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.script import Script

# It is told the entity, the state that it was commanded to take, and the command's context.
NoteCommand = Callable[[str, str, Context | None], None]


def command(state: str, action: str) -> Callable[..., Awaitable[None]]:
    """Make a method that gives a twin this state. A template entity runs its action of that name too."""

    async def obey(self: "Twin", *_arguments: object, **_data: object) -> None:
        await self.obey(state, action)

    return obey


class Twin(Entity):
    """A device that has whatever state it was last given."""

    _attr_should_poll = False

    def __init__(self, entity: str, described: dict[str, Any], note_command: NoteCommand) -> None:
        super().__init__()
        self.entity_id = entity
        self._attr_unique_id = entity
        self._attr_name = described["name"] or entity
        self._attr_device_class = described["device_class"] or None
        self.known_states: list[str] = described["states"]
        self.shown: str = described["state"]
        self.actions: dict[str, Script] = {}
        self._attr_extra_state_attributes: dict[str, str] = {}
        self._note_command = note_command

    @property
    def state(self) -> str:
        return self.shown

    @property
    def available(self) -> bool:
        return self.shown != "unavailable"

    @property
    def is_on(self) -> bool:
        return self.shown not in ("off", "unknown")

    def show(self, state: str) -> None:
        self.shown = state
        self.async_write_ha_state()

    async def obey(self, state: str, action: str) -> None:
        context = self._context
        self._note_command(self.entity_id, state, context)
        if state:
            self.show(state)
        if action in self.actions:
            await self.actions[action].async_run(context=context)


class Switchable(Twin):
    async_turn_on = command("on", "turn_on")
    async_turn_off = command("off", "turn_off")


class Switch(Switchable, switch.SwitchEntity):
    pass


class Remote(Switchable, remote.RemoteEntity):
    pass


class Siren(Switchable, siren.SirenEntity):
    _attr_supported_features = siren.SirenEntityFeature.TURN_ON | siren.SirenEntityFeature.TURN_OFF


class Humidifier(Switchable, humidifier.HumidifierEntity):
    pass


class Light(Switchable, light.LightEntity):
    _attr_supported_color_modes = {light.ColorMode.BRIGHTNESS}
    _attr_color_mode = light.ColorMode.BRIGHTNESS


class Fan(Switchable, fan.FanEntity):
    _attr_supported_features = fan.FanEntityFeature.TURN_ON | fan.FanEntityFeature.TURN_OFF
    _attr_supported_features |= fan.FanEntityFeature.SET_SPEED

    async def async_set_percentage(self, percentage: int) -> None:
        await self.obey("on" if percentage else "off", "set_percentage")


class Camera(Switchable, camera.Camera):
    """Its state is on or off, as in the simulator, where a real one's is idle, recording or streaming."""

    _attr_supported_features = camera.CameraEntityFeature.ON_OFF
    async_enable_motion_detection = command("on", "")
    async_disable_motion_detection = command("off", "")


class Lock(Twin, lock.LockEntity):
    _attr_supported_features = lock.LockEntityFeature.OPEN
    async_lock = command("locked", "lock")
    async_unlock = command("unlocked", "unlock")
    async_open = command("unlocked", "open")


class Closable(Twin):
    @property
    def is_closed(self) -> bool:
        return self.shown == "closed"


class Cover(Closable, cover.CoverEntity):
    _attr_supported_features = cover.CoverEntityFeature.OPEN | cover.CoverEntityFeature.CLOSE
    _attr_supported_features |= cover.CoverEntityFeature.SET_POSITION | cover.CoverEntityFeature.STOP
    async_open_cover = command("open", "open_cover")
    async_close_cover = command("closed", "close_cover")
    async_stop_cover = command("", "stop_cover")

    async def async_set_cover_position(self, position: int) -> None:
        await self.obey("open" if position else "closed", "set_cover_position")


class Valve(Closable, valve.ValveEntity):
    _attr_supported_features = valve.ValveEntityFeature.OPEN | valve.ValveEntityFeature.CLOSE
    _attr_reports_position = False
    async_open_valve = command("open", "open_valve")
    async_close_valve = command("closed", "close_valve")


class Alarm(Twin, alarm_control_panel.AlarmControlPanelEntity):
    _attr_supported_features = ~alarm_control_panel.AlarmControlPanelEntityFeature(0)
    _attr_code_arm_required = False
    async_alarm_disarm = command("disarmed", "disarm")
    async_alarm_arm_away = command("armed_away", "arm_away")
    async_alarm_arm_home = command("armed_home", "arm_home")
    async_alarm_arm_night = command("armed_night", "arm_night")
    async_alarm_arm_vacation = command("armed_vacation", "arm_vacation")
    async_alarm_arm_custom_bypass = command("armed_custom_bypass", "arm_custom_bypass")
    async_alarm_trigger = command("triggered", "trigger")


class Climate(Switchable, climate.ClimateEntity):
    _attr_supported_features = climate.ClimateEntityFeature.TURN_ON | climate.ClimateEntityFeature.TURN_OFF
    _attr_hvac_modes = list(climate.HVACMode)
    _attr_temperature_unit = "°C"
    async_turn_on = command("heat", "turn_on")

    @property
    def hvac_mode(self) -> str:
        return self.shown

    async def async_set_hvac_mode(self, hvac_mode: str) -> None:
        await self.obey(str(hvac_mode), "set_hvac_mode")


class WaterHeater(Switchable, water_heater.WaterHeaterEntity):
    _attr_supported_features = water_heater.WaterHeaterEntityFeature.ON_OFF
    _attr_supported_features |= water_heater.WaterHeaterEntityFeature.OPERATION_MODE
    _attr_temperature_unit = "°C"

    @property
    def operation_list(self) -> list[str]:
        return self.known_states

    async def async_set_operation_mode(self, operation_mode: str) -> None:
        await self.obey(operation_mode, "")


class MediaPlayer(Switchable, media_player.MediaPlayerEntity):
    _attr_supported_features = ~media_player.MediaPlayerEntityFeature(0)
    async_media_play = command("playing", "")
    async_play_media = command("playing", "")
    async_media_pause = command("paused", "")


class Vacuum(Twin, vacuum.StateVacuumEntity):
    _attr_supported_features = vacuum.VacuumEntityFeature.START | vacuum.VacuumEntityFeature.RETURN_HOME
    async_start = command("cleaning", "start")
    async_return_to_base = command("docked", "return_to_base")


class Button(Twin, button.ButtonEntity):
    async_press = command("", "press")


class Number(Twin, number.NumberEntity):
    _attr_native_min_value = -1e9
    _attr_native_max_value = 1e9

    async def async_set_native_value(self, value: float) -> None:
        await self.obey(str(value), "set_value")


class Select(Twin, select.SelectEntity):
    @property
    def options(self) -> list[str]:
        return self.known_states

    @property
    def current_option(self) -> str:
        return self.shown

    async def async_select_option(self, option: str) -> None:
        await self.obey(option, "select_option")


# Each domain's twin, and the services that it answers beside turn_on, turn_off and toggle.
TWINS: dict[str, tuple[type[Twin], str]] = {
    "alarm_control_panel": (Alarm, "alarm_.*"),
    "button": (Button, "press"),
    "camera": (Camera, ".*_motion_detection"),
    "climate": (Climate, "set_hvac_mode"),
    "cover": (Cover, "(open|close|stop)_cover|set_cover_position"),
    "fan": (Fan, "set_percentage"),
    "humidifier": (Humidifier, ""),
    "light": (Light, ""),
    "lock": (Lock, "lock|unlock|open"),
    "media_player": (MediaPlayer, "media_play|media_pause|play_media"),
    "number": (Number, "set_value"),
    "remote": (Remote, ""),
    "select": (Select, "select_.*"),
    "siren": (Siren, ""),
    "switch": (Switch, ""),
    "vacuum": (Vacuum, "start|return_to_base"),
    "valve": (Valve, "(open|close)_valve"),
    "water_heater": (WaterHeater, "set_operation_mode"),
}
