"""Time the other ways in, at a usual size and at ten times that: python -m benchmarks.interfaces.

It takes about three minutes on an idle machine, and writes results/interfaces.json. The estimators
run beside scikit-learn's, with the default cache, on made-up rows of 15 columns.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from sklearn import svm
from sklearn.metrics.pairwise import rbf_kernel

import smo
from benchmarks.speed import hardware
from benchmarks.tasks import clusters
from benchmarks.timing import best
from smo import minimal

RESULTS = Path(__file__).parent / "results" / "interfaces.json"
PREDICTED_ROWS = 1000


def estimators(n: int) -> Iterator[dict[str, Any]]:
    """Yield each library's seconds to fit and to predict, for each use."""
    (X, y), rng = clusters(n, 15, 8, seed=5)(), np.random.default_rng(0)
    z, K = np.sin(X[:, 0]) + X[:, 1] * X[:, 2] + rng.normal(0, 0.3, n), rbf_kernel(X)
    five = np.digitize(z, [-1, -0.3, 0.3, 1])
    uses = {
        "weights": ("SVC", "rbf", X, y, rng.uniform(0.2, 3, n)),
        "data frame": ("SVC", "rbf", pd.DataFrame(X), np.array(["no", "yes"], object)[y]),
        "five classes": ("SVC", "rbf", X, five),
        "regression": ("SVR", "rbf", X, z),
        "precomputed": ("SVC", "precomputed", K, y),
        "precomputed, five classes": ("SVC", "precomputed", K, five),
        "precomputed, regression": ("SVR", "precomputed", K, z),
        "callable": ("SVC", rbf_kernel, X, y),
    }
    for use, (name, kernel, *data) in uses.items():
        line: dict[str, Any] = {"use": use, "rows": n}
        for label, library in ("smo", smo), ("scikit-learn", svm):
            model = getattr(library, name)(kernel=kernel)
            line[label] = {"fit": best(partial(model.fit, *data))}
            line[label]["predict"] = best(partial(model.predict, data[0][:PREDICTED_ROWS]))
        yield line


def commands(n: int) -> Iterator[dict[str, Any]]:
    """Yield the seconds of each command on a table of n rows, from the start of its process."""
    X, y = clusters(n, 15, 8, seed=5)()
    with TemporaryDirectory() as folder:
        pd.DataFrame(X).add_prefix("x").assign(label=y).to_csv(f"{folder}/t.csv", index=False)
        run = partial(subprocess.run, cwd=folder, check=True, capture_output=True)
        run([sys.executable, "-m", "smo", "run", "t.csv", "--save", "model"])
        for words in ["run", "t.csv"], ["predict", "model", "t.csv"]:
            seconds = best(partial(run, [sys.executable, "-m", "smo", *words]))
            yield {"use": f"smo {words[0]}", "rows": n, "seconds": seconds}


def diagnoses() -> Iterator[dict[str, Any]]:
    """Yield the seconds of `smo.diagnose`, whose problems have sizes of their own."""

    def wrong(X: Any, y: Any, C: float, tol: float) -> Any:
        alpha, b = minimal.train(X, y, C, tol)
        return alpha, -b

    def endless(X: Any, y: Any, C: float, tol: float) -> None:
        while True:
            pass

    for kind, train in ("right", minimal.train), ("wrong", wrong), ("endless", endless):
        yield {"use": f"smo.diagnose, {kind}", "seconds": best(partial(smo.diagnose, train))}


def main() -> None:
    smo.SVC().fit([[0.0], [1.0]], [0, 1])
    parts = estimators(1000), estimators(10_000), *map(commands, (2000, 20_000, 200_000))
    lines = []
    for part in *parts, diagnoses():
        for line in part:
            print(line, flush=True)
            lines.append(line)
    RESULTS.write_text(json.dumps({"hardware": hardware(), "lines": lines}, indent=1) + "\n")


if __name__ == "__main__":
    main()
