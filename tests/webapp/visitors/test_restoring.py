"""After a restore, a person's newest link works, and no link that had ended."""

import pytest

from tests.webapp.visitors.browsers import HOME, Browser
from webapp.homes.models import StoredHome
from webapp.hosting.backups import back_up, restore

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("site")]


def test_links_stay_as_people_left_them(tmp_path):
    renewing = Browser.having("household", HOME)
    guest_link = Browser.opening(renewing.own_link("household")).link
    leaving = Browser.having("public", HOME)
    returning = Browser.from_before_links("household", "public")
    old_links = [renewing.link, guest_link, leaving.link]
    back_up(tmp_path / "backup")

    for _time in range(2):
        renewing.post("/me/new-link/", follow=True)
    leaving.delete_everything()
    expected = {browser.link: browser.reached() for browser in (renewing, returning)}
    # An accident takes a home, and the backup brings it back.
    StoredHome.objects.all().delete()

    for _time in range(2):
        restore(tmp_path / "backup", replace=True)
        assert [Browser().get(link).status_code for link in old_links] == [404] * 3
        assert {link: Browser.opening(link).reached() for link in expected} == expected
        assert StoredHome.objects.count() == 1


def test_what_was_lost_before_a_new_link_comes_back_under_the_new_one(tmp_path):
    browser = Browser.having("household", HOME)
    old_link = browser.link
    before = browser.reached()
    back_up(tmp_path / "backup")
    StoredHome.objects.all().delete()
    browser.post("/me/new-link/", follow=True)
    restore(tmp_path / "backup", replace=True)
    assert Browser().get(old_link).status_code == 404
    assert Browser.opening(browser.link).reached() == before


def test_a_link_outlasts_a_restore_of_a_backup_that_is_too_old(tmp_path):
    back_up(tmp_path / "too old")
    browser = Browser.having("household")
    back_up(tmp_path / "right")
    browser.post("/me/new-link/", follow=True)
    link = browser.link
    restore(tmp_path / "too old", replace=True)
    assert Browser().get(link).status_code == 404
    restore(tmp_path / "right", replace=True)
    assert set(Browser.opening(link).reached()) == {"household"}
