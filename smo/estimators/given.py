"""Kernels that the user supplies, as a matrix or a function. Their points are row numbers."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from smo._shared import checks
from smo._shared.arrays import Array
from smo.estimators.inputs import count, require, take
from smo.fast.stored import RecentRows, Stored
from smo.kernels import Kernel, kernel_matrix


def row_numbers(n: int) -> Array:
    """Return points that stand for rows 0 to n − 1."""
    return np.arange(float(n))[:, None]


def values(function: Callable[..., Any], X: Any, training_rows: Any) -> Array:
    """Return function(X, training_rows) as an array, checked.

    As in scikit-learn, the second argument is always all the training rows.
    """

    def dense(*_: Array) -> Array:
        K = function(X, training_rows)
        return np.asarray(K.toarray() if sparse.issparse(K) else K, dtype=float)

    return kernel_matrix(dense, row_numbers(count(X)), row_numbers(count(training_rows)))


def training_kernel(kernel: Any, X: Any, megabytes: float) -> Kernel:
    """Return the kernel on X's row numbers. A function is called once, if its matrix fits."""
    n = count(X)
    if callable(kernel) and 8 * n * n <= megabytes * 2**20:
        X = values(kernel, X, X)
    elif callable(kernel):
        recent = RecentRows(lambda rows: values(kernel, take(X, rows), X), n, megabytes)
        checks.symmetric(recent(some := row_numbers(min(n, 256)), some))
        return recent
    require("a precomputed kernel's shape", X.shape, X.shape == (n, n), "square")
    return Stored(checks.symmetric(X))
