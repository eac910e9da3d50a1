"""How often a finding is to be expected, where a history or hints say so."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from recommender.base.language import gettext as _
from smarthome.checks.breaches import Breach
from smarthome.checks.data_flows import list_sources
from smarthome.checks.home_report import Finding
from smarthome.events.history import EventHistory
from smarthome.events.playback import Playback
from smarthome.events.scheduling import DAYS, count_monthly_runs
from smarthome.simulation import clock
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Act
from smarthome.work_budget import Budget, spend, spend_per_item

STEPS_FOR_A_HISTORY = 500_000


@dataclass
class Spell:
    """The minutes between which an entity kept one state."""

    start: int
    end: int


class Likelihoods:
    """Says in a sentence how often something happens, or gives "" where that is not known."""

    def __init__(self, inventory: Inventory, history: EventHistory, acts: Sequence[Act]) -> None:
        self._inventory = inventory
        self._history = history
        self._automations = {automation.alias: automation for automation in inventory.home.automations}
        self._acts: dict[str, list[Act]] = defaultdict(list)
        for act in acts:
            self._acts[act.automation.alias].append(act)
        # The minutes at which each entity went on, and went off, with how long it stayed so.
        self._changes: dict[tuple[str, bool], list[Spell]] = defaultdict(list)
        self._breaks = Counter[tuple[str, str]]()
        with Budget(STEPS_FOR_A_HISTORY) as budget:
            self._replay()
        self._is_counted = budget.is_complete

    def describe_breaches(self, alike: Sequence[Breach]) -> str:
        """Describe breaches that have one cause. Only the days and hours at which they can happen count."""
        breach = min(alike, key=lambda other: len(other.world.timeline))
        minutes = clock.union(other.world.minutes for other in alike if other.automations[:1] == breach.automations[:1])
        if sentence := self._describe_by_history(breach, minutes):
            return sentence
        return self._describe_by_schedule(breach.automations[0], minutes) if breach.automations else ""

    def describe_finding(self, finding: Finding) -> str:
        """Describe a finding about what its first automation does with its entities."""
        if not finding.automations:
            return ""
        alias = finding.automations[0]
        entities = set(finding.entities)
        acts = [
            act for act in spend_per_item(self._acts[alias]) if entities.intersection([act.entity, *list_sources(act)])
        ]
        # A message of plain text is about no entity, and any of the automation's acts may be the one.
        minutes = clock.union(act.world.minutes for act in acts or spend_per_item(self._acts[alias]))
        return self._describe_by_schedule(alias, minutes)

    def _describe_by_history(self, breach: Breach, minutes: int) -> str:
        trigger = next((moment for moment in breach.world.timeline if moment.role == "event"), None)
        seen = self._history.entities
        if not self._is_counted:
            is_in_history = breach.entity in seen or (trigger and trigger.entity in seen)
            return _("Your history was too long to count this in. Add one of fewer days.") if is_in_history else ""
        if breach.entity in seen and (count := self._breaks[breach.policy.key, breach.entity]):
            text = _("In your %(days)d-day history, this happened %(times)s.")
        elif trigger and trigger.entity in seen:
            changes = self._changes[trigger.entity, self._inventory.is_on(trigger.entity, trigger.state)]
            spend(len(changes) // 10)
            wait = self._find_wait(breach, trigger.entity)
            times = [spell.start + wait for spell in changes if spell.end - spell.start >= wait]
            count = sum(clock.includes(minutes, minute) for minute in times)
            if minutes == clock.ALWAYS:
                text = _("In your %(days)d-day history, what sets it off happened %(times)s.")
            else:
                text = _("In your %(days)d-day history, what sets it off happened %(times)s at a risky time.")
        else:
            return ""
        times_text = _("once") if count == 1 else _("%(count)d times") % {"count": count}
        return text % {"days": self._history.days, "times": times_text}

    def _find_wait(self, breach: Breach, entity: str) -> int:
        """Find the minutes for which the entity must keep its state before the first automation is set off."""
        triggers = self._automations[breach.automations[0]].triggers if breach.automations else ()
        return min((trigger.minutes for trigger in spend_per_item(triggers) if trigger.entity == entity), default=0)

    def _describe_by_schedule(self, alias: str, minutes: int) -> str:
        count = count_monthly_runs(self._automations[alias], self._inventory.home.hints.get(alias), minutes)
        if not count:
            return ""
        if count < 1:
            return _("By your hints, it is set off less than once a month.")
        return _("It is set off about %(count)d times in %(days)d days.") % {"count": count, "days": DAYS}

    def _replay(self) -> None:
        """Play the history, to record each entity's spells and to count how often each policy became broken."""
        if not self._history.events:
            return
        playback = Playback(self._inventory)
        before: set[tuple[str, str]] = set()
        latest: dict[str, Spell] = {}
        for event in self._history.select_known(self._inventory):
            if event.entity in latest:
                latest[event.entity].end = event.minute
            spell = latest[event.entity] = Spell(start=event.minute, end=self._history.events[-1].minute)
            self._changes[event.entity, self._inventory.is_on(event.entity, event.state)].append(spell)
            if playback.watches(event.entity):
                playback.observe(event)
                now = {(policy.key, entity) for policy, entity in playback.find_unsafe()}
                self._breaks.update(now - before)
                before = now
