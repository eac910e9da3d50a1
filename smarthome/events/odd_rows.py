"""The rows of a history that cannot be read."""

from recommender.base.errors import InputError


class OddRows:
    """Counts the rows that are left out, and keeps what is wrong with the first."""

    def __init__(self) -> None:
        self.count = 0
        self.first_row = 0
        self._first_problem = ""

    def add(self, first_row: int, problem: str, count: int = 1) -> None:
        self.count += count
        if not self.first_row or first_row < self.first_row:
            self.first_row = first_row
            self._first_problem = problem

    def refuse_if_more_than(self, good_count: int) -> None:
        """Raise InputError if most rows are odd. The file is then of another kind than it is taken for."""
        if self.count > good_count:
            raise InputError(self._first_problem)
