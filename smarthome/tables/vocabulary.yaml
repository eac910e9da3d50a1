# Home Assistant's words. Patterns are regular expressions.

# Each domain's states: at rest first, then active, then any others. None are listed where they can be anything.
states:
  alarm_control_panel: [disarmed, armed_away, armed_home, armed_night, triggered]
  binary_sensor: [off, on]
  camera: [off, on]
  climate: [off, heat]
  cover: [closed, open]
  device_tracker: [not_home, home]
  fan: [off, on]
  humidifier: [off, on]
  image: []
  input_boolean: [off, on]
  input_select: []
  light: [off, on]
  lock: [locked, unlocked]
  media_player: [off, on]
  person: [not_home, home]
  select: []
  sensor: []
  siren: [off, on]
  sun: [below_horizon, above_horizon]
  switch: [off, on]
  vacuum: [docked, cleaning]
  valve: [closed, open]
  water_heater: [off, on]
off_states: [off, closed, closing, locked, locking, disarmed, disarming, not_home, away, idle, standby, docked, clear,
             below_horizon, unavailable, unknown, something else]
on_states: [on, open, opening, stopped, unlocked, unlocking, jammed, arming, pending, triggered, armed_home, armed_away,
            armed_night, armed_vacation, armed_custom_bypass, detected, wet]

# These have no states but the ones above.
fixed_domains: [alarm_control_panel, binary_sensor, cover, fan, input_boolean, light, lock, siren, switch, valve]

# Services, and the types of devices' triggers and conditions, that stand for one of those two states.
off_words: (turn(ed)?_)?off|close(_cover(_tilt)?|_valve)?|closed|closing|lock|locked|not?_(?!locked)\w+|cleared|leaves|return_to_base|disable_motion_detection
on_words: (turn(ed)?_)?on|open(_cover(_tilt)?|_valve)?|opened|opening|unlock|unlocked|not_locked|motion|occupied|smoke|co|gas|moist|present|detected|enters|home|start|enable_motion_detection
exact:
  alarm_control_panel.disarm: disarmed
  alarm_control_panel.disarmed: disarmed
  alarm_control_panel.arm: armed_away
  alarm_control_panel.arm_away: armed_away
  alarm_control_panel.armed_away: armed_away
  alarm_control_panel.arm_home: armed_home
  alarm_control_panel.armed_home: armed_home
  alarm_control_panel.arm_night: armed_night
  alarm_control_panel.armed_night: armed_night
  alarm_control_panel.arm_vacation: armed_vacation
  alarm_control_panel.arm_custom_bypass: armed_custom_bypass
  alarm_control_panel.trigger: triggered
  alarm_control_panel.triggered: triggered
  media_player.media_play: playing
  media_player.play_media: playing
  media_player.media_pause: paused

buttons: ^action$|button|press|click|remote|scene|rotat
events:
  person: notification_action|action_fired|tag_scanned|telegram_(command|callback)
  button: zha_event|deconz_event|hue_event|button|click|zwave_js_value_notification|scene_activated
  voice: alexa|google_assistant|intent
  internet: feedreader|imap|ifttt|webhook

senders: notify\.|telegram_bot\.send|persistent_notification\.create|tts\.|assist_satellite\.announce|mobile_app\.notify|ifttt\.trigger|rest_command\.|mastodon\.|google_sheets\.|(llmvision|openai_conversation|google_generative_ai_conversation|ai_task)\.
obstacles:
  script: script\.|scene\.(?!create|reload)|python_script\.|pyscript\.|automation\.trigger
  command: shell_command\.|mqtt\.publish|(input_)?button\.press|remote\.send_command
# An unknown service that acts on one of these could not be checked.
guarded: [alarm_control_panel, camera, cover, fan, input_boolean, lock, siren, switch, valve]
harmless: (system_log|logbook|logger|recorder|frontend|wake_on_lan|weather|persistent_notification|backup|hassio|calendar|todo|shopping_list|homeassistant|scene|automation|timer|counter|telegram_bot|lifx|hue|sonos|light|speedtestdotnet)\.|\w+\.(reload|update_entity|stop_cover|set_percentage|set_preset_mode|oscillate|stop_cover_tilt)$
