"""What the editor knows about each class of document in a study's definition: its fields' labels, and its defaults."""

from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from recommender.base.documents import Document
from recommender.domain.domains import Domain
from recommender.domain.factors import Factor, Level
from surveys.definitions import pages, questions
from surveys.definitions.pages import Page, Vignette
from surveys.definitions.panels import Panel
from surveys.definitions.phrases import PHRASE_GROUPS, Phrases
from surveys.definitions.questions import SurveyQuestion
from surveys.definitions.studies import Condition, DecisionWording, Definition, Watch


class FieldText(NamedTuple):
    label: str | Promise
    hint: str | Promise = ""
    section: str | Promise = ""  # The heading that it is folded away under, if it is seldom needed.


class NewPart(NamedTuple):
    """What the Add button puts into a list. Its key is the prefix and a random suffix."""

    key_prefix: str
    values: dict[str, Any]
    named_by: str = ""  # The field that gets a typed line, when several are added at once.
    adding_label: str | Promise = ""


KEY_TEXT = FieldText(_("Key"), _("Its name in exports."))
OUTCOME_HINT = _("A code or an https address, in which {id} stands for the person’s id.")
MARKDOWN_HINT = _("It takes Markdown: **bold**, *italic*, - lists, [a link](https://example.org) and images.")
PIPING_HINT = _("It takes Markdown. {key} puts in a level or an earlier answer.")
BRANCH_HINT = _("A condition or an earlier question on each line, such as: owns: Yes | Not sure, or age: >= 18")
FOR_VISITORS = _("Wording for visitors, if you publish profiles")
MORE = _("More")
CHECKS = _("Checks, screening and branching")


def _label_phrases() -> dict[str, FieldText]:
    texts: dict[str, FieldText] = {}
    for group, phrases in PHRASE_GROUPS.items():
        texts |= {key: FieldText(english, section=group) for key, english in phrases.items()}
    return texts


# The editor offers exactly these classes and fields, in this order. It leaves the rest of a draft as it is.
FIELD_TEXTS: dict[type[Document], dict[str, FieldText]] = {
    Definition: {
        "title": FieldText(_("Title")),
        "language": FieldText(
            _("Language"), _("Such as en, de or pt-BR. Translate Privet’s own words under Fixed phrases.")
        ),
        "minutes": FieldText(_("Minutes it takes")),
        "quota": FieldText(_("Quota"), _("Usable completions in all. Empty for no limit.")),
        "retention_days": FieldText(_("Days to keep the answers"), _("From the last participant’s consent."), MORE),
        "consent": FieldText(_("Consent text"), MARKDOWN_HINT),
        "debriefing": FieldText(_("Debriefing")),
        "baseline": FieldText(
            _("Baseline"), _("A factor’s level at which everyone also judges their scenarios, such as: principle: none")
        ),
        "impossible": FieldText(
            _("Impossible combinations"), _("One on each line, such as: who: tv | hvac; what: camera")
        ),
        "plain_text": FieldText(_("Show all texts as they are typed, without Markdown or piping"), section=MORE),
        "domain": FieldText(_("Factors and sentence")),
        "wording": FieldText(_("Wording of the decision")),
        "panel": FieldText(_("Panel")),
        "watch": FieldText(_("Signs of careless answers")),
        "phrases": FieldText(_("Fixed phrases")),
        "pages": FieldText(_("Pages")),
        "conditions": FieldText(_("Conditions")),
    },
    Domain: {
        "name": FieldText(_("Name")),
        "sentence": FieldText(_("A scenario as a sentence"), _("With each factor’s key in braces, such as {who}.")),
        "checklist": FieldText(
            _("It is a checklist: the first factor is the group, and the second the item"), section=MORE
        ),
        "lead": FieldText(_("Words before a summary’s clauses"), _("Such as: when data"), FOR_VISITORS),
        "question": FieldText(_("An interview’s question"), _("With each factor’s key in braces."), FOR_VISITORS),
        "factors": FieldText(_("Factors")),
    },
    Factor: {
        "key": KEY_TEXT,
        "label": FieldText(_("Label")),
        "nested_in": FieldText(
            _("Nested in"), _("Another factor’s key, if each level belongs to one of that factor’s."), MORE
        ),
        "ordered": FieldText(_("Its levels say how far data goes, nearest first"), section=FOR_VISITORS),
        "when": FieldText(_("A clause for some levels"), _("Such as: is used for {}"), FOR_VISITORS),
        "unless": FieldText(_("A clause for all but some"), _("Such as: is not used for {}"), FOR_VISITORS),
        "participle": FieldText(_("After “Nothing is”"), _("Such as: used for {}"), FOR_VISITORS),
        "only": FieldText(_("A headline for few levels"), _("Such as: Only {} may record you"), FOR_VISITORS),
        "levels": FieldText(_("Levels")),
    },
    Level: {
        "key": KEY_TEXT,
        "label": FieldText(_("Label")),
        "phrase": FieldText(_("Inside a sentence"), _("If empty, the label. It takes Markdown and images.")),
        "help": FieldText(_("What it means")),
        "sensitive": FieldText(
            _("It is sensitive: settings made from this study never guess that it may go far"), section=FOR_VISITORS
        ),
        "warning": FieldText(_("A warning before it is allowed"), section=FOR_VISITORS),
        "within": FieldText(_("Belongs to"), _("In a nested factor, the key of its outer level."), MORE),
    },
    DecisionWording: {
        "neutral": FieldText(_("Neutral question")),
        "allow": FieldText(_("Its answer that allows")),
        "deny": FieldText(_("Its answer that denies")),
        "positive": FieldText(_("Positive question"), _("Yes allows.")),
        "negative": FieldText(_("Negative question"), _("Yes denies.")),
    },
    Panel: {
        "preset": FieldText(_("Kind")),
        "id_parameter": FieldText(_("Name of the id in the link"), _("If empty, the usual one for this kind.")),
        "keep": FieldText(_("Parameters of the link to export"), _("One on each line, such as: source")),
        "complete": FieldText(_("On completion"), OUTCOME_HINT),
        "no_consent": FieldText(_("Without consent"), OUTCOME_HINT),
        "screened_out": FieldText(_("If screened out"), OUTCOME_HINT),
        "failed_checks": FieldText(_("If the comprehension check is failed"), OUTCOME_HINT),
        "full": FieldText(_("If the study is full"), OUTCOME_HINT),
    },
    Watch: {
        "pasting": FieldText(_("Flag pasting into a written answer")),
        "leaving_tab": FieldText(_("Flag leaving the tab")),
        "equal_text": FieldText(_("Flag written answers that are the same as another person’s")),
    },
    Phrases: _label_phrases(),
    Condition: {
        "key": FieldText(
            _("Key"),
            _(
                "A factor’s key varies that factor between people. framing, default, layout and start act by "
                "themselves. Any other can choose pages, or be put into a text."
            ),
        ),
        "levels": FieldText(_("Levels"), _("One on each line. For a factor, leave it empty to use them all.")),
    },
    Page: {
        "key": KEY_TEXT,
        "title": FieldText(_("Title")),
        "kind": FieldText(_("Kind"), _("Save to see the fields of another kind.")),
        "text": FieldText(_("Text"), PIPING_HINT),
        "decision": FieldText(_("Each scenario must be allowed or denied")),
        "rows": FieldText(_("A matrix with a row for each level of")),
        "count": FieldText(
            _("Scenarios for each person"), _("If empty: 12, or all matrices, or all listed vignettes.")
        ),
        "only": FieldText(_("Only these levels"), _("A factor on each line, such as: recipient: doctor | police")),
        "shuffle": FieldText(_("Shuffle the questions for each person")),
        "grid": FieldText(_("Show neighbouring ratings with the same scale as one grid")),
        "when": FieldText(_("Show only if"), BRANCH_HINT),
        "sentence": FieldText(_("This page’s own sentence"), _("If empty, the one under Factors and sentence."), MORE),
        "same_as": FieldText(
            _("The same scenarios as"), _("The key of an earlier page, to ask before and after."), MORE
        ),
        "swaps_with_previous": FieldText(_("Shuffle it with the page before, for each person"), section=MORE),
        "in_order": FieldText(_("Keep vignettes and rows in their order"), section=MORE),
        "video": FieldText(_("Video"), _("An https address. An MP4 or WebM file plays on the page."), MORE),
        "transcript": FieldText(_("Its transcript"), section=MORE),
        "min_seconds": FieldText(_("Least seconds on the page"), section=MORE),
        "fill": FieldText(_("Random words for the text"), _("Such as: device: TV | lamp, for {device}."), MORE),
        "profile_sets": FieldText(_("Each layout’s profile set"), _("Such as: simple: agglomerative")),
        "default_profile": FieldText(_("The default profile")),
        "questions": FieldText(_("Questions")),
        "vignettes": FieldText(_("A fixed list of vignettes")),
    },
    Vignette: {
        "key": KEY_TEXT,
        "text": FieldText(_("Text"), _("If empty, the sentence with its levels. It takes Markdown and images.")),
        "levels": FieldText(_("Its levels"), _("A factor on each line, such as: recipient: doctor")),
    },
    SurveyQuestion: {
        "key": FieldText(_("Key"), _("Its name in exports. Items of one scale begin alike: trust_1, trust_2.")),
        "text": FieldText(_("Question"), PIPING_HINT),
        "kind": FieldText(_("Kind"), _("Save to see the fields of another kind.")),
        "options": FieldText(_("Options"), _("One on each line. For a rating, a label for each point, or none.")),
        "points": FieldText(_("Points")),
        "first_point": FieldText(_("Number of the first point"), _("Such as 0 for 0 to 10, or -2 for -2 to 2.")),
        "low": FieldText(_("What the lowest means")),
        "high": FieldText(_("What the highest means")),
        "not_applicable": FieldText(_("An answer outside the scale"), _("Such as: Does not apply")),
        "shuffle": FieldText(_("Shuffle the options for each person")),
        "keep_last": FieldText(_("Options that stay at the end"), _("Such as 1 for “Other”.")),
        "exclusive": FieldText(_("Options that exclude all others"), _("Such as: None of these")),
        "reverse": FieldText(_("It runs against the rest of its scale")),
        "minimum": FieldText(_("Minimum")),
        "maximum": FieldText(_("Maximum")),
        "required": FieldText(_("It must be answered")),
        "correct": FieldText(
            _("Correct answers"), _("One on each line. They make it a check of comprehension or attention."), CHECKS
        ),
        "screens_out": FieldText(
            _("Answers that end the study"), _("One on each line. For a number, a range such as: < 18"), CHECKS
        ),
        "when": FieldText(_("Ask only if"), BRANCH_HINT, CHECKS),
        "every": FieldText(_("Among scenarios, ask after every"), section=CHECKS),
    },
}

CHOICE_LABELS = {
    "questions": _("Text and questions"),
    "comprehension": _("Comprehension check"),
    "scenarios": _("Scenarios"),
    "checklist": _("Checklist"),
    "settings": _("Settings screens"),
    "likert": _("Rating on a scale"),
    "single": _("One of several options"),
    "multiple": _("Any of several options"),
    "number": _("Number"),
    "text": _("Written answer"),
    "decision": _("Allow or deny"),
    "link": _("An open link"),
    "prolific": "Prolific",
    "connect": "CloudResearch Connect",
    "sona": "SONA",
    "code": _("A completion code for each person"),
}

MULTILINE_FIELDS = ("consent", "debriefing", "sentence", "text", "transcript")

# Pages and questions come in kinds. A field that is named here belongs only to the kinds that are listed for it.
KINDS_USING_FIELD: dict[type[Document], dict[str, list[str]]] = {
    Page: pages.KINDS_USING,
    SurveyQuestion: questions.KINDS_USING,
}

NEW_PARTS: dict[type[Document], NewPart] = {
    Factor: NewPart("factor", {"label": "New factor", "levels": []}, "label", _("New factors, one on each line")),
    Level: NewPart("level", {"label": "New level"}, "label", _("New levels, one on each line")),
    Condition: NewPart("condition", {}),
    Page: NewPart("page", {"title": "New page"}, "title", _("New pages, a title on each line")),
    Vignette: NewPart("vignette", {}, "text", _("New vignettes, one on each line")),
    SurveyQuestion: NewPart("question", {"text": "New question"}, "text", _("New questions, one on each line")),
}
