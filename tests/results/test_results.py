"""The records in data/results/, and the scripts that make them."""

import json
import random
import runpy
import shutil
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import wordle_lab as wl
from wordle_lab.rules.base import fingerprint

RESULTS = Path(__file__).parents[2] / "data" / "results"
FORMATS = Path(__file__).parents[1] / "formats"
LISTS, RACE, SIEVE = (
    runpy.run_path(str(RESULTS / f"{name}.py")) for name in ("lists", "race", "sieve")
)
BOUND = SIEVE["BOUND"]
SELBYS_OTHERS = """sired lites sprat larns leant pints lards tripe pates spalt slipt barns print
pater leapt trope later targe lines perns"""  # of his top thirty, but not our likeliest hundred


def stored(name):
    return json.loads((RESULTS / f"{name}.json").read_bytes())


def look_alikes(seed, n):
    """Words that few guesses tell apart, so that games run long and a bound has work to do."""
    rng = random.Random(seed)
    return sorted({"".join(rng.choices("abcdefghijklmnop", k=2)) + "xyz" for _ in range(n)})


def small_game(seed, n):
    real = wl.load_words("original-guesses").where(lambda word: word.endswith("es"))
    words = look_alikes(seed, n // 2) if seed % 2 else random.Random(seed).sample(list(real), n)
    return wl.wordle_game(words, max_guesses=None)


def plain_floor(codes, opener):
    def parts(guess, pile):
        return [pile[codes[guess, pile] == code] for code in set(codes[guess, pile[pile != guess]])]

    def merit(part):
        cells = np.sort(codes[:, part])
        return ((np.diff(cells) > 0).sum(axis=1) + 1 + np.isin(everyone, part)).max()

    def score(guess, pile):
        return 3 * (guess in pile) + sum(map(merit, parts(guess, pile)))

    everyone = np.arange(len(codes))
    return len(codes) + sum(
        4 * len(pile) - max(score(guess, pile) for guess in everyone)
        for pile in parts(opener, everyone)
    )


@pytest.mark.parametrize("smallest", [(30, 16), (3, 3)])
@pytest.mark.parametrize("seed", range(4))
def test_the_floor_is_its_plain_definition_whatever_it_remembers(seed, smallest):
    game = small_game(seed, 200)
    tables = replace(BOUND["tables_of"](game), smallest=np.array(smallest))
    for opener in SIEVE["poorest_first"](game)[:60:20]:
        exact = plain_floor(wl.feedback_matrix(game), opener)
        floor = partial(BOUND["floor"], tables, opener)
        assert floor(0, shared_out=0) == floor(exact, shared_out=0) == exact
        assert floor(exact + 1, shared_out=0) is floor(exact + 1) is None
        assert exact - 60 <= floor(exact - 60) <= exact
    assert tables.memo.slots.any()


@pytest.mark.parametrize("seed", range(6))
def test_the_floor_is_never_above_the_least_total_nor_far_below(seed):
    game = small_game(seed, 90)
    tables, least = BOUND["tables_of"](game), wl.compare_openers(game, by="optimal").total
    floors = [BOUND["floor"](tables, opener, 0, shared_out=0) for opener in range(len(least))]
    assert (floors / least[game.candidates]).between(0.8, 1).all()


@pytest.mark.parametrize("lists", [(["cat", "dog"],), (["crane"], ["salet"])])
def test_the_floor_refuses_other_games(lists):
    with pytest.raises(wl.LabError, match="five-letter words that are their own guesses"):
        BOUND["tables_of"](wl.wordle_game(*lists))


def test_a_sieve_resumes_and_its_price_list_agrees_with_exact_search(tmp_path):
    game, sieve, path = small_game(0, 90), SIEVE["sieve"], tmp_path / "floors.json"
    least = wl.compare_openers(game, by="optimal").total
    total = int(least.median())
    assert sieve(game, total, 5, path)["tried"] == 5
    result = sieve(game, total, None, path)
    assert result == sieve(game, total, None, tmp_path / "at once.json")
    floors = pd.Series(result["floors"])
    assert result["tried"] == len(least) > len(floors) > 5
    assert floors.between(total, least[floors.index]).all()
    with pytest.raises(wl.LabError, match="another sieve"):
        sieve(game, total + 1, None, path)
    prices = SIEVE["price"](game, total, 20).set_index("opener")
    assert prices.beats.to_dict() == (least[prices.index] < total).to_dict()
    assert prices.floor.dropna().to_dict() == floors.filter(prices.index).to_dict()


def test_the_stored_prices_agree_with_the_stored_floors():
    result, prices = stored("every-word-floors"), pd.read_csv(RESULTS / "every-word-prices.csv")
    ruled_out = prices[prices.opener.isin(result["floors"])]
    assert len(ruled_out) > 3
    assert (ruled_out["rank"] <= result["tried"]).all()
    assert (ruled_out.floor >= stored("lants-race")["cost"]).all()


@pytest.mark.slow
def test_the_stored_floors_are_for_the_poorest_openers_and_a_sample_holds():
    game, result = wl.wordle_game("original-guesses"), stored("every-word-floors")
    floors, tables = result["floors"], BOUND["tables_of"](game)
    assert result["answers_sha256"] == fingerprint(game.candidates)
    assert min(floors.values()) >= result["total"] == 52_896
    tried = {game.candidates[i]: i for i in SIEVE["poorest_first"](game)[: result["tried"]]}
    assert floors.keys() <= tried.keys()
    for opener in random.Random(0).sample(list(floors), 3):
        assert BOUND["floor"](tables, tried[opener], result["total"]) == floors[opener]


@contextmanager
def stopped_after_five_openers(monkeypatch):
    columns_of, calls = RACE["race"].__globals__["columns_of"], count()

    def stop_at_the_sixth(*arguments):
        if next(calls) == 5:
            raise KeyboardInterrupt
        return columns_of(*arguments)

    with monkeypatch.context() as patch, pytest.raises((KeyboardInterrupt, SystemExit)):
        patch.setenv("WORDLE_LAB_THREADS", "1")  # so that no opener is cut off half way
        patch.setitem(RACE["race"].__globals__, "columns_of", stop_at_the_sixth)
        yield


@pytest.fixture
def searched(monkeypatch):
    """The openers that a race searches."""
    seen, columns_of = [], RACE["columns_of"]

    def watch(game, grid, openers):
        seen.extend(openers)
        return columns_of(game, grid, openers)

    monkeypatch.setitem(RACE["race"].__globals__, "columns_of", watch)
    return seen


@pytest.mark.parametrize(("goal", "cap"), [("total", 6), ("wins", 3)])
def test_a_race_finds_every_best_opener_even_if_interrupted(goal, cap, tmp_path, monkeypatch):
    words = random.Random(1).sample(list(wl.load_words("original")), 100)
    game, race, path = wl.wordle_game(words, max_guesses=cap), RACE["race"], tmp_path / "race.json"
    table = wl.compare_openers(game, by="optimal", goal=goal)
    costs = table.total if goal == "total" else len(words) - table.wins
    with stopped_after_five_openers(monkeypatch):
        race(game, goal, words, path)
    assert json.loads(path.read_bytes())["raced"] == 5
    result = race(game, goal, words, path)
    assert (result["raced"], result["cost"]) == (len(words), costs.min())
    assert result["best"] == sorted(costs.index[costs == costs.min()])
    with pytest.raises(wl.LabError, match="another race"):
        race(wl.wordle_game(words, mode="hard", max_guesses=cap), goal, words, path)


@pytest.mark.parametrize(("goal", "cap"), [("total", 6), ("wins", 2)])
def test_a_strategy_to_beat_is_priced_as_the_search_prices_it(goal, cap, tmp_path):
    weights = {word: i % 7 + 1 for i, word in enumerate(wl.load_words("original")[::60])}
    game = wl.wordle_game(weights, max_guesses=cap)
    best = wl.optimal_strategy(game, goal=goal)
    found = RACE["race"](game, goal, [best.opener], tmp_path / "found.json")
    given = RACE["race"](game, goal, [], tmp_path / "given.json", best)
    assert (given["cost"], given["best"]) == (found["cost"], [best.opener])


@pytest.fixture
def open_problem(tmp_path, monkeypatch):
    """A small game in the state of the real one: a good strategy, and a sieve under its total."""
    monkeypatch.chdir(tmp_path)
    words = small_game(0, 90).candidates
    Path("words.txt").write_text("\n".join(words))
    game = wl.wordle_game(words, max_guesses=9)
    least = wl.compare_openers(game, by="optimal").total
    good = wl.optimal_strategy(game, least.index[10])
    good.save("good.txt", "lines")
    floors = SIEVE["sieve"](game, good.total, 40, Path("floors.json"))["floors"]
    command = "words.txt --max-guesses 9 --beat good.txt --sieve floors.json --out proof.json"
    return command, least, good.total, floors


def test_the_command_that_finishes_the_proof(open_problem, monkeypatch, capsys, searched):
    command, least, total, floors = open_problem
    with stopped_after_five_openers(monkeypatch):
        RACE["main"](command.split())
    RACE["main"](command.split())
    skipped = {opener for opener, floor in floors.items() if floor > total}
    assert len(skipped) > 10
    assert sorted(searched) == sorted(set(least.index) - skipped)
    best = ", ".join(sorted(least.index[least == least.min()]))
    assert least.min() < total
    assert capsys.readouterr().out.endswith(f"is {least.min()}, from {best}.\n")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("--beat good.txt", "", "add --beat"),
        ("floors.json", "words.txt", "not a sieve of these words"),
        ("floors.json", str(RESULTS / "every-word-floors.json"), "not a sieve of these words"),
        ("9", "9 --goal wins", "for the total"),
        ("9", "2", "loses games"),
        ("proof.json", "floors.json", "another race"),
    ],
)
def test_a_race_refuses_what_would_make_its_proof_unsound(open_problem, capsys, old, new, message):
    with pytest.raises(SystemExit):
        RACE["main"](open_problem[0].replace(old, new).split())
    assert message in capsys.readouterr().err
    assert not Path("proof.json").exists()


def test_a_race_saves_as_it_goes_and_counts_only_as_far_as_the_first_gap(tmp_path, monkeypatch):
    monkeypatch.setitem(RACE["race"].__globals__, "SECONDS_BETWEEN_SAVES", -1)
    board, counts = RACE["Scoreboard"](path := tmp_path / "race.json", {}, list("abcd")), []
    for opener in "bacd":
        board.finish(opener)
        counts.append(json.loads(path.read_bytes())["raced"])
    assert counts == [0, 2, 3, 4]


def test_a_race_names_the_openers_that_must_lose_a_game(tmp_path):
    game = replace(small_game(0, 90), max_guesses=5)
    table = wl.compare_openers(game, by="optimal")
    result = RACE["race"](game, "total", game.candidates, tmp_path / "race.json")
    assert result["unwinnable"] == sorted(table.index[table.status == "unwinnable"])
    assert 0 < len(result["unwinnable"]) < len(table)
    assert result["cost"] == table.total.min()


def test_a_race_with_no_time_to_find_losses_has_the_same_winner(tmp_path, monkeypatch):
    game = replace(small_game(0, 90), max_guesses=5)
    usual = RACE["race"](game, "total", game.candidates, tmp_path / "usual.json")
    monkeypatch.setitem(RACE["race"].__globals__, "SECONDS_TO_FIND_A_LOSS", 0)
    hurried = RACE["race"](game, "total", game.candidates, tmp_path / "hurried.json")
    assert hurried == usual | {"unwinnable": []}


def test_the_likeliest_openers_are_the_best_in_greedy_play():
    game = small_game(0, 90)
    openers = game.candidates[:13]
    totals = {opener: wl.greedy_strategy(game, opener, "outcomes").total for opener in openers}
    assert RACE["likeliest"](game, openers, 3) == sorted(totals, key=totals.get)[:3]


def test_a_race_grows_by_named_openers_and_then_by_the_likeliest(open_problem, searched):
    command, least, total, floors = open_problem
    first, second, third = least.index[[10, 30, 20]]

    def race(*flags):
        RACE["main"]([*command.split(), *flags])
        return json.loads(Path("proof.json").read_bytes())

    assert race("--add", first, second.upper())["names"] == [first, second]
    result = race("--add", second, third, "--fill-to", "12")
    names, game = result["names"], wl.wordle_game("words.txt", max_guesses=9)
    rest = [word for word in least.index if word not in names[:3] and floors.get(word, 0) <= total]
    assert names == [first, second, third, *RACE["likeliest"](game, rest, 9)]
    assert sorted(searched) == sorted(names)
    assert (result["raced"], result["cost"]) == (12, least[names].min())
    assert race("--fill-to", "5") == result


def test_a_short_race_resumes_without_choosing_again(open_problem, monkeypatch, capsys):
    command, least, *_ = open_problem
    arguments = [*command.split(), "--fill-to", "20"]
    with stopped_after_five_openers(monkeypatch):
        RACE["main"](arguments)
    monkeypatch.delitem(RACE["race"].__globals__, "likeliest")
    RACE["main"](arguments)
    result = json.loads(Path("proof.json").read_bytes())
    assert (result["raced"], result["cost"]) == (20, least[result["names"]].min())
    for flags, message in [([], "another race"), (["--add", "zzzzz"], "zzzzz")]:
        with pytest.raises(SystemExit):
            RACE["main"]([*command.split(), *flags])
        assert message in capsys.readouterr().err.lower()
    assert json.loads(Path("proof.json").read_bytes()) == result


def test_version_1_of_a_race_resumes(tmp_path, searched):
    game, path = small_game(0, 90), Path(shutil.copy(FORMATS / "race-1.json", tmp_path))
    least = wl.compare_openers(game, by="optimal").total
    result = RACE["race"](game, "total", game.candidates, path)
    assert sorted(searched) == game.candidates[32:]
    assert result["cost"] == least.min()
    assert result["best"] == sorted(least.index[least == least.min()])


def test_version_1_of_a_sieve_resumes(tmp_path):
    game, path = small_game(0, 90), Path(shutil.copy(FORMATS / "sieve-1.json", tmp_path))
    sample = json.loads(path.read_bytes())
    assert SIEVE["sieve"](game, sample["total"], 1, path) == sample
    afresh = SIEVE["sieve"](game, sample["total"], None, tmp_path / "afresh.json")
    assert SIEVE["sieve"](game, sample["total"], None, path) == afresh
    assert 0 < len(sample["floors"]) < len(afresh["floors"])


def test_version_1_of_fixed_words_resumes(tmp_path, monkeypatch):
    path = Path(shutil.copy(FORMATS / "fixed-words-1.json", tmp_path))
    sample, script = json.loads(path.read_bytes()), runpy.run_path(str(RESULTS / "fixed_words.py"))
    answers = ["batch", "catch", "hatch", "blimp"]
    script["QUESTIONS"].append((answers, 3, "any"))
    monkeypatch.setattr("sys.argv", ["fixed_words.py", "--out", str(path)])
    script["main"]()
    *old, new = json.loads(path.read_bytes())["searches"]
    assert old == sample["searches"]
    assert set(new["best"]) < set(answers)


def test_tarns_beats_lants_and_wins_the_race_of_its_rivals():
    race, game = stored("lants-race"), wl.wordle_game("original-guesses")
    assert RACE["settings_of"](game, "total").items() <= race.items()
    assert fingerprint(race["names"]) == race["openers_sha256"]
    assert race["names"][0] == "lants"
    assert race["raced"] <= len(set(race["names"])) == race["openers"]
    assert {*SELBYS_OTHERS.split()} < {*race["names"]}
    assert not stored("every-word-floors")["floors"].keys() & race["names"]
    tarns = wl.load_strategy(RESULTS / "tarns.txt", game)
    assert ([tarns.opener], tarns.total, tarns.losses) == (race["best"], race["cost"], 0)
    assert tarns.total == 52_762


def answers_in(name):
    return sorted(line.split(",")[-1] for line in (RESULTS / name).read_text().splitlines())


def test_the_primes_are_those_of_the_stored_strategy():
    assert LISTS["primes"]() == answers_in("primel-best.txt")


def test_nerdles_race_agrees_with_its_stored_strategy():
    race, text = stored("nerdle-race"), (RESULTS / "nerdle-best.txt").read_text()
    assert race["answers_sha256"] == fingerprint(answers_in("nerdle-best.txt"))
    assert race["cost"] == len(text.replace(",", " ").split())
    assert text.partition(",")[0] in race["best"]


@pytest.mark.slow
def test_the_equations_are_those_of_the_stored_strategy():
    assert LISTS["equations"]() == answers_in("nerdle-best.txt")
