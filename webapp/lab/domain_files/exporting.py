"""Write a published domain as a file that another server can load."""

from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.domain.bundle_checks import write_loadable
from recommender.domain.bundles import Bundle
from webapp.preferences import catalog
from webapp.preferences.models import PublishedSet, StoredDomain, read_domain, read_profile_set


def export_domain(stored: StoredDomain, set_key: str = "") -> bytes:
    """Write the domain with one of its sets or, without a key, with those that visitors can start from."""
    # Rows are read as they are stored, so that a built-in domain's file does not depend on the reader's language.
    profile_sets = []
    for published in _choose_sets(stored, set_key):
        profile_set = read_profile_set(published.document)
        profile_sets.append(profile_set.without_figures_of_few().with_changes(loaded=False))
    bundle = Bundle(domain=read_domain(stored.definition), profile_sets=tuple(profile_sets))
    return write_loadable(bundle)


def _choose_sets(stored: StoredDomain, set_key: str) -> list[PublishedSet]:
    if set_key:
        named = list(stored.sets.filter(key=set_key))
        if not named:
            raise InputError(_("This domain has no profile set %(key)s.") % {"key": quoted(set_key)})
        return named
    # A closed domain has none on offer, and gives its latest.
    sets = catalog.find_available_sets(stored) or list(stored.sets.order_by("-pk")[:1])
    if not sets:
        raise InputError(_("Nothing has been published in this domain yet."))
    return sets
