"""Show a long list a page at a time, narrowed by what the person searches for."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

ROWS_ON_A_PAGE = 40
MAX_SEARCHED_WORDS = 10

Row = TypeVar("Row")


def search_and_paginate(request: HttpRequest, rows: Sequence[Row], text_of: Callable[[Row], str]) -> "Page[Row]":
    """Return the page that the address asks for, of the rows whose text has every word of its `q`."""
    words = request.GET.get("q", "").casefold().split()[:MAX_SEARCHED_WORDS]
    found = []
    for row in rows:
        text = text_of(row).casefold()
        if all(word in text for word in words):
            found.append(row)
    return Paginator(found, ROWS_ON_A_PAGE).get_page(request.GET.get("page"))
