"""Sharing work between threads, without taking more cores than the user allows.

These are Python threads running compiled code. Each number is summed by one thread in one order,
so the thread count never changes a result. A `ThreadPoolExecutor` would not do: it refuses work
once the main thread has ended, and Ctrl-C can leave its locks held.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from queue import SimpleQueue
from typing import Any

from joblib import cpu_count
from numba import config
from threadpoolctl import ThreadpoolController

CORES: int = config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]

_busy: set[int] = set()
"""The threads of this process that are fitting or predicting."""


@cache
def _limits() -> tuple[int, list[Any]]:
    """Return the cores, and the loaded libraries that have a limit on their threads."""
    return min(cpu_count(), CORES), ThreadpoolController().lib_controllers


@cache
def _jobs() -> SimpleQueue[Callable[[], None]]:
    """Start the helper threads, and return the queue that they serve."""
    jobs = SimpleQueue[Callable[[], None]]()

    def serve() -> None:
        while True:
            jobs.get()()

    for _ in range(_limits()[0] - 1):
        threading.Thread(target=serve, name="smo", daemon=True).start()
    return jobs


if hasattr(os, "register_at_fork"):  # a forked process inherits no threads
    os.register_at_fork(after_in_child=_jobs.cache_clear)
    os.register_at_fork(after_in_child=_busy.clear)


def thread_limit() -> int:
    """Return the least of the cores and the limits set for Numba, OpenMP and BLAS."""
    cores, libraries = _limits()
    return min([cores, *(library.num_threads or cores for library in libraries)])


@contextmanager
def at_work() -> Iterator[None]:
    """Count this thread as taking a core, so that other fits leave that core alone."""
    me = threading.get_ident()
    outermost = me not in _busy
    try:
        _busy.add(me)
        yield
    finally:
        if outermost:
            _busy.discard(me)


def share(task: Callable[[Any], object], items: Iterable[Any], most: int = 1024) -> None:
    """Call task on each item, here and on spare cores, with at most so many running at once.

    An error or Ctrl-C is raised at once. Tasks under way end by themselves.
    """
    queue = deque(items)
    wanted = min(len(queue), most) - 1
    spare = max(0, min(wanted, thread_limit() - max(len(_busy), 1))) if wanted > 0 else 0
    if not spare:
        for item in queue:
            task(item)
        return
    tickets, endings = deque(range(spare)), SimpleQueue[BaseException | None]()

    def helper() -> None:
        if next(_taken(tickets), None) is None:  # the caller has finished without us
            return
        try:
            with at_work():
                for item in _taken(queue):
                    task(item)
        except BaseException as error:
            queue.clear()
            endings.put(error)
        else:
            endings.put(None)

    try:
        for _ in range(spare):
            _jobs().put(helper)
        for item in _taken(queue):
            task(item)
        for _ in range(spare - len(list(_taken(tickets)))):
            if error := endings.get():
                raise error
    finally:
        queue.clear()


def _taken[T](queue: deque[T]) -> Iterator[T]:
    """Yield the items that no other thread takes first."""
    with suppress(IndexError):
        while True:
            yield queue.popleft()
