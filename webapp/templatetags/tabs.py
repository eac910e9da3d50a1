"""Template tags that mark where the present page is in the navigation."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, label: str, route: str, *arguments: str, also: str = "") -> str:
    """Render a link to a route, such as "homes:report", and mark it if it is the current tab.

    A tab is current on its own page and on those that `also` names, with spaces between them and no namespace.
    A view can pass another page's name as `tab`, and then counts as that page.
    """
    url = reverse(route, args=arguments)
    if _is_current(context, route, also.split()):
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


def _is_current(context: template.RequestContext, route: str, other_pages: list[str]) -> bool:
    _namespace, _colon, own_page = route.partition(":")
    if named_by_view := context.get("tab"):
        return named_by_view in (own_page, *other_pages)
    # An error page may have matched no route.
    match = context.request.resolver_match
    if match is None:
        return False
    # The namespace counts, since two apps can give their pages one name.
    return match.view_name == route or match.url_name in other_pages


@register.simple_tag(takes_context=True)
def current_section(context: template.RequestContext) -> str:
    """Return the link of the masthead that this page is under: "admin", or else the first part of its address."""
    path = context.request.path
    if path.startswith(reverse("lab:administration")):
        return "admin"
    return path.split("/")[1]
