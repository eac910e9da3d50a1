"""Give each entity a finite set of states.

A sensor can have endless values, but automations tell only a few ranges apart. One state stands for each such range.
"""

from collections.abc import Collection
from itertools import pairwise

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import StateTest
from smarthome.automations.vocabulary import load_vocabulary
from smarthome.home.devices import HomeDevice
from smarthome.home.entity_facts import EntityFacts
from smarthome.home.presence_signs import ON_AND_OFF, OTHER, OTHER_ZONE, complete_sign, list_counts

# Their trackers report a position. One that a router provides is only ever `home` or `not_home`.
LOCATING_PLATFORMS = ("mobile_app", "owntracks", "icloud", "icloud3", "life360", "gpslogger", "google_maps", "traccar")


def list_states(entity: str, device: HomeDevice, facts: EntityFacts, tests: Collection[StateTest]) -> frozenset[str]:
    """List the states that automations name, the domain's own, and a number between each two limits."""
    named = set(facts.options)
    for test in tests:
        named.update(test.states, test.never)
    limits = list_limits(tests)
    counts_people = domain_of(entity) == "zone" or (device.kind in ON_AND_OFF and limits)
    if counts_people:
        return frozenset(named | list_counts(limits))
    if limits:
        edges = [limits[0] - 2, *limits, limits[-1] + 2]
        midpoints = {f"{(low + high) / 2:.12g}" for low, high in pairwise(edges)}
        return frozenset(named | midpoints)
    # Only a test for `not_home` tells that state from a zone's name.
    if "not_home" in named and device.kind == "person" and _can_be_in_zone(entity, facts):
        named.add(OTHER_ZONE)
    domain_states = load_vocabulary().states.get(domain_of(entity), ())
    named.update(domain_states)
    if device.kind in ON_AND_OFF:
        return complete_sign(entity, device.kind, named)
    if domain_states:
        return frozenset(named)
    if device.kind == "mode":
        named.update(device.presences)
    if named <= {OTHER, "unavailable", "unknown"}:
        named.add("changed")  # It takes two real states for anything to change.
    return frozenset({*named, OTHER})


def list_limits(tests: Collection[StateTest]) -> list[float]:
    """List the numbers that these tests compare with, from the lowest."""
    limits: set[float | None] = set()
    for test in tests:
        limits.update((test.above, test.below))
    return sorted(limit for limit in limits if limit is not None)


def _can_be_in_zone(entity: str, facts: EntityFacts) -> bool:
    if domain_of(entity) == "device_tracker":
        return facts.platform in LOCATING_PLATFORMS
    return domain_of(entity) == "person"
