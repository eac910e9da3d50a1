"""Every address is tried by everyone who should not reach it, and by its owner."""

import csv
import io
import re
from copy import deepcopy
from typing import NamedTuple

import openpyxl
from django.db import connection, transaction
from django.http import HttpResponseBase
from django.test import Client
from lxml import html

from surveys.exports.files import FILES
from surveys.models import Study
from tests.webapp.authzen.asking import METADATA
from tests.webapp.people import Researcher, Visitor
from tests.webapp.routes import addresses, as_its_owner, every_route, route_of
from tests.webapp.studies.helpers import Person
from tests.webapp.world import PRIVATE, begin_home, token_of
from webapp.accounts.models import ApiToken, Notice, User
from webapp.preferences.models import Device

# The audiences of tests/webapp/routes.py whose addresses each kind of outsider may use.
MAY_USE = {
    "stranger": {"anyone"},
    "visitor": {"anyone", "visitor"},
    "participant": {"anyone"},
    "researcher": {"anyone", "account"},
    "viewer": {"anyone", "account", "viewer"},
}
# The keys of the secrets that are part of an address.
LINK_KEYS = ("owner_token", "home_token", "invitation", "reset", "participant_token", "screens_token")
EVERY_BUTTON = dict.fromkeys(("delete", "remove", "new-link", "new-token", "exclude", "reason", "owner", "undo"), "1")
# A statement that writes to any table but those of sessions and rate limits.
WRITE = re.compile(r'(INSERT|UPDATE|DELETE)(?! (INTO |FROM )?"(django_session|accounts_allowance)")')
STARTING_PAGES = ("/accounts/sign-in/", "/d/household/", "/home/automations/", "/lab/")


class Outsider(NamedTuple):
    browser: Client
    api_token: str
    wrong_link: str  # What they put in an address in the place of its secret.


class Attempt(NamedTuple):
    reply: HttpResponseBase
    body: bytes
    has_written: bool


def create_outsiders(keys):
    """Their tokens are mostly real ones, but for something else."""
    made_up_token = "0" * 40
    visitor = Visitor.choosing("household", "allow-all")
    begin_home(visitor, "My own")
    participant = Person(Study.objects.get(key=keys["study"]), "workerId=W3").consent()
    participant_token = participant.url.split("/")[-2]
    researcher = Researcher("lee")
    researcher_token = token_of(researcher)
    viewer = Client()
    viewer.force_login(User.objects.get(username="vic"))
    viewer_token = token_of(viewer)
    return {
        "stranger": Outsider(Client(), api_token=made_up_token, wrong_link=keys["device_token"]),
        "visitor": Outsider(visitor, api_token=visitor.token, wrong_link=keys["device_token"]),
        "participant": Outsider(Client(), api_token=participant_token, wrong_link=made_up_token),
        "researcher": Outsider(researcher, api_token=researcher_token, wrong_link=researcher_token),
        "viewer": Outsider(viewer, api_token=viewer_token, wrong_link=viewer_token),
    }


def try_request(outsider, method, address):
    """Send a request, check that other people's rows are still there, and then undo whatever it did."""
    browser = outsider.browser
    cookies_before = deepcopy(browser.cookies)
    headers = {"Authorization": f"Bearer {outsider.api_token}"}
    fields = EVERY_BUTTON if method == "post" else None
    writes = []

    def record_writes(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        if WRITE.match(sql) and (sql.startswith("INSERT") or context["cursor"].rowcount):
            writes.append(sql)
        return result

    with transaction.atomic(), connection.execute_wrapper(record_writes):
        reply = getattr(browser, method)(address, fields, headers=headers)
        body = b"".join(reply._iterator) if reply.streaming else reply.getvalue()
        # An address names each of these rows by its number.
        assert Device.objects.filter(name=PRIVATE).exists(), (method, address)
        assert ApiToken.objects.filter(user__username="ada").exists(), (method, address)
        assert Notice.objects.filter(text=PRIVATE).exists(), (method, address)
        transaction.set_rollback(True)
    browser.cookies = cookies_before
    return Attempt(reply, body, has_written=bool(writes))


def add_account_rows(keys):
    ada = User.objects.get(username="ada")
    notice = ada.notices.create(text=PRIVATE, path="/")
    return keys | {"token_row": ada.tokens.get().pk, "notice": notice.pk}


def is_refusal(reply):
    is_sent_away = reply.status_code == 302 and reply.url.partition("?")[0] in STARTING_PAGES
    return is_sent_away or reply.status_code in (401, 403, 404, 405)


def check_address(role, outsider, audience, address):
    """Try an address with each method, as one kind of outsider."""
    may_use = audience in MAY_USE[role]
    may_read_private_text = role == "viewer" and audience == "viewer"
    replies = []
    for method in ("get", "post", "delete"):
        reply, body, has_written = try_request(outsider, method, address)
        replies.append(reply)
        case = (role, method, address, reply.status_code)
        assert reply.status_code < 500, case
        # A study's image is as public as its consent page.
        may_be_cached = method == "get" and (address == METADATA or address.endswith("/images/dot.png"))
        assert ("no-store" in reply["Cache-Control"]) != may_be_cached, case
        assert reply["Referrer-Policy"] == "same-origin", case
        if not may_read_private_text:
            assert b"confidential" not in body, case
        if not may_use:
            assert not has_written, case
            assert is_refusal(reply) or b"This link was used already" in body, case
    if may_use and audience in ("account", "viewer"):
        assert not all(is_refusal(reply) for reply in replies), (role, address)


def check_that_exports_hold_no_formula(keys):
    """The private text begins with "=", so a spreadsheet would run it if it were not escaped."""
    exports = {name: as_its_owner(f"/studies/{keys['study']}/exports/{name}", keys).getvalue() for name in FILES}
    csv_cells = []
    for name, content in exports.items():
        if name.endswith(".csv"):
            for row in csv.reader(io.StringIO(content.decode())):
                csv_cells.extend(row)
    assert f"'{PRIVATE}" in csv_cells
    assert not any(cell.startswith("=") for cell in csv_cells)

    types_of_private_cells = set()
    for sheet in openpyxl.load_workbook(io.BytesIO(exports["study.xlsx"])):
        for row in sheet:
            types_of_private_cells.update(cell.data_type for cell in row if cell.value == PRIVATE)
    assert types_of_private_cells == {"s"}


def test_every_route_is_known_and_serves_only_its_audience(keys):
    keys = add_account_rows(keys)
    assert {route_of(address) for _audience, address in addresses(keys)} == set(every_route())
    for role, outsider in create_outsiders(keys).items():
        keys_with_wrong_links = keys | dict.fromkeys(LINK_KEYS, outsider.wrong_link)
        for audience, address in addresses(keys_with_wrong_links):
            check_address(role, outsider, audience, address)


def test_owners_reach_every_route_and_their_markup_stays_text(keys):
    showing_markup = []
    unreached = []
    for _audience, address in addresses(add_account_rows(keys)):
        reply = as_its_owner(address, keys)
        if reply.status_code not in (200, 405):
            unreached.append(address)
        body = reply.getvalue()
        if body and reply["Content-Type"].startswith(("text/html", "image/svg")):
            assert not html.fromstring(body).xpath("//evil | //*[@onevil]"), address
            assert "default-src 'none'" in reply["Content-Security-Policy"]
            if b"&lt;evil" in body:
                showing_markup.append(address)
    assert unreached == []
    assert len(showing_markup) > 25
    check_that_exports_hold_no_formula(keys)
