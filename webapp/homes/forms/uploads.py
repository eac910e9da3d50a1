"""Upload Home Assistant's automations, or a history of its devices' states."""

from collections.abc import Sequence
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from recommender.base.errors import InputError
from recommender.base.yaml_files import MAX_BYTES
from smarthome.configuration.loading import load_files
from smarthome.home.configured import read_home
from smarthome.home.document import Home

MAX_FILES = 50
MAX_TOTAL_BYTES = 2 * MAX_BYTES


class MultipleFileInput(forms.FileInput):
    allow_multiple_selected = True


class AutomationsField(forms.Field):
    """Takes several YAML files, and cleans to the automations of each, by the file's name."""

    widget = MultipleFileInput({"accept": ".yaml,.yml"})

    def to_python(self, value: Any) -> Home | None:
        files = value or []
        if not files:
            return None
        total_bytes = sum(file.size for file in files)
        if len(files) > MAX_FILES or total_bytes > MAX_TOTAL_BYTES:
            raise forms.ValidationError(_("Choose up to 50 files of up to 1 MB each, and 2 MB together."))
        try:
            read = read_home(load_files(_read_contents(files)))
        except InputError as error:
            raise forms.ValidationError(str(error)) from None
        if not read.automations:
            raise forms.ValidationError(_("There is no automation in this."))
        return read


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
        help_text=_("Usually automations.yaml in its config folder. You can choose several files."),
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
