"""What a screen of switches must add, so that it agrees with the decisions.

Much outranks a switch: a "never", a block or an allowance from the map. Where a section has switches for such a thing,
they show it. Where no section has, a note beside the switch does.
"""

from recommender.base.language import gettext as _
from recommender.domain.domains import Rule
from recommender.domain.layouts import Section
from recommender.domain.regions import Box, Region
from recommender.preferences.preferences import Preferences


def find_shown_on(preferences: Preferences, section: Section, box: Box) -> Region:
    """Find the scenarios in a box for which a section's switches are shown as on."""
    domain = preferences.domain
    shown_on = preferences.switches[section.key].within(box) & domain.existing.within(box)
    if allowances := preferences.allowances.within(box):
        shown_on |= allowances & preferences.chosen.within(box)
    if preferences.never.within(box):
        shown_never = [rule for rule in preferences.saved.never if _has_switches_for(section, rule)]
        shown_on -= Region(tuple(map(domain.box, shown_never)))
    return shown_on


def list_notes(preferences: Preferences, box: Box, shown_on: Region) -> list[str]:
    """Say what outranks the switch for a box, unless other switches show that."""
    saved = preferences.saved
    notes = []
    if preferences.never.within(box) and _has_unshown_never(preferences, shown_on):
        notes.append(_("Except what you said never to"))

    asking = preferences.asking.within(box)
    if asking:
        is_all = asking.size == preferences.domain.existing.within(box).size
        notes.append(_("Ask me") if is_all else _("Ask me, for some of this"))

    if _has_unshown_block(preferences, box, asking):
        notes.append(_("Except what you blocked"))
    if saved.allowances and preferences.allowances.within(box) & preferences.allowed.within(box):
        notes.append(_("Includes what you allowed on your map"))
    return notes


def _has_unshown_block(preferences: Preferences, box: Box, asking: Region) -> bool:
    if not preferences.saved.blocks:
        return False
    # A block that switches can show has turned them off, so what is on and yet not chosen is held by another.
    switched_on = preferences.switched_on.within(box)
    chosen = preferences.chosen.within(box)
    if not preferences.saved.allowances and chosen.size == switched_on.size:
        return False
    return bool(switched_on - chosen - asking)


def _has_unshown_never(preferences: Preferences, shown_on: Region) -> bool:
    sections = preferences.layout.sections
    for rule in preferences.saved.never:
        is_shown = any(_has_switches_for(section, rule) for section in sections)
        if not is_shown and shown_on.within(preferences.domain.box(rule)):
            return True
    return False


def _has_switches_for(section: Section, rule: Rule) -> bool:
    return set(rule) <= set(section.factors)
