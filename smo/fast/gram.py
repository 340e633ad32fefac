"""The kernel matrix, never built whole: blocks of it, and its products with a few columns."""

from functools import cached_property
from typing import Any

import numpy as np

from smo._shared.arrays import EPSILON, Array
from smo._shared.strips import strips
from smo.fast import points
from smo.fast.cache import ColumnCache
from smo.fast.products import (
    COSTLY,
    PANEL,
    add_sums,
    fill,
    nanoseconds,
    new_table,
    rounding_factors,
    symmetric_sums,
)
from smo.fast.stored import Stored
from smo.kernels import OVERFLOW, RBF, Kernel, is_built_in, kernel_matrix, linear
from smo.precision.rounding import dense_columns, magnitudes

SINGLE_EPSILON = float(np.finfo(np.float32).eps)
LARGEST_BLOCK = 1e7
"""The cells, or the nanoseconds for half of them, past which many working sets beat one block."""
FEW_TARGETS = 0.1
"""The share of a stored row below which its values are picked out one by one."""


def kernel_values(kernel: Kernel, A: Any, B: Any) -> Array:
    """Return the core's kernel matrix of two dense or sparse tables."""
    return kernel_matrix(kernel, *(dense_columns(A, B) if is_built_in(kernel) else (A, B)))


def plain_scores(kernel: Kernel, sources: Any, weights: Array, X: Any) -> tuple[Array, Array]:
    """Return K(X, sources) @ weights from the core's kernel, and its bound, a strip at a time."""
    scores, bound = (np.zeros((X.shape[0], *weights.shape[1:])) for _ in range(2))
    for some in strips(weights.shape[0], X.shape[0]) if scores.size and weights.shape[0] else []:
        K = kernel_values(kernel, sources[some], X).T
        scores += K @ weights[some]
        bound += (abs(K) + isinstance(kernel, RBF)) @ abs(weights[some])
    return scores, 4 * EPSILON * bound


class Gram:
    """Any kernel at all, through NumPy. Subclasses are quicker for the kernels they know."""

    single = False
    """Whether `block` and `add` work in float32."""
    cache: ColumnCache | None = None
    cost = 10.0
    """About how many nanoseconds `add` takes for one kernel value."""

    def __init__(self, kernel: Kernel, X: Any) -> None:
        self.kernel, self.X = kernel, X

    @cached_property
    def diagonal(self) -> Array:
        """K(x, x) for each point."""
        parts = (self.X[some] for some in strips(self.X.shape[0], 1, 64))
        return np.concatenate([kernel_values(self.kernel, X, X).diagonal() for X in parts])

    def affords_block(self, count: int) -> bool:
        """Say whether a block of so many rows costs less than the working sets that it saves."""
        return False

    def block(self, rows: Array) -> Array:
        """Return K between these points, padded to whole lanes. It lasts until the next call."""
        return self.double_block(rows)

    def double_block(self, rows: Array) -> Array:
        """The same, always in float64."""
        K = new_table(len(rows), len(rows), np.float64)
        K[:, len(rows) :] = 0
        for some in strips(len(rows), len(rows)):
            K[some, : len(rows)] = kernel_values(self.kernel, self.X[rows[some]], self.X[rows])
        return K

    def add(self, sources: Array, weights: Array, targets: Array, scores: Array) -> None:
        """Add Σ weights K(source, i) to scores[i] for each target i."""
        for some in strips(len(sources), len(targets)) if len(sources) else []:
            K = kernel_values(self.kernel, self.X[sources[some]], self.X[targets])
            scores[targets] += weights[some] @ K

    def drift(self, total_change: Array) -> Array | float:
        """Bound the rounding that `add` has put in each score, given each source's Σ|weight|."""
        return np.inf

    def fresh(self, sources: Array, weights: Array, targets: Array) -> tuple[Array, Array]:
        """Return the targets' scores from scratch in float64, and their rounding bounds."""
        return plain_scores(self.kernel, self.X[sources], weights, self.X[targets])

    def use_double(self) -> None:
        """Work in float64 from now on."""


class StoredGram(Gram):
    """A kernel read from a table: a whole row is far quicker to read than values here and there."""

    kernel: Stored
    cost = 1.0

    @cached_property
    def numbers(self) -> Array:
        """Each point's row of the table."""
        return self.X[:, 0].astype(int)

    @cached_property
    def diagonal(self) -> Array:
        table, numbers = self.kernel.table, self.numbers
        return np.concatenate(
            [table[slots, numbers[some]] for some, slots in self.kernel.parts(numbers)]
        )

    def double_block(self, rows: Array) -> Array:
        return self.kernel.block(self.numbers[rows], self.numbers[rows])

    def add(self, sources: Array, weights: Array, targets: Array, scores: Array) -> None:
        if len(targets) < FEW_TARGETS * self.kernel.table.shape[1]:
            return super().add(sources, weights, targets, scores)
        scores[targets] += self.kernel.sums(self.numbers[sources], weights)[self.numbers[targets]]

    def fresh(self, sources: Array, weights: Array, targets: Array) -> tuple[Array, Array]:
        if len(targets) < FEW_TARGETS * self.kernel.table.shape[1]:
            return super().fresh(sources, weights, targets)
        sums = self.kernel.sums_and_sizes(self.numbers[sources], weights)
        scores, sizes = sums[:, self.numbers[targets]]
        return scores, 4 * EPSILON * sizes


class CompiledGram(Gram):
    """The book's kernels, through `sweep`: in float32 while that is good enough to steer by."""

    movable: type = RBF
    """The kernels for which the points are centred: a shift changes none of its values."""

    def __init__(self, kernel: Kernel, X: Any, C: float, megabytes: float) -> None:
        super().__init__(kernel, X)
        self.centre = points.centre_of(X) if isinstance(kernel, self.movable) else None
        self.double, self.lengths = points.as_rows(kernel, X, self.centre)
        self.u, self.v = rounding_factors(kernel, self.lengths, points.entries(self.double))
        self.worst = float(self.u.max()) * float(self.v.max())
        in_range = self.worst > 1e-12 and C > 1e-12
        self.single = in_range and SINGLE_EPSILON * self.worst * max(C, 10) < 0.1
        self.epsilon = SINGLE_EPSILON if self.single else EPSILON
        self.megabytes = megabytes
        self.space: Array | None = None
        self._prepare()

    def _prepare(self) -> None:
        self.rows = points.rounded(self.double, np.float32) if self.single else self.double
        self.cost = nanoseconds(self.rows)
        self.cache = None
        if self.kernel is not linear and ColumnCache.pays(self.rows, self.megabytes):
            self.cache = ColumnCache(self.rows, self.megabytes)

    @cached_property
    def diagonal(self) -> Array:
        if isinstance(self.kernel, RBF):
            return np.ones(len(self.lengths))
        return self.kernel(self.lengths[:, None], np.ones((1, 1))).ravel()  # x·z is then ‖x‖²

    def use_double(self) -> None:
        if self.single:
            self.single = False
            self._prepare()

    def affords_block(self, count: int) -> bool:
        if self.cache and self.cache.whole and count == self.cache.used:
            return True
        fits = 2 * count * count * self.rows.values.itemsize <= self.megabytes * 2**20
        return fits and count * count * max(1, self.cost / 2) <= LARGEST_BLOCK

    def block(self, rows: Array) -> Array:
        if self.cache and np.array_equal(rows, self.cache.everyone) and self.cache.complete():
            return self.cache.table
        K = new_table(len(rows), len(rows), self.rows.values.dtype, self.space)
        self.space, unknown = K.base, np.arange(len(rows))
        if self.cache:
            unknown = self.cache.copy_known(rows, K)
        fill(self.rows, rows[unknown], rows, unknown, K)
        return K

    def double_block(self, rows: Array) -> Array:
        K = new_table(len(rows), len(rows), np.float64)
        fill(self.double, rows, rows, np.arange(len(rows)), K)
        return K

    def add(self, sources: Array, weights: Array, targets: Array, scores: Array) -> None:
        if self.cache:
            left = self.cache.add(sources, weights, scores)
            sources, weights = sources[left], weights[left]
        if len(sources):
            add_sums(self.rows, sources, weights, targets, scores)

    def drift(self, total_change: Array) -> Array | float:
        bound = self.epsilon * (self.v * total_change).sum() * self.u
        self.epsilon = SINGLE_EPSILON if self.single else EPSILON
        return bound

    def fresh(self, sources: Array, weights: Array, targets: Array) -> tuple[Array, Array]:
        scores = np.zeros(len(self.lengths))
        is_source, is_target = np.zeros((2, len(scores)), bool)
        is_source[sources] = is_target[targets] = True
        both, rest = is_target[sources], targets
        if nanoseconds(self.double) > COSTLY and both.sum() > 4 * PANEL:
            shared, rest = sources[both], targets[~is_source[targets]]
            scores[shared] = symmetric_sums(self.double, shared, weights[both])
            add_sums(self.double, sources[~both], weights[~both], shared, scores)
        add_sums(self.double, sources, weights, rest, scores)
        return scores[targets], EPSILON * (self.v[sources] * abs(weights)).sum() * self.u[targets]


class LinearGram(CompiledGram):
    """The linear kernel: any number of columns collapse into one vector w."""

    movable = object  # a shift changes its values, but no step

    def _prepare(self) -> None:
        super()._prepare()
        self.centred = points.moved(self.X, self.centre)
        self.cost, self.targets, self.table = self.cost / 10, np.zeros(0), self.centred

    def add(self, sources: Array, weights: Array, targets: Array, scores: Array) -> None:
        if targets is not self.targets:
            self.targets, self.table = targets, self.centred[targets]
        scores[targets] += self.table @ (weights @ self.centred[sources])

    def drift(self, total_change: Array) -> Array | float:
        return np.inf  # centring has shifted the scores, and fresh ones cost little

    def fresh(self, sources: Array, weights: Array, targets: Array) -> tuple[Array, Array]:
        s = magnitudes(linear, points.squared_lengths(self.X))
        scores = (self.X @ (weights @ self.X[sources]))[targets]
        return scores, EPSILON * (s[sources] * abs(weights)).sum() * s[targets]


def gram_of(kernel: Kernel, X: Any, C: float, megabytes: float) -> Gram:
    """Return the quickest kind of Gram that is accurate for these points and bounds of about C."""
    return _checked(LinearGram if kernel is linear else CompiledGram, kernel, X, C, megabytes)


def _checked(kind: type[CompiledGram], kernel: Kernel, X: Any, C: float, megabytes: float) -> Gram:
    """Return a Gram of this kind, or a plain one where the compiled loops would not do."""
    if not is_built_in(kernel):
        return (StoredGram if isinstance(kernel, Stored) else Gram)(kernel, X)
    X = points.narrowed(X, points.columns_in_use(X))
    with np.errstate(over="ignore", invalid="ignore"):
        gram = kind(kernel, X, C, megabytes)
    if not gram.worst < 1e290:
        raise ValueError(OVERFLOW)
    if isinstance(kernel, RBF) and EPSILON * gram.worst * max(C, 1e4) > 0.01 and gram.worst > 1e4:
        return Gram(kernel, X)  # points so many widths apart that ‖x‖² − 2x·z + ‖z‖² is noise
    return gram


def whole_matrix(kernel: Kernel, X: Any) -> tuple[Array, Array, Array]:
    """Return all of K in float64, and u and v such that EPSILON u_i v_j bounds its rounding."""
    gram = _checked(CompiledGram, kernel, X, np.inf, 0)
    K = gram.double_block(np.arange(X.shape[0]))
    if isinstance(gram, CompiledGram):
        return K, gram.u, gram.v
    return K, 4 * abs(K).max(axis=1), np.ones(len(K))
