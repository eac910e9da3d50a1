"""All that a version's participants read, as entries of the codebook."""

from collections.abc import Iterator

from recommender.domain.factors import Level
from surveys.definitions.pages import Page
from surveys.definitions.phrases import ENGLISH
from surveys.definitions.questions import DECISION, SurveyQuestion
from surveys.definitions.studies import Definition
from surveys.exports.columns import Column, describe_items, describe_page, describe_question, name_item_column
from surveys.participation.steps import list_checklist_groups, list_checklist_items

# The name of a part of the study, and its words in the shape of a column's label and value labels.
Entry = tuple[str, Column]


def list_wording(definition: Definition) -> Iterator[Entry]:
    """Yield the entries in the order in which participants meet them."""
    yield "title", Column(definition.title)
    yield "consent", Column(definition.consent)
    for page in definition.pages:
        yield from _list_page(definition, page)
    if definition.debriefing:
        yield "debriefing", Column(definition.debriefing)
    for key, words in definition.phrases.plain().items():
        yield f"phrase__{key}", Column(words, {"in place of": ENGLISH[key]})


def _list_page(definition: Definition, page: Page) -> Iterator[Entry]:
    yield f"{page.key}__title", Column(page.title, _describe_branch(page.when))
    if page.text:
        yield f"{page.key}__text", Column(page.text)
    if page.video and page.kind != "settings":
        yield f"{page.key}__video", Column(page.video)
        yield f"{page.key}__transcript", Column(page.transcript)
    if page.kind == "scenarios":
        yield from _list_scenarios(definition, page)
    if page.kind == "checklist":
        yield from _list_checklist(definition)

    columns = describe_page(definition, page)
    for name in page.fill:
        if page.shows_filling(name):
            yield name, columns[name]
    for question in page.questions:
        if not definition.ever_asks(page, question):
            continue
        if question.kind == "decision":
            yield from _list_framings(definition, page, question)
        else:
            yield question.key, describe_question(definition, page, question)
        if question.when:
            yield f"{question.key}__when", Column("Asked only in these cases", _describe_branch(question.when))


def _describe_branch(branch: dict[str, list[str]]) -> dict[str, str]:
    return {key: " | ".join(wanted) for key, wanted in branch.items()}


def _list_scenarios(definition: Definition, page: Page) -> Iterator[Entry]:
    if page.sentence:
        yield f"{page.key}__sentence", Column(page.sentence)
    for vignette in page.vignettes:
        yield f"vignette ({vignette.key})", Column(vignette.text or "Shown as the sentence", vignette.levels)
    if definition.domain and page is definition.blocks[0]:
        yield from _list_levels(definition)
    if page.decision:
        yield from _list_framings(definition, page, DECISION)


def _list_levels(definition: Definition) -> Iterator[Entry]:
    yield "sentence", Column(definition.sentence)
    for position, factor in enumerate(definition.factors):
        levels = factor.levels_in_order(definition.possible.levels(position))
        words = {level.key: level.words for level in levels}
        baseline = definition.baseline.get(factor.key)
        if baseline and not factor.level(baseline).phrase:
            words[baseline] = f"Nothing, or as a row: {factor.level(baseline).label}"
        yield factor.key, Column(f"What stood for {{{factor.key}}}", words)
        explanations = {level.key: f"{level.label}: {level.help}" for level in levels if level.help}
        if explanations:
            yield f"{factor.key}__help", Column("Under “What does this mean?”", explanations)


def _list_framings(definition: Definition, page: Page, question: SurveyQuestion) -> Iterator[Entry]:
    """Yield a decision's question in each framing, with the words of its two answers."""
    for framing in definition.framings_on(page):
        name = f"{question.key} ({framing} framing)" if definition.is_framed else question.key
        yield name, Column(definition.decision_text(question, framing), definition.wording.answers(framing))


def _list_checklist(definition: Definition) -> Iterator[Entry]:
    group_factor = definition.factor_keys[0]
    columns = describe_items(definition)
    for group in list_checklist_groups(definition):
        yield f"{group_factor} ({group.key})", Column(_label_with_help(group))
        for item, options in list_checklist_items(definition, group.key):
            name = name_item_column(definition, group.key, item.key)
            answers = {option.key: _label_with_help(option) for option in options}
            yield name, Column(_label_with_help(item), answers or columns[name].values)


def _label_with_help(level: Level) -> str:
    return f"{level.label} ({level.help})" if level.help else level.label
