import subprocess
import sys
from collections import Counter, defaultdict
from math import inf, isnan, log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordle_lab as wl

UMPY = ["bumpy", "dumpy", "jumpy"]
lists = st.lists(st.text("abcd", min_size=3, max_size=3), min_size=1, max_size=7, unique=True)
modes = st.sampled_from(["normal", "hard", "consistent"])


@pytest.fixture(scope="module")
def original():
    return wl.wordle_game()


def slow_entropy(guess, answers):
    sizes = Counter(wl.score(guess, answer) for answer in answers).values()
    return sum(size / len(answers) * log2(len(answers) / size) for size in sizes)


def slow_total(game, guess=None):
    """The fewest guesses over all answers with none lost, by trying everything."""
    if game.guesses_left == 0:
        return inf
    if guess is None:
        return min(slow_total(game, guess) for guess in game.legal_guesses)
    feedbacks = {game.feedback(guess, answer) for answer in game.candidates if answer != guess}
    return len(game.candidates) + sum(slow_total(game.after(guess, f)) for f in feedbacks)


@given(lists, st.data())
def test_marks_match_their_definitions(words, data):
    guess, answer = (data.draw(st.sampled_from(words)) for _ in range(2))
    row = wl.review_game(wl.wordle_game(words), [guess], answer).iloc[0]
    outcomes = defaultdict(list)
    for word in words:
        outcomes[wl.score(guess, word)].append(word)
    left = {word: (word != guess) * len(outcomes[wl.score(guess, word)]) for word in words}
    best = max(slow_entropy(word, words) for word in words)
    assert (row.n_before, row.n_after) == (len(words), len(outcomes[row.feedback]))
    assert row.bits == pytest.approx(log2(row.n_before / row.n_after))
    assert row.expected_bits == pytest.approx(slow_entropy(guess, words))
    assert slow_entropy(row.best_guess, words) == pytest.approx(best)
    assert row.skill == pytest.approx(100 * row.expected_bits / best if best else 100)
    beaten = sum((n > left[answer]) + (n == left[answer]) / 2 for n in left.values())
    assert row.luck == pytest.approx(100 * beaten / len(words))


@given(lists, modes, st.integers(1, 3), st.data())
def test_costs_match_trying_everything(words, mode, limit, data):
    game = wl.wordle_game(words, mode=mode, max_guesses=limit)
    guess = data.draw(st.sampled_from(words))
    row = wl.review_game(game, [guess], words[0], costs=True, time_limit=None).iloc[0]
    best, ours = slow_total(game), slow_total(game, guess)
    assert row.status == ("no sure win" if best == inf else "trap" if ours == inf else "proven")
    if ours == inf:
        assert isnan(row.cost)
    else:
        assert row.cost == pytest.approx((ours - best) / len(words))
        assert slow_total(game, row.perfect_guess) == best


def test_luck_averages_fifty_by_weight():
    weights = {"bumpy": 5, "dumpy": 1, "jumpy": 2, "crane": 3, "crate": 4}
    game = wl.wordle_game(weights)
    luck = {answer: wl.review_game(game, ["jumpy"], answer).luck[0] for answer in weights}
    assert sum(luck[a] * weight for a, weight in weights.items()) == pytest.approx(50 * 15)


def test_equal_guesses_get_equal_skill():
    game = wl.wordle_game(UMPY, ["jibed"])
    [skill] = {wl.review_game(game, [guess], "bumpy").skill[0] for guess in UMPY}
    assert round(skill) == 58


def test_passing_over_the_last_candidate_has_no_skill_and_costs_a_guess():
    game = wl.wordle_game(UMPY, ["jibed"])
    review = wl.review_game(game, ["jibed", "dumpy", "bumpy"], "bumpy", costs=True)
    assert review.skill.tolist() == [100, 0, 100]
    assert review.cost.tolist() == [0, 1, 0]


def test_by_default_no_column_depends_on_the_clock(original):
    review = wl.review_game(original, "CRANE, moist  shout", " Shout", time_limit=0)
    assert " ".join(review) == (
        "guess feedback n_before n_after expected_bits bits best_guess skill luck"
    )
    assert review.guess.tolist() == ["crane", "moist", "shout"]
    assert review.bits.sum() == pytest.approx(log2(2315))
    assert review.attrs["notice"] == ""


def test_a_long_lists_opener_is_costed_only_against_a_baseline(original):
    alone = wl.review_game(original, ["tares"], "shout", costs=True).iloc[0]
    assert isnan(alone.cost) and alone.status == "no baseline"
    options = {"costs": True, "baseline": "salet", "time_limit": None}
    row = wl.review_game(original, ["tares"], "shout", **options).iloc[0]
    assert (row.cost, row.status) == ((8000 - 7920) / 2315, "against SALET")


def test_a_lost_game_shows_where_the_sure_win_went():
    played = ["leant", "taint", "daunt", "gaunt", "haunt", "jaunt", "vaunt"]
    options = {"costs": True, "baseline": "salet", "time_limit": None}
    review = wl.review_game(wl.wordle_game(mode="hard"), played, "vaunt", **options)
    assert review.status.tolist() == ["trap"] + ["no sure win"] * 6


def test_a_cost_that_is_not_proven_is_missing(original):
    position = original.after("crane", "-----")
    late = wl.review_game(position, ["moist"], "shout", costs=True, time_limit=0)
    weighted = wl.wordle_game({"bumpy": 2, "dumpy": 1})
    refused = wl.review_game(weighted, ["dumpy"], "dumpy", costs=True)
    assert (late.status[0], refused.status[0]) == ("undecided", "weighted")
    assert isnan(late.cost[0]) and isnan(refused.cost[0])


@pytest.mark.parametrize("answer, allowed", [("guano", True), ("zzzaq", False)])
def test_an_unlisted_answer_is_added_with_a_notice(original, answer, allowed, monkeypatch, capsys):
    monkeypatch.delenv("WORDLE_LAB_QUIET")
    review = wl.review_game(original, ["salet", answer], answer)
    assert review.n_before[0] == 2316 and str(review.feedback[1]) == "+++++"
    assert f"{answer.upper()} is not on the list" in capsys.readouterr().err
    assert ("check its spelling" in review.attrs["notice"]) != allowed


def test_an_answer_of_no_weight_counts_as_the_rarest():
    game = wl.wordle_game({"bumpy": 6, "dumpy": 1, "crane": 0})
    review = wl.review_game(game, ["bumpy", "crane"], "crane")
    assert review.bits.tolist() == [3, 0]


def test_tables_and_custom_games_are_reviewed():
    review = wl.review_game(wl.attribute_game("champions"), "talon, xin zhao", "XIN ZHAO")
    assert review.guess.tolist() == ["Talon", "Xin Zhao"] and review.n_after[1] == 1
    game = wl.custom_game(["1", "2", "3"], lambda guess, answer: answer > guess, guesses=["4"])
    assert wl.review_game(game, ["2", "1"], "1").n_before.tolist() == [3, 1]
    assert wl.review_game(game, ["2", "3", "4"], "4").n_before.tolist() == [4, 2, 1]


@pytest.mark.parametrize(
    "guesses, answer, message",
    [
        ([], "shout", "no guesses"),
        (["shout", "crane"], "shout", "won the game"),
        (["crxne"], "shout", "Close to it: crone, crine, crane"),
        (["crane"], "shouts", "6 letters"),
        (["crane"], "sh0ut", "not among"),
        (["crane"], None, "not among"),
        (["trace", "plied"], "dryer", "illegal in hard mode"),
    ],
)
def test_bad_input_is_explained(guesses, answer, message):
    with pytest.raises(wl.LabError, match=message):
        wl.review_game(wl.wordle_game(mode="hard"), guesses, answer)


def test_an_answer_must_fit_the_clues_already_given(original):
    with pytest.raises(wl.LabError, match="does not fit"):
        wl.review_game(original.after("crane", "-----"), ["crate"], "crate")


def test_importing_the_package_loads_no_plots_or_widgets():
    code = "import sys, wordle_lab; print({'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
