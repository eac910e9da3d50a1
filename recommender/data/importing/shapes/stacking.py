"""Put the blocks of a wide file below each other.

A wide file repeats a *block* of columns for each scenario. With the blocks {"who": ["who_1", "who_2"], "share":
["share_1", "share_2"]}:

    participant  who_1   share_1  who_2  share_2        participant  who     share  block
    ann          doctor  yes      shop   no        ->   ann          doctor  yes    1
                                                        ann          shop    no     2

A checklist's *matrix* has one column for each item, and gets the columns group and item in place of block.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from recommender.base.errors import InputError
from recommender.base.language import join_words, quoted
from recommender.data.decisions import SIMULATED_COLUMN
from recommender.data.importing.cell_values import flag_missing_values
from recommender.data.importing.column_lookup import index_columns, look_up_column
from recommender.data.importing.column_names import name_twin, normalise_name
from recommender.data.importing.formats.limits import require_few_cells, require_within_limits
from recommender.data.importing.mappings import ColumnMapping
from recommender.data.importing.shapes.conjoint import Cells, find_conjoints
from recommender.data.importing.shapes.item_names import Item, keep_apart, name_items, name_loops
from recommender.data.importing.shapes.numbered_blocks import Blocks, count_blocks, read_block_numbers
from recommender.data.importing.sheets import Sheet

# The columns that stacking adds.
BLOCK_COLUMN = "block"
LOOP_COLUMN = "scenario"  # What a loop's question texts call each block.
PROFILE_COLUMN = "profile"
GROUP_COLUMN = "group"
ITEM_COLUMN = "item"
MATRIX_FACTORS = (GROUP_COLUMN, ITEM_COLUMN)
# The name of the column that an item came from. It stays only until a design table has been matched.
SOURCE_COLUMN = "source column"
TICKED = "ticked"
NOT_TICKED = "not ticked"
CODED_DIFFERENTLY = (
    "The columns of {name} give one label different codes. They are read by their labels, with the codes of {first}."
)


class Stack(NamedTuple):
    """The blocks of a wide file, ready to be put below each other."""

    parts: dict[str, Cells]  # Each has the shape (people, blocks).
    labels: dict[str, list[str]]  # Each has a text for every block.


def stack_blocks(sheet: Sheet, mapping: ColumnMapping, participant: str) -> Sheet:
    """Give each block of each person a row, unless it is empty."""
    sheet, sources = _find_sources(sheet, mapping)
    table = sheet.table
    require_few_cells(len(table) * len(sources) * count_blocks(sources))
    stack = _build_stack(sheet, sources, mapping)

    # Where each person saw a few of many blocks, the empty ones would be most of the rows.
    is_filled = np.logical_or.reduce([cells != "" for cells in stack.parts.values()])
    require_within_limits(rows=int(is_filled.sum()), columns=len(stack.parts))
    rows, blocks = is_filled.nonzero()

    # Only columns that the mapping names come along, so that a wide file's others are not repeated in every block.
    named = [participant, *(mapping.factors or ()), *mapping.conditions, SIMULATED_COLUMN]
    carried_names = set(map(normalise_name, named)) - set(map(normalise_name, stack.parts))
    columns = {name: table[name].to_numpy()[rows] for name in table.columns if normalise_name(name) in carried_names}
    columns |= {name: cells[rows, blocks] for name, cells in stack.parts.items()}
    columns |= {name: np.array(texts, dtype=object)[blocks] for name, texts in stack.labels.items()}
    stacked = pd.DataFrame(columns, index=table.index[rows], dtype=object, copy=False)

    skipped_cells = is_filled.size - len(rows)
    if skipped_cells:
        sheet = replace(sheet, left_out=sheet.left_out | {"no answer": skipped_cells}, skipped_cells=skipped_cells)
    texts = {name: text for name, text in sheet.texts.items() if name not in sources}
    return replace(_merge_codes(sheet, sources), table=stacked, texts=texts, gaps_are_meant=True)


def _build_stack(sheet: Sheet, sources: Blocks, mapping: ColumnMapping) -> Stack:
    if mapping.matrix:
        return _stack_matrix(sheet, sources[mapping.decision], mapping)
    parts = {name: sheet.table[columns].to_numpy(dtype=object) for name, columns in sources.items()}
    if mapping.conjoint:
        return _stack_conjoint(sheet.table, parts, mapping)
    return Stack(parts, _label_blocks(sheet, sources, mapping))


def _find_sources(sheet: Sheet, mapping: ColumnMapping) -> tuple[Sheet, Blocks]:
    """Find each part's columns. Where the header has a name twice, its second mention is the second column."""
    columns = index_columns(sheet.table)
    # A matrix is a list of blocks that have one column each.
    blocks = {mapping.decision: mapping.matrix} if mapping.matrix else mapping.blocks
    sources: Blocks = {part: [] for part in blocks}
    for part, names in blocks.items():
        mentions = Counter[str]()
        for name in names:
            column = look_up_column(columns, name)
            mentions[column] += 1
            twin = columns.get(name_twin(normalise_name(column), mentions[column]))
            if not twin and mapping.matrix:
                raise InputError(f"The matrix names the column {quoted(name)} more often than the header has it.")
            sources[part].append(twin or column)

    used = {column for part in sources.values() for column in part}
    twins = [columns.get(name_twin(normalise_name(column), 2)) for column in sorted(used)]
    unread = [quoted(twin) for twin in twins if twin and twin not in used]
    if unread:
        listed = join_words(unread, "and", most=6)
        sheet = sheet.with_note(f"The header has some names twice. These second columns are not read: {listed}.")
    return sheet, sources


def _merge_codes(sheet: Sheet, sources: Blocks) -> Sheet:
    """Give each part the value labels of its columns. Where those disagree, the first column's count."""
    codes_by_part = {}
    for part, columns in sources.items():
        codes_by_column = [sheet.codes.get(column, {}) for column in columns]
        merged: dict[str, str] = {}
        for codes in reversed(codes_by_column):
            merged |= codes
        codes_by_part[part] = merged
        was_overruled = any(merged[label] != code for codes in codes_by_column for label, code in codes.items())
        if was_overruled:
            sheet = sheet.with_note(CODED_DIFFERENTLY.format(name=quoted(part), first=quoted(columns[0])))
    return replace(sheet, codes=sheet.codes | codes_by_part)


def _label_blocks(sheet: Sheet, sources: Blocks, mapping: ColumnMapping) -> dict[str, list[str]]:
    labels = {BLOCK_COLUMN: [str(number) for number in read_block_numbers(sources)]}
    # Without named factors every column is one, and this would only repeat the block.
    name_is_free = LOOP_COLUMN not in index_columns(sheet.table) and LOOP_COLUMN not in map(normalise_name, sources)
    if mapping.factors is not None and name_is_free:
        for columns in sources.values():
            if names := name_loops(sheet, columns):
                return labels | {LOOP_COLUMN: names}
    return labels


def _stack_matrix(sheet: Sheet, columns: list[str], mapping: ColumnMapping) -> Stack:
    items = name_items(sheet)
    answers = _read_ticks(sheet.table, columns, items) if mapping.ticks else sheet.table[columns].to_numpy(dtype=object)
    items = keep_apart({column: items[column] for column in columns})
    labels = {
        GROUP_COLUMN: [items[column].group for column in columns],
        # A mapping can give an item its name by that of its column.
        ITEM_COLUMN: [column if column in mapping.rename else items[column].name for column in columns],
        SOURCE_COLUMN: columns,
    }
    return Stack({mapping.decision: answers}, labels)


def _read_ticks(table: pd.DataFrame, columns: list[str], items: dict[str, Item]) -> Cells:
    """Read a filled cell as ticked. Who ticked nothing in a question may not have seen it, and has no answer."""
    columns_by_grid = defaultdict(list)
    for column, item in items.items():
        # A box such as "None of these" shows that the question was answered, though it is no item.
        if item.grid or column in columns:
            columns_by_grid[item.grid].append(column)
    is_ticked = table.apply(lambda column: ~flag_missing_values(column))
    has_answered = {grid: is_ticked[members].any(axis="columns") for grid, members in columns_by_grid.items()}
    answers = []
    for column in columns:
        unticked = np.where(has_answered[items[column].grid], NOT_TICKED, "")
        answers.append(np.where(is_ticked[column], TICKED, unticked))
    return np.column_stack(answers).astype(object)


def _stack_conjoint(table: pd.DataFrame, answers: dict[str, Cells], mapping: ColumnMapping) -> Stack:
    conjoint = find_conjoints(table.columns).get(mapping.conjoint)
    if conjoint is None:
        prefix = mapping.conjoint
        raise InputError(f"The header has no conjoint with columns such as {quoted(f'{prefix}-1-1')} and its levels.")
    parts = conjoint.gather_levels(table)
    for part, cells in answers.items():
        parts[part] = conjoint.spread_answers(part, cells)
        is_a_choice = part == mapping.decision and cells.shape[1] < parts[part].shape[1]
        if is_a_choice:
            parts[part] = conjoint.mark_choices(parts[part], mapping.choices)
    labels = {
        BLOCK_COLUMN: [str(task) for task in conjoint.tasks for _profile in conjoint.profiles],
        PROFILE_COLUMN: [str(profile) for _task in conjoint.tasks for profile in conjoint.profiles],
    }
    return Stack(parts, labels)
