"""The words of an interview's questions, and of the answers that a person gave."""

import re
from collections.abc import Sequence

from recommender.base.language import PLACEHOLDER, capitalise, fill_placeholders
from recommender.base.language import gettext as _
from recommender.domain.descriptions import describe_scenario
from recommender.domain.domains import Domain, Scenario
from recommender.preferences.interview.questions import Situation, find_situation, list_steps
from recommender.preferences.saved import OwnDecision

OPTIONAL_PART = re.compile(r"\[([^\[\]]*)\]")
END_OF_A_SENTENCE = re.compile(r"(?<=[.!?])\s+")


def word_prompt(domain: Domain, scenario: Scenario) -> str:
    """Word the question about a scenario. With an ordered factor it asks how far, whichever step it is given.

    A domain that has no words for it gets the bare question, for a page to show beside the levels.
    """
    if _has_own_question(domain):
        return _fill_in_question(domain, scenario)
    question = _("How far may this go?") if domain.ordered_factor else _("Would you allow this?")
    sentences = END_OF_A_SENTENCE.split(domain.sentence)
    statement = " ".join(sentence for sentence in sentences if not _names_the_ordered_factor(domain, sentence))
    if not _names_the_situation(domain, statement):
        return question
    phrases = {factor.key: factor.level(scenario[factor.key]).words for factor in domain.factors}
    return f"{capitalise(fill_placeholders(statement, phrases))} {question}".strip()


def describe_answers(domain: Domain, answers: Sequence[OwnDecision]) -> list[str]:
    """Describe a person's answers, with one line for each question."""
    answers_by_situation: dict[Situation, list[OwnDecision]] = {}
    for answer in answers:
        answers_by_situation.setdefault(find_situation(domain, answer.scenario), []).append(answer)
    return [_describe_question(domain, answered_steps) for answered_steps in answers_by_situation.values()]


def _describe_question(domain: Domain, answers: list[OwnDecision]) -> str:
    """Give the question with the choice that was made or, where the answers are no single choice, each answer."""
    factor = domain.ordered_factor
    if factor and _has_own_question(domain):
        steps = list_steps(domain, answers[0].scenario)
        allowed = [answer.scenario for answer in answers if answer.decision == "allow"]
        is_one_choice = len(answers) == len(steps) and all(step in allowed for step in steps[: len(allowed)])
        if is_one_choice:
            choice = _("Not at all")
            if allowed:
                furthest = factor.level(steps[len(allowed) - 1][factor.key])
                choice = furthest.choice or furthest.label
            return f"{word_prompt(domain, steps[0])} {choice}."
    return " ".join(_describe_answer(domain, answer) for answer in answers)


def _describe_answer(domain: Domain, answer: OwnDecision) -> str:
    sentence = describe_scenario(domain, answer.scenario)
    if answer.decision == "allow":
        return _("You would allow this: %(scenario)s") % {"scenario": sentence}
    return _("You would not allow this: %(scenario)s") % {"scenario": sentence}


def _fill_in_question(domain: Domain, scenario: Scenario) -> str:
    values = {}
    absent_factors = set()
    for factor in domain.factors:
        level = factor.level(scenario[factor.key])
        values[factor.key] = level.asked or level.words
        values[f"{factor.key}.noun"] = level.noun or _("data")
        if level.absent:
            absent_factors.add(factor.key)

    def keep_unless_absent(part: re.Match[str]) -> str:
        return "" if absent_factors & set(PLACEHOLDER.findall(part[1])) else part[1]

    template = OPTIONAL_PART.sub(keep_unless_absent, domain.question)
    return capitalise(fill_placeholders(template, values))


def _has_own_question(domain: Domain) -> bool:
    """Tell whether the domain has a question that fits it. One that was written for another ordered factor does not."""
    if not domain.question or _names_the_ordered_factor(domain, domain.question):
        return False
    return _names_the_situation(domain, domain.question)


def _names_the_ordered_factor(domain: Domain, template: str) -> bool:
    return domain.ordered_factor is not None and domain.ordered_factor.key in PLACEHOLDER.findall(template)


def _names_the_situation(domain: Domain, template: str) -> bool:
    """Tell whether a template names every factor but the ordered one, so that nobody answers about what it hides."""
    named = PLACEHOLDER.findall(template)
    return all(factor.ordered or factor.key in named for factor in domain.factors)
