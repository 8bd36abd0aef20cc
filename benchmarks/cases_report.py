"""Reports as whole processes, beside R Markdown; in a running session; in batches; on big files."""

import shlex
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow import csv

from benchmarks.harness import PRINCOMP, Case, Process, table
from princomp import data, princomp, report

PEER = Path(__file__).with_name("lab.Rmd")
BLOCK = 1_000_000
# R draws a mark for each row, which takes minutes past this.
MOST_ROWS_IN_R = 10_000


def saved(name: str, n: int, p: int, seed: int = 0) -> str:
    """Write a CSV file block by block. Every block has the same rows, which costs no less."""
    values = table(min(n, BLOCK), p, seed).round(4)
    block = pa.table({f"v{j + 1}": values[:, j] for j in range(p)})
    with csv.CSVWriter(name, block.schema) as writer:
        for _ in range(max(1, n // BLOCK)):
            writer.write(block)
    return name


def knitted(output: str, *shares: list[str]) -> Process:
    """R Markdown's reports on the files. Each share of them has an R process of its own."""
    kind, commands = "word" if output == "docx" else output, []
    for number, files in enumerate(shares):
        source = shutil.copy(PEER, f"lab{number}.Rmd")
        render = f'rmarkdown::render("{source}", "{kind}_document", params = list(file = f))'
        names = ", ".join(f'"{name}"' for name in files)
        commands.append(["Rscript", "-e", f"for (f in c({names})) {render}"])
    if len(commands) == 1:
        return Process(commands[0])
    first, second = map(shlex.join, commands)
    return Process(["sh", "-c", f"{first} & {second} && wait $!"])


def from_file(n: int, p: int, output: str, *options: str) -> dict[str, Any]:
    name = saved("x.csv", n, p)
    ours = Process([*PRINCOMP, "report", name, "--cor", "-o", f"ours.{output}", *options])
    has_peer = p < n <= MOST_ROWS_IN_R and not options
    return {"ours": ours} | ({"R Markdown": knitted(output, [name])} if has_peer else {})


def in_session(output: str) -> dict[str, Any]:
    return {"ours": partial(report, princomp(data("USArrests"), cor=True), f"ours.{output}")}


def batch(count: int) -> dict[str, Any]:
    files = [saved(f"{i}.csv", 30, 7, seed=i) for i in range(count)]
    command = [*PRINCOMP, "report", *files, "--cor", "--out-dir", "reports"]
    return {"ours": Process(command), "R Markdown": knitted("pdf", files[::2], files[1::2])}


def cases() -> Iterator[Case]:
    yield Case("--help", lambda: {"ours": Process([*PRINCOMP, "--help"])})
    for output in ("html", "pdf", "docx"):
        yield Case(f"report 30×7, {output}", partial(from_file, 30, 7, output))
        yield Case(f"report 1,800×9, {output}", partial(from_file, 1800, 9, output))
        yield Case(f"report() in a session, {output}", partial(in_session, output))
    yield Case("report 30×7 --brief, pdf", partial(from_file, 30, 7, "pdf", "--brief"))
    yield Case("report 100,000×9, exported", partial(from_file, 100_000, 9, "html", "--export=e"))
    yield Case("report 90×5,000, exported", partial(from_file, 90, 5000, "html", "--export=e"))
    yield Case("report 12×400, pdf", partial(from_file, 12, 400, "pdf"))
    yield Case("report --out-dir, 30 files 30×7, pdf", partial(batch, 30))
    yield Case("report 1,000,000×20, pdf", partial(from_file, 1_000_000, 20, "pdf"))
    yield Case("report 10,000,000×20, pdf", partial(from_file, 10_000_000, 20, "pdf"), large=True)
