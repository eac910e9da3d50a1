import pytest

from recommender.preferences.interview.interviews import MAX_QUESTIONS, MAX_REPLIES
from tests.samples import HOUSEHOLD, any_allows, scenarios_of
from tests.webapp.people import SCENARIO, api, text
from webapp.lab.models import DataSet
from webapp.preferences.models import Contribution

pytestmark = pytest.mark.usefixtures("site")


def take_interview(key, decide, in_steps=True, **fields):
    """Answer every question with `decide`. Return the answers and the result."""
    answers = []
    while True:
        step = api("POST", f"domains/{key}/interview", {"answers": answers, **fields}).json()
        if step["question"] is None:
            return answers, step["result"]
        steps = step["question"]["steps"] if in_steps else None
        for scenario in steps or [step["question"]["scenario"]]:
            answers.append({"scenario": scenario, "decision": decide(scenario)})


def begin(answers, **fields):
    action = {"kind": "interview", "answers": answers, **fields}
    return api("POST", "preferences", {"domain": "household", "begin": action})


def allow_unless_shared(scenario):
    return "deny" if scenario["storage"] == "third_party" else "allow"


def test_the_api_interviews_and_stores_nothing_for_research():
    answers, result = take_interview("household", allow_unless_shared)
    assert result["profile"] == "no-sharing"
    assert len(result["reasons"]) == 5
    assert len(answers) == 15
    assert result["assumed"]
    created = begin([*answers, {"scenario": SCENARIO, "decision": "deny"}]).json()
    assert api("POST", "decisions", {"scenario": SCENARIO}, created["token"]).json()["decision"] == "deny"
    assert not Contribution.objects.exists()


def test_a_question_has_steps_only_where_a_factor_is_ordered():
    question = api("POST", "domains/household/interview", {}).json()["question"]
    assert question["prompt"] == "Your security system uses a camera to alert you. How far may this go?"
    assert [step["storage"] for step in question["steps"]] == ["local", "remote", "third_party"]
    assert question["scenario"] in question["steps"]
    assert api("POST", "domains/public/interview", {}).json()["question"]["steps"] is None


def test_a_program_that_knows_nothing_of_steps_is_done_after_five_answers():
    answers, result = take_interview("household", allow_unless_shared, in_steps=False)
    assert len(answers) == 5
    assert any_allows(result["rules"], SCENARIO | {"storage": "local"})
    assert all("third_party" not in rule["storage"] for rule in result["rules"])


def test_the_longest_interview_is_forty_questions_and_can_be_kept():
    answers = []
    for who in ("tv", "lighting", "hvac", "assistant", "refrigerator"):
        for what in ("camera", "microphone"):
            for purpose in ("presence", "location", "automation", "alerts"):
                for storage in ("local", "remote", "third_party"):
                    scenario = SCENARIO | {"who": who, "what": what, "purpose": purpose, "storage": storage}
                    answers.append({"scenario": scenario, "decision": allow_unless_shared(scenario)})
    assert api("POST", "domains/household/interview", {"answers": answers[3:], "at_least": 99}).json()["question"]
    assert api("POST", "domains/household/interview", {"answers": answers, "at_least": 99}).json()["result"]
    assert begin(answers).status_code == 201


def test_what_the_result_marks_ask_is_denied_with_ask():
    answers, result = take_interview("household", lambda scenario: "skip")
    assert result["rules"] == []
    doubtful = SCENARIO | {key: levels[0] for key, levels in result["ask"][0].items()}
    reply = api("POST", "decisions", {"scenario": doubtful}, begin(answers).json()["token"]).json()
    assert reply["decision"] == "deny"
    assert reply["ask"] is True


@pytest.mark.parametrize(
    ("key", "body", "named"),
    [
        ("household", {"answers": [{"scenario": SCENARIO | {"who": "cat"}, "decision": "skip"}]}, "cat"),
        ("household", {"threshold": 0.2}, "threshold"),
        ("household", {"asking": "never"}, "asking"),
        ("household", {"answers": [{"scenario": SCENARIO, "decision": "skip"}] * (MAX_REPLIES + 1)}, "answers"),
        ("fitness", {}, "no interview"),
    ],
)
def test_a_bad_request_is_named(key, body, named):
    reply = api("POST", f"domains/{key}/interview", body)
    assert reply.status_code == 400
    assert named in reply.json()["detail"]


@pytest.mark.parametrize("questions", [MAX_QUESTIONS, MAX_QUESTIONS + 1])
def test_answers_to_more_than_forty_questions_are_refused(questions):
    at_home = [scenario for scenario in scenarios_of(HOUSEHOLD) if scenario["storage"] == "local"]
    answers = [{"scenario": scenario, "decision": "allow"} for scenario in at_home[:questions]]
    for reply in (api("POST", "domains/household/interview", {"answers": answers}), begin(answers)):
        assert (reply.status_code == 400) == (questions > MAX_QUESTIONS)
        assert ("At most 40 questions" in reply.content.decode()) == (questions > MAX_QUESTIONS)


def test_only_answers_given_to_research_become_data_and_they_can_be_taken_back(administrator, researcher):
    answers, _result = take_interview("household", allow_unless_shared)
    tokens = [begin(answers, contribute=number > 0).json()["owner_token"] for number in range(12)]
    api("DELETE", "preferences/me/contribution", token=tokens[1])
    assert researcher.post("/lab/domains/household/answers/").status_code == 404
    administrator.post("/lab/domains/household/answers/")
    assert DataSet.objects.get().participant_count == 10
    api("DELETE", "preferences/me", token=tokens[2])
    assert "At least 10 visitors" in text(administrator.post("/lab/domains/household/answers/", follow=True))
