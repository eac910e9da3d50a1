"""Choose settings for a checklist, one step a page: by picking a subprofile for each group, or by answering questions.

Nothing is stored. The answers so far travel in the address as `a`, so the browser's Back button works.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from recommender.base.errors import InputError
from recommender.domain.question_trees import Question, Reply, count_most_questions, follow_questions
from recommender.preferences.starting_settings import word_question
from webapp.preferences import catalog
from webapp.preferences.actions.beginnings import AnswerQuestions, ChooseProfile
from webapp.preferences.models import PublishedSet
from webapp.preferences.views.choosing import find_requested_set, render_proposal
from webapp.preferences.views.closed import explain_if_closed

# The answer in the address for a question that was skipped.
SKIPPED = ""


class QuestionProgress(NamedTuple):
    """How far a list of answers leads through the trees of questions."""

    replies: dict[str, Reply]  # The accepted answers, by the key of their question.
    open_questions: list[Question]  # The first is asked next.
    problem: str = ""  # Why an answer was not accepted.


@require_safe
@explain_if_closed
def pick(request: HttpRequest, key: str) -> HttpResponse:
    """Show the subprofiles of the next group, or the settings that result once every group has one."""
    stored_domain, published = find_requested_set(request, key)
    group_keys = published.profile_set.groups
    picked_keys = _read_answers(request, published)
    if not group_keys:
        return redirect(stored_domain)
    if len(picked_keys) >= len(group_keys):
        choice = dict(zip(group_keys, picked_keys, strict=False))
        return render_proposal(request, stored_domain, ChooseProfile(profile=choice, profile_set=published.key))

    # A checklist's groups are the levels of its first factor.
    group_factor = stored_domain.domain.factors[0]
    next_group = group_factor.level(group_keys[len(picked_keys)])
    all_cards = catalog.build_cards(stored_domain, published)
    context = {
        "domain": stored_domain.domain,
        "profile_set": published.profile_set,
        "group": next_group,
        "cards": [card for card in all_cards if card.profile.group == next_group.key],
        "given": picked_keys,
        "total": len(group_keys),
    }
    return render(request, "preferences/pick.html", context)


@require_safe
@explain_if_closed
def questions(request: HttpRequest, key: str, way: str) -> HttpResponse:
    """Ask the next "direct" or "indirect" question, or show the settings that result once none is left."""
    stored_domain, published = find_requested_set(request, key)
    answers = _read_answers(request, published)
    if "skip" in request.GET:
        # The Skip button beside a number field also sends that field, as the last answer.
        answers = [*answers[:-1], SKIPPED]
    progress = _follow_answers(getattr(published.profile_set, way), answers)
    if not progress.open_questions:
        action = AnswerQuestions.read({"way": way, "replies": progress.replies, "profile_set": published.key})
        return render_proposal(request, stored_domain, action)

    question = progress.open_questions[0]
    accepted_count = len(progress.replies)
    context = {
        "domain": stored_domain.domain,
        "profile_set": published.profile_set,
        "question": question,
        "text": word_question(stored_domain.domain, question),
        "given": answers[:accepted_count],
        "total": accepted_count + count_most_questions(progress.open_questions),
        "problem": progress.problem,
    }
    return render(request, "preferences/question.html", context)


def _follow_answers(question_trees: Sequence[Question], answers: list[str]) -> QuestionProgress:
    """Give each answer to the question that is open at its turn. Stop at one that does not fit its question."""
    replies: dict[str, Reply] = {}
    open_questions = follow_questions(question_trees, replies).open
    for answer in answers:
        if not open_questions:
            break
        reply = None if answer == SKIPPED else answer
        extended_replies = replies | {open_questions[0].key: reply}
        try:
            open_questions = follow_questions(question_trees, extended_replies).open
        except InputError as error:
            return QuestionProgress(replies, open_questions, problem=str(error))
        replies = extended_replies
    return QuestionProgress(replies, open_questions)


def _read_answers(request: HttpRequest, published: PublishedSet) -> list[str]:
    """Return the answers in the address, or none if they were given for a set that has since been replaced."""
    answered_set_key = request.GET.get("set")
    if answered_set_key and answered_set_key != published.key:
        messages.info(request, _("These questions have just been updated, so they start again."))
        return []
    return request.GET.getlist("a")
