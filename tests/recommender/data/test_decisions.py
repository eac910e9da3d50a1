from dataclasses import replace

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays
from hypothesis.strategies import integers

from recommender.base.arrays import UNSEEN
from recommender.data.decisions import Decisions, encode_scenarios

DATA = Decisions(
    factors={"who": ["doctor", "shop"], "what": ["health", "photos"]},
    participants=["ann", "bo"],
    person=np.array([0, 0, 1], dtype=np.int32),
    codes=np.array([[0, 1], [1, 1], [1, 1]], dtype=np.int32),
    allowed=np.array([True, False, True]),
    ratings={"worry": np.array([1.0, np.nan, 3.0])},
    questionnaire={"age": [30.0, None]},
    conditions={"arm": ["x", "y"]},
    scale_ends={"age": (18.0, 99.0)},
    simulated=True,
)


def test_rows_are_found_by_person_and_by_scenario():
    scenarios, scenario_of_row = DATA.distinct
    assert [rows.tolist() for rows in DATA.rows_by_person()] == [[0, 1], [2]]
    assert scenarios.tolist() == [[0, 1], [1, 1]]
    assert scenario_of_row.tolist() == [0, 1, 1]


def test_a_selection_of_rows_keeps_only_its_people_and_what_is_theirs():
    selected = DATA.select_rows(np.array([False, False, True]))
    row = {"participant": "bo", "who": "shop", "what": "photos", "decision": "allow", "worry": 3, "simulated": "yes"}
    assert selected.to_frame().to_dict("records") == [row]
    assert selected.questionnaire == {"age": [None]}
    assert selected.conditions == {"arm": ["y"]}
    assert selected.factors == DATA.factors


def test_shared_work_is_done_once_but_again_for_other_rows():
    data = replace(DATA)
    assert data.compute_once("key", lambda: "first") == "first"
    assert data.compute_once("key", lambda: "second") == "first"
    assert data.select_rows(data.allowed).compute_once("key", lambda: "third") == "third"


def test_decisions_survive_being_stored():
    restored = Decisions.from_bytes(DATA.to_bytes())
    pd.testing.assert_frame_equal(restored.to_frame(), DATA.to_frame())
    assert restored.summary() == DATA.summary()
    assert restored.digest == DATA.digest


def test_the_digest_depends_on_the_decisions_and_not_on_how_they_were_read():
    assert replace(DATA, allowed=~DATA.allowed).digest != DATA.digest
    assert replace(DATA, notes=["A note."]).digest == DATA.digest


def test_scenarios_are_coded_whatever_their_spelling():
    scenarios = pd.DataFrame({"what": [" Photos. ", "voice"], "who": ["SHOP", "doctor"]})
    assert encode_scenarios(DATA.factors, scenarios).tolist() == [[1, 1], [0, UNSEEN]]


@given(arrays(np.int32, array_shapes(min_dims=2, max_dims=2, max_side=12), elements=integers(0, 2)))
def test_distinct_scenarios_are_those_that_numpy_finds(codes):
    scenarios, scenario_of_row = replace(DATA, codes=codes).distinct
    assert scenarios.tolist() == np.unique(codes, axis=0).tolist()
    assert scenarios[scenario_of_row].tolist() == codes.tolist()
