"""Power by simulation: answer a study's planned design with simulated people, and test it as its report would.

An answer is one of the categories 0 to k - 1, where a decision has two. With the logistic function F,

    P(answer >= j) = F(logit(1 - j / k) + logit(base rate) + log(odds ratio) x + u + s c + w)

x is 1 at the level and 0 elsewhere, u is the person's intercept, and w the vignette's. s is the person's own part of
the effect, and c is 1/2 at the level, -1/2 at the reference and 0 elsewhere. Splitting s so leaves the two levels
alike when the odds ratio is 1. u, s and w are normal, and are drawn anew for every simulated study.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special, stats
from threadpoolctl import threadpool_limits

from recommender.base.arrays import Floats
from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.base.progress import Progress, ignore_progress, scale_progress
from recommender.statistics.answers import PERSON, Judgements
from recommender.statistics.estimates import SIGNIFICANCE_LEVEL
from recommender.statistics.findings import Request
from recommender.statistics.mixed.inference import MAX_COLUMNS
from recommender.statistics.mixed.models import MixedModel, fit_mixed_model
from recommender.statistics.model_choice import ModelChoice, choose_model
from recommender.statistics.power_findings import MIN_PEOPLE, MIN_RUNS, Assumptions, PowerCurve, PowerPoint
from recommender.statistics.sample_sizes import estimate_sample_size, list_sizes

OUTCOME = "(outcome)"
# No larger size is simulated once one has this power.
AMPLE_POWER = 0.95
# A study with more answers than this gets fewer runs, in proportion, so that each size takes about as long.
ANSWERS_FOR_ALL_RUNS = 2000
# But it gets at least this share of them, since the sizes that matter are often the largest.
MIN_SHARE_OF_RUNS = 0.2
FEW_VIGNETTES_NOTE = (
    "People share a list of vignettes. If the levels belong to different vignettes, more vignettes may help where more "
    "people do not."
)


@dataclass(frozen=True, eq=False)
class PlannedStudy:
    """What a study would show, before anybody answers."""

    # A row for each scenario, with people in their order of arrival. It has the column `participant`, and a
    # categorical one for each factor and condition, whose first level is the reference.
    design: pd.DataFrame
    factors: list[str]
    conditions: list[str]
    scale_points: int | None = None  # Of the rating. A decision has none.
    vignette: str | None = None  # The column that names the vignettes of a fixed list.
    block: str | None = None  # The one that names the blocks of scenarios.
    cells: int = 1  # The combinations of conditions, over which people are spread evenly.

    @property
    def categories(self) -> int:
        return self.scale_points or 2


def simulate_power(study: PlannedStudy, assumed: Assumptions, progress: Progress = ignore_progress) -> PowerCurve:
    """Simulate studies of growing size, until the power is ample or the design has no more people."""
    reference = _find_reference(study, assumed)
    design = study.design.reset_index(drop=True)
    arrival = pd.factorize(design[PERSON])[0]
    sizes = list_sizes(min(assumed.most_people, arrival.max() + 1), study.cells)
    if not sizes:
        raise InputError(f"Simulate at least {max(MIN_PEOPLE, study.cells):,} people, so that every condition has one.")

    # The largest size settles whether vignettes are shared, so that all sizes are drawn from one population.
    largest = _choose_model(study, design[arrival < sizes[-1]])
    if obstacle := _find_obstacle(largest, assumed, reference):
        raise InputError(f"A report could not test this effect, since {obstacle}.")
    vignettes = largest.table[largest.formula.vignette] if largest.formula.vignette else None

    random = np.random.default_rng(assumed.seed)
    points = []
    with threadpool_limits(limits=1):
        for position, size in enumerate(sizes):
            choice = _choose_model(study, design[arrival < size])
            if _find_obstacle(choice, assumed, reference):
                continue
            answerer = Answerer.of(choice.table, vignettes, assumed, reference, study.categories)
            size_progress = scale_progress(progress, position / len(sizes), 1 / len(sizes))
            points.append(_simulate_size(choice, answerer, reference, random, size_progress))
            if points[-1].power >= AMPLE_POWER and len(points) > 1:
                break

    needed = estimate_sample_size(points, study.cells, random)
    notes = list(largest.notes)
    if vignettes is not None and needed is None and assumed.odds_ratio != 1:
        notes.append(FEW_VIGNETTES_NOTE)
    return PowerCurve(
        assumptions=assumed,
        reference=reference,
        scale_points=study.scale_points,
        vignettes=0 if vignettes is None else vignettes.nunique(),
        points=points,
        needed=needed,
        notes=notes,
    )


@dataclass(frozen=True, eq=False)
class Answerer:
    """Draws the answers of one simulated study after another, by the equation at the top. Arrays are (n_rows,)."""

    assumed: Assumptions
    categories: int
    person: NDArray[np.intp]
    vignette: NDArray[np.intp] | None
    is_level: Floats  # x
    contrast: Floats  # c

    @classmethod
    def of(
        cls, table: pd.DataFrame, vignettes: pd.Series | None, assumed: Assumptions, reference: str, categories: int
    ) -> "Answerer":
        is_level = np.where(table[assumed.factor] == assumed.level, 1.0, 0.0)
        is_reference = np.where(table[assumed.factor] == reference, 1.0, 0.0)
        vignette = None if vignettes is None else pd.factorize(vignettes.reindex(table.index), use_na_sentinel=False)[0]
        person = pd.factorize(table[PERSON])[0]
        return cls(assumed, categories, person, vignette, is_level, (is_level - is_reference) / 2)

    def draw(self, random: np.random.Generator) -> Floats:
        assumed = self.assumed
        n_people = self.person.max() + 1
        log_odds = special.logit(assumed.base_rate) + math.log(assumed.odds_ratio) * self.is_level
        log_odds += random.normal(0, assumed.person_sd, n_people)[self.person]
        log_odds += random.normal(0, assumed.slope_sd, n_people)[self.person] * self.contrast
        if self.vignette is not None:
            log_odds += random.normal(0, assumed.vignette_sd, self.vignette.max() + 1)[self.vignette]
        thresholds = special.logit(np.arange(1, self.categories) / self.categories)
        latent = log_odds + random.logistic(size=len(log_odds))
        return np.asarray(np.searchsorted(thresholds, latent), dtype=float)


def _find_reference(study: PlannedStudy, assumed: Assumptions) -> str:
    if assumed.factor not in (*study.factors, *study.conditions):
        raise InputError(f"{quoted(assumed.factor)} is no factor or condition of this study.")
    reference = str(study.design[assumed.factor].cat.categories[0])
    if assumed.level == reference:
        raise InputError(f"{quoted(reference)} is the reference level. Choose another to compare with it.")
    return reference


def _choose_model(study: PlannedStudy, design: pd.DataFrame) -> ModelChoice:
    """Choose the terms and random intercepts as a report would. They depend on the design, and not on the answers."""
    terms = [*study.factors, *study.conditions]
    table = design.assign(**{name: design[name].cat.remove_unused_categories() for name in terms})
    # The kind of model depends on how many different answers there are.
    table[OUTCOME] = (np.arange(len(table)) % study.categories).astype(float)
    judgements = Judgements(
        table, study.factors, study.conditions, [OUTCOME], vignette=study.vignette, block=study.block, is_export=True
    )
    return choose_model(judgements, pd.DataFrame(), Request())


def _find_obstacle(choice: ModelChoice, assumed: Assumptions, reference: str) -> str | None:
    """Say why no answers to this design could show the effect."""
    for level in (assumed.level, reference):
        if level not in choice.table[assumed.factor].to_numpy():
            return f"nobody is shown {quoted(level)}"
    if assumed.factor in choice.omitted:
        return choice.omitted[assumed.factor]
    if choice.has_too_many_levels:
        return f"there are more than {MAX_COLUMNS} levels"
    # Whether two levels can be told apart depends only on the design, which the quick linear model shares.
    model = fit_mixed_model(choice.table, replace(choice.formula, family="linear"))
    if model.compare_levels(assumed.factor, assumed.level, reference) is None:
        return "these levels only change together with another factor"
    return None


def _simulate_size(
    choice: ModelChoice, answerer: Answerer, reference: str, random: np.random.Generator, progress: Progress
) -> PowerPoint:
    assumed = answerer.assumed
    share_of_runs = np.clip(ANSWERS_FOR_ALL_RUNS / len(choice.table), MIN_SHARE_OF_RUNS, 1)
    runs = max(round(assumed.runs * share_of_runs), MIN_RUNS)
    p_values = []
    for run in range(runs):
        table = choice.table.assign(**{OUTCOME: answerer.draw(random)})
        if table[OUTCOME].nunique() > 1:
            p = _test_contrast(fit_mixed_model(table, choice.formula), assumed, reference)
            if p is not None:
                p_values.append(p)
        progress((run + 1) / runs)

    significant = sum(p < SIGNIFICANCE_LEVEL for p in p_values)
    return PowerPoint(
        people=choice.table[PERSON].nunique(),
        answers=len(choice.table),
        runs=runs,
        significant=significant,
        untested=runs - len(p_values),
        power=significant / runs,
        interval=tuple(stats.binomtest(significant, runs).proportion_ci(method="wilson")),
    )


def _test_contrast(model: MixedModel, assumed: Assumptions, reference: str) -> float | None:
    """Return the cautious p that a report gives beside the odds ratio, or None where it would give no estimate."""
    if model.fit.is_exact or not model.fit.has_converged:
        return None
    contrast = model.compare_levels(assumed.factor, assumed.level, reference)
    return contrast.compute_p(is_cautious=True) if contrast else None
