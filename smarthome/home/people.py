"""Work out whose whereabouts each entity shows, so that a person and their trackers count as one."""

from collections.abc import Collection, Iterable, Mapping

from smarthome.automations.field_values import domain_of
from smarthome.home.devices import HomeDevice
from smarthome.home.entity_facts import NO_FACTS, EntityFacts
from smarthome.home.name_words import find_meanings, split_words

TRACKED_DOMAINS = ("person", "device_tracker", "group")


def find_given_names(entities: Iterable[str]) -> dict[str, str]:
    """Return each `person` entity under the first word of its id."""
    people: dict[str, str] = {}
    for entity in entities:
        if domain_of(entity) == "person":
            for given_name in split_words(entity.partition(".")[2])[:1]:
                people.setdefault(given_name, entity)
    return people


def find_person(entity: str, facts: EntityFacts, given_names: Mapping[str, str]) -> str:
    """Return the person whom a tracker or a helper is about. If nobody is known, it stands for itself."""
    if domain_of(entity) == "person":
        return entity
    if facts.person:
        return facts.person
    for word in split_words(entity.partition(".")[2]):
        if person := given_names.get(word) or given_names.get(word.removesuffix("s")):
            return person
    return entity


def find_residents(
    devices: Mapping[str, HomeDevice], used: Collection[str], facts: Mapping[str, EntityFacts]
) -> frozenset[str]:
    """Return those who must all be gone for the home to be empty.

    They are the people whom the automations ask about. A cleaner or a friend with an account is not waited for.
    """
    tracked: set[str] = set()
    helpers: set[str] = set()
    for entity in used:
        if entity not in devices or "visitor" in find_meanings(entity.partition(".")[2]):
            continue
        found = tracked if domain_of(entity) in TRACKED_DOMAINS else helpers
        found.update(person for person in devices[entity].people if "visitor" not in find_meanings(person))
    residents = tracked or helpers

    # Where the people's trackers are listed, any other tracker is a spare phone or a thing.
    if any(known.person for known in facts.values()):
        residents = {person for person in residents if domain_of(person) == "person"} or residents
    # A group whose members are not known is made of the others.
    individuals = {
        person for person in residents if domain_of(person) != "group" or facts.get(person, NO_FACTS).members
    }
    return frozenset(individuals or residents)
