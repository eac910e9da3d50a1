import yaml

from smarthome.automations.structure import Hints
from smarthome.configuration.loading import load_files
from smarthome.home.configured import merge_homes, read_home
from smarthome.home.devices import HomeDevice
from smarthome.home.routines import Routine
from tests.smarthome.samples import AT_SEVEN, LIGHT, automation, configuration_of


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
