"""A visitor with a device that asks for decisions."""

from tests.webapp.people import SCENARIO, Visitor, api

TO_MAKER = SCENARIO | {"storage": "remote"}
TO_OTHERS = SCENARIO | {"storage": "third_party"}


class Owner(Visitor):
    @classmethod
    def begin(cls):
        """Someone who allows everything, but wants to be asked before camera data leaves the home."""
        owner = cls.choosing("household", "allow-all")
        owner.send(kind="cell", levels={"what": ["camera"], "storage": ["remote"]}, choice="ask")
        return owner.connect()

    def connect(self):
        self.device = api("POST", "preferences/me/devices", {"name": "Hub"}, self.token).json()["token"]
        return self

    def send(self, **action):
        return api("POST", "preferences/me/changes", action, self.token)

    def ask(self, scenario):
        return api("POST", "decisions", {"scenario": scenario}, self.device).json()

    def questions(self):
        return api("GET", "preferences/me/questions", token=self.token).json()["questions"]
