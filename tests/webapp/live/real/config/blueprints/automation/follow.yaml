blueprint: {name: Follow, domain: automation, input: {leader: }}
triggers: {trigger: state, entity_id: !input leader, to: "on"}
actions: {action: light.turn_on, target: {area_id: bedroom}}
