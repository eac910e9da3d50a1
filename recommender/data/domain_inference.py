"""Work out a domain from a data set alone, so that what is learned from it can be offered as settings."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from math import prod

import numpy as np

from recommender import builtin
from recommender.base.language import capitalise
from recommender.data.decisions import Decisions
from recommender.domain.annotations import copy_annotations, overlay_words
from recommender.domain.domains import Domain
from recommender.domain.factors import Factor, Level
from recommender.domain.layouts import Layout, Section

MAX_LISTED_SCENARIOS = 2000
# Below this chance that one more decision would be about a new scenario, the study had a fixed list of them.
MAX_CHANCE_OF_A_NEW_SCENARIO = 0.02


def infer_domain(data: Decisions, key: str = "data", name: str = "Data", words: Domain | None = None) -> Domain:
    """Build a domain with the data's factors and levels, and one layout that has a switch for each scenario.

    Its annotations come from the domain `words`, or else from the built-in domain that the data is about, if any.
    """
    group_and_item = find_checklist_factors(data)
    if group_and_item:
        order = list(group_and_item)
    else:
        # Screens lead with the most influential factor, and so do sentences.
        order = sorted(data.factors, key=lambda factor: -information_gain(data, factor))

    factors = [_build_factor(factor, data.factors[factor]) for factor in order]
    only_some_exist = group_and_item or _has_a_fixed_list(data)
    section = Section(key="all", label="What is allowed", factors=tuple(order))
    domain = Domain(
        key=key,
        name=name,
        summary=words.summary if words else "",
        checklist=bool(group_and_item),
        factors=tuple(factors),
        scenarios=_list_scenarios(data, order) if only_some_exist else (),
        layouts=(Layout(key="layers", label="Layers", sections=(section,)),),
    )
    source = _choose_annotations(words, find_built_in_domain(data.factors))
    return copy_annotations(domain, source) if source else domain


def _choose_annotations(words: Domain | None, built_in: Domain | None) -> Domain | None:
    if words and built_in and set(words.keys) == set(built_in.keys) and _has_only_words(words):
        # A study keeps the copy of a built-in domain that it was made with, and an old copy has only words.
        return overlay_words(built_in, words)
    return words or built_in


def _has_only_words(domain: Domain) -> bool:
    """Tell whether a domain says nothing of how far data goes, sensitive levels, everyday sense or its map."""
    for factor in domain.factors:
        if any(level.sensitive for level in factor.levels):
            return False
    return not (domain.ordered_factor or domain.everyday or domain.map)


def find_checklist_factors(data: Decisions) -> tuple[str, str] | None:
    """Name the group and the item, if the data has two factors and each level of one belongs to one of the other."""
    if len(data.factors) != 2:
        return None
    scenarios, _scenario_of_row = data.distinct
    for group, item in permutations(data.factors):
        item_count = len(data.factors[item])
        each_item_has_one_group = len(scenarios) == item_count
        if each_item_has_one_group and item_count > len(data.factors[group]):
            return group, item
    return None


def information_gain(data: Decisions, factor: str) -> float:
    """Compute the mutual information of a factor and the decision, in bits.

    It is the sum, over levels l and decisions d, of p(l, d) * log2(p(l, d) / (p(l) * p(d))).
    """
    level_codes = data.codes[:, list(data.factors).index(factor)]
    counts = np.zeros((len(data.factors[factor]), 2))  # Shape (levels, decisions).
    np.add.at(counts, (level_codes, data.allowed.astype(int)), 1)
    joint = counts / counts.sum()
    independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    seen = joint > 0
    return float((joint[seen] * np.log2(joint[seen] / independent[seen])).sum())


def find_built_in_domain(factors: Mapping[str, Sequence[str]]) -> Domain | None:
    """Find the built-in domain that has exactly these factors, and at least these levels."""
    for domain_key in builtin.DOMAIN_KEYS:
        domain = builtin.load_bundle(domain_key).domain
        if set(factors) != set(domain.keys):
            continue
        if all(set(levels) <= set(domain.factor(key).keys) for key, levels in factors.items()):
            return domain
    return None


def _build_factor(key: str, level_keys: list[str]) -> Factor:
    """Build a factor that has its keys for labels."""
    levels = [Level(key=level, label=level) for level in level_keys]
    return Factor(key=key, label=capitalise(key.replace("_", " ")), levels=tuple(levels))


def _list_scenarios(data: Decisions, order: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    """List the levels of each scenario that occurs, with the factors in this order."""
    distinct_codes, _scenario_of_row = data.distinct
    scenarios = []
    for codes in distinct_codes.tolist():
        code_of = dict(zip(data.factors, codes, strict=True))
        scenarios.append(tuple(data.factors[factor][code_of[factor]] for factor in order))
    return tuple(scenarios)


def _has_a_fixed_list(data: Decisions) -> bool:
    """Tell whether the study asked about a fixed list of scenarios, and did not draw from all combinations."""
    scenarios, scenario_of_row = data.distinct
    combinations = prod(map(len, data.factors.values()))
    if len(scenarios) >= combinations or len(scenarios) > MAX_LISTED_SCENARIOS:
        return False
    # The share of decisions whose scenario occurs only once estimates the chance of a new one (Good-Turing).
    seen_once = int((np.bincount(scenario_of_row) == 1).sum())
    return seen_once < MAX_CHANCE_OF_A_NEW_SCENARIO * len(data)
