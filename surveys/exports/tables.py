"""A study's tables. Each has the columns of every version, and makes its rows one person at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from recommender.base.progress import Progress
from surveys.definitions.pages import Page
from surveys.definitions.studies import Definition
from surveys.exports import columns, rows
from surveys.exports.columns import Column, merge_versions
from surveys.exports.rows import Row
from surveys.models import Mode, Participation, Study, Version
from surveys.participation import bulk_reading


@dataclass(frozen=True)
class Table:
    columns: dict[str, Column]
    rows: Callable[[], Iterator[Row]]  # Each call reads the rows afresh.

    def cells(self) -> Iterator[list[Any]]:
        return map(self.list_cells, self.rows())

    def list_cells(self, row: Row) -> list[Any]:
        """List a row's values in the order of the columns, with None for those that it lacks."""
        return list(map(row.get, self.columns))


@dataclass(frozen=True)
class PeopleTable(Table):
    """A table whose rows each come from one person, so that several can be filled in one reading."""

    rows_of: Callable[[Participation], Iterator[Row]]


@dataclass(frozen=True)
class StudyExport:
    """The tables of a study's real participants, or of its pilot."""

    study: Study
    mode: Mode = Mode.REAL
    only: QuerySet[Participation] | None = None  # These people, in place of everyone of the mode.
    progress: Progress | None = None  # It is told which share of the people has been read.

    @property
    def is_pilot(self) -> bool:
        return self.mode == Mode.PILOT

    @property
    def people(self) -> QuerySet[Participation]:
        if self.only is not None:
            return self.only
        return self.study.participations.filter(mode=self.mode)

    def read_people(self, with_answers: bool = True) -> Iterator[Participation]:
        expected_count = self.people.count() if self.progress else 0
        for count, person in enumerate(bulk_reading.read_people(self.people, with_answers), start=1):
            if self.progress:
                # People who arrive meanwhile are read too.
                self.progress(count / max(expected_count, count))
            yield person

    def read_together(self, tables: Mapping[str, Table]) -> Iterator[tuple[str, Row]]:
        """Yield the rows of several tables, each with its table's name. People are read once, so the tables agree."""
        for person in self.read_people():
            for name, table in tables.items():
                if isinstance(table, PeopleTable):
                    for row in table.rows_of(person):
                        yield name, row
        for name, table in tables.items():
            if not isinstance(table, PeopleTable):
                for row in table.rows():
                    yield name, row

    @property
    def decisions(self) -> PeopleTable:
        """The long table, with a row for each decision."""
        first_column = {"participant": columns.WHO["participant"]}
        # A factor that varies between people is a condition too, and keeps its column as a factor.
        conditions = {
            name: column for name, column in self._condition_columns.items() if name not in self._decision_columns
        }
        table_columns = first_column | self._decision_columns | conditions | columns.WHO
        return self._build_table(table_columns, rows.build_decision_rows)

    @property
    def participants(self) -> PeopleTable:
        """A row for each person, with their questionnaire."""
        return self._build_table(self._person_columns, lambda person: [rows.build_person_row(person)])

    @property
    def wide(self) -> PeopleTable:
        """`participants`, with a block of columns for each scenario, or a column for each item of a checklist."""
        table_columns = dict(self._person_columns)
        most_scenarios = max((definition.scenario_count for definition in self.definitions), default=0)
        for number in range(1, most_scenarios + 1):
            table_columns |= self._describe_scenario(number)
        table_columns |= merge_versions(map(columns.describe_items, self.definitions))
        return self._build_table(table_columns, lambda person: [rows.build_wide_row(person)])

    @property
    def changes(self) -> PeopleTable:
        """A row for each change on a settings page."""
        table_columns = columns.WHO | self._condition_columns | columns.ABOUT_A_CHANGE
        return self._build_table(table_columns, rows.build_change_rows, needs_answers=False)

    @property
    def payments(self) -> PeopleTable:
        """The only table with panel ids."""
        return self._build_table(
            columns.ABOUT_A_PAYMENT, lambda person: [rows.build_payment_row(person)], needs_answers=False
        )

    @cached_property
    def versions(self) -> list[Version]:
        """The launched versions, oldest first."""
        return list(self.study.versions.exclude(number=None).defer("seen"))

    @cached_property
    def definitions(self) -> list[Definition]:
        return [version.definition for version in self.versions]

    @property
    def marks(self) -> dict[str, Column]:
        """Columns that say yes in every row, so that bots' and pilots' answers are never taken for real ones."""
        marks = {}
        if self.study.simulated:
            marks["simulated"] = columns.SIMULATED
        if self.is_pilot:
            marks["pilot"] = columns.PILOT
        return marks

    def _build_table(
        self,
        table_columns: dict[str, Column],
        build_rows: Callable[[Participation], Iterable[Row]],
        needs_answers: bool = True,
    ) -> PeopleTable:
        marks = dict.fromkeys(self.marks, True)

        def build_whole_rows(person: Participation) -> Iterator[Row]:
            in_every_row = rows.as_cell_values(rows.identify_person(person) | marks | person.cell)
            for row in build_rows(person):
                yield in_every_row | rows.as_cell_values(row)

        def read_rows() -> Iterator[Row]:
            for person in self.read_people(with_answers=needs_answers):
                yield from build_whole_rows(person)

        return PeopleTable(table_columns | self.marks, read_rows, build_whole_rows)

    @cached_property
    def _pages(self) -> list[tuple[Definition, Page]]:
        """The pages of all versions, each with its version's definition."""
        pages = []
        for definition in self.definitions:
            pages += [(definition, page) for page in definition.pages]
        return pages

    @cached_property
    def _condition_columns(self) -> dict[str, Column]:
        return merge_versions(map(columns.describe_conditions, self.definitions))

    @cached_property
    def _decision_columns(self) -> dict[str, Column]:
        parts = [columns.describe_factors(definition) for definition in self.definitions]
        parts += [columns.describe_design(definition) for definition in self.definitions if not definition.domain]
        parts += [columns.describe_decision(definition) for definition in self.definitions]
        for definition, page in self._pages:
            if page.kind == "scenarios":
                parts.append(columns.describe_page(definition, page))
        parts += [columns.describe_design(definition) for definition in self.definitions]
        return self._keep_latest_outcome(merge_versions(parts)) | columns.ABOUT_A_DECISION

    def _keep_latest_outcome(self, merged: dict[str, Column]) -> dict[str, Column]:
        """Versions may have measured different things. Only what the latest measures is the outcome."""
        outcome = self.definitions[-1].outcome if self.definitions else None
        for name, column in merged.items():
            if outcome and column.role == "outcome" and name != outcome.key:
                merged[name] = replace(column, role="")
        return merged

    @cached_property
    def _person_columns(self) -> dict[str, Column]:
        answers = []
        times = []
        for definition, page in self._pages:
            times.append({f"{page.key}__seconds": Column(f"Time on “{page.title}”", is_number=True, role="time")})
            if page.kind != "scenarios":
                answers.append(columns.describe_page(definition, page))
        about_the_person = columns.WHO | self._condition_columns | columns.ABOUT_A_PERSON
        about_the_person |= merge_versions(map(columns.describe_arrival, self.definitions))
        return about_the_person | merge_versions(answers) | merge_versions(times)

    def _describe_scenario(self, number: int) -> dict[str, Column]:
        """Make the wide table's columns for the scenario at this place in each person's order."""
        never_asked = self._find_questions_not_asked(number)
        block = {}
        for name, column in self._decision_columns.items():
            if name == "position":
                continue
            label = columns.NEVER_ASKED if name in never_asked else column.label
            block[f"s{number}__{name}"] = replace(column, label=f"Scenario {number}: {label}", role="")
        return block

    def _find_questions_not_asked(self, number: int) -> set[str]:
        """Find the keys of the questions about scenarios that no version asks at this place."""
        keys = set()
        asked = set()
        for definition, page in self._pages:
            if page.kind != "scenarios":
                continue
            # With several blocks, rows or baselines, a place in the order is not the same step for everyone.
            has_fixed_places = len(definition.blocks) == 1 and not (page.rows or definition.baseline)
            for question in page.questions:
                keys.add(question.key)
                if not has_fixed_places or (number <= definition.count_draws(page) and page.asks(question, number)):
                    asked.add(question.key)
        return keys - asked
