"""Turn one person's stored answers into their rows of each table."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from recommender.domain.factors import Level
from surveys.definitions.questions import NOT_APPLICABLE
from surveys.definitions.studies import Definition
from surveys.exports.columns import (
    ABOUT_A_CHANGE,
    PAGE_ORDER,
    TIMES_LEFT_TAB,
    name_item_column,
    name_option,
    name_tick_columns,
)
from surveys.models import Outcome, Participation, SettingsChange, Status
from surveys.participation.step_form import ROWS
from surveys.participation.steps import StudyStep, list_checklist_items
from surveys.participation.watching import LEFT_TAB

Row = dict[str, Any]


def identify_person(person: Participation) -> Row:
    """Give the values of the columns in `WHO`."""
    return {
        "participant": person.name,
        "version": person.version.number,
        "status": person.status,
        "usable": person.is_usable,
    }


def build_decision_rows(person: Participation) -> Iterator[Row]:
    yield from _build_scenario_rows(person)
    for answer in person.saved_answers:
        step = person.steps[answer.position]
        if step.group:
            for row in _build_checklist_rows(person, step.group, answer.values):
                yield row | {"position": step.number, "seconds": answer.seconds}


def _build_scenario_rows(person: Participation) -> list[Row]:
    """Make a row for each scenario that the person judged. What was asked once below a matrix is in all its rows."""
    rows = []
    design_columns = person.definition.design_columns
    answers = [answer for answer in person.saved_answers if person.steps[answer.position].page.is_block]
    for position, answer in enumerate(answers, start=1):
        step = person.steps[answer.position]
        of_step: Row = answer.values | {"position": position, "seconds": answer.seconds}
        of_rows = of_step.pop(ROWS, [{}])
        for number, (scenario, of_row) in enumerate(zip(step.scenarios, of_rows, strict=True), start=1):
            row = scenario | _spread_answers(step, of_step | of_row)
            if "block" in design_columns:
                row["block"] = step.page.key
            if "vignette" in design_columns:
                row["vignette"] = step.vignette.key if step.vignette else None
            if "row" in design_columns:
                row["row"] = number if step.page.rows else None
            rows.append(row)
    if person.definition.baseline:
        _add_baselines(person.definition, rows)
    return rows


def _spread_answers(step: StudyStep, values: Row) -> Row:
    """Move “does not apply” out of a rating's column, and give each option of a multiple choice a column too."""
    split = dict(values)
    for question in step.questions:
        if question.not_applicable and values.get(question.key) is not None:
            has_opted_out = values[question.key] == NOT_APPLICABLE
            split[f"{question.key}__not_applicable"] = has_opted_out
            if has_opted_out:
                split[question.key] = None
        if question.kind == "multiple" and values.get(question.key):
            for option, suffix in name_tick_columns(question).items():
                split[f"{question.key}__{suffix}"] = int(option in values[question.key])
    return split


def _add_baselines(definition: Definition, rows: list[Row]) -> None:
    """Put beside each rating that of the same scenario at the baseline, if possible from the same block."""
    other_factors = [key for key in definition.factor_keys if key not in definition.baseline]
    baseline_rows = [row for row in rows if definition.baseline.items() <= row.items()]
    for question in definition.scenario_ratings:
        ratings: dict[tuple[str, ...], dict[str | None, object]] = {}  # For each scenario, by block.
        for row in baseline_rows:
            if question.key in row:
                ratings.setdefault(tuple(row[key] for key in other_factors), {})[row.get("block")] = row[question.key]
        for row in rows:
            by_block = ratings.get(tuple(row[key] for key in other_factors))
            if by_block and question.key in row:
                first = next(iter(by_block.values()))
                row[f"{question.key}__baseline"] = by_block.get(row.get("block"), first)


def _build_checklist_rows(person: Participation, group: Level, answers: dict[str, str]) -> Iterator[Row]:
    group_factor, item_factor = person.definition.factor_keys[:2]
    for item, options in list_checklist_items(person.definition, group.key):
        for name, decision in _split_into_decisions(item, options, answers[item.key]).items():
            yield {group_factor: group.key, item_factor: name, "decision": decision}


def _split_into_decisions(item: Level, options: list[Level], answer: str) -> dict[str, str]:
    """Treat each of an item's options as an item of its own, which is allowed up to the person's choice."""
    if not options:
        return {item.key: answer}
    chosen_position = [option.key for option in options].index(answer)
    decisions = {}
    for position, option in enumerate(options):
        decisions[name_option(item.key, option.key)] = "allow" if position <= chosen_position else "deny"
    return decisions


def build_person_row(person: Participation) -> Row:
    if person.status == Status.WITHDRAWN:
        return {}
    row: Row = {
        "excluded": person.excluded,
        "flags": person.flags,
        "consented": person.consented.isoformat(timespec="seconds"),
    }
    row |= {f"url__{name}": value for name, value in person.kept_parameters.items()}
    leavings = [answer.values[LEFT_TAB] for answer in person.saved_answers if LEFT_TAB in answer.values]
    if leavings:
        row[TIMES_LEFT_TAB] = sum(leavings)
    row[PAGE_ORDER] = list(dict.fromkeys(answer.page for answer in person.saved_answers))
    row |= _collect_answers(person)
    row |= _describe_picked_profiles(person)
    # A first try is still pending if the person never made the second.
    for key, value in person.pending.get("first_try", {}).items():
        row[f"{key}__first"] = value
    return row | _sum_seconds(person)


def _collect_answers(person: Participation) -> Row:
    """Collect all that the person answered, except their decisions on scenarios and on a checklist's items."""
    row: Row = {}
    for answer in person.saved_answers:
        page = person.steps[answer.position].page
        if page.kind == "checklist":
            row |= {name: answer.values[name] for name in page.fill}
        elif page.kind != "scenarios":
            row |= _spread_answers(person.steps[answer.position], answer.values)
        if page.kind == "settings":
            # As text, since an empty list would be exported like a page that was never reached.
            row[f"{page.key}__rules"] = json.dumps(answer.values[f"{page.key}__rules"])
            row[f"{page.key}__changes"] = sum(change["page"] == page.key for change in build_change_rows(person))
    return row


def _describe_picked_profiles(person: Participation) -> Row:
    row: Row = {}
    for change in person.saved_changes:
        if _picks_a_profile(change):
            row[f"{change.page}__profile"] = change.action["profile"]
            row[f"{change.page}__profile_seconds"] = change.seconds
            row[f"{change.page}__profile_allowed"] = change.allowed_share
    return row


def _sum_seconds(person: Participation) -> Row:
    """Add up the person's time on each page, and on all of them."""
    totals = defaultdict[str, float](float)
    for answer in person.saved_answers:
        totals["seconds"] += answer.seconds
        totals[f"{answer.page}__seconds"] += answer.seconds
    return {name: round(total, 2) for name, total in totals.items()}


def build_wide_row(person: Participation) -> Row:
    row = build_person_row(person)
    for number, values in enumerate(_build_scenario_rows(person), start=1):
        row |= {f"s{number}__{name}": value for name, value in values.items()}
    for answer in person.saved_answers:
        step = person.steps[answer.position]
        if step.group:
            for item, value in answer.values.items():
                row[name_item_column(person.definition, step.group.key, item)] = value
    return row


def build_change_rows(person: Participation) -> Iterator[Row]:
    for change in person.saved_changes:
        if not _picks_a_profile(change):
            yield {name: getattr(change, name) for name in ABOUT_A_CHANGE}


def _picks_a_profile(change: SettingsChange) -> bool:
    """Picking a profile is stored among the changes, but it is where the person began."""
    return bool(change.action["kind"] == "profile")


def build_payment_row(person: Participation) -> Row:
    code = person.definition.panel.shared_code(Outcome.COMPLETE) or person.code
    if person.outcome == Outcome.COMPLETE:
        finished = "yes"
    elif person.outcome == Outcome.UNKNOWN:
        finished = "unknown"
    else:
        finished = "no"
        code = ""
    return {
        "panel_id": person.panel_id,
        "panel_details": person.panel_details,
        "code": code,
        "finished": finished,
        "flags": person.flags,
    }


def as_cell_values(row: Row) -> Row:
    return {name: as_cell_value(value) for name, value in row.items()}


def as_cell_value(value: object) -> object:
    """Reduce a stored value to what every file format can hold: text, a number, or None for an empty cell."""
    if type(value) in (str, int) and value != "":
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and all(isinstance(member, str) for member in value):
        return "; ".join(value)
    if value == 0:
        return 0
    if not value:
        return None
    if isinstance(value, list | dict):
        return json.dumps(value)
    return value
