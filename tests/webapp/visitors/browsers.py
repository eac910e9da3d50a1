"""A browser that drives the pages about all that a visitor has."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.test.client import BOUNDARY, encode_multipart

from tests.webapp.world import begin_home
from webapp.common.private_links import LINK_COOKIE

HOME = "my.home"
DATA_PAGES = {
    "household": "/d/household/data/",
    "public": "/d/public/data/",
    "fitness": "/d/fitness/data/",
    HOME: "/home/data/",
}


class Browser(Client):
    @classmethod
    def having(cls, *keys):
        browser = cls()
        for key in keys:
            browser.make(key)
        return browser

    @classmethod
    def opening(cls, link):
        browser = cls()
        browser.get(link, follow=True)
        return browser

    @classmethod
    def from_before_links(cls, *keys):
        """Return a browser with only the cookies that release 0.1.0 gave."""
        browser = cls()
        for key in keys:
            browser.cookies[f"privet-{key}"] = cls.having(key).own_token(key)
        return browser

    def make(self, key, profile=None):
        if key == HOME:
            begin_home(self, "Unlock at seven")
        else:
            self.post(f"/d/{key}/start/", {"action": json.dumps({"kind": "profile", "profile": profile})})

    def change(self, key, kind, **fields):
        self.post(f"/d/{key}/change/", {"action": json.dumps({"kind": kind, "confirm": True, **fields})})

    def own_token(self, key):
        return self.cookies[f"privet-{key}"].value

    def own_link(self, key):
        return f"/{'h' if key == HOME else 'p'}/{self.own_token(key)}/"

    @property
    def link(self):
        return self.get("/me/").context["link"]

    @property
    def link_token(self):
        return self.cookies[LINK_COOKIE].value

    def reached(self):
        """Return the number of each row that the browser's pages show, by its key."""
        pages = {key: self.get(address) for key, address in DATA_PAGES.items()}
        return {key: page.context["stored"].pk for key, page in pages.items() if page.status_code == 200}

    def export(self):
        return self.get("/me/export.json").json()

    def upload(self, content, address="/me/load/"):
        if not isinstance(content, bytes):
            content = json.dumps(content).encode()
        # The body is encoded here, so that it can be sent again after a 307, as a browser does.
        body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("privet.json", content)})
        return self.post(address, body, f"multipart/form-data; boundary={BOUNDARY}", follow=True)

    def confirm(self, page):
        fields = {"carried": page.context["carried"], "basis": page.context["plan"].basis}
        return self.post("/me/load/", fields, follow=True)

    def delete_everything(self):
        return self.post("/me/delete/", {"listed": self.get("/me/delete/").context["fingerprint"]}, follow=True)
