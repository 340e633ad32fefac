"""Time smo beside its peers: python -m benchmarks.speed [TASK or GROUP ...].

With no argument it runs everything, for about half an hour, and writes results/speed.json.
Run it on an idle machine. Each library runs in a process of its own, at tol = 1e-3.
Then smo and each peer within twice the best peer's time take two more turns, and the best counts.
Outside the main group, a peer's fit is stopped after 6 s or four times ours, whichever is longer.
"""

import json
import math
import os
import pickle
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module, metadata
from multiprocessing import get_context
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from benchmarks import timing
from benchmarks.judge import judge
from benchmarks.tasks import TASKS, Task, clusters
from benchmarks.timing import PREDICTED_ROWS, best
from smo.figures.speed_tables import WORK, written_ratio

RESULTS = Path(__file__).parent / "results" / "speed.json"
LIBRARIES = {
    "smo": ("smo", np.float64),
    "scikit-learn": ("sklearn.svm", np.float64),
    "sklearnex": ("sklearnex.svm", np.float64),
    "sklearnex float32": ("sklearnex.svm", np.float32),
}
CACHE_MB, TURNS = 2000, 2
TIMERS: dict[str, subprocess.Popen[str]] = {}
"""The process that times each library. It sleeps while the others are timed."""


def alone(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call a function in a new process."""
    with get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


@cache
def peer_python() -> Path | None:
    """Return a Python that has scikit-learn-intelex, which needs x86-64 and fails on 3.15."""
    if platform.machine() not in ("x86_64", "AMD64") or sys.platform == "darwin":
        return None
    folder = Path(__file__).parents[1] / "_build" / "peer"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    subprocess.run(
        ["uv", "venv", "-q", "--allow-existing", "--no-project", "-p3.14", folder], check=True
    )
    subprocess.run(["uv", "pip", "install", "-q", "-p", python, "scikit-learn-intelex"], check=True)
    return python


def measure(task: Task, library: str, X: Any, y: Any, limit: float) -> Any:
    """Return what `timing.measure` does. Raise TimeoutError if a fit runs for limit seconds."""
    module, dtype = LIBRARIES[library]
    python = peer_python() if library.startswith("sklearnex") else sys.executable
    if not python:
        return None
    if library not in TIMERS or TIMERS[library].poll() is not None:
        command = python, "-P", "-Wignore", timing.__file__
        TIMERS[library] = subprocess.Popen(command, stdin=subprocess.PIPE, text=True)
    arguments = {"cache_size": CACHE_MB} | task.arguments
    job = module, task.estimator, arguments, task.grid, X.astype(dtype), y
    return ask(TIMERS[library], job, limit)


def ask(process: subprocess.Popen[str], job: Any, limit: float = math.inf) -> Any:
    """Give a timing process a job, and return its answer."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "job").write_bytes(pickle.dumps(job))
        print(folder, file=process.stdin, flush=True)
        while process.poll() is None and not Path(folder, "answer").exists():
            time.sleep(0.05)
            with suppress(FileNotFoundError):
                since = Path(folder, "fitting").stat().st_mtime
                if time.time() - since > limit + timing.REPEAT_FOR:
                    process.kill()
                    process.wait()
                    raise TimeoutError
        return pickle.loads(Path(folder, "answer").read_bytes())


def take_turns(runs: dict[str, Any]) -> None:
    """Time smo and the leading peers again, in turn, since a shared machine's speed drifts."""

    def leads(library: str, work: str) -> bool:
        exact = work == "decision_function"
        rivals = [name for name in runs if name != "smo" and not (exact and "float32" in name)]
        return library in rivals and all(runs[library][work] < 2 * runs[r][work] for r in rivals)

    for _ in range(TURNS):
        for work in WORK:
            for library, run in runs.items():
                if library == "smo" or leads(library, work):
                    run[work] = min(run[work], ask(TIMERS[library], [work])[work])


def compare(name: str) -> dict[str, Any]:
    """Time every installed library on one task. Each run still holds its model, for `judged`."""
    (X, y), runs, stopped = TASKS[name].load(), {}, {}
    for library in LIBRARIES:
        patient = TASKS[name].group == "nine" or library == "smo"
        limit = math.inf if patient else max(6, math.ceil(4 * runs["smo"]["fit"]))
        try:
            if answer := measure(TASKS[name], library, X, y, limit):
                times, fitted, parameters = answer
                model = SimpleNamespace(**fitted, get_params=parameters.copy)
                runs[library] = times | {"model": model}
        except TimeoutError:
            stopped[library] = limit
    take_turns(runs)
    task = {"group": TASKS[name].group, "rows": X.shape[0], "columns": X.shape[1]}
    task |= {"runs": runs, "stopped": stopped}
    ratios = (f"{work} {written_ratio(task, work):>6}" for work in WORK)
    print(f"{name:22}{runs['smo']['fit']:9} s", *ratios, flush=True)
    return task


def judged(name: str, task: dict[str, Any]) -> dict[str, Any]:
    """Replace each model by its W and true KKT gap. Stop if our own answer is not the optimum."""
    X, y = TASKS[name].load()
    for run in task["runs"].values():
        model = run.pop("model")
        run |= judge(model, X, y) | {"support": len(model.support_)}
    ours, reference = task["runs"]["smo"], task["runs"].get("scikit-learn")
    if ours["gap"] > 1e-3 or (reference and abs(ours["W"] / reference["W"] - 1) > 1e-4):
        raise SystemExit(f"{name}: a wrong answer: {task['runs']}")
    return task


def grow(n: int, library: str) -> dict[str, Any]:
    """Time a fit on n × 20 with the default cache, and read the process's peak memory."""
    import resource  # not on Windows

    X, y = clusters(200_000)()
    model = import_module(LIBRARIES[library][0]).SVC(C=1, gamma=0.05).fit(X[:300], y[:300])
    seconds = best(lambda: model.fit(X[:n], y[:n]))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )
    return {"library": library, "rows": n, "fit": seconds, "megabytes": round(peak)}


def first_fit(cache: str) -> float:
    """Return the seconds of a process's first fit, with Numba's disk cache in this folder."""
    os.environ["NUMBA_CACHE_DIR"] = cache
    model, start = import_module("smo").SVC(), time.perf_counter()
    model.fit([[0.0], [1.0]], [0, 1])
    return round(time.perf_counter() - start, 2)


def hardware() -> dict[str, Any]:
    """Describe the processor and the software."""
    from llvmlite import binding

    features = binding.get_host_cpu_features()
    versions = {name: metadata.version(name) for name in ("numpy", "numba", "scikit-learn")}
    if python := peer_python():
        ask = "from importlib.metadata import version; print(version('scikit-learn-intelex'))"
        versions["scikit-learn-intelex"] = subprocess.check_output(
            [python, "-c", ask], text=True
        ).strip()
    return {
        "processor": f"{platform.machine()} {binding.get_host_cpu_name()}",
        "cores": os.cpu_count(),
        "vectors": next((name for name in ("avx512f", "avx2", "neon") if features.get(name)), ""),
        "versions": {"python": platform.python_version()} | versions,
    }


def main(chosen: list[str]) -> None:
    if chosen:
        for name, task in TASKS.items():
            if name in chosen or task.group in chosen:
                print(json.dumps(judged(name, compare(name))["runs"]))
        return
    report = {"hardware": hardware(), "cache_size": CACHE_MB, "predicted_rows": PREDICTED_ROWS}
    with tempfile.TemporaryDirectory() as cache:
        report["first_fit"] = {key: alone(first_fit, cache) for key in ("compiling", "compiled")}
    # Before the tasks: a child's peak memory counts from that of this process.
    most = {"smo": 200_000, "scikit-learn": 20_000}
    report["growth"] = [
        alone(grow, n, library)
        for library in most
        for n in (1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000, 200_000)
        if n <= most[library]
    ]
    tasks = {name: compare(name) for name in TASKS}
    report["ladder"] = alone(import_module("benchmarks.ladder").measure_all)
    print("Timed. Judging the answers...", flush=True)
    report["tasks"] = {name: judged(name, task) for name, task in tasks.items()}
    RESULTS.write_text(json.dumps(report, indent=1) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
