"""What sways the outcome: levels, factors, conditions, covariates and their interactions.

A factor describes the scenario, and a condition is set once for each person. Both are predictors in one mixed model.
"""

from itertools import combinations, product

import pandas as pd

from recommender.base.language import join_words, quoted
from recommender.base.progress import Progress, ignore_progress, scale_progress
from recommender.statistics.allow_rates import estimate_rates
from recommender.statistics.answers import PERSON, Answers, Judgements
from recommender.statistics.effect_findings import Effects, ModelSummary
from recommender.statistics.estimates import SignificanceTest
from recommender.statistics.findings import Request
from recommender.statistics.group_comparisons import correct_by_holm
from recommender.statistics.heat_maps import put_most_telling_first, tabulate_heat_maps
from recommender.statistics.layout_proposal import propose_sections
from recommender.statistics.least_squares import compute_influence
from recommender.statistics.level_effects import contrast_all_pairs, estimate_level_effects
from recommender.statistics.mediation import analyse_mediation, run_interaction_tests
from recommender.statistics.mixed.inference import MAX_COLUMNS, SPARE_PEOPLE, skip_test
from recommender.statistics.mixed.models import MixedModel, fit_mixed_model
from recommender.statistics.model_choice import ModelChoice, choose_model, choose_outcome
from recommender.statistics.simple_effects import estimate_simple_effects
from recommender.statistics.writing.methods_text import describe_methods
from recommender.statistics.writing.r_script import write_r_script

MAX_PAIRED_FACTORS = 7
# With a larger share of the variance between people and vignettes, odds ratios are huge and mean nothing.
MAX_USUAL_ICC = 0.95
# A level is rare if it has no more answers than this, and less than this share of a typical level's.
MAX_RARE_COUNT = 2
RARE_SHARE = 0.05
OTHER_REFERENCE_NOTE = "No level of {} can be compared with {}, so the reference is {}."
PROGRESS_AFTER_MAIN_EFFECTS = 0.4
PROGRESS_AFTER_INTERACTIONS = 0.5


def analyse_effects(answers: Answers, request: Request, progress: Progress = ignore_progress) -> Effects:
    """Describe and model the outcome of the answers' judgements."""
    judgements = answers.judgements
    assert judgements

    # Step 1. The rates and heat maps, which always use everyone.
    outcome = choose_outcome(judgements, request)
    if judgements.table[outcome].isna().all():
        return Effects(outcome=outcome, people=0, rates={}, notes=[f"Nobody answered {quoted(outcome)}."])
    choice = choose_model(judgements, answers.items, request)
    effects = _describe(judgements, choice)
    obstacle = _find_obstacle_to_modelling(choice, is_decision=outcome == judgements.decision)
    if obstacle:
        return effects.with_changes(notes=[*effects.notes, f"Nothing is tested, since {obstacle}."])

    # Step 2. The model, and each of its terms. The most influential factor comes first.
    model = fit_mixed_model(choice.table, choice.formula)
    main_tests = _test_terms(choice, model, scale_progress(progress, 0, PROGRESS_AFTER_MAIN_EFFECTS))
    factor_tests = sorted((main_tests[name] for name in choice.factors), key=lambda test: -(test.size or 0))
    effects = _add_estimates(effects, choice, model)

    # Step 3. The interactions of the leading factors with each other, and with the conditions.
    leading = [test.terms[0] for test in factor_tests if test.terms[0] not in choice.omitted][:MAX_PAIRED_FACTORS]
    conditions = [name for name in choice.conditions if name not in choice.omitted]
    factor_pairs = list(combinations(leading, 2))
    mixed_pairs = list(product(conditions, leading))
    interactions = run_interaction_tests(model, factor_pairs)
    conditions_by_factors = run_interaction_tests(model, mixed_pairs)
    condition_tests = [main_tests[name] for name in choice.conditions]
    condition_pairs = [model.test_adding(*pair) for pair in combinations(conditions, 2)]
    blocks = [name for name in model.predictors if name == judgements.block and name in choice.covariates]
    blocks_by_terms = run_interaction_tests(model, list(product([*conditions, *leading], blocks)))

    # Step 4. The other ratings.
    mediation, moderation_tests = analyse_mediation(
        choice, factor_pairs, mixed_pairs, scale_progress(progress, PROGRESS_AFTER_INTERACTIONS, 1)
    )

    with_conditions = correct_by_holm([*condition_pairs, *moderation_tests])
    every_pair = [*interactions, *conditions_by_factors, *blocks_by_terms, *with_conditions]

    level_counts = {name: len(effects.rates[name]) for name in choice.factors}
    effects = effects.with_changes(
        heat_maps=put_most_telling_first(effects.heat_maps, list(main_tests.values()), interactions),
        factors=factor_tests,
        conditions=condition_tests + with_conditions,
        blocks_by_terms=blocks_by_terms,
        simple_effects=estimate_simple_effects(model, every_pair) if effects.level_effects else [],
        covariates=[main_tests[name] for name in choice.covariates],
        interactions=interactions,
        conditions_by_factors=conditions_by_factors,
        mediation=mediation,
        layout=propose_sections(factor_tests, interactions, level_counts),
    )
    return effects.with_changes(
        methods=describe_methods(effects),
        script=write_r_script(answers, choice, effects.level_effects),
    )


def _describe(judgements: Judgements, choice: ModelChoice) -> Effects:
    outcome = choice.formula.outcome
    is_decision = outcome == judgements.decision
    names = [*choice.factors, *choice.conditions]
    table = judgements.table.loc[judgements.table[outcome].notna(), [PERSON, outcome, *names]]
    table = table.assign(**{name: table[name].cat.remove_unused_categories() for name in names})

    notes = list(judgements.notes)
    notes += [f"Rows left out ({reason}): {count:,}." for reason, count in judgements.left_out.items()]
    # A study's report is about its usable people to begin with, on the page as from its export.
    left_out = {} if judgements.is_export else dict(judgements.left_out)
    if len(table) < len(judgements.table):
        left_out[f"no answer to {quoted(outcome)}"] = len(judgements.table) - len(table)
        notes.append(f"Rows left out (no answer to {quoted(outcome)}): {len(judgements.table) - len(table):,}.")
    if judgements.table.duplicated(keep=False).all():
        notes.append(
            "Every row occurs at least twice. If they are copies, remove them, since they narrow the intervals."
        )
    if rare_levels := _list_rare_levels(table, names):
        notes.append(f"Levels that hardly occur, and may be mistyped: {join_words(rare_levels, 'and', most=6)}.")
    return Effects(
        outcome=outcome,
        rating_range=None if is_decision else (table[outcome].min(), table[outcome].max()),
        people=choice.table[PERSON].nunique(),
        rates={name: estimate_rates(table, name, outcome, is_decision) for name in names},
        heat_maps=tabulate_heat_maps(table, names, outcome),
        notes=notes + choice.notes,
        left_out=left_out | choice.left_out,
    )


def _list_rare_levels(table: pd.DataFrame, names: list[str]) -> list[str]:
    rare_levels = []
    for name in names:
        counts = table[name].value_counts()
        is_rare = (counts <= MAX_RARE_COUNT) & (counts < RARE_SHARE * counts.median())
        rare_levels += [f"{quoted(level)} in {quoted(name)}" for level in counts.index[is_rare]]
    return rare_levels


def _find_obstacle_to_modelling(choice: ModelChoice, is_decision: bool) -> str | None:
    if choice.table[PERSON].nunique() <= SPARE_PEOPLE:
        return f"that takes at least {SPARE_PEOPLE + 1} people"
    if choice.table[choice.formula.outcome].nunique() < 2:
        return "every decision is the same" if is_decision else "every rating is the same"
    if choice.has_too_many_levels:
        return f"there are more than {MAX_COLUMNS} levels"
    return None


def _test_terms(choice: ModelChoice, model: MixedModel, progress: Progress) -> dict[str, SignificanceTest]:
    """Test each predictor beside all the others."""
    formula = model.formula
    tests = {}
    for name in formula.predictors:
        influence = compute_influence(model.table, formula.outcome, formula.predictors, name)
        tests[name] = model.test_predictor(name).with_changes(size=influence)
        progress(len(tests) / len(formula.predictors))
    for name, reason in choice.omitted.items():
        tests[name] = skip_test((name,), reason)
    return tests


def _add_estimates(effects: Effects, choice: ModelChoice, model: MixedModel) -> Effects:
    """Add the model's summary, and what each level does if the fit can be trusted."""
    person_variance, vignette_variance, residual_variance = model.fit.variances
    summary = ModelSummary(
        family=model.formula.family,
        predictors=list(model.formula.predictors),
        answers=len(model.table),
        people=effects.people,
        vignettes=model.fit.working.groups.n_vignettes if choice.vignettes else 0,
        vignette_source=choice.vignettes.source if choice.vignettes else None,
        vignette_columns=choice.vignettes.columns if choice.vignettes else [],
        person_variance=person_variance,
        vignette_variance=vignette_variance,
        residual_variance=residual_variance,
        deviance=model.fit.deviance,
    )
    doubt = _find_doubt(model, summary)
    if doubt:
        return effects.with_changes(model=summary, notes=[*effects.notes, f"There are no estimates, since {doubt}."])

    level_effects = estimate_level_effects(model, choice.stated_references)
    notes = list(effects.notes)
    for name, reference in {effect.factor: effect.reference for effect in level_effects if effect.reference}.items():
        first_level = model.predictors[name].levels[0]
        if reference != first_level:
            notes.append(OTHER_REFERENCE_NOTE.format(quoted(name), quoted(first_level), quoted(reference)))
    contrasts = contrast_all_pairs(model)
    return effects.with_changes(model=summary, level_effects=level_effects, contrasts=contrasts, notes=notes)


def _find_doubt(model: MixedModel, summary: ModelSummary) -> str | None:
    if summary.has_odds_ratios and summary.icc + summary.vignette_icc > MAX_USUAL_ICC:
        return "the answers hardly vary, except between people or vignettes"
    if model.fit.is_exact:
        return "the model separates the answers perfectly"
    if not model.fit.has_converged:
        return "the model did not converge"
    return None
