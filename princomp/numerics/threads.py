"""Taking the cores from BLAS, for work made of many middle-sized products."""

import contextlib
import functools
import threading
from collections.abc import Iterator
from typing import Any

# Past this many columns a block does not fit the cache, and BLAS shares out the work better.
NARROW = 256
_NEVER_THREADED_CELLS = 1 << 10
# The limit on BLAS threads is process-wide, so only one caller at a time may set it.
_limit_in_use = threading.Lock()


@contextlib.contextmanager
def one_blas_thread(shape: tuple[int, ...]) -> Iterator[int]:
    """Limit BLAS while working on tables of this shape; yield how many threads to use instead.

    On a busy machine each threaded call waits for a core, which makes such loops 40 times slower.
    """
    matters = shape[0] * shape[1] > _NEVER_THREADED_CELLS and min(shape) <= NARROW
    if not matters or not _limit_in_use.acquire(blocking=False):
        yield 1
        return
    try:
        allowed = max((library.num_threads for library in _blas().lib_controllers), default=1)
        with _blas().limit(limits=1):
            yield allowed
    finally:
        _limit_in_use.release()


@functools.cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
