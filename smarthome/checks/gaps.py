"""Find missing safeguards: an unsafe state that nothing ends, or that nobody is told of.

A gap names automations only where closing it is their evident job. Otherwise it is a suggestion.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.checks import safeguards
from smarthome.checks.breaches import Breach
from smarthome.checks.effects import ActIndex, is_kind_in_doubt
from smarthome.checks.trigger_signs import is_entering_zone
from smarthome.checks.ways import list_chain
from smarthome.home.policies import Policy, Severity
from smarthome.simulation import clock
from smarthome.simulation.circumstances import Beginning, find_beginnings, find_reactions, narrow_to_circumstance
from smarthome.simulation.simulator import Act, Simulator
from smarthome.simulation.slicing import Slice
from smarthome.simulation.worlds import Moment, World
from smarthome.work_budget import Budget, spend_per_item

STEPS_FOR_A_GAP = 60_000
LONGEST_DELAY = 60  # Minutes. A safeguard that comes later is none.


class GapFinder:
    """Plays the moments at which a home should see to something."""

    def __init__(self, index: ActIndex) -> None:
        self._index = index
        self._inventory = index.inventory
        self._simulator = Simulator(index.inventory, people_move=False)
        # What automations do at once as a circumstance begins, by its key and the number of the way that it begins in.
        self._first_acts: dict[tuple[str, int], list[Act]] = {}

    def find(self, policy: Policy) -> Iterator[Breach]:
        """Yield the unsafe states that no automation ends, or that none tells of."""
        inventory = self._inventory
        for entity in spend_per_item(self._index.entities_by_kind[policy.kind]):
            unsafe = inventory.states_that_are(entity, policy.forbids_on)
            if not unsafe or UNNAMED in entity or inventory.is_opener(entity):
                continue
            is_used = self._simulator.listeners.get(entity) or self._index.by_entity[entity]
            if is_kind_in_doubt(inventory, entity) and not is_used:
                continue  # Nobody wants to be asked about a device that no automation listens to or works.
            moment = Moment("given", entity, inventory.pick_usual(entity, unsafe))
            # Which of a select's options would mend it is not known.
            if "stays" in policy.checks and inventory.is_switched(entity) and domain_of(entity) != "select":
                yield from self._find_lasting_states(policy, moment)
            if "unnoticed" in policy.checks and (policy.during != "away" or inventory.can_tell_away):
                yield from self._find_unnoticed_changes(policy, replace(moment, role="event"))

    def _find_lasting_states(self, policy: Policy, given: Moment) -> Iterator[Breach]:
        entity = given.entity
        mending = [
            act for act in spend_per_item(self._index.by_entity[entity]) if safeguards.mends(policy, entity, act)
        ]
        in_time = [act for act in mending if act.world.waited <= LONGEST_DELAY]
        if any(safeguards.keeps_watch(policy, entity, act) and not self._find_switch_off(act) for act in in_time):
            return
        may_be_seen_to = any(safeguards.may_follow_unseen(act) for act in in_time)
        late_act = next((act for act in mending if act.world.waited > LONGEST_DELAY), None)

        unsafe = self._inventory.states_that_are(entity, policy.forbids_on)
        for number, beginning in enumerate(find_beginnings(policy.circumstance, self._inventory)):
            after = beginning.after
            world = after.with_states(entity, unsafe).with_changes(timeline=(given, *after.timeline))
            acts = self._follow(beginning._replace(after=world), only=self._list_means(entity))
            if acts is None:
                continue
            handled = [
                act for act in acts if safeguards.sees_to(policy, entity, act) and act.world.waited <= LONGEST_DELAY
            ]
            gap = Breach(policy, "stays", entity, world, (), policy.severity, late_act=late_act)
            if open_gap := _keep_if_open(gap, handled):
                first_acts = [] if may_be_seen_to else self._list_first_acts(policy, number, beginning)
                yield self._blame_lasting_state(open_gap, first_acts)
            else:
                yield from self._find_disabled_safeguard(gap, handled)

    def _find_disabled_safeguard(self, gap: Breach, handled: Sequence[Act]) -> Iterator[Breach]:
        """Yield a gap that is closed only by automations that another one switches off for good."""
        switch_offs = [self._find_switch_off(act) for act in handled]
        if switch_offs and all(switch_offs) and (open_gap := _keep_if_open(gap, [])) and (act := switch_offs[0]):
            yield _blame(replace(open_gap, disabling_act=act, late_act=None), [act, handled[0]])

    def _find_switch_off(self, act: Act) -> Act | None:
        return self._index.lasting_switch_offs.get(act.automation.id)

    def _blame_lasting_state(self, gap: Breach, first_acts: Sequence[Act]) -> Breach:
        """Name the automations that should have seen to a gap. One that works the same kind of device overlooked it."""
        overlooking = [act for act in spend_per_item(first_acts) if safeguards.works_same_kind(gap.entity, act)]
        if overlooking:
            return _blame(gap, overlooking)
        gap = replace(gap, severity=_limit_to_medium(gap.severity))
        # Few people expect whatever welcomes them home to see to their cameras.
        if gap.entity in self._index.watched_entities or gap.policy.during == "home":
            return gap
        gap = replace(gap, is_unattempted=True)
        return _blame(gap, [act for act in first_acts if safeguards.is_meant_for_moment(act)])

    def _find_unnoticed_changes(self, policy: Policy, event: Moment) -> Iterator[Breach]:
        inventory = self._inventory
        entity = event.entity
        safe = inventory.states_that_are(entity, not policy.forbids_on)
        unsafe = inventory.states_that_are(entity, policy.forbids_on)
        for presence in reversed(inventory.presences):
            while_safe = World(inventory, presence).with_states(entity, safe)
            for before in narrow_to_circumstance(policy.circumstance, while_safe)[:1]:
                world = before.with_states(entity, unsafe).with_moment(event)
                acts = self._follow(Beginning(before, world, [entity]))
                if acts is None:
                    continue
                handled = [act for act in acts if act.step.kind == "unknown" or safeguards.alerts_owner(act)]
                gap = Breach(policy, "unnoticed", entity, world, (), _limit_to_medium(policy.severity))
                if open_gap := _keep_if_open(gap, handled):
                    # An automation that switches a light as a door opens was never meant to tell anybody.
                    yield _blame(open_gap, acts if policy.during == "always" else handled)
                else:
                    yield from self._find_disabled_safeguard(gap, handled)

    def _list_means(self, entity: str) -> frozenset[str]:
        """List the entities through which a step can change this one. The empty name stands for unknown steps."""
        means = {"", entity}
        for other in spend_per_item(self._index.indirect_entities):
            if safeguards.may_work(self._inventory, other, entity):
                means.add(other)
        return frozenset(means)

    def _list_first_acts(self, policy: Policy, number: int, beginning: Beginning) -> list[Act]:
        key = (policy.during, number)
        if key not in self._first_acts:
            acts = self._follow(beginning, chains_to=frozenset()) or []
            self._first_acts[key] = [act for act in acts if act.entity and not is_entering_zone(act.world)]
        return self._first_acts[key]

    def _follow(
        self, change: Beginning, only: frozenset[str] | None = None, chains_to: Slice | None = None
    ) -> list[Act] | None:
        """List what automations do about a change. None means that the budget ran out, which the report tells of."""
        acts: list[Act] = []
        with Budget(STEPS_FOR_A_GAP) as budget:
            starts = find_reactions(self._simulator, change.before, change.after, change.entities)
            acts.extend(self._simulator.run(starts, only=only, chains_to=chains_to))
        return acts if budget.is_complete else None


def _keep_if_open(gap: Breach, handled: Sequence[Act]) -> Breach | None:
    """Narrow a gap to the times at which none of the handling acts takes place, if there are any."""
    # These are sets of the week's minutes, held as bits, so `& ~` takes one set from the other.
    possible_minutes = clock.find_possible_minutes(gap.world.presence)
    open_minutes = possible_minutes & ~clock.union(act.world.minutes for act in handled)
    if not open_minutes:
        return None
    doubtful_entity = gap.entity if is_kind_in_doubt(gap.world.inventory, gap.entity) else ""
    return replace(gap, world=gap.world.with_changes(minutes=open_minutes), doubtful_entity=doubtful_entity)


def _blame(gap: Breach, acts: Sequence[Act]) -> Breach:
    starters = [list_chain(act)[0] for act in spend_per_item(acts)]
    return replace(gap, automations=tuple(dict.fromkeys(starters)))


def _limit_to_medium(severity: Severity) -> Severity:
    return "medium" if severity == "high" else severity
