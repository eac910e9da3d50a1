"""The lab and the administrator's pages, for someone who clicks twice, reloads and goes back."""

from playwright.sync_api import expect

from tests.browser.steps import LEARNING, follow, inspect, learn, press, upload
from tests.samples import FACTORS, as_csv, planted_rows, worried_people

# The browser's own guard would stop a second click, so this sends the form twice at once behind its back.
# A page that polls its progress would reload once it saw the change, and so abort the test's own navigation.
SEND_TWICE = """async (button) => {
    document.body.addEventListener("htmx:beforeOnLoad", (event) => event.preventDefault());
    const send = () => fetch(button.form.action, {method: "POST", body: new FormData(button.form, button)});
    return (await Promise.all([send(), send()])).map((reply) => reply.url);
}"""


def press_twice(page, name):
    first, second = page.get_by_role("button", name=name, exact=True).evaluate(SEND_TWICE)
    assert first == second
    page.goto(second)


def test_a_form_that_arrives_twice_acts_once(lab, tmp_path):
    (path := tmp_path / "twice.csv").write_text(as_csv(planted_rows(30, 8)))
    lab.goto("/lab/")
    press_twice(lab, "Make simulated data")
    lab.goto("/lab/")
    lab.get_by_label("File of decisions").set_input_files(path)
    press_twice(lab, "Upload")
    press_twice(lab, "Confirm")
    data_set = lab.url
    press_twice(lab, "Compare")
    press_twice(lab, "Cancel run")
    lab.goto(data_set)
    lab.get_by_label("Method", exact=True).select_option("tree")
    press_twice(lab, "Start run")
    expect(lab.get_by_role("heading", name="Publish")).to_be_visible(timeout=LEARNING)
    press_twice(lab, "Publish")
    lab.reload()
    expect(lab.get_by_text("Twice, by tree")).to_have_count(1)
    lab.goto(data_set)
    expect(lab.locator("a[href*='/runs/']")).to_have_count(2)
    follow(lab, "Report")
    press_twice(lab, "Compute the report")
    expect(lab.get_by_role("heading", name="Decisions")).to_be_visible(timeout=LEARNING)
    lab.goto("/lab/")
    expect(lab.locator("a[href*='/data/']")).to_have_count(2)
    expect(lab.get_by_text("Files that wait for you")).to_have_count(0)


def test_only_a_methods_own_parameters_are_offered_and_a_preview_loses_nothing(lab, tmp_path):
    (path := tmp_path / "preview.csv").write_text(as_csv(planted_rows()))
    upload(lab, path, FACTORS)
    press(lab, "Confirm")
    lab.get_by_text("More options").click()
    offered = {
        "one-rule": ["seed"],
        "tree": ["confidence", "seed"],
        "compact": ["profiles", "rules", "starts", "seed"],
        "fit": ["profiles", "confidence", "starts", "seed"],
    }
    for method, names in offered.items():
        lab.get_by_label("Method", exact=True).select_option(method)
        assert [field.get_attribute("name") for field in lab.locator(".recipe input:visible").all()] == names
    inspect(lab, "lab-recipe")
    learn(lab)
    name = lab.get_by_label("Name", exact=True).first
    for typed, go_back in {"Guarded": lambda: follow(lab, "Back"), "Wary": lab.go_back}.items():
        name.fill(typed)
        press(lab, "Preview as a visitor")
        lab.wait_for_url("**/preview/")
        lab.reload()
        inspect(lab, "lab-preview")
        go_back()
        expect(name).to_have_value(typed)


def test_a_report_asks_for_the_ends_of_a_reversed_item(lab, tmp_path):
    arms = {person["participant"]: person["arm"] for person in worried_people()}
    rows = [row | {"condition": arms[row["participant"]]} for row in planted_rows(12)]
    (tmp_path / "ends.csv").write_text(as_csv(rows))
    (tmp_path / "people.csv").write_text(as_csv(worried_people()))
    upload(lab, tmp_path / "ends.csv", FACTORS, tmp_path / "people.csv")
    press(lab, "Confirm")
    follow(lab, "Report")
    lab.get_by_text("State scales").click()
    lab.get_by_label("Reversed items").fill("worry_3")
    press(lab, "Compute the report")
    inspect(lab, "report-asks-for-ends")
    lab.get_by_label("Ends of the scales").fill("worry: 1 to 7")
    press(lab, "Compute the report")
    lab.get_by_text("The means").click(timeout=LEARNING)
    expect(lab.get_by_role("row", name="worry · condition · a")).to_contain_text("6.50")
    inspect(lab, "report-with-ends")


def test_a_worker_simulates_the_power_of_a_draft(lab):
    lab.goto("/studies/")
    press(lab, "Copy Decisions in a smart home")
    follow(lab, "Power")
    lab.get_by_label("Effect to look for").select_option(label="storage: remote against local")
    lab.get_by_label("Odds ratio").fill("2.5")
    lab.get_by_text("Change the assumptions").click()
    lab.get_by_label("Simulated studies of each size").fill("20")
    inspect(lab, "power-form")
    press(lab, "Simulate")
    expect(lab.get_by_text("give 80% power")).to_be_visible(timeout=LEARNING)
    inspect(lab, "power-curve")


def test_an_administrator_revokes_an_invitation_and_removes_an_account(lab, phone):
    links = []
    for _ in range(2):
        lab.goto("/lab/administration/")
        press(lab, "Invite a researcher")
        links.append(lab.locator("#invitation").inner_text())
    phone.goto(links[0])
    phone.get_by_label("Username").fill("lee")
    for field in phone.get_by_label("Password").all():
        field.fill("a tall beech hedge")
    press(phone, "Create account")
    press(phone, "Make simulated data")
    phone.wait_for_url("**/data/**")

    lab.goto("/lab/administration/")
    inspect(lab, "administration")
    lab.get_by_role("button", name="Revoke").click()
    follow(lab, "Remove lee")
    inspect(lab, "remove-account")
    press(lab, "Remove the account")
    expect(lab.get_by_text("The account lee is removed.")).to_be_visible()
    phone.reload()
    assert "/sign-in/" in phone.url
    assert phone.goto(links[1]).status == 404
