"""A trained classifier, from either solver: all that `smo predict` needs."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

import numpy as np

from smo._shared.arrays import EPSILON, Array
from smo._shared.strips import strips
from smo.cli.features import MAX_CELLS, SMALL_CELLS, Features, Rows, shape, some_rows
from smo.kernels import Kernel, by_name
from smo.model import Model
from smo.multiclass import pair_numbers, pairs, winner
from smo.precision.rounding import ExtendedModel, magnitudes
from smo.reading.layout import Layout
from smo.reading.libsvm import Entries
lazy from smo.fast.machine import Machine

NUMPY_WORK = 5e7
"""About as many kernel values as NumPy computes in the time that Numba takes to load."""


def has_numba() -> bool:
    """Say whether the fast solver's compiler is installed. It has no wheel for Intel Macs."""
    return find_spec("numba") is not None


@dataclass(frozen=True, eq=False)
class Classifier:
    """The support vectors are grouped by class. They and the rest are as `SVC` lays them out."""

    layout: Layout
    features: Features
    classes: list[Any]
    kernel: str
    parameters: dict[str, Any]
    support_vectors: Rows
    n_support: Array
    dual_coef: Array
    b: Array

    def predict(self, X: Rows) -> Array:
        """Return the place in `classes` of each row's label."""
        return np.concatenate([winner(f, len(self.classes)) for f in self._strips(X, True)])

    def scores(self, X: Rows) -> Array:
        """Return each row's f(x), with a column for each pair of classes."""
        return np.concatenate(list(self._strips(X, False)))

    def _strips(self, X: Rows, signs: bool) -> Iterator[Array]:
        n, width, (others, vectors) = shape(X)[0], len(self.features), self.dual_coef.shape
        work = n * (vectors * others * (1 + width / 300) + width) + 1e4 * len(self.b)
        large = work > NUMPY_WORK or vectors * width > SMALL_CELLS
        compiled = has_numba() and (large or "smo.fast.machine" in sys.modules)
        dense = not compiled or not isinstance(self.support_vectors, Entries)
        if not compiled and vectors * width > MAX_CELLS:
            raise ValueError("the model is too wide to use without Numba, which is not installed")
        kernel, points = by_name(self.kernel, **self.parameters), self.support_vectors
        if isinstance(points, Entries):
            points = points.matrix(width, dense)
        score = self._compiled(kernel, points, signs) if compiled else self._plain(kernel, points)
        for strip in strips(n, len(self.b) + dense * width, SMALL_CELLS):
            yield score(self.features(some_rows(X, strip), dense))

    def _compiled(self, kernel: Kernel, points: Any, signs: bool) -> Callable[[Any], Array]:
        groups, lines = np.append(0, self.n_support.cumsum()), pair_numbers(len(self.classes))
        machine = Machine(kernel, points, self.dual_coef, groups, lines, self.b)
        return machine.signs if signs else machine.scores

    def _plain(self, kernel: Kernel, points: Array) -> Callable[[Any], Array]:
        owner = np.repeat(np.arange(len(self.classes)), self.n_support)
        sizes = magnitudes(kernel, (points * points).sum(axis=1))

        def model(i: int, j: int, b: float) -> Model:
            beta = self.dual_coef[j - 1] * (owner == i) + self.dual_coef[i] * (owner == j)
            rounding_bound = EPSILON * sizes.max(initial=0) * (sizes @ abs(beta))
            kind = ExtendedModel if rounding_bound > 1e-6 else Model
            return kind(kernel, points[beta != 0], beta[beta != 0], b)

        def score(X: Array) -> Array:
            each = zip(pairs(len(self.classes)), self.b, strict=True)
            return np.column_stack([model(i, j, b).decision_function(X) for (i, j), b in each])

        return score
