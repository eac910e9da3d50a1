"""Create a study, change its draft, and move it between states."""

import json
import secrets
from datetime import timedelta
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from django.db import DatabaseError, transaction
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from recommender.base.errors import InputError, PlacedError
from recommender.base.language import quoted
from surveys.borrowed_wording import drop_borrowed_wording
from surveys.definitions.shown_texts import list_shown_images
from surveys.definitions.stored_definitions import read_draft
from surveys.definitions.studies import FORMAT, Definition
from surveys.draft_references import drop_missing_references
from surveys.models import Mode, Participation, State, Study, Version
from surveys.participation import enrolment

TEMPLATES = ("blank", "flows", "automations", "routines", "household", "public", "fitness", "interface")
MAX_TITLE_IN_KEY = 30
RANDOM_BYTES_IN_KEY = 5
PREVIEWS_KEPT = timedelta(days=1)
NEXT_STATES = {
    State.DRAFT: (State.PILOT, State.OPEN),
    State.PILOT: (State.OPEN, State.PAUSED, State.CLOSED),
    State.OPEN: (State.PAUSED, State.CLOSED),
    State.PAUSED: (State.PILOT, State.OPEN, State.CLOSED),
    State.CLOSED: (State.OPEN,),
}


class DraftChanged(InputError):
    """Somebody else saved the draft first."""


@cache
def read_template(key: str) -> Definition:
    """Read one of the built-in studies that `TEMPLATES` names."""
    file = files("surveys").joinpath("builtin", f"{key}.yaml")
    return Definition.from_yaml(file.read_bytes())


def as_draft(definition: Definition) -> dict[str, Any]:
    """Write a definition as the editor holds it, without the fields that have their default."""
    return {"version": FORMAT} | definition.model_dump(mode="json", exclude_defaults=True)


def as_yaml(draft: dict[str, Any]) -> str:
    return yaml.safe_dump(draft, sort_keys=False, allow_unicode=True, width=110, default_flow_style=None)


def read_drafted_definition(study: Study) -> Definition:
    """Read the study's draft as a definition. It raises `InputError` if the draft is not valid yet."""
    return read_launchable(study, study.draft)


def read_launchable(study: Study, document: str) -> Definition:
    """Read a draft, and require that the study has each image that it shows. Bots need none."""
    definition = read_draft(document)
    shown_images = {} if study.simulated else list_shown_images(definition)
    if shown_images:
        uploaded_names = set(study.images.values_list("name", flat=True))
        for name, place in shown_images.items():
            if name not in uploaded_names:
                raise PlacedError(
                    _("There is no image %(name)s. Upload it under Images.") % {"name": quoted(name)}, *place
                )
    return definition


def load_definition(key_or_path: str) -> Definition:
    """Load what a command names: a template, a YAML file, or the draft of a stored study."""
    if key_or_path in TEMPLATES:
        return read_template(key_or_path)
    if Path(key_or_path).is_file():
        return Definition.from_yaml(Path(key_or_path).read_bytes())
    return read_drafted_definition(find_study(key_or_path))


def find_study(key: str) -> Study:
    try:
        return Study.objects.get(key=key)
    except (Study.DoesNotExist, DatabaseError):
        raise InputError(f"There is no study {key} in this installation.") from None


def create(definition: Definition, simulated: bool = False) -> Study:
    """Create a study with this draft. Its key begins with its title, and ends so that nobody can guess it."""
    slug = slugify(definition.title)[:MAX_TITLE_IN_KEY].strip("-_") or "study"
    key = f"{slug}-{secrets.token_hex(RANDOM_BYTES_IN_KEY)}"
    draft = as_draft(definition)
    drop_borrowed_wording(draft)
    return Study.objects.create(key=key, draft=json.dumps(draft), simulated=simulated)


def tidy_draft(draft: dict[str, Any]) -> None:
    """Take out what an edit has left behind where the editor does not show it."""
    drop_borrowed_wording(draft)
    drop_missing_references(draft)


def save_draft(study: Study, draft: dict[str, Any], revision: int) -> None:
    """Save the draft, valid or not, unless the study has been saved since the revision that it was made from."""
    tidy_draft(draft)
    document = json.dumps(draft | {"version": FORMAT})
    unchanged_study = Study.objects.filter(pk=study.pk, revision=revision)
    if not unchanged_study.update(draft=document, revision=revision + 1):
        raise DraftChanged(_("The study was changed in the meantime, so this was not saved. Check it, and save again."))


@transaction.atomic
def launch(study: Study) -> Version:
    """Freeze the draft as a version for those who arrive from now on. People under way keep their version."""
    study = enrolment.lock_study(study)
    definition = read_drafted_definition(study)
    previous = study.current
    if previous and previous.definition == definition:
        return previous
    number = 1
    if previous and previous.number:
        number = previous.number + 1
    study.current = study.versions.create(number=number, document=definition.model_dump_json())
    study.save(update_fields=["current"])
    # The new version may have another quota.
    enrolment.mark_over_quota(study, Mode.REAL)
    return study.current


@transaction.atomic
def change_state(study: Study, state: str) -> None:
    """Put the study into one of its `NEXT_STATES`, or into the state that it has."""
    study = enrolment.lock_study(study)
    if state != study.state and state not in NEXT_STATES[State(study.state)]:
        raise InputError(_("The study cannot go to that state from where it is."))
    if state in (State.PILOT, State.OPEN) and launches_on_opening(study):
        launch(study)
    Study.objects.filter(pk=study.pk).update(state=state)


def launches_on_opening(study: Study) -> bool:
    """Say whether a pilot or an opening would launch the draft as it is. It does until real participants have come."""
    return not study.participations.filter(mode=Mode.REAL).exists()


def start_preview(study: Study, cell_position: int, token_hash: str) -> Participation:
    """Start a participation that does not count, in one of the draft's conditions and on a version of its own."""
    definition = read_drafted_definition(study)
    if not 0 <= cell_position < len(definition.cells):
        raise InputError(_("There is no such condition."))
    version = study.versions.create(number=None, document=definition.model_dump_json())
    condition = enrolment.encode_cell(definition.cells[cell_position])
    return enrolment.enrol(version, Mode.PREVIEW, condition, token_hash)


def forget_previews() -> None:
    """Delete the versions of old previews, and with them their participations."""
    Version.objects.filter(number=None, created__lt=timezone.now() - PREVIEWS_KEPT).delete()
