"""One link, one file and one delete, as a person meets them."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, inspect, press

pytestmark = pytest.mark.only_visitors

ROUTINE = {"name": "Let in", "when": "doorbell on", "then": "lock on", "room": "outside"}


def submit(page, address, **fields):
    """Send a form as the page would, and go where it leads."""
    page.goto("/me/load/")
    fields["csrfmiddlewaretoken"] = page.locator("[name=csrfmiddlewaretoken]").input_value()
    page.goto(page.request.post(address, form=fields, max_redirects=0).headers["location"])


def start(page, key, profile="null"):
    submit(page, f"/d/{key}/start/", action=f'{{"kind": "profile", "profile": {profile}}}')


def test_saving_a_link_a_file_and_a_delete(new_phone, tmp_path):
    phone = new_phone(permissions=["clipboard-read", "clipboard-write"])
    start(phone, "household", '"allow-all"')
    inspect(phone, "saved")
    press(phone, "Copy")
    link = phone.evaluate("navigator.clipboard.readText()")
    submit(phone, "/home/automations/routine/", **ROUTINE)
    phone.goto("/d/household/more/")
    expect(phone.locator("#private-link")).to_have_text(link)
    inspect(phone, "more")
    with phone.expect_download() as download:
        follow(phone, "Download everything")
    download.value.save_as(tmp_path / "privet.json")

    other = new_phone()
    start(other, "public")
    start(other, "household")
    other.goto("/me/load/")
    other.get_by_label("File from Privet").set_input_files(tmp_path / "privet.json")
    press(other, "See what would change")
    inspect(other, "load-review")
    press(other, "Yes, load it")
    expect(other.get_by_text("Loaded and saved")).to_be_visible()
    other.goto(link)
    inspect(other, "other-link")
    press(other, "Both are mine: join them")
    follow(other, "Delete everything")
    inspect(other, "delete-everything")

    plain = new_phone(java_script_enabled=False)
    plain.goto(link)
    follow(plain, "Delete everything")
    expect(plain.get_by_role("heading", level=2)).to_have_count(3)
    press(plain, "Delete for good")
    assert phone.goto(link).status == 404
