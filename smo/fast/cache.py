"""The kernel cache: whole columns, kept when computing one costs far more than reading it."""

import numpy as np

from smo._shared.arrays import Array
from smo.fast.compiled.compiler import FLOATS, INDEX, INDICES, PRECISIONS, compiled, given
from smo.fast.compiled.lanes import filled, gather, load, store, width, zeros
from smo.fast.compiled.sweep import TILE, Rows
from smo.fast.products import fill, fill_whole, nanoseconds, new_table, panels
from smo.fast.workers import share


@compiled(*((real[:, ::1], INDICES, FLOATS, INDEX, FLOATS) for real in PRECISIONS))
def _add_columns(table: Array, slots: Array, weights: Array, first: int, scores: Array) -> None:
    W = width(table)
    total = zeros(len(scores) + W, table.dtype)
    for r in range(len(slots)):
        start, weight = slots[r] * table.shape[1] + first, filled(table, weights[r])
        for t in range(0, len(scores), W):
            store(total, t, load(total, t) + weight * load(table, start + t))
        if r % TILE == TILE - 1 or r == len(slots) - 1:  # long sums are made in float64
            for t in range(len(scores)):
                scores[t] += total[t]
                total[t] = 0


@compiled(*((given(2, real), INDICES, INDICES, real[:, ::1]) for real in PRECISIONS))
def _copy_block(table: Array, slots: Array, rows: Array, K: Array) -> None:
    q = K.shape[1]
    for r in range(len(slots)):
        for t in range(0, q if slots[r] >= 0 else 0, width(K)):
            store(K, r * q + t, gather(table, slots[r] * table.shape[1], rows, t))


def copy_block(table: Array, slots: Array, rows: Array, K: Array) -> None:
    """Write table[slots[r], rows[t]] to K[r, t], for each slot that is not negative."""
    padded = np.append(rows, np.zeros(K.shape[1] - len(rows), int))
    cuts = panels(len(slots), len(rows) * np.count_nonzero(slots >= 0) / len(slots))
    share(lambda cut: _copy_block(table, slots[cut], padded, K[cut]), cuts)


class ColumnCache:
    """Columns of K, first come first served, within a budget of megabytes."""

    def __init__(self, rows: Rows, megabytes: float) -> None:
        n = len(rows.offsets)
        self.rows, self.everyone = rows, np.arange(n)
        self.table = new_table(self.capacity(rows, megabytes), n, rows.values.dtype)
        self.slot, self.used, self.whole = np.full(n, -1), 0, False

    @staticmethod
    def capacity(rows: Rows, megabytes: float) -> int:
        """Return how many columns fit."""
        n = len(rows.offsets)
        return int(min(n, megabytes * 2**20 / ((n + 32) * rows.values.itemsize)))

    @staticmethod
    def pays(rows: Rows, megabytes: float) -> bool:
        """Say whether values are dear enough, and the budget holds enough of them."""
        dear = nanoseconds(rows) > 0.3 * rows.values.itemsize
        return dear and ColumnCache.capacity(rows, megabytes) > max(len(rows.offsets) / 4, 600)

    def add(self, sources: Array, weights: Array, scores: Array) -> Array:
        """Add the weighted columns to all the scores. Mark the sources that found no room."""
        new = np.flatnonzero(np.bincount(sources[self.slot[sources] < 0]))  # each of them once
        new = new[: len(self.table) - self.used]
        if len(new):
            self.slot[new] = self.used + np.arange(len(new))
            self.used += len(new)
            fill(self.rows, new, self.everyone, self.slot[new], self.table)
        slots = self.slot[sources]
        left = slots < 0
        slots, weights = slots[~left], weights[~left]

        def task(strip: slice) -> None:
            _add_columns(self.table, slots, weights, strip.start, scores[strip])

        share(task, panels(len(scores), 0.1 * len(slots)))
        return left

    def complete(self) -> bool:
        """Compute all the columns now, in order, if there is room. Say whether they are there."""
        if not self.whole and len(self.table) == len(self.everyone):
            fill_whole(self.rows, self.table)
            self.slot, self.used, self.whole = self.everyone, len(self.everyone), True
        return self.whole

    def copy_known(self, rows: Array, K: Array) -> Array:
        """Fill the lines of the block K that the cache holds, and return the other lines."""
        copy_block(self.table, slots := self.slot[rows], rows, K)
        return np.flatnonzero(slots < 0)
