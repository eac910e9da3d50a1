"""What the editor knows about each class of document in a study's definition: its fields' labels, and its defaults."""

from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from recommender.base.documents import Document
from recommender.domain.domains import Domain
from recommender.domain.factors import Factor, Level
from surveys.definitions import pages, questions
from surveys.definitions.pages import Page
from surveys.definitions.panels import Panel
from surveys.definitions.questions import SurveyQuestion
from surveys.definitions.studies import Condition, DecisionWording, Definition


class FieldText(NamedTuple):
    label: str | Promise
    hint: str | Promise = ""


class NewPart(NamedTuple):
    """What the Add button puts into a list. Its key is the prefix and a random suffix."""

    key_prefix: str
    values: dict[str, Any]


KEY_TEXT = FieldText(_("Key"), _("Its name in exports."))
ONE_A_LINE_HINT = _("One on each line.")
OUTCOME_HINT = _("A code or an https address.")

# The editor offers exactly these classes and fields, in this order. It leaves the rest of a draft as it is.
FIELD_TEXTS: dict[type[Document], dict[str, FieldText]] = {
    Definition: {
        "title": FieldText(_("Title")),
        "minutes": FieldText(_("Minutes it takes")),
        "quota": FieldText(_("Quota"), _("Usable completions in all. Empty for no limit.")),
        "retention_days": FieldText(_("Days to keep the answers"), _("From the last participant’s consent.")),
        "consent": FieldText(_("Consent text")),
        "debriefing": FieldText(_("Debriefing")),
        "impossible": FieldText(
            _("Impossible combinations"), _("One on each line, such as: who: tv | hvac; what: camera")
        ),
        "domain": FieldText(_("Domain and sentence")),
        "wording": FieldText(_("Wording of the decision")),
        "panel": FieldText(_("Panel")),
        "conditions": FieldText(_("Conditions")),
        "pages": FieldText(_("Pages")),
    },
    Domain: {
        "name": FieldText(_("Name")),
        "sentence": FieldText(_("A scenario as a sentence"), _("With each factor’s key in braces, such as {who}.")),
        "checklist": FieldText(_("It is a checklist: the first factor is the group, and the second the item")),
        "factors": FieldText(_("Factors")),
    },
    Factor: {
        "key": KEY_TEXT,
        "label": FieldText(_("Label")),
        "nested_in": FieldText(
            _("Nested in"), _("Another factor’s key, if each level belongs to one of that factor’s.")
        ),
        "ordered": FieldText(_("Its levels say how far data goes, nearest first")),
        "levels": FieldText(_("Levels")),
    },
    Level: {
        "key": KEY_TEXT,
        "label": FieldText(_("Label")),
        "phrase": FieldText(_("Inside a sentence"), _("If empty, the label.")),
        "help": FieldText(_("What it means")),
        "sensitive": FieldText(_("It is sensitive: settings made from this study never guess that it may go far")),
        "within": FieldText(_("Belongs to"), _("In a nested factor, the key of its outer level.")),
    },
    DecisionWording: {
        "neutral": FieldText(_("Neutral question")),
        "allow": FieldText(_("Its answer that allows")),
        "deny": FieldText(_("Its answer that denies")),
        "positive": FieldText(_("Positive question"), _("Yes allows.")),
        "negative": FieldText(_("Negative question"), _("Yes denies.")),
    },
    Panel: {
        "preset": FieldText(_("Kind"), _("link is anonymous. code gives each person a completion code of their own.")),
        "id_parameter": FieldText(_("Name of the id in the link"), _("If empty, the usual one for this kind.")),
        "complete": FieldText(_("On completion"), OUTCOME_HINT),
        "no_consent": FieldText(_("Without consent"), OUTCOME_HINT),
        "screened_out": FieldText(_("If screened out"), OUTCOME_HINT),
        "failed_checks": FieldText(_("If the comprehension check is failed"), OUTCOME_HINT),
        "full": FieldText(_("If the study is full"), OUTCOME_HINT),
    },
    Condition: {
        "key": FieldText(
            _("Key"), _("framing, default, layout and start act by themselves. Others decide which pages show.")
        ),
        "levels": FieldText(_("Levels"), ONE_A_LINE_HINT),
    },
    Page: {
        "key": KEY_TEXT,
        "title": FieldText(_("Title")),
        "kind": FieldText(_("Kind"), _("Save to see the fields of another kind.")),
        "text": FieldText(_("Text")),
        "video": FieldText(_("Video"), _("An https address. An MP4 or WebM file plays on the page.")),
        "transcript": FieldText(_("Its transcript")),
        "count": FieldText(_("Scenarios for each person")),
        "min_seconds": FieldText(_("Least seconds on the page")),
        "when": FieldText(_("Only in these conditions"), _("Such as: framing: positive | neutral")),
        "fill": FieldText(_("Random words for the text"), _("Such as: device: TV | lamp, for {device}.")),
        "profile_sets": FieldText(_("Each layout’s profile set"), _("Such as: simple: agglomerative")),
        "default_profile": FieldText(_("The default profile")),
        "questions": FieldText(_("Questions")),
    },
    SurveyQuestion: {
        "key": FieldText(_("Key"), _("Its name in exports. Items of one scale begin alike: trust_1, trust_2.")),
        "text": FieldText(_("Question"), _("A decision may leave it empty, to be asked in the study’s wording.")),
        "kind": FieldText(_("Kind"), _("Save to see the fields of another kind.")),
        "options": FieldText(_("Options"), _("One on each line. For likert, a label for each point, or none.")),
        "points": FieldText(_("Points")),
        "low": FieldText(_("What the lowest means")),
        "high": FieldText(_("What the highest means")),
        "reverse": FieldText(_("It runs against the rest of its scale")),
        "minimum": FieldText(_("Minimum")),
        "maximum": FieldText(_("Maximum")),
        "required": FieldText(_("It must be answered")),
        "correct": FieldText(_("Correct answer"), _("Makes it a check of comprehension or attention.")),
        "screens_out": FieldText(_("Answers that end the study"), ONE_A_LINE_HINT),
        "every": FieldText(_("Among scenarios, ask after every")),
    },
}

MULTILINE_FIELDS = ("consent", "debriefing", "sentence", "text", "transcript")

# Pages and questions come in kinds. A field that is named here belongs only to the kinds that are listed for it.
KINDS_USING_FIELD: dict[type[Document], dict[str, list[str]]] = {
    Page: pages.KINDS_USING,
    SurveyQuestion: questions.KINDS_USING,
}

NEW_PARTS: dict[type[Document], NewPart] = {
    Factor: NewPart("factor", {"label": "New factor", "levels": []}),
    Level: NewPart("level", {"label": "New level"}),
    Condition: NewPart("condition", {"levels": ["a", "b"]}),
    Page: NewPart("page", {"title": "New page"}),
    SurveyQuestion: NewPart("question", {"text": "New question"}),
}
