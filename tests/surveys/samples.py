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
    """A copy with one value replaced. The path is written as in an error message."""
    study = part = json.loads(json.dumps(study))
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        part = part[step] if isinstance(step, int) else part.setdefault(step, {})
    part[last] = copy.deepcopy(value)
    return study
