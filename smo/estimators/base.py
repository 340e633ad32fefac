"""What the three estimators share: from checked data to fitted attributes to scores."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from sklearn import get_config
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from smo._shared.arrays import EPSILON, Array
from smo._shared.strips import strips
from smo.estimators import given, inputs
from smo.estimators.training import Training
from smo.fast.compiled.compiler import compile_loops
from smo.fast.machine import Machine
from smo.fast.merging import Groups
from smo.fast.points import squared_lengths
from smo.fast.products import ONE_LINE
from smo.formulations import Terms
from smo.kernels import Kernel, by_name, gamma_by_name, linear
from smo.precision.rounding import magnitudes


class KernelMachine(BaseEstimator):
    """The base of `SVC`, `SVR` and `OneClassSVM`."""

    kernel: Any
    gamma: float | str
    degree: int
    coef0: float
    tol: float
    cache_size: float
    max_iter: int

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"
        tags.input_tags.sparse = self.kernel != "precomputed"
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_machine")

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_machine" in state and callable(state["kernel"]):  # 0.1.0 kept only these rows
            state.setdefault("_training_rows", (state["support_vectors_"], slice(None)))
        super().__setstate__(state)

    @property
    def _kernel_is_given(self) -> bool:
        return callable(self.kernel) or self.kernel == "precomputed"

    def _begin(self, X: Any) -> Any:
        """Check the arguments and X, and forget any earlier fit."""
        for name in "_machine", "_training_rows":
            self.__dict__.pop(name, None)
        inputs.check_arguments(self)
        compile_loops()
        return inputs.table(self, X, fitting=True)

    def _distinct(
        self, X: Any, labels: Array, weights: Array, C: Array
    ) -> tuple[Groups, Any, Kernel]:
        """Return the groups of equal rows, a point for each, and the kernel on those points."""
        if self._kernel_is_given:
            groups = Groups(given.row_numbers(len(labels)), labels, C)
            return groups, groups.points(), given.training_kernel(self.kernel, X, self.cache_size)
        groups = Groups(X, labels, C)
        points = groups.points()
        gamma = 1.0 if self.kernel == "linear" else self.gamma
        gamma = gamma_by_name(gamma, points, groups.totals(weights))
        kernel = by_name(self.kernel, gamma, self.degree, self.coef0)
        if groups.any_merged:
            with np.errstate(over="ignore", invalid="ignore"):
                size = magnitudes(kernel, squared_lengths(points)).max() ** 2
                if EPSILON * C.sum() * size > self.tol / 100:  # dealing α back out would round
                    groups.dissolve()
                    points = groups.points()
        return groups, points, kernel

    def _fit_one(
        self, X: Any, groups: Groups, points: Any, kernel: Kernel, terms: Terms, C: Array
    ) -> None:
        """Solve and keep the single problem of regression or of one class."""
        with Training(self, kernel, 1) as training:
            beta = groups.split(np.bincount(terms.rows, training.solve(0, points, terms)), C)
        support = beta.nonzero()[0]
        self._keep(X, training, support, beta[None, support], np.array([len(support)]), ONE_LINE)
        self.n_iter_: Any = int(training.steps[0])

    def _keep(
        self, X: Any, training: Training, support: Array, beta: Array, sizes: Array, lines: Array
    ) -> None:
        """Store the certificates and the support vectors, in groups of these sizes."""
        self.intercept_, self.n_iter_ = training.b.copy(), training.steps
        self.kkt_gap_, self.duality_gap_ = training.kkt_gap, training.duality_gap
        self._W, self._linear_terms = training.W, training.linear_term
        self.fit_status_ = int(not training.converged.all())
        self.support_, self.n_support_ = support.astype(np.int32), sizes.astype(np.int32)
        self.shape_fit_ = getattr(X, "shape", (inputs.count(X),))
        vectors = np.empty((0, 0)) if self.kernel == "precomputed" else inputs.take(X, support)
        self.support_vectors_, self.dual_coef_ = vectors, beta
        kernel = training.kernel
        if callable(self.kernel):
            self._training_rows = X, support
        if self._kernel_is_given:  # the kernel is supplied with the rows to score
            kernel, vectors = linear, given.row_numbers(len(support))
        elif sparse.issparse(X):
            self.support_vectors_, self.dual_coef_ = _as_configured(vectors), _as_configured(beta)
        groups = np.concatenate([[0], sizes.cumsum()])
        self._machine = Machine(kernel, vectors, beta.copy("C"), groups, lines, self.intercept_)
        self._machine.scale = training.scale
        if self.fit_status_:
            warnings.warn(
                f"Solver terminated early (max_iter={self.max_iter}).  Consider pre-processing "
                "your data with StandardScaler or MinMaxScaler. The KKT gap is "
                f"{self.kkt_gap_.max():.2g}: raise max_iter, or leave it at -1",
                ConvergenceWarning,
                skip_file_prefixes=(__file__.removesuffix("base.py"),),
            )

    def _scores(self, X: Any, use: Callable[[Array], Array], signs: bool = False) -> Array:
        """Return use(each machine's score of each row of X), computed a strip at a time.

        With `signs`, only the class that they pick is sure to be that of float64.
        """
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)
        X, machine = inputs.table(self, X, fitting=False), self._machine
        width, cells = len(machine.b), 2**21
        if self._kernel_is_given:
            width, cells = width + self.shape_fit_[0], max(cells, int(self.cache_size * 2**17))

        def scores(part: Any) -> Array:
            if self.kernel == "precomputed":
                return machine.from_kernel_values(part.take(self.support_, axis=1))
            if callable(self.kernel):
                rows, support = self._training_rows
                return machine.from_kernel_values(given.values(self.kernel, part, rows)[:, support])
            return machine.signs(part) if signs else machine.scores(part)

        cuts = strips(n := inputs.count(X), width, cells)
        parts = [X] if len(cuts) == 1 else (inputs.take(X, np.arange(n)[cut]) for cut in cuts)
        return np.concatenate([use(scores(part)) for part in parts])

    @property
    def gamma_(self) -> float | None:
        """The gamma that was used, as a number. None for a kernel that has none."""
        check_is_fitted(self)
        return getattr(self._machine.kernel, "gamma", None)

    @property
    def dual_objective_(self) -> Array:
        """W of each machine, in float64.

        The certificate needs only the rows near the margin, and W needs all the support vectors.
        So it is computed when first read, for the price of predicting them.
        """
        check_is_fitted(self)
        unknown = np.isnan(self._W)
        if unknown.any():
            self._W = np.where(unknown, self._linear_terms - self._machine.norms() / 2, self._W)
        return self._W

    @property
    def coef_(self) -> Any:
        """The w of each machine, read-only. Only the linear kernel has one."""
        if self.kernel != "linear":
            raise AttributeError("coef_ is only available when using a linear kernel")
        check_is_fitted(self)
        w = self._machine.whole_w()
        if sparse.issparse(self.support_vectors_):
            w = _as_configured(w)
        (w.data if sparse.issparse(w) else w).flags.writeable = False
        return w


def _as_configured(table: Any) -> Any:
    """Return a CSR table of the kind that scikit-learn's `sparse_interface` setting names."""
    as_array = get_config()["sparse_interface"] == "sparray"
    return (sparse.csr_array if as_array else sparse.csr_matrix)(table)
