import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, inspect, press

pytestmark = pytest.mark.only_visitors


def test_five_profiles_compare_on_two_phone_screens_and_the_summary_prints_whole(new_phone):
    phone = new_phone()
    phone.goto("/d/household/")
    inspect(phone, "choose")
    expect(phone.locator(".profile")).to_have_count(5)
    assert phone.locator(".cards").bounding_box()["height"] <= 2 * PHONE["height"]
    for headline in phone.locator(".profile .gist").all():
        assert headline.bounding_box()["height"] < 25, headline.inner_text()

    press(phone, "Choose No sharing")
    phone.wait_for_url("**/settings/")
    phone.goto("/d/household/summary/")
    inspect(phone, "summary")
    rule = phone.get_by_text("Anything kept at home or sent to the maker")
    expect(rule).to_be_hidden()
    folded_height = phone.locator("details.card").bounding_box()["height"]
    phone.emulate_media(media="print")
    assert phone.locator("details.card").bounding_box()["height"] > 2 * folded_height


def test_no_way_in_is_wider_than_the_narrowest_phone(phone):
    phone.set_viewport_size({"width": 320, "height": 640})
    for address in ("/d/household/", "/d/public/", "/d/fitness/", "/d/fitness/pick/"):
        phone.goto(address)
        assert phone.evaluate("document.documentElement.scrollWidth") <= 320, address
