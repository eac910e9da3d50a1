"""The changes that teach the settings: answers, and how often Privet asks."""

from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import Field, StrictBool

from recommender.base.errors import InputError
from recommender.domain.domains import MAX_ORDERED_LEVELS, path_to_rule
from recommender.domain.regions import Region
from recommender.models.advice import Asking
from recommender.preferences import teaching
from recommender.preferences.change_effects import ChangeEffect
from recommender.preferences.choices import Held, find_held
from recommender.preferences.interview.interviews import MAX_QUESTIONS, Interview
from recommender.preferences.interview.questions import Said, count_questions
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import OwnDecision
from recommender.preferences.summaries import name_rule
from webapp.preferences.actions.base import Action, ActionOutcome
from webapp.preferences.catalog import build_interview
from webapp.preferences.models import StoredPreferences


class Teach(Action):
    """The base of the actions after which Privet guesses again. What that guess opens needs the person's consent."""

    def find_inferred(self, effect: ChangeEffect) -> Region:
        """Find what the change opens although the person did not name it."""
        return effect.opened


class GiveAnswers(Teach):
    """Answer questions, and let that teach the settings. If this allows more than was answered, it has a warning."""

    kind: Literal["answer"] = "answer"
    answers: list[Said] = Field(min_length=1, max_length=MAX_QUESTIONS * MAX_ORDERED_LEVELS)
    just_this: StrictBool = Field(default=False, description="Decide only these scenarios, and learn nothing.")
    asking: Asking | None = Field(default=None, description="Also change how readily Privet asks.")

    def compute_outcome(self, stored: StoredPreferences) -> ActionOutcome:
        answers = teaching.check_answers(stored.preferences, self.answers)
        if self.just_this:
            after = teaching.settle(stored.preferences, answers)
        else:
            after = teaching.teach(stored.preferences, answers, find_interview(stored))
        if self.asking:
            after = _change_asking(stored, after, self.asking)
        return ActionOutcome(after, _write_label(after, answers), _find_held(after, answers))

    def find_inferred(self, effect: ChangeEffect) -> Region:
        domain = effect.domain
        allowed = [domain.scenario(reply.scenario) for reply in self.answers if reply.decision == "allow"]
        return effect.opened - Region.union_of(map(domain.cell, allowed))


class ChangeAsking(Teach):
    """Have Privet ask more or less often. Asking less can allow what was marked “ask me”, and then has a warning."""

    kind: Literal["asking"] = "asking"
    asking: Asking

    def compute_outcome(self, stored: StoredPreferences) -> ActionOutcome:
        label_by_asking = {
            "less": _("Chose to be asked less often"),
            "usual": _("Chose to be asked as often as usual"),
            "more": _("Chose to be asked more often"),
        }
        return ActionOutcome(_change_asking(stored, stored.preferences, self.asking), label_by_asking[self.asking])


def find_interview(stored: StoredPreferences) -> Interview | None:
    """Return the interview that made these settings, or None if none did or it can no longer be used.

    A set that a newer one has replaced still serves those who began from it. Closing the domain ends that.
    """
    start = stored.preferences.saved.start
    if not start.guessed or stored.domain.offered_id is None:
        return None
    published = stored.domain.sets.filter(key=start.profile_set).first()
    if published is None or published.profile_set.groups:
        return None
    return build_interview(stored.domain, published)


def _change_asking(stored: StoredPreferences, preferences: Preferences, asking: Asking) -> Preferences:
    if asking == preferences.saved.asking:
        return preferences
    interview = find_interview(stored)
    if interview is None:
        raise InputError(_("Privet makes no guesses for these settings, so it cannot ask more or less often."))
    return teaching.change_asking(preferences, asking, interview)


def _write_label(after: Preferences, answers: list[OwnDecision]) -> str:
    domain = after.domain
    count = count_questions(domain, [Said.read(answer.plain()) for answer in answers])
    if count != 1:
        return ngettext("Answered %(count)d question", "Answered %(count)d questions", count) % {"count": count}
    # The steps of a question come nearest first, so the last that is allowed is where the person drew the line.
    allowed = [answer for answer in answers if tuple(answer.scenario.values()) in after.allowed]
    if allowed:
        return _("Allowed “%(name)s”") % {"name": name_rule(domain, path_to_rule(allowed[-1].scenario))}
    name = name_rule(domain, path_to_rule(answers[0].scenario))
    if answers[0].decision == "allow":
        return _("“%(name)s” stays blocked, as you chose before") % {"name": name}
    return _("Blocked “%(name)s”") % {"name": name}


def _find_held(after: Preferences, answers: list[OwnDecision]) -> Held:
    """List the person's own refusals that outrank an allow among their answers."""
    all_held = Held(blocks=[], never=[])
    for answer in answers:
        if answer.decision == "allow" and tuple(answer.scenario.values()) not in after.allowed:
            held = find_held(after, path_to_rule(answer.scenario))
            all_held.blocks.extend(rule for rule in held.blocks if rule not in all_held.blocks)
            all_held.never.extend(rule for rule in held.never if rule not in all_held.never)
    return all_held
