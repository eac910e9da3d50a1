import json

import pytest

from recommender.base.errors import InputError
from surveys.definitions.stored_definitions import find_current_refusal, read_draft, read_stored
from tests.surveys.samples import SMALL, changed

WITH_MARKUP = SMALL | {"consent": "Do <b>you</b> agree?"}


def test_a_launched_version_is_read_although_it_would_be_refused_today():
    document = json.dumps(WITH_MARKUP | {"version": 2})
    assert read_stored(document).consent == "Do <b>you</b> agree?"
    assert "</b>" in find_current_refusal(document)
    assert find_current_refusal(json.dumps(SMALL)) == ""


def test_a_draft_escapes_the_newer_checks_only_in_the_first_format():
    assert read_draft(json.dumps(WITH_MARKUP)).consent == "Do <b>you</b> agree?"
    with pytest.raises(InputError, match="just as it is typed"):
        read_draft(json.dumps(WITH_MARKUP | {"version": 2}))


def test_a_stored_definition_still_has_to_be_whole():
    with pytest.raises(InputError, match="minutes"):
        read_stored(json.dumps(SMALL | {"minutes": 0}))


@pytest.mark.parametrize(("version", "labels"), [(1, ()), (2, ("No", "Yes"))])
def test_the_first_format_never_showed_the_labels_of_a_scale(version, labels):
    scale = {"key": "trust", "text": "Trust it?", "points": 2, "options": ["No", "Yes"]}
    study = changed(SMALL, "pages.1.questions", [scale]) | {"version": version}
    assert read_stored(json.dumps(study)).pages[1].questions[0].options == labels
