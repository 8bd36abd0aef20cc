"""Compare seeded random tables with the R on PATH: python -m tests.live_r [--tables N]."""

import argparse
import difflib
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.oracle import OPERATIONS, assert_same_fit, check, frame_of, run
from tests.support import REFERENCE

NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]\d+)?")
BATCH = 100


def last_place(text):
    mantissa, _, exponent = text.partition("e")
    return 10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2]))


def differs_in_last_digit(ours, theirs):
    """Same layout, and each number within one unit of its last digit: a tie broken otherwise."""
    if NUMBER.sub("0", ours) != NUMBER.sub("0", theirs):
        return False
    pairs = zip(NUMBER.findall(ours), NUMBER.findall(theirs), strict=True)
    return all(abs(float(a) - float(b)) < 1.5 * last_place(b) for a, b in pairs)


def differs_in_signs(operation, answer, frame):
    """A prcomp fit that is equal but for whole components flipped, as between builds of R."""
    if not operation["py"].startswith("prcomp(") or "error" in answer:
        return False
    try:
        assert_same_fit(run(operation["py"], "fit", D=frame), answer["value"], any_signs=True)
    except AssertionError:
        return False
    return True


def verdict(operation, answer, frame):
    try:
        check(operation["py"], operation["kind"], answer, D=frame)
    except BaseException as error:  # pytest.raises fails with a BaseException.
        if isinstance(error, KeyboardInterrupt):
            raise
        if isinstance(error, AssertionError) and differs_in_signs(operation, answer, frame):
            return "prcomp sign", ""
        if (
            operation["kind"] != "text"
            or "error" in answer
            or not isinstance(error, AssertionError)
        ):
            return "different", f"{type(error).__name__}: {error} {answer.get('error', '')}"[:600]
        ours, theirs = run(operation["py"], "text", D=frame), answer["value"]
        lines = difflib.unified_diff(
            theirs.splitlines(), ours.splitlines(), "R", "ours", n=0, lineterm=""
        )
        kind = "last digit" if differs_in_last_digit(ours, theirs) else "different"
        return kind, "\n".join(list(lines)[2:14])
    return "equal", ""


def tables(first, count):
    for start in range(first, first + count, BATCH):
        with tempfile.TemporaryDirectory() as folder:
            command = [
                "Rscript",
                "random.R",
                str(start),
                str(min(BATCH, first + count - start)),
                folder,
            ]
            subprocess.run(command, cwd=REFERENCE / "core", check=True)
            for path in sorted(Path(folder).iterdir()):
                yield path.stem, json.loads(path.read_text(encoding="utf-8"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1, help="of the first table")
    arguments = parser.parse_args()
    counts = Counter()
    for seed, table in tables(arguments.seed, arguments.tables):
        frame = frame_of(table)
        for name, answer in table["answers"].items():
            kind, detail = verdict(OPERATIONS[name], answer, frame)
            counts[kind] += 1
            if kind != "equal":
                print(f"== {kind}: {name}, seed {seed}, shape {frame.shape}\n{detail}")
    print(", ".join(f"{count} {kind}" for kind, count in counts.most_common()))
    return 1 if counts["different"] or not counts else 0


if __name__ == "__main__":
    sys.exit(main())
