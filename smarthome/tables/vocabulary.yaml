# The states that Home Assistant's entities can have.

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
