# `off` and `on` word a kind's two states. `by_hand` kinds change only through an automation or someone at home.
# `category` is for violation rules. `what` and `who` are levels of the household domain, and `storage` is where a
# message ends up. Kinds with a `domain` can be used in routines.
kinds:
  - {key: lock, domain: lock, label: Door lock, off: locked, on: unlocked, by_hand: true, category: security, what: security_system, who: security_system}
  - {key: garage, domain: cover, label: Garage door or gate, off: closed, on: open, by_hand: true, category: security, what: security_system, who: security_system}
  - {key: alarm, domain: alarm_control_panel, label: Alarm system, off: disarmed, on: armed, by_hand: true, category: security, what: security_system, who: security_system}
  - {key: siren, domain: siren, label: Siren, by_hand: true, who: security_system}
  - {key: camera, domain: camera, label: Indoor camera, by_hand: true, category: camera, what: camera, who: security_system}
  - {key: outdoor_camera, domain: camera, label: Outdoor camera, by_hand: true, category: camera, what: camera, who: security_system}
  - {key: privacy_switch, label: Privacy mode, by_hand: true}
  - {key: outdoor_privacy_switch, label: Privacy mode of an outdoor camera, by_hand: true}
  - {key: picture, label: Map or other picture that is no camera’s}
  - {key: keypad, label: Keypad or fingerprint reader, category: security, what: security_system}
  - {key: microphone, label: Microphone, by_hand: true, category: voice, what: microphone}
  - {key: door, domain: binary_sensor, label: Door to the outside, off: closed, on: open, category: security, what: security_system}
  - {key: inner_door, label: Inner door, off: closed, on: open, what: location_sensor}
  - {key: some_door, label: "Door, not known which", off: closed, on: open, what: security_system,
     ask: "Does it lead outside?"}
  - {key: window, domain: binary_sensor, label: Window, off: closed, on: open, category: security, what: security_system}
  - {key: glass, domain: binary_sensor, label: Glass-break sensor, off: quiet, on: set off, category: security, what: security_system}
  - {key: doorbell, domain: binary_sensor, label: Doorbell, off: quiet, on: ringing, category: security, what: security_system}
  - {key: motion, domain: binary_sensor, label: Motion sensor, off: quiet, on: set off, category: environment, what: location_sensor}
  - {key: smoke, domain: binary_sensor, label: Smoke detector, off: quiet, on: set off, category: environment}
  - {key: co, domain: binary_sensor, label: Carbon monoxide detector, off: quiet, on: set off, category: environment}
  - {key: leak, domain: binary_sensor, label: Leak sensor, off: dry, on: wet, category: environment}
  - {key: stove, domain: switch, label: Stove or oven, by_hand: true, category: appliance}
  - {key: heater, domain: switch, label: "Portable heater, fireplace, electric blanket, iron or sauna", by_hand: true, category: appliance}
  - {key: water_valve, domain: valve, label: Water valve, off: closed, on: open, by_hand: true}
  - {key: sprinkler, domain: switch, label: Fire sprinkler}
  - {key: purifier, domain: switch, label: Air purifier or ventilation, by_hand: true, category: environment, what: hvac, who: hvac}
  - {key: blinds, domain: cover, label: Blinds or curtains, off: closed, on: open, by_hand: true}
  - {key: light, domain: light, label: Light, by_hand: true, category: lights, what: lighting, who: lighting}
  - {key: heating, domain: switch, label: Heating or cooling, by_hand: true, category: environment, what: hvac, who: hvac}
  - {key: tv, domain: switch, label: TV, by_hand: true, category: appliance, what: tv, who: tv}
  - {key: speaker, label: Speaker or voice assistant, by_hand: true, category: appliance, what: assistant, who: assistant}
  - {key: washer, label: Washing machine, category: appliance, what: washing_machine, who: washing_machine}
  - {key: fridge, label: Refrigerator, category: appliance, what: refrigerator, who: refrigerator}
  - {key: printer, label: Printer, category: printer}
  - {key: person, label: Where one person is, off: away, on: at home, category: personal, what: phone_watch}
  - {key: somebody_home, label: On while somebody is home, category: personal, what: phone_watch}
  - {key: nobody_home, label: On while nobody is home, category: personal, what: phone_watch}
  - {key: home_sign, label: On only at times when somebody is home, by_hand: true}
  - {key: away_sign, label: On only at times when nobody is home, by_hand: true}
  - {key: visitor, label: Guest or cleaner mode, by_hand: true, category: personal}
  - {key: proximity, label: How far from home people are, category: personal, what: phone_watch}
  - {key: holiday, label: Holiday mode, category: personal}
  - {key: mode, label: "Mode, such as Home, Away or Sleep", category: personal}
  - {key: sleep, label: On while you sleep, category: personal, what: alarm_clock}
  - {key: in_bed, label: On while one person is in bed, category: personal, what: alarm_clock}
  - {key: night, label: "On at night, by the sun or the clock", category: time}
  - {key: car, label: Car or a part of one}
  - {key: phone, label: Phone or tablet, category: personal, what: phone_watch}
  - {key: weather, label: Sun or weather, category: time}
  - {key: sensor, label: Another sensor}
  - {key: other, label: Another device or switch, by_hand: true}

# How to ask about a weak guess. `answers` are the other kinds that it may well be.
questions:
  - {kind: lock, text: "Does %(name)s unlock a door of your home?", answers: [garage, car, other]}
  - {kind: garage, text: "Does %(name)s open a garage door or a gate?", answers: [lock, blinds, light, other]}
  - {kind: alarm, text: "Is %(name)s your burglar alarm?", answers: [siren, other]}
  - {kind: camera, text: "Is %(name)s a camera indoors?", answers: [outdoor_camera, picture, other]}
  - {kind: outdoor_camera, text: "Is %(name)s a camera outdoors?", answers: [camera, picture, other]}
  - {kind: privacy_switch, text: "Is %(name)s an indoor camera’s privacy mode?", answers: [outdoor_privacy_switch, camera, other]}
  - {kind: door, text: "Is %(name)s on a door to the outside?", answers: [inner_door, window, sensor]}
  - {kind: some_door, text: "What is %(name)s fitted to?", answers: [door, window, inner_door, sensor]}
  - {kind: window, text: "Is %(name)s on a window?", answers: [door, inner_door, sensor]}
  - {kind: glass, text: "Does %(name)s detect breaking glass?", answers: [window, door, sensor]}
  - {kind: stove, text: "Is %(name)s a stove?", answers: [heating, other]}
  - {kind: heater, text: "Is %(name)s a portable heater, or something else that gets hot?", answers: [heating, other]}
  - {kind: water_valve, text: "Is %(name)s your main water valve?", answers: [sprinkler, heating, other]}
  - {kind: sprinkler, text: "Is %(name)s a fire sprinkler?", answers: [water_valve, other]}
  - {kind: blinds, text: "Is %(name)s a blind or a curtain?", answers: [garage, window, other]}
  - {kind: person, text: "Does %(name)s show whether a person is home?", answers: [somebody_home, car, sensor]}
  - {kind: somebody_home, text: "Is %(name)s on whenever somebody is home?", answers: [motion, person, home_sign, other]}
  - {kind: nobody_home, text: "Is %(name)s on while nobody is home?", answers: [somebody_home, other]}
  - {kind: in_bed, text: "Is %(name)s on only while a grown-up is in bed?", answers: [sleep, motion, sensor]}
  - {kind: sleep, text: "Is %(name)s on only while you sleep?", answers: [night, in_bed, other]}

# The first that fits. `meanings` are those of `name_words.yaml`.
rooms:
  - {key: outside, label: Outside, meanings: [outside, outer_door, doorbell, gate]}
  - {key: bathroom, label: Bathroom, meanings: [bathroom]}
  - {key: bedroom, label: Bedroom, meanings: [bedroom, bed, child]}
  - {key: kitchen, label: Kitchen, meanings: [kitchen, stove, fridge]}
  - {key: living_room, label: Living room, meanings: [living_room]}
  - {key: other_room, label: Another room}
