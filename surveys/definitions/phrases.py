"""The fixed phrases that participants see, and a study's own words for them."""

import re
from importlib.resources import files
from typing import TYPE_CHECKING, Annotated, Any

import yaml
from pydantic import AfterValidator, SerializerFunctionWrapHandler, create_model, model_serializer

from recommender.base.documents import Document
from recommender.base.errors import InputError
from recommender.base.language import PLACEHOLDER

# By where they are shown, each phrase's key and its English words. Stored studies name the keys, so none may go.
PHRASE_GROUPS: dict[str, dict[str, str]] = yaml.load(
    files("surveys").joinpath("definitions", "phrases.yaml").read_bytes(), yaml.CBaseLoader
)
ENGLISH: dict[str, str] = {}
for _group in PHRASE_GROUPS.values():
    ENGLISH |= _group

SETTINGS_GROUP = "Settings screens"
MAX_PHRASE_LENGTH = 1000
# Django writes a translation into the page without escaping it.
HTML_CHARACTERS = re.compile(r'[<>"]')


def _build_phrase_type(english: str) -> Any:
    names = PLACEHOLDER.findall(english)

    def check(words: str) -> str:
        words = words.strip()
        if len(words) > MAX_PHRASE_LENGTH:
            raise InputError(f"A phrase has at most {MAX_PHRASE_LENGTH:,} characters.")
        if HTML_CHARACTERS.search(words):
            raise InputError("A phrase cannot hold <, > or a straight quotation mark. Use marks such as “ ” or « ».")
        if words and set(PLACEHOLDER.findall(words)) != set(names):
            needed = " and ".join(f"{{{name}}}" for name in names)
            raise InputError(f"It needs {needed}, and no other braces." if names else "It takes no braces.")
        return words

    return Annotated[str, AfterValidator(check)]


class PhraseFields(Document):
    @model_serializer(mode="wrap")
    def _leave_out_unchanged(self, serialise: SerializerFunctionWrapHandler) -> dict[str, str]:
        return {key: words for key, words in serialise(self).items() if words}


if TYPE_CHECKING:
    Phrases = PhraseFields
else:
    # A document with a field for each phrase. One that is left empty stays as it is.
    _fields = {key: (_build_phrase_type(english), "") for key, english in ENGLISH.items()}
    Phrases = create_model("Phrases", __base__=PhraseFields, **_fields)
