"""Sums of kernel values between two tables, shared between threads, with their rounding."""

import math
from functools import partial
from itertools import batched
from typing import Any

import numpy as np

from smo._shared.arrays import Array
from smo._shared.strips import strips
from smo.fast.compiled.lanes import BYTES
from smo.fast.compiled.sweep import Rows, sweep
from smo.fast.points import entries
from smo.fast.workers import CORES, share
from smo.kernels import RBF, Kernel
from smo.precision.rounding import magnitudes

PANEL = BYTES  # targets in a panel of float32, and in two of float64
ONE_LINE, NO_SLOTS, NO_SUMS = np.zeros((1, 1), np.int64), np.zeros(0, np.int64), np.zeros((0, 0))

WORTH_A_THREAD, LONGEST = 5e4, 3e7
"""Nanoseconds: the least work to hand to another thread, and the most for Ctrl-C to await."""
COSTLY = 2.0
"""Nanoseconds: a kernel value that takes longer is quicker copied from its mirror image."""


def nanoseconds(rows: Rows) -> float:
    """Return about how long one core takes over one kernel value. It only sizes the work."""
    lanes = BYTES / rows.values.itemsize
    return (3.2 + entries(rows) * (0.64 if len(rows.starts) else 0.32)) / lanes


def panels(count: int, each: float) -> list[slice]:
    """Cut count targets of so many nanoseconds each into whole panels, for threads to share."""
    time = count * each
    turns = min(1 + time // 2e6, 8)  # so that a thread that is late or slow takes less
    size = PANEL * max(1, math.ceil(count / max(threads(time) * turns, time / LONGEST) / PANEL))
    return [slice(first, first + size) for first in range(0, count, size)]


def threads(time: float) -> int:
    """Return how many threads are worth waking for so many nanoseconds of work."""
    return int(max(1, min(CORES, time // WORTH_A_THREAD)))


def sweep_together(rows: Rows, picked: Array, wanted: Array, *uses: Any) -> None:
    """Call `sweep` on every spare core. Cores differ in speed, so each takes panels as it goes."""
    each = (len(picked) + 20) * nanoseconds(rows)
    size = PANEL * math.ceil(min(CORES, 8) * LONGEST / each / PANEL)
    for first in range(0, len(wanted), size):
        spans = [np.array([first, first + size])] * threads(len(wanted) * each)
        share(partial(sweep, rows, picked, rows, wanted, *uses), spans)


def add_sums(rows: Rows, picked: Array, weights: Array, wanted: Array, sums: Array) -> None:
    """Add Σ weights K(picked, i) to sums[i] for each wanted row i."""
    groups, table = np.array([0, len(picked)]), np.empty((0, 0), rows.values.dtype)
    summing = weights.astype(table.dtype)[None], groups, ONE_LINE, sums[None]
    sweep_together(rows, picked, wanted, *summing, NO_SLOTS, table, False)


def fill(rows: Rows, picked: Array, wanted: Array, slots: Array, table: Array) -> None:
    """Write K(picked[r], wanted[t]) to table[slots[r], t]."""
    sweep_together(rows, picked, wanted, *_keeping(slots, table))


def fill_whole(rows: Rows, table: Array) -> None:
    """Write all of K to the table, computing only half of it."""
    everyone = np.arange(len(rows.offsets))

    def task(strip: slice) -> None:
        above, span = everyone[: strip.stop], np.array([strip.start, strip.stop])
        sweep(rows, above, rows, above, *_keeping(above, table, mirror=True), span)

    share(task, strips(len(everyone), 1, PANEL))  # in this order, one thread meets each new page


def _keeping(slots: Array, table: Array, mirror: bool = False) -> tuple[Any, ...]:
    """Return the arguments with which `sweep` sums nothing, and keeps its values in the table."""
    return table[:0], np.array([0, len(slots)]), ONE_LINE, NO_SUMS, slots, table, mirror


def symmetric_sums(rows: Rows, picked: Array, weights: Array) -> Array:
    """Return Σ weights K(picked, i) for each picked row i, computing each pair's value once."""
    cuts, parts = strips(len(picked), 1, PANEL), {}

    def task(strip: slice) -> None:
        above, own = picked[: strip.stop], picked[strip]
        K = new_table(len(above), len(own), rows.values.dtype)
        sweep(rows, above, rows, own, *_keeping(np.arange(len(above)), K), np.array([0, len(own)]))
        K = K[:, : len(own)]
        across = np.einsum("ij,j->i", K[: strip.start], weights[strip])
        parts[strip.start] = np.append(across, np.einsum("ij,i->j", K, weights[: strip.stop]))

    sums = np.zeros(len(picked))
    for wave in batched(reversed(cuts), 64, strict=False):  # added in order, whatever the threads
        share(task, wave)
        for strip in wave:
            sums[: strip.stop] += parts.pop(strip.start)
    return sums


def grouped_sums(
    sources: Rows, targets: Rows, weights: Array, groups: Array, lines: Array, outputs: int
) -> Array:
    """Return a line of sums for each output, on this thread. `sweep` explains the arguments."""
    picked, wanted = np.arange(len(sources.offsets)), np.arange(len(targets.offsets))
    sums, table = np.zeros((outputs, len(wanted))), np.empty((0, 0), weights.dtype)
    uses = weights, groups, lines, sums, NO_SLOTS, table, False
    sweep(sources, picked, targets, wanted, *uses, np.array([0, len(wanted)]))
    return sums


def new_table(height: int, count: int, dtype: Any, space: Array | None = None) -> Array:
    """Return a table for count values a row, padded to whole lanes and starting on a cache line.

    It lies in `space`, if that is large enough: new memory is slow at its first use.
    """
    itemsize = np.dtype(dtype).itemsize
    padded = -(-count * itemsize // BYTES) * BYTES // itemsize
    if space is None or space.dtype != dtype or len(space) < height * padded + 16:
        space = np.empty(height * padded + 16, dtype)
    skip = -space.__array_interface__["data"][0] % 64 // itemsize
    return space[skip : skip + height * padded].reshape(height, padded)


def rounding_factors(kernel: Kernel, lengths: Array, entries: float) -> tuple[Array, Array]:
    """Return u and v such that `sweep` gets K(x_i, x_j) to within about epsilon u_i v_j.

    The error of a product grows as the root of its entries. For the RBF kernel, t loses digits in
    proportion to ‖x_i‖² + ‖x_j‖², but where x_j is much longer than x_i, K is too small to care.
    """
    spread = math.sqrt(entries + 4)
    if isinstance(kernel, RBF):
        return 8 + spread * (1 + 3 * kernel.gamma * lengths), np.ones(len(lengths))
    s = magnitudes(kernel, lengths)
    return spread / 2 * s, s
