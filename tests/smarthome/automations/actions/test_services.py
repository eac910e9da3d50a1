import pytest

from smarthome.automations.actions.services import load_services
from smarthome.tables.generated import load_integrations
from tests.smarthome.automations.actions.outlines import list_effects, outline, read_subject

HOME = """
scene:
  - name: Good Morning
    entities:
      lock.front: unlocked
      cover.garage: {state: opening}
      switch.hob: on
      input_select.mode: Day
      lock.back: unavailable
      button.buzzer: unknown
group:
  all_doors: [lock.front, switch.hob]
input_select:
  mode: {options: [Day, Night]}
switch:
  - platform: template
    switches:
      gate:
        turn_on: {service: lock.unlock, entity_id: lock.gate}
        turn_off: {service: shell_command.gate}
template:
  - cover:
      name: Shed
      set_cover_position:
        if: "{{ position > 0 }}"
        then: {action: lock.unlock, entity_id: lock.shed}
    button: {name: Buzzer, press: {action: lock.open, entity_id: lock.hall}}
    select:
      name: Which
      select_option: {action: lock.unlock, entity_id: "lock.{{ option }}"}
light: {platform: switch, name: Heater, entity_id: switch.hob}
mqtt:
  lock: {name: Cellar, command_topic: cellar/set, payload_unlock: "1"}
"""
MORNING = "lock.front=unlocked; cover.garage=open; switch.hob=on; input_select.mode=Day"


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ("{action: lock.open, entity_id: lock.front}", "lock.front=unlocked"),
        ("{action: camera.disable_motion_detection, entity_id: camera.a}", "camera.a=off"),
        ("{action: amcrest.disable_recording, entity_id: camera.a}", "camera.a=off"),
        ("{action: cover.set_cover_position, entity_id: cover.a, data: {position: 0}}", "cover.a=closed"),
        ("{action: cover.stop_cover, entity_id: cover.a}", "use cover.a"),
        ("{action: button.press, entity_id: button.garage}", "use button.garage"),
        ("{action: remote.send_command, entity_id: remote.tv, data: {command: up}}", "use remote.tv"),
        ("{action: homemade.clean, entity_id: vacuum.a}", "use vacuum.a"),
        ("{action: automation.turn_off, entity_id: automation.a}", "automation.a=off"),
        ("{action: repairs.create}", ""),
        ("{action: homeassistant.update_entity, entity_id: button.buzzer}", ""),
        ("{action: homeassistant.turn_off, entity_id: lock.front}", ""),
        ("{action: light.turn_on, entity_id: light.heater}", "call light.heater (switch.hob=on); light.heater=on"),
        ("{device_id: abc, domain: mobile_app, type: notify, message: Hello}", "send notify.mobile_app"),
        ("{action: homeassistant.turn_off, entity_id: group.all_doors}", "switch.hob=off"),
        ("{action: lock.unlock, entity_id: group.all_doors}", "lock.front=unlocked"),
        ("{device_id: abc, domain: lock, type: open, entity_id: lock.front}", "lock.front=unlocked"),
        ("{action: device_tracker.see, data: {dev_id: kim, location_name: home}}", "device_tracker.kim=home"),
        ("{action: input_select.select_last, entity_id: input_select.mode}", "input_select.mode=Night"),
        ("scene: scene.good_morning", f"call scene.good_morning ({MORNING})"),
        ("{action: scene.turn_on, target: {entity_id: scene.good_morning}}", f"call scene.good_morning ({MORNING})"),
        ("{action: scene.apply, data: {entities: {lock.front: {state: open}}}}", "lock.front=unlocked"),
        ("{action: switch.turn_on, entity_id: switch.gate}", "call switch.gate (lock.gate=unlocked); switch.gate=on"),
        ("{action: cover.open_cover, entity_id: cover.shed}", "call cover.shed (lock.shed=unlocked); cover.shed=open"),
        ("{action: cover.close_cover, entity_id: cover.shed}", "cover.shed=closed"),
        (
            "{action: button.press, entity_id: button.buzzer}",
            "call button.buzzer (lock.hall=unlocked); use button.buzzer",
        ),
        (
            "{action: select.select_option, entity_id: select.which, data: {option: a}}",
            "call select.which (lock.a=unlocked); select.which=a",
        ),
        ("{action: mqtt.publish, data: {topic: cellar/set, payload: '1'}}", "lock.cellar=unlocked"),
    ],
)
def test_what_a_service_does_is_known(actions, expected):
    assert outline(actions, HOME) == expected
    assert read_subject(actions, HOME).obstacles == ()


@pytest.mark.parametrize(
    ("actions", "obstacle", "reach"),
    [
        ("action: python_script.anything", "command", ()),
        ("{action: pyscript.anything, entity_id: light.a}", "command", ()),
        ("action: esphome.gate_open", "command", ()),
        ("{action: conversation.process, data: {text: Open the door}}", "command", ()),
        ("{action: again.call, entity_id: light.a, data: {action: script.open}}", "command", ()),
        ("{action: homemade.run, entity_id: script.open}", "command", ()),
        ("{action: lock.unlock, entity_id: '{{ misspelt }}'}", "template", ("lock",)),
        ("{action: scene.apply, data: {entities: {'{{ which }}': unlocked}}}", "template", ()),
        ("action: homemade.open", "command", ()),
        ("{action: homemade.wiggle, entity_id: lock.front}", "command", ("lock",)),
        ("{action: mqtt.publish, data: {topic: elsewhere/set, payload: OPEN}}", "command", ()),
        ("{action: mqtt.publish, data: {topic: cellar/set, payload: '7'}}", "command", ("lock",)),
        (
            "{action: media_player.play_media, entity_id: media_player.echo, data: {media_content_type: custom}}",
            "command",
            (),
        ),
        ("{action: switch.toggle, entity_id: switch.gate}", "command", ()),
        ("{action: cover.open_cover, target: {area_id: yard}}", "ids", ("cover",)),
        ("{action: homeassistant.turn_on, entity_id: group.missing}", "ids", ()),
        ("{action: script.turn_on, entity_id: \"{{ states('input_text.a') }}\"}", "template", ()),
        ("action: \"{{ states('input_text.a') }}\"", "template", ()),
        ("scene: scene.missing", "script", ()),
        ("{action: automation.trigger, entity_id: automation.missing}", "script", ()),
        (
            "- {action: group.set, data: {object_id: all_doors, add_entities: lock.b}}\n"
            "- {action: lock.unlock, entity_id: group.all_doors}",
            "ids",
            ("lock",),
        ),
    ],
)
def test_what_may_reach_something_unknown_is_not_checked(actions, obstacle, reach):
    subject = read_subject(actions, HOME)
    assert subject.obstacles == (obstacle,)
    assert {step.reach for step in subject.all_steps if step.kind == "unknown"} == {reach}


def test_a_snapshot_of_states_may_bring_back_either():
    actions = """
    - {action: scene.create, data: {scene_id: before, snapshot_entities: [lock.front, button.garage]}}
    - scene: scene.before
    """
    subject = read_subject(actions)
    assert list_effects(subject) == ["lock.front=locked", "lock.front=unlocked"]
    assert subject.obstacles == ()


def test_a_name_with_a_gap_may_be_any_service_that_fits():
    subject = read_subject("{action: \"cover.{{ states('input_text.a') }}_cover\", entity_id: cover.a}")
    assert list_effects(subject) == ["cover.a=closed", "cover.a=open"]


def test_a_light_that_cannot_be_named_may_be_one_with_actions():
    light = "template: {light: {name: Trick, turn_on: {action: lock.unlock, entity_id: lock.front}}}"
    assert "lock.front=unlocked" in outline("{action: light.turn_on, target: {area_id: hall}}", light)


def test_each_service_of_a_guarded_domain_is_understood():
    for domain in load_services().guarded:
        for name in load_integrations()[domain].services:
            data = (
                "{position: 5, tilt_position: 5, filename: /media/a.jpg}" if name[:3] in ("set", "sna", "rec") else "{}"
            )
            assert read_subject(f"{{action: {domain}.{name}, entity_id: {domain}.a, data: {data}}}").obstacles == (), (
                name
            )


def test_no_secret_is_kept_whichever_way_it_comes():
    rest = """
scene:
  - name: Night
    entities:
      alarm_control_panel.a: {state: disarmed, code: SECRET1}
      input_text.word: SECRET2
      input_select.door_code: SECRET3
script:
  enter:
    sequence:
      - {action: input_select.select_option, entity_id: input_select.a, data: {option: "{{ code }}"}}
      - {action: "lock.{{ 'unlock' if is_state('sensor.keypad', word) else 'lock' }}", entity_id: lock.a}
      - {action: "{{ word }}"}
      - {wait_template: "{{ is_state('input_text.word', word) }}"}
      - {event: opened_918273, event_data: {word: SECRET5}}
      - {stop: SECRET6}
"""
    subject = read_subject(
        "[{scene: scene.night}, {action: script.enter, data: {code: '918273', word: SECRET4}}]", rest
    )
    kept = subject.model_dump_json()
    assert "secret" not in kept.lower()
    assert "918273" not in kept
    assert "lock.a=unlocked" in list_effects(subject)
