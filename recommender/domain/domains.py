"""An area of settings: its factors, the scenarios that exist, and its layouts.

Stored documents name scenarios by keys, and set operations work on boxes. A domain converts between them:

    scenario  {"who": "doctor", "what": "voice"}    one level of each factor
    path      {"who": "doctor"}                     one level of some factors; `cell` makes its box
    rule      {"what": ["photos", "voice"]}         some levels of some factors; `box` and `rule` convert
    rules     [{"who": ["doctor"]}, {"what": ...}]  whatever any of them allows; `region` makes their region
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from math import prod
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from recommender.base.documents import Document, read_null
from recommender.base.errors import InputError, place_errors_at
from recommender.base.language import gettext as _
from recommender.base.language import quoted
from recommender.domain.distances import Ladder, list_option_ladders
from recommender.domain.factors import BLANK, Factor, require_unique
from recommender.domain.layouts import Layout, Section
from recommender.domain.map_axes import MapAxes
from recommender.domain.regions import Box, Region

# The levels that each factor may have. A factor that is left out may have any.
Rule = dict[str, list[str]]
# A level for each factor. A path, which names only some factors, has the same type.
Scenario = dict[str, str]

# Fitting a profile to a layout tries every state of the switches outside its largest section.
MAX_SIDE_SWITCHES = 10
# A question offers each level of the ordered factor as an answer.
MAX_ORDERED_LEVELS = 10

# The positions of a checklist's factors. Any after these two are options of an item, such as how often.
GROUP_POSITION = 0
ITEM_POSITION = 1


def path_to_rule(path: Mapping[str, str]) -> Rule:
    """Make the rule that allows only the levels of a path or scenario."""
    return {key: [level] for key, level in path.items()}


class Feature(Document):
    """Something a person gets in return for allowing certain scenarios."""

    label: str
    needs: Rule


# The OpenAPI schema would print a docstring here. See the module's.
class Domain(Document):
    version: Literal[1] = 1
    key: str
    name: str
    summary: str = ""  # One sentence under its name on the home page.
    credit: str = ""  # Where its scenarios come from.
    note: str = ""  # What a visitor should know about its map, such as who made the groups.
    icon: str = ""
    lead: str = ""  # The words before a rule's clauses, such as "when data".
    sentence: str = ""  # One scenario, with {factor} for each level.
    # An interview's question, with {factor} for a level and {factor.noun} for its data. It leaves out the ordered
    # factor, whose levels are the answers. A part in [brackets] is dropped if a level in it is `absent`.
    question: str = ""
    checklist: bool = False  # It is a list of permissions: the first factor is the group, and the second the item.
    factors: tuple[Factor, ...] = Field(min_length=1)
    scenarios: tuple[tuple[str, ...], ...] = ()  # If given, only these exist.
    # If given, questions are only about these, which make sense in daily life. The first opens an interview.
    everyday: tuple[Rule, ...] = ()
    layouts: tuple[Layout, ...] = Field(min_length=1)
    map: Annotated[MapAxes | None, BeforeValidator(read_null)] = None  # Without it, Privet chooses the axes.
    features: tuple[Feature, ...] = ()  # A profile's card lists those that a person would go without.

    @model_validator(mode="after")
    def _check_parts_agree(self) -> Self:
        require_unique(self.keys, "factor")
        require_unique((layout.key for layout in self.layouts), "layout")
        if self.checklist and len(self.factors) < 2:
            raise InputError("A checklist needs a factor for its groups and one for its items.")
        for number, layout in enumerate(self.layouts):
            with place_errors_at("layouts", number):
                self._require_few_side_switches(layout)  # Also raises for an unknown factor.
        for number, feature in enumerate(self.features):
            with place_errors_at("features", number):
                self.box(feature.needs)  # Raises for an unknown factor or level.
        for number, rule in enumerate(self.everyday):
            with place_errors_at("everyday", number):
                self.box(rule)
        self._check_ordered_factor()
        if self.map:
            with place_errors_at("map"):
                self.box(self.map.named_levels)
        if not self.existing:
            raise InputError("No scenario exists in this domain.")
        return self

    def _check_ordered_factor(self) -> None:
        if sum(factor.ordered for factor in self.factors) > 1:
            raise InputError("Only one factor can say how far data goes.")
        if self.ordered_factor and len(self.ordered_factor.levels) > MAX_ORDERED_LEVELS:
            raise InputError(f"The factor that says how far data goes can have at most {MAX_ORDERED_LEVELS} levels.")

    def _require_few_side_switches(self, layout: Layout) -> None:
        side_sections = self.side_sections(layout)
        count = sum(self._count_switches(section, ignoring=layout.shared_factors) for section in side_sections)
        if count > MAX_SIDE_SWITCHES:
            raise InputError(
                f"Outside its largest section, the layout {quoted(layout.key)} may have at most "
                f"{MAX_SIDE_SWITCHES} switches for each combination of the factors that all sections share."
            )

    # Factors

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """The keys of the factors, in order."""
        return tuple(factor.key for factor in self.factors)

    def position(self, key: str) -> int:
        """Look up a factor's position, which is also its place in every box, or raise InputError."""
        position = self._positions.get(key)
        if position is None:
            message = _("%(name)s is not a factor here. The factors are: %(known)s.")
            raise InputError(message % {"name": quoted(key), "known": ", ".join(self.keys)})
        return position

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {key: position for position, key in enumerate(self.keys)}

    def factor(self, key: str) -> Factor:
        """Look up a factor, or raise InputError."""
        return self.factors[self.position(key)]

    # How far data goes

    @cached_property
    def ordered_factor(self) -> Factor | None:
        """The factor whose levels say how far data goes, if there is one."""
        for factor in self.factors:
            if factor.ordered:
                return factor
        return None

    def extend_further(self, box: Box) -> Box:
        """Add to a box the same things going further."""
        for ladder in self._ladders:
            box = ladder.extend_further(box)
        return box

    def extend_nearer(self, box: Box) -> Box:
        """Add to a box the same things going less far."""
        for ladder in self._ladders:
            box = ladder.extend_nearer(box)
        return box

    @cached_property
    def _ladders(self) -> list[Ladder]:
        """The levels that go ever further: the ordered factor's or, in a checklist, each item's options."""
        if self.ordered_factor:
            return [Ladder(self.position(self.ordered_factor.key), self.ordered_factor.keys)]
        last_position = len(self.factors) - 1
        has_options = self.checklist and last_position > ITEM_POSITION
        if has_options and any(section.ordered for section in self.layout().sections):
            return list_option_ladders(self.factors[last_position], last_position)
        return []

    # The scenarios that exist

    @cached_property
    def full_box(self) -> Box:
        """The box with every level of every factor. Some of its scenarios may not exist."""
        return tuple(factor.key_set for factor in self.factors)

    @cached_property
    def existing(self) -> Region:
        """The scenarios that screens and questions offer. A list of scenarios, or nesting, rules others out."""
        region = self._build_listed_region() if self.scenarios else Region((self.full_box,))
        for factor in self.factors:
            if factor.nested_in:
                region &= self._build_nested_region(factor)
        return region.merged()

    def _build_listed_region(self) -> Region:
        if any(len(levels) != len(self.keys) for levels in self.scenarios):
            raise InputError(f"Each listed scenario needs a level of {', '.join(self.keys)}, in that order.")
        boxes = []
        for levels in dict.fromkeys(self.scenarios):
            scenario = dict(zip(self.keys, levels, strict=True))
            boxes.append(self.cell(scenario))
        return Region(tuple(boxes))

    def _build_nested_region(self, factor: Factor) -> Region:
        """Build the region in which each level of a nested factor occurs only with its own parent level."""
        pairs = [(level.within, level.key) for level in factor.levels if level.key != BLANK]
        if BLANK in factor.keys:
            # A parent level that has no levels of its own still exists, with the blank one.
            parents_with_levels = {parent for parent, _level in pairs}
            for parent in self.factor(factor.nested_in).keys:
                if parent not in parents_with_levels:
                    pairs.append((parent, BLANK))
        boxes = [self.cell({factor.nested_in: parent, factor.key: level}) for parent, level in pairs]
        return Region(tuple(boxes))

    def scope(self, group: str = "") -> Region:
        """Return the existing scenarios of one group of a checklist or, without a group, all of them."""
        if not group:
            return self.existing
        return self.existing.within(self.cell({self.keys[GROUP_POSITION]: group}))

    # Layouts

    def layout(self, key: str | None = None) -> Layout:
        """Look up a layout, or raise InputError. Without a key it is the first, which is the default."""
        for layout in self.layouts:
            if not key or layout.key == key:
                return layout
        raise InputError(_("There is no layout %(key)s.") % {"key": quoted(key)})

    def with_layout(self, layout: Layout) -> Self:
        """Return the domain with this layout added, unless it has one with the same key."""
        if any(known.key == layout.key for known in self.layouts):
            return self
        return self.with_changes(layouts=[*self.layouts, layout])

    def largest_section(self, layout: Layout) -> Section:
        """Find the section that has the most switches."""
        return max(layout.sections, key=self._count_switches)

    def side_sections(self, layout: Layout) -> list[Section]:
        """List the sections other than the largest."""
        largest = self.largest_section(layout)
        return [section for section in layout.sections if section != largest]

    def _count_switches(self, section: Section, ignoring: Sequence[str] = ()) -> int:
        return prod(len(self.factor(key).levels) for key in section.factors if key not in ignoring)

    # Between keys and boxes

    def box(self, rule: Mapping[str, Collection[str]]) -> Box:
        """Convert a rule to a box. An unknown factor or level raises InputError."""
        return self._build_box(rule, self._read_condition)

    def read_boxes(self, rules: Iterable[Mapping[str, Collection[str]]]) -> tuple[Box, ...]:
        """Convert rules to boxes, which share each set of levels that several of them have."""
        read_condition = cache(self._read_condition)
        return tuple(self._build_box(rule, read_condition) for rule in rules)

    def _build_box(self, rule: Mapping[str, Collection[str]], read: Callable[..., tuple[int, frozenset[str]]]) -> Box:
        box = list(self.full_box)
        for key, levels in rule.items():
            position, level_set = read(key, *levels)
            box[position] = level_set
        return tuple(box)

    def _read_condition(self, key: str, *levels: str) -> tuple[int, frozenset[str]]:
        position = self.position(key)
        return position, self.factors[position].read_keys(levels)

    def cell(self, levels: Mapping[str, str]) -> Box:
        """Build the box that has one level of each named factor, and every level of the others."""
        return self.box(path_to_rule(levels))

    def region(self, rules: Iterable[Rule]) -> Region:
        """Build the region that any of the rules allows. It can hold scenarios that do not exist."""
        return Region.union_of(self.read_boxes(rules))

    def rule(self, box: Box, spelled_out: Iterable[str] = ()) -> Rule:
        """Convert a box to a rule. A factor that may have any level is left out, unless it is in `spelled_out`."""
        rule = {}
        for factor, levels in zip(self.factors, box, strict=True):
            is_restricted = len(levels) < len(factor.keys)
            if is_restricted or factor.key in spelled_out:
                rule[factor.key] = factor.sort_keys(levels)
        return rule

    def paths(self, region: Region, keys: Sequence[str]) -> Iterator[Scenario]:
        """Yield each combination of these factors' levels that occurs in a region, in the domain's order."""
        if not keys:
            yield {}
            return
        first_key, *other_keys = keys
        occurring = region.levels(self.position(first_key))
        for level in self.factor(first_key).levels_in_order(occurring):
            step = {first_key: level.key}
            for rest in self.paths(region.within(self.cell(step)), other_keys):
                yield step | rest

    def scenario(self, given: Mapping[str, object]) -> Scenario:
        """Check that a user's scenario has a known level of every factor, and return it in the domain's order.

        An optional factor may be left out only where it has no level but the blank one. Whether the scenario
        exists is not checked.
        """
        for key in given:
            self.position(key)  # Raises for an unknown factor.
        scenario: Scenario = {}
        for factor in self.factors:
            level = given.get(factor.key)
            if level not in (None, BLANK):
                scenario[factor.key] = factor.level(level).key
            elif self._is_unused(factor, scenario):
                scenario[factor.key] = BLANK
            else:
                raise InputError(_("The scenario has no level for %(factor)s.") % {"factor": quoted(factor.key)})
        return scenario

    def _is_unused(self, factor: Factor, path: Scenario) -> bool:
        """Tell whether a factor is optional, and no scenario along this path has another level than the blank one."""
        if BLANK not in factor.keys:
            return False
        possible_levels = self.existing.within(self.cell(path)).levels(self.position(factor.key))
        return possible_levels <= {BLANK}
