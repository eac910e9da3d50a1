"""List the texts that a study's participants read: where each stands, how it is read, and what is piped into it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from recommender.base.documents import Document
from recommender.base.language import PLACEHOLDER
from recommender.base.yaml_files import ValuePath
from recommender.domain.domains import Domain
from surveys.definitions.markdown import BLOCK, INLINE, list_images
from surveys.definitions.pages import Page

if TYPE_CHECKING:
    from surveys.definitions.studies import Definition


class ShownText(NamedTuple):
    place: ValuePath
    text: str
    way: str = ""  # How it is read as Markdown. It is empty for a text that takes no formatting.
    filled: tuple[str, ...] = ()  # The names in braces that are replaced before it is shown.


def list_shown_texts(definition: "Definition") -> Iterator[ShownText]:
    condition_keys = tuple(condition.key for condition in definition.conditions)
    yield from _list_fields(definition, (), "title")
    yield ShownText(("consent",), definition.consent, BLOCK)
    yield ShownText(("debriefing",), definition.debriefing, BLOCK, condition_keys)
    yield from _list_fields(definition.wording, ("wording",), *type(definition.wording).model_fields)

    known_names = condition_keys
    asked_names = condition_keys
    for number, page in enumerate(definition.pages):
        # Pages that swap places cannot pipe each other's answers.
        if not page.swaps_with_previous:
            known_names = asked_names
        yield from _list_page(definition, page, ("pages", number), known_names)
        if not page.is_block:
            asked_names += tuple(question.key for question in page.questions if question.kind != "decision")
    if definition.domain:
        yield from _list_domain(definition, definition.domain)
        if definition.has_page("settings"):
            yield from _list_settings(definition, definition.domain)


def list_shown_images(definition: "Definition") -> dict[str, ValuePath]:
    """Name the uploaded images that the study shows, each with a place where it does."""
    places = {}
    for shown in list_shown_texts(definition):
        if shown.way and not definition.plain_text:
            for name in list_images(shown.text, shown.way):
                places[name] = shown.place
    return places


def list_piped_names(definition: "Definition") -> set[str]:
    """Name all that is filled into any text."""
    names = set()
    for shown in list_shown_texts(definition):
        names |= set(PLACEHOLDER.findall(shown.text)) & set(shown.filled)
    return names


def _list_fields(document: Document, place: ValuePath, *names: str) -> Iterator[ShownText]:
    for name in names:
        yield ShownText((*place, name), getattr(document, name))


def _list_page(definition: "Definition", page: Page, place: ValuePath, known: tuple[str, ...]) -> Iterator[ShownText]:
    filled = (*known, *page.fill)
    if page.is_block:
        filled += tuple(key for key in definition.factor_keys if key != page.rows and key not in filled)
    in_scenario = (*filled, page.rows) if page.rows else filled

    yield ShownText((*place, "title"), page.title, "", filled)
    yield ShownText((*place, "text"), page.text, BLOCK, filled)
    yield ShownText((*place, "transcript"), page.transcript, BLOCK, filled)
    yield ShownText((*place, "sentence"), page.sentence, BLOCK, in_scenario)
    for number, vignette in enumerate(page.vignettes):
        yield ShownText((*place, "vignettes", number, "text"), vignette.text, BLOCK, in_scenario)
    for name, words in page.fill.items():
        yield ShownText((*place, "fill", name), "\n".join(words))
    for number, question in enumerate(page.questions):
        question_place = (*place, "questions", number)
        yield ShownText((*question_place, "text"), question.text, INLINE, filled)
        yield from _list_fields(question, question_place, "low", "high", "not_applicable")
        yield ShownText((*question_place, "options"), "\n".join(question.options))


def _list_domain(definition: "Definition", domain: Domain) -> Iterator[ShownText]:
    yield ShownText(("domain", "sentence"), domain.sentence, BLOCK, domain.keys)
    level_way = INLINE if definition.formats_levels else ""
    for factor_number, factor in enumerate(domain.factors):
        place: ValuePath = ("domain", "factors", factor_number)
        yield from _list_fields(factor, place, "label")
        for number, level in enumerate(factor.levels):
            level_place = (*place, "levels", number)
            yield from _list_fields(level, level_place, "label", "heading", "warning")
            yield ShownText((*level_place, "phrase"), level.phrase, level_way)
            yield ShownText((*level_place, "help"), level.help, level_way)


def _list_settings(definition: "Definition", domain: Domain) -> Iterator[ShownText]:
    for layout_number, layout in enumerate(domain.layouts):
        for number, section in enumerate(layout.sections):
            yield from _list_fields(section, ("domain", "layouts", layout_number, "sections", number), "label", "help")
    for number, feature in enumerate(domain.features):
        yield from _list_fields(feature, ("domain", "features", number), "label")
    for set_number, profile_set in enumerate(definition.profile_sets):
        for number, profile in enumerate(profile_set.profiles):
            yield from _list_fields(profile, ("profile_sets", set_number, "profiles", number), "name")
