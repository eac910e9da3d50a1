"""The situations that an interview may ask about: those that make everyday sense."""

from itertools import combinations

import numpy as np

from recommender.base.arrays import Flags, Ints
from recommender.domain.domains import Domain
from recommender.domain.factors import BLANK, Factor, Level
from recommender.domain.regions import Region
from recommender.domain.sampling import sample_scenarios, set_step

# Questions are chosen among at most this many situations.
MAX_SITUATIONS = 600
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
    return _sample_region(domain, domain.existing)


def _sample_region(domain: Domain, region: Region) -> Ints:
    if not region:
        return np.empty((0, len(domain.factors)), dtype=np.int32)
    random = np.random.default_rng(0)
    step_count = len(domain.ordered_factor.keys) if domain.ordered_factor else 1
    scenarios = sample_scenarios(domain, MAX_SITUATIONS * step_count, random, region)
    situations = random.permutation(np.unique(set_step(domain, scenarios, 0), axis=0))
    return np.asarray(situations[~_flag_self_use(domain, situations)][:MAX_SITUATIONS])


def _flag_self_use(domain: Domain, situations: Ints) -> Flags:
    """Flag the situations in which two factors name the same thing, as in "your TV uses data from your TV"."""
    columns = [column for column, factor in enumerate(domain.factors) if not factor.ordered]
    is_self_use = np.zeros(len(situations), dtype=bool)
    for field in ("key", "label"):
        names = [_name_things(domain.factors[column], field)[situations[:, column]] for column in columns]
        for first, second in combinations(names, 2):
            is_self_use |= (first == second) & (first != "")
    return is_self_use


def _name_things(factor: Factor, field: str) -> np.ndarray:
    """List each level's key or label in one spelling, or an empty text if it names no thing."""
    return np.array([_name_thing(level, getattr(level, field)) for level in factor.levels])


def _name_thing(level: Level, text: str) -> str:
    name = text.replace("_", " ").strip().casefold()
    is_a_word = any(character.isalpha() for character in name)
    if level.absent or name in WORDS_FOR_NO_THING or not is_a_word:
        return ""
    return name
