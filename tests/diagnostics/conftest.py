import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(autouse=True, scope="module")
def one_blas_thread():
    """Simulations make thousands of tiny products, which threads slow down on a busy machine."""
    with threadpool_limits(1):
        yield
