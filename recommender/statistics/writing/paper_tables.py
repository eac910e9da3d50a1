"""A report's main results, as the tables that a paper would print."""

from collections.abc import Sequence

from recommender.base.language import capitalise, join_words, quoted
from recommender.statistics.effect_findings import Effects, LevelEffect, ModelSummary
from recommender.statistics.estimates import SignificanceTest
from recommender.statistics.findings import Findings
from recommender.statistics.questionnaire_findings import Questionnaire
from recommender.statistics.writing.table_formats import PaperTable

MISSING = "n/a"
SMALLEST_P = 0.001
SMALL_NUMBER = 0.1
NEARLY_ONE = 0.005
LARGE_NUMBER = 1000
MAX_NAMES_IN_NOTE = 6
CAUTIOUS_NOTE = (
    "A cautious interval is given where few vignettes, or people who differ in their slopes, clearly widen the model’s."
)


def format_number(value: float | None) -> str:
    """Write two decimals, or two digits of a number that would otherwise be lost or show a false precision."""
    if value is None:
        return MISSING
    if abs(value) >= LARGE_NUMBER:
        return f"{float(f'{value:.3g}'):g}"
    if 0 < abs(value) < SMALL_NUMBER:
        return f"{value:#.2g}"
    if 0 < abs(value - 1) < NEARLY_ONE:
        # The odds ratio for one year of age can be as near as this.
        return f"{value:.4f}"
    return f"{value:.2f}"


def build_paper_tables(findings: Findings) -> list[PaperTable]:
    """Build each table for which there are results."""
    tables = []
    effects = findings.effects
    if effects and effects.model:
        mediation = effects.mediation
        pairs = [*effects.interactions, *effects.conditions_by_factors, *effects.blocks_by_terms]
        pairs += [test for test in effects.conditions if len(test.terms) > 1]
        on_ratings = [*mediation.to_attitudes, *mediation.interactions, *mediation.conditions_by_factors]
        tables += [
            _tabulate_effects(effects, effects.model),
            _tabulate_variances(effects, effects.model),
            _tabulate_tests("Tests of each term", effects.term_tests),
            _tabulate_tests("Tests of interactions", pairs),
            _tabulate_simple_effects(effects, effects.model),
            _tabulate_contrasts(effects, effects.model),
            _tabulate_tests("Tests on the other ratings (linear mixed models)", on_ratings, last_term="Rating"),
        ]
    tables += [_tabulate_scales(findings.questionnaire), _tabulate_paths(findings.questionnaire)]
    suffix = " (simulated data)" if findings.simulated else ""
    return [table._replace(title=table.title + suffix) for table in tables if table.rows]


def _tabulate_effects(effects: Effects, model: ModelSummary) -> PaperTable:
    header = ["Term", "Level", "Reference", _name_measure(model), "95% CI", "p"]
    notes = [f"{model.answers:,} answers from {model.people:,} participants."]
    if effects.needs_caution:
        header += ["Cautious CI", "Cautious p"]
        notes.append(CAUTIOUS_NOTE)
    rows = []
    for effect in effects.level_effects:
        row = [*_name_effect(effect), format_number(effect.value), _format_interval(effect.interval)]
        row.append(_format_p(effect.p))
        if effect.needs_caution:
            row += [_format_interval(effect.cautious_interval), _format_p(effect.cautious_p)]
        rows.append(row + [""] * (len(header) - len(row)))
    notes += _explain_gaps([(effect.level or effect.factor, effect.note) for effect in effects.level_effects])
    return PaperTable(f"{capitalise(model.name)} of {quoted(effects.outcome)}", header, rows, 3, " ".join(notes))


def _tabulate_contrasts(effects: Effects, model: ModelSummary) -> PaperTable:
    header = ["Term", "Level", "Against", _name_measure(model), "95% CI", "p (Holm)"]
    rows = []
    for contrast in effects.contrasts:
        numbers = [format_number(contrast.value), _format_interval(contrast.cautious_interval)]
        rows.append([*_name_effect(contrast), *numbers, _format_p(contrast.adjusted)])
    note = "The intervals are the cautious ones, and are not corrected for the number of pairs."
    return PaperTable("Pairwise contrasts", header, rows, 3, note)


def _tabulate_simple_effects(effects: Effects, model: ModelSummary) -> PaperTable:
    rows = []
    for effect in effects.simple_effects:
        numbers = [format_number(effect.value), _format_interval(effect.cautious_interval)]
        rows.append([*_name_effect(effect), *numbers, _format_p(effect.cautious_p)])
    header = ["Term", "Level", "Reference", _name_measure(model), "95% CI", "p"]
    return PaperTable("Simple effects", header, rows, 3, "The intervals and p are the cautious ones, uncorrected.")


def _tabulate_variances(effects: Effects, model: ModelSummary) -> PaperTable:
    sources = []
    if model.has_person_intercept:
        sources.append(("Participants", f"{model.people:,}", model.person_variance))
    if model.vignettes:
        sources.append(("Vignettes", f"{model.vignettes:,}", model.vignette_variance))
    sources.append(("Residual", f"{model.answers:,}", model.residual_variance))
    rows = []
    for name, count, variance in sources:
        rows.append([name, count, f"{variance:.3f}", f"{variance / model.total_variance:.2f}"])
    note = ""
    if model.deviance is not None:
        note = f"The residual variance is that of the logistic distribution. The deviance is {model.deviance:,.1f}."
    header = ["Source", "N", "Variance", "Share (ICC)"]
    # A fit that gave no estimates has no variances to trust either.
    return PaperTable("Random effects", header, rows if effects.level_effects else [], 1, note)


def _tabulate_tests(title: str, tests: Sequence[SignificanceTest], last_term: str = "") -> PaperTable:
    """Tabulate tests. With `last_term`, each one's last term gets a column of that name."""
    has_holm = any(test.adjusted is not None for test in tests)
    names = ["Term", last_term] if last_term else ["Term"]
    rows = []
    for test in tests:
        row = [" × ".join(test.terms[:-1]), test.terms[-1]] if last_term else [" × ".join(test.terms)]
        row.append(MISSING if test.statistic is None else f"{test.statistic:.2f}")
        row.append(f"{test.df[0]}, {test.df[1]}" if test.df else MISSING)
        row.append(_format_p(test.p))
        if has_holm:
            row.append("" if test.adjusted is None else _format_p(test.adjusted))
        rows.append(row)
    header = [*names, "F", "df", "p", "p (Holm)"] if has_holm else [*names, "F", "df", "p"]
    gaps = _explain_gaps([(row[0], test.note) for row, test in zip(rows, tests, strict=True)])
    if has_holm:
        gaps.append("Holm’s correction is within each kind of interaction, and for each outcome.")
    return PaperTable(title, header, rows, len(names), " ".join(gaps))


def _tabulate_scales(questionnaire: Questionnaire) -> PaperTable:
    rows = []
    for scale in questionnaire.usable_scales:
        rows.append([scale.name, str(len(scale.items)), *map(format_number, (scale.alpha, scale.composite, scale.ave))])
    return PaperTable("Scales", ["Scale", "Items", "Alpha", "Composite reliability", "AVE"], rows, 1)


def _tabulate_paths(questionnaire: Questionnaire) -> PaperTable:
    rows = []
    for path in questionnaire.paths:
        rows.append([*path.terms, format_number(path.value), format_number(path.standard_error), _format_p(path.p)])
    return PaperTable("Path model", ["From", "To", "Standardised", "SE", "p"], rows, 2)


def _explain_gaps(notes_of_rows: Sequence[tuple[str, str]]) -> list[str]:
    """Give each note once, after the names of the rows that have it."""
    names_by_note: dict[str, list[str]] = {}
    for name, note in dict.fromkeys(notes_of_rows):
        if note:
            names_by_note.setdefault(note, []).append(quoted(name))
    return [f"{join_words(names, 'and', MAX_NAMES_IN_NOTE)}: {note}" for note, names in names_by_note.items()]


def _name_measure(model: ModelSummary) -> str:
    return "OR" if model.has_odds_ratios else "Difference"


def _name_effect(effect: LevelEffect) -> list[str]:
    return [effect.factor, effect.level or "per unit", effect.reference]


def _format_interval(interval: tuple[float, float] | None) -> str:
    return f"[{format_number(interval[0])}, {format_number(interval[1])}]" if interval else MISSING


def _format_p(p: float | None) -> str:
    if p is None:
        return MISSING
    return f"< {SMALLEST_P}" if p < SMALLEST_P else f"{p:.3f}"
