"""The map on a phone, with and without scripts."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, inspect, press
from tests.browser.test_household import choose
from tests.browser.test_taps import double_tap
from tests.samples import HOUSEHOLD, any_allows, scenarios_of

pytestmark = pytest.mark.only_visitors

NARROW_PHONE = {"width": 320, "height": 640}


def tap_through(page, taps):
    """Make these taps and no others. Each is the role and the whole name of what is tapped."""
    for role, name in taps:
        page.get_by_role(role, name=name, exact=True).click()
    expect(page.locator("#notice")).to_contain_text("Saved.")


def list_denied(page):
    (token,) = [cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "privet-household"]
    reply = page.request.get("/api/v1/preferences/me/", headers={"Authorization": f"Bearer {token}"})
    rules = reply.json()["rules"]
    return [scenario for scenario in scenarios_of(HOUSEHOLD) if not any_allows(rules, scenario)]


def start_from_everything(page):
    choose(page, "Allow everything")
    page.wait_for_url("**/settings/")


@pytest.mark.parametrize("scripts", [True, False])
def test_two_taps_keep_the_camera_at_home_and_three_keep_the_microphone_from_the_tv(new_phone, scripts):
    page = new_phone(java_script_enabled=scripts)
    start_from_everything(page)
    camera_taps = [("link", "Camera, Maker: Allowed"), ("button", "Never")]
    microphone_taps = [("link", "Microphone"), ("link", "TV, My home: Allowed"), ("button", "Never")]
    assert len(camera_taps) <= 3
    assert len(microphone_taps) <= 5

    tap_through(page, camera_taps)
    expect(page.get_by_role("link", name="Camera, Others: Never")).to_be_in_viewport()
    tap_through(page, microphone_taps)
    expect(page.get_by_role("link", name="TV, Others: Never")).to_be_in_viewport()

    ruled_out = [{"what": ["camera"], "storage": ["remote", "third_party"]}, {"what": ["microphone"], "who": ["tv"]}]
    assert list_denied(page) == [scenario for scenario in scenarios_of(HOUSEHOLD) if any_allows(ruled_out, scenario)]


def test_the_keyboard_opens_the_choices_and_comes_back_to_the_cell(phone):
    start_from_everything(phone)
    cell = phone.get_by_role("link", name="Camera, Maker")
    cell.press("Enter")
    expect(phone.get_by_role("dialog").get_by_role("heading")).to_be_focused()
    inspect(phone, "map-choices")
    phone.keyboard.press("Escape")
    expect(cell).to_be_focused()

    cell.press("Enter")
    phone.get_by_role("button", name="Ask me", exact=True).press("Enter")
    expect(cell).to_contain_text("Ask me")
    expect(cell).to_be_focused()
    inspect(phone, "map-notice")


def test_a_double_tap_on_a_cell_chooses_nothing(new_phone):
    page = new_phone(has_touch=True)
    start_from_everything(page)
    # The choices open over this one.
    double_tap(page, page.get_by_role("link", name="Phone, Maker: Allowed", exact=True), gap=200)
    expect(page.get_by_role("dialog")).to_be_visible()
    assert list_denied(page) == []


def test_a_warning_is_reviewed_with_nothing_in_the_address(phone):
    choose(phone, "No sharing")
    follow(phone, "Camera, Others")
    press(phone, "Allow")
    phone.wait_for_url("**/review/")
    expect(phone.locator(".outlined")).to_have_count(1)
    press(phone, "Yes, make this change")
    expect(phone.get_by_role("link", name="Camera, Others: Allowed")).to_be_visible()


def test_five_columns_and_a_closer_look_fit_a_narrow_phone(phone):
    phone.set_viewport_size(NARROW_PHONE)
    phone.goto("/d/public/")
    press(phone, "Choose People and places I know")
    phone.wait_for_url("**/settings/")
    assert phone.evaluate("document.documentElement.scrollWidth") <= NARROW_PHONE["width"]
    phone.get_by_role("link", name="Voice", exact=True).click()
    phone.wait_for_url("**/map/**")
    assert phone.evaluate("document.documentElement.scrollWidth") <= NARROW_PHONE["width"]
    # These rows have long names, which stand above their cells. The columns must still line up.
    table = phone.locator(".long-names").last
    head = table.get_by_role("columnheader", name="Official").bounding_box()
    cell = table.get_by_role("cell", name=", Official:").first.bounding_box()
    assert head["x"] == pytest.approx(cell["x"], abs=4)
    inspect(phone, "map-closer")


def test_a_review_has_its_buttons_on_the_first_screen_and_a_tap_leaves_no_focus_ring(phone):
    choose(phone, "No tracking")
    phone.wait_for_url("**/settings/")
    phone.set_viewport_size(NARROW_PHONE)
    phone.goto("/d/household/details/")
    switch = phone.get_by_role("switch", name="Shared with third parties")
    switch.click()
    expect(phone.get_by_role("button", name="Yes, make this change")).to_be_in_viewport(ratio=1)
    press(phone, "Yes, make this change")
    expect(switch).to_be_focused()
    expect(switch.locator("i")).to_have_css("outline-width", "0px")
    phone.keyboard.press("Shift")
    expect(switch.locator("i")).to_have_css("outline-width", "3px")
