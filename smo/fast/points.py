"""Tables of points in the form that is quickest to multiply: dense or sparse, scaled, centred."""

import math
from typing import Any

import numpy as np
from scipy import sparse

from smo._shared.arrays import Array
from smo._shared.strips import strips
from smo.fast.compiled.compiler import COLUMNS, FLOAT, FLOATS, INDICES, TABLE, compiled, given
from smo.fast.compiled.lanes import entry
from smo.fast.compiled.sweep import EXPONENTIAL, TANH, Rows
from smo.fast.workers import share
from smo.kernels import RBF, Kernel, Polynomial, Sigmoid

SPARSE_BELOW = 0.45
"""The share of non-zero entries below which skipping the zeros pays."""

SMALL = 30_000
"""A table with at most this many cells is not worth compressing."""

SAMPLE = 200
"""About so many rows show where a sparse table's centre is."""

NO_COLUMNS, NO_STARTS = np.zeros(0, np.int32), np.zeros(0, np.int64)
LOG2_E = math.log2(math.e)


@compiled((given(2), INDICES))
def _count(X: Array, counts: Array) -> None:
    for i in range(len(X)):
        row, count = X[i], 0
        for k in range(len(row)):
            count += row[k] != 0
        counts[i] = count


@compiled((given(2), INDICES, FLOATS, COLUMNS))
def _compress(X: Array, starts: Array, values: Array, columns: Array) -> None:
    for i in range(len(X)):
        row, k, e, end = X[i], 0, np.uint64(starts[i]), np.uint64(starts[i + 1])
        while e < end:  # always write, and move on only if it was not 0: no branch
            values[e], columns[e] = entry(row, k), k
            e, k = e + np.uint64(entry(row, k) != 0), k + 1


def quickest_form(X: Any, as_sparse: bool | None = None) -> Any:
    """Return X as an array or as a sparse matrix: by default, whichever is quicker to multiply."""
    n, size = X.shape[0], X.shape[0] * X.shape[1]
    if as_sparse is None and size <= SMALL:
        as_sparse = False
    if not isinstance(X, np.ndarray):
        keep = as_sparse or (as_sparse is None and X.nnz < SPARSE_BELOW * size)
        return X if keep else X.toarray()
    X = np.ascontiguousarray(X)
    if as_sparse is False:
        return X
    starts, cuts = np.zeros(n + 1, np.int64), strips(n, X.shape[1], 2**18)
    share(lambda cut: _count(X[cut], starts[1:][cut]), cuts)
    entries = starts.cumsum(out=starts)[-1]
    if not as_sparse and entries >= SPARSE_BELOW * size:
        return X
    values, columns = np.empty(entries), np.empty(entries, np.int32)
    share(lambda cut: _compress(X[cut], starts[cut.start :], values, columns), cuts)
    starts = starts.astype(np.int32 if entries < 2**31 else np.int64)  # or SciPy copies
    return sparse.csr_array((values, columns, starts), X.shape)


def columns_in_use(X: Any) -> Array | None:
    """Return the columns that hold entries, if X has more columns than entries, as when hashed."""
    return np.unique(X.indices) if sparse.issparse(X) and X.shape[1] > X.nnz else None


def narrowed(X: Any, columns: Array | None) -> Any:
    """Return these columns of X, and a last one that holds the length of the rest of each row.

    That keeps every product with, and every distance from, a row that uses only these columns.
    """
    if columns is None:
        return X
    X = sparse.coo_array(X)
    place, width = columns.searchsorted(X.col), len(columns)
    known = np.append(columns, -1)[place] == X.col
    rest = np.sqrt(np.bincount(X.row[~known], X.data[~known] ** 2, X.shape[0]))
    others = np.flatnonzero(rest)
    where = np.append(X.row[known], others), np.append(place[known], np.full(len(others), width))
    values = np.append(X.data[known], rest[others])
    return sparse.csr_array((values, where), (X.shape[0], width + 1))


def squared_lengths(X: Any) -> Array:
    """Return ‖x‖² for each row."""
    if isinstance(X, np.ndarray):
        return np.einsum("ij,ij->i", X, X)
    lengths, used = np.zeros(X.shape[0]), np.flatnonzero(np.diff(X.indptr))
    lengths[used] = np.add.reduceat(X.data[: X.nnz] ** 2, X.indptr[used])
    return lengths


def centre_of(X: Any) -> Array | None:
    """Return the mean row, or for a sparse table a row whose removal leaves it as sparse.

    That has the mean of each column that is far from 0, and so rarely 0. It has the usual value of
    each column where that is much commoner than 0, as 1 may be among 0s and 1s.
    """
    n, d = X.shape
    if isinstance(X, np.ndarray):
        return np.einsum("ij->j", X) / n
    some = X[:: max(1, n // SAMPLE)]
    n, counts = some.shape[0], np.bincount(some.indices, minlength=d)
    centre, full = np.zeros(d), np.flatnonzero(counts > 0.55 * some.shape[0])
    if len(full) == 0:
        return None
    some = some[:, full].toarray()
    usual, mean = np.sort(some, axis=0)[n // 2], some.mean(axis=0)
    far = mean * mean > 0.99 * (some * some).mean(axis=0)
    common = (some == usual).sum(axis=0) - (some == 0).sum(axis=0) > 0.1 * n
    centre[full] = np.where(common, usual, mean * far)
    return centre if centre.any() else None


def moved(X: Any, centre: Array | None) -> Any:
    """Return X with the centre taken from every row."""
    if centre is None:
        return X
    if isinstance(X, np.ndarray):
        return X - centre
    n, columns = X.shape[0], centre.nonzero()[0]
    repeated = np.tile(centre[columns], n), np.tile(columns, n), np.arange(n + 1) * len(columns)
    return X - sparse.csr_array(repeated, X.shape)


def shape_of(kernel: Kernel) -> int:
    """Return the code of the function that turns t into K."""
    if isinstance(kernel, RBF | Sigmoid):
        return EXPONENTIAL if isinstance(kernel, RBF) else TANH
    return int(kernel.degree) if isinstance(kernel, Polynomial) else 1


@compiled((given(2), FLOATS, FLOAT, TABLE, FLOATS))
def _scale(X: Array, centre: Array, scale: float, values: Array, lengths: Array) -> None:
    for i in range(len(X)):
        total = 0.0
        for k in range(len(centre)):
            x = X[i, k] - centre[k]
            values[i, k], total = x * scale, total + x * x
        lengths[i] = total


def as_rows(kernel: Kernel, X: Any, centre: Array | None) -> tuple[Rows, Array]:
    """Return the points centred and scaled for `sweep`, and their squared lengths once centred."""
    # For the RBF kernel, log₂ K = factor (x·z − ½‖x‖² − ½‖z‖²).
    # For the sigmoid, tanh(u) = 1 − 2 / (1 + 2**t) with t = 2u log₂ e.
    (n, d), unit = X.shape, 2 * LOG2_E if isinstance(kernel, RBF | Sigmoid) else 1
    factor = unit * getattr(kernel, "gamma", 1)
    if isinstance(X, np.ndarray):
        X, values, lengths = np.ascontiguousarray(X), np.empty((n, d)), np.empty(n)
        scaling = np.zeros(d) if centre is None else centre, math.sqrt(factor)
        share(lambda cut: _scale(X[cut], *scaling, values[cut], lengths[cut]), strips(n, d, 2**18))
        table = values.ravel(), NO_COLUMNS, NO_STARTS
    else:
        lengths = squared_lengths(X := moved(X, centre))
        columns = np.require(X.indices, np.int32, ["C", "W"])
        table = X.data * math.sqrt(factor), columns, X.indptr.astype(np.int64)
    if isinstance(kernel, RBF):
        offsets = -factor / 2 * lengths
    else:
        offsets = np.full(n, unit * getattr(kernel, "coef0", 0) / 2)
    return Rows(*table, offsets, d, shape_of(kernel)), lengths


def rounded(rows: Rows, dtype: Any) -> Rows:
    """Return the same points in this precision."""
    return rows._replace(values=np.asarray(rows.values, dtype), offsets=rows.offsets.astype(dtype))


def entries(rows: Rows) -> float:
    """Return how many stored entries a row has, on average."""
    return len(rows.values) / max(len(rows.offsets), 1)
