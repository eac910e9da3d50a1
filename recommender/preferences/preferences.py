"""One person's preferences: what they allow, and the plain ways to change their switches.

A visitor's taps go through `choices`, which also remembers what they refused.
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.base.language import quoted
from recommender.domain.box_index import BoxIndex, list_numbers
from recommender.domain.domains import Domain, Rule, Scenario, path_to_rule
from recommender.domain.layout_fitting import Switches, find_allowed, fit_switches
from recommender.domain.layouts import Layout, Section
from recommender.domain.regions import Box, EditedRegion, Region, replace_levels
from recommender.preferences.block_index import BlockIndex
from recommender.preferences.change_effects import ChangeEffect
from recommender.preferences.saved import (
    MAX_EDITS,
    MAX_EXCEPTIONS,
    MAX_RULES,
    Block,
    Decision,
    Edit,
    OwnDecision,
    Saved,
    Start,
)

# Edits become part of the switches' rules as soon as there are this many, so that they do not pile up.
FEW_EDITS = 20
# That waits while the rules would be longer than this, so that an export stays small enough to load.
MAX_RULE_CHARACTERS = 500_000

# What has been worked out, with the fields of `Saved` that it follows from. It outlasts a change to any other field.
FIELDS_BY_PROPERTY = {
    "_saved_switches": {"switches"},
    "edited_switches": {"switches", "edits"},
    "switches": {"switches", "edits"},
    "switched_on": {"switches", "edits"},
    "chosen": {"switches", "edits", "allowances", "blocks"},
    "allowances": {"allowances"},
    "marked": {"asks"},
    "block_index": {"blocks"},
    "refusals": {"blocks", "exceptions", "never"},
    "never_index": {"never"},
    "never": {"never"},
    "_exceptions_by_decision": {"exceptions"},
    "at_the_start": {"start"},
}


@dataclass(frozen=True)
class Preferences:
    """Saved preferences together with their domain. They are immutable: each `with_` method returns new ones."""

    domain: Domain
    saved: Saved

    @classmethod
    def begin(cls, domain: Domain, start: Start, layout: str = "") -> "Preferences":
        """Make preferences that allow as much of a profile as the layout can express."""
        blank = cls(domain, Saved(domain=domain.key, layout=layout, start=start, switches={}))
        fitted = blank._fit_to(domain.layout(layout), wanted=domain.region(start.rules).merged())
        # What the layout could not express was never set, so it must not count as the person's change later.
        return fitted.with_saved(start=start.with_changes(rules=fitted.write_rules(fitted.switched_on)))

    # What is allowed

    @property
    def layout(self) -> Layout:
        return self.domain.layout(self.saved.layout)

    @cached_property
    def edited_switches(self) -> dict[str, EditedRegion]:
        """The same as `switches`, for asking about a part of them without working out the rest."""
        edited = {}
        for section_key, saved_region in self._saved_switches.items():
            edits = [edit for edit in self.saved.edits if edit.section == section_key]
            boxes = self.domain.read_boxes(edit.levels for edit in edits)
            boxes_and_states = [(box, edit.on) for box, edit in zip(boxes, edits, strict=True)]
            edited[section_key] = EditedRegion(saved_region, boxes_and_states)
        return edited

    @cached_property
    def switches(self) -> Switches:
        """For each section, the scenarios whose switch there is on, after the person's edits."""
        return self._find_switches(self.domain.full_box)

    @cached_property
    def switched_on(self) -> Region:
        """What the switches alone allow."""
        return find_allowed(self.domain, self.switches).merged()

    @cached_property
    def chosen(self) -> Region:
        """What is allowed before exceptions and "never": by the switches and allowances, less the blocks."""
        blocked = self.block_index.find_denied(self.block_index.all_boxes)
        return (self.switched_on | self.allowances) - blocked

    @cached_property
    def allowed(self) -> Region:
        """What is allowed in the end."""
        with_exceptions = (self.chosen | self.find_exceptions("allow")) - self.find_exceptions("deny")
        return with_exceptions - self.never

    @cached_property
    def allowed_by_rules(self) -> Region:
        """What is allowed if the exceptions are left out."""
        return (self.chosen - self.never).merged()

    @property
    def exceptions_in_force(self) -> list[OwnDecision]:
        """The exceptions that no "never" outranks."""
        exceptions = self.saved.exceptions
        return [exception for exception in exceptions if tuple(exception.scenario.values()) not in self.never]

    @cached_property
    def allowances(self) -> Region:
        return self.read_rules(self.saved.allowances) & self.domain.existing

    @cached_property
    def never(self) -> Region:
        """What the person ruled out for good."""
        return Region.union_of(self.never_index.boxes) & self.domain.existing

    @cached_property
    def never_index(self) -> BoxIndex:
        """The box of each "never", in their saved order."""
        return BoxIndex(self.domain.read_boxes(self.saved.never))

    @cached_property
    def block_index(self) -> BlockIndex:
        return BlockIndex(self.domain, self.saved.blocks)

    @cached_property
    def marked(self) -> Region:
        """What is marked "ask me", even where the person has allowed or refused it since."""
        return self.read_rules(self.saved.asks)

    @cached_property
    def refused(self) -> Region:
        """What the person denied themselves: by a block, an exception or "never"."""
        return self.find_refused(self.domain.full_box)

    @cached_property
    def refusals(self) -> Region:
        """The same as `refused`, in boxes that may overlap or not exist. That is quicker, and serves to subtract."""
        blocked = self.block_index.find_denied(self.block_index.refusing)
        return Region(blocked.boxes + self.find_exceptions("deny").boxes + self.never.boxes)

    @cached_property
    def asking(self) -> Region:
        """What is denied only until the person says."""
        if not self.saved.asks:
            return Region()
        return (self.marked & self.domain.existing) - self.allowed - self.refusals

    @cached_property
    def at_the_start(self) -> Region:
        """What the profile allows that the person began with, or else Privet's latest guess."""
        return self.read_rules(self.saved.start.rules) & self.domain.existing

    @cached_property
    def since_profile(self) -> ChangeEffect:
        """How the settings, without their exceptions, differ from the profile that the person began with."""
        return ChangeEffect(self.domain, before=self.at_the_start, after=self.allowed_by_rules)

    @cached_property
    def _saved_switches(self) -> Switches:
        return {section_key: self.read_rules(rules) for section_key, rules in self.saved.switches.items()}

    @cached_property
    def _exceptions_by_decision(self) -> dict[Decision, Region]:
        rules: dict[Decision, list[Rule]] = {"allow": [], "deny": []}
        for exception in self.saved.exceptions:
            rules[exception.decision].append(path_to_rule(exception.scenario))
        return {decision: self.read_rules(cells) for decision, cells in rules.items()}

    # What is allowed in one place. These work out only as much as they are asked about.

    def find_switched_on(self, box: Box) -> Region:
        """Find the part of `switched_on` that lies in a box."""
        return find_allowed(self.domain, self._find_switches(box))

    def find_chosen(self, box: Box) -> Region:
        """Find the part of `chosen` that lies in a box."""
        opened = self.find_switched_on(box) | self.allowances.within(box)
        return opened - self.block_index.find_denied_near(box)

    def find_refused(self, box: Box) -> Region:
        """Find the part of `refused` that lies in a box."""
        return Region.union_of(self.refusals.within(box).boxes) & self.domain.existing

    def is_chosen(self, scenario: Sequence[str]) -> bool:
        """Tell whether `chosen` has an existing scenario, given as its levels in the order of the domain's factors."""
        is_switched_on = all(scenario in edited for edited in self.edited_switches.values())
        is_opened = is_switched_on or scenario in self.allowances
        return is_opened and not self.block_index.select_denying(scenario)

    def _find_switches(self, box: Box) -> Switches:
        return {section_key: edited.within(box) for section_key, edited in self.edited_switches.items()}

    # Looking things up

    def find_blocked(self, blocks: Sequence[Block]) -> Region:
        """Find what these blocks still deny. Some of its scenarios may not exist."""
        index = BlockIndex(self.domain, blocks)
        return Region.union_of(index.find_denied(index.all_boxes).boxes)

    def check_covered(self, given: Mapping[str, object]) -> Scenario:
        """Return a user's scenario in the domain's order, or raise InputError unless it is one that exists."""
        scenario = self.domain.scenario(given)
        if tuple(scenario.values()) not in self.domain.existing:
            raise InputError(_("These settings do not cover that scenario."))
        return scenario

    def find_exceptions(self, decision: Decision) -> Region:
        return self._exceptions_by_decision[decision]

    def read_rules(self, rules: list[Rule]) -> Region:
        """Read saved rules. They do not overlap, so they need no cutting."""
        return Region(self.domain.read_boxes(rules))

    def write_rules(self, region: Region) -> list[Rule]:
        """Write a region for saving. Every level is spelled out, so that one which is added later is not in it."""
        return [self.domain.rule(box, spelled_out=self.domain.keys) for box in region.merged().boxes]

    # Changes

    def with_switch(self, section_key: str, levels: Rule, on: bool) -> "Preferences":
        """Set every switch of a section that has these levels, and nothing else."""
        section = self.layout.section(section_key)
        changed = self
        for box, is_on in self.list_edits(section, levels, on=on):
            changed = changed.with_edit(section, box, on=is_on)
        return changed

    def list_edits(self, section: Section, levels: Rule, *, on: bool) -> list[tuple[Box, bool]]:
        """List the boxes that a tap on a switch turns on or off, or raise InputError if there is no such switch."""
        box = self.domain.box(levels)
        for key in levels:
            if key not in section.factors:
                message = _("The section %(section)s has no switches for %(factor)s.")
                raise InputError(message % {"section": quoted(section.key), "factor": quoted(key)})
        affected = self.domain.existing.within(box)
        if not affected:
            raise InputError(_("There is no such switch."))

        *outer_factors, last_factor = section.factors
        is_an_ordered_choice = section.ordered and last_factor in levels
        if not is_an_ordered_choice:
            return [(box, on)]
        # Each item can offer other options, so the choice is made for one at a time.
        edits = []
        for path in self.domain.paths(affected, outer_factors):
            edits += self._list_ordered_edits(section, path, levels[last_factor], on=on)
        return edits

    def with_exception(self, given: Mapping[str, object], decision: Decision | None) -> "Preferences":
        """Decide one scenario, or with None leave it to the switches again."""
        scenario = self.check_covered(given)
        exceptions = [exception for exception in self.saved.exceptions if exception.scenario != scenario]
        if decision:
            exceptions.append(OwnDecision(scenario=scenario, decision=decision))
            if len(exceptions) > MAX_EXCEPTIONS:
                message = _("Settings hold at most %(limit)d exceptions. Remove one first.")
                raise InputError(message % {"limit": MAX_EXCEPTIONS})
        return self.with_saved(exceptions=exceptions)

    def with_profile(self, start: Start) -> "Preferences":
        """Begin again from a profile. The layout, the exceptions and every "never" stay."""
        begun = self.begin(self.domain, start, self.saved.layout)
        return begun.with_saved(exceptions=self.saved.exceptions, never=self.saved.never)

    def with_layout(self, key: str) -> "Preferences":
        """Move to another layout. What that cannot express is switched off."""
        layout = self.domain.layout(key)
        if layout == self.layout:
            return self
        moved = self._fit_to(layout, wanted=self.chosen.merged())
        return moved.with_saved(allowances=self.write_rules(self.allowances - moved.switched_on))

    def with_exactly(self, wanted: Region) -> "Preferences":
        """Set the switches to as much of a region as they can show, and keep the rest of it as allowances."""
        fitted = self._fit_to(self.layout, wanted.merged())
        return fitted.with_saved(allowances=self.write_rules(wanted - fitted.switched_on))

    def _list_ordered_edits(
        self, section: Section, path: Scenario, named: list[str], *, on: bool
    ) -> list[tuple[Box, bool]]:
        """Move one ordered choice. On means "up to the named levels", and off means "less than those"."""
        box = self.domain.cell(path)
        position = self.domain.position(section.factors[-1])
        offered = self.domain.existing.within(box).levels(position)
        order = [level.key for level in self.domain.factors[position].levels_in_order(offered)]
        ranks = [rank for rank, key in enumerate(order) if key in named]

        first_off = max(ranks) + 1 if on else min(ranks)
        edits = []
        if on:
            for level in order[:first_off]:
                edits.append((replace_levels(box, position, [level]), True))
        if first_off < len(order):
            edits.append((replace_levels(box, position, order[first_off:]), False))
        return edits

    def with_edit(self, section: Section, box: Box, *, on: bool) -> "Preferences":
        """Append an edit, and drop the earlier ones that it overrides completely."""
        overridden = self._find_overridden_edits(section, box)
        edits = [edit for number, edit in enumerate(self.saved.edits) if number not in overridden]
        if len(edits) >= MAX_EDITS or (len(edits) >= FEW_EDITS and self._has_short_rules()):
            # The edits so far become part of the switches. At the limit they must, so that one more fits.
            switches = {key: region.merged() for key, region in self.switches.items()}
            return self._replace_switches(self.layout, switches).with_edit(section, box, on=on)
        levels = self.domain.rule(box, spelled_out=section.factors)
        edits.append(Edit(section=section.key, levels=levels, on=on))
        return self.with_saved(edits=edits)

    def _find_overridden_edits(self, section: Section, box: Box) -> set[int]:
        """Find the positions of a section's edits that lie wholly in a box."""
        numbers = [number for number, edit in enumerate(self.saved.edits) if edit.section == section.key]
        if not numbers:
            return set()
        edits = self.edited_switches[section.key].edits
        return {numbers[number] for number in list_numbers(edits.select_inside(box, edits.all_boxes))}

    def _has_short_rules(self) -> bool:
        """Tell whether the switches as they are now could be saved without edits, and still be loaded from a file."""
        # Upgrading settings of version 1 needs their edits.
        if self.saved.version == 1:
            return False
        characters = 0
        for section in self.layout.sections:
            boxes = self.switches[section.key].boxes
            if len(boxes) > MAX_RULES:
                return False
            for key in section.factors:
                position = self.domain.position(key)
                for levels, count in Counter(box[position] for box in boxes).items():
                    characters += count * len(json.dumps({key: list(levels)}))
        return characters <= MAX_RULE_CHARACTERS

    def _fit_to(self, layout: Layout, wanted: Region) -> "Preferences":
        return self._replace_switches(layout, fit_switches(self.domain, layout, wanted))

    def _replace_switches(self, layout: Layout, switches: Switches) -> "Preferences":
        """Save these switches in place of the present ones and of all edits."""
        rules = {}
        for section in layout.sections:
            boxes = switches[section.key].boxes
            rules[section.key] = [self.domain.rule(box, spelled_out=section.factors) for box in boxes]
        return self.with_saved(layout=layout.key, switches=rules, edits=[])

    def with_saved(self, **changes: object) -> "Preferences":
        """Replace some fields of what is saved. The values are trusted, since checking them would copy every rule."""
        changed = Preferences(self.domain, self.saved.model_copy(update=changes))
        changed_fields = {name for name, value in changes.items() if value != getattr(self.saved, name)}
        # A cached property keeps its value in the instance's dictionary.
        for name, fields in FIELDS_BY_PROPERTY.items():
            if name in vars(self) and fields.isdisjoint(changed_fields):
                vars(changed)[name] = vars(self)[name]
        if "blocks" in changed_fields:
            vars(changed)["block_index"] = BlockIndex(self.domain, changed.saved.blocks, earlier=self.block_index)
        return changed
