import json

import pytest

from surveys import authoring
from surveys.definitions.studies import Definition
from surveys.models import Role
from tests.surveys.samples import SMALL
from tests.webapp.people import text
from tests.webapp.power.helpers import ask_for_power, simulate_power
from webapp.power.models import PowerAnalysis
from webapp.power.tasks import simulate


def draft_study(researcher, definition=None):
    study = authoring.create(definition or Definition.read(SMALL))
    study.members.create(user=researcher.user, role=Role.OWNER)
    return study


def address_of(study):
    return f"/studies/{study.key}/power/"


def change_draft(study, **changes):
    study.refresh_from_db()
    authoring.save_draft(study, json.loads(study.draft) | changes, study.revision)


def test_a_draft_with_a_rating_gets_a_curve_and_a_paragraph(researcher):
    study = draft_study(researcher, authoring.read_template("flows"))
    page = simulate_power(researcher, study, effect="principle=consent", odds_ratio=4, most_people=21)
    assert page.context["curve"].points[0].power > 0.9
    assert "21 people, the fewest that were simulated, give 80% power" in text(page)
    assert "odds ratio of 4 for “consent” against “none” (principle)" in text(page)
    assert "cumulative-logit mixed model with a random intercept for people" in text(page)
    assert "(simulated data)" in text(researcher.get(address_of(study), {"as": "svg"}))
    assert page.context["form"]["effect"].value() == "principle=consent"


def test_only_its_own_tab_is_marked(researcher):
    page = text(researcher.get(address_of(draft_study(researcher))))
    assert 'aria-current="page">Power<' in page
    assert 'aria-current="page">Report<' not in page


def test_a_fixed_list_of_vignettes_gets_their_random_intercept(researcher):
    study = draft_study(researcher, authoring.read_template("routines"))
    assert "random intercepts for people and vignettes" in text(simulate_power(researcher, study, most_people=20))


def test_a_condition_can_be_the_effect_and_sizes_fill_its_levels_alike(researcher):
    conditions = [{"key": "default", "levels": ["none", "allow", "deny"]}]
    study = draft_study(researcher, Definition.read(SMALL | {"conditions": conditions}))
    curve = simulate_power(researcher, study, effect="default=allow").context["curve"]
    assert curve.reference == "none"
    assert [point.people for point in curve.points] == [27, 39]


def test_the_page_shows_progress_and_reloads_when_the_worker_is_done(researcher):
    study = draft_study(researcher)
    ask_for_power(researcher, study, most_people=20)
    polling = {"HX-Request": "true"}
    assert "Waiting for a worker" in text(researcher.get(address_of(study), headers=polling))
    simulate(PowerAnalysis.objects.get().pk)
    assert researcher.get(address_of(study), headers=polling)["HX-Refresh"] == "true"


def test_a_cancelled_simulation_stores_nothing_and_keeps_what_was_stated(researcher):
    study = draft_study(researcher)
    ask_for_power(researcher, study, odds_ratio=2.5)
    researcher.post(address_of(study), {"cancel": ""})
    simulate(PowerAnalysis.objects.get().pk)
    assert PowerAnalysis.objects.get().curve is None
    assert researcher.get(address_of(study)).context["form"]["odds_ratio"].value() == 2.5


def test_a_result_says_when_the_draft_has_changed_and_outlasts_a_broken_one(researcher):
    study = draft_study(researcher)
    assert "The draft has changed" not in text(simulate_power(researcher, study, most_people=20))
    change_draft(study, pages=[])
    page = text(researcher.get(address_of(study)))
    for phrase in ("The draft has changed", "For a preregistration", "The draft cannot be simulated"):
        assert phrase in page


def test_a_study_without_scenarios_is_told_why_it_has_no_power(researcher):
    study = draft_study(researcher, authoring.read_template("blank"))
    page = researcher.post(address_of(study), {"simulate": ""})
    assert "a decision or a rating about scenarios, and this study has none" in text(page)
    assert not PowerAnalysis.objects.exists()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"odds_ratio": 0}, "greater than or equal to 0.05"),
        ({"base_rate": "nan"}, "Enter a number"),
        ({"effect": "principle=none"}, "Select a valid choice"),
        ({"most_people": 20}, "21 combinations"),
        ({"most_people": 5000}, "at most 1851 people"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_queued(researcher, changes, message):
    study = draft_study(researcher, authoring.read_template("flows"))
    assert message in text(ask_for_power(researcher, study, **changes))
    assert not PowerAnalysis.objects.exists()


def test_an_effect_that_the_design_cannot_show_fails_with_the_reason(researcher):
    first, second = (factor["key"] for factor in SMALL["domain"]["factors"])
    pages = [SMALL["pages"][0] | {"only": {first: ["l0"]}}]
    study = draft_study(researcher, Definition.read(SMALL | {"pages": pages}))
    assert "could not test this effect, since nobody is shown “l1”" in text(simulate_power(researcher, study))
    assert simulate_power(researcher, study, effect=f"{second}=l1", most_people=20).context["curve"]
