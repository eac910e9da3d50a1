"""Each table has the columns of every version, and makes its rows one person at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from surveys.definitions.studies import Definition
from surveys.exports.columns import ABOUT_A_DECISION, ABOUT_A_PERSON, DECISIONS, WHO, Column, asked_on, merged
from surveys.exports.rows import Row, decision_rows, person_row, plain, wide_row
from surveys.models import Mode, Participation, Study
from surveys.steps import items_of

CHUNK = 200


@dataclass(frozen=True)
class Table:
    columns: dict[str, Column]
    rows: Callable[[], Iterator[Row]]

    def cells(self) -> Iterator[list[Any]]:
        return ([row.get(name) for name in self.columns] for row in self.rows())


@dataclass(frozen=True)
class Export:
    study: Study
    mode: Mode = Mode.REAL
    only: QuerySet[Participation] | None = None

    @property
    def decisions(self) -> Table:
        return self._table(
            {"participant": WHO["participant"]} | self._per_decision | self._conditions | WHO, decision_rows
        )

    @property
    def participants(self) -> Table:
        return self._table(WHO | self._conditions | self._per_person, lambda person: iter([person_row(person)]))

    @property
    def wide(self) -> Table:
        """`participants`, with a block of columns for each scenario, or a column for each item of a checklist."""
        columns: dict[str, Column] = {}
        for definition in self.definitions:
            for number in range(1, definition.scenario_count + 1):
                columns |= {
                    f"s{number}__{name}": replace(column, label=f"Scenario {number}: {column.label}")
                    for name, column in self._per_decision.items()
                    if name != "position"
                }
            for group in definition.domain.factors[0].keys if definition.domain.checklist else ():
                for item, options in items_of(definition, group):
                    columns[f"item__{item.key}"] = Column(
                        item.label, {one.key: one.label for one in options} or DECISIONS
                    )
        return self._table(self.participants.columns | columns, lambda person: iter([wide_row(person)]))

    @property
    def changes(self) -> Table:
        columns = {
            "page": Column("The settings page"),
            "seconds": Column("Since that page was first shown", is_number=True),
            "action": Column("The change, as JSON"),
            "allowed_share": Column("The share of scenarios allowed afterwards", is_number=True),
        }
        return self._table(
            WHO | self._conditions | columns,
            lambda person: ({name: getattr(one, name) for name in columns} for one in person.changes.all()),
        )

    @property
    def payments(self) -> Table:
        """The only table with panel ids."""
        columns = {
            name: Column(name)
            for name in ("participant", "panel_id", "panel_details", "code", "status", "finished", "flags")
        }

        def row(person: Participation) -> Iterator[Row]:
            finished = person.position == len(person.steps) and person.status in ("complete", "withdrawn")
            yield {name: getattr(person, name, None) for name in columns} | {
                "participant": person.name,
                "finished": finished,
                "code": person.code * finished,
            }

        return self._table(columns, row)

    @property
    def codebook(self) -> Table:
        tables = {"decisions": self.decisions, "participants": self.participants, "changes": self.changes}
        sections = {name: table.columns for name, table in tables.items()}
        for version in self.study.versions.exclude(number=None):
            asked = {name: one for page in version.definition.pages for name, one in asked_on(page).items()}
            sections[f"wording of version {version.number}"] = {"consent": Column(version.definition.consent)} | asked
        rows = [
            {
                "table": table,
                "column": name,
                "label": column.label,
                "values": "; ".join(f"{key} = {text}" for key, text in column.values.items()),
            }
            for table, columns in sections.items()
            for name, column in columns.items()
        ]
        return Table({name: Column(name) for name in ("table", "column", "label", "values")}, lambda: iter(rows))

    @cached_property
    def definitions(self) -> list[Definition]:
        return [version.definition for version in self.study.versions.exclude(number=None)]

    def _table(self, columns: dict[str, Column], rows_of: Callable[[Participation], Iterator[Row]]) -> Table:
        def rows() -> Iterator[Row]:
            people = self.study.participations.filter(mode=self.mode) if self.only is None else self.only
            for person in people.prefetch_related("version", "answers", "changes").iterator(CHUNK):
                who = {"participant": person.name, "version": person.version.number, "status": person.status}
                who |= {"usable": person.is_usable, "simulated": True, **person.cell}
                yield from ({name: plain(value) for name, value in (who | row).items()} for row in rows_of(person))

        return Table(columns | ({"simulated": Column("The answers are bots'")} if self.study.simulated else {}), rows)

    @cached_property
    def _conditions(self) -> dict[str, Column]:
        return merged(
            [
                {one.key: Column("Condition", {level: level for level in one.levels}) for one in definition.conditions}
                for definition in self.definitions
            ]
        )

    @cached_property
    def _per_decision(self) -> dict[str, Column]:
        parts = []
        for definition in self.definitions:
            factors = definition.domain.factors[: 2 if definition.domain.checklist else None]
            parts.append(
                {one.key: Column(one.label, {level.key: level.label for level in one.levels}) for one in factors}
            )
        parts.append({"decision": Column("The decision, recoded from the framing", DECISIONS)})
        parts += [
            asked_on(page) for definition in self.definitions for page in definition.pages if page.kind == "scenarios"
        ]
        return merged(parts) | ABOUT_A_DECISION

    @cached_property
    def _per_person(self) -> dict[str, Column]:
        pages = [page for definition in self.definitions for page in definition.pages]
        times = {f"{page.key}__seconds": Column(f"Time on “{page.title}”", is_number=True) for page in pages}
        return ABOUT_A_PERSON | merged([asked_on(page) for page in pages if page.kind != "scenarios"]) | times
