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


def test_a_better_label_or_another_key_for_a_factor_drops_nothing():
    draft = draft_of("household")
    draft["domain"]["factors"][1]["levels"][0]["label"] = "Video camera"
    draft["domain"]["factors"][1]["label"] = "Sensor"
    before = copy.deepcopy(draft)
    authoring.tidy_draft(draft)
    assert Definition.read(draft) == Definition.read(before)


def test_with_one_factor_replaced_no_clause_is_left_without_its_lead_and_own_wording_stays():
    draft = draft_of("household")
    storage, what = draft["domain"]["factors"][:2]
    what["unless"] = "leaves out {}"
    for level in what["levels"]:
        level["label"] = f"Speed {level['key'][::-1]}"
    authoring.tidy_draft(draft)
    domain = Definition.read(draft).domain
    assert describe_rules(domain, domain.region([{"storage": ["local"]}])) == [
        "When where data is kept is “In your home”"
    ]
    assert (domain.everyday, domain.map, what["unless"]) == ((), None, "leaves out {}")
    assert not any(level.help or level.phrase for level in domain.factor("what").levels)
    assert storage["levels"][0]["help"]
