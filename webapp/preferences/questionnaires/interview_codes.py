"""The short codes in which an interview's answers travel, and the choices that a question offers.

A code such as "0-2-1:allow" has the position of each factor's level, and then the answer: "allow", "deny", SKIP or,
for a question with steps, the number of steps that are allowed.
"""

from typing import NamedTuple

from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from recommender.domain.domains import Domain, Scenario
from recommender.domain.factors import Level
from recommender.preferences.interview.questions import InterviewQuestion, Said, list_steps
from webapp.preferences.questionnaires.base import SKIP


class Reach(NamedTuple):
    """One answer to "how far may this go?"."""

    code: str
    level: Level | None  # The furthest that it allows. None is "not at all".
    pips: list[bool]  # Whether it allows each step.


def encode_answer(domain: Domain, scenario: Scenario, answer: str) -> str:
    positions = [str(factor.keys.index(scenario[factor.key])) for factor in domain.factors]
    return f"{'-'.join(positions)}:{answer}"


def decode_answer(domain: Domain, code: str) -> list[Said]:
    """Return all that a code says, or raise InputError if no question has such an answer."""
    positions, _colon, answer = code.partition(":")
    scenario = _decode_scenario(domain, positions)
    if answer in ("allow", "deny", SKIP):
        return [Said.read({"scenario": scenario, "decision": answer})]

    steps = list_steps(domain, scenario)
    if not steps or answer not in map(str, range(len(steps) + 1)):
        raise InputError(_("That is not one of the answers to this question."))
    said = []
    for position, step in enumerate(steps):
        said.append(Said(scenario=step, decision="allow" if position < int(answer) else "deny"))
    return said


def list_reaches(domain: Domain, question: InterviewQuestion) -> list[Reach]:
    """List the answers to a question with steps, from "not at all" to the furthest. Without steps there are none."""
    factor = domain.ordered_factor
    if factor is None or not question.steps:
        return []
    levels = [factor.level(step[factor.key]) for step in question.steps]
    reaches = []
    for allowed_count, level in enumerate([None, *levels]):
        code = encode_answer(domain, question.scenario, str(allowed_count))
        pips = [position < allowed_count for position in range(len(levels))]
        reaches.append(Reach(code, level, pips))
    return reaches


def _decode_scenario(domain: Domain, positions: str) -> Scenario:
    unknown = InputError(_("Privet does not ask that question."))
    scenario = {}
    try:
        for factor, position in zip(domain.factors, positions.split("-"), strict=True):
            scenario[factor.key] = factor.keys[int(position)]
    except (ValueError, IndexError):
        raise unknown from None
    # Writing it again refuses a position such as "007", with which a code could grow without limit.
    is_plain = encode_answer(domain, scenario, "") == f"{positions}:"
    if not is_plain or tuple(scenario.values()) not in domain.existing:
        raise unknown
    return scenario
