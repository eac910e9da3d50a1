"""The report, and the scenarios under "What if"."""

from lxml import html

from smarthome.home.corrections import read_corrections
from tests.smarthome.samples import AT_SEVEN, LOCK, PICTURE, automation
from tests.webapp.homes.configurations import build_configuration, send_zip
from tests.webapp.people import text, upload
from webapp.homes.models import StoredHome


def test_a_finding_can_be_dismissed_and_brought_back(home_owner):
    [finding] = home_owner.get("/home/").context["report"].findings
    for _tap in range(2):
        page = home_owner.post("/home/", {"dismiss": finding.key}, follow=True)
    assert "Nothing more than what you dismissed" in text(page)
    assert StoredHome.objects.get().home.dismissed == (finding.key,)
    assert "One thing to look at" in text(home_owner.post("/home/", {"restore": finding.key}, follow=True))


def test_a_scenario_begins_with_the_chosen_event(home_owner):
    page = home_owner.get("/home/scenarios/", {"first-1": 0, "flavour": "down"})
    assert page.context["steps"][0].chance is None
    assert text(page).count("Your choice") == 1
    assert html.fromstring(page.content).get_element_by_id("flavour").value == "down"


def test_nonsense_in_a_scenarios_address_plays_the_usual_one(home_owner):
    usual = home_owner.get("/home/scenarios/").context["steps"]
    nonsense = {"first-0": 99999, "first-1": "x", "seed": -5, "flavour": "sideways"}
    assert usual
    assert home_owner.get("/home/scenarios/", nonsense).context["steps"] == usual


def tap(client, page, label):
    """Press the button that has this label, as a browser would."""
    button = html.fromstring(page.content).xpath("//button[starts-with(normalize-space(), $label)]", label=label)[0]
    fields = dict(next(button.iterancestors("form")).form_values())
    return client.post("/home/", fields | {button.get("name"): button.get("value")}, follow=True)


def test_the_report_leads_with_what_goes_against_the_settings(visitor):
    visitor.change("never", levels={"what": ["camera"]}, on=True)
    page = upload(visitor, PICTURE)
    document = html.fromstring(page.content)
    assert document.xpath("//h1")[0].text == "What leaves your home"
    assert "One flow of data leaves it, against your settings." in text(page)
    assert len(document.xpath("//*[contains(@class, 'flow-picture')]//path[contains(@class, 'denied')]")) == 1
    assert "automations.yaml, line" in text(page)


def test_an_unknown_channel_is_a_question_that_one_tap_answers(stranger):
    fields = {"message": "Hi", "data": {"image": "/api/camera_proxy/camera.hall"}}
    page = upload(stranger, automation(AT_SEVEN, {"action": "notify.mystery", "data": fields}))
    assert "Nothing found" not in text(page)
    [question] = page.context["report"].questions
    answer = question.answers[0]
    assert not tap(stranger, page, answer.label).context["report"].questions
    assert StoredHome.objects.get().home.stated[question.entity].kind == answer.value


def test_an_answer_about_something_that_is_gone_is_refused(home_owner):
    page = home_owner.post("/home/", {"entity": "switch.gone", "answer": "stove"}, follow=True)
    assert "the answer was not saved" in text(page)
    assert StoredHome.objects.get().home.stated == {}


def test_an_integration_is_overruled_and_that_is_downloaded_and_taken_back(stranger):
    def list_integrations(page):
        return {flow.integration for flow in page.context["report"].leaving}

    files = build_configuration()
    files["configuration.yaml"] = "automation: !include automations/door.yaml"
    page = send_zip(stranger, files)
    assert "ring" in list_integrations(page)
    page = tap(stranger, page, "Mine works without the internet")
    assert "ring" not in list_integrations(page)
    assert read_corrections(stranger.get("/home/corrections.yaml").content).integrations == {"ring": "local"}
    assert "ring" in list_integrations(tap(stranger, page, "Take back"))


def test_the_corrections_say_what_was_dismissed_and_name_no_room_that_was_not_chosen(home_owner):
    home_owner.post("/home/", {"entity": LOCK, "answer": "lock"})
    [finding] = home_owner.get("/home/").context["report"].findings
    home_owner.post("/home/", {"dismiss": f"{finding.key} 012345678901"})
    content = home_owner.get("/home/corrections.yaml").content
    assert f"  # {finding.explanation}" in content.decode()
    assert read_corrections(content).dismissed == (finding.key, "012345678901")
    assert read_corrections(content).devices == {LOCK: "lock"}
