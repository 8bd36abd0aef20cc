"""Keeping BLAS to one thread for loops of many middle-sized products."""

import contextlib
from collections.abc import Iterator

from princomp.numerics.blocks import _NARROW, _blas, _blas_in_use

_NEVER_THREADED_CELLS = 1 << 10


@contextlib.contextmanager
def one_blas_thread(shape: tuple[int, ...]) -> Iterator[None]:
    """Limit BLAS while working on tables of this shape, where its threads gain nothing.

    On a busy machine each threaded call waits for a core, which makes such loops 40 times slower.
    """
    matters = shape[0] * shape[1] > _NEVER_THREADED_CELLS and min(shape) <= _NARROW
    if not matters or not _blas_in_use.acquire(blocking=False):
        yield
        return
    try:
        with _blas().limit(limits=1):
            yield
    finally:
        _blas_in_use.release()
