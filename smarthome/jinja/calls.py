"""A call of a function, a filter, a test or a method, with its arguments worked out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from smarthome.configuration.contents import Configuration
from smarthome.jinja.values import UNDEFINED, Value


@dataclass(frozen=True)
class Call:
    """What a filter, a test or a method is applied to is the first argument."""

    name: str
    arguments: Sequence[Value]
    configuration: Configuration
    named: Mapping[str, Value] = field(default_factory=dict)

    @property
    def subject(self) -> Value:
        return self.arguments[0] if self.arguments else UNDEFINED

    @property
    def all_values(self) -> list[Value]:
        return [*self.arguments, *self.named.values()]

    def find(self, position: int, name: str = "") -> Value | None:
        """Return the argument at a position, or else the one with a name."""
        return self.arguments[position] if position < len(self.arguments) else self.named.get(name)

    def redirect(self, name: str, *arguments: Value) -> "Call":
        return replace(self, name=name, arguments=arguments, named={})


Handler = Callable[[Call], Value]
