"""A history gives the same dated answers however it was saved, or an error that names the date."""

import datetime
import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordle_lab as wl

PAST = {"2030-01-12": "crane", "2030-01-13": "total", "2030-02-01": "crane", "2030-02-02": "false"}
DAYS = {datetime.date.fromisoformat(day): word for day, word in PAST.items()}


@pytest.fixture
def load(from_content):
    return from_content(wl.load_history, "past")


def plain(history):
    assert history.index.is_monotonic_increasing
    return {f"{day:%Y-%m-%d}": word for day, word in history.items()}


def lines(form):
    rows = enumerate(DAYS.items(), 998)
    return "".join(form.format(n=n, d=d, w=w, W=w.upper()) + "\n" for n, (d, w) in rows)


SHAPES = {
    "csv": "date,word\n" + lines("{d},{w}"),
    "word first": "Answer;Day\n" + lines("{W};{d:%d.%m.%Y}"),
    "american": lines("{d:%m/%d/%y}\t{n}\t{w}"),
    "numbers and weekdays": "#,Date,Weekday,Solution\n" + lines('"{n:,}",{d},{d:%A},{w}'),
    "a title": "My Wordle log\n\n" + lines("{d} {w}"),
    "a footer": "date,word\n" + lines("{d},{w}") + "Source: my diary",
    "a dated title": "Saved on,2030-03-01\n\ndate,word,tries\n" + lines("{d},{w},4"),
    "months by name": lines("{d:%B} {d.day}, {d.year} {W}"),
    "as sites list them": lines("Wordle #{n} - {d:%A}, {d:%b} {d.day}, {d.year}: {W}"),
    "word and number first": lines("{W} #{n} {d:%m/%d/%y}"),
    "day before month": lines("{d.day} {d:%B %Y}, {w}"),
    "as spreadsheets write": lines("{d:%d-%b-%y},{w}"),
    "with times": lines("{d}T00:00:00.000Z,{w}"),
    "compact": lines("{d:%Y%m%d}: {w}"),
    "newest first": "".join(reversed(lines("{d} {w}").splitlines(keepends=True))),
    "object": json.dumps(PAST),
    "records": json.dumps({"all": [{"id": 1, "solution": w, "on": d} for d, w in PAST.items()]}),
    "keyed records": json.dumps({day: {"word": word, "n": 1} for day, word in PAST.items()}),
    "pairs": json.dumps([[word, day] for day, word in PAST.items()]),
    "a column a key": json.dumps({"date": list(PAST), "word": list(PAST.values())}),
    "json lines": lines('{{"date": "{d}", "word": "{w}"}}'),
    "pandas": pd.DataFrame(PAST.items(), columns=["date", "answer"]).to_csv(),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes(load, shape):
    assert plain(load(SHAPES[shape])) == PAST


def test_a_workbook_and_python_sources(tmp_path):
    table = pd.DataFrame({"answer": list(DAYS.values()), "day": pd.to_datetime(list(DAYS))})
    table.to_excel(tmp_path / "past.xlsx", startrow=2)
    history = wl.load_history(tmp_path / "past.xlsx")
    history.to_csv(tmp_path / "past.csv")
    for source in (history, PAST, DAYS, table, table.set_index("day"), tmp_path / "past.csv"):
        pd.testing.assert_series_equal(wl.load_history(source), history)
    assert plain(history) == PAST
    assert wl.load_words(["crane", "slate", "total"]).without(history) == ["slate"]


@given(
    st.sets(st.dates(datetime.date(2021, 1, 1), datetime.date(2040, 1, 1)), min_size=1, max_size=4),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%Y/%m/%d", "%b %d %Y", "%d %B %Y"]),
)
def test_a_date_is_read_rightly_or_asked_about(days, form):
    source = {day.strftime(form): "crane" for day in days}
    try:
        history = wl.load_history(source)
    except wl.LabError as error:
        assert "day_first=" in str(error)
        assert all(day.day <= 12 for day in days)
        history = wl.load_history(source, day_first=form.startswith("%d"))
    assert list(history.index.date) == sorted(days)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("01/02/2030,crane\n02/02/2030,slate", "01/02/2030 could have its day or its month first"),
        ("13/01/2030,crane\n01/14/2030,slate", "01/14/2030 is not a date.* if the day comes first"),
        ("2030-02-30,crane", "2030-02-30 is not a date"),
        ("2030-13-01,crane", "2030-13-01 is not a date"),
        ("2030-01-12,crane\n12 Jan 2030,slate", "2030-01-12 is given twice: 'crane', 'slate'"),
        ("2030-01-12,crane\nsoon,slate", "date of 'slate' is 'soon'"),
        ("date,word\nJan 11,slate\n2030-01-12,crane", "date of 'slate' is 'Jan 11'"),
        ("crane\nslate", "no dates"),
        ("2030-01-12\n2030-01-13", "No column looks like the answers"),
        ("2030-01-12,1\n2030-01-13,2", "No column looks like the answers"),
        ("2030-01-12,crane,adieu\n2030-01-13,slate,audio", "More than one column.*column="),
    ],
)
def test_bad_histories(load, content, cause):
    with pytest.raises(wl.LabError, match=f"past: .*{cause}"):
        load(content)


def test_it_says_where_it_ends_and_what_it_left_out(load, capsys, monkeypatch):
    monkeypatch.delenv("WORDLE_LAB_QUIET")
    assert plain(load(SHAPES["csv"] + "2030-02-03,\n")) == PAST
    said = capsys.readouterr().err
    assert "ends on 2030-02-02 (false)" in said
    assert "left out): '2030-02-03'" in said


def test_the_download(outside, monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_DATA", str(outside / "articles"))
    history = wl.load_history()
    assert history.index.equals(pd.date_range("2021-06-19", "2026-08-21"))
    assert len(wl.load_words("nyt").without(history)) == 489
    assert len(pd.read_csv(wl.datasets.dataset_path("scores"))) == 493
