from math import log2

import pandas as pd
import pytest

from recommender.data.domain_inference import find_built_in_domain, infer_domain, information_gain
from recommender.data.importing.reading import read_tidy_table
from tests.recommender.domain.small_domains import SHARING, list_members
from tests.samples import HOUSEHOLD


def make_data(factors, *rows, people=2):
    """Make data in which each person gives the same rows, each a string of the levels and the decision."""
    cells = []
    for person in range(people):
        cells += [[f"p{person}", *row.split()] for row in rows]
    table = pd.DataFrame(cells, columns=["participant", *factors, "decision"], dtype=object)
    return read_tidy_table(table, factors)


def test_information_gain_is_the_entropy_that_a_factor_removes():
    data = make_data(["who", "what"], "a x yes", "a y no", "b x no", "b y no")
    entropy = -(0.25 * log2(0.25) + 0.75 * log2(0.75))
    # Half of the rows have the level a, and they are left with one bit.
    assert information_gain(data, "who") == pytest.approx(entropy - 0.5)


def test_the_factor_that_tells_most_comes_first():
    data = make_data(["who", "data_type"], "a x yes", "a y no", "b x yes", "b y no")
    assert [factor.label for factor in infer_domain(data).factors] == ["Data type", "Who"]


def test_items_that_each_have_one_group_make_a_checklist():
    domain = infer_domain(make_data(["item", "group"], "map phone yes", "camera phone no", "pulse body no"))
    assert domain.checklist
    assert list_members(domain, domain.existing) == {("phone", "map"), ("phone", "camera"), ("body", "pulse")}


def test_a_combination_is_ruled_out_only_if_the_others_keep_coming_again():
    rows = ["a x yes", "a y no", "b x no"]
    repeated = make_data(["who", "what"], *rows)
    with_a_rare_one = repeated.select_rows([0, 1, 2, 3, 4])
    assert infer_domain(repeated).existing.size == 3
    assert infer_domain(with_a_rare_one).existing.size == 4


def test_known_levels_keep_their_words_and_new_ones_follow():
    data = make_data(["who", "what"], "bank voice no", "shop voice yes", "shop health no", "bank health no")
    who = infer_domain(data, words=SHARING).factor("who")
    assert [level.label for level in who.levels] == ["Shop", "bank"]


def test_a_built_in_domain_is_recognised_by_its_factors_and_levels():
    factors = {factor.key: factor.keys[:1] for factor in HOUSEHOLD.factors}
    assert find_built_in_domain(factors) is HOUSEHOLD
    assert find_built_in_domain(factors | {"storage": ["attic"]}) is None


def make_household_data():
    rows = ["third_party tv tv alerts none no", "local camera tv alerts none yes", "remote camera tv alerts none no"]
    return make_data(list(HOUSEHOLD.keys), *rows)


def test_data_about_a_built_in_domain_gets_its_order_sensitive_levels_and_map():
    domain = infer_domain(make_household_data())
    assert domain.ordered_factor.keys == ("local", "remote", "third_party")
    assert domain.factor("what").level("camera").sensitive
    assert domain.map.columns.factor == "storage"
    assert domain.question == HOUSEHOLD.question


def test_a_studys_old_copy_of_a_built_in_domain_keeps_its_words_and_gains_the_rest():
    factors = []
    for factor in HOUSEHOLD.factors:
        levels = [{"key": level.key, "label": level.label.upper()} for level in factor.levels]
        factors.append({"key": factor.key, "label": factor.label, "levels": levels})
    old_copy = HOUSEHOLD.with_changes(factors=factors, everyday=[], map=None, question="")
    domain = infer_domain(make_household_data(), words=old_copy)
    camera = domain.factor("what").level("camera")
    assert (camera.label, camera.sensitive) == ("CAMERA", True)
    assert domain.ordered_factor.key == "storage"


def test_a_study_that_says_otherwise_outranks_the_built_in_domain():
    factors = [factor.with_changes(ordered=False) for factor in HOUSEHOLD.factors]
    assert not infer_domain(make_household_data(), words=HOUSEHOLD.with_changes(factors=factors)).ordered_factor
