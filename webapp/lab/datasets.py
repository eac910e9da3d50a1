"""From an uploaded file to a stored data set and its domain."""

import secrets
from collections.abc import Collection, Sequence
from datetime import timedelta
from pathlib import PurePath

import numpy as np
import pandas as pd
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from recommender import builtin
from recommender.data.decisions import Decisions
from recommender.data.inference import infer_domain
from recommender.data.mappings import Mapping
from recommender.data.reading import decisions_from, together
from recommender.data.sheets import Sheet
from recommender.domains import Domain
from recommender.errors import InputError
from recommender.language import capitalised
from recommender.profiles import MIN_PEOPLE
from recommender.simulation import Simulation, simulate
from surveys.models import Study
from webapp.accounts.models import User
from webapp.accounts.notices import notify
from webapp.erasing import overwrite_traces
from webapp.lab.models import DataSet, Upload
from webapp.preferences.models import Contribution, StoredDomain

UPLOADS_KEPT = timedelta(hours=1)


def receive(owner: User, file_name: str, sheets: Sequence[Sheet | None], mapping: Mapping | None) -> Upload:
    """The sheets are the decisions, the questionnaire and the design."""
    name = capitalised(PurePath(file_name).stem.replace("_", " ").replace("-", " "))[:100]
    content, questionnaire, design = (sheet.to_bytes() if sheet else b"" for sheet in together(sheets))
    stored = mapping.to_yaml() if mapping else ""
    return owner.uploads.create(name=name, content=content, questionnaire=questionnaire, design=design, mapping=stored)


def create(owner: User, name: str, data: Decisions, words: Domain | None = None, study: Study | None = None) -> DataSet:
    # The random part keeps an unlisted domain's address from being guessed.
    key = f"{slugify(name)[:40].strip('-_') or 'data'}-{secrets.token_hex(6)}"
    definition, contents = infer_domain(data, key, name, words).model_dump_json(), _contents(data)
    with transaction.atomic():
        domain = StoredDomain.objects.create(key=key, owner=owner, definition=definition)
        return owner.data_sets.create(domain=domain, name=name, study=study, simulated=data.simulated, **contents)


def confirm(upload: Upload, name: str, data: Decisions, mapping: Mapping) -> DataSet | None:
    """Store the data in place of its upload. None if that was done already, as by a double click."""
    created = create(upload.owner, name, data)
    if Upload.objects.filter(pk=upload.pk).delete()[0]:
        created.mapping, created.reading = mapping.to_yaml(), account_of(data)
        created.save(update_fields=["mapping", "reading"])
        overwrite_traces()
        return created
    delete(created)
    return None


def account_of(data: Decisions, told: Collection[str] = ()) -> list[str]:
    counts = (
        _("Rows left out (%(reason)s): %(count)d") % {"reason": reason, "count": count}
        for reason, count in data.left_out.items()
        if reason not in told
    )
    return [*counts, *data.notes]


@transaction.atomic
def remove_people(study: Study, names: Collection[str]) -> None:
    """From every data set made from a study. One that is left with fewer than two people is deleted."""
    for data_set in study.data_sets.select_for_update():
        data = data_set.decisions
        stays = ~np.isin(data.participants, list(names))
        if stays.sum() < 2:
            text = _("The data set “%(name)s” was deleted, since fewer than two of its people are left.")
            notify([data_set.owner], text % {"name": data_set.name}, reverse("lab:home"))
            delete(data_set)
        elif not stays.all():
            study.data_sets.filter(pk=data_set.pk).update(**_contents(data.of_rows(stays[data.person])))


def _contents(data: Decisions) -> dict[str, object]:
    return {
        "content": data.to_bytes(),
        "digest": data.digest,
        "participant_count": len(data.participants),
        "decision_count": len(data),
        "allowed_count": int(data.allowed.sum()),
    }


def create_demo(owner: User) -> DataSet:
    bundle = builtin.bundle("household")
    table = simulate(bundle.domain, Simulation(ratings=True), bundle.profile_sets[0].profiles).astype(str)
    return create(owner, "Smart home demo", decisions_from(table, bundle.domain.keys, ["comfort", "risk"]))


def from_contributions(owner: User, stored: StoredDomain) -> DataSet:
    """The interview answers that visitors chose to give to research, under numbers that say nothing about them."""
    given = list(
        Contribution.objects.filter(preferences__domain=stored).order_by("?").values_list("answers", flat=True)
    )
    if len(given) < MIN_PEOPLE:
        raise InputError(_("At least %(count)d visitors must have given their answers.") % {"count": MIN_PEOPLE})
    rows = [
        {**answer["scenario"], "participant": str(number), "decision": answer["decision"]}
        for number, answers in enumerate(given)
        for answer in answers
    ]
    name = _("%(domain)s: visitors’ answers") % {"domain": stored.domain.name[:70]}
    return create(owner, name, decisions_from(pd.DataFrame(rows), stored.domain.keys))


@transaction.atomic
def delete(data_set: DataSet) -> None:
    """Delete the decisions and runs. A domain that was published stays, for its visitors."""
    data_set.delete()
    if not data_set.domain.sets.exists():
        data_set.domain.delete()


def forget_old_uploads() -> None:
    Upload.objects.filter(created__lt=timezone.now() - UPLOADS_KEPT).delete()
