"""Reading and writing files, and `princomp summary` from a file to its printed text."""

import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

import pandas as pd
import pyarrow as pa
from pyarrow import csv, parquet

from benchmarks.harness import PRINCOMP, Case, Process, R, table
from princomp import data, load, read_csv, read_csv2, read_data, read_table, readRDS, write_csv

SUMMARY = "print(summary(princomp(x), loadings = TRUE))"
PANDAS = "import pandas, sklearn.decomposition as d; d.PCA().fit(pandas.{}).components_"
MILLION = 1_000_000


def frame(n: int, p: int, seed: int = 0) -> pd.DataFrame:
    return pd.DataFrame(table(n, p, seed), columns=[f"v{j}" for j in range(p)])


def save_in_parts(writer: Any, path: str, n: int, p: int) -> None:
    tables = (pa.table(frame(min(n, MILLION), p, seed)) for seed in range(max(n // MILLION, 1)))
    with writer(path, (first := next(tables)).schema) as file:
        file.write_table(first)
        for part in tables:
            file.write_table(part)


def summary_of_csv(n: int, p: int, *, with_read_csv: bool = True) -> dict[str, Any]:
    save_in_parts(csv.CSVWriter, "x.csv", n, p)
    peers = {
        "R fread": Process(["Rscript", "-e", f"x <- data.table::fread('x.csv'); {SUMMARY}"]),
        "pandas, scikit-learn": Process([sys.executable, "-c", PANDAS.format("read_csv('x.csv')")]),
    }
    if with_read_csv:
        peers["R read.csv"] = Process(["Rscript", "-e", f"x <- read.csv('x.csv'); {SUMMARY}"])
    return {"ours": Process([*PRINCOMP, "summary", "x.csv"]), **(peers if n <= MILLION else {})}


def summary_of_parquet(n: int, p: int) -> dict[str, Any]:
    save_in_parts(parquet.ParquetWriter, "x.parquet", n, p)
    peer = Process([sys.executable, "-c", PANDAS.format("read_parquet('x.parquet')")])
    peers = {"pandas, scikit-learn": peer} if n <= MILLION else {}
    return {"ours": Process([*PRINCOMP, "summary", "x.parquet"]), **peers}


def summary_with_scores(n: int, p: int) -> dict[str, Any]:
    save_in_parts(csv.CSVWriter, "x.csv", n, p)
    peer = "library(data.table); fwrite(princomp(fread('x.csv'))$scores, 's.csv')"
    return {
        "ours": Process([*PRINCOMP, "summary", "x.csv", "--scores", "s.csv"]),
        "R fread, fwrite": Process(["Rscript", "-e", peer]),
    }


def text_reader(read: Any, sep: str, dec: str, n: int, p: int) -> dict[str, Any]:
    frame(n, p).round(6).to_csv("x.txt", sep=sep, decimal=dec, index=False)
    return {
        "ours": lambda: read("x.txt", header=True),
        "ours, read_data": lambda: read_data("x.txt", quiet=True),
        "R": R(f"{read.__name__.replace('_', '.')}('x.txt', header = TRUE)"),
        "pandas": lambda: pd.read_csv("x.txt", sep=sep, decimal=dec),
    }


def workbook(n: int, p: int) -> dict[str, Any]:
    frame(n, p).to_excel("x.xlsx", index=False)
    return {
        "ours": lambda: read_data("x.xlsx", quiet=True),
        "pandas, calamine": lambda: pd.read_excel("x.xlsx", engine="calamine"),
    }


def r_files(n: int, p: int) -> dict[str, Any]:
    save = "x <- as.data.frame(x); saveRDS(x, 'x.rds'); save(x, file = 'x.RData')"
    R("NULL", setup=save, x=table(n, p)).measure()
    return {
        "ours": lambda: readRDS("x.rds"),
        "ours, load": lambda: load("x.RData"),
        "R": R("readRDS('x.rds')"),
    }


def writer(n: int, p: int) -> dict[str, Any]:
    x = frame(n, p)
    return {
        "ours": lambda: write_csv(x, "x.csv"),
        "R": R("write.csv(x, 'x.csv')", setup="x <- as.data.frame(x)", x=x),
        "pandas": lambda: x.to_csv("x.csv"),
    }


def built_in() -> dict[str, Any]:
    return {"ours": lambda: data("iris"), "R": R("data(iris)")}


def cases() -> Iterator[Case]:
    yield Case("summary command, CSV 50×4", partial(summary_of_csv, 50, 4))
    quick = partial(summary_of_csv, MILLION, 20, with_read_csv=False)
    yield Case("summary command, CSV 1,000,000×20", quick)
    yield Case("summary command, Parquet 1,000,000×20", partial(summary_of_parquet, MILLION, 20))
    for name, contenders in {
        "CSV 1,000,000×20, with read.csv": partial(summary_of_csv, MILLION, 20),
        "CSV 1,000,000×20, with --scores": partial(summary_with_scores, MILLION, 20),
        "CSV 10,000,000×20": partial(summary_of_csv, 10 * MILLION, 20),
        "Parquet 10,000,000×20": partial(summary_of_parquet, 10 * MILLION, 20),
    }.items():
        yield Case(f"summary command, {name}", contenders, large=True)
    for n, p in ((50, 4), (20_000, 20)):
        for read, sep, dec in ((read_csv, ",", "."), (read_csv2, ";", ","), (read_table, " ", ".")):
            yield Case(f"{read.__name__} {n:,}×{p}", partial(text_reader, read, sep, dec, n, p))
        yield Case(f"readRDS {n:,}×{p}", partial(r_files, n, p))
        yield Case(f"write_csv {n:,}×{p}", partial(writer, n, p))
    yield Case("read_data, xlsx 5,000×20", partial(workbook, 5_000, 20))
    yield Case("data iris", built_in)
