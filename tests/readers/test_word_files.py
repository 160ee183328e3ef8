"""A word file as people save it gives the clean list, or an error that says what is unclear."""

import itertools
import json
import math
import pickle
import random
import re
import unicodedata
import zipfile
from collections import Counter

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordle_lab as wl
from wordle_lab.datasets import load_words
from wordle_lab.errors import FLAGS, LabError
from wordle_lab.readers.grid import MAX_BYTES, MAX_ENTRIES
from wordle_lab.readers.literals import find_arrays
from wordle_lab.support.files import csv_text

COUNTS = {"crane": 1200, "false": 7, "señor": 30, "words": 4}
WORDS = sorted(COUNTS)


@pytest.fixture
def load(from_content):
    return from_content(load_words, "list")


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


LISTS = {
    "plain": "words\ncrane\nseñor\nfalse\n",
    "untidy": "\ufeff WORDS \r\n\r\nCrane\t\r\nSEN\u0303OR\rFALSE\x1a",
    "quoted": '"words"\n"crane"\n\'señor\'\n“false”',
    "trailing commas": '"words",\n"crane",\n"señor",\n"false"\n',
    "one line": '"words", "crane", "señor", "false"',
    "one line of spaces": "words crane señor false",
    "some in capitals": "WORDS crane\nSEÑOR false\n",
    "two a line": "words crane\nseñor false\n",
    "ragged": "words, crane, señor,\nfalse\n",
    "brackets": "[words, crane, señor, false]",
    "comments": "# about these\nwords # first\n// other\ncrane\n/* block\nlines */\nseñor\nfalse",
    "title": "Short words list\n\nwords\ncrane\nseñor\nfalse",
    "heading": "word\nwords\ncrane\nseñor\nfalse",
    "numbered": "1. words\n2. crane\n3. señor\n4. false",
    "bullets": "- words\n- crane\n- señor\n- false",
    "definitions": "crane\ta bird\nwords\tunits of speech\nseñor\ta man\nfalse\tnot true",
    "definitions like code": "word,definition\ncrane,a social function (informal)\n"
    "false,let x = (a)\nseñor,a man\nwords,units of speech",
    "a comment like code": "# a function (informal)\nwords\ncrane\nseñor\nfalse",
    "two lines of code": '"use strict";var a=["words","crane","señor","false"];\nx();y(1);',
    "categories": "words noun\ncrane noun\nseñor noun\nfalse other",
    "text table": "Words,Notes\nwords,plural\ncrane,birds\nseñor,\nfalse,wrong",
    "dated": "id,word,added\n"
    + "".join(f"a{i},{w},2020-01-0{i}\n" for i, w in enumerate(WORDS, 1)),
    "template": "const all = `words\ncrane\nseñor\nfalse`;",
    "json": '["WORDS", "CRANE", "SE\\u00d1OR", "FALSE"]',
    "wrapped json": '{"language": "other", "words": ["words", "crane", "señor", "false"]}',
    "definitions in json": '{"words": "a b", "crane": "c d", "señor": "e f", "false": "g h"}',
    "typescript": "// old = ['stale']\nexport const WORDS: string[] = [\n 'words', // it's\n"
    " `crane`, /* 'other' */ 'se\\xf1or', \"false\",\n];",
    "minified": 'function f(a){return/["]/.test(a)}var La=["words","crane","señor","false"],b=1',
    "split": 'const all = "words crane señor false".split(" ");',
    "python": "import os\nos.abort()\nWORDS = (\n 'words',  # about\n 'crane', 'señor', 'false')",
    "java": 'static String[] WORDS = {"words", "crane", "señor", "false"};',
    "a stray quote": 'words\ncrane\n"about\nseñor\nfalse',
    "python set": "WORDS = {'words', 'crane', 'señor', 'false'}",
    "a bracket in a string": 'var s="see [\'x\' #1",w=["words","crane","señor","false"];',
    "scrabble": "CRANE tall wading bird [n]\nFALSE not true, so wrong [adj FALSER]\n"
    "OX big farm beast [n]\nSEÑOR a function (title) [n]\nWORDS <word=n> [n]\nZA",
    "a stray comma": "Jan 1 2030 Day 1 CRANE\nJan 2 2030 Day 2 FALSE,\n"
    "Jan 3 2030 Day 3 WORDS\nJan 4 2030 Day 4 SEÑOR",
    "hunspell, numeric flags": "5\nwords/1,23\ncrane/4,5\nseñor/6,7\nfalse\nox/8,9",
    "hunspell, tabs": "44476\n,\t[CAT=p]\nwords/p\t[CAT=n,G=m]\ncrane/p\t[CAT=n]\naba/p\t[CAT=n]\n"
    "señor\t[CAT=n]\nfalse/X\t[CAT=adj]",
    "hunspell, fields like code": "5\n[ts:x\nwords ts:x\ncrane/A ts:y\nseñor/B ts:x\nfalse ts:z",
    "hunspell": "5\n\tabout this\nwords/AB\ncrane/S po:noun\nseñor\nfalse\tst:other\nox/N",
}


@pytest.mark.parametrize("shape", LISTS)
def test_lists(load, shape):
    assert load(LISTS[shape]) == WORDS


TABLES = {
    "csv": "words,count\ncrane,1200\nfalse,7\nseñor,30\nwords,4\n",
    "no header": "words,4\ncrane,1200\nfalse,7\nseñor,30\n",
    "under a title": "Source,mine\nvocab,times\ncrane,1200\nfalse,7\nseñor,30\nwords,4\n",
    "unknown header": "vocab|times\ncrane|1200\nfalse|7\nseñor|30\nwords|4\n",
    "spaces": "crane 1,200\nfalse 7\nseñor 30\nwords 4\n",
    "count first": "  1200 crane\n     7 false\n    30 señor\n     4 words\n",
    "colons": "crane: 1200\nfalse: 7\nseñor: 30\nwords: 4\n",
    "ranks": "1\tcrane\t1 200\n2\tseñor\t30\n3\tfalse\t7\n4\twords\t4\n",
    "hash header": '#,term,n\n1,crane,"1,200"\n2,señor,30\n3,false,7\n4,words,4\n',
    "title, decimal commas and total": "sep=;\nLists;\n\nMot;Fréquence\ncrane;1.200,0\n"
    "FALSE;7,0\nseñor;30\nwords;4\n;\nTotal;1241\n",
    "pandas": ",word,seen,day\n0,crane,1200,\n1,false,7,3\n2,señor,30,\n3,words,4,\n",
    "cases add up": "Crane 200\ncrane 1000\nfalse 7\nseñor 30\nwords 4\n",
    "markdown": "| word | n |\n|---|--:|\n"
    + "".join(f"| {w} | {n} |\n" for w, n in COUNTS.items()),
    "object": json.dumps(COUNTS),
    "repeated key": '{"crane": 200, "crane": 1000, "false": 7, "señor": 30, "words": 4}',
    "repeated key in code": "a = {crane: 200, 'crane': 1_000, false: 7, señor: 30, words: 4}",
    "pairs": json.dumps(list(COUNTS.items())),
    "records": json.dumps([{"w": word, "f": n} for word, n in COUNTS.items()]),
    "keyed records": json.dumps({word: {"count": n} for word, n in COUNTS.items()}),
    "json lines": "\n".join(json.dumps({"word": word, "n": n}) for word, n in COUNTS.items()),
    "javascript": "module.exports = {crane: 1.2e3, false: 7, señor: 30, words: 4,}",
    "repeats": "".join(f"{word}\n" * n for word, n in COUNTS.items()),
}


@pytest.mark.parametrize("shape", TABLES)
def test_counts(load, shape):
    assert load(TABLES[shape], weights=True).weights.to_dict() == COUNTS
    assert load(TABLES[shape]) == WORDS
    assert load(TABLES[shape]).weights is None


def test_workbook(tmp_path):
    rows = [["My list"], [], ["words", "count"], ["crane", 1200], [False, 7], ["señor", 30]]
    path = workbook(tmp_path / "book", notes=[["about"]], data=[*rows, ["words", 4]])
    words = load_words(path, weights=True)
    assert words.weights.to_dict() == COUNTS
    assert "'notes'" in words.notices[0]
    assert load_words(path, sheet="notes") == ["about"]
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(LabError, match="cut short"):
        load_words(path)


def test_words_that_look_like_other_things(load):
    assert load("word,n\nnull,1\nNone,2\nTRUE,3\n") == ["none", "null", "true"]
    assert load("word,n\ncrane,5\nslate,4\ntotal,2\n") == ["crane", "slate", "total"]
    assert load("rank,word\n#DIV/0!,crane\n2,slate\n") == ["crane", "slate"]
    assert load("word\nbanana\ncherry\n") == ["banana", "cherry"]
    assert load("words\ncrane\n", column="words") == ["crane"]
    assert load("Word list\ncrane slate trace\nabout other those\n")[:2] == ["about", "crane"]


def test_a_heading_over_numbers(load):
    words = load("prime\n10007\n10009\n10037\n")
    assert words == ["10007", "10009", "10037"]
    assert "'prime' for a heading" in words.notices[0]


def test_a_dictionary_is_in_the_encoding_that_its_affix_file_states(tmp_path):
    (tmp_path / "pl.aff").write_text("# about\nSET ISO8859-2\n")
    (tmp_path / "pl.dic").write_bytes("2\nżółty/A\nłąkaś\n".encode("iso8859-2"))
    words = load_words(tmp_path / "pl.dic")
    assert (words, words.notices) == (["łąkaś", "żółty"], ())


@pytest.mark.parametrize(
    ("content", "tiles", "before", "after"),
    [
        ("기안 티백", "decomposed", (2, 2), (2, 5)),
        ("அம்மா அப்பா மரம் பழம்", "graphemes", (2, 5), (4, 3)),
        ("ka'ma lo'ti somat tilom makos", ["'"], (3, 5), (5, 5)),
    ],
)
def test_tiles_decide_a_words_length(load, content, tiles, before, after):
    content = content.replace(" ", "\n")
    plain, tiled = load(content), load(content, tiles=tiles)
    assert ((len(plain), plain.length), (len(tiled), tiled.length)) == (before, after)


def test_tiles_and_letters_read_as_others(load):
    assert load("llawer\ncariad\n").length == 6
    assert load("llawer\ncariad\n", tiles=["ll"]) == ["llawer"]
    russian = "война\nвоина\nактёр\n"
    assert load(russian, same={"ё": "е"}) == ["актер", "воина", "война"]
    assert load("ann's\ncrane\n").skipped.examples == {"not all letters": ("ann's",)}
    hebrew = wl.wordle_game(load("שלחים\nמלכות", same={"ם": "מ"}))
    assert str(hebrew.feedback("שלחים", "מלכות")) == "-+--/"
    greek = wl.wordle_game(load("ΣΟΦΙΑ\nΛΟΓΟΣ", same={"ς": "σ"}))
    assert str(greek.feedback("ΣΟΦΙΑ", "ΛΟΓΟΣ")) == "/+---"


@pytest.mark.parametrize(
    "words",
    [
        ["12+3=15", "48/8=06"],
        ["$x$", "<b>", "abc"],
        ["+1-1", "=1+1"],
        ["10007", "10009"],
        ["#a1", "#b2"],
    ],
)
def test_lists_made_of_symbols(load, words):
    assert load("\r\n".join(words)) == load(json.dumps(words)) == load_words(words) == words
    exported = csv_text([("guess", "entropy"), *((word, 1.5) for word in words)])
    assert load(exported, column="guess") == words


def test_what_was_skipped(load):
    words = load('crane\nshave"\n],Ta=[\nslate\nCRANE\ncat\nice cream\ntrace\n')
    assert words == ["crane", "slate", "trace"]
    assert words.skipped == {"not all letters": 3, "other length": 1, "repeat": 1}
    assert words.skipped.examples["not all letters"] == ('shave"', "],ta=[", "ice cream")


@pytest.mark.parametrize(
    ("content", "column"),
    [
        ("answer,guess\ncrane,slate\ntrace,about\n", "guess"),
        ("crane,slate\ntrace,about\n", 2),
        ('var La=["crane","trace"],Ta=["slate","about"];', "Ta"),
        ('{"solutions": ["crane", "trace"], "others": ["slate", "about"]}', "others"),
    ],
)
def test_two_lists_in_a_file(load, content, column):
    with pytest.raises(LabError, match="More than one .* column="):
        load(content)
    assert load(content, column=column) == ["about", "slate"]
    assert load(content, column="all") == ["about", "crane", "slate", "trace"]


def test_arrays_of_arrays(load):
    secrets = 'const secrets = [["maple", "birch", "cedar"], ["sapin", "saule"]]\n'
    content = secrets + 'const others = [["aspen", "rowan"], ["frene"]]'
    with pytest.raises(LabError, match="column='secrets'"):
        load(content)
    assert len(load(content, column="secrets")) == len(load(secrets, column="all")) == 5
    assert len(load(content, column="all")) == 8


def test_an_array_of_records_or_one_with_no_name_can_be_chosen(load):
    content = json.dumps({"old": [{"w": "crane", "n": 1}], "new": [{"w": "slate", "n": 2}]})
    assert load(content, column="new", weights=True).weights.to_dict() == {"slate": 2}
    assert load('function f(){g(["crane"], ["slate"])}', column=2) == ["slate"]


def test_answers_and_guesses_from_one_file(load, tmp_path, monkeypatch):
    content = 'var Qa = ["maple", "birch"], Zb = ["aspen", "rowan"]'
    monkeypatch.setenv(FLAGS, "1")
    with pytest.raises(LabError, match="Choose with --guesses-column Qa"):
        load(content, column="Qa", guesses=tmp_path / "list")
    for guesses in (None, tmp_path / "list"):
        words = load(content, column="Qa", guesses=guesses, guesses_column="Zb")
        assert (words, words.guesses) == (["birch", "maple"], ["aspen", "rowan"])
    path = workbook(tmp_path / "book", few=[["crane"]], many=[["slate"], ["trace"]])
    assert load_words(path, guesses_sheet="few").guesses == ["crane"]


@pytest.mark.parametrize("form", ["{}", "{},5", '"{}"', "'{}'"])
def test_an_apostrophe_that_is_a_tile_is_no_quote(load, form):
    words = ["'ama'", "'ilo'", "ka'ma", "lo'ti", "somat"]
    assert load("\n".join(map(form.format, words)), tiles=["'"]) == words


@pytest.mark.parametrize(
    ("affixes", "flags"),
    [
        ("FORBIDDENWORD !\nNEEDAFFIX n\nONLYINCOMPOUND é", ["Ab", "A!", "n", "éA"]),
        (
            "FLAG long\nFORBIDDENWORD Fw\nNEEDAFFIX Na\nONLYINCOMPOUND Cx",
            ["aFwa", "abFw", "Na", "Cx"],
        ),
        ("FLAG num\nFORBIDDENWORD 1\nNEEDAFFIX 2\nONLYINCOMPOUND 30", ["12,3", "5,1", "2", "30"]),
        ("NEEDAFFIX n\nONLYINCOMPOUND 1\nAF 3\nAF A # 1\nAF An\nAF 1", ["1", "2", "3", "2"]),
    ],
)
def test_stems_that_are_no_words_are_left_out(tmp_path, affixes, flags):
    (tmp_path / "nl.aff").write_text(f"SET UTF-8\n{affixes}\n", "utf-8")
    entries = "5\ncrane/{}\nabeds/{}\nstemm/{}\tpo:x\nslate/{}\nslate\n".format(*flags)
    (tmp_path / "nl.dic").write_text(entries, "utf-8")
    words = load_words(tmp_path / "nl.dic")
    assert words == ["crane", "slate"]
    assert words.skipped.examples["no word by itself"] == ("abeds", "stemm", "slate")


def test_counts_that_could_all_be_thousands_name_their_flag(load):
    content = "word;n\ncrane;1.037\nslate;2.500"
    assert "decimal=','" in load(content, weights=True).notices[0]
    assert load(content, weights=True, decimal=",").weights.tolist() == [1037, 2500]


def test_a_table_read_as_words_is_told_of_its_flag(load):
    with pytest.raises(LabError, match="More than one column.*--table"):
        load("hero,team,home\nAnn,Red,Oslo\nBob,Blue,Rome")
    for words in (TABLES["pandas"], TABLES["no header"]):
        assert load(words).notices == ()


def test_a_short_column_beside_a_long_one_is_asked_about(load):
    with pytest.raises(LabError, match="'answers', 'guesses'"):
        load("answers,guesses\ncrane,slate\nthose,trace\n,about\n,other\n,house\n")


def test_unclear_counts(load):
    with pytest.raises(LabError, match="weights='books'"):
        load("word,books,films\ncrane,5,9\nslate,2,4\n", weights=True)
    assert load("word,books,films\ncrane,5,9\nslate,2,4\n", weights="Films").weights.sum() == 13
    with pytest.raises(LabError, match="decimal="):
        load("crane;1.200\nslate;30\n", weights=True)
    assert load("crane;1.200\nslate;30\n", weights=True, decimal=",").weights.sum() == 1230


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "cp1252"])
def test_encodings(load, encoding):
    words = load(("\ufeff" * (encoding != "cp1252") + LISTS["plain"]).encode(encoding))
    assert words == WORDS
    assert any("1252', which gives 'señor'" in note for note in words.notices) == (
        encoding == "cp1252"
    )


def test_notices_are_shown_unless_quiet(load, capsys, monkeypatch):
    load("señor".encode("cp1252"))
    assert capsys.readouterr().err == ""
    monkeypatch.delenv("WORDLE_LAB_QUIET")
    load("señor".encode("cp1252"))
    assert "Windows-1252" in capsys.readouterr().err


def test_spelling_options(load):
    assert load("коран\n".encode("cp1251"), encoding="cp1251") == ["коран"]
    assert load("Élève\neleve\n", fold_accents=True) == ["eleve"]
    assert load("İLAHE 5\nIRMAK 3\n") == ["ilahe", "irmak"]
    assert load("İLAHE 5\nIRMAK 3\n", turkish=True) == ["ilahe", "ırmak"]
    assert load("Größe\nकिताब\n") == ["größe", "किताब"]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "empty"),
        ("# only a comment\n", {}, "no words"),
        ("[]", {}, "no words"),
        ("word,count\n", {}, "no words"),
        (b"\x89PNG\r\n\x1a\n\0\0", {}, "binary"),
        ("<!DOCTYPE html>\n<p>crane</p>", {}, "web page"),
        ('["crane", "sla', {}, "cut short"),
        ('const a = ["crane"], b = ["slate",', {}, "cut short"),
        ('word,n\n"crane",1\n"sla', {}, "cut short"),
        ("коран\nкнига".encode()[:-1], {}, "cut short"),
        ('const a = ["cat"], b = ["crane", "slate", more];', {}, "Line 1"),
        ("WORDS = ['crane', 'slate' 'trace']", {}, "Line 1"),
        ("word,n\ncrane,1,200\nslate,3\n", {}, "more cells"),
        ("word,n\ncrane,-1\nslate,3\n", {"weights": True}, "'crane' is -1.*negative"),
        ("word,n\ncrane,\nslate,3\n", {"weights": True}, "'crane'.*missing"),
        ("word,n\ncrane,many\nslate,3\n", {"weights": True}, "'many'"),
        ("word,n\ncrane,1\n", {"weights": "count"}, "no column 'count'"),
        ("crane\n", {"encoding": "latin-99"}, "No encoding"),
        ("crane\n", {"encoding": "undefined"}, "No encoding"),
        ("señor\n".encode("cp1252"), {"encoding": "utf-8"}, "not utf-8"),
        ("crane\n".encode("utf-16")[:-1], {}, "cut short"),
        ("cat\nox\nbanana\ncherry\n", {}, "try length=6"),
        pytest.param("/*\n" * 8_000, {}, "no words", id="open comments"),
        ("crane\n", {"length": 12}, "2 to 11"),
    ],
)
def test_bad_files(load, content, options, cause):
    with pytest.raises(LabError, match=f"list: .*{cause}"):
        load(content, **options)


def test_bad_paths(tmp_path):
    with pytest.raises(LabError, match="no such file.*original"):
        load_words("orignal")
    with pytest.raises(LabError, match="path of a file"):
        load_words(tmp_path)


def test_from_a_notebook_a_file_may_be_beside_the_readme(tmp_path, monkeypatch):
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "mine.txt").write_text("crane\n")
    monkeypatch.chdir(tmp_path / "notebooks")
    assert load_words("mine.txt") == ["crane"]
    (tmp_path / "notebooks" / "mine.txt").write_text("slate\n")
    assert load_words("mine.txt") == ["slate"]
    with pytest.raises(LabError) as error:
        load_words("other.txt")
    assert f"{tmp_path / 'notebooks' / 'other.txt'} and {tmp_path / 'other.txt'}" in str(
        error.value
    )


def test_limits(load, tmp_path):
    with pytest.raises(LabError, match="5,000,000 entries"):
        load(b"ab\n" * (MAX_ENTRIES + 1))
    with pytest.raises(LabError, match="5,000,000 entries"):
        load_words(itertools.repeat("crane"))
    with (tmp_path / "large").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(LabError, match="200 MB"):
        load_words(tmp_path / "large")


def test_a_workbook_is_measured_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr("wordle_lab.readers.grid.MAX_BYTES", 10_000)
    with zipfile.ZipFile(tmp_path / "book", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet", "a" * 20_000)
    with pytest.raises(LabError, match="over the limit"):
        load_words(tmp_path / "book")


def test_a_repeat_in_a_python_set_is_counted(load):
    assert load("WORDS = {'crane', 'slate',  # it's\n 'crane',\n}").skipped == {"repeat": 1}


def test_a_large_array(load):
    words = ["".join(letters) for letters in itertools.product("abcdefg", repeat=5)]
    assert load(f"export default {words};") == words


ODD = "ax é,:#/*()[]{}'\"`\\\n"
scalars = (
    st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | st.text(ODD, max_size=6)
)
values = st.recursive(
    scalars, lambda v: st.lists(v) | st.dictionaries(st.text(ODD, max_size=3), v), max_leaves=8
)


@given(st.lists(values, max_size=4), st.sampled_from([None, 2]))
def test_a_literal_in_code_is_what_json_says(items, indent):
    data = ["first", *items]
    literal = json.dumps(data, indent=indent, ensure_ascii=False)
    with_comment = literal.replace("[", "[ /* mine */", 1)  # which is beyond JSON
    assert find_arrays(f"const data = {with_comment};") == {"data": data}
    assert find_arrays(f"data = {tuple(data)}") == {"data": data}


@given(st.lists(st.text("abAÉéñ", min_size=2, max_size=3), max_size=20))
def test_sifting_agrees_with_a_counter(entries):
    entries = [*entries, "abb"]
    words = load_words([unicodedata.normalize("NFD", entry) for entry in entries], 3, True)
    expected = Counter(entry.lower() for entry in entries if len(entry) == 3)
    assert words == sorted(expected)
    assert words.weights.to_dict() == expected
    assert len(words) + sum(words.skipped.values()) == len(entries)


@given(st.lists(st.sampled_from([*"\n\n,;\t \"'[]{}:#/=", "crane", "word", "n", "1", "2.5"])))
def test_any_text_gives_words_or_a_lab_error(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "any"
    path.write_text("".join(pieces))
    try:
        assert len(load_words(path, weights=True)) > 0
    except LabError as error:
        assert str(path) in str(error)


def test_python_sources():
    table = pd.DataFrame({"word": list(COUNTS), "count": list(COUNTS.values())})
    for weighted in (COUNTS, pd.Series(COUNTS), table, table.set_index("word")):
        assert load_words(weighted, weights=True).weights.to_dict() == COUNTS
    assert load_words(table["word"]) == load_words(iter(WORDS)) == load_words(set(WORDS)) == WORDS
    assert load_words(["crane"], weights=COUNTS).weights.to_dict() == {"crane": 1200}
    for bad in ([], 5, [["crane"]], ["crane", math.nan], {"crane": 0}, {"crane": math.inf}):
        with pytest.raises(LabError):
            load_words(bad)


def test_words_pass_through_and_stay_unchanged():
    words = load_words(COUNTS)
    assert load_words(words) is load_words(words, 5, True) is words
    assert load_words(words, weights=False).weights is None
    assert load_words(words, fold_accents=True).weights["senor"] == 30
    with pytest.raises(LabError, match="no columns"):
        load_words(words, weights="count")
    weights = words.weights
    weights["crane"] = 0
    assert pickle.loads(pickle.dumps(words)).weights.to_dict() == COUNTS


@pytest.mark.parametrize(
    ("file", "options", "size", "opener", "bits"),
    [
        ("en_freq.csv", {}, 12_972, "tares", 6.1941),
        ("en_freq.csv", {"weights": "occurrence"}, 12_972, "tares", 5.9519),
        ("en_oneline.txt", {}, 12_947, "tares", 6.1960),
        ("en_junk_line.txt", {}, 12_971, "tares", None),
        ("la_words.ts", {}, 6_621, "aeris", 6.3272),
        ("fr_5words.txt", {}, 4_481, "taire", 6.0790),
        ("ru_bom_quoted.txt", {}, 4_118, "коран", 5.8053),
        ("de_DE.dic", {}, 2_230, "raten", 5.8635),
        ("nerdle_classic.txt", {}, 17_723, "48-32=16", 9.7752),
        ("ko_5words.txt", {"tiles": "decomposed"}, 8_921, "기안", 5.2939),
    ],
)
def test_real_files(outside, file, options, size, opener, bits):
    words = load_words(outside / "samples" / file, **options)
    best = wl.rank_guesses(wl.wordle_game(words)).iloc[0]
    assert (len(words), best.name) == (size, opener)
    assert bits in (None, round(best["entropy"], 4))


def test_real_details(outside):
    samples = outside / "samples"
    portuguese = load_words(samples / "pt_PT.dic")
    assert "abril" in portuguese and "évora" not in portuguese
    assert load_words(samples / "en_junk_line.txt").skipped == {"not all letters": 2}
    assert load_words(samples / "tr_50k.txt", weights=True).weights["içeri"] >= 37_023  # İçeri
    expected = pd.read_csv(samples / "en_freq.csv", index_col=0)["occurrence"]
    for weights in (True, "occurrence"):
        found = load_words(samples / "en_freq.csv", weights=weights).weights
        assert found.tolist() == pytest.approx(expected.tolist(), rel=1e-9, abs=0)


@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("солнце дерево яблоко корова молоко дорога ворона корона собака машина", "cp1251"),
        ("когда чтобы время", "cp1251"),
        ("солнце дерево яблоко корова молоко дорога ворона корона собака машина", "koi8-r"),
        ("ημερα θεατρο νερο γατα αγαπη πορτα δεντρο καρδια χρονια γλωσσα", "cp1253"),
    ],
)
def test_a_list_in_a_code_page_is_read_in_capitals_too(text, encoding, case, tmp_path):
    (tmp_path / "list").write_text("\n".join(case(text).split()), encoding)
    assert load_words(tmp_path / "list") == load_words(text.split())


@pytest.mark.parametrize("seed", range(6))
def test_greek_capitals_are_never_taken_for_chinese(seed, tmp_path):
    from wordfreq import top_n_list

    words = [word for word in top_n_list("el", 8000) if re.fullmatch("[α-ωέήίόύώ]{6}", word)]
    text = "\n".join(random.Random(seed).sample(words, 100)).upper()
    (tmp_path / "list").write_text(text, "cp1253")
    try:
        found = load_words(tmp_path / "list")
    except LabError as error:
        found = load_words(tmp_path / "list", encoding=re.findall("='(.*?)'", str(error))[0])
    assert found == load_words(text.split())


def test_a_projects_file_is_found_from_the_folder_above_it(tmp_path, monkeypatch):
    (tmp_path / "wordle-lab" / "data").mkdir(parents=True)
    (tmp_path / "wordle-lab" / "data" / "mine.txt").write_text("crane\nslate\n")
    monkeypatch.chdir(tmp_path)
    assert load_words("data/mine.txt") == ["crane", "slate"]
