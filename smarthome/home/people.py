"""Work out whose whereabouts each entity shows, so that a person and their trackers count as one."""

from collections.abc import Collection, Iterable, Mapping

from smarthome.automations.field_values import domain_of
from smarthome.home.devices import HomeDevice
from smarthome.home.entity_facts import EntityFacts
from smarthome.home.kind_rules import get_object_id
from smarthome.home.name_words import UNKNOWN_WORD, find_meanings, read_name, split_words

SHORTEST_JOINED_NAME = 3  # A name of this length is also found at the start of a word, as in “annaphone”.
LONGEST_NAME = 20


def find_given_names(entities: Iterable[str]) -> dict[str, str]:
    """Return each `person` entity under the first word of its id."""
    people: dict[str, str] = {}
    for entity in entities:
        if domain_of(entity) == "person":
            for given_name in split_words(get_object_id(entity))[:1]:
                people.setdefault(given_name, entity)
    return people


def find_person(entity: str, facts: EntityFacts, given_names: Mapping[str, str]) -> str:
    """Return the person whom a tracker or a helper is about: their entity, or else a stand-in for them."""
    if domain_of(entity) in ("person", "group"):
        return entity
    if facts.person:
        return facts.person
    words = split_words(get_object_id(entity))
    for word in words:
        if person := _match_given_name(word, given_names):
            return person
    # The `anna_phone` and the `annas_watch` of a home without people's entities are still one person's.
    if words and read_name(words[0]) == (UNKNOWN_WORD,) and len(read_name(get_object_id(entity))) == 2:
        return words[0].removesuffix("s")
    return entity


def find_residents(devices: Mapping[str, HomeDevice], used: Collection[str]) -> frozenset[str]:
    """Return those who must all be gone for the home to be empty.

    They are the members of a group of everybody, or else the people whom the automations ask about. A cleaner, or a
    friend with an account, is not waited for.
    """
    household: set[str] = set()
    asked_about: set[str] = set()
    others: set[str] = set()
    for entity, device in devices.items():
        people = {person for person in device.people if "visitor" not in find_meanings(person)}
        if device.kind == "somebody_home":
            household.update(people)
        elif entity in used:
            asked_about.update(people)
        else:
            others.update(people)
    everybody = household or asked_about or others

    # Beside people's own entities, another tracker is mostly a spare phone. A group is made of the others.
    with_entities = {person for person in everybody if domain_of(person) == "person"}
    individuals = {person for person in everybody if domain_of(person) != "group"}
    return frozenset(with_entities or individuals or everybody)


def _match_given_name(word: str, given_names: Mapping[str, str]) -> str | None:
    for length in range(min(len(word), LONGEST_NAME), 0, -1):
        rest = word[length:]
        is_joined = length >= SHORTEST_JOINED_NAME and "phone" in find_meanings(rest)
        if word[:length] in given_names and (rest in ("", "s") or is_joined):
            return given_names[word[:length]]
    return None
