"""Seeded random configurations and timelines, of the things that the simulator claims to follow exactly."""

from random import Random

from smarthome.execution.timelines import FIRST_MINUTE, SUNRISE, Start, Step, Timeline
from smarthome.simulation.clock import DAY
from tests.smarthome.samples import configuration_of

ON_OFF = ["on", "off"]
PLACES = ["home", "not_home", "Work"]
INPUTS = {
    "binary_sensor.hall_motion": ON_OFF,
    "binary_sensor.porch_door": ON_OFF,
    "input_boolean.party": ON_OFF,
    "lock.side_door": ["locked", "unlocked"],
    "person.ada": PLACES,
    "person.ben": PLACES,
    "sensor.warmth": ["5", "15", "20", "25"],
    "sensor.washer": ["idle", "running", "done"],
}
SETTABLE = [entity for entity in INPUTS if entity != "sensor.warmth"]
CAN_DROP_OUT = ("binary_sensor.hall_motion", "sensor.warmth", "sensor.washer")
CLASSES = {"binary_sensor.hall_motion": "motion", "binary_sensor.porch_door": "door"}
SIGNALS = ("webhook", "tag")
AUTOMATIONS = 3
EVENTS = 14
# Events come on multiples of ten minutes, and these rarely add up to one or to each other. The simulator counts in
# minutes, so it cannot know which of two things in the same minute comes first.
MINUTES = [1, 3, 7, 17, 43]


class RandomHome:
    """Each automation has devices of its own, and may watch those of the one before, so that none race or loop."""

    def __init__(self, seed):
        self.rng = Random(seed)
        self.watched = dict(INPUTS)
        self.main = {"automation": [], "script": {}, "scene": [], "group": {}, "input_boolean": {"party": {}}}
        self.registered = [{"entity_id": entity, "device_class": name} for entity, name in CLASSES.items()]
        for self.number in range(AUTOMATIONS):
            self.add_automation()

    @property
    def configuration(self):
        storage = {
            ".storage/core.entity_registry": {"entities": self.registered},
            ".storage/core.device_registry": {"devices": [{"id": "hub"}]},
            ".storage/core.area_registry": {"areas": [{"id": f"room_{number}"} for number in range(AUTOMATIONS)]},
        }
        return configuration_of(self.main, **storage)

    def draw_timeline(self, home):
        rng = self.rng
        first_states = {entity: rng.choice(states) for entity, states in INPUTS.items()}
        states = dict(first_states)
        entities = [entity for entity in INPUTS if entity in home.entities]
        starts = []
        for automation in home.automations:
            starts += [Start(automation, trigger) for trigger in automation.triggers if trigger.platform in SIGNALS]
        minute = FIRST_MINUTE + 10 * rng.randrange(7 * 144)
        steps = []
        for _event in range(EVENTS):
            minute += rng.choice([10, 10, 10, 20, 60, 310])
            if minute % DAY == SUNRISE:
                minute += 10
            if starts and rng.random() < 0.25:
                steps.append(Step(minute, start=rng.choice(starts)))
            elif entities:
                entity = rng.choice(entities)
                options = INPUTS[entity] * 3 + ["unavailable"] * (entity in CAN_DROP_OUT)
                states[entity] = rng.choice([state for state in options if state != states[entity]])
                steps.append(Step(minute, ((entity, states[entity]),)))
        return Timeline([*steps, Step(minute + 200)], first_states)

    def pick(self, *choices):
        return self.rng.choice(choices)

    def sometimes(self, chance, **fields):
        return fields if self.rng.random() < chance else {}

    def add_automation(self):
        number = self.number
        self.lights = [f"light.ceiling_{number}", f"light.desk_{number}"]
        self.own = [*self.lights, f"switch.plug_{number}", f"input_boolean.flag_{number}"]
        self.main["input_boolean"][f"flag_{number}"] = {}
        self.main["group"][f"all_{number}"] = {"entities": self.own[1:]}
        self.registered += [{"entity_id": entity, "area_id": f"room_{number}"} for entity in self.own[:3]]
        self.tested = INPUTS | dict.fromkeys(self.own, ON_OFF)
        triggers = [self.trigger() | {"id": f"t{position}"} for position in range(self.pick(1, 2, 2, 3))]
        triggers[-1] |= self.sometimes(0.1, enabled=False)
        automation = {
            "alias": f"Random {number}",
            "mode": self.pick("single", "restart", "queued", "parallel"),
            "triggers": triggers,
            "conditions": [self.condition(2) for _condition in range(self.pick(0, 0, 1))],
            "actions": self.sequence(2, is_in_script=False),
        }
        watched = [str(trigger["entity_id"]) for trigger in triggers if "entity_id" in trigger]
        if automation["mode"] == "restart" and len(set(watched)) < len(watched):
            # One change would restart it at once, and how far its first run has got by then is a race.
            automation["mode"] = "queued"
        self.main["automation"].append(automation | self.sometimes(0.05, initial_state=False))
        self.watched = INPUTS | {self.lights[0]: ON_OFF}

    def duration(self):
        minutes = self.pick(*MINUTES)
        return self.pick({"minutes": minutes}, f"00:{minutes:02}:00", minutes * 60)

    def time(self):
        return f"{self.rng.randrange(24):02}:{self.pick(5, 25, 45):02}:00"

    def trigger(self):
        return self.pick(
            self.state_trigger, self.state_trigger, self.state_trigger, self.numeric_trigger, self.clock_trigger,
            self.zone_trigger, self.template_trigger, self.purpose_trigger, self.signal_trigger,
        )()  # fmt: skip

    def state_trigger(self):
        entity = self.pick(*(entity for entity in self.watched if entity != "sensor.warmth"))
        old, new = self.rng.sample(self.watched[entity], 2)
        change = self.pick(
            {"to": new}, {"to": new}, {"from": old}, {"from": old, "to": new}, {"to": None},
            {"not_from": ["unavailable"], "to": new}, {"not_to": [old]},
        )  # fmt: skip
        return {"trigger": "state", "entity_id": entity, **change, **self.sometimes(0.3, **{"for": self.duration()})}

    def limits(self):
        return {"entity_id": "sensor.warmth", **self.pick({"above": 10}, {"below": 20}, {"above": 10, "below": 22})}

    def numeric_trigger(self):
        return {"trigger": "numeric_state", **self.limits(), **self.sometimes(0.3, **{"for": self.duration()})}

    def clock_trigger(self):
        sun = {"trigger": "sun", "event": self.pick("sunrise", "sunset")}
        return self.pick({"trigger": "time", "at": self.time()}, sun, {"trigger": "sun.sunset"})

    def zone_trigger(self):
        fields = {"entity_id": self.pick("person.ada", "person.ben"), "zone": self.pick("zone.home", "zone.work")}
        return {"trigger": "zone", "event": self.pick("enter", "leave"), **fields}

    def template_trigger(self):
        return {"trigger": "template", "value_template": self.template(INPUTS)}

    def purpose_trigger(self):
        name, entity = self.pick(
            ("motion.detected", "binary_sensor.hall_motion"), ("motion.cleared", "binary_sensor.hall_motion"),
            ("door.opened", "binary_sensor.porch_door"), ("lock.unlocked", "lock.side_door"),
            ("zone.entered", "person.ada"), ("zone.left", ["person.ada", "person.ben"]),
        )  # fmt: skip
        options = {"zone": "zone.home"} if name.startswith("zone") else {}
        options |= self.sometimes(0.3, behavior=self.pick("each", "first", "all"))
        options |= self.sometimes(0.2, **{"for": {"minutes": self.pick(*MINUTES)}})
        return {"trigger": name, "target": {"entity_id": entity}, "options": options}

    def signal_trigger(self):
        name = f"signal_{self.rng.randrange(10**6)}"
        return self.pick({"trigger": "webhook", "webhook_id": name}, {"trigger": "tag", "tag_id": name})

    def test(self, entities):
        entity = self.pick(*entities)
        if entity == "sensor.warmth":
            return f"states('{entity}') | float(0) {self.pick('>', '<', '>=', '<=')} {self.pick(10, 20)}"
        state = self.pick(*entities[entity])
        return self.pick(
            f"is_state('{entity}', '{state}')", f"not is_state('{entity}', '{state}')",
            f"states('{entity}') == '{state}'", f"states.{entity}.state != '{state}'",
            f"states('{entity}') in ['{state}', 'unavailable']",
        )  # fmt: skip

    def template(self, entities):
        tests = [self.test(entities) for _test in range(self.pick(1, 1, 2))]
        return "{{ " + self.pick(" and ", " or ").join(tests) + " }}"

    def condition(self, depth):
        entity = self.pick(*(entity for entity in self.tested if entity != "sensor.warmth"))
        state = {"condition": "state", "entity_id": entity, "state": self.pick(*self.tested[entity])}
        choices = [
            state,
            state,
            state | {"enabled": False},
            {"condition": "numeric_state", **self.limits()},
            {"condition": "time", "after": f"{self.rng.randrange(12):02}:02:00", "before": "19:58:00"},
            {"condition": "time", "after": "21:58:00", "before": "08:02:00", "weekday": ["mon", "wed", "sat", "sun"]},
            {"condition": "sun", self.pick("after", "before"): self.pick("sunrise", "sunset")},
            {"condition": "zone", "entity_id": "person.ada", "zone": self.pick("zone.home", "zone.work")},
            {"condition": "template", "value_template": self.template(self.tested)},
            {"condition": "template", "value_template": f"{{{{ now().hour >= {self.rng.randrange(24)} }}}}"},
            {"condition": "lock.is_locked", "target": {"entity_id": "lock.side_door"}},
            {"condition": "light.is_on", "target": {"entity_id": self.lights}, "options": {"behavior": "all"}},
        ]
        if depth and self.rng.random() < 0.3:
            parts = [self.condition(depth - 1) for _part in range(2)]
            return {"condition": self.pick("and", "or", "not"), "conditions": parts}
        return self.pick(*choices)

    def sequence(self, depth, is_in_script):
        return [self.step(depth, is_in_script) for _step in range(self.pick(1, 2, 3) + (depth == 2))]

    def step(self, depth, is_in_script):
        chance = self.rng.random()
        if chance < 0.5:
            return self.command() | self.sometimes(0.05, enabled=False)
        if chance < 0.7:
            return self.wait()
        if chance < 0.76 or not depth:
            return self.pick(self.condition(1), self.condition(1), {"stop": "Enough"}, self.command())
        return self.block(depth - 1, is_in_script)

    def command(self):
        number = self.number
        name = self.pick("turn_on", "turn_on", "turn_off", "toggle")
        entity = self.pick(*self.own)
        room = {"area_id": f"room_{number}"}
        chosen = f"{{{{ 'light.turn_on' if {self.test(INPUTS)} else 'light.turn_off' }}}}"
        return self.pick(
            {"action": f"{entity.partition('.')[0]}.{name}", "target": {"entity_id": entity}},
            {"service": f"homeassistant.{name}", "entity_id": entity},
            {"action": f"light.{name}", "target": room},
            {"action": f"light.{name}", "target": room | {"exclude": {"entity_id": self.pick(*self.lights)}}},
            {"action": f"homeassistant.{name}", "target": {"entity_id": f"group.all_{number}"}},
            {"action": chosen, "target": {"entity_id": self.lights[0]}},
            {"action": f"lock.{self.pick('lock', 'unlock')}", "target": {"entity_id": f"lock.gate_{number}"}},
            {
                "action": f"cover.{self.pick('open_cover', 'close_cover', 'toggle')}",
                "entity_id": f"cover.blind_{number}",
            },
        )

    def wait(self):
        timeout = {"timeout": self.duration(), **self.sometimes(0.4, continue_on_timeout=False)}
        watched = self.watched
        self.watched = INPUTS
        trigger = self.pick(self.state_trigger, self.numeric_trigger, self.purpose_trigger)()
        self.watched = watched
        return self.pick(
            {"delay": self.duration()},
            {"delay": self.duration()},
            {"wait_template": self.template(INPUTS), **timeout},
            {"wait_for_trigger": [trigger], **timeout},
        )

    def block(self, depth, is_in_script):
        def inner():
            return self.sequence(depth, is_in_script)

        def test():
            by_trigger = {"condition": "trigger", "id": "t0"}
            return [by_trigger if self.rng.random() < 0.2 and not is_in_script else self.condition(1)]

        match self.pick("if", "if", "choose", "repeat", "for_each", "parallel", "scene", "script", "after_wait"):
            case "if":
                return {"if": test(), "then": inner(), "else": inner()}
            case "choose":
                return {"choose": [{"conditions": test(), "sequence": inner()} for _option in "ab"], "default": inner()}
            case "repeat":
                return {"repeat": {"count": self.pick(1, 2, 3), "sequence": inner()}}
            case "for_each":
                toggle = {"action": "homeassistant.toggle", "target": {"entity_id": "{{ repeat.item }}"}}
                return {"repeat": {"for_each": self.rng.sample(self.own, 2), "sequence": [toggle]}}
            case "parallel":
                aside = [{"delay": {"minutes": 29}}, {"action": "fan.toggle", "entity_id": f"fan.top_{self.number}"}]
                return {"parallel": [{"sequence": inner()}, {"sequence": aside}]}
            case "after_wait":
                wait = {"wait_template": self.template(INPUTS), "timeout": self.duration()}
                return {"sequence": [wait, {"if": "{{ wait.completed }}", "then": inner(), "else": inner()}]}
            case "scene":
                return self.scene()
        return self.script(depth)

    def scene(self):
        name = f"scene_{len(self.main['scene'])}"
        states = {entity: self.pick(*ON_OFF) for entity in self.rng.sample(self.own, 2)}
        self.main["scene"].append({"name": name, "entities": states})
        return {"action": "scene.turn_on", "target": {"entity_id": f"scene.{name}"}}

    def script(self, depth):
        steps = [{"action": "homeassistant.toggle", "target": {"entity_id": "{{ which }}"}}]
        steps += self.sequence(depth, is_in_script=True)
        name = f"script_{len(self.main['script'])}"
        self.main["script"][name] = {"mode": "parallel", "max": 100, "fields": {"which": {}}, "sequence": steps}
        return {"action": f"script.{name}", "data": {"which": self.pick(*self.own)}}
