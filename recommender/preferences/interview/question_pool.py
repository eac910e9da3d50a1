"""The situations that an interview may ask about: those that make everyday sense."""

from collections import Counter
from itertools import combinations

import numpy as np

from recommender.base.arrays import Flags, Ints
from recommender.domain.domains import Domain
from recommender.domain.factors import BLANK, Factor, Level
from recommender.domain.regions import Region
from recommender.domain.sampling import count_steps, sample_scenarios, set_step

# Questions are chosen among at most this many situations.
MAX_SITUATIONS = 600
# A name that more factors than this share is a point on some scale, and no thing.
MAX_FACTORS_OF_A_THING = 3
# Two factors can both have one of these levels without naming the same thing.
WORDS_FOR_NO_THING = frozenset(
    {BLANK, "yes", "no", "y", "n", "true", "false", "on", "off", "present", "absent", "with", "without"}
    | {"none", "some", "all", "any", "other", "unknown", "unspecified", "control", "na", "n/a"}
    | {"low", "medium", "high", "short", "long", "never", "sometimes", "always", "public", "private"}
)


def sample_situations(domain: Domain) -> Ints:
    """Return the codes of situations to ask about, each with 0 for its step: (n_situations, n_factors)."""
    if domain.everyday:
        situations = _sample_region(domain, domain.region(domain.everyday) & domain.existing)
        if len(situations):
            return situations
    situations = _sample_region(domain, domain.existing)
    if len(situations):
        return situations
    # If every situation repeats a name, the factors only happen to share their words.
    return _sample_region(domain, domain.existing, keep_self_use=True)


def _sample_region(domain: Domain, region: Region, keep_self_use: bool = False) -> Ints:
    if not region:
        return np.empty((0, len(domain.factors)), dtype=np.int32)
    random = np.random.default_rng(0)
    scenarios = sample_scenarios(domain, MAX_SITUATIONS * count_steps(domain), random, region)
    situations = random.permutation(np.unique(set_step(domain, scenarios, 0), axis=0))
    if not keep_self_use:
        situations = situations[~_flag_self_use(domain, situations)]
    return np.asarray(situations[:MAX_SITUATIONS])


def _flag_self_use(domain: Domain, situations: Ints) -> Flags:
    """Flag the situations in which two factors name the same thing, as in "your TV uses data from your TV"."""
    columns = [column for column, factor in enumerate(domain.factors) if not factor.ordered]
    is_self_use = np.zeros(len(situations), dtype=bool)
    for field in ("key", "label"):
        names_by_column = {column: _name_things(domain.factors[column], field) for column in columns}
        factor_counts = Counter(name for names in names_by_column.values() for name in set(names))
        things = {name for name, count in factor_counts.items() if name and 1 < count <= MAX_FACTORS_OF_A_THING}
        named_things = []
        for column, names in names_by_column.items():
            thing_of_level = np.array([name if name in things else "" for name in names])
            named_things.append(thing_of_level[situations[:, column]])
        for first, second in combinations(named_things, 2):
            is_self_use |= (first == second) & (first != "")
    return is_self_use


def _name_things(factor: Factor, field: str) -> list[str]:
    """List each level's key or label in one spelling, or an empty text if it names no thing."""
    return [_name_thing(level, getattr(level, field)) for level in factor.levels]


def _name_thing(level: Level, text: str) -> str:
    name = text.replace("_", " ").strip().casefold()
    is_a_word = any(character.isalpha() for character in name)
    if level.absent or name in WORDS_FOR_NO_THING or not is_a_word:
        return ""
    return name
