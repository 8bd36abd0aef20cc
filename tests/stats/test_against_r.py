import numpy as np
import pytest

from princomp import cor, data, prcomp, princomp
from tests.oracle import OPERATIONS, assert_same_fit, check, frame_of, records
from tests.support import REFERENCE, assert_close, stored

TABLES = sorted(path.stem for path in (REFERENCE / "core" / "tables").glob("*.json"))
GRID = [(table, name) for table in TABLES for name in stored(f"core/tables/{table}")["answers"]]
CASES = records("cases.dcf")


def test_every_operation_has_stored_answers():
    assert {name for _, name in GRID} == set(OPERATIONS)


@pytest.mark.parametrize(("table", "name"), GRID)
def test_operation(table, name):
    table, operation = stored(f"core/tables/{table}"), OPERATIONS[name]
    check(operation["py"], operation["kind"], table["answers"][name], D=frame_of(table))


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    sets = {each: data(each) for each in ("USArrests", "iris", "mtcars", "swiss", "airquality")}
    check(CASES[name]["py"], "text", stored("core/cases")[name], **sets)


def lattice(n, p):
    i, j = np.arange(1, n + 1)[:, None], np.arange(1, p + 1)
    return (i * i * 7 + i * j * 13 + (i + j) ** 2 * j) % 10007


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("shape", ["tall", "wide"])
def test_fast_prcomp_routes_keep_numbers_and_signs(shape, order):
    expected = stored("core/large")[shape]
    x = np.asarray(lattice(*expected["shape"]), order=order)
    assert_same_fit(prcomp(x, rank=3), expected["prcomp"])
    assert_same_fit(prcomp(x, scale=True, rank=3), expected["scaled"])


def test_blocked_routes():
    expected = stored("core/large")["tall"]
    x = lattice(*expected["shape"])
    assert_same_fit(princomp(x, cor=True), expected["princomp"])
    assert_close(cor(x[:900, :4] // 100, method="kendall"), expected["kendall"])
    assert_close(cor(x // 100, method="spearman"), expected["spearman"])
    assert_close(cor(np.where(x % 11 == 0, np.nan, x), use="pairwise"), expected["pairwise"])
