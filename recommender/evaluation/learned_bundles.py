"""Learn a profile set for a domain that someone has written, and bundle the two."""

from typing import cast

from recommender.base.errors import InputError
from recommender.base.progress import Progress, ignore_progress
from recommender.data.decisions import Decisions
from recommender.domain.bundles import Bundle
from recommender.domain.domains import Domain
from recommender.domain.profiles import MIN_PEOPLE, ProfileSet, describe_origin
from recommender.evaluation.assessment import assess
from recommender.evaluation.complete_sets import complete_set
from recommender.evaluation.cross_validation import CrossValidation
from recommender.evaluation.held_out import collect_held_out
from recommender.evaluation.published_accuracy import Venue, build_profile_offer, publish_fold_model
from recommender.evaluation.results import Result
from recommender.learners.recipes import Recipe
from recommender.learners.training import train, use_one_thread
from recommender.models.profile_model import ProfileModel


def learn_bundle(
    data: Decisions, recipe: Recipe, domain: Domain, progress: Progress = ignore_progress
) -> tuple[Bundle, Result]:
    """Return the domain with one learned set, and all that was measured on the way."""
    _require_data_of(domain, data)
    result = assess(data, recipe, progress)
    if not result.offers:
        raise InputError(f"Nothing can be shared, since no profile was learned from {MIN_PEOPLE} people or more.")

    learned = result.offers[0].profile_set
    if learned.profiles:
        learned = _fit_to_domain(data, recipe, domain)
    people = len(data.participants)
    profile_set = learned.with_changes(
        key=recipe.method,
        name=f"{domain.name}, by {recipe.method}",
        origin=describe_origin(people, len(data), data.simulated),
        people=people,
        decisions=len(data),
        layout=domain.layout(recipe.layout or None).key,
        held_out=collect_held_out(result.summary),
        simulated=data.simulated,
        # These ask about a questionnaire's columns, and only the lab has a form for putting them into words.
        indirect=(),
    )
    profile_set = complete_set(data, recipe, domain, profile_set)
    return Bundle(domain=domain, profile_sets=(profile_set.without_figures_of_few(),)), result


def _require_data_of(domain: Domain, data: Decisions) -> None:
    if set(data.factors) != set(domain.keys):
        raise InputError(
            f"The data has the factors {', '.join(data.factors)}, but the domain has {', '.join(domain.keys)}."
        )
    domain.box(data.factors)  # Raises for a level that the domain lacks.


def _fit_to_domain(data: Decisions, recipe: Recipe, domain: Domain) -> ProfileSet:
    """Confine the profiles to the domain's layout and to the levels that were asked about, and measure what is left."""
    with use_one_thread(recipe):
        validation = CrossValidation.of(data, recipe.seed)
        model = cast(ProfileModel, train(data, recipe))
        fold_models = cast(list[ProfileModel], validation.train(recipe))
        venue = Venue(domain, domain.layout(recipe.layout or None))
        scores = validation.measure([publish_fold_model(fold_model, venue) for fold_model in fold_models]).scores
        return build_profile_offer(model, venue, scores).profile_set
