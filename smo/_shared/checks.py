"""Checks on what users pass in. They run once, at the edge, so the pieces hold only mathematics."""

import math
from numbers import Real
from typing import Any

import numpy as np

from smo._shared.arrays import Array
from smo._shared.strips import strips

MAX_ROWS = 15_000
"""The most multipliers for which the whole kernel matrix is built: 1.8 GB."""


def positive(name: str, value: Any) -> float:
    """Return value, if it is a finite number above zero."""
    if not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be a finite number above 0, not {value!r}")
    return float(value)


def finite(name: str, values: Any) -> Array:
    """Return values as float64, naming the first entry that is NaN or infinite."""
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is sparse: pass {name}.toarray(), or use smo.SVC")
    try:
        array = np.asarray(values)
        if array.dtype.kind == "c":
            raise ValueError("Complex data not supported")
        array = array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a rectangular array of numbers: {error}") from None
    if not np.isfinite(array).all():
        place = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0]
        kind = "NaN" if np.isnan(np.atleast_1d(array)[tuple(place)]) else "infinite"
        raise ValueError(f"{name}{place.tolist()} is {kind}: remove it or fill it in")
    return array


def table(X: Any) -> Array:
    """Return X as a float64 table with a row for each point."""
    X = finite("X", X)
    if X.ndim != 2 or X.size == 0:
        raise ValueError(f"X must have shape (rows, columns) with neither 0, not {X.shape}")
    return X


def one_per_row(name: str, values: Any, n: int) -> Array:
    """Return values as an array of n entries."""
    array = np.asarray(values)
    if array.shape != (n,):
        raise ValueError(f"{name} must have shape ({n},), one entry a row, not {array.shape}")
    return array


def labels(y: Any) -> Array:
    """Return y as an array, naming the first label that is missing."""
    array = np.asarray(y)
    if array.dtype.kind == "f":
        finite("y", array)
    elif array.dtype == object or (array.dtype.kind == "U" and array is not y):
        for row, label in enumerate(np.asarray(y, dtype=object).ravel()):
            if not isinstance(label, str) and str(label) in ("None", "nan", "<NA>", "NaT"):
                raise ValueError(f"y[{row}] is missing (NaN): remove the row or fill it in")
    return array


def bounds(C: float, weights: Array) -> Array:
    """Return each row's upper bound."""
    if not 1e-290 < C * float(weights.max()) < 1e290 and weights.any():
        raise ValueError(f"C = {C!r} times the weights is beyond float64: choose a C nearer to 1")
    return C * weights


def symmetric(K: Array) -> Array:
    """Return K, if K(x, z) = K(z, x) but for rounding."""
    v = np.random.default_rng(0).uniform(1, 2, len(K)) * (-1) ** np.arange(len(K))
    with np.errstate(all="ignore"):  # Kv and vK would differ, and they are quick to compare
        if abs(K @ v - v @ K).max() < 1e-6 * abs(K.diagonal()).max():
            return K
    slack = 1e-5 * max(K.max(), -K.min())  # enough for a kernel computed in float32
    for rows in strips(len(K), len(K)):
        uneven = abs(K[rows, rows.start :] - K[rows.start :, rows].T) > slack
        if uneven.any():
            i, j = rows.start + np.argwhere(uneven)[0]
            raise ValueError(f"the kernel must be symmetric, but K[{i}, {j}] is not K[{j}, {i}]")
    return K


def row_weights(weights: Any, n: int) -> Array:
    """Return n weights, none negative and not all zero. None stands for all ones."""
    if weights is None:
        return np.ones(n)
    weights = finite("the weights", weights)
    weights = one_per_row("the weights", np.full(n, weights) if weights.ndim == 0 else weights, n)
    if (weights < 0).any():
        raise ValueError(f"the weight of row {weights.argmin()} is negative: use 0 to drop a row")
    if not weights.any():
        raise ValueError("every weight is zero: give some rows a positive weight")
    return weights


def fits_in_memory(n: int) -> None:
    """Refuse a problem whose kernel matrix would be too large, before building it."""
    if n > MAX_ROWS:
        raise ValueError(
            f"{n:,} multipliers need a kernel matrix of {8e-9 * n * n:.1f} GB and the readable "
            f"solver stops at {MAX_ROWS:,}: use fewer rows, or smo.SVC or smo.SVR, which build none"
        )
