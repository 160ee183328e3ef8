import re

import pytest
from wordfreq import word_frequency

import wordle_lab as wl
from wordle_lab import advice
from wordle_lab.advice import perfect

ANSWERS = wl.load_words("original")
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
    assert advice.perfect_advice(game) == "Only GUANO is left: guess it to finish in 3 guesses."


def test_clues_that_nothing_fits_are_refused(original):
    with pytest.raises(wl.LabError, match=r"row 1 \(crane.*row 2 \(crate.*contradict"):
        advice.play(original.after("crane", "-----"), "crate", "+----")
    with pytest.raises(wl.NoAnswerFits, match="nor does any allowed guess"):
        advice.play(original, "qajaq", "++++-")


def test_play_past_the_limit_is_called_so():
    game = wl.wordle_game(UMPY, max_guesses=1).after("bumpy", "-++++")
    assert advice.describe(game) == "Out of turns. 2 answers left: DUMPY, JUMPY."
    assert advice.perfect_advice(game) == advice.describe(game) and advice.suggest(game).empty
    assert advice.describe(game.after("dumpy", "+++++")) == "Solved in 2 guesses, past the limit."


def test_on_the_last_turn_only_candidates_are_suggested():
    assert advice.suggest(wl.wordle_game(UMPY, ["jibed"], max_guesses=2)).index[0] == "jibed"
    assert sorted(advice.suggest(wl.wordle_game(UMPY, ["jibed"], max_guesses=1)).index) == UMPY


@pytest.mark.parametrize("turns", [1, 6])
def test_the_heavier_candidate_goes_first(turns):
    game = wl.wordle_game({"bumpy": 1, "jumpy": 999}, max_guesses=turns)
    assert list(advice.suggest(game).index) == ["jumpy", "bumpy"]
    assert advice.describe(game) == "2 answers left: JUMPY, BUMPY."
    assert "JUMPY" in advice.perfect_advice(game)


def test_common_words_go_first_among_equals_and_only_among_equals(original):
    position = original.after("adieu", "/----").after("snarl", "--/--").after("match", "-++++")
    usual, ours = wl.rank_guesses(position).head(5), advice.suggest(position)
    assert list(ours.entropy) == list(usual.entropy) and list(ours.index) != list(usual.index)
    for _, equals in ours.groupby("entropy"):
        shares = [word_frequency(word, "en") for word in equals.index if word not in ANSWERS]
        assert shares == sorted(shares, reverse=True)
    assert list(advice.suggest(wl.wordle_game(["aahed", "world"])).index) == ["world", "aahed"]


def test_a_common_word_is_named_only_if_it_is_as_perfect(original):
    changed = 0
    for position in list(original.split("crane").values())[20:60]:
        ours, usual = perfect.Search(None).best(position).strategy, wl.optimal_strategy(position)
        assert ours.total == usual.total
        changed += ours.opener != usual.opener
    assert changed > 5


def test_only_a_game_like_a_bundled_one_is_pointed_to_a_list(original):
    with pytest.raises(wl.LabError, match='not among.*"wordlebot" has QUESO'):
        advice.play(original, "Queso", "-----")
    with pytest.raises(wl.LabError, match="not among") as refusal:
        advice.play(wl.wordle_game(["perro", "gatos", "leche"]), "queso", "-----")
    assert "bundled" not in str(refusal.value)


def test_an_opener_is_called_the_best_only_on_the_game_it_was_proven_for(original):
    assert perfect.proven_opener(original) == "salet"
    weighted = wl.load_words("original", weights=dict.fromkeys(ANSWERS, 1) | {"jumpy": 9})
    for other in [
        wl.wordle_game(mode="hard", max_guesses=5),
        wl.wordle_game(mode="consistent"),
        wl.wordle_game("original", "original"),
        wl.wordle_game(weighted, "original-guesses"),
    ]:
        assert perfect.proven_opener(other) is None
    few = wl.wordle_game(ANSWERS[::7])
    assert "the best of 10 likely openers" in advice.perfect_advice(few, None)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, mode, least",
    [
        ("original", "normal", 7920),
        ("original", "hard", 8122),
        ("nyt", "normal", 7883),
        ("nyt", "hard", 8097),
        ("wordlebot", "normal", 11219),
        ("wordlebot", "hard", 11627),
    ],
)
def test_the_yardsticks_reach_the_published_optima(name, mode, least):
    assert perfect.Search(None).best(wl.wordle_game(name, mode=mode)).strategy.total == least


def test_perfect_advice_says_what_it_knows(original, hard):
    assert "starts after one row" in advice.perfect_advice(original, 0)
    assert "not found in the time" in advice.perfect_advice(original.after("crane", "-----"), 0)
    assert advice.perfect_advice(hard.after("leant", "--/++"), None).startswith("This is a trap")
    assert advice.perfect_advice(wl.wordle_game({"bumpy": 1, "dumpy": 3})) == (
        "Open with DUMPY, the best opener. Perfect play from it averages 1.25 guesses a game, "
        "and takes 2 at most."
    )


def test_a_trap_is_shown_by_the_feedback_that_springs_it():
    game = wl.wordle_game(UMPY, ["jibed"], mode="hard", max_guesses=2)
    assert advice.trap_warning(game, "BUMPY") == (
        "Warning: BUMPY risks a trap, where no play is sure to win. "
        "The colours -++++ would leave 1 turn for DUMPY, JUMPY."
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
        "LEANT risks a trap in hard mode: no play from it wins every game. "
        "Greedy play loses SHAVE, VAUNT, WASTE, WILLY."
    )


def test_without_proofs_an_opener_and_its_rival_both_play_greedily(original):
    assert advice.weigh_opener(original, "adieu", 0)[0].startswith(
        "ADIEU is a fair opener in normal mode. With greedy play after it, ADIEU averages 3.64 "
        "guesses a game, against 3.45 for SALET"
    )


@pytest.mark.parametrize("name", ["original", "nyt"])
def test_equal_printed_gaps_get_equal_grades_in_both_modes(name):
    """The exact gaps in normal mode, 0.194 and 0.2005, lie on either side of a fifth."""
    verdict, means, _ = advice.weigh_opener(wl.wordle_game(name), "adieu", None)
    assert (means.perfect.round(2) - means.best.round(2)).round(2).tolist() == [0.2, 0.2]
    assert re.findall(r"is (.*?) opener in (\w+) mode", verdict) == [
        ("a fair", "normal"),
        ("a fair", "hard"),
    ]
    assert verdict.count("one extra guess every 5 games") == 2


def test_the_verdict_begins_with_the_games_own_mode():
    verdict = advice.weigh_opener(wl.wordle_game(UMPY, mode="hard"), "bumpy")[0]
    assert re.findall(r"in (\w+) mode", verdict) == ["hard", "normal"]


def test_an_opener_that_risks_a_trap_is_never_praised():
    game = wl.wordle_game(UMPY, ["jibed"], max_guesses=2)
    assert advice.weigh_opener(game, "bumpy")[0].startswith("BUMPY is a risky opener")


def test_an_opener_is_judged_by_the_weighted_mean():
    verdict, means, _ = advice.weigh_opener(wl.wordle_game({"bumpy": 1, "jumpy": 3}), "bumpy")
    assert means.loc["normal"].tolist() == [1.75, 1.75, "JUMPY", 1.25]
    assert verdict.startswith("BUMPY is a poor opener")


def test_letter_frequency_ranks_as_its_article_does():
    ranks = advice.opener_ranks(wl.wordle_game(wl.load_words("nltk", weights=True)))
    assert ranks["letter frequency"].nsmallest(2).to_dict() == {"arose": 1, "oreas": 2}


def test_equal_openers_share_a_rank():
    assert (advice.opener_ranks(wl.wordle_game(UMPY)) == 1).all(axis=None)


def test_a_tables_opener_is_judged_by_the_methods_that_apply():
    report = advice.judge_opener(wl.attribute_game("champions"), "talon", None)
    assert list(report.ranks.index) == ["entropy", "expected left"]
    assert list(report.totals.index) == ["normal", "consistent"]
