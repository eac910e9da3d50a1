"""Which variables of a path model lead to which, and whether directly or through others."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Literal, NamedTuple

Kind = Literal["direct", "indirect", "total"]


class Route(NamedTuple):
    """All the ways in which one variable leads to another."""

    cause: str
    outcome: str
    is_direct: bool  # Whether a path joins the two.
    mediators: list[str]  # Those of the outcome's own causes to which the cause leads.

    @property
    def kinds(self) -> list[Kind]:
        """The kinds of effect that the model does not fix at 0."""
        kinds: list[Kind] = []
        if self.is_direct:
            kinds.append("direct")
        if self.mediators:
            kinds.append("indirect")
        return [*kinds, "total"]


def find_routes(paths: Mapping[str, Sequence[str]]) -> list[Route]:
    """List the routes, each after those to its mediators. Return none if the paths form a loop.

    `paths` has each outcome's causes.
    """
    try:
        variables = list(TopologicalSorter(paths).static_order())
    except CycleError:
        return []
    routes = []
    for cause in variables:
        reached: set[str] = set()
        for outcome in variables:
            own_causes = paths.get(outcome, ())
            is_direct = cause in own_causes
            mediators = [variable for variable in own_causes if variable in reached]
            if is_direct or mediators:
                reached.add(outcome)
                routes.append(Route(cause, outcome, is_direct, mediators))
    return routes
