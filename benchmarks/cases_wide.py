"""The commands on very wide tables, and a report's memory on each side of the streaming limit."""

from functools import partial

import numpy as np
import pyarrow as pa
from pyarrow import csv, parquet

from benchmarks.harness import PRINCOMP, Case, Process, table
from princomp.readers.reading import LARGEST_IN_MEMORY

EXTRAS = ["--group", "g", "--response", "y"]
WITHOUT = ["--exclude", "g,y"]


def saved(values, name="x.csv"):
    """Write the values with a group and a response."""
    n, p = values.shape
    columns = {f"v{j + 1}": values[:, j].round(4) for j in range(p)}
    columns["g"] = np.array(["a", "b", "c"])[np.arange(n) % 3]
    columns["y"] = (values[:, 0] + np.random.default_rng(1).standard_normal(n)).round(4)
    (csv.write_csv if name.endswith("csv") else parquet.write_table)(pa.table(columns), name)
    return name


def report(name, *options):
    return Process([*PRINCOMP, "report", name, *options, "-o", "ours.html"])


def square(n, p, is_noise, options):
    name = saved(np.random.default_rng(0).standard_normal((n, p)) if is_noise else table(n, p))
    return {
        "ours": report(name, *options),
        "summary": Process([*PRINCOMP, "summary", name, *WITHOUT]),
    }


def flat(n, p, is_spectrum):
    values = table(n, p).cumsum(axis=1) / 1000 if is_spectrum else table(n, p)
    names = [f"{400 + j / 100:.2f}" if is_spectrum else f"v{j + 1}" for j in range(p)]
    rows = np.column_stack([values, np.arange(n) ** 2 + 0.5])
    np.savetxt("x.csv", rows, "%.4f", ",", header=",".join([*names, "y"]), comments="")
    return {
        "ours, report": report("x.csv", "--response", "y"),
        "ours, summary": Process([*PRINCOMP, "summary", "x.csv", "--exclude", "y"]),
    }


def tall(n, name):
    return {"ours": report(saved(table(n, 20), name), *EXTRAS)}


def cases():
    yield Case("report 4,000×2,500, noise", partial(square, 4000, 2500, True, WITHOUT))
    yield Case(
        "report 4,000×2,500, --cor --group --response",
        partial(square, 4000, 2500, False, ["--cor", *EXTRAS]),
    )
    yield Case("report 5,000×3,000", partial(square, 5000, 3000, False, WITHOUT))
    yield Case("4×499,000, with a response", partial(flat, 4, 499_000, False))
    yield Case("4×499,000 spectra, with a response", partial(flat, 4, 499_000, True))
    for share in (0.97, 1.03):
        n = round(int(share * LARGEST_IN_MEMORY / 21), -4)
        for kind in ("csv", "parquet"):
            yield Case(
                f"report {n:,}×20, {kind}, --group --response", partial(tall, n, f"x.{kind}")
            )
