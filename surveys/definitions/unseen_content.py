"""What a definition says must reach its participants. These checks refuse whatever would not.

They hold for what is written from now on. A version that is stored already is read without them.
Each function that finds a problem returns its message, or an empty string if there is none.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import isfinite
from typing import TYPE_CHECKING

from recommender.base.documents import Document
from recommender.base.errors import InputError, PlacedError
from recommender.base.language import PLACEHOLDER, join_words, quoted
from recommender.base.yaml_files import ValuePath
from recommender.domain.domains import Rule
from surveys.definitions import pages, questions
from surveys.definitions.markup import find_problem_with_markdown, find_problem_with_text
from surveys.definitions.pages import Page
from surveys.definitions.panels import OUTCOMES
from surveys.definitions.questions import SurveyQuestion
from surveys.definitions.shown_texts import list_shown_texts

if TYPE_CHECKING:
    from surveys.definitions.studies import Condition, Definition

CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
NUMBER = re.compile(r"-?\d+")
MAX_CHARACTERS = 2_000_000  # A file of 1 MB can hold far more through its aliases.
CHECKLIST_FACTORS = 3  # The group, the item, and the item's options.
COLUMNS_OF_A_CHANGE = ("page", "action", "allowed_share")


def require_everything_shown(definition: "Definition") -> None:
    _require_storable_texts(definition)
    for page_number, page in enumerate(definition.pages):
        if problem := _find_problem_with_page(definition, page):
            raise PlacedError(f"On {quoted(page.key)}, {problem}", "pages", page_number)
        for number, question in enumerate(page.questions):
            if problem := _find_problem_with_question(definition, page, question):
                raise PlacedError(f"In {quoted(question.key)}, {problem}", "pages", page_number, "questions", number)
    for number, condition in enumerate(definition.conditions):
        if problem := _find_problem_with_condition(definition, condition):
            raise PlacedError(problem, "conditions", number)
    problems = {
        "wording": _find_problem_with_wording(definition),
        "impossible": _find_problem_with_impossible(definition),
        "domain": _find_problem_with_domain(definition),
        "watch": _find_problem_with_watch(definition),
        "panel": _find_problem_with_panel(definition),
    }
    for field, problem in problems.items():
        if problem:
            raise PlacedError(problem, field)
    if not definition.plain_text:
        _require_ungarbled_texts(definition)


def _require_ungarbled_texts(definition: "Definition") -> None:
    for place, text, way, filled in list_shown_texts(definition):
        problem = find_problem_with_markdown(text, way, filled) if way else find_problem_with_text(text, filled)
        if problem:
            raise PlacedError(problem, *place)


def has_effect(definition: "Definition", condition: "Condition") -> bool:
    """Say whether the condition changes what participants see, by choosing pages, by being piped or by itself."""
    key = condition.key
    levels = set(definition.levels(key))
    if any(set(branch.get(key, levels)) != levels for branch in definition.branches):
        return True
    if key in definition.piped_names and key not in definition.between_keys:
        return True
    if key in definition.between_keys:
        return bool(definition.blocks)
    if key in ("framing", "default"):
        return bool(definition.decision_questions)
    return key in ("layout", "start") and definition.has_page("settings")


def _require_storable_texts(definition: "Definition") -> None:
    characters = 0
    for place, text in _walk_texts(definition, ()):
        characters += len(text)
        if characters > MAX_CHARACTERS:
            raise InputError(f"Together, the study’s texts have more than the limit of {MAX_CHARACTERS:,} characters.")
        if control := CONTROL_CHARACTER.search(text):
            raise PlacedError(f"It holds the character U+{ord(control[0]):04X}, which cannot be shown.", *place)


def _walk_texts(value: object, place: ValuePath) -> Iterator[tuple[ValuePath, str]]:
    """Yield every string in a part of a definition, with its place."""
    if isinstance(value, str):
        yield place, value
    elif isinstance(value, Document):
        for name in type(value).model_fields:
            yield from _walk_texts(getattr(value, name), (*place, name))
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from _walk_texts(inner, (*place, name))
    elif isinstance(value, list | tuple):
        for number, inner in enumerate(value):
            yield from _walk_texts(inner, (*place, number))


def _list_changed_fields(document: Document) -> list[str]:
    """Name the fields that differ from their defaults."""
    return [name for name, field in type(document).model_fields.items() if getattr(document, name) != field.default]


def _find_field_of_another_kind(document: Page | SurveyQuestion, kinds_using: dict[str, list[str]], noun: str) -> str:
    for name in _list_changed_fields(document):
        if name in kinds_using and document.kind not in kinds_using[name]:
            kinds = join_words(kinds_using[name], "or")
            return f"{name} does nothing for a {noun} of the kind {document.kind}. Remove it, or use the kind {kinds}."
    return ""


def _find_problem_with_page(definition: "Definition", page: Page) -> str:
    if problem := _find_field_of_another_kind(page, pages.KINDS_USING, "page"):
        return problem
    if page.transcript and not page.video:
        return "the transcript would never be shown, since there is no video. Add one, or move it into the text."
    for name in page.fill:
        if not page.shows_filling(name):
            return f"fill lists words for {{{name}}}, which is not in the page’s text."
        if page.kind == "checklist" and name in definition.factors[1].keys:
            return f"{quoted(name)} names both an item and a list under fill. Rename the list."
    if re.fullmatch(r"s[1-9]\d*", page.key) and int(page.key[1:]) <= definition.scenario_count:
        return f"the page’s time and that of a scenario would share the column {page.key}__seconds. Use another key."
    if page.shuffle and len(page.all_questions) < 2:
        return (
            "shuffle does nothing, since it is for the questions, and there are not two. Scenarios are shuffled anyway."
        )
    if page.swaps_with_previous and page is definition.pages[0]:
        return "swaps_with_previous does nothing, since no page comes before it."
    if page.grid and (page.rows or not _has_neighbouring_ratings(page)):
        return "grid does nothing, since it needs two ratings in a row with the same scale, outside a matrix."
    if page.is_block and all(question.every > 1 for question in page.all_questions):
        return "some scenarios would come without any question. Ask one after every scenario."
    if page.in_order and not (page.vignettes or page.rows):
        return "in_order does nothing, since it is for vignettes and rows, and the page has neither."
    if page.sentence and page.vignettes and all(vignette.text for vignette in page.vignettes):
        return "nobody would see the sentence, since each vignette has a text of its own."
    if not any(page.is_shown_in(cell) for cell in definition.cells):
        return "the levels that it is limited to never occur together, so nobody would see it."
    return _find_problem_with_profiles(definition, page)


def _has_neighbouring_ratings(page: Page) -> bool:
    return any(
        first.kind == second.kind == "likert" and first.scale == second.scale
        for first, second in pairwise(page.questions)
    )


def _find_problem_with_profiles(definition: "Definition", page: Page) -> str:
    starts = definition.levels("start")
    if (page.profile_sets or page.default_profile) and not starts:
        return (
            "no profile would be used, and everyone would begin with everything off. "
            "Add the condition start, with the level default or profiles."
        )
    for layout in page.profile_sets:
        if layout not in [known.key for known in definition.required_domain.layouts]:
            return f"profile_sets names {quoted(layout)}, which is no layout of the domain."
    for profile_set in definition.profile_sets:
        if "profiles" in starts and profile_set.groups and profile_set.key in page.profile_sets.values():
            return f"people cannot pick from {quoted(profile_set.key)}, since each of its profiles covers one group."
    return ""


def _find_problem_with_question(definition: "Definition", page: Page, question: SurveyQuestion) -> str:
    if problem := _find_field_of_another_kind(question, questions.KINDS_USING, "question"):
        return problem
    if question.every > 1 and page.kind != "scenarios":
        return "every does nothing, since it counts scenarios and this page has none."
    if not definition.ever_asks(page, question):
        count = definition.count_draws(page)
        return f"every is {question.every}, but each person gets only {count} scenarios, so it is never asked."
    if question.keep_last and not question.shuffle:
        return "keep_last does nothing, since the options are not shuffled."
    if question.shuffle and len(question.options) - question.keep_last < 2:
        return "shuffle does nothing, since fewer than two options may move."
    if question.screens_out and page.asks_in_each_row(question):
        return "screens_out does nothing in the rows of a matrix."
    if question.kind == "decision" and definition.is_framed and "?" in question.text:
        return (
            "the text is a question, but under the condition framing the wording supplies the question. "
            "Say what is being decided in a statement, or use the kind single."
        )
    if not all(isfinite(limit) for limit in (question.minimum, question.maximum) if limit is not None):
        return "the minimum and the maximum must be numbers."
    return _find_problem_with_answers(page, question)


def _find_problem_with_answers(page: Page, question: SurveyQuestion) -> str:
    if question.kind == "likert" and question.options and len(question.options) != question.points:
        return (
            f"options has {len(question.options)} labels for {question.points} points. "
            "Give one label for each point, or use the kind single."
        )
    has_numbers_for_labels = bool(question.options) and all(NUMBER.fullmatch(label) for label in question.options)
    if question.kind == "likert" and has_numbers_for_labels and question.options != question.choices:
        return (
            f"the labels are numbers, but the answers would be stored as {question.choices[0]} to "
            f"{question.choices[-1]}. Take the labels out, and set first_point to the lowest number."
        )
    for answer in (*question.options, *question.screens_out):
        # Browsers change a line break in what they send, so nobody could give that answer.
        if not answer.strip() or "\n" in answer or "\r" in answer:
            return "an answer is empty or holds a line break. Give each one as a single line."
    if page.kind == "comprehension" and question.screens_out:
        return "screens_out does nothing, since a wrong answer on a comprehension page gets a second try."
    if page.kind == "comprehension" and not question.required:
        return "the question would be marked as optional, although skipping it fails the check."
    if not question.screens_out:
        return ""
    offered = question.choices or question.options
    ending = [answer for answer in offered if question.matches(answer, question.screens_out)]
    ends_when_correct = any(question.matches(answer, question.correct) for answer in ending)
    if ends_when_correct or set(question.correct) & set(question.screens_out):
        return "the correct answer would end the study."
    if offered and question.required and not question.not_applicable and len(ending) == len(offered):
        return "every answer would end the study."
    return ""


def _find_problem_with_condition(definition: "Definition", condition: "Condition") -> str:
    key = condition.key
    if key in COLUMNS_OF_A_CHANGE and definition.has_page("settings"):
        return f"{quoted(key)} is a column of the record of changes already. Use another key."
    if (key, condition.levels) in (("framing", ("neutral",)), ("default", ("none",))):
        return ""
    if key in ("framing", "default") and definition.has_page("checklist"):
        return (
            f"A checklist always offers Allow and Deny with nothing selected, so the condition {key} would not "
            "change it. Remove the condition, or give it another key and use it to choose pages."
        )
    if has_effect(definition, condition):
        return ""
    if key in ("framing", "default"):
        return f"The condition {key} changes decisions, and none is asked."
    if key in ("layout", "start"):
        return f"The condition {key} needs a settings page to act on."
    if key in definition.between_keys:
        return f"Varying {quoted(key)} between people needs a page of scenarios."
    if len(condition.levels) == 1:
        return ""
    return (
        f"Everyone would see the same study, whatever their {quoted(key)}. Limit a page to some of its levels "
        f"with when, or put {{{key}}} into a text. Only factors, framing, default, layout and start act by themselves."
    )


def _find_problem_with_wording(definition: "Definition") -> str:
    wording = definition.wording
    changed = set(_list_changed_fields(wording))
    if not definition.decision_questions:
        return "It words scenarios’ decisions and decision questions, and this study has neither." if changed else ""
    shown_questions = set(definition.framings)
    if not definition.is_framed and all(question.text for question in definition.decision_questions):
        shown_questions = set()
    shown_answers = {"allow", "deny"} if "neutral" in definition.framings else set()
    # Wording for the other framings may lie ready, as long as what people do see is the researcher's own too.
    is_own = bool(shown_questions) and shown_questions <= changed
    if not is_own and (unseen := sorted(changed - shown_questions - shown_answers)):
        return (
            f"Nobody would see what is given for {join_words(unseen, 'and')}. Decisions here are asked with the "
            f"{join_words(sorted(shown_questions), 'or') or 'questions’ own'} wording, and the condition framing "
            "chooses among neutral, positive and negative."
        )
    if shown_answers and wording.allow == wording.deny:
        return "The answer that allows and the one that denies read the same."
    if {"positive", "negative"} <= shown_questions and wording.positive == wording.negative:
        return "The positive and the negative question read the same, although Yes allows in one and denies in one."
    return ""


def _find_problem_with_impossible(definition: "Definition") -> str:
    if definition.impossible and not (definition.has_page("scenarios") or definition.has_page("checklist")):
        return "It limits scenarios and checklists, and this study has neither. A settings page shows every switch."
    if not all(_has_levels_for_each_factor(rule) for rule in definition.impossible):
        return "A factor without levels rules nothing out. Name its levels, or leave the factor out."
    return ""


def _has_levels_for_each_factor(rule: Rule) -> bool:
    return all(rule.values())


def _find_problem_with_domain(definition: "Definition") -> str:
    domain = definition.domain
    if domain is None:
        return ""
    if definition.has_page("checklist") and domain.sentence:
        return "A checklist shows each item by its label, so nobody would see the sentence. Use the page’s text."
    if definition.has_page("checklist") and len(domain.factors) > CHECKLIST_FACTORS:
        unseen = domain.keys[CHECKLIST_FACTORS]
        return f"A checklist shows groups, items and their options, so nobody would see the factor {quoted(unseen)}."
    for factor in domain.factors:
        if not factor.nested_in and any(level.within for level in factor.levels):
            return f"Levels of {quoted(factor.key)} have within, which does nothing until the factor has nested_in."
    return ""


def _find_problem_with_watch(definition: "Definition") -> str:
    watches_texts = definition.watch.pasting or definition.watch.equal_text
    if watches_texts and all(question.kind != "text" for question in definition.questions_by_key.values()):
        return "Pasting and equal texts are looked for in written answers, and this study asks for none."
    return ""


def _find_problem_with_panel(definition: "Definition") -> str:
    panel = definition.panel
    if panel.preset == "code" and panel.complete and not panel.complete.startswith("https://"):
        return f"Each person gets a code of their own, so nobody would see {quoted(panel.complete)}."
    if panel.preset == "connect":
        for outcome in OUTCOMES:
            if outcome != "complete" and getattr(panel, outcome) == panel.complete:
                return (
                    f"{outcome} is the same as complete, so Connect would count someone who left early as having "
                    "finished. Give it the address that Connect has for that, or leave it empty."
                )
    for outcome in OUTCOMES:
        for name in PLACEHOLDER.findall(getattr(panel, outcome)):
            if name not in panel.fillable_names or not getattr(panel, outcome).startswith("https://"):
                names = join_words([f"{{{known}}}" for known in panel.fillable_names], "and") or "nothing"
                return f"In {outcome}, {{{name}}} would not be filled in. An address can have {names}."
    return ""
