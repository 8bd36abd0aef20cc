"""Mardia's and the Henze-Zirkler tests of multivariate normality, and the chi-square Q-Q points."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from princomp.arguments import public
from princomp.diagnostics.dispersion import Array, require_rows, require_tall, whiten
from princomp.diagnostics.distributions import chisq_critical, chisq_tail, normal_tail
from princomp.diagnostics.htest import HTest
from princomp.diagnostics.inputs import data_name, rows_of
from princomp.diagnostics.sampling import DEFAULT_SEED, Sample, sample_record, sampled
from princomp.errors import NotApplicableError
from princomp.messages import Message, message
from princomp.rtext import Frame, RPrinted
from princomp.tables import Table

_BLOCK_CELLS = 2**17
_MOST_PRODUCTS = 2e10


@dataclass(frozen=True, repr=False)
class Mardia(RPrinted):
    """Mardia's two tests, `skewness` and `kurtosis`."""

    skewness: HTest
    kurtosis: HTest

    @property
    def sample(self) -> Sample | None:
        """Set if the tests used a seeded sample of the rows."""
        return self.skewness.sample

    def r_text(self, digits: int | None = None) -> str:
        """Return both tests as R prints them."""
        return f"{self.skewness.r_text(digits)}\n{self.kurtosis.r_text(digits)}"


@public
def mardia_test(
    x: object, max_rows: int | Literal["auto"] | None = "auto", seed: int = DEFAULT_SEED
) -> Mardia:
    """Test multivariate skewness and kurtosis as Mardia (1970) does, with divisor n.

    Parameters
    ----------
    x : table or fit
    max_rows : int, None or "auto"
        Test a seeded sample of this many rows if there are more. None uses all rows, and so does
        "auto" unless they are both very many and very wide.
    seed : int
        The seed of that sample.

    Examples
    --------
    >>> from princomp import data
    >>> round(mardia_test(data("USArrests")).kurtosis.statistic, 4)
    0.4211
    """
    table = rows_of(x)
    most = _affordable_rows(table.values.shape[1]) if max_rows == "auto" else max_rows
    white, _ = white_sample(table, most, seed)
    n, p = white.shape
    white *= math.sqrt(n / (n - 1))
    skewness = _sum_of_cubed_products(white) / (6 * n)
    df = p * (p + 1) * (p + 2) // 6
    excess = np.square(_squared_lengths(white)).mean() - p * (p + 2)
    kurtosis = float(excess / math.sqrt(8 * p * (p + 2) / n))
    name, sample = data_name(x), sample_record(n, len(table.values), seed)
    return Mardia(
        HTest(
            "Mardia's test of multivariate skewness",
            name,
            "X-squared",
            skewness,
            float(chisq_tail(skewness, df)),
            df,
            sample,
        ),
        HTest(
            "Mardia's test of multivariate kurtosis",
            name,
            "z",
            kurtosis,
            2 * normal_tail(abs(kurtosis)),
            sample=sample,
            # The statistic's bias is about p / √(2n) standard errors.
            caveat=_rejects_too_often(n, p, least=p * (p + 2) / 2),
        ),
    )


def _rejects_too_often(n: int, p: int, least: float) -> Message | None:
    """Mark the shapes where simulation finds over about 10% of normal samples rejected at 5%."""
    if p <= 8 or n >= least:
        return None
    return message(
        "With only {n} rows for {p} variables, the p-value of this test cannot be trusted.",
        n=n,
        p=p,
    )


def _affordable_rows(p: int) -> int:
    return int(max(_MOST_PRODUCTS / (p**3 / 3), math.sqrt(_MOST_PRODUCTS / p), 4 * p))


def _sum_of_cubed_products(white: Array) -> float:
    """Σ d(i,j)³ over all pairs of rows, which equals the sum of all squared third moments."""
    n, p = white.shape
    if 3 * n < p * p:
        blocks = (white[start : start + 128] @ white.T for start in range(0, n, 128))
        return float(sum(np.vdot(block * block, block) for block in blocks))
    # moments[a][b, c] is Σ z_a z_b z_c for b, c ≥ a; the other orders follow by symmetry.
    moments = [np.zeros((p - a, p - a)) for a in range(p)]
    step = max(512, _BLOCK_CELLS // 4 // p)
    for start in range(0, n, step):
        block = np.ascontiguousarray(white[start : start + step].T)
        for a in range(p):
            moments[a] += (block[a:] * block[a]) @ block[a:].T
    squares = [np.square(moment) for moment in moments]
    return float(sum(s[0, 0] + 3 * s[0, 1:].sum() + 3 * s[1:, 1:].sum() for s in squares))


@public
def hz_test(x: object, max_rows: int | None = 10_000, seed: int = DEFAULT_SEED) -> HTest:
    """Test multivariate normality as Henze and Zirkler (1990) do.

    Parameters
    ----------
    x : table or fit
    max_rows : int or None
        Test a seeded sample of this many rows if there are more, since the time grows with their
        square. None uses all rows.
    seed : int
        The seed of that sample.
    """
    table = rows_of(x)
    white, _ = white_sample(table, max_rows, seed)
    n, p = white.shape
    white *= math.sqrt(n / (n - 1))
    b2 = ((2 * p + 1) * n / 4) ** (2 / (p + 4)) / 2
    to_centre = np.exp(-b2 * _squared_lengths(white) / (2 + 2 * b2)).sum()
    # The statistic less 1, its diagonal terms: with many variables the rest is tiny beside them.
    excess = float(
        _kernel_sum(white * math.sqrt(b2)) / n
        - 2 * (1 + b2) ** (-p / 2) * to_centre
        + n * (1 + 2 * b2) ** (-p / 2)
    )
    return HTest(
        "Henze-Zirkler multivariate normality test",
        data_name(x),
        "HZ",
        1 + excess,
        _hz_p_value(excess, b2, p),
        sample=sample_record(n, len(table.values), seed),
        caveat=_rejects_too_often(n, p, least=2 * p),
    )


def _kernel_sum(rows: Array) -> float:
    """Σ exp(-|zi - zj|² / 2) over i ≠ j, a strip of the upper triangle at a time."""
    halves, ones = -_squared_lengths(rows)[:, None] / 2, np.ones((len(rows), 1))
    left, right = np.hstack([rows, halves, ones]), np.hstack([rows, ones, halves])
    total, step = 0.0, max(32, _BLOCK_CELLS // len(rows))
    for start in range(0, len(rows), step):
        strip = left[start : start + step] @ right[start:].T
        np.exp(strip, out=strip)
        total += np.triu(strip[:, :step], 1).sum() + strip[:, step:].sum()
    return 2 * total


def _hz_p_value(excess: float, b2: float, p: int) -> float:
    a, w = 1 + 2 * b2, (1 + b2) * (1 + 3 * b2)
    b4, b8, moment = b2**2, b2**4, p * (p + 2)
    deficit = a ** (-p / 2) * (1 + p * b2 / a + moment * b4 / (2 * a**2))
    variance = (
        2 * (1 + 4 * b2) ** (-p / 2)
        + 2 * a**-p * (1 + 2 * p * b4 / a**2 + 3 * moment * b8 / (4 * a**4))
        - 4 * w ** (-p / 2) * (1 + 3 * p * b4 / (2 * w) + moment * b8 / (2 * w**2))
    )
    log_variance = math.log1p(variance / (1 - deficit) ** 2)
    if log_variance <= 0:
        raise NotApplicableError(
            message("The Henze-Zirkler test cannot be computed for {p} variables.", p=p)
        )
    log_mean = math.log1p(-deficit) - log_variance / 2
    return normal_tail((math.log1p(excess) - log_mean) / math.sqrt(log_variance))


@public
def chisq_quantiles(x: object, max_rows: int | None = None, seed: int = DEFAULT_SEED) -> Frame:
    """Return the points of the chi-square Q-Q plot.

    Parameters
    ----------
    x : table or fit
    max_rows : int, optional
        Use a seeded sample of this many rows if there are more.
    seed : int
        The seed of that sample.

    Returns
    -------
    Frame
        By row, in ascending order: `theoretical`, the χ² quantile at R's `ppoints`, and `distance`,
        the squared Mahalanobis distance. `attrs` holds `df` and `sample`.
    """
    table = rows_of(x)
    white, positions = white_sample(table, max_rows, seed)
    n, p = white.shape
    distances = _squared_lengths(white)
    order = np.argsort(distances, kind="stable")
    offset = 3 / 8 if n <= 10 else 1 / 2
    tails = (np.arange(n, 0, -1) - offset) / (n + 1 - 2 * offset)
    points = Frame(
        {"theoretical": chisq_critical(tails, p), "distance": distances[order]},
        index=table.index[positions][order],
    )
    points.attrs.update(df=p, sample=sample_record(n, len(table.values), seed))
    return points


def white_sample(table: Table, most: int | None, seed: int) -> tuple[Array, slice | Array]:
    """Whiten at most `most` rows; also return their positions."""
    values, positions = sampled(table, most, seed)
    n, p = values.shape
    require_tall(n, p)
    # With p + 1 rows every whitened sample is the same regular simplex.
    require_rows(n, p + 2)
    return whiten(values, table.names), positions


def _squared_lengths(rows: Array) -> Array:
    return np.asarray(np.einsum("ij,ij->i", rows, rows))
