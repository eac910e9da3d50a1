import io
import json
import zipfile

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from recommender.base.errors import InputError
from smarthome.configuration import blueprints
from smarthome.configuration.folders import MemoryFolder
from smarthome.configuration.loading import load_files, load_folder, load_paths
from smarthome.configuration.written_values import Hidden, Place, find_place
from tests.samples import BOMB
from tests.smarthome.samples import configuration_of


def write_automation(alias):
    return f"alias: {alias}\ntriggers: []\nactions: []\n"


def write_list(*aliases):
    return "".join(f"- alias: {alias}\n  triggers: []\n  actions: []\n" for alias in aliases)


SPLIT = {
    "configuration.yaml": (
        "homeassistant:\n  packages: !include_dir_named packages\n"
        "automation: !include automations.yaml\n"
        "automation one each: !include_dir_list each/\n"
        "automation merged: !include_dir_merge_list /config/merged\n"
        "script: !include_dir_merge_named scripts\n"
        "frontend:\n  themes: !include nowhere.yaml\n"
    ),
    "automations.yaml": write_list("Editor", "Second"),
    "each/deep/er.yaml": write_automation("Each"),
    "each/.hidden.yaml": write_automation("Hidden"),
    "each/other.yml": write_automation("Wrong ending"),
    "each/empty.yaml": "",
    "merged/a.yaml": write_list("Merged"),
    "packages/doors.yaml": "automation: !include ../parts/doors.yaml\nscript: {shut: {sequence: []}}",
    "packages/secrets.yaml": "not: [valid",
    "parts/doors.yaml": write_list("Package"),
    "scripts/a.yaml": "wake: {sequence: []}",
    "unused.yaml": "not: [valid",
}
ALIASES = ["Package", "Editor", "Second", "Each", "Merged"]


def list_aliases(configuration):
    return [automation["alias"] for automation in configuration.list_entries("automation")]


def write_folder(root, files):
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    return root


def pack(files, compression=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", compression) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return packed.getvalue()


def test_includes_and_packages_are_followed_as_home_assistant_does(tmp_path):
    configuration = load_paths([write_folder(tmp_path, SPLIT)])
    assert list_aliases(configuration) == ALIASES
    assert set(configuration.definitions.scripts) == {"script.shut", "script.wake"}
    assert find_place(configuration.list_entries("automation")[2]) == Place(file="automations.yaml", line=4)
    assert configuration.unread == []
    assert configuration.is_whole


@pytest.mark.parametrize("name_member", [str, "backup/config/{}".format, lambda path: f"c/{path}".replace("/", "\\")])
def test_a_zip_reads_like_its_folder(name_member):
    files = {name_member(path): text for path, text in SPLIT.items()}
    files["zigbee2mqtt/configuration.yaml"] = "homeassistant: true"
    configuration = load_files({"Home.ZIP": pack(files)})
    assert list_aliases(configuration) == ALIASES
    assert find_place(configuration.list_entries("automation")[0]).file == "parts/doors.yaml"


def test_a_missing_or_broken_file_is_named_and_the_rest_is_read():
    main = "automation a: !include gone.yaml\nautomation b: !include broken.yaml\nautomation: !include fine.yaml"
    configuration = configuration_of(main, **{"broken.yaml": "a: 1\n\tb: 2", "fine.yaml": write_list("Fine")})
    assert [entry.file for entry in configuration.unread] == ["gone.yaml", "broken.yaml"]
    assert "Line 2" in configuration.unread[1].reason
    assert list_aliases(configuration) == ["Fine"]


def test_a_missing_directory_of_automations_is_not_taken_for_an_empty_one():
    configuration = configuration_of("automation: !include_dir_merge_list gone")
    assert [entry.file for entry in configuration.unread] == ["gone"]


def test_secrets_and_credentials_are_never_opened():
    opened = []

    class WatchedFolder(MemoryFolder):
        def read(self, path, limit):
            opened.append(path)
            return super().read(path, limit)

    private = ["secrets.yaml", ".storage/auth", "key.json", "home-assistant_v2.db"]
    main = "".join(f"a{number}: !include {path}\n" for number, path in enumerate(private)) + "b: !secret pin"
    entries = [{"domain": "hue", "title": "TOKEN", "data": {"key": "TOKEN"}, "options": {"key": "TOKEN"}}]
    files = dict.fromkeys(private, b"pin: TOKEN") | {"configuration.yaml": main.encode()}
    files[".storage/core.config_entries"] = json.dumps({"data": {"entries": entries}}).encode()
    configuration = load_folder(WatchedFolder(files), "config")
    assert not set(opened) & set(private)
    assert "TOKEN" not in repr(configuration)
    assert "hue" in repr(configuration)
    assert configuration.sections["b"][0].name == "pin"


def double_includes(levels):
    files = {f"{level}.yaml": f"[!include {level + 1}.yaml, !include {level + 1}.yaml]" for level in range(levels)}
    return files | {"configuration.yaml": "a: !include 0.yaml", f"{levels}.yaml": "[" + "a," * 100 + "]"}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"configuration.yaml": "a: !include ../b.yaml"}, "configuration.yaml: Line 1 .* outside the folder"),
        ({"configuration.yaml": "a: !include_dir_list /etc"}, "outside the folder"),
        ({"configuration.yaml": "a: !include b.yaml", "b.yaml": "!include configuration.yaml"}, "b.yaml: .* cycle"),
        ({"configuration.yaml": "a: !include_dir_named ."}, "cycle"),
        ({"configuration.yaml": "a: !include b.yaml", "b.yaml": BOMB}, "b.yaml: .*aliases written out"),
        (double_includes(18), "includes and aliases written out"),
        (double_includes(30), "more than 20 files deep"),
        ({"configuration.yaml": "#" * 5 * 2**20}, "configuration.yaml: .* limit of 4 MB"),
        ({"configuration.yaml": "", "../up.yaml": ""}, "leads out of the folder"),
        ({"a/configuration.yaml": "automation:", "b/configuration.yaml": "automation:"}, "several configurations"),
        ({"configuration.yaml": "automation: !include a.yaml", "a.yaml": "- ["}, "a.yaml: This is not valid YAML"),
        ({"notes.txt": ""}, "holds no configuration.yaml"),
    ],
    ids=range(12),
)
def test_what_escapes_or_multiplies_is_refused_with_its_file(files, message):
    with pytest.raises(InputError, match=message):
        load_files({"home.zip": pack(files)})


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"PK\3\4 and no more", "damaged"), (pack(SPLIT, zipfile.ZIP_BZIP2), "unusual way")],
    ids=range(2),
)
def test_a_zip_that_cannot_be_unpacked_safely_is_refused(content, message):
    with pytest.raises(InputError, match=f"home.zip: .*{message}"):
        load_files({"home.zip": content})


@pytest.mark.parametrize(
    ("link", "target"), [("automations.yaml", "automations.yaml"), ("each", "each"), ("each/deep", "each/deep")]
)
def test_a_link_is_not_followed(tmp_path, link, target):
    outside = write_folder(tmp_path / "outside", SPLIT)
    home = write_folder(tmp_path / "home", {path: SPLIT[path] for path in SPLIT if not path.startswith(link)})
    (home / link).parent.mkdir(exist_ok=True)
    (home / link).symlink_to(outside / target)
    with pytest.raises(InputError, match="is a link"):
        load_paths([home])


def test_a_link_in_a_zip_is_not_followed():
    link = zipfile.ZipInfo("automations.yaml")
    link.external_attr = 0o120777 << 16
    with pytest.raises(InputError, match="is a link"):
        load_files({"home.zip": pack({"configuration.yaml": "automation: !include automations.yaml", link: "/a"})})


def test_chosen_files_are_told_apart_and_each_is_read_once(tmp_path):
    files = {
        "main.yaml": "automation: !include mine.yaml",
        "mine.yaml": write_list("Mine"),
        "helpers.yaml": "input_boolean: {guests: }",
        "scripts.yaml": "wake: {sequence: []}",
        "scenes.yaml": "- {name: Büro Licht, entities: {light.a: on}}",
        "groups.yaml": "family: {entities: [person.a]}",
        "secrets.yaml": "not: [valid",
    }
    write_folder(tmp_path, files)
    configuration = load_paths([tmp_path / name for name in files])
    assert list_aliases(configuration) == ["Mine"]
    assert list(configuration.definitions.scripts) == ["script.wake"]
    assert list(configuration.definitions.scenes) == ["scene.buro_licht"]
    assert configuration.definitions.groups["group.family"].members == ("person.a",)
    assert not configuration.is_whole


def test_a_blueprint_is_filled_in_with_inputs_and_defaults():
    blueprint = (
        "blueprint:\n  input:\n    door:\n    more:\n      input:\n        wait: {default: 5}\n"
        "mode: restart\nactions:\n  - {delay: !input wait}\n  - {action: lock.unlock, target: !input door}\n"
    )
    use = {"alias": "Mine", "use_blueprint": {"path": "me/open.yaml", "input": {"door": {"entity_id": "lock.a"}}}}
    missing = {"use_blueprint": {"path": "../../configuration.yaml"}}
    configuration = configuration_of(
        {"automation": [use, missing]}, **{"blueprints/automation/me/open.yaml": blueprint}
    )
    filled, unfilled = configuration.list_entries("automation")
    assert filled["actions"] == [{"delay": "5"}, {"action": "lock.unlock", "target": {"entity_id": "lock.a"}}]
    assert find_place(filled).file == "configuration.yaml"
    assert find_place(filled["actions"][1]) == Place(file="blueprints/automation/me/open.yaml", line=10)
    assert unfilled == missing


def test_uses_of_blueprints_past_the_limit_are_left_unfilled_and_the_rest_is_read(monkeypatch):
    monkeypatch.setattr(blueprints, "MAX_VALUES", 5)
    uses = [{"use_blueprint": {"path": "a.yaml"}} for _use in range(3)]
    files = {"blueprints/automation/a.yaml": "blueprint: {}\nactions: [{delay: 1}]"}
    configuration = configuration_of({"automation": uses}, **files)
    assert ["actions" in entry for entry in configuration.list_entries("automation")] == [True, False, False]
    assert [entry.file for entry in configuration.unread] == list(files)


def test_a_helper_has_the_id_that_the_registry_gives_it():
    main = {"template": [{"binary_sensor": [{"name": "Anyone in", "unique_id": "u1", "state": "{{ 1 }}"}]}]}
    entry = {"entity_id": "binary_sensor.renamed", "platform": "template", "unique_id": "u1"}
    assert list(configuration_of(main).definitions.templates) == ["binary_sensor.anyone_in"]
    registered = configuration_of(main, **{".storage/core.entity_registry": {"entities": [entry]}})
    assert list(registered.definitions.templates) == ["binary_sensor.renamed"]


TEXTS = st.text(st.characters(codec="utf-8", exclude_categories=["Cc"]), max_size=8).filter(lambda text: text != "<<")
VALUES = st.recursive(st.none() | TEXTS, lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=12)


@given(VALUES, st.booleans())
def test_any_value_loads_as_pyyaml_wrote_it(value, is_flow_style):
    text = yaml.safe_dump({"first": value, "again": value}, default_flow_style=is_flow_style)
    sections = configuration_of(text).sections
    assert sections["first"] == sections["again"] == [value]
    assert not isinstance(sections["first"][0], Hidden)
