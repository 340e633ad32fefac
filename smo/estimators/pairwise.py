"""Training a machine for each pair of classes, into the layout of `dual_coef_`."""

from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from smo._shared.arrays import Array
from smo.estimators.training import Training
from smo.formulations import classification_terms
from smo.multiclass import first_sign, pair_numbers, pair_problem

SMALL_CLASS = 128
"""Two classes of at most this many rows each are first tried in a batch."""
BATCH_ROWS = 384
"""A batch pairs two groups of small classes, with about this many rows in each."""


class Pairwise:
    """The pairs of k classes. A row has a coefficient against each other class, in their order."""

    def __init__(self, training: Training, points: Any, label: Array, C: Array) -> None:
        self.training, self.points, self.label, self.C = training, points, label, C
        self.sizes = np.bincount(label)
        self.k = k = len(self.sizes)
        self.members = np.split(label.argsort(kind="stable"), self.sizes.cumsum()[:-1])
        self.beta = np.zeros((k - 1, len(label)))
        self.lines = pair_numbers(k)
        self.first, self.second = np.triu_indices(k, 1)  # as `pairs(k)` has them

    def solve(self) -> Array:
        """Solve every pair, and return the coefficients."""
        small = np.flatnonzero(self.sizes <= SMALL_CLASS)
        small = small[self.sizes[small].argsort(kind="stable")]  # like sizes need little padding
        cuts = np.flatnonzero(np.diff(self.sizes[small].cumsum() // BATCH_ROWS)) + 1
        groups = np.split(small, cuts) if len(small) > 1 else []
        self.training.each(self.solve_groups, combinations_with_replacement(groups, 2), BATCH_ROWS)
        left = np.flatnonzero(~self.training.converged)
        self.training.each(self.solve_pair, left, sum(sorted(self.sizes.tolist())[-2:]))
        return self.beta

    def solve_pair(self, number: int) -> None:
        """Solve one pair to the end."""
        first, second = self.first[number], self.second[number]
        rows, y = pair_problem(self.members, first, second)
        points = self.points if self.k == 2 else self.points[rows]
        beta = self.training.solve(number, points, classification_terms(y, self.C[rows]))
        self.beta[np.where(self.label[rows] == first, second - 1, first), rows] = beta

    def solve_groups(self, groups: tuple[Array, Array]) -> None:
        """Try every pair of a class from one group and a class from the other."""
        classes = np.union1d(*groups)
        a, b = np.meshgrid(*groups)
        numbers = np.unique(self.lines[np.minimum(a, b)[a != b], np.maximum(a, b)[a != b] - 1])
        if len(numbers) == 0:
            return
        first, second = self.first[numbers, None], self.second[numbers, None]
        # A problem has a place for each row of its first class, then of its second, then padding.
        ends = self.sizes[first], self.sizes[first] + self.sizes[second]
        place, start = np.arange(ends[1].max()), np.zeros(self.k, int)
        start[classes] = self.sizes[classes].cumsum() - self.sizes[classes]
        in_first, used = place < ends[0], place < ends[1]
        local = used * np.where(in_first, start[first] + place, start[second] + place - ends[0])
        everyone = np.concatenate([self.members[c] for c in classes])
        rows, y = everyone[local], np.where(in_first, 1.0, -1.0) * first_sign(self.k)
        C = self.C[rows] * used
        beta = self.training.solve_small(numbers, self.points[everyone], local, y, C)
        self.beta[np.where(in_first, second - 1, first)[used], rows[used]] = beta[used]
