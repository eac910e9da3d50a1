import time
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import product

import pytest

from recommender.base.errors import InputError
from smarthome import work_budget
from smarthome.automations import automation_reader
from smarthome.checks.inspection import Inspection
from smarthome.configuration.loading import load_files
from smarthome.events.event_scenarios import ScenarioGenerator
from smarthome.events.history import EventHistory
from smarthome.events.history_reader import read_history
from smarthome.home.document import Home
from smarthome.homeassistant.risks import Risks
from smarthome.homeassistant.snapshot import HomeSnapshot
from smarthome.simulation.following import follow_automations
from smarthome.simulation.inventory import Inventory
from smarthome.work_budget import Budget, spend
from tests.smarthome import explosive
from tests.smarthome.explosive import as_file, many
from tests.smarthome.samples import AT_SEVEN, LIGHT, LOCK, ME, UNLOCK, automation, becomes, call, home_of, read_file

HEADER = "entity_id,state,last_changed\n"


@contextmanager
def within_seconds(seconds=15):
    """Of this process's own time, with room for a slow machine."""
    began = time.process_time()
    yield
    assert time.process_time() - began < seconds


def read_home(automations):
    return Home().with_file("a.yaml", read_file(as_file(automations)))


def history_of(changes):
    began = datetime(2026, 1, 1)
    rows = (f"{entity},{state},{began + timedelta(minutes=row)}\n" for row, (entity, state) in enumerate(changes))
    return (HEADER + "".join(rows)).encode()


def test_a_budget_inside_another_spends_from_both_and_tells_it_of_running_out():
    with Budget(10) as outer:
        with Budget(100) as inner:
            spend(7)
            spend(7)
        spend(2)
    assert inner.spent == 7
    assert outer.spent == 9
    assert not inner.is_complete
    assert not outer.is_complete


def test_the_clock_ends_slow_steps(monkeypatch):
    monkeypatch.setattr(work_budget, "SPARE_SECONDS", 0)
    with Budget(1000) as slow:
        for _step in range(1000):
            spend()
            sum(range(100_000))
    assert not slow.is_complete


def test_greedy_items_leave_a_share_for_the_last():
    with Budget(1000) as whole:
        for _item, share in whole.split_among(range(10), most=1000):
            with share:
                while True:
                    spend()
    assert share.spent == 50


@pytest.mark.parametrize("automations", explosive.CHECKED_IN_FULL)
def test_what_multiplies_without_leading_to_a_danger_is_checked_in_full(automations):
    plain = automation(AT_SEVEN, UNLOCK, alias="Plain")
    with within_seconds(4):
        report = Inspection(read_home([*automations(), plain])).report()
    assert {finding.policy for finding in report.findings} == {"unlock-away"}
    assert not report.unchecked


@pytest.mark.parametrize("automations", explosive.CUT_SHORT)
def test_an_explosive_home_gets_a_report_that_says_what_was_left_and_checks_the_rest(automations):
    plain = automation(AT_SEVEN, call("lock.unlock", "lock.shed"), alias="Plain")
    with within_seconds():
        inspection = Inspection(read_home([*automations(), plain]))
        report = inspection.report()
    assert any(entry.is_cut_short for entry in (*report.unchecked, *report.unchecked_policies))
    assert ("Plain",) in [breach.automations for breach in inspection.breaches]
    with within_seconds():
        ScenarioGenerator(Inventory(inspection.home), EventHistory()).draw("down")


def test_hard_templates_are_paid_for_and_leave_a_share_for_the_last_automation(monkeypatch):
    monkeypatch.setattr(automation_reader, "STEPS_FOR_READING", 20_000)
    loop = "{% for n in range(60) %}{% if is_state('light.NAME_' ~ n, 'on') %}{{ n }}{% endif %}{% endfor %}"
    steps = [{"variables": {"lit": loop.replace("NAME", name)}} for name in many(200, "room")]
    with within_seconds(2):
        *hard, plain = read_file(as_file([automation(AT_SEVEN, step) for step in [*steps, UNLOCK]]))
    assert all(entry.obstacles == ("size",) for entry in hard[1:])
    assert not plain.obstacles


def test_a_large_home_learns_from_a_whole_month():
    arrivals = [automation(becomes(ME, "home"), call("light.turn_on", light)) for light in many(300, "light.lamp")]
    assert ScenarioGenerator(Inventory(read_home(arrivals)), EventHistory()).is_complete


def test_each_start_of_a_long_chain_is_followed_to_its_danger():
    links = explosive.long_chain()[:60]
    last = automation(becomes("input_boolean.flag_60", "on"), UNLOCK)
    followed = follow_automations(Inventory(read_home([*links, last])))
    starters = {act.world.chain[0].automation.alias for act in followed.acts if act.entity == LOCK and act.world.chain}
    assert len(starters) == len(links)


def test_what_an_endless_automation_does_first_is_still_found():
    (endless,) = explosive.many_waits()
    report = Inspection(read_home([endless | {"actions": [UNLOCK, *endless["actions"]]}])).report()
    assert [finding.policy for finding in report.findings] == ["unlock-away"]
    assert [entry.automation for entry in report.unchecked] == ["Subject"]


def test_a_thousand_ordinary_automations_are_checked_in_full():
    ordinary = []
    for number in range(1000):
        motion = becomes(f"binary_sensor.motion_{number}", "on")
        ordinary.append(automation(motion, call("light.turn_on", f"light.l_{number}"), UNLOCK))
    report = Inspection(read_home(ordinary)).report()
    assert len(report.findings) == 1000
    assert not report.unchecked


def aliased_text():
    message = "{action: notify.me, data: {message: [" + "*long," * 50_000 + "]}}"
    return {"a.yaml": f"- {{description: &long {'x' * 500_000}, trigger: [], action: {message}}}"}


def aliases_in_many_files():
    levels = ["l0: &l0 {a: b}"]
    levels += [f"l{depth}: &l{depth} {{a: *l{depth - 1}, b: *l{depth - 1}}}" for depth in range(1, 15)]
    return dict.fromkeys(many(50, "file"), "\n".join([*levels, "automation: {trigger: []}"]))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (aliased_text(), "a.yaml: With includes and aliases written out"),
        (aliases_in_many_files(), "file_5: With includes and aliases written out"),
        ({"a.yaml": "- trigger: [" + "a," * 500_000 + "]"}, "limit of 400,000 values"),
        (dict.fromkeys(many(50, "file"), "- trigger: []\n" * 1000), "limit of 2000 automations"),
        ({"a.yaml": "[" * 1_000_000}, "maximum nesting depth"),
    ],
    ids=range(5),
)
def test_files_that_multiply_are_refused_quickly(files, message):
    with within_seconds(5), pytest.raises(InputError, match=message):
        load_files({name: text.encode() for name, text in files.items()})


@pytest.mark.parametrize("tagged", ["!!int " + "1:" * 400_000 + "1", "!!bool maybe", "!!timestamp soon"], ids=range(3))
def test_a_tagged_value_stays_text(tagged):
    with within_seconds(2):
        (read,) = read_file(f"trigger: []\naction: []\ndescription: {tagged}".encode())
    assert read.obstacles == ()


def test_what_is_kept_of_a_home_is_bounded_by_size():
    conditions = [{"condition": "state", "entity_id": many(2500, "sensor." + "s" * 180), "state": "on"}]
    (large,) = read_file(as_file([automation(AT_SEVEN, LIGHT, only_if=conditions)]))
    with pytest.raises(InputError, match="up to 12 MB"):
        Home().with_automations([large] * 25)


def test_a_state_of_many_lines_is_not_kept():
    assert "word" not in home_of(automation(becomes("sensor.note", "word\n" * 1000), LIGHT)).model_dump_json()


def test_a_history_that_is_too_long_to_replay_gives_no_count():
    locks = many(2000, "lock.door")
    home = read_home([automation(AT_SEVEN, call("lock.unlock", locks))])
    changes = [(lock, state) for state, lock in product(("unlocked", "locked") * 12, locks)]
    with within_seconds():
        home, history = read_history(history_of([(ME, "not_home"), *changes]), home)
        report = Inspection(home).report(history=history)
        ScenarioGenerator(Inventory(home), history).draw("up")
    assert "too long to count" in report.findings[0].likelihood


def test_the_longest_history_of_an_ordinary_home_is_counted():
    changes = [(ME, "not_home"), *[(LOCK, "unlocked"), (LOCK, "locked")] * 24_999]
    home, history = read_history(history_of(changes), home_of(automation(AT_SEVEN, UNLOCK)))
    assert Inspection(home).report(history=history).findings[0].likelihood.endswith("this happened 24999 times.")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER.encode() + b"\n" * 19_000_000, "limit of 600,000 rows"),
        (b"a," * 9_000_000, "5,000,000 cells"),
        (b"PK\x03\x04", "must be a CSV file"),
        (history_of(("sensor.power", watts + 0.25) for watts in range(50_000)), "too many different values"),
    ],
    ids=range(4),
)
def test_a_history_that_multiplies_is_refused_quickly(content, message):
    triggers = [{"trigger": "numeric_state", "entity_id": "sensor.power", "above": watts} for watts in range(500)]
    home = read_home([automation(AT_SEVEN, LIGHT) | {"triggers": triggers}])
    with within_seconds(8), pytest.raises(InputError, match=message):
        read_history(content, home)


def test_a_chain_too_long_to_follow_counts_as_opening_something():
    risks = Risks(read_home(explosive.long_chain()), HomeSnapshot())
    with within_seconds(5):
        assert risks.opens("input_boolean.flag_0", "on")
    assert not risks.opens("input_boolean.flag_890", "on")
