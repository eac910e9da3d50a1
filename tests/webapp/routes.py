"""Every address, with who may use it. A name in braces is filled in from the world's keys."""

from django.test import Client
from django.urls import get_resolver, resolve

from tests.webapp.studies.exporting import download_when_written
from webapp.accounts.models import User
from webapp.common.error_pages import API_PREFIXES

# Anyone may ask. What depends on a cookie is the asker's own.
ANYONE = """
/ /healthz /readyz /accounts/sign-in/ /accounts/sign-out/ /accounts/forgot/ /s/{study}/ /s/{study}/images/dot.png
/d/{domain}/ /d/{domain}/start/ /d/{domain}/interview/ /d/fitness/pick/ /d/fitness/direct/ /d/fitness/indirect/
/d/household/ask-me-more/ /me/ /me/export.json /me/load/ /me/delete/ /me/new-link/ /me/forget/
/d/household/access/new-link/ /d/household/import/ /home/automations/ /home/automations/routine/
/api/v1/docs/ /api/v1/schema/ /api/v1/domains/ /api/v1/domains/{domain}/ /api/v1/domains/{domain}/profiles/
/api/v1/domains/{domain}/interview/ /api/v1/preferences/ /.well-known/authzen-configuration
"""
# They reach the settings or the home of whoever holds the cookie or the token.
VISITOR = """
/d/household/settings/ /d/household/settings/storage/ /d/household/summary/ /d/household/change/
/d/household/review/ /d/household/map/ /d/household/map/cell/ /d/household/blocks/ /d/household/details/
/d/household/questions/ /d/household/questions/answer/ /d/household/questions/dismiss/ /d/household/questions/asking/
/d/household/more/ /d/household/to-do/ /d/household/to-do/tick/ /d/household/to-do/products/
/api/v1/preferences/me/products/ /api/v1/preferences/me/to-do/ /api/v1/preferences/me/to-do/ticks/
/d/household/keep/ /d/household/search/ /d/household/try/ /d/household/data/ /d/household/data/export.json
/d/household/data/export.jsonld /d/household/data/withdraw/ /d/household/data/delete/ /d/household/history/
/d/household/access/ /d/household/access/devices/{device}/revoke/
/d/household/access/programmers/ /d/household/access/share/ /access/v1/evaluation /access/v1/evaluations
/d/household/home-assistant/ /d/household/home-assistant/privet.yaml /api/v1/home-assistant/conditions/
/home/ /home/scenarios/ /home/automations/remove/ /home/automations/history/ /home/automations/0/ /home/devices/
/home/policies/ /home/view/ /home/view/judge/ /home/view/rule/ /home/view/rule/{rule}/ /home/data/
/home/check-again/ /home/corrections.yaml
/api/v1/decisions/ /api/v1/preferences/me/ /api/v1/preferences/me/changes/ /api/v1/preferences/me/preview/
/api/v1/preferences/me/seen-set/ /api/v1/preferences/me/contribution/ /api/v1/preferences/me/search/?q=camera
/api/v1/preferences/me/export/ /api/v1/preferences/me/export/dpv/ /api/v1/preferences/me/devices/
/api/v1/preferences/me/devices/{device}/ /api/v1/preferences/me/questions/ /api/v1/preferences/me/questions/1/
"""
# The address is the key.
LINK = """
/p/{owner_token}/ /h/{home_token}/ /accounts/join/{invitation}/ /accounts/reset/{uid}/{reset}/
/t/{participant_token}/ /t/{participant_token}/~withdraw/
/t/{screens_token}/~change/ /t/{screens_token}/~review/ /t/{screens_token}/storage/
"""
ACCOUNT = """
/accounts/me/ /accounts/me/password/ /accounts/me/authenticator/ /accounts/me/tokens/{token_row}/revoke/
/accounts/me/notices/{notice}/dismiss/ /lab/ /lab/demo/ /studies/ /api/v1/studies/
"""
VIEWER = """
/studies/{study}/ /studies/{study}/definition.yaml /studies/{study}/preview/ /studies/{study}/progress/
/studies/{study}/exports/ /studies/{study}/exports/participants.csv /studies/{study}/report/
/studies/{study}/power/ /studies/{study}/power/?as=svg
/studies/{study}/exports/wide.sav /studies/{study}/exports/wide.sav/00000000-0000-4000-8000-000000000000/
/studies/{study}/exports/wide.sav/00000000-0000-4000-8000-000000000000/download/
/api/v1/studies/{study}/exports/participants.csv
"""
OWNER = """
/studies/{study}/edit/ /studies/{study}/edit/pages/0 /studies/{study}/replace/ /studies/{study}/state/
/studies/{study}/delete/ /studies/{study}/people/{person}/ /studies/{study}/team/ /studies/{study}/data-set/
/studies/{study}/images/ /studies/{study}/people/ /studies/{study}/data-set/00000000-0000-4000-8000-000000000000/
/studies/{study}/codes/ /studies/{study}/exports/payments.csv /api/v1/studies/{study}/exports/payments.csv
/lab/uploads/{upload}/ /lab/uploads/{upload}/discard/ /lab/data/{data_set}/ /lab/data/{data_set}/compare/
/lab/data/{data_set}/mapping.yaml /lab/data/{data_set}/delete/ /lab/data/{data_set}/report/
/lab/data/{data_set}/report/?as=file /lab/runs/{run}/ /lab/runs/{run}/frontier.svg /lab/runs/{run}/results.csv
/lab/runs/{run}/cancel/ /lab/results/{candidate}/ /lab/results/{personal}/calibration.svg
/lab/results/{candidate}/preview/
/lab/domains/{domain}/ /lab/domains/{domain}/answers/ /lab/domains/{domain}/labels/ /lab/domains/{domain}/labels/0/
/lab/domains/{domain}/how-far/ /lab/domains/{domain}/sensitive/ /lab/domains/{domain}/everyday/
/lab/domains/{domain}/question/ /lab/domains/{domain}/map/ /lab/domains/{domain}/copy/
/lab/domains/{domain}/domain.yaml /lab/domains/{domain}/export/ /lab/domains/{domain}/delete/
/lab/administration/domains/load/
/lab/domains/{domain}/first/1/ /lab/domains/{domain}/offer/{set}/ /lab/domains/{domain}/withdraw/
/lab/domains/{domain}/listing/ /lab/domains/household/ /lab/administration/ /accounts/invite/
/lab/administration/accounts/1/remove/ /lab/administration/invitations/1/revoke/
/lab/administration/products/ /lab/administration/products/household/ /lab/administration/products/household/reset/
/lab/administration/products/household/products.yaml /lab/administration/products/household/changes.yaml
/lab/administration/products/household/entries/vizio-tv/
/lab/administration/products/household/entries/vizio-tv/entry.yaml
/lab/administration/products/household/entries/vizio-tv/reset/
/lab/administration/products/household/entries/vizio-tv/remove/
/live/ /live/claim/ /live/plan/ /live/plan/answers/ /live/control/ /live/control/{command}/ /live/guard/
/live/guard/trust.svg /api/v1/home/commands/ /api/v1/home/commands/{command}/
"""
AUDIENCES = {"anyone": ANYONE, "visitor": VISITOR, "link": LINK, "account": ACCOUNT, "viewer": VIEWER, "owner": OWNER}
# The key of the token that each part of the API takes. The others take the owner's token of some settings.
TOKENS = {"/api/v1/studies/": "researcher_token", "/api/v1/home/": "commands_token"}


def addresses(keys):
    """List each address with its audience."""
    found = []
    for audience, paths in AUDIENCES.items():
        found += [(audience, path.format(**keys)) for path in paths.split()]
    return found


def route_of(address):
    return resolve(address.partition("?")[0]).route


def every_route(patterns=None, prefix=""):
    for entry in patterns or get_resolver().url_patterns:
        if hasattr(entry, "url_patterns"):
            yield from every_route(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


def as_its_owner(address, keys):
    """Get an address with the credentials that it needs. If a worker has to write its file, the reply is that file."""
    client = Client()
    if address.startswith(("/d/", "/home/")):
        client.cookies.load({"privet-household": keys["owner_token"], "privet-my.home": keys["home_token"]})
    elif not address.startswith(API_PREFIXES):
        client.force_login(User.objects.get(username="ada"))
    token = keys["owner_token"]
    for prefix, key in TOKENS.items():
        if address.startswith(prefix):
            token = keys[key]
    reply = client.get(address, headers={"Authorization": f"Bearer {token}"}, follow=True)
    return download_when_written(client, reply)
