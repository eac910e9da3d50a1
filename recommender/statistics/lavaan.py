"""A structural model in the syntax of R's lavaan, which semopy reads too, and as a whole R script."""

import json
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from recommender.statistics.path_routes import find_routes

# For each item that is answered in words, the number that stands for each option.
WordedPoints = Mapping[str, Mapping[str, str]]

R_RESERVED_WORDS = (
    *("if", "else", "repeat", "while", "function", "for", "in", "next", "break", "TRUE", "FALSE", "NULL", "Inf"),
    *("NaN", "NA"),
)
SCRIPT = """\
# The same model, with the items treated as ordinal. Reversed items are negated.
# It reads every usable person. Leave out any whose version of the study asked an item on another scale.
library(lavaan)
answers <- read.csv(
  "participants.csv", check.names = FALSE, colClasses = "character", na.strings = "", encoding = "UTF-8"
)
if ("usable" %in% names(answers)) answers <- answers[answers$usable %in% "yes", ]
# The export puts an apostrophe before text that a spreadsheet would take for a formula.
text <- function(name) sub("^'([[:space:]]*[-+=@])", "\\\\1", answers[[name]])
# An answer that is not on the scale, such as "does not apply", is missing.
number <- function(name) suppressWarnings(as.numeric(text(name)))
worded <- function(name, options, points) points[match(text(name), options)]
data <- data.frame(
  {columns}
)
model <- '
{model}
'
ordinal <- c({ordinal})
fit <- sem(model, data, ordered = ordinal, estimator = "WLSMV")
summary(fit, fit.measures = TRUE, standardized = TRUE)
"""
PRINT_EFFECTS = """\
# The effects and the contrasts between levels, in standard deviations of the scales.
subset(standardizedSolution(fit, type = "std.lv"), label != "", select = -c(lhs, op, rhs))
"""


class Dummy(NamedTuple):
    """A predictor that is 1 for the people with one level of a condition, and 0 for the others."""

    condition: str
    level: str


def write_model_syntax(
    scales: Mapping[str, Sequence[str]],
    paths: Mapping[str, Sequence[str]],
    identifiers: Mapping[str, str],
    with_labels: bool = False,
) -> str:
    """Write a line for each scale and each outcome. `identifiers` has what every name is to be called there.

    `with_labels` names each path `direct.cause.outcome`.
    """
    lines = []
    for scale, items in scales.items():
        indicators = " + ".join(identifiers[item] for item in items)
        lines.append(f"{identifiers[scale]} =~ {indicators}")
    for outcome, causes in paths.items():
        predictors = [identifiers[cause] for cause in causes]
        if with_labels:
            predictors = [f"direct.{cause}.{identifiers[outcome]}*{cause}" for cause in predictors]
        lines.append(f"{identifiers[outcome]} ~ {' + '.join(predictors)}")
    return "\n".join(lines)


def write_lavaan_script(
    scales: Mapping[str, Sequence[str]],
    paths: Mapping[str, Sequence[str]],
    dummies: Mapping[str, Dummy],
    reversed_items: Collection[str],
    worded_points: WordedPoints | None = None,
) -> str:
    """Write a script that fits the model to a study's export. `dummies` has each predictor that is not a scale."""
    items = list_items(scales)
    wishes = {name: name for name in [*items, *dummies, *scales]}
    wishes |= {name: f"{dummy.condition}_{dummy.level}" for name, dummy in dummies.items()}
    identifiers = _choose_identifiers(wishes)

    columns = []
    for item in items:
        sign = "-" if item in reversed_items else ""
        columns.append(f"{identifiers[item]} = {sign}{_read_item(item, worded_points or {})}")
    for name, dummy in dummies.items():
        has_level = f"text({_quote(dummy.condition)}) == {_quote(dummy.level)}"
        columns.append(f"{identifiers[name]} = as.numeric({has_level})")

    effect_lines = _define_effects(paths, identifiers) + _define_contrasts(paths, dummies, identifiers)
    script = SCRIPT.format(
        columns=",\n  ".join(columns),
        model="\n".join([write_model_syntax(scales, paths, identifiers, with_labels=True), *effect_lines]),
        ordinal=", ".join(_quote(identifiers[item]) for item in items),
    )
    return script + PRINT_EFFECTS if effect_lines else script


def list_items(scales: Mapping[str, Sequence[str]]) -> list[str]:
    items: list[str] = []
    for scale_items in scales.values():
        items.extend(scale_items)
    return items


def _read_item(item: str, worded_points: WordedPoints) -> str:
    """Write the R expression for an item's answers as numbers."""
    if item not in worded_points:
        return f"number({_quote(item)})"
    options = ", ".join(_quote(option) for option in worded_points[item])
    points = ", ".join(worded_points[item].values())
    return f"worded({_quote(item)}, c({options}), c({points}))"


def _define_effects(paths: Mapping[str, Sequence[str]], identifiers: Mapping[str, str]) -> list[str]:
    """Define the indirect and total effects, as `total.cause.outcome`."""
    definitions = []
    for route in find_routes(paths):
        cause = identifiers[route.cause]
        outcome = identifiers[route.outcome]
        parts = []
        if route.is_direct:
            parts.append(f"direct.{cause}.{outcome}")
        if route.mediators:
            mediators = [identifiers[mediator] for mediator in route.mediators]
            products = [f"total.{cause}.{mediator} * direct.{mediator}.{outcome}" for mediator in mediators]
            definitions.append(f"indirect.{cause}.{outcome} := {' + '.join(products)}")
            parts.append(f"indirect.{cause}.{outcome}")
        definitions.append(f"total.{cause}.{outcome} := {' + '.join(parts)}")
    return definitions


def _define_contrasts(
    paths: Mapping[str, Sequence[str]], dummies: Mapping[str, Dummy], identifiers: Mapping[str, str]
) -> list[str]:
    """Define the differences between a condition's dummies, as `total.level.vs.baseline.outcome`.

    A contrast with the first level needs no line, since it is the dummy's own effect.
    """
    routes = find_routes(paths)
    lines = []
    for baseline_name, level_name in combinations(dummies, 2):
        if dummies[baseline_name].condition != dummies[level_name].condition:
            continue
        baseline = identifiers[baseline_name]
        level = identifiers[level_name]
        for route in routes:
            if route.cause == level_name:
                outcome = identifiers[route.outcome]
                for kind in route.kinds:
                    difference = f"{kind}.{level}.{outcome} - {kind}.{baseline}.{outcome}"
                    lines.append(f"{kind}.{level}.vs.{baseline}.{outcome} := {difference}")
    return lines


def _choose_identifiers(wishes: Mapping[str, str]) -> dict[str, str]:
    """Give each name the identifier that is wished for it if R accepts that, and otherwise a numbered one."""
    identifiers: dict[str, str] = {}
    for position, (name, wish) in enumerate(wishes.items()):
        is_plain = wish.isascii() and wish.isidentifier() and not wish.startswith("_")
        identifier = wish if is_plain and wish not in R_RESERVED_WORDS else f"v{position}"
        while identifier in identifiers.values():
            identifier += "_"
        identifiers[name] = identifier
    return identifiers


def _quote(text: str) -> str:
    """Write a string for R, which reads JSON's escapes."""
    return json.dumps(text)
