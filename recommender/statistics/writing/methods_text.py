"""The sentences for a paper's methods. Each is written only if the findings hold what it describes."""

from collections.abc import Sequence
from importlib.metadata import version

from recommender.base.language import join_words, quoted
from recommender.statistics.effect_findings import SEPARATED_NOTE, Effects, ModelSummary
from recommender.statistics.estimates import SignificanceTest

# A variance below this share of the total counts as zero.
SINGULAR_SHARE = 1e-4


def describe_methods(effects: Effects) -> str:
    model = effects.model
    assert model
    sentences = _describe_model(effects, model)
    sentences += _describe_estimates(effects, model)
    sentences += _describe_tests(effects, model)
    sentences += _describe_attitudes(effects)
    sentences.append(f"The analysis was run with Privet {version('privet')}.")
    return " ".join(sentences)


def _describe_model(effects: Effects, model: ModelSummary) -> list[str]:
    answers = "decisions" if effects.rating_range is None else f"answers to {quoted(effects.outcome)}"
    fitting = "REML" if model.family == "linear" else "maximum likelihood with Laplace’s approximation"
    sentences = [f"We modelled {model.answers:,} {answers} from {model.people:,} participants with a {model.name}."]

    if effects.left_out:
        reasons = [f"{count:,} ({reason})" for reason, count in effects.left_out.items()]
        sentences.append(f"These answers were left out: {join_words(reasons, 'and')}.")
    if effects.rating_range:
        low, high = effects.rating_range
        sentences.append(f"The answers ran from {low:g} to {high:g}.")
    if model.family == "ordinal":
        sentences.append("An odds ratio above 1 means higher ratings, and proportional odds were assumed, not tested.")

    covariates = [test.terms[0] for test in effects.covariates if test.terms[0] in model.predictors]
    manipulated = [name for name in model.predictors if name not in covariates]
    if manipulated:
        sentences.append(f"It had fixed effects for {_list_names(manipulated)}.")
    if covariates:
        sentences.append(f"It was adjusted for {_list_names(covariates)}.")

    groups = ["each participant"] if model.has_person_intercept else []
    if model.vignette_source == "column":
        groups.append(f"each of the {model.vignettes:,} vignettes that participants shared")
    elif model.vignette_source == "combinations":
        factors = _list_names(model.vignette_columns)
        groups.append(f"each of the {model.vignettes:,} combinations of {factors} that participants shared")
    if groups:
        sentences.append(f"It had a random intercept for {' and for '.join(groups)}, and was fitted by {fitting}.")
    if not model.has_person_intercept:
        sentences.append("Each participant gave one answer, so participants had no random intercept.")
    return sentences


def _describe_estimates(effects: Effects, model: ModelSummary) -> list[str]:
    sentences = []
    if effects.level_effects:
        measure = "Odds ratios" if model.has_odds_ratios else "Differences"
        sentences.append(f"{measure} have 95% Wald intervals.")
    else:
        sentences.append("The fit gave no estimates that can be trusted.")
    if separated := [
        effect.level or effect.factor for effect in effects.level_effects if effect.note == SEPARATED_NOTE
    ]:
        sentences.append(
            f"The answers were perfectly separated at {_list_names(separated)}, with no finite odds ratio."
        )
    variances = {"participants": model.person_variance} if model.has_person_intercept else {}
    if model.vignettes:
        variances["vignettes"] = model.vignette_variance
    for group, variance in variances.items():
        if effects.level_effects and variance < SINGULAR_SHARE * model.total_variance:
            sentences.append(f"The variance of the {group} was estimated as zero, which is a singular fit.")
    if effects.needs_caution:
        sentences.append("Where the corrections below clearly widen an interval, a cautious one is given beside it.")
    if effects.level_effects and model.has_person_intercept:
        scale = " on the latent scale" if model.has_odds_ratios else ""
        sentences.append(f"The intraclass correlation for participants was {model.icc:.2f}{scale}.")
    return sentences


def _describe_tests(effects: Effects, model: ModelSummary) -> list[str]:
    sentences = []
    if _were_run(effects.term_tests):
        sentences.append(
            "Each term was tested beside the others by two score tests, referred to F, of which we report the larger "
            "p: one that relies on the model, and one with a sandwich variance clustered by participant, which allows "
            "people to differ in their slopes."
        )
        if model.vignettes:
            sentences.append(
                "For these tests the variance of the vignettes was estimated by REML in the linearised model, with "
                "Satterthwaite’s degrees of freedom."
            )
    families = []
    if _were_run(effects.interactions):
        families.append("of two factors")
    if _were_run(effects.conditions_by_factors):
        families.append("of a condition with a factor")
    if _were_run(effects.blocks_by_terms):
        families.append("with the block")
    if _were_run([test for test in effects.conditions if len(test.terms) > 1]):
        families.append("of a condition with another or with a rating")
    if families:
        sentences.append(
            f"Interactions {join_words(families, 'and')} were added to the model one at a time and tested in the same "
            f"way, with Holm’s correction{' within each of these kinds' if len(families) > 1 else ''}."
        )
    if effects.simple_effects:
        sentences.append("Simple effects come from the model with that one interaction, and are not corrected.")
    if any(contrast.adjusted is not None for contrast in effects.contrasts):
        sentences.append(
            "Pairs of levels were compared by Wald tests with the larger of the two standard errors, and with Holm’s "
            "correction within each term."
        )
    return sentences


def _describe_attitudes(effects: Effects) -> list[str]:
    mediation = effects.mediation
    sentences = []
    if _were_run(mediation.to_attitudes):
        attitudes = list(dict.fromkeys(test.terms[-1] for test in mediation.to_attitudes))
        sentences.append(
            f"Effects on {_list_names(attitudes)} were tested in linear mixed models with the same terms and random "
            "intercepts."
        )
    if mediation.attitudes:
        sentences.append(
            "For mediation, the standardised ratings were added to the first model, and the share of an effect that "
            "they carry was estimated by least squares."
        )
    return sentences


def _were_run(tests: Sequence[SignificanceTest]) -> bool:
    return any(test.p is not None for test in tests)


def _list_names(names: Sequence[str]) -> str:
    return join_words([quoted(name) for name in names], "and")
