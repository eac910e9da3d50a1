"""Find what the way in which automations use an entity says about its kind.

use:pulsed    it is switched on and, within a minute, off again, as an opener's relay is
use:held      it is switched off at some other time, so it stays on for a while
use:wrapped   it is worked by a template cover or lock; use:moves_garage if that opens a garage with it
use:direct    it is worked by an automation itself, or by a script
use:for_heater  it is the only switch that an automation named for a heater switches on
use:listened  it sets an automation off
use:located   it is tested for `home` or `not_home`
use:with_sun  it is worked by an automation that the sun sets off; likewise with_clock, with_smoke and with_leak
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import ActionStep, Automation, Trigger, walk_steps
from smarthome.home.devices import HomeDevice
from smarthome.home.name_words import find_meanings

USES_BY_TRIGGERING_KIND = {"weather": "use:with_sun", "smoke": "use:with_smoke", "leak": "use:with_leak"}
HEATERS = frozenset({"heater", "portable_heater", "hot_appliance"})
HEATED_THINGS = frozenset({"water", "pool", "car", "built_in"})


class EntityUse:
    """How one home's automations use each entity. `devices` are first guesses, which may not rest on use yet."""

    def __init__(self, automations: Sequence[Automation], devices: Mapping[str, HomeDevice]) -> None:
        self.uses: dict[str, set[str]] = defaultdict(set)
        self.states: dict[str, set[str]] = defaultdict(set)  # Those that are tested or set.
        self._devices = devices
        for automation in automations:
            self._note_automation(automation)
        for entity, states in self.states.items():
            if states & {"home", "not_home"}:
                self.uses[entity].add("use:located")

    def _note_automation(self, automation: Automation) -> None:
        for entity, test in automation.find_state_tests():
            self.states[entity].update(test.states, test.never)
        occasions = set()
        for trigger in automation.triggers:
            self.uses[trigger.entity].add("use:listened")
            occasions.update(self._describe_trigger(trigger))
        steps = automation.all_steps
        self._note_wrapping(steps)
        self._note_alias(automation)
        just_switched_on: set[str] = set()
        for step in steps:
            if (step.kind == "wait" and (step.minutes or step.until)) or step.kind == "branch":
                just_switched_on.clear()
            elif step.changes_state:
                self.uses[step.entity].update(occasions)
                self._note_switching(step, just_switched_on)

    def _note_alias(self, automation: Automation) -> None:
        meanings = find_meanings(automation.alias)
        if meanings.isdisjoint(HEATERS) or meanings & HEATED_THINGS:
            return
        switched_on = {step.entity for step in automation.all_steps if step.changes_state and step.state == "on"}
        switches = [entity for entity in switched_on if domain_of(entity) == "switch"]
        if len(switches) == 1:
            self.uses[switches[0]].add("use:for_heater")

    def _note_wrapping(self, steps: list[ActionStep]) -> None:
        wrapped = set()
        for step in steps:
            if step.kind == "call" and domain_of(step.entity) in ("cover", "lock"):
                wrapper = self._devices.get(step.entity)
                opens_a_garage = wrapper and wrapper.kind == "garage" and step.service == "cover.open_cover"
                for inner in walk_steps(step.then):
                    wrapped.add(id(inner))
                    self.uses[inner.entity].add("use:wrapped")
                    if opens_a_garage and inner.state != "off":
                        self.uses[inner.entity].add("use:moves_garage")
            elif (step.changes_state or step.kind == "use") and id(step) not in wrapped:
                self.uses[step.entity].add("use:direct")

    def _note_switching(self, step: ActionStep, just_switched_on: set[str]) -> None:
        if step.state == "on":
            just_switched_on.add(step.entity)
        elif step.state == "off":
            self.uses[step.entity].add("use:pulsed" if step.entity in just_switched_on else "use:held")

    def _describe_trigger(self, trigger: Trigger) -> list[str]:
        if trigger.source == "time" and not trigger.entity:
            return ["use:with_clock"]
        device = self._devices.get(trigger.entity)
        if device and device.kind in USES_BY_TRIGGERING_KIND:
            return [USES_BY_TRIGGERING_KIND[device.kind]]
        return []
