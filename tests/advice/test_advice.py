import re

import pytest
from wordfreq import word_frequency

import wordle_lab as wl
from wordle_lab import advice
from wordle_lab.advice import lists, perfect
from wordle_lab.datasets import DATA

ANSWERS = wl.load_words("original")
UMPY = ["bumpy", "dumpy", "jumpy"]
OFFENSIVE = set((DATA / "offensive.txt").read_text().split())


@pytest.fixture(scope="module")
def original():
    return wl.wordle_game()


@pytest.fixture(scope="module")
def today():
    return wl.wordle_game("wordlebot")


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
        "No answer on the list fits, so check the colours. 1 allowed guess left: GUANO."
    )
    assert advice.perfect_advice(game) == "Only GUANO is left: guess it to finish in 3 guesses."


def test_off_the_list_familiar_words_go_first(today):
    game = advice.play(today.after("adieu", "--//-"), "their", "--/++")
    assert {"kefir", "sevir"} <= set(game.candidates)
    assert re.match(r".*check the colours.* left: KEFIR, ", advice.describe(game))
    assert advice.suggest(game).index[0] == "kefir" == advised(game)


def test_off_the_list_a_familiar_word_does_not_give_up_a_sure_win():
    game = wl.wordle_game(["crane"], ["bills", "fills", "hills", "chafe"], max_guesses=3)
    game = advice.play(game, "crane", "-----")
    assert advice.suggest(game).index[0] == "bills" and advised(game) == "chafe"


def advised(game):
    """The word that `perfect_advice` names."""
    return re.search(r"\b[A-Z]{5}\b", advice.perfect_advice(game, None))[0].lower()


@pytest.mark.parametrize(
    ("opener", "colours"), [("slate", "+-+--"), ("adieu", "--/-/"), ("tarse", "-///-")]
)
def test_a_perfect_guess_that_offends_is_proven_but_not_advised(today, opener, colours):
    game = today.after(opener, colours)
    best, guess = perfect.Search(None).best(game).strategy, advised(game)
    assert best.opener in OFFENSIVE and best.total == wl.optimal_strategy(game).total
    assert not OFFENSIVE & {guess, *advice.suggest(game, 20_000).index}
    is_perfect = wl.optimal_strategy(game, guess).total == best.total
    assert advice.perfect_advice(game, None).startswith("Perfect play") == is_perfect
    assert advice.play(game, best.opener, game.feedback(best.opener, game.candidates[0])).clues


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mode", "opener"), [("normal", "slate"), ("normal", "adieu"), ("hard", "tarse")]
)
def test_no_second_turn_offends_or_gives_up_a_sure_win(today, mode, opener):
    for game in advice.restart(today, mode).split(opener).values():
        if not (game.won or set(game.candidates) <= OFFENSIVE):
            ours = perfect.Search(None).advise(game).strategy
            assert not OFFENSIVE & {ours.opener, *advice.suggest(game).index} and not ours.losses


@pytest.mark.parametrize("turns", [1, 6])
def test_a_rude_answer_is_advised_only_when_no_other_is_left(turns):
    game = wl.wordle_game({"bitch": 9, "ditch": 1}, max_guesses=turns)
    assert advised(game) == "ditch" and list(advice.suggest(game).index) == ["ditch"]
    assert "the best" not in advice.weigh_opener(game, "ditch")[0]
    assert set(advice.judge_opener(game, "bitch").ranks.best) == {"DITCH"}
    assert advised(wl.wordle_game(["bitch", "ditch"]).after("ditch", "-++++")) == "bitch"


def test_a_rude_guess_is_not_advised_even_if_it_alone_is_safe():
    game = wl.wordle_game(["batty", "catty", "ratty"], ["bitch"], max_guesses=2)
    assert advice.safety(game, "bitch") == "safe"
    assert re.fullmatch(r"No sure win .* Guess .ATTY: .* 66%\.", advice.perfect_advice(game))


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
        ours, usual = perfect.Search(None).advise(position).strategy, wl.optimal_strategy(position)
        assert ours.total == usual.total
        changed += ours.opener != usual.opener
    assert changed > 5


def test_an_opener_is_called_the_best_only_on_the_game_it_was_proven_for(original):
    assert lists.proven_opener(original) == "salet"
    weighted = wl.load_words("original", weights=dict.fromkeys(ANSWERS, 1) | {"jumpy": 9})
    for other in [
        wl.wordle_game(mode="hard", max_guesses=5),
        wl.wordle_game(mode="consistent"),
        wl.wordle_game("original", "original"),
        wl.wordle_game(weighted, "original-guesses"),
    ]:
        assert lists.proven_opener(other) is None
    few = wl.wordle_game(ANSWERS[::7])
    verdict = advice.weigh_opener(few, few.candidates[0], None)[0]
    assert "a strong opener" in verdict and "the best" not in verdict


def test_a_long_list_opens_with_a_safe_word_when_the_most_informative_is_not():
    game = wl.wordle_game(ANSWERS[::5], mode="hard", max_guesses=4)
    search = perfect.Search(None)
    assert not wl.can_win(game, opener=wl.rank_guesses(game, "outcomes").index[0])
    assert wl.can_win(game, opener=advised(game)) and advised(game) == search.likely_opener(game)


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
    assert advice.perfect_advice(wl.wordle_game(), 0) == "Open with SALET."
    assert "found in the time" in advice.perfect_advice(original.after("crane", "-----"), 0)
    assert advice.perfect_advice(hard.after("leant", "--/++"), None).startswith("No sure win")
    assert advice.perfect_advice(wl.wordle_game({"bumpy": 1, "dumpy": 3})) == (
        "Open with DUMPY. After it, perfect play expects to finish in 1.25 guesses, 2 at most."
    )


def test_a_trap_is_shown_by_the_feedback_that_springs_it():
    game = wl.wordle_game(UMPY, ["jibed"], mode="hard", max_guesses=2)
    assert advice.trap_warning(game, "BUMPY") == (
        "Warning: BUMPY risks a loss: after it, no play is sure to win. "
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
    assert report.summary == "In hard mode, greedy play loses SHAVE, VAUNT, WASTE, WILLY."


@pytest.mark.parametrize(
    ("unsettled", "grade"),
    [((), "is a risky opener"), (["salet"], "is a risky opener"), (["slate"], "has no grade")],
)
def test_a_grade_never_depends_on_the_clock(monkeypatch, hard, unsettled, grade):
    def solve(search, game, guess, solve=perfect._solve):
        if guess in unsettled:
            raise wl.Undecided("out of time")
        return solve(search, game, guess)

    monkeypatch.setattr(perfect, "_solve", solve)
    verdict = advice.weigh_opener(hard, "slate", None)[0]
    assert verdict.startswith(f"SLATE {grade} in hard mode")
    assert ("is an excellent opener in normal" in verdict) != ("no grade in normal" in verdict)
    assert ("no grade in normal" in verdict) == bool(unsettled)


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


def test_an_opener_that_risks_a_loss_is_never_praised():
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
