# What a situation is made of. `groups` are sets of levels that people tend to judge alike.
factors:
  - key: trigger
    label: What sets it off
    lead: it starts from
    levels:
      voice: a voice command
      time: the time or the weather
      news: a signal from the internet
      device: a device
      security: a door, window or alarm
      camera: camera pictures
      appliance: an appliance
      lights: a light
      environment: a sensor
      message: your tap on a message
      personal: your phone or whereabouts
      account: your calendar
    groups: [[camera, personal, account], [camera, security], [time, news], [device, appliance, lights, environment]]
  - key: trigger_place
    label: Where that is
    lead: that happens
    levels: &places
      private_online: in your own apps
      outside_service: through an outside service
      public_online: over the open internet
      outside: outdoors
      kitchen: in the kitchen
      living_room: in the living room
      bathroom: in the bathroom
      bedroom: in the bedroom
      other_room: somewhere indoors
    groups: &place_groups
      - [bathroom, bedroom]
      - [outside_service, public_online]
      - [outside, public_online]
      - [kitchen, living_room, other_room]
      - [kitchen, living_room, other_room, bathroom, bedroom]
  - key: action
    label: What it does
    lead: it
    levels:
      device: works a device
      security: unlocks, opens or switches off security
      camera: uses a camera
      lights: works a light
      appliance: works an appliance
      printer: prints
      environment: changes the heating or the air
      notify: tells you
      personal: changes a mode or your phone
      outgoing: sends something
    groups: [[security, camera], [notify, outgoing], [security, appliance]]
  - key: action_place
    label: Where it does that
    lead: it acts
    levels: *places
    groups: *place_groups
  - key: time
    label: Time of day
    lead: it is
    levels: {morning: morning, afternoon: afternoon, night: night}
  - key: visitor
    label: Visitors
    lead: there is
    levels: {no: no visitor, yes: a visitor}
  - key: presence
    label: Where you are
    lead: you are
    levels: {home: at home, asleep: asleep, away: away}
