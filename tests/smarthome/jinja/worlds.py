"""A pretend home in which a template can be rendered for real, and a condition judged."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from types import SimpleNamespace

from jinja2.sandbox import ImmutableSandboxedEnvironment

from smarthome.automations.structure import Trigger

STATES = {
    "person.kim": ["home", "not_home", "Work"],
    "person.lee": ["home", "not_home"],
    "lock.door": ["locked", "unlocked", "jammed", "unavailable"],
    "binary_sensor.motion": ["on", "off", "unavailable"],
    "input_select.mode": ["Home", "Away", "Night"],
    "sensor.level": ["-5", "-0.5", "0", "0.5", "1", "4.5", "5", "5.5", "6", "unknown"],
}
FAMILY = ["person.kim", "person.lee"]
TRIGGERS = (
    Trigger(source="entity", id="door", entity="lock.door", platform="state"),
    Trigger(source="entity", id="moved", entity="binary_sensor.motion", platform="state"),
    Trigger(source="time", id="late", platform="time"),
)
ENVIRONMENT = ImmutableSandboxedEnvironment(extensions=["jinja2.ext.loopcontrols"])
ENVIRONMENT.filters["float"] = lambda text, default: default if text == "unknown" else float(text)


@dataclass
class World:
    states: dict
    now: datetime
    trigger: Trigger
    old_state: str

    @classmethod
    def draw(cls, random):
        states = {entity: random.choice(choices) for entity, choices in STATES.items()}
        now = datetime(2027, 3, 1, second=30) + timedelta(minutes=random.randrange(7 * 24 * 60))
        trigger = random.choice(TRIGGERS)
        return cls(states, now, trigger, random.choice(STATES.get(trigger.entity, [""])))

    def render(self, template):
        trigger = {"id": self.trigger.id, "platform": self.trigger.platform}
        if entity := self.trigger.entity:
            trigger |= {"to_state": self.describe(entity), "from_state": SimpleNamespace(state=self.old_state)}
        return template.render(
            states=self.states.get,
            is_state=lambda entity, wanted: self.states[entity] in (wanted if isinstance(wanted, list) else [wanted]),
            has_value=lambda entity: self.states[entity] not in ("unknown", "unavailable"),
            expand=lambda _group: [self.describe(entity) for entity in FAMILY],
            iif=lambda test, if_true, if_false: if_true if test else if_false,
            now=lambda: self.now,
            today_at=lambda text: self.now.replace(hour=int(text[:2]), minute=int(text[3:]), second=0),
            timedelta=timedelta,
            trigger=trigger,
        ).strip()

    def describe(self, entity):
        return SimpleNamespace(entity_id=entity, state=self.states[entity])

    def judge(self, condition):
        """Return the set of truth values that a condition can have here."""
        parts = [self.judge(part) for part in condition.parts]
        can_pass = [True in part for part in parts]
        can_fail = [False in part for part in parts]
        match condition.kind:
            case "all":
                return _list_outcomes(all(can_pass), any(can_fail))
            case "any":
                return _list_outcomes(any(can_pass), all(can_fail))
            case "none":
                return _list_outcomes(all(can_fail), any(can_pass))
            case "state":
                return {condition.test.passes(self.states[condition.entity])}
            case "came_from":
                return {condition.entity == self.trigger.entity and condition.test.passes(self.old_state)}
            case "trigger":
                return {condition.test.passes(self.trigger.id) and condition.entity in ("", self.trigger.entity)}
            case "time":
                hours = condition.hours
                minute = self.now.hour * 60 + self.now.minute
                is_within = (minute - hours.start) % 1440 < ((hours.end - hours.start) % 1440 or 1440)
                return {is_within and self.now.weekday() in hours.days}
        return {True, False}


def _list_outcomes(can_pass, can_fail):
    return {outcome for outcome, is_possible in ((True, can_pass), (False, can_fail)) if is_possible}
