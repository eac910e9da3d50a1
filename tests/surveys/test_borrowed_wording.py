"""A template's hidden wording goes when a draft turns to another topic, and only then."""

import copy

import pytest

from recommender.domain.descriptions import describe_rules
from surveys import authoring
from surveys.definitions.studies import Definition


def draft_of(template):
    return authoring.as_draft(authoring.read_template(template))


@pytest.mark.parametrize("template", authoring.TEMPLATES)
def test_an_untouched_template_keeps_everything(template):
    draft = draft_of(template)
    authoring.tidy_draft(draft)
    assert Definition.read(draft) == authoring.read_template(template)


@pytest.mark.parametrize("template", ["household", "public", "interface"])
def test_a_template_that_is_given_another_topic_launches_and_is_described_in_its_own_words(template):
    draft = draft_of(template)
    factors = draft["domain"]["factors"][-2:]
    labels = {"Recipient": ["Your doctor", "Your boss"], "Data": ["Your therapy notes", "Your steps"]}
    for factor, (label, level_labels) in zip(factors, labels.items(), strict=True):
        factor |= {"key": label.lower(), "label": label, "levels": factor["levels"][:2]}
        for number, level in enumerate(factor["levels"]):
            level |= {"key": f"own{number}", "label": level_labels[number]}
    draft["domain"] |= {"factors": factors, "sentence": "{recipient} gets {data}."}
    draft["conditions"] = []
    draft["wording"] = {}
    draft["pages"] = [{"key": "own", "kind": "settings" if template == "interface" else "scenarios", "title": "Own"}]
    if template != "interface":
        draft["pages"][0]["count"] = 2

    authoring.tidy_draft(draft)

    domain = Definition.read(draft).domain
    (sentence,) = describe_rules(domain, domain.region([{"recipient": ["own0"], "data": ["own1"]}]))
    assert sentence == "When recipient is “Your doctor” and data is “Your steps”"
    for factor in domain.factors:
        for level in factor.levels:
            assert set(level.model_dump(exclude_defaults=True)) <= {"key", "label", "sensitive"}
    assert (domain.key, domain.question, domain.map) == ("study", "", None)


def test_a_better_label_keeps_the_levels_explanation_and_the_researchers_own_wording():
    draft = draft_of("household")
    camera = draft["domain"]["factors"][1]["levels"][0]
    camera |= {"label": "Video camera", "short": "Video"}
    before = copy.deepcopy(draft["domain"])
    authoring.tidy_draft(draft)
    assert {"phrase", "help", "short"} <= set(camera)
    assert "noun" not in camera
    assert draft["domain"]["factors"][1]["when"] == before["factors"][1]["when"]
    assert draft["domain"]["lead"] == before["lead"]
