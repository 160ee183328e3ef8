"""An attribute table gives the same rows and kinds however it was saved."""

import datetime
import json
import re
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordle_lab as wl
from wordle_lab.cli.flags import parser
from wordle_lab.cli.sources import Source
from wordle_lab.datasets import load_table
from wordle_lab.errors import LabError

KINDS = {"home": "single", "roles": "set", "height": "number", "released": "number"}
ROWS = [
    ["Zed", "None", ("Mid", "Top"), 1.5, 2012],
    ["Kai'Sa", "Île", ("Mid",), 0.25, 2018],
    ["<b>", "None", ("Top",), 1200.0, 1999],
]
CSV = """name,home,roles,height,released
Zed,None,"Top, Mid",1.5,2012-11-13
Kai'Sa,Île,Mid,0.25,2018-03-07
<b>,None,Top,1200,1999-01-02
"""
RECORDS = [dict(zip(["name", *KINDS], row, strict=True)) for row in ROWS]


@pytest.fixture
def load(from_content):
    return from_content(load_table, "table")


def rows(table):
    return table.reset_index().to_numpy().tolist()


SHAPES = {
    "csv": CSV,
    "windows": CSV.replace("\n", "\r\n").encode("cp1252"),
    "title and notes": f"My table,,,,\nSaved, today\n\n{CSV}\nSource: memory\n",
    "slashes": CSV.replace('"Top, Mid"', "Top/Mid"),
    "bars and case": CSV.replace('"Top, Mid"', "Top|Mid").replace("<b>,None", "<b>,NONE"),
    "semicolons": "Name;home;roles;height;released\nZed;None;Top,Mid;1,5;13.11.2012\n"
    "Kai'Sa;Île;Mid;0,25;March 7, 2018\n<b>;None;Top;1.200,0;1/2/99\n",
    "units and serial dates": "name\thome\troles\theight\treleased\nZed\tNone\tTop;Mid\t1.5 m"
    "\t41226\nKai'Sa\tÎle\tMid\t0.25 m\t43166\n<b>\tNone\tTop\t1,200 m\t36162\n",
    "pandas csv": pd.DataFrame(RECORDS).to_csv(),
    "pandas json": pd.DataFrame(RECORDS).to_json(),
    "records": json.dumps(RECORDS),
    "wrapped": json.dumps({"version": 1, "rows": RECORDS}),
    "keyed": json.dumps({row[0]: dict(zip(KINDS, row[1:], strict=True)) for row in ROWS}),
    "json lines": "\n".join(map(json.dumps, RECORDS)),
    "python": f"ROWS = {RECORDS}",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes(load, shape):
    table = load(SHAPES[shape])
    assert rows(table) == ROWS
    assert table.attrs["kinds"] == KINDS


def test_workbook(tmp_path):
    saved = pd.DataFrame(RECORDS)
    saved["roles"] = saved["roles"].map(", ".join)
    saved["released"] = [datetime.date(year, 5, 6) for year in saved["released"]]
    saved.to_excel(tmp_path / "table.xlsx", startrow=2, startcol=1, index=False)
    assert rows(load_table(tmp_path / "table.xlsx")) == ROWS


def test_no_header(load):
    table = load("Ahri;Female;MIDLANE\nAkali;Female;MIDLANE,TOPLANE\nZed;Male;MIDLANE\n")
    assert rows(table)[:2] == [
        ["Ahri", "Female", ("MIDLANE",)],
        ["Akali", "Female", ("MIDLANE", "TOPLANE")],
    ]
    assert "as data" in table.attrs["notices"][0]
    assert list(load("Peru,1821\nChad,1960\n").index) == ["Peru", "Chad"]
    assert list(load("land,2020\nPeru,33\nChad,17\n", header=True).columns) == ["2020"]


def test_a_pokemon_table(load):
    table = load(
        "#,Name,Type 1,Type 2,HP,Legendary\n1,Bulbasaur,Grass,Poison,45,False\n"
        "4,Charmander,Fire,,n/a,False\n150,Mewtwo,Psychic,,106,True\n",
        columns=["type 2", "HP", "Legendary"],
    )
    assert table["Type 2"].tolist() == ["Poison", "", ""]
    assert table["HP"].isna().tolist() == [False, True, False]
    assert table.attrs["kinds"] == {"Type 2": "single", "HP": "number", "Legendary": "single"}


def test_a_title_may_be_as_wide_as_the_header(load):
    assert rows(load("Source,mine\nteam,name\nRed,Ann\nBlue,Bob"))[0] == ["Ann", "Red"]
    assert rows(load("hero,rank\nAnn,Champion\nBob,Mage"))[0] == ["Ann", "Champion"]


def test_twins_stay_two_rows(load):
    assert len(load("name,type\nPlusle,Electric\nMinun,Electric\n")) == 2


def test_overrides_last(load):
    table = load(CSV, kinds={"roles": "single", "height": "single", "home": "set"})
    assert rows(table)[0] == ["Zed", ("None",), "Top, Mid", "1.5", 2012]
    for part in (table, table.iloc[1:], table.drop(columns="home"), load(CSV).iloc[1:]):
        again = load_table(part)
        pd.testing.assert_frame_equal(again, part)
        assert again.attrs["kinds"] == {name: part.attrs["kinds"][name] for name in part}


def test_python_sources():
    table = pd.DataFrame(RECORDS)
    for source in (RECORDS, table, table.set_index("name")):
        assert rows(load_table(source)) == ROWS
    assert not table.attrs


def test_kinds_are_shown(load, capsys, monkeypatch):
    monkeypatch.delenv("WORDLE_LAB_QUIET")
    load(CSV)
    assert "named by name, of home (single), roles (set)" in capsys.readouterr().err


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    "before",
    ["n=1", """t="see ['x' #1\"""", "t=[" + "'a'," * 20_000 + "f(1)]", "t={a:{0:1},b:{0:2}}"],
    ids=["plain", "a bracket in a string", "a longer broken literal", "another object"],
)
def test_champions_in_a_large_bundle(load, packed, before):
    champion = (
        '{_id:"a1",championName:"Kai\'Sa %d",gender:"Female",positions:["Top","Bottom"],'
        'species:["Human"],resource:"Mana",range_type:["Ranged"],regions:["Void"],'
        'release_date:"2018-03-07",hp:1e3,isNew:!0,__v:void 0}'
    )
    array = "[" + ",".join(champion % n for n in range(160)) + "]"
    if packed:
        array = "JSON.parse('" + array.replace("'", "\\'") + "')"
    code = 'function f(e){return/["\'[]/.test(e)?{key:"a",value:function(){e[0]}}:["x",e]};' * 2_000
    decoy = "[" + ",".join(f'{{name:"skin {n}",price:{n}}}' for n in range(500)) + "]"
    table = load(f"{code}var s={decoy},{before},c={array};{code}")
    assert table.shape == (160, 7)
    assert rows(table)[0][:3] == ["Kai'Sa 0", "Female", ("Bottom", "Top")]
    assert set(table["release_year"]) == {2018}


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "empty"),
        ("name,home\n", {}, "no table"),
        ("Ahri\nZed\n", {}, "no table"),
        ('["Ahri", "Zed"]', {}, "no table"),
        (CSV[:-16], {}, "cut short"),
        (json.dumps(RECORDS)[:-30], {}, "cut short"),
        (CSV.replace('"', ""), {}, "more cells"),
        (CSV.replace("<b>", ""), {}, "Row 3 .* no name"),
        (CSV.replace("0.25", "tall"), {}, "'tall' among its numbers"),
        (CSV.replace("0.25", "25 cm").replace("1.5", "1.5 kg"), {}, "mixes units"),
        (CSV, {"columns": ["colour"]}, "no column 'colour'"),
        (CSV, {"kinds": {"home": "list"}}, "kind 'list'"),
        (CSV, {"kinds": {"home": "number"}}, "'Île' for a number"),
    ],
)
def test_bad_tables(load, content, options, cause):
    with pytest.raises(LabError, match=cause):
        load(content, **options)


@given(st.lists(st.sampled_from([*'\n\n,,; "[]{}:', "name", "Ahri", "Zed", "1", "2.5"])))
def test_any_text_gives_a_table_or_a_lab_error(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "any"
    path.write_text("".join(pieces))
    try:
        assert len(load_table(path)) > 0
    except LabError as error:
        assert str(path) in str(error)


@pytest.mark.parametrize("corner", ["", "Unnamed: 0"])
def test_row_numbers_from_pandas_are_no_attribute(load, corner):
    table = load(f"{corner},Player,Team\n0,Ann,Red\n1,Bob,Red\n")
    assert (list(table.columns), rows(table)) == (["Team"], [["Ann", "Red"], ["Bob", "Red"]])


@pytest.mark.parametrize(
    "cells",
    [
        ("img/a.png", "img/b.png"),
        ("Brave, but reckless", "Quiet, kind and slow"),
        ("Tall, and fond of tea.", "A cook; she sings, too."),
    ],
)
def test_paths_and_prose_are_not_sets(load, cells):
    assert tuple(load('name,about\nAnn,"{}"\nBob,"{}"'.format(*cells))["about"]) == cells


def test_an_object_whose_keys_vary_is_a_set():
    table = load_table(
        [
            {"name": "A", "languages": {"x": "Xish"}, "stats": {"hp": 1, "speed": 2}},
            {"name": "B", "languages": {"y": "Yish", "z": "Zish"}, "stats": {"hp": 3}},
        ]
    )
    assert list(table.columns) == ["languages", "stats.hp", "stats.speed"]
    assert table["languages"].tolist() == [("x",), ("y", "z")]


def test_the_names_are_not_a_column_of_sets(load):
    table = load('roles,hero\n"Mid, Top",Zed\nMid,Ahri\nTop,Vi\nTop,Olaf\n')
    assert list(table.index) == ["Zed", "Ahri", "Vi", "Olaf"]


def test_a_value_that_is_a_heading_elsewhere(load):
    table = load("card,rarity,cost\nKnight,Common,3\nMonk,Champion,5\nQueen,Champion,5\n")
    assert list(table.index) == ["Knight", "Monk", "Queen"]


def test_repeated_rows_and_names(load):
    table = load("name,team\nAnn,Red\nAnn,Red\nANN,Blue\nAnn (2),Blue\n")
    assert rows(table) == [["Ann", "Red"], ["ANN (3)", "Blue"], ["Ann (2)", "Blue"]]
    repeat, renamed = table.attrs["notices"]
    assert "repeats of 'Ann'" in repeat
    assert "'ANN (3)'" in renamed


@pytest.mark.parametrize(
    "source",
    [
        {"Ann": ["Red", 70], "Bob": ["Blue", 72]},
        {"name": ["Ann", "Bob"], "team": ["Red", "Blue"], "height": [70, 72]},
        {"Ann": {"team": "Red", "height": 70}, "Bob": {"team": "Blue", "height": 72}},
    ],
)
def test_a_row_or_a_column_a_key(load, source):
    for table in (load(json.dumps(source)), load_table(source)):
        assert rows(table) == [["Ann", "Red", 70], ["Bob", "Blue", 72]]


def test_heights_and_hyphens(load):
    content = "name,height,position,genre\nAnn,5-11,G,Sci-Fi\nBob,6-2,G-F,Drama\nCy,6-10,F-G,Drama"
    assert set(load(content, kinds={"height": "single"}).attrs["kinds"].values()) == {"single"}
    table = load(content, kinds={"height": "number", "position": "set", "genre": "set"})
    assert table["height"].tolist() == [71, 74, 82]
    assert table["position"].tolist() == [("G",), ("F", "G"), ("F", "G")]
    assert table.loc["Ann", "genre"] == ("Sci-Fi",)


def test_merged_cells_and_formulas(tmp_path):
    book = openpyxl.Workbook()
    for row in ([], ["name", "team", "twice"], ["Ann", "Red", "=1+1"], ["Bob"], ["Cy", "Blue"]):
        book.active.append(row)
    book.active.merge_cells("B3:B4")
    book.save(tmp_path / "table.xlsx")
    table = load_table(tmp_path / "table.xlsx")
    assert rows(table) == [["Ann", "Red"], ["Bob", "Red"], ["Cy", "Blue"]]
    book.active["XFD1000000"] = "stray"
    book.save(tmp_path / "table.xlsx")
    with pytest.raises(LabError, match="Row 4 of the data has no name"):
        load_table(tmp_path / "table.xlsx")


def test_a_workbook_whose_xml_has_a_prefix(tmp_path):
    book = openpyxl.Workbook()
    for row in (["name", "team"], ["Ann", "Red"], ["Bob"]):
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(tmp_path / "plain")
    with zipfile.ZipFile(tmp_path / "plain") as old, zipfile.ZipFile(tmp_path / "x", "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            if "worksheets" in name:
                xml = re.sub(r"<(/?)(?=\w)", r"<\1x:", xml).replace("xmlns=", "xmlns:x=")
            new.writestr(name, xml)
    assert rows(load_table(tmp_path / "x")) == [["Ann", "Red"], ["Bob", "Red"]]


def test_a_second_array_of_records_is_remarked_on(capsys, monkeypatch):
    monkeypatch.delenv("WORDLE_LAB_QUIET")
    assert rows(load_table({"a": RECORDS[:1], "b": RECORDS})) == ROWS
    assert "Not used: 'a'" in capsys.readouterr().err


def test_a_name_may_start_with_a_hash(load):
    films = "name,genre,year\nAlien,Horror,1979\n#Alive,Horror,2020\nHeat,Crime,1995\n"
    table = load(f"#saved,by,me\n{films}#todo: more, later\n# Up,Comedy,2009\n# the end")
    assert list(table.index) == ["Alien", "#Alive", "Heat"]
    assert load(films).attrs["notices"] == ()


@pytest.mark.parametrize("cell", ["a social function (informal)", "let x = (a)", "f = ['a']"])
def test_a_cell_may_read_like_code(load, cell):
    content = f"name,about\nCrane,a bird\nParty,{cell}\nSlate,a rock"
    assert load(content)["about"].tolist() == ["a bird", cell, "a rock"]


def test_colons_may_separate(load):
    content = "Orla:Red:12K:North\nBram:Red:0:South\nCato:Blue:300:North\nDune:Blue:40:South"
    assert load(content)["3"].tolist() == [12_000, 0, 300, 40]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["2kg", "5.5kg", "9 kg"], [2, 5.5, 9]),
        (["1 mile", "1,200 miles", "0.5 miles"], [1, 1200, 0.5]),
        (["800K", "1.1M", "300"], [800_000, 1_100_000, 300]),
        (["$5m", "$500k", "$2bn"], [5e6, 5e5, 2e9]),
        (["5 m", "7", "2m"], [5, 7, 2]),
        (["500 g", "2 kg", "1t"], [0.5, 2, 1000]),
        (["1st", "2nd", "10th"], [1, 2, 10]),
    ],
)
def test_numbers_with_units(cells, numbers):
    records = [{"name": name, "size": cell} for name, cell in zip("ABC", cells, strict=True)]
    assert load_table(records)["size"].tolist() == numbers


@pytest.mark.parametrize("label", ["candidate", "Mandate", "votes per candidate", "borne"])
def test_a_heading_that_only_spells_date_is_of_numbers(load, label):
    assert load(f"name,{label}\nA,20000\nB,45000")[label].tolist() == [20000, 45000]


@pytest.mark.parametrize("label", ["date", "Release Date", "birth_date", "joinDate", "birthdate"])
def test_a_spreadsheets_dates(load, label):
    assert load(f"name,{label}\nA,20000\nB,45000")[label].tolist() == [1954, 2023]


@pytest.mark.parametrize("reader", [load_table, wl.load_words, wl.load_history])
def test_records_that_share_no_keys_are_refused(from_content, reader):
    content = json.dumps([{"name": "crane", f"key{i}": 1} for i in range(20_000)])
    with pytest.raises(LabError, match="over the limit"):
        from_content(reader, "records")(content)


CREW = """name,Rank,age,type1,type2,roles
Ann,cadet,20,Leaf,toxin,a|b
Bob,,24,Toxin,,a
Cy,2,25,Ice,Leaf,b
"""
CLUES = {
    "order": {"Rank": ["cadet", "Ensign", "2"]},
    "close": {"age": 2.5, "Rank": 1},
    "paired": [("type1", "type2")],
}


def clues(table):
    return {name: table.attrs[name] for name in CLUES}


def test_order_close_and_paired_are_spelled_as_the_table_is_and_last(load):
    table = load(
        CREW,
        order={"rank": ("CADET", "Ensign", 2)},
        close={"Age": 2.5, "rank": 1},
        paired=[["Type 1", "type2"]],
    )
    assert clues(table) == clues(load_table(table)) == clues(load_table(table[1:])) == CLUES
    assert table["type2"].tolist() == ["Toxin", "", "Leaf"]
    part = load_table(table, columns=["age", "type1"])
    assert clues(part) == {"order": {}, "close": {"age": 2.5}, "paired": []}
    assert clues(load_table(table, close={})) == CLUES | {"close": {}}


def test_their_flags_reach_the_table(tmp_path):
    (path := tmp_path / "crew.csv").write_text(CREW)
    flags = "--table --order rank=Cadet,Ensign,2 --close age=2.5 rank=1 --paired type1,type2"
    source = Source(parser().parse_args(["rank", str(path), *flags.split()]), str(path))
    assert clues(source.data) == clues(eval(source.code)) == CLUES


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"order": {"rank": ["Cadet"]}}, "'Rank' lacks '2'"),
        ({"order": {"rank": ["Cadet", "2", "CADET"]}}, "'cadet' twice"),
        ({"order": {"rank": {"Cadet", "2"}}}, "lowest first"),
        ({"order": {"grade": ["A"]}}, "no column 'grade'"),
        ({"order": ["Cadet", "2"]}, "by column"),
        ({"order": CLUES["order"], "columns": ["age"]}, "no column 'Rank'"),
        ({"close": {"type1": 1}}, "needs a number column.*order="),
        ({"close": {"age": -1}}, "above 0"),
        ({"close": {"age": "2"}}, "above 0"),
        ({"close": {"age": float("nan")}}, "above 0"),
        ({"paired": ("type1", "type2")}, "two columns or more"),
        ({"paired": [("type1", "roles")]}, "'roles' is a set column"),
        ({"paired": [("type1", "type1")]}, "'type1' only once"),
    ],
)
def test_bad_clues(load, options, cause):
    with pytest.raises(LabError, match=cause):
        load(CREW, **options)


def best(table):
    first = wl.rank_guesses(wl.attribute_game(table)).iloc[0]
    return first.name, round(first["entropy"], 4)


def test_real_pokemon(outside):
    table = load_table(outside / "samples" / "pokemon.csv")
    numbered = load_table(outside / "samples" / "pokemon.csv", ["#", *table.columns])
    assert (best(table)[1], best(numbered)[1]) == (7.2210, 7.8266)


def test_real_countries(outside, capsys, monkeypatch):
    monkeypatch.delenv("WORDLE_LAB_QUIET")
    table = load_table(outside / "samples" / "countries.json")
    assert table.loc["Aruba", "languages"] == ("nld", "pap")
    assert table.shape[1] < 80
    assert len(capsys.readouterr().err) < 24 * 80


def test_a_later_real_table(outside):
    table = load_table(outside / "samples" / "loldle_2025.json")
    assert table.shape == (170, 7)
    assert best(table) == ("Talon", 6.2251)
    assert table.attrs["kinds"]["releaseYear"] == "number"
