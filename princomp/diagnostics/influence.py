"""How far the components turn when rows are left out."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from princomp.arguments import as_count, as_flag, public
from princomp.diagnostics.bootstrap import as_correlations
from princomp.diagnostics.dispersion import ZERO_EIGENVALUE, Array, require_rows
from princomp.diagnostics.inputs import dispersion_of, known_rows, rows_of_fit
from princomp.diagnostics.outlying import outliers
from princomp.diagnostics.projection import known_means
from princomp.diagnostics.spectrum import Spectrum
from princomp.errors import ArgumentError, NotApplicableError, quoted
from princomp.messages import message
from princomp.numerics import Moments
from princomp.rtext import Frame
from princomp.stats import Fit

_MOST_BY_DEFAULT = 20


@public
def outlier_influence(pc: Fit, k: int, rows: object = None, together: bool = False) -> Frame:
    """Refit without each of some rows, and measure how far the first k components turn.

    Parameters
    ----------
    pc : fit
    k : int
        How many components are kept.
    rows : labels, boolean mask or DataFrame, optional
        The rows to leave out. A DataFrame gives their values, for a fit that holds no rows. By
        default the outliers at the 95% level corrected for n: the worst 20, or all if `together`.
    together : bool
        Leave them all out at once, and return one line, "all".

    Returns
    -------
    Frame
        By row left out: `angle`, the largest principal angle between the two spaces of k
        components; the angle of each component, both in degrees; and the `share` of the variance
        that k components then have.
    """
    spectrum = Spectrum.of(pc)
    k, together = spectrum.count(as_count(k, "k")), as_flag(together, "together")
    if isinstance(rows, pd.DataFrame) and known_rows(pc.n_obs) <= len(pc.variables):
        rows = rows.index  # Wide data are refitted from their rows.
    if isinstance(rows, pd.DataFrame):
        table = rows_of_fit(pc, rows)
        labels, chosen, others = table.index, table.values, None
    else:
        table = rows_of_fit(pc, None)
        positions = _worst(pc, k, together) if rows is None else _positions(table.index, rows)
        labels, chosen = table.index[positions], table.values[positions]
        others = np.delete(table.values, positions, axis=0) if len(positions) else None
    lines = []
    if len(chosen):
        require_rows(known_rows(pc.n_obs), k + 1 + (len(chosen) if together else 1))
        kept = [chosen[:0]] if together else (np.delete(chosen, i, 0) for i in range(len(chosen)))
        lines = [_turn(spectrum, k, *refit) for refit in _refits(spectrum, chosen, others, kept, k)]
        labels = pd.Index(["all"]) if together else labels
    columns = ["angle", *spectrum.names[:k], "share"]
    return Frame(np.reshape(lines, (-1, k + 2)), index=labels, columns=columns)


def _worst(pc: Fit, k: int, together: bool) -> Array:
    found = outliers(pc, k, adjust=True)
    excess = found["t2"].to_numpy() / found.attrs["t2_limit"]
    if found.attrs["q_limit"]:
        excess = np.maximum(excess, found["q"].to_numpy() / found.attrs["q_limit"])
    flagged = np.flatnonzero(found["outlier"])
    worst = flagged[np.argsort(-excess[flagged], kind="stable")]
    return worst if together else worst[:_MOST_BY_DEFAULT]


def _positions(index: pd.Index, rows: object) -> Array:
    wanted = pd.Index(rows if pd.api.types.is_list_like(rows) else [rows])
    if pd.api.types.is_bool_dtype(wanted):
        if len(wanted) != len(index):
            raise ArgumentError(
                f"The mask 'rows' must have {len(index)} values, not {len(wanted)}."
            )
        return np.flatnonzero(wanted)
    if len(unknown := wanted[~wanted.isin(index)]):
        raise ArgumentError(f"The fit has no row labelled {quoted(unknown)}.")
    return np.asarray(index.get_indexer_for(wanted.unique()))


def _refits(
    spectrum: Spectrum, chosen: Array, others: Array | None, kept: Iterable[Array], k: int
) -> Iterator[tuple[Array, Array]]:
    """Decompose `others` with each set of `kept` rows put back."""
    pc = spectrum.fit
    if others is not None and len(others) <= others.shape[1]:
        for rows in kept:
            yield _decompose_rows(spectrum, np.vstack([others, rows]), k)
        return
    # Adding rows back is stable where subtracting a gross outlier is not, so subtract at most once.
    base = _without(pc, chosen) if others is None else Moments.of(others)
    for rows in kept:
        scatter = base.merge(Moments.of(rows)).scatter
        scatter = scatter / np.outer(pc.spreads, pc.spreads)
        values, vectors = np.linalg.eigh(
            as_correlations(scatter) if spectrum.fit.is_scaled else scatter
        )
        yield values[::-1], vectors[:, ::-1][:, :k]


def _decompose_rows(spectrum: Spectrum, rows: Array, k: int) -> tuple[Array, Array]:
    rows -= rows[0].copy()
    rows -= rows.mean(axis=0)
    spreads = np.linalg.norm(rows, axis=0) if spectrum.fit.is_scaled else spectrum.fit.spreads
    rows /= np.where(spreads > 0, spreads, 1)
    values, vectors = np.linalg.eigh(rows @ rows.T)
    return values[::-1], np.linalg.qr(rows.T @ vectors[:, ::-1][:, :k])[0]


def _without(pc: Fit, chosen: Array) -> Moments:
    """Take rows out of the fit's moments."""
    n, part = known_rows(pc.n_obs), Moments.of(chosen)
    require_rows(n, part.n + 2)
    whole, gap = dispersion_of(pc).covariance * (n - 1), known_means(pc) - part.mean
    scatter = whole - part.scatter - np.outer(gap, gap) * (n * part.n / (n - part.n))
    if (np.diag(scatter) < 1e-10 * np.diag(whole)).any():
        raise NotApplicableError(
            message(
                "These rows hold nearly all of a variable's variance, so their influence cannot be "
                "found without the other rows."
            )
        )
    return Moments(n - part.n, known_means(pc), gap * (part.n / (n - part.n)), scatter)


def _turn(spectrum: Spectrum, k: int, values: Array, axes: Array) -> list[float]:
    if values[k - 1] <= 0 or (spectrum.fit.is_scaled and values[k - 1] < ZERO_EIGENVALUE):
        raise NotApplicableError(
            message("Without these rows, the data vary in fewer dimensions than are kept.")
        )
    before = spectrum.fit.vectors[:, :k]
    cosines = before.T @ axes
    # Sines resolve the small angles that cosines round to zero.
    sine = np.linalg.norm(axes - before @ cosines, 2)
    space = np.arctan2(sine, np.linalg.norm(cosines, -2))
    own = np.diag(cosines)
    each = np.arctan2(np.linalg.norm(axes - before * own, axis=0), np.abs(own))
    angles = np.degrees([space, *each]).round(10)
    return [*angles, min(1, values[:k].sum() / values.sum())]
