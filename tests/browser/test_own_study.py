"""A researcher builds a study on a new topic without leaving the browser, and a participant takes it."""

import csv

from playwright.sync_api import expect

from tests.browser.steps import follow, inspect, press
from tests.webapp.studies.helpers import draw_image


def save(lab, button="Save"):
    with lab.expect_navigation():
        press(lab, button)


def open_part(lab, name):
    with lab.expect_navigation():
        lab.get_by_role("button", name=name).first.click()


def go_up(lab):
    lab.locator(".trail a").last.click()


def add(lab, things, *lines):
    lab.get_by_label(f"New {things}").fill("\n".join(lines))
    save(lab, f"Add {things.capitalize()}")


def build_factors(lab, image_line):
    open_part(lab, "Factors and sentence")
    add(lab, "factors", "Data", "Recipient", "Terms")
    expect(lab.get_by_role("link", name="Data › Levels")).to_be_visible()
    levels = {
        "Data": ["your therapy notes", "your step count"],
        "Recipient": ["your doctor", "your employer"],
        "Terms": ["None", "if you agree", "if your name is taken off"],
    }
    for factor, labels in levels.items():
        open_part(lab, factor)
        add(lab, "levels", *labels)
        go_up(lab)
    lab.get_by_label("A scenario as a sentence").fill("A health app sends {data} to {recipient} {terms}.")
    expect(lab.locator("#preview")).to_contain_text("A health app sends your therapy notes to your doctor")
    open_part(lab, "Recipient")
    open_part(lab, "your doctor")
    lab.get_by_label("What it means").fill(f"The one with this sign: {image_line}")
    save(lab)
    follow(lab, "Edit")


def build_pages(lab):
    add(lab, "pages", "Sharing")
    open_part(lab, "Introduction")
    add(lab, "questions", "Age")
    open_part(lab, "Age")
    lab.get_by_label("Kind").select_option(label="Number")
    save(lab)
    lab.get_by_text("Checks, screening and branching").click()
    lab.get_by_label("Answers that end the study").fill("< 18")
    save(lab)
    go_up(lab)
    add(lab, "questions", "Worried", "How much")
    open_part(lab, "How much")
    lab.get_by_text("Checks, screening and branching").click()
    lab.get_by_label("Ask only if").fill("worried: >= 6")
    save(lab)
    follow(lab, "Edit")

    open_part(lab, "Sharing")
    lab.get_by_label("Kind").select_option(label="Scenarios")
    save(lab)
    lab.get_by_label("Each scenario must be allowed or denied").uncheck()
    lab.get_by_label("A matrix with a row for each level of").select_option(label="Terms")
    lab.get_by_label("Text", exact=True).fill("Think of people aged **{age}**.")
    add(lab, "questions", "How fine is this?", "Why?")
    open_part(lab, "Why?")
    lab.get_by_label("Kind").select_option(label="Written answer")
    save(lab)
    go_up(lab)
    open_part(lab, "How fine is this?")
    lab.get_by_label("Options").fill("Not at all fine\nRather not fine\nUndecided\nRather fine\nEntirely fine")
    lab.get_by_label("An answer outside the scale").fill("Does not apply")
    expect(lab.locator("#preview")).to_contain_text("Entirely fine")
    save(lab)
    inspect(lab, "own-study-editor")


def test_a_study_on_a_new_topic_is_built_and_taken_in_the_browser(lab, phone):
    lab.goto("/studies/")
    press(lab, "Copy A new study")
    overview = lab.url
    lab.goto(f"{overview}images/")
    lab.get_by_label("Image", exact=True).set_input_files(
        {"name": "sign.png", "mimeType": "image/png", "buffer": draw_image(size=(300, 80))}
    )
    lab.get_by_label("Alternative text").fill("A teal sign")
    save(lab, "Upload")
    inspect(lab, "own-study-images")
    image_line = lab.locator(".copy code").inner_text()

    follow(lab, "Edit")
    build_factors(lab, image_line)
    lab.get_by_label("Consent text").fill(f"# Who we are\nAsk **Ada**.\n\n{image_line}")
    lab.get_by_label("Baseline").fill("terms: none")
    save(lab, "Add Conditions")
    lab.get_by_label("Key").fill("data")
    save(lab)
    go_up(lab)
    open_part(lab, "Signs of careless answers")
    lab.get_by_label("Flag pasting").check()
    lab.get_by_label("Flag leaving the tab").check()
    save(lab)
    go_up(lab)
    open_part(lab, "Fixed phrases")
    lab.locator("summary", has_text="Questions").click()
    lab.get_by_label("Next", exact=True).fill("Onwards")
    save(lab)
    go_up(lab)
    build_pages(lab)
    follow(lab, "Overview")
    save(lab, "Open the study")

    phone.goto(lab.locator("#study-link").inner_text())
    assert phone.get_by_alt_text("A teal sign").evaluate("image => image.naturalWidth") == 300
    inspect(phone, "own-study-consent")
    save(phone, "I agree to take part")
    phone.get_by_label("Age", exact=True).fill("44")
    follow_up = phone.get_by_role("group", name="How much")
    expect(follow_up).to_be_hidden()
    phone.get_by_role("group", name="Worried").get_by_label("6").check()
    follow_up.get_by_label("2").check()
    inspect(phone, "own-study-follow-up")
    save(phone, "Onwards")
    expect(phone.get_by_text("Think of people aged 44.")).to_be_visible()
    phone.get_by_role("group", name="None", exact=True).get_by_label("Undecided").check()
    phone.get_by_label("Why?").dispatch_event("paste")
    phone.get_by_label("Why?").fill("Because")
    # A headless browser never hides a tab.
    phone.evaluate(
        "Object.defineProperty(document, 'hidden', {value: true});document.dispatchEvent(new Event('visibilitychange'))"
    )
    save(phone, "Onwards")
    inspect(phone, "own-study-matrix")
    for _matrix in range(2):
        phone.get_by_role("group", name="None", exact=True).get_by_label("Undecided").check()
        phone.get_by_role("group", name="if you agree").get_by_label("Entirely fine").check()
        phone.get_by_role("group", name="if your name").get_by_label("Does not apply").check()
        phone.get_by_label("Why?").fill("Because")
        save(phone, "Onwards")
    expect(phone.get_by_text("You can close this page")).to_be_visible()

    exported = lab.request.get(f"{overview}exports/decisions.csv").body().decode("utf-8-sig")
    rows = list(csv.DictReader(exported.splitlines()))
    assert len(rows) == 6
    assert len({row["data"] for row in rows}) == 1
    assert {(row["terms"], row["how_fine_is_this"]) for row in rows} == {
        ("none", "3"),
        ("if_you_agree", "5"),
        ("if_your_name_is_taken", ""),
    }
    follow(lab, "Progress")
    lab.get_by_label("Panel id, code or name").fill(rows[0]["participant"])
    inspect(lab, "own-study-progress")
    save(lab, "Find")
    expect(lab.get_by_text("pasted text · left the tab")).to_be_visible()
    inspect(lab, "own-study-person")
    follow(lab, "Export")
    inspect(lab, "own-study-threshold")
