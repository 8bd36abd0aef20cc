"""Timing a Python call, an R expression or a whole process."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

PRINCOMP = [sys.executable, "-m", "princomp"]
BUDGET = 1.0  # Seconds of repeats for each contender.
# After its first turn, a case gets up to so many seconds and so many turns more.
MORE_TURNS_OF_PROCESSES, MORE_TURNS_OF_CALLS = (70, 9), (25, 2)
# BLAS threads spin for a while after a call, which would be charged to the next contender.
SETTLE = 0.2

# The median of batches, as for Python: see time_call.
R_TIMER = """
once <- function(times) {
  start <- Sys.time()
  for (i in seq_len(times)) run()
  as.double(Sys.time() - start, units = "secs") / times
}
first <- once(1)
if (first < 5) first <- once(1)
batch <- max(1, floor(0.02 / first))
rounds <- min(25, max(floor(%f / (first * batch)), 4 * (first < 2)))
cat("\\n", median(c(first, vapply(seq_len(rounds), function(i) once(batch), 0))))
"""


class Timing(NamedTuple):
    seconds: float
    megabytes: float | None = None


class Case(NamedTuple):
    """`contenders` builds the data. Those whose name starts with "ours" are ours."""

    name: str
    contenders: Callable[[], Mapping[str, Any]]
    large: bool = False


def table(n: int, p: int, seed: int = 0) -> np.ndarray:
    """Seeded normal data with three common factors, unequal spreads and means away from zero."""
    rng = np.random.default_rng(seed)
    x = rng.standard_normal((n, p))
    weights = rng.standard_normal((3, p))
    for block in np.array_split(x, n // 100_000 + 1):
        block += rng.standard_normal((len(block), 3)) @ weights
    x *= rng.uniform(0.5, 5, p)
    x += rng.uniform(-50, 50, p)
    return x


class R:
    """An expression, timed inside the Rscript on PATH. Keyword arrays become its variables."""

    def __init__(self, code: str, setup: str = "", **arrays: Any) -> None:
        self.code, self.setup, self.arrays = code, setup, arrays

    def measure(self) -> Timing:
        with tempfile.TemporaryDirectory() as folder:
            lines = []
            for name, array in self.arrays.items():
                values, path = np.asarray(array, dtype=float), Path(folder, name)
                path.write_bytes(values.tobytes(order="F"))
                lines.append(f'{name} <- readBin("{path.as_posix()}", "double", {values.size})')
                lines += [f"dim({name}) <- c{values.shape}"] * (values.ndim == 2)
            lines += [self.setup, f"run <- function() {{{self.code}}}", R_TIMER % BUDGET]
            script = Path(folder, "time.R")
            script.write_text("\n".join(lines), encoding="utf-8")
            own = os.environ.get("MISSMDA_RSCRIPT") if "missMDA" in self.code else None
            command = [own or shutil.which("Rscript") or "Rscript", str(script)]
            done = subprocess.run(command, capture_output=True, text=True, check=True)
        return Timing(float(done.stdout.split()[-1]))


@dataclass
class Process:
    """A command, timed from start to exit, with its peak resident memory."""

    command: Sequence[str]

    def measure(self) -> Timing:
        # A child starts with its parent's peak memory, so a small process starts the command.
        starter = [sys.executable, "-S", str(Path(__file__).with_name("starter.py"))]
        command = [*starter, *map(os.fspath, self.command)]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        return Timing(*map(float, done.stdout.split()))


def time_call(function: Callable[[], object], memory: bool) -> Timing:
    """The median of batches of about 20 ms after a warm-up; and the peak allocated, if asked."""

    def once(times: int) -> float:
        start = time.perf_counter()
        for _ in range(times):
            function()
        return (time.perf_counter() - start) / times

    first = once(1)
    if first < 5:
        first = once(1)
    batch = max(1, int(0.02 / first))
    rounds = min(25, max(int(BUDGET / (first * batch)), 4 * (first < 2)))
    seconds = statistics.median([first, *(once(batch) for _ in range(rounds))])
    if not memory or not 0.02 < seconds < 5:
        return Timing(seconds)
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Timing(seconds, peak / 1e6)


def in_turns(contenders: Mapping[str, Any]) -> dict[str, Timing]:
    """Time the contenders in turns, and keep each one's best: a shared machine has slow spells.

    A peer that cannot run is left out, with its error on standard error.
    """
    best: dict[str, Timing] = {}
    start = time.perf_counter()
    for name, contender in contenders.items():
        try:
            best[name] = measure(contender, memory=not best)
        except (OSError, ImportError, subprocess.CalledProcessError) as error:
            if name.startswith("ours"):
                raise
            print(f"{name}: {getattr(error, 'stderr', None) or error}", file=sys.stderr)
    is_process = isinstance(next(iter(contenders.values())), Process)
    seconds, most = MORE_TURNS_OF_PROCESSES if is_process else MORE_TURNS_OF_CALLS
    for _ in range(min(most, int(seconds / (time.perf_counter() - start)))):
        for name, timing in best.items():
            again = measure(contenders[name], memory=False).seconds
            best[name] = timing._replace(seconds=min(timing.seconds, again))
    return best


def measure(contender: Any, memory: bool) -> Timing:
    time.sleep(SETTLE)
    return contender.measure() if hasattr(contender, "measure") else time_call(contender, memory)
