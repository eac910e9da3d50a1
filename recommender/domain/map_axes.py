"""What a domain's map has down its side and across its top.

The OpenAPI schema prints the docstrings of these classes, so notes for maintainers are comments.
"""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from recommender.base.documents import Document, read_null
from recommender.base.errors import InputError
from recommender.domain.factors import require_unique


# One row or column of a map, which stands for one or more levels of a factor.
class Band(Document):
    label: str
    levels: tuple[str, ...] = Field(min_length=1)
    icon: str = ""
    noun: str = ""  # Its data, as a summary names it, such as "your voice".
    # Sentences for a checklist's summary, such as "The app may read {}". A column's take the nouns of its rows. A row
    # that has its own is a recipient or a use, and they take its noun.
    may: str = ""
    may_not: str = ""


class Axis(Document):
    factor: str
    # A level that no band has gets one of its own, at the end, so that the map always covers the whole domain.
    bands: tuple[Band, ...] = ()

    @model_validator(mode="after")
    def _check_bands(self) -> Self:
        require_unique(self.levels, f"level in the map of {self.factor}")
        return self

    @property
    def levels(self) -> list[str]:
        """The levels that the bands name."""
        levels: list[str] = []
        for band in self.bands:
            levels += band.levels
        return levels


class MapAxes(Document):
    rows: Axis
    # Without it, the map is a list with one cell in each row.
    columns: Annotated[Axis | None, BeforeValidator(read_null)] = None

    @model_validator(mode="after")
    def _check_axes_differ(self) -> Self:
        if self.columns and self.columns.factor == self.rows.factor:
            raise InputError("A map needs different factors for its rows and its columns.")
        return self

    @property
    def named_levels(self) -> dict[str, list[str]]:
        """The factor of each axis, with the levels that its bands name."""
        axes = [self.rows, self.columns] if self.columns else [self.rows]
        return {axis.factor: axis.levels for axis in axes}
