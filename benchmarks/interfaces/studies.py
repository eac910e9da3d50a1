"""Studies, as participants and researchers meet them: the `household` template through its pages and the API.

It imports nothing of Privet, so that it runs unchanged against every release.
"""

import re
import secrets
from functools import partial
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlencode

from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from lxml import html

from benchmarks.interfaces.measuring import Action, Case

# For each step of the scale.
PEOPLE_TAKING_PART = 2
PEOPLE_EXPORTED = 30
# So many of the exported people answer the pages. The others are copies of them.
ORIGINALS = 9
PAGES = 16  # Consent, the introduction, twelve scenarios, one more, and the questions about the person.
FORM_TYPE = "application/x-www-form-urlencoded"  # As browsers send it, unlike the test client.
RIGHT_ANSWERS = {
    "q-understood_devices": "Use what another device senses",
    "q-understood_storage": "In your home, with the maker, or with other companies too",
    "q-attention": "2",
    "q-age": "40",
}


def prepare_taking_part(scale: int, folder: Path) -> Action:
    """The action sends each person through all pages, from the study's address to their ending."""
    key = _open_study(_sign_in())
    browser = Client(headers={"Host": "localhost"})
    chance = Random(0)
    # The first person waits for the code and the templates to load.
    _take_part(browser, key, chance)

    def take_part() -> None:
        for _person in range(PEOPLE_TAKING_PART * scale):
            _take_part(browser, key, chance)

    return take_part


def prepare_download(scale: int, folder: Path) -> Action:
    """The action downloads the decisions through the API."""
    researcher = _sign_in()
    key = _open_answered_study(researcher, scale)
    account_page = _check(researcher.post("/accounts/me/", {"new-token": ""}, follow=True))
    token = re.findall(r"\b[0-9a-f]{40}\b", account_page.content.decode())[0]
    program = Client(headers={"Host": "localhost", "Authorization": f"Bearer {token}"})

    def download() -> int:
        reply = _check(program.get(f"/api/v1/studies/{key}/exports/decisions.csv"))
        return sum(len(block) for block in reply.streaming_content)

    return download


def prepare_export(scale: int, folder: Path) -> Action:
    """The action writes every file, with the SPSS and XLSX ones that a worker writes for the pages."""
    key = _open_answered_study(_sign_in(), scale)
    return partial(call_command, "study", "export", key, f"--out={folder / 'export'}")


def _open_answered_study(researcher: Client, scale: int) -> str:
    key = _open_study(researcher)
    browser = Client(headers={"Host": "localhost"})
    chance = Random(0)
    for _person in range(ORIGINALS):
        _take_part(browser, key, chance)
    _copy_people(PEOPLE_EXPORTED * scale)
    return key


def _check(reply: Any) -> Any:
    if reply.status_code != 200:
        raise RuntimeError(f"{reply.request['PATH_INFO']} answered with {reply.status_code}.")
    return reply


def _sign_in() -> Client:
    researcher = Client(headers={"Host": "localhost"})
    researcher.force_login(get_user_model().objects.create_user("benchmark"))
    return researcher


def _open_study(researcher: Client) -> str:
    """Create a study from the template, open it, and return its key."""
    overview = _check(researcher.post("/studies/", {"template": "household"}, follow=True))
    address: str = overview.request["PATH_INFO"]
    _check(researcher.post(f"{address}state/", {"state": "open"}, follow=True))
    return address.split("/")[-2]


def _take_part(browser: Client, key: str, chance: Random) -> None:
    # A new client would load the middleware again, which a server does only once.
    browser.cookies.clear()
    reply = _check(browser.get(f"/s/{key}/"))
    for _page in range(PAGES):
        (form,) = html.fromstring(reply.content).xpath("//form[@id='step']")
        body = urlencode(_fill_in(form, chance))
        reply = _check(browser.post(reply.request["PATH_INFO"], body, FORM_TYPE, follow=True))
    if b"You have finished" not in reply.content:
        raise RuntimeError("A participant did not reach the end.")


def _fill_in(form: Any, chance: Random) -> dict[str, str]:
    offered: dict[str, list[str]] = {}
    for element in form.xpath(".//input | .//textarea | .//button[@value='yes']"):
        offered.setdefault(element.get("name"), []).append(element.get("value", "A written answer."))
    fields = {}
    for name, values in offered.items():
        fields[name] = RIGHT_ANSWERS.get(name) or chance.choice(values)
    return fields


@transaction.atomic
def _copy_people(count: int) -> None:
    """Copy the stored people until there are so many, since thousands would take minutes to answer the pages."""
    people = apps.get_model("surveys", "Participation").objects
    answers = apps.get_model("surveys", "Answer").objects
    originals = list(people.values())
    answers_by_person = {
        person["id"]: list(answers.filter(participation=person["id"]).values()) for person in originals
    }
    for number in range(len(originals), count):
        original = originals[number % len(originals)]
        copy = people.create(**original | {"id": None, "name": f"p{number:012x}", "token_hash": secrets.token_hex(32)})
        copied_answers = []
        for answer in answers_by_person[original["id"]]:
            copied_answers.append(answers.model(**answer | {"id": None, "participation_id": copy.pk}))
        answers.bulk_create(copied_answers)


CASES: dict[str, Case] = {
    "Page: take part in a study": prepare_taking_part,
    "API: download a study's decisions": prepare_download,
    "privet study export": prepare_export,
}
