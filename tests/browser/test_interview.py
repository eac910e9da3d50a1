import pytest
from playwright.sync_api import expect

from tests.browser.steps import LEARNING, connect_device, follow, inspect, press, publish
from tests.browser.test_questions import answer
from tests.webapp.people import SCENARIO


def answer_all(page, name):
    """Give every question of a round the same answer, and return how many there were."""
    count = 0
    while "after=" not in page.url:
        answer(page, name)
        count += 1
    return count


def test_five_questions_without_scripts(new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto("/d/household/")
    follow(page, "Answer five questions")
    first = page.locator("#question").inner_text()
    answer(page, "Skip")
    assert page.locator("#question").inner_text() != first
    follow(page, "Back")
    expect(page.locator("#question")).to_have_text(first)
    assert answer_all(page, "To the maker") == 5
    expect(page.get_by_role("heading", name="Nothing goes to other companies")).to_be_visible()
    follow(page, "Ask me more")
    page.wait_for_url("**step=6")
    assert answer_all(page, "To the maker") == 3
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
    assert lab.evaluate("[...document.images].filter(image => image.naturalWidth > 300).length") == 5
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
    inspect(phone, "personal-interview")
    answer_all(phone, "To the maker")
    expect(phone.get_by_text("learned from simulated people")).to_be_visible()
    inspect(phone, "personal-result")
    headline = phone.get_by_role("heading", level=1).inner_text()
    press(phone, "Use these settings")
    phone.wait_for_url("**/settings/")
    expect(phone.get_by_role("heading", name=headline)).to_be_visible()
    inspect(phone, "personal-settings")
