"""What a person may have an opinion on, and how likely each opinion is before they have said anything.

Every number here is an assumption. The chances come from what the domain says of its levels, and from which levels
the profiles tell apart.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from recommender.base.arrays import Flags, Floats, Ints
from recommender.domain.domains import Domain, Rule
from recommender.domain.factors import Factor

# How many of a factor's levels a person is expected to cap. A factor matters if a profile depends on it.
CAPS_IF_SENSITIVE = 0.35  # It has a sensitive level.
CAPS_IF_IT_MATTERS = 0.65
CAPS_OTHERWISE = 0.04
# However many factors there are, a person has only a few opinions.
MAX_EXPECTED_CAPS = 2.2

# A factor's caps are shared among its levels in these proportions. Any other level has the weight 1.
SENSITIVE_WEIGHT = 7
BESIDE_SENSITIVE_WEIGHT = 3  # It is under the same heading as a sensitive level.
SINGLED_OUT_WEIGHT = 1.8  # A rule of a profile leaves it out.
ABSENT_WEIGHT = 0.3

# The chance of one cap on several levels at once.
ALL_SENSITIVE_CHANCE = 0.3
SENSITIVE_GROUP_CHANCE = 0.1  # Some of them are sensitive.
GROUP_CHANCE = 0.02
# Without an ordered factor: the chance of keeping all that is sensitive to the first few levels of its stand-in.
SENSITIVE_KEPT_NEAR_CHANCE = 0.5
# The chance of a cap on two levels together only, such as the TV using the microphone.
PAIR_CHANCE = 0.003
MAX_PAIRS = 20

# A lift is this many times as likely as a cap.
LIFTS_FOR_A_CAP = 0.04
# The chances that a cap allows nothing, only the first step, or more. People tend to keep a kind of data near, and
# to rule out a use of it altogether.
CAPS_ON_DATA = (0.35, 0.45, 0.2)
CAPS_ON_USE = (0.7, 0.22, 0.08)

NO_OPINION = 0


@dataclass(frozen=True)
class Topic:
    """The situations that have certain levels."""

    codes_by_column: dict[int, tuple[int, ...]]
    cap_chance: float
    is_a_kind_of_data: bool = False

    def match(self, situations: Ints) -> Flags:
        """Flag the situations that are in this topic: (n_situations,)."""
        is_in_topic = np.ones(len(situations), dtype=bool)
        for column, codes in self.codes_by_column.items():
            if len(codes) == 1:
                is_in_topic &= situations[:, column] == codes[0]
            else:
                is_in_topic &= np.isin(situations[:, column], codes)
        return is_in_topic

    def compute_chances(self, step_count: int) -> Floats:
        """Return the chance of each opinion: none, a cap at 0 to K - 1, and a lift to 1 to K: (2K + 1,)."""
        nothing, first_step, further = CAPS_ON_DATA if self.is_a_kind_of_data else CAPS_ON_USE
        cap_shares = np.full(step_count, further / max(step_count - 2, 1))
        cap_shares[:2] = (nothing, first_step)[:step_count]
        caps = self.cap_chance * cap_shares / cap_shares.sum()
        lifts = np.full(step_count, self.cap_chance * LIFTS_FOR_A_CAP / step_count)
        return np.concatenate([[1 - caps.sum() - lifts.sum()], caps, lifts])


def list_topics(domain: Domain, rules: Sequence[Rule]) -> list[Topic]:
    """List a topic for each level, and for each group of levels that belong together. `rules` are the profiles'."""
    factors = [factor for factor in domain.factors if not factor.ordered and len(factor.levels) > 1]
    expected_caps = {}
    for factor in factors:
        if _find_sensitive(factor):
            expected_caps[factor.key] = CAPS_IF_SENSITIVE
        elif any(factor.key in rule for rule in rules):
            expected_caps[factor.key] = CAPS_IF_IT_MATTERS
        else:
            expected_caps[factor.key] = CAPS_OTHERWISE
    scale = MAX_EXPECTED_CAPS / max(sum(expected_caps.values()), MAX_EXPECTED_CAPS)

    topics = []
    for factor in factors:
        column = domain.position(factor.key)
        is_a_kind_of_data = bool(_find_sensitive(factor))
        weights = _weigh_levels(factor, rules)
        for code, share in enumerate(weights / weights.sum()):
            topics.append(Topic({column: (code,)}, scale * expected_caps[factor.key] * share, is_a_kind_of_data))
        for keys, chance in _list_groups(domain, factor, rules).items():
            codes = tuple(code for code, key in enumerate(factor.keys) if key in keys)
            topics.append(Topic({column: codes}, scale * chance, is_a_kind_of_data))
    return topics


def list_distance_topics(domain: Domain, factor_key: str, nearest_first: Sequence[str]) -> list[Topic]:
    """List topics such as "my face and voice, on any device but my own", for a domain without an ordered factor.

    There is one for each place where a person could draw that line. Each is half as likely as the one before.
    """
    leading = domain.factor(factor_key)
    topics = []
    for column, factor in enumerate(domain.factors):
        sensitive_codes = tuple(code for code, level in enumerate(factor.levels) if level.sensitive)
        if not sensitive_codes or factor.key == factor_key:
            continue
        for near_count in range(1, len(nearest_first)):
            far_codes = tuple(map(leading.keys.index, nearest_first[near_count:]))
            codes_by_column = {column: sensitive_codes, domain.position(factor_key): far_codes}
            topics.append(Topic(codes_by_column, SENSITIVE_KEPT_NEAR_CHANCE / 2**near_count, is_a_kind_of_data=True))
    return topics


def list_pair_topics(columns: Iterable[int], refused: Ints, allowed: Ints) -> list[Topic]:
    """List the pairs of levels that occur most in the situations that a person refused, and least in the others.

    Other pairs are left out: there are many, and a cap on one that no refusal points to is too unlikely to matter.
    """
    support = Counter[tuple[int, int, int, int]]()
    for first, second in combinations(columns, 2):
        refusals = Counter(zip(refused[:, first].tolist(), refused[:, second].tolist(), strict=True))
        allowances = Counter(zip(allowed[:, first].tolist(), allowed[:, second].tolist(), strict=True))
        for (first_code, second_code), count in (refusals - allowances).items():
            support[first, first_code, second, second_code] = count

    topics = []
    for (first, first_code, second, second_code), _count in support.most_common(MAX_PAIRS):
        topics.append(Topic({first: (first_code,), second: (second_code,)}, PAIR_CHANCE))
    return topics


def _weigh_levels(factor: Factor, rules: Sequence[Rule]) -> Floats:
    sensitive_headings = {level.heading for level in factor.levels if level.sensitive and level.heading}
    singled_out = set().union(*_list_left_out(factor, rules))
    weights: list[float] = []
    for level in factor.levels:
        if level.sensitive:
            weights.append(SENSITIVE_WEIGHT)
        elif level.heading in sensitive_headings:
            weights.append(BESIDE_SENSITIVE_WEIGHT)
        elif level.key in singled_out:
            weights.append(SINGLED_OUT_WEIGHT)
        elif level.absent:
            weights.append(ABSENT_WEIGHT)
        else:
            weights.append(1)
    return np.array(weights, dtype=float)


def _list_groups(domain: Domain, factor: Factor, rules: Sequence[Rule]) -> dict[frozenset[str], float]:
    """Find the sets of a factor's levels that a person may think of as one, each with its chance of a cap."""
    keys_by_heading: dict[str, set[str]] = {}
    for level in factor.levels:
        if level.heading:
            keys_by_heading.setdefault(level.heading, set()).add(level.key)
    groups = [frozenset(keys) for keys in keys_by_heading.values()]
    groups.append(frozenset(level.key for level in factor.levels if not level.absent))
    groups += _list_left_out(factor, rules)
    if domain.map:
        for axis in (domain.map.rows, domain.map.columns):
            if axis and axis.factor == factor.key:
                groups += [frozenset(band.levels) for band in axis.bands]

    # Many groups share what a few would have.
    chance = min(GROUP_CHANCE, CAPS_IF_IT_MATTERS / len(groups))
    sensitive = _find_sensitive(factor)
    chances = {}
    for group in groups:
        chances[group] = chance * SENSITIVE_GROUP_CHANCE / GROUP_CHANCE if group & sensitive else chance
    chances[sensitive] = ALL_SENSITIVE_CHANCE
    # A group of one is that level's own topic, unless it is all that is sensitive. A group of all is an outlook.
    smallest_sizes = {group: 1 if group == sensitive else 2 for group in chances}
    return {group: chances[group] for group in chances if smallest_sizes[group] <= len(group) < len(factor.keys)}


def _list_left_out(factor: Factor, rules: Sequence[Rule]) -> list[frozenset[str]]:
    """For each rule that depends on a factor, list the levels that it does not allow."""
    return [frozenset(factor.keys) - set(rule[factor.key]) for rule in rules if factor.key in rule]


def _find_sensitive(factor: Factor) -> frozenset[str]:
    return frozenset(level.key for level in factor.levels if level.sensitive)
