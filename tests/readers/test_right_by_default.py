"""An ordinary file is read rightly with no option, and an option that a refusal names works."""

import datetime
import json
import re

import openpyxl
import pytest

import wordle_lab as wl
from wordle_lab.readers.grid import read_grid

NAMES = ["Ash", "Bo", "Cy", "Dee", "Eli"]


@pytest.fixture
def words(from_content):
    return from_content(wl.load_words, "list")


@pytest.fixture
def table(from_content):
    return from_content(wl.load_table, "table")


@pytest.fixture
def history(from_content):
    return from_content(wl.load_history, "past")


@pytest.fixture
def said(capsys, monkeypatch):
    monkeypatch.delenv("WORDLE_LAB_QUIET")
    return lambda: capsys.readouterr().err


def lines(text):
    return text.replace("; ", "\n")


def column(cells):
    """A table with these cells in its one attribute."""
    quoted = ('"{}"'.format(cell.replace('"', '""')) for cell in cells)
    return "name,size\n" + "".join(f"{n},{c}\n" for n, c in zip(NAMES, quoted, strict=False))


def best(table):
    first = wl.rank_guesses(wl.attribute_game(table)).iloc[0]
    return first.name, round(first["entropy"], 4)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("planet; rocket; silver; apple", "planet rocket silver"),
        ("planet; rocket; apple; crane; ox", "apple crane"),
        (
            "about,1.2k; other,1.1k; crane,300; slate,500; trace,100",
            "about crane other slate trace",
        ),
        ("word,count; about; crane; slate; raise,4; stare,5", "about crane raise slate stare"),
        ("word,count; about; crane", "about crane"),
        ("about; crane; slate; raise,4", "about crane raise slate"),
        ("Guess; about; crane; slate", "about crane slate"),
        ("GUESS; About; Crane", "about crane"),
        ("guess; about; crane", "about crane guess"),
        ("Paris; about; crane", "about crane paris"),
        ("orașe 40; oraşe 25; munți 30; munţi 12; carte 50", "carte munți orașe"),
        ("کتابی; كتابي; زندگی", "زندگی کتابی"),
        ("güneş; yaşam", "güneş yaşam"),
        ("5; Aaron/M; Paris; about; crane/S; slate/S", "about crane slate"),
        ("4; Apfel/S; Katze/N; Tisch/E; essen/X", "apfel essen katze tisch"),
        ("5; Katze/N; Übung/P; essen/X; gehen/X; sehen/X", "essen gehen katze sehen übung"),
    ],
)
def test_words(words, content, expected):
    assert words(lines(content)) == expected.split()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("время когда чтобы", "cp1251"),
        ("wciąż wziąć żółty", "cp1250"),
        ("λόγος σοφία", "cp1253"),
        ("değil çocuk", "cp1254"),
        ("forêt table élève", "cp1252"),
        ("crane slate", "utf-16-le"),
    ],
)
def test_an_encoding_is_detected(words, text, encoding):
    assert words(text.replace(" ", "\r\n").encode(encoding)) == text.split()


def test_counts_with_a_multiple_or_in_two_spellings(words):
    found = words(lines("about,1.2k; other,1.1k; crane,300"), weights=True)
    assert found.weights.to_dict() == {"about": 1200, "crane": 300, "other": 1100}
    found = words(lines("orașe 40; oraşe 25; carte 50"), weights=True)
    assert found.weights.to_dict() == {"carte": 50, "orașe": 65}
    assert wl.wordle_game(found).after("oraşe", "+++++").won


@pytest.mark.parametrize(
    ("content", "unused"),
    [
        ("word,role; batch,answer; catch,answer; chomb,guess", "role"),
        ("word,count; batch,3", "count"),
    ],
)
def test_unused_columns_are_named_on_the_first_line(words, said, content, unused):
    words(lines(content))
    assert said().splitlines()[0].endswith(f"Not used: {unused!r}.")


def test_an_empty_affix_is_all_that_a_stem_needs(tmp_path):
    rules = "SFX S. Y 2; SFX S. 0 0/L' [^sxz]; SFX S. 0 s [^sxz]; SFX a0 Y 1; SFX a0 er er er"
    rules += "; SFX c0 Y 1; SFX c0 0 0/() ."
    (tmp_path / "fr.aff").write_text(lines(f"FLAG long; NEEDAFFIX (); {rules}"))
    (tmp_path / "fr.dic").write_text(lines("5; table/S.(); aimer/a0(); abcds/S.(); abcde/c0()"))
    found = wl.load_words(tmp_path / "fr.dic")
    assert (found, found.skipped) == (["aimer", "table"], {"no word by itself": 2})


def test_a_workbooks_escapes_dates_and_lines(tmp_path):
    book = openpyxl.Workbook()
    for row in ([], ["crane_x000D_", datetime.date(2021, 6, 19)], ["slate", 3.0, None]):
        book.active.append(row)
    book.save(path := tmp_path / "book.xlsx")
    assert wl.load_words(path) == ["crane", "slate"]
    found = [(row.line, row) for row in read_grid(path)]
    assert found == [(2, ["crane", "2021-06-19"]), (3, ["slate", "3"])]


def test_a_grid_is_ragged_and_knows_its_lines(from_content):
    grid = from_content(read_grid, "games")('# mine\na,"b\nc",\n\n#note, here\nd,e,f\n')
    assert [(row.line, row) for row in grid] == [(2, ["a", "b\nc"]), (6, ["d", "e", "f"])]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["150 cm", "160 cm", "170 cm", "180cm", "190 cm"], [150, 160, 170, 180, 190]),
        (["60cm", "95cm", "1m20", "1m75", "2m"], [60, 95, 120, 175, 200]),
        (["0", "700", "45K", "9M", "1.2B"], [0, 700, 45e3, 9e6, 1.2e9]),
        (["5'4\"", "5'7\"", "5' 11\"", "6'", "6'2\""], [64, 67, 71, 72, 74]),
        (["1,5kg", "2,5kg", "3kg", "4,5kg", "10,25kg"], [1.5, 2.5, 3, 4.5, 10.25]),
        (["500 BC", "100 BC", "30 AD", "1066", "1492"], [-500, -100, 30, 1066, 1492]),
        (["3/14/55", "1/2/68", "5/5/99", "7/4/01", "1/1/20"], [1955, 1968, 1999, 2001, 2020]),
    ],
)
def test_numbers(table, cells, numbers):
    found = table(column(cells))
    assert found["size"].tolist() == numbers
    assert best(found) == ("Cy", 1.5219)


def test_a_column_that_only_starts_with_digits_is_asked_about(table):
    content = column(["1. Harbour", "2. Desert", "3. Forest", "4. Citadel", "5. Moon"])
    with pytest.raises(wl.LabError, match="'1. Harbour' among its numbers.*'size': 'number'"):
        table(content)
    assert best(table(content, kinds={"size": "number"})) == ("Cy", 1.5219)


@pytest.mark.parametrize("label", ["id", "ID", "hero_id", "heroId", "#", "No."])
def test_an_identifier_is_no_clue_unless_it_is_named(table, said, label):
    content = lines(f"name,{label},paid; Ann,17,yes; Bob,4,no")
    assert list(table(content).columns) == ["paid"]
    assert f"Not used: {label!r}" in said()
    named = table(content, columns=[label, "paid"])
    assert list(named.columns) == list(wl.load_table(named).columns) == [label, "paid"]


def test_champions_with_an_id_keep_their_best_opener():
    champions = wl.load_table("champions")
    assert best(champions.assign(id=range(len(champions)))) == best(champions)


def test_values_that_differ_only_in_form_are_one(table):
    found = table(column(["Ionia", "Ionia.", "Ｉｏｎｉａ", "Shadow Isles", "Shadow  Isles"]))
    assert found["size"].tolist() == ["Ionia"] * 3 + ["Shadow Isles"] * 2
    assert table(column(["C", "C++", "C#"]))["size"].nunique() == 3


def test_years_may_head_columns(table):
    found = table(lines("country,2020,2021; Peru,33,34; Chad,16,17"))
    assert (list(found.index), list(found.columns)) == (["Peru", "Chad"], ["2020", "2021"])
    assert list(table(lines("Ann,1950,2020; Bob,1931,1999")).index) == ["Ann", "Bob"]


def test_a_total_must_add_up(table):
    assert "Total" in table(lines("name,sector,home; Bic,Pens,France; Total,Oil,France")).index
    assert "Total" in table(lines("name,staff; Bic,10; Elf,20; Total,90")).index
    assert "Total" not in table(lines("name,staff; Bic,10; Elf,20; Total,30")).index


def test_a_nested_name_is_the_name(table):
    trees = [("old%20oak", "Old Oak", 90), ("elm", "Elm", 20)]
    found = table(json.dumps([{"slug": s, "info": {"name": n, "age": a}} for s, n, a in trees]))
    assert found.to_dict() == {"info.age": {"Old Oak": 90, "Elm": 20}}


@pytest.mark.parametrize(
    ("content", "answers"),
    [
        ("26 round 2021-07-19; 27 marry 2021-07-20; 28 fling 2021-07-21", "round marry fling"),
        ("26 round 2021-07-19; 27 march 2021-07-20", "round march"),
        ("26 round 19 Jul 2021; 27 march 20 Jul 2021", "round march"),
        ("10 Jul 19 2021 cigar; 11 Jul 20 2021 rebut", "cigar rebut"),
        ("July 19,21 cigar; July 20,21 rebut", "cigar rebut"),
        ("date,word; 44396,cigar; 44397,rebut", "cigar rebut"),
        ("30,44396,cigar; 31,44397,rebut", "cigar rebut"),
    ],
)
def test_histories(history, content, answers):
    found = history(lines(content))
    assert found.tolist() == answers.split()
    assert [f"{day:%Y-%m-%d}" for day in found.index[:2]] == ["2021-07-19", "2021-07-20"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("2924-01-11,cigar", "2924-01-11 is not a date"),
        ("32 Jun 21,cigar", "32-Jun-21 is not a date"),
        ("10 Jul 19 21 cigar; 11 Jul 20 21 rebut", "no dates"),
    ],
)
def test_doubtful_dates_are_refused(history, content, cause):
    with pytest.raises(wl.LabError, match=cause):
        history(lines(content))


SUGGESTION = re.compile(r"\b([a-z_]+)=('[^']*'|\{[^}]*\}|\w+)")


@pytest.mark.parametrize(
    ("loader", "content", "given"),
    [
        ("words", "cat; ox; banana; cherry", {}),
        ("words", "answer,guess; crane,slate; trace,about", {}),
        ("words", "crane,slate; trace,about", {}),
        ("words", 'var a=["crane"],b=["slate"]', {}),
        ("words", 'const f=g(["crane"],["slate"])', {}),
        ("words", "word,books,films; crane,5,9; slate,2,4", {"weights": True}),
        ("words", "crane\t1.200; slate\t30", {"weights": True}),
        ("table", "name,size; Ann,1.200; Bob,30", {}),
        ("table", "name,size; Ann,5-11; Bob,6-2", {}),
        ("table", "name,size; Ann,5 kg; Bob,3 miles", {}),
        ("table", "name,size; Ann,$5; Bob,€3", {}),
        ("table", "name,size; Ann,5; Bob,6; Cy,tall", {}),
        ("table", "name,debut,room; Ann,1. Harbour,4A; Bob,2. Desert,2B", {}),
        ("history", "01/02/2030,crane; 02/02/2030,slate", {}),
        ("history", "2030-01-12,crane,adieu; 2030-01-13,slate,audio", {}),
    ],
)
def test_every_option_that_a_refusal_suggests_works(request, loader, content, given):
    load = request.getfixturevalue(loader)
    with pytest.raises(wl.LabError) as refusal:
        load(lines(content), **given)
    suggestions = SUGGESTION.findall(str(refusal.value))
    assert suggestions
    for name, value in suggestions:
        assert len(load(lines(content), **given | {name: eval(value)})) > 0
