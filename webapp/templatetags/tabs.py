from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, label: str, route: str, *arguments: str, also: str = "") -> str:
    """It is the current one on its own page, on the pages that `also` names, and where a view names it as `tab`."""
    match = context.request.resolver_match
    here = context.get("tab") or (match and match.url_name)
    is_current = here in (route.partition(":")[2], *also.split())
    link = '<a href="{}" aria-current="page">{}</a>' if is_current else '<a href="{}">{}</a>'
    return format_html(link, reverse(route, args=arguments), label)


@register.simple_tag(takes_context=True)
def section(context: template.RequestContext) -> str:
    """The link of the masthead that this page is under."""
    path = context.request.path
    return "admin" if path.startswith(reverse("lab:administration")) else path.split("/")[1]
