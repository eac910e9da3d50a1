"""The interview as pages put it: a round of questions, the result, and more rounds for whoever wants them."""

from typing import ClassVar

from django.contrib.auth import get_user_model
from django.urls import reverse
from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from recommender.domain.regions import Region
from recommender.preferences.interview.interviews import MAX_QUESTIONS, USUAL_QUESTIONS, Interview
from recommender.preferences.interview.questions import InterviewQuestion, Said, count_questions
from webapp.preferences import catalog
from webapp.preferences.actions.answering import GiveAnswers, find_interview
from webapp.preferences.actions.base import Action
from webapp.preferences.actions.beginnings import TakeInterview
from webapp.preferences.questionnaires.answer_sheet import AnswerSheet
from webapp.preferences.questionnaires.base import SKIP, Questionnaire, Step, compute_fingerprint
from webapp.preferences.questionnaires.interview_codes import decode_answer, encode_answer, list_reaches

# How many questions "Ask me more" brings.
MORE_QUESTIONS = 3


class FirstInterview(Questionnaire):
    """Makes settings from the answers alone."""

    step_template = "preferences/interview.html"
    result_template = "preferences/interviewed.html"
    first_round: ClassVar[int] = USUAL_QUESTIONS

    @property
    def is_offered(self) -> bool:
        return not self.published.profile_set.groups

    @property
    def fingerprint(self) -> str:
        """The codes name only levels, so the answers still hold when the profile set is replaced."""
        return compute_fingerprint([[factor.key, factor.ordered, factor.keys] for factor in self.domain.factors])

    def find_step(self, answers: list[str]) -> Step | None:
        question = self._choose_question(answers)
        if question is None:
            return None
        levels = []
        for factor in self.domain.factors:
            is_in_the_answers = factor.ordered and bool(question.steps)
            level = factor.level(question.scenario[factor.key])
            if level.help and not is_in_the_answers:
                levels.append(level)
        context = {
            "question": question,
            "levels": levels,
            "is_one_step": not question.steps,
            "reaches": list_reaches(self.domain, question),
            "codes": {name: encode_answer(self.domain, question.scenario, name) for name in ("allow", "deny", SKIP)},
        }
        current_round = self._find_round(len(answers))
        return Step(current_round.index(len(answers)) + 1, len(current_round), context)

    def read_answer(self, answers: list[str], posted: str) -> str:
        if len(answers) >= MAX_QUESTIONS:
            raise InputError(_("There is nothing more to answer."))
        decode_answer(self.domain, posted)  # Raises for a code that no page offers.
        return posted

    def can_stop(self, answers: list[str]) -> bool:
        return bool(answers) or super().can_stop(answers)

    def ends_round(self, answers: list[str]) -> bool:
        return len(answers) == self._find_round(len(answers) - 1).stop

    def build_action(self, sheet: AnswerSheet) -> Action:
        answers = self._decode(sheet.answers)
        return TakeInterview.read({"answers": answers, "asking": sheet.asking, "profile_set": self.published.key})

    def describe_result(self, sheet: AnswerSheet) -> dict[str, object]:
        has_answered = any(reply.decision != SKIP for reply in self._decode(sheet.answers))
        return {
            "skipped_all": bool(sheet.answers) and not has_answered,
            "can_ask_more": self._choose_question(sheet.answers) is not None,
            "can_contribute": has_answered and self._has_researcher(),
        }

    def _find_interview(self) -> Interview | None:
        return catalog.build_interview(self.stored_domain, self.published)

    def _list_earlier_answers(self) -> list[Said]:
        """List what the person had said before these pages."""
        return []

    def _find_ruled_out(self) -> Region:
        """Find what no answer here could open. Starting again keeps only "never"."""
        return self.stored.preferences.never if self.stored else Region()

    def _has_researcher(self) -> bool:
        """Tell whether anybody could learn from the answers. For a built-in domain, that takes an administrator."""
        if not self.stored_domain.is_built_in:
            return True
        return get_user_model().objects.filter(is_superuser=True, is_active=True).exists()

    def _choose_question(self, answers: list[str]) -> InterviewQuestion | None:
        if len(answers) >= MAX_QUESTIONS:
            return None
        said = self._list_earlier_answers() + self._decode(answers)
        interview = self._find_interview()
        assert interview
        # The rounds decide when to stop, so that everyone gets as many questions as the progress bar shows.
        return interview.next_question(said, count_questions(self.domain, said) + 1, self._find_ruled_out())

    def _find_round(self, position: int) -> range:
        """Return the positions, counted from 0, of the questions that are in one round with this one."""
        if position < self.first_round:
            return range(self.first_round)
        start = position - (position - self.first_round) % MORE_QUESTIONS
        return range(start, min(start + MORE_QUESTIONS, MAX_QUESTIONS))

    def _decode(self, answers: list[str]) -> list[Said]:
        said = []
        for code in answers:
            said += decode_answer(self.domain, code)
        return said


class FurtherInterview(FirstInterview):
    """Goes on from what someone with settings has told Privet. What they set by hand stays."""

    first_round = MORE_QUESTIONS

    @property
    def is_offered(self) -> bool:
        return self._find_interview() is not None

    @property
    def fallback_url(self) -> str:
        """Someone whose settings no interview made has nothing to go on from, and so takes the first one."""
        return reverse("preferences:interview", args=[self.domain.key])

    @property
    def exit_url(self) -> str:
        return reverse("preferences:overview", args=[self.domain.key])

    def build_action(self, sheet: AnswerSheet) -> Action:
        if not sheet.answers:
            raise InputError(_("Privet has no more questions for you."))
        return GiveAnswers.read({"answers": self._decode(sheet.answers), "asking": sheet.asking})

    def describe_result(self, sheet: AnswerSheet) -> dict[str, object]:
        return super().describe_result(sheet) | {"can_contribute": False}

    def _find_interview(self) -> Interview | None:
        return find_interview(self.stored) if self.stored else None

    def _list_earlier_answers(self) -> list[Said]:
        assert self.stored
        saved_answers = self.stored.preferences.saved.answers
        return [Said(scenario=answer.scenario, decision=answer.decision) for answer in saved_answers]

    def _find_ruled_out(self) -> Region:
        assert self.stored
        return self.stored.preferences.refused
