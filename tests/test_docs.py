"""The code in the README and the docs runs, and what they show is what it prints."""

import re
import shlex
import subprocess
import sys

import pytest

import princomp
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def without_end_spaces(text):
    return [line.rstrip() for line in text.strip("\n").splitlines()]


def run_commands(code):
    lines = code.replace("\\\n", " ").splitlines()
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("princomp ")]
    for command in commands:
        done = subprocess.run([sys.executable, "-m", *command], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_code_runs(page, tmp_path, monkeypatch, capsys):
    """An `output` block holds what the Python block before it prints."""
    monkeypatch.chdir(tmp_path)
    names = {}
    with princomp.options():
        for language, code in blocks(page):
            if language == "python":
                capsys.readouterr()
                exec(compile(code, page.name, "exec"), names)
            elif language == "sh":
                run_commands(code)
            elif language == "output":
                assert without_end_spaces(capsys.readouterr().out) == without_end_spaces(code)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_has_every_public_name():
    text = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert [name for name in princomp.__all__ if not re.search(rf"`{name}[`(]", text)] == []
