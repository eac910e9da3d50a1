"""Show Privet's fixed phrases in a study's language, and in its own words for them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from gettext import NullTranslations
from typing import Any

from django.utils import translation
from django.utils.translation import trans_real

from surveys.definitions.phrases import ENGLISH
from surveys.definitions.studies import Definition

NAME_IN_BRACES = re.compile(r"\{(\w+)\}")


def as_message(words: str) -> str:
    """Write a phrase as gettext has it, with %(name)s for {name}."""
    if not NAME_IN_BRACES.search(words):
        return words
    return NAME_IN_BRACES.sub(r"%(\1)s", words.replace("%", "%%"))


MESSAGE_BY_KEY = {key: as_message(english) for key, english in ENGLISH.items()}


class StudyTranslations(NullTranslations):
    """Gives a study's own words for a message where it has any, and otherwise the site's translation."""

    def __init__(self, own_words: dict[str, str], site: Any) -> None:
        super().__init__()
        self.own_words = {MESSAGE_BY_KEY[key]: as_message(words) for key, words in own_words.items()}
        self.site = site

    def gettext(self, message: str) -> str:
        return self.own_words.get(message) or self.site.gettext(message)

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        return self.own_words.get(plural) or self.site.ngettext(singular, plural, count)

    def to_language(self) -> str:
        return str(self.site.to_language())


@contextmanager
def use_words_of(definition: Definition) -> Iterator[None]:
    """Until the block ends, translate every message for this study's participants."""
    own_words = definition.phrases.plain()
    with translation.override(definition.language or translation.get_language()):
        if own_words:
            # Django has no public way to activate a catalogue that is not a file. `override` takes it away again.
            active = trans_real._active  # type: ignore[attr-defined]
            active.value = StudyTranslations(own_words, trans_real.catalog())
        yield
