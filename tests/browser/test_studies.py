import csv
import random

import pytest
from playwright.sync_api import expect

from recommender import builtin
from surveys import authoring
from surveys.participation.bots import Bot
from tests.browser.steps import LEARNING, follow, inspect, learn, press, publish
from tests.server import request


def copy_and_open(lab, key):
    lab.goto("/studies/")
    press(lab, f"Copy {authoring.read_template(key).title}")
    press(lab, "Open the study")
    return lab.locator("#study-link").inner_text()


def fill_in(page):
    """Give every question its second answer, or its only right one."""
    for group in page.locator("#step fieldset").all():
        right = group.get_by_label("another device senses").or_(group.get_by_label("with the maker"))
        (right if right.count() else group.locator("input").nth(1)).check()
    for field in page.locator("#step .short").all():
        field.fill("5" if "days" in field.get_attribute("name") else "40")
    next_page(page)


def next_page(page, button="Next"):
    with page.expect_navigation():
        press(page, button)


def test_from_a_template_to_a_published_profile_set(lab, phone):
    lab.goto("/studies/")
    inspect(lab, "studies")
    press(lab, "Copy Decisions in a smart home")
    follow(lab, "Edit")
    lab.get_by_label("Consent text").fill("Ask Ada if in doubt.")
    inspect(lab, "study-edit")
    press(lab, "Scenario situations")
    inspect(lab, "study-edit-page")
    follow(lab, "Overview")
    press(lab, "Open the study")
    inspect(lab, "study-overview")
    link = lab.locator("#study-link").inner_text()

    phone.goto(link)
    expect(phone.get_by_text("Ask Ada")).to_be_visible()
    inspect(phone, "study-consent")
    next_page(phone, "I agree to take part")
    next_page(phone)
    inspect(phone, "study-errors")
    for number in range(15):
        if number in (4, 14):
            inspect(phone, f"study-step-{number}")
        fill_in(phone)
    inspect(phone, "study-ended")
    planted = [builtin.load_bundle("household").profile_sets[1].profile(key) for key in ("deny-all", "no-sharing")]
    for number in range(24):
        assert Bot(
            authoring.read_template("household"), request, random.Random(number), [planted[number % 2]]
        ).take_part(link)[1]

    follow(lab, "Report")
    inspect(lab, "study-report")
    follow(lab, "Progress")
    inspect(lab, "study-progress")
    follow(lab, "straight-lining")
    lab.get_by_label("Reason").fill("Same answer throughout")
    press(lab, "Exclude")
    inspect(lab, "study-person")
    follow(lab, "Export")
    inspect(lab, "study-exports")
    press(lab, "Make a data set")
    expect(lab.get_by_label("Method", exact=True)).to_be_visible(timeout=LEARNING)
    learn(lab, "fit", profiles=2)
    key = publish(lab).split("/")[-2]
    profiles = lab.request.get(f"/api/v1/domains/{key}/profiles/").json()["profiles"]
    assert [profile["rules"] for profile in profiles] == [[], [{"storage": ["local", "remote"]}]]


@pytest.mark.parametrize(("scripts", "touched"), [(True, ["no", "yes"]), (False, ["unknown", "unknown"])])
def test_whether_a_default_was_touched_is_known_only_with_scripts(lab, new_phone, tmp_path, scripts, touched):
    template = authoring.read_template("household")
    definition = template.with_changes(
        conditions=[{"key": "default", "levels": ["deny"]}],
        pages=[template.pages[1].with_changes(count=2, questions=[])],
    )
    (tmp_path / "study.yaml").write_text(authoring.as_yaml(authoring.as_draft(definition)))
    lab.goto("/studies/")
    lab.get_by_label("A study as YAML").set_input_files(tmp_path / "study.yaml")
    press(lab, "Upload")
    press(lab, "Open the study")
    page = new_phone(java_script_enabled=scripts)
    page.goto(lab.locator("#study-link").inner_text())
    next_page(page, "I agree to take part")
    next_page(page)
    page.get_by_label("Disable").click()
    next_page(page)
    rows = csv.DictReader(lab.request.get(f"{lab.url}exports/decisions.csv").body().decode("utf-8-sig").splitlines())
    assert [row["touched"] for row in rows] == touched


def test_the_checklist_and_withdrawing(lab, phone):
    phone.goto(copy_and_open(lab, "fitness"))
    next_page(phone, "I agree to take part")
    for number in range(8):
        if number in (4, 7):
            inspect(phone, f"study-fitness-{number}")
        fill_in(phone)
    phone.get_by_text("Take a break").click()
    follow(phone, "Withdraw and delete")
    inspect(phone, "study-withdraw")
    next_page(phone, "Delete my answers")
    expect(phone.get_by_role("heading", name="Your answers are deleted")).to_be_visible()
    for link, name in (("Team", "team"), ("Export", ""), ("Check completion codes", "codes"), ("Account", "account")):
        follow(lab, link)
        inspect(lab, f"study-{name}")


def preview_up_to_the_profiles(lab, phone):
    copy_and_open(lab, "interface")
    lab.get_by_label("Condition").select_option(label="layout: per-storage, start: profiles")
    next_page(lab, "Preview")
    phone.goto(lab.url)
    fill_in(phone)
    next_page(phone)


def test_the_real_settings_screens_with_a_minimum_time(lab, phone):
    preview_up_to_the_profiles(lab, phone)
    inspect(phone, "study-profiles")
    next_page(phone, "Choose No sharing")
    follow(phone, "In your home: Devices and sensors")
    phone.get_by_role("switch", name="Camera").click()
    expect(phone.get_by_role("switch", name="Camera")).not_to_be_checked()
    inspect(phone, "study-layer")
    follow(phone, "Back to all settings")
    phone.get_by_role("switch", name="Shared with third parties").click()
    next_page(phone, "Yes, make this change")
    next_page(phone, "These settings suit me")
    expect(phone.get_by_text("take a little more time")).to_be_visible()
    expect(phone.get_by_role("switch", name="Shared with third parties")).to_be_checked()
    inspect(phone, "study-settings")


@pytest.mark.parametrize("scripts", [True, False])
def test_back_never_copies_an_answer_into_the_next_scenario(lab, new_phone, scripts):
    page = new_phone(java_script_enabled=scripts)
    page.goto(copy_and_open(lab, "household"))
    next_page(page, "I agree to take part")
    fill_in(page)
    fill_in(page)
    expect(page.get_by_role("heading", name="Scenario 2")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="Scenario 2")).to_be_visible()
    assert page.locator("#step input:checked:not([checked])").count() == 0
