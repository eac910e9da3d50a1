"""A study's public address, where a participant consents and so gets a place.

The consent form carries the token that becomes the person's private link. So sending it twice finds the same
participation, and it needs neither a cookie nor a CSRF check.

Every POST is answered with a redirect, so that Back and reload never ask to send a form again. A form that cannot be
accepted leads back to the public address, whose GET explains how things stand.
"""

from dataclasses import dataclass, field
from typing import Self

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from recommender.base.errors import InputError
from surveys.definitions.panels import Ending, TaskNotAccepted
from surveys.models import Mode, State, Status, Study, Version
from surveys.participation import enrolment
from surveys.participation.piping import Piping
from surveys.participation.rewording import use_words_of
from webapp.common.rate_limits import ARRIVAL_LIMIT, find_address_group
from webapp.common.tokens import hash_token
from webapp.studies.participants.cookies import StudyCookie, Visit, is_token
from webapp.studies.participants.step_page import build_text_context, find_image_folder

# Query parameters that say what became of the consent form.
DECLINED = "declined"
UPDATED = "updated"
# Query parameters of the links on the pages for someone who was here before.
BACK_TO_PILOT = "pilot"
AFRESH = "afresh"  # Its value is the name of the earlier participant, whom the newcomer says they are not.


@dataclass(frozen=True)
class Arrival:
    """What the link and the browser's cookie tell about someone who opens the study's address."""

    study: Study
    version: Version
    cookie: StudyCookie
    panel_id: str = ""
    panel_details: dict[str, str] = field(default_factory=dict)
    kept_parameters: dict[str, str] = field(default_factory=dict)
    link_problem: str = ""
    is_preview: bool = False  # The panel shows the study to someone who has not accepted the task.

    @classmethod
    def from_request(cls, request: HttpRequest, key: str) -> Self:
        studies = Study.objects.select_related("current").defer("draft", "current__seen")
        study = get_object_or_404(studies, key=key)
        version = study.current
        if version is None:
            raise Http404
        cookie = StudyCookie.read(request, study)
        panel = version.definition.panel
        query = request.GET.dict()
        try:
            with use_words_of(version.definition):
                panel_id, panel_details = panel.read_arrival(query)
        except TaskNotAccepted:
            return cls(study, version, cookie, is_preview=True)
        except InputError as error:
            return cls(study, version, cookie, link_problem=str(error))
        return cls(study, version, cookie, panel_id, panel_details, panel.read_kept_parameters(query))

    def build_ending(self, outcome: str) -> Ending:
        parameters = self.panel_details | self.kept_parameters
        return self.version.definition.panel.ending(outcome, self.panel_id, parameters=parameters)

    @property
    def earlier_visit(self) -> Visit | None:
        return self.cookie.find_latest_visit(self.panel_id)

    @property
    def is_from_the_pilot(self) -> bool:
        """Whether this browser took part in the pilot of a study that has opened since."""
        visit = self.earlier_visit
        return visit is not None and visit.person.mode == Mode.PILOT and self.study.state == State.OPEN


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def arrive(request: HttpRequest, key: str) -> HttpResponse:
    arrival = Arrival.from_request(request, key)
    if request.method == "POST":
        return _receive_consent(request, arrival)
    if arrival.is_preview:
        return _render_page(request, arrival, "unaccepted")
    if arrival.earlier_visit and not _is_beginning_afresh(request, arrival):
        return _welcome_back(request, arrival, arrival.earlier_visit)
    if arrival.link_problem:
        return _render_page(request, arrival, "unknown", status=400, problem=arrival.link_problem)
    if enrolment.has_taken_part(arrival.study, arrival.panel_id):
        return _welcome_back_in_another_browser(request, arrival)
    return _ask_for_consent(request, arrival)


def _is_beginning_afresh(request: HttpRequest, arrival: Arrival) -> bool:
    """Tell whether a browser that took part before should be treated as a new participant's."""
    if arrival.is_from_the_pilot:
        return BACK_TO_PILOT not in request.GET
    if arrival.panel_id or AFRESH not in request.GET:
        return False
    # If somebody has begun since the person whom the link names, this is that newcomer going Back, and not a third.
    superseded_names = [visit.person.name for visit in arrival.cookie.visits[1:]]
    return request.GET[AFRESH] not in superseded_names


def _welcome_back(request: HttpRequest, arrival: Arrival, visit: Visit) -> HttpResponse:
    if arrival.panel_id:
        return redirect("studies:take", visit.token)
    # On a shared computer this may be the next person, who must not be able to withdraw finished answers.
    person = visit.person
    token = visit.token if person.status == Status.STARTED else ""
    return _render_page(request, arrival, "been_here", token=token, name=person.name, ending=person.ending)


def _welcome_back_in_another_browser(request: HttpRequest, arrival: Arrival) -> HttpResponse:
    """Say that this panel id has taken part. An id can be guessed, so only the panel's whole link gives the code."""
    person = enrolment.select_returnable_participations(arrival.study).filter(panel_id=arrival.panel_id).last()
    if person and person.definition.panel.is_same_submission(person.panel_details, arrival.panel_details):
        return _render_page(request, arrival, "returning", ending=person.ending)
    return _render_page(request, arrival, "returning")


def _ask_for_consent(request: HttpRequest, arrival: Arrival) -> HttpResponse:
    """Show the consent form, unless the person has declined it or the study has no place for them."""
    study = arrival.study
    panel = arrival.version.definition.panel
    if DECLINED in request.GET:
        return _render_page(request, arrival, "declined", ending=arrival.build_ending("no_consent"))

    mode = enrolment.find_arrival_mode(study)
    conditions_with_room = enrolment.find_emptiest_conditions(arrival.version, mode) if mode else []
    if not conditions_with_room:
        # Someone who is asked to try again later must keep their place with the panel.
        ending = None if study.state == State.PAUSED else arrival.build_ending("full")
        return _render_page(request, arrival, "full", study=study, ending=ending)

    response = _render_page(
        request,
        arrival,
        "consent",
        token=arrival.cookie.offered_token,
        version=arrival.version,
        changed=UPDATED in request.GET,
        unusual_id=arrival.panel_id if panel.is_unusual_id(arrival.panel_id) else "",
    )
    arrival.cookie.remember_offer(request, response)
    return response


def _receive_consent(request: HttpRequest, arrival: Arrival) -> HttpResponse:
    study = arrival.study
    token = request.POST.get("token", "")
    if not is_token(token):
        token = arrival.cookie.offered_token

    # A repeat of a form that was accepted leads to the same participation, but not under another person's id.
    if person := study.participations.filter(token_hash=hash_token(token)).first():
        if person.panel_id != arrival.panel_id:
            return _redirect_to_public_address(request)
        return _redirect_to_private_link(request, arrival, token)

    # Such a form was opened in a second tab, before this browser took part.
    is_stale = arrival.earlier_visit is not None and token != arrival.cookie.offered_token
    if arrival.link_problem or arrival.is_preview or is_stale:
        return _redirect_to_public_address(request)

    answer = request.POST.get("consent")
    if answer == "no":
        return _redirect_to_public_address(request, mark=DECLINED)
    # Consent counts only for the text that the person has read.
    version_number = arrival.version.number or 0
    has_read_this_version = request.POST.get("version") == str(version_number)
    if answer != "yes" or not has_read_this_version:
        return _redirect_to_public_address(request, mark=UPDATED)

    # A rehearsal's bots all come from one address.
    if not study.simulated:
        ARRIVAL_LIMIT.spend((study.pk, find_address_group(request)))
    try:
        enrolment.admit(
            study,
            hash_token(token),
            arrival.panel_id,
            arrival.panel_details,
            version_number,
            kept_parameters=arrival.kept_parameters,
        )
    except (enrolment.AlreadyTakingPart, enrolment.NoPlace):
        return _redirect_to_public_address(request)
    return _redirect_to_private_link(request, arrival, token)


def _redirect_to_private_link(request: HttpRequest, arrival: Arrival, token: str) -> HttpResponse:
    response = redirect("studies:take", token)
    arrival.cookie.remember_link(request, response, token)
    return response


def _redirect_to_public_address(request: HttpRequest, mark: str = "") -> HttpResponse:
    """Go back to the study's address with the panel's parameters, and with a mark of what became of the form."""
    query = request.GET.copy()
    query.pop(UPDATED, None)
    if mark:
        query[mark] = "1"
    return redirect(f"{request.path}?{query.urlencode()}")


def _render_page(
    request: HttpRequest, arrival: Arrival, template: str, status: int = 200, **context: object
) -> HttpResponse:
    definition = arrival.version.definition
    context["offers_pilot"] = arrival.is_from_the_pilot and BACK_TO_PILOT not in request.GET
    with use_words_of(definition):
        context |= build_text_context(Piping(definition, find_image_folder(arrival.study), cell={}))
        return render(request, f"studies/taking/{template}.html", context, status=status)
