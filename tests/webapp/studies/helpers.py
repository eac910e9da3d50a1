"""Set up studies, read their exports, and take part in them through the pages."""

import csv
import io
import json
from urllib.parse import urljoin

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from lxml import html
from PIL import Image

from surveys import authoring
from surveys.definitions.studies import Definition
from surveys.models import Participation, Role
from tests.surveys.samples import SMALL
from tests.webapp.people import text


def open_study(owner, definition=None, state="open", **changes):
    """Create and open a study. Without a definition, it is the small sample with the given changes."""
    study = authoring.create(definition or Definition.read(SMALL | changes))
    study.members.create(user=owner.user, role=Role.OWNER)
    authoring.change_state(study, state)
    study.refresh_from_db()
    return study


def download_export(researcher, study, name="participants.csv", **query):
    """Download an export. A CSV file comes as a list of rows, and any other as bytes."""
    content = researcher.get(f"/studies/{study.key}/exports/{name}", query).getvalue()
    if not name.endswith(".csv"):
        return content
    lines = io.StringIO(content.decode("utf-8-sig"))
    return list(csv.DictReader(lines))


def read_codebook(researcher, study, table):
    """Read the label and the values that the codebook gives for each column of one table."""
    rows = download_export(researcher, study, "codebook.csv")
    return {row["column"]: (row["label"], row["values"]) for row in rows if row["table"] == table}


def launch_changes(study, **changes):
    """Change the draft, and launch it as a new version."""
    study.refresh_from_db()
    authoring.save_draft(study, json.loads(study.draft) | changes, study.revision)
    authoring.launch(study)


def draw_image(file_format="PNG", size=(4, 2), **options):
    file = io.BytesIO()
    Image.new("RGB", size, "teal").save(file, file_format, **options)
    return file.getvalue()


def upload_image(researcher, study, content=None, name="dot.png", description="A dot"):
    file = SimpleUploadedFile(name, content or draw_image())
    return researcher.post(f"/studies/{study.key}/images/", {"file": file, "description": description}, follow=True)


def edit(researcher, address, **changes):
    """Send the editor's form back as a browser would, with some changes."""
    (form,) = html.fromstring(researcher.get(address).content.decode()).xpath("//form[@class='editor']")
    return researcher.post(address, dict(form.form_values()) | changes, follow=True)


def time_out():
    """Let everyone who is under way lose their place."""
    Participation.objects.update(held_until=timezone.now())


class Person:
    """A participant whose browser keeps no cookie."""

    def __init__(self, study, query=""):
        self.go(Client(enforce_csrf_checks=True).get(f"/s/{study.key}/?{query}", follow=True))

    def go(self, reply):
        """Take a reply as the page that the person now sees."""
        self.url = reply.wsgi_request.get_full_path()
        self.text = text(reply)
        # Browsers read a NUL as U+FFFD, and lxml 5 stops at it.
        self.page = html.fromstring(reply.content.decode().replace("\0", "\ufffd"))
        return self

    def fields(self, **answers):
        """Fill in the page's form with answers, by the keys of their questions."""
        preset_inputs = self.page.xpath("//form[@id='step']//input[@type='hidden' or @checked]")
        preset_values = {field.name: field.value for field in preset_inputs}
        return preset_values | {f"q-{key}": value for key, value in answers.items()}

    def send(self, fields, url=None):
        return self.go(Client(enforce_csrf_checks=True).post(url or self.url, fields, follow=True))

    def consent(self):
        return self.send(self.fields() | {"consent": "yes"})

    def answer(self, **answers):
        return self.send(self.fields(**answers))

    def words(self, path):
        """Read the text of each element that an XPath finds."""
        return [" ".join(element.text_content().split()) for element in self.page.xpath(path)]

    def finish(self, remark="Fine"):
        """Answer every step of the small sample study."""
        return self.answer(decision="first").answer(decision="second").answer(remark=remark)


class PersonWithCookies(Person):
    """A participant whose browser keeps its cookies."""

    def __init__(self, study, query="", browser=None):
        self.browser = browser or Client(enforce_csrf_checks=True)
        self.link = f"/s/{study.key}/?{query}"
        self.reopen()

    def reopen(self, url=None):
        return self.go(self.browser.get(url or self.link, follow=True))

    def follow(self, label):
        (address,) = self.page.xpath("//a[contains(., $label)]/@href", label=label)
        return self.reopen(urljoin(self.url, address))

    def send(self, fields, url=None):
        reply = self.browser.post(url or self.url, fields, follow=True)
        assert reply.redirect_chain, "Back or reload would ask to send the form again."
        return self.go(reply)

    def withdraw(self):
        return self.send({}, f"{self.url}~withdraw/")
