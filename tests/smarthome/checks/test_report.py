"""What a report says beside its findings: questions, suggestions and what could not be checked."""

import pytest

from smarthome.checks.home_report import make_short_key
from smarthome.checks.inspection import Inspection
from smarthome.checks.objected_uses import MOST_GUESSES
from smarthome.home.devices import HomeDevice
from smarthome.objections.opinions import Opinions, Rule
from tests.smarthome.samples import (
    AT_SEVEN,
    I_AM_HOME,
    LEAVES,
    LIGHT,
    LOCK,
    ME,
    TELL,
    UNLOCK,
    automation,
    becomes,
    broken,
    call,
    home_of,
    report_on,
    state,
)

LOCK_UP = call("lock.lock", LOCK)
HAS_LOCK = automation(AT_SEVEN, LOCK_UP, alias="Morning")
KNOWS_ME = automation(becomes(ME, "home"), LIGHT, alias="Welcome")


def test_keys_of_helions_policies_are_made_as_ever():
    (finding,) = report_on(automation(AT_SEVEN, UNLOCK)).findings
    assert finding.key == make_short_key("unlock-away", "acts", [LOCK], ["Subject"])


@pytest.mark.parametrize(
    ("automations", "is_found"),
    [
        ([automation(LEAVES | {"for": "00:10:00"}, LOCK_UP)], False),
        ([automation(LEAVES | {"for": "06:00:00"}, LOCK_UP)], True),
        ([automation(LEAVES, {"delay": "05:00:00"}, LOCK_UP)], True),
        ([automation(LEAVES, LIGHT), automation(becomes(LOCK, "unlocked"), {"delay": 300}, LOCK_UP)], False),
        ([automation(LEAVES, LIGHT), automation(becomes(LOCK, "unlocked"), {"delay": "09:00:00"}, LOCK_UP)], True),
        ([automation(LEAVES, LIGHT), HAS_LOCK], True),
        ([automation(LEAVES, LIGHT, {"action": "script.elsewhere"}), HAS_LOCK], False),
        ([automation(LEAVES, TELL, only_if=[state(LOCK, "unlocked")]), HAS_LOCK], False),
        ([automation(LEAVES, LIGHT), automation(becomes("binary_sensor.front_door", "off"), LOCK_UP)], False),
    ],
)
def test_a_door_stays_unlocked_unless_something_sees_to_it_in_time(automations, is_found):
    assert broken(*automations) == (["lock-on-leaving"] if is_found else [])


def test_a_light_that_follows_a_door_was_never_meant_to_tell():
    report = report_on(automation(becomes("binary_sensor.back_door", "on"), LIGHT), KNOWS_ME)
    assert report.findings == []
    assert [suggestion.policy for suggestion in report.suggestions] == ["door-unnoticed"]


def test_a_condition_that_may_be_the_safeguard_lowers_a_finding_and_is_told_of():
    (finding,) = report_on(automation(AT_SEVEN, UNLOCK, only_if=["{{ all_is_well() }}"])).findings
    assert finding.severity == "medium"
    assert "cannot judge" in finding.explanation


def test_a_doubtful_kind_is_a_question_until_it_is_answered():
    heat = call("switch.turn_on", "switch.range")
    home = home_of(automation(AT_SEVEN, heat), automation(LEAVES, heat, alias="Second"))
    report = Inspection(home).report()
    (question,) = report.questions
    assert report.findings == []
    assert question.entity == "switch.range"
    assert question.reason == "If so, 2 automations need a look."
    assert not report.is_complete

    for answer, count in ((question.answers[0].value, 2), ("other", 0)):
        answered = Inspection(home.with_changes(stated={"switch.range": HomeDevice(kind=answer, room="kitchen")}))
        assert len(answered.report().findings) == count
        assert answered.report().questions == []


def test_nothing_is_asked_that_would_not_change_the_report():
    assert report_on(automation(LEAVES, call("switch.turn_off", "switch.range"))).questions == []


def test_a_switched_off_automation_is_listed_and_gives_nothing_else():
    report = report_on(automation(AT_SEVEN, UNLOCK, {"action": "script.elsewhere"}) | {"initial_state": False})
    assert report.switched_off == ["Subject"]
    assert report.findings == []
    assert report.unchecked == []


def test_what_could_not_be_checked_is_ranked_by_what_it_could_touch():
    target = {"entity_id": "{{ states('input_text.target') }}"}
    report = report_on(
        automation(AT_SEVEN, {"action": "siren.turn_on", "target": target}, alias="Sirens"),
        automation(AT_SEVEN, {"action": "script.elsewhere"}, alias="Script"),
        automation(AT_SEVEN, {"action": "lock.lock", "target": target}, alias="Locks"),
        automation(AT_SEVEN, LIGHT, alias="Plain"),
    )
    ranked = [(entry.automation, entry.severity, entry.could_touch) for entry in report.unchecked]
    assert ranked == [
        ("Locks", "high", ["Door lock"]),
        ("Script", "medium", ["Anything"]),
        ("Sirens", "low", ["Other devices"]),
    ]


def test_a_policy_that_cannot_be_checked_says_why():
    reasons = {policy.policy: policy.reason for policy in report_on(HAS_LOCK).unchecked_policies}
    assert "Stove" in reasons["stove-away"]
    assert "everyone has left" in reasons["lock-on-leaving"]
    assert "asleep" in reasons["lock-asleep"]
    assert not {"unlock-away", "open-at-night"} & set(reasons)
    assert "lock-on-leaving" not in [policy.policy for policy in report_on(HAS_LOCK, KNOWS_ME).unchecked_policies]


def test_the_lattice_says_little_and_the_persons_own_view_says_all():
    voice = {"trigger": "conversation", "command": "open up"}
    home = home_of(*(automation(voice, UNLOCK, only_if=[I_AM_HOME], alias=f"Voice {number}") for number in range(6)))
    guessed = Inspection(home).report().findings
    assert [(finding.policy, finding.severity) for finding in guessed] == [("integrity", "medium")] * MOST_GUESSES

    views = Opinions(own=[Rule(concern="integrity", levels={"trigger": ["voice"]})])
    own = Inspection(home.with_changes(views=views)).report().findings
    assert [finding.severity for finding in own] == ["high"] * 6


def test_progress_rises_to_the_end():
    shares = []
    Inspection(home_of(HAS_LOCK, KNOWS_ME), shares.append).report()
    assert shares == sorted(shares)
    assert len(shares) > 3
    assert shares[-1] == 1


def test_a_key_that_findings_share_dismisses_them_all():
    report = report_on(automation(AT_SEVEN, UNLOCK), automation(AT_SEVEN, UNLOCK, alias="Second"))
    shared = report.with_changes(findings=[finding.with_changes(wider_key="both") for finding in report.findings])
    assert [finding.key for finding in shared.with_dismissed({"both"}).dismissed] == ["both", "both"]
    assert shared.with_dismissed({"both"}).findings == []
    assert report.with_dismissed({""}) == report
