"""Simulated files that owe nothing to Privet's own code, so that both commits get the same bytes."""

from pathlib import Path

import numpy as np
import pandas as pd
import yaml

PEOPLE_PER_SCALE = 30
DECISIONS_EACH = 16
LEVEL_COUNTS = {"recipient": 7, "data": 11, "purpose": 5, "retention": 3}
KINDS_OF_PEOPLE = 4
AUTOMATIONS_PER_SCALE = 5


def write_decisions(folder: Path, people: int) -> Path:
    """Write the decisions of people who weigh each level as their kind does, with some leaning of their own."""
    rng = np.random.default_rng(0)
    person = np.repeat(np.arange(people), DECISIONS_EACH)
    kind = rng.integers(KINDS_OF_PEOPLE, size=people)[person]
    log_odds = rng.normal(size=people)[person]
    table = pd.DataFrame({"participant": [f"p{number}" for number in person]})
    for factor, count in LEVEL_COUNTS.items():
        levels = rng.integers(count, size=len(person))
        log_odds += rng.normal(size=(KINDS_OF_PEOPLE, count))[kind, levels]
        table[factor] = [f"{factor} {chr(ord('a') + level)}" for level in levels]
    table["decision"] = np.where(log_odds + rng.logistic(size=len(person)) > 0, "allow", "deny")
    path = folder / "decisions.csv"
    table.to_csv(path, index=False)
    return path


def write_automations(folder: Path, scale: int) -> Path:
    """Write automations that switch lights, unlock doors and send messages, and that set each other off."""
    rng = np.random.default_rng(0)
    count = AUTOMATIONS_PER_SCALE * scale
    automations = []
    for number in range(count):
        source = rng.choice(["binary_sensor.motion", "light.lamp", "binary_sensor.door"])
        room = rng.integers(count)
        steps = [
            {"service": "light.turn_on", "target": {"entity_id": f"light.lamp_{room}"}},
            {"service": "lock.unlock", "target": {"entity_id": f"lock.door_{room}"}},
            {"service": "notify.mobile_app_phone", "data": {"message": f"Something happened in room {room}"}},
        ]
        automation = {
            "id": f"rule_{number}",
            "alias": f"Rule {number}",
            "trigger": [{"platform": "state", "entity_id": f"{source}_{number}", "to": "on"}],
            "action": [steps[rng.integers(len(steps))]],
        }
        automations.append(automation)
    path = folder / "automations.yaml"
    path.write_text(yaml.safe_dump(automations))
    return path
