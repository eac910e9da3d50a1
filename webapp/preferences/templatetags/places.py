"""Tell which of a visitor's three places a page belongs to."""

from django import template
from django.urls import reverse

register = template.Library()

SETTINGS_PAGES = {"overview", "closer", "cell", "details", "layer", "search", "review", "change", "start", "refusals"}


@register.simple_tag(takes_context=True)
def current_place(context: template.RequestContext) -> str:
    """Return "settings", "questions" or "more"."""
    request = context.request
    if request.path.startswith(reverse("preferences:waiting", args=[context["domain"].key])):
        return "questions"
    if request.resolver_match and request.resolver_match.url_name in SETTINGS_PAGES:
        return "settings"
    return "more"
