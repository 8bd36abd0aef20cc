"""Eigenvalues of symmetric matrices, largest first."""

import numpy as np

from princomp.numerics.blocks import Floats


def symmetric_eigen(matrix: Floats, r_signs: bool = False) -> tuple[Floats, Floats]:
    """Eigenvalues in falling order, and eigenvectors as columns, from the lower triangle.

    `r_signs` uses the LAPACK routine that R does, which most often gives R's signs but loads SciPy.
    """
    if r_signs:
        from scipy.linalg import eigh

        values, vectors = eigh(matrix, lower=True, driver="evr", check_finite=False)
    else:
        values, vectors = np.linalg.eigh(matrix)
    return values[::-1], vectors[:, ::-1]
