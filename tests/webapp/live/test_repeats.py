"""A form that arrives twice acts once, on the pages of a home and of a live home."""

from django.test import Client

from tests.webapp.common.test_repeated_posts import double_tap, token_on
from tests.webapp.live.conftest import PASSWORD
from tests.webapp.live.houses import HALL, NIGHT
from tests.webapp.live.test_guarding import configure, today
from tests.webapp.people import api, text
from webapp.homes.models import StoredHome
from webapp.live.models import Link

ROUTINE = {"name": "Let in", "when": "doorbell on", "then": "lock on", "room": "outside"}


def twice(client, address, fields):
    return double_tap(client, address, token_on(client, address) | fields)


def test_one_home_one_routine_and_one_new_link(transactional_db):
    visitor = Client()
    twice(visitor, "/home/automations/routine/", ROUTINE)
    twice(visitor, "/home/automations/routine/", ROUTINE | {"name": "Again"})
    assert [automation.alias for automation in StoredHome.objects.get().home.automations] == ["Let in", "Again"]
    link = double_tap(visitor, "/me/new-link/", token_on(visitor, "/home/data/")).context["link"]
    assert visitor.get("/home/data/").context["link"] == link
    assert "Let in" in text(Client().get(link, follow=True))


def test_one_token_that_a_reload_neither_shows_nor_replaces(owner):
    configure(owner, enforces="on")
    page = twice(owner, "/live/guard/", {"token": "", "code": owner.code()})
    assert page.request["REQUEST_METHOD"] == "GET"
    assert not owner.get("/live/guard/").context["token"]
    assert api("POST", "home/commands", {"entity": HALL, "action": "on"}, page.context["token"]).status_code == 200


def test_one_command_and_one_penalty_for_a_wrong_password(owner, listener):
    configure(owner, enforces="on")
    address = twice(owner, "/live/control/", {"command": f"{NIGHT} on"}).request["PATH_INFO"]
    assert today().count() == 1
    before = Link.objects.get().trust
    assert "not your password" in text(twice(owner, address, {"password": "wrong"}))
    assert Link.objects.get().trust == before - 8
    assert "no longer held" not in text(twice(owner, address, {"password": PASSWORD}))
    assert today().get().outcome == "ran"
