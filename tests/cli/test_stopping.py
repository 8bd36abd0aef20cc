"""A command that is stopped, or finds the disk full, says so and leaves nothing behind."""

import errno
import gc
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from princomp.cli import main
from princomp.cli.workers import helper, pool
from princomp.errors import PrincompError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and /dev/full")
TABLE = "a,b\n1.5,2.1\n2.5,1.2\n3.1,5.3\n4.2,3.4\n2.2,2.7\n"
QUICK = "--sections=method"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder, which also takes the temporary files."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "in.csv").write_text(TABLE)
    return tmp_path


@pytest.fixture(autouse=True)
def ctrl_c():
    """A shell starts a background job with Ctrl-C ignored, and the commands respect that."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)


def left():
    return sorted(str(path) for path in Path().rglob("*") if path.name != "in.csv")


def run(line, **keywords):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False, **keywords)


def start(line, **streams):
    command = [sys.executable, "-m", "princomp", *line.split()]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **streams)


@pytest.mark.parametrize(
    "line",
    [
        "summary - --scores in.csv",
        "report - -o a.html --scores in.csv",
        "check - --live --junit in.csv",
        "check datasets::iris --against - --json in.csv",
    ],
)
def test_the_file_behind_standard_input_is_not_written_over(line, folder, monkeypatch, capsys):
    with open("in.csv") as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        assert main(line.split(), standalone_mode=False) == 2
    assert "'in.csv' is an input file" in capsys.readouterr().err
    assert (folder / "in.csv").read_text() == TABLE


@pytest.mark.parametrize("destination", ["-o in.pdf", "--out-dir ."])
def test_a_pdf_command_leaves_only_the_pdf(destination):
    assert run(f"report in.csv {destination} {QUICK}").exit_code == 0
    assert left() == ["in.pdf"]


def test_sigterm_removes_the_copy_of_standard_input(folder):
    with start("report - -o a.html", stdin=subprocess.PIPE) as command:
        while not list(folder.glob("*/input")):
            assert command.poll() is None
            time.sleep(0.02)
        command.terminate()
        assert (command.wait(60), command.stderr.read()) == (143, "\nStopped.\n")
    assert left() == []


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
@pytest.mark.parametrize(
    "line", ["summary in.csv --scores s.csv", f"report in.csv -o a.html {QUICK}"]
)
def test_a_signal_while_writing_leaves_no_draft(line, number, status, monkeypatch):
    monkeypatch.setattr(Path, "replace", lambda *_: signal.raise_signal(number))
    usual = signal.getsignal(number)
    assert run(line).exit_code == status
    assert (left(), signal.getsignal(number)) == ([], usual)


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="only forked workers share the stand-in")
def test_a_stopped_batch_leaves_no_draft_of_its_workers(monkeypatch):
    def stop_the_command(*_):
        os.kill(os.getppid(), signal.SIGTERM)
        time.sleep(60)

    monkeypatch.setattr(Path, "replace", stop_the_command)
    assert run(f"report in.csv --out-dir . --format html {QUICK}").exit_code == 143
    assert left() == []


def test_the_temporary_files_of_workers_go_with_them(folder):
    with pool(1) as workers:
        assert Path(workers.submit(tempfile.mkdtemp).result()).is_relative_to(folder)
    assert left() == []


@pytest.mark.parametrize("name", ["summary", "report", "check"])
def test_ctrl_c_is_130_even_if_a_library_turns_it_into_another_error(name, monkeypatch):
    def interrupted(*_, **__):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            raise ImportError("initialization failed") from None

    monkeypatch.setattr(main.get_command(click.Context(main), name), "callback", interrupted)
    assert run(f"{name} in.csv").exit_code == 130


@pytest.mark.parametrize("line", ["summary in.csv", "--version"])
def test_a_full_standard_output(line):
    with open("/dev/full", "w") as full, start(line, stdout=full) as command:
        told = command.stderr.read()
    assert command.returncode == 2
    assert told.endswith("Error: cannot write to standard output: No space left on device.\n")


def test_a_closed_pipe_is_not_taken_for_a_difference():
    reading, writing = os.pipe()
    os.close(reading)
    with start("--version", stdout=writing) as command:
        assert (command.stderr.read(), command.wait()) == ("", 141)
    os.close(writing)


@pytest.mark.parametrize(
    "line",
    [
        "summary -",
        "summary in.csv --scores s.csv",
        f"report in.csv -o a.html {QUICK}",
        f"report in.csv -o a.pdf {QUICK}",
        f"report in.csv --out-dir . {QUICK}",
    ],
)
def test_a_full_disk(line, monkeypatch):
    """/dev/full stands in for each file that is opened for writing."""
    usual = Path.open

    def on_full_disk(path, mode="r", *more, **keywords):
        return usual(Path("/dev/full") if "w" in mode else path, mode, *more, **keywords)

    if sys.version_info >= (3, 14) and ("pdf" in line or "dir" in line):
        pytest.skip("only forked workers share the stand-in")
    monkeypatch.setattr(Path, "open", on_full_disk)
    result = run(line, input=TABLE)
    assert result.exit_code == 2
    assert os.strerror(errno.ENOSPC) in result.stderr
    assert "unexpected" not in result.stderr
    del result
    gc.collect()  # The copy of standard input may last until the process ends.
    assert left() == []


def test_a_killed_helper_gives_an_error(monkeypatch):
    monkeypatch.setattr("princomp.cli.workers.cores", lambda: 2)
    with pytest.raises(PrincompError, match="a process was killed"), helper(int) as process:
        process.submit(os._exit, 1).result()
    assert left() == []
