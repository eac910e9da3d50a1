"""What one screen of a section shows: a switch for each level of one factor, each on, off or mixed.

A section can have thousands of switches, so it is shown in *layers*, one factor at a time. A *path* holds the levels
that were chosen on the way to a layer. In a section with the factors what, who and purpose:

    {}                                 a row for each level of what
    {"what": "camera"}                 a row for each level of who
    {"what": "camera", "who": "tv"}    a row for each level of purpose

A row's switch stands for all the switches beneath it, and is mixed if they differ.
"""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.domain.domains import Domain, Rule, Scenario, path_to_rule
from recommender.domain.factors import BLANK, Factor, Level
from recommender.domain.layouts import Section
from recommender.domain.regions import Region
from recommender.preferences.preferences import Preferences
from recommender.preferences.switch_overrides import find_shown_on, list_notes
from recommender.preferences.verdicts import name_switch

SwitchState = Literal["on", "off", "mixed"]

# The last two factors share a screen, as a grid, if they fit a phone.
GRID_ROWS = 12
GRID_COLUMNS = 4


@dataclass(frozen=True)
class Switch:
    """A switch on a screen. It stands for all of its section's switches that have these levels."""

    section: Section
    levels: Rule
    name: str
    state: SwitchState
    blocked_by: str  # If it is on and yet allows nothing, the name of what is off in other sections.
    exceptions: int  # How many of the person's exceptions lie beneath it.
    is_never: bool = False  # A "never" covers all of it, so no tap on it could allow anything.
    is_asking: bool = False  # It allows nothing, and some of it is denied only until the person says.
    notes: list[str] = field(default_factory=list)  # What else outranks it.


@dataclass(frozen=True)
class Row:
    """One level of a layer's factor, with its switch."""

    level: Level
    switch: Switch
    path: Scenario
    opens: bool  # Whether it links to a layer beneath.
    fixed: list[tuple[Factor, Level]]  # Inner factors that have only one level here, and so get no layer.
    cells: list["Row"] = field(default_factory=list)  # The layer beneath, if it is shown in place.


@dataclass(frozen=True)
class Group:
    """Neighbouring rows that have the same heading. Rows without a heading have no switch in common."""

    label: str
    switch: Switch | None
    rows: list[Row]


@dataclass(frozen=True)
class Layer:
    """One screen of a section."""

    section: Section
    path: Scenario
    factor: Factor  # Its levels are the rows.
    whole: Switch  # The switch for everything on the screen.
    groups: list[Group]
    inner: Factor | None  # The factor of the rows' cells.
    is_first: bool  # It is the first screen of its section.

    @property
    def rows(self) -> list[Row]:
        rows = []
        for group in self.groups:
            rows += group.rows
        return rows

    @property
    def ordered(self) -> bool:
        """Whether the rows are one ordered choice, and not separate switches."""
        return self.section.ordered and self.factor.key == self.section.factors[-1]


def find_state(switched_on: Region, existing: Region) -> SwitchState:
    """Tell whether all, none or some of the existing scenarios are switched on."""
    count = (switched_on & existing).size
    if count == 0:
        return "off"
    if count == existing.size:
        return "on"
    return "mixed"


def build_switch(preferences: Preferences, section: Section, levels: Rule) -> Switch:
    """Build the one switch that stands for all of a section's switches with these levels."""
    domain = preferences.domain
    box = domain.box(levels)
    existing = domain.existing.within(box)
    is_never = bool(existing) and preferences.never.within(box).size == existing.size
    switched_on = Region() if is_never else find_shown_on(preferences, section, box)
    is_blocked = switched_on and not preferences.switched_on.within(box) and not preferences.chosen.within(box)
    return Switch(
        section=section,
        levels=levels,
        name=name_switch(domain, section, levels),
        state=find_state(switched_on, existing),
        blocked_by=_name_blocker(preferences, section, switched_on) if is_blocked else "",
        exceptions=_count_exceptions(preferences, levels),
        is_never=is_never,
        is_asking=bool(preferences.asking.within(box)) and not preferences.allowed.within(box),
        notes=list_notes(preferences, box, switched_on),
    )


def _count_exceptions(preferences: Preferences, levels: Rule) -> int:
    count = 0
    for exception in preferences.saved.exceptions:
        is_beneath = all(exception.scenario[key] in levels[key] for key in levels)
        if is_beneath and tuple(exception.scenario.values()) not in preferences.never:
            count += 1
    return count


def _name_blocker(preferences: Preferences, section: Section, switched_on: Region) -> str:
    """Name the switch of another section that blocks all these scenarios, or else the sections that do together."""
    domain = preferences.domain
    other_sections = [other for other in preferences.layout.sections if other != section]
    for other in other_sections:
        if preferences.switches[other.key] & switched_on:
            continue
        levels = {}
        for key in other.factors:
            occurring = switched_on.levels(domain.position(key))
            if len(occurring) < len(domain.factor(key).keys):
                levels[key] = sorted(occurring)
        return name_switch(domain, other, levels)
    labels = [other.label for other in other_sections if not switched_on <= preferences.switches[other.key]]
    conjunction = _("and")
    return f" {conjunction} ".join(labels)


def build_layer(preferences: Preferences, section: Section, path: Scenario) -> Layer:
    """Build the screen that is reached by `path`, which has a level for each of the section's first factors."""
    domain = preferences.domain
    varying = _find_varying_factors(domain, section, path)
    follows_the_section = set(path) == set(section.factors[: len(path)])
    leads_past_the_last_screen = path and not varying
    if not follows_the_section or leads_past_the_last_screen:
        raise InputError(_("There is no such screen."))

    factor = varying[0] if varying else domain.factor(section.factors[0])
    path = _extend_path(domain, section, path, up_to=factor)
    inner = _choose_inner_factor(domain, section, path, varying)

    groups = []
    for heading, levels in groupby(_list_levels(domain, path, factor), key=lambda level: level.heading):
        rows = [_build_row(preferences, section, path | {factor.key: level.key}, factor, inner) for level in levels]
        group_switch = None
        if heading:
            group_levels = path_to_rule(path) | {factor.key: [row.level.key for row in rows]}
            group_switch = build_switch(preferences, section, group_levels)
        groups.append(Group(heading, group_switch, rows))

    # A section that has a parent is first shown beneath one of the parent's switches.
    parent = preferences.layout.parent_of(section)
    first_depth = len(parent.factors) if parent else 0
    return Layer(
        section=section,
        path=path,
        factor=factor,
        whole=build_switch(preferences, section, path_to_rule(path)),
        groups=groups,
        inner=inner,
        is_first=len(path) == first_depth,
    )


def _extend_path(domain: Domain, section: Section, path: Scenario, up_to: Factor) -> Scenario:
    """Add the factors before `up_to`. Each has a single level here, and so needs no screen of its own."""
    extended = dict(path)
    for key in section.factors[len(path) : section.factors.index(up_to.key)]:
        only_level = _list_levels(domain, path, domain.factor(key))[0]
        extended[key] = only_level.key
    return extended


def _choose_inner_factor(domain: Domain, section: Section, path: Scenario, varying: list[Factor]) -> Factor | None:
    """Choose the factor to show inside the rows, if only two are left and they fit one screen."""
    if len(varying) != 2:
        return None
    outer, inner = varying
    row_count = len(_list_levels(domain, path, outer))
    column_count = len(_list_levels(domain, path, inner))
    fits_a_grid = row_count <= GRID_ROWS and column_count <= GRID_COLUMNS
    if section.ordered or fits_a_grid:
        return inner
    return None


def _build_row(preferences: Preferences, section: Section, path: Scenario, factor: Factor, inner: Factor | None) -> Row:
    domain = preferences.domain
    varying = _find_varying_factors(domain, section, path)
    cells = []
    if inner and varying:
        for level in _list_levels(domain, path, inner):
            cells.append(_build_row(preferences, section, path | {inner.key: level.key}, inner, inner=None))
    return Row(
        level=factor.level(path[factor.key]),
        switch=build_switch(preferences, section, path_to_rule(path)),
        path=path,
        opens=bool(varying) and not cells,
        fixed=_list_fixed_levels(domain, section, path, varying),
        cells=cells,
    )


def _list_fixed_levels(
    domain: Domain, section: Section, path: Scenario, varying: list[Factor]
) -> list[tuple[Factor, Level]]:
    """List the factors beyond a path that have a single level there, each with that level unless it is blank."""
    fixed = []
    for key in section.factors:
        factor = domain.factor(key)
        if key in path or factor in varying:
            continue
        for level in _list_levels(domain, path, factor):
            if level.key != BLANK:
                fixed.append((factor, level))
    return fixed


def find_screen_path(domain: Domain, section: Section, path: Scenario) -> Scenario:
    """Find the path of the screen that shows the switch at `path`."""
    keys = [key for key in section.factors if key in path]
    # It is the nearest screen above the switch on which there is still something to choose.
    for depth in reversed(range(1, len(keys))):
        screen_path = {key: path[key] for key in keys[:depth]}
        if _find_varying_factors(domain, section, screen_path):
            return screen_path
    return {}


def build_child_switches(preferences: Preferences, row: Row) -> list[Switch]:
    """Build a switch for each other section that is shown under this row."""
    parent = row.switch.section
    if len(row.path) < len(parent.factors):
        return []
    layout = preferences.layout
    children = [section for section in layout.sections if layout.parent_of(section) == parent]
    return [build_switch(preferences, section, row.switch.levels) for section in children]


def _list_levels(domain: Domain, path: Scenario, factor: Factor) -> list[Level]:
    """List the levels of a factor that exist along a path."""
    existing = domain.existing.within(domain.cell(path))
    return factor.levels_in_order(existing.levels(domain.position(factor.key)))


def _find_varying_factors(domain: Domain, section: Section, path: Scenario) -> list[Factor]:
    """List the section's factors that still have several levels along a path."""
    existing = domain.existing.within(domain.cell(path))
    return [domain.factor(key) for key in section.factors if len(existing.levels(domain.position(key))) > 1]
