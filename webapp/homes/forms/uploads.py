"""Upload Home Assistant's automations, or a history of its devices' states."""

from collections.abc import Sequence
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from recommender.base.errors import InputError
from smarthome.configuration.loading import MAIN_FILE, MAX_FILES_NAMED, load_files
from smarthome.home.configured import read_home
from smarthome.home.document import Home

NOTHING_CHOSEN = _("Choose what to check first.")
IS_A_DOWNLOAD = _("If this is a download from Privet, choose “Load a file” below.")


class MultipleFileInput(forms.FileInput):
    allow_multiple_selected = True


class AutomationsField(forms.Field):
    """Takes a zip of a configuration, or YAML files, and cleans to the home that they describe."""

    widget = MultipleFileInput({"accept": ".yaml,.yml,.zip"})

    def to_python(self, value: Any) -> Home | None:
        files = value or []
        if not files:
            return None
        try:
            read = read_home(load_files(_read_contents(files)))
        except InputError as error:
            raise forms.ValidationError(_add_advice(str(error), files)) from None
        if not read.automations:
            raise forms.ValidationError(_add_advice(_explain_emptiness(read), files))
        return read


def _add_advice(problem: str, files: Sequence[Any]) -> str:
    """Say what to do instead, where the files' names tell what the person meant."""
    names = [file.name.lower() for file in files]
    if any(name.endswith(".json") for name in names):
        return f"{problem} {IS_A_DOWNLOAD}"
    if MAIN_FILE in names:
        advice = gettext("configuration.yaml needs the files beside it, so choose its whole folder, or a zip of that.")
        return f"{problem} {advice}"
    return problem


def _explain_emptiness(read: Home) -> str:
    """Say that there is no automation, and name the files that may have held them."""
    sentences = [gettext("There is no automation in this.")]
    for unread in read.unread_files[:MAX_FILES_NAMED]:
        sentences.append(f"{unread.file}: {unread.reason}")
    if not read.is_whole:
        sentences.append(gettext("Choose the whole folder, or its automations.yaml."))
    return " ".join(sentences)


def _read_contents(files: Sequence[Any]) -> dict[str, bytes]:
    contents: dict[str, bytes] = {}
    for file in files:
        name = file.name
        # Files from different folders can share a name.
        if name in contents:
            name = f"{name} ({len(contents) + 1})"
        contents[name] = file.read()
    return contents


class AutomationsUploadForm(forms.Form):
    automations = AutomationsField(
        label=_("Automations from Home Assistant"),
        help_text=_("A zip of its configuration folder, or YAML files such as automations.yaml."),
        error_messages={"required": NOTHING_CHOSEN},
    )


def _list_zone_choices() -> list[tuple[str, Any]]:
    zones = [(name, name) for name in sorted(available_timezones())]
    return [("", _("As the file’s times are written")), *zones]


class HistoryForm(forms.Form):
    history = forms.FileField(label=_("History as CSV"), help_text=_("In Home Assistant: History, then Download data."))
    zone = forms.TypedChoiceField(
        label=_("Your home’s time zone"),
        choices=_list_zone_choices,
        coerce=ZoneInfo,
        empty_value=None,
        required=False,
        help_text=_("Choose it for a download from Home Assistant, whose times are in UTC."),
    )
