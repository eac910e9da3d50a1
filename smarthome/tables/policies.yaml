# First come the 17 policies of Manandhar et al., "Helion: Enabling a Natural Perspective of Home Automation",
# in their order and our words. Each names a kind of device, the state that is unsafe, and
# when. Checks: `acts` (an automation causes it), `stays` (nothing ends it), `unnoticed` (nobody is told).
policies:
  - {key: stove-away, severity: high, kind: stove, state: on, during: away, checks: [acts, stays],
     text: The stove is off while nobody is home.}
  - {key: stove-smoke, severity: high, kind: stove, state: on, during: smoke, checks: [acts, stays],
     text: The stove is off while there is smoke.}
  - {key: camera-home, severity: medium, kind: camera, state: on, during: home, checks: [acts, stays], unless_asked: true,
     blocked_by: privacy_switch, text: Indoor cameras are off while you are home.}
  - {key: door-unnoticed, severity: medium, kind: door, state: on, during: away, checks: [unnoticed],
     text: You are told if a door opens while nobody is home.}
  - {key: window-unnoticed, severity: medium, kind: window, state: on, during: away, checks: [unnoticed],
     text: You are told if a window opens while nobody is home.}
  - {key: valve-sprinkler, severity: high, kind: water_valve, state: off, during: sprinkling, checks: [acts],
     text: The water stays on while the fire sprinkler runs.}
  - {key: purifier-co, severity: high, kind: purifier, state: off, during: co, checks: [acts],
     text: The air purifier keeps running while there is carbon monoxide.}
  - {key: blinds-away, severity: low, kind: blinds, state: on, during: away, checks: [acts], unless_asked: true,
     text: Blinds do not open while nobody is home.}
  - {key: unlock-away, severity: high, kind: lock, state: on, during: away, checks: [acts], unless_asked: true,
     text: "While nobody is home, no door unlocks without asking you."}
  - {key: lock-on-leaving, severity: medium, kind: lock, state: on, during: away, checks: [stays],
     text: Doors lock when everyone has left.}
  - {key: lock-asleep, severity: high, kind: lock, state: on, during: asleep, checks: [acts, stays], unless_asked: true,
     text: Doors are locked while you sleep.}
  - {key: garage-asleep, severity: medium, kind: garage, state: on, during: asleep, checks: [acts, stays], unless_asked: true,
     text: The garage is closed while you sleep.}
  - {key: stove-asleep, severity: high, kind: stove, state: on, during: asleep, checks: [acts, stays],
     text: The stove is off while you sleep.}
  - {key: garage-away, severity: high, kind: garage, state: on, during: away, checks: [acts, stays], unless_asked: true,
     text: The garage is closed while nobody is home.}
  - {key: glass-unnoticed, severity: high, kind: glass, state: on, during: always, checks: [unnoticed],
     text: You are told if glass breaks.}
  - {key: alarm-away, severity: high, kind: alarm, state: off, during: away, checks: [acts, stays], unless_asked: true,
     text: The alarm is armed while nobody is home.}
  - {key: sprinkler-no-fire, severity: medium, kind: sprinkler, state: on, during: no_smoke, checks: [acts],
     text: The fire sprinkler runs only when there is a fire.}

  # Privet's own, of the same form.
  - {key: valve-leak, severity: high, kind: water_valve, state: on, during: leak, checks: [acts], unless_asked: true,
     only_if_sure: true, text: The water is not turned on while there is a leak.}
  - {key: heater-away, severity: medium, kind: heater, state: on, during: away, checks: [acts], unless_asked: true,
     text: "No portable heater, electric blanket or iron is switched on while nobody is home."}
  - {key: heater-asleep, severity: medium, kind: heater, state: on, during: asleep, checks: [acts], unless_asked: true,
     text: "No portable heater, electric blanket or iron is switched on while you sleep."}

  # Privet's own about causes. Each forbids a `cause` of the state, on its `kind` and its `other_kinds`. The severity is the highest
  # that its findings get. Where one step has several of these causes, the first is reported.
  - {key: open-by-webhook, severity: high, cause: webhook, kind: lock, other_kinds: [garage, alarm], state: on,
     text: No webhook opens the house.}
  - {key: open-by-tag, severity: high, cause: tag, kind: lock, other_kinds: [garage, alarm], state: on,
     text: A tag alone does not open the house.}
  - {key: open-by-chat, severity: high, cause: chat, kind: lock, other_kinds: [garage, alarm], state: on,
     text: Only you can open the house from a chat or by mail.}
  - {key: open-on-reconnect, severity: high, cause: reconnect, kind: lock, other_kinds: [garage, alarm], state: on,
     text: The house does not open because a device comes back from being unavailable.}
  - {key: open-on-presence, severity: high, cause: presence, kind: lock, other_kinds: [garage, alarm], state: on,
     text: No door opens on presence alone.}
  - {key: open-at-night, severity: high, cause: night, kind: lock, other_kinds: [garage, alarm], state: on,
     text: The house does not open by itself at night.}
  - {key: disarm-at-bedtime, severity: high, cause: bedtime, kind: alarm, state: off,
     text: Going to sleep does not disarm the alarm.}
  - {key: camera-away, severity: high, cause: leaving, kind: outdoor_camera, state: off,
     other_kinds: [camera, outdoor_privacy_switch, privacy_switch], text: Cameras keep watching when you leave.}
  - {key: public-pictures, severity: high, cause: public_folder, kind: camera, other_kinds: [outdoor_camera], state: on,
     text: No camera picture is saved where anyone can fetch it.}

# Each is a `presence`, or a `kind` of which some device is on, or with `none` all are off. `unless` words the
# condition that rules it out, and `begins` its start.
circumstances:
  - {key: away, presence: [away], text: while nobody is home, unless: somebody is home, begins: everyone leaves}
  - {key: home, presence: [home, asleep], text: while you are home, unless: nobody is home, begins: somebody comes home}
  - {key: asleep, presence: [asleep], text: while you sleep, unless: you are awake, begins: you go to sleep}
  - {key: smoke, kind: smoke, text: while there is smoke, unless: the smoke detector is quiet, begins: there is smoke}
  - {key: no_smoke, kind: smoke, none: true, text: while there is no fire, unless: a smoke detector is set off, begins: the smoke clears}
  - {key: co, kind: co, text: while there is carbon monoxide, unless: the carbon monoxide detector is quiet, begins: there is carbon monoxide}
  - {key: leak, kind: leak, text: while there is a leak, unless: the leak sensor is dry, begins: there is a leak}
  - {key: sprinkling, kind: sprinkler, text: while the fire sprinkler runs, unless: the fire sprinkler is off, begins: the fire sprinkler starts}
  - {key: always, text: at any time}
