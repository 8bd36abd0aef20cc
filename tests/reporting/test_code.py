"""The appendix's code really reproduces the fit: Python is run here, and R's answers are stored."""

import contextlib
import io

import numpy as np
import pytest

from princomp import princomp, supplementary, write_csv
from princomp.reporting.options import ReportOptions
from princomp.reporting.render.page import render_page
from princomp.reporting.sections.assembly import lab_report
from tests.reporting import recipes
from tests.reporting.pages import Page, factors, written
from tests.support import assert_close, stored


def appendix(name):
    analysis, options = recipes.analysis_of(name), ReportOptions.checked(sections="appendix")
    with contextlib.chdir(recipes.INPUTS):
        return analysis.fit, Page(render_page(lab_report(analysis, options), options.style)).code


def run(script):
    scope, printed = {}, io.StringIO()
    with contextlib.redirect_stdout(printed):
        exec(script, scope)
    return scope["pc"], printed.getvalue()


def assert_same_fit(fit, deviations, vectors):
    assert_close(deviations, fit.deviations, 1e-7)
    count = np.count_nonzero(fit.deviations[: fit.vectors.shape[1]] > 1e-6 * fit.deviations[0])
    vectors = np.array(vectors)
    assert vectors.shape == fit.vectors.shape
    if type(fit).__name__ == "Prcomp":  # R's own builds differ in these signs.
        vectors = vectors * np.sign((vectors * fit.vectors).sum(axis=0))
    assert_close(vectors[:, :count], fit.vectors[:, :count], 1e-7)


@pytest.mark.parametrize("name", [name for name in recipes.CASES if name != "imputed"])
def test_both_scripts_give_the_fit(name):
    fit, code = appendix(name)
    with contextlib.chdir(recipes.INPUTS):
        again, printed = run(code["python"])
    assert_same_fit(fit, again.deviations, again.vectors)
    assert "Importance of" in printed

    answer = stored("report/answers")[name]
    assert code["r"] == answer["script"], "store it again: see tests/reporting/recipes.py"
    assert_same_fit(fit, answer["sdev"], answer["axes"])


@pytest.mark.parametrize("name", ["supplementary", "rotated", "rotated-formula", "imputed"])
def test_both_scripts_give_the_rotation_and_the_supplementary_columns(name):
    analysis, answer = recipes.analysis_of(name), stored("report/answers")[name]
    code, scope = appendix(name)[1], {}
    assert code["r"] == answer["script"], "store it again: see tests/reporting/recipes.py"
    with contextlib.chdir(recipes.INPUTS), contextlib.redirect_stdout(io.StringIO()):
        exec(code["python"], scope)
    assert_close(scope["pc"].deviations, analysis.fit.deviations)
    assert_close(answer["sdev"], analysis.fit.deviations, 1e-4)
    again = supplementary(scope.get("rc", scope["pc"]), scope["extra"])
    for found in (analysis.supplementary, again):
        assert_close(found.correlations.to_numpy()[0], answer["correlations"], 1e-3)
    assert_close(again.centres, analysis.supplementary.centres)
    # psych gives its scores variance 1 with the divisor n - 1, and princomp with n.
    factor = (analysis.n / (analysis.n - 1)) ** 0.5 if "rc" in scope else 1
    if "rc" in scope:
        own = scope["rc"].loadings.to_numpy() * (1 if analysis.fit.is_scaled else factor)
        assert_close(own, answer["rotated"], 1e-3)
    assert_close(again.centres, np.array(answer["centres"]) * factor, 1e-3)


@pytest.mark.parametrize("name", ["dataset", "plain", "polish", "untidy", "triangle", "fit-prcomp"])
def test_console_output_is_what_r_printed(name):
    printed = appendix(name)[1]["text"].partition("\n")[2]
    assert printed == stored("report/answers")[name]["printed"]


def test_a_large_table_in_memory_is_reproduced_by_the_steps_that_the_report_gives(tmp_path):
    pc = princomp(factors(300, 5), cor=True)
    page = written(pc, sections="appendix")
    assert 'write_csv(pc.data, "data.csv")' in page.text["code"]
    with contextlib.chdir(tmp_path):
        write_csv(pc.data, "data.csv")
        again, _ = run(page.code["python"])
    assert_same_fit(pc, again.deviations, again.vectors)


@pytest.mark.parametrize("missing", ["drop", "impute"])
def test_a_table_in_memory_with_gaps_is_reproduced_too(tmp_path, missing):
    x = factors(300, 5)
    x.iloc[::7, 1] = np.nan
    options = {"missing": missing, "components": 2, "supplementary": "age"}
    page = written(x.assign(age=np.arange(300.0) % 9), **options)
    assert 'write_csv(x, "data.csv")' in page.text["code"]
    with contextlib.chdir(tmp_path):
        write_csv(x, "data.csv")
        again, _ = run(page.code["python"])
    printed = list(page.column("eigenvalue-table", "Eigenvalue").values())[:-1]
    assert again.deviations**2 == pytest.approx(printed, abs=1e-3)


def test_the_folder_of_the_input_is_not_disclosed():
    page = written(str(recipes.INPUTS / "plain.csv"))
    assert "plain.csv" in page.code["r"]
    assert recipes.INPUTS.name not in page.html


def test_a_quote_in_the_file_name_stays_inside_the_string(tmp_path):
    path = tmp_path / "it's (a) test.csv"
    factors(9, 3).to_csv(path, index=False)
    code = written(str(path), sections="appendix").code
    assert 'read.csv("it\'s (a) test.csv"' in code["r"]
    with contextlib.chdir(tmp_path):
        assert run(code["python"])[0].n_obs == 9
