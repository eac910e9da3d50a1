"""The mean outcome for every two factors. They are all stored, so that a reader can pick any pair afterwards."""

from collections.abc import Sequence
from itertools import combinations

import pandas as pd

from recommender.statistics.effect_findings import HeatMap
from recommender.statistics.estimates import SignificanceTest

# A larger map could not be read.
MAX_CELLS = 1000
MAX_LEVELS_ACROSS = 30
DECIMALS = 4


def tabulate_heat_maps(table: pd.DataFrame, names: Sequence[str], outcome: str) -> list[HeatMap]:
    """Make a map of each pair of these categorical columns, in their order. Every level must occur."""
    level_counts = {name: table[name].nunique() for name in names}
    heat_maps = []
    for pair in combinations([name for name in names if level_counts[name] > 1], 2):
        # The one with more levels goes down the page.
        down, across = sorted(pair, key=lambda name: -level_counts[name])
        if level_counts[across] > MAX_LEVELS_ACROSS or level_counts[down] * level_counts[across] > MAX_CELLS:
            continue
        by_cell = table[outcome].groupby([table[down].cat.codes, table[across].cat.codes])
        summary = by_cell.agg(["mean", "size"]).round(DECIMALS).reset_index()
        heat_maps.append(HeatMap(names=(down, across), cells=list(summary.itertuples(index=False, name=None))))
    return heat_maps


def put_most_telling_first(
    heat_maps: Sequence[HeatMap], main_tests: Sequence[SignificanceTest], interactions: Sequence[SignificanceTest]
) -> list[HeatMap]:
    """Order the maps by how much their two factors explain, beginning with those that interact."""
    influence = {test.terms[0]: test.size or 0 for test in main_tests}
    interacting = [set(test.terms) for test in interactions if test.is_significant]

    def rank(heat_map: HeatMap) -> tuple[bool, float]:
        return set(heat_map.names) in interacting, sum(influence.get(name, 0) for name in heat_map.names)

    return sorted(heat_maps, key=rank, reverse=True)
