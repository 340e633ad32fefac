"""Kernel values by the million: a matrix product, the kernel's function and a sum, in one pass.

The targets are taken a panel at a time, one to a lane. The sources stream past the panel a tile at
a time, so that every intermediate value stays in the processor's nearest cache.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import types

from smo._shared.arrays import Array
from smo.fast.compiled.compiler import COLUMNS, FLOAT, INDEX, INDICES, PRECISIONS, compiled, inner
from smo.fast.compiled.lanes import (
    add_to,
    claim,
    entry,
    exp2,
    filled,
    gather,
    if_above,
    load,
    load_four,
    load_two,
    store,
    width,
    zeros,
)

EXPONENTIAL, TANH = -1, -2
TILE = 36


class Rows(NamedTuple):
    """Points z, scaled so that K is a function of t = z·z' + offset + offset'."""

    values: Array
    """The table row after row, or only its non-zero entries."""
    columns: Array
    starts: Array
    """With columns, the compressed sparse row form. Both are empty for a dense table."""
    offsets: Array
    d: int
    shape: int
    """What turns t into K: EXPONENTIAL, TANH, or a power from 0 up."""


@inner
def pack_dense(targets: Rows, wanted: Array, panel: Array, starts: Array, in_parts: bool) -> None:
    """Lay the wanted rows side by side, one to a lane: in parts of one value's width, or whole."""
    d, W = targets.d, width(panel)
    for lane in range(len(starts)):
        starts[lane] = entry(wanted, min(lane, len(wanted) - 1)) * d
    for first in range(0, len(wanted), W):
        for k in range(d):
            at = first * d + k * W if in_parts else first + k * 4 * W
            store(panel, at, gather(targets.values, k, starts, first))


@inner
def most_entries(starts: Array, wanted: Array, lanes: int, enough: int) -> int:
    """Return the entries of the fullest panel, or of the first that has enough."""
    most = entries = 0
    for t in range(len(wanted)):
        entries *= t % lanes > 0
        entries += entry(starts, entry(wanted, t) + 1) - entry(starts, entry(wanted, t))
        most = max(most, entries)
        if most >= enough:
            break
    return most


@inner
def pack_sparse(targets: Rows, wanted: Array, panel: Array, place: Array, used: Array) -> int:
    """The same for sparse rows. If there are places, give one to each column used. Count those."""
    values, columns, starts = targets.values, targets.columns, targets.starts
    W, count = width(panel), 0
    for lane in range(len(wanted)):
        for e in range(starts[wanted[lane]], starts[wanted[lane] + 1]):
            at = k = entry(columns, e)
            if len(place):
                old = entry(place, k)
                used[np.uint64(count)] = k  # kept only if the column is new: no branch to guess
                count += old == 0
                place[np.uint64(k)] = at = old + (old == 0) * count
            panel[np.uint64(4 * W * at + lane)] = entry(values, e)
    return count


@inner
def dense_products(
    sources: Rows, picked: Array, panel: Array, edge: Array, parts: int, tile: Array
) -> None:
    """Fill the tile with t, six sources at a time: each load feeds six sums."""
    values, offsets, d, W = sources.values, sources.offsets, sources.d, width(panel)
    last = len(picked) - 1
    for r in range(0, len(picked), 6):
        j0, j1 = entry(picked, r), entry(picked, min(r + 1, last))
        j2, j3 = entry(picked, min(r + 2, last)), entry(picked, min(r + 3, last))
        j4, j5 = entry(picked, min(r + 4, last)), entry(picked, min(r + 5, last))
        for part in range(parts):
            t = load(edge, part * W)
            t0, t1, t2 = t + entry(offsets, j0), t + entry(offsets, j1), t + entry(offsets, j2)
            t3, t4, t5 = t + entry(offsets, j3), t + entry(offsets, j4), t + entry(offsets, j5)
            for k in range(d):
                z = load(panel, (part * d + k) * W)
                t0, t1 = t0 + z * entry(values, j0 * d + k), t1 + z * entry(values, j1 * d + k)
                t2, t3 = t2 + z * entry(values, j2 * d + k), t3 + z * entry(values, j3 * d + k)
                t4, t5 = t4 + z * entry(values, j4 * d + k), t5 + z * entry(values, j5 * d + k)
            for row, t in enumerate((t0, t1, t2, t3, t4, t5)):
                store(tile, (4 * (r + row) + part) * W, t)


@inner
def sparse_products(
    sources: Rows, picked: Array, panel: Array, edge: Array, place: Array, tile: Array
) -> None:
    """Fill the tile with t, from each source's non-zero entries only."""
    values, columns, starts, W = sources.values, sources.columns, sources.starts, width(panel)
    for r in range(len(picked)):
        j = entry(picked, r)
        t = load_four(edge, 0) + entry(sources.offsets, j)
        for e in range(entry(starts, j), entry(starts, j + 1)):
            at = entry(place, entry(columns, e)) if len(place) else entry(columns, e)
            t = t + entry(values, e) * load_four(panel, 4 * W * at)
        store(tile, 4 * r * W, t)


@inner
def finish(tile: Array, count: int, parts: int, shape: int) -> None:
    """Turn the tile's t into kernel values."""
    W = width(tile)
    floor = -60.0 if tile.itemsize == 4 else -1000.0  # short of the slow, subnormal floats
    for at in range(0, 4 * count * W, 2 * W if parts > 2 else 4 * W):
        t = load_two(tile, at)
        if shape == EXPONENTIAL:
            K = exp2(if_above(t, floor, t, floor))
        elif shape == TANH:
            K = 1 - 2 / (1 + exp2(if_above(t, 60, 60, if_above(t, -60, t, -60))))
        else:
            K = t if shape else 0 * t + 1
            for _ in range(shape - 1):
                K = K * t
        store(tile, at, K)


@inner
def add_up(tile: Array, count: int, weights: Array, first: int, totals: Array, line: int) -> None:
    """Add the tile's rows, weighted, to one line of totals: long sums are made in float64."""
    W, total = width(tile), entry(weights, first) * load_four(tile, 0)
    for r in range(1, count):
        total = total + entry(weights, first + r) * load_four(tile, 4 * r * W)
    add_to(totals, 4 * line * W, total)


def _signature(real: Any) -> tuple[Any, ...]:
    rows = types.NamedTuple([real[::1], COLUMNS, INDICES, real[::1], INDEX, INDEX], Rows)
    summing = real[:, ::1], INDICES, INDEX[:, ::1], FLOAT[:, ::1]
    return rows, INDICES, rows, INDICES, *summing, INDICES, real[:, ::1], types.boolean, INDICES


@compiled(*map(_signature, PRECISIONS))
def sweep(
    sources: Rows,
    picked: Array,
    targets: Rows,
    wanted: Array,
    weights: Array,
    groups: Array,
    lines: Array,
    sums: Array,
    slots: Array,
    table: Array,
    mirror: bool,
    span: Array,
) -> None:
    """Compute K(source picked[r], target wanted[t]) for all r and some t, and sum it or keep it.

    Summed, it adds weights[m, r] K to sums[lines[g, m], wanted[t]], for each m. The sources come
    in groups g, which start at groups[g]. Kept, it goes to table[slots[r], t], and
    if mirrored to table[t, r] as well.
    t runs from span[0] to span[1]. Threads that are given the same span share its panels.
    Dense sources need dense targets.
    """
    real, dense, scattered = table.dtype, len(sources.starts) == 0, len(targets.starts) > 0
    W, wanted = width(table), wanted[: span[1]]
    d, left = sources.d, wanted[span[0] :]
    most = most_entries(targets.starts, left, 4 * W, d) if scattered else d
    placed = most < d  # then a panel holds only a row of zeros and the columns it uses
    depth = most + 1 if placed else d
    panel, tile = zeros(depth * 4 * W, real), zeros(TILE * 4 * W, real)
    edge, starts = zeros(4 * W, real), zeros(4 * W, np.int64)
    place, used = zeros(placed * d, np.int32), zeros(placed * depth, np.int32)
    totals = zeros(len(sums) * 4 * W, np.float64)

    for _ in range(0, len(wanted), 4 * W):
        first = claim(span, 4 * W)
        if first >= len(wanted):
            break
        batch = wanted[first : first + 4 * W]
        parts, in_use = (len(batch) + W - 1) // W, 0
        for lane in range(len(batch)):
            edge[lane] = targets.offsets[batch[lane]]
        if scattered:
            in_use = pack_sparse(targets, batch, panel, place, used)
        else:
            pack_dense(targets, batch, panel, starts, dense)

        for g in range(len(groups) - 1):
            for top in range(groups[g], groups[g + 1], TILE):
                some = picked[top : min(top + TILE, groups[g + 1])]
                if dense:
                    dense_products(sources, some, panel, edge, parts, tile)
                else:
                    sparse_products(sources, some, panel, edge, place, tile)
                finish(tile, len(some), parts, sources.shape)
                for r in range(len(some) if len(slots) else 0):
                    at = slots[top + r] * table.shape[1] + first
                    for part in range(parts):
                        store(table, at + part * W, load(tile, (4 * r + part) * W))
                for lane in range(len(batch) if mirror else 0):
                    for r in range(len(some)):
                        table[first + lane, np.uint64(top + r)] = entry(tile, 4 * r * W + lane)
                for m in range(len(weights)):
                    add_up(tile, len(some), weights, m * len(picked) + top, totals, lines[g, m])

        for line in range(len(sums)):
            for lane in range(len(batch)):
                sums[line, batch[lane]] += totals[4 * W * line + lane]
                totals[4 * W * line + lane] = 0
        for k in range(in_use):
            place[used[k]] = 0
        for at in range(0, 4 * W * (in_use + 1 if placed else scattered * depth), W):
            store(panel, at, filled(panel, 0))
