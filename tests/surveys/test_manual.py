"""The manual of study definitions stays whole and true."""

import re

import pytest

from recommender.domain.domains import Domain
from recommender.domain.factors import Factor, Level
from surveys.definitions.pages import Page, Vignette
from surveys.definitions.panels import Panel
from surveys.definitions.questions import SurveyQuestion
from surveys.definitions.studies import Condition, DecisionWording, Definition, Watch
from tests.needs import ROOT

MANUAL = (ROOT / "docs/study-definitions.md").read_text()


@pytest.mark.parametrize("part", [Definition, Condition, DecisionWording, Watch, Panel, Page, Vignette, SurveyQuestion])
def test_every_key_is_documented(part):
    assert [name for name in part.model_fields if f"`{name}`" not in MANUAL] == []


@pytest.mark.parametrize("part", [Domain, Factor, Level])
def test_every_key_of_a_domain_is_documented(part):
    manuals = MANUAL + (ROOT / "docs/domains.md").read_text()
    assert [name for name in part.model_fields if f"`{name}`" not in manuals] == []


def test_the_examples_are_valid():
    study, vignettes, _branch, phrases = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
    assert Definition.from_yaml(study).scenario_count == 6
    without_factors = Definition.from_yaml(f"title: T\nminutes: 1\nconsent: C\n{phrases}pages:\n{vignettes}")
    assert without_factors.scenario_count == 2
