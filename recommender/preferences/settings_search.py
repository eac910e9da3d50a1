"""Find settings by a few words, such as "camera" or "TV microphone"."""

import re
from dataclasses import dataclass
from itertools import islice, product
from typing import NamedTuple

from recommender.base.language import gettext as _
from recommender.data.decisions import normalise_value
from recommender.domain.domains import Domain, Rule, Scenario
from recommender.domain.factors import BLANK, Factor, Level
from recommender.domain.layouts import Section
from recommender.preferences.layers import Switch, build_switch
from recommender.preferences.preferences import Preferences
from recommender.preferences.summaries import name_rule

MAX_RESULTS = 30
MAX_SCREENS = 8
# Words are combined in at most this many ways, of which the first few that exist are shown.
MAX_READINGS = 200
MAX_COMBINATIONS = 4
# A shorter word that ends in "s", such as "gps", is not taken for a plural.
MIN_PLURAL_LENGTH = 4
# A shorter word names a level only as a whole, so that "the" does not name "thermostat".
MIN_PREFIX_LENGTH = 4
WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class SearchResult:
    """One level that matches a search, or several together, and the state of the settings that have them."""

    factor: Factor
    level: Level  # Of several, the first.
    label: str
    levels: Rule
    share: float  # How much of what has these levels is allowed.
    switch: Switch | None  # All the switches with these levels as one, if one section has them.
    screens: list[Scenario]  # For a single level, paths to the screens that show it, if there are few.

    @property
    def is_single(self) -> bool:
        return self.label == self.level.label


class _Meaning(NamedTuple):
    """The levels of one factor that a word names."""

    factor: str
    levels: frozenset[str]


def search_settings(preferences: Preferences, query: str) -> list[SearchResult]:
    """Find what the words name together, and then each level whose texts hold all of them."""
    words = _split_words(query)
    shown_factors = preferences.layout.shown_factors
    factors = [factor for factor in preferences.domain.factors if factor.key in shown_factors]
    rules = _combine(preferences.domain, factors, words)
    results = [_build_combined_result(preferences, rule) for rule in rules]

    levels = _find_levels(factors, words)
    if not levels and not rules:
        # In "block the camera", only one word names anything.
        for word in words:
            levels += _find_named_levels(factors, word)
    distinct = {(factor.key, level.key): (factor, level) for factor, level in levels}
    for factor, level in islice(distinct.values(), MAX_RESULTS - len(results)):
        results.append(_build_single_result(preferences, factor, level))
    return results


def _split_words(text: str) -> list[str]:
    words = []
    for word in WORD.findall(normalise_value(text)):
        # Without its last "s", a plural finds the singular too.
        words.append(word.removesuffix("s") if len(word) >= MIN_PLURAL_LENGTH else word)
    return list(dict.fromkeys(words))


def _find_levels(factors: list[Factor], words: list[str]) -> list[tuple[Factor, Level]]:
    """Find the levels whose texts hold every word. Those that have them in their label come first."""
    if not words:
        return []
    by_label = []
    by_other_texts = []
    for factor in factors:
        for level in factor.levels:
            texts = " ".join([_list_names(level), level.phrase, level.help])
            if level.key == BLANK or not _holds_all(texts, words):
                continue
            if _holds_all(level.label, words):
                by_label.append((factor, level))
            else:
                by_other_texts.append((factor, level))
    return by_label + by_other_texts


def _list_names(level: Level) -> str:
    return " ".join([level.label, level.key, level.short, level.noun, level.heading, level.also])


def _holds_all(text: str, words: list[str]) -> bool:
    comparable = normalise_value(text)
    return all(word in comparable for word in words)


def _find_named_levels(factors: list[Factor], word: str) -> list[tuple[Factor, Level]]:
    """Find the levels that a word names."""
    # Translators: words that a search ignores.
    small_words = _("a an and are at be by can data for from in is it may me my no not of on or the to use you your")
    if word in small_words.split():
        return []
    named = []
    for factor in factors:
        for level in factor.levels:
            names = _list_names(level)
            if word in normalise_value(names) and _is_among(word, _split_words(names)):
                named.append((factor, level))
    return named


def _is_among(word: str, names: list[str]) -> bool:
    if len(word) < MIN_PREFIX_LENGTH:
        return word in names
    return any(name.startswith(word) for name in names)


def _combine(domain: Domain, factors: list[Factor], words: list[str]) -> list[Rule]:
    """Find the rules in which each word that names anything has its part, and which span several factors."""
    meanings_by_word = [meanings for word in words if (meanings := _list_meanings(factors, word))]
    # "Voice assistant" is one thing, and not some voice together with some assistant.
    if len(meanings_by_word) < 2 or _has_label_with(factors, words):
        return []
    rules: list[Rule] = []
    for reading in islice(product(*meanings_by_word), MAX_READINGS):
        levels_by_factor: dict[str, frozenset[str]] = {}
        for meaning in reading:
            # Two words for the same factor narrow each other, as in "voice mood".
            levels_by_factor[meaning.factor] = levels_by_factor.get(meaning.factor, meaning.levels) & meaning.levels
        box = domain.box(levels_by_factor)
        rule = domain.rule(box, spelled_out=levels_by_factor)
        if len(rule) > 1 and rule not in rules and domain.existing.within(box):
            rules.append(rule)
    return rules[:MAX_COMBINATIONS]


def _has_label_with(factors: list[Factor], words: list[str]) -> bool:
    return any(_holds_all(level.label, words) for _factor, level in _find_levels(factors, words))


def _list_meanings(factors: list[Factor], word: str) -> list[_Meaning]:
    keys_by_factor: dict[str, set[str]] = {}
    for factor, level in _find_named_levels(factors, word):
        keys_by_factor.setdefault(factor.key, set()).add(level.key)
    return [_Meaning(factor, frozenset(keys)) for factor, keys in keys_by_factor.items()]


def _build_combined_result(preferences: Preferences, rule: Rule) -> SearchResult:
    domain = preferences.domain
    factor = domain.factor(next(iter(rule)))
    section = _find_simplest_section(preferences, set(rule))
    return SearchResult(
        factor=factor,
        level=factor.level(rule[factor.key][0]),
        label=name_rule(domain, rule),
        levels=rule,
        share=_compute_allowed_share(preferences, rule),
        switch=build_switch(preferences, section, rule) if section else None,
        screens=[],
    )


def _build_single_result(preferences: Preferences, factor: Factor, level: Level) -> SearchResult:
    domain = preferences.domain
    section = _find_simplest_section(preferences, {factor.key})
    assert section
    levels = {factor.key: [level.key]}
    if factor.nested_in in section.factors:
        levels[factor.nested_in] = [level.within]

    with_level = domain.existing.within(domain.box(levels))
    outer_factors = section.factors[: section.factors.index(factor.key)]
    screens = list(islice(domain.paths(with_level, outer_factors), MAX_SCREENS + 1))
    return SearchResult(
        factor=factor,
        level=level,
        label=level.label,
        levels=levels,
        share=_compute_allowed_share(preferences, levels),
        switch=build_switch(preferences, section, levels),
        screens=screens if len(screens) <= MAX_SCREENS else [],
    )


def _find_simplest_section(preferences: Preferences, factor_keys: set[str]) -> Section | None:
    sections = [section for section in preferences.layout.sections if factor_keys <= set(section.factors)]
    return min(sections, key=lambda section: len(section.factors), default=None)


def _compute_allowed_share(preferences: Preferences, levels: Rule) -> float:
    box = preferences.domain.box(levels)
    return preferences.allowed.within(box).size / max(preferences.domain.existing.within(box).size, 1)
