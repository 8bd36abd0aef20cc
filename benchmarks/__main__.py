"""Time us beside the peers and print Markdown tables. A ratio above 1 means that we are faster."""

import argparse
import contextlib
import importlib
import os
import platform
import tempfile
from pathlib import Path

from benchmarks.harness import Case, Timing, in_turns


def shown(timing: Timing) -> str:
    seconds = timing.seconds
    text = f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1e3:.3g} ms"
    return text if timing.megabytes is None else f"{text}, {timing.megabytes:,.0f} MB"


def row(case: Case) -> str:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        timings = in_turns(contenders := case.contenders())
    ours = {name: timing for name, timing in timings.items() if name.startswith("ours")}
    first = next(iter(ours.values())).seconds

    def beside(name: str) -> str:
        if name not in timings:
            return f"{name} failed"
        ratio = timings[name].seconds / first
        return f"{name} **{ratio:.{2 if ratio < 10 else 0}f}×** ({shown(timings[name])})"

    peers = [beside(name) for name in contenders if name not in ours]
    times = (
        f"{name.removeprefix('ours').strip(', ')} {shown(t)}".strip() for name, t in ours.items()
    )
    return f"| {case.name} | {'; '.join(times)} | {'; '.join(peers)} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help="run only these areas, or cases with such a name")
    parser.add_argument("--large", action="store_true", help="run the tenfold sizes instead")
    arguments = parser.parse_args()
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    areas = sorted(x.stem.removeprefix("cases_") for x in Path(__file__).parent.glob("cases_*.py"))
    parts = arguments.parts or areas
    for area in areas:
        cases = [
            case
            for case in importlib.import_module(f"benchmarks.cases_{area}").cases()
            if case.large == arguments.large
            and any(part == area if part in areas else part in case.name for part in parts)
        ]
        if cases:
            print(f"\n### {area.capitalize()}\n\n| Case | Ours | Peers |\n|---|---|---|")
        for case in cases:
            print(row(case), flush=True)


if __name__ == "__main__":
    main()
