import pytest
from playwright.sync_api import expect

from tests.browser.steps import connect_device, follow, inspect, press
from tests.webapp.people import SCENARIO

pytestmark = pytest.mark.only_visitors


def choose(page, name="No tracking"):
    page.goto("/")
    follow(page, "Smart home")
    press(page, f"Choose {name}")


def open_details(page, name="No tracking"):
    choose(page, name)
    follow(page, "All details")


@pytest.mark.parametrize("scripts", [True, False])
def test_pick_adjust_confirm_and_undo(new_phone, scripts):
    page = new_phone(java_script_enabled=scripts)
    open_details(page)
    ask = connect_device(page)
    follow(page, "In your home: Devices and sensors")
    follow(page, "Camera")
    page.get_by_role("switch", name="TV: Alerts").click()
    expect(page.get_by_role("switch", name="TV: Alerts")).not_to_be_checked()
    expect(page.get_by_role("switch", name="TV: Alerts")).to_be_in_viewport()
    assert (ask(SCENARIO), ask(SCENARIO | {"who": "hvac"})) == ("deny", "allow")
    press(page, "Undo")
    expect(page.get_by_role("switch", name="TV: Alerts")).to_be_checked()

    follow(page, "All details")
    page.get_by_role("switch", name="Shared with third parties").click()
    expect(page.get_by_text("cannot be taken back")).to_be_visible()
    assert ask(SCENARIO | {"storage": "third_party"}) == "deny"
    press(page, "Yes, make this change")
    expect(page.get_by_role("switch", name="Shared with third parties")).to_be_checked()
    assert ask(SCENARIO | {"storage": "third_party"}) == "allow"


def test_the_keyboard_keeps_its_place_and_quick_taps_are_all_saved(phone):
    open_details(phone, "No sharing")
    follow(phone, "In your home: Devices and sensors")
    camera = phone.get_by_role("switch", name="Camera")
    camera.press("Space")
    expect(camera).not_to_be_checked()
    expect(camera).to_be_focused()
    phone.evaluate("[...document.querySelectorAll('.switch.on')].slice(0, 4).forEach(button => button.click())")
    expect(phone.locator(".switch.off")).to_have_count(5)


def test_every_page_is_accessible(phone):
    phone.goto("/")
    inspect(phone, "home")
    follow(phone, "Smart home")
    inspect(phone, "household-choose")
    press(phone, "Choose No tracking")
    inspect(phone, "household-settings")
    follow(phone, "All details")
    inspect(phone, "household-details")
    phone.get_by_role("switch", name="Shared with third parties").click()
    phone.wait_for_url("**/review/**")
    inspect(phone, "household-review")
    press(phone, "Yes, make this change")
    for link in ("In your home: Devices and sensors", "Camera"):
        follow(phone, link)
        inspect(phone, f"household-{link.split()[-1].lower()}")
    for page in ("summary", "history", "access", "more", "import"):
        phone.goto(f"/d/household/{page}/")
        inspect(phone, f"household-{page}")
    phone.goto("/api/v1/docs/")
    inspect(phone, "api")


def test_the_simple_layout(phone):
    open_details(phone)
    ask = connect_device(phone)
    press(phone, "Fit my settings to the “Simple” switches")
    expect(phone.get_by_text("tell whether you are home")).to_be_visible()
    inspect(phone, "household-move")
    press(phone, "Yes, make this change")
    press(phone, "In your home")
    expect(phone.get_by_role("button", name="In your home")).to_have_attribute("aria-pressed", "true")
    inspect(phone, "household-simple")
    assert (ask(SCENARIO), ask(SCENARIO | {"storage": "remote"})) == ("allow", "deny")


def test_search_try_a_scenario_and_delete(phone):
    choose(phone)
    phone.get_by_role("searchbox").fill("camera")
    press(phone, "Search")
    follow(phone, "My home: Some")
    press(phone, "Block")
    expect(phone.get_by_role("link", name="Maker: Blocked").first).to_be_visible()
    inspect(phone, "household-search")
    phone.get_by_role("button", name="Undo").dblclick()
    expect(phone.locator("#notice")).to_contain_text("Undone")
    phone.goto("/d/household/try/")
    press(phone, "Is it allowed?")
    inspect(phone, "household-try")
    press(phone, "Block just this")
    expect(phone.locator("#verdict")).to_contain_text("You decided exactly this")
    phone.goto("/d/household/data/delete/")
    inspect(phone, "household-delete")
    press(phone, "Delete for good")
    expect(phone.get_by_text("deleted")).to_be_visible()
