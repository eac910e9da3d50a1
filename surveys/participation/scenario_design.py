"""Choose what one person is asked about in each block, balanced against everyone before them.

What is chosen is a list of *draws*, block after block. A draw is a vignette's name, or a level code for each factor.
A study's tally is one flat array: the tally of levels that `balanced_sampling` describes, and then a count for each
vignette.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from recommender.base.arrays import Floats, Ints
from surveys.definitions.blocks import Block
from surveys.definitions.pages import Page, Vignette
from surveys.definitions.studies import Cell, Definition
from surveys.participation.balanced_sampling import EVERY_LEVEL as EVERY_LEVEL
from surveys.participation.balanced_sampling import BalancedSampler, tally_levels

Draw = list[int] | str


def name_vignette(page: Page, vignette: Vignette) -> str:
    return f"{page.key}/{vignette.key}"


def _repeat_draws(page: Page, earlier: list[Draw], random: np.random.Generator) -> list[Draw]:
    """Make an earlier block's draws those of this page, in a new order unless the page keeps it."""
    repeated: list[Draw] = []
    for draw in earlier:
        repeated.append(f"{page.key}/{draw.partition('/')[2]}" if isinstance(draw, str) else draw)
    if page.in_order:
        return repeated
    return [repeated[position] for position in random.permutation(len(repeated))]


@dataclass(frozen=True)
class Designer:
    """Chooses draws for one definition, and keeps what it has worked out about that for the next person."""

    definition: Definition
    _samplers: dict[tuple[str, ...], BalancedSampler] = field(default_factory=dict)

    def choose_draws(self, cell: Cell, seen: Floats, random: np.random.Generator) -> list[Draw]:
        """Choose for a person in this cell. `seen` is the tally of other people's draws."""
        seen_levels = seen[: self._level_count**2].reshape(self._level_count, self._level_count)
        draws: list[Draw] = []
        draws_by_page: dict[str, list[Draw]] = {}
        for page in self.definition.blocks:
            if not page.is_shown_in(cell):
                continue
            block = self.definition.find_block(page, cell)
            chosen: list[Draw]
            if page.same_as:
                chosen = _repeat_draws(page, draws_by_page[page.same_as], random)
            elif page.vignettes:
                chosen = list(self._choose_vignettes(block, seen, random))
            else:
                chosen = self._find_sampler(block).choose(seen_levels, self._stack_codes(draws), random).tolist()
            draws_by_page[page.key] = chosen
            draws += chosen
        return draws

    @property
    def is_uneven(self) -> bool:
        """Whether the possible scenarios of some block seem to allow no even spread of levels."""
        for page in self.definition.blocks:
            # One condition stands for all, since trying each would hold up the page that asks.
            variants = self.definition.list_variants(page)[:1]
            if not page.vignettes and any(self._find_sampler(block).is_uneven for block in variants):
                return True
        return False

    def empty_tally(self) -> Floats:
        return np.zeros(self._level_count**2 + len(self._vignette_positions))

    def tally(self, draws: list[Draw]) -> Floats:
        counts = self.empty_tally()
        if self.definition.domain:
            counts[: self._level_count**2] = tally_levels(self.definition.domain, self._stack_codes(draws)).ravel()
        for draw in draws:
            if isinstance(draw, str):
                counts[self._vignette_positions[draw]] += 1
        return counts

    def _choose_vignettes(self, block: Block, seen: Floats, random: np.random.Generator) -> list[str]:
        """Take those that others saw least."""
        names = [name_vignette(block.page, vignette) for vignette in block.vignettes]
        uses = seen[[self._vignette_positions[name] for name in names]]
        # Adding less than one breaks the ties at random.
        least_used = np.argsort(uses + random.random(len(names)))[: block.count]
        ordered = np.sort(least_used) if block.page.in_order else random.permutation(least_used)
        return [names[position] for position in ordered]

    def _find_sampler(self, block: Block) -> BalancedSampler:
        cache_key = (block.page.key, *block.between.values())
        if cache_key not in self._samplers:
            self._samplers[cache_key] = BalancedSampler(self.definition.required_domain, block)
        return self._samplers[cache_key]

    def _stack_codes(self, draws: list[Draw]) -> Ints:
        codes = [draw for draw in draws if not isinstance(draw, str)]
        return np.array(codes, dtype=np.int32).reshape(len(codes), len(self.definition.factors))

    @cached_property
    def _level_count(self) -> int:
        return sum(len(factor.levels) for factor in self.definition.factors)

    @cached_property
    def _vignette_positions(self) -> dict[str, int]:
        """Where each vignette is counted in a tally."""
        positions: dict[str, int] = {}
        for page in self.definition.blocks:
            for vignette in page.vignettes:
                positions[name_vignette(page, vignette)] = self._level_count**2 + len(positions)
        return positions
