"""Turn a study's Markdown into HTML that holds no raw HTML, and loads nothing from another host."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from django.utils.html import conditional_escape, escape, format_html
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

from recommender.base.caching import cache_by_size
from recommender.base.language import PLACEHOLDER

IMAGE_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,59}\.(png|jpg|gif|webp)")
LINK_SCHEMES = ("https://", "http://", "mailto:")
# The ways in which a text is read.
BLOCK = "block"  # Markdown with paragraphs, lists, headings and tables.
INLINE = "inline"  # Markdown within one line.
TYPED_BLOCK = "typed block"  # Paragraphs as they were typed, with web addresses as links.
TYPED_INLINE = "typed inline"
# The tokens of a text that looks the same in every way of reading.
UNFORMATTED_TOKENS = {"paragraph_open", "paragraph_close", "inline", "text", "softbreak"}
LOWEST_HEADING = 6
# It stands on both sides of a placeholder's name. No text has it, since the parser replaces it.
PLACEHOLDER_MARK = "\0"


class StudyMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(LINK_SCHEMES) or bool(IMAGE_NAME.fullmatch(url))


def _render_text(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    """Mark the placeholders. They are filled last, so that nothing in a participant's answer is read as Markdown."""
    pieces = []
    # Splitting puts the placeholders' names at the odd positions.
    for position, piece in enumerate(PLACEHOLDER.split(tokens[index].content)):
        pieces.append(piece if position % 2 else escape(piece))
    return PLACEHOLDER_MARK.join(pieces)


def _render_image(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    name = str(tokens[index].attrs["src"])
    description = _join_texts(tokens[index].children or [])
    if not IMAGE_NAME.fullmatch(name):
        return escape(description)
    return format_html('<img src="{}{}" alt="{}">', env["image_folder"], name, description)


def _render_link(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    address = str(tokens[index].attrs["href"])
    if not address:
        return "<a>"
    if IMAGE_NAME.fullmatch(address):
        address = env["image_folder"] + address
    # A new tab, so that no answer is lost.
    return format_html('<a href="{}" target="_blank" rel="noreferrer">', address)


def _render_heading(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    """Put a heading below the page's title, which is the only one of the first rank."""
    token = tokens[index]
    rank = min(max(int(token.tag[1]), 2), LOWEST_HEADING)
    return f"<h{rank}>" if token.nesting == 1 else f"</h{rank}>"


def _render_cell(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    """Leave out a table cell's alignment, which is an inline style that the pages' security policy forbids."""
    return f"<{tokens[index].tag}>"


def _build_parser(preset: str, rules: list[str]) -> StudyMarkdown:
    parser = StudyMarkdown(preset, {"html": False, "breaks": True, "linkify": "linkify" in rules, "xhtmlOut": False})
    parser.enable(rules)
    # People indent paragraphs, and type an ampersand, without meaning anything by it.
    parser.disable(["code", "entity", "reference"])
    assert parser.linkify
    parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})
    parser.add_render_rule("text", _render_text)
    parser.add_render_rule("image", _render_image)
    parser.add_render_rule("link_open", _render_link)
    for name in ("heading_open", "heading_close"):
        parser.add_render_rule(name, _render_heading)
    for name in ("th_open", "td_open"):
        parser.add_render_rule(name, _render_cell)
    return parser


MARKDOWN = _build_parser("commonmark", ["linkify", "table"])
PARSERS = {
    BLOCK: MARKDOWN,
    INLINE: MARKDOWN,
    TYPED_BLOCK: _build_parser("zero", ["linkify", "newline"]),
    TYPED_INLINE: _build_parser("zero", []),
}


@cache_by_size(megabytes=1)
def parse(text: str, way: str) -> list[Token]:
    if way in (INLINE, TYPED_INLINE):
        return PARSERS[way].parseInline(text)
    return PARSERS[way].parse(text)


@cache_by_size(megabytes=1)
def _render_pieces(text: str, way: str, image_folder: str) -> list[str]:
    """Write a text as pieces of HTML, with the name of a placeholder between each two."""
    parser = PARSERS[way]
    html: str = parser.renderer.render(parse(text, way), parser.options, {"image_folder": image_folder})
    return html.split(PLACEHOLDER_MARK)


def walk_tokens(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from walk_tokens(token.children or [])


def _join_texts(tokens: Sequence[Token]) -> str:
    pieces = []
    for token in walk_tokens(tokens):
        if token.type in ("text", "code_inline"):
            pieces.append(token.content)
        elif token.type in ("softbreak", "hardbreak"):
            pieces.append(" ")
    return "".join(pieces)


def strip_formatting(text: str) -> str:
    """Return the words of a line of Markdown, with each image's description in its place."""
    return _join_texts(parse(text, INLINE))


def is_formatted(text: str, way: str) -> bool:
    """Say whether reading the text as Markdown changes how it looks."""
    for token in walk_tokens(parse(text, way)):
        if token.type not in UNFORMATTED_TOKENS and token.markup != "linkify":
            return True
    return "\\" in text


def list_images(text: str, way: str) -> list[str]:
    """Name the uploaded images that the text shows or links to."""
    names = []
    for token in walk_tokens(parse(text, way)):
        address = str(token.attrs.get("src") or token.attrs.get("href") or "")
        if IMAGE_NAME.fullmatch(address):
            names.append(address)
    return names


@dataclass(frozen=True)
class TextWriter:
    """Writes a study's texts as HTML for one page."""

    as_typed: bool = False
    image_folder: str = ""  # The address that an image's name is added to.
    fillings: Mapping[str, str] = field(default_factory=dict)  # For each name in braces: text, or safe HTML.

    def with_fillings(self, more: Mapping[str, str]) -> Self:
        return replace(self, fillings={**self.fillings, **more})

    def write_block(self, text: str) -> SafeString:
        return self._write(text, TYPED_BLOCK if self.as_typed else BLOCK)

    def write_inline(self, text: str) -> SafeString:
        return self._write(text, TYPED_INLINE if self.as_typed else INLINE)

    def write_title(self, text: str) -> SafeString:
        """Write a text that takes placeholders and no formatting."""
        return self._write(text, TYPED_INLINE)

    def strip(self, text: str) -> str:
        return text if self.as_typed else strip_formatting(text)

    def _write(self, text: str, way: str) -> SafeString:
        pieces = list(_render_pieces(text, way, self.image_folder))
        for position in range(1, len(pieces), 2):
            name = pieces[position]
            pieces[position] = conditional_escape(self.fillings.get(name, f"{{{name}}}"))
        return SafeString("".join(pieces))
