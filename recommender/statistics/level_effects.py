"""What each level does, as odds ratios or differences: against a reference level, and for all pairs."""

import math
from collections.abc import Collection
from itertools import combinations

from recommender.statistics.effect_findings import SEPARATED_NOTE, LevelEffect
from recommender.statistics.estimates import SIGNIFICANCE_LEVEL, SignificanceTest
from recommender.statistics.group_comparisons import MAX_LEVELS_IN_CONTRASTS, correct_by_holm
from recommender.statistics.mixed.models import Contrast, MixedModel

# Log odds with a larger standard error have no bound: the answers are separated.
MAX_STANDARD_ERROR = 6
# A cautious interval is clearly wider than the model's if it is this many times as wide.
CLEARLY_WIDER = 1.15
ALIASED_NOTE = "Not estimated: in this data it only changes together with another term."


def estimate_level_effects(model: MixedModel, stated_references: Collection[str]) -> list[LevelEffect]:
    """Compare each level with its predictor's reference. For those in `stated_references`, that is the first level."""
    effects = []
    for name, predictor in model.predictors.items():
        if not predictor.levels:
            effects.append(estimate_slope(model, name))
            continue
        references = predictor.levels[:1] if name in stated_references else predictor.levels
        effects += _compare_with_first_useful(model, name, references)
    return effects


def _compare_with_first_useful(model: MixedModel, name: str, references: list[str]) -> list[LevelEffect]:
    """Use the first reference with which anything can be compared. One that is always denied is of no use."""
    levels = model.predictors[name].levels
    for reference in [*references, references[0]]:
        effects = [_compare(model, name, level, reference) for level in levels if level != reference]
        if any(effect.value is not None for effect in effects):
            break
    return effects


def contrast_all_pairs(model: MixedModel) -> list[LevelEffect]:
    """Compare every two levels of each predictor that has more than two, and not too many."""
    contrasts = []
    for name, predictor in model.predictors.items():
        if not 2 < len(predictor.levels) <= MAX_LEVELS_IN_CONTRASTS:
            continue
        pairs = [_compare(model, name, level, reference) for reference, level in combinations(predictor.levels, 2)]
        tests = correct_by_holm([SignificanceTest(terms=(), p=pair.cautious_p) for pair in pairs])
        for pair, test in zip(pairs, tests, strict=True):
            contrasts.append(pair.with_changes(adjusted=test.adjusted))
    return contrasts


def estimate_slope(model: MixedModel, name: str) -> LevelEffect:
    return describe_contrast(model, LevelEffect(factor=name), model.estimate_slope(name), model.predictors[name].unit)


def _compare(model: MixedModel, name: str, level: str, reference: str) -> LevelEffect:
    blank = LevelEffect(factor=name, level=level, reference=reference)
    return describe_contrast(model, blank, model.compare_levels(name, level, reference))


def describe_contrast(
    model: MixedModel, blank: LevelEffect, contrast: Contrast | None, usual_step: float = 1
) -> LevelEffect:
    """Fill in an effect's numbers, or the note that says why it has none. A number's usual step is its SD."""
    if contrast is None:
        return blank.with_changes(note=ALIASED_NOTE)
    is_linear = model.formula.family == "linear"
    if not is_linear and contrast.standard_error * usual_step > MAX_STANDARD_ERROR:
        return blank.with_changes(note=SEPARATED_NOTE)

    def convert(value: float) -> float:
        # One unit of a number that varies by thousandths could overflow.
        return value if is_linear else math.exp(min(value, math.log(1e300)))

    low, high = contrast.compute_interval()
    cautious_low, cautious_high = contrast.compute_interval(is_cautious=True)
    p = contrast.compute_p()
    cautious_p = contrast.compute_p(is_cautious=True)
    is_clearly_wider = cautious_high - cautious_low > CLEARLY_WIDER * (high - low)
    return blank.with_changes(
        value=convert(contrast.value),
        interval=(convert(low), convert(high)),
        p=p,
        cautious_interval=(convert(cautious_low), convert(cautious_high)),
        cautious_p=cautious_p,
        needs_caution=is_clearly_wider or p < SIGNIFICANCE_LEVEL <= cautious_p,
    )
