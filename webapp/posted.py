from collections.abc import Mapping


def number(posted: Mapping[str, object], name: str) -> int:
    """A position that a page sent along, or -1."""
    given = str(posted.get(name, ""))
    return int(given) if given.isascii() and given.isdigit() and len(given) < 10 else -1
