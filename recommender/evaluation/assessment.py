"""Learn by a recipe, measure the model on new people, and work out how it could be published."""

from collections.abc import Iterator, Sequence
from statistics import mean
from typing import cast

import numpy as np

from recommender.base.progress import Progress, ignore_progress, scale_progress
from recommender.c45.nodes import outline_tree
from recommender.data.decisions import Decisions
from recommender.data.domain_inference import infer_domain
from recommender.domain.layouts import Layout
from recommender.evaluation import interview_accuracy
from recommender.evaluation.checklist_strategies import measure_strategies
from recommender.evaluation.cross_validation import FOLDS, CrossValidation
from recommender.evaluation.in_use import measure_in_use
from recommender.evaluation.published_accuracy import build_personal_offers, build_profile_offers, publish_in_own_layout
from recommender.evaluation.results import Result, Summary
from recommender.evaluation.scores import Tally
from recommender.evaluation.selection import Bootstrap
from recommender.learners.methods import METHODS
from recommender.learners.recipes import Recipe
from recommender.learners.training import describe_profiles, train, use_one_thread
from recommender.learners.tree_profiles import TreeProfileLearner
from recommender.models.checklist_model import ChecklistModel
from recommender.models.profile_model import ProfileModel
from recommender.personal.tailored_model import MAX_RULES, TailoredModel

# How the progress bar is shared out for a method with question curves. What is left goes to the last figures.
# Any other method spends it all on learning.
LEARNING_SHARE = 0.5
CURVES_SHARE = 0.3


def assess_all(
    data: Decisions, recipes: Sequence[Recipe], progress: Progress = ignore_progress, layout: Layout | None = None
) -> Iterator[Result]:
    """Assess the recipes in turn, giving each an equal part of the progress."""
    for position, recipe in enumerate(recipes):
        own_progress = scale_progress(progress, position / len(recipes), 1 / len(recipes))
        yield assess(data, recipe, own_progress, layout)


def summarise_job(stored_data: bytes, recipes: Sequence[Recipe]) -> list[Summary]:
    """Run one job of a comparison. The data comes as bytes, because this runs in another process."""
    data = Decisions.from_bytes(stored_data)
    return [result.summary for result in assess_all(data, recipes)]


def assess(
    data: Decisions, recipe: Recipe, progress: Progress = ignore_progress, layout: Layout | None = None
) -> Result:
    """Learn one model from everyone, to publish, and one for each fold, to measure.

    `layout` is one more in which the profiles could be published, beside the data's own.
    """
    recipe.check(data)
    with use_one_thread(recipe):
        return _assess(data, recipe, progress, layout)


def _assess(data: Decisions, recipe: Recipe, progress: Progress, layout: Layout | None) -> Result:
    has_curves = recipe.definition.has_question_curves
    learning_share = LEARNING_SHARE if has_curves else 1
    model_share = learning_share / (1 + FOLDS)

    validation = CrossValidation.of(data, recipe.seed)
    model = train(data, recipe, scale_progress(progress, 0, model_share))
    fold_models = validation.train(recipe, scale_progress(progress, model_share, learning_share - model_share))
    scores, tally = validation.measure(fold_models)

    curves = None
    if has_curves:
        curves_progress = scale_progress(progress, LEARNING_SHARE, CURVES_SHARE)
        curves = interview_accuracy.measure_curves(validation, fold_models, curves_progress)

    # The sizes are those of a personal model. A set of profiles replaces them with its own.
    summary = Summary(recipe=recipe, scores=scores, tally=tally, profiles=0, rules=MAX_RULES, curves=curves)
    spent_share = LEARNING_SHARE + CURVES_SHARE if has_curves else 1
    last_progress = scale_progress(progress, spent_share, 1 - spent_share)
    if isinstance(model, TailoredModel):
        result = _assess_personal(summary, validation, model, cast(list[TailoredModel], fold_models), last_progress)
    else:
        profile_models = cast(list[ProfileModel], fold_models)
        result = _assess_profiles(summary, validation, model, profile_models, layout, last_progress)

    summary = result.summary.with_changes(fits=[offer.fit for offer in result.offers])
    is_default = summary.profiles == 1
    beats_default = None if is_default else _beats_baselines(validation, recipe.seed, tally)
    return result.with_changes(summary=summary, beats_default=beats_default)


def _assess_personal(
    summary: Summary,
    validation: CrossValidation,
    model: TailoredModel,
    fold_models: list[TailoredModel],
    progress: Progress,
) -> Result:
    # Each fold inferred a domain from its own people, but visitors get their rules in the domain of all the data.
    fold_models = [TailoredModel(learned.factors, learned.population, model.domain) for learned in fold_models]
    loss = interview_accuracy.measure_loss_to_rules(validation, fold_models, scale_progress(progress, 0, 0.5))
    in_use = measure_in_use(validation, fold_models, scale_progress(progress, 0.5, 0.5))
    settings_accuracy = summary.scores.accuracy - loss
    return Result(
        summary=summary.with_changes(settings_accuracy=settings_accuracy, in_use=in_use),
        offers=build_personal_offers(model, settings_accuracy, len(validation.data.participants)),
        calibration=interview_accuracy.measure_calibration(validation, fold_models),
    )


def _assess_profiles(
    summary: Summary,
    validation: CrossValidation,
    model: ProfileModel,
    fold_models: list[ProfileModel],
    layout: Layout | None,
    progress: Progress,
) -> Result:
    data = validation.data
    recipe = summary.recipe
    own_domain = data.compute_once("domain", lambda: infer_domain(data, key=""))
    if layout:
        own_domain = own_domain.with_layout(layout)

    offers = build_profile_offers(model, fold_models, validation, own_domain, summary.scores)
    published_folds = publish_in_own_layout(fold_models, own_domain) if offers else fold_models
    if offers and offers[0].fit.accuracy != summary.scores.accuracy:
        # Publishing changes the model, and candidates are ranked by what visitors would get.
        summary = summary.with_changes(tally=validation.measure(published_folds).tally)

    optimistic = None
    if recipe.definition.grouper:
        optimistic = TreeProfileLearner(data, recipe).measure_optimistic_accuracy()

    strategies = []
    if isinstance(model, ChecklistModel):
        strategies = measure_strategies(model, cast(list[ChecklistModel], fold_models), validation, recipe)

    tree_sizes = [tree.size for tree in model.trees]
    summary = summary.with_changes(
        profiles=len(model.profiles),
        rules=sum(len(profile.rules) for profile in model.profiles),
        nodes=mean(tree_sizes) if tree_sizes else None,
        optimistic=optimistic,
        in_use=measure_in_use(validation, published_folds, progress),
    )
    return Result(
        summary=summary,
        offers=offers,
        profiles=describe_profiles(model, own_domain),
        trees=[outline_tree(tree, data.factors) for tree in model.trees],
        sizes=tree_sizes,
        strategies=strategies,
    )


def _beats_baselines(validation: CrossValidation, seed: int, tally: Tally) -> bool:
    """Tell whether a model surely does better than the best single default for everyone."""
    baselines = validation.data.compute_once(("baselines", seed), lambda: _tally_baselines(validation))
    is_baseline = np.ones(1 + len(baselines), dtype=bool)
    is_baseline[0] = False
    return Bootstrap.of([tally, *baselines]).surely_beats(~is_baseline, is_baseline)


def _tally_baselines(validation: CrossValidation) -> list[Tally]:
    tallies = []
    for method in METHODS.values():
        if method.is_baseline:
            fold_models = validation.train(Recipe(method=method.key))
            tallies.append(validation.measure(fold_models).tally)
    return tallies
