"""The home page: what Privet gives a newcomer, or a returning visitor's own settings."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from recommender.base.caching import cache_by_size
from recommender.domain.domains import Domain, Rule
from recommender.preferences.maps.tables import Coverage, Map, build_map
from recommender.preferences.summaries import Summary, summarise
from webapp.preferences import catalog
from webapp.preferences.access import find_all_preferences
from webapp.preferences.models import StoredDomain, read_domain

# The example is an invented person's smart home. Its map and its words are made as anybody's are.
EXAMPLE_DOMAIN_KEY = "household"
EXAMPLE_ALLOWED: list[Rule] = [{"storage": ["local", "remote"]}]
EXAMPLE_BLOCKED: list[Rule] = [{"what": ["microphone"], "storage": ["remote"]}]
EXAMPLE_ASKING: list[Rule] = [{"what": ["refrigerator"], "storage": ["third_party"]}]
EXAMPLE_NEVER: list[Rule] = [{"what": ["camera"], "storage": ["remote", "third_party"]}]
EXAMPLE_QUESTION = {
    "what": "camera",
    "who": "security_system",
    "purpose": "alerts",
    "storage": "local",
    "action": "none",
}


class Glance(NamedTuple):
    """Some settings at a glance."""

    domain: Domain
    summary: Summary
    map: Map


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Show the visitor's own settings or else an example, and the listed domains in which they have none."""
    all_stored = find_all_preferences(request)
    own_domains = [stored.domain for stored in all_stored]
    others = [domain for domain in catalog.find_listed_domains() if domain not in own_domains]
    mine = []
    for stored in all_stored:
        mine.append((stored, _build_glance(stored.domain.domain, Coverage.of(stored.preferences))))
    context: dict[str, object] = {"mine": mine, "others": others}
    if not mine:
        # An administrator may have taken it off the list, but a built-in domain is always stored.
        example_domain = StoredDomain.objects.get(key=EXAMPLE_DOMAIN_KEY)
        context["example"] = _build_example(example_domain.text, get_language())
        context["example_question"] = EXAMPLE_QUESTION
    return render(request, "home/page.html", context)


def _build_glance(domain: Domain, coverage: Coverage) -> Glance:
    return Glance(domain, summarise(domain, coverage), build_map(domain, coverage))


# The summary holds translated sentences, so the language is an argument, which makes it part of the cache's key.
@cache_by_size(megabytes=1)
def _build_example(definition: str, language: str | None) -> Glance:
    domain = read_domain(definition)
    never = domain.region(EXAMPLE_NEVER)
    asking = domain.region(EXAMPLE_ASKING)
    allowed = domain.region(EXAMPLE_ALLOWED) - domain.region(EXAMPLE_BLOCKED) - never
    return _build_glance(domain, Coverage(allowed, asking, never))
