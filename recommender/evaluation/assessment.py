"""Learn by a recipe, measure the model on new people, and work out how it could be published.

There are three steps. `assess_all` takes them in this process, and `parallel_comparison.py` spreads them over several.

1. `learn_from_everyone` gives the model to publish.
2. `examine_fold` learns a model without each fold's people, and tries it on them.
3. `conclude` adds the folds' findings up.
"""

from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

import numpy as np

from recommender.base.progress import Progress, ignore_progress, scale_progress
from recommender.c45.nodes import outline_tree
from recommender.data.decisions import Decisions
from recommender.domain.layouts import Layout
from recommender.evaluation import interview_accuracy
from recommender.evaluation.cross_validation import CrossValidation, count_folds
from recommender.evaluation.fold_findings import FoldFindings, Trial, examine_fold
from recommender.evaluation.in_use import score_in_use
from recommender.evaluation.published_accuracy import (
    build_personal_offers,
    build_profile_offer,
    can_be_offered,
    list_venues,
)
from recommender.evaluation.results import Result, Strategy, Summary
from recommender.evaluation.scores import Tally
from recommender.evaluation.selection import Bootstrap
from recommender.learners.methods import METHODS
from recommender.learners.recipes import Recipe
from recommender.learners.training import LearnedModel, describe_profiles, train, use_one_thread
from recommender.models.checklist_model import ChecklistModel
from recommender.models.profile_model import ProfileModel
from recommender.personal.tailored_model import MAX_RULES, TailoredModel

# The share of the progress bar for learning from everyone. The folds share the rest.
EVERYONE_SHARE = 0.1


class Learned(NamedTuple):
    """What one recipe learned from everyone."""

    recipe: Recipe
    model: LearnedModel
    optimistic: float | None  # The dissertation's measure, for the methods that build trees.

    @property
    def has_profiles_to_offer(self) -> bool:
        return isinstance(self.model, ProfileModel) and can_be_offered(self.model)


def assess(
    data: Decisions, recipe: Recipe, progress: Progress = ignore_progress, layout: Layout | None = None
) -> Result:
    """Learn one model from everyone, to publish, and one for each fold, to measure.

    `layout` is one more in which the profiles could be published, beside the data's own.
    """
    (result,) = assess_all(data, [recipe], progress, layout)
    return result


def assess_all(
    data: Decisions, recipes: Sequence[Recipe], progress: Progress = ignore_progress, layout: Layout | None = None
) -> list[Result]:
    """Assess several recipes, which share what work they can. Each result is the one that `assess` gives."""
    all_learned = learn_from_everyone(data, recipes, scale_progress(progress, 0, EVERYONE_SHARE))
    trials = [Trial(learned.recipe, learned.has_profiles_to_offer, layout) for learned in all_learned]

    findings_by_fold = []
    fold_share = (1 - EVERYONE_SHARE) / count_folds(data)
    for fold in range(count_folds(data)):
        fold_progress = scale_progress(progress, EVERYONE_SHARE + fold * fold_share, fold_share)
        findings_by_fold.append(examine_fold(data, trials, fold, fold_progress))

    results = []
    for position, learned in enumerate(all_learned):
        folds = [findings[position] for findings in findings_by_fold]
        result = conclude(data, learned, folds, layout)
        is_default = result.summary.profiles == 1
        beats_default = None if is_default else _beats_baselines(data, learned.recipe.seed, folds)
        results.append(result.with_changes(beats_default=beats_default))
    return results


def learn_from_everyone(
    data: Decisions, recipes: Sequence[Recipe], progress: Progress = ignore_progress
) -> list[Learned]:
    all_learned = []
    for position, recipe in enumerate(recipes):
        recipe.check(data)
        with use_one_thread(recipe):
            model = train(data, recipe, scale_progress(progress, position / len(recipes), 1 / len(recipes)))
            all_learned.append(Learned(recipe, model, _measure_optimistic_accuracy(data, recipe)))
    return all_learned


def _measure_optimistic_accuracy(data: Decisions, recipe: Recipe) -> float | None:
    if not recipe.definition.grouper:
        return None
    # Imported here so that other methods do not wait for numba.
    from recommender.learners.tree_profiles import TreeProfileLearner

    return TreeProfileLearner(data, recipe).measure_optimistic_accuracy()


def conclude(data: Decisions, learned: Learned, folds: Sequence[FoldFindings], layout: Layout | None = None) -> Result:
    """Work out a recipe's result, all but whether it beats the default."""
    validation = CrossValidation.of(data, learned.recipe.seed)
    scores, tally = validation.score([fold.predicted for fold in folds])
    curve_hits = [fold.curve_hits for fold in folds if fold.curve_hits]
    summary = Summary(
        recipe=learned.recipe,
        scores=scores,
        tally=tally,
        # The sizes are those of a personal model. A set of profiles replaces them with its own.
        profiles=0,
        rules=MAX_RULES,
        optimistic=learned.optimistic,
        curves=interview_accuracy.compute_curves(validation, curve_hits) if curve_hits else None,
        in_use=score_in_use(validation, [fold.advice for fold in folds]),
    )
    if isinstance(learned.model, TailoredModel):
        result = _conclude_personal(summary, validation, learned.model, folds)
    else:
        result = _conclude_profiles(summary, validation, learned.model, folds, layout)
    return result.with_changes(summary=result.summary.with_changes(fits=[offer.fit for offer in result.offers]))


def _conclude_personal(
    summary: Summary, validation: CrossValidation, model: TailoredModel, folds: Sequence[FoldFindings]
) -> Result:
    loss = interview_accuracy.compute_loss_to_rules(validation, [fold.hits_lost_to_rules for fold in folds])
    settings_accuracy = summary.scores.accuracy - loss
    forecasts = [fold.forecasts for fold in folds if fold.forecasts]
    probabilities = np.concatenate([forecast.probabilities for forecast in forecasts])
    allowed = np.concatenate([forecast.allowed for forecast in forecasts])
    return Result(
        summary=summary.with_changes(settings_accuracy=settings_accuracy),
        offers=build_personal_offers(model, settings_accuracy, len(validation.data.participants)),
        calibration=interview_accuracy.compute_calibration(probabilities, allowed),
    )


def _conclude_profiles(
    summary: Summary,
    validation: CrossValidation,
    model: ProfileModel,
    folds: Sequence[FoldFindings],
    layout: Layout | None,
) -> Result:
    data = validation.data
    venues = list_venues(data, layout)
    offers = []
    if can_be_offered(model):
        for position, venue in enumerate(venues):
            predictions = [fold.predicted_by_venue[position] for fold in folds]
            is_unchanged = all(np.array_equal(fold.predicted_by_venue[position], fold.predicted) for fold in folds)
            scores = summary.scores if is_unchanged else validation.score(predictions).scores
            offers.append(build_profile_offer(model, venue, scores))
        if offers[0].fit.accuracy != summary.scores.accuracy:
            # Publishing changes the model, and candidates are ranked by what visitors would get.
            summary = summary.with_changes(tally=validation.tally([fold.predicted_by_venue[0] for fold in folds]))

    tree_sizes = [tree.size for tree in model.trees]
    summary = summary.with_changes(
        profiles=len(model.profiles),
        rules=sum(len(profile.rules) for profile in model.profiles),
        nodes=mean(tree_sizes) if tree_sizes else None,
    )
    return Result(
        summary=summary,
        offers=offers,
        profiles=describe_profiles(model, venues[0].domain),
        trees=[outline_tree(tree, data.factors) for tree in model.trees],
        sizes=tree_sizes,
        strategies=_score_strategies(data, model, folds),
    )


def _score_strategies(data: Decisions, model: ProfileModel, folds: Sequence[FoldFindings]) -> list[Strategy]:
    if not isinstance(model, ChecklistModel):
        return []
    # Imported here so that other methods do not wait for scikit-learn.
    from recommender.evaluation.checklist_strategies import score_strategies

    return score_strategies(data, model, [fold.strategy_hits for fold in folds])


def _beats_baselines(data: Decisions, seed: int, folds: Sequence[FoldFindings]) -> bool:
    """Tell whether a model, as it was learned, surely does better than the best single default for everyone."""
    validation = CrossValidation.of(data, seed)
    tally = validation.tally([fold.predicted for fold in folds])
    baselines = data.compute_once(("baselines", seed), lambda: _tally_baselines(validation))
    is_baseline = np.ones(1 + len(baselines), dtype=bool)
    is_baseline[0] = False
    return Bootstrap.of([tally, *baselines]).surely_beats(~is_baseline, is_baseline)


def _tally_baselines(validation: CrossValidation) -> list[Tally]:
    tallies = []
    for method in METHODS.values():
        if method.is_baseline:
            fold_models = validation.train(Recipe(method=method.key))
            predictions = [validation.predict(fold, model) for fold, model in enumerate(fold_models)]
            tallies.append(validation.tally(predictions))
    return tallies
