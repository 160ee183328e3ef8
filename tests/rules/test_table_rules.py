"""The rules `order`, `close` and `paired`, against a slow statement of them written apart."""

from fractions import Fraction
from itertools import product

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordle_lab as wl
from wordle_lab.game import start
from wordle_lab.rules.attributes import AttributeRules
from wordle_lab.rules.base import Clue

GRADES = ["Cadet", "Ensign", "Captain", "Commodore", "Admiral"]
VALUES = {
    "grade": [*GRADES, ""],
    "height": [1.6, 1.7, 1.8, 1.9, 2.1, None],
    "first": ["a", "b", "c"],
    "second": ["a", "b", ""],
    "tags": [(), ("a",), ("a", "b"), ("c", "d")],
}
KINDS = dict.fromkeys(VALUES, "single") | {"height": "number", "tags": "set"}
ROWS = st.fixed_dictionaries({name: st.sampled_from(values) for name, values in VALUES.items()})
OPTIONS = st.fixed_dictionaries(
    {
        "order": st.just({"grade": GRADES}),
        "close": st.sampled_from([{}, {"height": 0.1}, {"height": 0.2, "grade": 1}]),
        "paired": st.sampled_from([[], [("first", "second")], [("first", "second", "tags")]]),
    }
)


def game_of(rows, options, mode="normal"):
    table = pd.DataFrame(rows, [f"r{i}" for i in range(len(rows))], list(VALUES))
    table.attrs = {"kinds": KINDS, **options}
    return start(AttributeRules(table), mode, None)


def slow_mark(column, guess, answer, options):
    def members(value):
        return set(value) if isinstance(value, tuple) else {value} - {""}

    ours, theirs = guess[column], answer[column]
    if ours == theirs:
        return "+"
    if column in ("grade", "height"):
        if not ours or not theirs:
            return "-"
        number = GRADES.index if column == "grade" else lambda x: Fraction(str(x))
        gap = number(theirs) - number(ours)
        if abs(gap) <= Fraction(str(options["close"].get(column, 0))):
            return "^" if gap > 0 else "v"
        return ">" if gap > 0 else "<"
    group = next((group for group in options["paired"] if column in group), [column])
    return "/" if any(members(ours) & members(answer[other]) for other in group) else "-"


@given(st.lists(ROWS, min_size=1, max_size=7), OPTIONS)
def test_marks_and_the_fast_table_follow_the_rules(rows, options):
    game = game_of(rows, options)
    for guess, ours, codes in zip(game.candidates, rows, wl.feedback_matrix(game), strict=True):
        feedback = [game.feedback(guess, answer) for answer in game.candidates]
        slow = ["".join(slow_mark(c, ours, theirs, options) for c in VALUES) for theirs in rows]
        assert list(map(str, feedback)) == slow
        assert len(set(zip(codes, feedback, strict=True))) == len(set(codes)) == len(set(feedback))


@given(st.lists(ROWS, min_size=2, max_size=5), OPTIONS, ROWS)
def test_clues_that_some_row_could_give_are_never_called_impossible(rows, options, unlisted):
    game = game_of(rows, options)
    marks = ["".join(slow_mark(c, row, unlisted, options) for c in VALUES) for row in rows]
    clues = [Clue(g, game.rules.parse(g, m)) for g, m in zip(game.candidates, marks, strict=True)]
    assert game.rules.possible(clues)


def test_near_misses_are_impossible_just_when_no_number_gives_them():
    table = pd.DataFrame({"age": [20.0, 24.0, 25.0]}, [*"abc"])
    table.attrs = {"kinds": {"age": "number"}, "close": {"age": 2}}
    rules = AttributeRules(table)

    def mark(guess, answer):
        gap = answer - guess
        return "+" if gap == 0 else ("v^" if abs(gap) <= 2 else "<>")[gap > 0]

    real = {tuple(mark(g, half / 2) for g in table.age) for half in range(30, 60)} | {(*"---",)}
    for marks in product("+^v><-", repeat=3):
        clues = [Clue(name, wl.Feedback(m)) for name, m in zip("abc", marks, strict=True)]
        assert rules.possible(clues) == (marks in real), marks


@given(st.lists(ROWS, min_size=2, max_size=6), OPTIONS, st.sampled_from(["normal", "consistent"]))
def test_the_search_plays_by_the_rules(rows, options, mode):
    game = game_of(rows, options, mode)
    slow = wl.custom_game(game.candidates, game.feedback, mode=mode)
    assert wl.optimal_strategy(game).total == wl.optimal_strategy(slow).total


def test_every_rule_changes_the_fingerprint():
    rows = [{name: values[i] for name, values in VALUES.items()} for i in range(3)]
    choices = [
        {},
        {"order": {"grade": GRADES}},
        {"order": {"grade": GRADES[::-1]}},
        {"order": {"grade": GRADES}, "close": {"grade": 1}},
        {"close": {"height": 0.1}},
        {"close": {"height": 0.2}},
        {"paired": [("first", "second")]},
        {"paired": [("first", "tags")]},
    ]
    prints = [game_of(rows, options).rules.fingerprints()["table_sha256"] for options in choices]
    assert len(set(prints)) == len(choices)


def test_a_table_without_them_keeps_its_fingerprint():
    saved = "1244ef54b8350158922b30023d734b6f087f45dbb044864557416dcba242f0e2"
    assert wl.attribute_game("champions").rules.fingerprints() == {"table_sha256": saved}


@pytest.mark.parametrize(
    ("marks", "advice"),
    [
        (">----", "order="),
        ("^----", "order=.*close="),
        ("-/---", "close="),
        ("--/--", "paired="),
    ],
)
def test_a_mark_that_cannot_occur_names_the_option_that_allows_it(marks, advice):
    game = game_of([{name: values[0] for name, values in VALUES.items()}], {})
    with pytest.raises(wl.LabError, match=f"cannot occur.*{advice}.*custom_game"):
        game.after("r0", marks)


NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve"]
TYPES = {"type1": ["Leaf", "Toxin", "Stone", "Flame"], "type2": ["Toxin", "Stone", "Leaf", "Stone"]}


@pytest.mark.parametrize(
    ("columns", "rule", "marks", "bits"),
    [
        ({"grade": GRADES}, {"order": {"grade": GRADES}}, ">", [0.7219, 1.5219]),
        ({"age": [20, 24, 25, 27, 33]}, {"close": {"age": 2}}, ">", [1.5219, 2.3219]),
        (TYPES, {"paired": [("type1", "type2")]}, "-/", [1.5, 2.0]),
    ],
)
def test_each_rule_from_load_table_to_the_ranking(columns, rule, marks, bits):
    table = pd.DataFrame(columns).rename(NAMES.__getitem__)
    games = [wl.attribute_game(wl.load_table(table, **options)) for options in ({}, rule)]
    assert [round(wl.rank_guesses(game).entropy.max(), 4) for game in games] == bits
    assert "Bob" in games[1].after("Ann", marks).candidates
