"""Which answers count as usable, and what a withdrawal does to a data set that is being made."""

import pytest

from recommender.base.errors import InputError
from surveys import authoring
from surveys.models import Participation
from tests.webapp.studies.exporting import make_data_set
from tests.webapp.studies.helpers import Person, launch_changes, open_study
from webapp.lab import datasets
from webapp.lab.models import DataSet
from webapp.studies import data_deletion
from webapp.studies.usable_answers import read_usable_answers


def add_finishers(study, count):
    for _ in range(count):
        Person(study).consent().finish()


def test_a_study_that_was_never_opened_has_no_answers(db):
    study = authoring.create(authoring.read_template("public"))
    with pytest.raises(InputError, match="not been opened"):
        read_usable_answers(study)


def test_people_from_a_version_with_other_conditions_are_left_out_with_a_note(researcher):
    study = open_study(researcher)
    add_finishers(study, 1)
    launch_changes(study, conditions=[{"key": "framing", "levels": ["neutral"]}])
    add_finishers(study, 1)
    with pytest.raises(InputError, match=r"at least two usable participants\. .* than the latest: 1\.$"):
        make_data_set(study, researcher.user)


@pytest.fixture
def first_person_withdraws_meanwhile(monkeypatch):
    """The withdrawal comes after the answers were read, and before the data set is saved."""
    draft = datasets.build_unsaved

    def withdraw_and_draft(*arguments):
        data_deletion.withdraw(Participation.objects.first())
        return draft(*arguments)

    monkeypatch.setattr(datasets, "build_unsaved", withdraw_and_draft)


def test_someone_who_withdraws_meanwhile_is_not_in_the_data_set(researcher, first_person_withdraws_meanwhile):
    study = open_study(researcher)
    add_finishers(study, 3)
    make_data_set(study, researcher.user)
    names = list(Participation.objects.values_list("name", flat=True))
    assert set(DataSet.objects.get().decisions.participants) == set(names[1:])


def test_no_data_set_is_left_if_too_few_remain(researcher, first_person_withdraws_meanwhile):
    study = open_study(researcher)
    add_finishers(study, 2)
    with pytest.raises(InputError, match="at least two"):
        make_data_set(study, researcher.user)
    assert not DataSet.objects.exists()
