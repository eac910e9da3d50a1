# What Home Assistant's services do. Which services exist, and what they take as targets, is in generated/.

# The state that a service gives its target. In the domains of `switchable`, turn_on and turn_off need no entry.
# A scene reaches a state through the first service that gives it.
states:
  alarm_control_panel:
    alarm_disarm: disarmed
    alarm_arm_away: armed_away
    alarm_arm_home: armed_home
    alarm_arm_night: armed_night
    alarm_arm_vacation: armed_vacation
    alarm_arm_custom_bypass: armed_custom_bypass
    alarm_trigger: triggered
    alarm_arm_home_instant: armed_home
    alarm_arm_night_instant: armed_night
    arm_away_instant: armed_away
    arm_home_instant: armed_home
  camera:
    turn_on: on
    turn_off: off
    enable_motion_detection: on
    disable_motion_detection: off
    enable_recording: on
    disable_recording: off
    enable_motion_recording: on
    disable_motion_recording: off
    start_recording: on
    stop_recording: off
    enable_alerts: on
    disable_alerts: off
  climate: {turn_on: heat, turn_off: off}
  cover: {open_cover: open, close_cover: closed, open_cover_tilt: open, close_cover_tilt: closed}
  fan: {turn_on: on, increase_speed: on}
  lock: {lock: locked, unlock: unlocked, open: unlocked, unlock_specific_door: unlocked}
  media_player: {turn_on: on, media_play: playing, play_media: playing, media_pause: paused}
  switch: {turn_on: on, turn_on_with_timer: on, start_irrigation: on, start_watering: on, start_zone: on, stop_zone: off}
  timer: {start: active, pause: paused, cancel: idle, finish: idle}
  vacuum: {start: cleaning, clean_area: cleaning, clean_spot: cleaning, turn_on: cleaning, return_to_base: docked, turn_off: docked}
  valve: {open_valve: open, close_valve: closed}
switchable: [automation, camera, climate, fan, humidifier, input_boolean, light, media_player, remote, siren, switch, water_heater]

# Other integrations have their own services for these domains, such as `alarmo.disarm`. The first pattern that fits
# the service's name, with its field `mode` after it, gives the state. Patterns are regular expressions.
states_by_words:
  alarm_control_panel:
    '(^|_)disarm': disarmed
    '(^|_)arm_.*(home|stay)': armed_home
    '(^|_)arm_.*night': armed_night
    '(^|_)arm_.*vacation': armed_vacation
    '(^|_)arm_.*custom': armed_custom_bypass
    '(^|_)arm(_away.*)?$': armed_away
  cover:
    '(^|_)open(_|$)': open
    '(^|_)close(_|$)': closed
  lock:
    '(^|_)(unlock|unlatch|open|buzz|pull_?spring)(_|$)': unlocked
    '^(force_)?lock(_door)?$': locked
# A service with one of these words is about a setting, and may do anything.
setting_words: '(^|_)(set|get|add|remove|delete|clear|update|enable|disable|auto|cancel|schedule|config\w*)(_|$)'

# The services that give their target a text, a number or a time.
value_services:
  counter: [increment, decrement, reset, set_value, configure]
  input_datetime: [set_datetime]
  input_number: [increment, decrement, set_value]
  input_text: [set_value]
  number: [set_value]
  text: [set_value]

# The fields whose value becomes the target's state.
state_fields:
  climate: [hvac_mode]
  input_select: [option]
  select: [option]
  water_heater: [operation_mode]
# The fields that switch the target off at 0, and on at any other level.
level_fields:
  cover: [position, tilt_position, absolute_position]
  fan: [percentage, speed]
  light: [brightness, brightness_pct]
  valve: [position]

# What a service does to one of these matters, so one that is not known is an obstacle.
guarded: [alarm_control_panel, camera, cover, fan, input_boolean, lock, siren, switch, valve]
# These set other things off, so a service of another integration on one of them is an obstacle too.
starters: [automation, button, input_button, scene, script]

# Below, * stands for any text.

# These change nothing that a check looks at, whatever their target is.
housekeeping: [
  "*.reload", "*.reload_*", "*.get_*", "*.clear_cache", "*.refresh_*",
  backup.*, frontend.*, group.*, logbook.*, logger.*, persistent_notification.*, recorder.*, repairs.*, shopping_list.*,
  system_log.*, utility_meter.*, variable.*, var.*, scene.create, scene.delete, weather.*,
  homeassistant.check_config, homeassistant.restart, homeassistant.save_persistent_states, homeassistant.stop,
  homeassistant.update_entity, hassio.backup_*, hassio.snapshot_*, hassio.host_*, hassio.addon_restart,
  hassio.app_restart, local_file.update_file_path, speedtestdotnet.*, fastdotcom.*, wake_on_lan.send_magic_packet,
  hue.hue_activate_scene, hue.activate_scene, lifx.*, adaptive_lighting.*, sonos.snapshot, sonos.restore, sonos.join,
  sonos.unjoin, browser_mod.close_popup, browser_mod.navigate, browser_mod.refresh,
  telegram_bot.answer_callback_query, telegram_bot.delete_message, telegram_bot.edit_replymarkup,
  zwave_js.ping, zwave_js.set_config_parameter, zwave_js.bulk_set_partial_config_parameters,
]
# These use an entity of a guarded domain, and leave its state as it is.
harmless: ["*.ptz", "*.ptz_*", "*.goto_preset", camera.play_stream, cover.stop_*, valve.stop_*, fan.*]
# These can act on more than their target, or pass on a command that may mean anything.
unbounded: [shell_command.*, python_script.*, pyscript.*, esphome.*, zwave_js.set_value, zwave_js.invoke_cc_api,
            zwave_js.multicast_set_value]
# Alexa takes media of these types as a spoken command, or as the name of a routine.
command_media_types: [custom, routine]

# The keys under which a template entity has its actions, where they are not named like the service.
# Of the first list, the first that it has is run. Any of the second may run in its place, depending on the call's data.
template_actions:
  cover.open_cover: [[open_cover, set_cover_position], []]
  cover.close_cover: [[close_cover, set_cover_position], []]
  cover.open_cover_tilt: [[set_cover_tilt_position], []]
  cover.close_cover_tilt: [[set_cover_tilt_position], []]
  fan.turn_on: [[turn_on], [set_percentage, set_preset_mode, set_speed]]
  fan.oscillate: [[set_oscillating], []]
  fan.increase_speed: [[set_percentage], []]
  fan.decrease_speed: [[set_percentage], []]
  light.turn_on: [[turn_on], [set_level, set_temperature, set_color, set_hs, set_rgb, set_rgbw, set_rgbww, set_xy, set_effect]]
  select.select_first: [[select_option], []]
  select.select_last: [[select_option], []]
  select.select_next: [[select_option], []]
  select.select_previous: [[select_option], []]
