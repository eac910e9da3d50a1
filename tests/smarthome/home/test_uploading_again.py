import pytest
import yaml

from recommender.base.errors import InputError
from smarthome.automations.structure import Hints
from smarthome.configuration.loading import load_files
from smarthome.home.configured import merge_homes, read_home
from smarthome.home.devices import HomeDevice
from smarthome.home.routines import Routine
from tests.smarthome.samples import AT_SEVEN, LIGHT, LOCK, UNLOCK, automation, call, configuration_of


def written(alias, **fields):
    return automation(AT_SEVEN, LIGHT, alias=alias) | fields


def upload(name, *automations):
    return read_home(load_files({name: yaml.safe_dump(list(automations)).encode()}))


def list_aliases(home):
    return sorted(kept.alias for kept in home.automations)


def test_an_automation_is_replaced_by_its_id_whatever_its_file_and_alias():
    home = upload("automations.yaml", written("Old name", id="1"), written("No id"), written("Other", id="2"))
    home = home.with_changes(hints={"Old name": Hints(frequency="daily")})
    home = merge_homes(home, upload("automations (1).yaml", written("New name", id="1"), written("No id")))
    assert list_aliases(home) == ["New name", "No id", "Other"]
    assert home.hints == {"New name": Hints(frequency="daily")}


def test_automations_with_one_alias_and_different_ids_both_stay():
    home = merge_homes(upload("a.yaml", written("Same", id="1")), upload("b.yaml", written("Same", id="2")))
    assert list_aliases(home) == ["Same", "Same (2)"]


def test_a_whole_configuration_replaces_every_upload_and_keeps_what_the_person_said():
    stated = {"light.hall": HomeDevice(kind="other", room="kitchen")}
    home = upload("gone.yaml", written("Gone")).with_changes(stated=stated, dismissed=["abc"])
    home = Routine(name="Routine", when="voice", actions=("lock off",), room="kitchen").add_to_home(home)
    home = merge_homes(home, read_home(configuration_of({"automation": [written("New")]})))
    assert list_aliases(home) == ["New", "Routine"]
    assert home.devices["light.hall"].kind == "other"
    assert home.dismissed == ("abc",)


SURROUNDINGS = {
    "script": {"let_in": {"sequence": [UNLOCK]}},
    "lock": [{"platform": "group", "name": "All", "entities": [LOCK]}],
    "group": {"us": ["person.kim", "person.sam"]},
    "notify": [{"platform": "group", "name": "family", "services": [{"action": "telegram"}]}],
    "template": [{"switch": [{"name": "Buzzer", "turn_on": [UNLOCK], "turn_off": []}]}],
    "homeassistant": {"customize": {"switch.plug": {"friendly_name": "Oven"}}},
}


def read_whole(*automations):
    return read_home(configuration_of(SURROUNDINGS | {"automation": list(automations)}))


@pytest.mark.parametrize("is_new", [False, True])
@pytest.mark.parametrize(
    ("step", "name"),
    [
        ({"action": "script.let_in"}, "script"),
        ({"if": {"condition": "state", "entity_id": "group.us", "state": "home"}, "then": UNLOCK}, "group.us"),
        (call("lock.unlock", "lock.all"), "lock.all"),
        ({"action": "notify.family", "data": {"message": "Hi"}}, "notify.family"),
        (call("switch.turn_on", "switch.buzzer"), "switch.buzzer"),
    ],
)
def test_a_file_that_leans_on_the_rest_of_its_configuration_is_refused(step, name, is_new):
    leaning = automation(AT_SEVEN, step, alias="Leaning")
    home = read_whole(written("Other") if is_new else leaning)
    with pytest.raises(InputError, match=f"“Leaning” uses.* {name}.* whole configuration folder"):
        merge_homes(home, upload("automations.yaml", leaning))


def test_a_script_is_not_replaced_behind_the_back_of_its_other_callers():
    home = read_whole(automation(AT_SEVEN, {"action": "script.let_in"}, alias="Caller"))
    package = {"script": {"let_in": {"sequence": [LIGHT]}}, "automation": [written("Other")]}
    with pytest.raises(InputError, match=r"script\.let_in, which “Caller”"):
        merge_homes(home, read_home(load_files({"package.yaml": yaml.safe_dump(package).encode()})))


def test_a_file_that_stands_alone_replaces_by_id_and_what_is_known_of_devices_stays():
    heating = automation(AT_SEVEN, call("switch.turn_on", "switch.plug")) | {"id": "1"}
    home = merge_homes(read_whole(heating), upload("automations.yaml", heating | {"alias": "Renamed"}))
    assert list_aliases(home) == ["Renamed"]
    assert home.facts["switch.plug"].name == "Oven"
