"""What the pages under "Your view" need of an inspection: the home's situations, each with an example."""

from typing import NamedTuple

from pydantic import TypeAdapter

from recommender.base.caching import cache_by_size
from smarthome.checks.inspection import Inspection
from smarthome.checks.sentences import describe_moment
from smarthome.objections.situations import Situation


class Example(NamedTuple):
    alias: str  # Of an automation that can be in the situation.
    sentence: str  # What it then does.


Examples = dict[Situation, Example]
STORED_EXAMPLES = TypeAdapter(list[tuple[Situation, Example]])


def write_examples(inspection: Inspection) -> str:
    """Write each of the home's situations with its first example, as JSON."""
    pairs = []
    for situation, acts_by_alias in inspection.uses.items():
        alias, act = next(iter(acts_by_alias.items()))
        sentence = describe_moment(inspection.inventory, act.world.timeline[-1])
        pairs.append((situation, Example(alias, sentence)))
    return STORED_EXAMPLES.dump_json(pairs).decode()


@cache_by_size(megabytes=4)
def read_examples(document: str) -> Examples:
    return dict(STORED_EXAMPLES.validate_json(document))
