"""Running Python's garbage collector less often where it would find nothing."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_ALLOCATIONS_BETWEEN_COLLECTIONS = 2_000_000


@contextmanager
def rare_collections() -> Iterator[None]:
    """Imports and layout make a million objects that stay for long; scanning them costs a fifth."""
    usual = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def whole_process() -> Iterator[None]:
    """Like `rare_collections`, for a process that then ends, and need not scan anything first."""
    atexit.register(gc.freeze)
    with rare_collections():
        yield
        gc.freeze()
        gc.unfreeze()  # This ages the objects, so that the usual threshold is not passed at once.
