from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.domain.annotations import copy_annotations, restrict_rules
from recommender.domain.domains import Domain
from tests.samples import HOUSEHOLD


def build_bare(level_keys):
    factors = [
        {"key": key, "label": key, "levels": [{"key": level, "label": level} for level in levels]}
        for key, levels in level_keys.items()
    ]
    layout = {"key": "all", "label": "All", "sections": [{"key": "all", "label": "All", "factors": list(level_keys)}]}
    return Domain.read({"key": "bare", "name": "Bare", "factors": factors, "layouts": [layout]})


def test_the_same_levels_in_any_order_get_every_annotation():
    bare = build_bare({factor.key: sorted(factor.keys) for factor in HOUSEHOLD.factors})
    annotated = copy_annotations(bare, HOUSEHOLD)
    for field in ("factors", "everyday", "map", "question", "sentence"):
        assert getattr(annotated, field) == getattr(HOUSEHOLD, field)
    assert (annotated.key, annotated.name, annotated.layouts) == (bare.key, bare.name, bare.layouts)


def test_a_new_level_goes_furthest():
    annotated = copy_annotations(build_bare({"storage": ["moon", "remote", "local"]}), HOUSEHOLD)
    assert annotated.ordered_factor.keys == ("local", "remote", "moon")


def test_no_other_level_takes_the_place_of_the_nearest():
    assert not copy_annotations(build_bare({"storage": ["remote", "third_party"]}), HOUSEHOLD).ordered_factor


def test_a_rule_loses_what_is_missing_and_goes_if_that_is_all_of_a_factor():
    rules = [{"a": ["x", "y"], "b": ["x"]}, {"a": ["y"]}]
    assert restrict_rules(rules, {"a": ["x"]}) == [{"a": ["x"]}]
    assert restrict_rules([*rules, {"b": ["y"]}], {"a": ["x"]}) == []


SOME_LEVELS = {
    factor.key: st.lists(st.sampled_from([*factor.keys, "new"]), min_size=1, unique=True)
    for factor in HOUSEHOLD.factors
}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.fixed_dictionaries({"other": st.just(["one", "two"])}, optional=SOME_LEVELS))
def test_any_part_of_a_domain_keeps_its_scenarios_and_gets_the_sensitive_levels(level_keys):
    bare = build_bare(level_keys)
    annotated = copy_annotations(bare, HOUSEHOLD)
    assert annotated.keys == bare.keys
    assert annotated.existing == bare.existing
    sensitive = {level.key for factor in annotated.factors for level in factor.levels if level.sensitive}
    assert sensitive == {"camera", "microphone"} & set(level_keys.get("what", ()))
