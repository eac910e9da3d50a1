"""What visitors and their devices wait for: a switch, a decision, the profiles and the five questions.

Every case goes through the pages or the API, and uses only what release 0.1.0 has too.
"""

import gc
import json
import random
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.test import Client

from benchmarks.interfaces.measuring import Action, Case

Json = dict[str, Any]

# For each scale, the edits that a person has made.
EDITS = {1: 19, 10: 300, 100: 1900}
# For each scale, the factors of the wide domain, and the levels of each. The largest is at the limits of a data set.
WIDE_SHAPES = {1: (6, 10), 10: (10, 100), 100: (20, 500)}
# What a settings file may hold, which the largest scale reaches.
MOST_RULES = 3000
MOST_EDITS = 2000
MOST_EXCEPTIONS = 500

DEVICE_FACTORS = ("storage", "what", "who", "purpose")


def prepare_switch(scale: int, folder: Path) -> Action:
    """Tap one switch of the smart home, and load its page again, after many taps on others."""
    client = _make_client()
    levels = _list_levels(client, "household")
    saved = _export(client, _create(client, "household", profile="no-tracking"))
    chance = random.Random(0)
    switches = list(product(*(levels[key] for key in DEVICE_FACTORS)))
    chance.shuffle(switches)
    for number in range(EDITS[scale]):
        # The section has 1,152 switches, so the later taps are on switches that were tapped before.
        switch = switches[number % len(switches)]
        rule = {key: [level] for key, level in zip(DEVICE_FACTORS, switch, strict=True)}
        saved["edits"].append({"section": "devices", "levels": rule, "on": chance.random() < 0.5})
    created = _create(client, "household", begin={"kind": "import", "saved": saved})
    client.cookies["privet-household"] = created["owner_token"]

    def tap(device: str) -> None:
        rule = {"storage": ["local"], "what": ["camera"], "who": [device]}
        action = {"kind": "switch", "section": "devices", "levels": rule, "on": False}
        back = "/d/household/settings/devices/?at=local&at=camera"
        page = client.post("/d/household/change/", {"action": json.dumps(action), "back": back}, follow=True)
        # A change that is refused also ends on this page.
        if b"Switched off" not in _read_body(page):
            raise RuntimeError("The switch was not saved.")

    # The first tap loads the templates.
    tap("tv")
    return partial(tap, "assistant")


def prepare_imported_decision(scale: int, folder: Path) -> Action:
    """Decide one scenario for settings that were loaded from a large file, and that the process has not read yet."""
    client = _make_client()
    levels = _publish_domain("large", factor_count=6, level_count=6)
    chance = random.Random(0)
    scenarios = [dict(zip(levels, scenario, strict=True)) for scenario in product(*levels.values())]
    chance.shuffle(scenarios)

    first = _create(client, "large", profile="profile-0")
    saved = _export(client, first)
    saved["switches"]["all"] = [_to_rule(scenarios.pop()) for _ in range(MOST_RULES * scale // 100)]
    for _ in range(MOST_EDITS * scale // 100):
        saved["edits"].append({"section": "all", "levels": _to_rule(scenarios.pop()), "on": chance.random() < 0.5})
    for _ in range(MOST_EXCEPTIONS * scale // 100):
        saved["exceptions"].append({"scenario": scenarios.pop(), "decision": chance.choice(["allow", "deny"])})
    created = _create(client, "large", begin={"kind": "import", "saved": saved})

    _post(client, "decisions", {"scenario": scenarios.pop()}, first["token"])
    _drop_from_caches()
    return partial(_post, client, "decisions", {"scenario": scenarios.pop()}, created["token"])


def prepare_personal_decisions(scale: int, folder: Path) -> Action:
    """Decide ten scenarios for each step of the scale, for settings from the five questions. The first is uncached."""
    client = _make_client()
    levels = _list_levels(client, "household")
    answers = _answer_questions(client, "household")
    created = _create(client, "household", begin={"kind": "interview", "answers": answers})
    chance = random.Random(0)
    scenarios = [_draw_scenario(levels, chance) for _ in range(10 * scale)]
    _drop_from_caches()

    def decide_all() -> None:
        for scenario in scenarios:
            _post(client, "decisions", {"scenario": scenario}, created["token"])

    return decide_all


def prepare_profile_page(scale: int, folder: Path) -> Action:
    """Show the profiles of a wide domain to its first visitor."""
    client = _make_client()
    _publish_domain("wide", *WIDE_SHAPES[scale])
    # Another domain's page loads the templates.
    _read_body(client.get("/d/household/"))
    return lambda: _read_body(client.get("/d/wide/"))


def prepare_saving_answers(scale: int, folder: Path) -> Action:
    """Make settings of the answers to 40 questions in a wide domain."""
    client = _make_client()
    levels = _publish_domain("wide", *WIDE_SHAPES[scale])
    chance = random.Random(0)
    answers = []
    for _ in range(40):
        answers.append({"scenario": _draw_scenario(levels, chance), "decision": chance.choice(["allow", "deny"])})
    _create(client, "household", profile="no-tracking")
    return partial(_create, client, "wide", begin={"kind": "interview", "answers": answers})


def prepare_five_questions(scale: int, folder: Path) -> Action:
    """Answer the five questions of a wide domain, up to their result."""
    client = _make_client()
    _publish_domain("wide", *WIDE_SHAPES[scale])
    _answer_questions(client, "household")
    return partial(_answer_questions, client, "wide")


CASES: dict[str, Case] = {
    "Page: one switch after many edits": prepare_switch,
    "API: an uncached decision with imported settings": prepare_imported_decision,
    "API: decisions with personal settings": prepare_personal_decisions,
    "Page: the profiles of a wide domain": prepare_profile_page,
    "API: saving 40 answers in a wide domain": prepare_saving_answers,
    "API: the five questions of a wide domain": prepare_five_questions,
}


def _publish_domain(key: str, factor_count: int, level_count: int) -> dict[str, list[str]]:
    """Store a domain with five made-up profiles, and return each factor's levels.

    Release 0.1.0 cannot load a domain's file. So this writes the rows as it stored them, which every release reads.
    """
    levels = {}
    factors = []
    for factor_number in range(factor_count):
        factor_key = f"f{factor_number}"
        levels[factor_key] = [f"{factor_key}-{number}" for number in range(level_count)]
        entries = [{"key": level, "label": f"Level {level}"} for level in levels[factor_key]]
        factors.append({"key": factor_key, "label": f"Factor {factor_number}", "levels": entries})
    section = {"key": "all", "label": "Everything", "factors": list(levels)}
    layout = {"key": "full", "label": "Full", "sections": [section]}
    definition = {"key": key, "name": key, "factors": factors, "layouts": [layout]}

    chance = random.Random(0)
    leaves = _draw_tree(levels, 8, chance)
    profiles = []
    for number in range(5):
        rules = chance.sample(leaves, number + 2)
        profiles.append({"key": f"profile-{number}", "name": f"Profile {number}", "rules": rules})
    profile_set = {"key": "made-up", "name": "Made up", "profiles": profiles}

    owner = get_user_model().objects.create_user(f"owner-of-{key}")
    domains = apps.get_model("preferences", "StoredDomain").objects
    stored = domains.create(key=key, definition=json.dumps(definition), owner=owner)
    stored.offered = stored.sets.create(key="made-up", document=json.dumps(profile_set))
    stored.save()
    return levels


def _drop_from_caches() -> None:
    """Make all stored settings new to this process. It keeps them by their text, which a space at the end changes."""
    for stored in apps.get_model("preferences", "StoredPreferences").objects.all():
        stored.state += " "
        stored.save()
    # Otherwise the timed request would collect what the preparation left behind.
    gc.collect()


def _draw_tree(levels: dict[str, list[str]], leaf_count: int, chance: random.Random) -> list[dict[str, list[str]]]:
    """Draw a rule for each leaf of a decision tree whose splits halve a factor's levels."""
    leaves: list[dict[str, list[str]]] = [{}]
    while len(leaves) < leaf_count:
        leaf = leaves.pop(0)
        key = chance.choice([key for key in levels if key not in leaf])
        shuffled = chance.sample(levels[key], len(levels[key]))
        half = len(shuffled) // 2
        leaves.append(leaf | {key: shuffled[:half]})
        leaves.append(leaf | {key: shuffled[half:]})
    return leaves


def _draw_scenario(levels: dict[str, list[str]], chance: random.Random) -> dict[str, str]:
    return {key: chance.choice(keys) for key, keys in levels.items()}


def _to_rule(scenario: dict[str, str]) -> dict[str, list[str]]:
    return {key: [level] for key, level in scenario.items()}


def _answer_questions(client: Client, domain_key: str) -> list[Json]:
    """Allow and deny in turn until the interview ends, and return the answers."""
    answers: list[Json] = []
    while question := _post(client, f"domains/{domain_key}/interview", {"answers": answers})["question"]:
        decision = "deny" if len(answers) % 2 else "allow"
        answers.append({"scenario": question["scenario"], "decision": decision})
    return answers


def _list_levels(client: Client, domain_key: str) -> dict[str, list[str]]:
    domains = json.loads(_read_body(client.get("/api/v1/domains/")))["domains"]
    factors_by_domain: dict[str, dict[str, list[str]]] = {domain["key"]: domain["factors"] for domain in domains}
    return factors_by_domain[domain_key]


def _create(client: Client, domain_key: str, **fields: object) -> Json:
    return _post(client, "preferences", {"domain": domain_key, **fields})


def _export(client: Client, created: Json) -> Json:
    headers = {"Authorization": f"Bearer {created['owner_token']}"}
    saved: Json = json.loads(_read_body(client.get("/api/v1/preferences/me/export/", headers=headers)))
    return saved


def _post(client: Client, path: str, body: Json, token: str = "") -> Json:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    response = client.post(f"/api/v1/{path}/", json.dumps(body), content_type="application/json", headers=headers)
    reply: Json = json.loads(_read_body(response))
    return reply


def _read_body(response: Any) -> bytes:
    """Return the body of a reply, or raise an error if it is no success."""
    body: bytes = response.content
    if response.status_code not in (200, 201):
        raise RuntimeError(f"The reply was a {response.status_code}: {body[:300]!r}")
    return body


def _make_client() -> Client:
    return Client(headers={"Host": "localhost"})
