"""The pages that take a file: a researcher's decisions, and a visitor's automations."""

from pathlib import Path

from django.contrib.auth import get_user_model
from django.test import Client

from benchmarks.interfaces.inputs import LEVEL_COUNTS, PEOPLE_PER_SCALE, write_automations, write_decisions
from benchmarks.interfaces.measuring import Action, Case


def _open_browser() -> Client:
    client = Client(headers={"host": "localhost"})
    client.get("/")  # The first request loads every page's code.
    return client


def prepare_decisions_upload(scale: int, folder: Path) -> Action:
    path = write_decisions(folder, PEOPLE_PER_SCALE * scale)
    client = _open_browser()
    client.force_login(get_user_model().objects.create_user("researcher"))
    columns = {"name": "Survey", "participant": "participant", "decision": "decision", "factors": list(LEVEL_COUNTS)}

    def upload_and_confirm() -> None:
        with path.open("rb") as file:
            columns_page = client.post("/lab/", {"file": file}, follow=True)
        data_set_page = client.post(columns_page.request["PATH_INFO"], columns, follow=True)
        assert data_set_page.status_code == 200
        assert "/lab/data/" in data_set_page.request["PATH_INFO"]

    return upload_and_confirm


def prepare_automations_upload(scale: int, folder: Path) -> Action:
    path = write_automations(folder, scale)
    client = _open_browser()

    def upload() -> None:
        with path.open("rb") as file:
            assert client.post("/home/automations/", {"automations": file}).status_code == 302

    return upload


CASES: dict[str, Case] = {
    "Page: upload and confirm decisions": prepare_decisions_upload,
    "Page: upload automations": prepare_automations_upload,
}
