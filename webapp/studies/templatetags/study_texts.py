"""Template filters that write a study's texts for participants. Each takes the page's `TextWriter`."""

from django import template

from surveys.definitions.markdown import TextWriter

register = template.Library()


@register.filter
def as_block(text: str, writer: TextWriter) -> str:
    return writer.write_block(text)


@register.filter
def as_line(text: str, writer: TextWriter) -> str:
    return writer.write_inline(text)


@register.filter
def as_title(text: str, writer: TextWriter) -> str:
    return writer.write_title(text)
