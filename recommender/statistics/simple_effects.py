"""What a significant interaction comes to: the effects of one of its terms at each level of the other."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from recommender.statistics.effect_findings import LevelEffect
from recommender.statistics.estimates import SignificanceTest
from recommender.statistics.level_effects import describe_contrast
from recommender.statistics.mixed.models import MixedModel, fit_mixed_model

MAX_INTERACTIONS = 3
MAX_CELLS = 64
# The column that is added for the combinations of the two terms' levels.
CELL = "(cell)"


def estimate_simple_effects(model: MixedModel, interactions: Sequence[SignificanceTest]) -> list[LevelEffect]:
    """Estimate them for the clearest of the significant interactions between two terms with levels."""
    chosen = []
    for test in sorted(interactions, key=lambda test: test.p or 0):
        counts = [len(model.predictors[name].levels) if name in model.predictors else 0 for name in test.terms]
        if test.is_significant and 0 < counts[0] * counts[1] <= MAX_CELLS:
            chosen.append(test.terms)
    effects = []
    for moderator, name in chosen[:MAX_INTERACTIONS]:
        effects += _estimate_within_levels(model, name, moderator)
    return effects


def _estimate_within_levels(model: MixedModel, name: str, moderator: str) -> list[LevelEffect]:
    """Fit the model with one term for all combinations, which is the two with their interaction."""
    term = model.predictors[name]
    groups = model.predictors[moderator]
    cells = groups.codes * len(term.levels) + term.codes
    others = [other for other in model.formula.predictors if other not in (name, moderator)]
    table = model.table.assign(**{CELL: pd.Categorical(cells)})
    joint_model = fit_mixed_model(table, replace(model.formula, predictors=(CELL, *others)))
    if joint_model.fit.is_exact or not joint_model.fit.has_converged:
        return []

    occurring = joint_model.predictors[CELL].levels
    effects = []
    for group_position, group in enumerate(groups.levels):
        reference_cell = group_position * len(term.levels)
        for position, level in enumerate(term.levels[1:], start=1):
            pair = str(reference_cell + position), str(reference_cell)
            if set(pair) <= set(occurring):
                blank = LevelEffect(
                    factor=f"{name}, where {moderator} is {group}", level=level, reference=term.levels[0]
                )
                effects.append(describe_contrast(joint_model, blank, joint_model.compare_levels(CELL, *pair)))
    return effects
