import numpy as np
import pytest

from princomp.errors import ArgumentError, DataError, LimitError, NotApplicableError
from princomp.rtext import options
from princomp.stats import cmdscale, dist, prcomp
from tests.diagnostics.examples import frame, normal, table
from tests.support import assert_close, stored

pytestmark = pytest.mark.filterwarnings("error")
R = stored("diagnostics/dist")


def assert_close_but_for_signs(actual, expected):
    actual, expected = np.asarray(actual), np.asarray(expected)
    assert_close(actual * np.sign((actual * expected).sum(axis=0)), expected)


@pytest.mark.parametrize("name", R)
def test_dist_equals_r(name):
    r, x = R[name], frame(R[name])
    for method, expected in r["distances"].items():
        assert_close(dist(x, method, p=3), expected)
    assert str(dist(x)) == r["text"]
    assert str(dist(x, diag=True)) == r["diag"]
    assert str(dist(x, upper=True)) == r["upper"]
    assert dist(x).r_text(diag=True, upper=True) == r["both"]
    assert dist(x).r_text(3) == r["digits"]
    with options(max_print=22):
        assert str(dist(x)) == r["cut"]


@pytest.mark.parametrize("r", stored("diagnostics/cmdscale"))
def test_cmdscale_equals_r(r):
    d = frame(r["d"])
    found = cmdscale(d, r["k"], eig=True, add=r["add"], x_ret=True)
    assert_close_but_for_signs(found.points, r["points"])
    assert found.points.index.equals(d.index)
    for name in ("eig", "x", "ac", "GOF"):
        assert_close(found[name], r[name])


@pytest.mark.parametrize("x", [table("USArrests"), normal(400, 5)])
def test_euclidean_distances_give_the_principal_components(x):
    d = dist(x)
    assert_close_but_for_signs(cmdscale(d, 3), prcomp(x).x.iloc[:, :3])
    assert_close(cmdscale(d.as_matrix(), 3), cmdscale(d, 3))


def test_flat_dimensions_are_zero_and_negative_ones_left_out():
    assert not cmdscale(dist([1, 2, 4, 8]), 3).iloc[:, 1:].to_numpy().any()
    cities = stored("diagnostics/cmdscale")[2]
    positive = np.count_nonzero(np.array(cities["eig"]) > 1)
    assert cmdscale(frame(cities["d"]), 9).shape == (10, positive)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: dist([1, 2], "ma"), ArgumentError, "invalid distance method"),
        (lambda: dist([1, 2], "minkowski", p=0), ArgumentError, "invalid p"),
        (lambda: dist([1, np.inf]), DataError, "infinite"),
        (lambda: dist(np.zeros(100_000)), LimitError, "30,000"),
        (lambda: cmdscale(dist([1, 2, 3]), 3), ArgumentError, "n - 1"),
        (lambda: cmdscale(dist([1, np.nan, 3])), DataError, "NA values not allowed"),
        (lambda: cmdscale(table("trees")), DataError, "square matrix"),
        (lambda: cmdscale(table("trees")[:3]), DataError, "symmetric"),
        (lambda: cmdscale(dist([1, 1, 1])), NotApplicableError, "zero"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        call()
