"""Kernels whose values are read from a table. Their points are row numbers."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy import sparse

from smo._shared.arrays import Array
from smo._shared.strips import strips
from smo.fast.cache import copy_block
from smo.fast.products import new_table


class Stored:
    """The kernel that a whole matrix holds."""

    def __init__(self, table: Array) -> None:
        self.table = np.ascontiguousarray(table)

    def __call__(self, i: Array, j: Array) -> Array:
        return self.block(i[:, 0].astype(int), j[:, 0].astype(int))[:, : len(j)]

    def slots(self, rows: Array) -> Array:
        """Return where the table has these rows of K."""
        return rows

    def parts(self, rows: Array, most: int | None = None) -> Iterator[tuple[slice, Array]]:
        """Yield some of the rows at a time, with their slots."""
        for some in strips(len(rows), 1, min(most or len(self.table), len(self.table))):
            yield some, self.slots(rows[some])

    def block(self, rows: Array, columns: Array) -> Array:
        """Return K between these rows, padded to whole lanes."""
        K = new_table(len(rows), len(columns), float)
        for some, slots in self.parts(rows) if K.size else []:
            copy_block(self.table, slots, columns, K[some])
        return K

    def sums(self, rows: Array, weights: Array) -> Array:
        """Return weights @ K[rows]. As a sparse product, it copies no row."""
        total = np.zeros(self.table.shape[1])
        for some, slots in self.parts(rows):
            line = sparse.csr_array((weights[some], slots, [0, len(slots)]), (1, len(self.table)))
            total += (line @ self.table)[0]
        return total

    def sums_and_sizes(self, rows: Array, weights: Array) -> Array:
        """Return weights @ K[rows], and the same with all signs dropped."""
        totals = np.zeros((2, self.table.shape[1]))
        for some, slots in self.parts(rows, max(8, 2**16 // self.table.shape[1])):
            K = self.table[slots]
            totals[0] += np.einsum("i,ij->j", weights[some], K)
            totals[1] += np.einsum("i,ij->j", abs(weights[some]), np.abs(K, out=K))
        return totals


class RecentRows(Stored):
    """A matrix too large to keep. `compute(rows)` gives its rows, and those last used are kept."""

    def __init__(self, compute: Callable[[Array], Array], n: int, megabytes: float) -> None:
        super().__init__(np.empty((max(1, int(megabytes * 2**20 / (8 * n))), n)))
        self.slot, self.owner = np.full(n + 1, -1), np.full(len(self.table), n)  # n is nobody
        self.compute, self.last_use, self.clock = compute, np.zeros(len(self.table), int), 0

    def slots(self, rows: Array) -> Array:
        known, self.clock = self.slot[rows] >= 0, self.clock + 1
        self.last_use[self.slot[rows[known]]] = self.clock
        new = np.unique(rows[~known])
        places = self.last_use.argsort(kind="stable")[: len(new)]
        self.slot[self.owner[places]] = -1
        self.slot[new], self.owner[places], self.last_use[places] = places, new, self.clock
        for some in strips(len(new), self.table.shape[1]) if len(new) else []:
            self.table[places[some]] = self.compute(new[some])
        return self.slot[rows]
