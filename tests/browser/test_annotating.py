"""A researcher shapes their domain's questions and map."""

from playwright.sync_api import expect

from tests.browser.steps import follow, inspect, press, upload
from tests.samples import FACTORS, as_csv, planted_rows


def test_a_researcher_orders_a_factor_and_lays_out_the_map_beside_a_preview(lab, tmp_path):
    (path := tmp_path / "sharing.csv").write_text(as_csv(planted_rows(12)))
    upload(lab, path, FACTORS)
    press(lab, "Confirm")
    follow(lab, "Labels and published sets")

    follow(lab, "How far data goes")
    expect(lab.get_by_role("group", name="family", exact=True)).to_be_hidden()
    lab.get_by_role("radio", name="Recipient").check()
    for step, level in enumerate(["family", "doctor", "advertiser"], start=1):
        lab.get_by_role("group", name=level, exact=True).get_by_label("Step").select_option(str(step))
    press(lab, "Preview")
    expect(lab.locator("#preview thead th").nth(1)).to_have_text("family")
    inspect(lab, "lab-order")
    press(lab, "Save")

    follow(lab, "What is sensitive")
    lab.get_by_label("photos").check()
    press(lab, "Save")

    follow(lab, "The map")
    lab.get_by_text("Group the rows").click()
    lab.get_by_label("photos", exact=True).fill("Recordings")
    lab.get_by_label("voice", exact=True).fill("Recordings")
    press(lab, "Preview")
    expect(lab.locator("#preview tbody th")).to_have_text(["Recordings", "health", "location"])
    inspect(lab, "lab-map")
    press(lab, "Save")
    expect(lab.get_by_text("family → doctor → advertiser")).to_be_visible()
