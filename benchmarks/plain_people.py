"""Simulated people with plain opinions on the household domain, and on public spaces.

A person is a function that says whether they allow a scenario. The interview's prior was adjusted while looking at
all but `draw_by_sayings`. That is written in an unrelated way and kept apart as a check: do not adjust anything to it.
"""

from collections.abc import Callable
from random import Random

from recommender.domain.domains import Scenario

Person = Callable[[Scenario], bool]

PLACES = ["local", "remote", "third_party"]
SENSORS = ["camera", "microphone", "location_sensor", "phone_watch"]
DEVICES = ["security_system", "refrigerator", "hvac", "washing_machine", "lighting", "assistant", "tv", "alarm_clock"]
PURPOSES = ["presence", "location", "automation", "alerts"]
LATER_USES = ["optimize", "insight", "recommend"]

GUARDED_SOURCES = [
    *[["camera", "microphone"]] * 5,
    ["camera"],
    ["camera"],
    ["microphone"],
    ["microphone"],
    ["location_sensor"],
    ["camera", "microphone", "location_sensor"],
    ["camera", "microphone", "assistant"],
    ["location_sensor", "phone_watch"],
    SENSORS,
]


def draw_by_limits(random: Random) -> Person:
    """Draw how many places data may reach in general, and lower limits for some sources, a purpose and a later use."""
    general = random.choice([1, 2, 2, 3, 3])
    limits = {}
    if random.random() < 0.65:
        limit = random.choice([general - 1, random.randrange(general), min(1, general - 1)])
        for source in random.choice(GUARDED_SOURCES):
            limits["what", source] = limit
    if random.random() < 0.1:
        limits["what", random.choice(SENSORS + DEVICES)] = random.randrange(general)
    if random.random() < 0.5:
        limits["purpose", random.choice([*PURPOSES, "presence", "location"])] = random.choice([0, 0, 1])
    if random.random() < 0.5:
        limits["action", random.choice([*LATER_USES, "recommend"])] = random.choice([0, 0, 1])

    def allows(scenario: Scenario) -> bool:
        reach = min(general, *(limits.get(level, general) for level in scenario.items()))
        return PLACES.index(scenario["storage"]) < reach

    return allows


AWAY = ["remote", "third_party"]
# Each saying refuses the scenarios that have one of its levels of every factor that it names.
GENERAL_SAYINGS: dict[str, dict[str, list[str]]] = {
    "Nothing leaves my home": {"storage": AWAY},
    "The maker may have my data, but nobody else": {"storage": ["third_party"]},
    "I do not mind who has my data": {"storage": []},
}
FURTHER_SAYINGS: dict[str, dict[str, list[str]]] = {
    "Pictures and sound stay at home": {"what": ["camera", "microphone"], "storage": AWAY},
    "No pictures or sound for other companies": {"what": ["camera", "microphone"], "storage": ["third_party"]},
    "No cameras or microphones": {"what": ["camera", "microphone"]},
    "No cameras": {"what": ["camera"]},
    "Pictures stay at home": {"what": ["camera"], "storage": AWAY},
    "My voice stays at home": {"what": ["microphone", "assistant"], "storage": AWAY},
    "Where I am stays at home": {"what": ["location_sensor", "phone_watch"], "storage": AWAY},
    "Leave my phone out of it": {"what": ["phone_watch"]},
    "Nobody outside learns about my locks": {"what": ["security_system"], "storage": AWAY},
    "Do not follow me from room to room": {"purpose": ["location"]},
    "No tracking of any kind": {"purpose": ["location", "presence"]},
    "Nobody outside learns whether I am home": {"purpose": ["presence"], "storage": AWAY},
    "Do not bother me with alerts": {"purpose": ["alerts"]},
    "No adverts": {"action": ["recommend"]},
    "Do not study my habits": {"action": ["insight"]},
    "Companies may not profile me": {"action": ["insight", "recommend"], "storage": AWAY},
    "Use it for its purpose and nothing else": {"action": LATER_USES},
    "The TV does not watch or listen": {"who": ["tv"], "what": ["camera", "microphone"]},
}


def draw_by_sayings(random: Random) -> Person:
    """Draw someone who would say one of the general things, and up to three of the others."""
    sayings = [random.choice(list(GENERAL_SAYINGS.values()))]
    sayings += random.sample(list(FURTHER_SAYINGS.values()), random.choice([0, 1, 1, 2, 2, 3]))

    def allows(scenario: Scenario) -> bool:
        return not any(all(scenario[key] in levels for key, levels in saying.items()) for saying in sayings)

    return allows


def draw_with_two_opinions(random: Random) -> Person:
    """Draw someone who has exactly two of these: guarded sources, a purpose ruled out, and a later use ruled out."""
    general = random.choice([1, 2, 2, 3, 3])
    opinions = [
        ("what", random.choice(GUARDED_SOURCES), random.choice([0, min(1, general - 1), general - 1])),
        ("purpose", [random.choice([*PURPOSES, "location"])], random.choice([0, 0, 0, min(1, general - 1)])),
        ("action", [random.choice([*LATER_USES, "recommend"])], random.choice([0, 0, 0, min(1, general - 1)])),
    ]
    held = random.sample(opinions, 2)

    def allows(scenario: Scenario) -> bool:
        limits = [limit for key, levels, limit in held if scenario[key] in levels]
        return PLACES.index(scenario["storage"]) < min([general, *limits])

    return allows


OWNERS = ["own_device", "friend", "colleague", "employer", "business", "government", "unknown"]
GUARDED_RECORDINGS = [("voice", "photo", "video")] * 3 + [("photo", "video"), ("voice",)]


def draw_in_public(random: Random) -> Person:
    """Draw someone for the public domain: whose devices they trust, fewer for their face or voice, and a bad reason."""
    trusted = OWNERS[: random.choice([1, 1, 2, 3, 3, 4, 5, 6, 6, 7])]
    if len(trusted) > 1 and random.random() < 0.2:
        trusted.remove(random.choice(trusted[1:]))
    guarded = random.choice(GUARDED_RECORDINGS) if random.random() < 0.5 else ()
    trusted_with_guarded = trusted[: random.choice([0, 1, 1, 1, 3])]
    bad_reasons = random.choice([[], [], [], ["commercial"], ["none"], ["commercial", "none"]])

    def allows(scenario: Scenario) -> bool:
        owners = trusted_with_guarded if scenario["what"].startswith(guarded) else trusted
        return scenario["who"] in owners and scenario["reason"] not in bad_reasons

    return allows
