"""People's decisions, coded as numbers. Every learner and every analysis starts from these."""

import gzip
import hashlib
import json
import unicodedata
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd

from recommender.base.arrays import UNSEEN, Flags, Floats, Ints
from recommender.base.language import drop_zero_fraction
from recommender.data.accounts import AnswerCount, describe_answers, describe_summary
from recommender.data.scales import ScaleEnds
from recommender.domain.question_trees import Reply

FORMAT_VERSION = 1
# A column of this name that says yes marks a file as simulated.
SIMULATED_COLUMN = "simulated"
MAX_PRINTED_NAMES = 12

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False, repr=False)
class Decisions:
    """A data set with one row for each decision, sorted by person.

    With the factors {"who": ["doctor", "shop"], "what": ["health", "photos"]} and the participants ["ann", "bo"]:

        person  codes   allowed
        0       [0, 1]  True     ann allows the doctor her photos
        0       [1, 0]  False    ann denies the shop her health data
        1       [1, 1]  True     bo allows the shop his photos
    """

    factors: dict[str, list[str]]  # The levels of each factor.
    participants: list[str]
    person: Ints  # For each row, a position in `participants`.
    codes: Ints  # Shape (rows, factors): the position of the row's level in each factor.
    allowed: Flags  # For each row, the decision.
    ratings: dict[str, Floats] = field(default_factory=dict)  # For each rating, a number or NaN for each row.
    questionnaire: dict[str, list[Reply]] = field(default_factory=dict)  # For each item, each person's reply.
    simulated: bool = False
    # For each condition of the experiment, such as the framing, each person's level.
    conditions: dict[str, list[Reply]] = field(default_factory=dict)
    scale_ends: dict[str, ScaleEnds] = field(default_factory=dict)  # For the items whose lowest and highest are known.
    # How its file was read: the number of rows left out for each reason, what became of each answer, and the rest.
    # These three are no part of the stored form or of the digest.
    left_out: dict[str, int] = field(default_factory=dict)
    answers: list[AnswerCount] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        lines = describe_summary(self.summary(), most=MAX_PRINTED_NAMES)
        return "\n".join(lines + self.describe_reading())

    def describe_reading(self) -> list[str]:
        """List what a researcher should know about how their file was read."""
        lines = ["This data is simulated."] if self.simulated else []
        lines += self.notes
        for reason, count in self.left_out.items():
            lines.append(f"Rows left out ({reason}): {count:,}")
        return lines + describe_answers(self.answers)

    def __len__(self) -> int:
        return len(self.allowed)

    @cached_property
    def bounds(self) -> Ints:
        """Where each person's rows begin, and then the number of rows: person p has bounds[p] to bounds[p + 1]."""
        return np.searchsorted(self.person, np.arange(len(self.participants) + 1)).astype(np.int32)

    @cached_property
    def distinct(self) -> tuple[Ints, Ints]:
        """The codes of the scenarios that occur, each once, and for each row the position of its own among them."""
        # This gives what `np.unique(axis=0)` does, in a tenth of the time.
        order = np.lexsort(self.codes.T[::-1])
        sorted_codes = self.codes[order]
        is_first = np.ones(len(order), dtype=bool)
        is_first[1:] = (sorted_codes[1:] != sorted_codes[:-1]).any(axis=1)
        scenario_of_row = np.empty(len(order), dtype=np.int32)
        scenario_of_row[order] = is_first.cumsum() - 1
        return sorted_codes[is_first], scenario_of_row

    def compute_once(self, key: Hashable, work: Callable[[], Result]) -> Result:
        """Return what `work` computes, and keep it under `key` for the other recipes that learn from this data."""
        if key not in self._shared_results:
            self._shared_results[key] = work()
        return cast(Result, self._shared_results[key])

    @cached_property
    def _shared_results(self) -> dict[Hashable, object]:
        # This is not a field, so that a copy with other rows begins with none.
        return {}

    def rows_by_person(self) -> list[Ints]:
        """List each person's row numbers."""
        return np.split(np.arange(len(self), dtype=np.int32), self.bounds[1:-1])

    def select_rows(self, rows: Flags | Ints) -> "Decisions":
        """Select some rows, by flags or by ascending numbers. People left with none go, and all levels stay."""
        kept_people, person = np.unique(self.person[rows], return_inverse=True)
        return replace(
            self,
            participants=[self.participants[number] for number in kept_people],
            person=person.astype(np.int32),
            codes=self.codes[rows],
            allowed=self.allowed[rows],
            ratings={name: values[rows] for name, values in self.ratings.items()},
            questionnaire=_select_people(self.questionnaire, kept_people),
            conditions=_select_people(self.conditions, kept_people),
        )

    def summary(self) -> dict[str, Any]:
        """Describe the data in counts and names that JSON can hold, with nothing about any one person."""
        return {
            "participants": len(self.participants),
            "decisions": len(self),
            "allowed": int(self.allowed.sum()),
            "factors": self.factors,
            "left_out": self.left_out,
            "answers": [answer._asdict() for answer in self.answers],
            "notes": self.notes,
            "conditions": list(self.conditions),
            "ratings": list(self.ratings),
            "questionnaire": list(self.questionnaire),
            "scale_ends": self.scale_ends,
            "simulated": self.simulated,
        }

    def to_frame(self) -> pd.DataFrame:
        """Write the rows out as a tidy table, with levels and decisions in words."""
        columns: dict[str, Any] = {"participant": np.array(self.participants)[self.person]}
        for position, (name, levels) in enumerate(self.factors.items()):
            columns[name] = np.array(levels)[self.codes[:, position]]
        columns["decision"] = np.where(self.allowed, "allow", "deny")
        columns.update(self.ratings)
        if self.simulated:
            columns[SIMULATED_COLUMN] = "yes"
        return pd.DataFrame(columns)

    @cached_property
    def _json(self) -> bytes:
        document = {
            "version": FORMAT_VERSION,
            "factors": list(self.factors.items()),
            "participants": self.participants,
            "person": self.person.tolist(),
            "codes": self.codes.T.tolist(),
            "allowed": self.allowed.astype(int).tolist(),
            "ratings": {name: _replace_nan_by_none(values) for name, values in self.ratings.items()},
            "questionnaire": self.questionnaire,
            "simulated": self.simulated,
            "conditions": self.conditions,
        }
        # Left out when empty, so that the digest of other data does not depend on it.
        if self.scale_ends:
            document["scale_ends"] = self.scale_ends
        return json.dumps(document, separators=(",", ":")).encode()

    @property
    def digest(self) -> str:
        """The SHA-256 of the stored form, which tells whether two data sets are the same."""
        return hashlib.sha256(self._json).hexdigest()

    def to_bytes(self) -> bytes:
        """Return the stored form, which is compressed JSON."""
        return gzip.compress(self._json, compresslevel=3)

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Decisions":
        document = json.loads(gzip.decompress(stored))
        codes_by_factor = np.array(document["codes"], dtype=np.int32)
        stored_ends = document.get("scale_ends", {})
        return cls(
            factors=dict(document["factors"]),
            participants=document["participants"],
            person=np.array(document["person"], dtype=np.int32),
            codes=np.ascontiguousarray(codes_by_factor.T),
            allowed=np.array(document["allowed"], dtype=bool),
            ratings={name: np.array(values, dtype=float) for name, values in document["ratings"].items()},
            questionnaire=document["questionnaire"],
            simulated=document["simulated"],
            conditions=document["conditions"],
            scale_ends={item: (low, high) for item, (low, high) in stored_ends.items()},
        )


def _select_people(replies_by_name: Mapping[str, list[Reply]], people: Ints) -> dict[str, list[Reply]]:
    selected = {}
    for name, replies in replies_by_name.items():
        selected[name] = [replies[number] for number in people]
    return selected


def _replace_nan_by_none(values: Floats) -> list[float | None]:
    """List numbers for JSON, which has no NaN."""
    objects = values.astype(object)
    objects[np.isnan(values)] = None
    return list(objects)


def encode_scenarios(factors: Mapping[str, Sequence[str]], scenarios: pd.DataFrame) -> Ints:
    """Code a table of scenarios by these factors' levels. A level that is not among them becomes UNSEEN."""
    codes = np.empty((len(scenarios), len(factors)), dtype=np.int32)
    for position, (name, levels) in enumerate(factors.items()):
        # Levels match as they do in a file: whatever their spaces and letter case.
        code_of = {normalise_value(level): code for code, level in enumerate(levels)}
        values = scenarios[name].tolist()
        codes[:, position] = [code_of.get(normalise_value(str(value)), UNSEEN) for value in values]
    return codes


def normalise_value(text: str) -> str:
    """Bring a typed value into the form in which it is compared: lower case, single spaces and no final full stop."""
    lower_case = unicodedata.normalize("NFKC", text).casefold()
    single_spaced = " ".join(lower_case.split())
    return drop_zero_fraction(single_spaced.removesuffix("."))
