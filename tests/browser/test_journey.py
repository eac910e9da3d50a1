"""From a file of decisions to a device's question, with a real worker."""

import json
import re

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.hosting.stack import until
from tests import needs, samples
from tests.browser.steps import LEARNING, connect_device, follow, inspect, learn, press, publish, upload


def flip_one_switch(page):
    """Go down the layers to a switch that is on or off, and tap it. Returns its levels and its new state."""
    follow(page, "All details")
    page.wait_for_url("**/details/")
    while not page.get_by_role("switch").count():
        page.locator(".rows a.label").first.click()
        page.wait_for_load_state()
    switch = page.get_by_role("switch").first
    action = json.loads(switch.get_attribute("value"))
    switch.click()
    expect(page.locator("#undo")).to_be_visible()
    return action["levels"], action["on"]


@pytest.mark.parametrize("source", ["generated", "chatbot-vignettes", "ai-agent-permissions"])
def test_from_a_file_to_a_changed_answer(lab, phone, planted_file, source):
    generated = source == "generated"
    upload(lab, planted_file if generated else needs.decisions_file(source), needs.FACTORS.get(source, samples.FACTORS))
    inspect(lab, f"{source}-columns")
    press(lab, "Confirm")
    inspect(lab, f"{source}-data")
    learn(lab)
    lab.get_by_label("Name").nth(1).fill("Middle way")
    inspect(lab, f"{source}-result")
    address = publish(lab)

    phone.goto(address)
    inspect(phone, f"{source}-choose")
    press(phone, "Choose Middle way")
    inspect(phone, f"{source}-settings")
    ask = connect_device(phone)
    levels, on = flip_one_switch(phone)
    inspect(phone, f"{source}-changed")
    domain = phone.request.get(f"/api/v1/domains/{address.split('/')[-2]}/").json()
    factors = {factor["key"]: [level["key"] for level in factor["levels"]] for factor in domain["factors"]}
    listed = [dict(zip(factors, scenario, strict=True)) for scenario in domain["scenarios"]]
    scenario = next(known for known in listed or samples.every(factors) if samples.any_allows([levels], known))
    assert ask(scenario) == ("allow" if on else "deny")
    press(phone, "Undo")
    expect(phone.locator("#notice")).to_contain_text("Undone")
    assert ask(scenario) == ("deny" if on else "allow")


def start_long_run(lab, planted_file, starts=10_000):
    upload(lab, planted_file, samples.FACTORS)
    press(lab, "Confirm")
    lab.get_by_label("Method", exact=True).select_option("fit")
    lab.get_by_text("More options").click()
    lab.get_by_label("Random starts").fill(str(starts))
    press(lab, "Start run")
    expect(lab.locator("#status")).to_contain_text("Learning", timeout=LEARNING)


def test_a_run_shows_progress_and_can_be_cancelled(lab, planted_file):
    start_long_run(lab, planted_file)
    press(lab, "Cancel run")
    expect(lab.locator("#status")).to_have_text("Cancelled")
    inspect(lab, "run-cancelled")


def test_a_run_whose_server_is_killed_finishes_after_a_restart(lab, server, planted_file):
    start_long_run(lab, planted_file, starts=4000)
    run = lab.url
    children = psutil.Process(server.process.pid).children()
    server.process.kill()
    until(lambda: all(not child.is_running() or child.status() == "zombie" for child in children))
    server.start(port=server.url.split(":")[-1])
    lab.goto(run)
    expect(lab.locator("#status")).to_contain_text(re.compile("Learning|Waiting"))
    inspect(lab, "run")
    expect(lab.get_by_role("heading", name="Publish")).to_be_visible(timeout=LEARNING)
    lab.locator(".trail a").last.click()
    expect(lab.get_by_text("Finished")).to_have_count(1)


def test_the_other_pages_of_the_lab_are_accessible(lab, phone, planted_file):
    upload(lab, planted_file, samples.FACTORS)
    press(lab, "Confirm")
    follow(lab, "Delete this data set")
    inspect(lab, "lab-delete")
    follow(lab, "Keep it")
    learn(lab)
    publish(lab)
    inspect(lab, "lab-domain")
    for link, name in (("Recipient", "lab-labels"), ("Lab", "lab-home"), ("Admin", "lab-administration")):
        follow(lab, link)
        inspect(lab, name)
    for link, name in (("Account", "account"), ("Change", "password")):
        lab.get_by_role("link", name=link).first.click()
        inspect(lab, name)
    phone.goto("/accounts/forgot/")
    inspect(phone, "forgot")
    for address, name in (("/lab/", "sign-in"), ("/nowhere/", "not-found"), ("/p/wrong/", "unknown-link")):
        phone.goto(address)
        inspect(phone, name)
