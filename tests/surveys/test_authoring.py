import json

import pytest

from recommender.base.errors import InputError
from surveys import authoring
from surveys.draft_references import rename_level
from surveys.models import State
from tests.surveys.participation.taking_part import arrive, open_study


def test_renaming_a_level_reaches_rules_nested_levels_and_scenarios_of_its_own_factor_only():
    def build_draft(room):
        factors = [
            {"key": "thing", "nested_in": "room", "levels": [{"key": "hall", "within": room}]},
            {"key": "room", "levels": []},
        ]
        return {
            "impossible": [{"room": [room, "attic"], "thing": ["hall"]}],
            "domain": {"factors": factors, "scenarios": [["hall", room], ["hall"]]},
        }

    draft = build_draft("hall")
    rename_level(draft, "room", "hall", "lobby")
    assert draft == build_draft("lobby")


def test_a_draft_saved_from_an_old_revision_is_refused(db):
    study = open_study()
    draft = json.loads(study.draft)
    authoring.save_draft(study, draft | {"title": "First"}, study.revision)
    with pytest.raises(authoring.DraftChanged):
        authoring.save_draft(study, draft | {"title": "Second"}, study.revision)
    study.refresh_from_db()
    assert str(study) == "First"


def test_once_real_people_have_come_only_a_launch_makes_a_version(db):
    study = open_study()
    arrive(study)
    authoring.save_draft(study, json.loads(study.draft) | {"title": "Changed"}, study.revision)
    authoring.change_state(study, State.PAUSED)
    authoring.change_state(study, State.OPEN)
    assert study.versions.count() == 1
    assert authoring.launch(study).number == 2
    assert authoring.launch(study).number == 2


def test_an_open_study_cannot_become_a_draft_again(db):
    with pytest.raises(InputError, match="cannot go to that state"):
        authoring.change_state(open_study(), State.DRAFT)


@pytest.mark.parametrize("position", [-1, 1])
def test_a_condition_that_the_draft_lacks_has_no_preview(db, position):
    with pytest.raises(InputError, match="no such condition"):
        authoring.start_preview(open_study(), position, "token")
