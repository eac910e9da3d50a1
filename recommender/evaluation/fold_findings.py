"""Learn without one fold's people, and try the model on them.

The folds do not depend on each other, so they can be examined in any order and in any process.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from recommender.base.arrays import Flags, Floats
from recommender.base.progress import Progress, ignore_progress, scale_progress
from recommender.data.decisions import Decisions
from recommender.data.domain_inference import infer_domain
from recommender.domain.layouts import Layout
from recommender.evaluation import interview_accuracy
from recommender.evaluation.cross_validation import CrossValidation
from recommender.evaluation.in_use import advise_fold
from recommender.evaluation.interview_accuracy import CurveHits, Forecasts
from recommender.evaluation.published_accuracy import list_venues, publish_fold_model
from recommender.evaluation.shared_predictions import RememberingModel
from recommender.learners.recipes import Recipe
from recommender.learners.training import train, use_one_thread
from recommender.models.advice import Advice, Asking
from recommender.models.checklist_model import ChecklistModel
from recommender.models.interface import Model
from recommender.models.profile_model import ProfileModel
from recommender.personal.compact_model import CompactModel
from recommender.personal.prediction import PersonalModel
from recommender.personal.tailored_model import TailoredModel

# How the progress bar is shared out for a method with question curves. What is left goes to the last figures.
# Any other method spends it all on learning.
LEARNING_SHARE = 0.3
CURVES_SHARE = 0.3


class Trial(NamedTuple):
    """A recipe to try on the folds."""

    recipe: Recipe
    has_profiles_to_offer: bool  # Among those that it learned from everyone.
    extra_layout: Layout | None = None


@dataclass
class FoldFindings:
    """How one recipe's model did on one fold's held-out people. It holds no model, so it is quick to send."""

    predicted: Flags  # For each held-out row, by the model as it was learned.
    advice: dict[Asking, Advice] = field(default_factory=dict)
    curve_hits: CurveHits | None = None
    # For a set of profiles.
    predicted_by_venue: list[Flags] = field(default_factory=list)  # By the model as it is published there.
    strategy_hits: dict[str, Floats] = field(default_factory=dict)  # Only for a checklist.
    # For a personal model.
    hits_lost_to_rules: int = 0
    forecasts: Forecasts | None = None


def examine_fold(
    data: Decisions, trials: Sequence[Trial], fold: int, progress: Progress = ignore_progress
) -> list[FoldFindings]:
    """Return each trial's findings on one fold."""
    # Recipes with the same seed learn the same population.
    remembering_by_seed: dict[int, RememberingModel] = {}
    all_findings = []
    for position, trial in enumerate(trials):
        examiner = _Examiner(CrossValidation.of(data, trial.recipe.seed), fold, trial, remembering_by_seed)
        with use_one_thread(trial.recipe):
            all_findings.append(examiner.examine(scale_progress(progress, position / len(trials), 1 / len(trials))))
    return all_findings


@dataclass(frozen=True)
class _Examiner:
    validation: CrossValidation
    fold: int
    trial: Trial
    remembering_by_seed: dict[int, RememberingModel]

    def examine(self, progress: Progress) -> FoldFindings:
        recipe = self.trial.recipe
        has_curves = recipe.definition.has_question_curves
        spent_share = LEARNING_SHARE if has_curves else 1
        learned = train(self.validation.folds[self.fold].training, recipe, scale_progress(progress, 0, spent_share))

        model: Model = learned
        if isinstance(learned, CompactModel):
            model = replace(learned, personal=self._share(learned.personal))
        elif isinstance(learned, TailoredModel):
            model = self._share(learned)

        findings = FoldFindings(predicted=self.validation.predict(self.fold, model))
        if has_curves:
            curves_progress = scale_progress(progress, spent_share, CURVES_SHARE)
            findings.curve_hits = interview_accuracy.interview_fold(self.validation, self.fold, model, curves_progress)
            spent_share += CURVES_SHARE

        if isinstance(model, ProfileModel):
            self._examine_profiles(model, findings)
        else:
            assert isinstance(model, PersonalModel)
            self._examine_personal(model, findings, scale_progress(progress, spent_share, 1 - spent_share))
        progress(1)
        return findings

    def _share(self, personal: PersonalModel) -> RememberingModel:
        remembering = RememberingModel(personal.factors, personal.population)
        return self.remembering_by_seed.setdefault(self.trial.recipe.seed, remembering)

    def _examine_profiles(self, model: ProfileModel, findings: FoldFindings) -> None:
        published_models = []
        if self.trial.has_profiles_to_offer:
            for venue in list_venues(self.validation.data, self.trial.extra_layout):
                published_models.append(publish_fold_model(model, venue))
        for published in published_models:
            predicted = findings.predicted if published is model else self.validation.predict(self.fold, published)
            findings.predicted_by_venue.append(predicted)

        model_in_use = published_models[0] if published_models else model
        findings.advice = advise_fold(self.validation, self.fold, model_in_use)

        if isinstance(model, ChecklistModel):
            # Imported here so that other methods do not wait for scikit-learn.
            from recommender.evaluation.checklist_strategies import count_strategy_hits

            findings.strategy_hits = count_strategy_hits(self.validation, self.fold, model, self.trial.recipe)

    def _examine_personal(self, model: PersonalModel, findings: FoldFindings, progress: Progress) -> None:
        validation = self.validation
        findings.advice = advise_fold(validation, self.fold, model)
        findings.forecasts = interview_accuracy.forecast_fold(validation, self.fold, model)

        # The fold inferred a domain from its own people, but visitors get their rules in the domain of all the data.
        tailored = TailoredModel(model.factors, model.population, infer_domain(validation.data))
        findings.hits_lost_to_rules = interview_accuracy.count_hits_lost_to_rules(
            validation, self.fold, tailored, progress
        )
