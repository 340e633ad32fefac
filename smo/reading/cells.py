"""A column of text cells, stored as its distinct values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from smo._shared.arrays import Array
from smo.reading.text import Text


@dataclass(frozen=True)
class Cells:
    """Cell i holds values[codes[i]], and is on row(i) of the file."""

    text: Text
    row: Callable[[int], int]
    column: int
    values: list[str]
    codes: Array

    @classmethod
    def of(cls, text: Text, rows: Sequence[int], column: int, cells: Sequence[str]) -> Cells:
        """Gather these cells, which are on these rows."""
        code = {cell: k for k, cell in enumerate(dict.fromkeys(cells))}
        codes = np.fromiter(map(code.__getitem__, cells), np.intp, len(cells))
        return cls(text, rows.__getitem__, column, list(code), codes)

    def __len__(self) -> int:
        return len(self.codes)

    def counts(self) -> Array:
        """Return how many cells hold each value."""
        return np.bincount(self.codes)

    def error(self, problem: str, value: str) -> ValueError:
        """Return an error that points at the first cell with this value."""
        first = int(np.argmax(self.codes == self.values.index(value)))
        return self.text.error(problem, self.row(first), self.column)


type Column = Cells | Array
"""Text, or the finite floats or integers that pandas made of it."""
