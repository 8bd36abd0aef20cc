"""The mergeable accumulator of means and cross-products behind arrays, chunks and partitions."""

from dataclasses import dataclass

import numpy as np

from princomp.numerics.blocks import BLOCK_CELLS, Blocks, Floats, Rows, over_blocks

_SAMPLE_ROWS = 256
# R sums in extended precision. On small tables we do too: the last bit can decide a printed digit.
EXTENDED_CELLS = 1 << 13


@dataclass(frozen=True)
class Moments:
    """The count, mean and centred cross-products of some rows.

    The mean is held as `origin + offset`, so that merging loses nothing on data far from zero.
    A missing or infinite value makes the entries of its column NaN.
    """

    n: int
    origin: Floats
    offset: Floats
    scatter: Floats

    @classmethod
    def of(cls, x: Rows) -> "Moments":
        n, p = x.shape
        if not n:
            return cls(0, np.zeros(p), np.zeros(p), np.zeros((p, p)))
        with np.errstate(all="ignore"):
            if x.size <= BLOCK_CELLS:
                origin, centred = centre(np.asarray(x, dtype=float))
                sums, products = np.ones(n) @ centred, centred.T @ centred
            else:
                near = _origin(x)
                origin = np.zeros(p) if near is None else near
                (sums, products), *others = over_blocks(x, near, _sums_and_products)
                for more_sums, more_products in others:
                    sums += more_sums
                    products += more_products
            root = sums / n**0.5
            products -= root[:, None] * root
        return cls(n, origin, sums / n, products)

    @property
    def mean(self) -> Floats:
        return self.origin + self.offset

    def merge(self, other: "Moments") -> "Moments":
        """The moments of both sets of rows together."""
        if not self.n or not other.n:
            return self if self.n else other
        n = self.n + other.n
        with np.errstate(all="ignore"):
            gap = (other.origin - self.origin) + (other.offset - self.offset)
            scatter = self.scatter + other.scatter + np.outer(gap, gap) * (self.n * other.n / n)
            return Moments(n, self.origin, self.offset + gap * (other.n / n), scatter)

    def products_about(self, point: Floats) -> Floats:
        """The cross-products of the rows less `point`."""
        gap = (self.origin - point) + self.offset
        return self.scatter + np.outer(gap, gap) * self.n

    def covariance(self, ddof: int = 1) -> Floats:
        """The covariance matrix with divisor `n - ddof`."""
        return self.scatter / (self.n - ddof if self.n > ddof else np.nan)


def centre(x: Floats) -> tuple[Floats, Floats]:
    """The column means to working precision, and `x` less them. Constants give exact zeros."""
    ones = np.full(len(x), 1 / len(x))
    rough = ones @ x
    centred = x - rough
    mean = rough + ones @ centred
    return mean, np.subtract(x, mean, out=centred)


def column_means(x: Rows, skip_missing: bool = False) -> Floats:
    """The mean of each column; NaN where it has no values."""
    sums, counts = column_sums(x, skip_missing)
    with np.errstate(all="ignore"):
        return np.asarray(sums / counts, dtype=float)


def column_sums(x: Rows, skip_missing: bool = False) -> tuple[Floats, Floats]:
    """The sum of each column, in extended precision, and the number of values in it."""

    def add_up(blocks: Blocks) -> tuple[Floats, Floats]:
        sums, counts = np.zeros(x.shape[1], dtype=np.longdouble), np.zeros(x.shape[1])
        for _, block in blocks:
            counts += len(block)
            if skip_missing and (missing := np.isnan(block)).any():
                block = np.where(missing, 0, block)
                counts -= missing.sum(axis=0)
            if x.size <= EXTENDED_CELLS:
                sums += np.ascontiguousarray(block).sum(axis=0, dtype=np.longdouble)
            else:
                sums += np.ones(len(block)) @ block
        return sums, counts  # type: ignore[return-value]

    sums, counts = zip(*over_blocks(x, None, add_up), strict=True)
    return sum(sums[1:], sums[0]), sum(counts[1:], counts[0])


def running_sum(values: Floats) -> Floats:
    """Cumulative sums, in extended precision."""
    return values.cumsum(dtype=np.longdouble).astype(float)


def _origin(x: Rows) -> Floats | None:
    """A point near the mean, or None where zero is near enough to cost less than one digit."""
    mean, centred = centre(np.asarray(x[:: max(x.shape[0] // _SAMPLE_ROWS, 1)], dtype=float))
    # The median, as one outlier in the sample would overstate the spread of all the rows.
    spread = np.sort(np.abs(centred[:: max(len(centred) // 32, 1)]), axis=0)
    return None if (np.abs(mean) <= 2 * spread[len(spread) // 2]).all() else mean


def _sums_and_products(blocks: Blocks) -> tuple[Floats, Floats]:
    _, block = next(blocks)
    ones = np.ones(len(block))
    sums, products = ones @ block, block.T @ block
    for _, block in blocks:
        sums += ones[: len(block)] @ block
        products += block.T @ block
    return sums, products
