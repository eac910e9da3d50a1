"""Store what a researcher says about their domain, and carry it over to their next data set."""

import hashlib
import json

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from recommender.domain.annotations import copy_annotations
from recommender.domain.domains import Domain
from recommender.statistics.layout_proposal import relabel_own_layouts
from webapp.lab.models import DataSet
from webapp.preferences.models import StoredDomain

# A new data set is compared with so many of the domains that its owner edited last.
MAX_EARLIER_DOMAINS = 20


def save_annotations(stored: StoredDomain, domain: Domain) -> None:
    """Store the edited domain. A definition is rewritten whole, so this refuses if it has changed since it was read."""
    definition = relabel_own_layouts(domain).model_dump_json()
    with transaction.atomic():
        # Deleting a data set and publishing lock the two rows in this order too.
        DataSet.objects.filter(domain=stored).update(annotated=timezone.now())
        unchanged = StoredDomain.objects.filter(pk=stored.pk, definition=stored.definition)
        if not unchanged.update(definition=definition):
            raise InputError(_("The domain was changed just now, so this was not saved. Please save again."))


def digest_level_order(domain: Domain) -> str:
    """Hash the order of the levels. Forms name a level by its position, so they hold only while that order does."""
    level_keys = [factor.keys for factor in domain.factors]
    return hashlib.sha256(json.dumps(level_keys).encode()).hexdigest()


def carry_over(data_set: DataSet, earlier_data_sets: QuerySet[DataSet]) -> None:
    """Give an unsaved data set what its owner last said about the domain of an earlier one like it, if there is one."""
    domain = data_set.domain.domain
    annotated = earlier_data_sets.filter(owner=data_set.owner, annotated__isnull=False).order_by("-annotated")
    for earlier in annotated.select_related("domain").defer("content")[:MAX_EARLIER_DOMAINS]:
        source = earlier.domain.domain
        if _is_about_the_same(domain, source):
            data_set.domain.definition = copy_annotations(domain, source).model_dump_json()
            data_set.annotated = earlier.annotated
            note = _("The labels, questions and map were taken from “%(name)s”.") % {"name": earlier.name}
            data_set.reading = [*data_set.reading, note]
            return


def _is_about_the_same(domain: Domain, other: Domain) -> bool:
    """Tell whether two domains have the same factors, and in each factor one has all the levels of the other."""
    if set(domain.keys) != set(other.keys):
        return False
    for factor in domain.factors:
        levels = set(factor.keys)
        other_levels = set(other.factor(factor.key).keys)
        if not (levels <= other_levels or other_levels <= levels):
            return False
    return True
