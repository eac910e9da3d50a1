"""What a participant's page costs the database, and which sources it may load."""

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.surveys.samples import SMALL
from tests.webapp.studies.helpers import Person, open_study


def test_answering_a_page_and_getting_the_next_takes_six_statements(researcher):
    person = Person(open_study(researcher)).consent()
    with CaptureQueriesContext(connection) as queries:
        person.answer(decision="first")
    verbs = [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
    assert verbs == ["SELECT", "SELECT", "INSERT", "UPDATE", "SELECT", "UPDATE"]


def test_only_the_page_with_a_video_may_load_media(researcher):
    film = {"key": "film", "title": "Film", "video": "https://videos.example.invalid/a.mp4", "transcript": "Hello."}
    person = Person(open_study(researcher, pages=[film, *SMALL["pages"]])).consent()
    with_video = Client().get(person.url)["Content-Security-Policy"].split("; ")
    without_video = Client().get(person.answer().url)["Content-Security-Policy"].split("; ")
    assert set(with_video) == {*without_video, "media-src https://videos.example.invalid"}
    assert "default-src 'none'" in without_video
    assert not any("media-src" in directive for directive in without_video)
