"""The two queries that read a participation for each of its pages.

Their SQL is built once, since building a query costs the ORM more than running it costs the database.
"""

from functools import cache
from typing import Any

from django.db.models import F

from surveys.models import Participation, Study, Version

FIELDS_THAT_A_STEP_CHANGES = ["status", "outcome", "position", "shown", "pending", "held_until", "flags", "ended"]


def find_by_token_hash(token_hash: str) -> Participation | None:
    """Find the participation of a private link. Of its study and version, only what every page needs is loaded."""
    rows: list[Any] = list(Participation.objects.raw(_compile_token_query(), [token_hash]))
    if not rows:
        return None
    row = rows[0]
    person: Participation = row
    database = person._state.db
    person.study = Study.from_db(database, ["id", "key"], [person.study_id, row.study_key])
    person.version = Version.from_db(database, ["id", "document"], [person.version_id, row.version_document])
    return person


def lock_and_reload(participation: Participation) -> None:
    """Lock the row until the transaction ends, and read again the fields that a step changes."""
    rows = list(Participation.objects.raw(_compile_locking_query(), [participation.pk]))
    if not rows:
        raise Participation.DoesNotExist
    for name in FIELDS_THAT_A_STEP_CHANGES:
        setattr(participation, name, getattr(rows[0], name))


@cache
def _compile_token_query() -> str:
    """Return SQL whose one parameter is the hash of a token."""
    people = Participation.objects.filter(token_hash="any").order_by()
    people = people.annotate(study_key=F("study__key"), version_document=F("version__document"))
    sql, _parameters = people.query.sql_with_params()
    return sql


@cache
def _compile_locking_query() -> str:
    """Return SQL whose one parameter is a participation's primary key."""
    people = Participation.objects.select_for_update().filter(pk=1).order_by()
    sql, _parameters = people.only(*FIELDS_THAT_A_STEP_CHANGES).query.sql_with_params()
    return sql
