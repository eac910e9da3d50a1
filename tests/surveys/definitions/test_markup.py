import time

import pytest

from recommender.base.errors import InputError
from surveys.definitions.markup import find_problem_with_text
from surveys.definitions.studies import Definition
from tests.surveys.samples import SMALL, changed


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Do you trust {f0}?", "{f0}"),
        ("Hello {{ name }}", "{ name }"),
        ("Hello ${e://Field/name}", "{e://Field/name}"),
        ("Please **read on**.", "**read on**"),
        ("Please *do not* stop.", "*do not*"),
        ("Please __read__ on.", "__read__"),
        ("Intro\n## Your rights", "## Your rights"),
        ("![A lock](lock.png)", "![A lock](lock.png)"),
        ("See [the policy](https://example.invalid/p).", "[the policy](https://example.invalid/p)"),
        ("Please <b>read</b> on.", "</b>"),
        ("One<br>two", "<br>"),
        ('<img src="lock.png">', "lock.png"),
    ],
)
def test_what_would_be_shown_garbled_is_named(text, shown):
    assert shown in find_problem_with_text(text)


@pytest.mark.parametrize(
    "text",
    [
        "What is 2 * 3 * 4, or 2*3*4?",
        "Fields marked * matter.\n* One\n* Two",
        "Name: ______ and ______",
        "# of devices at home",
        "[Researcher: add your name here.] (Thanks.)",
        "Any device[s](optional)",
        "Is 1 < 2 > 0? Pick from {1, 2}.",
        "Write to first_last_name@example.invalid or see https://example.invalid/a_b_c?d=_e_",
        "Your PIN shows as ****.",
    ],
)
def test_ordinary_text_passes(text):
    assert find_problem_with_text(text) == ""


@pytest.mark.parametrize(
    "path",
    [
        *("title", "consent", "debriefing", "wording.neutral", "wording.allow", "pages.0.title", "pages.0.text"),
        *("pages.1.questions.0.text", "domain.factors.0.label", "domain.factors.0.levels.1.label"),
        *("domain.factors.0.levels.1.phrase", "domain.factors.0.levels.1.help"),
    ],
)
def test_each_text_is_checked_and_the_error_gives_its_place(path):
    with pytest.raises(InputError, match=f"^{path}: Participants would see “{{f7}}”"):
        Definition.read(changed(SMALL, path, "About {f7}"))


@pytest.mark.parametrize("piece", ["{a", "{ ", "**a", " *a", " _a", "![", "[a](a.", "<img http", "<a href=", "# of"])
def test_a_megabyte_of_half_open_marks_is_checked_quickly(piece):
    started = time.process_time()
    find_problem_with_text(piece * (2**20 // len(piece)))
    find_problem_with_text(piece + "a" * 2**20)
    assert time.process_time() - started < 5
