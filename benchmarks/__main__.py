"""Time us beside the peers and print Markdown tables. A ratio above 1 means that we are faster."""

import argparse
import contextlib
import importlib
import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import Case, Timing, measure


def shown(timing: Timing) -> str:
    seconds = timing.seconds
    text = f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1e3:.3g} ms"
    return text if timing.megabytes is None else f"{text}, {timing.megabytes:,.0f} MB"


def row(case: Case) -> str:
    ours, peers = {}, []
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, contender in case.contenders().items():
            if name.startswith("ours"):
                ours[name] = measure(contender, memory=not ours)
                continue
            try:
                timing = measure(contender, memory=False)
            except (OSError, ImportError, subprocess.CalledProcessError) as error:
                print(f"{name}: {getattr(error, 'stderr', None) or error}", file=sys.stderr)
                peers.append(f"{name} failed")
            else:
                ratio = timing.seconds / next(iter(ours.values())).seconds
                peers.append(f"{name} **{ratio:.{1 if ratio < 10 else 0}f}×** ({shown(timing)})")
    times = (
        f"{name.removeprefix('ours').strip(', ')} {shown(t)}".strip() for name, t in ours.items()
    )
    return f"| {case.name} | {'; '.join(times)} | {'; '.join(peers)} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help="run only cases whose area or name holds one")
    parser.add_argument("--large", action="store_true", help="run the tenfold sizes instead")
    arguments = parser.parse_args()
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for path in sorted(Path(__file__).parent.glob("cases_*.py")):
        area = path.stem.removeprefix("cases_")
        cases = [
            case
            for case in importlib.import_module(f"benchmarks.{path.stem}").cases()
            if case.large == arguments.large
            and any(part == area or part in case.name for part in arguments.parts or [area])
        ]
        if cases:
            print(f"\n### {area.capitalize()}\n\n| Case | Ours | Peers |\n|---|---|---|")
        for case in cases:
            print(row(case), flush=True)


if __name__ == "__main__":
    main()
