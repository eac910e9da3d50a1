import os
import subprocess
from pathlib import Path

from smarthome.tables import generated

FOLDER = Path(generated.__file__).parent
PYTHON = os.environ.get("PRIVET_TEST_HOME_ASSISTANT")


def test_an_integration_has_its_name_and_class():
    telegram = generated.load_integrations()["telegram_bot"]
    assert (telegram.name, telegram.iot_class) == ("Telegram bot", "cloud_push")


def test_a_service_acts_on_some_domains_on_any_or_on_no_entity():
    assert generated.find_target_domains("lock.unlock") == ["lock"]
    assert generated.find_target_domains("homeassistant.turn_off") == []
    assert generated.find_target_domains("rflink.send_command") is None
    assert generated.find_target_domains("made_up.service") is None


def test_a_devices_action_stands_for_a_service():
    assert generated.load_device_types("actions")["cover.open"] == "cover.open_cover"


def read_tables(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.json")}


# Only `make test-home-assistant` has the package to compare with.
if PYTHON:

    def test_the_tables_are_up_to_date(tmp_path):
        subprocess.run([PYTHON, FOLDER / "generate.py", tmp_path], check=True)
        assert read_tables(tmp_path) == read_tables(FOLDER)
