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
  - {key: holiday, label: Holiday mode, category: personal}
  - {key: mode, label: "Mode, such as Home, Away or Sleep", category: personal}
  - {key: sleep, label: On while you sleep, category: personal, what: alarm_clock}
  - {key: phone, label: Phone or tablet, category: personal, what: phone_watch}
  - {key: weather, label: Sun or weather, category: time}
  - {key: sensor, label: Another sensor}
  - {key: other, label: Another device or switch, by_hand: true}

# The first that fits. `words` are whole words of the entity's name; `beside` is a kind that the home must also have.
guesses:
  - {kind: weather, domains: sun|weather}
  - {kind: sensor, domains: binary_sensor, words: ^privet}  # The package's conditions are named after other kinds.
  - {kind: phone, domains: binary_sensor|sensor, words: 'phone|iphone|pixel\w*|tablet|ipad|is charging'}
  - {kind: sensor, domains: binary_sensor|sensor|attribute, words: battery|tamper|signal|linkquality|connectivity|online|update|temperature|humidity|illuminance}
  - {kind: sensor, domains: attribute}
  - {kind: other, domains: lock|switch, words: child lock|charge|cable|car|tesla|auto close|auto lock|fuel}
  - {kind: lock, domains: lock}
  - {kind: lock, domains: switch, words: unlock|door (strike|opener|buzzer|release)|buzzer}
  - {kind: alarm, domains: alarm_control_panel}
  - {kind: siren, domains: siren}
  - {kind: light, domains: light}
  - {kind: sensor, domains: device_tracker, words: car|tesla|dog|cat|pet|collar|bike|keys|printer|tv|nas|router|pc|desktop|server}
  - {kind: person, domains: person|device_tracker}
  - {kind: somebody_home, domains: zone, words: home}
  - {kind: somebody_home, domains: group, words: 'persons?|people|family|household|residents|all devices|everyone|presence|trackers?'}
  - {kind: other, domains: input_boolean|switch, words: 'work|office|guests?|warning|notify|notifications?|alerts?|enabled?|override|simulat\w+'}
  - {kind: holiday, domains: input_boolean|binary_sensor|switch, words: 'vacation( mode)?|holiday mode|on holiday'}
  - {kind: nobody_home, domains: input_boolean|binary_sensor|switch, words: '(no ?one|nobody|not)( is)?( at)? home|away|(house|home) empty|empty (house|home)'}
  - {kind: somebody_home, domains: input_boolean|binary_sensor|switch, words: '(some|any)(one|body)( is)?( at)? home|(people|family|at|is) home|(home|house) (mode|occupied|occupancy|presence)|^presence$|^home$'}
  - {kind: mode, domains: input_select|select|sensor, words: '(house|home|location|presence) (mode|state|status)|^mode$|^presence$'}
  - {kind: sleep, domains: input_boolean|binary_sensor|switch, words: 'sleep(ing)?|asleep|in bed|bed ?time|night mode|good ?night|bed (occup\w+|sensor|presence)'}
  - {kind: privacy_switch, domains: switch|input_boolean, words: privacy}
  - {kind: microphone, domains: switch, words: mic|microphone|mute|record audio}
  - {kind: light, domains: switch|group, words: 'lights?|lamps?|led'}
  - {kind: outdoor_camera, domains: camera, words: &outside 'outdoor|outside|front ?door|back ?door|doorbell|porch|garden|drive(way)?|(back|front)? ?yard|patio|terrace|balcony|gate|street|lawn|deck|front(?! room)|entry door'}
  - {kind: camera, domains: camera}
  - {kind: blinds, domains: cover, words: 'blinds?|shades?|curtains?|shutters?|awning|drapes?'}
  - {kind: other, domains: cover, words: coop|chicken|cat|pet|screen|pool}
  - {kind: garage, domains: cover|switch, words: 'garage ?(door|opener|relay)|gate|^garage$'}
  - {kind: garage, domains: cover, words: garage|door}
  - {kind: blinds, domains: cover}
  - {kind: sprinkler, domains: switch|valve|binary_sensor|input_boolean, words: 'fire (sprinklers?|suppression)'}
  - {kind: stove, domains: switch|climate|water_heater, words: '(stove(top)?|oven|cook ?top|cooker)(?! (hood|fan))|hob|induction|burner|range(?! (hood|fan))|herd|backofen'}
  - {kind: other, domains: switch|valve, words: front sprinklers|back sprinklers|garden|lawn|irrigation|yard|zone|pool|heater|boiler|radiator|hood|fan|gas valve}
  - {kind: sprinkler, domains: switch|valve|binary_sensor, words: 'sprinklers?', beside: smoke}
  - {kind: other, domains: switch|valve, words: 'sprinklers?'}
  - {kind: water_valve, domains: switch, words: 'water (valve|main|supply|shut ?off)|main (water|valve)'}
  - {kind: water_valve, domains: valve}
  - {kind: purifier, domains: switch|fan, words: purifier|air (cleaner|filter)|ventilation}
  - {kind: siren, domains: switch, words: siren}
  - {kind: alarm, domains: switch|input_boolean, words: security (system|alarm)|(house|home|burglar) alarm|alarm system}
  - {kind: outdoor_camera, domains: switch, words: '(outdoor|doorbell|porch|garden|driveway|front door) cam(era)?'}
  - {kind: camera, domains: switch, words: 'cam(era)?'}
  - {kind: smoke, domains: binary_sensor|sensor, words: smoke|fire}
  - {kind: co, domains: binary_sensor|sensor, words: co|carbon monoxide}
  - {kind: glass, domains: binary_sensor, words: 'glass ?break\w*|glass sensor|broken glass|glass$'}
  - {kind: leak, domains: binary_sensor, words: leak|flood|moisture}
  - {kind: doorbell, domains: binary_sensor|event, words: 'door ?bell|ding'}
  - {kind: washer, domains: .*, words: washing|washer|dryer}
  - {kind: fridge, domains: .*, words: fridge|refrigerator|freezer}
  - {kind: printer, domains: .*, words: printer|octoprint}
  - {kind: motion, domains: binary_sensor, words: motion|occupancy|presence|pir|person|activity}
  - {kind: window, domains: binary_sensor|group, words: 'windows?|skylight'}
  - {kind: door, domains: binary_sensor|group, words: '(front|back|main|side|entry|entrance|patio|garden|balcony|terrace|garage|exterior|outside) ?doors?|door to outside|^doors?( (sensor|contact|open))?$'}
  - {kind: inner_door, domains: binary_sensor, words: '(bed|bath|utility |living |laundry )room door|(office|closet|cupboard|cabinet|pantry|toilet|oven|dishwasher|mailbox) door|openclose (bed|bath)room'}
  - {kind: some_door, domains: binary_sensor, words: 'doors?'}
  - {kind: heating, domains: climate|water_heater|humidifier}
  - {kind: speaker, domains: media_player|assist_satellite, words: echo|alexa|google|nest|sonos|speaker|assistant|homepod}
  - {kind: tv, domains: media_player}
  - {kind: sensor, domains: sensor|binary_sensor|update|calendar|timer|schedule|counter|group|zone|proximity|event|vacuum}
  - {kind: other, domains: .*}

rooms:
  - {key: outside, label: Outside, words: *outside}
  - {key: bathroom, label: Bathroom, words: 'bath ?room|toilet|shower|wc'}
  - {key: bedroom, label: Bedroom, words: 'bed ?room|bed|bedside|nursery|baby'}
  - {key: kitchen, label: Kitchen, words: kitchen|stove|oven|fridge|cooktop|dining}
  - {key: living_room, label: Living room, words: 'living ?(room)?|lounge|couch|tv'}
  - {key: other_room, label: Another room, words: .*}

# Home Assistant's device classes, which say more than a name. A door's class does not say where it leads.
classes:
  - {kind: garage, domains: cover, words: garage|gate|door}
  - {kind: blinds, domains: cover, words: awning|blind|curtain|shade|shutter}
  - {kind: door, domains: binary_sensor, words: garage door}
  - {kind: window, domains: binary_sensor, words: window}
  - {kind: smoke, domains: binary_sensor, words: smoke}
  - {kind: co, domains: binary_sensor|sensor, words: carbon monoxide}
  - {kind: leak, domains: binary_sensor, words: moisture}
  - {kind: motion, domains: binary_sensor, words: motion|occupancy}
  - {kind: some_door, domains: binary_sensor, words: door|opening}
  - {kind: speaker, domains: media_player, words: speaker}
