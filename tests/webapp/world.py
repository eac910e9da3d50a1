"""An installation with one of everything, made through the pages. All of its people are simulated."""

import json
from datetime import timedelta

import pyotp
import yaml
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from recommender.learners.recipes import Recipe
from smarthome.checks.home_report import make_short_key
from smarthome.objections.situations import CONCERNS
from surveys.models import Participation
from tests.samples import as_csv, planted_rows
from tests.smarthome.samples import AT_SEVEN, HISTORY, PICTURE, UNLOCK, automation
from tests.webapp.live.houses import HALL, add_habits
from tests.webapp.people import SCENARIO, Researcher, Visitor, api, finished
from tests.webapp.power.helpers import simulate_power
from tests.webapp.products import catalogue_files
from tests.webapp.studies.helpers import SMALL, Person, open_study, upload_image
from webapp.accounts.invitations import build_reset_link, create_invitation
from webapp.homes.models import Learning, StoredHome
from webapp.homes.tasks import learn_view
from webapp.lab import runs
from webapp.lab.models import CopiedContribution
from webapp.live import command_scoring
from webapp.live.models import Link
from webapp.preferences.models import Contribution, Device
from webapp.reports.models import Report
from webapp.reports.tasks import analyse

PASSWORD = "a long garden hedge"
# Wherever someone can type. Some pages show it to everyone; only the right people may read PRIVATE.
MARKUP = "=\"'><evil onevil=1>"
PRIVATE = f"{MARKUP} confidential"


def populate():
    """Returns the ids and tokens that reach it all."""
    ada = Researcher("ada", password=PASSWORD, is_superuser=True, code_secret=pyotp.random_base32())
    keys = {"invitation": create_invitation(), "researcher_token": token_of(ada)}
    keys |= _lab(ada) | _study(ada) | _interface_study(ada) | _visitor() | _home() | _live_home(ada)
    # The pages would take ten visitors to make this row.
    CopiedContribution.objects.create(
        data_set_id=keys["data_set"], contribution=Contribution.objects.get(), participant="p000"
    )
    for report in Report.objects.all():
        analyse(report.pk)
    ada.user.refresh_from_db()
    keys["uid"], keys["reset"] = build_reset_link(ada.user).split("/")[-3:-1]
    return {name: str(value) for name, value in keys.items()}


def token_of(researcher):
    return researcher.post("/accounts/me/", {"new-token": ""}, follow=True).context["token"]


def _lab(ada):
    rows = [row | {"data": row["data"].replace("voice", MARKUP)} for row in planted_rows(24, 8)]
    data_set = ada.data_set(rows, name=MARKUP)
    run = finished(runs.start(data_set, [[Recipe(method="fit", profiles=2, starts=3)], [Recipe(method="personal")]]))
    profiles, personal = run.candidates.all()
    ada.publish(profiles, **{"profile-1": MARKUP})
    ada.post(f"{data_set.get_absolute_url()}report/", {"compute": ""})
    return {
        "upload": ada.upload(as_csv([row | {"time": PRIVATE * (row["time"] == "day")} for row in rows])).url.split("/")[
            -2
        ],
        "data_set": data_set.pk,
        "run": run.pk,
        "candidate": profiles.pk,
        "personal": personal.pk,
        "domain": data_set.domain.key,
        "set": data_set.domain.sets.get().key,
    }


def _study(ada):
    domain = json.loads(json.dumps(SMALL["domain"]).replace('"f0l0"', json.dumps(MARKUP)))
    pages = [SMALL["pages"][0], SMALL["pages"][1] | {"title": MARKUP, "text": MARKUP}]
    study = open_study(
        ada,
        title=MARKUP,
        consent=MARKUP,
        domain=domain,
        pages=pages,
        panel={"preset": "code"},
        watch={"equal_text": True},
    )
    upload_image(ada, study, description=MARKUP)
    Researcher("vic")
    ada.post(f"/studies/{study.key}/team/", {"name": "vic", "role": "viewer"})
    Person(study, "workerId=confidential").consent().finish(f"{PRIVATE}, which is long enough to be compared")
    name = study.participations.get().name
    ada.post(f"/studies/{study.key}/people/{name}/", {"reason": PRIVATE, "exclude": ""})
    under_way = Person(study, "workerId=W2").consent().answer(decision="first").answer(decision="first")
    ada.post(f"/studies/{study.key}/report/", {"compute": ""})
    simulate_power(ada, study, most_people=20)
    return {"study": study.key, "person": name, "participant_token": under_way.url.split("/")[-2]}


def _interface_study(ada):
    study = open_study(ada, domain="household", pages=[{"key": "screens", "kind": "settings", "title": "Screens"}])
    person = Person(study).consent()
    switch = person.page.xpath("//button[@form='change']/@value")[0]
    hidden = {field.name: field.value for field in person.page.get_element_by_id("change").inputs}
    person.send(hidden | {"action": switch}, f"{person.url}~change/")
    Participation.objects.update(held_until=timezone.now() + timedelta(days=1))
    return {"screens_token": person.url.split("/")[2]}


def _visitor():
    Visitor.choosing("public", None).post("/d/public/data/delete/")
    answers = [{"scenario": SCENARIO, "decision": "allow"}]
    begin = {"kind": "interview", "answers": answers, "contribute": True}
    created = api("POST", "preferences", {"domain": "household", "begin": begin}).json()
    change = {"kind": "switch", "section": "storage", "levels": {"storage": ["local"]}, "on": True}
    for on in (False, True):
        api("POST", "preferences/me/changes", change | {"on": on}, created["owner_token"])
    api("POST", "preferences/me/devices", {"name": PRIVATE}, created["owner_token"])
    catalogue_files.correct("vizio-tv", name=MARKUP)
    api("PUT", "preferences/me/products", {"owned": ["vizio-tv"]}, created["owner_token"])
    tick = {"task": "vizio-tv/viewing-data", "done": True}
    api("POST", "preferences/me/to-do/ticks", tick, created["owner_token"])
    return {"owner_token": created["owner_token"], "device_token": created["token"], "device": Device.objects.last().pk}


def begin_home(client, alias):
    content = yaml.safe_dump([automation(AT_SEVEN, UNLOCK, alias=alias), PICTURE]).encode()
    client.post("/home/automations/", {"automations": SimpleUploadedFile("automations.yaml", content)})
    return client.cookies["privet-my.home"].value


def _home():
    token = begin_home(client := Client(), PRIVATE)
    client.post("/home/automations/history/", {"history": SimpleUploadedFile("h.csv", HISTORY.encode()), "zone": "UTC"})
    situation = client.get("/home/view/judge/").context["form"].initial["situation"]
    client.post("/home/view/judge/", {"situation": situation, "secrecy": "yes", "integrity": "no"})
    learn_view(Learning.objects.get().pk)
    form = client.get("/home/view/rule/").context["form"]
    name, field = list(form.fields.items())[1]
    client.post("/home/view/rule/", {"concern": CONCERNS[0], name: next(iter(field.choices))[0]})
    return {"home_token": token, "rule": make_short_key(StoredHome.objects.get().home.views.own[0])}


def _live_home(ada):
    ada.post("/live/", {"owner": ada.user.pk})
    ada.cookies.update(Visitor.choosing("household", "deny-all").cookies)
    ada.post("/live/claim/", {"household": ""})
    ada.post("/live/plan/", {"change": ada.get("/live/plan/").context["plan"].changes[0].key})
    add_habits(link := Link.objects.get())
    command_scoring.learn(link)
    held = link.commands.create(entity=HALL, action="on", source="privet", outcome="held", trust=92)
    code = pyotp.TOTP(ada.user.code_secret).now()
    token = ada.post("/live/guard/", {"token": "", "code": code}, follow=True).context["token"]
    return {"command": held.pk, "commands_token": token}
