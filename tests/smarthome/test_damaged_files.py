import json
from zoneinfo import ZoneInfo

from hypothesis import given

from smarthome.events.history_reader import read_history
from smarthome.guard.recordings import read_houses
from smarthome.home.document import Home
from tests import damage
from tests.samples import from_files
from tests.smarthome.samples import HISTORY, PICTURE, read_file

EVENTS = b"start,end,device\n2008-02-25T09:33:41,2008-02-25T09:33:50,door\n2008-02-25T10:00:00,2008-02-25T10:00:09,tv\n"


def history(content):
    return read_history(content, Home(), ZoneInfo("Europe/Berlin"))


def houses(content):
    return from_files(read_houses, a_events=content, b_events=EVENTS)


def test_the_good_files_are_read():
    assert history(HISTORY.encode())
    assert houses(EVENTS)
    assert read_file(json.dumps([PICTURE]).encode())


@given(damage.documents([PICTURE]))
def test_damaged_automations_give_a_result_or_a_message(content):
    damage.read_or_refused(read_file, content)


@given(damage.tables(HISTORY.encode()))
def test_a_damaged_history_gives_a_result_or_a_message(content):
    damage.read_or_refused(history, content)


@given(damage.tables(EVENTS))
def test_a_damaged_house_gives_a_result_or_a_message(content):
    damage.read_or_refused(houses, content)
