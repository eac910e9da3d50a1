import pytest
from playwright.sync_api import expect

from tests.browser.steps import LEARNING, connect_device, follow, inspect, press, publish
from tests.webapp.people import SCENARIO


def answer_all(page, refused="third parties"):
    """Allow every scenario that does not hold these words."""
    count = 0
    while page.locator("#scenario").count():
        address = page.url
        press(page, "Don’t allow" if refused in page.locator("#scenario").inner_text() else "Allow")
        page.wait_for_url(lambda url, address=address: url != address)
        count += 1
    return count


def test_five_questions_without_scripts(new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto("/d/household/")
    follow(page, "Answer five questions")
    first = page.locator("#scenario").inner_text()
    press(page, "Skip")
    expect(page.locator("#scenario")).not_to_have_text(first)
    follow(page, "Back")
    expect(page.locator("#scenario")).to_have_text(first)
    assert answer_all(page) <= 5
    expect(page.get_by_role("heading", name="No sharing")).to_be_visible()
    follow(page, "Ask me more")
    page.wait_for_url("**n=*")
    assert answer_all(page) == 3
    press(page, "Use these settings")
    ask = connect_device(page)
    assert [ask(SCENARIO | {"storage": place}) for place in ("remote", "third_party")] == ["allow", "deny"]


@pytest.fixture(scope="module")
def comparison(lab):
    lab.goto("/lab/")
    inspect(lab, "lab-empty")
    press(lab, "Make simulated data")
    inspect(lab, "demo-data")
    press(lab, "Compare")
    expect(lab.get_by_text("candidates are finished")).to_be_visible()
    expect(lab.get_by_role("heading", name="Suggested")).to_be_visible(timeout=LEARNING)
    return lab.url


def test_compare_preview_and_publish(lab, comparison):
    lab.goto(comparison)
    assert lab.evaluate("[...document.images].filter(image => image.naturalWidth > 300).length") == 3
    inspect(lab, "comparison")
    follow(lab, "Name, preview and publish")
    lab.get_by_label("Name").first.fill("Hermit")
    lab.get_by_text("More figures").click()
    inspect(lab, "candidate")
    press(lab, "Preview as a visitor")
    inspect(lab, "preview")
    lab.goto(publish(lab))
    expect(lab.get_by_role("heading", name="Hermit")).to_be_visible()


def test_settings_made_for_one_person(lab, phone, comparison):
    lab.goto(comparison)
    follow(lab, "Personal")
    inspect(lab, "personal")
    phone.goto(publish(lab))
    inspect(phone, "personal-choose")
    follow(phone, "Answer five questions")
    inspect(phone, "interview")
    answer_all(phone)
    inspect(phone, "interview-result")
    usual = float(phone.locator("meter").get_attribute("value"))
    follow(phone, "Very sure")
    phone.wait_for_url("**care=80*")
    assert float(phone.locator("meter").get_attribute("value")) < usual
    press(phone, "Use these settings")
    expect(phone.get_by_text("You started from “Made for you”")).to_be_visible()
    inspect(phone, "personal-settings")
