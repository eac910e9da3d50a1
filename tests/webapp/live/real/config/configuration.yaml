homeassistant: {time_zone: Europe/Berlin, country: DE}
api:
config:
onboarding:
recorder: {commit_interval: 0}
logbook:
automation: !include automations.yaml
camera: [platform: pretend]
lock: [platform: pretend]
light: [platform: pretend, {platform: group, name: Lamps, entities: [light.night_light]}]
script: {let_in: {alias: Let in, sequence: {action: lock.unlock, target: {entity_id: lock.front_door}}}}
scene: [{name: Cosy, entities: {input_boolean.hall_light: "on"}}]
input_boolean:
  hall_light: {name: Hall light}
  desk_light: {name: Desk light}
  camera_privacy: {name: Camera privacy}
