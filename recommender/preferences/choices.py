"""What a visitor's tap does: on a switch, on a cell of the map, or on "never".

Three rules hold for all of them. A refusal covers the same thing going further. A broader "allow" keeps the narrower
blocks that the person set. Nothing but lifting it by name gets past a "never".
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.domain.box_index import list_numbers
from recommender.domain.domains import Domain, Rule, path_to_rule
from recommender.domain.layouts import Section
from recommender.domain.regions import Box, Region, overlaps
from recommender.preferences import blocks
from recommender.preferences.implied_blocks import add_implied_blocks
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import MAX_NEVER, Decision

CellChoice = Literal["allow", "ask", "block"]


class Held(NamedTuple):
    """What a tap on "allow" left denied, because the person had said so before."""

    blocks: list[Rule]  # Narrower blocks and exceptions.
    never: list[Rule]


def flip_switch(
    preferences: Preferences, section_key: str, levels: Rule, on: bool, keep_blocks: bool = True
) -> Preferences:
    """Turn every switch of a section that has these levels on or off."""
    section = preferences.layout.section(section_key)
    changed = blocks.upgrade(preferences)
    for box, is_on in preferences.list_edits(section, levels, on=on):
        if is_on:
            changed = _make_way(changed, box, box, keep_blocks).with_edit(section, box, on=True)
        else:
            changed = _switch_off(changed, section, box)
    return blocks.show_blocks(changed)


def choose(preferences: Preferences, levels: Rule, choice: CellChoice, keep_blocks: bool = True) -> Preferences:
    """Allow, block or ask about all that has these levels, in any layout."""
    box = _read_box(preferences.domain, levels)
    upgraded = blocks.upgrade(preferences)
    if choice == "allow":
        return _allow(upgraded, box, keep_blocks)
    if choice == "ask":
        return _ask_about(upgraded, box)
    return _deny(upgraded, box, ask=False)


def set_never(preferences: Preferences, levels: Rule, on: bool) -> Preferences:
    """Rule out all that has these levels or goes further, or lift the "never" that has exactly these levels."""
    domain = preferences.domain
    box = domain.extend_further(_read_box(domain, levels))
    rules_and_boxes = zip(preferences.saved.never, preferences.never_index.boxes, strict=True)
    others = [rule for rule, never_box in rules_and_boxes if never_box != box]
    is_there = len(others) < len(preferences.saved.never)
    if on and is_there:
        return preferences
    if on:
        return add_never(blocks.upgrade(preferences), [domain.rule(box)])
    if is_there:
        return preferences.with_saved(never=others)
    if preferences.never.within(box):
        raise InputError(_("No “never” has exactly these levels. Lift it by the levels that it was set with."))
    return preferences


def add_never(preferences: Preferences, rules: list[Rule]) -> Preferences:
    """Add the rules that are not among the person's "never" yet."""
    never = list(preferences.saved.never)
    for rule in rules:
        if rule not in never:
            never.append(rule)
    if len(never) > MAX_NEVER:
        message = _("Settings hold at most %(limit)d of “never”. Lift one first, or set a broader one in its place.")
        raise InputError(message % {"limit": MAX_NEVER})
    return preferences.with_saved(never=never)


def apply_answer(preferences: Preferences, given: Mapping[str, object], decision: Decision) -> Preferences:
    """Make one scenario come out as the person says. A refusal becomes a block, and so covers going further."""
    domain = preferences.domain
    scenario = preferences.check_covered(given)
    changed = blocks.upgrade(preferences).with_exception(scenario, None)
    should_allow = decision == "allow"
    is_chosen = changed.is_chosen(tuple(scenario.values()))
    if should_allow and is_chosen:
        return changed
    if domain.checklist:
        return flip_switch(changed, changed.layout.sections[0].key, path_to_rule(scenario), on=should_allow)
    if should_allow:
        return changed.with_exception(scenario, "allow")
    further_box = domain.extend_further(domain.cell(scenario))
    further = domain.existing.within(further_box)
    if further <= changed.find_refused(further_box) and not changed.never.overlaps(further_box):
        # The refusal of a nearer step has covered it.
        return changed
    return _deny(changed, domain.cell(scenario), ask=False)


def move_to_layout(preferences: Preferences, key: str) -> Preferences:
    """Move to another layout, and keep the person's blocks."""
    if preferences.domain.layout(key) == preferences.layout:
        return preferences
    return blocks.upgrade(preferences).with_layout(key)


def find_held(preferences: Preferences, levels: Rule) -> Held:
    """List the person's own refusals that still deny something with these levels."""
    domain = preferences.domain
    box = domain.box(levels)
    denied = domain.existing.within(box) - preferences.allowed
    narrower = []
    index = preferences.block_index
    for number in list_numbers(index.select_overlapping(box, index.all_boxes)):
        if any(denied.overlaps(part) for part in index.find_denied(1 << number).boxes):
            narrower.append(preferences.saved.blocks[number].levels)
    for exception in preferences.find_exceptions("deny").within(box).boxes:
        narrower.append(domain.rule(exception))
    never = []
    for rule, never_box in zip(preferences.saved.never, preferences.never_index.boxes, strict=True):
        if denied.overlaps(never_box):
            never.append(rule)
    return Held(narrower, never)


def _read_box(domain: Domain, levels: Rule) -> Box:
    box = domain.box(levels)
    if not domain.existing.within(box):
        raise InputError(_("These settings cover nothing with those levels."))
    return box


def _switch_off(preferences: Preferences, section: Section, box: Box) -> Preferences:
    """Turn a box's switches off, and block the same thing going further.

    The nearest place has switches of its own, since data can be kept by the maker without being kept at home. Turning
    those off closes nothing further, but a broader switch will not open anything further either.
    """
    domain = preferences.domain
    further = domain.extend_further(box)
    ordered = domain.ordered_factor
    is_only_nearest = ordered is not None and box[domain.position(ordered.key)] == {ordered.keys[0]}
    if not is_only_nearest:
        return blocks.add_block(preferences, further).with_edit(section, further, on=False)
    stays_allowed = preferences.find_chosen(further) - Region((box,))
    return blocks.add_block(preferences, further, sparing=stays_allowed).with_edit(section, box, on=False)


def _allow(preferences: Preferences, box: Box, keep_blocks: bool) -> Preferences:
    """Allow a box, and the same going less far, since data gets to the maker only by way of the home."""
    domain = preferences.domain
    with_nearer = domain.extend_nearer(box)
    lifted = _make_way(preferences, box, with_nearer, keep_blocks)
    opened = domain.existing.within(with_nearer) - lifted.block_index.find_denied_near(with_nearer)
    if opened <= lifted.chosen:
        return lifted
    return lifted.with_exactly(lifted.chosen | opened)


def _ask_about(preferences: Preferences, box: Box) -> Preferences:
    """Mark a box "ask me". What goes further is asked about too, unless it is blocked already."""
    domain = preferences.domain
    further = domain.extend_further(box)
    marked = preferences.marked | domain.existing.within(box)
    marked |= preferences.allowed.within(further)
    changed = blocks.lift_blocks_around(preferences, box)
    # The new block replaces one of the same levels, whose further part must not become a question.
    marked -= preferences.find_refused(further) - Region((box,))
    return _deny(changed, box, ask=True).with_saved(asks=preferences.write_rules(marked))


def _deny(preferences: Preferences, box: Box, *, ask: bool) -> Preferences:
    refused = preferences.domain.extend_further(box)
    changed = _drop_exceptions(preferences, refused, "allow")
    return blocks.show_blocks(blocks.add_block(changed, refused, ask=ask))


def _make_way(preferences: Preferences, tapped: Box, opening: Box, keep_blocks: bool) -> Preferences:
    """Lift the blocks that a tap is meant to lift, and add those that must hold against all that it is `opening`."""
    if not keep_blocks:
        return blocks.lift_blocks_within(_drop_exceptions(preferences, opening, "deny"), opening)
    lifted = blocks.lift_blocks_around(preferences, tapped, opening)
    return add_implied_blocks(lifted, preferences, opening)


def _drop_exceptions(preferences: Preferences, box: Box, decision: Decision) -> Preferences:
    if not preferences.find_exceptions(decision).overlaps(box):
        return preferences
    kept = []
    for exception in preferences.saved.exceptions:
        is_in_box = overlaps(preferences.domain.cell(exception.scenario), box)
        if not is_in_box or exception.decision != decision:
            kept.append(exception)
    return preferences.with_saved(exceptions=kept)
