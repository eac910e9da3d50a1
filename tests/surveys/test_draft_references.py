from surveys import authoring
from surveys.definitions.studies import Definition
from surveys.draft_references import drop_missing_references, rename_factor, rename_level


def find_factor(draft, key):
    return next(factor for factor in draft["domain"]["factors"] if factor["key"] == key)


def build_draft(template):
    return authoring.as_draft(authoring.read_template(template))


def test_a_renamed_level_stays_in_its_band():
    draft = build_draft("public")
    band = draft["domain"]["map"]["rows"]["bands"][0]
    rename_level(draft, "what", band["levels"][0], "renamed")
    assert band["levels"][0] == "renamed"


def test_a_renamed_factor_stays_in_the_map_the_combinations_and_the_question():
    draft = build_draft("household")
    draft["domain"]["question"] += " It is {what.noun}."
    rename_factor(draft, "what", "source")
    domain = draft["domain"]
    assert domain["map"]["rows"]["factor"] == "source"
    assert any("source" in rule for rule in domain["everyday"])
    assert not any("what" in rule for rule in domain["everyday"])
    assert "{source} " in domain["question"]
    assert "{source.noun}" in domain["question"]


def test_a_draft_stays_valid_when_a_level_or_a_factor_is_removed():
    draft = build_draft("household") | {"impossible": []}
    draft["domain"]["sentence"] = ""
    del find_factor(draft, "what")["levels"][0]
    draft["domain"]["factors"].remove(find_factor(draft, "storage"))
    drop_missing_references(draft)
    domain = Definition.read(draft).domain
    assert domain.map.rows.factor == "what"
    assert domain.map.columns is None
    assert domain.everyday


def test_a_whole_draft_is_left_as_it_is():
    for template in authoring.TEMPLATES:
        draft = build_draft(template)
        drop_missing_references(draft)
        assert draft == build_draft(template)
