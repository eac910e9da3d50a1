import pytest
from playwright.sync_api import expect

from tests.browser.steps import connect_device, follow, inspect, learn, press, publish, upload
from tests.samples import as_csv, planted_checklist

PROBES = {"phone": "photos", "in_app": "first_name", "fitness": "sleep", "sharing": "social_friends"}
WAYS = {
    "Set it by hand": ([], []),
    "Choose Smart default": ([], []),
    "Pick for each group": (
        ["Choose Minimal", "Choose Unconcerned", "Choose Strict", "Choose Socially active"],
        ["in_app", "sharing"],
    ),
    "Answer 4 questions about permissions": (["Allow", "Don’t allow", "Allow", "Skip"], ["phone", "fitness"]),
    "Answer 4 questions about you": (["No", "2", "Yes", "7 – Completely"], ["in_app", "fitness", "sharing"]),
}


@pytest.mark.parametrize("way", WAYS)
def test_each_way_in_works_without_scripts(new_phone, way):
    page = new_phone(java_script_enabled=False)
    taps, opened = WAYS[way]
    page.goto("/d/fitness/")
    page.get_by_role("link", name=way).or_(page.get_by_role("button", name=way)).click()
    for tap in [*taps, "Use these settings"] if taps else []:
        press(page, tap)
    ask = connect_device(page)
    assert [group for group, item in PROBES.items() if ask({"group": group, "item": item}) == "allow"] == opened
    assert ask({"group": "phone", "item": "bluetooth"}) == ("deny" if way == "Set it by hand" else "allow")


def test_back_works_and_an_item_with_options_is_allowed_up_to_the_choice(phone):
    phone.goto("/d/fitness/")
    inspect(phone, "fitness-choose")
    follow(phone, "Pick for each group")
    inspect(phone, "fitness-pick")
    follow(phone, "Back")
    follow(phone, "about you")
    press(phone, "Yes")
    inspect(phone, "fitness-scale")
    follow(phone, "Back")
    inspect(phone, "fitness-question")
    for tap in ("No", "Skip", "No", "3"):
        press(phone, tap)
    inspect(phone, "fitness-proposal")
    press(phone, "Use these settings")
    inspect(phone, "fitness-settings")
    ask = connect_device(phone)
    follow(phone, "All details")
    follow(phone, "Recipients and purposes")
    press(phone, "While I use the app")
    expect(phone.get_by_role("button", name="While I use the app")).to_have_attribute("aria-pressed", "true")
    inspect(phone, "fitness-sharing")
    frequency = {"group": "sharing", "item": "frequency"}
    answers = [ask(frequency | {"option": option}) for option in ("each_workout", "while_using", "continuous")]
    assert answers == ["allow", "allow", "deny"]
    assert ask({"group": "phone", "item": "photos"}) == "deny"


def test_a_researchers_checklist_yields_its_own_subprofiles_and_questions(lab, phone, tmp_path):
    for name, rows in zip(("checklist.csv", "people.csv"), planted_checklist(), strict=True):
        (tmp_path / name).write_text(as_csv(rows))
    upload(lab, tmp_path / "checklist.csv", ["group", "item"], tmp_path / "people.csv")
    inspect(lab, "checklist-columns")
    press(lab, "Confirm")
    learn(lab, "kmodes")
    lab.get_by_label("Wording of “attitude_trust”").fill("How far do you trust us?")
    typed = {
        "The lowest answer on offer": "1",
        "What the lowest answer means": "Not at all",
        "The highest answer on offer": "7",
        "What the highest answer means": "Fully",
        "life_hobby": "Your hobby?",
    }
    for label, words in typed.items():
        lab.get_by_label(label).fill(words)
    inspect(lab, "checklist-result")
    phone.goto(publish(lab))
    follow(phone, "about you")
    expect(phone.get_by_role("heading", name="How far do you trust us?")).to_be_visible()
    for tap in ("7 – Fully", "running", "Use these settings"):
        press(phone, tap)
    ask = connect_device(phone)
    asked = [("body", "pulse"), ("phone", "calls"), ("phone", "camera")]
    assert [ask({"group": group, "item": item}) for group, item in asked] == ["allow", "allow", "deny"]
