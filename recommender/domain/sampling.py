"""A domain's scenarios as rows of numbers, which is how models take them.

An array of *codes* has the shape (scenarios, factors). Each entry is the position of a level in its factor.
"""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from recommender.base.arrays import UNSEEN, Flags, Ints
from recommender.domain.domains import Domain, Scenario
from recommender.domain.regions import Box, Region, count_scenarios


def list_level_keys(domain: Domain) -> dict[str, list[str]]:
    """List the keys of each factor's levels, in the form that decisions and models hold them."""
    return {factor.key: list(factor.keys) for factor in domain.factors}


def sample_scenarios(domain: Domain, most: int, random: np.random.Generator, region: Region | None = None) -> Ints:
    """Return the codes of a region's scenarios in random order, or of a uniform sample if it has more than `most`.

    The region is by default all that exists. A sample can be smaller than `most`, since repeats are dropped.
    """
    region = region or domain.existing
    coded_boxes = [_encode_box(domain, box) for box in region.boxes]
    size = region.size
    parts = []
    if size <= most:
        for coded_box in coded_boxes:
            parts.append(np.array(list(product(*coded_box))))
    else:
        shares = [count_scenarios(box) / size for box in region.boxes]
        counts = random.multinomial(most, shares)
        for coded_box, count in zip(coded_boxes, counts, strict=True):
            columns = [random.choice(level_codes, count) for level_codes in coded_box]
            parts.append(np.column_stack(columns))
    distinct = np.unique(np.concatenate(parts), axis=0)
    return random.permutation(distinct).astype(np.int32)


def _encode_box(domain: Domain, box: Box) -> list[list[int]]:
    """List, for each factor, the codes of a box's levels."""
    coded_box = []
    for factor, levels in zip(domain.factors, box, strict=True):
        coded_box.append([code for code, key in enumerate(factor.keys) if key in levels])
    return coded_box


def recode_for_model(domain: Domain, codes: Ints, factors: Mapping[str, Sequence[str]]) -> Ints:
    """Convert a domain's codes to those of a model, whose factors and levels may be in another order.

    A level that the model does not have becomes UNSEEN.
    """
    columns = []
    for name, model_levels in factors.items():
        domain_levels = domain.factor(name).keys
        code_of_key = {key: code for code, key in enumerate(model_levels)}
        model_codes = np.array([code_of_key.get(key, UNSEEN) for key in domain_levels])
        columns.append(model_codes[codes[:, domain.position(name)]])
    return np.column_stack(columns).astype(np.int32)


def encode_in_domain(domain: Domain, scenarios: Sequence[Scenario]) -> Ints:
    """Convert scenarios that have been checked to their codes."""
    codes = np.empty((len(scenarios), len(domain.factors)), dtype=np.int32)
    for column, factor in enumerate(domain.factors):
        codes[:, column] = [factor.codes[scenario[factor.key]] for scenario in scenarios]
    return codes


def decode_scenario(domain: Domain, codes: Ints) -> Scenario:
    """Convert one row of codes to its scenario."""
    return {factor.key: factor.keys[code] for factor, code in zip(domain.factors, codes, strict=True)}


def count_steps(domain: Domain) -> int:
    """Count the levels of the ordered factor. A domain without one has a single step."""
    return len(domain.ordered_factor.keys) if domain.ordered_factor else 1


def read_steps(domain: Domain, codes: Ints) -> Ints:
    """Return how far each scenario goes, as its code in the ordered factor. Without such a factor, it is 0."""
    if domain.ordered_factor is None:
        return np.zeros(len(codes), dtype=np.int32)
    return codes[:, domain.position(domain.ordered_factor.key)]


def set_step(domain: Domain, codes: Ints, step: int) -> Ints:
    """Return the same scenarios at one level of the ordered factor, if there is one."""
    moved = codes.copy()
    if domain.ordered_factor:
        moved[:, domain.position(domain.ordered_factor.key)] = step
    return moved


def flag_sensitive(domain: Domain, codes: Ints) -> Flags:
    """Flag the scenarios that have a sensitive level and, if there is an ordered factor, go past its first level."""
    is_sensitive = np.zeros(len(codes), dtype=bool)
    for column, factor in enumerate(domain.factors):
        is_sensitive |= np.array([level.sensitive for level in factor.levels])[codes[:, column]]
    if domain.ordered_factor:
        is_sensitive &= read_steps(domain, codes) > 0
    return is_sensitive


def flag_in_region(domain: Domain, codes: Ints, region: Region) -> Flags:
    """Flag the scenarios that are in a region."""
    is_inside = np.zeros(len(codes), dtype=bool)
    for box in region.boxes:
        rows = np.flatnonzero(~is_inside)
        for column, (factor, levels) in enumerate(zip(domain.factors, box, strict=True)):
            if len(levels) < len(factor.keys):
                has_level = np.array([key in levels for key in factor.keys])
                rows = rows[has_level[codes[rows, column]]]
        is_inside[rows] = True
    return is_inside
