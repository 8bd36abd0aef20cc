"""Worker processes. `report` itself starts no process in its caller's program."""

import importlib
import multiprocessing
import os
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, suppress

from princomp.cli.gc_tuning import collect_rarely
from princomp.cli.stopping import leave_signals_to_parent
from princomp.errors import PrincompError

_MOST_ON_WINDOWS = 61
_BLAS_PATIENCE = "OPENBLAS_THREAD_TIMEOUT"


@contextmanager
def helper(load: Callable[[], object], shared: str | None = None) -> Iterator[Executor | None]:
    """Start a process that runs `load`, while this one reads and analyses the data.

    Yield that process, or None if there is no spare core. `shared` is a module that both need.
    """
    if not has_spare_core():
        yield None
        return
    if shared and multiprocessing.get_all_start_methods()[0] == "fork":
        importlib.import_module(shared)  # A fork has it for nothing.
    with pool(1) as process:
        process.submit(load)
        try:
            yield process
        except BrokenProcessPool:
            raise PrincompError("a process was killed, probably for lack of memory.") from None


@contextmanager
def resting_blas_threads() -> Iterator[None]:
    """Have OpenBLAS, if it is not loaded yet, put its idle threads to sleep soon.

    They would spin for a tenth of a second after each import and call, on the workers' cores.
    """
    with ExitStack() as stack:
        if _BLAS_PATIENCE not in os.environ:
            os.environ[_BLAS_PATIENCE] = "20"  # 2 ** 20 cycles.
            stack.callback(os.environ.pop, _BLAS_PATIENCE)
        yield


def has_spare_core() -> bool:
    """Whether a second process would help, and may be started: some sandboxes lack semaphores."""
    try:
        multiprocessing.get_context("spawn" if os.name == "nt" else "fork").Lock()
    except (ImportError, OSError):
        return False
    return cores() > 1


def cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def pool(size: int) -> Iterator[Executor]:
    """Start workers that leave Ctrl-C to their parent, never outlive it, and leave no files."""
    with ExitStack() as stack:
        folder = None
        with suppress(OSError):  # Most work needs no temporary files.
            made = tempfile.TemporaryDirectory(prefix="princomp-", ignore_cleanup_errors=True)
            folder = stack.enter_context(made)
        workers = ProcessPoolExecutor(
            min(size, _MOST_ON_WINDOWS), initializer=_start_worker, initargs=(folder,)
        )
        stack.callback(workers.shutdown, cancel_futures=True)
        others = set(multiprocessing.active_children())
        try:
            yield workers
        except (KeyboardInterrupt, GeneratorExit):
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _start_worker(temporary_folder: str | None) -> None:
    leave_signals_to_parent()
    collect_rarely()
    tempfile.tempdir = temporary_folder
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
