"""The named datasets, and their download from a server on this machine."""

import hashlib
import http.server
import os
import shutil
import signal
import socket
import threading
import time
from types import SimpleNamespace

import nltk
import pandas as pd
import pytest

from wordle_lab import datasets
from wordle_lab.datasets import (
    catalogue,
    dataset_path,
    is_available,
    load_table,
    load_words,
    nltk_entries,
)
from wordle_lab.errors import LabError

CHECKSUMS = {
    "original": "f40e47975cf360ff9febe7d49c8e285054d8fa3fb9644cea575922060951d6ee",
    "original-guesses": "feacc549249b5dcb43e2799fbbcda14ebc33d55904fb15d043779104e60c1579",
    "nyt": "c495f6cbc36475358a89e30ac16bd5c0c05073c8c7647bb6c35dd01f7bae6e32",
    "wordlebot": "3e443482b78dee0f6f8de4f74dbb67537db781524279b1d40ca3353c592b03ce",
    "nyt-guesses": "ba86911aea83d038d53c0999fe6cbe310c8f59d2b79626c73bd0cd0773adc320",
    "nltk": "ee285bfc896695777317fbfdc7442ad60cd289ee1d529a8a464dd7895aead652",
}
COLUMNS = ["gender", "positions", "species", "resource", "range_type", "regions", "release_year"]
CONTENT = b"crane\r\nFALSE\r\n"


@pytest.mark.parametrize("name", CHECKSUMS)
def test_bundled_lists(name):
    words = load_words(name)
    text = "".join(f"{word}\n" for word in words)
    assert hashlib.sha256(text.encode()).hexdigest() == CHECKSUMS[name]
    assert words.name == name


def test_every_answer_is_in_its_companion():
    for answers, guesses in datasets.COMPANIONS.items():
        assert set(load_words(answers)) < set(load_words(guesses))


def test_a_name_wins_over_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "original").write_text("crane\n")
    assert len(load_words("original")) == 2315
    assert load_words("./original") == ["crane"]
    assert load_words("./original").name is None


def test_nltk_agrees_with_its_own_reader_in_a_shared_folder(tmp_path, monkeypatch):
    shutil.copytree(datasets.DATA / "nltk", tmp_path / "nltk")
    (tmp_path / "nltk").chmod(0o777)
    monkeypatch.setattr(catalogue, "DATA", tmp_path)
    entries, words = nltk_entries(), load_words("nltk", weights=True)
    private = shutil.copytree(tmp_path / "nltk", tmp_path / "private").resolve()
    for path in private, *private.iterdir():
        path.chmod(0o700)
    monkeypatch.setattr(nltk.data, "path", [str(private)])
    reader = nltk.corpus.reader.WordListCorpusReader(str(private), ["en", "en-basic"])
    assert entries == reader.words()
    assert (len(entries), len(words), words.weights.sum()) == (236_736, 9_972, 10_422)
    assert load_words(entries, weights=True).weights.equals(words.weights)


def test_a_loaded_dataset_still_has_its_other_lengths_and_its_repeats():
    words = load_words("nltk")
    assert load_words(words, weights=True).weights.sum() == 10_422
    assert "banana" in load_words(words, 6)
    with pytest.raises(LabError, match="no words of 6"):  # the weights are of these words alone
        load_words(load_words(words, weights=dict.fromkeys(words, 2)), 6)


def test_champions():
    table = load_table("champions")
    assert list(table.columns) == COLUMNS
    assert len(table) == 170


@pytest.fixture
def aim(tmp_path, monkeypatch):
    """Allows downloads, with `tares` the only one, from a port on this machine."""

    def at(port):
        checksum = hashlib.sha256(CONTENT).hexdigest()
        tares = ("words.csv", f"http://127.0.0.1:{port}/words.csv", checksum)
        monkeypatch.setattr(catalogue, "DOWNLOADS", {"tares": tares})
        monkeypatch.setattr("pooch.os_cache", lambda name: tmp_path / "cache")
        monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda seconds: None))
        for proxy in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
            monkeypatch.delenv(proxy, raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("WORDLE_LAB_DATA", raising=False)
        monkeypatch.delenv("WORDLE_LAB_OFFLINE")

    return at


@pytest.fixture
def server(aim):
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            server.n_requests += 1
            self.send_response(server.statuses.pop(0) if server.statuses else 200)
            self.end_headers()
            for byte in server.content:
                self.wfile.write(bytes([byte]))
                threading.Event().wait(server.pause)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.n_requests, server.statuses, server.content, server.pause = 0, [], CONTENT, 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        aim(server.server_port)
        yield server
        server.shutdown()


def test_downloads_once_and_mends_its_cache(server):
    assert load_words("tares") == load_words("tares") == ["crane", "false"]
    assert server.n_requests == 1
    dataset_path("tares").write_text("slate\n")
    assert load_words("tares") == ["crane", "false"]
    assert server.n_requests == 2


def test_a_failed_download_is_retried(server):
    server.statuses = [503, 429]
    assert load_words("tares") == ["crane", "false"]
    assert server.n_requests == 3


def test_a_slow_download_finishes(server, monkeypatch):
    monkeypatch.setattr(catalogue, "SILENCE_SECONDS", 1.0)
    server.pause = 1.4 / len(CONTENT)
    assert load_words("tares") == ["crane", "false"]
    assert server.n_requests == 1


@pytest.mark.parametrize(
    ("status", "cause"),
    [(200, "corrupt"), (404, "404 Not Found"), (429, "429 Too Many"), (503, "503 Service")],
)
def test_a_bad_download_says_why_and_is_not_kept(server, tmp_path, status, cause):
    server.statuses, server.content = [status] * 6, CONTENT[:-3]
    with pytest.raises(LabError, match=cause):
        load_words("tares")
    assert not is_available("tares")
    assert not list((tmp_path / "cache").iterdir())


def test_offline(server, monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_OFFLINE", "1")
    with pytest.raises(LabError, match="WORDLE_LAB_OFFLINE"):
        load_words("tares")
    assert server.n_requests == 0


def test_the_named_folder_comes_first(server, tmp_path, monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_DATA", os.fspath(tmp_path))
    (tmp_path / "words.csv").write_bytes(CONTENT)
    assert dataset_path("tares") == tmp_path / "words.csv"
    (tmp_path / "words.csv").write_text("slate\n")
    with pytest.raises(LabError, match="checksum"):
        load_words("tares")
    assert server.n_requests == 0


def test_a_silent_server_is_given_up_on(aim, monkeypatch):
    monkeypatch.setattr(catalogue, "SILENCE_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        aim(silent.getsockname()[1])
        with pytest.raises(
            LabError, match="Cannot download 'tares': the connection failed .ReadTimeout"
        ):
            load_words("tares")


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
@pytest.mark.parametrize("reply", [b"", b"HTTP/1.1 200 OK\r\nContent-Length: 14\r\n\r\ncra"])
def test_ctrl_c_stops_a_stalled_download(aim, tmp_path, request, reply):
    def stall():
        with stalled.accept()[0] as connection:
            connection.recv(9999)
            connection.sendall(reply)
            time.sleep(0.2)  # for the download to start waiting
            pressed.append(time.monotonic())
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            over.wait()

    # A job in the background starts with the signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    pressed, over = [], threading.Event()
    request.addfinalizer(over.set)
    with socket.create_server(("127.0.0.1", 0)) as stalled:
        aim(stalled.getsockname()[1])
        threading.Thread(target=stall, daemon=True).start()
        with pytest.raises(KeyboardInterrupt):
            is_available("tares")
    assert time.monotonic() - pressed[0] < catalogue.SILENCE_SECONDS / 2
    assert not list((tmp_path / "cache").iterdir())


def test_a_refused_connection_is_named(aim):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        aim(closed.getsockname()[1])
        with pytest.raises(LabError, match="the connection failed"):
            load_words("tares")


def test_the_articles_files(outside, monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_DATA", os.fspath(outside / "articles"))
    assert len(load_words("tares")) == 9330
    first, revised = load_table("loldle"), load_table("loldle-revised")
    assert first.shape == (162, 7)
    assert first.attrs["kinds"] == load_table("champions").attrs["kinds"]
    assert list(first.columns) == COLUMNS
    assert first.index[0] == "Lux"
    changed = (first != revised.loc[first.index]).any(axis="columns")
    assert set(first.index[changed]) == {"Dr. Mundo", "Ziggs"}
    pd.testing.assert_frame_equal(load_table(dataset_path("loldle")), first)
