"""Arrays in, arrays out: moments and decompositions. No pandas, no labels."""

from princomp.numerics.blocks import Columns, Floats, Rows, project
from princomp.numerics.eigen import symmetric_eigen
from princomp.numerics.moments import Moments, column_means
from princomp.numerics.ranks import largest
from princomp.numerics.sampling import sample_positions

__all__ = [
    "Columns",
    "Floats",
    "Moments",
    "Rows",
    "column_means",
    "largest",
    "project",
    "sample_positions",
    "symmetric_eigen",
]
