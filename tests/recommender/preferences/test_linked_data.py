from itertools import product

from recommender.preferences.linked_data import export_json_ld
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Block, Start
from tests.recommender.domain.small_domains import PERMISSIONS, SHARING


def list_scenarios(rules):
    scenarios = []
    for rule in rules:
        recipients = [concept["skos:prefLabel"] for concept in rule["dpv:hasRecipient"]]
        contexts = [concept["skos:prefLabel"] for concept in rule["dpv:hasContext"]]
        scenarios += [f"{who} {what}" for who, what in product(recipients, contexts)]
    return sorted(scenarios)


def test_each_scenario_is_either_permitted_or_prohibited_once():
    preferences = Preferences.begin(SHARING, Start(rules=[{"what": ["photos"]}]))
    policy = export_json_ld(preferences.with_exception({"who": "doctor", "what": "health"}, "allow"))
    assert list_scenarios(policy["dpv:hasPermission"]) == ["Doctor Health", "Doctor Photos", "Shop Photos"]
    assert list_scenarios(policy["dpv:hasProhibition"]) == ["Doctor Voice", "Shop Health", "Shop Voice"]


def test_a_level_is_a_concept_with_what_it_implies():
    (rule,) = export_json_ld(Preferences.begin(SHARING, Start(rules=[{"who": ["shop"]}])))["dpv:hasPermission"]
    assert rule["dpv:hasRecipient"] == [
        {
            "@id": "urn:privet:sharing:who:shop",
            "skos:inScheme": {"@id": "urn:privet:sharing:who"},
            "skos:prefLabel": "Shop",
            "skos:broader": {"@id": "dpv:ThirdParty"},
            "dpv:hasPurpose": {"@id": "dpv:Ads"},
        }
    ]


def test_factors_can_share_a_property_and_a_blank_level_is_left_out():
    (rule,) = export_json_ld(Preferences.begin(PERMISSIONS, Start(rules=[{"item": ["pulse"]}])))["dpv:hasPermission"]
    assert [concept["skos:prefLabel"] for concept in rule["dpv:hasContext"]] == ["Body", "Pulse"]


def test_never_blocks_and_ask_me_are_all_prohibitions():
    preferences = Preferences.begin(SHARING, Start(rules=[{"what": ["health", "photos"]}]))
    preferences = preferences.with_exception({"who": "shop", "what": "health"}, "allow").with_saved(
        never=[{"who": ["shop"], "what": ["health"]}],
        blocks=[Block(levels={"what": ["photos"]}, lifted=[{"who": ["doctor"]}])],
        asks=[{"what": ["voice"]}],
    )
    policy = export_json_ld(preferences)
    assert list_scenarios(policy["dpv:hasPermission"]) == ["Doctor Health", "Doctor Photos"]
    assert list_scenarios(policy["dpv:hasProhibition"]) == ["Doctor Voice", "Shop Health", "Shop Photos", "Shop Voice"]
    assert "Privet asks first when what is “Voice”." in policy["dct:description"]
