"""What Privet makes of a person's answers."""

from dataclasses import dataclass

from recommender.domain.regions import Region


@dataclass(frozen=True)
class Guess:
    """What Privet is sure enough to allow, and what it would ask about. They do not overlap, and the rest is denied."""

    allowed: Region
    asking: Region
