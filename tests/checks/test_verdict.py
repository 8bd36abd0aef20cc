import dataclasses
import pickle

import numpy as np
import pytest

from princomp import ArgumentError, ReadError, prcomp, princomp, readRDS, scale, summary, unclass
from princomp.checks import compare
from princomp.testing import assert_matches_r
from tests.checks.saved import STORED, differing, frame, rds, wrong

ARRESTS = frame("USArrests")
COR = princomp(ARRESTS, cor=True)


def test_every_field_of_a_saved_fit_is_compared():
    result = compare(COR, rds("cor"))
    assert result
    names = ["variables", "n.obs", "center", "scale", "sdev", "loadings", "scores"]
    assert [(f.name, f.status) for f in result.fields] == [(name, "equal") for name in names]
    assert all(f.difference <= f.tolerance < 1e-5 for f in result.fields)
    assert result.reference.r_version.startswith("4.")


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("sdev", ["sdev"]),
        ("nan_sdev", ["sdev"]),
        ("nan_score", ["scores"]),
        ("scores_flipped", ["scores"]),
        ("loadings_flipped", ["scores"]),
        ("swapped", ["sdev", "loadings", "scores"]),
        ("vectors_swapped", ["loadings", "scores"]),
    ],
)
def test_a_changed_fit_fails_in_the_changed_fields(name, fields):
    result = compare(COR, wrong(name))
    assert not result
    assert differing(result) == fields


def test_the_table_gives_the_difference_its_place_and_the_tolerance():
    result = compare(COR, wrong("sdev"))
    sdev = next(field for field in result.fields if field.name == "sdev")
    assert sdev.difference == pytest.approx(1e-4 * COR.sdev.iloc[0])
    assert sdev.tolerance == pytest.approx(1e-8 * COR.sdev.iloc[0], rel=0.05)
    line = next(line for line in str(result).splitlines() if line.startswith("sdev"))
    assert line.split()[:5] == ["sdev", "DIFFERENT", "0.00016", "1.6e-08", "Comp.1:"]


def test_the_tolerances_can_be_raised():
    assert compare(COR, wrong("sdev"), rtol=2e-4)
    assert compare(COR, wrong("sdev"), atol=2e-4)
    assert not compare(COR, wrong("sdev"), rtol=5e-5)
    assert not compare(COR, wrong("nan_score"), rtol=0.9, atol=1e300)


@pytest.mark.parametrize("given", [{"rtol": -1}, {"rtol": np.nan}, {"rtol": 1}, {"atol": np.inf}])
def test_a_tolerance_that_would_pass_anything_is_refused(given):
    with pytest.raises(ArgumentError, match="tol"):
        compare(COR, rds("cor"), **given)


def test_a_flip_passes_only_with_its_scores_and_is_reported():
    result = compare(COR, wrong("both_flipped"))
    assert (result.equal, result.flipped) == (True, ["Comp.2"])
    assert "opposite sign" in str(result)
    strict = compare(COR, wrong("both_flipped"), strict_signs=True)
    assert (differing(strict), strict.causes) == (["loadings", "scores"], ["signs"])
    assert compare(COR, rds("cor"), strict_signs=True)


def test_ties_are_compared_as_subspaces():
    fit = princomp(frame("tied"))
    assert "Comp.2, Comp.3" in str(assert_matches_r(fit, wrong("tie_turned"), strict_signs=True))
    assert differing(compare(fit, wrong("tie_half_turned"))) == ["scores"]
    assert differing(compare(fit, wrong("no_tie_turned"))) == ["loadings", "scores"]


def test_a_tie_cut_by_rank_is_not_a_difference():
    result = compare(prcomp(frame("tied"), rank=2), rds("tied_cut"))
    assert result
    assert "not compared in full" in str(result)


def test_zero_components_are_compared_as_zero():
    fit = princomp(frame("collinear"), cor=True)
    assert "compared as zero: Comp.5, Comp.6" in " ".join(
        str(compare(fit, rds("collinear"))).split()
    )
    raised = dataclasses.replace(readRDS(rds("collinear")), deviations=np.r_[fit.sdev[:4], 1e-5, 0])
    assert differing(compare(fit, raised)) == ["sdev"]


@pytest.mark.parametrize(
    ("fit", "name"),
    [(princomp(frame("states")), "last_sdev"), (prcomp(frame("graded")), "graded_sdev")],
)
def test_a_small_component_is_held_to_its_own_size(fit, name):
    assert differing(compare(fit, wrong(name))) == ["sdev"]


@pytest.mark.parametrize("name", ["graded", "ungraded", "far", "states", "collinear", "wide"])
def test_a_change_in_the_smallest_variable_shows(name):
    table = frame(name).astype(float)
    column = table.std().idxmin()
    fit, saved = (prcomp, name) if name == "wide" else (princomp, name)
    options = {"cor": True} if name == "collinear" else {}
    assert compare(fit(table, **options), rds(saved))
    table.loc[table.index[3], column] += 0.01 * table[column].std()
    assert not compare(fit(table, **options), rds(saved))


def test_two_values_of_a_small_variable_exchanged_show_in_the_scores():
    table = frame("graded")
    table.loc[[0, 1], "e"] = table.loc[[1, 0], "e"].to_numpy()
    assert "scores" in differing(compare(princomp(table), rds("graded")))


def test_what_either_side_lacks_is_not_checked():
    def unchecked(result):
        assert result
        return {f.name: str(f.where) for f in result.fields if f.status == "not checked"}

    assert unchecked(compare(princomp(ARRESTS), rds("no_scores"))) == {
        "scores": "not in the reference"
    }
    without = princomp(ARRESTS, scores=False)
    assert unchecked(compare(without, rds("cov"))) == {"scores": "not in these results"}


@pytest.mark.parametrize("results", [{}, {"n_obs": 50}, {"eigenvalues": [1, 2]}])
def test_nothing_compared_is_no_pass(results):
    assert compare(results, rds("cor")).verdict == "not checked"
    assert not compare(COR, results)
    with pytest.raises(AssertionError, match="Nothing could be compared"):
        assert_matches_r(results, rds("cor"))


def test_the_assertion_fails_with_the_table():
    with pytest.raises(AssertionError, match=r"(?s)sdev +DIFFERENT.*Likely cause: Covariances"):
        assert_matches_r(princomp(ARRESTS), rds("cor"))


def test_variables_and_named_rows_are_matched_by_name():
    assert compare(princomp(ARRESTS.iloc[::-1, ::-1]), rds("cov"))
    assert compare(princomp(frame("awkward"), cor=True), rds("mangled")).notes == []
    renamed = compare(princomp(ARRESTS.set_axis(list("abcd"), axis=1)), rds("cov"))
    assert renamed
    assert "a = Murder" in str(renamed)
    exchanged = ARRESTS.rename(columns={"Murder": "Rape", "Rape": "Murder"})
    assert not compare(princomp(exchanged), rds("cov"))


def test_the_scaling_that_r_takes_from_scale_is_no_difference():
    assert compare(prcomp(scale(ARRESTS)), rds("svd_scaled_first"))
    assert compare(prcomp(scale(ARRESTS), center=False), rds("svd_scaled_first_uncentred"))
    assert "center" in differing(compare(prcomp(scale(ARRESTS)), rds("svd_scaled")))


def test_either_side_may_be_a_fit_a_summary_or_a_mapping():
    saved = readRDS(rds("svd"))
    for ours in (prcomp(ARRESTS), summary(prcomp(ARRESTS)), unclass(prcomp(ARRESTS))):
        for theirs in (saved, unclass(saved), str(rds("svd"))):
            result = compare(ours, theirs)
            assert sum(field.status == "equal" for field in result.fields) == 7
    assert str(pickle.loads(pickle.dumps(result))) == str(result)


@pytest.mark.parametrize(
    "file", ["workspace.RData", "in_list.rds", "summary.rds", "ascii.rds", "do_call.rds"]
)
def test_a_fit_is_found_however_it_was_saved(file):
    assert compare(COR, STORED / "fits" / file).reference.r_version.startswith("4.")
    assert not compare(princomp(ARRESTS), STORED / "fits" / file)
    assert compare(COR, STORED / "fits" / file)


def test_one_of_several_fits_must_be_chosen():
    workspace = STORED / "fits" / "two.RData"
    with pytest.raises(ArgumentError, match="several fits: 'pc', 'pr'"):
        compare(COR, workspace)
    with pytest.raises(ArgumentError, match="no fit named 'other'"):
        compare(COR, workspace, name="other")
    assert compare(prcomp(ARRESTS), workspace, name="pr")


def test_what_cannot_be_compared_is_an_error():
    with pytest.raises(ReadError, match="holds no princomp or prcomp fit"):
        compare(COR, rds("not_a_fit"))
    with pytest.raises(ReadError, match="'center' is missing, or does not match"):
        compare(COR, wrong("short_center"))
    with pytest.raises(ArgumentError, match="Did you mean 'loadings'"):
        compare({"sdev": COR.sdev, "loading": COR.loadings}, rds("cor"))
    with pytest.raises(ArgumentError, match="'sdev' in 'fit' must be a vector"):
        compare({"sdev": "1.5"}, rds("cor"))
    with pytest.raises(ArgumentError, match="'fit' must be a fit"):
        compare(ARRESTS, rds("cor"))


@pytest.mark.parametrize(
    "results",
    [
        {"sdev": np.r_[COR.sdev, 0.1]},
        {"sdev": np.full(4, np.inf)},
        {"loadings": np.zeros((4, 4))},
        {"loadings": COR.loadings.iloc[:3]},
        {"scores": COR.scores.iloc[:49]},
        {"sdev": COR.sdev, "center": np.zeros(3)},
        {"sdev": COR.sdev, "n_obs": 49},
    ],
)
def test_misshapen_results_differ(results):
    assert compare(results, rds("cor")).verdict == "different"
