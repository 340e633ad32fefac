"""Equal rows as one row with their total weight, in an order that depends only on the rows.

So a weight of 3 gives exactly the model that three copies give, and shuffling changes nothing.
"""

from typing import Any

import numpy as np
from scipy import sparse

from smo._shared.arrays import Array
from smo.fast.compiled.compiler import COLUMNS, INDICES, compiled, given, inner
from smo.fast.points import quickest_form

ODD, ODDER = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xBF58476D1CE4E5B9)


@inner
def scramble(value: float, column: int) -> Any:
    """Hash one entry. A zero gives 0, so that dense and sparse tables agree."""
    bits = np.float64(value + 0.0).view(np.uint64)  # adding 0 turns −0 into 0
    bits = (bits ^ (bits >> np.uint64(32))) * (np.uint64(2 * column + 1) * ODD)
    return (bits ^ (bits >> np.uint64(29))) * ODDER


@compiled((given(1), COLUMNS, INDICES, given(1), INDICES))
def _fingerprint(
    values: Array, columns: Array, starts: Array, labels: Array, prints: Array
) -> None:
    for i in range(len(labels)):
        total, row = scramble(labels[i], -1), values[starts[i] : starts[i + 1]]
        for k in range(len(row)):
            total += scramble(row[k], columns[starts[i] + k] if len(columns) else k)
        prints[i] = total


def _differ(A: Any, B: Any) -> Any:
    """Mark the rows in which two tables differ. Nearly always none do, which is quicker to see."""
    parts = "indptr", "indices", "data"
    if sparse.issparse(A) and all(np.array_equal(getattr(A, p), getattr(B, p)) for p in parts):
        return False
    return (A != B).sum(axis=1) > 0


class Groups:
    """The rows of positive weight, sorted into groups of equal row and equal label."""

    def __init__(self, X: Any, labels: Array, weights: Array) -> None:
        (n, d), X = X.shape, quickest_form(X)
        if isinstance(X, np.ndarray):
            table = X.ravel(), np.zeros(0, np.int32), np.arange(n + 1) * d
        else:
            table = (
                np.ascontiguousarray(X.data),
                np.require(X.indices, np.int32, ["C", "W"]),
                X.indptr.astype(np.int64),
            )
        _fingerprint(*table, labels.astype(float), prints := np.empty(n, np.int64))
        order = prints.argsort()
        self.members = order = order[weights[order] > 0]
        """The rows, group after group."""
        self.leads = np.ones(len(order), bool)
        """Marks each group's first member."""
        twins = (prints[order[1:]] == prints[order[:-1]]).nonzero()[0] + 1
        if len(twins):  # equal fingerprints all but prove it: make sure
            if np.ptp(weights):  # their weights must be added in one order
                self.members = order = order[np.lexsort((weights[order], prints[order]))]
            a, b = order[twins - 1], order[twins]
            self.leads[twins] = _differ(X[a], X[b]) | (labels[a] != labels[b])
        self.X = X

    @property
    def any_merged(self) -> bool:
        """Whether some group has several members."""
        return not self.leads.all()

    def dissolve(self) -> None:
        """Make every row a group of its own."""
        self.leads[:] = True

    def rows(self) -> Array:
        """Return one row number for each group."""
        return self.members[self.leads]

    def points(self) -> Any:
        """Return one point for each group."""
        X, rows = self.X, self.rows()
        return quickest_form(X.take(rows, axis=0) if isinstance(X, np.ndarray) else X[rows])

    def totals(self, values: Array) -> Array:
        """Return the sum of values over each group."""
        return np.add.reduceat(values[self.members], self.leads.nonzero()[0])

    def split(self, beta: Array, C: Array) -> Array:
        """Deal each group's β, along the last axis, to its members: each is filled to C in turn."""
        whole = np.zeros((*beta.shape[:-1], len(C)))
        if not self.any_merged:
            whole[..., self.members] = beta
            return whole
        group, bounds = self.leads.cumsum() - 1, C[self.members]
        before = bounds.cumsum() - bounds
        before -= before[self.leads][group]
        alpha = abs(beta)
        shares = np.clip(alpha[..., group] - before, 0, bounds)
        shares = np.where((alpha >= self.totals(C))[..., group], bounds, shares)
        whole[..., self.members] = np.sign(beta)[..., group] * shares
        return whole
