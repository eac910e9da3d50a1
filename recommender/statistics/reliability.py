"""Whether a scale's items measure one thing: reversed items, Cronbach's alpha, and validity from a factor analysis."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd
from scipy import stats

from recommender.base.language import quoted
from recommender.data.scales import ScaleEnds, require_within_ends
from recommender.statistics.questionnaire_findings import ScaleReliability
from recommender.statistics.structural_models import Solution

MIN_ITEMS = 2
MIN_PEOPLE = 5
WEAK_LOADING = 0.5
# An item runs against the others if its weight is negative by this share of the largest. Nearer 0 it is merely weak.
OPPOSED_SHARE = 0.3
OPPOSED_P = 0.005


def assess_reliability(
    name: str,
    scale_items: Sequence[str],
    answers: pd.DataFrame,
    stated_reversed: Collection[str],
    ends: Mapping[str, ScaleEnds],
) -> tuple[ScaleReliability, pd.DataFrame]:
    """Return a scale's reliability, and a copy of everyone's answers in which its reversed items are turned round."""
    answers = answers.copy()

    # Step 1. Leave out the items that do not vary.
    items = []
    notes = []
    for item in scale_items:
        if item not in answers:
            notes.append(f"{quoted(item)} is left out: the data has no such item with varying numbers.")
        elif answers[item].nunique() <= 1:
            notes.append(f"{quoted(item)} is left out: everyone gave the same answer, or none.")
        else:
            items.append(item)

    # Step 2. Turn round the items that were stated to be reversed.
    stated = [item for item in items if item in stated_reversed]
    for item in stated:
        answers[item] = _reverse_score(answers[item], ends.get(item))
    without_ends = [item for item in stated if item not in ends]
    if without_ends:
        notes.append(f"Until you state the ends of {quoted(without_ends[0])}, it has no means.")

    complete_answers = answers[items].dropna()
    all_items_vary = complete_answers.std().min() > 0
    if len(items) < MIN_ITEMS or len(complete_answers) < MIN_PEOPLE or not all_items_vary:
        notes.append(f"It needs two items that vary, answered by {MIN_PEOPLE} people.")
        return ScaleReliability(name=name, items=items, note=" ".join(notes)), answers

    # Step 3. Negate any items that still run against the others. Which side is the reversed one is then a guess.
    opposed = _find_opposed_items(complete_answers)
    answers[opposed] = -answers[opposed]
    if opposed:
        notes.append("Its items run both ways. Until you state the reversed ones, it has no means and no paths.")

    reliability = ScaleReliability(
        name=name,
        items=items,
        reversed=sorted({*stated, *opposed}),
        turned_on={item: ends[item] for item in stated if item in ends},
        is_directed=not opposed,
        alpha=compute_cronbach_alpha(answers[items].dropna()),
        note=" ".join(notes),
    )
    return reliability, answers


def _reverse_score(answers: "pd.Series[float]", ends: ScaleEnds | None) -> "pd.Series[float]":
    """Mirror answers between the scale's ends. Without ends they are only negated, which suits all but a mean."""
    if ends is None:
        return -answers
    require_within_ends(str(answers.name), answers, ends)
    low, high = ends
    return low + high - answers


def _find_opposed_items(answers: pd.DataFrame) -> list[str]:
    """Return the items that weigh clearly against the majority in the first principal component."""
    _eigenvalues, eigenvectors = np.linalg.eigh(answers.corr())  # In ascending order.
    weights = eigenvectors[:, -1]
    # An eigenvector's sign is arbitrary. Most items are made positive, or in a tie the first one.
    majority = np.sign(weights).sum()
    weights = weights * np.sign(majority if majority != 0 else weights[0])
    is_opposed = weights < -OPPOSED_SHARE * weights.max()
    # In a weak scale, chance alone turns some weights negative.
    standardised = (answers - answers.mean()) / answers.std()
    majority_score = standardised.loc[:, ~is_opposed].sum(axis="columns")
    opposed = []
    for item in answers.columns[is_opposed]:
        if stats.pearsonr(answers[item], majority_score, alternative="less").pvalue < OPPOSED_P:
            opposed.append(item)
    return opposed


def compute_cronbach_alpha(answers: pd.DataFrame) -> float:
    """For k items without gaps, return k / (k - 1) * (1 - the sum of their variances / the variance of their sum)."""
    n_items = answers.shape[1]
    sum_of_variances = answers.var().sum()
    variance_of_sum = answers.sum(axis=1).var()
    return float(n_items / (n_items - 1) * (1 - sum_of_variances / variance_of_sum))


def add_validity(scale: ScaleReliability, solution: Solution, fitted_scales: Collection[str]) -> ScaleReliability:
    """Add what a factor analysis says about the scale, if the scale was in it. With standardised loadings l:

        average variance extracted = mean(l^2)
        composite reliability      = sum(l)^2 / (sum(l)^2 + sum(1 - l^2))

    The documentation of R's cSEM credits the first to Fornell and Larcker (1981).
    """
    if scale.name not in fitted_scales:
        return scale
    loading_of_item = {item: solution.get_loading(item, scale.name) for item in scale.items}
    loadings = np.array(list(loading_of_item.values()))
    true_score_variance = loadings.sum() ** 2
    error_variance = (1 - loadings**2).sum()
    other_scales = [other for other in fitted_scales if other != scale.name]
    return scale.with_changes(
        loadings=loading_of_item,
        ave=(loadings**2).mean(),
        composite=true_score_variance / (true_score_variance + error_variance),
        correlations={other: solution.get_correlation(scale.name, other) for other in other_scales},
        trim=[item for item in scale.items if abs(loading_of_item[item]) < WEAK_LOADING],
    )
