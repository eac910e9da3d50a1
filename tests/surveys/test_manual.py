"""The manual of study definitions stays whole and true."""

import re

import pytest

from surveys.definitions.pages import Page, Vignette
from surveys.definitions.panels import Panel
from surveys.definitions.questions import SurveyQuestion
from surveys.definitions.studies import Condition, DecisionWording, Definition, Watch
from tests.needs import ROOT

MANUAL = (ROOT / "docs/study-definitions.md").read_text()


@pytest.mark.parametrize("part", [Definition, Condition, DecisionWording, Watch, Panel, Page, Vignette, SurveyQuestion])
def test_every_key_is_documented(part):
    assert [name for name in part.model_fields if f"`{name}`" not in MANUAL] == []


def test_the_examples_are_valid():
    study, vignettes, _branch, phrases = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
    assert Definition.from_yaml(study).scenario_count == 6
    without_factors = Definition.from_yaml(f"title: T\nminutes: 1\nconsent: C\n{phrases}pages:\n{vignettes}")
    assert without_factors.scenario_count == 2
