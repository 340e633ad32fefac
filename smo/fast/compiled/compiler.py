"""Compiling with Numba: once for each install, and again when a piece is edited."""

import hashlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from numba import config, types
from numba.core import event
from numba.core.registry import CPUDispatcher
from numba.extending import register_jitable

from smo import clipping, kkt, pair
from smo._shared import arrays
from smo.fast.workers import thread_limit
from smo.precision import multipliers

# Compiled loops call these plain functions of the core, which never imports Numba.
for piece in (
    *(pair.curvature, pair.unclipped, pair.follow, pair.gain, kkt.in_I_up, kkt.in_I_low),
    *(clipping.segment, clipping.clip, clipping.best_end, clipping.snap),
    *(clipping.move_pair, multipliers.move_smaller),
):
    register_jitable(error_model="numpy", no_cfunc_wrapper=True)(piece)

_SOURCES = [Path(str(module.__file__)) for module in (arrays, clipping, kkt, pair, multipliers)]
_SOURCES += sorted(Path(__file__).parent.glob("*.py"))
DIGEST = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]

OPTIONS = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}

inner = register_jitable(error_model="numpy", forceinline=True, no_cfunc_wrapper=True)
"""Marks a function that only compiled loops call."""


INDEX, FLOAT = types.int64, types.float64
INDICES, COLUMNS, FLOATS = INDEX[::1], types.int32[::1], FLOAT[::1]
TABLE = FLOAT[:, ::1]
PRECISIONS = types.float32, types.float64

_loops: list[tuple[Any, tuple[Any, ...]]] = []
_lock = threading.Lock()

if hasattr(os, "register_at_fork"):  # a child forked halfway would inherit the compiler's locks
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def given(dimensions: int, real: Any = FLOAT) -> Any:
    """Return the type of an array that may be read-only, as a memory map is."""
    return types.Array(real, dimensions, "C", readonly=True)


def compiled(*signatures: tuple[Any, ...]) -> Callable[[Callable[..., Any]], Any]:
    """Mark a loop for `compile_loops`, to run on these argument types without Python's lock.

    It must return no array: Numba builds those with Python code, where Ctrl-C is a SystemError.
    """

    def mark(function: Callable[..., Any]) -> Any:
        # Numba names its cache files after the function, and would miss an edit to a callee.
        function.__qualname__ += f"_{DIGEST}"
        loop = CPUDispatcher(function, targetoptions=OPTIONS)  # `njit` obeys NUMBA_DISABLE_JIT
        _loops.append((loop, signatures))
        return loop

    return mark


def compile_loops() -> None:
    """Compile all the loops or read them from disk, so that no later fit has to pause.

    Another thread does it, because the compiler would swallow a Ctrl-C that reached it.
    """
    if not _loops:
        return
    stop, ending = threading.Event(), SimpleQueue[BaseException | None]()

    def work() -> None:
        try:
            with _lock, _jit_enabled():
                _Compilation().run(stop)
        except BaseException as error:
            ending.put(error)
        else:
            ending.put(None)

    try:
        threading.Thread(target=work, name="smo compiler", daemon=False).start()
        if error := ending.get():
            raise error
    finally:
        stop.set()


class _Compilation(event.Listener):
    """Goes through the loops. If one is not on disk, it says why the fit pauses, and gets help."""

    def __init__(self) -> None:
        self.started, self.cached = False, True
        self.threads = thread_limit()  # whose first call, too, would swallow a Ctrl-C
        self.helper: subprocess.Popen[bytes] | None = None

    def run(self, stop: threading.Event) -> None:
        _loops.sort(key=lambda entry: entry[0].__name__ == "sweep")
        with event.install_listener("numba:compile", self):
            while _loops and not stop.is_set():
                if self.helper and len(_loops) == 1:
                    self.helper.wait()
                self.compile(*_loops[0])
                del _loops[0]
        if self.helper:
            self.helper.kill()
            self.helper.wait()

    def compile(self, loop: Any, signatures: tuple[Any, ...]) -> None:
        try:
            loop.enable_caching()
        except RuntimeError:  # neither the install nor the user's cache can be written to
            self.cached = False
        for signature in signatures:
            with suppress(Exception):  # a damaged cache or a full disk: any other fault comes again
                loop.compile(signature)
            if signature not in loop.overloads:
                loop._cache.disable()
                loop.compile(signature)
                with suppress(OSError):
                    loop._cache.enable()
                    loop._cache.flush()
                    loop._cache.save_overload(signature, loop.overloads[signature])
        loop.disable_compile()

    def on_start(self, started: Any) -> None:
        if self.started:
            return
        self.started = True
        if sys.stderr is not None and sys.stderr.isatty():
            when = "once for this install" if self.cached else "set NUMBA_CACHE_DIR to keep it"
            print(f"smo: compiling the fast solver ({when})...", file=sys.stderr, flush=True)
        if self.cached and self.threads > 1 and len(_loops) > 1 and not hasattr(sys, "frozen"):
            with suppress(OSError):  # `sweep` is half of the work: another process caches it
                self.helper = subprocess.Popen(
                    [sys.executable, "-c", _COMPILE_SWEEP, str(Path(__file__).parents[3])],
                    stdin=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                )

    def on_end(self, ended: Any) -> None:
        """Do nothing more."""


_COMPILE_SWEEP = """import sys; sys.path[0] = sys.argv[1]
from smo.fast.compiled import compiler, sweep; compiler.compile_loops()"""


@contextmanager
def _jit_enabled() -> Iterator[None]:
    """Compile even under NUMBA_DISABLE_JIT: lanes exist only in compiled code."""
    settings: Any = config
    disabled, settings.DISABLE_JIT = settings.DISABLE_JIT, 0
    try:
        yield
    finally:
        settings.DISABLE_JIT = disabled
