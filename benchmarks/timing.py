"""Time one library on each task whose folder is named on standard input.

It reads FOLDER/job and writes FOLDER/answer, and FOLDER/fitting exists while it times the fit.
A job that is a list names calls of the last task to time again.
It imports nothing of ours, so that a peer can run it on Python 3.14.
"""

import pickle
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.model_selection import GridSearchCV

PREDICTED_ROWS = 5000
REPEAT_FOR = 2
"""Seconds within which a second and a third call may start."""
ATTRIBUTES = "dual_coef_", "support_", "classes_", "offset_"
CALLS: dict[str, Callable[[], Any]] = {}
"""What was timed for the last task."""


def best(call: Callable[[], Any], calls: int = 3) -> float:
    """Return the least seconds of so many calls or more, or of as many as start in time."""
    times: list[float] = []
    while sum(times) < 0.1 * calls or (len(times) < calls and sum(times) < REPEAT_FOR):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return float(f"{min(times):.3g}")


def measure(folder: Path) -> Any:
    """Return the times, and the model's attributes and parameters. None if there is no model."""
    if isinstance(job := pickle.loads((folder / "job").read_bytes()), list):
        return {work: best(CALLS[work], 1) for work in job}
    module, estimator, arguments, grid, X, y = job
    if not hasattr(import_module(module), estimator):
        return None
    model = getattr(import_module(module), estimator)(**arguments)
    few = np.random.default_rng(0).permutation(len(y))[:300]
    model.fit(X[few], y[few])  # warm up
    search = GridSearchCV(model, grid, cv=5) if grid else model
    (folder / "fitting").touch()
    CALLS["fit"] = lambda: search.fit(X, y)
    times = {"fit": best(CALLS["fit"])}
    (folder / "fitting").unlink()
    model, many, one = search.best_estimator_ if grid else model, X[:PREDICTED_ROWS], X[:1]
    score = getattr(model, "decision_function", model.predict)
    CALLS["predict"] = lambda: model.predict(many)
    CALLS["decision_function"] = lambda: score(many)
    CALLS["predict_one"] = lambda: model.predict(one)
    times |= {work: best(call) for work, call in CALLS.items() if work != "fit"}
    fitted = {name: getattr(model, name) for name in ATTRIBUTES if hasattr(model, name)}
    return times, fitted, model.get_params()


if __name__ == "__main__":
    for folder in map(Path, map(str.strip, sys.stdin)):
        (folder / "draft").write_bytes(pickle.dumps(measure(folder)))
        (folder / "draft").rename(folder / "answer")
