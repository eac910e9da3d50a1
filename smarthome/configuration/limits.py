"""How large a configuration may be."""

from dataclasses import dataclass

from recommender.base.errors import InputError
from recommender.base.language import gettext as _

MEGABYTE = 2**20
MAX_FILE_BYTES = 4 * MEGABYTE
MAX_TEXT_BYTES = 8 * MEGABYTE  # Of all the YAML and the macros that are read.
MAX_STORAGE_BYTES = 48 * MEGABYTE  # Of the registries and whatever else is read as JSON, together.
MAX_FILES = 5000  # That are read.
MAX_LISTED = 100_000  # Names that are looked at, in a folder or a zip.
MAX_WRITTEN_VALUES = 400_000  # A megabyte of real automations has about 60,000.
MAX_VALUES = 1_500_000  # With aliases and repeated includes written out. Blueprints may add as many again.
MAX_DEPTH = 100  # Of values in values, across includes.
MAX_AUTOMATIONS = 2000
CHARACTERS_IN_A_VALUE = 25  # A longer text counts as several values.


class Refusal(InputError):
    """Ends the whole reading, where another error would only leave one file out."""


@dataclass
class Tally:
    """Counts what has been read of one configuration, and refuses it once that is past a limit."""

    files: int = 0
    text_bytes: int = 0
    storage_bytes: int = 0
    written_values: int = 0
    values: int = 0

    def count_text(self, size: int) -> None:
        self.files += 1
        self.text_bytes += size
        if size > MAX_FILE_BYTES:
            message = _("The file is larger than the limit of %(limit)d MB.")
            raise Refusal(message % {"limit": MAX_FILE_BYTES // MEGABYTE})
        if self.text_bytes > MAX_TEXT_BYTES:
            message = _("The files are larger than the limit of %(limit)d MB together.")
            raise Refusal(message % {"limit": MAX_TEXT_BYTES // MEGABYTE})
        if self.files > MAX_FILES:
            raise Refusal(_("There are more than the limit of %(limit)s files.") % {"limit": f"{MAX_FILES:,}"})

    def count_storage(self, size: int) -> None:
        self.storage_bytes += size
        if self.storage_bytes > MAX_STORAGE_BYTES:
            message = _("The registries are larger than the limit of %(limit)d MB together.")
            raise Refusal(message % {"limit": MAX_STORAGE_BYTES // MEGABYTE})

    def count_written_value(self, text: str = "") -> None:
        self.written_values += 1
        self.values += 1 + len(text) // CHARACTERS_IN_A_VALUE
        if self.written_values > MAX_WRITTEN_VALUES:
            message = _("There are more than the limit of %(limit)s values.")
            raise Refusal(message % {"limit": f"{MAX_WRITTEN_VALUES:,}"})

    def count_repeated_values(self, count: int) -> None:
        self.values += count
        if self.values > MAX_VALUES:
            message = _("With includes and aliases written out, there are more than %(limit)s values.")
            raise Refusal(message % {"limit": f"{MAX_VALUES:,}"})
