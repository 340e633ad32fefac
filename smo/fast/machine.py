"""Scoring new rows, for one machine or for many that share support vectors."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from smo._shared.arrays import EPSILON, Array
from smo._shared.strips import strips
from smo.fast import points
from smo.fast.compiled.compiler import compile_loops
from smo.fast.compiled.sweep import Rows
from smo.fast.gram import plain_scores
from smo.fast.products import PANEL, grouped_sums, nanoseconds, panels, rounding_factors
from smo.fast.workers import at_work, share
from smo.kernels import OVERFLOW, RBF, Kernel, linear
from smo.multiclass import is_settled
from smo.precision.rounding import exact_w, extended_scores, magnitudes

ACCURACY = 2e-5
"""A score is recomputed more exactly if rounding may exceed this, times max(scale, |score|)."""
SINGLE_BELOW = 0.3
"""Signs are tried in float32 if its rounding bound is typically below this, times the scale."""
NARROW = 200
"""Sparse rows with no more columns than this are quicker to prepare as an array."""


class Sources(NamedTuple):
    """The support vectors, laid out for the compiled loops in one precision."""

    rows: Rows
    coefficients: Array
    rounding: float
    """Times a row's factor u, this bounds the rounding in any of its scores."""
    typical_u: float


class Machine:
    """Support vectors in groups, with coefficients laid out as in `dual_coef_`.

    Group g starts at groups[g]. Its members' coefficients[m] count towards output lines[g, m].
    """

    scale = 1.0
    """The size of a typical score, up to 1."""

    def __init__(
        self, kernel: Kernel, X: Any, coefficients: Array, groups: Array, lines: Array, b: Array
    ) -> None:
        self.kernel, self.support_vectors = kernel, X
        self.coefficients, self.groups, self.lines, self.b = coefficients, groups, lines, b

    def __getstate__(self) -> dict[str, Any]:
        """Leave out what is computed on first use: it is only a layout for this processor."""
        derived = [name for name, part in vars(Machine).items() if type(part) is cached_property]
        return {name: part for name, part in vars(self).items() if name not in derived}

    @cached_property
    def columns(self) -> Array | None:
        """The columns in use, if the support vectors leave most of them empty."""
        return points.columns_in_use(self.support_vectors)

    @cached_property
    def X(self) -> Any:
        """The support vectors, in the form that is quickest to multiply."""
        compile_loops()
        return points.quickest_form(points.narrowed(self.support_vectors, self.columns))

    @cached_property
    def weights(self) -> Any:
        """The coefficients with a row for each support vector and a column for each output."""
        outputs, n = np.repeat(self.lines, np.diff(self.groups), axis=0).T, self.groups[-1]
        where = np.tile(np.arange(n), len(outputs)), outputs.ravel()
        table = sparse.csr_array((self.coefficients.ravel(), where), (n, len(self.b)))
        table.eliminate_zeros()
        return table

    @cached_property
    def _quick_weights(self) -> Any:
        return self.weights.toarray() if len(self.b) <= 100 else self.weights  # for BLAS

    def _machines(self) -> list[tuple[Array, Array]]:
        """Return each output's own support vectors, by number, and their β."""
        table = self.weights.tocsc()
        cuts = table.indptr[1:-1]
        return list(zip(np.split(table.indices, cuts), np.split(table.data, cuts), strict=True))

    @cached_property
    def w(self) -> Array:
        """For the linear kernel, each output's w, over the columns of `X`."""
        s = magnitudes(linear, points.squared_lengths(self.X))
        rounding = EPSILON * s.max(initial=0) * (abs(self.weights).T @ s).max()
        if rounding > self.scale * ACCURACY / 10:
            return np.array([exact_w(beta, self.X[rows]) for rows, beta in self._machines()])
        w = self.weights.T @ self.X
        return w if isinstance(w, np.ndarray) else w.toarray()

    def whole_w(self) -> Any:
        """Return a copy of w over all the columns: sparse, if few are in use."""
        if self.columns is None:
            return self.w.copy()
        w, width = sparse.csr_array(self.w[:, :-1]), self.support_vectors.shape[1]
        return sparse.csr_array((w.data, self.columns[w.indices], w.indptr), (len(self.b), width))

    def scores(self, X: Any) -> Array:
        """Return a row of outputs for each row of X, in float64."""
        return self._checked(points.narrowed(X, self.columns), signs=False)

    def signs(self, X: Any) -> Array:
        """Return outputs that pick the same class as `scores` would, and may do little else."""
        return self._checked(points.narrowed(X, self.columns), signs=True)

    def from_kernel_values(self, K: Array) -> Array:
        """Return the outputs for rows whose kernel values at the support vectors are known."""
        weights = self._quick_weights
        scores, size = K @ weights + self.b, max(K.max(initial=0), -K.min(initial=0))
        rows = self._imprecise(scores, 4 * EPSILON * size * abs(weights).sum(axis=0))
        for line, (own, beta) in enumerate(self._machines() if len(rows) else []):
            scores[rows, line] = K[np.ix_(rows, own)] @ beta.astype(np.longdouble) + self.b[line]
        return scores

    def norms(self) -> Array:
        """Return each output's ‖w‖² = βᵀKβ."""
        total = np.zeros(len(self.b))
        for some in strips(self.groups[-1], len(self.b)):
            scores = self._checked(self.X[some], signs=False) - self.b
            total += (self.weights[some] * scores).sum(axis=0)
        return total

    def _checked(self, X: Any, signs: bool) -> Array:
        with np.errstate(over="ignore", invalid="ignore"), at_work():
            if self.X.shape[0] == 0:
                scores = np.tile(self.b, (X.shape[0], 1))
            elif self.kernel is linear:
                scores = X @ self.w.T + self.b
            elif signs and X.shape[0] > 16 and self._single_pays:
                scores, bound = self._compiled(X, self._single)
                unsure = np.flatnonzero(~is_settled(scores, bound, max(2, len(self.lines))))
                scores[unsure] = self._checked(X[unsure], signs=False)
            else:
                scores, bound = self._compiled(X, self._double)
                if len(rows := self._imprecise(scores, bound)):
                    scores[rows] = self._more_exactly(X[rows])
        if not np.isfinite(scores).all():
            raise ValueError(OVERFLOW)
        return scores

    @cached_property
    def _centre(self) -> Array | None:
        return points.centre_of(self.X) if isinstance(self.kernel, RBF) else None

    @cached_property
    def _single(self) -> Sources:
        return self._sources(np.float32)

    @cached_property
    def _double(self) -> Sources:
        return self._sources(np.float64)

    @property
    def _single_pays(self) -> bool:
        if self.groups[-1] < 10 * len(self.b) or not 1e-12 < abs(self.coefficients).max() < 1e12:
            return False
        return 1e-20 < self._single.rounding * self._single.typical_u < SINGLE_BELOW * self.scale

    def _sources(self, dtype: Any) -> Sources:
        rows, lengths = points.as_rows(self.kernel, self.X, self._centre)
        rows = points.rounded(rows, dtype)
        u, v = rounding_factors(self.kernel, lengths, points.entries(rows))
        rounding = np.finfo(dtype).eps * (v * abs(self.coefficients).max(axis=0)).sum()
        return Sources(rows, self.coefficients.astype(dtype, order="C"), rounding, np.median(u))

    def _compiled(self, X: Any, sources: Sources) -> tuple[Array, Array]:
        """Return the outputs, and a bound on each row's rounding."""
        n, d = X.shape
        dense = isinstance(X, np.ndarray) or isinstance(self.X, np.ndarray) or d <= NARROW
        scores, bound = np.empty((len(self.b), n)).T, np.empty((n, 1))
        plan = sources.coefficients, np.array(self.groups), np.array(self.lines), len(self.b)

        def task(strip: slice) -> None:
            part = X[strip] if n > PANEL else X
            part = part.toarray() if dense and sparse.issparse(part) else part
            targets, lengths = points.as_rows(self.kernel, part, self._centre)
            targets = points.rounded(targets, sources.coefficients.dtype)
            np.add(grouped_sums(sources.rows, targets, *plan).T, self.b, out=scores[strip])
            u = rounding_factors(self.kernel, lengths, points.entries(sources.rows))[0]
            bound[strip, 0] = sources.rounding * u

        each = self.groups[-1] * (nanoseconds(sources.rows) + 0.2 * len(self.coefficients))
        share(task, panels(n, each + 2 * ((d if dense else 1000) + len(self.b))))
        return scores, bound

    def _more_exactly(self, X: Any) -> Array:
        """Score with the core's kernel, and in extended precision where float64 falls short."""
        X = points.quickest_form(X, not isinstance(self.X, np.ndarray))
        scores, rows = np.zeros((X.shape[0], len(self.b))), np.arange(X.shape[0])
        if isinstance(self.kernel, RBF):  # its distances are more exact than the compiled ones
            scores, bound = plain_scores(self.kernel, self.X, self.weights, X)
            rows = self._imprecise(scores + self.b, bound)
        for line, (own, beta) in enumerate(self._machines() if len(rows) else []):
            scores[rows, line] = extended_scores(self.kernel, self.X[own], beta, X[rows])[0]
        return scores + self.b

    def _imprecise(self, scores: Array, bound: Array) -> Array:
        """Return the rows in which rounding may have moved some score too far."""
        if bound.max(initial=0) <= ACCURACY * self.scale:
            return np.zeros(0, int)
        precise = bound <= ACCURACY * np.maximum(self.scale, abs(scores))
        return np.flatnonzero(~precise.all(axis=1))
