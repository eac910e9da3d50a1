"""From a study's definition to its power. The page and the command both come through here."""

import pandas as pd
from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from recommender.base.language import join_words, quoted
from recommender.base.progress import Progress, ignore_progress
from recommender.statistics.power_findings import Assumptions, PowerCurve
from surveys.definitions.studies import Definition
from surveys.participation.planned_design import draw_design

# The most answers in one simulated study.
MAX_ANSWERS = 100_000
MAX_LEVELS_IN_MESSAGE = 12


def list_levels_by_term(definition: Definition) -> dict[str, tuple[str, ...]]:
    """List the levels of each factor and condition that varies, with the reference first.

    Raise InputError if the study has no effect to look for.
    """
    if definition.outcome is None:
        raise InputError(_("Power is simulated for a decision or a rating about scenarios, and this study has none."))
    keys = [*definition.factor_keys, *(condition.key for condition in definition.conditions)]
    levels_by_term = {key: definition.order_levels(key) for key in keys if len(definition.order_levels(key)) > 1}
    if not levels_by_term:
        raise InputError(_("This study has no factor or condition with two levels, so there is no effect to look for."))
    return levels_by_term


def check_assumptions(definition: Definition, assumed: Assumptions) -> None:
    """Raise InputError for what can be refused without simulating."""
    levels_by_term = list_levels_by_term(definition)
    if assumed.factor not in levels_by_term:
        names = {"name": quoted(assumed.factor), "choices": join_words(list(levels_by_term), "or")}
        raise InputError(_("%(name)s is no factor or condition that varies. Choose %(choices)s.") % names)
    reference, *others = levels_by_term[assumed.factor]
    if assumed.level not in others:
        message = _("%(level)s is no level to compare with %(reference)s. Choose %(choices)s.")
        choices = join_words(others, "or", MAX_LEVELS_IN_MESSAGE)
        raise InputError(message % {"level": quoted(assumed.level), "reference": quoted(reference), "choices": choices})
    if assumed.most_people < len(definition.cells):
        message = _("The conditions have %(count)d combinations. Simulate at least so many people.")
        raise InputError(message % {"count": len(definition.cells)})
    if assumed.most_people > count_most_people(definition):
        message = _("Each person judges up to %(scenarios)d scenarios, so at most %(people)d people can be simulated.")
        raise InputError(message % {"scenarios": definition.scenario_count, "people": count_most_people(definition)})


def count_most_people(definition: Definition) -> int:
    return MAX_ANSWERS // max(definition.scenario_count, 1)


def estimate_power(definition: Definition, assumed: Assumptions, progress: Progress = ignore_progress) -> PowerCurve:
    # Imported here so that the web process never loads the statistics packages.
    from recommender.statistics.power import PlannedStudy, simulate_power

    check_assumptions(definition, assumed)
    assert definition.outcome
    design = draw_design(definition, assumed.most_people, assumed.seed)
    levels_by_term = list_levels_by_term(definition)
    for term, levels in levels_by_term.items():
        design[term] = pd.Categorical(design[term], categories=levels)
    study = PlannedStudy(
        design,
        factors=[term for term in levels_by_term if term in definition.factor_keys],
        conditions=[term for term in levels_by_term if term not in definition.factor_keys],
        scale_points=definition.outcome.points if definition.outcome.kind == "likert" else None,
        vignette="vignette" if "vignette" in design else None,
        block="block" if "block" in design else None,
        cells=len(definition.cells),
    )
    return simulate_power(study, assumed, progress)
