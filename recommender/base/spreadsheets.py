"""Keep a spreadsheet from running users' text as a formula."""

import re

# Text that starts with =, @, + or -, unless it is only a signed number.
FORMULA = re.compile(r"\s*([=@]|[+-](?![\d.]+$))")


def escape_formula(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(cell, str) and FORMULA.match(cell):
        return f"'{cell}"
    return cell


def unescape_formula(text: str) -> str:
    """Take away the apostrophe that `escape_formula` put there."""
    return text[1:] if text.startswith("'") and FORMULA.match(text[1:]) else text
