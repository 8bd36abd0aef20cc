import numpy as np
import pytest

from princomp import (
    Prcomp,
    Princomp,
    ReadError,
    biplot,
    load,
    predict,
    princomp,
    readRDS,
    report,
    screeplot,
    summary,
)
from princomp.plots import to_svg
from tests.checks.saved import STORED, frame, rds, wrong
from tests.support import assert_close, stored

FITS = stored("checks/fits")


@pytest.mark.parametrize("name", FITS)
def test_a_saved_fit_prints_as_in_r(name):
    fit = readRDS(rds(name))
    assert str(fit) == FITS[name]["print"]
    assert str(summary(fit)) == FITS[name]["summary"]


@pytest.mark.parametrize(("number", "printed"), list(enumerate(stored("checks/calls"), 1)))
def test_a_call_is_written_as_r_writes_it_and_not_run(number, printed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert str(readRDS(rds(f"call_{number}")).call) == printed
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["cor", "svd"])
def test_predict_gives_r_s_scores(name):
    new = frame("USArrests").iloc[:3, ::-1] + 1
    assert_close(predict(readRDS(rds(name)), new), stored("checks/predicted")[name])


@pytest.mark.parametrize("name", ["formula", "formula_by_name", "svd_formula", "svd_robust"])
def test_predict_applies_the_formula_and_the_scaling(name):
    fit = readRDS(rds(name))
    assert_close(predict(fit, frame("USArrests")), predict(fit))


def test_na_exclude_keeps_its_padding_and_its_rows():
    air = frame("airquality").set_axis(range(1, 154))
    formula = "~ Ozone + log(Wind) + Temp"
    ours = princomp(formula, air, subset=air.Month > 5, na_action="na.exclude", cor=True)
    saved = readRDS(rds("air_exclude"))
    assert saved.scores.index.tolist() == ours.scores.index.tolist()
    assert saved.omitted.tolist() == ours.omitted.tolist()
    assert_close(saved.scores, ours.scores)
    assert len(saved.coordinates) == saved.n_obs == 90


@pytest.mark.parametrize("name", ["cov", "cor", "no_scores", "covmat", "svd_scaled", "svd_no_x"])
def test_the_covariances_come_back(name):
    assert_close(readRDS(rds(name)).covariance, frame("USArrests").cov())


def test_the_fields_that_r_leaves_empty():
    covmat, uncentred = readRDS(rds("covmat")), readRDS(rds("svd_uncentred"))
    assert (covmat.n_obs, covmat.scores) == (None, None)
    assert np.isnan(covmat.center).all()
    assert (uncentred.center, uncentred.scale) == (False, False)


def test_load_gives_fits_beside_tables():
    assert isinstance(load(STORED / "fits" / "workspace.RData").pc, Princomp)
    assert isinstance(load(STORED / "fits" / "two.RData").pr, Prcomp)


@pytest.mark.parametrize("name", ["cor", "svd_rank"])
def test_plots_take_a_saved_fit(name):
    fit = readRDS(rds(name))
    assert "UrbanPop" in to_svg(biplot, fit)
    assert "Variances" in to_svg(screeplot, fit)


@pytest.mark.parametrize("name", ["air_exclude", "svd_rank", "covmat", "svd_no_x"])
def test_the_report_takes_a_saved_fit(name, tmp_path):
    fit = readRDS(rds(name))
    report(fit, tmp_path / "lab.html")
    assert fit.variable_names[0] in (tmp_path / "lab.html").read_text(encoding="utf-8")


def test_a_fit_whose_fields_do_not_match_is_refused():
    with pytest.raises(ReadError, match="'center' is missing, or does not match"):
        readRDS(wrong("short_center"))
