"""Reading people in batches gives what reading each alone does."""

from surveys.models import Participation
from surveys.participation import bulk_reading
from tests.webapp.people import Researcher
from tests.webapp.studies.helpers import Person, launch_changes, open_study


def test_each_person_has_their_own_answers_changes_and_version(db, monkeypatch, django_assert_num_queries):
    study = open_study(Researcher("ada"))
    Person(study).consent().finish("Très “bien”")
    Person(study).consent()
    launch_changes(study, title="Second")
    Person(study).consent().answer(decision="second")
    study.participations.last().changes.create(page="settings", seconds=1, action={}, allowed_share=0)

    def describe(person):
        return person.name, person.version.number, person.saved_answers, person.saved_changes

    expected = list(map(describe, Participation.objects.all()))
    monkeypatch.setattr(bulk_reading, "PEOPLE_PER_BATCH", 2)
    # One for the people, and in each of two batches one each for the new version, the changes and the answers.
    with django_assert_num_queries(7):
        assert list(map(describe, bulk_reading.read_people(Participation.objects.all()))) == expected
    assert [len(answers) for _name, _number, answers, _changes in expected] == [3, 0, 1]
