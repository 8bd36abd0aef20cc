"""What R cannot say about `princomp.r`: Python's built-ins, pairing by label, and ownership."""

import builtins
import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import princomp
from princomp import r
from princomp.r import apply, max, mean, psych, sd, sqrt, sum


@pytest.fixture
def arrests():
    return r.data("USArrests")


def test_star_import_gives_all_of_princomp_and_hides_three_built_ins():
    assert set(princomp.__all__) < set(r.__all__)
    assert set(r.__all__) & set(vars(builtins)) == {"sum", "min", "max"}


def test_star_import_loads_neither_matplotlib_nor_scipy():
    code = "import sys; from princomp.r import *; print({'scipy', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "code",
    [
        "sum(k * k for k in range(4))",
        "sum([[1], [2]], [])",
        "sum([1, 2], start=5)",
        "sum([1, 2], 5)",
        "sum([Fraction(1, 3)] * 3)",
        "sum([2**70, 1])",
        "sum([])",
        "sum([np.ones(2), np.ones(2)]).tolist()",
        "max(['bb', 'a', 'ccc'], key=len)",
        "max([], default=7)",
        "min([(2, 'a'), (1, 'b')])",
        "max((1, 2), (0, 5))",
        "min({'b': 1, 'a': 2})",
        "max('a', 'b')",
        "max(3, 7)",
        "min(pd.Series(pd.to_datetime(['2020-01-02', '2020-01-01'])))",
    ],
)
def test_sum_min_and_max_still_do_what_pythons_do(code):
    names = {"Fraction": Fraction, "np": np, "pd": pd}
    ours, pythons = eval(code, names | {"sum": sum, "min": r.min, "max": max}), eval(code, names)
    assert (ours, type(ours)) == (pythons, type(pythons))


def test_arguments_with_the_same_labels_pair_by_label(arrests):
    murder, rape, means = arrests["Murder"], arrests["Rape"], r.colMeans(arrests)
    for call in (
        lambda turn: r.sweep(arrests, 2, turn(means)),
        lambda turn: r.tapply(murder, turn(rape > 20), mean),
        lambda turn: r.table(murder > 8, turn(rape > 20)),
        lambda turn: r.ifelse(murder > 8, turn(rape), 0),
        lambda turn: r.crossprod(arrests, turn(rape)),
        lambda turn: r.solve(r.cov(arrests), turn(means)),
        lambda turn: r.pnorm(murder, turn(rape), 9),
    ):
        assert str(call(lambda x: x.iloc[::-1])) == str(call(lambda x: x))


def test_cbind_joins_by_position_and_says_so_where_names_disagree(arrests):
    ordered = arrests["Rape"].sort_values()
    for join in (r.cbind, r.data_frame):
        with pytest.warns(UserWarning, match="joined by position"):
            assert join(a=arrests["Murder"], b=ordered)["b"].tolist() == ordered.tolist()


def test_a_chosen_order_outlasts_pickling(arrests):
    ordered = pickle.loads(pickle.dumps(r.sort(arrests["Rape"])))
    assert (ordered + 0 * arrests["Rape"]).is_monotonic_increasing
    assert (0 * arrests["Rape"] + ordered).is_monotonic_increasing


def test_none_cannot_start_a_vector():
    with pytest.raises(princomp.ArgumentError, match=r"v = c\(\)"):
        r.c(None, 1)


def test_numbers_from_r_are_not_taken_as_counted_from_zero():
    with pytest.raises(princomp.ArgumentError, match=r"iloc\[i - 1\]"):
        r.c(10, 20, 30)[r.c(1, 2)]


def test_a_difference_is_false():
    assert not r.all_equal([1, 2], [1, 3])
    assert not r.all_equal(r.matrix(1, 2, 3), r.matrix(1, 3, 2))


def test_the_scores_of_a_fit_that_left_rows_out_join_back():
    air = r.data("airquality")
    joined = r.cbind(air, r.prcomp(r.na_omit(air)).x)
    assert joined["PC1"].notna().tolist() == r.complete_cases(air).tolist()


def test_a_shuffled_or_sorted_column_stays_so(arrests):
    r.set_seed(1)
    arrests["shuffled"] = r.sample(arrests["Murder"])
    assert (arrests["shuffled"] != arrests["Murder"]).sum() > 40
    part = r.data("iris").iloc[20:]
    part["sorted"] = r.sort(part["Sepal.Width"])
    assert part["sorted"].is_monotonic_increasing


def test_numpys_random_numbers_are_left_alone():
    before = np.random.get_state()[1].copy()
    r.set_seed(3)
    r.rnorm(5)
    assert (np.random.get_state()[1] == before).all()


@pytest.mark.parametrize(
    "code",
    [
        "t(x)",
        "as_matrix(x)",
        "as_data_frame(x)",
        "unname(x)",
        "head(x)",
        "cbind(x)",
        "matrix(x)",
        "c(x)",
        "diag(x)",
        "data_frame(x)",
        "apply(x, 2, lambda v: v)",
        "ifelse(x > 0, x, 0)",
        "rev(x)",
    ],
)
def test_a_result_does_not_share_its_arguments_numbers(code):
    x = np.asfortranarray(np.ones((3, 3)))
    result = eval(code, vars(r) | {"x": x})
    x[:] = 0
    assert (result.to_numpy() == 1).all()


WEIGHTS, BACKWARDS = np.arange(4.0), r.c(Rape=1, UrbanPop=2, Assault=3, Murder=4)


def spread(v):
    centred = v - mean(v)
    return sqrt(sum(centred**2))


def first_or_total(v):
    try:
        return v.iloc[0]
    except:  # noqa: E722
        return sum(v)


@pytest.mark.parametrize(
    "function",
    [
        spread,
        first_or_total,
        lambda v: sqrt(sum((v - WEIGHTS) ** 2)),
        lambda v: (v - mean(v, na_rm=True)) / sd(v, na_rm=True),
        lambda v: sum(v * BACKWARDS),
        lambda v: sum(v > 50),
        lambda v: v > 50,
        lambda v: max(abs(np.log(v))),
        lambda v: 1 if v["Murder"] > 8 else 0,
        lambda v: v.std(),
        lambda v: sum(WEIGHTS),
        lambda v: sum(v) + r.runif(1),
    ],
)
@pytest.mark.parametrize("gap", [1, np.nan])
def test_a_function_gives_what_calling_it_row_by_row_gives(function, gap, arrests):
    def each_row(v):
        return function(v)

    arrests.iloc[1, 3] = gap
    results = [(r.set_seed(1), str(apply(arrests.head(), 1, f))) for f in (function, each_row)]
    assert results[0] == results[1]


def test_a_function_has_its_side_effects_once_for_each_row(arrests):
    seen = []
    apply(arrests, 1, lambda v: seen.append(sum(v)))
    assert seen == pytest.approx(r.rowSums(arrests).tolist())
    calls = 0

    def counting(v):
        nonlocal calls
        calls += 1
        return sum(v)

    apply(arrests, 1, counting)
    assert calls == len(arrests)


def test_large_tables_give_what_small_ones_give():
    x = np.random.default_rng(0).normal(size=(3000, 5))
    x[3, 1] = np.nan
    for function in (sum, mean, sd, r.median, max):
        for na_rm in (False, True):
            whole, part = (apply(each, 1, function, na_rm=na_rm) for each in (x, x[:9]))
            np.testing.assert_allclose(whole[:9], part, rtol=1e-12)


def test_write_table_appends(tmp_path):
    path = tmp_path / "x.txt"
    for row in ([[1, 2]], [[3, 4]]):
        r.write_table(row, path, append=True, row_names=False, col_names=False)
    assert path.read_text() == "1 2\n3 4\n"


@pytest.mark.parametrize("function", [sum, mean, sd, max, r.median])
def test_sapply_gives_the_same_for_all_columns_at_once(arrests, function):
    x = arrests.astype(float).mask(arrests == 80)
    for na_rm in (False, True):
        one_by_one = r.sapply(x, lambda column, na_rm: function(column, na_rm=na_rm), na_rm)
        pd.testing.assert_series_equal(r.sapply(x, function, na_rm=na_rm), one_by_one)


@pytest.mark.parametrize("name", ["factanal", "KMO", "cortest_bartlett"])
def test_a_wide_table_is_called_singular_without_its_matrix(name):
    """That matrix would take 8 TB."""
    x = np.random.default_rng(0).normal(size=(3, 1_000_000))
    with pytest.raises(ValueError, match="singular"):
        r.factanal(x, 2) if name == "factanal" else getattr(psych, name)(x)


def test_sapply_takes_a_function_that_has_no_hash(arrests):
    class Scaled:
        __hash__ = None

        def __call__(self, column):
            return 2 * max(column)

    x = arrests.astype(float)
    assert r.sapply(x, Scaled()).tolist() == (2 * x.max()).tolist()
