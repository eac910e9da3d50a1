"""The health check of a connection to Postgres."""

from contextlib import closing

import pytest
from django.db import connection
from django.db.backends.postgresql.base import DatabaseWrapper


@pytest.fixture
def other(db):
    """A connection beside the test's own."""
    if connection.vendor != "postgresql":
        pytest.skip("Only Postgres has this check.")
    with closing(connection.copy()) as copy:
        copy.ensure_connection()
        yield copy


def test_a_quiet_connection_is_pinged_only_from_time_to_time(other, monkeypatch):
    pings = []
    monkeypatch.setattr(DatabaseWrapper, "is_usable", lambda database: pings.append(database) or True)
    monkeypatch.setattr("webapp.hosting.postgres.base.SECONDS_BETWEEN_PINGS", 3600)
    assert all(other.is_usable() for _request in range(5))
    assert len(pings) == 1
    other.next_ping = 0
    assert other.is_usable()
    assert len(pings) == 2


def test_a_connection_that_the_server_ended_is_replaced_before_the_next_query(other, monkeypatch):
    monkeypatch.setattr("webapp.hosting.postgres.base.SECONDS_BETWEEN_PINGS", 3600)
    assert other.is_usable()
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(%s, 10000)", [other.connection.get_backend_pid()])
    other.close_if_unusable_or_obsolete()  # As at the start of a request.
    with other.cursor() as cursor:
        cursor.execute("SELECT 7")
        assert cursor.fetchone() == (7,)
