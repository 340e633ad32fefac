"""Second-order SMO on one working set, compiled around the core's own pair step."""

import numpy as np

from smo._shared.arrays import Array
from smo.fast.compiled.compiler import (
    FLOAT,
    FLOATS,
    INDEX,
    INDICES,
    PRECISIONS,
    TABLE,
    compiled,
    inner,
)
from smo.fast.compiled.lanes import entry, filled, greatest, if_above, load, store, width, zeros
from smo.kkt import in_I_low, in_I_up
from smo.pair import curvature
from smo.precision.multipliers import move_smaller

OVERSHOOT, FEW_ROWS = 1.3, 128
"""Among many rows, steps go so many times as far as is best. Any factor below 2 still raises W,
and later steps would mostly have gone further that way. A few rows get plain steps."""


@inner
def worst_row(
    E: Array,
    K: Array,
    i: int,
    j: int,
    d1: float,
    d2: float,
    off_up: Array,
    off_low: Array,
    index: Array,
) -> tuple[int, float]:
    """Update E for a step. Return the row of I_up with the lowest E, and the gap."""
    q, W = K.shape[1], width(E)
    low, high, place = filled(E, np.inf), filled(E, -np.inf), filled(E, 0)
    for t in range(0, q, W):
        e = load(E, t) + d1 * load(K, i * q + t) + d2 * load(K, j * q + t)
        store(E, t, e)
        E_up, E_low = e + load(off_up, t), e - load(off_low, t)
        place = if_above(low, E_up, load(index, t), place)
        low, high = if_above(low, E_up, E_up, low), if_above(E_low, high, E_low, high)
    lowest = -greatest(0 - low)
    return int(-greatest(if_above(low, lowest, -np.inf, 0 - place))), greatest(high) - lowest


@inner
def best_partner(
    E: Array, K: Array, i: int, diagonal: Array, off_low: Array, index: Array, floor: float
) -> int:
    """Return the row of I_low whose pair with i has the greatest slope² / η."""
    q, W = K.shape[1], width(E)
    best, place, Ei, Kii = filled(E, 0), filled(E, 0), E[i], diagonal[i]
    for t in range(0, q, W):
        slope = load(E, t) - load(off_low, t) - Ei
        slope = if_above(slope, 0, slope, 0)
        eta = curvature(Kii, load(K, i * q + t), load(diagonal, t))
        gain = slope * slope / if_above(eta, floor, eta, floor)
        place, best = if_above(gain, best, load(index, t), place), if_above(gain, best, gain, best)
    return int(-greatest(if_above(greatest(best), best, -np.inf, 0 - place)))


@compiled(*((real[:, ::1], *[FLOATS] * 4, FLOAT, INDEX) for real in PRECISIONS))
def solve_block(
    K: Array, alpha: Array, y: Array, errors: Array, C: Array, goal: float, budget: int
) -> int:
    """Move alpha, in place, until the block's gap is at most goal. Return the steps taken."""
    q, real = K.shape[1], K.dtype
    E, diagonal, index = zeros(q, real), zeros(q, real), zeros(q, real)
    off_up, off_low = zeros(q, real), zeros(q, real)  # 0 in the set, and ∞ outside it
    floor = 1e-30 if K.itemsize == 4 else 1e-290
    for t in range(q):
        index[t], off_up[t], off_low[t] = t, np.inf, np.inf
    for t in range(len(alpha)):
        E[t], diagonal[t] = errors[t], K[t, t]
        off_up[t] = 0 if in_I_up(alpha[t], y[t], C[t]) else np.inf
        off_low[t] = 0 if in_I_low(alpha[t], y[t], C[t]) else np.inf
    share = 1e-7 if K.itemsize == 4 else 1e-15  # of K_ii: a smaller η is rounding

    i, j, d1, d2 = 0, 0, 0.0, 0.0
    for steps in range(budget):
        i, gap = worst_row(E, K, i, j, d1, d2, off_up, off_low, index)
        if not gap > goal:
            return steps
        j = best_partner(E, K, i, diagonal, off_low, index, max(floor, share * abs(diagonal[i])))
        eta = curvature(np.float64(K[i, i]), np.float64(K[i, j]), np.float64(K[j, j]))
        eta *= 1 / OVERSHOOT if len(alpha) > FEW_ROWS and eta > 0 else 1
        E1, E2 = np.float64(E[i]), np.float64(E[j])
        new1, new2 = move_smaller(alpha[i], alpha[j], y[i], y[j], E1, E2, eta, C[i], C[j])
        d1, d2 = y[i] * (new1 - alpha[i]), y[j] * (new2 - alpha[j])
        if i == j or (d1 == 0 and d2 == 0):
            return steps
        alpha[i], alpha[j] = new1, new2
        for t in i, j:
            off_up[t] = 0 if in_I_up(alpha[t], y[t], C[t]) else np.inf
            off_low[t] = 0 if in_I_low(alpha[t], y[t], C[t]) else np.inf
    return budget


@compiled((TABLE, INDEX[:, ::1], TABLE, TABLE, FLOAT, INDEX, TABLE, INDICES, TABLE))
def solve_blocks(
    K: Array,
    rows: Array,
    y: Array,
    C: Array,
    goal: float,
    budget: int,
    alpha: Array,
    steps: Array,
    F: Array,
) -> None:
    """Classify each line of rows from α = 0, and fill in its α, its steps and its fresh errors."""
    n, W = rows.shape[1], width(K)
    q = (n + W - 1) // W * W
    block = zeros(n * q, K.dtype).reshape(n, q)
    for p in range(len(rows)):
        own, errors = rows[p], F[p]
        for i in range(n):
            line, errors[i] = K[own[i]], -y[p, i]
            for t in range(n):
                block[i, t] = entry(line, entry(own, t))
        steps[p] = solve_block(block, alpha[p], y[p], errors, C[p], goal, budget)
        for i in range(n):
            beta = alpha[p, i] * y[p, i]
            for t in range(n if beta else 0):
                errors[t] += beta * block[i, t]
