"""Read preferences that were exported, and may have been edited since."""

import json

from recommender.domains import Domain, Rule
from recommender.errors import InputError
from recommender.language import gettext as _
from recommender.language import quoted
from recommender.regions import Region
from recommender.settings.fitting import fit_switches
from recommender.settings.preferences import Preferences
from recommender.settings.saved import Saved

MAX_BYTES = 2 * 2**20
MAX_RULES = 3000


def read_saved(content: bytes) -> Saved:
    if len(content) > MAX_BYTES:
        raise InputError(_("The file is larger than the limit of %(size)d MB.") % {"size": MAX_BYTES // 2**20})
    try:
        return Saved.read(json.loads(content))
    except (ValueError, RecursionError) as error:
        raise InputError(_("This is not a settings file from Privet: %(cause)s") % {"cause": error}) from None


def imported(domain: Domain, saved: Saved) -> Preferences:
    """The same preferences, if the screens can show exactly what they decide."""
    if saved.domain != domain.key:
        message = _("These settings are for %(theirs)s, not for %(ours)s.")
        raise InputError(message % {"theirs": quoted(saved.domain), "ours": quoted(domain.key)})
    preferences = Preferences(domain, saved)
    keys = [section.key for section in preferences.layout.sections]
    if set(saved.switches) != set(keys):
        raise InputError(_("The switches must have exactly these sections: %(keys)s.") % {"keys": ", ".join(keys)})
    for rules in (saved.start.rules, *saved.switches.values()):
        _require_apart(domain, rules)
    for spot in saved.start.unsure:
        domain.factor(spot.factor).level(spot.level)
    for edit in saved.edits:
        preferences.layout.section(edit.section)
    for section in preferences.layout.sections:
        on = preferences.switches[section.key] & domain.existing
        shown = fit_switches(domain, preferences.layout.but(sections=[section]), on)[section.key]
        if not on <= shown:
            raise InputError(
                _("The section %(key)s has settings that no switch can show.") % {"key": quoted(section.key)}
            )
    checked = Preferences(domain, saved.but(exceptions=[]))
    for own in saved.exceptions:
        checked = checked.with_exception(own.scenario, own.decision)
    if len(checked.saved.exceptions) < len(saved.exceptions):
        raise InputError(_("One scenario has two exceptions."))
    return checked


def _require_apart(domain: Domain, rules: list[Rule]) -> None:
    if len(rules) > MAX_RULES:
        raise InputError(_("There are more than %(count)d rules.") % {"count": MAX_RULES})
    boxes = tuple(map(domain.box, rules))
    if not all(map(all, boxes)):
        raise InputError(_("A rule has an empty list of levels."))
    if domain.region(rules).size != Region(boxes).size:
        raise InputError(_("Two rules cover the same scenario. Exported rules never do."))
