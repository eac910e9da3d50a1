"""The pages on which a visitor describes their home."""

import pytest
import yaml
from django.core.files.uploadedfile import SimpleUploadedFile

from smarthome.home.devices import HomeDevice
from tests.smarthome.samples import AT_SEVEN, HISTORY, LIGHT, LOCK, UNLOCK, automation, call
from tests.webapp.people import text, upload
from webapp.homes.models import StoredHome


def read_home():
    return StoredHome.objects.get().home


def build_file(*automations):
    return SimpleUploadedFile("more.yaml", yaml.safe_dump(list(automations)).encode())


@pytest.mark.parametrize(
    ("address", "content"),
    [
        ("/home/automations/", "Morning"),
        ("/home/automations/0/", "When does “Morning” run?"),
        ("/home/automations/routine/", "Door lock: unlocked"),
        ("/home/automations/history/", "Europe/Berlin"),
        ("/home/devices/", f"What {LOCK} is"),
        ("/home/policies/", "Your home has no such device."),
        ("/home/policies/", "No webhook opens the house."),
        ("/home/view/rule/", "It is too revealing"),
    ],
)
def test_each_page_shows_its_content(home_owner, address, content):
    assert content in text(home_owner.get(address))


def test_files_of_the_same_name_in_one_upload_are_both_kept(home_owner):
    files = [build_file(automation(AT_SEVEN, LIGHT, alias=alias)) for alias in ("Hall", "Porch")]
    home_owner.post("/home/automations/", {"automations": files})
    file_names = [stored.file for stored in read_home().automations]
    assert file_names == ["automations.yaml", "more.yaml", "more.yaml (2)"]


@pytest.mark.parametrize(
    ("file_count", "message"),
    [(0, "Choose what to check"), (1, "There is no automation in this"), (101, "up to 100 files")],
)
def test_an_upload_needs_some_automation_in_a_bearable_number_of_files(client, db, file_count, message):
    files = [build_file() for _file in range(file_count)]
    assert message in text(client.post("/home/automations/", {"automations": files}))
    assert not StoredHome.objects.exists()


def test_a_routine_at_a_time_of_day_needs_its_time(client, db):
    routine = {"name": "Let in", "when": "time", "then": "lock on", "room": "outside"}
    assert "Give the time of day." in text(client.post("/home/automations/routine/", routine))
    assert not StoredHome.objects.exists()


def test_a_file_that_is_no_history_is_refused_on_its_field(home_owner):
    page = home_owner.post("/home/automations/history/", {"history": SimpleUploadedFile("h.csv", b"a,b\n1,2\n")})
    assert list(page.context["form"].errors) == ["history"]
    assert StoredHome.objects.get().events == ""


def test_a_missing_automation_is_not_found_and_a_get_removes_nothing(home_owner):
    assert home_owner.get("/home/automations/1/").status_code == 404
    assert home_owner.get("/home/automations/remove/", {"alias": "Morning"}).status_code == 405


def test_a_correction_of_a_device_reaches_the_report(home_owner):
    assert home_owner.get("/home/").context["report"].findings
    home_owner.post("/home/devices/", {f"kind {LOCK}": "light", f"room {LOCK}": "bedroom"})
    assert read_home().stated == {LOCK: HomeDevice(kind="light", room="bedroom")}
    assert not home_owner.get("/home/").context["report"].findings


def test_a_guess_that_is_sent_back_or_an_unknown_choice_is_no_correction(home_owner):
    guess = read_home().devices[LOCK]
    for kind, room in [(guess.kind, guess.room), ("dragon", guess.room), (guess.kind, "moon")]:
        home_owner.post("/home/devices/", {f"kind {LOCK}": kind, f"room {LOCK}": room})
        assert read_home().stated == {}


def test_an_own_policy_is_replaced_by_its_like_and_can_be_removed(home_owner):
    fields = {"device": "lock on", "during": "home", "check": "unnoticed"}
    for severity in ("low", "high"):
        home_owner.post("/home/policies/", fields | {"severity": severity})
    [policy] = read_home().own_policies
    assert policy.severity == "high"
    assert "You are told of “Door lock: unlocked” while you are home." in text(home_owner.get("/home/policies/"))
    home_owner.post("/home/policies/", {"remove": policy.key})
    assert read_home().own_policies == ()


def test_only_a_built_in_policy_is_switched_off_and_it_can_be_switched_on_again(home_owner):
    for key in ("unlock-away", "no-such-policy"):
        home_owner.post("/home/policies/", {"off": key})
    assert read_home().switched_off == ("unlock-away",)
    assert home_owner.post("/home/policies/", {"on": "unlock-away"}).url == "/home/policies/#unlock-away"
    assert read_home().switched_off == ()


def test_among_many_devices_the_doubtful_come_first_and_any_is_found(stranger):
    lamps = [call("light.turn_on", f"light.lamp_{number}") for number in range(100)]
    upload(stranger, automation(AT_SEVEN, *lamps, UNLOCK, call("switch.turn_on", "switch.range")))
    page = stranger.get("/home/devices/")
    assert [row.entity for row in page.context["rows"]][:2] == ["switch.range", LOCK]
    assert "Not sure" in text(page)
    assert "1 to 40 of 102" in text(page)
    assert [row.entity for row in stranger.get("/home/devices/", {"q": "Lamp 99"}).context["rows"]] == ["light.lamp_99"]


def test_a_doubtful_guess_is_confirmed_and_that_is_taken_back(stranger):
    upload(stranger, automation(AT_SEVEN, call("switch.turn_on", "switch.range")))
    guess = read_home().devices["switch.range"]
    unchanged = {"kind switch.range": guess.kind, "room switch.range": guess.room}
    stranger.post("/home/devices/", unchanged)
    assert read_home().devices["switch.range"].is_doubtful
    assert "You said so" in text(stranger.post("/home/devices/", unchanged | {"confirm": "switch.range"}, follow=True))
    assert not read_home().devices["switch.range"].is_doubtful
    stranger.post("/home/devices/", unchanged | {"forget": "switch.range"})
    assert read_home().stated == {}


def test_the_rows_that_a_history_loses_are_counted(home_owner):
    content = SimpleUploadedFile("h.csv", f"{HISTORY.rstrip()}\n{LOCK},locked,never\n".encode())
    page = home_owner.post("/home/automations/history/", {"history": content}, follow=True)
    history = StoredHome.objects.get().history
    assert history.odd_rows == 1
    assert history.describe_odd_rows() in text(page)
