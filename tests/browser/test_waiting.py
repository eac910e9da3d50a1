"""A device asks, the person answers on their page, and the device is allowed."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, inspect, press

pytestmark = pytest.mark.only_visitors

TV = {"what": "tv", "who": "lighting", "purpose": "automation", "action": "none"}
CAMERA = {"what": "camera", "who": "security_system", "purpose": "alerts", "action": "optimize"}


class Home:
    """Settings that came from an interview, open in a browser, and a device that asks about them."""

    def __init__(self, page):
        self.page = page
        answers = [
            {"scenario": TV | {"storage": "local"}, "decision": "allow"},
            {"scenario": CAMERA | {"storage": "local"}, "decision": "allow"},
            {"scenario": TV | {"what": "alarm_clock", "storage": "local"}, "decision": "allow"},
        ]
        body = {"domain": "household", "begin": {"kind": "interview", "answers": answers}}
        self.created = page.request.post("/api/v1/preferences/", data=body).json()
        page.goto(self.created["private_link"])

    def post(self, path, body, token):
        headers = {"Authorization": f"Bearer {self.created[token]}"}
        return self.page.request.post(f"/api/v1/{path}/", headers=headers, data=body).json()

    def ask(self, scenario):
        return self.post("decisions", {"scenario": scenario}, "token")


def test_an_answer_lets_the_device_go_ahead(new_phone):
    page = new_phone()
    home = Home(page)
    follow(page, "To do")
    follow(page, "Questions")
    expect(page.get_by_role("heading", name="No questions right now")).to_be_visible()
    inspect(page, "questions-empty")

    ask_me = {"kind": "cell", "levels": {"what": ["camera"], "storage": ["remote", "third_party"]}, "choice": "ask"}
    home.post("preferences/me/changes", ask_me, "owner_token")
    tv_to_maker = TV | {"storage": "remote"}
    for scenario in (tv_to_maker, CAMERA | {"storage": "remote"}, CAMERA | {"storage": "third_party"}):
        assert home.ask(scenario)["ask"]
    page.reload()
    expect(page.get_by_role("link", name="To do 2 questions wait")).to_be_visible()
    inspect(page, "questions-waiting")

    press(page, "Allow")
    expect(page.get_by_role("heading", name="Privet would also allow")).to_be_visible()
    assert "?" not in page.url
    assert home.ask(tv_to_maker)["decision"] == "deny"
    inspect(page, "questions-lesson")
    press(page, "Allow these too")
    expect(page.get_by_role("heading", name="1 question for you")).to_be_visible()
    assert home.ask(tv_to_maker)["decision"] == "allow"

    press(page, "Undo")
    expect(page.get_by_role("heading", name="2 questions for you")).to_be_visible()
    assert home.ask(tv_to_maker)["ask"]


def test_questions_are_answered_and_dismissed_without_scripts(new_phone):
    page = new_phone(java_script_enabled=False)
    home = Home(page)
    home.post("preferences/me/changes", {"kind": "cell", "levels": {"what": ["tv"]}, "choice": "ask"}, "owner_token")
    at_home = TV | {"storage": "local"}
    home.ask(at_home)
    follow(page, "To do")
    follow(page, "1 question waits for you")
    press(page, "Not now")
    expect(page.get_by_role("heading", name="No questions right now")).to_be_visible()
    home.ask(at_home)
    page.reload()
    press(page, "Don’t allow")
    expect(page.get_by_role("heading", name="No questions right now")).to_be_visible()
    assert "ask" not in home.ask(at_home)
