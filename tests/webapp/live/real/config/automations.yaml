- id: follow
  alias: Night light follows
  use_blueprint: {path: follow.yaml, input: {leader: input_boolean.desk_light}}
- id: picture
  alias: Share picture
  triggers: {trigger: event, event_type: never}
  actions: {action: notify.telegram, data: {message: !secret words, data: {image: /api/camera_proxy/camera.lounge}}}
- id: unlocked
  alias: Lock alert
  triggers: {trigger: state, entity_id: lock.front_door, to: jammed}
  actions: {action: notify.telegram, data: {message: Jammed}}
