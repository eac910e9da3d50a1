"""Find the repeated blocks of columns in a wide file. `reshaping` shows what a block is."""

import re
from collections import defaultdict
from itertools import product

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from recommender.base.arrays import Floats
from recommender.data.importing.cell_values import MAX_LEVELS, NO, YES, YES_OR_NO, coerce_to_numbers, is_mostly_numeric

# For each part of a block, such as "who", its column in the first block, in the second, and so on.
Blocks = dict[str, list[str]]

NUMBER_FIRST = r"s?(?P<number>\d+)__?(?P<name>.+)"  # As in 1_risk.
NUMBER_LAST = r"(?P<name>.*?[^\W\d_])(?:_shown)?[ _.-]?(?P<number>\d+)"  # As in who_1.
NUMBERED_NAMES = (NUMBER_FIRST, NUMBER_LAST)
# A question, and one of its rows if it has several, as in Q12_3.
QUESTION_NAME = r"(?P<question>Q[\d.]+)(_\d+)?"
# Qualtrics ends the columns of a timing question with these.
TIMER_SUFFIXES = ("First Click", "Last Click", "Page Submit", "Click Count")
MIN_BLOCKS = 2
SAMPLED_ROWS = 500
# An answer is paired with a block only if luck would explain their link less often than this.
MAX_P_VALUE = 1e-3
# These keep a division and a logarithm finite.
MIN_VARIANCE = 1e-9
MIN_P_VALUE = 1e-300


def find_numbered_blocks(table: pd.DataFrame) -> Blocks:
    """Find the largest set of columns that share their numbers, as 1_risk and 2_risk, or who_1 and who_2."""
    names = [name for name in table.columns if not name.endswith(TIMER_SUFFIXES)]
    blocks_by_numbers: dict[tuple[int, ...], Blocks] = defaultdict(dict)
    for pattern in NUMBERED_NAMES:
        for part, column_by_number in _group_by_part(names, pattern).items():
            # Q1, Q2... are different questions, not one that repeats.
            if len(column_by_number) < MIN_BLOCKS or part.upper() == "Q":
                continue
            numbers = tuple(sorted(column_by_number))
            columns = [column_by_number[number] for number in numbers]
            # Both patterns can match the same columns.
            if columns not in blocks_by_numbers[numbers].values():
                blocks_by_numbers[numbers][part] = columns
    return max(blocks_by_numbers.values(), key=lambda blocks: sum(map(len, blocks.values())), default={})


def _group_by_part(names: list[str], pattern: str) -> dict[str, dict[int, str]]:
    """Sort the columns that match a pattern by the name in them, and then by the number."""
    parts: dict[str, dict[int, str]] = defaultdict(dict)
    for name in names:
        if match := re.fullmatch(pattern, name):
            parts[match["name"]][int(match["number"])] = name
    return parts


def count_blocks(blocks: Blocks) -> int:
    first_part = next(iter(blocks.values()))
    return len(first_part)


def read_block_numbers(blocks: Blocks) -> list[int]:
    """Read the blocks' numbers from their columns' names. Without any, they are 1, 2, 3..."""
    for columns, pattern in product(blocks.values(), NUMBERED_NAMES):
        numbers = []
        for column in columns:
            match = re.fullmatch(pattern, column)
            if match and match["name"] != "Q":
                numbers.append(int(match["number"]))
        if len(set(numbers)) == len(columns):
            return numbers
    return list(range(1, count_blocks(blocks) + 1))


def is_yes_or_no(column: "pd.Series[str]") -> bool:
    """Tell whether a column has any answers, and only words for yes and no."""
    words = {value.casefold() for value in column.unique()} - {""}
    return bool(words) and words <= set(YES_OR_NO)


def holds_answers(table: pd.DataFrame, columns: list[str]) -> bool:
    """Tell whether these columns hold yes and no, or numbers, and not the levels of a factor."""
    cells = pd.Series(table[columns].head(SAMPLED_ROWS).to_numpy().ravel(), dtype=object)
    return is_yes_or_no(cells) or is_mostly_numeric(cells[cells != ""])


def pair_with_answers(table: pd.DataFrame, levels: Blocks) -> Blocks:
    """Add answer columns that carry no block's number, each to the block whose levels predict it best.

    Counting along would go wrong: checks stand between them, and levels may be recorded one block late.
    Blocks that get no answer are left out.
    """
    questions = _find_repeated_questions(table)
    if len(questions) < MIN_BLOCKS:
        return {}
    scores = np.array([_read_scores(table[columns[0]]) for columns in questions]).T  # Shape (people, questions).
    # Less each person's own mean, so that the scenario is what is left.
    person_means = pd.DataFrame(scores).mean(axis=1).to_numpy()
    scores = np.nan_to_num(scores - person_means[:, None])
    # Shape (blocks, questions).
    evidence = np.array([_measure_evidence(table, block, scores) for block in zip(*levels.values(), strict=True)])
    gains = np.maximum(evidence + np.log(MAX_P_VALUE), 0)

    # Imported here so that no process waits for it at its start.
    from scipy.optimize import linear_sum_assignment

    block_of_question = {}
    for block, question in zip(*linear_sum_assignment(-gains), strict=True):
        if gains[block, question]:
            block_of_question[question] = block
    if len(block_of_question) < MIN_BLOCKS:
        return {}
    paired_questions = sorted(block_of_question)
    paired = {}
    for position in range(len(questions[0])):
        paired[f"answer {position + 1}"] = [questions[question][position] for question in paired_questions]
    for name, columns in levels.items():
        paired[name] = [columns[block_of_question[question]] for question in paired_questions]
    return paired


def _find_repeated_questions(table: pd.DataFrame) -> list[list[str]]:
    """List the answer columns of each question, among the questions that have the most usual number of them."""
    columns_by_question = defaultdict(list)
    for name in table.columns:
        match = re.fullmatch(QUESTION_NAME, name)
        if match and holds_answers(table, [name]):
            columns_by_question[match["question"]].append(name)
    widths = [len(columns) for columns in columns_by_question.values()]
    usual_width = max(widths, key=widths.count, default=0)
    return [columns for columns in columns_by_question.values() if len(columns) == usual_width]


def _read_scores(column: "pd.Series[str]") -> Floats:
    """Read answers as numbers, with 1 for yes and 0 for no."""
    words = column.str.casefold()
    return np.where(words.isin(YES), 1, np.where(words.isin(NO), 0, coerce_to_numbers(column)))


def _measure_evidence(table: pd.DataFrame, block: tuple[str, ...], scores: Floats) -> Floats:
    """Give, for each question, minus the log of the chance that a block's levels explain so much of it by luck.

    For a factor with k levels, the sum of squares between the levels over the variance is about chi-squared, with
    k - 1 degrees of freedom.
    """
    centred = scores - scores.mean(axis=0)
    variance = centred.var(axis=0) + MIN_VARIANCE
    statistics = []
    degrees_of_freedom = []
    for name in block:
        groups = pd.DataFrame(centred).groupby(table[name].to_numpy())
        if 1 < groups.ngroups <= MAX_LEVELS:
            between_levels = (groups.mean() ** 2).mul(groups.size(), axis=0).sum().to_numpy()
            statistics.append(between_levels / variance)
            degrees_of_freedom.append(groups.ngroups - 1)
    if not statistics:
        return np.zeros(scores.shape[1])
    # By the strongest factor, and by all together, which tells apart blocks that share that factor's levels.
    # chdtrc is the upper tail of the chi-squared distribution. scipy.stats would add half a second to every start.
    p_strongest = chdtrc(np.array(degrees_of_freedom)[:, None], statistics).min(axis=0) * len(statistics)
    p_together = chdtrc(sum(degrees_of_freedom), np.sum(statistics, axis=0))
    return np.asarray(-np.log(np.maximum([p_strongest, p_together], MIN_P_VALUE)).mean(axis=0))
