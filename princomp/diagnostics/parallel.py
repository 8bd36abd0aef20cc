"""Parallel analysis: eigenvalues against those of the same data with each column shuffled."""

import math
from dataclasses import dataclass

import numpy as np

from princomp.arguments import public
from princomp.diagnostics.dispersion import Array, require_rows, require_several
from princomp.diagnostics.distributions import as_probability
from princomp.diagnostics.resampling import Resampling
from princomp.diagnostics.rules import leading_above
from princomp.diagnostics.sampling import DEFAULT_SEED, Sample
from princomp.diagnostics.spectrum import Spectrum
from princomp.numerics.threads import one_blas_thread
from princomp.rtext import Frame, RPrinted, Vector, r_text
from princomp.stats import Fit

_LEAST_DRAWS = 50
# Fewer rows have so few orders that none is as rare as 1 in 20.
_LEAST_ROWS = 4


@dataclass(frozen=True, repr=False)
class ParallelAnalysis(RPrinted):
    """`k` leading `eigenvalues` lie above their `thresholds`, from `draws` shuffled tables."""

    k: int
    eigenvalues: Vector
    thresholds: Vector
    draws: int
    level: float
    seed: int
    sample: Sample | None

    def r_text(self, digits: int | None = None) -> str:
        """Return the eigenvalues beside their thresholds."""
        table = Frame({"eigenvalue": self.eigenvalues, "threshold": self.thresholds})
        lines = [
            f"Parallel analysis: {self.level:g} quantile of {self.draws} draws, seed {self.seed}",
            *([str(self.sample.note)] if self.sample else []),
            r_text(table, digits),
            f"Components to keep: {self.k}",
        ]
        return "\n".join(lines)


@public
def parallel_analysis(
    pc: Fit,
    draws: int | None = None,
    level: float = 0.95,
    seed: int = DEFAULT_SEED,
    data: object = None,
) -> ParallelAnalysis:
    """Count the leading eigenvalues above those of tables with each column permuted.

    Parameters
    ----------
    pc : fit
    draws : int, optional
        How many tables. By default 2000, and fewer for large data.
    level : float
        Which quantile of the permuted tables' eigenvalues is the threshold.
    seed : int
    data : table, optional
        The fit's rows, or a random sample of them, if it holds none.
    """
    level = as_probability(level, "level")
    spectrum = Spectrum.of(pc)
    require_several(len(pc.variables))
    plan = Resampling.of(spectrum, data, draws, seed, _LEAST_DRAWS)
    require_rows(len(plan.rows), _LEAST_ROWS)
    with one_blas_thread(plan.rows.shape):
        thresholds = np.quantile(_permuted_eigenvalues(plan, spectrum), level, axis=0)
    return ParallelAnalysis(
        leading_above(spectrum.values, thresholds),
        Vector(spectrum.values, index=spectrum.names),
        Vector(thresholds, index=spectrum.names),
        plan.draws,
        level,
        plan.seed,
        plan.sample,
    )


def _permuted_eigenvalues(plan: Resampling, spectrum: Spectrum) -> Array:
    m, p = plan.rows.shape
    variances = spectrum.variable_variances[plan.order]
    # Unit columns, given the whole fit's spreads, so that their products are covariances.
    lengths = np.linalg.norm(plan.rows, axis=0)
    weights = np.divide(np.sqrt(variances), lengths, where=lengths > 0, out=np.zeros(p))
    columns = np.ascontiguousarray((plan.rows * weights).T)
    generator = np.random.default_rng(plan.seed)
    found = []
    for size in plan.batches():
        tables = np.tile(columns, (size, 1, 1))
        generator.permuted(tables, axis=2, out=tables)
        products = tables @ tables.mT if p <= m else tables.mT @ tables
        if plan.sample:
            # Chance correlations have variance 1 / (n - 1), so a sample's are too large.
            products *= math.sqrt((m - 1) / (plan.sample.total - 1))
            products[:, range(p), range(p)] = variances
        found.append(np.linalg.eigvalsh(products)[:, ::-1].clip(0))
    return np.concatenate(found)
