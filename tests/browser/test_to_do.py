"""From the home page, through five questions, to a ticked-off list."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, inspect, press
from tests.browser.test_questions import answer

pytestmark = pytest.mark.only_visitors

VIEWING_DATA = "Switch off “Viewing Data”"


def own_two_tvs(page):
    expect(page.get_by_role("heading", name="What do you own?")).to_be_visible()
    page.locator(".kinds summary", has_text="TVs").click()
    page.get_by_label("Vizio TV").check()
    page.get_by_label("Another TV").check()


def test_from_the_home_page_to_a_ticked_off_list(phone):
    phone.goto("/")
    follow(phone, "Answer five questions")
    for _question in range(5):
        answer(phone, "Stay in my home")
    press(phone, "Use these settings")
    expect(phone.get_by_text("Nothing in your home has changed yet.")).to_be_visible()
    follow(phone, "See what to change on my devices")
    own_two_tvs(phone)
    inspect(phone, "to-do-products")
    press(phone, "Show my list")

    heading = phone.get_by_role("heading", level=1)
    boxes = phone.locator(".product > .tasks").get_by_role("checkbox")
    expect(heading).to_contain_text("things left to do")
    expect(heading).to_have_text(f"{boxes.count()} things left to do")
    inspect(phone, "to-do")

    # A double tap ticks once. The item stays under the finger, and what was unfolded stays so.
    phone.locator("#elsewhere summary").click()
    boxes.last.evaluate("box => box.scrollIntoView({block: 'center'})")
    height = boxes.last.bounding_box()["y"]
    boxes.last.dblclick(position={"x": 10, "y": 20})
    expect(boxes.last).to_be_checked()
    expect(boxes.last).to_be_focused()
    expect(phone.locator("#elsewhere")).to_have_attribute("open", "")
    assert abs(boxes.last.bounding_box()["y"] - height) < 2

    # Leaving a task takes it off the count, and the keyboard stays on the way back.
    phone.get_by_role("button", name="Leave it").first.press("Enter")
    expect(heading).to_contain_text(f"{boxes.count() - 2} thing")
    expect(phone.get_by_role("button", name="List it again")).to_be_focused()

    # Ticks that come faster than the replies are all saved.
    phone.locator(".tick[aria-checked=false]").evaluate_all("boxes => boxes.forEach(box => box.click())")
    expect(heading).to_have_text("You have ticked everything off")
    expect(phone.get_by_text("below still stand")).to_be_visible()

    phone.emulate_media(media="print")
    expect(phone.get_by_role("link", name="Source: Vizio").first).to_be_visible()
    assert "https://" in phone.locator(".source").first.evaluate("link => getComputedStyle(link, '::after').content")
    phone.emulate_media(media="screen")

    # Allowing the TV's data on the map takes its item off the list, and undoing that brings it back.
    vizio = phone.get_by_role("region", name="Vizio TV")
    phone.goto("/d/household/map/cell/?is.what=tv&is.storage=third_party&back=/d/household/to-do/")
    press(phone, "Allow")
    phone.get_by_role("button", name="Yes").click()
    expect(vizio.get_by_text("Done, but no longer needed")).to_be_visible()
    expect(vizio.get_by_role("checkbox", name=VIEWING_DATA)).to_have_count(0)
    phone.get_by_role("button", name="Undo").press("Enter")
    expect(vizio.get_by_role("checkbox", name=VIEWING_DATA)).to_be_checked()


def test_the_list_works_without_scripts(new_phone):
    page = new_phone(java_script_enabled=False)
    created = page.request.post("/api/v1/preferences/", data={"domain": "household", "profile": None}).json()
    page.goto(created["private_link"])
    follow(page, "To do")
    own_two_tvs(page)
    press(page, "Show my list")
    last = page.get_by_role("checkbox").last
    for is_done in (True, False):
        last.press("Space")
        expect(last).to_be_checked(checked=is_done)
        expect(last).to_be_in_viewport()
