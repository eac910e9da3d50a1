"""The question pages and the home page, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, inspect, press

pytestmark = pytest.mark.only_visitors


def answer(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def test_from_the_home_page_to_settings_and_back(phone):
    phone.goto("/")
    inspect(phone, "home")
    follow(phone, "Answer five questions")
    inspect(phone, "interview")
    for name in ("Stay in my home", "To the maker", "Skip", "To the maker", "Not at all"):
        answer(phone, name)
    answer(phone, "More often")
    expect(phone.get_by_role("button", name="More often")).to_have_attribute("aria-pressed", "true")
    inspect(phone, "interview-result")
    headline = phone.get_by_role("heading", level=1).inner_text()
    press(phone, "Use these settings")
    phone.wait_for_url("**/settings/")
    assert "answers" not in [cookie["name"] for cookie in phone.context.cookies()]
    phone.go_back()
    expect(phone.get_by_role("heading", name="Those answers are no longer here")).to_be_visible()
    phone.goto("/")
    expect(phone.get_by_text(headline)).to_be_visible()
    inspect(phone, "home-returning")


def test_back_reload_and_a_double_tap_without_scripts(new_phone):
    page = new_phone(java_script_enabled=False)
    requests = []
    page.on("request", lambda request: request.is_navigation_request() and requests.append(request))
    page.goto("/d/household/interview/")
    first = page.locator("#question").inner_text()
    answer(page, "Stay in my home")
    second = page.locator("#question").inner_text()
    page.reload()
    expect(page.locator("#question")).to_have_text(second)
    page.go_back()
    expect(page.locator("#question")).to_have_text(first)
    page.go_forward()
    expect(page.locator("#question")).to_have_text(second)
    assert [request.method for request in requests].count("POST") == 1
    assert {request.url.partition("?")[2] for request in requests} == {"", "step=2"}

    # The second tap comes as soon as the next question is there. Animations are held, so no clock decides.
    answer(page, "To the maker")
    animations = page.context.new_cdp_session(page)
    animations.send("Animation.enable")
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.reload()
    box = page.get_by_role("button", name="To the maker").bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    page.wait_for_timeout(300)
    assert [request.method for request in requests].count("POST") == 2
