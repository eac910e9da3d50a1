"""A small study to build others from."""

import copy
import json

from tests.samples import grid_domain

SMALL = {
    "title": "Small",
    "minutes": 5,
    "consent": "Do you agree?",
    "domain": grid_domain([2, 3]).model_dump(mode="json", exclude_defaults=True),
    "pages": [
        {"key": "scenarios", "kind": "scenarios", "title": "Scenario", "count": 2},
        {"key": "last", "title": "Last", "questions": [{"key": "remark", "kind": "text", "text": "Any remark?"}]},
    ],
}


def changed(study, path, value):
    """Return a copy of a study's definition with one value replaced. The path is written as in an error message."""
    result = json.loads(json.dumps(study))
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    part = result
    for step in steps:
        part = part[step] if isinstance(step, int) else part.setdefault(step, {})
    part[last] = copy.deepcopy(value)
    return result


def factor(key, *levels):
    return {"key": key, "label": key.title(), "levels": [{"key": level, "label": f"the {level}"} for level in levels]}


FLOW_DOMAIN = {
    "sentence": "{sender} tells {recipient} {principle}.",
    "factors": [
        factor("sender", "lamp", "oven"),
        factor("recipient", "vet", "shop", "bank"),
        factor("principle", "none", "asked", "paid"),
    ],
}
RATING = {"key": "fine", "text": "Fine?", "points": 3, "options": ["No", "Maybe", "Yes"], "not_applicable": "Absurd"}


def block(key="flows", **fields):
    return {"key": key, "kind": "scenarios", "title": "Flow", "decision": False, "questions": [RATING], **fields}


def flow_study(*pages, **fields):
    return {"title": "Flows", "minutes": 5, "consent": "Agreed?", "domain": FLOW_DOMAIN, "pages": pages, **fields}
