"""What each person is asked about, under factors between people, matrices, baselines and fixed lists."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.base.errors import InputError
from surveys import authoring
from surveys.definitions.studies import Definition
from surveys.participation.planned_design import draw_design
from tests.surveys.samples import RATING, block, flow_study

FACTORS = ["sender", "recipient", "principle"]
BETWEEN = [{"key": "sender"}]
BASELINE = {"principle": "none"}


def design_of(*pages, people=6, **fields):
    return draw_design(Definition.read(flow_study(*pages, **fields)), people, seed=0)


def test_flows_gives_each_person_one_device_and_every_recipient_under_every_condition_once():
    definition = authoring.read_template("flows")
    design = draw_design(definition, len(definition.cells), seed=0)
    assert len(design.drop_duplicates(["sender", "attribute"])) == len(definition.cells) == 21
    for _name, rows in design.groupby("participant"):
        assert len(rows.drop_duplicates(["sender", "attribute"])) == 1
        assert len(rows) == len(rows.drop_duplicates(["recipient", "principle"])) == 6 * 8
        assert set(rows["principle"][:6]) == {"none"}
    assert design.query("sender == 'thermostat' and attribute == 'video'").empty


@settings(max_examples=25, deadline=None)
@given(
    rows=st.sampled_from(["", "recipient", "principle"]),
    count=st.integers(1, 2),
    is_between=st.booleans(),
    impossible=st.lists(
        st.sampled_from([{"sender": ["lamp"], "recipient": ["bank"]}, {"recipient": ["vet"], "principle": ["paid"]}])
    ),
)
def test_every_scenario_comes_after_the_same_persons_baseline_and_none_comes_twice(rows, count, is_between, impossible):
    conditions = BETWEEN if is_between else []
    page = block(rows=rows, count=count)
    definition = Definition.read(flow_study(page, baseline=BASELINE, conditions=conditions, impossible=impossible))
    for _name, judged in draw_design(definition, 3, seed=count).groupby("participant"):
        scenarios = list(judged[FACTORS].itertuples(index=False, name=None))
        assert len(set(scenarios)) == len(scenarios) <= definition.scenario_count
        assert any(principle != "none" for _sender, _recipient, principle in scenarios)
        for position, (sender, recipient, principle) in enumerate(scenarios):
            assert (sender, recipient, principle) in definition.possible
            assert (sender, recipient, "none") in scenarios[: position + 1]
        assert not is_between or judged["sender"].nunique() == 1


def test_a_second_block_avoids_the_scenarios_of_the_first():
    design = design_of(block("first", count=9), block("second", count=9))
    assert not design.duplicated(["participant", *FACTORS]).any()


def test_a_share_of_a_fixed_list_is_spread_evenly_and_in_an_order_of_ones_own():
    vignettes = [{"key": f"v{number}", "text": f"Story {number}"} for number in range(10)]
    design = design_of(block(vignettes=vignettes, count=4), people=15, domain=None)
    assert set(Counter(design["vignette"]).values()) == {6}
    assert any(list(rows["vignette"]) != sorted(rows["vignette"]) for _name, rows in design.groupby("participant"))

    in_order = design_of(block(vignettes=vignettes, in_order=True), people=1, domain=None)
    assert list(in_order["vignette"]) == [vignette["key"] for vignette in vignettes]


def test_a_vignette_that_names_a_level_between_people_is_for_those_people():
    levels = {"recipient": "vet", "principle": "paid"}
    vignettes = [{"key": "both", "levels": levels}, {"key": "hot", "levels": levels | {"sender": "oven"}}]
    design = design_of(block(vignettes=vignettes), people=2, conditions=BETWEEN)
    assert sorted(zip(design["sender"], design["vignette"], strict=True)) == [
        ("lamp", "both"),
        ("oven", "both"),
        ("oven", "hot"),
    ]


@pytest.mark.parametrize(
    ("pages", "fields", "message"),
    [
        ([block(rows="sender")], {"conditions": BETWEEN}, "each person would get one row only"),
        ([block(count=10)], {"conditions": BETWEEN}, "only 9 are possible for the people with lamp"),
        ([block()], {"conditions": BETWEEN, "baseline": {"sender": "lamp"}}, "cannot vary between people"),
        ([block()], {"conditions": [{"key": "sender", "levels": ["sofa"]}]}, "“sofa” is not a level"),
        ([block()], {"conditions": [*BETWEEN, *BETWEEN]}, "used twice"),
        ([block(), block("more", questions=[RATING | {"text": "Good?"}])], {}, "asks “fine” in another way"),
        ([block(), block("more", questions=[RATING | {"key": "block"}])], {}, "a column “block” of Privet’s own"),
        ([block(rows="principle", questions=[{"key": "why", "kind": "text", "text": "Why?"}])], {}, "in each row"),
        ([block()], {"domain": None}, "scenarios need factors"),
        ([block(text="About {principle}", rows="principle")], {}, "can fill in {sender} and {recipient}"),
    ],
)
def test_a_design_that_cannot_run_is_refused_with_the_cause(pages, fields, message):
    with pytest.raises(InputError, match=message):
        Definition.read(flow_study(*pages, **fields))


@pytest.mark.parametrize("design", [{"count": 3}, {"count": 2, "rows": "principle"}])
def test_a_block_can_repeat_each_persons_scenarios_with_their_baselines(design):
    judged = design_of(block("before", **design), block("after", same_as="before"), baseline=BASELINE)
    assert set(judged.value_counts(["participant", *FACTORS])) == {2}


def test_a_block_can_repeat_each_persons_share_of_a_list():
    vignettes = [{"key": f"v{number}", "text": f"Story {number}"} for number in range(10)]
    judged = design_of(block("before", vignettes=vignettes, count=3), block("after", same_as="before"), domain=None)
    assert set(judged.value_counts(["participant", "vignette"])) == {2}
