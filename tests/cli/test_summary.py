import gzip
import subprocess
import sys

import pandas as pd
import pytest
from click.testing import CliRunner

from princomp.cli import main
from princomp.readers import data, write_csv2
from tests.support import assert_close, stored


def run(*arguments, **settings):
    return CliRunner().invoke(main, ["summary", *map(str, arguments)], **settings)


def printed_by_r(name):
    return "\n".join(stored("readers/summaries")[name]) + "\n"


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("covariances", ["datasets::USArrests"]),
        ("correlations", ["datasets::USArrests", "--cor"]),
        ("iris", ["datasets::iris"]),
        ("iris", ["datasets::iris", "--formula", "~ . - Species"]),
        ("positions", ["datasets::mtcars", "--cor", "--columns", "1", "--columns", "3:7"]),
        ("positions", ["datasets::mtcars", "--cor", "--exclude", "cyl,8:11"]),
        ("incomplete", ["datasets::airquality", "--cor"]),
        ("formula", ["datasets::airquality", "--formula", "~ log(Ozone) + Wind + Temp"]),
        ("subtracted", ["datasets::airquality", "--formula", "~ . - Ozone"]),
        ("longley", ["datasets::longley", "--cor"]),
        ("harman", ["datasets::Harman74.cor"]),
    ],
)
def test_prints_what_r_prints(name, arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (0, printed_by_r(name))


def test_notes_go_to_standard_error(tmp_path):
    write_csv2(data("iris"), tmp_path / "iris.csv")
    result = run(tmp_path / "iris.csv")
    assert result.stdout == printed_by_r("iris")
    assert "The decimal mark is a comma. [--dec]" in result.stderr
    assert "Left out as text: Species." in result.stderr


def test_wide_data_use_prcomp_and_say_so(tmp_path):
    write_csv2(data("mtcars").iloc[:5, :7], tmp_path / "wide.csv")
    result = run(tmp_path / "wide.csv", "--cor")
    # The last component is rounding noise, and differs from one machine to the next.
    ours, rs = (
        [line.split()[:4] for line in t.split("\n")] for t in (result.stdout, printed_by_r("wide"))
    )
    assert ours == rs
    assert "prcomp was used" in result.stderr


def test_a_correlation_matrix_needs_covmat(tmp_path):
    write_csv2(data("USArrests").corr(), tmp_path / "r.csv")
    refused = run(tmp_path / "r.csv", "--cor")
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "--covmat" in refused.stderr
    assert run(tmp_path / "r.csv", "--covmat", "--n-obs", 50).stdout == printed_by_r("correlations")
    assert (
        "needs observations"
        in run(tmp_path / "r.csv", "--covmat", "--scores", tmp_path / "s.csv").stderr
    )


def test_standard_input_as_a_real_process():
    packed = gzip.compress(pd.DataFrame(data("USArrests")).to_csv().encode())
    command = [sys.executable, "-m", "princomp", "summary", "-", "--cor"]
    done = subprocess.run(command, input=packed, capture_output=True, check=True)
    assert done.stdout.decode().splitlines() == stored("readers/summaries")["correlations"]


def test_scores_are_rs_with_row_labels(tmp_path):
    run("datasets::USArrests", "--cor", "--scores", tmp_path / "s.csv")
    scores = pd.read_csv(tmp_path / "s.csv", index_col=0)
    assert list(scores.index) == list(data("USArrests").index)
    assert_close(scores, stored("readers/scores"))


def test_labels_stay_text_in_a_spreadsheet(tmp_path):
    text = "name,a,b\n=1+1,1,2\n@SUM(A1),4,1\n-2+3,2,7\n+x,0,0\nplain,5,5\n"
    run("-", "--scores", tmp_path / "s.csv", input=text)
    labels = list(pd.read_csv(tmp_path / "s.csv", index_col=0).index)
    assert labels == ["'=1+1", "'@SUM(A1)", "'-2+3", "'+x", "plain"]


def test_nothing_is_lost_on_failure(tmp_path):
    (source := tmp_path / "a.csv").write_text(text := "a,b\n1,2\n4,2\n2,2\n")
    (old := tmp_path / "old.csv").write_text("old")
    for arguments, cause in (
        (["--scores", source], "input file"),
        (["--scores", tmp_path / "s.xlsx"], "should end in .csv"),
        (["--scores", old, "--cor"], "constant variable"),
        (["--scores", old, "--formula", "~ a + c"], "'c' not found"),
    ):
        result = run(source, *arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        assert cause in result.stderr
    assert (source.read_text(), old.read_text()) == (text, "old")


def test_names_outside_the_output_encoding_do_not_crash(tmp_path):
    path = tmp_path / "x.csv"
    path.write_text("gęstość,b\n1.5,2\n2.5,1\n4.5,7\n", encoding="utf-8")
    result = CliRunner(charset="cp1252").invoke(main, ["summary", str(path)])
    assert result.exit_code == 0
    assert r"g\u0119sto" in result.stdout
