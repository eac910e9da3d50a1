"""Check a domain's file that a stranger may have written, so that no visitor's page fails or stalls on it.

`Bundle` only sees to it that a file can be read. `CheckedBundle` adds the checks of this package:

    domains.py        sizes, keys, texts and placeholders
    profile_sets.py   profiles, their people and the figures
    populations.py    the shapes and numbers of a `personal` model
    questions.py      a checklist's trees of questions

Each limit leaves room for all that the lab can make of a file of decisions.
"""

from typing import Self

from pydantic import model_validator

from recommender.base.errors import InputError
from recommender.base.language import gettext
from recommender.domain.bundle_checks.domains import check_domain, check_sizes, check_texts
from recommender.domain.bundle_checks.profile_sets import check_profile_set
from recommender.domain.bundle_checks.requiring import inside, require, require_at_most
from recommender.domain.bundles import Bundle
from recommender.domain.factors import require_unique

MAX_SETS = 10


class CheckedBundle(Bundle):
    """A bundle that is fit to offer to visitors."""

    @model_validator(mode="before")
    @classmethod
    def _check_sizes_first(cls, given: object) -> object:
        """Refuse a domain that is too large before it is built, which would take long."""
        if isinstance(given, dict):
            require("domain" in given or "factors" in given, "This is not a domain’s file: it has no “domain”.")
            with inside("domain"):
                check_sizes(given.get("domain", given))
        return given

    @model_validator(mode="after")
    def _check_all_parts(self) -> Self:
        require(bool(self.profile_sets), "The file has no profile set, so visitors would have nothing to start from.")
        with inside("domain"):
            check_texts(self.domain)
            check_domain(self.domain)
        with inside("profile_sets"):
            require_at_most(MAX_SETS, len(self.profile_sets), "profile sets")
            require_unique((profile_set.key for profile_set in self.profile_sets), "profile set")
            for number, profile_set in enumerate(self.profile_sets):
                with inside(number):
                    check_texts(profile_set)
                    check_profile_set(self.domain, profile_set)
        return self


def write_loadable(bundle: Bundle) -> bytes:
    """Write a bundle's file, or raise InputError if no server would take it."""
    content = bundle.to_yaml().encode()
    try:
        CheckedBundle.from_yaml(content)
    except InputError as error:
        message = gettext("No file was written, since Privet would refuse to load it. %(cause)s")
        raise InputError(message % {"cause": error}) from None
    return content
