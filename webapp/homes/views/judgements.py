"""The pages under "Your view": judge situations, see the rules learned from that, and write rules of one's own."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from smarthome.checks.home_report import make_short_key
from smarthome.objections.opinions import MAX_OWN_RULES, Judgement, Opinions, Rule
from smarthome.objections.situations import CONCERNS, Situation, describe_context, load_factors, summarise_situation
from webapp.common.responses import is_htmx
from webapp.homes import checking, store
from webapp.homes.access import render_home_page, with_home
from webapp.homes.forms.opinions import JudgementForm, RuleForm
from webapp.homes.models import StoredHome
from webapp.homes.situation_examples import Examples
from webapp.homes.views.waiting import with_situations

# The pages suggest this many answers. Rules that are learned from fewer are called a first guess.
ENOUGH_JUDGEMENTS = 30


class RuleRow(NamedTuple):
    key: str
    rule: Rule
    is_own: bool  # Written by the person, and not learned.


class JudgementRow(NamedTuple):
    key: str
    alias: str  # Of an automation that can be in the situation, if the home still has one.
    summary: str
    context: str
    judgement: Judgement


@require_http_methods(["GET", "POST"])
@with_home
def judge_situation(request: HttpRequest, stored: StoredHome) -> HttpResponse:
    """Ask about one situation after another. With `?back`, ask about the last one again."""
    # An answer is not lost because the home has just changed, and its situations are not yet known again.
    if request.method == "POST" and checking.find_check_with_situations(stored) is None:
        form = JudgementForm(request.POST)
        if form.is_valid() and (situation := _decode_situation(form.cleaned_data["situation"])):
            _save_judgement(stored, situation, form)
        return redirect("homes:judge")
    return _ask_or_store(request, stored)


@with_situations
def _ask_or_store(request: HttpRequest, stored: StoredHome, examples: Examples) -> HttpResponse:
    if is_htmx(request):  # The waiting page asks, and the wait is over.
        return HttpResponseClientRefresh()
    opinions = stored.home.views
    # A situation that the home no longer has, as from an old tab, is treated as no answer.
    answered = _find_situation(examples, request.POST.get("situation", ""))
    if answered:
        form = JudgementForm(request.POST)
        if form.is_valid():
            return _store_judgement(stored, examples, answered, form)
        return _render_question(request, stored, examples, answered, form)

    last = _find_last_judgement(opinions, examples)
    if last and "back" in request.GET:
        initial = {"situation": _encode_situation(last.situation)}
        for concern in CONCERNS:
            initial[concern] = "yes" if getattr(last, concern) else "no"
        return _render_question(request, stored, examples, last.situation, JudgementForm(initial=initial))

    situation = opinions.next_question(examples)
    if situation is None:
        return redirect("homes:view")
    form = JudgementForm(initial={"situation": _encode_situation(situation)})
    return _render_question(request, stored, examples, situation, form)


def _store_judgement(stored: StoredHome, examples: Examples, situation: Situation, form: JudgementForm) -> HttpResponse:
    """Store the answer, and go on to the next question. The answer that makes enough leads to the rules instead."""
    before = stored.home.views
    _save_judgement(stored, situation, form)
    is_new = situation not in before.judged
    if is_new and len(before.judgements) + 1 == _count_suggested_answers(before, examples):
        return redirect("homes:view")
    return redirect("homes:judge")


def _save_judgement(stored: StoredHome, situation: Situation, form: JudgementForm) -> None:
    judgement = Judgement.read(form.cleaned_data | {"situation": situation})
    _change_opinions(stored, lambda opinions: opinions.with_judgement(judgement))


def _render_question(
    request: HttpRequest, stored: StoredHome, examples: Examples, situation: Situation, form: JudgementForm
) -> HttpResponse:
    opinions = stored.home.views
    can_go_back = False
    is_again = False
    last = _find_last_judgement(opinions, examples)
    if last and last.situation != situation:
        can_go_back = True
        is_again = _differ_only_in_context(examples, last.situation, situation)

    return render_home_page(
        request,
        stored,
        "judge",
        form=form,
        done=len(opinions.judgements),
        enough=_count_suggested_answers(opinions, examples),
        summary=summarise_situation(situation),
        context=describe_context(situation),
        example=examples[situation].sentence,
        can_go_back=can_go_back,
        is_again=is_again,
    )


def _encode_situation(situation: Situation) -> str:
    """Write a situation as the value of the form's hidden field."""
    return " ".join(situation)


def _decode_situation(encoded: str) -> Situation | None:
    levels = encoded.split(" ")
    if len(levels) != len(Situation._fields):
        return None
    factors = load_factors()
    are_known = all(level in factors[key].levels for key, level in zip(Situation._fields, levels, strict=True))
    return Situation(*levels) if are_known else None


def _find_situation(examples: Examples, encoded: str) -> Situation | None:
    for situation in examples:
        if _encode_situation(situation) == encoded:
            return situation
    return None


def _find_last_judgement(opinions: Opinions, examples: Examples) -> Judgement | None:
    """Find the latest judgement, unless the home no longer has its situation."""
    judgements = opinions.judgements
    if judgements and judgements[-1].situation in examples:
        return judgements[-1]
    return None


def _find_example_alias(examples: Examples, situation: Situation) -> str:
    """Find the automation that is shown as an example of a situation, or "" if the home has none."""
    return examples[situation].alias if situation in examples else ""


def _differ_only_in_context(examples: Examples, first: Situation, second: Situation) -> bool:
    """Tell whether two questions read so much alike that the page should say that the second is a new one."""
    has_same_example = _find_example_alias(examples, first) == _find_example_alias(examples, second)
    return has_same_example and summarise_situation(first) == summarise_situation(second)


def _count_suggested_answers(opinions: Opinions, examples: Examples) -> int:
    """Count the answers that make a good start. A small home has fewer situations than that to ask about."""
    situations = {*examples, *opinions.judged}
    return min(ENOUGH_JUDGEMENTS, len(situations))


@require_http_methods(["GET", "POST"])
@with_home
def show_opinions(request: HttpRequest, stored: StoredHome) -> HttpResponse:
    """List the person's rules and answers. A POST deletes or restores a rule, or takes an answer back."""
    if request.method == "POST":
        _change_opinions(stored, lambda opinions: _apply_button(opinions, request.POST))
        return redirect("homes:view")
    return _render_opinions(request, stored)


@with_situations
def _render_opinions(request: HttpRequest, stored: StoredHome, examples: Examples) -> HttpResponse:
    is_learning = store.is_learning(stored)
    is_polling = is_htmx(request)
    if is_polling and not is_learning:
        return HttpResponseClientRefresh()

    opinions = stored.home.views
    are_all_learned = all(opinions.is_learned(concern) for concern in CONCERNS)
    has_few_answers = len(opinions.judgements) < ENOUGH_JUDGEMENTS
    return render_home_page(
        request,
        stored,
        "view",
        is_learning=is_learning,
        failure=stored.learnings.exclude(error="").first(),
        first_answer_stands=not are_all_learned,
        is_early=has_few_answers and bool(opinions.learned_rules),
        can_ask=opinions.next_question(examples) is not None,
        rules=_list_rules(opinions),
        removed=[(make_short_key(removed), removed) for removed in opinions.removed],
        judgements=_list_judgements(opinions, examples),
    )


def _apply_button(opinions: Opinions, posted: QueryDict) -> Opinions:
    """Do what the pressed button says. Its value is the key of a rule or of a situation."""
    for row in _list_rules(opinions):
        if row.key == posted.get("delete"):
            opinions = opinions.without(row.rule)
    restored_key = posted.get("restore")
    still_removed = [removed for removed in opinions.removed if make_short_key(removed) != restored_key]
    forgotten_key = posted.get("forget")
    still_judged = [
        judgement for judgement in opinions.judgements if make_short_key(judgement.situation) != forgotten_key
    ]
    return opinions.with_changes(removed=still_removed, judgements=still_judged)


def _list_rules(opinions: Opinions) -> list[RuleRow]:
    rules = [*opinions.own, *opinions.learned_rules]
    return [RuleRow(make_short_key(listed), listed, is_own=listed in opinions.own) for listed in rules]


def _list_judgements(opinions: Opinions, examples: Examples) -> list[JudgementRow]:
    rows = []
    for situation, judgement in opinions.judged.items():
        row = JudgementRow(
            key=make_short_key(situation),
            alias=_find_example_alias(examples, situation),
            summary=summarise_situation(situation),
            context=describe_context(situation),
            judgement=judgement,
        )
        rows.append(row)
    return rows


@require_http_methods(["GET", "POST"])
@with_home
def edit_rule(request: HttpRequest, stored: StoredHome, key: str = "") -> HttpResponse:
    """Write a new rule, or edit the one with this key. A learned rule that is edited becomes the person's own."""
    old_rule = _get_rule_or_404(stored.home.views, key) if key else None
    form = RuleForm(request.POST or None, old_rule)
    is_at_limit = len(stored.home.views.own) >= MAX_OWN_RULES
    if form.is_valid() and is_at_limit and old_rule is None:
        form.add_error(None, _("You can have up to %(count)d rules of your own.") % {"count": MAX_OWN_RULES})

    def put_in_place(opinions: Opinions) -> Opinions:
        if old_rule:
            opinions = opinions.without(old_rule)
        return opinions.with_own(form.build_rule())

    if form.is_valid():
        _change_opinions(stored, put_in_place)
        return redirect("homes:view")
    hint = _("Tick what it takes for you to object. Leave a group empty if it makes no difference.")
    return render_home_page(request, stored, "form", form=form, title=_("A rule of your own"), hint=hint, tab="view")


def _get_rule_or_404(opinions: Opinions, key: str) -> Rule:
    for row in _list_rules(opinions):
        if row.key == key:
            return row.rule
    raise Http404


def _change_opinions(stored: StoredHome, edit: Callable[[Opinions], Opinions]) -> None:
    store.change(stored, lambda home: home.with_changes(views=edit(home.views)))
