import errno
import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from wordle_lab import LabError
from wordle_lab.support.files import check_replaceable, output_path, write_whole

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes, links and modes")


def names(folder):
    return [path.name for path in folder.iterdir()]


@pytest.fixture(autouse=True)
def _at_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))


@posix
def test_every_spelling_of_a_path_is_one_path(tmp_path):
    (tmp_path / "link").symlink_to("new/out.csv")
    spellings = ["new/out.csv", "~/new/out.csv", "link", tmp_path / "new/../new/out.csv"]
    assert set(map(output_path, spellings)) == {tmp_path / "new" / "out.csv"}
    assert names(tmp_path) == ["link"]


@posix
@pytest.mark.parametrize(
    ("path", "cause"),
    [
        (".", "is a folder"),
        ("new/", "is a folder"),
        ("", "name of a file"),
        (None, "name of a file"),
        ("a\0b", "name of a file"),
        ("x" * 300, "too long"),
        ("new/" + "x" * 300, "too long"),
        ("~nobody-here/x", "home directory"),
        ("file/x", "not a folder"),
        ("loop", "loop|levels"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_path_that_cannot_be_written_is_refused_with_its_cause(path, cause, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(LabError, match=cause):
        write_whole(path, "text")


def test_a_folder_is_checked_as_a_folder(tmp_path):
    (tmp_path / "file").touch()
    assert output_path(".", folder=True) == tmp_path
    assert output_path("~/a/b/", folder=True) == tmp_path / "a" / "b"
    with pytest.raises(LabError, match="not a folder"):
        output_path("file", folder=True)


@posix
def test_a_file_keeps_its_mode_and_a_link_stays_a_link(tmp_path):
    (tmp_path / "private").touch(0o600)
    (tmp_path / "link").symlink_to("private")
    write_whole("link", "new")
    assert (tmp_path / "private").read_text() == "new"
    assert stat.S_IMODE((tmp_path / "private").stat().st_mode) == 0o600


@posix
def test_a_pipe_is_written_through(tmp_path):
    os.mkfifo("pipe")
    check_replaceable("pipe", lambda _: False)
    with ThreadPoolExecutor() as pool:
        heard = pool.submit((tmp_path / "pipe").read_text)
        write_whole("pipe", "through")
    assert heard.result() == "through"
    assert (tmp_path / "pipe").is_fifo()


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_whole("out", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(LabError, match="No space left"):
        write_whole("out", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


def test_only_an_empty_file_or_one_of_ours_may_be_replaced(tmp_path):
    for content in "", "ours":
        (tmp_path / "out").write_text(content)
        check_replaceable("out", lambda file: file.read_text() == "ours")
    with pytest.raises(LabError, match="holds something else"):
        check_replaceable("out", lambda _: False)


def test_a_read_only_place_is_refused_before_the_work(monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(LabError, match="read-only"):
        output_path("new/out")
