"""How a domain would look to visitors: its map, and a few of its questions."""

from dataclasses import dataclass

from recommender.domain.domains import Domain, Rule
from recommender.domain.factors import Level
from recommender.domain.regions import Region
from recommender.preferences.interview.question_pool import sample_situations
from recommender.preferences.interview.question_wording import word_prompt
from recommender.preferences.maps.tables import Coverage, Map, build_map
from webapp.lab.forms.question_form import find_question_problem

EXAMPLE_QUESTIONS = 3


@dataclass(frozen=True)
class ExampleQuestion:
    prompt: str
    levels: list[Level]  # What it is about, unless the researcher's wording says so.


@dataclass(frozen=True)
class Preview:
    map: Map
    questions: list[ExampleQuestion]
    answers: tuple[Level, ...]  # The steps of the ordered factor, if there is one.
    sensitive_levels: list[Level]
    question_problem: str  # Why the researcher's own wording is not used, if it is not.


def build_preview(domain: Domain) -> Preview:
    sensitive_levels = []
    for factor in domain.factors:
        sensitive_levels += [level for level in factor.levels if level.sensitive]
    return Preview(
        map=build_map(domain, _make_up_settings(domain)),
        questions=_list_example_questions(domain),
        answers=domain.ordered_factor.levels if domain.ordered_factor else (),
        sensitive_levels=sensitive_levels,
        question_problem=find_question_problem(domain, domain.question),
    )


def _make_up_settings(domain: Domain) -> Coverage:
    """Make up settings that show the researcher's choices at work.

    Everything may take all but the last step, except that what is sensitive is asked about past the first.
    """
    not_sensitive: Rule = {}
    for factor in domain.factors:
        not_sensitive[factor.key] = [level.key for level in factor.levels if not level.sensitive]
    wanted = domain.existing
    nearest = Region()
    if ordered := domain.ordered_factor:
        wanted = wanted.within(domain.box({ordered.key: ordered.keys[:-1]}))
        nearest = wanted.within(domain.cell({ordered.key: ordered.keys[0]}))
    allowed = nearest | wanted.within(domain.box(not_sensitive))
    return Coverage(allowed=allowed, asking=wanted - allowed)


def _list_example_questions(domain: Domain) -> list[ExampleQuestion]:
    questions = []
    for codes in sample_situations(domain)[:EXAMPLE_QUESTIONS]:
        scenario = {factor.key: factor.keys[code] for factor, code in zip(domain.factors, codes, strict=True)}
        prompt = word_prompt(domain, scenario)
        levels = [factor.level(scenario[factor.key]) for factor in domain.factors if not factor.ordered]
        is_own_wording = domain.question and not find_question_problem(domain, domain.question)
        questions.append(ExampleQuestion(prompt, [] if is_own_wording else levels))
    return questions
