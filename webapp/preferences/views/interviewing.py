"""The interview, one scenario a page. The answers travel in the address, so Back works and nothing is stored."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from recommender.domain.domains import Domain, Scenario
from recommender.preferences.interview import MAX_QUESTIONS, USUAL_QUESTIONS, Said
from webapp.preferences import catalog
from webapp.preferences.actions.beginnings import TakeInterview
from webapp.preferences.views.choosing import find_requested_set, render_proposal
from webapp.preferences.views.closed import explain_if_closed

# How likely, in percent, it must be that the person would allow something.
CARE_LABELS = {50: _("More likely than not"), 65: _("Fairly sure"), 80: _("Very sure")}
MORE_QUESTIONS = 3


@require_safe
@explain_if_closed
def interview(request: HttpRequest, key: str) -> HttpResponse:
    stored_domain, published = find_requested_set(request, key)
    if published.profile_set.groups:
        return redirect(stored_domain)
    domain = stored_domain.domain
    encoded_answers = request.GET.getlist("a")
    interviewer = catalog.build_interview(stored_domain, published)
    try:
        answers = [_decode_answer(domain, encoded) for encoded in encoded_answers]
        at_least = min(int(request.GET.get("n", 0)), MAX_QUESTIONS)
        care = int(request.GET.get("care", 50))
        action = TakeInterview(answers=answers, threshold=care / 100, profile_set=published.key)
        question = interviewer.next_question(answers, at_least)
    except (ValueError, IndexError):
        raise Http404 from None
    if question is None or "stop" in request.GET:
        can_ask_more = interviewer.next_question(answers, len(answers) + 1) is not None
        more = len(answers) + MORE_QUESTIONS if can_ask_more else 0
        return render_proposal(
            request,
            stored_domain,
            action,
            "preferences/interviewed.html",
            more=more,
            care=care,
            levels=CARE_LABELS.items(),
            profile_set=published.profile_set,
        )
    scenario = question.scenario
    skipped_count = sum(answer.decision == "skip" for answer in answers)
    context = {
        "domain": domain,
        "profile_set": published.profile_set,
        "scenario": scenario,
        "levels": [level for factor in domain.factors if (level := factor.level(scenario[factor.key])).help],
        "parts": [(factor.label, factor.level(scenario[factor.key]).label) for factor in domain.factors],
        "code": _encode_scenario(domain, scenario),
        "given": encoded_answers,
        "total": max(at_least or USUAL_QUESTIONS + skipped_count, len(answers) + 1),
        "kept": {"n": at_least, "care": care},
    }
    return render(request, "preferences/interview.html", context)


def _encode_scenario(domain: Domain, scenario: Scenario) -> str:
    """Write a scenario for the address as the position of each factor's level, such as "0-2-1"."""
    return "-".join(str(factor.keys.index(scenario[factor.key])) for factor in domain.factors)


def _decode_answer(domain: Domain, encoded: str) -> Said:
    """Read an answer such as "0-2-1-allow": an encoded scenario, and then the decision."""
    *positions, decision = encoded.split("-")
    scenario = {}
    for factor, position in zip(domain.factors, positions, strict=True):
        scenario[factor.key] = factor.keys[int(position)]
    return Said.read({"scenario": scenario, "decision": decision})
