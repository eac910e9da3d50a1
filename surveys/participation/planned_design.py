"""The scenarios that a study would show to a number of people, for simulating it before anyone takes part."""

import numpy as np
import pandas as pd

from surveys.definitions.studies import Definition
from surveys.participation.scenario_design import Designer
from surveys.participation.steps import build_steps


def draw_design(definition: Definition, people: int, seed: int) -> pd.DataFrame:
    """Make a row for each scenario that is judged on the study's outcome, with its person, levels and conditions.

    People are assigned as in the real study, and everybody finishes. Whatever depends on an answer counts as shown.
    """
    outcome = definition.outcome
    assert outcome
    random = np.random.default_rng(seed)
    designer = Designer(definition)
    seen = designer.empty_tally()
    waiting_cells: list[int] = []
    rows = []
    for number in range(people):
        # Each round fills every cell once, as giving each arrival the emptiest one does.
        if not waiting_cells:
            waiting_cells = random.permutation(len(definition.cells)).tolist()
        cell = definition.cells[waiting_cells.pop()]
        draws = designer.choose_draws(cell, seen, random)
        seen += designer.tally(draws)
        person = {"participant": f"p{number}"} | cell
        for step in build_steps(definition, cell, draws):
            if step.is_skipped or all(question.key != outcome.key for question in step.questions):
                continue
            place = {"vignette": step.vignette.key} if step.vignette else {}
            if "block" in definition.design_columns:
                place["block"] = step.page.key
            rows += [person | scenario | place for scenario in step.scenarios]
    return pd.DataFrame(rows).fillna("")
