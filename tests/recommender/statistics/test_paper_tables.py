import csv
import io

import pytest
from lxml import html

from recommender import InputError, report
from recommender.statistics.writing.paper_tables import format_number
from tests.recommender.statistics.analysing import simulate_table

LEVEL = r"=1+<b>&_%\input{x}"
TABLE = simulate_table(effect=1.5)[["participant", "kind", "place", "decision"]].replace({"home": LEVEL})


@pytest.fixture(scope="module")
def result():
    return report(TABLE.assign(simulated="yes"), references={"place": "car"})


def save(result, path):
    result.save(path)
    return path.read_text(encoding="utf-8-sig")


def test_the_tables_for_word_hold_the_methods_and_the_reports_figures(result, tmp_path):
    page = html.fromstring(save(result, tmp_path / "tables.doc"))
    first_rows = [[cell.text for cell in row] for row in page.xpath("//table")[0]]
    effect = result.effects[0]
    interval = f"[{effect['low']:.2f}, {effect['high']:.2f}]"
    assert first_rows[1][:6] == ["kind", "care", "ads", f"{effect['odds_ratio']:.2f}", interval, "< 0.001"]
    assert first_rows[2][1] == LEVEL
    assert "The data is simulated. We modelled 360 decisions from 30 participants" in page.text_content()
    assert all("(simulated data)" in title for title in page.xpath("//b/following-sibling::i/text()"))


def test_latex_gets_users_text_as_text(result, tmp_path):
    latex = save(result, tmp_path / "tables.tex")
    assert r"place & =1+\textless{}b\textgreater{}\&\_\%\textbackslash{}input\{x\} & car" in latex
    assert latex.isascii()


def test_a_spreadsheet_gets_no_formula(result, tmp_path):
    rows = list(csv.reader(io.StringIO(save(result, tmp_path / "tables.csv"))))
    assert rows[3][:3] == ["place", f"'{LEVEL}", "car"]


def test_an_unknown_suffix_is_refused(result, tmp_path):
    with pytest.raises(InputError, match=r"must end in \.json"):
        result.save(tmp_path / "tables.pdf")


@pytest.mark.parametrize(
    ("value", "text"), [(2.346, "2.35"), (0.00412, "0.0041"), (-0.05, "-0.050"), (1.0021, "1.0021"), (12345.6, "12300")]
)
def test_a_number_keeps_the_digits_that_matter(value, text):
    assert format_number(value) == text
