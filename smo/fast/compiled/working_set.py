"""Choosing the few hundred multipliers to work on next."""

import numpy as np

from smo._shared.arrays import Array
from smo.fast.compiled.compiler import FLOATS, INDEX, INDICES, compiled, inner
from smo.fast.compiled.lanes import entry, zeros
from smo.kkt import in_I_low, in_I_up

BINS = 4080  # the bin of infinity, which holds the rows that are out of the running


BARRED = np.array([np.inf, 0.0])  # looked up, since a branch here would be guessed wrong


@inner
def place_of(i: int, active: Array) -> int:
    """Return where i stands in the sorted array active, or some place if it is not there."""
    low, high = 0, len(active) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if active[middle] < i else (low, middle)
    return low


@inner
def take_nearest(distance: Array, chosen: Array, count: int, end: int) -> int:
    """Fill chosen[count:end] with the places of least distance, by counting, not sorting.

    The leading bits of a float32 sort the distances into bins that each span about 5%. The sign
    is masked off, since a NaN may have one.
    """
    bits, tally = distance.view(np.int32), zeros(4096, np.int32)
    for t in range(len(distance)):
        tally[np.uint64(entry(bits, t) >> 19 & 4095)] += 1
    cut, spare = 0, end - count
    while cut < BINS - 1 and tally[cut] < spare:
        spare -= tally[cut]
        cut += 1
    for t in range(len(distance)):
        place = entry(bits, t) >> 19 & 4095
        if place <= cut and (place < cut or spare):
            spare -= place == cut
            chosen[count] = t
            count += 1
    return count


@inner
def take_scattered(
    distance: Array, limit: float, first: int, chosen: Array, count: int, end: int
) -> int:
    """Fill chosen[count:end] with the next places, from first on, whose distance is under limit."""
    for turn in range(len(distance)):
        if count == end:
            break
        t = turn + first if turn + first < len(distance) else turn + first - len(distance)
        if entry(distance, t) < limit:
            chosen[count], distance[t] = t, np.inf
            count += 1
    return count


@compiled((*[FLOATS] * 4, INDICES, FLOATS, INDICES, INDICES, INDEX, INDICES, FLOATS))
def choose(
    alpha: Array,
    y: Array,
    C: Array,
    scores: Array,
    rows: Array,
    target: Array,
    active: Array,
    last: Array,
    scatter: int,
    chosen: Array,
    errors: Array,
) -> tuple[int, float, int, int]:
    """Fill in a working set and its errors. Return its size, the gap, and the free and idle counts.

    Up to half are free rows of the last set, newest first, which stops the sets from undoing each
    other's work. The rest are the worst violators, as many from I_up as from I_low. Those often
    lie so close together that moving a few mends them all. Given a scatter above 0, half are
    instead taken as they come from that place on, which is at random, as the rows are shuffled.
    """
    n, size = len(active), len(chosen)
    E_up, E_low = zeros(n, np.float64), zeros(n, np.float64)
    lowest, highest, free = np.inf, -np.inf, 0
    for t in range(n):
        i = entry(active, t)
        E = entry(scores, entry(rows, i)) - entry(target, i)
        is_up = in_I_up(entry(alpha, i), entry(y, i), entry(C, i))
        is_low = in_I_low(entry(alpha, i), entry(y, i), entry(C, i))
        E_up[t], E_low[t] = E + BARRED[np.uint64(is_up)], E - BARRED[np.uint64(is_low)]
        lowest, highest = min(lowest, E_up[t]), max(highest, E_low[t])
        free += int(is_up & is_low)
    gap, middle = highest - lowest, (highest + lowest) / 2
    if not gap > 0:
        return 0, 0.0, free, 0

    count, idle, kept, n_kept, b = 0, 0, zeros(size // 2, np.int64), 0, 0.0
    if n <= size:
        for count in range(n):
            chosen[count] = count
        count = n
    else:
        up, down = zeros(n, np.float32), zeros(n, np.float32)  # from the worst, in gaps
        for t in range(n):
            up[t], down[t] = (E_up[t] - lowest) * (1 / gap), (highest - E_low[t]) * (1 / gap)
            idle += min(up[t], down[t]) > 1
        for i in last:
            if n_kept < len(kept) and 0 < alpha[i] < C[i]:
                kept[n_kept], t = i, place_of(i, active)
                if active[t] == i:
                    up[t] = down[t] = np.inf
                b, n_kept = b + (scores[rows[i]] - target[i] - lowest) / gap, n_kept + 1
        b, half = b / n_kept if n_kept else 0.5, (size - n_kept) // 2
        for distance, other, limit in (up, down, b), (down, up, 1 - b):
            start = count
            if scatter:
                count = take_scattered(
                    distance, limit, 7919 * scatter % n, chosen, count, count + half // 2
                )
            count = take_nearest(distance, chosen, count, start + half)
            for t in range(start, count):
                other[chosen[t]] = np.inf

    for t in range(count + n_kept):
        i = chosen[t] = active[chosen[t]] if t < count else kept[t - count]
        errors[t] = scores[rows[i]] - target[i] - middle
    return count + n_kept, gap, free, idle
