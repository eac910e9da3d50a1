"""What is remembered of a configuration's templates. They may hold secrets, so it lasts only as long as that does."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from typing import NamedTuple

from jinja2 import nodes

from smarthome.automations.structure import Trigger
from smarthome.configuration.contents import Configuration
from smarthome.jinja.meanings import Meaning, Scope

MAX_MEANINGS_OF_ONE_TEXT = 12


class _Remembered(NamedTuple):
    meaning: Meaning
    variables: dict[str, Meaning | None]  # Those that the template read.
    triggers: tuple[Trigger, ...]


class Mentions(NamedTuple):
    """What a search of a template's text finds, without parsing it."""

    entities: tuple[str, ...]
    names: tuple[str, ...]


class Memory:
    """A script is read anew for each caller, and most of its templates mean the same each time."""

    def __init__(self) -> None:
        self.trees: dict[str, nodes.Template | None] = {}
        self.is_message: dict[str, bool] = {}
        self.mentions: dict[str, Mentions] = {}
        self.failures: Counter[str] = Counter()  # How often each template has been too hard.
        self._meanings: dict[str, deque[_Remembered]] = defaultdict(lambda: deque(maxlen=MAX_MEANINGS_OF_ONE_TEXT))

    def recall(self, text: str, scope: Scope) -> Meaning | None:
        for meaning, variables, triggers in self._meanings[text]:
            if "trigger" in variables and triggers is not scope.triggers:
                continue
            if all(scope.variables.get(name) is variable for name, variable in variables.items()):
                return meaning
        return None

    def remember(self, text: str, scope: Scope, names_read: Iterable[str], meaning: Meaning) -> None:
        variables = {name: scope.variables.get(name) for name in names_read}
        self._meanings[text].appendleft(_Remembered(meaning, variables, scope.triggers))


def get_memory(configuration: Configuration) -> Memory:
    return configuration.compute_once("templates", Memory)
