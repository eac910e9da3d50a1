"""Sum up a checklist whose map has words for its bands, so that each sentence reads out a part of the map.

A row with sentences of its own, such as "Data may go to {}", is a recipient or a use. Any other row with a noun is
data, and goes into the sentence of its column, such as "The app may read {}".
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from recommender.base.language import fill_placeholders, join_words
from recommender.base.language import gettext as _
from recommender.domain.descriptions import uncapitalise
from recommender.domain.map_axes import Band, MapAxes
from recommender.domain.regions import Region
from recommender.preferences.summaries.draft import Draft

MAX_NAMED_AS_ONLY = 2


class Part(NamedTuple):
    """A row of the map, or one cell of it."""

    noun: str
    scenarios: Region
    allowed: Region


def has_sentences(axes: MapAxes) -> bool:
    """Tell whether every column of a map has the words that this way of summing up needs."""
    columns = axes.columns.bands if axes.columns else ()
    return bool(columns) and all(column.may and column.may_not and column.noun for column in columns)


def write_columns(draft: Draft) -> None:
    """Begin with the last column, in which data goes furthest, and with where it goes from there."""
    *nearer, furthest = draft.axes.columns.bands if draft.axes.columns else ()
    _say_column(draft, furthest)
    shared = _list_cells(draft, furthest)
    rows_by_sentences = defaultdict(list)
    for row in draft.axes.rows.bands:
        if row.noun and row.may and row.may_not:
            rows_by_sentences[row.may, row.may_not].append(row)
    uses = [use for rows in rows_by_sentences.values() for use in _word_uses(draft, rows)]
    for number, (statement, allows) in enumerate(uses):
        # Data and recipients are separate permissions, so the first use can seem to contradict the headline.
        if number == 0 and shared and allows != any(cell.allowed for cell in shared):
            wording = _("apart from that, %(statement)s") if allows else _("but %(statement)s")
            draft.say(wording % {"statement": uncapitalise(statement)})
        else:
            draft.say(statement)
    for column in reversed(nearer):
        _say_column(draft, column)


def _list_parts(draft: Draft, rows: list[Band], among: Region) -> list[Part]:
    factor = draft.domain.factor(draft.axes.rows.factor)
    regions = [(row, draft.narrow(among, factor, row.levels)) for row in rows]
    return [Part(row.noun, region, region & draft.allowed) for row, region in regions if region]


def _list_cells(draft: Draft, column: Band) -> list[Part]:
    """List a column's cells in the rows that are data."""
    factor = draft.domain.factor(draft.axes.columns.factor if draft.axes.columns else "")
    rows = [row for row in draft.axes.rows.bands if row.noun and not row.may]
    return _list_parts(draft, rows, draft.narrow(draft.rest, factor, column.levels))


def _say_column(draft: Draft, column: Band) -> None:
    parts = _list_cells(draft, column)
    if not parts:
        return
    kept = [part for part in parts if part.allowed]
    blocked = [part for part in parts if not part.allowed]
    share = sum(part.allowed.size for part in parts) / sum(part.scenarios.size for part in parts)
    amount = _("most of %(data)s") if share > 1 / 2 else _("some of %(data)s")
    some = _fill(column.may, amount % {"data": column.noun})
    is_first = not draft.statements

    if not kept:
        statement = draft.word_denial(_unite(parts), _fill(column.may_not, column.noun))
    elif share == 1:
        statement = _fill(column.may, _("all %(data)s") % {"data": column.noun})
    elif len(kept) <= min(MAX_NAMED_AS_ONLY, draft.most_names, len(blocked)):
        only = _("only %(things)s") % {"things": _join_nouns(kept, _("and"))}
        statement = draft.word_only(_unite(blocked), _fill(column.may, only))
    elif not 0 < len(blocked) <= draft.most_names:
        statement = some
    elif is_first:
        # A headline has no room for the exceptions.
        draft.say(some, can_lead=True)
        statement = draft.word_denial(_unite(blocked), _fill(column.may_not, _join_nouns(blocked, _("or"))))
    else:
        words = {"statement": some, "things": _join_nouns(blocked, _("or"))}
        statement = draft.word_denial(_unite(blocked), _("%(statement)s, but not %(things)s") % words)
    draft.say(statement, can_lead=not draft.statements)


def _word_uses(draft: Draft, rows: list[Band]) -> Iterator[tuple[str, bool]]:
    """Word which of the rows that share their sentences are allowed (with True), and then which are not."""
    parts = _list_parts(draft, rows, draft.rest)
    kept = [part for part in parts if part.allowed]
    blocked = [part for part in parts if not part.allowed]
    if kept:
        statement = _fill(rows[0].may, _join_nouns(kept, _("and")))
        is_whole = all(part.allowed.size == part.scenarios.size for part in kept)
        yield statement if is_whole else _("%(statement)s in some cases") % {"statement": statement}, True
    if blocked and draft.most_names > 1:
        yield draft.word_denial(_unite(blocked), _fill(rows[0].may_not, _join_nouns(blocked, _("or")))), False


def _unite(parts: list[Part]) -> Region:
    return Region(tuple(box for part in parts for box in part.scenarios.boxes))


def _join_nouns(parts: list[Part], last: str) -> str:
    """Join nouns in one list: "your name" and "your photos and files" make "your name, photos or files"."""
    nouns = [part.noun for part in parts]
    first_word = nouns[0].partition(" ")[0] + " "
    if all(noun.startswith(first_word) for noun in nouns):
        nouns[1:] = [noun.removeprefix(first_word) for noun in nouns[1:]]
    return join_words([piece for noun in nouns for piece in noun.split(" and ")], last)


def _fill(sentence: str, words: str) -> str:
    return fill_placeholders(sentence, {"": words})
