"""Decide one scenario, from the same switches that the screens show, and say which switch decided it.

A device waits for this. So the scenario is looked up in what is saved, and no region of all the settings is built.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from recommender.base.language import gettext as _
from recommender.base.language import join_words
from recommender.domain.box_index import list_numbers
from recommender.domain.domains import Domain, Rule, Scenario, path_to_rule
from recommender.domain.factors import BLANK, Factor, Level
from recommender.domain.layouts import Section
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Decision
from recommender.preferences.summaries import name_rule

# A switch for more levels than this names the first ones, and counts the rest.
MAX_NAMED_LEVELS = 3


@dataclass(frozen=True)
class SwitchLocation:
    """Where a switch is: its section, and the levels that lead to it."""

    section: Section
    path: Scenario


@dataclass(frozen=True)
class Verdict:
    """A decision, with a sentence that explains it and the switches that the sentence names."""

    decision: Decision
    because: str
    switches: list[SwitchLocation] = field(default_factory=list)
    ask: bool = False  # It is denied only until the person says.


def decide(preferences: Preferences, given: Mapping[str, object]) -> Verdict:
    """Decide a user's scenario. "Never" comes first, and then an exception. Otherwise the settings must allow it."""
    domain = preferences.domain
    scenario = domain.scenario(given)
    levels = tuple(scenario.values())
    if covering := preferences.never_index.select_containing(levels):
        oldest = next(list_numbers(covering))
        name = name_rule(domain, preferences.saved.never[oldest])
        return Verdict("deny", _("You said never to “%(name)s”.") % {"name": name})
    if decision := _find_exception(preferences, levels):
        return Verdict(decision, _("You decided exactly this yourself."))
    if levels not in domain.existing:
        return Verdict("deny", _("These settings do not cover that, so it is blocked."))

    if is_asking(preferences, levels):
        return Verdict("deny", _("This is blocked until you say whether you allow it."), ask=True)
    by_switches = _decide_by_switches(preferences, scenario)
    is_allowed = preferences.is_chosen(levels)
    if is_allowed == (by_switches.decision == "allow"):
        return by_switches
    if is_allowed:
        return Verdict("allow", _("Your settings allow this, although no single switch shows it."))
    return Verdict("deny", _("You blocked this yourself."))


def is_asking(preferences: Preferences, levels: Sequence[str]) -> bool:
    """Tell whether a scenario is in `preferences.asking`, without working out the rest of that region."""
    if levels not in preferences.marked or levels not in preferences.domain.existing:
        return False
    if preferences.never_index.select_containing(levels) or _find_exception(preferences, levels):
        return False
    is_refused = preferences.block_index.select_denying(levels) & preferences.block_index.refusing
    return not is_refused and not preferences.is_chosen(levels)


def _find_exception(preferences: Preferences, levels: Sequence[str]) -> Decision | None:
    if levels in preferences.find_exceptions("deny"):
        return "deny"
    if levels in preferences.find_exceptions("allow"):
        return "allow"
    return None


def _decide_by_switches(preferences: Preferences, scenario: Scenario) -> Verdict:
    """Allow a scenario if its switch is on in every section."""
    domain = preferences.domain
    levels = tuple(scenario.values())
    sections = preferences.layout.sections
    for section in sections:
        if levels not in preferences.edited_switches[section.key]:
            blocker = _find_outermost_off(preferences, section, scenario)
            because = _("%(switch)s is switched off.") % {"switch": _quote_switch(domain, blocker)}
            return Verdict("deny", because, [blocker])

    locations = []
    for section in sections:
        path = {key: scenario[key] for key in section.factors}
        locations.append(SwitchLocation(section, path))
    names = [_quote_switch(domain, location) for location in locations]
    because = _("Switched on: %(switches)s.") % {"switches": join_words(names, _("and"))}
    return Verdict("allow", because, locations)


def _find_outermost_off(preferences: Preferences, section: Section, scenario: Scenario) -> SwitchLocation:
    """Find the first switch on the way through a section's screens that has nothing on beneath it.

    The scenario's own switch is off. The search goes outwards from there, since a narrow part is quick to look through.
    """
    domain = preferences.domain
    switched_on = preferences.edited_switches[section.key]
    path = {key: scenario[key] for key in section.factors}
    while len(path) > 1:
        outer_path = dict(list(path.items())[:-1])
        beneath = domain.existing.within(domain.cell(outer_path))
        if any(switched_on.overlaps(box) for box in beneath.boxes):
            break
        path = outer_path
    return SwitchLocation(section, path)


def _quote_switch(domain: Domain, location: SwitchLocation) -> str:
    name = name_switch(domain, location.section, path_to_rule(location.path))
    return f"“{name}”"


class _Step(NamedTuple):
    """One screen on the way to a switch: the label of its factor, and of what is chosen there."""

    factor: str
    choice: str


def name_switch(domain: Domain, section: Section, levels: Rule) -> str:
    """Name a switch by the labels that a person follows to reach it, such as its section, sensor and device."""
    steps = []
    for key in section.factors:
        if key not in levels:
            continue
        factor = domain.factor(key)
        chosen = factor.levels_in_order(set(levels[key]) - {BLANK})
        if chosen:
            steps.append(_Step(factor.label, _name_levels(factor, chosen)))
    if not steps:
        return section.label

    choices = " › ".join(step.choice for step in steps)
    if len(section.factors) < len(domain.factors):
        return f"{section.label}: {choices}"
    if domain.checklist:
        return choices
    # With no section's label before it, a level such as “removed” means little without its factor.
    return " › ".join(f"{step.factor}: {step.choice}" for step in steps)


def _name_levels(factor: Factor, chosen: list[Level]) -> str:
    """Name one level by its label, all the levels under a heading by that, and any others by a list."""
    if len(chosen) == 1:
        return chosen[0].label
    heading = chosen[0].heading
    under_heading = [level for level in factor.levels if level.heading == heading]
    if heading and chosen == under_heading:
        return heading
    labels = [level.label for level in chosen]
    return join_words(labels, _("and"), most=MAX_NAMED_LEVELS)
