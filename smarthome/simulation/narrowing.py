"""Narrow worlds to the parts in which an automation's condition holds, or fails."""

from smarthome.automations.structure import AutomationCondition, Trigger
from smarthome.simulation import clock
from smarthome.simulation.merging import limit_worlds
from smarthome.simulation.worlds import Moment, World
from smarthome.work_budget import spend


def narrow_by_condition(worlds: list[World], condition: AutomationCondition, holds: bool = True) -> list[World]:
    """Return the parts of these worlds in which a condition holds or, with `holds=False`, fails."""
    if not worlds:
        return []
    spend(len(worlds))
    match condition.kind:
        case "all" | "any" | "none":
            return _narrow_by_parts(worlds, condition, holds)
        case "state":
            return _narrow_by_state(worlds, condition, holds)
        case "time":
            minutes = clock.from_hours(condition.hours)
            return narrow_by_time(worlds, minutes if holds else minutes ^ clock.ALWAYS)
        case "trigger":
            return [world for world in worlds if _is_meant(world.trigger, condition) == holds]
        case "wait_completed":
            return [world for world in worlds if world.has_met_wait == holds]
        case "came_from":
            return _narrow_by_old_state(worlds, condition, holds)
        case "identity" if holds:
            return [world.with_changes(asked=True) for world in worlds]
        case "unknown":
            return [world.with_changes(unsure=True) for world in worlds]
    return list(worlds)


def narrow_by_time(worlds: list[World], minutes: int) -> list[World]:
    """Return the parts in which it is one of these minutes. A wait of no fixed length may have lasted until then."""
    narrowed = []
    for world in worlds:
        parts = world.narrow_to_minutes(minutes)
        if not parts and world.slack and minutes:
            gap = clock.find_gap(clock.shift_earlier(world.minutes, -world.waited), minutes)
            if gap <= world.slack:
                later = world.with_changes(waited=world.waited + gap, slack=world.slack - gap)
                parts = later.with_moment(Moment("wait", state=str(gap))).narrow_to_minutes(minutes)
        narrowed += parts
    return narrowed


def _narrow_by_parts(worlds: list[World], condition: AutomationCondition, holds: bool) -> list[World]:
    """Take all worlds through each part of a condition together. One at a time, nesting would multiply the cost."""
    # By De Morgan's laws, it comes down to every part, or any one part, having this outcome.
    if condition.kind == "all":
        part_holds = holds
        needs_every_part = holds  # It holds if every part does, and fails if any part fails.
    elif condition.kind == "any":
        part_holds = holds
        needs_every_part = not holds  # It holds if any part does, and fails if every part fails.
    else:
        part_holds = not holds
        needs_every_part = holds  # "none" holds if every part fails, and fails if any part holds.
    if needs_every_part:
        for part in condition.parts:
            worlds = narrow_by_condition(worlds, part, part_holds)
        return list(worlds)
    alternatives = []
    for part in condition.parts:
        narrowed = narrow_by_condition(worlds, part, part_holds)
        alternatives += narrowed
        # A world in which this part settles it as it stands needs no other way.
        settled = set(map(id, narrowed))
        worlds = [world for world in worlds if id(world) not in settled]
    return limit_worlds(alternatives)


def _narrow_by_state(worlds: list[World], condition: AutomationCondition, holds: bool) -> list[World]:
    entity = condition.entity
    inventory = worlds[0].inventory
    all_states = inventory.states(entity)
    passing = inventory.passing_states(entity, condition.test)
    narrowed = []
    for world in worlds:
        known = world.get_states(entity)
        if not known <= all_states:  # A playback can be given a state that no automation names.
            passing = passing | frozenset(filter(condition.test.passes, known))
        wanted = known & passing if holds else known - passing
        if wanted or entity not in world.stale:
            narrowed += world.narrow_to_states(entity, wanted)
        else:
            fitting = inventory.fitting_states(entity, world.presence)
            narrowed += world.assume(entity, fitting & passing if holds else fitting - passing, "event")
    return narrowed


def _narrow_by_old_state(worlds: list[World], condition: AutomationCondition, holds: bool) -> list[World]:
    narrowed = []
    for world in worlds:
        spend(len(world.came_from))
        remaining = frozenset(state for state in world.came_from if condition.test.passes(state) == holds)
        if world.trigger is None or world.trigger.entity != condition.entity:
            narrowed += [] if holds else [world]
        elif remaining or not world.came_from:  # The old state is not known after a button's press.
            narrowed.append(world.with_changes(came_from=remaining))
    return narrowed


def _is_meant(trigger: Trigger | None, condition: AutomationCondition) -> bool:
    """Say whether a trigger has one of a condition's ids and its entity, as far as the condition names those."""
    return trigger is not None and condition.test.passes(trigger.id) and condition.entity in ("", trigger.entity)
