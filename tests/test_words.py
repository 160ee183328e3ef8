"""Tweaking a list keeps its weights and its guesses, and so does saving it."""

import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordle_lab as wl
from wordle_lab import LabError, Words, load_words

COUNTS = {"crane": 5, "slate": 9, "trace": 5, "abyss": 1}


@pytest.fixture
def said(capsys, monkeypatch):
    """What has been announced since it was last asked."""
    monkeypatch.delenv("WORDLE_LAB_QUIET")
    return lambda: capsys.readouterr().err


def facts(words):
    weights = None if words.weights is None else words.weights.to_dict()
    return list(words), weights, words.tiling, words.guesses


def test_an_official_list_keeps_its_guesses_through_every_tweak():
    original = load_words("original")
    weighted = load_words(original, weights={word: ord(word[0]) for word in original})
    tweaked = weighted.plus(["zzzzz"]).where(lambda word: "e" in word).without("erase").commonest(9)
    assert tweaked.guesses == load_words("original-guesses")
    assert tweaked.name is None
    game = wl.wordle_game(original.without(["CIGAR"]))
    assert (len(game.candidates), len(game.legal_guesses)) == (2314, 12972)
    assert len(wl.wordle_game(tweaked, guesses=tweaked).legal_guesses) == 9
    assert len(original) == 2315


def test_a_list_that_is_its_own_guesses_keeps_them_when_cut():
    words = load_words(COUNTS)
    assert words.guesses is None
    assert words.plus(["mound"]).guesses is None
    cut = words.without(["abyss"]).commonest(2)
    assert cut.weights.to_dict() == {"crane": 5, "slate": 9}
    assert wl.wordle_game(cut).legal_guesses == words == sorted(COUNTS)


def test_what_does_not_fit_is_reported(said):
    more = load_words(["crane"]).plus(["WIFI", "Bitcoin", "r2-d2", " Emoji", "crane"])
    assert more == ["crane", "emoji"]
    assert more.skipped == {"other length": 2, "not all letters": 1}
    assert "'wifi', 'bitcoin'" in said()
    assert more.without(["emoji", "cigra"]) == ["crane"]
    assert "'cigra'" in said()
    assert "48/8=6" in load_words(["6*8=48", "10/2=5"]).plus(["48/8=6"])


def test_added_words_bring_a_weight_or_get_the_least(said):
    words = load_words(COUNTS)
    for others in ({"Mound": 7}, pd.Series({"mound": 7}), load_words({"mound": 7})):
        assert words.plus(others).weights.to_dict() == COUNTS | {"mound": 7}
    assert words.plus(["mound", "slate"]).weights.to_dict() == COUNTS | {"mound": 1}
    assert "the least" in said()


def test_a_dataset_with_other_tiles_is_no_longer_that_dataset():
    words = load_words("original", tiles=["ch"])
    assert (words.name, "chair" in words, "chair" in words.guesses) == (None, False, False)


def test_tweaks_spell_words_as_the_list_does():
    words = load_words(["война", "актёр"], same={"ё": "е"})
    assert words.without(["АКТЁР"]) == ["война"]
    assert load_words(["bwyta"], tiles=["ll"]).plus(["llawer", "cariad"]) == ["bwyta", "llawer"]


@pytest.mark.parametrize(
    ("tweak", "cause"),
    [
        (lambda words: words.where(lambda word: False), "leaves no words"),
        (lambda words: words.where("s"), "needs a function"),
        (lambda words: words.without("used.txt"), "wl.load_words"),
        (lambda words: words.plus(5), "list of words"),
        (lambda words: words.plus({"mound": -1}), "negative"),
        (lambda words: Words(words, [1, 2, 3, 4]), "give a dict"),
        (lambda words: words.commonest(0), "whole number"),
        (lambda words: load_words(words, weights=False).commonest(2), "no weights.*weights=True"),
    ],
)
def test_bad_tweaks(tweak, cause):
    with pytest.raises(LabError, match=cause):
        tweak(load_words(COUNTS))


@pytest.mark.parametrize("weight", [-1, 2**61, float("nan"), float("inf"), "3", None])
def test_bad_weights(weight):
    weights = {"crane": weight, "slate": 3}
    for make in (load_words, lambda weights: Words(weights, weights)):
        with pytest.raises(LabError, match="weight"):
            make(weights)


LISTS = {
    "official": lambda: load_words("original").without(["cigar"]),
    "weighted": lambda: load_words({"total": 3.5, "crane": 1.234, "false": 1e-9}).commonest(2),
    "a sum": lambda: load_words({"crane": 1, "slate": 1, "total": 2}),
    "headings": lambda: load_words(["word", "null", "name"]),
    "symbols": lambda: load_words(["=1+1", "'ab'", "#a,b", '"1;2', "//12"], guesses=["1,2,"]),
    "tiles": lambda: load_words({"llawer": 2, "ka'mâ": 1}, tiles=["ll", "'"], same={"â": "a"}),
    "a few symbols": lambda: load_words(["c3po", "r2d2", "yoda", "luke"]).plus(["leia"]),
    "such guesses": lambda: LISTS["a few symbols"]().without(["c3po", "r2d2"]),
    "a space": lambda: load_words(["xa by", "za bw"], tiles=["a b"], same={"q r": "x"}).without(
        "za bw"
    ),
    "numbers and TOTAL": lambda: load_words(["10007", "10009", "total"]),
    "long": lambda: Words(["a" * 15, "b" * 15]),
    "jamo": lambda: load_words(["기안", "티백"], tiles="decomposed").without(["기안"]),
}


@pytest.mark.parametrize("kind", LISTS)
def test_a_saved_list_reads_back(tmp_path, kind):
    words = LISTS[kind]()
    words.save(tmp_path / "mine.txt")
    assert facts(load_words(tmp_path / "mine.txt")) == facts(words)


@given(st.dictionaries(st.text("abñ", min_size=3, max_size=3), st.floats(1e-30, 1e30), min_size=1))
def test_any_weights_read_back_exactly(tmp_path_factory, weights):
    path = tmp_path_factory.getbasetemp() / "weights.csv"
    load_words(weights).save(path)
    assert load_words(path).weights.to_dict() == weights


def test_version_1_opens_even_after_a_spreadsheet(request, from_content):
    path = request.path.parent / "formats" / "words-1.txt"
    words = load_words(path)
    assert words.weights.to_dict() == {"bwyta": 2.5, "llawer": 4.0}
    assert words.guesses == ["bwyta", "cwrdd", "llawer"]
    load, text = from_content(load_words, "again.csv"), path.read_text("utf-8")
    resaved = text.replace(",", ";").replace(".", ",").replace("\n", ";\r\n")
    assert facts(load(resaved.replace("word;weight", "Word;Weight"))) == facts(words)
    assert facts(load(f"{text}Total,6.5\n")) == facts(words)
    assert load(text, weights=False).weights is None
    with pytest.raises(LabError, match="upgrade"):
        load(text.replace("version 1", "version 12"))


def test_version_2_opens_even_after_a_spreadsheet(request, from_content):
    path = request.path.parent / "formats" / "words-2.txt"
    words = load_words(path)
    assert words.weights.to_dict() == {"c3po": 2.5, "xa byz": 4.0}
    assert words.guesses == ["=1+1", "c3po", "xa byz", "yoda"]
    assert (words.tiling.tiles, words.tiling.same) == (("a b", "ll"), (("â", "a"),))
    resaved = path.read_text("utf-8").replace(",", ";").replace(".", ",").replace("\n", ";\r\n")
    edited = "sep=;\n" + re.sub(r"(?m)^(\w.*),", r"\1;", path.read_text("utf-8"))
    for text in (resaved, edited):
        assert facts(from_content(load_words, "again.csv")(text)) == facts(words)


@pytest.mark.parametrize("words", [["ab", "cdef"], ["a" * 16, "b" * 16]])
def test_words_have_one_length_within_the_limit(words):
    with pytest.raises(LabError, match="one length, of 15 at most"):
        Words(words)


def test_the_longest_words_give_the_right_distance():
    pair = ["a" * 15, "b" * 15]
    assert wl.rank_by_match_distance(Words(pair)).tolist() == [wl.match_distance(*pair)] * 2


def test_guesses_are_read_with_the_answers_tiles():
    answers = load_words(["llawer"], tiles=["ll"], same={"â": "a"})
    for guesses in (["llawen", "cariad", "cânau"], load_words(["cânau"]).plus(["llawen"])):
        assert "canau" in load_words(answers, guesses=guesses).guesses
    assert load_words(answers, guesses=["llawen", "cariad"]).guesses == ["llawen"]
    assert load_words(["llawen"], guesses=answers).length == 5
    with pytest.raises(LabError, match="5 letters and the guesses 3"):
        wl.wordle_game(["crane"], load_words(["cat"]))


def test_reading_a_file_says_what_was_read_in_one_line(said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.txt").write_text("crane\nslate\nCRANE\ncat\n")
    (tmp_path / "more.txt").write_text("slate\nmound\nox\n")
    read = "Note: Read 2 words of 5 letters from mine.txt (left out: 1 other length, 1 repeat). "
    wl.wordle_game("mine.txt")
    assert said() == f"{read}They are the only guesses, unless you pass guesses=.\n"
    wl.wordle_game("mine.txt", "more.txt")
    assert said() == (
        f"{read}With 2 from more.txt (left out: 1 other length), there are 3 legal guesses.\n"
    )
    wl.wordle_game("mine.txt", "nyt-guesses")
    assert said() == f"{read}With 14,855 from nyt-guesses, there are 14,855 legal guesses.\n"
    wl.wordle_game("original")
    wl.wordle_game(["crane"], ["slate"])
    assert said() == ""


@pytest.mark.parametrize(("name", "guesses"), wl.datasets.COMPANIONS.items())
def test_a_copy_of_an_official_list_keeps_its_guesses(said, tmp_path, name, guesses):
    words, path = load_words(name), tmp_path / "mine.txt"
    for copy in (words, [*words[9:], "zzzzz"]):
        path.write_text("\n".join(copy))
        assert load_words(path).guesses == load_words(guesses)
        assert f"from {guesses}," in said()
    assert len(wl.wordle_game(path, path).legal_guesses) == len(words) - 8
    path.write_text("\n".join(words[:1500]))
    assert load_words(path).guesses is None
    Words(words).save(path)
    assert load_words(path).guesses is None
