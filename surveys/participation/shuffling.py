"""Each person's own order of things, and their own words for a page's placeholders. Both follow from a seed."""

import hashlib
import random
from collections.abc import Callable, Iterable
from typing import TypeVar

from surveys.definitions.pages import Page

Item = TypeVar("Item")


def shuffle(items: Iterable[Item], seed: str, name: Callable[[Item], str] = str) -> list[Item]:
    """Sort by a hash. Unlike `random.shuffle`, that gives the same order in every version of Python."""
    return sorted(items, key=lambda item: hashlib.sha256(f"{seed}/{name(item)}".encode()).digest())


def draw_fillings(page: Page, seed: str) -> dict[str, str]:
    """Draw a different word for each placeholder in a page's text. The same seed always gets the same words."""
    generator = random.Random(seed + page.key)
    chosen: dict[str, str] = {}
    for name, words in page.fill.items():
        unused = [word for word in words if word not in chosen.values()]
        chosen[name] = generator.choice(unused)
    return chosen
