"""Settings and homes each have a token of their own, so each rule about it is tried on both."""

from copy import deepcopy
from typing import NamedTuple

import pytest
from django.test import Client

from smarthome.home.document import Home
from tests.webapp.people import Visitor, text
from webapp.common.ownership import Owned
from webapp.common.private_links import LINK_COOKIE
from webapp.common.tokens import hash_token
from webapp.homes import store as home_store
from webapp.homes.models import StoredHome
from webapp.preferences import catalog, store
from webapp.preferences.actions.beginnings import ChooseProfile
from webapp.preferences.models import StoredPreferences

pytestmark = pytest.mark.usefixtures("site")


class Kind(NamedTuple):
    model: type[Owned]
    cookie: str
    link: str
    first_page: str
    data_page: str
    new_link_form: str

    def create(self):
        """Return the token of a new row."""
        if self.model is StoredHome:
            return home_store.create(Home())
        _stored, token = store.create(catalog.get_open_domain_or_404("household"), ChooseProfile(profile=None))
        return token

    def open_browser(self, token):
        browser = Client()
        browser.cookies[self.cookie] = token
        return browser

    def works(self, token):
        return Client().get(self.link.format(token)).status_code == 302


SETTINGS = Kind(
    model=StoredPreferences,
    cookie="privet-household",
    link="/p/{}/",
    first_page="/d/household/settings/",
    data_page="/d/household/data/",
    new_link_form="/d/household/access/new-link/",
)
HOME = Kind(
    model=StoredHome,
    cookie="privet-my.home",
    link="/h/{}/",
    first_page="/home/",
    data_page="/home/data/",
    new_link_form="/home/data/",
)


@pytest.fixture(params=[SETTINGS, HOME], ids=["settings", "home"])
def kind(request):
    return request.param


@pytest.mark.parametrize("is_https", [False, True])
def test_a_link_sets_a_lasting_cookie_that_scripts_cannot_read(kind, is_https):
    token = kind.create()
    reply = Client().get(kind.link.format(token), secure=is_https)
    assert reply.url == kind.first_page
    cookie = reply.cookies[kind.cookie]
    assert cookie.value == token
    assert cookie["httponly"]
    assert cookie["samesite"] == "Lax"
    assert cookie["max-age"] == 400 * 24 * 3600
    assert bool(cookie["secure"]) == is_https


def test_an_unknown_link_is_explained_and_leaves_the_cookie_alone(kind):
    reply = kind.open_browser(kind.create()).get(kind.link.format("0" * 40))
    assert reply.status_code == 404
    assert "This link does not work" in text(reply)
    assert kind.cookie not in reply.cookies


def test_ones_own_link_opens_without_a_question(kind):
    token = kind.create()
    assert kind.open_browser(token).get(kind.link.format(token)).url == kind.first_page


def test_another_link_replaces_the_cookie_only_after_showing_the_present_link(kind):
    own_token = kind.create()
    other_token = kind.create()
    browser = kind.open_browser(own_token)
    question = browser.get(kind.link.format(other_token))
    present_link = question.context["link"]
    assert present_link in text(question)
    assert browser.cookies[kind.cookie].value == own_token
    browser.post(kind.link.format(other_token))
    assert browser.cookies[kind.cookie].value == other_token
    assert kind.works(own_token)
    returning = Client()
    returning.get(present_link)
    assert returning.get(kind.data_page).context["stored"].owner_hash == hash_token(own_token)


def test_an_account_with_its_own_is_told_why_another_link_does_not_open(kind, researcher):
    kind.create()
    kind.model.objects.update(account=researcher.user)
    page = researcher.post(kind.link.format(kind.create()), follow=True)
    assert "Sign out to open it" in text(page)
    assert kind.cookie not in researcher.cookies


def test_an_account_wins_over_a_cookie_and_is_shown_no_link(kind, researcher):
    claimed_token = kind.create()
    kind.model.objects.update(account=researcher.user)
    researcher.cookies[kind.cookie] = kind.create()
    page = researcher.get(kind.data_page)
    assert page.context["stored"].owner_hash == hash_token(claimed_token)
    assert page.context["link"] == ""


def test_each_visit_renews_the_cookie(kind):
    token = kind.create()
    assert kind.open_browser(token).get(kind.data_page).cookies[kind.cookie].value == token


def test_the_old_link_ends_once_the_browser_has_come_back_with_the_new_one(kind):
    old_token = kind.create()
    browser = kind.open_browser(old_token)
    browser.post("/me/new-link/")
    # The reply might have been lost, and then the browser would still depend on the old token.
    assert kind.works(old_token)
    assert f"/p/{browser.cookies[LINK_COOKIE].value}/" in text(browser.get(kind.data_page))
    assert kind.works(browser.cookies[kind.cookie].value)
    assert not kind.works(old_token)


def test_a_new_link_works_although_the_page_that_shows_it_is_lost(kind):
    browser = kind.open_browser(kind.create())
    browser.post("/me/new-link/")
    cookies_before = deepcopy(browser.cookies)
    browser.get(kind.data_page)
    browser.cookies = cookies_before
    link = browser.get(kind.data_page).context["link"]
    assert Client().get(link).url == kind.first_page


def test_the_released_form_for_a_new_link_still_makes_one(kind):
    old_token = kind.create()
    page = kind.open_browser(old_token).post(kind.new_link_form, {"new-link": ""}, follow=True)
    assert Client().get(page.context["link"]).url == kind.first_page
    assert not kind.works(old_token)


def test_an_accounts_old_link_ends_at_once(kind, researcher):
    old_token = kind.create()
    kind.model.objects.update(account=researcher.user)
    researcher.post("/me/new-link/")
    assert not kind.works(old_token)
    assert kind.works(researcher.cookies[kind.cookie].value)


def test_a_pending_new_link_is_completed_only_by_the_token_it_was_made_for(kind):
    old_token = kind.create()
    browser = kind.open_browser(old_token)
    browser.post("/me/new-link/")
    browser.cookies[LINK_COOKIE] = "0" * 40
    browser.get(kind.data_page)
    assert Client().get(f"/p/{'0' * 40}/").status_code == 404
    assert kind.works(old_token)


def test_a_token_reaches_nothing_in_another_domain():
    browser = Client()
    browser.cookies["privet-public"] = SETTINGS.create()
    assert browser.get("/d/public/settings/").url == "/d/public/"


def test_the_home_page_lists_the_settings_of_the_browser_and_of_the_account(researcher):
    SETTINGS.create()
    StoredPreferences.objects.update(account=researcher.user)
    researcher.cookies.update(Visitor.choosing("public", None).cookies)
    researcher.cookies[HOME.cookie] = HOME.create()
    page = researcher.get("/")
    assert [stored.domain.key for stored, _glance in page.context["mine"]] == ["public", "household"]
    assert "public" not in [domain.key for domain in page.context["others"]]
