from collections import Counter, defaultdict
from math import inf, isnan, log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordle_lab as wl
from wordle_lab import advice

UMPY = ["bumpy", "dumpy", "jumpy"]
lists = st.lists(st.text("abcd", min_size=3, max_size=3), min_size=1, max_size=7, unique=True)
modes = st.sampled_from(["normal", "hard", "consistent"])


@pytest.fixture(scope="module")
def original():
    return wl.wordle_game()


def slow_entropy(guess, answers):
    sizes = Counter(wl.score(guess, answer) for answer in answers).values()
    return sum(size / len(answers) * log2(len(answers) / size) for size in sizes)


def slow_loss(game, weights, goal, guess=None):
    """By trying everything: the least weight of guesses made, or of answers not found in time."""
    weight = sum(weights[answer] for answer in game.candidates)
    if game.guesses_left == 0:
        return inf if goal == "total" else weight
    if guess is None:
        return min(slow_loss(game, weights, goal, guess) for guess in game.legal_guesses)
    feedbacks = {game.feedback(guess, answer) for answer in game.candidates if answer != guess}
    later = sum(slow_loss(game.after(guess, f), weights, goal) for f in feedbacks)
    return later + weight * (goal == "total")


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


@pytest.mark.parametrize("goal", ["total", "wins"])
@given(lists, modes, st.integers(1, 3), st.sampled_from([1, 9]), st.booleans(), st.data())
def test_costs_match_trying_everything(goal, words, mode, limit, heaviest, common_first, data):
    weights = {word: data.draw(st.integers(1, heaviest)) for word in words}
    game = wl.wordle_game(weights if heaviest > 1 else words, mode=mode, max_guesses=limit)
    guess = data.draw(st.sampled_from(words))
    options = {"costs": True, "time_limit": None, "goal": goal, "common_first": common_first}
    row = wl.review_game(game, [guess], words[0], **options).iloc[0]
    best, ours = slow_loss(game, weights, goal), slow_loss(game, weights, goal, guess)
    assert row.status == ("no sure win" if best == inf else "trap" if ours == inf else "proven")
    if ours == inf:
        assert isnan(row.cost)
    else:
        assert row.cost == pytest.approx((ours - best) / sum(weights.values()))
        assert slow_loss(game, weights, goal, row.perfect_guess) == best


def test_a_last_guess_is_judged_by_its_chance_of_winning(original):
    last = original
    for guess in ["adieu", "snarl", "match", "batch", "hatch"]:
        last = last.after(guess, wl.score(guess, "patch"))
    power, watch = (wl.review_game(last, [g], "patch").iloc[0] for g in ["power", "watch"])
    assert power.expected_bits > watch.expected_bits and (power.skill, watch.skill) == (0, 100)
    assert power.best_guess in last.candidates == ["catch", "patch", "watch"]
    assert power.luck == pytest.approx(50)  # it was sure to lose


def test_a_last_guess_is_judged_by_weight():
    game = wl.wordle_game({"bumpy": 1, "dumpy": 4, "crane": 2}, max_guesses=1)
    row = wl.review_game(game, ["bumpy"], "crane").iloc[0]
    assert (row.skill, row.best_guess) == (25, "dumpy")


def test_the_perfect_guess_is_the_familiar_one_that_the_assistant_names(original):
    changed = 0
    for position in list(original.split("crane").values())[30:50]:
        row = wl.review_game(position, ["xylyl"], position.candidates[0], costs=True).iloc[0]
        best = wl.optimal_strategy(position)
        assert f"guesses {row.perfect_guess.upper()}," in advice.perfect_advice(position)
        assert wl.optimal_strategy(position, row.perfect_guess).total == best.total
        changed += row.perfect_guess != best.opener
    assert changed > 2


def test_with_no_limit_a_trap_has_a_cost():
    tight = wl.wordle_game(UMPY, ["jibed", "zzzzz"], max_guesses=2)
    assert wl.review_game(tight, "zzzzz", "bumpy", costs=True).status[0] == "trap"
    free = wl.wordle_game(UMPY, ["jibed", "zzzzz"], max_guesses=None)
    assert wl.review_game(free, "zzzzz", "bumpy", costs=True).cost[0] == 1


def test_wins_are_counted_within_max_guesses():
    game = wl.wordle_game(UMPY, ["jibed"], max_guesses=None)
    review = wl.review_game(game, "dumpy jumpy bumpy", "bumpy", goal="wins", max_guesses=2)
    assert review.cost[:2].tolist() == pytest.approx([1 / 3, 0])
    assert review.attrs["summary"].startswith("Lost: BUMPY took 3 guesses, with 2 allowed.")
    assert "cost 33% in the chance of a win" in review.attrs["summary"]
    with pytest.raises(wl.LabError, match="max_guesses"):
        wl.review_game(game, "bumpy", "bumpy", goal="wins")
    with pytest.raises(wl.LabError, match="total, wins"):
        wl.review_game(game, "bumpy", "bumpy", goal="speed")


@pytest.mark.parametrize(
    "guesses, result",
    [
        ("jibed bumpy", "Won in 2 guesses."),
        ("dumpy jumpy", "Lost: 2 guesses did not find BUMPY."),
        ("dumpy", "Unfinished: 1 guess did not find BUMPY."),
    ],
)
def test_the_summary_begins_with_the_result(guesses, result):
    review = wl.review_game(wl.wordle_game(UMPY, ["jibed"], max_guesses=2), guesses, "bumpy")
    assert review.attrs["summary"].startswith(result)


def test_guesses_and_answers_are_taken_as_people_type_them():
    russian = wl.wordle_game(wl.load_words(["актёр", "война", "воина"], same={"ё": "е"}))
    assert wl.review_game(russian, "ВОЙНА актёр", "Актёр").guess.tolist() == ["война", "актер"]
    assert wl.review_game(russian, "актёр шофёр", "шофёр").n_before.tolist() == [4, 1]
    welsh = wl.wordle_game(wl.load_words(["llawer", "cerdd"], tiles=["ll"]))
    assert str(wl.review_game(welsh, "llawer", "lleuad").feedback[0]) == "+/-/-"
    with pytest.raises(wl.LabError, match="'llafn' has 4 letters; this game's words have 5"):
        wl.review_game(welsh, "llawer", "llafn")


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
    assert (row.cost, row.status) == (pytest.approx((8000 - 7920) / 2315), "against SALET")


def test_a_lost_game_shows_where_the_sure_win_went():
    played = ["leant", "taint", "daunt", "gaunt", "haunt", "jaunt", "vaunt"]
    options = {"costs": True, "baseline": "salet", "time_limit": None}
    review = wl.review_game(wl.wordle_game(mode="hard"), played, "vaunt", **options)
    assert review.status.tolist() == ["trap"] + ["no sure win"] * 6
    assert "LEANT risked a loss" in review.attrs["summary"]


@pytest.mark.parametrize("common_first", [False, True])
def test_an_offensive_word_is_named_only_as_the_last_answer(common_first):
    game = wl.wordle_game(["bitch", "ditch", "witch"], ["fuzzy"])
    assert wl.rank_guesses(game).index[0] == wl.optimal_strategy(game).opener == "bitch"
    options = {"costs": True, "common_first": common_first}
    for guess in "fuzzy", "bitch":
        row = wl.review_game(game, guess, "ditch", **options).iloc[0]
        assert {row.best_guess, row.perfect_guess} <= {"ditch", "witch"}
    last = wl.review_game(game, "ditch witch fuzzy", "bitch", **options).iloc[-1]
    assert last.best_guess == last.perfect_guess == "bitch"


def test_a_cost_that_is_not_proven_is_missing(original):
    position = original.after("crane", "-----")
    late = wl.review_game(position, ["moist"], "shout", costs=True, time_limit=0)
    assert late.status[0] == "undecided" and isnan(late.cost[0])
    assert "cost" not in late.attrs["summary"]


@pytest.mark.parametrize("answer, allowed", [("guano", True), ("queso", False), ("zzzaq", False)])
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
        (["shout", "crane"], "shout", "was won with"),
        (["crxne"], "shout", "Close to it: crone, crine, crane"),
        (["crane"], "shouts", "6 letters"),
        (["crane"], "sh0ut", "not among"),
        (["crane"], None, "None is not among"),
        (["trace", "plied"], "dryer", "illegal in hard mode"),
    ],
)
def test_bad_input_is_explained(guesses, answer, message):
    with pytest.raises(wl.LabError, match=message):
        wl.review_game(wl.wordle_game(mode="hard"), guesses, answer)


def test_an_answer_must_fit_the_clues_already_given(original):
    with pytest.raises(wl.LabError, match="does not fit"):
        wl.review_game(original.after("crane", "-----"), ["crate"], "crate")
