"""Eigenvalues of symmetric matrices, largest first."""

import numpy as np

from princomp.numerics.blocks import Floats

_GRADED, _STEEPLY_GRADED = 1e3, 1e8
_NUMPY_USES_QR = 25
_QR_IS_QUICK = 300


def symmetric_eigen(matrix: Floats, r_signs: bool = False) -> tuple[Floats, Floats]:
    """Eigenvalues in falling order, and eigenvectors as columns.

    `r_signs` runs R's LAPACK routine on the lower triangle: mostly R's signs, but it loads SciPy.
    """
    values, vectors = _lapack(matrix, "evr") if r_signs else _accurate(matrix)
    return values[::-1], vectors[:, ::-1]


def _accurate(matrix: Floats) -> tuple[Floats, Floats]:
    diagonal = matrix.diagonal()
    sizes = [size for size in diagonal.tolist() if size > 0]
    if not sizes or max(sizes) < _GRADED * min(sizes):
        return np.linalg.eigh(matrix)
    # With variables in very different units, the small eigenvalues keep their digits only if the
    # largest variable comes first and the tridiagonal matrix is solved by QR steps.
    order = np.argsort(-diagonal, kind="stable")
    ordered = matrix.take(order, 0).take(order, 1)
    by_scipy = _NUMPY_USES_QR < len(order) <= _QR_IS_QUICK and max(sizes) > _STEEPLY_GRADED * min(
        sizes
    )
    values, vectors = _lapack(ordered, "ev") if by_scipy else np.linalg.eigh(ordered)
    return values, vectors.take(order.argsort(), 0)


def _lapack(matrix: Floats, driver: str) -> tuple[Floats, Floats]:
    from scipy.linalg import eigh

    values, vectors = eigh(matrix, lower=True, driver=driver, check_finite=False)
    return values, vectors
