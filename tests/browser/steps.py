"""Steps that several browser tests take."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
# Handing all of axe's results to Python takes longer than the check itself.
FIND_VIOLATIONS = """async options => (await axe.run(options)).violations.map(
    rule => `${rule.id}: ${rule.nodes.map(node => `${node.html} ${node.failureSummary}`).join("; ")}`
)"""
# This only ends a run that hangs. A comparison takes a minute of one core, and several on a slow and busy machine.
LEARNING = 1_200_000


def inspect(page, name):
    """Hold a page to WCAG 2.2 AA and to the width of a phone. With PRIVET_SCREENSHOTS, keep pictures of it there."""
    page.wait_for_load_state()
    size = page.viewport_size
    page.evaluate(Axe().axe_script)
    for label, viewport, scheme in (("desktop", DESKTOP, "dark"), ("phone", PHONE, "light")):
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("PRIVET_SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}-{label}.png", full_page=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], name
        violations = page.evaluate(FIND_VIOLATIONS, WCAG)
        assert not violations, f"{name}: {violations}"
    page.set_viewport_size(size)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def join(page, server):
    page.goto(server.join_link)
    page.get_by_label("Username").fill("ada")
    for field in page.get_by_label("Password").all():
        field.fill("a long garden hedge")
    press(page, "Create account")


def upload(page, path, factors, questionnaire=()):
    page.goto("/lab/")
    page.get_by_label("File of decisions").set_input_files(path)
    page.get_by_text("More files").click()
    page.get_by_label("Questionnaire answers").set_input_files(questionnaire)
    press(page, "Upload")
    page.wait_for_url("**/uploads/**")
    for box in page.locator("[name=factors]").all():
        box.set_checked(box.get_attribute("value") in factors)


def learn(page, method="fit", profiles=3):
    page.get_by_label("Method", exact=True).select_option(method)
    page.get_by_label("Profiles, at most").fill(str(profiles))
    press(page, "Start run")
    expect(page.get_by_role("heading", name="Publish")).to_be_visible(timeout=LEARNING)


def publish(page):
    press(page, "Publish")
    return page.locator("#address").inner_text()


def connect_device(page):
    """A function that asks the API as a device would."""
    more = page.get_by_role("link", name="More", exact=True).get_attribute("href")
    back = page.url
    page.goto(more.replace("/more/", "/access/programmers/"))
    page.get_by_label("Name of what you connect").fill("Hub")
    press(page, "Connect it")
    headers = {"Authorization": f"Bearer {page.locator('#device-token').inner_text()}"}
    page.goto(back)
    return lambda scenario: page.request.post(
        "/api/v1/decisions/", headers=headers, data={"scenario": scenario}
    ).json()["decision"]
