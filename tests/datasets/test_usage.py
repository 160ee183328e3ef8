import numpy as np
import pytest
import wordfreq

import wordle_lab as wl
from wordle_lab.datasets import DATA
from wordle_lab.datasets.usage import frequencies, is_offensive
from wordle_lab.tiles import tiling_of, without_accents

ALLOWED = tuple(wl.load_words("nyt-guesses"))


def commonest(language, n=300):
    """The language's commonest words of several letters, with their shares."""
    shares = wordfreq.get_frequency_dict(language)
    return {word: shares[word] for word in list(shares)[:n] if word.isalpha() and len(word) > 1}


def test_an_english_word_has_the_share_of_its_commonest_spelling():
    shares = {}
    for word, share in wordfreq.get_frequency_dict("en").items():
        plain = word if word.isascii() else without_accents(word)
        shares[plain] = max(share, shares.get(plain, 0))
    assert frequencies(ALLOWED, "en").tolist() == [shares.get(word, 0) for word in ALLOWED]


def test_spanish_may_keep_one_accent_and_fold_the_rest():
    shares = wordfreq.get_frequency_dict("es")
    found = frequencies(("arbol", "sueño", "sueno"), "es")
    assert found.tolist() == [shares["árbol"], shares["sueño"], shares["sueno"]]


@pytest.mark.parametrize(
    ("language", "same", "respell"),
    [
        ("el", None, lambda word: without_accents(word).upper()),  # lower-cased, it ends in ς
        ("el", {"ς": "σ"}, without_accents),
        ("he", dict(zip("ךםןףץ", "כמנפצ", strict=True)), str),
        ("ko", None, str),
        ("ja", None, str),
        ("zh", None, str),
    ],
)
def test_counts_are_folded_as_the_list_is(language, same, respell):
    shares, tiling = commonest(language), tiling_of(same=same)
    names = tuple(tiling.normalise(respell(word)) for word in shares)
    assert (frequencies(names, language, tiling) >= list(shares.values())).all()


def test_an_unknown_language_is_refused():
    with pytest.raises(wl.LabError, match=r"is no language; choose from .*en"):
        frequencies(("crane",), "english")


def test_slurs_and_obscenities_are_found_and_plain_words_are_not():
    found = set(np.array(ALLOWED)[is_offensive(ALLOWED)])
    assert {"chink", "cunts", "honky", "dagos", "wanks"} <= found
    assert not {"screw", "slope", "organ", "vodka", "crane"} & found
    assert is_offensive(("mothers", "wankers", "walking")).tolist() == [False, True, False]


@pytest.mark.parametrize(("language", "innocent"), [("es", "negro"), ("sv", "slut")])
def test_another_language_keeps_its_innocent_words(language, innocent):
    names = tuple(word for word in commonest(language, 5000) if len(word) == len(innocent))
    assert innocent in names and innocent in (DATA / "offensive.txt").read_text().split()
    assert not is_offensive(names).any()
