"""A report's mixed model as an R script, for lme4 or ordinal.

A study's script reads its export. Any other data can come in many shapes, so its script reads a tidy copy.
Users' names reach the script only as quoted strings, or as identifiers made of their plain letters.
"""

import json
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import pandas as pd

from recommender.statistics.answers import NOT_SHOWN, PERSON, Answers
from recommender.statistics.effect_findings import LevelEffect
from recommender.statistics.lavaan import R_RESERVED_WORDS
from recommender.statistics.writing.table_formats import write_csv_rows

if TYPE_CHECKING:
    # It loads SciPy's optimisers, which a web process does not need.
    from recommender.statistics.model_choice import ModelChoice

DATA_FILE = "report-data.csv"
READING = """\
# The mixed model of a Privet report. Run it in the folder that has {file}.
library({package})

read_table <- function(file) {{
  table <- read.csv(file, check.names = FALSE, colClasses = "character", na.strings = NULL, encoding = "UTF-8")
  # The first name may begin with a byte order mark.
  names(table)[1] <- "participant"
  # Privet puts an apostrophe before text that a spreadsheet would take for a formula.
  unescape <- function(text) sub("^'([[:space:]]*[-+=@])", "\\\\1", text)
  setNames(data.frame(lapply(table, unescape)), unescape(names(table)))
}}
number <- function(text) suppressWarnings(as.numeric(text))
answers <- read_table("{file}")
"""
KEEP_USABLE = """\
answers <- answers[answers$usable == "yes", ]
"""
DROP_VERSIONS = """\
# These versions of the study had another design or scale.
answers <- answers[!answers$version %in% {versions}, ]
"""
JOIN_PEOPLE = """\
people <- read_table("participants.csv")
people <- people[match(answers$participant, people$participant), ]
"""
FITTING = """
# The first level of each factor is its reference.
data <- droplevels(na.omit(data.frame(
  {columns}
)))
if (nrow(data) != {n_rows}) warning("The report used {n_rows} rows, and this data has ", nrow(data), ".")

model <- {call}
print(summary(model))

# The report's table of effects, with Wald intervals.
terms <- coef(summary(model))[-seq_len({n_intercepts}), , drop = FALSE]
margin <- qnorm(0.975) * terms[, 2]
effects <- data.frame(
  term = rownames(terms),
  {measure} = {convert}(terms[, 1]),
  low = {convert}(terms[, 1] - margin),
  high = {convert}(terms[, 1] + margin),
  p = 2 * pnorm(-abs(terms[, 1] / terms[, 2]))
)
print(effects, row.names = FALSE)

# The report tests a whole factor more cautiously than these packages do. For their own tests, run:
# drop1(model, test = "Chisq")
"""
CALLS = {
    "logistic": 'glmer({formula}, data, family = binomial, control = glmerControl(optimizer = "bobyqa"))',
    "ordinal": "clmm({formula}, data = data)",
    "linear": "lmer({formula}, data)",
}
CALLS_WITHOUT_RANDOM_INTERCEPTS = {
    "logistic": "glm({formula}, binomial, data)",
    "ordinal": "clm({formula}, data = data)",
    "linear": "lm({formula}, data)",
}


def write_r_script(answers: Answers, choice: "ModelChoice", level_effects: Sequence[LevelEffect]) -> str:
    """Write a script that fits the same model, with the reference levels that the effects have."""
    judgements = answers.judgements
    assert judgements
    formula = choice.formula
    references = {effect.factor: effect.reference for effect in level_effects}
    identifiers = _choose_identifiers([formula.outcome, *formula.predictors])

    columns = {identifiers[formula.outcome]: _read_outcome(choice, formula.outcome == judgements.decision)}
    for name in formula.predictors:
        columns[identifiers[name]] = _read_predictor(answers, choice.table[name], references.get(name))
    terms = [identifiers[name] for name in formula.predictors] or ["1"]
    groups = {}
    if choice.table[PERSON].duplicated().any():
        groups["participant"] = "factor(answers$participant)"
    if choice.vignettes:
        cells = ", ".join(f"answers[[{_quote(name)}]]" for name in choice.vignettes.columns)
        groups["vignette"] = f'factor(paste({cells}, sep = "\\n"))'
    terms += [f"(1 | {group})" for group in groups]

    file = "decisions.csv" if judgements.is_export else DATA_FILE
    script = READING.format(file=file, package="ordinal" if formula.family == "ordinal" else "lme4")
    if judgements.is_export:
        script += KEEP_USABLE
        used_columns = [PERSON, formula.outcome, *formula.predictors]
        for items in answers.scored_scales.values():
            used_columns += items
        script += _drop_incomparable(judgements.incomparable_versions, used_columns)
        if any(name not in judgements.table for name in formula.predictors):
            script += JOIN_PEOPLE
    call = (CALLS if groups else CALLS_WITHOUT_RANDOM_INTERCEPTS)[formula.family]
    return script + FITTING.format(
        columns=",\n  ".join(f"{identifier} = {code}" for identifier, code in (columns | groups).items()),
        n_rows=len(choice.table),
        call=call.format(formula=f"{identifiers[formula.outcome]} ~ {' + '.join(terms)}"),
        n_intercepts=choice.table[formula.outcome].nunique() - 1 if formula.family == "ordinal" else 1,
        measure="difference" if formula.family == "linear" else "odds_ratio",
        convert="identity" if formula.family == "linear" else "exp",
    )


def _drop_incomparable(versions_by_column: dict[str, list[str]], used_columns: list[str]) -> str:
    """A row that lacks one of the model's values is left out whole, so the script drops those versions' rows."""
    versions: set[str] = set()
    for name in used_columns:
        versions.update(versions_by_column.get(name, ()))
    return DROP_VERSIONS.format(versions=_list_texts(sorted(versions))) if versions else ""


def write_script_data(answers: Answers) -> str:
    """Write the file that the script reads if there is no export: each judgement, with its person's questionnaire."""
    judgements = answers.judgements
    assert judgements
    table = judgements.table.set_index(PERSON)
    if judgements.decision:
        table[judgements.decision] = table[judgements.decision].map({1: "allow", 0: "deny"})
    items = answers.items.drop(columns=[PERSON, *table.columns], errors="ignore")
    table = pd.concat([table, items.reindex(table.index)], axis="columns").reset_index(names=PERSON)
    cells = table.astype(object).where(table.notna(), "")
    return write_csv_rows([list(table.columns), *cells.to_numpy().tolist()])


def _read_outcome(choice: "ModelChoice", is_decision: bool) -> str:
    cells = f"answers[[{_quote(choice.formula.outcome)}]]"
    if is_decision:
        return f'factor({cells}, levels = c("deny", "allow"))'
    return f"number({cells})" if choice.formula.family == "linear" else f"factor(number({cells}))"


def _name_cells(answers: Answers, name: str) -> str:
    judgements = answers.judgements
    assert judgements
    is_in_participants_file = judgements.is_export and name not in judgements.table
    return f"{'people' if is_in_participants_file else 'answers'}[[{_quote(name)}]]"


def _read_number(answers: Answers, name: str) -> str:
    cells = _name_cells(answers, name)
    # Only an export still has the words.
    if answers.judgements and answers.judgements.is_export and name in answers.worded_points:
        points = answers.worded_points[name]
        return f"c({', '.join(points.values())})[match({cells}, {_list_texts(points)})]"
    return f"number({cells})"


def _read_predictor(answers: Answers, column: pd.Series, reference: str | None) -> str:
    judgements = answers.judgements
    assert judgements
    name = str(column.name)
    if name in answers.scored_scales:
        points = []
        for item, ends in answers.scored_scales[name].items():
            turning = f"{sum(ends):g} - " if ends else ""
            points.append(turning + _read_number(answers, item))
        return f"rowMeans(cbind({', '.join(points)}))"
    if pd.api.types.is_float_dtype(column):
        return _read_number(answers, name)

    cells = _name_cells(answers, name)
    levels = list(column.cat.remove_unused_categories().cat.categories)
    levels.sort(key=lambda level: level != reference)
    if judgements.is_export and NOT_SHOWN in levels:
        cells = f'sub("^$", {_quote(NOT_SHOWN)}, {cells})'
    return f"factor({cells}, levels = {_list_texts(levels)})"


def _choose_identifiers(names: Sequence[str]) -> dict[str, str]:
    taken = {"participant", "vignette", *R_RESERVED_WORDS}
    identifiers = {}
    for name in names:
        identifier = re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")
        if not identifier[:1].isalpha():
            identifier = f"x{identifier}"
        while identifier in taken:
            identifier += "_"
        taken.add(identifier)
        identifiers[name] = identifier
    return identifiers


def _list_texts(texts: Iterable[str]) -> str:
    return f"c({', '.join(map(_quote, texts))})"


def _quote(text: str) -> str:
    # R reads JSON's escapes.
    return json.dumps(text)
