import multiprocessing
import shutil
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from twins import best_games, small_games

import wordle_lab as wl
from wordle_lab.checkpoint import sweep_to_csv
from wordle_lab.openers import Judge, Sweep, as_table

SMALL = wl.wordle_game(wl.load_words("original")[::40], mode="hard")
TINY = wl.wordle_game(["bumpy", "dumpy", "jumpy"], ["jibed"], "hard")


@pytest.fixture
def judged(monkeypatch):
    """The openers that get worked on."""
    seen, row = [], Judge.row
    monkeypatch.setattr(Judge, "row", lambda self, o, **kw: seen.append(o) or row(self, o, **kw))
    return seen


@pytest.fixture
def version_1(tmp_path):
    for file in (Path(__file__).parent / "formats").glob("openers-1.*"):
        shutil.copy(file, tmp_path)
    return tmp_path / "openers-1.csv"


@given(small_games)
def test_a_sweep_agrees_with_single_strategies(game):
    greedy = wl.compare_openers(game, by="worst_case")
    exact = wl.compare_openers(game, by="optimal", max_guesses=3)
    verdicts = wl.compare_openers(game, by="winnable", max_guesses=3).status
    assert greedy.total.is_monotonic_increasing
    for opener in game.legal_guesses:
        one = wl.greedy_strategy(game, opener, "worst_case")
        assert [*greedy.loc[opener]] == [
            one.total,
            one.mean_guesses,
            one.longest,
            one.losses,
            "played",
        ]
        best = best_games(game, 3, [opener])
        assert verdicts[opener] == ("winnable" if best else "unwinnable")
        assert exact.status[opener] == ("optimal" if best else "unwinnable")
        assert exact.total.fillna(0)[opener] == sum(map(len, (best or {}).values()))


def test_the_time_limit_is_for_each_opener():
    table = wl.compare_openers(wl.wordle_game(), ["qajaq", "xylyl"], "optimal", time_limit=0.05)
    assert list(table.status) == ["undecided"] * 2
    assert table.drop(columns="status").isna().all(axis=None)


@pytest.mark.parametrize("by", ["entropy", "optimal"])
def test_any_executor(by):
    expected = wl.compare_openers(SMALL, by=by)
    for pool in ThreadPoolExecutor(3), ProcessPoolExecutor(1, multiprocessing.get_context("spawn")):
        with pool:
            assert wl.compare_openers(SMALL, by=by, executor=pool).equals(expected)


@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker():
    from distributed import Client, LocalCluster

    game = wl.wordle_game(wl.load_words("original")[::4], mode="hard")
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        victim, rows = cluster.workers[0].process.process, []

        def report(row):
            rows.append(row)
            if len(rows) == 100:
                victim.kill()

        Sweep(game, "optimal").run(game.legal_guesses, report, client.get_executor())
        assert not victim.is_alive()
    assert as_table(rows).sort_index().equals(wl.compare_openers(game, by="optimal").sort_index())


def test_version_1_resumes_past_a_row_cut_short(version_1, judged):
    version_1.write_text(version_1.read_text() + "jibed,6,2.0,2,0,opti")
    rows = sweep_to_csv(Sweep(TINY, "optimal"), None, version_1)
    assert sorted(judged) == ["jibed", "jumpy"]
    assert as_table(rows).equals(wl.compare_openers(TINY, by="optimal"))
    assert list(pd.read_csv(version_1).opener) == ["bumpy", "dumpy", "jumpy", "jibed"]


def test_undecided_rows_are_tried_again_only_with_more_time(tmp_path, judged):
    for limit, tried, status in [(0, 1, "undecided"), (0, 1, "undecided"), (60, 2, "optimal")]:
        [row] = sweep_to_csv(Sweep(TINY, "optimal", None, limit), ["bumpy"], tmp_path / "out.csv")
        assert (len(judged), row.status) == (tried, status)


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        (Sweep(TINY, "entropy"), r"\(by\)"),
        (Sweep(TINY, "optimal", 5), r"\(max_guesses\)"),
        (Sweep(SMALL, "optimal"), r"\(answers, guesses\)"),
        (Sweep(wl.wordle_game(TINY.candidates, ["jibed"]), "optimal"), r"\(mode\)"),
    ],
)
def test_another_sweeps_file_is_refused_untouched(version_1, sweep, message):
    before = version_1.read_bytes()
    with pytest.raises(wl.LabError, match=message):
        sweep_to_csv(sweep, None, version_1)
    assert version_1.read_bytes() == before


def test_a_file_that_is_damaged_or_not_ours_is_refused(version_1):
    version_1.write_text(version_1.read_text().replace("dumpy,6", "dumpy,six"))
    with pytest.raises(wl.LabError, match="Row 3"):
        sweep_to_csv(Sweep(TINY, "optimal"), None, version_1)
    version_1.with_suffix(".csv.json").unlink()
    with pytest.raises(wl.LabError, match="no readable"):
        sweep_to_csv(Sweep(TINY, "optimal"), None, version_1)


def test_names_that_look_like_formulas_stay_text_and_resume(tmp_path, judged):
    game, path = wl.custom_game(["=1+1", "'tis", "null"], max), tmp_path / "out.csv"
    first = sweep_to_csv(Sweep(game, "entropy"), None, path)
    assert "\n'=1+1," in path.read_text()
    assert sweep_to_csv(Sweep(game, "entropy"), None, path) == first
    assert len(judged) == 3


def test_a_killed_sweep_loses_and_repeats_nothing(tmp_path, judged):
    game, path = wl.wordle_game(mode="hard"), tmp_path / "out.csv"
    command = [sys.executable, "-m", "wordle_lab", "openers", "--mode", "hard", "--out", path]
    with subprocess.Popen(command) as process:
        while process.poll() is None and not (path.exists() and path.read_text().count("\n") > 5):
            time.sleep(0.01)
        process.kill()
    done, openers = list(pd.read_csv(path).opener), game.candidates[:80]
    table = as_table(sweep_to_csv(Sweep(game, "entropy"), openers, path))
    assert done
    assert sorted(judged) == sorted(set(openers) - set(done))
    assert table.equals(wl.compare_openers(game, table.index))
