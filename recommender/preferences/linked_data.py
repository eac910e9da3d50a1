"""Preferences as JSON-LD, in the terms of the W3C Data Privacy Vocabulary (DPV)."""

from typing import Any
from urllib.parse import quote

from recommender.domain.domains import Domain
from recommender.domain.factors import BLANK, Factor, Level
from recommender.domain.regions import Box
from recommender.preferences.maps.tables import Coverage
from recommender.preferences.preferences import Preferences
from recommender.preferences.summaries import summarise

CONTEXT = {
    "dpv": "https://w3id.org/dpv#",
    "pd": "https://w3id.org/dpv/pd#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dct": "http://purl.org/dc/terms/",
}


def export_json_ld(preferences: Preferences) -> dict[str, Any]:
    """Export preferences as a DPV policy.

    Its permissions and prohibitions never overlap, and cover every scenario, so a reader needs no rule for conflicts.
    What is marked "ask me" is prohibited, as it is denied until the person says.
    """
    domain = preferences.domain
    allowed = preferences.allowed.merged()
    denied = (domain.existing - allowed).merged()
    concepts = {}
    for factor in domain.factors:
        concepts[factor.key] = {level.key: _build_concept(domain, factor, level) for level in factor.levels}
    return {
        "@context": CONTEXT,
        "@type": "dpv:Policy",
        "dct:title": domain.name,
        "dct:description": summarise(domain, Coverage.of(preferences)).text,
        "dpv:hasPermission": [_build_rule(domain, concepts, box, "dpv:Permission") for box in allowed.boxes],
        "dpv:hasProhibition": [_build_rule(domain, concepts, box, "dpv:Prohibition") for box in denied.boxes],
    }


def _build_rule(domain: Domain, concepts: dict[str, dict[str, Any]], box: Box, rule_type: str) -> dict[str, Any]:
    """List a box's levels under their factors' properties. Several factors can share one property."""
    rule: dict[str, Any] = {"@type": rule_type}
    for factor, levels in zip(domain.factors, box, strict=True):
        listed = [concepts[factor.key][key] for key in factor.sort_keys(levels) if key != BLANK]
        if listed:
            rule.setdefault(f"dpv:{factor.term}", []).extend(listed)
    return rule


def _build_concept(domain: Domain, factor: Factor, level: Level) -> dict[str, Any]:
    """Describe a level as a SKOS concept, whose scheme is its factor."""
    scheme = f"urn:privet:{domain.key}:{quote(factor.key, safe='')}"
    concept = {
        "@id": f"{scheme}:{quote(level.key, safe='')}",
        "skos:inScheme": {"@id": scheme},
        "skos:prefLabel": level.label,
    }
    for term, target in level.terms.items():
        # Under its factor's own property, the target is a wider concept of the same kind as the level.
        relation = "skos:broader" if term == factor.term else f"dpv:{term}"
        concept[relation] = {"@id": target}
    return concept
