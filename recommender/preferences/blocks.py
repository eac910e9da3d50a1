"""Remember what a person refused, so that a broader tap cannot undo it.

A block is lifted only by a tap that lies wholly inside it. Take someone who has blocked all recording of their voice:

    "A government device" on              is not inside the block, so their voice stays blocked there too
    "Voice" on, under that device         is inside it, and lifts it for the government alone

Blocks deny by themselves, whatever the switches say. Where a section has switches for a block, they are kept off too,
so that the screens show it.
"""

from recommender.domain.domains import Domain
from recommender.domain.layout_fitting import fit_section
from recommender.domain.layouts import Section
from recommender.domain.regions import Box, Region, count_scenarios, intersect, is_subset, overlaps
from recommender.preferences.block_index import BlockIndex
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import MAX_BLOCKS, Block

# Of the switches that were turned off in settings of version 1, this many of the latest become blocks.
MAX_ADOPTED_EDITS = 100


def add_block(preferences: Preferences, box: Box, *, ask: bool = False, sparing: Region | None = None) -> Preferences:
    """Deny a box, but for what is spared, until the person lifts it. An earlier block of the same box is replaced."""
    levels = preferences.domain.rule(box)
    added = Block(levels=levels, lifted=preferences.write_rules(sparing or Region()), ask=ask)
    blocks = [block for block in preferences.saved.blocks if block.levels != levels]
    blocks.append(added)
    allowances = preferences.write_rules(preferences.allowances - preferences.find_blocked([added]))
    return _save_blocks(preferences.with_saved(allowances=allowances), blocks)


def lift_blocks_around(preferences: Preferences, box: Box, opening: Box | None = None) -> Preferences:
    """Lift each block that a tapped box lies wholly inside: in that box, or in the wider one that the tap opens."""
    domain = preferences.domain
    index = preferences.block_index
    tapped = domain.existing.within(box)
    around = index.all_boxes if tapped else 0
    for part in tapped.boxes:
        around = index.select_around(part, around)
    blocks = []
    for number, block in enumerate(preferences.saved.blocks):
        if around & (1 << number):
            blocks += _lift(preferences, block, opening or box)
        else:
            blocks.append(block)
    return _save_blocks(preferences, blocks)


def lift_blocks_within(preferences: Preferences, box: Box) -> Preferences:
    """Lift every block within a box, narrower ones too, and turn the switches that showed them on again."""
    domain = preferences.domain
    changed = preferences
    blocks = []
    for block in preferences.saved.blocks:
        block_box = domain.box(block.levels)
        if not overlaps(block_box, box):
            blocks.append(block)
            continue
        blocks += _lift(preferences, block, box)
        changed = _set_switches(changed, intersect(block_box, box), on=True)
    return _save_blocks(changed, blocks)


def show_blocks(preferences: Preferences) -> Preferences:
    """Turn off the switches that are on in spite of a block, where a section has switches for it."""
    changed = preferences
    index = preferences.block_index
    for number, block_box in enumerate(index.boxes):
        if not preferences.switched_on.overlaps(block_box):
            continue
        for box in index.find_denied(1 << number).boxes:
            can_be_shown = preferences.switched_on.overlaps(box) and _list_sections_for(preferences, box)
            if can_be_shown and changed.find_switched_on(box):
                changed = _set_switches(changed, box, on=False)
    return changed


def upgrade(preferences: Preferences) -> Preferences:
    """Bring settings of version 1 up to date, by making blocks of the switches that their owner turned off.

    What they allow stays the same.
    """
    if preferences.saved.version > 1:
        return preferences
    domain = preferences.domain
    turned_off = [edit for edit in preferences.saved.edits if not edit.on]
    blocks = list(preferences.saved.blocks)
    for edit in turned_off[-MAX_ADOPTED_EDITS:]:
        box = domain.extend_further(domain.box(edit.levels))
        allowed_since = preferences.switched_on.within(box)
        if allowed_since.size < domain.existing.within(box).size:
            blocks.append(Block(levels=domain.rule(box), lifted=preferences.write_rules(allowed_since)))
    return _save_blocks(preferences.with_saved(version=2), blocks)


def _lift(preferences: Preferences, block: Block, box: Box) -> list[Block]:
    """Return the block without a box, or nothing if none of it is left."""
    domain = preferences.domain
    lifted = [rule for rule in block.lifted if not is_subset(domain.box(rule), box)]
    lifted.append(domain.rule(box, spelled_out=domain.keys))
    rest = block.with_changes(lifted=lifted)
    still_blocked = preferences.find_blocked([rest]).merged()
    if not still_blocked & domain.existing:
        return []
    if _is_the_same_thing_further(domain, still_blocked, domain.box(block.levels)):
        return [Block(levels=domain.rule(still_blocked.boxes[0]), ask=block.ask)]
    return [rest]


def _is_the_same_thing_further(domain: Domain, rest: Region, whole: Box) -> bool:
    """Tell whether the rest of a block is all of it from some distance on, which then names it better."""
    if domain.ordered_factor is None or len(rest.boxes) > 1:
        return False
    box = rest.boxes[0]
    return domain.extend_further(box) == box and is_subset(whole, domain.extend_nearer(box))


def _save_blocks(preferences: Preferences, blocks: list[Block]) -> Preferences:
    """Save blocks. Past the limit the narrowest become plain switches that are off, so that one more fits."""
    domain = preferences.domain
    kept = list(blocks)
    dropped = []
    rule_count = sum(1 + len(block.lifted) for block in kept)
    sizes = []
    if rule_count > MAX_BLOCKS:
        sizes = [count_scenarios(box) for box in BlockIndex(domain, kept, earlier=preferences.block_index).boxes]
    while rule_count > MAX_BLOCKS:
        narrowest = sizes.index(min(sizes))
        del sizes[narrowest]
        dropped.append(kept.pop(narrowest))
        rule_count -= 1 + len(dropped[-1].lifted)
    changed = preferences.with_saved(blocks=kept)
    if not dropped:
        return changed
    still_denied = preferences.find_blocked(dropped) & domain.existing
    if any(changed.find_chosen(box) for box in still_denied.boxes):
        return changed.with_exactly(changed.chosen - still_denied)
    return changed


def _set_switches(preferences: Preferences, box: Box, *, on: bool) -> Preferences:
    """Set exactly the switches of a box, in the smallest section that has them. Without one, nothing changes."""
    for section in _list_sections_for(preferences, box):
        changed = preferences.with_edit(section, box, on=on)
        if _keeps_the_order(preferences.domain, section, changed):
            return changed
    return preferences


def _list_sections_for(preferences: Preferences, box: Box) -> list[Section]:
    """List the sections that have switches for exactly a box, the smallest first."""
    named_factors = set(preferences.domain.rule(box))
    sections = [section for section in preferences.layout.sections if named_factors <= set(section.factors)]
    return sorted(sections, key=lambda section: len(section.factors))


def _keeps_the_order(domain: Domain, section: Section, preferences: Preferences) -> bool:
    if not section.ordered:
        return True
    switched_on = preferences.switches[section.key] & domain.existing
    return switched_on <= fit_section(domain, section, switched_on)
