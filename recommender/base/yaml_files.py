"""Read YAML that people wrote, within limits, and find the line that a mistake is on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import yaml
from yaml.composer import Composer
from yaml.reader import ReaderError

from recommender.base.errors import InputError
from recommender.base.language import quoted

# The keys and list positions that lead to a value, as in ("factors", 0, "label").
ValuePath = tuple[int | str, ...]

MAX_BYTES = 2**20
# With aliases of aliases, a few lines can stand for billions of values.
MAX_VALUES = 400_000
# The limit for files that Privet itself writes, which can hold a learned model.
MAX_LARGE_BYTES = 16 * 2**20
# An alias can also repeat one long text.
MAX_CHARACTERS = MAX_LARGE_BYTES

# The parser's words for the commonest typing mistakes, each with what to do about it.
SYNTAX_EXPLANATIONS = {
    "mapping values are not allowed": (
        "A colon is out of place. Put a text that has a colon in quotation marks, "
        "and indent the line like its neighbours, with plain spaces."
    ),
    "but found another document": "A second document begins here. Take out the line “---”, or make two files.",
    "found character": "There is a tab, or a sign that cannot begin a value. Indent with spaces, and quote such text.",
}

Loader = type[yaml.BaseLoader | yaml.SafeLoader | yaml.CBaseLoader]


class LargeFileLoader(Composer, yaml.CBaseLoader):
    """Reads with libyaml's parser, which is many times faster.

    Nodes are still put together in Python. There deep nesting raises RecursionError, where C would crash the process.
    """

    def __init__(self, text: str | bytes) -> None:
        yaml.CBaseLoader.__init__(self, text)
        Composer.__init__(self)
        self.node_count = 0

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        # A large file has room for more nodes than memory does, so they are counted as they come.
        self.node_count += 1
        if self.node_count > MAX_VALUES:
            raise InputError(f"The file has more than the limit of {MAX_VALUES:,} values.")
        return super().compose_node(parent, index)


def load_yaml(text: str | bytes, large: bool = False) -> tuple[Any, yaml.Node]:
    """Return a file's value and its root node. Every scalar stays text, so levels such as `no` are as written."""
    if large:
        value, root = parse_within_limits(text, LargeFileLoader, MAX_LARGE_BYTES)
    else:
        value, root = parse_within_limits(text, yaml.BaseLoader)
    if root is None:
        raise InputError("The file is empty.")
    _refuse_repeated_keys(root)
    return value, root


def require_within_size(text: str | bytes, max_bytes: int = MAX_BYTES) -> None:
    if len(text) > max_bytes:
        raise InputError(f"The file is larger than the limit of {max_bytes // 2**20} MB.")


def parse_within_limits(text: str | bytes, loader: Loader, max_bytes: int = MAX_BYTES) -> tuple[Any, yaml.Node | None]:
    """Return a file's value and its root node, unless it is too large. Both are None for an empty file."""
    require_within_size(text, max_bytes)
    with explaining_yaml_errors():
        root = yaml.compose(text, loader)
        if root is None:
            return None, None
        _refuse_growth_by_aliases(root)
        value = loader("").construct_document(root)
        return value, root


@contextmanager
def explaining_yaml_errors() -> Iterator[None]:
    """Turn what a YAML parser raises into an InputError that says what to do."""
    try:
        yield
    except yaml.MarkedYAMLError as error:
        line = f"Line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise InputError(f"This is not valid YAML. {line}{_explain_syntax_error(str(error.problem))}") from None
    except ReaderError:
        raise InputError("This is not valid YAML. Save it as plain text in UTF-8, with no control character.") from None
    except yaml.YAMLError as error:
        raise InputError(f"This is not valid YAML: {error}") from None
    except RecursionError:
        raise InputError("The file is nested too deeply, or an alias refers to itself.") from None


def _explain_syntax_error(problem: str) -> str:
    for beginning, explanation in SYNTAX_EXPLANATIONS.items():
        if problem.startswith(beginning):
            return explanation
    return f"{problem}."


def find_line(root: yaml.Node, place: ValuePath) -> int:
    """Find the line of a value, counted from 1. For a missing value, it is the line of what should hold it."""
    node = root
    for step in place:
        node = _find_child(node, step) or node
    return int(node.start_mark.line) + 1


def _find_child(node: yaml.Node, step: int | str) -> yaml.Node | None:
    if isinstance(node, yaml.MappingNode):
        pairs: list[tuple[yaml.Node, yaml.Node]] = node.value
        for key, value in pairs:
            if key.value == step:
                return value
    if isinstance(node, yaml.SequenceNode):
        entries: list[yaml.Node] = node.value
        if isinstance(step, int) and step < len(entries):
            return entries[step]
    return None


def _list_children(node: yaml.Node) -> list[yaml.Node]:
    """List the entries of a sequence, or the keys and values of a mapping."""
    if isinstance(node, yaml.SequenceNode):
        return list(node.value)
    children = []
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            children += [key, value]
    return children


def _refuse_growth_by_aliases(root: yaml.Node) -> None:
    too_much = "With aliases written out, the file has more than the limit of"
    if _add_up(root, lambda node: 1, totals={}) > MAX_VALUES:
        raise InputError(f"{too_much} {MAX_VALUES:,} values.")
    if _add_up(root, _count_characters, totals={}) > MAX_CHARACTERS:
        raise InputError(f"{too_much} {MAX_CHARACTERS:,} characters.")


def _count_characters(node: yaml.Node) -> int:
    return len(node.value) if isinstance(node, yaml.ScalarNode) else 0


def _add_up(node: yaml.Node, measure: Callable[[yaml.Node], int], totals: dict[int, int]) -> int:
    """Add up a measure over all that a node stands for. `totals` remembers each node's, so an alias is walked once."""
    if id(node) not in totals:
        total = measure(node)
        for child in _list_children(node):
            total += _add_up(child, measure, totals)
        totals[id(node)] = total
    return totals[id(node)]


def _refuse_repeated_keys(node: yaml.Node) -> None:
    """Refuse a mapping that has a key twice, of which PyYAML would silently keep the last."""
    if isinstance(node, yaml.MappingNode):
        seen = set()
        for key, _value in node.value:
            if key.value in seen:
                raise InputError(f"Line {key.start_mark.line + 1}: {quoted(key.value)} is given twice.")
            seen.add(key.value)
    for child in _list_children(node):
        _refuse_repeated_keys(child)
