"""Two-level SMO: choose a working set, solve it, update every error at once, and again."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from smo._shared.arrays import EPSILON, Array
from smo.fast.compiled.block import solve_block
from smo.fast.compiled.working_set import choose
from smo.fast.errors import Errors
from smo.fast.gram import Gram
from smo.fast.products import COSTLY
from smo.formulations import Terms
from smo.kkt import in_I_up, is_free
from smo.precision.certificate import Certificate, scale_of, scaled_tol
from smo.precision.driver import Run
from smo.precision.exact import Schedule, gain_in_W, worst_free

BLOCK = 512
"""The usual size of a working set."""
MANY_FREE = 300
"""With more free rows than this, sets are larger, and are chosen among all the active rows."""
SAMPLE = 4000
"""With fewer, a set is chosen among about so many."""
EASY = 3
"""Below so many steps for each row moved, the time goes on changing sets and not on steps."""
INNER_GOAL, WHOLE_GOAL = 0.2, 1e-4
"""A working set is solved until its gap is this share of the whole gap: the second, if it holds
every active row."""
SCATTER_BELOW = 0.4
"""If less than this share of a working set moves, the next takes scattered rows too."""
LEAST_STEPS, STEPS_PER_ROW = 1000, 100
"""A working set is stuck after so many steps, and so many more for each of its rows."""
LONGEST_SOLVE = 2 * 10**8
"""It is also left once its steps times its rows reach this, so that Ctrl-C is heard."""
SHRINK_ABOVE = 0.2
"""Rows are set aside when this share of them is idle."""
VIOLATORS = 100
"""How many bounded rows join the free ones in an exact step, where pair steps are stuck."""
NEARLY_ALL = 0.97
"""If this share of the rows is on or inside the margin, all of K will be needed."""
LEAST_SINGLE_TOL = 1e-12
"""Below this, the square of an error may vanish in float32."""


class Options(NamedTuple):
    """What all the problems of one fit share. `watch(steps, gap)` follows every working set."""

    tol: float
    max_steps: float
    most_free: int
    shrinking: bool
    watch: Callable[[int, float], object]


class WorkingSet(NamedTuple):
    """The multipliers to move next, and what the search for them saw of all the active ones."""

    members: Array
    E: Array
    gap: float
    free: int
    idle: int
    """How many are in no violating pair."""


class WorkingSetRun(Run):
    """One run of the fast solver."""

    terms: Terms

    def __init__(self, gram: Gram, terms: Terms, options: Options) -> None:
        self.gram, self.options, self.errors = gram, options, Errors(gram, terms)
        self.scale = scale_of(terms, self.errors.of())
        tol, diagonal = scaled_tol(options.tol, self.scale), gram.diagonal[terms.rows]
        super().__init__(terms, self.errors.alpha, diagonal, tol, options.max_steps, Schedule(16))
        if tol < LEAST_SINGLE_TOL:
            gram.use_double()
        self.sets = self.scatter = 0
        self.easy, self.cache_judged = True, False

    def optimise(self, goal: float) -> bool:
        n, errors = len(self.alpha), self.errors
        size = max(abs(errors.scores).mean(), abs(self.terms.target).mean())
        goal = max(goal, min(16 * EPSILON * size, 1e-9))  # no cache holds a smaller gap
        chosen = WorkingSet(errors.active[:0], np.zeros(0), np.inf, 0, 0)
        for _ in range(50 + n // 20 if n > BLOCK else 5):  # then fresh errors are due
            chosen = self.choose(chosen, goal)
            self.options.watch(self.steps, chosen.gap)
            if chosen.gap <= goal:
                if not errors.unshrink():
                    return True
            elif not self.improve(chosen, goal):
                break
        return False

    def choose(self, last: WorkingSet, goal: float) -> WorkingSet:
        """Return the next working set.

        While few rows are free, it comes from a sample of the active rows, another each time. That
        is quicker to search, and has violators that are nearly as bad but lie further apart.
        """
        active, self.sets = self.errors.active, self.sets + 1
        every = round(len(active) / SAMPLE) if last.free <= MANY_FREE else 1
        if every > 1:
            chosen = self.choose_among(active[self.sets % every :: every].copy(), last)
            if chosen.gap > goal:
                return chosen._replace(free=chosen.free * every, idle=chosen.idle * every)
        return self.choose_among(active, last)

    def choose_among(self, some: Array, last: WorkingSet) -> WorkingSet:
        """Return the worst violators among some multipliers, with free ones from the last set."""
        (rows, y, C, target, _), size = self.terms, min(self.size(last.free), len(some))
        members, E = np.empty(size, np.int64), np.empty(size)
        state = self.alpha, y, C, self.errors.scores, rows, target, some
        count, *seen = choose(*state, last.members, self.scatter, members, E)
        return WorkingSet(members[:count], E[:count], *seen)

    def size(self, free: int) -> int:
        """Return how many rows to take: room for the free ones, but a block costs the square."""
        active = len(self.errors.active)
        if free <= MANY_FREE:
            return BLOCK
        return active if self.easy and self.gram.affords_block(active) else 2 * BLOCK

    def improve(self, chosen: WorkingSet, goal: float) -> bool:
        """Solve one working set. Return False if the next should wait for fresh errors."""
        members, E, gram, errors = chosen.members, chosen.E, self.gram, self.errors
        old, y, C = self.alpha[members], self.terms.y[members], self.terms.C[members]
        whole = len(members) == len(errors.active)
        share = WHOLE_GOAL if whole else INNER_GOAL
        per_row = STEPS_PER_ROW if self.schedule.wait else 0  # none while exact steps pay
        patience = LEAST_STEPS + per_row * len(members)
        budget = int(min(patience, LONGEST_SOLVE / len(members), self.max_steps - self.steps))
        new, K = old.copy(), gram.block(self.terms.rows[members])
        steps = solve_block(K, new, y, E, C, max(0.9 * goal, share * chosen.gap), budget)
        self.steps += steps
        self.move(members, new)
        if steps == 0 or self.steps >= self.max_steps:
            return False

        moved, stuck = np.count_nonzero(new != old), steps == patience
        self.easy = steps < EASY * moved and not stuck
        self.scatter = self.steps if moved < SCATTER_BELOW * len(members) else 0
        idle = chosen.idle > SHRINK_ABOVE * len(errors.active)
        if idle and self.options.shrinking and not gram.cache:  # a cached column updates every row
            errors.shrink()
        self.fill_cache_if_due()
        if whole and steps < budget:
            return True
        nanoseconds = steps * (100 + len(members) / 2) + moved * len(errors.points) * gram.cost
        gain = gain_in_W((new - old) * y, E, errors.of(members))
        stalled = self.schedule.stalled(chosen.gap, nanoseconds, gain)
        due = stuck or (stalled and self.schedule.affords(min(chosen.free, self.options.most_free)))
        rows = self.exact_rows(members, stuck) if due else members[:0]
        return len(rows) < 2 or self.take_exact_step(rows)

    def fill_cache_if_due(self) -> None:
        """Once, early on, see whether nearly every row is on its way to being a support vector."""
        cache, alpha = self.gram.cache, self.alpha
        if self.cache_judged or not cache or cache.used < max(BLOCK / 2, len(cache.slot) / 20):
            return
        self.cache_judged, E, free = True, self.errors.of(), is_free(alpha, self.terms.C)
        inside = self.terms.y * (E - np.median(E[free] if free.any() else E)) < 0
        needed = np.count_nonzero(np.bincount(self.terms.rows[inside | (alpha > 0)]))
        early = cache.used < len(cache.slot) / 3
        if needed > NEARLY_ALL * len(cache.slot) and early and self.gram.cost > COSTLY:
            cache.complete()

    def exact_rows(self, members: Array, stuck: bool) -> Array:
        """Return the multipliers for an exact step."""
        active = self.errors.active
        alpha, E, C = self.alpha[active], self.errors.of(active), self.terms.C[active]
        free = active[worst_free(alpha, E, C, self.options.most_free)]
        if not stuck:
            return free
        if not self.schedule.affords(len(free)) and len(free) > BLOCK:
            free = np.intersect1d(free, members)
        violators = bounded_violators(alpha, self.terms.y[active], E, C, seed=self.steps)
        return np.append(free, active[violators])

    def cached_errors(self, rows: Array) -> Array:
        return self.errors.of(rows)

    def fresh_errors(self) -> tuple[Array, Array]:
        return self.errors.fresh(self.tol)

    def block(self, rows: Array) -> Array:
        return self.gram.double_block(self.terms.rows[rows])[:, : len(rows)]

    def move(self, rows: Array, new: Array) -> None:
        self.errors.move(rows, new)

    def minds_last_digit(self) -> bool:
        return not self.gram.single

    def missed(self, certificate: Certificate) -> None:
        if certificate.kkt_gap < 10 * self.tol or self.guard.rounds_without_gain > 1:
            self.gram.use_double()


def bounded_violators(alpha: Array, y: Array, E: Array, C: Array, seed: int) -> Array:
    """Return a scattered few of the violators that sit on a bound.

    Where pair steps are tiny, thousands of multipliers may still have to cross their box, and an
    exact step can carry many at once. The worst violators would not do: they lie close together
    and all pull w the same way, while scattered ones balance each other.
    """
    free = is_free(alpha, C)
    if not free.any():
        return np.zeros(0, int)
    below = np.median(E[free]) > E
    violators = np.flatnonzero(~free & (in_I_up(alpha, y, C) == below))
    return np.random.default_rng(seed).permutation(violators)[:VIOLATORS]
