"""What templates need to put settings into words."""

from django import template

from recommender.preferences import summaries
from recommender.preferences.maps.tables import Coverage
from recommender.preferences.preferences import Preferences
from recommender.preferences.printout import build_printout
from recommender.preferences.profile_cards import find_lost_features, find_warnings

register = template.Library()
register.simple_tag(summaries.name_rule, name="name_rule")
register.simple_tag(summaries.list_in_words, name="list_in_words")
register.simple_tag(build_printout, name="build_printout")


@register.simple_tag
def summarise_preferences(preferences: Preferences) -> summaries.Summary:
    return summaries.summarise(preferences.domain, Coverage.of(preferences))


@register.simple_tag
def find_consequences(preferences: Preferences) -> dict[str, list[str]]:
    """Return the warnings about what the settings allow, and the features that they rule out."""
    domain = preferences.domain
    return {
        "warnings": find_warnings(domain, preferences.allowed),
        "lost_features": find_lost_features(domain, preferences.allowed, domain.existing),
    }
