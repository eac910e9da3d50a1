"""Back, reload and an expired sign-in, in a real browser."""

from playwright.sync_api import expect

from surveys import authoring
from surveys.definitions.studies import Definition
from tests.browser.steps import follow, inspect, press
from tests.browser.test_household import choose
from tests.browser.test_studies import next_page
from tests.surveys.samples import SMALL

QUESTIONS = [
    {"key": "remark", "kind": "text", "text": "Any remark?"},
    {"key": "height", "kind": "number", "text": "How tall are you?"},
]
PAGES = [{"key": "first", "title": "First", "questions": QUESTIONS}, {"key": "second", "title": "Second"}]


def upload_and_open(lab, folder):
    definition = Definition.read(SMALL | {"pages": PAGES, "panel": {"complete": "DONE1", "no_consent": "NOPE1"}})
    (folder / "study.yaml").write_text(authoring.as_yaml(authoring.as_draft(definition)))
    lab.goto("/studies/")
    lab.get_by_label("A study as YAML").set_input_files(folder / "study.yaml")
    press(lab, "Upload")
    press(lab, "Open the study")
    return lab.locator("#study-link").inner_text()


def test_back_and_reload_never_ask_to_send_again_and_keep_the_code(lab, new_phone, tmp_path):
    link = upload_and_open(lab, tmp_path)
    page = new_phone(java_script_enabled=False)
    page.goto(link)
    next_page(page, "No, thank you")
    assert page.reload().request.method == "GET"
    expect(page.locator("#code")).to_have_text("NOPE1")
    page.go_back()
    next_page(page, "I agree to take part")
    page.get_by_label("Any remark?").fill("A long thought")
    next_page(page)
    assert page.reload().request.method == "GET"
    expect(page.get_by_text("There is a problem")).to_be_visible()
    expect(page.get_by_label("Any remark?")).to_have_value("A long thought")
    page.get_by_label("How tall are you?").fill("170")
    next_page(page)
    page.go_back()
    expect(page.get_by_role("heading", name="Second")).to_be_visible()
    next_page(page)
    while page.url != link:
        page.go_back()
        expect(page.locator("#code")).to_have_text("DONE1")


def test_the_code_after_withdrawing_and_in_the_checker(lab, phone, tmp_path):
    link = upload_and_open(lab, tmp_path)
    phone.goto(link)
    next_page(phone, "I agree to take part")
    phone.get_by_label("Any remark?").fill("None")
    phone.get_by_label("How tall are you?").fill("170")
    next_page(phone)
    next_page(phone)
    phone.get_by_text("Your link, to withdraw later").click()
    follow(phone, "Withdraw and delete")
    inspect(phone, "study-withdraw-finished")
    next_page(phone, "Delete my answers")
    expect(phone.locator("#code")).to_have_text("DONE1")
    inspect(phone, "study-withdrawn")
    phone.goto(link)
    expect(phone.locator("#code")).to_have_text("DONE1")
    inspect(phone, "study-been-here")
    follow(lab, "Export")
    follow(lab, "Check completion codes")
    lab.get_by_label("Codes, one on each line").fill("DONE1\nNOPE1\nGUESS")
    next_page(lab, "Check")
    expect(lab.locator(".rows .tag")).to_have_text(["Valid", "Other ending", "Not valid"])
    inspect(lab, "study-codes-checked")


def test_an_edit_outlasts_the_sign_in_and_a_colleagues_changes(lab, new_phone, tmp_path):
    upload_and_open(lab, tmp_path)
    mine = new_phone(storage_state=lab.context.storage_state())
    mine.goto(f"{lab.url}edit/")
    mine.get_by_label("Title", exact=True).fill("My title")
    mine.get_by_label("Debriefing").fill("Two\nlines")
    follow(lab, "Edit")
    lab.get_by_label("Title", exact=True).fill("Their title")
    lab.get_by_label("Consent text").fill("Their terms")
    next_page(lab, "Save")

    mine.context.clear_cookies(name="sessionid")
    next_page(mine, "Save")
    inspect(mine, "signed-out")
    mine.get_by_label("Username").fill("ada")
    mine.get_by_label("Password").fill("a long garden hedge")
    next_page(mine, "Sign in")
    expect(mine.get_by_text("Their title", exact=True).last).to_be_visible()
    inspect(mine, "study-edit-conflict")
    next_page(mine, "Save")
    expect(mine.get_by_text("Saved in the draft")).to_be_visible()
    for label, value in {"Title": "My title", "Debriefing": "Two\nlines", "Consent text": "Their terms"}.items():
        expect(mine.get_by_label(label, exact=True)).to_have_value(value)

    mine.goto(f"{lab.url}pages/1/")
    mine.get_by_label("Title", exact=True).fill("A better title")
    lab.reload()
    lab.once("dialog", lambda dialog: dialog.accept())
    next_page(lab, "Remove “Second”")
    next_page(mine, "Save")
    expect(mine.get_by_text("A better title")).to_be_visible()
    inspect(mine, "study-edit-gone")


def test_copies_that_are_asked_for_at_the_same_moment_make_one_study(lab):
    lab.goto("/studies/")
    addresses = lab.evaluate(
        """() => {
            const button = document.querySelector("[name=template]");
            const send = () => fetch("", { method: "POST", body: new FormData(button.form, button) });
            return Promise.all([send(), send(), send()].map(async (reply) => (await reply).url));
        }"""
    )
    assert len(set(addresses)) == 1
    assert addresses[0] != lab.url


def test_back_after_a_corrected_form_shows_the_form(phone):
    choose(phone)
    phone.goto("/d/household/access/programmers/")
    for name in ("  ", "Hub"):
        phone.get_by_label("Name of what you connect").fill(name)
        press(phone, "Connect it")
    expect(phone.locator("#device-token")).to_be_visible()
    assert phone.go_back().request.method == "GET"
    expect(phone.get_by_label("Name of what you connect")).to_be_visible()
