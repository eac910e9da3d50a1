"""Show, beside a part's form, what participants would see of it. It follows the typing, and saves nothing."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from recommender.base.errors import InputError
from recommender.domain.domains import Domain
from recommender.domain.factors import Factor, Level
from surveys.definitions.pages import Page, Vignette
from surveys.definitions.questions import SurveyQuestion
from surveys.definitions.stored_definitions import read_stored
from surveys.definitions.studies import FORMAT, DecisionWording, Definition
from surveys.models import Study
from surveys.participation.piping import Piping
from surveys.participation.rewording import use_words_of
from surveys.participation.scenario_design import Designer
from surveys.participation.step_form import StepForm
from surveys.participation.steps import StudyStep, build_steps
from webapp.studies.participants.step_page import build_text_context, find_image_folder
from webapp.studies.researchers.draft_parts import JsonObject, Part

SCENARIO_PARTS = (Domain, Factor, Level, DecisionWording)
STAND_IN_PAGE = {"key": "example", "title": "…"}
EXAMPLE_NUMBER = 3


def render_preview(study: Study, part: Part) -> SafeString | None:
    """Render the page that shows this part, unless the draft is too far from valid for that."""
    definition = _read_previewable(part)
    if definition is None:
        return None
    piping = Piping(definition, find_image_folder(study), definition.cells[0], answers=_invent_answers(definition))
    if part.path[:1] == ("pages",):
        piping = _go_to_page(piping, part)
    elif part.document_class in SCENARIO_PARTS and definition.domain and not definition.domain.checklist:
        # Only the neutral framing has the study's own words for allow and deny.
        framing = {"framing": "neutral"} if "neutral" in definition.framings else {}
        piping = replace(piping, cell=piping.cell | framing, step=_build_scenario_step(definition, part))
    with use_words_of(definition):
        context = build_text_context(piping)
        if piping.step:
            context |= {"step": piping.step, "page": piping.step.page, "form": StepForm(None, piping)}
        return render_to_string("studies/parts/previewed_page.html", context)


def _read_previewable(part: Part) -> Definition | None:
    for draft in _list_reduced_drafts(part):
        try:
            return read_stored(json.dumps(draft | {"version": FORMAT}))
        except InputError:
            continue
    return None


def _list_reduced_drafts(part: Part) -> Iterator[JsonObject]:
    """Yield the draft, and then less and less of it, so that a mistake elsewhere does not hide this part."""
    draft = part.draft
    yield draft
    if part.path[:1] == ("pages",):
        position = int(part.path[1])
        page = draft["pages"][position]
        shortened = draft | {"pages": [*draft["pages"][: position + 1], STAND_IN_PAGE]}
        yield shortened
        # Stand-ins keep the page at its position.
        stand_ins = [STAND_IN_PAGE | {"key": f"example{number}"} for number in range(position)]
        questions = [question | {"when": {}} for question in page.get("questions", ())]
        alone = draft | {"pages": [*stand_ins, page | {"when": {}, "questions": questions}]}
        yield alone
        yield alone | {"conditions": [], "baseline": {}, "impossible": []}
        yield alone | {"conditions": [], "baseline": {}, "impossible": [], "domain": None}
        return
    without_design = draft | {"pages": [STAND_IN_PAGE], "conditions": [], "baseline": {}, "impossible": []}
    yield without_design
    if part.document_class in SCENARIO_PARTS:
        yield without_design | {"domain": (draft.get("domain") or {}) | {"sentence": ""}}
    else:
        yield without_design | {"domain": None}


def _go_to_page(piping: Piping, part: Part) -> Piping:
    """Take a first person to the page. They get all of its questions, whatever those depend on."""
    definition = piping.definition
    page = definition.pages[int(part.path[1])]
    cells = [cell for cell in definition.cells if page.is_shown_in(cell)]
    if not cells:
        return replace(piping, step=StudyStep(page))
    if part.document_class is Vignette:
        vignette = page.vignettes[int(part.path[-1])]
        for cell in cells:
            block = definition.find_block(page, cell)
            if vignette in block.vignettes:
                rows = tuple(block.list_rows(block.between | vignette.levels))
                return replace(piping, cell=cell, step=StudyStep(page, tuple(page.all_questions), 1, rows, vignette))

    designer = Designer(definition)
    draws = designer.choose_draws(cells[0], designer.empty_tally(), np.random.default_rng(0)) if page.is_block else []
    steps = [step for step in build_steps(definition, cells[0], draws) if step.page.key == page.key]
    step = steps[0]._replace(questions=tuple(page.all_questions)) if steps else StudyStep(page)
    return replace(piping, cell=cells[0], step=step)


def _build_scenario_step(definition: Definition, part: Part) -> StudyStep:
    """Make a step of one scenario, which has the level that is being edited."""
    domain = definition.required_domain
    region = definition.possible
    if part.document_class is Level:
        factor = domain.factors[int(part.path[2])]
        region = region.within(domain.cell({factor.key: factor.keys[int(part.path[-1])]})) or region
    elif definition.baseline:
        region = (region - domain.region([{key: [level] for key, level in definition.baseline.items()}])) or region
    scenario = next(domain.paths(region, domain.keys))
    page = Page.read(STAND_IN_PAGE | {"kind": "scenarios", "title": domain.name or "…"})
    questions = page.all_questions if part.document_class is DecisionWording else []
    return StudyStep(page, tuple(questions), scenarios=(scenario,))


def _invent_answers(definition: Definition) -> dict[str, Any]:
    return {key: _invent_answer(question) for key, question in definition.single_questions.items()}


def _invent_answer(question: SurveyQuestion) -> Any:
    if question.kind == "number":
        return question.minimum or EXAMPLE_NUMBER
    return next(iter(question.choices or question.options), "…")
