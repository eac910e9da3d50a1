"""The ways in which a new person can reach their settings for a checklist, compared on held-out people.

A prediction here is an array of the shape (people, items) that says what each person's settings would allow.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from recommender.base.arrays import Flags, Floats
from recommender.data.decisions import Decisions
from recommender.data.importing.questionnaire_files import group_item_families
from recommender.domain.question_trees import Question, Reply, follow_questions
from recommender.evaluation.cross_validation import CrossValidation
from recommender.evaluation.results import Strategy
from recommender.learners.checklists import Checklist
from recommender.learners.k_modes import find_clusters, find_nearest
from recommender.learners.recipes import Recipe
from recommender.models.checklist_model import ChecklistModel

PICK_SUBPROFILES = "Pick subprofiles"
PICK_FROM_WHOLE_LIST = "Pick from the whole list"
SMART_DEFAULT = "Smart default"
DIRECT_QUESTIONS = "Direct questions"
INDIRECT_QUESTIONS = "Indirect questions"


def count_strategy_hits(
    validation: CrossValidation, fold: int, model: ChecklistModel, recipe: Recipe
) -> dict[str, Floats]:
    """Count each strategy's hits among one fold's held-out people. Each array has the shape (items,)."""
    held_out = replace(Checklist.of(validation.data), data=validation.folds[fold].held_out)
    predictions = _predict_by_strategy(model, Checklist.of(validation.folds[fold].training), held_out, recipe)
    return {name: (predicted == held_out.answers).sum(axis=0) for name, predicted in predictions.items()}


def score_strategies(
    data: Decisions, model: ChecklistModel, hits_by_fold: Sequence[Mapping[str, Floats]]
) -> list[Strategy]:
    """Add up the folds' hits, and report each strategy with the questions of the model of everyone."""
    everyone = Checklist.of(data)
    hits_by_strategy: dict[str, Floats] = {}
    for fold_hits in hits_by_fold:
        for name, hits in fold_hits.items():
            hits_by_strategy[name] = hits_by_strategy.get(name, 0) + hits

    answer_counts = (~np.isnan(everyone.answers)).sum(axis=0)
    questions_by_strategy = _find_questions(model, everyone)
    strategies = []
    for name, hits in hits_by_strategy.items():
        by_group = {}
        for group in everyone.groups:
            in_group = everyone.mask_group(group)
            by_group[group] = hits[in_group].sum() / answer_counts[in_group].sum()
        strategy = Strategy(
            name=name,
            questions=questions_by_strategy.get(name, []),
            accuracy=hits.sum() / answer_counts.sum(),
            by_group=by_group,
            by_item=dict(zip(everyone.items, (hits / answer_counts).tolist(), strict=True)),
        )
        strategies.append(strategy)
    return strategies


def _find_questions(model: ChecklistModel, training: Checklist) -> dict[str, list[Question]]:
    """For each strategy that asks questions, find each group's first question."""
    questions = {DIRECT_QUESTIONS: model.direct}
    items_by_family = group_item_families(training.data.questionnaire)
    if items_by_family:
        questions[INDIRECT_QUESTIONS] = model.indirect
    if len(items_by_family) < 2:
        return questions

    # Each family of the questionnaire's items is also tried on its own.
    for family, items in items_by_family.items():
        family_questions = []
        for positions in model.members.values():
            subprofiles = [model.profiles[position] for position in positions]
            family_questions.append(training.find_indirect_question(subprofiles, items))
        questions[f"Indirect: {family}"] = family_questions
    return questions


def _predict_by_strategy(
    model: ChecklistModel, training: Checklist, held_out: Checklist, recipe: Recipe
) -> dict[str, Flags]:
    whole_list_centres = find_clusters(training.answers, recipe.profiles, recipe.seed)
    predictions = {
        PICK_SUBPROFILES: _predict_by_picking(model, held_out),
        PICK_FROM_WHOLE_LIST: whole_list_centres[find_nearest(held_out.answers, whole_list_centres)],
        SMART_DEFAULT: np.broadcast_to(held_out.mask_allowed(model.default), held_out.answers.shape),
    }
    for name, questions in _find_questions(model, training).items():
        replies = held_out.item_replies if name == DIRECT_QUESTIONS else held_out.data.questionnaire
        predictions[name] = _predict_by_questions(model, held_out, questions, replies)
    return predictions


def _predict_by_picking(model: ChecklistModel, held_out: Checklist) -> Flags:
    """In each group, a person picks the subprofile that is nearest to their own answers."""
    predicted = np.zeros(held_out.answers.shape, dtype=bool)
    for group, positions in model.members.items():
        in_group = held_out.mask_group(group)
        centres = np.array([held_out.mask_allowed(model.profiles[position]) for position in positions])
        picked = find_nearest(held_out.answers[:, in_group], centres[:, in_group])
        predicted |= centres[picked]
    return predicted


def _predict_by_questions(
    model: ChecklistModel, held_out: Checklist, first_questions: Sequence[Question], replies: Mapping[str, list[Reply]]
) -> Flags:
    """A person gets the subprofiles to which their replies lead."""
    allowed_by_profile = {profile.key: held_out.mask_allowed(profile) for profile in model.profiles}
    all_questions: list[Question] = []
    for first_question in first_questions:
        all_questions.extend(first_question.walk())

    predicted = np.zeros(held_out.answers.shape, dtype=bool)
    for person in range(len(predicted)):
        own_replies = {}
        for question in all_questions:
            own_replies[question.key] = _fit_reply_to_question(question, replies[question.key][person])
        for profile_key in follow_questions(first_questions, own_replies).choice.values():
            predicted[person] |= allowed_by_profile[profile_key]
    return predicted


def _fit_reply_to_question(question: Question, reply: Reply) -> Reply:
    """A held-out person can say what nobody in training did. A number is clamped, and another reply is dropped."""
    if question.scale and isinstance(reply, float):
        return min(max(reply, question.scale.low), question.scale.high)
    offered = [branch.answer for branch in question.branches]
    return reply if reply in offered else None
