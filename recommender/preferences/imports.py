"""Read preferences that were exported, and may have been edited since.

The rest of the package trusts saved preferences, so all that it assumes about them is checked here.
"""

import json

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.base.language import quoted
from recommender.domain.box_index import BoxIndex, CachingBoxIndex, select_first
from recommender.domain.domains import Domain, Rule
from recommender.domain.layout_fitting import fit_section
from recommender.domain.regions import Box
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import MAX_BLOCKS, MAX_RULES, OwnDecision, Saved, Start

MAX_BYTES = 2 * 2**20
# These come from profile sets and answers, and are shown on pages.
MAX_NAME_LENGTH = 1000
MAX_REASONS = 500
MAX_REASON_LENGTH = 20_000
MAX_UNSURE = 500


def read_saved(content: bytes) -> Saved:
    """Parse an exported file. Only its form is checked, since its domain is not known yet."""
    _require_small_file(len(content))
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        message = _(
            "This is not a settings file from Privet, or it is damaged. Choose a .json file that you downloaded."
        )
        raise InputError(message) from None
    try:
        return Saved.read(document)
    except (ValueError, RecursionError) as error:
        raise InputError(_("This is not a settings file from Privet: %(cause)s") % {"cause": error}) from None


def import_preferences(domain: Domain, saved: Saved) -> Preferences:
    """Accept exported preferences if the screens can show exactly what they decide, or raise InputError."""
    _require_small_file(len(saved.model_dump_json().encode()))
    _require_short_texts(saved.start)
    if saved.domain != domain.key:
        message = _("These settings are for %(theirs)s, not for %(ours)s.")
        raise InputError(message % {"theirs": quoted(saved.domain), "ours": quoted(domain.key)})

    preferences = Preferences(domain, saved)
    section_keys = [section.key for section in preferences.layout.sections]
    if set(saved.switches) != set(section_keys):
        message = _("The switches must have exactly these sections: %(keys)s.")
        raise InputError(message % {"keys": ", ".join(section_keys)})
    for rules in (saved.start.rules, saved.allowances, saved.asks, *saved.switches.values()):
        _require_disjoint(domain, rules)
    # These look-ups raise for an unknown name.
    for spot in saved.start.unsure:
        domain.factor(spot.factor).level(spot.level)
    for edit in saved.edits:
        preferences.layout.section(edit.section)
    _require_expressible(preferences)
    _check_blocks(preferences)
    imported = preferences.with_saved(
        exceptions=_check_exceptions(preferences),
        answers=_complete_scenarios(preferences, saved.answers),
        never=_check_never(preferences),
    )
    # Working these out raises for rules that are too tangled, which must happen before they are stored.
    _regions = (imported.allowed, imported.refused, imported.asking)
    return imported


def _require_small_file(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(_("The file is larger than the limit of %(size)d MB.") % {"size": MAX_BYTES // 2**20})


def _require_short_texts(start: Start) -> None:
    _require_short("start.name", len(start.name), MAX_NAME_LENGTH)
    _require_short("start.profile_set", len(start.profile_set), MAX_NAME_LENGTH)
    if isinstance(start.profile, str):
        _require_short("start.profile", len(start.profile), MAX_NAME_LENGTH)
    elif start.profile:
        _require_short("start.profile", len(str(start.profile)), MAX_REASON_LENGTH)
    _require_short("start.reasons", len(start.reasons), MAX_REASONS)
    for reason in start.reasons:
        _require_short("start.reasons", len(reason), MAX_REASON_LENGTH)
    _require_short("start.unsure", len(start.unsure), MAX_UNSURE)


def _require_short(field: str, length: int, limit: int) -> None:
    if length > limit:
        raise InputError(_("%(field)s is longer than the limit of %(limit)d.") % {"field": field, "limit": limit})


def _require_disjoint(domain: Domain, rules: list[Rule]) -> None:
    """Require that rules can be used as a region's boxes as they are."""
    if len(rules) > MAX_RULES:
        raise InputError(_("There are more than %(count)d rules.") % {"count": MAX_RULES})
    index = CachingBoxIndex(BoxIndex(_read_boxes(domain, rules)))
    for number, box in enumerate(index.boxes):
        if index.select_overlapping(box, among=select_first(number)):
            raise InputError(_("Two rules cover the same scenario. Exported rules never do."))


def _require_expressible(preferences: Preferences) -> None:
    """Refuse a section whose rules name a factor that it has no switches for, or skip a level of an ordered one."""
    domain = preferences.domain
    for section in preferences.layout.sections:
        switched_on = preferences.switches[section.key] & domain.existing
        expressible = fit_section(domain, section, switched_on)
        if not switched_on <= expressible:
            message = _("The section %(key)s has settings that no switch can show.")
            raise InputError(message % {"key": quoted(section.key)})


def _check_exceptions(preferences: Preferences) -> list[OwnDecision]:
    """Return the exceptions with their scenarios complete and in the domain's order."""
    exceptions = _complete_scenarios(preferences, preferences.saved.exceptions)
    distinct_scenarios = {tuple(exception.scenario.values()) for exception in exceptions}
    if len(distinct_scenarios) < len(exceptions):
        raise InputError(_("One scenario has two exceptions."))
    return exceptions


def _complete_scenarios(preferences: Preferences, decisions: list[OwnDecision]) -> list[OwnDecision]:
    return [decision.with_changes(scenario=preferences.check_covered(decision.scenario)) for decision in decisions]


def _check_blocks(preferences: Preferences) -> None:
    rules = []
    for block in preferences.saved.blocks:
        rules += [block.levels, *block.lifted]
    _require_short("blocks", len(rules), MAX_BLOCKS)
    _read_boxes(preferences.domain, rules)


def _check_never(preferences: Preferences) -> list[Rule]:
    """Return each "never" as a tap would have saved it, so that the same levels lift it."""
    domain = preferences.domain
    never = []
    for box in _read_boxes(domain, preferences.saved.never):
        rule = domain.rule(domain.extend_further(box))
        if rule not in never:
            never.append(rule)
    return never


def _read_boxes(domain: Domain, rules: list[Rule]) -> tuple[Box, ...]:
    boxes = domain.read_boxes(rules)
    if not all(map(all, boxes)):
        raise InputError(_("A rule has an empty list of levels."))
    return boxes
