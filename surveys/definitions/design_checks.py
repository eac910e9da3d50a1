"""Check that a study's design can be run: its conditions, its blocks of scenarios and its branching."""

from typing import TYPE_CHECKING

from recommender.base.errors import InputError, PlacedError, place_errors_at
from recommender.base.language import PLACEHOLDER, join_words, quoted
from recommender.base.yaml_files import ValuePath
from recommender.domain.domains import Domain
from surveys.definitions.pages import MAX_COUNT, Page
from surveys.definitions.questions import Branch, SurveyQuestion

if TYPE_CHECKING:
    from surveys.definitions.studies import Definition

RESERVED_COLUMNS = (
    *("participant", "status", "usable", "version", "pilot", "simulated", "excluded", "flags", "consented"),
    *("seconds", "decision", "position", "default_kept", "touched"),
)
MAX_BLOCKS = 20
MAX_ROWS = 50
MAX_SCENARIOS = 500  # That one person can be asked to judge.
MAX_LEVELS_NAMED = 8


def check_names(definition: "Definition") -> None:
    """Require that pages have different keys, and that no two things would share a column of the export."""
    columns: list[tuple[str, ValuePath]] = []
    for position, key in enumerate(definition.factor_keys):
        columns.append((key, ("domain", "factors", position)))
    condition_keys = [condition.key for condition in definition.conditions]
    for position, key in enumerate(condition_keys):
        is_repeat = key in condition_keys[:position]
        if is_repeat or key not in definition.between_keys:
            columns.append((key, ("conditions", position)))
    asked_in_blocks: dict[str, SurveyQuestion] = {}
    for position, page in enumerate(definition.pages):
        if any(earlier.key == page.key for earlier in definition.pages[:position]):
            raise PlacedError(f"{quoted(page.key)} is used twice as a page.", "pages", position)
        for name in page.fill:
            columns.append((name, ("pages", position, "fill")))
        for question_position, question in enumerate(page.questions):
            place = ("pages", position, "questions", question_position)
            earlier_question = asked_in_blocks.get(question.key) if page.is_block else None
            if earlier_question is None:
                columns.append((question.key, place))
            elif not question.asks_the_same_as(earlier_question):
                message = (
                    f"An earlier block asks {quoted(question.key)} in another way. Make them alike, or rename one."
                )
                raise PlacedError(message, *place)
        if page.is_block:
            asked_in_blocks |= {question.key: question for question in page.questions}

    reserved = {*RESERVED_COLUMNS, *definition.design_columns}
    taken = set()
    for name, column_place in columns:
        if name in reserved:
            raise PlacedError(f"Exports have a column {quoted(name)} of Privet’s own. Use another key.", *column_place)
        if name in taken:
            raise PlacedError(f"{quoted(name)} is used twice as a column of the export.", *column_place)
        if "__" in name:
            raise PlacedError("Two underscores in a row are kept for the columns that Privet adds.", *column_place)
        taken.add(name)


def check_conditions(definition: "Definition") -> None:
    layouts = [layout.key for layout in definition.domain.layouts] if definition.domain else []
    if not set(definition.levels("layout")) <= set(layouts):
        raise PlacedError("Each level of layout must be a layout of the domain, with a settings page.", "conditions")
    for position, condition in enumerate(definition.conditions):
        with place_errors_at("conditions", position, "levels"):
            if condition.key in definition.between_keys:
                definition.required_domain.box({condition.key: condition.levels})
            elif not condition.levels:
                raise InputError("List its levels, or give it the key of a factor to vary that between people.")


def check_impossible(definition: "Definition", is_new: bool) -> None:
    with place_errors_at("impossible"):
        if definition.impossible and not definition.domain:
            raise InputError("It names levels of factors, and this study has none.")
        is_all_ruled_out = bool(definition.domain) and not definition.possible
        # A stored version without scenarios may rule them all out, and must still open.
        if not definition.cells or (is_all_ruled_out and is_new):
            raise InputError("It rules everything out.")


def check_baseline(definition: "Definition") -> None:
    baseline = definition.baseline
    if not baseline:
        return
    with place_errors_at("baseline"):
        if not definition.domain or not definition.blocks:
            raise InputError("A baseline is a level of a factor in scenarios, and this study has none.")
        definition.domain.cell(baseline)
        if len(baseline) > 1:
            raise InputError("Only one factor can have a baseline.")
        if set(baseline) & set(definition.between_keys):
            raise InputError("Everyone gets the baseline, so its factor cannot vary between people.")


def check_sentence(domain: Domain) -> None:
    used = set(PLACEHOLDER.findall(domain.sentence))
    if not domain.sentence:
        return
    if unknown := sorted(used - set(domain.keys)):
        message = f"{{{unknown[0]}}} does not match a factor. The factors are: {', '.join(domain.keys)}."
        raise PlacedError(message, "domain", "sentence")
    if missing := sorted(set(domain.keys) - used):
        message = f"It must hold each factor in braces, and {{{missing[0]}}} is missing."
        raise PlacedError(message, "domain", "sentence")


def check_pages(definition: "Definition") -> None:
    if sum(page.kind == "checklist" for page in definition.pages) > 1:
        raise PlacedError("A study has at most one checklist.", "pages")
    if len(definition.blocks) > MAX_BLOCKS:
        raise PlacedError(f"A study has at most {MAX_BLOCKS} pages of scenarios.", "pages")
    earlier_questions: dict[str, SurveyQuestion] = {}
    questions_of_this_run: dict[str, SurveyQuestion] = {}  # Pages that swap places cannot depend on each other.
    for position, page in enumerate(definition.pages):
        if not page.swaps_with_previous:
            earlier_questions |= questions_of_this_run
        with place_errors_at("pages", position, "when"):
            _check_branch(definition, page.when, earlier_questions, factors=())
        factors = [key for key in definition.factor_keys if key != page.rows] if page.is_block else []
        for number, question in enumerate(page.questions):
            with place_errors_at("pages", position, "questions", number, "when"):
                above = _list_questions_to_follow_up(page, question)
                _check_branch(definition, question.when, earlier_questions | above, tuple(factors))
        if problem := _find_problem_with_kind(definition, page):
            raise PlacedError(f"On {quoted(page.key)}, {problem}", "pages", position)
        if page.is_block:
            _check_block(definition, page, ("pages", position))
        else:
            questions_of_this_run |= {question.key: question for question in page.questions}

    for cell in definition.cells:
        if not any(page.is_shown_in(cell) for page in definition.pages):
            raise PlacedError(f"No page is shown in the condition {', '.join(cell.values())}.", "pages")
    if definition.scenario_count > MAX_SCENARIOS:
        raise PlacedError(f"One person could be asked about more than {MAX_SCENARIOS} scenarios.", "pages")


def _list_questions_to_follow_up(page: Page, question: SurveyQuestion) -> dict[str, SurveyQuestion]:
    """List the questions above this one on its page. Raise InputError if it depends on one that it cannot."""
    above = {other.key: other for other in page.all_questions[: page.all_questions.index(question)]}
    for key in set(question.when) & set(above):
        if page.shuffle or page.grid or page.asks_in_each_row(question) or page.asks_in_each_row(above[key]):
            raise InputError("A question cannot depend on its own page where that is shuffled, a grid or a matrix.")
        if above[key].kind == "number" or question.correct:
            raise InputError("On its own page, a question can follow up only a choice or a rating, and be no check.")
    return above


def _check_branch(
    definition: "Definition", branch: Branch, earlier_questions: dict[str, SurveyQuestion], factors: tuple[str, ...]
) -> None:
    for key, wanted in branch.items():
        if not wanted:
            raise InputError(f"Say which levels or answers of {quoted(key)} it is for.")
        if key in earlier_questions:
            earlier_questions[key].require_possible_answers(wanted)
            continue
        levels = definition.levels(key)
        if not levels and key in factors:
            levels = definition.required_domain.factor(key).keys
        if not levels:
            raise InputError(
                f"{quoted(key)} is not among the conditions, "
                "the questions above it, or those on earlier pages outside scenarios."
            )
        if unknown := [level for level in wanted if level not in levels]:
            known = join_words(levels, "and", MAX_LEVELS_NAMED)
            raise InputError(f"{quoted(unknown[0])} is not a level of {quoted(key)}, which has {known}.")


def _find_problem_with_kind(definition: "Definition", page: Page) -> str:
    domain = definition.domain
    if domain is None:
        if page.kind in ("checklist", "settings"):
            return f"a {page.kind} page needs a domain with factors."
        if page.is_block and (not page.vignettes or page.rows or page.only or page.sentence):
            return "scenarios need factors to be made of. Add factors, or give the page only a list of vignettes."
        return ""
    if page.kind in ("scenarios", "checklist") and domain.checklist != (page.kind == "checklist"):
        return "a checklist domain needs a checklist page, and any other domain a page of scenarios."
    if page.kind == "settings" and {"default", "profiles"} & set(definition.levels("start")):
        keys_by_set = {}
        for profile_set in definition.profile_sets:
            keys_by_set[profile_set.key] = [profile.key for profile in profile_set.offered()]
        for layout in definition.levels("layout") or (domain.layout().key,):
            if page.default_profile not in keys_by_set.get(page.profile_sets.get(layout, ""), []):
                return f"the layout {quoted(layout)} needs a profile set that holds the default profile."
        for profile_set in definition.profile_sets:
            for profile in profile_set.offered():
                domain.region(profile.rules)  # It raises if a rule names something unknown.
    return ""


def _check_block(definition: "Definition", page: Page, place: ValuePath) -> None:
    if domain := definition.domain:
        with place_errors_at(*place, "only"):
            domain.box(page.only)
        with place_errors_at(*place, "rows"):
            _check_rows(definition, domain, page)
        with place_errors_at(*place, "sentence"):
            _check_block_sentence(domain, page)
    for number in range(len(page.vignettes)):
        with place_errors_at(*place, "vignettes", number):
            _check_vignette(definition, page, number)

    if page.same_as:
        source = definition.find_page(page.same_as)
        if any(page.is_shown_in(cell) and not source.is_shown_in(cell) for cell in definition.cells):
            raise PlacedError(f"Some people who get this page do not get {quoted(source.key)}.", *place, "same_as")

    things = "matrices" if page.rows else "scenarios"
    for block in definition.list_variants(page):
        people = f" for the people with {', '.join(block.between.values())}" if block.between else ""
        if block.available == 0:
            raise PlacedError(f"On {quoted(page.key)}, no scenario is possible{people}.", *place)
        if block.count > block.available:
            problem = f"it asks for {block.count} {things}, and only {block.available} are possible{people}."
            raise PlacedError(f"On {quoted(page.key)}, {problem}", *place, "count")
        if block.count > MAX_COUNT:
            problem = f"there are {block.count:,} {things}. Say how many each person gets, up to {MAX_COUNT}."
            raise PlacedError(f"On {quoted(page.key)}, {problem}", *place, "count")


def _check_rows(definition: "Definition", domain: Domain, page: Page) -> None:
    if not page.rows:
        return
    factor = domain.factor(page.rows)
    if page.rows in definition.between_keys:
        raise InputError(f"{quoted(page.rows)} varies between people, so each person would get one row only.")
    if len(page.only.get(page.rows, factor.keys)) > MAX_ROWS:
        raise InputError(f"A matrix has at most {MAX_ROWS} rows.")
    if not page.decision and not any(page.asks_in_each_row(question) for question in page.questions):
        raise InputError("A matrix needs something to ask in each row: a rating, or the decision.")


def _check_block_sentence(domain: Domain, page: Page) -> None:
    """Require each factor that varies in the block. Those of the rows are shown in the rows."""
    if not page.sentence:
        return
    used = PLACEHOLDER.findall(page.sentence)
    for factor in domain.factors:
        varies = len(page.only.get(factor.key, factor.keys)) > 1
        if varies and factor.key != page.rows and factor.key not in used:
            raise InputError(f"It must hold each factor that varies, and {{{factor.key}}} is missing.")


def _check_vignette(definition: "Definition", page: Page, number: int) -> None:
    vignette = page.vignettes[number]
    domain = definition.domain
    if domain is None:
        if vignette.levels or not vignette.text:
            raise InputError("In a study without factors, a vignette has a text and no levels.")
        return
    box = domain.cell(vignette.levels)
    if page.rows in vignette.levels:
        raise InputError(f"The rows have every level of {quoted(page.rows)}, so the vignette cannot name one.")
    for key in domain.keys:
        if key not in (*vignette.levels, *definition.between_keys, page.rows):
            raise InputError(f"Say which level of {quoted(key)} it has.")
    if not definition.possible.within(box).within(domain.box(page.only)):
        raise InputError("Its levels are among the impossible combinations, or outside those of its page.")
