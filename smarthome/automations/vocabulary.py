"""The states that Home Assistant's entities can have."""

from functools import cache

from recommender.base.documents import Document
from smarthome.tables import read_table


class Vocabulary(Document):
    """The contents of `tables/vocabulary.yaml`, which explains each field."""

    states: dict[str, tuple[str, ...]]
    off_states: tuple[str, ...]
    on_states: tuple[str, ...]
    fixed_domains: tuple[str, ...]


@cache
def load_vocabulary() -> Vocabulary:
    return Vocabulary.from_yaml(read_table("vocabulary"))
