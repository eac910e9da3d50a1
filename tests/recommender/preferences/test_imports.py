import json

import pytest

from recommender.base.errors import InputError
from recommender.preferences import imports
from recommender.preferences.imports import import_preferences, read_saved
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Start
from tests.recommender.domain.small_domains import PERMISSIONS, SHARING

EXCEPTION = {"scenario": {"who": "shop", "what": "voice"}, "decision": "allow"}
REORDERED_EXCEPTION = {"scenario": {"what": "voice", "who": "shop"}, "decision": "deny"}
PREFERENCES = (
    Preferences.begin(SHARING, Start(rules=[{"who": ["doctor"]}]), "lists")
    .with_switch("what", {"what": ["photos"]}, on=False)
    .with_exception(EXCEPTION["scenario"], "allow")
)


def import_changed(preferences, **changes):
    content = json.dumps(preferences.saved.plain() | changes).encode()
    return import_preferences(preferences.domain, read_saved(content))


def test_an_export_comes_back_as_it_was():
    assert import_changed(PREFERENCES).saved == PREFERENCES.saved


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 3}, "not a settings file from Privet"),
        ({"domain": "pets"}, "are for “pets”, not for “sharing”"),
        ({"layout": "table"}, "no layout “table”"),
        ({"switches": {"who": []}}, "exactly these sections: who, what"),
        ({"switches": {"who": [{}, {"who": ["shop"]}], "what": []}}, "Two rules cover the same scenario"),
        ({"switches": {"who": [{"who": []}], "what": []}}, "empty list of levels"),
        ({"switches": {"who": [{"what": ["voice"]}], "what": []}}, "“who” has settings that no switch can show"),
        ({"edits": [{"section": "who", "levels": {"what": ["voice"]}, "on": True}]}, "that no switch can show"),
        ({"edits": [{"section": "all", "levels": {}, "on": True}]}, "no section “all”"),
        ({"exceptions": [EXCEPTION, REORDERED_EXCEPTION]}, "One scenario has two exceptions"),
        ({"start": {"unsure": [{"factor": "who", "level": "bank"}]}}, "“bank” is not a level"),
        ({"start": {"rules": [{}] * 3001}}, "more than 3000 rules"),
        ({"start": {"name": "x" * 1001}}, "start.name is longer than the limit of 1000"),
        ({"start": {"profile": "x" * 1001}}, "start.profile is longer than the limit of 1000"),
        ({"start": {"profile": {"group": "x" * 20_000}}}, "start.profile is longer than the limit of 20000"),
        ({"start": {"reasons": ["x" * 20_001]}}, "start.reasons is longer than the limit of 20000"),
    ],
)
def test_what_an_export_could_not_hold_is_refused(changes, message):
    with pytest.raises(InputError, match=message):
        import_changed(PREFERENCES, **changes)


def test_an_ordered_choice_may_not_skip_a_level():
    preferences = Preferences.begin(PERMISSIONS, Start())
    with pytest.raises(InputError, match="no switch can show"):
        import_changed(preferences, switches={"all": [{"option": ["daily"]}]})


def test_a_file_that_is_too_large_is_refused_unparsed():
    with pytest.raises(InputError, match="larger than the limit of 2 MB"):
        read_saved(b"[" * (imports.MAX_BYTES + 1))
