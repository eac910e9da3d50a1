"""Name and describe the columns of a study's tables, for their headers, the codebook and SPSS's labels."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from slugify import slugify

from surveys.definitions.pages import Page
from surveys.definitions.questions import DECISION, SurveyQuestion
from surveys.definitions.studies import Definition
from surveys.definitions.unseen_content import has_effect
from surveys.participation.steps import list_checklist_items


@dataclass(frozen=True)
class Column:
    label: str
    values: dict[Any, str] = field(default_factory=dict)  # The label of each value, if the column has choices.
    is_number: bool = False
    stays_text: bool = False  # SPSS gets the values themselves, and no labelled numbers.
    role: str = ""  # What an analysis takes it for, such as factor or outcome.
    levels: tuple[str, ...] = ()  # Its possible values in order, with the one that others are compared to first.


IN_A_LATER_VERSION = " | in a later version: "
TIMES_LEFT_TAB = "watch__left_tab"
PAGE_ORDER = "pages__order"
MAX_OPTION_IN_NAME = 24
NEVER_ASKED = "Never asked"
DECISIONS = {"allow": "Allow", "deny": "Deny"}

# The columns that do not depend on a study's definition.
WHO = {
    "participant": Column("A random name for the person"),
    "version": Column("The version of the study that the person took", is_number=True),
    "status": Column("complete, started, screened_out, failed_checks or withdrawn"),
    "usable": Column("Complete, not excluded, and within the quota"),
}
ABOUT_A_PERSON = {
    "excluded": Column("The reason, if excluded"),
    "flags": Column("Signs of careless answering"),
    "consented": Column("When the person consented, in UTC"),
    "seconds": Column("Time on all pages", is_number=True),
}
ABOUT_A_DECISION = {
    "position": Column("The place of the scenario or group in the person's order", is_number=True),
    "default_kept": Column("Whether the pre-selected answer was kept"),
    "touched": Column("Whether the decision was touched: yes, no, or unknown without JavaScript"),
    "seconds": Column("Time on the page", is_number=True),
}
ABOUT_A_CHANGE = {
    "page": Column("The settings page"),
    "seconds": Column("Since that page was first shown", is_number=True),
    "action": Column("The change, as JSON"),
    "allowed_share": Column("The share of scenarios allowed afterwards", is_number=True),
}
ABOUT_A_PAYMENT = {
    "participant": WHO["participant"],
    "panel_id": Column("The person's id on the panel"),
    "panel_details": Column("The panel's other references, as JSON"),
    "code": Column("The study's completion code if it has one, and otherwise the person's own"),
    "status": WHO["status"],
    "finished": Column("Whether the person completed the study, even if they withdrew later: yes, no or unknown"),
    "flags": ABOUT_A_PERSON["flags"],
}
PILOT = Column("The answers are from the pilot, and do not count")
SIMULATED = Column("The answers are bots'")


def describe_page(definition: Definition, page: Page) -> dict[str, Column]:
    """Describe what a page records: the words filled into its text, its questions, and the outcome of its settings."""
    columns = {}
    for name, words in page.fill.items():
        if page.shows_filling(name):
            columns[name] = Column(f"What stood for {{{name}}} on “{page.title}” (one of: {'; '.join(words)})")
        else:
            columns[name] = Column("A word that was drawn and never shown")
    for question in page.questions:
        column = describe_question(definition, page, question)
        columns[question.key] = replace(column, role=_find_role(definition, page, question), levels=question.choices)
        if page.kind == "comprehension":
            columns[f"{question.key}__first"] = replace(column, label=f"First try, if there were two: {column.label}")
        columns |= _describe_extras(definition, page, question, column)
    if page.shuffle:
        columns[f"{page.key}__questions"] = Column(f"The order of the questions on “{page.title}”")
    if page.kind == "settings":
        columns |= _describe_settings(definition, page)
    return columns


def _describe_extras(definition: Definition, page: Page, question: SurveyQuestion, column: Column) -> dict[str, Column]:
    """Describe what is recorded beside a question's answer."""
    extras = {}
    if question.not_applicable:
        extras["not_applicable"] = Column(
            f"“{question.not_applicable}” was chosen in place of a rating: {question.text}"
        )
    if page.is_block and definition.baseline and question.is_rating:
        extras["baseline"] = replace(column, label=f"The same person's rating at the baseline: {column.label}")
    if question.kind == "multiple":
        for option, suffix in name_tick_columns(question).items():
            extras[suffix] = Column(f"1 if “{option}” was ticked: {question.text}", is_number=True)
    if question.shuffle:
        extras["order"] = Column(f"The order of the options: {question.text}")
    if question.kind == "text" and definition.watch.pasting:
        extras["pasted"] = Column(f"Something was pasted into the answer, or empty without JavaScript: {question.text}")
    return {f"{question.key}__{name}": extra for name, extra in extras.items()}


def name_tick_columns(question: SurveyQuestion) -> dict[str, str]:
    """Give the end of the name of each option's column. It comes from the words, which outlast a change of order."""
    suffixes: dict[str, str] = {}
    for option in sorted(question.options):
        stem = f"has_{slugify(option, separator='_', max_length=MAX_OPTION_IN_NAME)}".rstrip("_")
        suffixes[option] = stem if stem not in suffixes.values() else f"{stem}_{len(suffixes) + 1}"
    return {option: suffixes[option] for option in question.options}


def describe_decision(definition: Definition) -> dict[str, Column]:
    """Describe the column for the decision, unless the study asks for ratings alone."""
    if not definition.asks_for_decisions:
        return {}
    is_outcome = definition.outcome in (DECISION, None)
    label = "The decision, as allow or deny however it was worded"
    return {DECISION.key: Column(label, DECISIONS, role="outcome" if is_outcome else "")}


def describe_design(definition: Definition) -> dict[str, Column]:
    """Describe the columns that say in which block, vignette and row a scenario was judged."""
    titles = {page.key: page.title for page in definition.blocks}
    texts: dict[str, str] = {}
    for page in definition.blocks:
        texts |= {vignette.key: vignette.text or vignette.key for vignette in page.vignettes}
    # Without factors, the vignettes themselves are what is compared.
    vignette_role = "vignette" if definition.domain else "factor"
    columns = {
        "block": Column("The page of scenarios", titles, role="block", levels=tuple(titles)),
        "vignette": Column("The vignette of a fixed list", texts, role=vignette_role, levels=tuple(texts)),
        "row": Column("The place of the row in its matrix", is_number=True),
    }
    return {name: columns[name] for name in definition.design_columns}


def describe_arrival(definition: Definition) -> dict[str, Column]:
    """Describe what is recorded about a person apart from their answers."""
    columns = {f"url__{name}": Column(f"The parameter {name} of the link") for name in definition.panel.keep}
    if len(definition.page_groups) < len(definition.pages):
        columns[PAGE_ORDER] = Column("The order in which the person got the pages that they answered")
    if definition.watch.leaving_tab:
        columns[TIMES_LEFT_TAB] = Column("How often the person left the tab. Empty without JavaScript", is_number=True)
    return columns


def _find_role(definition: Definition, page: Page, question: SurveyQuestion) -> str:
    if question.correct:
        return ""
    if definition.outcome and question.key == definition.outcome.key:
        return "outcome"
    if page.is_block:
        return "rating" if question.kind == "likert" else ""
    return "item" if question.kind in ("likert", "single", "number") else ""


def describe_question(definition: Definition, page: Page, question: SurveyQuestion) -> Column:
    if not definition.ever_asks(page, question):
        return Column(NEVER_ASKED, is_number=question.kind in ("likert", "number"))
    if question.kind == "decision":
        return Column(_label_decision(definition, page, question), DECISIONS)
    label = question.text
    if question.reverse:
        label += " (reversed item, exported as answered)"
    if question.kind == "likert":
        return Column(label, _label_points(question), is_number=True)
    if question.kind == "multiple":
        return Column(f"{label} (any of: {'; '.join(question.options)})")
    options = {option: option for option in question.options}
    return Column(label, options, is_number=question.kind == "number")


def describe_conditions(definition: Definition) -> dict[str, Column]:
    columns = {}
    for condition in definition.conditions:
        if not has_effect(definition, condition):
            label = "Condition that changed nothing for participants"
        elif condition.key in ("framing", "default") and definition.has_page("checklist"):
            label = "Condition that did not change the checklist"
        else:
            label = "Condition"
        levels = definition.levels(condition.key)
        values = {level: level for level in levels}
        if condition.key in definition.between_keys:
            factor = definition.required_domain.factor(condition.key)
            label = factor.label
            values = {level: factor.level(level).label for level in levels}
        columns[condition.key] = Column(label, values, role="condition", levels=levels)
    return columns


def describe_factors(definition: Definition) -> dict[str, Column]:
    """Describe the columns that say what a decision was about.

    A checklist's factors are its groups, its items and perhaps their options. The options have no column, since each
    counts as an item of its own.
    """
    factors = definition.factors
    factors_with_a_column = factors[:2] if definition.domain and definition.domain.checklist else factors
    columns = {}
    for factor in factors_with_a_column:
        labels = {level.key: level.label for level in factor.levels}
        columns[factor.key] = Column(factor.label, labels, role="factor", levels=definition.order_levels(factor.key))
    has_options = definition.has_page("checklist") and len(factors) > 2
    if has_options:
        item_factor = factors[1]
        columns[item_factor.key] = Column(
            item_factor.label, _label_items_and_options(definition), stays_text=True, role="factor"
        )
    return columns


def _label_items_and_options(definition: Definition) -> dict[str, str]:
    labels = {}
    for group in definition.factors[0].levels:
        for item, options in list_checklist_items(definition, group.key):
            if not options:
                labels[item.key] = item.label
            for option in options:
                labels[name_option(item.key, option.key)] = f"{item.label}: {option.label}"
    return labels


def describe_items(definition: Definition) -> dict[str, Column]:
    """Describe the wide table's column for each item of the checklist, if the study has one."""
    if not definition.has_page("checklist"):
        return {}
    columns = {}
    for group in definition.factors[0].levels:
        for item, options in list_checklist_items(definition, group.key):
            label = f"{group.label}: {item.label}" if item.key in definition.repeated_items else item.label
            values = {option.key: option.label for option in options} if options else DECISIONS
            columns[name_item_column(definition, group.key, item.key)] = Column(label, values)
    return columns


def name_option(item: str, option: str) -> str:
    return f"{item}: {option}"


def name_item_column(definition: Definition, group: str, item: str) -> str:
    if item in definition.repeated_items:
        return f"item__{group}__{item}"
    return f"item__{item}"


def merge_versions(versions: Iterable[dict[str, Column]]) -> dict[str, Column]:
    """Unite the columns of several versions. Where they disagree about a label, it says so and gives both."""
    merged: dict[str, Column] = {}
    for columns in versions:
        for name, column in columns.items():
            merged[name] = _merge_column(merged[name], column) if name in merged else column
    return merged


def _merge_column(earlier: Column, later: Column) -> Column:
    values = dict(earlier.values)
    for value, label in later.values.items():
        values[value] = _merge_labels(values[value], label) if value in values else label
    return Column(
        _merge_labels(earlier.label, later.label),
        values,
        is_number=earlier.is_number and later.is_number,
        stays_text=earlier.stays_text or later.stays_text,
        role=later.role,
        levels=tuple(dict.fromkeys([*later.levels, *earlier.levels])),
    )


def _merge_labels(earlier: str, later: str) -> str:
    # The earlier label may itself be merged from several versions.
    most_recent = earlier.rpartition(IN_A_LATER_VERSION)[2]
    if later in (earlier, most_recent):
        return earlier
    return earlier + IN_A_LATER_VERSION + later


def _label_decision(definition: Definition, page: Page, question: SurveyQuestion) -> str:
    framings = definition.framings_on(page)
    if len(framings) == 1:
        return definition.decision_text(question, framings[0])
    return " / ".join(f"{framing}: {definition.decision_text(question, framing)}" for framing in framings)


def _label_points(question: SurveyQuestion) -> dict[int, str]:
    """Label a scale's points. An end with both a label of its own and words for the end gets both."""
    labels = dict(question.point_labels)
    for point, end_words in question.ends.items():
        label = labels.get(point, end_words)
        labels[point] = label if label == end_words else f"{label} ({end_words})"
    return labels


def _describe_settings(definition: Definition, page: Page) -> dict[str, Column]:
    columns = {
        "profile": Column("The profile begun from"),
        "changes": Column("How many changes were made. Picking a profile is none", is_number=True),
        "allowed": Column("The share of scenarios allowed in the end", is_number=True),
        "rules": Column("What was allowed in the end, as JSON: [] is nothing, and [{}] is everything"),
    }
    if "profiles" in definition.levels("start"):
        columns["profile_seconds"] = Column("Time until a profile was picked", is_number=True)
        columns["profile_allowed"] = Column("The share of scenarios that it allowed", is_number=True)
    return {f"{page.key}__{name}": column for name, column in columns.items()}
