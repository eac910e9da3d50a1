"""Template filters that name a few of many things."""

from collections.abc import Sequence

from django import template
from django.utils.translation import gettext as _

from recommender.base.language import join_words

register = template.Library()


@register.filter
def some_of(names: Sequence[str], most: int) -> str:
    """Join names as "a, b and 7 others"."""
    return join_words(names, _("and"), most)


@register.filter
def in_quotes(names: Sequence[str]) -> list[str]:
    return [f"“{name}”" for name in names]
