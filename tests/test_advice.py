import pytest

import wordle_lab as wl
from wordle_lab import advice

UMPY = ["bumpy", "dumpy", "jumpy"]


@pytest.fixture(scope="module")
def original():
    return wl.wordle_game()


@pytest.fixture(scope="module")
def hard(original):
    return advice.restart(original, "hard")


@pytest.mark.parametrize("mode", ["normal", "hard", "consistent"])
def test_play_goes_on_when_no_listed_answer_fits(original, mode):
    game = advice.restart(original, mode)
    for guess in ["salet", "guano"]:
        game = advice.play(game, guess, wl.score(guess, "guano"))
    assert advice.describe(game) == "Solved in 2 guesses."


def test_the_allowed_guesses_that_fit_are_offered(original):
    game = advice.play(original.after("salet", "-/---"), "round", "-//+-")
    assert advice.describe(game) == (
        "No answer on the list fits these clues, but 1 allowed guess does: GUANO."
    )
    assert "guesses GUANO" in advice.perfect_advice(game, None)


def test_clues_that_nothing_fits_are_refused(original):
    with pytest.raises(wl.LabError, match=r"row 1 \(crane.*row 2 \(crate.*contradict"):
        advice.play(original.after("crane", "-----"), "crate", "+----")
    with pytest.raises(wl.NoAnswerFits, match="nor does any allowed guess"):
        advice.play(original, "qajaq", "++++-")


def test_play_past_the_limit_is_called_so():
    game = wl.wordle_game(UMPY, max_guesses=1).after("bumpy", "-++++")
    assert advice.describe(game) == "Out of turns. 2 answers left: DUMPY, JUMPY."
    assert "No play is sure" in advice.perfect_advice(game)
    assert advice.describe(game.after("dumpy", "+++++")) == "Solved in 2 guesses, past the limit."


def test_on_the_last_turn_only_candidates_are_suggested():
    assert advice.suggest(wl.wordle_game(UMPY, ["jibed"], max_guesses=2)).index[0] == "jibed"
    assert list(advice.suggest(wl.wordle_game(UMPY, ["jibed"], max_guesses=1)).index) == UMPY


def test_perfect_advice_says_what_it_knows(original, hard):
    assert "starts after one row" in advice.perfect_advice(original)
    assert "not found in the time" in advice.perfect_advice(original.after("crane", "-----"), 0)
    assert "No play is sure" in advice.perfect_advice(hard.after("leant", "--/++"), None)
    assert "weights" in advice.perfect_advice(wl.wordle_game({"bumpy": 2, "dumpy": 1}))
    assert advice.perfect_advice(wl.wordle_game(UMPY, ["jibed"], max_guesses=2), None) == (
        "Perfect play guesses JIBED. Counting that one, it needs 2.00 more on average, "
        "and 2 at most."
    )


def test_a_trap_is_shown_by_the_feedback_that_springs_it():
    game = wl.wordle_game(UMPY, ["jibed"], mode="hard", max_guesses=2)
    assert advice.trap_warning(game, "BUMPY") == (
        "Warning: after BUMPY no play is sure to win. "
        "The feedback -++++ leaves 1 turn for DUMPY, JUMPY."
    )
    assert advice.trap_warning(game, "jibed").startswith("JIBED is safe")


def test_a_search_cut_short_is_neither_safe_nor_risky(hard):
    assert advice.safety(hard, "plaid", 0) == "undecided"
    assert "not settled" in advice.trap_warning(hard, "leant", 0)


def test_restart_reuses_games_and_checks_the_mode(original, hard):
    assert advice.restart(original, "normal") is original
    assert advice.restart(original, "hard") is advice.restart(hard.after("crane", "-----"), "hard")
    with pytest.raises(wl.LabError, match="consistent"):
        advice.restart(wl.attribute_game("champions"), "hard")


def test_an_opener_gets_the_known_ranks_and_totals(original):
    report = advice.judge_opener(original, "LEANT", None)
    assert report.ranks.best.tolist() == ["ROATE", "SOARE", "ROATE", "TARES"]
    assert report.ranks["rank"]["entropy"] == 1 + wl.rank_guesses(original).index.get_loc("leant")
    assert report.totals.to_numpy().tolist() == [[8070, 0, 7976], [8229, 4, "unwinnable"]]
    assert report.summary == (
        "In hard mode, greedy play from LEANT loses SHAVE, VAUNT, WASTE, WILLY. "
        "No play from it wins every game."
    )


def test_letter_frequency_ranks_as_its_article_does():
    ranks = advice.opener_ranks(wl.wordle_game(wl.load_words("nltk", weights=True)))
    assert ranks["letter frequency"].nsmallest(2).to_dict() == {"arose": 1, "oreas": 2}


def test_equal_openers_share_a_rank():
    assert (advice.opener_ranks(wl.wordle_game(UMPY)) == 1).all(axis=None)


def test_a_tables_opener_is_judged_by_the_methods_that_apply():
    report = advice.judge_opener(wl.attribute_game("champions"), "talon", None)
    assert list(report.ranks.index) == ["entropy", "expected left"]
    assert list(report.totals.index) == ["normal", "consistent"]
