import pytest
import yaml
from playwright.sync_api import expect

from tests.browser.steps import follow, inspect, press
from tests.needs import shared
from tests.smarthome.samples import AT_SEVEN, PICTURE, UNLOCK, automation, call

pytestmark = pytest.mark.only_visitors

PLUG = automation(AT_SEVEN, call("switch.turn_on", "switch.plug_3"), alias="Breakfast")


def check(page, path):
    page.goto("/home/automations/")
    page.get_by_label("Automations from Home Assistant").set_input_files(path)
    press(page, "Check")
    expect(page.get_by_role("heading", name="What leaves your home")).to_be_visible()


def test_from_an_upload_to_a_report_that_follows_the_persons_settings_and_corrections(phone, tmp_path):
    phone.goto("/")
    follow(phone, "Check my home")
    inspect(phone, "home-start")
    (tmp_path / "a.yaml").write_text(yaml.safe_dump([PICTURE, PLUG, automation(AT_SEVEN, UNLOCK, alias="Cleaner")]))
    check(phone, tmp_path / "a.yaml")
    expect(phone.get_by_role("heading", name="2 things to look at")).to_be_visible()
    follow(phone, "Choose your settings")
    phone.get_by_role("button", name="At home, no suggestions").first.click()
    phone.wait_for_url("**/settings/")
    phone.goto("/home/devices/")
    phone.get_by_label("What switch.plug_3 is").select_option("stove")
    inspect(phone, "home-devices")
    press(phone, "Save")
    follow(phone, "Report")
    expect(phone.get_by_text("against your settings.")).to_be_visible()
    leak = phone.get_by_role("article").filter(has_text="camera pictures (“porch”)")
    expect(leak).to_contain_text("local storage only")
    leak.get_by_text("Show the change to make").click()
    phone.get_by_role("radio", name="Camera pictures").check()
    inspect(phone, "home-report")
    phone.get_by_role("article").filter(has_text="“Breakfast”").get_by_text("Show the change to make").click()
    phone.get_by_role("button", name="Dismiss “Breakfast”").click()
    expect(phone.get_by_text("Dismissed (1)")).to_be_visible()
    for tab in ("Automations", "Add a routine", "Policies", "What if", "Your data"):
        if tab in ("Policies", "What if", "Your data"):
            press(phone, "More")
        follow(phone, tab)
        inspect(phone, f"home-{tab.split()[-1].lower()}")


def test_a_worker_learns_rules_that_the_person_can_edit(phone):
    check(phone, shared("homes", "automations", "01_large_new_keys.yaml"))
    inspect(phone, "home-real")
    press(phone, "More")
    inspect(phone, "home-more")
    follow(phone, "Your view")
    follow(phone, "Judge situations")
    inspect(phone, "home-judge")
    for count in range(8):
        expect(phone.get_by_text(f"Answered: {count}.")).to_be_visible()
        minds = "outside service" in phone.locator("#situation").inner_text()
        phone.get_by_role("group", name="private").get_by_label("Yes" if minds else "No").check()
        phone.get_by_role("group", name="control").get_by_label("No").check()
        press(phone, "Next")
    inspect(phone, "home-judge-later")
    follow(phone, "Change my last answer")
    expect(phone.get_by_role("group", name="control").get_by_label("No")).to_be_checked()
    follow(phone, "See my rules")
    expect(phone.get_by_text("Learned from your answers").first).to_be_visible(timeout=90_000)
    expect(phone.locator("#progress")).to_have_count(0, timeout=60_000)
    inspect(phone, "home-view")
    follow(phone, "Edit")
    phone.get_by_role("group", name="Time of day").get_by_label("night").check()
    inspect(phone, "home-rule")
    press(phone, "Save")
    expect(phone.get_by_role("listitem").filter(has_text="Written by you")).to_contain_text("night")
    follow(phone, "Write a rule")
    phone.get_by_role("group", name="Visitors").get_by_label("a visitor").check()
    press(phone, "Save")
    follow(phone, "Report")
    expect(phone.get_by_role("article").filter(has_text="through an outside service").first).to_be_visible()
    inspect(phone, "home-folded")
    shown = phone.get_by_role("article").count()
    phone.get_by_text("More that are worth fixing").click()
    assert phone.get_by_role("article").count() > shown + 10
