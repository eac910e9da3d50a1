"""Work out which scenarios a page of scenarios, a *block*, can show to the people in one condition.

What is drawn for a person is a *draw*: a level of each factor but the one whose levels are a matrix's rows. A draw
becomes one screen, with one scenario or with a scenario for each row.
"""

from dataclasses import dataclass, field
from functools import cached_property

from recommender.domain.domains import Domain, Scenario
from recommender.domain.regions import Region, replace_levels
from surveys.definitions.pages import USUAL_COUNT, Page, Vignette


@dataclass(frozen=True)
class Block:
    page: Page
    domain: Domain | None  # A list of vignettes needs none.
    possible: Region
    between: Scenario  # These people's level of each factor that varies between people.
    baseline: dict[str, str]
    _rows_by_draw: dict[tuple[str, ...], list[Scenario]] = field(default_factory=dict)

    @cached_property
    def vignettes(self) -> list[Vignette]:
        """The listed vignettes, without those that are for other levels of a factor between people."""
        return [vignette for vignette in self.page.vignettes if self._is_for_these_people(vignette)]

    @cached_property
    def region(self) -> Region:
        """The scenarios that are drawn from. The baseline is not among them, unless the block has nothing else."""
        assert self.domain
        region = self.possible.within(self.domain.box(self.page.only)).within(self.domain.cell(self.between))
        if not self.baseline or self.page.vignettes:
            return region
        return (region - Region((self.domain.cell(self.baseline),))) or region

    @cached_property
    def draws(self) -> Region:
        """The possible draws. In a matrix, the first level of the rows' factor stands in for all of them."""
        assert self.domain
        if not self.page.rows:
            return self.region
        position = self.domain.position(self.page.rows)
        stand_in = self.domain.factors[position].keys[:1]
        return Region.union_of(replace_levels(box, position, stand_in) for box in self.region.boxes)

    @cached_property
    def available(self) -> int:
        """How many different draws or vignettes there are."""
        return len(self.vignettes) if self.page.vignettes else self.draws.size

    @property
    def count(self) -> int:
        """How many of them each person gets."""
        if self.page.count:
            return self.page.count
        return self.available if self.page.vignettes or self.page.rows else USUAL_COUNT

    @cached_property
    def most_scenarios(self) -> int:
        """The most that one person can judge here, with rows and baselines."""
        if not self.domain:
            return self.count
        row_count = len(self.region.levels(self.domain.position(self.page.rows))) if self.page.rows else 1
        if not self.adds_baselines:
            return self.count * row_count
        baseline_count = 1 if self.page.rows in self.baseline else row_count
        return self.count * (row_count + baseline_count)

    @cached_property
    def adds_baselines(self) -> bool:
        if not self.domain or not self.baseline or self.page.vignettes:
            return False
        return not self.region.within(self.domain.cell(self.baseline))

    def list_rows(self, draw: Scenario) -> list[Scenario]:
        """List the scenarios of a draw, in the order of the levels. Outside a matrix, that is the draw itself."""
        if not self.domain:
            return [{}]
        if not self.page.rows:
            return [{key: draw[key] for key in self.domain.keys}]
        cache_key = tuple(draw[key] for key in self.domain.keys if key != self.page.rows)
        if cache_key not in self._rows_by_draw:
            fixed = {key: level for key, level in draw.items() if key != self.page.rows}
            of_draw = self.region.within(self.domain.cell(fixed))
            self._rows_by_draw[cache_key] = list(self.domain.paths(of_draw, self.domain.keys))
        return self._rows_by_draw[cache_key]

    def list_baselines(self, scenarios: list[Scenario]) -> list[Scenario]:
        """List, each once, the same scenarios at the baseline level. One that is impossible is left out."""
        baselines: list[Scenario] = []
        if not self.adds_baselines:
            return baselines
        for scenario in scenarios:
            twin = scenario | self.baseline
            if twin not in baselines and tuple(twin.values()) in self.possible:
                baselines.append(twin)
        return baselines

    def _is_for_these_people(self, vignette: Vignette) -> bool:
        if not self.domain:
            return True
        if any(vignette.levels.get(key, level) != level for key, level in self.between.items()):
            return False
        return bool(self.region.within(self.domain.cell(vignette.levels)))
