from django import template
from django.template.defaultfilters import linebreaks_filter
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe

from surveys.definitions.markup import ADDRESS

register = template.Library()


@register.filter
def paragraphs(text: str) -> str:
    """A researcher's text, with its web addresses as links. They open a new tab, so that no answer is lost."""
    pieces = []
    done = 0
    for address in ADDRESS.finditer(text):
        pieces.append(escape(text[done : address.start()]))
        pieces.append(format_html('<a href="{0}" target="_blank" rel="noreferrer">{0}</a>', address[0]))
        done = address.end()
    pieces.append(escape(text[done:]))
    return linebreaks_filter(mark_safe("".join(pieces)))
