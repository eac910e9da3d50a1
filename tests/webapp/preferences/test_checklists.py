"""The pages that lead to settings for a checklist, tried on the built-in fitness domain."""

import pytest

from tests.webapp.people import Visitor, text
from tests.webapp.preferences.answering import address, find_link, list_answers, parse, press, press_all
from webapp.preferences.models import PublishedSet, StoredPreferences

MOST_PRIVATE = {"phone": "minimal", "in_app": "anonymous", "fitness": "strict", "sharing": "health-focused"}
MOST_PRIVATE_PICKS = ["Choose Minimal", "Choose Anonymous", "Choose Strict", "Choose Health"]


@pytest.fixture
def newcomer(site):
    return Visitor.of("fitness")


def test_picking_shows_only_the_subprofiles_of_the_next_group(newcomer):
    page = press_all(newcomer, newcomer.page("pick/"), *MOST_PRIVATE_PICKS[:2])
    assert address(page) == "/d/fitness/pick/?step=3"
    assert list_answers(page) == ["Choose Strict", "Choose Unconcerned"]


def test_nothing_is_stored_until_the_proposal_is_taken(newcomer):
    page = press_all(newcomer, newcomer.page("pick/"), *MOST_PRIVATE_PICKS)
    assert not StoredPreferences.objects.exists()
    press(newcomer, page, "Use these settings")
    assert newcomer.settings()["profile"] == MOST_PRIVATE


def test_a_skipped_question_gives_the_most_private_subprofile(newcomer):
    page = press_all(newcomer, newcomer.page("direct/"), "Allow", "Skip", "Skip", "Don’t allow")
    assert address(page) == "/d/fitness/direct/?after=4"
    assert page.context["preferences"].saved.start.profile == MOST_PRIVATE | {"phone": "unconcerned"}


def test_the_skip_button_overrides_what_was_typed(newcomer):
    page = press(newcomer, newcomer.page("indirect/"), "Yes")
    page = press(newcomer, page, "Skip", answer=["99", "skip"])
    assert address(page) == "/d/fitness/indirect/?step=3"


@pytest.mark.parametrize(
    ("way", "first", "answer", "named"),
    [
        ("pick/", "Choose Minimal", "unknown", "There is no profile “unknown”"),
        ("direct/", "Allow", "2", "not one of the answers"),
        ("indirect/", "Yes", "99", "must be a number from 1 to 7"),
        ("indirect/", "Yes", "nan", "must be a number from 1 to 7"),
    ],
)
def test_an_answer_that_does_not_fit_is_asked_for_again(newcomer, way, first, answer, named):
    page = press(newcomer, newcomer.page(way), first)
    page = press(newcomer, page, "", answer=answer)
    assert address(page) == f"/d/fitness/{way}?step=2"
    assert named in text(page)


@pytest.mark.parametrize(("way", "taps"), [("direct/", ["Allow"] * 4), ("pick/", MOST_PRIVATE_PICKS)])
def test_an_answer_past_the_last_question_is_refused(newcomer, way, taps):
    result = press_all(newcomer, newcomer.page(way), *taps)
    page = newcomer.post(f"/d/fitness/{way}", {"sheet": result.context["sheet"], "answer": "0"}, follow=True)
    assert address(page) == f"/d/fitness/{way}?after=4"
    assert "nothing more to answer" in text(page)


def test_there_is_no_result_before_the_last_answer(newcomer):
    second = press(newcomer, newcomer.page("pick/"), "Choose Minimal")
    assert address(newcomer.page("pick/", after=1)) == "/d/fitness/pick/?step=2"
    press(newcomer, second, "Choose", take="")
    assert not StoredPreferences.objects.exists()


def test_answers_for_a_replaced_set_are_dropped(newcomer):
    second = press(newcomer, newcomer.page("direct/"), "Allow")
    published = PublishedSet.objects.get(domain__key="fitness")
    published.document = published.profile_set.with_changes(direct=published.profile_set.direct[::-1]).model_dump_json()
    published.save()
    for page in (newcomer.page("direct/", step=2), press(newcomer, second, "Allow")):
        assert address(page) == "/d/fitness/direct/"
        assert "they start again" in text(page)


def test_the_way_back_shows_the_last_answer_and_lets_it_be_changed(newcomer):
    third = press_all(newcomer, newcomer.page("direct/"), "Allow", "Don’t allow")
    second = newcomer.get(find_link(third, "Back"))
    assert list_answers(second) == ["Allow", "Don’t allow Your answer", "Skip"]
    result = press_all(newcomer, second, "Allow", "Skip", "Skip")
    assert result.context["preferences"].saved.start.profile["in_app"] == "unconcerned"


def test_the_answers_of_one_way_do_not_count_in_another(newcomer):
    press(newcomer, newcomer.page("direct/"), "Allow")
    assert "no longer here" in parse(newcomer.page("indirect/", step=2)).findtext(".//h1")


@pytest.mark.parametrize(
    ("key", "path"),
    [("household", "pick/"), ("household", "direct/"), ("fitness", "interview/"), ("fitness", "ask-me-more/")],
)
def test_a_way_that_a_domain_does_not_have_leads_to_its_first_page(site, key, path):
    assert address(Visitor.of(key).page(path)) == f"/d/{key}/"
