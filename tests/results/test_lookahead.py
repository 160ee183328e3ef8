"""McManus's proposal in data/results/lookahead.py, held to a plain version."""

import importlib
import json
import shutil
from pathlib import Path

import pytest

import wordle_lab as wl
from wordle_lab.rules.base import fingerprint

RESULTS = Path(__file__).parents[2] / "data" / "results"
FORMATS = Path(__file__).parents[1] / "formats"
STORED = json.loads((RESULTS / "lookahead-five.json").read_text())
FIVE_TURNS = wl.wordle_game(mode="hard", max_guesses=5)


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(RESULTS)  # under runpy, numba cannot link a recursive function
    return importlib.import_module("lookahead")


def piles(game, opener):
    return {str(marks): after for marks, after in game.split(opener).items() if not after.won}


def least_total(pile):
    """The least total of a second guess that loses no game, or None."""
    seconds = wl.compare_openers(pile, by="expected_left")
    return min(seconds.total[seconds.losses == 0], default=None)


def replayed_total(game, opener, result):
    seconds = zip(piles(game, opener).values(), result["second_guesses"].split(), strict=True)
    plays = [wl.greedy_strategy(pile, second, "expected_left") for pile, second in seconds]
    assert not any(play.losses for play in plays)
    return len(game.candidates) + sum(play.total for play in plays)


def test_the_stored_run_is_for_the_bundled_lists_and_skips_no_opener():
    assert STORED["answers_sha256"] == fingerprint(FIVE_TURNS.candidates)
    assert STORED["guesses_sha256"] == fingerprint(FIVE_TURNS.legal_guesses)
    ranking = wl.rank_guesses(FIVE_TURNS, by="expected_left").index
    order = list(ranking[ranking.isin(FIVE_TURNS.candidates)])
    assert list(STORED["openers"]) == order


def test_a_stored_success_replays():
    result = STORED["openers"]["plait"]
    assert replayed_total(FIVE_TURNS, "plait", result) == result["total"] == 8279


@pytest.mark.parametrize("opener", ["raise", "slate", "crane", "least", "trace"])
def test_a_stored_failure_has_no_good_second_guess(opener):
    assert least_total(FIVE_TURNS.after(opener, STORED["openers"][opener]["fails_after"])) is None


@pytest.mark.slow
def test_version_1_resumes_and_agrees_with_the_plain_version(script, tmp_path):
    words = [word for word in wl.load_words("original") if word[1] in "ai"][::4]
    game = wl.wordle_game(words, wl.load_words("original")[::12], "hard", max_guesses=4)
    path = Path(shutil.copy(FORMATS / "lookahead-1.json", tmp_path / "run.json"))
    sample = json.loads(path.read_bytes())["openers"]
    assert script.run(game, 1, path) == sample == script.run(game, 3, tmp_path / "afresh.json")
    results = script.run(game, 8, path)
    assert {"total" in result for result in results.values()} == {True, False}
    for opener, result in results.items():
        totals = {marks: least_total(pile) for marks, pile in piles(game, opener).items()}
        if "total" in result:
            assert result["total"] == len(words) + sum(totals.values())
            assert result["total"] == replayed_total(game, opener, result)
        else:
            assert totals[result["fails_after"]] is None
    with pytest.raises(wl.LabError, match="holds another run"):
        script.run(FIVE_TURNS, 1, tmp_path / "run.json")


@pytest.mark.slow
def test_it_agrees_with_the_plain_version_on_all_of_wordle(script):
    proposal = script.Proposal(FIVE_TURNS)
    for opener in ["decal", "salet"]:
        assert least_total(FIVE_TURNS.after(opener, proposal.result(opener)["fails_after"])) is None
    seconds = proposal.result("palet")["second_guesses"].split()
    for pile, second in list(zip(piles(FIVE_TURNS, "palet").values(), seconds, strict=True))[
        10::10
    ]:
        assert wl.greedy_strategy(pile, second, "expected_left").total == least_total(pile)
    assert proposal.result("leapt") == STORED["openers"]["leapt"]
