from datetime import timedelta

from django.utils import timezone

from benchmarks.hosting.stack import until
from tests.webapp.live.conftest import PASSWORD
from tests.webapp.live.houses import DESK, HALL, LOCK, NIGHT
from tests.webapp.people import api, text
from webapp.live import tasks
from webapp.live.models import Link, Seen


def today():
    return Seen.objects.filter(time__gt=timezone.now() - timedelta(hours=1))


def from_elsewhere():
    return list(today().filter(source="elsewhere").values_list("entity", "action"))


def configure(owner, **options):
    owner.post("/live/guard/", {"settings": "", "method": "ratios", "code": owner.code(), **options})


def test_only_peoples_commands_count_and_a_gap_is_filled(owner, house):
    with owner.listening() as listener:
        owner.post("/live/control/", {"command": f"{HALL} on"})
        house.call("input_boolean.turn_on", DESK)
        until(from_elsewhere, 20)
        listener.connection.socket.close()
        house.call("lock.unlock", LOCK)
        until(lambda: len(from_elsewhere()) > 1, 30)
    house.call("lock.lock", LOCK)
    with owner.listening():
        until(lambda: len(from_elsewhere()) > 2, 20)
    assert house.states()[NIGHT]["state"] == "on" and from_elsewhere() == [(DESK, "on"), (LOCK, "on"), (LOCK, "off")]
    assert "too little history, so it only watches" in text(owner.get("/live/guard/"))
    Seen.objects.update(time=timezone.now() - timedelta(days=31))
    tasks.forget_old()
    assert not Seen.objects.exists()


def test_a_script_or_a_scene_is_one_command_and_privets_call_to_a_group_is_its_own(owner, house):
    with owner.listening():
        owner.post("/live/control/", {"command": "light.lamps on"})
        house.call("script.turn_on", "script.let_in")
        house.call("scene.turn_on", "scene.cosy")
        house.call("light.turn_off", "light.lamps")
        until(lambda: (NIGHT, "off") in from_elsewhere(), 20)
    assert from_elsewhere() == [("script.let_in", "on"), ("scene.cosy", "on"), (NIGHT, "off")]


def test_a_sensitive_command_runs_by_code_and_is_then_a_habit(owner, house, listener):
    configure(owner, enforces="on")
    held = owner.post("/live/control/", {"command": f"{LOCK} on"}).url
    owner.post(held, {"password": PASSWORD, "code": "000000"})
    assert "a password is not enough" in text(owner.get(held)) and house.states()[LOCK]["state"] == "locked"
    owner.post(held, {"code": owner.code()})
    assert house.states()[LOCK]["state"] == "unlocked"
    until(today().filter(is_learned=True).exists, 20)
    assert owner.post("/live/control/", {"command": f"{LOCK} on"}).url == "/live/control/"


def test_it_alerts_and_undoes_only_when_asked_and_never_unlocks(owner, house, listener):
    house.call("lock.unlock", LOCK)
    until(owner.user.notices.exists, 20)
    page = text(owner.get("/live/guard/"))
    assert (
        "not given this command before" in page
        and "Would have been: Held" in page
        and house.states()[LOCK]["state"] == "unlocked"
    )
    configure(owner, undoes="on")
    house.call("lock.lock", LOCK)
    house.call("light.turn_on", NIGHT)
    until(today().filter(outcome="undone").exists, 20)
    assert [house.states()[one]["state"] for one in (LOCK, NIGHT)] == [
        "locked",
        "off",
    ] and Link.objects.get().trust == 100


def test_hold_restrict_lock_out_recover_and_learn_a_new_habit(owner, house, listener):
    token = owner.post("/live/guard/", {"token": ""}).context["token"]
    configure(owner, enforces="on")

    def give(entity, action, password=PASSWORD):
        reply = api("POST", "home/commands", {"entity": entity, "action": action}, token).json()
        if reply["outcome"] == "held":
            return (
                "held, then "
                + api("POST", f"home/commands/{reply['id']}", {"password": password}, token).json()["outcome"]
            )
        return reply["outcome"]

    assert give(HALL, "on") == "ran"
    assert give(NIGHT, "on") == "held, then ran"
    assert give(LOCK, "on") == "held, then withheld"
    assert (give(DESK, "on"), give(HALL, "off")) == ("locked_out", "locked_out")
    assert [house.states()[one]["state"] for one in (HALL, NIGHT, LOCK, DESK)] == ["on", "on", "locked", "off"]
    assert not today().filter(entity=NIGHT).exclude(lesson="").exists()

    configure(owner, code="000000")
    owner.post("/live/guard/", {"vouch": "", "code": "000000"})
    assert Link.objects.get().enforces and not Link.objects.get().recovered
    Link.objects.update(locked=timezone.now() - timedelta(minutes=3))
    until(lambda: Link.objects.get().recovered, 20)
    until(lambda: owner.get("/live/guard/").status_code == 302, 20)
    assert [house.states()[one]["state"] for one in (HALL, NIGHT)] == ["on", "off"]

    owner.post("/accounts/sign-in/", {"username": "kim", "password": PASSWORD, "code": owner.code()})
    mine = today().filter(entity=NIGHT, source="privet")
    owner.post("/live/guard/", {"vouch": "", "code": owner.code(), "mine": [one.pk for one in mine]})
    until(lambda: mine.get().is_learned, 20)
    today().delete()
    assert [give(HALL, "on"), give(NIGHT, "on"), give(LOCK, "on")] == ["ran", "ran", "held, then withheld"]


def test_duennas_own_detector_can_guard_too(owner, listener):
    configure(owner, method="duenna", enforces="on")
    until(lambda: (found := Link.objects.get().detector) and found.method == "duenna", 30)
    owner.post("/live/control/", {"command": f"{DESK} on"})
    assert today().get().trust is not None and Link.objects.get().detector.machines
