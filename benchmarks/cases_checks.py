"""Checks against R: the command, `compare`, and reading a saved fit. R makes the references."""

import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from pyarrow import csv

from benchmarks.harness import PRINCOMP, Case, Process, R, table
from princomp import compare, prcomp, princomp, readRDS
from princomp.testing import assert_matches_r

READ = "x <- data.table::fread('x.csv', data.table = FALSE)"
FIT = "(if (nrow(x) < ncol(x)) prcomp else princomp)(x)"
KEEP = "saveRDS(pc, 'fit.rds'); capture.output(summary(pc, loadings = TRUE), file = 'console.txt')"


def prepared(n: int, p: int) -> pd.DataFrame:
    x = pd.DataFrame(table(n, p).round(6), columns=[f"v{j}" for j in range(p)])
    csv.write_csv(pa.table(x), "x.csv")
    script = f"{READ}; pc <- {FIT}; {KEEP}"
    subprocess.run(["Rscript", "-e", script], check=True, capture_output=True)
    return x


def command(n: int, p: int, *reference: str) -> dict[str, Any]:
    """R's nearest counterpart is all.equal(), which knows nothing of signs, ties or causes."""
    prepared(n, p)
    peer = Process(["Rscript", "-e", f"{READ}; all.equal({FIT}, readRDS('fit.rds'))"])
    is_saved = reference == ("--against", "fit.rds")
    ours = {"ours": Process([*PRINCOMP, "check", "x.csv", *reference])}
    return ours | ({"R fread, all.equal": peer} if is_saved else {})


def in_python(n: int, p: int) -> dict[str, Any]:
    x = prepared(n, p)
    saved = readRDS("fit.rds")
    function = prcomp if n < p else princomp
    fit = function(x)
    x.iloc[n // 2, 0] += 0.01
    changed = function(x)
    return {
        "ours": lambda: compare(fit, saved),
        "ours, finding a changed cell": lambda: compare(changed, saved),
        "ours, assert_matches_r on the file": lambda: assert_matches_r(fit, "fit.rds"),
    }


def reading(n: int, p: int) -> dict[str, Any]:
    prepared(n, p)
    path = Path("fit.rds").resolve()
    return {"ours": lambda: readRDS(path), "R": R(f"readRDS('{path.as_posix()}')")}


def cases() -> Iterator[Case]:
    for n, p, large in ((50, 4, False), (100_000, 20, False), (1_000_000, 20, True)):
        size = f"{n:,}×{p}"
        for reference in (("--against", "fit.rds"), ("--against", "console.txt"), ("--live",)):
            name = f"check {' '.join(reference)} {size}"
            yield Case(name, partial(command, n, p, *reference), large=large)
        yield Case(f"compare {size}", partial(in_python, n, p), large=large)
        yield Case(f"readRDS of a fit {size}", partial(reading, n, p), large=large)
    yield Case("compare 100×20,000", partial(in_python, 100, 20_000), large=True)
    yield Case("check -o pdf 50×4", partial(command, 50, 4, "--against", "fit.rds", "-o", "c.pdf"))
