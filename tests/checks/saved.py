"""What R saved and printed for the checks, and the command run on it."""

import json

import pandas as pd
from click.testing import CliRunner

from princomp.cli import main
from tests.support import REFERENCE

STORED = REFERENCE / "checks"


def csv(name):
    return STORED / "data" / f"{name}.csv"


def rds(name):
    return STORED / "fits" / f"{name}.rds"


def wrong(name):
    return STORED / "wrong" / f"{name}.rds"


def printed(name):
    return next((STORED / "text").glob(f"{name}.*"))


def text(name):
    return printed(name).read_text(encoding="utf-8")


def frame(name):
    table = pd.read_csv(csv(name))
    return table.set_index("Unnamed: 0").rename_axis(None) if "Unnamed: 0" in table else table


def check(*arguments, **keywords):
    return CliRunner().invoke(main, ["check", *map(str, arguments)], **keywords)


def record(data, reference, *options):
    """The command's JSON, with each field's status and each cause by name."""
    result = check(data, "--against", reference, *options, "--json")
    found = json.loads(result.stdout)
    assert found["exit_status"] == result.exit_code
    statuses = {field["name"]: field["status"] for field in found["fields"]}
    return found | {"status": statuses, "cause": {c["name"]: c["text"] for c in found["causes"]}}


def differing(result):
    return [field.name for field in result.fields if field.status == "different"]
