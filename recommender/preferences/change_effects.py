"""What a change to someone's preferences would do."""

from dataclasses import dataclass
from functools import cached_property

from recommender.domain.domains import Domain
from recommender.domain.regions import Region


@dataclass(frozen=True)
class ChangeEffect:
    """The difference between what is allowed before a change and after it."""

    domain: Domain
    before: Region
    after: Region

    @cached_property
    def opened(self) -> Region:
        """The scenarios that become allowed."""
        return _subtract(self.after, self.before)

    @cached_property
    def closed(self) -> Region:
        """The scenarios that become blocked."""
        return _subtract(self.before, self.after)

    @property
    def warnings(self) -> list[str]:
        """What the person must agree to first: the warning of each level with which anything becomes allowed."""
        warnings = []
        for position, factor in enumerate(self.domain.factors):
            if not factor.warned_keys:
                continue
            for level in factor.levels_in_order(factor.warned_keys & self.opened.levels(position)):
                if level.warning not in warnings:
                    warnings.append(level.warning)
        return warnings


def _subtract(region: Region, other: Region) -> Region:
    """Subtract two regions that are nearly alike. Most of their boxes are the same, and those need no cutting."""
    other_boxes = set(other.boxes)
    return Region(tuple(box for box in region.boxes if box not in other_boxes)) - other
