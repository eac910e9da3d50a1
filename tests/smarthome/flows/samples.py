"""Homes that send something, and what their reports say of it."""

from recommender.builtin import load_bundle
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Start
from smarthome.checks.inspection import Inspection
from smarthome.home.configured import read_home
from smarthome.home.document import Home
from tests.smarthome.samples import AT_SEVEN, automation, configuration_of

WHERE = "Kim is at {{ states('person.kim') }}"


def allowing(*places):
    return Preferences.begin(load_bundle("household").domain, Start(rules=[{"storage": list(places)}]))


NO_SHARING = allowing("local", "remote")


def do(service, **data):
    return {"action": service, "data": data}


def home_with(*steps, trigger=AT_SEVEN, storage=None, **sections):
    """Read a folder that has these sections, and one automation with these steps."""
    files = {f".storage/{name}": data for name, data in (storage or {}).items()}
    sections.setdefault("automation", [automation(trigger, *steps)] if steps else [])
    return read_home(configuration_of(sections, **files))


def registry(**platforms):
    """Return an entity registry. In a keyword, two underscores stand for the dot."""
    entries = [{"entity_id": key.replace("__", "."), "platform": platform} for key, platform in platforms.items()]
    return {"core.entity_registry": {"entities": entries}}


def report_of(home, preferences=NO_SHARING):
    return Inspection(home).report(preferences)


def leaving(home):
    return [(line.data, line.destination, line.recipient) for line in report_of(home).leaving]


def findings_about_data(home, preferences=NO_SHARING):
    policies = ("preferences", "public-pictures", "public-posts", "pictures-outside")
    return [finding for finding in report_of(home, preferences).findings if finding.policy in policies]


def snapshot(path, camera="camera.hall"):
    return do("camera.snapshot", entity_id=camera, filename=path)


def rate(home):
    stored = Home.model_validate_json(home.to_json())
    return [(finding.severity, finding.entities) for finding in findings_about_data(stored)]
