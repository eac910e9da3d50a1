import pytest

from recommender.base.errors import InputError
from smarthome.events import history_csv, history_reader
from smarthome.events.history_reader import read_history
from smarthome.home.document import Home
from tests.smarthome.samples import HISTORY, LOCK, ME

HEADER = "entity_id,state,last_changed\n"


def test_exports_that_were_joined_read_as_one():
    joined = HISTORY.replace(f"{ME},not_home", f"{HEADER}{ME},not_home")
    assert read_history(joined.encode(), Home()) == read_history(HISTORY.encode(), Home())


def test_the_home_gains_only_the_entities_that_a_policy_needs():
    home, _history = read_history(f"{HISTORY}sensor.humidity,50,2026-03-02T08:00Z\n".encode(), Home())
    assert home.entities == [LOCK, ME]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Front door,locked,2026-03-02T08:00Z", "Row 2: “Front door” is not an entity id"),
        ("sensor.humidity,50,2026-03-02T08:00Z", "no change of any device"),
        (f"{LOCK},unavailable,2026-03-02T08:00Z", "no change of any device"),
        (f"{LOCK},locked", "Row 2: .* is not a time"),
    ],
)
def test_a_history_with_nothing_to_use_is_refused_with_the_cause(row, message):
    with pytest.raises(InputError, match=message):
        read_history(f"{HEADER}{row}\n".encode(), Home())


@pytest.mark.parametrize(
    ("module", "limit", "needed", "message"),
    [
        (history_reader, "MAX_BYTES", len(HISTORY), "larger than the limit"),
        (history_reader, "MAX_EVENTS", 4, "more than 3 changes"),
        (history_csv, "MAX_ENTITIES", 3, "limit of 2 devices"),
    ],
)
def test_a_history_is_read_up_to_each_limit_and_refused_past_it(monkeypatch, module, limit, needed, message):
    monkeypatch.setattr(module, limit, needed)
    read_history(HISTORY.encode(), Home())
    monkeypatch.setattr(module, limit, needed - 1)
    with pytest.raises(InputError, match=message):
        read_history(HISTORY.encode(), Home())
