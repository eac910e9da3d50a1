"""One person's view: their judgements, their own rules, and the rules learned from the judgements."""

from collections.abc import Collection
from functools import cached_property
from itertools import islice
from operator import ne, not_

from pydantic import Field

from recommender.base.documents import Document
from recommender.base.language import gettext as _
from smarthome.objections import lattice
from smarthome.objections.situations import CONCERNS, Concern, Situation, describe_levels

MAX_JUDGEMENTS = 500
MAX_OWN_RULES = 50
MAX_CANDIDATES = 5000  # For the next question.
RECENT_JUDGEMENTS = 20  # The next question is compared with so many.


class Judgement(Document):
    """Whether the person objects to one situation, for each concern."""

    situation: Situation
    secrecy: bool
    integrity: bool

    def objects(self, concern: Concern) -> bool:
        return self.secrecy if concern == "secrecy" else self.integrity


class Rule(Document):
    """The person objects to every situation that has one of these levels of each factor named."""

    concern: Concern
    levels: dict[str, tuple[str, ...]]

    @property
    def sentence(self) -> str:
        if self.concern == "secrecy":
            text = _("It is too revealing when %(when)s.")
        else:
            text = _("It gives others too much control when %(when)s.")
        return text % {"when": describe_levels(self.levels)}

    def is_inside(self, other: "Rule") -> bool:
        """Say whether the other rule covers all that this one does."""
        if self.concern != other.concern:
            return False
        for factor, other_levels in other.levels.items():
            if factor not in self.levels or not set(self.levels[factor]) <= set(other_levels):
                return False
        return True


class FollowUp(Document):
    """The questions to ask after one possible answer.

    The next page is shown before a worker can learn from an answer, so each possible answer is prepared for.
    """

    judgement: Judgement
    questions: tuple[Situation, ...]  # The most informative first.


class Learned(Document):
    """What a worker last made of the judgements."""

    concerns: tuple[Concern, ...] = ()  # Those that were judged both ways.
    rules: tuple[Rule, ...] = ()
    questions: tuple[Situation, ...] = ()  # What to ask next.
    follow_ups: tuple[FollowUp, ...] = Field(default=(), exclude_if=not_)


class Opinions(Document):
    """All that is known of what one person objects to. Each change returns a new one."""

    judgements: tuple[Judgement, ...] = ()
    own: tuple[Rule, ...] = ()  # The rules that the person wrote.
    # No learned rule applies inside these, so that learning again cannot bring one back.
    removed: tuple[Rule, ...] = ()
    learned: Learned = Learned()

    @cached_property
    def judged(self) -> dict[Situation, Judgement]:
        return {judgement.situation: judgement for judgement in self.judgements}

    @property
    def learned_rules(self) -> list[Rule]:
        """The learned rules that are in force."""
        rules = []
        for rule in self.learned.rules:
            is_removed = any(rule.is_inside(removed) for removed in self.removed)
            if self.is_learned(rule.concern) and not is_removed:
                rules.append(rule)
        return rules

    def is_learned(self, concern: Concern) -> bool:
        """Say whether learned rules have replaced the lattice. That takes both an objection and an approval."""
        if concern not in self.learned.concerns:
            return False
        answers = {judgement.objects(concern) for judgement in self.judgements}
        return answers == {True, False}

    def objects(self, concern: Concern, situation: Situation) -> bool:
        """Say whether the person objects: by their judgement, else their own rules, else what was learned."""
        if situation in self.judged:
            return self.judged[situation].objects(concern)
        if _any_covers(self.own, concern, situation):
            return True
        if not self.is_learned(concern):
            return lattice.objects(concern, situation)
        if _any_covers(self.removed, concern, situation):
            return False
        return _any_covers(self.learned.rules, concern, situation)

    def is_own_verdict(self, concern: Concern, situation: Situation) -> bool:
        """Say whether the verdict on a situation comes from the person, and not from the lattice."""
        return self._is_stated(concern, situation) or self.is_learned(concern)

    def explain_objections(self, concern: Concern, situations: Collection[Situation]) -> str:
        """Say in a sentence why the person is taken to object to these situations. It is empty if they said nothing."""
        explanations = {self._explain_objection(concern, situation) for situation in situations}
        if len(explanations) == 1:
            return explanations.pop()
        if self.is_learned(concern) or all(self._is_stated(concern, situation) for situation in situations):
            return _("That follows from your answers and rules.")
        return _("Part of that is your own view, and the rest is Privet’s first answer.")

    def with_judgement(self, judgement: Judgement) -> "Opinions":
        """Add a judgement, in place of any earlier one of its situation. Past the limit, the oldest is dropped."""
        by_situation = self.judged | {judgement.situation: judgement}
        judgements = list(by_situation.values())
        return self.with_changes(judgements=judgements[-MAX_JUDGEMENTS:])

    def next_question(self, present: Collection[Situation]) -> Situation | None:
        """Choose which of the home's situations to ask about, or None if all are judged."""
        for situation in self._get_prepared_questions():
            if situation in present and situation not in self.judged:
                return situation
        # No worker has chosen one yet.
        unjudged = (situation for situation in present if situation not in self.judged)
        candidates = list(islice(unjudged, MAX_CANDIDATES))
        if not candidates:
            return None
        if not self.judged:
            return _choose_first_question(candidates)
        recent = list(self.judged)[-RECENT_JUDGEMENTS:]
        return max(candidates, key=lambda candidate: _measure_distance(candidate, recent))

    def with_own(self, rule: Rule) -> "Opinions":
        other_rules = [own for own in self.own if own != rule]
        return self.with_changes(own=[*other_rules, rule])

    def without(self, rule: Rule) -> "Opinions":
        """Delete one of the person's own rules, or put a learned one out of force."""
        if rule in self.own:
            return self.with_changes(own=[own for own in self.own if own != rule])
        removed = [*self.removed, rule]
        return self.with_changes(removed=removed[-MAX_OWN_RULES:])

    def _get_prepared_questions(self) -> tuple[Situation, ...]:
        for follow_up in self.learned.follow_ups:
            if follow_up.judgement in self.judgements:
                return follow_up.questions
        return self.learned.questions

    def _explain_objection(self, concern: Concern, situation: Situation) -> str:
        if situation in self.judged:
            return _("You objected to this kind of situation yourself.")
        if _any_covers(self.own, concern, situation):
            return _("A rule of yours says so.")
        if self.is_learned(concern):
            return _("That follows from your answers.")
        if self.judgements:
            return _("That is Privet’s first answer, until you have answered both ways.")
        return ""

    def _is_stated(self, concern: Concern, situation: Situation) -> bool:
        return situation in self.judged or _any_covers(self.own, concern, situation)


def _any_covers(rules: tuple[Rule, ...], concern: Concern, situation: Situation) -> bool:
    return any(rule.concern == concern and situation.is_in(rule.levels) for rule in rules)


def _choose_first_question(candidates: list[Situation]) -> Situation:
    """Begin with a situation that the lattice objects to, if there is one."""
    for situation in candidates:
        if any(lattice.objects(concern, situation) for concern in CONCERNS):
            return situation
    return candidates[0]


def _measure_distance(situation: Situation, others: list[Situation]) -> int:
    """Return the Hamming distance to the nearest of the others: the number of factors in which they differ."""
    return min(sum(map(ne, situation, other)) for other in others)
