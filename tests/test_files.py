import pytest

from princomp import OutputError
from princomp.files import replacing


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")

    def fail_midway():
        with replacing(path) as draft:
            draft.write_text("half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_midway()
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("out.txt", "old")]


def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    path, link = tmp_path / "out.txt", tmp_path / "link.txt"
    path.touch(mode=0o600)
    link.symlink_to(path)
    with replacing(link) as draft:
        draft.write_text("new")
    assert link.is_symlink()
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


def test_an_input_is_never_written_over(tmp_path):
    path, link = tmp_path / "in.csv", tmp_path / "link.csv"
    path.write_text("data")
    link.symlink_to(path)
    with pytest.raises(OutputError, match="input file"), replacing(link, [path]) as draft:
        draft.write_text("lost")
    assert path.read_text() == "data"
