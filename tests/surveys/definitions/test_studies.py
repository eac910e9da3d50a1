import pytest
from hypothesis import given

from recommender.base.errors import InputError
from surveys.definitions.studies import Definition
from tests import damage
from tests.samples import BOMB
from tests.surveys.samples import SMALL

YAML = """\
title: Pets
minutes: 3
consent: Do you agree?
domain: household
pages:
  - key: scenarios
    kind: scenarios
    title: Scenario
    questions:
      - {key: risk, text: Risky}
"""


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ("text: Risky", "text: Risky, kind: slider", "Line 10, pages.0.questions.0.kind: Input should be [^.]*.$"),
        ("key: risk", "key: storage", "Line 10, pages.0.questions.0: “storage” is used twice"),
        ("minutes: 3", "minutes: 3\nminutes: 4", "Line 3: “minutes” is given twice"),
        ("minutes: 3", "minutes: 3\nimpossible: [{who: [cat]}]", "Line 3, impossible: “cat” is not a level"),
        ("minutes: 3", "minutes: 3\npanel: {preset: prolific}", "Line 3, panel: This panel needs its completion code"),
        ("minutes: 3", "minutes: 3\npanel: {complete: 'javascript:x'}", "begins with https"),
        (
            "title: Scenario",
            "title: Scenario\n    when: {arm: [a]}",
            "Line 9, pages.0.when: “arm” is not among the conditions",
        ),
        (
            "Risky}\n",
            "Risky}\n    when: {arm: [a]}\nconditions: [{key: arm, levels: [a, b]}]",
            "No page is shown in the condition b",
        ),
        ("key: risk", "key: scenarios__seconds", "Line 10, pages.0.questions.0: Two underscores"),
        ("minutes: 3", "minutes: 3\nwording: {negative: ' '}", "Line 3, wording.negative"),
        ("text: Risky", 'text: "Ri\\asky"', "Line 10, pages.0.questions.0.text: It holds the character U.0007"),
        ("minutes: 3", 'minutes: 3\nconditions: [{key: wave, levels: ["\\ud800"]}]', "the character U.D800"),
        ("domain: household", "domain: fitness", "needs a checklist page"),
        ("domain: household", "domain: garden", "Line 4, domain: “garden” is not one of"),
        ("minutes: 3", "minutes: 3\nconditions: [{key: framing, levels: [odd]}]", "The levels of framing can be"),
        ("minutes: 3", "minutes: 3\nconditions: [{key: layout, levels: [odd]}]", "must be a layout of the domain"),
        ("Risky}\n", "Risky}\n  - {key: scenarios, title: Again}", "“scenarios” is used twice as a page"),
        ("Risky}\n", "Risky}\n  - {key: more, kind: scenarios, title: More, decision: false}", "Add a rating"),
        ("text: Risky", "text: Risky, kind: matrix, rows: [a, b]", "give the page rows: FACTOR"),
        (YAML, BOMB, "more than the limit"),
        (YAML, "", "The file is empty"),
        (YAML, "just words", "valid dictionary"),
    ],
)
def test_an_error_comes_with_its_place(before, after, message):
    with pytest.raises(InputError, match=message):
        Definition.from_yaml(YAML.replace(before, after))


@given(damage.documents(SMALL))
def test_a_damaged_study_gives_a_result_or_a_message(content):
    damage.read_or_refused(Definition.from_yaml, content)


def test_aliases_cannot_multiply_a_text_past_the_limit():
    questions = "".join(f"      - {{key: q{number}, text: *long}}\n" for number in range(50))
    with pytest.raises(InputError, match="more than the limit"):
        Definition.from_yaml(YAML.replace("Do you agree?", "&long " + "word " * 10_000) + questions)
