"""Find what participants would see garbled in a study's texts: braces that nothing fills, and marks that do nothing."""

import re
from collections.abc import Collection, Iterable

from markdown_it.token import Token

from recommender.base.language import join_words, quoted
from surveys.definitions.markdown import IMAGE_NAME, parse, walk_tokens

PLACEHOLDER = re.compile(r"\{ *[^\W\d][\w .:/-]*\}")
MAX_MARKDOWN_CHARACTERS = 50_000
MAX_NAMES_OFFERED = 8

IMAGE = r"!\[[^\[\]\n]*\]\([^()\n]+\)"
NAMED_LINK = r"\[[^\[\]\n]+\]\([^()\s./:]*[./:][^()\n]*\)"
HTML = (
    r"<img\b[^<>]*(https?:|\.(png|jpe?g|gif|svg|webp))",
    r"<a href=[^<>]*>",
    r"</(b|i|u|em|strong|p|ul|ol|li|h\d|span|div|script|iframe|table)>|<br ?/?>",
)
EMPHASIS = (
    r"\*\*[^*\s][^*\n]*\*\*",
    r"(?<![\w*])\*[^\W\d][^*\n]*(?<!\s)\*(?![\w*])",
    r"(?<!\S)__?[^\W_][^_\n]*(?<!\s)__?(?!\w)",
    r"^#{1,6} (?!of\b).+",
)
UPLOAD_IT = "Upload the image under Images, and use the line that it gives you."


def find_problem_with_text(text: str, filled: Collection[str] = ()) -> str:
    """Say why a text that takes no formatting would be garbled, or return "". Names in `filled` get replaced."""
    advice = "This text cannot be formatted, so take the marks out."
    return _find_unfilled(text, filled) or _find_marks(text, (IMAGE, NAMED_LINK, *HTML, *EMPHASIS), advice)


def find_problem_with_markdown(text: str, way: str, filled: Collection[str] = ()) -> str:
    """Do the same for a text that is read as Markdown in this way."""
    if len(text) > MAX_MARKDOWN_CHARACTERS:
        return f"It has more than the limit of {MAX_MARKDOWN_CHARACTERS:,} characters. Split it over several pages."
    problem = _find_unfilled(text, filled)
    problem = problem or _find_marks(text, HTML, "HTML is not allowed. Write Markdown, such as **bold**.")
    for token in walk_tokens(parse(text, way)):
        problem = problem or _find_problem_with_token(token)
    return problem


def _find_problem_with_token(token: Token) -> str:
    if token.type == "image":
        name = str(token.attrs["src"])
        if not IMAGE_NAME.fullmatch(name):
            return f"Showing {quoted(name)} would tell another site who takes part. {UPLOAD_IT}"
        if not token.content.strip():
            return f"Describe {quoted(name)} between its square brackets, for those who cannot see it."
        if PLACEHOLDER.search(token.content):
            return "Braces are not filled in within an image’s description."
    if token.type == "link_open" and not token.attrs["href"]:
        return "A link has no address between its round brackets."
    if token.type == "link_open" and re.search(r"%7B\w+(%7D|$)", str(token.attrs["href"])):
        return "Braces are not filled in within a link’s address."
    if token.type != "text":
        return ""
    problem = _find_marks(token.content, [IMAGE], UPLOAD_IT)
    return problem or _find_marks(token.content, [NAMED_LINK], "A link’s address begins with https:// or mailto:.")


def _find_unfilled(text: str, filled: Collection[str]) -> str:
    for placeholder in PLACEHOLDER.finditer(text):
        if placeholder[0][1:-1] in filled:
            continue
        names = join_words([f"{{{name}}}" for name in filled], "and", MAX_NAMES_OFFERED)
        offer = f"Here Privet can fill in {names}." if filled else "Here Privet can fill nothing in."
        return f"Participants would see {quoted(placeholder[0])} just as it is typed. {offer}"
    return ""


def _find_marks(text: str, patterns: Iterable[str], advice: str) -> str:
    for pattern in patterns:
        if found := re.search(pattern, text, re.MULTILINE | re.IGNORECASE):
            return f"Participants would see {quoted(found[0])} just as it is typed. {advice}"
    return ""
