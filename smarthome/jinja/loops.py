"""Follow a `for` loop, also over a list whose items or length are not known."""

from collections.abc import Callable

from smarthome.automations.structure import EITHER
from smarthome.jinja.cases import blur_values, from_condition, merge_cases
from smarthome.jinja.comparisons import find_truth, has_at_least
from smarthome.jinja.constants import AND_MORE
from smarthome.jinja.effort import exert
from smarthome.jinja.frames import Frame
from smarthome.jinja.logic import both, is_never, negate
from smarthome.jinja.sequences import as_items, change_list
from smarthome.jinja.texts import list_entities, print_pieces
from smarthome.jinja.unknowns import guess, judge, make_text, print_atom
from smarthome.jinja.values import (
    Doubt,
    Entry,
    Items,
    Unknown,
    Value,
    add_sources,
    get_only_atom,
    known,
    make_list,
    make_mapping,
)

IS_SKIPPED = "is_skipped"  # The rest of this turn is, after `continue` or `break`.
IS_LEFT = "is_left"  # The loop is, after `break`.
NOTHING = known("")
SOME_NUMBER = known(Unknown(Doubt.HARMLESS))


class Loop:
    def __init__(
        self, frame: Frame, test_item: Callable[[Value], Value], run_turn: Callable[[Value, Value], Value]
    ) -> None:
        self._frame = frame
        self._test_item = test_item
        self._run_turn = run_turn  # It takes the item, and the value of `loop`.

    def run(self, looped: Value, run_if_empty: Callable[[], Value]) -> Value:
        """Return what the loop prints."""
        listed = merge_cases(change_list(looped, lambda items: make_list(items.entries, items.is_shuffled)))
        unfiltered = as_items(listed.cases[0].atom)
        entries = []
        decider = Value((), listed.sources)
        for entry in unfiltered.entries:
            test = self._test_item(entry.value)
            decider = add_sources(decider, test)
            entries.append(entry._replace(when=both(entry.when, find_truth(test))))
        items = Items(tuple(entry for entry in entries if not is_never(entry.when)), unfiltered.is_shuffled)

        self._frame.slots[self, IS_LEFT] = known(False)
        pieces = [self._run_entry(items, position, decider) for position in range(len(items.entries))]
        pieces.append(self._frame.branch(negate(has_at_least(items, 1)), decider, run_if_empty, lambda: NOTHING))
        self._frame.slots.pop((self, IS_LEFT), None)
        self._frame.slots.pop((self, IS_SKIPPED), None)
        return print_pieces(pieces)

    def run_unless(self, flag: str, frame: Frame, run: Callable[[], Value]) -> Value:
        """Run something only while a flag of this loop is not set."""
        is_set = frame.slots[self, flag]

        def run_unflagged() -> Value:
            frame.slots[self, flag] = known(False)
            return run()

        return frame.branch(negate(find_truth(is_set)), is_set, run_unflagged, lambda: NOTHING)

    def _run_entry(self, items: Items, position: int, decider: Value) -> Value:
        entry = items.entries[position]
        about_loop = _describe_position(items, position)

        def run_turn() -> Value:
            self._frame.slots[self, IS_SKIPPED] = known(False)
            return self._run_turn(entry.value, about_loop)

        def run_present() -> Value:
            is_unordered = items.is_shuffled and len(items.entries) > 1
            return self._repeat(run_turn, entry) if entry.is_repeated or is_unordered else run_turn()

        def run_entry() -> Value:
            return self._frame.branch(entry.when, decider, run_present, lambda: NOTHING)

        return self.run_unless(IS_LEFT, self._frame, run_entry)

    def _repeat(self, run_turn: Callable[[], Value], entry: Entry) -> Value:
        """Follow a turn that may come many times, or at any place in the order."""
        slots = self._frame.slots
        before = dict(slots)
        exert(len(slots))
        run_turn()
        # What one turn changes may be anything by the next, so the turn is followed again without relying on it.
        widened = {}
        for slot, old in before.items():
            if slot[0] is not self and slots[slot] is not old:
                widened[slot] = _widen(old, slots[slot], entry.is_repeated)
        slots.update(before | widened)
        printed = run_turn()
        for slot, value in widened.items():
            slots[slot] = _widen(value, slots[slot], entry.is_repeated)
        if all(isinstance(case.atom, str) and not case.atom.strip() for case in printed.cases):
            return add_sources(NOTHING, printed)
        listed = list_entities([printed], is_repeated=entry.is_repeated) or _print_items(printed)
        return listed or blur_values(printed, entry.value)


def _print_items(printed: Value) -> Value | None:
    """If each turn prints an item of a list in brackets, return a text with all such items."""
    items = dict.fromkeys(print_atom(case.atom).strip().strip(",").strip() for case in printed.cases)
    items.pop("", None)
    if not items or not all(item[0] + item[-1] in ("''", '""', "{}", "[]", "()") for item in items):
        return None
    doubt = judge(*(case.atom for case in printed.cases))
    return known(make_text(f"{', '.join(items)}, '{AND_MORE}',", doubt), printed.sources)


def _widen(old: Value, new: Value, is_repeated: bool) -> Value:
    """Return a value that covers whatever more turns like this one could make of it."""
    old_list = get_only_atom(merge_cases(old))
    new_list = get_only_atom(merge_cases(new))
    if not isinstance(old_list, Items) or not isinstance(new_list, Items):
        return blur_values(old, new)
    entries: dict[object, Entry] = {}
    for entry in old_list.entries + new_list.entries:
        exert(1 + len(new_list.entries) // 20)
        is_kept = any(entry is other for other in old_list.entries) and any(
            entry is other for other in new_list.entries
        )
        when = entry.when if is_kept else guess(new_list)
        atoms = tuple(case.atom for case in entry.value.cases)
        entries.setdefault(atoms, entry if is_kept else Entry(entry.value, when, is_repeated))
    return add_sources(make_list(entries.values(), is_shuffled=True), new)


def _describe_position(items: Items, position: int) -> Value:
    """Return the value of `loop` in one turn."""
    exert(len(items.entries) // 8)
    length = len(items.entries)
    numbers = {"index": position + 1, "index0": position, "length": length, "revindex": length - position}
    if items.is_exact and not items.is_shuffled:
        by_key = {name: known(number) for name, number in numbers.items()}
        return make_mapping({**by_key, "first": known(position == 0), "last": known(position == length - 1)}, True)
    ends = dict.fromkeys(("first", "last"), from_condition(EITHER))
    return make_mapping({**dict.fromkeys(numbers, SOME_NUMBER), **ends}, is_open=True)
