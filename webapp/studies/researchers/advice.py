"""Warn of what a valid draft may not do as its researcher expects."""

from django.utils.translation import gettext as _

from surveys.definitions.panels import OUTCOMES
from surveys.definitions.phrases import ENGLISH, PHRASE_GROUPS, SETTINGS_GROUP
from surveys.definitions.studies import Definition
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
    panel = definition.panel
    if panel.preset == "prolific" and [getattr(panel, outcome) for outcome in OUTCOMES].count(panel.complete) > 1:
        advice.append(_("People who leave early get the completion code too, so Prolific will take them as finished."))
    return advice


def _count_english_phrases(definition: Definition) -> int:
    if definition.language.split("-")[0] in ("", "en"):
        return 0
    unneeded = {} if definition.has_page("settings") else PHRASE_GROUPS[SETTINGS_GROUP]
    return len(ENGLISH.keys() - unneeded.keys() - definition.phrases.plain().keys())
