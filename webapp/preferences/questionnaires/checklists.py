"""The questionnaires of a checklist: pick a subprofile for each group, or answer direct or indirect questions.

An answer's code is the position of the chosen subprofile or branch, the number on a scale, or SKIP.
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Literal

from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from recommender.domain.domains import GROUP_POSITION, ITEM_POSITION
from recommender.domain.question_trees import Question, Reply, count_most_questions, follow_questions
from recommender.preferences.starting_settings import word_question
from webapp.preferences import catalog
from webapp.preferences.actions.beginnings import AnswerQuestions, ChooseProfile
from webapp.preferences.questionnaires.answer_sheet import AnswerSheet
from webapp.preferences.questionnaires.base import SKIP, Questionnaire, Step


class GroupPicks(Questionnaire):
    """Shows the subprofiles of one group after another."""

    step_template = "preferences/pick.html"

    @property
    def is_offered(self) -> bool:
        return bool(self.published.profile_set.groups)

    def find_step(self, answers: list[str]) -> Step | None:
        group_keys = self.published.profile_set.groups
        if len(answers) >= len(group_keys):
            return None
        group = self.domain.factors[GROUP_POSITION].level(group_keys[len(answers)])
        all_cards = catalog.build_cards(self.stored_domain, self.published)
        cards = [card for card in all_cards if card.profile.group == group.key]
        return Step(len(answers) + 1, len(group_keys), {"group": group, "cards": cards})

    def read_answer(self, answers: list[str], posted: str) -> str:
        profile_set = self.published.profile_set
        if len(answers) >= len(profile_set.groups):
            raise InputError(_("There is nothing more to answer."))
        group_key = profile_set.groups[len(answers)]
        subprofile = profile_set.profile(posted, group_key)
        return str(profile_set.offered(group_key).index(subprofile))

    def build_action(self, sheet: AnswerSheet) -> ChooseProfile:
        profile_set = self.published.profile_set
        choice = {}
        for group_key, position in zip(profile_set.groups, sheet.answers, strict=True):
            choice[group_key] = profile_set.offered(group_key)[int(position)].key
        return ChooseProfile(profile=choice, profile_set=self.published.key)


class TreeQuestions(Questionnaire):
    """Follows a set's trees of questions."""

    step_template = "preferences/question.html"
    way: ClassVar[Literal["direct", "indirect"]]

    @property
    @abstractmethod
    def trees(self) -> Sequence[Question]:
        """The first question of each group."""

    @property
    def is_offered(self) -> bool:
        return count_most_questions(self.trees) > 0

    def find_step(self, answers: list[str]) -> Step | None:
        open_questions = self._find_open_questions(self._decode(answers))
        if not open_questions:
            return None
        question = open_questions[0]
        context = {
            "question": question,
            "text": word_question(self.domain, question),
            "group": self.domain.factors[GROUP_POSITION].level(question.group),
            "item": self.domain.factors[ITEM_POSITION].level(question.item) if question.item else None,
        }
        return Step(len(answers) + 1, len(answers) + count_most_questions(open_questions), context)

    def read_answer(self, answers: list[str], posted: str) -> str:
        open_questions = self._find_open_questions(self._decode(answers))
        if not open_questions:
            raise InputError(_("There is nothing more to answer."))
        question = open_questions[0]
        if posted == SKIP:
            return SKIP
        if question.scale:
            question.branch(posted)  # Raises for a number that is not on the scale.
            return str(float(posted)).removesuffix(".0")
        if posted not in map(str, range(len(question.branches))):
            raise InputError(_("That is not one of the answers to this question."))
        return posted

    def build_action(self, sheet: AnswerSheet) -> AnswerQuestions:
        return AnswerQuestions(way=self.way, replies=self._decode(sheet.answers), profile_set=self.published.key)

    def _decode(self, answers: list[str]) -> dict[str, Reply]:
        """Give each answer to the question that was open at its turn. Return the replies by their questions' keys."""
        replies: dict[str, Reply] = {}
        for answer in answers:
            question = self._find_open_questions(replies)[0]
            if answer == SKIP:
                replies[question.key] = None
            elif question.scale:
                replies[question.key] = float(answer)
            else:
                replies[question.key] = question.branches[int(answer)].answer
        return replies

    def _find_open_questions(self, replies: dict[str, Reply]) -> list[Question]:
        return follow_questions(self.trees, replies).open


class DirectQuestions(TreeQuestions):
    """Asks about single permissions."""

    way = "direct"

    @property
    def trees(self) -> Sequence[Question]:
        return self.published.profile_set.direct


class IndirectQuestions(TreeQuestions):
    """Asks about the person."""

    way = "indirect"

    @property
    def trees(self) -> Sequence[Question]:
        return self.published.profile_set.indirect
