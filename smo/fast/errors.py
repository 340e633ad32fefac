"""The error cache of the fast solver: shrinking, and recomputing in float64."""

from functools import partial

import numpy as np

from smo._shared.arrays import EPSILON, Array
from smo.fast.gram import Gram
from smo.formulations import Terms
from smo.kernels import linear
from smo.precision.certificate import may_violate, refine
from smo.precision.rounding import extended_scores

LEAST_LEAVING = 0.15
"""Fewer points than this share are not set aside, since each group keeps a copy of every αy."""


class Errors:
    """The multipliers and each point's score Σ αy K, up to date but for the points set aside."""

    def __init__(self, gram: Gram, terms: Terms) -> None:
        self.gram, self.terms, self.alpha = gram, terms, np.zeros(len(terms.y))
        n = gram.X.shape[0]
        self.scores, self.rounding_bound = np.zeros(n), np.zeros(n)
        self.total_change = np.zeros(n)
        """How far each point's αy has moved, back and forth, since the last fresh errors."""
        self.points, self.active = np.arange(n), np.arange(len(self.alpha))
        self.aside: list[tuple[Array, Array]] = []
        self.single, self.ever_single = False, gram.single and gram.kernel is not linear
        if terms.start.any() and gram.kernel is linear:  # its updates hold only while Σαy is fixed
            self.alpha[:] = terms.start
            self.scores = gram.fresh(*self.support(), self.points)[0]
        elif terms.start.any():
            self.move(self.active, terms.start)

    def beta(self) -> Array:
        """Return each point's αy. In regression a point has two multipliers."""
        return np.bincount(self.terms.rows, self.alpha * self.terms.y, len(self.scores))

    def support(self) -> tuple[Array, Array]:
        """Return the points whose αy is not zero, and their αy."""
        beta = self.beta()
        return (points := beta.nonzero()[0]), beta[points]

    def of(self, multipliers: Array | slice = slice(None)) -> Array:
        """Return these multipliers' errors at b = 0."""
        return self.scores[self.terms.rows[multipliers]] - self.terms.target[multipliers]

    def move(self, multipliers: Array, new: Array) -> None:
        """Give these multipliers new values, and update the scores."""
        change = (new - self.alpha[multipliers]) * self.terms.y[multipliers]
        self.alpha[multipliers] = new
        some = change.nonzero()[0]
        sources, change = self.terms.rows[multipliers[some]], change[some]
        self.gram.add(sources, change, self.points, self.scores)
        np.add.at(self.total_change, sources, abs(change))
        self.single |= self.gram.single

    def shrink(self) -> None:
        """Set aside the points that are on a bound and in no violating pair, if they are many."""
        active, terms = self.active, self.terms
        state = self.alpha[active], terms.y[active], self.of(active), terms.C[active]
        stays = np.zeros(len(self.scores), bool)
        stays[terms.rows[active[may_violate(*state, 0)]]] = True
        leaving = self.points[~stays[self.points]]
        if len(leaving) > LEAST_LEAVING * len(self.points):
            self.aside.append((leaving, self.beta()))
            self.points, self.active = stays.nonzero()[0], active[stays[terms.rows[active]]]

    def unshrink(self) -> bool:
        """Bring back the points set aside, with their scores. Say whether there were any."""
        if not self.aside:
            return False
        beta = self.beta()
        for points, then in self.aside:
            sources = (beta != then).nonzero()[0]
            self.gram.add(sources, beta[sources] - then[sources], points, self.scores)
        self.aside, self.points, self.active = [], np.arange(len(beta)), np.arange(len(self.alpha))
        return True

    def fresh(self, tol: float) -> tuple[Array, Array]:
        """Return all errors and their rounding bounds, with each that could matter recomputed."""
        self.unshrink()
        gram, (rows, _, _, target, _) = self.gram, self.terms
        self.rounding_bound += gram.drift(self.total_change)
        if self.single:  # nothing that float32 had a hand in may vouch for the gap
            self.rounding_bound += tol / 40
        self.total_change[:], self.single = 0, False
        sources, beta = self.support()
        E, of_target = self.of(), EPSILON * abs(target)
        bound = self.rounding_bound[rows] + of_target

        def recompute(multipliers: Array, extended: bool = False) -> tuple[Array, Array]:
            own = rows[multipliers]
            points = own if len(rows) == len(self.scores) else np.unique(own)
            if extended:
                new = extended_scores(gram.kernel, gram.X[sources], beta, gram.X[points])
            else:
                new = gram.fresh(sources, beta, points)
            self.scores[points], self.rounding_bound[points] = new
            return self.of(multipliers), self.rounding_bound[own] + of_target[multipliers]

        refine(self.terms, self.alpha, E, bound, tol, recompute)
        needed_for_W = not self.ever_single and (self.alpha > 0) & (bound > 1e-6)
        slowly = partial(recompute, extended=True)
        refine(self.terms, self.alpha, E, bound, tol, slowly, leniency=8, also=needed_for_W)
        return E, bound
