"""Warn of what a valid draft may not do as its researcher expects."""

from django.utils.translation import gettext as _

from surveys.definitions.panels import OUTCOMES
from surveys.definitions.phrases import ENGLISH, PHRASE_GROUPS, SETTINGS_GROUP
from surveys.definitions.questions import DECISION, SurveyQuestion
from surveys.definitions.studies import DecisionWording, Definition
from surveys.participation.scenario_design import Designer

GAP_IN_CONSENT = "[Researcher:"


def list_advice(definition: Definition) -> list[str]:
    advice = []
    if Designer(definition).is_uneven:
        advice.append(
            _(
                "The possible scenarios do not allow every person an even spread of levels. "
                "Each gets the most even one found."
            )
        )
    if GAP_IN_CONSENT in definition.consent:
        advice.append(_("The consent text still has a gap for your name and contact details."))
    if definition.quota and definition.quota < len(definition.cells):
        message = _(
            "The quota of %(quota)d is smaller than the %(cells)d conditions, so nobody will get %(empty)d of them."
        )
        counts = {"quota": definition.quota, "cells": len(definition.cells)}
        advice.append(message % (counts | {"empty": len(definition.cells) - definition.quota}))
    if count := _count_english_phrases(definition):
        message = _("Fixed phrases that the study does not reword, and that may be shown in English: %(count)d.")
        advice.append(message % {"count": count})
    if _is_foreign(definition) and (keys := _list_questions_with_usual_words(definition)):
        message = _("These still have English ends of the scale, or the English wording of the decision: %(keys)s.")
        advice.append(message % {"keys": ", ".join(keys)})
    elif DECISION in definition.decision_questions and _has_wording_for_features(definition):
        advice.append(
            _("Decisions are asked as about a feature, with Enable and Disable. See Wording of the decision.")
        )
    for question in definition.questions_by_key.values():
        if question.screens_out and not question.required:
            advice.append(_("“%(key)s” is optional, so skipping it avoids being screened out.") % {"key": question.key})
    panel = definition.panel
    if panel.preset == "prolific" and [getattr(panel, outcome) for outcome in OUTCOMES].count(panel.complete) > 1:
        advice.append(_("People who leave early get the completion code too, so Prolific will take them as finished."))
    return advice


def _is_foreign(definition: Definition) -> bool:
    return definition.language.split("-")[0] not in ("", "en")


def _has_wording_for_features(definition: Definition) -> bool:
    """The usual wording is that of the household study."""
    is_household = definition.domain is not None and definition.domain.key == "household"
    return definition.wording == DecisionWording() and not is_household


def _list_questions_with_usual_words(definition: Definition) -> list[str]:
    usual_ends = {SurveyQuestion.model_fields[end].default for end in ("low", "high")}
    keys = []
    if definition.decision_questions and definition.wording == DecisionWording():
        keys.append(DECISION.key)
    for question in definition.questions_by_key.values():
        if question.kind == "likert" and usual_ends & set(question.ends.values()):
            keys.append(question.key)
    return keys


def _count_english_phrases(definition: Definition) -> int:
    if not _is_foreign(definition):
        return 0
    unneeded = {} if definition.has_page("settings") else PHRASE_GROUPS[SETTINGS_GROUP]
    return len(ENGLISH.keys() - unneeded.keys() - definition.phrases.plain().keys())
