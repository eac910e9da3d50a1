# How an entity gets its kind. The first rule that fits wins. Rules speak of the meanings in `name_words.yaml`.
#   has    each of these must be there; `a|b` is either
#   lacks  none of these may be there
#   only   the name has no words but those of `has`, these, and fillers
# Besides the name's meanings there are:
#   class:door    its device class
#   of:camera     what its integration or its device is; `of:setting` is an entity that configures or diagnoses its device
#   of:garage     a template garage door opens by switching it on; with `of:door_opener`, a template lock does
#   like:camera   its id begins like that of a camera, or like those of a car's parts
#   use:pulsed    how automations use it, as `entity_use.py` explains
#   option:away   the meaning of a state that it can have
#   beside:smoke  a kind that the home also has
#   someone       the name of one of the home's people
#   unknown       a word that is in no table; `unknowns` are several
#   last:home     a meaning of its last word
rules:
  - {kind: weather, domains: sun weather}
  - {kind: sensor, domains: attribute}
  - {kind: sensor, domains: binary_sensor, has: privet}  # The package's conditions are named after other kinds.
  - {kind: alarm, domains: alarm_control_panel}
  - {kind: siren, domains: siren}
  # Some plugs show as lights.
  - {kind: heater, domains: light, has: portable_heater|hot_appliance|heater plug, only: &heater_words power place someone numbered}
  - {kind: heater, domains: light, has: portable_heater|hot_appliance|heater, only: *heater_words, is_doubtful: true}
  - {kind: light, domains: light}

  # Cars, whose doors, locks and windows are not the home's.
  - {kind: car, domains: lock cover switch button binary_sensor sensor device_tracker climate person image, has: of:car|like:car}
  - {kind: car, domains: lock cover switch button binary_sensor, has: car_part}
  - {kind: car, domains: cover, has: charging, lacks: garage gate blinds class:garage class:gate}
  - {kind: car, domains: lock cover switch button device_tracker person, has: car, lacks: garage gate phone}
  - {kind: car, domains: binary_sensor, has: car, lacks: garage gate place camera smoke leak}
  - {kind: car, domains: lock device_tracker, has: auto, lacks: outer_door place phone}

  # Locks.
  - {kind: other, domains: lock, has: of:setting|of:pet|of:vacuum|of:household_appliance|of:heating}
  - {kind: other, domains: lock, has: charging|household_appliance|heating|pet|furniture, lacks: outer_door gate}
  - {kind: other, domains: lock, has: child_lock|mode}
  - {kind: lock, domains: lock, has: doors unknown, only: lock, is_doubtful: true}  # A car's is named so.
  - {kind: lock, domains: lock}

  # Covers.
  - {kind: garage, domains: cover, has: class:garage|class:gate, lacks: pet pool}
  - {kind: blinds, domains: cover, has: class:awning|class:blind|class:curtain|class:shade}
  - {kind: garage, domains: cover, has: garage way_in, lacks: window}
  - {kind: blinds, domains: cover, has: class:shutter}
  - {kind: other, domains: cover, has: class:damper}
  - {kind: other, domains: cover, has: pet|pool|machine|furniture|hood|valve|irrigation, lacks: blinds gate}
  - {kind: garage, domains: cover, has: class:door}
  - {kind: window, domains: cover, has: class:window, lacks: blinds}
  - {kind: garage, domains: cover, has: garage blinds, lacks: window, is_doubtful: true}
  - {kind: blinds, domains: cover, has: blinds}
  - {kind: garage, domains: cover, has: garage|gate, lacks: window}
  - {kind: blinds, domains: cover, has: use:with_sun}
  - {kind: blinds, domains: cover, has: indoors|window}
  - {kind: garage, domains: cover, has: door, is_doubtful: true}
  - {kind: blinds, domains: cover, is_doubtful: true}

  # Pictures.
  - {kind: picture, domains: camera image, has: of:picture|of:vacuum|of:printer_3d}
  - {kind: picture, domains: camera image, has: picture|vacuum|printer|printer_3d, lacks: doorbell human}
  - {kind: picture, domains: image, lacks: of:camera like:camera camera place doorbell way_in human motion records}
  - {kind: outdoor_camera, domains: camera image, has: outside|outer_door|doorbell|of:doorbell|gate|pool}
  - {kind: camera, domains: camera image, has: indoors|child}
  - {kind: outdoor_camera, domains: camera image, has: front|of:outside}
  - {kind: outdoor_camera, domains: camera image, has: bin|car, lacks: garage}
  - {kind: outdoor_camera, domains: camera image, has: entrance|door, lacks: garage, is_doubtful: true}
  - {kind: camera, domains: camera image, is_doubtful: true}

  # A camera's switches.
  - {kind: other, domains: switch input_boolean, has: privacy blinds|glass_alone|light|speaker|phone}
  - {kind: outdoor_privacy_switch, domains: switch input_boolean, has: privacy outside|outer_door|doorbell|of:doorbell|gate|pool}
  - {kind: outdoor_privacy_switch, domains: switch input_boolean, has: privacy front, lacks: indoors}
  - {kind: privacy_switch, domains: switch input_boolean, has: privacy, lacks: aside}
  - {kind: outdoor_privacy_switch, domains: switch, has: camera|of:camera sleep outside|outer_door, lacks: aside}
  - {kind: privacy_switch, domains: switch, has: camera|of:camera sleep, lacks: aside}
  - {kind: microphone, domains: switch, has: microphone, lacks: siren opener machine}
  - {kind: other, domains: switch, has: camera|of:camera|like:camera aside|siren|machine|printer_3d|of:printer_3d|of:vacuum}
  - {kind: light, domains: switch, has: camera|of:camera light, lacks: records}
  - {kind: other, domains: switch, has: like:camera plug|fan|heating|appliance, lacks: camera}
  - {kind: outdoor_camera, domains: switch, has: camera outside|outer_door|doorbell|gate|pool,
     only: &camera_words records power plug place unknown}
  - {kind: outdoor_camera, domains: switch, has: camera front, lacks: indoors, only: *camera_words}
  - {kind: camera, domains: switch, has: camera indoors|child, only: *camera_words}
  - {kind: camera, domains: switch, has: camera, only: *camera_words, is_doubtful: true}
  - {kind: outdoor_camera, domains: switch,
     has: of:camera|like:camera|films|doorbell records|power outside|outer_door|doorbell|of:doorbell|gate|pool,
     lacks: aside}
  - {kind: outdoor_camera, domains: switch, has: of:camera|like:camera records|power front, lacks: indoors}
  - {kind: camera, domains: switch, has: of:camera|like:camera records|power indoors}
  - {kind: camera, domains: switch, has: of:camera|like:camera records|power, is_doubtful: true}
  - {kind: outdoor_camera, domains: select, has: films mode outside|outer_door|doorbell|of:doorbell|gate|pool, lacks: aside}
  - {kind: outdoor_camera, domains: select, has: films mode front, lacks: indoors aside}
  - {kind: camera, domains: select, has: films mode indoors|child, lacks: aside}
  - {kind: camera, domains: select, has: films mode, lacks: aside, is_doubtful: true}
  - {kind: other, domains: switch button, has: of:setting}

  # Openers, which have no state of their own.
  - {kind: other, domains: input_button, has: use:listened}  # Its automation says what it does.
  - {kind: other, domains: switch button, has: use:wrapped, lacks: use:direct thing}  # Its cover or lock speaks for it.
  - {kind: garage, domains: switch button, has: use:moves_garage, lacks: aside thing use:held}
  - {kind: garage, domains: switch button, has: of:garage, lacks: aside thing siren}
  - {kind: lock, domains: switch button, has: of:door_opener, lacks: aside thing siren}
  - {kind: other, domains: button input_button, has: aside|closes|thing}
  - {kind: lock, domains: switch button input_button, has: unlocks, lacks: aside closes thing plug}
  - {kind: garage, domains: switch button input_button, has: garage way_in|opener|opens, lacks: aside closes thing lock window}
  - {kind: garage, domains: switch button input_button, has: gate, only: place opener opens plug numbered, lacks: pool}
  - {kind: garage, domains: switch button input_button, has: gate opener|opens|use:pulsed, lacks: &no_opener aside closes thing}
  - {kind: garage, domains: switch button input_button, has: gate, lacks: aside closes thing lock use:held, is_doubtful: true}
  - {kind: lock, domains: switch button input_button, has: door|entrance|doorbell opener, lacks: *no_opener}
  - {kind: lock, domains: button input_button, has: door|doorbell|of:doorbell|of:lock opens, lacks: *no_opener}
  - {kind: lock, domains: switch, has: doorbell opens, only: place, is_doubtful: true}
  - {kind: lock, domains: switch, has: door opens|use:pulsed, lacks: aside closes thing use:held}
  - {kind: lock, domains: switch button input_button, has: opener, only: place, is_doubtful: true}
  - {kind: lock, domains: button input_button, has: outer_door, only: numbered, is_doubtful: true}
  - {kind: garage, domains: switch, has: garage use:pulsed, lacks: *no_opener}
  - {kind: garage, domains: button input_button, has: garage, only: numbered}
  - {kind: garage, domains: switch, has: garage, only: unknown, lacks: use:held, is_doubtful: true}
  - {kind: keypad, domains: event sensor binary_sensor, has: keypad, lacks: setting reading motion class:motion class:occupancy}

  # People.
  - {kind: phone, domains: person, has: tablet|machine}
  - {kind: sensor, domains: person, has: pet|belonging, only: ""}
  - {kind: person, domains: person}
  - {kind: person, domains: device_tracker, has: of:person, lacks: tablet machine}
  - {kind: phone, domains: device_tracker, has: tablet}
  - {kind: sensor, domains: device_tracker, has: of:pet|of:vacuum}
  - {kind: sensor, domains: device_tracker, has: thing|plug, lacks: phone}
  - {kind: sensor, domains: device_tracker, has: detector|reading|smoke|leak|motion|doorbell|siren, lacks: phone someone present}
  - {kind: sensor, domains: device_tracker, has: machine}
  - {kind: sensor, domains: device_tracker, has: place, lacks: phone someone present}  # What is named after a room stays there.
  - {kind: person, domains: device_tracker, has: location unknown, lacks: phone someone, is_doubtful: true}  # A car's is named so.
  - {kind: person, domains: device_tracker}
  - {kind: somebody_home, domains: zone, has: home, only: ""}
  - {kind: proximity, domains: proximity}
  - {kind: proximity, domains: sensor, has: of:distance}
  - {kind: proximity, domains: sensor, has: distance home|nearest|someone, lacks: thing}
  - {kind: proximity, domains: input_boolean binary_sensor, has: near home, only: someone somebody}
  - {kind: somebody_home, domains: group, has: everybody|somebody|present|human, only: home}
  - {kind: sensor, domains: group, has: use:located thing, lacks: phone}
  - {kind: person, domains: group, has: use:located}

  # What a device class settles.
  - {kind: smoke, domains: binary_sensor, has: class:smoke}
  - {kind: co, domains: binary_sensor sensor, has: class:carbon_monoxide}
  - {kind: leak, domains: binary_sensor, has: class:moisture, lacks: irrigation}
  - {kind: motion, domains: binary_sensor, has: class:motion, lacks: bed sleep}
  - {kind: door, domains: binary_sensor, has: class:garage_door}
  - {kind: doorbell, domains: event, has: class:doorbell}
  - {kind: sensor, domains: binary_sensor,
     has: class:battery|class:battery_charging|class:cold|class:heat|class:light|class:lock|class:plug|class:problem|class:tamper|class:update,
     lacks: of:phone}
  - {kind: phone, domains: binary_sensor sensor, has: of:phone}
  - {kind: window, domains: binary_sensor, has: class:window, lacks: household_appliance furniture heating of:heating}

  # Helpers and sensors that say who is in. How they are defined and set can overrule this.
  - {kind: nobody_home, domains: &flags input_boolean binary_sensor switch, has: nobody, only: home mode present}
  - {kind: holiday, domains: *flags, has: vacation, only: home mode present away everybody}
  - {kind: holiday, domains: *flags, has: holiday mode|present|away, only: home}
  - {kind: nobody_home, domains: *flags, has: home last:away, only: "", lacks: mode, is_doubtful: true}  # Which is on?
  - {kind: nobody_home, domains: *flags, has: away, only: home mode present everybody}
  - {kind: visitor, domains: *flags, has: visitor, only: home mode present}
  - {kind: sleep, domains: *flags, has: sleep|night, only: home mode present everybody somebody, lacks: of:clock of:setting}
  - {kind: night, domains: *flags, has: sleep|night, only: home mode}
  - {kind: home_sign, domains: input_boolean binary_sensor, has: each home|present, only: mode}
  - {kind: somebody_home, domains: input_boolean binary_sensor switch sensor, has: somebody|everybody home|present, only: mode reading,
     lacks: option:away option:home}
  - {kind: somebody_home, domains: *flags, has: home, only: mode present somebody everybody}
  - {kind: somebody_home, domains: input_boolean, has: present|somebody, only: mode}
  - {kind: somebody_home, domains: binary_sensor, has: present, only: mode, lacks: class:occupancy, is_doubtful: true}
  - {kind: in_bed, domains: *flags, has: sleep someone, only: unknown mode bedroom present, lacks: of:setting unknowns}
  - {kind: in_bed, domains: input_boolean binary_sensor, has: bed, only: someone present bedroom front numbered}
  - {kind: in_bed, domains: input_boolean binary_sensor, has: sleep, only: bedroom front}
  - {kind: in_bed, domains: binary_sensor, has: sleep bed, only: unknown, lacks: unknowns}
  - {kind: in_bed, domains: input_boolean binary_sensor, has: sleep|bed, only: unknown someone present bedroom front,
     lacks: unknowns, is_doubtful: true}
  - {kind: person, domains: *flags, has: someone home|present, only: unknown phone}
  - {kind: person, domains: input_boolean binary_sensor, has: unknown last:home, only: home, lacks: unknowns, is_doubtful: true}
  - {kind: person, domains: binary_sensor, has: class:presence someone|phone, lacks: place}
  - {kind: person, domains: binary_sensor, has: class:presence of:estimate, lacks: place bed sleep}
  - {kind: mode, domains: input_select select sensor,
     has: home|present|everybody option:away|option:vacation|option:sleep|option:night|option:home,
     only: mode location}
  - {kind: mode, domains: input_select select, has: home|present|location, only: mode}
  - {kind: mode, domains: input_select select, has: mode, only: ""}
  - {kind: mode, domains: sensor, has: home mode, only: ""}
  - {kind: in_bed, domains: input_select sensor, has: option:sleep option:awake, only: someone sleep bed mode}
  - {kind: person, domains: input_select sensor, has: someone option:home|option:away|option:arrived,
     only: unknown home present location phone mode}
  - {kind: person, domains: input_select sensor, has: option:arrived|option:left option:home|option:away,
     only: unknown home present location}
  - {kind: mode, domains: input_select, has: option:home|option:present option:away|option:vacation, only: unknown home present mode}
  - {kind: mode, domains: input_select, has: home|present option:away|option:vacation, only: unknown mode}

  # Switches.
  - {kind: other, domains: switch input_boolean valve climate, has: setting|child_lock}
  - {kind: light, domains: switch group, has: light}
  - {kind: sprinkler, domains: switch valve binary_sensor input_boolean, has: smoke sprinkler|suppression}
  - {kind: sprinkler, domains: switch valve binary_sensor, has: suppression, only: place}
  - {kind: stove, domains: &cookers switch climate water_heater, has: stove,
     lacks: &no_stove aside hood fan fireplace lock pool pet door}
  - {kind: stove, domains: switch, has: of:stove power, lacks: *no_stove}
  - {kind: stove, domains: *cookers, has: perhaps_stove|four kitchen, lacks: aside hood fan heating lock thing}
  - {kind: stove, domains: switch, has: four, only: plug, lacks: numbered}
  - {kind: stove, domains: switch, has: perhaps_stove, only: plug numbered power gas unknown,
     lacks: unknowns of:camera, is_doubtful: true}
  - {kind: heater, domains: switch, has: sauna, only: heater heating plug power place perhaps_stove}
  - {kind: heater, domains: switch climate fan, has: portable_heater|hot_appliance|of:portable_heater,
     lacks: &no_heater aside mode water pool built_in car auto pet machine printer printer_3d lock light of:printer_3d of:camera}
  - {kind: heater, domains: switch, has: heater plug, lacks: *no_heater}
  - {kind: heater, domains: switch climate, has: heater|of:heater, lacks: *no_heater, is_doubtful: true}  # It may be built in.
  - {kind: heater, domains: switch climate, has: fireplace gas, only: place}
  - {kind: heater, domains: switch climate, has: fireplace, only: plug power place, lacks: *no_heater, is_doubtful: true}
  - {kind: heater, domains: switch, has: use:for_heater, only: plug numbered power place unknown someone, lacks: of:heating aside,
     is_doubtful: true}
  - {kind: other, domains: switch valve, has: irrigation|of:irrigation|outside|pool|heating|hood|gas|class:gas}
  - {kind: other, domains: switch valve, has: sprinkler front}
  - {kind: sprinkler, domains: switch valve binary_sensor, has: sprinkler use:with_smoke}
  - {kind: sprinkler, domains: switch valve binary_sensor, has: sprinkler beside:smoke,
     lacks: use:with_clock use:with_sun outside irrigation, is_doubtful: true}
  - {kind: other, domains: switch valve, has: sprinkler}
  - {kind: water_valve, domains: switch valve, has: main_water}
  - {kind: water_valve, domains: switch valve, has: water|of:main_water valve}
  - {kind: water_valve, domains: valve, has: class:water|of:main_water|water|chief|use:with_leak}
  - {kind: water_valve, domains: switch, has: valve use:with_leak}
  - {kind: water_valve, domains: valve, is_doubtful: true}
  - {kind: purifier, domains: switch fan, has: purifier}
  - {kind: siren, domains: switch, has: siren}
  - {kind: alarm, domains: switch input_boolean, has: alarm_system, only: mode place}

  # Sensors.
  - {kind: phone, domains: binary_sensor sensor, has: phone|tablet}
  - {kind: sensor, domains: binary_sensor sensor, has: of:setting|reading}
  # A detector is often named after the appliance that it watches.
  - {kind: smoke, domains: binary_sensor, has: smoke, lacks: fire outside light}
  - {kind: smoke, domains: binary_sensor, has: smoke detector, lacks: fire}
  - {kind: smoke, domains: binary_sensor, has: fire, lacks: machine tablet heating outside household_appliance way_in window}
  - {kind: smoke, domains: sensor, has: smoke, only: place unknown, lacks: last:unknown}
  - {kind: co, domains: binary_sensor sensor, has: co}
  - {kind: leak, domains: binary_sensor, has: leak, lacks: moisture light setting gas camera}
  - {kind: leak, domains: binary_sensor, has: moisture, lacks: light irrigation setting pet pool}
  - {kind: washer, domains: &any "", has: washer}
  - {kind: fridge, domains: *any, has: fridge}
  - {kind: printer, domains: *any, has: printer}
  - {kind: sensor, domains: binary_sensor,
     has: way_in|window|opening|class:door|class:opening household_appliance|furniture|pet|pool|of:household_appliance,
     lacks: outer_door}
  - {kind: glass, domains: binary_sensor, has: glass}
  - {kind: glass, domains: binary_sensor, has: glass_alone, lacks: door window, is_doubtful: true}
  - {kind: motion, domains: binary_sensor, has: class:occupancy|class:presence, lacks: doorbell}
  - {kind: motion, domains: binary_sensor, has: motion|present|human, lacks: class:door class:opening}
  - {kind: doorbell, domains: binary_sensor event, has: doorbell, lacks: setting class:door}
  - {kind: sensor, domains: binary_sensor, has: camera|of:camera|lock|setting|light|class:connectivity|class:running|class:sound|class:vibration,
     lacks: class:door class:opening}
  - {kind: door, domains: &contacts binary_sensor group, has: outer_door}
  - {kind: door, domains: *contacts, has: door|class:door outside|entrance, lacks: window}
  - {kind: door, domains: *contacts, has: door|class:door sliding|conservatory, lacks: window bathroom furniture}
  - {kind: door, domains: *contacts, has: door|class:door garage, lacks: window other_room}
  - {kind: door, domains: binary_sensor, has: garage gate}
  - {kind: door, domains: *contacts, has: door window everybody}
  - {kind: some_door, domains: binary_sensor, has: door window, lacks: class:door, is_doubtful: true}
  - {kind: window, domains: *contacts, has: window, lacks: door blinds heating of:heating}
  - {kind: inner_door, domains: binary_sensor, has: door|class:door bedroom|bathroom|other_room|living_room|someone|child}
  - {kind: door, domains: *contacts, has: door|class:door front, lacks: indoors}
  - {kind: door, domains: *contacts, has: door, only: everybody opens}
  - {kind: some_door, domains: binary_sensor, has: way_in|opening|class:door|class:opening, is_doubtful: true}

  # The rest.
  - {kind: heating, domains: climate water_heater humidifier}
  - {kind: tv, domains: media_player, has: class:tv}
  - {kind: speaker, domains: media_player, has: class:speaker|speaker}
  - {kind: speaker, domains: assist_satellite}
  - {kind: tv, domains: media_player}
  - {kind: sensor, domains: sensor binary_sensor update calendar timer schedule counter group zone event vacuum}
  - {kind: other, domains: *any}
