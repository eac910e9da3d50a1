"""What a domain's map has down its side and across its top.

The OpenAPI schema prints the docstrings of these classes, so notes for maintainers are comments.
"""

from pydantic import Field

from recommender.base.documents import Document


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


class MapAxes(Document):
    rows: Axis
    columns: Axis | None = None  # Without it, the map is a list with one cell in each row.
