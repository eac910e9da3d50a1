"""Find what the words of a name mean, by `tables/name_words.yaml`.

“Garagentür”, `garagentuer` and `porte_du_garage` all come to the meanings "garage" and "door".
"""

import re
import unicodedata
from collections import defaultdict
from functools import cache, cached_property, lru_cache

from recommender.base.documents import Document
from smarthome.tables import read_table

Meanings = frozenset[str]

UNKNOWN_WORD = frozenset({"unknown"})
LONGEST_PHRASE = 3  # Words.
LONGEST_WORD = 40
MAX_WORDS = 24
PLURAL_ENDINGS = ("s", "es", "en", "x")
LINKS = ("", "s", "n", "en", "e")  # What can join the parts of a compound.
SHORTEST_PART = 3
# A part of this length counts even if the rest of its word is unknown. A shorter one is there by chance: “motor”.
SHORTEST_LONE_PART = 6


class WordTable(Document):
    """The contents of `tables/name_words.yaml`."""

    MAY_BE_LARGE = True  # This picks the faster parser.

    skipped: str
    meanings: dict[str, str]
    broader: dict[str, str]
    platforms: dict[str, str]

    @cached_property
    def skipped_words(self) -> frozenset[str]:
        return frozenset(split_words(self.skipped))

    @cached_property
    def phrases(self) -> dict[str, Meanings]:
        """The meanings of each word and phrase."""
        found: dict[str, set[str]] = defaultdict(set)
        for meaning, phrases in self.meanings.items():
            widened = self.widen(meaning)
            for phrase in _fold(phrases).split(","):
                words = [word for word in phrase.split() if word not in self.skipped_words]
                found[" ".join(words)].update(widened)
        return {phrase: frozenset(meanings) for phrase, meanings in found.items()}

    @cached_property
    def platform_meanings(self) -> dict[str, Meanings]:
        found = {}
        for meaning, platforms in self.platforms.items():
            found.update(dict.fromkeys(platforms.split(), self.widen(meaning)))
        return found

    def widen(self, meaning: str) -> Meanings:
        """Return a meaning with all the broader ones that follow from it."""
        meanings = {meaning}
        for broader, narrower in self.broader.items():
            if meanings.intersection(narrower.split()):
                meanings.add(broader)
        return frozenset(meanings)


@cache
def load_words() -> WordTable:
    return WordTable.from_yaml(read_table("name_words"))


def split_words(name: str) -> list[str]:
    """Split a name into words without capitals or accents. A number is a word of its own, but in CO2 and 3D."""
    return re.findall(r"co2|[a-z]+|\d+d?(?![a-z])|\d+", _fold(name))


def find_meanings(name: str) -> Meanings:
    return frozenset().union(*read_name(name))


@lru_cache(maxsize=16_384)  # Each change to a home asks again. A name has at most 255 characters.
def read_name(name: str, given_names: frozenset[str] = frozenset()) -> tuple[Meanings, ...]:
    """Return the meanings of each part of a name. A part that is one of the given names means "someone"."""
    words = [word for word in split_words(name) if word not in load_words().skipped_words][:MAX_WORDS]
    parts: list[Meanings] = []
    position = 0
    while position < len(words):
        word = words[position]
        length, meanings = _match_phrase(words[position : position + LONGEST_PHRASE])
        if meanings:
            parts.append(meanings)
        elif word in given_names or word.removesuffix("s") in given_names:
            parts.append(frozenset({"someone"}))
        elif not word.isdigit():
            parts.extend(_read_word(word[:LONGEST_WORD]))
        position += length
    return tuple(parts)


def _fold(text: str) -> str:
    """Spell ü, ue and u alike, since Home Assistant drops the dots and people type an e in their place."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("’", " ")).encode("ascii", "ignore").decode()
    return re.sub(r"(?<=[aou])e", "", plain)


def _match_phrase(words: list[str]) -> tuple[int, Meanings | None]:
    """Return the length and the meanings of the longest phrase that these words begin with."""
    for length in range(len(words), 1, -1):
        rest = " ".join(words[1:length])
        # French and Spanish put the noun first: “plaques de cuisson”.
        if meanings := _look_up(f"{words[0]} {rest}") or _look_up(f"{words[0].removesuffix('s')} {rest}"):
            return length, meanings
    return 1, load_words().phrases.get(words[0])


def _look_up(phrase: str) -> Meanings | None:
    phrases = load_words().phrases
    if phrase in phrases:
        return phrases[phrase]
    singulars = [phrase.removesuffix(ending) for ending in PLURAL_ENDINGS]
    if phrase.endswith("en"):
        singulars.append(phrase[:-1])  # As in “Lampen”.
    for singular in singulars:
        if len(singular) >= SHORTEST_PART and singular in phrases:
            return phrases[singular]
    return None


@lru_cache(maxsize=16_384)
def _read_word(word: str) -> tuple[Meanings, ...]:
    if parts := _split_compound(word):
        return parts
    phrases = load_words().phrases
    for length in range(len(word) - SHORTEST_PART, SHORTEST_LONE_PART - 1, -1):
        if word[-length:] in phrases:
            return (*_read_word(word[:-length]), phrases[word[-length:]])
        if word[:length] in phrases:
            return (phrases[word[:length]], *_read_word(word[length:]))
    return (UNKNOWN_WORD,)


@lru_cache(maxsize=16_384)
def _split_compound(word: str) -> tuple[Meanings, ...]:
    """Split a word into parts that are all known. Return nothing if that cannot be done."""
    if whole := _look_up(word):
        return (whole,)
    phrases = load_words().phrases
    for length in range(len(word) - SHORTEST_PART, SHORTEST_PART - 1, -1):
        if word[:length] not in phrases:
            continue
        for link in LINKS:
            rest = word[length:].removeprefix(link)
            if len(rest) >= SHORTEST_PART and (others := _split_compound(rest)):
                return (phrases[word[:length]], *others)
    return ()
