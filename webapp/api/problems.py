"""The reply that every part of the API gives when it refuses a request.

A docstring on these classes would be printed in the OpenAPI schema, so they have comments.
"""

from recommender.base.documents import Document


# What a change to preferences allows and blocks, in sentences.
class EffectEntry(Document):
    change: str
    opened: list[str]
    closed: list[str]
    warnings: list[str]
    kept: list[str]  # The person's own blocks that stay in force within what the change names.


class Problem(Document):
    detail: str
    # Only when a change is refused until it is confirmed.
    effect: EffectEntry | None = None
