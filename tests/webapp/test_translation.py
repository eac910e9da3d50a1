import shutil
import subprocess

from tests.needs import ROOT, program
from tests.server import PRIVET
from tests.webapp.people import SCENARIO, api, text

GERMAN = {"Your settings": "Deine Einstellungen", "In your home": "Bei dir zu Hause", "and": "und"}


def test_pages_sentences_and_built_in_domains_can_be_translated(tmp_path, settings, visitor):
    program("xgettext")
    for folder in ("recommender", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "locale").mkdir()
    subprocess.run([PRIVET, "makemessages", "-l", "de"], cwd=tmp_path, check=True)
    catalogue = tmp_path / "locale/de/LC_MESSAGES/django.po"
    entries = catalogue.read_text()
    for english, german in GERMAN.items():
        entries = entries.replace(f'msgid "{english}"\nmsgstr ""', f'msgid "{english}"\nmsgstr "{german}"')
    catalogue.write_text(entries)
    subprocess.run(["msgfmt", catalogue, "-o", catalogue.with_suffix(".mo")], check=True)
    settings.LOCALE_PATHS = [tmp_path / "locale"]
    settings.LANGUAGES = [("en", "English"), ("de", "German")]
    visitor.change("never", levels={"what": ["microphone", "tv"]}, on=True)
    page = text(visitor.get("/d/household/details/", headers={"Accept-Language": "de"}))
    assert "Deine Einstellungen" in page
    assert "Bei dir zu Hause" in page
    assert " und " in page
    assert "In your home" in text(visitor.page("details/"))

    device_token = api("POST", "preferences/me/devices", {"name": "Hub"}, visitor.token).json()["token"]
    headers = {"Authorization": f"Bearer {device_token}", "Accept-Language": "de"}
    decision = visitor.post("/api/v1/decisions/", {"scenario": SCENARIO}, "application/json", headers=headers)
    assert "Bei dir zu Hause" in decision.json()["because"]
