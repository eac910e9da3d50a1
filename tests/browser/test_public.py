import pytest
from playwright.sync_api import expect

from tests.browser.steps import connect_device, follow, inspect, press

pytestmark = pytest.mark.only_visitors

SCENARIO = {"who": "friend", "what": "voice", "reason": "social", "persistence": "continuous", "where": "public"}


def test_three_layers_each_on_off_or_mixed(phone):
    phone.goto("/d/public/")
    inspect(phone, "public-choose")
    press(phone, "Choose People and places I know")
    inspect(phone, "public-settings")
    follow(phone, "All details")
    ask = connect_device(phone)
    follow(phone, "A friend’s device")
    phone.get_by_role("group", name="A friend’s device › Video").get_by_text("All off").click()
    expect(phone.get_by_role("switch", name="Video itself")).not_to_be_checked()
    inspect(phone, "public-what")
    follow(phone, "Voice itself")
    phone.get_by_role("switch", name="Social: All the time").click()
    expect(phone.get_by_role("button", name="Social: All off")).to_be_visible()
    inspect(phone, "public-reason")
    answers = [
        ask(SCENARIO | other) for other in ({}, {"persistence": "once"}, {"what": "video_mood"}, {"what": "photo"})
    ]
    assert answers == ["deny", "allow", "deny", "allow"]
    follow(phone, "All details")
    mixed = phone.get_by_role("checkbox", name="A friend’s device")
    expect(mixed).to_have_attribute("aria-checked", "mixed")
    mixed.click()
    expect(phone.get_by_role("switch", name="A friend’s device")).not_to_be_checked()
    assert ask(SCENARIO | {"what": "photo"}) == "deny"
