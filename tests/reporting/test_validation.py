import hashlib
import html
import re

import pytest
from pypdf import PdfReader

from princomp import ReadError, __version__, princomp, report
from tests.checks.saved import check, csv, frame, printed, rds, wrong

ARRESTS = csv("USArrests")


def words_of(path):
    if path.suffix == ".pdf":
        return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", path.read_text("utf-8"))).split())


@pytest.mark.parametrize("suffix", [".html", ".pdf"])
def test_the_record_has_the_verdict_table_tolerances_checksums_and_versions(tmp_path, suffix):
    path = tmp_path / f"check{suffix}"
    assert check(ARRESTS, "--against", wrong("swapped"), "--atol", 0.001, "-o", path).exit_code == 1
    words = words_of(path)
    for file in (ARRESTS, wrong("swapped")):
        assert hashlib.sha256(file.read_bytes()).hexdigest() in words.replace(" ", "")
    for part in ("another order", "center equal", "sdev different", "0.001", "saved by R 4."):
        assert part in words
    assert f"princomp {__version__}" in words


def test_a_name_in_the_record_stays_text(tmp_path):
    name = "<script>alert(1)</script>"
    frame("USArrests").rename(columns={"Rape": name}).to_csv(tmp_path / "data.csv")
    check(tmp_path / "data.csv", "--against", rds("cor"), "-o", tmp_path / "check.html")
    assert name not in (tmp_path / "check.html").read_text("utf-8")
    assert name in words_of(tmp_path / "check.html")


@pytest.mark.parametrize(
    ("against", "verdict"),
    [
        (rds("cor"), "in every field"),
        (printed("knitted"), "in every field"),
        (rds("cov"), "differ from"),
    ],
)
def test_a_report_gains_the_section(tmp_path, against, verdict):
    fit = princomp(frame("USArrests"), cor=True)
    report(fit, tmp_path / "lab.html", sections=["summary"], against=against)
    words = words_of(tmp_path / "lab.html")
    assert "Validation" in words
    assert verdict in words
    assert hashlib.sha256(against.read_bytes()).hexdigest() in words


def test_a_report_is_not_written_against_an_unreadable_reference(tmp_path):
    with pytest.raises(ReadError, match="no R output"):
        report(princomp(frame("USArrests")), tmp_path / "lab.html", against=printed("no_fit"))
    assert not list(tmp_path.iterdir())
