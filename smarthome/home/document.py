"""One person's home, as it is stored. A home is immutable: each change returns a new one."""

from collections.abc import Container, Sequence
from functools import cached_property
from typing import Literal

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from smarthome.automations.structure import Automation, Hints
from smarthome.configuration.includes import UnreadFile
from smarthome.configuration.limits import MAX_AUTOMATIONS
from smarthome.flows.connections import Connections
from smarthome.home.classification import classify_devices
from smarthome.home.compact_documents import CompactDocument
from smarthome.home.devices import HomeDevice
from smarthome.home.entity_facts import EntityFacts
from smarthome.home.policies import Policy, list_active_policies
from smarthome.objections.opinions import Opinions

MEGABYTE = 2**20
MAX_ENTITIES = 6000
MAX_STEPS = 100_000
MAX_BYTES = 12 * MEGABYTE  # As JSON.


class Home(CompactDocument):
    """A home's automations, and all that the person has said about them."""

    version: Literal[1] = 1
    automations: tuple[Automation, ...] = ()
    hints: dict[str, Hints] = {}  # By the automation's alias.
    observed: tuple[str, ...] = ()  # Entities known from elsewhere, such as a history.
    facts: dict[str, EntityFacts] = {}  # What the configuration says about each entity.
    connections: Connections = Connections()
    unread_files: tuple[UnreadFile, ...] = ()
    is_whole: bool = False  # A whole configuration was read, so no other file can hold a safeguard.
    defined: tuple[str, ...] = ()  # The scripts, scenes, groups, templates and channels that the files define.
    reported: dict[str, HomeDevice] = {}  # What a connected Home Assistant says, by entity.
    stated: dict[str, HomeDevice] = {}  # The person's corrections, by entity.
    uses_cloud: dict[str, bool] = {}  # The person's corrections, by integration.
    switched_off: tuple[str, ...] = ()  # The keys of policies that are not checked.
    own_policies: tuple[Policy, ...] = ()
    views: Opinions = Opinions()
    dismissed: tuple[str, ...] = ()  # The keys of findings that the person has put aside.

    @cached_property
    def entities(self) -> list[str]:
        """Every entity that an automation names, was observed or a policy can be about, in alphabetical order."""
        entities = set(self.observed)
        entities.update(entity for entity, facts in self.facts.items() if facts.is_watched)
        for automation in self.automations:
            entities.update(automation.entities)
        return sorted(entities)

    @cached_property
    def devices(self) -> dict[str, HomeDevice]:
        """Each entity's kind and room. What is stated outranks what is reported, and the rest is guessed."""
        return classify_devices(self)

    @property
    def policies(self) -> list[Policy]:
        """The built-in and own policies that are switched on, each with its variants."""
        active = []
        for policy in list_active_policies(self.own_policies, self.switched_off):
            active.extend(policy.variants)
        return active

    def with_file(self, name: str, automations: Sequence[Automation]) -> "Home":
        """Add the automations of this file, in place of those from an earlier file of the same name."""
        kept = [automation for automation in self.automations if automation.file != name]
        added = [automation.with_changes(file=name) for automation in automations]
        return self.with_changes(automations=kept).with_automations(added)

    def without(self, file: str | None, alias: str | None) -> "Home":
        """Remove a file's automations or a single one, with the hints and corrections that only they needed."""
        kept = [automation for automation in self.automations if automation.file != file and automation.alias != alias]
        home = self.with_changes(automations=kept)
        kept_aliases = {automation.alias for automation in kept}
        kept_hints = {key: hints for key, hints in self.hints.items() if key in kept_aliases}
        kept_corrections = {entity: device for entity, device in self.stated.items() if entity in home.devices}
        return home.with_changes(hints=kept_hints, stated=kept_corrections)

    def with_automations(self, automations: Sequence[Automation]) -> "Home":
        """Add automations, and number any whose alias is taken. Raises InputError if the home grows too large."""
        by_alias = {automation.alias: automation for automation in self.automations}
        for automation in automations:
            alias = _find_free_alias(automation.alias, by_alias)
            by_alias[alias] = automation.with_changes(alias=alias)
        home = self.with_changes(automations=list(by_alias.values()))
        _require_within_limits(home)
        return home


def _find_free_alias(wanted: str, taken: Container[str]) -> str:
    alias = wanted
    number = 1
    while alias in taken:
        number += 1
        alias = f"{wanted} ({number})"
    return alias


def _require_within_limits(home: Home) -> None:
    step_count = sum(len(automation.all_steps) + len(automation.triggers) for automation in home.automations)
    if len(home.automations) > MAX_AUTOMATIONS or step_count > MAX_STEPS or len(home.entities) > MAX_ENTITIES:
        message = _("A home can have up to %(automations)d automations, %(steps)d steps and %(entities)d devices.")
        raise InputError(message % {"automations": MAX_AUTOMATIONS, "steps": MAX_STEPS, "entities": MAX_ENTITIES})
    require_size_within_limit(len(home.to_json()))


def require_size_within_limit(size: int) -> None:
    """Refuse a home whose JSON has this length, if that is over the limit."""
    if size > MAX_BYTES:
        message = _("What Privet keeps of a home can take up to %(limit)d MB. Leave out some automations.")
        raise InputError(message % {"limit": MAX_BYTES // MEGABYTE})
