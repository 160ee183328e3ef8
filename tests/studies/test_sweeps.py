import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from hypothesis import given
from twins import best_games, small_games

import wordle_lab as wl
from wordle_lab.studies.checkpoint import sweep_to_csv
from wordle_lab.studies.openers import Sweep, Trial

SMALL = wl.wordle_game(wl.load_words("original")[::40], mode="hard")
TINY = wl.wordle_game(["bumpy", "dumpy", "jumpy"], ["jibed"], "hard")
WEIGHTS = {"bumpy": 1, "dumpy": 5, "jumpy": 999, "lumpy": 30, "fight": 2, "might": 50}
WEIGHTED = wl.wordle_game(WEIGHTS)
DASK = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}


@pytest.fixture
def judged(monkeypatch):
    """The openers that get worked on."""
    seen, row = [], Trial.row
    monkeypatch.setattr(Trial, "row", lambda self, o, **kw: seen.append(o) or row(self, o, **kw))
    return seen


def sample(name, folder):
    for file in (Path(__file__).parents[1] / "formats").glob(f"{name}.*"):
        shutil.copy(file, folder)
    return folder / f"{name}.csv"


@pytest.fixture
def version_1(tmp_path):
    return sample("openers-1", tmp_path)


def swept(sweep, openers, path):
    return sweep.table(sweep_to_csv(sweep, openers, path))


def squares(sizes):
    return (sizes**2).sum(axis=1)


@given(small_games)
def test_a_sweep_agrees_with_single_strategies(game):
    greedy = wl.compare_openers(game, by="worst_case")
    exact = wl.compare_openers(game, by="optimal", max_guesses=3)
    verdicts = wl.compare_openers(game, by="winnable", max_guesses=3).status
    assert greedy.mean_guesses.round(12).is_monotonic_increasing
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


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.parametrize(("goal", "cap"), [("total", 6), ("wins", 2), ("wins", 3)])
def test_a_weighted_search_agrees_with_single_strategies_and_leads_with_the_best(mode, goal, cap):
    words = {word: i % 7 + 1 for i, word in enumerate(SMALL.candidates)}
    game = wl.wordle_game(words, mode=mode)
    table = wl.compare_openers(game, by="optimal", max_guesses=cap, goal=goal)
    assert table.index[0] == wl.optimal_strategy(game, max_guesses=cap, goal=goal).opener
    for opener in table.index[::10]:
        one = wl.optimal_strategy(game, opener, cap, goal=goal)
        assert table.mean_guesses[opener] == one.mean_guesses
        if goal == "wins":
            won = game.weights[one.lengths <= cap]
            assert table.win_rate[opener] == won.sum() / game.weights.sum()


@pytest.mark.parametrize("game", [SMALL, WEIGHTED, wl.attribute_game("champions", "consistent")])
def test_a_measure_may_be_a_function(game):
    openers = game.candidates[:6]
    own = wl.compare_openers(game, openers, lambda sizes: sizes.max(axis=1))
    assert own.equals(wl.compare_openers(game, openers, "worst_case"))


def test_the_time_limit_is_for_each_opener():
    table = wl.compare_openers(wl.wordle_game(), ["qajaq", "xylyl"], "optimal", time_limit=0.05)
    assert list(table.status) == ["undecided"] * 2
    assert table.drop(columns="status").isna().all(axis=None)


def test_the_total_time_limit_stops_a_search_and_those_after_it():
    game = wl.wordle_game(max_guesses=12)
    table = wl.compare_openers(game, ["qajaq", "xylyl", "immix"], "optimal", total_time_limit=0.05)
    assert list(table.status) == ["undecided"] * 3


def test_a_greedy_sweep_plays_its_openers_in_order_until_its_time_is_up(monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_THREADS", "1")
    monkeypatch.setattr(
        "wordle_lab.studies.openers.time", SimpleNamespace(monotonic=count().__next__)
    )
    openers = SMALL.candidates[::-1]
    table = wl.compare_openers(SMALL, openers, total_time_limit=3.5)  # each opener takes a second
    assert table[:3].equals(wl.compare_openers(SMALL, openers[:3]))
    assert list(table.status[3:]) == ["undecided"] * (len(openers) - 3)


class KilledWorker(Exception):
    """Dask raises one of this name when a task has killed several workers."""


@pytest.mark.parametrize("loss", [KilledWorker, BrokenExecutor])
def test_lost_workers_are_named_but_a_measures_own_error_is_not_hidden(loss):
    def raising(error):
        def measure(sizes):
            raise error

        return measure

    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(wl.LabError, match="workers were lost"):
            wl.compare_openers(SMALL, by=raising(loss), executor=pool)
        with pytest.raises(ZeroDivisionError):
            wl.compare_openers(SMALL, by=raising(ZeroDivisionError), executor=pool)


@pytest.mark.parametrize("by", ["entropy", "optimal", squares])
def test_any_executor(by):
    expected = wl.compare_openers(SMALL, by=by)
    for pool in ThreadPoolExecutor(3), ProcessPoolExecutor(1, multiprocessing.get_context("spawn")):
        with pool:
            assert wl.compare_openers(SMALL, by=by, executor=pool).equals(expected)


@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker():
    from distributed import Client, LocalCluster

    game = wl.wordle_game(wl.load_words("original")[::4], mode="hard")
    with LocalCluster(n_workers=2, **DASK) as cluster, Client(cluster) as client:
        victim, rows = cluster.workers[0].process.process, []

        def report(row):
            rows.append(row)
            if len(rows) == 100:
                victim.kill()

        Sweep(game, "optimal").run(game.legal_guesses, report, client.get_executor())
        assert not victim.is_alive()
    assert Sweep(game, "optimal").table(rows).equals(wl.compare_openers(game, by="optimal"))


@pytest.mark.slow
def test_ctrl_c_frees_a_dask_clusters_workers():
    from distributed import Client, LocalCluster

    def interrupt_once_searching():
        while not any(client.run(searching).values()):
            time.sleep(0.1)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    def searching():
        from wordle_lab.studies.openers import _trials

        return len(_trials)

    game = wl.wordle_game(wl.load_words("original-guesses")[::2], ["immix"], max_guesses=12)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with LocalCluster(n_workers=1, **DASK) as cluster, Client(cluster) as client:
        threading.Thread(target=interrupt_once_searching, daemon=True).start()
        with pytest.raises(KeyboardInterrupt):  # this search would take hours
            wl.compare_openers(game, ["immix"], "optimal", executor=client.get_executor())
        assert client.submit(abs, -1).result(timeout=60) == 1
    signal.signal(signal.SIGINT, handler)


def test_version_1_resumes_past_a_row_cut_short(version_1, judged):
    version_1.write_text(version_1.read_text() + "jibed,6,2.0,2,0,opti")
    table = swept(Sweep(TINY, "optimal"), None, version_1)
    assert sorted(judged) == ["jibed", "jumpy"]
    assert table.equals(wl.compare_openers(TINY, by="optimal"))
    assert list(pd.read_csv(version_1).opener) == ["bumpy", "dumpy", "jumpy", "jibed"]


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


@pytest.mark.parametrize("damage", ["dumpy,six,2.0", "dumpy,6,nan", "dumpy,6"])
def test_a_file_that_is_damaged_or_not_ours_is_refused(version_1, damage):
    version_1.write_text(version_1.read_text().replace("dumpy,6,2.0", damage))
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
        with pytest.raises(wl.LabError, match="Another run"):
            sweep_to_csv(Sweep(game, "entropy"), ["zonal"], path)
        process.kill()
    done, openers = list(pd.read_csv(path).opener), game.candidates[:80]
    table = swept(Sweep(game, "entropy"), openers, path)
    assert done
    assert sorted(judged) == sorted(set(openers) - set(done))
    assert table.equals(wl.compare_openers(game, table.index))


def test_a_weighted_sweep_sorts_by_the_weighted_mean():
    table = wl.compare_openers(WEIGHTED)
    assert table.index[0] == "jumpy"
    assert table.mean_guesses.is_monotonic_increasing
    assert not table.total.is_monotonic_increasing


def test_ties_go_to_a_candidate_then_the_heavier_then_the_alphabet():
    game = wl.wordle_game({"bb": 0.1, "cc": 0.3, "dd": 0.1}, ["aa"])
    assert list(wl.compare_openers(game, by="winnable").index) == ["cc", "bb", "dd", "aa"]


def test_greedy_play_can_be_ranked_by_its_wins():
    table = wl.compare_openers(WEIGHTED, max_guesses=2, goal="wins")
    assert table.win_rate.is_monotonic_decreasing
    for opener, row in table.iterrows():
        games = wl.greedy_strategy(WEIGHTED, opener).games
        won = [WEIGHTS[answer] for answer in games if len(games[answer]) <= 2]
        assert (row.wins, row.win_rate) == (len(won), sum(won) / sum(WEIGHTS.values()))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"openers": 5}, "list of guesses"),
        ({"executor": 4}, "concurrent.futures"),
        ({"by": 4}, "Unknown method"),
        ({"goal": "speed"}, "Unknown goal"),
        ({"goal": "wins", "by": "winnable"}, "by='optimal'"),
        ({"goal": "wins", "game": wl.wordle_game(["aa"], max_guesses=None)}, "give max_guesses"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(wl.LabError, match=message):
        wl.compare_openers(**{"game": TINY, **arguments})


def test_a_sweep_resumes_under_any_spelling_of_its_path(version_1, judged, monkeypatch):
    monkeypatch.setenv("HOME", str(version_1.parent))
    monkeypatch.setenv("USERPROFILE", str(version_1.parent))
    assert len(sweep_to_csv(Sweep(TINY, "optimal"), ["bumpy"], "~/openers-1.csv")) == 2
    assert (judged, len(pd.read_csv(version_1))) == ([], 2)


@pytest.mark.parametrize("content", ['{"mine": 1}', "notes", '{"format": 1, "version": 1}'])
def test_a_file_in_the_descriptions_place_is_left_alone(tmp_path, content):
    (tmp_path / "x.csv.json").write_text(content)
    with pytest.raises(wl.LabError, match="holds something else"):
        sweep_to_csv(Sweep(TINY, "entropy"), None, tmp_path / "x.csv")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"x.csv.json": content}


def test_rows_from_before_ties_had_weights_are_marked_until_played_again(tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    path, sweep = sample("weighted-openers-1", tmp_path), Sweep(WEIGHTED, "entropy")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Trial, "row", interrupt)
        sweep_to_csv(sweep, ["jumpy"], path)
    old = pd.read_csv(path, index_col="opener")
    assert old.status.to_dict() == {"bumpy": "outdated", "fight": "outdated"}
    assert json.loads(path.with_suffix(".csv.json").read_text())["version"] == 2

    table = swept(sweep, ["jumpy"], path)
    assert table.equals(wl.compare_openers(WEIGHTED, ["bumpy", "fight", "jumpy"]))
    assert table.mean_guesses["bumpy"] < old.mean_guesses["bumpy"]


def test_version_2_resumes(tmp_path, judged):
    sweep = Sweep(WEIGHTED, "entropy", 2, goal="wins")
    table = swept(sweep, None, sample("openers-2", tmp_path))
    assert sorted(judged) == ["dumpy", "fight", "lumpy", "might"]
    assert table.equals(wl.compare_openers(WEIGHTED, max_guesses=2, goal="wins"))


def test_a_sweep_by_quick_wins_agrees_with_single_strategies_and_resumes(tmp_path, judged):
    game = wl.wordle_game({word: 2 ** (i % 11) for i, word in enumerate(SMALL.candidates)})
    sweep, path = Sweep(game, "quick_wins"), tmp_path / "out.csv"
    swept(sweep, game.candidates[:5], path)
    means = swept(sweep, None, path).mean_guesses
    assert sorted(judged) == game.candidates
    assert means.to_dict() == {
        opener: wl.greedy_strategy(game, opener, "quick_wins").mean_guesses
        for opener in game.candidates
    }
    assert means.mean() < wl.compare_openers(game).mean_guesses.mean()


def test_a_sweep_of_a_table_is_not_resumed_under_other_rules(tmp_path):
    source = tmp_path / "table.csv"
    source.write_text(
        "name,grade,age,type1,type2\n"
        "Ann,Cadet,20,Leaf,Toxin\nBob,Ensign,24,Toxin,Stone\nCy,Captain,25,Stone,Leaf\n"
    )
    rules = [
        {},
        {"order": {"grade": ["Cadet", "Ensign", "Captain"]}},
        {"order": {"grade": ["Ensign", "Cadet", "Captain"]}},
        {"close": {"age": 1}},
        {"close": {"age": 4}},
        {"paired": [("type1", "type2")]},
    ]
    sweeps = [Sweep(wl.attribute_game(wl.load_table(source, **r)), "entropy") for r in rules]
    for i, sweep in enumerate(sweeps):
        path = tmp_path / f"{i}.csv"
        assert sweep_to_csv(sweep, None, path) == sweep_to_csv(sweep, None, path)
        for other in sweeps[:i]:
            with pytest.raises(wl.LabError, match="other settings"):
                sweep_to_csv(other, None, path)


def test_undecided_rows_are_kept_and_are_tried_again_after_the_new_ones(
    tmp_path, judged, monkeypatch
):
    monkeypatch.setenv("WORDLE_LAB_THREADS", "1")
    sweep_to_csv(Sweep(TINY, "optimal", None, 0), ["bumpy", "dumpy"], tmp_path / "out.csv")
    table = swept(Sweep(TINY, "optimal"), ["bumpy", "jumpy"], tmp_path / "out.csv")
    assert judged[2:] == ["jumpy", "bumpy"]
    assert table.status.to_dict() == {"bumpy": "optimal", "jumpy": "optimal", "dumpy": "undecided"}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.csv", "out.csv.json"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_a_pipe_is_refused_since_it_could_not_be_resumed(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(wl.LabError, match="resume"):
        sweep_to_csv(Sweep(TINY, "entropy"), None, pipe)
