"""One adapter for every panel: an id arrives in the link, and a code or an address ends the study."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Self
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from django.utils.translation import gettext as _
from pydantic import Field, model_validator

from recommender.base.documents import Document
from recommender.base.errors import InputError
from recommender.base.language import fill_placeholders, quoted

OUTCOMES = ("complete", "no_consent", "screened_out", "failed_checks", "full")
# What Mechanical Turk, and panels like it, send while a worker only looks at a task.
UNACCEPTED_ASSIGNMENT = "ASSIGNMENT_ID_NOT_AVAILABLE"
PARAMETER_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,30}(_[A-Za-z0-9]{1,30}){0,3}")
MAX_KEPT_PARAMETERS = 20
MAX_PARAMETER_LENGTH = 200
PROLIFIC_COMPLETION_URL = "https://app.prolific.com/submissions/complete?"


@dataclass(frozen=True)
class Preset:
    """How one panel passes a participant to a study."""

    parameters: tuple[str, ...] = ()  # The first is the person's id.
    link: str = ""  # What the researcher adds to the study's address, for the panel to fill in.
    needs_id: bool = True
    pattern: str = r"[\w.@-]{1,100}"
    usual_pattern: str = ".*"  # An id that does not fit it is taken, and its owner is told that it looks wrong.
    name: str = ""  # As participants know the panel.
    submission: str = ""  # The parameter that the panel makes up for each person's try. Nobody can guess it.


PRESETS = {
    "link": Preset(needs_id=False),
    "prolific": Preset(
        ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID"),
        "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}",
        usual_pattern="[0-9A-Za-z]{24}",
        name="Prolific",
        submission="SESSION_ID",
    ),
    "connect": Preset(("participantId", "assignmentId", "projectId"), name="Connect", submission="assignmentId"),
    "sona": Preset(("id",), "?id=%SURVEY_CODE%", pattern=r"\d{2,7}", name="SONA"),
    "code": Preset(("workerId", "assignmentId", "hitId"), needs_id=False, submission="assignmentId"),
}


@dataclass(frozen=True)
class Ending:
    """The code that a person is shown at the end, and the address that takes them back to their panel."""

    code: str = ""
    url: str = ""
    outcome: str = ""  # Empty for someone who has reached no end.


class TaskNotAccepted(Exception):
    """The link is a panel's preview, for someone who has not accepted the task."""


def require_https(url: str) -> None:
    if not re.fullmatch(r"https://[A-Za-z0-9.-]+(:\d+)?([/?]\S*)?", url):
        raise InputError(f"{quoted(url)} must be an address that begins with https://.")


class Panel(Document):
    """Where a study's participants come from, and for each outcome the code or the address that they get, if any."""

    preset: Literal["link", "prolific", "connect", "sona", "code"] = "link"
    id_parameter: str = Field(default="", pattern=r"^\w*$")  # In place of the preset's.
    keep: tuple[str, ...] = Field(default=(), max_length=MAX_KEPT_PARAMETERS)  # Parameters of the link to export.
    complete: str = ""
    no_consent: str = ""
    screened_out: str = ""
    failed_checks: str = ""
    full: str = ""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.preset in ("prolific", "connect", "sona") and not self.complete:
            raise InputError("This panel needs its completion code or address, or nobody gets paid.")
        for value in (getattr(self, outcome) for outcome in OUTCOMES):
            if ":" in value or "/" in value or (value and self.preset == "sona"):
                require_https(value)
        for name in self.keep:
            if not PARAMETER_NAME.fullmatch(name):
                raise InputError(f"{quoted(name)} is no name of a parameter. Use letters, digits and underscores.")
            if name in (*self.parameters[:1], PRESETS[self.preset].submission):
                raise InputError(f"{quoted(name)} identifies the person, so it is kept in the payment file only.")
        return self

    @property
    def name(self) -> str:
        """What participants are told to go back to."""
        return PRESETS[self.preset].name or _("the site that invited you")

    @property
    def is_anonymous(self) -> bool:
        return self.preset == "link" and not self.id_parameter

    @property
    def fillable_names(self) -> tuple[str, ...]:
        """The names that a return address can have in braces."""
        id_names = ("id",) if self.parameters else ()
        return tuple(dict.fromkeys([*id_names, *self.parameters, *self.keep]))

    @property
    def needs_id(self) -> bool:
        addresses = "".join(getattr(self, outcome) for outcome in OUTCOMES)
        sends_it_back = bool(self.parameters) and any(f"{{{name}}}" in addresses for name in ("id", self.parameters[0]))
        return PRESETS[self.preset].needs_id or sends_it_back

    def is_unusual_id(self, panel_id: str) -> bool:
        return not re.fullmatch(PRESETS[self.preset].usual_pattern, panel_id)

    @property
    def link(self) -> str:
        """The query that the researcher adds to the study's address, for the panel to fill in."""
        preset = PRESETS[self.preset]
        if not preset.link:
            return ""
        return preset.link.replace(f"?{preset.parameters[0]}=", f"?{self.parameters[0]}=")

    @property
    def parameters(self) -> tuple[str, ...]:
        """The names that the panel puts in an arrival's link. The first holds the person's id."""
        usual = PRESETS[self.preset].parameters
        return (self.id_parameter, *usual[1:]) if self.id_parameter else usual

    def read_arrival(self, query: Mapping[str, str]) -> tuple[str, dict[str, str]]:
        """Read the person's id and the panel's other references from the query of the link that they came by."""
        preset = PRESETS[self.preset]
        names = self.parameters
        given = query.get(names[0], "").strip() if names else ""
        if query.get("assignmentId") == UNACCEPTED_ASSIGNMENT:
            raise TaskNotAccepted
        if self.needs_id and not given:
            message = _("This link lacks your participant id. Please open the study from %(panel)s.")
            raise InputError(message % {"panel": self.name})
        if given and not re.fullmatch(preset.pattern, given, re.ASCII):
            message = _("%(id)s is not a valid participant id. Please open the study from %(panel)s.")
            raise InputError(message % {"id": quoted(given), "panel": self.name})
        references = {}
        for name in names[1:]:
            if re.fullmatch(r"[\w-]{1,100}", query.get(name, "")):
                references[name] = query[name]
        return given, references

    def read_kept_parameters(self, query: Mapping[str, str]) -> dict[str, str]:
        kept = {}
        for name in self.keep:
            printable = "".join(filter(str.isprintable, query.get(name, "")[:MAX_PARAMETER_LENGTH]))
            if printable:
                kept[name] = printable
        return kept

    def is_same_submission(self, stored: Mapping[str, str], given: Mapping[str, str]) -> bool:
        """Say whether two arrivals' references come from one link that the panel made for one person."""
        name = PRESETS[self.preset].submission
        return name in stored and stored[name] == given.get(name)

    def shared_code(self, outcome: str) -> str:
        """Find the code that everybody with this outcome gets, on the page or inside Prolific's address."""
        ending = self.ending(outcome, panel_id="")
        return ending.code.strip() or dict(parse_qsl(urlsplit(ending.url).query)).get("cc", "")

    def ending(
        self, outcome: str, panel_id: str, own_code: str = "", parameters: Mapping[str, str] | None = None
    ) -> Ending:
        """Build the code and the return address for a person with this outcome, who came with these parameters."""
        value = str(getattr(self, outcome)) if outcome in OUTCOMES else ""
        url = self._fill_address(value, panel_id, parameters or {}) if value.startswith("https://") else ""
        if self.preset == "code" and outcome == "complete":
            return Ending(own_code, url, outcome)
        if url:
            return Ending("", url, outcome)
        if value and self.preset == "prolific":
            url = PROLIFIC_COMPLETION_URL + urlencode({"cc": value})
        return Ending(value, url, outcome)

    def _fill_address(self, address: str, panel_id: str, parameters: Mapping[str, str]) -> str:
        values = {name: parameters.get(name, "") for name in self.fillable_names}
        if self.parameters:
            values |= {"id": panel_id, self.parameters[0]: panel_id}
        address = fill_placeholders(address, {name: quote(value, safe="") for name, value in values.items()})
        if self.preset != "sona":
            return address
        parts = urlsplit(address)
        query = dict(parse_qsl(parts.query)) | {"survey_code": panel_id}
        return parts._replace(query=urlencode(query)).geturl()
