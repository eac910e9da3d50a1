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
