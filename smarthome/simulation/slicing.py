"""Find the parts of a home's automations that can lead to a danger, so that a chain can leave out all others."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from smarthome.automations.field_values import UNNAMED
from smarthome.automations.structure import ActionStep, Automation, Trigger
from smarthome.home.policies import load_built_in_policies
from smarthome.simulation.footprints import ACTING_KINDS, name_cause, name_target, name_timer
from smarthome.simulation.inventory import Inventory
from smarthome.work_budget import spend

# The identities of some steps, and of the blocks and automations that they are in. Hashing those would be slow.
Slice = frozenset[int]

ANY_STATE = ""  # What a toggle or a signal is listed under.


class Occurrence(NamedTuple):
    """A step that acts, at one place. A script's steps have as many places as there are calls of it."""

    automation: Automation
    path: tuple[int, ...]  # The identities of the blocks around it, and its own.


class Slicer:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        policies = (*load_built_in_policies().policies, *inventory.home.policies)
        self._forbidden = {(policy.kind, policy.forbids_on) for policy in policies}
        self._occurrences: dict[str, dict[str, list[Occurrence]]] = defaultdict(dict)  # By target, and then by state.
        for automation in inventory.home.automations:
            self._index(automation, automation.steps, ())

        # The devices that some policy is about, and that some step acts on.
        self.guarded = frozenset(target for target in self._occurrences if self._is_guarded(target))
        weakening = []
        for entity in self.guarded:
            weakening += [(entity, state) for state in self._occurrences[entity] if self._may_weaken(entity, state)]
        self.towards_danger = self._find_leading(weakening)
        self.towards = cache(self._find_leading_to_targets)

    def _index(self, automation: Automation, steps: Sequence[ActionStep], path: tuple[int, ...]) -> None:
        for step in steps:
            if step.kind in ACTING_KINDS:
                by_state = self._occurrences[name_target(step)]
                state = step.state if step.kind == "set" else ANY_STATE
                if step.kind != "save":
                    by_state.setdefault(state, []).append(Occurrence(automation, (*path, id(step))))
            else:
                self._index(automation, (*step.then, *step.otherwise), (*path, id(step)))

    def _is_guarded(self, target: str) -> bool:
        if target not in self._inventory.devices:
            return False
        kind = self._inventory.kind(target).key
        return self._is_watching(target) or (kind, True) in self._forbidden or (kind, False) in self._forbidden

    def _is_watching(self, entity: str) -> bool:
        """Say whether it is or may be a camera or a camera's switch, of which either state can be the wrong one."""
        kind = self._inventory.kind(entity)
        is_nameless_device = UNNAMED in entity and kind.key in ("other", "blinds")
        return kind.category == "camera" or kind.key.endswith("privacy_switch") or is_nameless_device

    def _may_weaken(self, entity: str, state: str) -> bool:
        if state == ANY_STATE or self._is_watching(entity):
            return True
        return (self._inventory.kind(entity).key, self._inventory.is_on(entity, state)) in self._forbidden

    def _find_leading_to_targets(self, targets: frozenset[str]) -> Slice:
        effects = []
        for target in targets:
            effects += [(target, state) for state in self._occurrences.get(target, ())]
        return self._find_leading(effects)

    def _find_leading(self, effects: Iterable[tuple[str, str]]) -> Slice:
        """Find the steps that give these targets these states, and all steps that can set off a chain to those."""
        unvisited = list(effects)
        met = set(unvisited)
        wholly_met: set[str] = set()  # The targets of which any change counts.
        parts: set[int] = set()
        while unvisited:
            target, state = unvisited.pop()
            for automation, path in self._occurrences[target].get(state, ()):
                spend()
                parts.update(path)
                if id(automation) in parts:
                    continue
                parts.add(id(automation))
                for trigger in automation.triggers:
                    causes = set(self._list_causes(trigger, wholly_met)) - met
                    causes |= set(self._list_timer_causes(trigger)) - met
                    met.update(causes)
                    unvisited.extend(causes)
        return frozenset(parts)

    def _list_timer_causes(self, trigger: Trigger) -> list[tuple[str, str]]:
        timer = name_timer(trigger)
        return [(timer, state) for state in self._occurrences.get(timer, ())] if timer else []

    def _list_causes(self, trigger: Trigger, wholly_met: set[str]) -> list[tuple[str, str]]:
        """List the targets and states by which a step can make a trigger fire."""
        target = name_cause(trigger)
        if not target or target not in self._occurrences or target in wholly_met:
            return []
        if trigger.after.states:
            return [(target, state) for state in (ANY_STATE, *trigger.after.states)]
        wholly_met.add(target)
        return [(target, state) for state in self._occurrences[target]]
