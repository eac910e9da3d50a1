"""The interview's pages: how answers travel, and the result."""

import random
import time
from types import SimpleNamespace

import pytest
from django.http import HttpResponse

from recommender.base.errors import InputError
from recommender.builtin import load_bundle
from recommender.domain.domains import Domain
from recommender.preferences.interview.interviews import MAX_QUESTIONS
from tests.webapp.people import SCENARIO, Visitor, text
from tests.webapp.preferences.answering import address, find_link, list_answers, parse, press, press_all
from webapp.common.models import SentForm
from webapp.preferences.models import Contribution, StoredPreferences
from webapp.preferences.questionnaires.answer_sheet import COOKIE_NAME, LIFETIME, AnswerSheet
from webapp.preferences.questionnaires.interview_codes import decode_answer, encode_answer

pytestmark = pytest.mark.usefixtures("site")

HOME = "Stay in my home"
MAKER = "To the maker"
OTHERS = "To other companies"
TAKE = "Use these settings"


@pytest.fixture
def newcomer():
    return Visitor.of("household")


def answer(visitor, *buttons):
    return press_all(visitor, visitor.page("interview/"), *buttons)


def read_progress(page):
    (bar,) = parse(page).xpath("//*[@role='progressbar']")
    return int(bar.get("aria-valuenow")), int(bar.get("aria-valuemax"))


def list_decisions(page):
    return [answer.decision for answer in page.context["preferences"].saved.answers]


@pytest.mark.parametrize(
    ("key", "button"), [("household", MAKER), ("household", "Skip"), ("public", "Don’t allow"), ("public", "Allow")]
)
def test_five_questions_leave_only_their_numbers_in_addresses_and_titles(key, button):
    visitor = Visitor.of(key)
    page = visitor.page("interview/")
    addresses = []
    for number in range(1, 6):
        assert read_progress(page) == (number, 5)
        assert parse(page).findtext(".//title").split()[:4] == ["Question", str(number), "of", "5"]
        page = press(visitor, page, button)
        addresses += [url.removeprefix(f"/d/{key}/interview/") for url, _status in page.redirect_chain]
    assert addresses == ["?step=2", "?step=3", "?step=4", "?step=5", "?after=5"]
    assert not StoredPreferences.objects.exists()
    assert not SentForm.objects.exists()
    assert address(press(visitor, page, TAKE)) == f"/d/{key}/settings/"
    assert visitor.cookies[COOKIE_NAME].value == ""


@pytest.mark.parametrize(("button", "allowed_count"), [("Not at all", 0), (HOME, 1), (MAKER, 2), (OTHERS, 3)])
def test_one_tap_answers_every_step(newcomer, button, allowed_count):
    first = newcomer.page("interview/")
    second = press(newcomer, first, button)
    press(newcomer, newcomer.get(find_link(second, "That’s enough")), TAKE)
    decisions = [newcomer.decision(step) for step in first.context["question"].steps]
    assert decisions == ["allow"] * allowed_count + ["deny"] * (3 - allowed_count)


def test_a_form_that_is_sent_twice_is_one_answer(newcomer):
    first = newcomer.page("interview/")
    press(newcomer, first, HOME)
    assert read_progress(press(newcomer, first, HOME)) == (2, 5)


def test_each_tab_keeps_its_own_answers(newcomer):
    careful = answer(newcomer, "Not at all")
    relaxed = answer(newcomer, OTHERS)
    for _ in range(4):
        careful = press(newcomer, careful, "Not at all")
        relaxed = press(newcomer, relaxed, OTHERS)
    assert set(list_decisions(relaxed)) == {"allow"}
    press(newcomer, careful, TAKE)
    assert {answer.decision for answer in StoredPreferences.objects.get().preferences.saved.answers} == {"deny"}


def test_going_back_keeps_the_later_answers_until_one_is_changed(newcomer):
    answer(newcomer, HOME, MAKER, MAKER)
    second = newcomer.page("interview/", step=2)
    (marked,) = [words for words in list_answers(second) if "Your answer" in words]
    assert marked.startswith(MAKER)
    assert read_progress(newcomer.page("interview/", step=4)) == (4, 5)
    press(newcomer, second, HOME)
    page = newcomer.page("interview/", step=4)
    assert read_progress(page) == (3, 5)
    assert "changed an earlier answer" in text(page)


def test_a_new_start_shows_nothing_of_earlier_answers(newcomer):
    answer(newcomer, HOME)
    assert "Your answer" not in text(newcomer.page("interview/"))


def test_expired_answers_are_explained_and_an_open_page_still_works(newcomer, monkeypatch):
    second = answer(newcomer, HOME)
    later = time.time() + LIFETIME.total_seconds() + 1
    monkeypatch.setattr("django.core.signing.time", SimpleNamespace(time=lambda: later))
    assert "no longer here" in text(newcomer.page("interview/", step=2))
    assert read_progress(press(newcomer, second, HOME)) == (3, 5)


@pytest.mark.parametrize(
    "query", [{"a": "0-0-0-0-0-allow", "n": 3, "care": 80}, {"step": "x"}, {"after": "-1"}, {"step": "9" * 5000}]
)
def test_an_old_or_damaged_address_leads_to_a_clean_start(newcomer, query):
    page = newcomer.page("interview/", **query)
    assert address(page) == "/d/household/interview/"
    assert read_progress(page) == (1, 5)


@pytest.mark.parametrize("fields", [{"answer": "9-9-9-9-9:1"}, {"answer": ""}, {"sheet": "x"}, {"asking": "always"}])
def test_a_damaged_form_records_nothing(newcomer, fields):
    assert read_progress(press(newcomer, newcomer.page("interview/"), HOME, **fields)) == (1, 5)


def test_more_questions_come_in_rounds_of_three(newcomer):
    page = newcomer.get(find_link(answer(newcomer, *[MAKER] * 5), "Ask me more"))
    for number in (1, 2, 3):
        assert read_progress(page) == (number, 3)
        page = press(newcomer, page, MAKER)
    assert address(page) == "/d/household/interview/?after=8"
    assert len(list_decisions(page)) == 8 * 3


def test_asking_more_often_allows_less_and_is_saved(newcomer):
    usual = answer(newcomer, HOME, MAKER, OTHERS, HOME, MAKER)
    more = press(newcomer, usual, "More often")
    assert address(more) == address(usual)
    assert more.context["preferences"].asking.size > usual.context["preferences"].asking.size
    assert "Privet is unsure" in text(more)
    press(newcomer, more, TAKE)
    assert StoredPreferences.objects.get().preferences.saved == more.context["preferences"].saved


def test_a_domain_without_data_says_so(newcomer):
    assert "not measured on real people" in text(answer(newcomer, *[MAKER] * 5))


def test_research_is_offered_only_with_answers_and_someone_to_use_them(newcomer, request):
    assert "contribute" not in text(answer(newcomer, *[MAKER] * 5))
    request.getfixturevalue("administrator")
    assert "contribute" not in text(answer(newcomer, *["Skip"] * 5))
    result = answer(newcomer, *[MAKER] * 5)
    assert 'name="contribute"' in text(result)
    press(newcomer, result, TAKE, contribute="on")
    assert len(Contribution.objects.get().answers) == 5 * 3


def test_someone_with_settings_sees_the_change_and_agrees_only_to_that(visitor):
    result = answer(visitor, *[OTHERS] * 5)
    assert "would replace your present settings" in text(result)
    assert "cannot be taken back" in text(result)
    visitor.change("exception", scenario=SCENARIO, decision="deny")
    again = press(visitor, result, TAKE)
    assert "nothing was saved yet" in text(again)
    assert visitor.settings()["profile"] == "no-tracking"
    press(visitor, again, TAKE)
    assert StoredPreferences.objects.get().preferences.saved.start.guessed


def test_asking_more_later_goes_on_from_the_answers_and_keeps_what_was_set_by_hand(newcomer):
    press(newcomer, answer(newcomer, *[MAKER] * 5), TAKE)
    newcomer.change("cell", levels={"what": ["tv"], "storage": ["local"]}, choice="block")
    before = StoredPreferences.objects.get().preferences.saved
    page = newcomer.page("ask-me-more/")
    assert read_progress(page) == (1, 3)
    press_all(newcomer, page, MAKER, MAKER, MAKER, TAKE)
    after = StoredPreferences.objects.get().preferences.saved
    assert len({frozenset(answer.scenario.items()) for answer in after.answers}) == 8 * 3
    assert before.blocks[-1] in after.blocks
    assert newcomer.decision(SCENARIO | {"what": "tv", "who": "lighting"}) == "deny"


def test_asking_more_offers_nothing_that_the_person_has_blocked(newcomer):
    press(newcomer, answer(newcomer, *[OTHERS] * 5), TAKE)
    newcomer.change("cell", levels={"storage": ["third_party"]}, choice="block")
    question = newcomer.page("ask-me-more/").context["question"]
    assert [step["storage"] for step in question.steps] == ["local", "remote"]


def test_asking_more_without_an_earlier_interview_is_the_first_one(visitor, newcomer):
    for person in (visitor, newcomer):
        assert address(person.page("ask-me-more/")) == "/d/household/interview/"


def test_an_interview_goes_on_when_its_set_is_replaced(researcher):
    data_set = researcher.data_set()
    researcher.publish(researcher.learned(data_set))
    visitor = Visitor.of(data_set.domain.key)
    second = answer(visitor, "Allow")
    result = visitor.get(find_link(second, "That’s enough"))
    researcher.publish(researcher.learned(data_set, profiles=2))
    third = press(visitor, second, "Allow")
    assert read_progress(third) == (3, 5)
    assert "Your answers so far still count" in text(third)
    assert "nothing was saved yet" in text(press(visitor, result, TAKE))
    assert not StoredPreferences.objects.exists()


def test_the_longest_interview_in_the_largest_domain_fits_a_cookie(rf):
    levels = [{"key": f"level-{number}", "label": "Level"} for number in range(500)]
    factors = [{"key": f"factor-{number}", "label": "Factor", "levels": levels} for number in range(20)]
    section = {"key": "all", "label": "All", "factors": [factor["key"] for factor in factors]}
    layout = {"key": "all", "label": "All", "sections": [section]}
    domain = Domain.read({"key": "large", "name": "Large", "factors": factors, "layouts": [layout]})
    chance = random.Random(0)
    answers = []
    for _ in range(MAX_QUESTIONS):
        scenario = {factor.key: chance.choice(factor.keys) for factor in domain.factors}
        answers.append(encode_answer(domain, scenario, "allow"))
        assert decode_answer(domain, answers[-1])[0].scenario == scenario
    sheet = AnswerSheet(set_key="s" * 80, fingerprint="f" * 12, answers=answers)
    response = sheet.remember(rf.get(f"/d/{'d' * 80}/ask-me-more/"), HttpResponse())
    assert len(response.cookies.output()) < 3000


def test_a_damaged_code_is_refused_or_means_exactly_what_it_says():
    domain = load_bundle("household").domain
    chance = random.Random(0)
    accepted_count = 0
    for _ in range(500):
        characters = list("0-1-2-3-0:2")
        characters[chance.randrange(len(characters))] = chance.choice(["", "-", ":", " 1", "01", "٣", "9", "1", "-1"])
        code = "".join(characters)
        try:
            said = decode_answer(domain, code)
        except InputError:
            continue
        accepted_count += 1
        allowed_count = sum(reply.decision == "allow" for reply in said)
        assert code in [encode_answer(domain, reply.scenario, str(allowed_count)) for reply in said]
    assert 0 < accepted_count < 500
