"""Any small list, table or history, written in any supported way, reads back the same."""

import csv
import datetime
import io
import json

import openpyxl
from hypothesis import given
from hypothesis import strategies as st

import wordle_lab as wl


def delimited(separator, encoding="utf-8", title=(), **style):
    def write(path, header, rows):
        text = io.StringIO()
        csv.writer(text, delimiter=separator, **style).writerows([*title, header, *rows])
        path.write_bytes(text.getvalue().encode(encoding))

    return write


def code(spell):
    def write(path, header, rows):
        records = [dict(zip(header, row, strict=True)) for row in rows]
        path.write_text(spell(records, [header, *rows]), "utf-8")

    return write


def workbook(path, header, rows):
    book = openpyxl.Workbook()
    for row in (["My own data"], [], header, *rows):
        book.active.append(row)
    book.save(path)


WAYS = st.sampled_from(
    [
        *(delimited(separator) for separator in ",;\t|"),
        delimited(",", "utf-8-sig", [["My own data"], []], quoting=csv.QUOTE_ALL),
        delimited("\t", "utf-16", [["# a comment"]]),
        workbook,
        code(lambda records, rows: json.dumps(records)),
        code(lambda records, rows: json.dumps({"version": 1, "data": rows})),
        code(lambda records, rows: "\n".join(map(json.dumps, records))),
        code(lambda records, rows: f"export const data = {json.dumps(records, indent=1)};"),
        code(lambda records, rows: f"DATA = {tuple(records)}  # mine"),
    ]
)
TRICKY = ["words", "count", "guess", "total", "march", "false", "señor", "время"]
WORDS = st.sampled_from(TRICKY) | st.text("abeñ", min_size=5, max_size=5)


def written(factory, way, header, rows):
    way(path := factory.getbasetemp() / "written", header, rows)
    return path


@given(st.dictionaries(WORDS, st.integers(1, 10**7), min_size=2, max_size=6), WAYS)
def test_words_with_counts(tmp_path_factory, counts, way):
    rows = sorted(map(list, counts.items()), key=lambda row: row[0] != "total")  # not as a total
    path = written(tmp_path_factory, way, ["word", "count"], rows)
    assert wl.load_words(path, weights=True).weights.to_dict() == counts


@given(
    st.lists(WORDS, min_size=1, max_size=8, unique=True),
    st.sampled_from(["\n".join, "\r\n".join, " ".join, json.dumps, "WORDS = {}".format]),
    st.sampled_from([str, str.upper]),
)
def test_plain_words(tmp_path_factory, words, spell, case):
    path = tmp_path_factory.getbasetemp() / "plain"
    path.write_bytes(spell(list(map(case, words))).encode())
    assert wl.load_words(path) == sorted(words)


CELLS = {
    "single": st.sampled_from(["Red", "Île", "AC/DC", "<b>", "None", "Champion"]),
    "set": st.sets(st.sampled_from(["Top", "Mid", "Sci-Fi"]), min_size=1).map(sorted).map(tuple),
    "number": st.integers(-99, 99).map(lambda n: n / 4),
}


@given(st.lists(st.tuples(*CELLS.values()), max_size=5), WAYS)
def test_tables(tmp_path_factory, cells, way):
    cells = [("Red", ("Mid", "Top"), 0.5), *cells]
    rows = [[f"Hero {i}", one, ", ".join(several), n] for i, (one, several, n) in enumerate(cells)]
    table = wl.load_table(written(tmp_path_factory, way, ["name", *CELLS], rows))
    assert list(table.itertuples(index=False, name=None)) == cells
    assert table.attrs["kinds"] == {kind: kind for kind in CELLS}
    assert wl.load_table(table).equals(table)


@given(
    st.dictionaries(
        st.dates(datetime.date(2021, 1, 1), datetime.date(2040, 1, 1)), WORDS, min_size=2
    ),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%d.%m.%y", "%B %d, %Y", "%a %d %b %Y"]),
    WAYS,
)
def test_histories(tmp_path_factory, past, form, way):
    rows = [[n, word, day.strftime(form)] for n, (day, word) in enumerate(past.items())]
    path = written(tmp_path_factory, way, ["number", "answer", "date"], rows)
    history = wl.load_history(path, day_first=True)
    assert {day.date(): word for day, word in history.items()} == past
