"""One link opens all that a person has, and nothing of anybody else's."""

import random
from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import DatabaseError, connection
from django.utils import timezone

from tests.webapp.people import SCENARIO, api, text
from tests.webapp.visitors.browsers import DATA_PAGES, HOME, Browser
from webapp.common.models import LinkEntry
from webapp.common.private_links import LINK_COOKIE
from webapp.common.rate_limits import RateLimit
from webapp.homes.models import StoredHome
from webapp.preferences.models import StoredPreferences
from webapp.visitors import links

pytestmark = pytest.mark.usefixtures("site")


def test_one_link_opens_everything_and_what_either_browser_adds_later():
    phone = Browser.having("household")
    link = phone.link
    laptop = Browser.opening(link)
    phone.make(HOME)
    laptop.make("public")
    assert set(phone.reached()) == {"household", "public", HOME}
    assert phone.reached() == laptop.reached() == Browser.opening(link).reached()
    assert phone.link == laptop.link == link
    assert {phone.get(address).context["link"] for address in ("/d/public/more/", "/home/data/")} == {link}


@pytest.mark.parametrize("key", ["household", HOME])
def test_saving_offers_the_link_once(key):
    browser = Browser.having(key)
    address = "/home/" if key == HOME else "/d/household/settings/"
    first_showing = text(browser.get(address))
    assert "Saved." in first_showing
    assert browser.link in first_showing
    assert browser.link_token not in text(browser.get(address))


def test_no_token_is_stored():
    browser = Browser.having("household", HOME)
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            rows = str(cursor.fetchall())
            assert browser.link_token not in rows
            assert browser.own_token(HOME) not in rows


@pytest.mark.parametrize("key", ["household", HOME])
def test_the_token_of_one_thing_reaches_nothing_else_and_never_shows_the_link(key):
    owner = Browser.having("household", "public", HOME)
    guest = Browser.opening(owner.own_link(key))
    owner.make("fitness")
    assert guest.reached() == Browser.opening(guest.link).reached() == {key: owner.reached()[key]}
    assert guest.link != owner.link
    assert "public" not in [entry["settings"]["domain"] for entry in guest.export()["domains"]]


def test_a_link_is_a_token_for_the_api_while_it_opens_one_domain():
    owner = Browser.having("household", HOME)
    assert api("GET", "preferences/me", token=owner.link_token).json()["domain"] == "household"
    owner.make("public")
    refusal = api("GET", "preferences/me", token=owner.link_token)
    assert refusal.status_code == 401
    assert "several domains" in refusal.json()["detail"]


def test_neither_kind_of_token_counts_as_the_other_in_a_browser():
    owner = Browser.having("household", "public")
    impostor = Browser()
    impostor.cookies[LINK_COOKIE] = owner.own_token("household")
    impostor.cookies["privet-public"] = owner.link_token
    assert impostor.reached() == {}


def test_old_cookies_are_gathered_under_one_link_and_keep_working():
    browser = Browser.from_before_links("household", "public", HOME)
    assert set(Browser.opening(browser.link).reached()) == {"household", "public", HOME}
    assert api("GET", "preferences/me", token=browser.own_token("public")).status_code == 200


def test_opening_somebodys_old_link_asks_first_and_lets_neither_into_the_others_things():
    ann = Browser.having("household", HOME)
    ben = Browser.having("public")
    ann_before = ann.reached()
    assert "Add this to what you have here?" in text(ben.get(ann.own_link("household")))
    assert set(ben.reached()) == {"public"}
    ben.post(ann.own_link("household"))
    assert set(ben.reached()) == set(Browser.opening(ben.link).reached()) == {"public", "household"}
    assert ann.reached() == Browser.opening(ann.link).reached() == ann_before


def test_an_old_link_that_displaces_settings_takes_nothing_from_the_present_link():
    ben = Browser.having("household", HOME)
    laptop = Browser.opening(ben.link)
    before = ben.reached()
    ann = Browser.having("household")
    present_link = laptop.get(ann.own_link("household")).context["link"]
    laptop.post(ann.own_link("household"))
    assert laptop.reached() == Browser.opening(laptop.link).reached() == before | ann.reached()
    assert ben.reached() == Browser.opening(present_link).reached() == before


def test_another_persons_link_asks_first_and_gains_nothing_that_the_browser_held():
    ann = Browser.having("household")
    ben = Browser.having("household", "public", HOME)
    ann_before = ann.reached()
    ben_before = ben.reached()
    question = ben.get(ann.link)
    assert question.context["link"] in text(question)
    assert ben.reached() == ben_before
    ben.post(ann.link)
    assert ben.reached() == ann.reached() == ann_before
    assert Browser.opening(question.context["link"]).reached() == ben_before


def test_a_link_asks_even_if_it_opens_the_same_things():
    """Otherwise whoever was given one domain could slip the owner a link, and see what they add later."""
    owner = Browser.having("household")
    guest = Browser.opening(owner.own_link("household"))
    assert owner.get(guest.link).status_code == 200
    assert owner.link != guest.link


def test_two_browsers_things_can_be_put_together():
    phone = Browser.having("household")
    laptop = Browser.having("household", HOME)
    laptop_link = laptop.link
    laptop_before = laptop.reached()
    expected = laptop_before | phone.reached()
    laptop.post(phone.link, {"join": ""})
    assert laptop.reached() == phone.reached() == expected
    assert Browser.opening(laptop_link).reached() == laptop_before


def test_a_new_link_ends_every_earlier_one_but_no_devices_token():
    owner = Browser.having("household", HOME)
    laptop = Browser.opening(owner.link)
    laptop.make("public")
    guest = Browser.opening(owner.own_link("household"))
    device = api("POST", "preferences/me/devices", {"name": "Hub"}, owner.own_token("household")).json()
    old_links = [owner.link, guest.link, owner.own_link("household"), owner.own_link(HOME), laptop.own_link("public")]
    before = owner.reached()

    owner.post("/me/new-link/", follow=True)
    assert [Browser().get(link).status_code for link in old_links] == [404] * 5
    assert laptop.reached() == guest.reached() == {}
    assert owner.reached() == Browser.opening(owner.link).reached() == before
    assert api("POST", "decisions", {"scenario": SCENARIO}, device["token"]).status_code == 200


def test_a_new_link_whose_reply_is_lost_changes_nothing():
    owner = Browser.having("household", HOME)
    link = owner.link
    cookies = deepcopy(owner.cookies)
    owner.post("/me/new-link/")
    owner.cookies = cookies
    assert owner.link == link
    assert set(Browser.opening(link).reached()) == {"household", HOME}


def test_a_thief_who_began_a_new_link_cannot_finish_it_after_the_owner():
    owner = Browser.having("household")
    thief = Browser.opening(owner.link)
    thief.post("/me/new-link/")
    owner.post("/me/new-link/", follow=True)
    assert thief.reached() == {}
    assert set(owner.reached()) == {"household"}


def test_an_ended_link_is_not_taken_up_again():
    browser = Browser.having("household")
    old_link = browser.link
    browser.post("/d/household/data/delete/")
    browser.make("public")
    assert Browser().get(old_link).status_code == 404
    assert set(Browser.opening(browser.link).reached()) == {"public"}


def test_forgetting_leaves_the_link_working():
    browser = Browser.having("household", HOME)
    link = browser.link
    browser.post("/me/forget/")
    assert browser.reached() == {}
    assert set(Browser.opening(link).reached()) == {"household", HOME}


def test_each_thing_expires_by_itself_and_opening_the_link_is_a_use():
    link = Browser.having("household", HOME).link
    today = timezone.localdate()
    StoredPreferences.objects.update(last_used=today - timedelta(366))
    StoredHome.objects.update(last_used=today - timedelta(365))
    assert Browser().get(link).url == "/home/"
    assert StoredHome.objects.get().last_used == today
    StoredPreferences.erase_expired()
    StoredHome.objects.update(last_used=today - timedelta(366))
    assert Browser().get(link).status_code == 404
    StoredHome.erase_expired()
    assert not LinkEntry.objects.exists()


def test_what_an_account_holds_joins_a_link_only_on_request(researcher):
    Browser.having(HOME)
    StoredHome.objects.get().replace_token("known to nobody")
    StoredHome.objects.update(account=researcher.user)
    browser = Browser.having("public")
    browser.force_login(researcher.user)
    assert set(Browser.opening(browser.link).reached()) == {"public"}
    assert "The new link also opens what your account holds" in text(browser.get("/d/public/more/"))
    browser.post("/me/new-link/", follow=True)
    assert set(Browser.opening(browser.link).reached()) == {"public", HOME}


def test_a_new_link_keeps_what_an_accounts_settings_hide(researcher):
    claimed_link = Browser.having("household").link
    StoredPreferences.objects.update(account=researcher.user)
    browser = Browser.having("household")
    own = browser.reached()
    browser.force_login(researcher.user)
    browser.post("/me/new-link/", follow=True)
    assert Browser().get(claimed_link).status_code == 404
    assert Browser.opening(browser.link).reached() == own


def test_old_cookies_work_while_no_link_can_be_made(monkeypatch):
    browser = Browser.from_before_links("household")
    monkeypatch.setattr(links, "LINK_LIMIT", RateLimit("none left", count=0, minutes=10))
    assert "could not be made just now" in text(browser.get("/d/household/more/"))
    monkeypatch.undo()

    def refuse(*arguments):
        raise DatabaseError("The disk is full.")

    monkeypatch.setattr(LinkEntry, "add", refuse)
    assert browser.get("/d/household/settings/").status_code == 200


def test_a_cookie_with_a_strange_name_harms_nothing():
    browser = Browser.having("household")
    cookies = f"privet-a b(=c; privet-=d; {LINK_COOKIE}={browser.link_token}; replaced-link=e"
    assert Browser().post("/me/forget/", headers={"Cookie": cookies}).status_code == 302


@pytest.mark.parametrize("seed", range(3))
def test_nobody_reaches_more_than_they_made_or_were_given(seed):
    """People make things, hand each other the link to one of them, and make new links, in a random order."""
    chance = random.Random(seed)
    people = [Browser() for _person in range(3)]
    entitled = [set() for _person in people]
    for _step in range(14):
        actor, giver = chance.sample(range(len(people)), 2)
        key = chance.choice(list(DATA_PAGES))
        before = people[actor].reached()
        given = people[giver].reached()
        if key in given:
            people[actor].post(people[giver].own_link(key))
            entitled[actor].add((key, given[key]))
        elif key not in before:
            people[actor].make(key)
            entitled[actor].add((key, people[actor].reached()[key]))
        else:
            people[actor].post("/me/new-link/", follow=True)
            assert people[actor].reached() == before
            for other in set(range(len(people))) - {actor}:
                entitled[other] -= set(before.items())
        assert set(people[giver].reached().items()) <= entitled[giver]
    for person, rows in zip(people, entitled, strict=True):
        reached = person.reached()
        assert set(reached.items()) <= rows
        assert not reached or Browser.opening(person.link).reached() == reached
