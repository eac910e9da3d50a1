import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from surveys.definitions.markdown import BLOCK, TextWriter, strip_formatting
from surveys.definitions.markup import MAX_MARKDOWN_CHARACTERS, find_problem_with_markdown

WRITER = TextWriter(image_folder="/images/")
PIECES = ["word", " ", "\n", "<b>", '"', "&amp;", "https://example.org/", "'", "**", "![a](", "[a](", "x.png", ")"]
PIECES += ["javascript:x", "//example.org/a.png", "{name}", "<script>", "# ", "|:-|", "`", "<https://example.org>"]
TAGS = {"p", "br", "a", "img", "strong", "em", "h2", "code", "pre", "hr", "table", "thead", "tbody", "tr", "th", "td"}


def test_markdown_is_formatted_below_the_pages_title():
    assert WRITER.write_block("# Rights\nRead **this**:\n\n- ![A lock](lock.png)").replace("\n", "") == (
        '<h2>Rights</h2><p>Read <strong>this</strong>:</p><ul><li><img src="/images/lock.png" alt="A lock"></li></ul>'
    )


@given(st.lists(st.sampled_from(PIECES), min_size=1))
def test_no_text_gains_raw_html_a_script_or_an_image_from_elsewhere(pieces):
    written = WRITER.with_fillings({"name": "<i>**x**"}).write_block("".join(pieces))
    for element in html.fragment_fromstring(written, create_parent="div").iterdescendants():
        assert element.tag in TAGS
        assert set(element.attrib) <= {"href", "target", "rel", "src", "alt", "class"}
        assert element.get("src", "/images/").startswith("/images/")
        assert element.get("href", "/images/").startswith(("https://", "/images/"))


@given(st.lists(st.sampled_from([piece for piece in PIECES if piece != "\n"])))
def test_a_typed_text_stays_as_it_is_and_gains_only_links(pieces):
    typed = "".join(["a", *pieces, "a"])
    paragraph = html.fragment_fromstring(TextWriter(as_typed=True).write_block(typed))
    assert paragraph.text_content() == typed
    assert {element.tag for element in paragraph.iterdescendants()} <= {"a"}


def test_what_is_piped_in_is_never_read_as_markdown_or_piped_again():
    writer = WRITER.with_fillings({"pet": "**<cat>** {other}", "other": "dog"})
    assert writer.write_inline("*Your {pet}*") == "<em>Your **&lt;cat&gt;** {other}</em>"


def test_without_formatting_an_image_is_its_description():
    assert strip_formatting("a **red** ![warning *sign*](sign.png)") == "a red warning sign"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("![A lock](https://example.invalid/lock.png)", "would tell another site who takes part"),
        ("![A lock](My Lock.PNG)", "Upload the image"),
        ("![](lock.png)", "for those who cannot see it"),
        ("[The policy](www.example.invalid)", "begins with https://"),
        ("[The policy](https://example.invalid/{who})", "within a link’s address"),
        ("Please <b>read</b> on.", "HTML is not allowed"),
        ("Hello {whom}", "can fill in {who}"),
        ("a" * (MAX_MARKDOWN_CHARACTERS + 1), "more than the limit"),
    ],
    ids=range(8),
)
def test_what_cannot_be_shown_is_refused_with_the_cause(text, cause):
    assert cause in find_problem_with_markdown(text, BLOCK, ["who"])


@pytest.mark.parametrize("piece", ["![", "[a](", "**a ", "> ", "http://a"])
def test_the_longest_text_of_half_open_marks_is_checked_quickly(piece):
    started = time.process_time()
    find_problem_with_markdown(piece * (MAX_MARKDOWN_CHARACTERS // len(piece)), BLOCK)
    assert time.process_time() - started < 5


@pytest.mark.parametrize("as_typed", [False, True])
def test_the_same_text_gets_each_persons_own_fillings_and_a_nul_makes_no_placeholder(as_typed):
    text = "\0name\0 {name} {<other>}"
    for name, written in (("Ada", "Ada"), ("<Bo> {name}\0", "&lt;Bo&gt; {name}\0")):
        writer = TextWriter(as_typed, fillings={"name": name})
        expected = f"\ufffdname\ufffd {written} {{&lt;other&gt;}}"
        assert writer.write_inline(text) == writer.write_title(text) == expected
        assert writer.write_block(text) == f"<p>{expected}</p>\n"
