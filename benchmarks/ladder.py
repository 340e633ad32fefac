"""Time each version in "Making it fast": python -m benchmarks.ladder.

It takes under a minute and only prints. `benchmarks.speed` stores the same rows in its result file.
"""

import time
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

import smo
from benchmarks.judge import judge
from benchmarks.tasks import clusters
from smo._shared.arrays import Array
from smo.fast.ladder import caching, loops, products, shrinking, working_sets
from smo.precision.driver import FIRST_GOAL

TOL = 1e-3
SETS = {
    "tall": (clusters(8000), 10.0, 1 / 20),
    "wide": (clusters(6000, 300, 290), 1.0, 1 / 300),
}
"""Each set's loader, C and gamma."""


def readable(rule: Any, X: Array, y: Array, C: float, gamma: float, tol: float) -> Any:
    return smo.solve(smo.classification(X, y, C, smo.RBF(gamma)), tol=tol, select=rule)


def finished(X: Array, y: Array, C: float, gamma: float, tol: float) -> Any:
    model, alpha = smo.SVC(C=C, gamma=gamma, tol=tol).fit(X, y), np.zeros(len(y))
    alpha[model.support_] = abs(model.dual_coef_[0])
    return SimpleNamespace(alpha=alpha, steps=model.n_iter_[0])


VERSIONS: dict[str, Callable[..., Any]] = {
    "Platt's rule": partial(readable, smo.platt),
    "second-order": partial(readable, smo.second_order),
    "Numba": loops.train,
    "kernel cache": caching.train,
    "shrinking": shrinking.train,
    "working sets": working_sets.train,
    "matrix products": products.train,
    "float32": partial(products.train, dtype=np.float32),
    "SVC, one thread": finished,
    "SVC, all threads": finished,
}
"""Up to "float32", each changes one thing in the one before. All but the last use one thread."""
TURNS = 3
"""The versions are timed in turn so many times, since a shared machine's speed drifts."""


def verdict(alpha: Array, X: Array, y: Array, C: float, gamma: float) -> dict[str, float]:
    """Return W and the true KKT gap. Refuse multipliers that are not the optimum."""
    support = np.flatnonzero(alpha)
    model = SimpleNamespace(
        support_=support,
        dual_coef_=(alpha * y)[None, support],
        classes_=np.array([-1, 1]),
        get_params=lambda: {"kernel": "rbf", "C": C, "gamma": gamma, "degree": 0, "coef0": 0},
    )
    if not (alpha.min() >= 0 and alpha.max() <= C and abs(alpha @ y) <= 1e-9 * alpha.sum()):
        raise ValueError("a wrong answer: the multipliers are not feasible")
    found = judge(model, X, y)
    if not found["gap"] <= TOL:
        raise ValueError(f"a wrong answer: the KKT gap is {found['gap']:.2g}")
    return found


def timed(call: Callable[[], Any]) -> tuple[float, Any]:
    """Return the least seconds of as many calls as start within 0.5 s, and their answer."""
    times: list[float] = []
    while sum(times) < 0.5:
        start = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - start)
    return float(f"{min(times):.3g}"), answer


def measure(version: str, X: Array, y: Array, C: float, gamma: float) -> dict[str, Any]:
    """Time one version, compiled and warm, and judge its answer."""
    with threadpool_limits(None if version == "SVC, all threads" else 1):
        # SVC aims a little below tol, to allow for rounding. The others get the same goal.
        train = VERSIONS[version]
        goal = TOL if train is finished else FIRST_GOAL * TOL
        train(X[:200], y[:200], C, gamma, goal)
        seconds, run = timed(partial(train, X, y, C, gamma, goal))
    row = {"version": version, "fit": seconds, "steps": int(run.steps)}
    return row | verdict(run.alpha, X, y, C, gamma)


def measure_all() -> list[dict[str, Any]]:
    """Return a row for each version on each set: its best turn."""
    rows = []
    for name, (load, C, gamma) in SETS.items():
        X, labels = load()
        about = {"set": name, "rows": X.shape[0], "columns": X.shape[1], "C": C, "gamma": gamma}
        problem = X, 2.0 * labels - 1, C, gamma
        turns = [[measure(version, *problem) for version in VERSIONS] for _ in range(TURNS)]
        rows += [about | min(each, key=lambda row: row["fit"]) for each in zip(*turns, strict=True)]
    return rows


if __name__ == "__main__":
    keys = "set", "version", "fit", "steps", "W", "gap"
    print(smo.Table(keys, ([row[key] for key in keys] for row in measure_all())))
