"""Settings and changes in the words that a person would use."""

from typing import NamedTuple

from recommender.domain.descriptions import describe_region, describe_rules
from recommender.domain.domains import Domain, Rule
from recommender.domain.regions import Region
from recommender.preferences.maps import Coverage


class Summary(NamedTuple):
    headline: str  # One line with no full stop, such as "Pictures and sound stay at home".
    detail: str  # Whole sentences about the rest. It may be empty.


def summarise(domain: Domain, coverage: Coverage) -> Summary:
    """Sum settings up in fewer than 60 words."""
    return Summary(domain.name, describe_region(domain, coverage.allowed))


def name_rule(domain: Domain, rule: Rule) -> str:
    """Name what a cell, a block or a "never" covers, to stand in quotation marks."""
    return describe_rules(domain, domain.region([rule]))[0]


def list_in_words(domain: Domain, region: Region) -> list[str]:
    """Describe all of a region, such as what a change opens, in lines that a visitor can read."""
    return describe_rules(domain, region)
