"""Say how launching a draft would change what the columns of a running study mean."""

from django.utils.translation import gettext as _

from recommender.base.language import join_words, quoted
from surveys.definitions.answer_scales import has_same_scale
from surveys.definitions.studies import Definition

MAX_KEYS_NAMED = 6


def list_changes_of_meaning(launched: Definition, drafted: Definition) -> list[str]:
    changes = []
    if launched.design_keys != drafted.design_keys:
        changes.append(_("The factors or conditions differ. Reports and data sets will leave out everyone so far."))
    for factor in launched.factors:
        if factor.key not in drafted.factor_keys:
            continue
        gone = [key for key in factor.keys if key not in drafted.required_domain.factor(factor.key).keys]
        if gone:
            message = _(
                "%(factor)s no longer has %(keys)s. The answers so far stay a level apart, also if only the key is new."
            )
            changes.append(message % {"factor": quoted(factor.key), "keys": _name(gone)})

    earlier = launched.questions_by_key
    later = drafted.questions_by_key
    if gone := [key for key in earlier if key not in later]:
        message = _("No question has the key %(keys)s any more. A question with a new key gets a column of its own.")
        changes.append(message % {"keys": _name(gone)})
    if rescaled := [key for key in earlier if key in later and not has_same_scale(earlier[key], later[key])]:
        message = _(
            "The answers on offer for %(keys)s differ, and exports will hold both kinds in one column. "
            "Give the question a new key to keep them apart."
        )
        changes.append(message % {"keys": _name(rescaled)})
    return changes


def _name(keys: list[str]) -> str:
    return join_words([quoted(key) for key in keys], _("and"), MAX_KEYS_NAMED)
