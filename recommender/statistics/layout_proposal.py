"""Layouts that researchers make: proposing one from the effects in their data, building it, and keeping it current."""

import hashlib
from collections.abc import Mapping, Sequence
from math import prod

from recommender.domain.domains import MAX_SIDE_SWITCHES, Domain
from recommender.domain.layouts import Layout, Section
from recommender.statistics.estimates import SignificanceTest

# This begins the key of a layout that a researcher made.
OWN_KEY_PREFIX = "own-"
KEY_DIGITS = 6


def propose_sections(
    factor_tests: Sequence[SignificanceTest],
    interaction_tests: Sequence[SignificanceTest],
    level_counts: Mapping[str, int],
) -> list[list[str]]:
    """Return the factors of each section. Factors that interact share one, and those without effect are left out.

    Sections, and the factors within each, follow the order of `factor_tests`. A factor that was not tested stays.
    """
    sections = []
    for test in factor_tests:
        if test.is_significant or test.p is None:
            sections.append({test.terms[0]})
    for test in interaction_tests:
        if test.is_significant:
            sections = _join_sections(sections, set(test.terms))
    sections = _merge_until_they_fit(sections, level_counts)

    order = [test.terms[0] for test in factor_tests]
    ordered_sections = [sorted(section, key=order.index) for section in sections]
    return sorted(ordered_sections, key=lambda section: order.index(section[0]))


def _join_sections(sections: list[set[str]], factors: set[str]) -> list[set[str]]:
    """Put the factors into one section, together with everything that shared a section with any of them."""
    untouched = []
    joined = set(factors)
    for section in sections:
        if section & factors:
            joined |= section
        else:
            untouched.append(section)
    return [*untouched, joined]


def _merge_until_they_fit(sections: list[set[str]], level_counts: Mapping[str, int]) -> list[set[str]]:
    """Merge the two largest sections for as long as there are too many switches beside the largest."""

    def count_switches(section: set[str]) -> int:
        return prod(level_counts[factor] for factor in section)

    by_size = sorted(sections, key=count_switches)
    while sum(count_switches(section) for section in by_size[:-1]) > MAX_SIDE_SWITCHES:
        largest = by_size.pop()
        by_size[-1] = by_size[-1] | largest
    return by_size


def build_layout(domain: Domain, factors_by_section: Sequence[Sequence[str]]) -> Layout:
    """Make a layout of these sections, or raise InputError if it does not suit the domain."""
    sections = []
    for number, factors in enumerate(factors_by_section, start=1):
        sections.append(Section.read({"key": f"part-{number}", "label": "", "factors": factors}))

    # People's saved switches depend on what each section holds, so other content must mean another key.
    content = repr([list(factors) for factors in factors_by_section])
    key = OWN_KEY_PREFIX + hashlib.sha256(content.encode()).hexdigest()[:KEY_DIGITS]
    layout = _label_by_factors(Layout.read({"key": key, "label": "", "sections": sections}), domain)
    return domain.with_layout(layout).layout(key)


def move_factor_first(domain: Domain, factor: str) -> Domain:
    """Lead every layout that has the factor with it. Switches are stored by section and factor, so none changes."""
    layouts = []
    for layout in domain.layouts:
        sections = []
        for section in layout.sections:
            # False sorts first, and the rest keep their order.
            factors = sorted(section.factors, key=lambda key: key != factor)
            sections.append(section.with_changes(factors=factors))
        sections.sort(key=lambda section: factor not in section.factors)
        layouts.append(layout.with_changes(sections=sections))
    return relabel_own_layouts(domain.with_changes(layouts=layouts))


def relabel_own_layouts(domain: Domain) -> Domain:
    """Label a researcher's layouts again. They are named after their factors, whose labels can be edited."""
    layouts = []
    for layout in domain.layouts:
        if layout.key.startswith(OWN_KEY_PREFIX):
            layouts.append(_label_by_factors(layout, domain))
        else:
            layouts.append(layout)
    return domain.with_changes(layouts=layouts)


def _label_by_factors(layout: Layout, domain: Domain) -> Layout:
    """Name each section after its first factor, and the layout after its sections."""
    sections = [section.with_changes(label=domain.factor(section.factors[0]).label) for section in layout.sections]
    label = " · ".join(section.label for section in sections)
    return layout.with_changes(label=label, sections=sections)
