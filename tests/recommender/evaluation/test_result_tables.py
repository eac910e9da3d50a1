import pandas as pd
import pytest

from recommender.base.spreadsheets import escape_formula
from recommender.evaluation.result_tables import format_csv


@pytest.mark.parametrize("text", ["=1+1", " =A1", "@name", "+cmd", "-1+2"])
def test_a_formula_gets_an_apostrophe(text):
    assert escape_formula(text) == f"'{text}"


@pytest.mark.parametrize("cell", ["-1.5", "+2", "a=b", "", -3, None])
def test_numbers_and_plain_text_are_left_alone(cell):
    assert escape_formula(cell) == cell


def test_headings_are_escaped_as_well_as_cells():
    assert format_csv(pd.DataFrame({"=a": ["@b"], "c": [-1]})) == "'=a,c\n'@b,-1\n"
