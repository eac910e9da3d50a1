"""How often a finding is to be expected, where a history or hints say so."""

from collections import Counter
from functools import cached_property

from recommender.language import gettext as _
from smarthome.checks.breaches import Breach
from smarthome.events.history import History
from smarthome.events.scheduling import DAYS, runs_in_a_month
from smarthome.events.stage import Stage
from smarthome.simulation.inventory import Inventory


class Likelihoods:
    def __init__(self, inventory: Inventory, history: History) -> None:
        self._inventory, self._history = inventory, history

    def of(self, breach: Breach) -> str:
        first = next((one for one in breach.world.timeline if one.role == "event"), None)
        days, seen = self._history.days, self._history.entities
        if breach.entity in seen and (count := self._breaks[breach.policy.key, breach.entity]):
            return _("In your %(days)d-day history, this happened %(count)d×.") % {
                "days": days,
                "count": count,
            }
        if first and first.entity in seen:
            words = {
                "days": days,
                "count": self._changes[first.entity, self._inventory.is_on(first.entity, first.state)],
            }
            return _("In your %(days)d-day history, its trigger came %(count)d×.") % words
        return self.of_automation(breach.automations[0]) if breach.automations else ""

    def of_automation(self, alias: str) -> str:
        home = self._inventory.home
        count = runs_in_a_month(next(one for one in home.automations if one.alias == alias), home.hints.get(alias))
        if count is None:
            return ""
        if count < 1:
            return _("By your hints, it is set off less than once a month.")
        return _("It is set off about %(count)d times in %(days)d days.") % {
            "count": count,
            "days": DAYS,
        }

    @cached_property
    def _changes(self) -> Counter[tuple[str, bool]]:
        return Counter(
            (one.entity, self._inventory.is_on(one.entity, one.state)) for one in self._history.of(self._inventory)
        )

    @cached_property
    def _breaks(self) -> Counter[tuple[str, str]]:
        stage, counts, before = Stage(self._inventory), Counter[tuple[str, str]](), set[tuple[str, str]]()
        for event in self._history.of(self._inventory):
            if stage.watches(event.entity):
                stage.observe(event)
                now = {(policy.key, entity) for policy, entity in stage.broken()}
                counts.update(now - before)
                before = now
        return counts
