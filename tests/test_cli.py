import io

import pandas as pd
import pytest

import wordle_lab as wl
from wordle_lab.cli import main


def test_rank_prints_the_best_openers(capsys):
    assert main(["rank", "original", "--top", "2", "--by", "outcomes"]) == 0
    assert capsys.readouterr().out.splitlines()[-2].split()[0] == "trace"


def test_rank_as_csv_uses_the_reading_options(tmp_path, capsys):
    path = tmp_path / "mots.csv"
    path.write_text("mot;nombre\nÉté;5\nâne;1\neau;2\nmaison;9\n", "utf-8")
    assert main(["rank", str(path), "--csv", "--length", "3", "--weights", "--fold-accents"]) == 0
    printed = pd.read_csv(io.StringIO(capsys.readouterr().out), index_col="guess")
    expected = wl.rank_guesses(wl.wordle_game({"ete": 5, "ane": 1, "eau": 2}))
    pd.testing.assert_frame_equal(printed, expected)


def test_rank_a_table_whose_names_look_like_formulas(tmp_path, capsys):
    (tmp_path / "table.csv").write_text("name,size\n=1+1,1\n<b>,2\n$x$,3\n")
    assert main(["rank", str(tmp_path / "table.csv"), "--table", "--csv"]) == 0
    names = [line.split(",")[0] for line in capsys.readouterr().out.splitlines()]
    assert names == ["guess", "<b>", "$x$", "'=1+1"]


def test_openers_writes_its_file(tmp_path, capsys):
    out = str(tmp_path / "new" / "out.csv")
    assert (
        main(
            ["openers", "--mode=hard", "--by=optimal", "--out", out, "--openers", "leant", "SALET"]
        )
        == 0
    )
    assert "1 optimal, 1 unwinnable" in capsys.readouterr().out
    assert pd.read_csv(out, index_col="opener").total["salet"] == 8122


def test_openers_can_be_the_best_by_entropy(tmp_path):
    assert main(["openers", "--top", "2", "--out", str(tmp_path / "out.csv")]) == 0
    assert set(pd.read_csv(tmp_path / "out.csv").opener) == {"soare", "roate"}


def test_solve_saves_a_strategy_that_loads(tmp_path):
    assert main(["solve", "--opener", "salet", "--out", str(tmp_path / "tree.json")]) == 0
    assert wl.load_strategy(tmp_path / "tree.json", wl.wordle_game()).total == 7920


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        (["rank", "no-such-file.txt"], "no-such-file.txt"),
        (["rank", "champions", "--length", "5"], "A table takes only"),
        (["openers", "--out", "out.csv", "--openers", "zzzzz"], "zzzzz"),
        (["openers", "--out", "out.csv", "--max-guesses", "5"], "Greedy play has no cap"),
        (["reproduce", "--words", "original"], "--out"),
        (["reproduce", "--length", "6"], "--words"),
        (["reproduce", "--words", "no-such-file.txt", "--out", "out"], "no-such-file.txt"),
    ],
)
def test_a_mistake_gets_a_message_and_writes_nothing(argv, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(argv) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_init_overwrites_nothing(tmp_path):
    mine = tmp_path / "data" / "champions.csv"
    mine.parent.mkdir()
    mine.write_text("mine")
    assert main(["init", str(tmp_path)]) == 0
    assert mine.read_text() == "mine"
    assert (tmp_path / "notebooks" / "02_entropy.ipynb").is_file()
