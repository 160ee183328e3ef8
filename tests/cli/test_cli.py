import inspect
import io
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import wordle_lab as wl
from wordle_lab.cli import analysis, flags, main, notebooks

WORDS = "bumpy 1\ndumpy 5\njumpy 999\nlumpy 30\nfight 2\nmight 50\n"
TEAM = "id,who,role,team,born\n1,Ann,top,Red,1990\n2,Bob,mid,Red,1991\n3,Cy,mid,Blue,1992\n"
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's file names and devices")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command line in a home folder that has w.txt and t.csv; what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.delenv("WORDLE_LAB_QUIET")
    Path("w.txt").write_text(WORDS)
    Path("t.csv").write_text(TEAM)

    def run(line, status=0):
        assert main(shlex.split(line)) == status
        return capsys.readouterr()

    return run


def files():
    return {path.name: path.is_file() and path.read_bytes() for path in Path().iterdir()}


def assert_ranks_as(printed, game):
    table = pd.read_csv(io.StringIO(printed.out), index_col="guess")
    pd.testing.assert_frame_equal(table, wl.rank_guesses(game))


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


@pytest.mark.parametrize("format", ["json", "tree", "lines"])
def test_a_strategy_is_saved_replayed_and_converted_in_each_format(run, format):
    solved = run(f"solve w.txt --out saved --format {format}").out
    assert run(f"solve w.txt --out saved --format {format}").out == solved  # ours, so replaced
    replayed = run("replay saved w.txt --answer MIGHT --cheat-sheet --out again").out
    assert replayed.startswith(solved)
    assert "🟩🟩🟩🟩🟩 MIGHT" in replayed
    assert "second_guess" in replayed
    wl.optimal_strategy(wl.wordle_game("w.txt")).save("expected", format)
    assert files()["saved"] == files()["expected"]
    run("solve w.txt --out direct")
    assert files()["again"] == files()["direct"]


def test_solve_and_openers_take_weights_and_a_goal(run):
    assert "Strategy from jumpy" in run("solve w.txt --weights").out
    flags = "w.txt --weights --goal wins --max-guesses 2"
    # JUMPY, then the heavier of each outcome: all but BUMPY and DUMPY, 1,081 of 1,087.
    assert "Won within 2 guesses: 4 of 6 games, 99.4% by weight" in run(f"solve {flags}").out
    run(f"openers {flags} --by optimal --out wins.csv")
    best = pd.read_csv("wins.csv").iloc[0]
    assert (best.opener, best.wins, best.win_rate) == ("jumpy", 4, pytest.approx(1081 / 1087))


def test_compare_gives_a_row_a_file_and_says_when_terms_differ(run):
    Path("few.txt").write_text("bumpy dumpy")
    assert "6 guesses and" not in run("compare w.txt few.txt --guesses w.txt").err
    printed = run("compare w.txt few.txt --mode hard --csv")
    games = {file: wl.wordle_game(file, mode="hard") for file in ("w.txt", "few.txt")}
    table = pd.read_csv(io.StringIO(printed.out), index_col="name")
    pd.testing.assert_frame_equal(table, wl.compare_games(games))
    assert "6 guesses and" in printed.err


@pytest.mark.parametrize("loader", [wl.load_words, wl.load_table])
def test_every_option_of_the_loaders_is_a_flag(loader):
    _source, *options = inspect.signature(loader).parameters
    for line in "rank", "compare a b", "report a --out b", "reproduce":
        assert set(options) <= set(vars(flags.parser().parse_args(line.split())))


def test_a_table_is_read_as_its_flags_say(run):
    printed = run("rank t.csv --table --csv --name who --columns role born --kinds born=single")
    table = wl.load_table("t.csv", ["role", "born"], {"born": "single"}, name="who")
    assert_ranks_as(printed, wl.attribute_game(table))
    assert "named by who, of role (single), born (single)" in printed.err
    assert "pass --guesses" in run("rank w.txt").err
    assert "4 answers" in run("rank t.csv --table --no-header --kinds 1=single 5=single").out


def test_tiles_and_same_hold_for_the_guesses_too(run):
    Path("cy.txt").write_text("llawer\nbwyta\ncariad\n", "utf-8")
    Path("more.txt").write_text("llyfrâ\n", "utf-8")
    printed = run("rank cy.txt --csv --guesses more.txt --tiles ll ch --same â=a").out
    assert set(pd.read_csv(io.StringIO(printed)).guess) == {"llawer", "bwyta", "llyfra"}
    Path("ta.txt").write_text("அம்மா\nஅப்பா\nமரம்\nபழம்\n", "utf-8")
    assert "4 answers" in run("rank ta.txt --tiles graphemes").out
    assert "left out: 2 other length" in run("rank ta.txt").err


@pytest.mark.parametrize(
    "name", ["rank", "compare", "report", "review", "solve", "replay", "openers", "reproduce"]
)
def test_the_examples_in_the_help_parse(name, capsys):
    with pytest.raises(SystemExit):
        main([name, "--help"])
    examples = re.findall(r"(?m)^  wordle-lab (.*)", capsys.readouterr().out)
    assert len(examples) >= 2
    for example in examples:
        assert flags.parser().parse_args(example.split()).run.__name__ == name


def test_a_finished_sweep_resumes_under_a_tilde(run):
    run("openers w.txt --out best.csv")
    finished = files()["best.csv"]
    assert "6 openers are done" in run("openers w.txt --out=~/best.csv").err
    assert files()["best.csv"] == finished


@linux
@pytest.mark.parametrize("command", ["solve", "openers"])
def test_a_latin_1_name_and_a_private_mode_are_kept(run, command):
    out = Path(os.fsdecode(b"\xe9t\xe9"))
    out.touch(0o600)
    run(f"{command} w.txt --out {out}")
    assert "jumpy" in out.read_text()
    assert out.stat().st_mode & 0o777 == 0o600


@linux
def test_a_full_disk_is_one_line(run):
    assert "No space left" in run("solve w.txt --out /dev/full", 1).err
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "wordle_lab", "init", "lab"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "wordle-lab: No space left on device.\n")


MISTAKES = {
    "rank no-such-file.txt": "no-such-file.txt",
    "rank w.txt --encoding undefined": "undefined",
    "rank champions --length 5": "--length describes words, so drop it",
    "rank t.csv --columns role": "needs --table",
    "rank --table": "Name the table",
    "rank --table --columns role t.csv": "Name the file first",
    "solve --weights w.txt": "Name the file first",
    "solve w.txt --out w.txt": "which this reads",
    "solve --guesses w.txt --out ~/w.txt": "which this reads",
    "solve w.txt --out t.csv": "holds something else",
    "solve w.txt --out t.csv/tree": "not a folder",
    "solve w.txt --out .": "is a folder",
    "solve w.txt --out ''": "name of a file",
    f"solve w.txt --out {'x' * 300}": "too long",
    "solve w.txt --format tree": "--out",
    "solve t.csv --table --out tree --format tree": "games of words",
    "replay t.csv w.txt": "Cannot read t.csv",
    "openers w.txt --out ~nobody-here/x": "home directory",
    "openers w.txt --out t.csv": "no readable t.csv.json",
    "openers --out out.csv --openers zzzzz": "zzzzz",
    "openers --out out.csv --max-guesses 5": "Greedy play has no cap. Add --by optimal",
    "reproduce 04 --words original": "No notebook that takes words is called '04'",
    "reproduce --out ''": "name of a file or folder",
    "compare w.txt original --out w.txt": "which this reads",
    "compare w.txt original --out page.pdf": "end its name in .html",
    "review w.txt --out t.csv": "end its name in .html",
    "reproduce --length 6": "--words",
    "reproduce --words no-such-file.txt --out out": "no-such-file.txt",
    "init w.txt": "not a folder",
}


@pytest.mark.parametrize("line", MISTAKES, ids=lambda line: line[:50])
def test_a_mistake_gets_a_message_before_any_search_and_writes_nothing(run, line, monkeypatch):
    monkeypatch.delattr(analysis, "optimal_strategy")
    before = files()
    assert re.search(MISTAKES[line], run(line, 1).err)
    assert files() == before


def test_a_search_that_fails_names_its_flag_and_leaves_the_old_strategy(run):
    run("solve w.txt --out tree")
    before = files()
    assert "--time-limit" in run("solve w.txt --time-limit 0 --out tree", 1).err
    assert files() == before


def test_init_overwrites_nothing(tmp_path):
    mine = tmp_path / "data" / "champions.csv"
    mine.parent.mkdir()
    mine.write_text("mine")
    assert main(["init", str(tmp_path)]) == 0
    assert mine.read_text() == "mine"
    assert (tmp_path / "notebooks" / "02_entropy.ipynb").is_file()


def test_the_scorecard_shows_what_was_found_where_it_differs(run, monkeypatch):
    rows = [["01", f"It says {v}", f"not {v}", v, ""] for v in ("reproduced", "slip", "opinion")]
    card = pd.DataFrame(rows, columns=notebooks.scorecard([]).columns)
    monkeypatch.setattr("wordle_lab.project.reproduce.reproduce", lambda *_, **__: [])
    monkeypatch.setattr(notebooks, "scorecard", lambda _: card)
    assert re.findall(r"\[found: (.*)]", run("reproduce").out) == ["not slip", "not opinion"]


def test_the_suffix_chooses_the_format_unless_a_flag_does(run):
    for _ in range(2):
        run("solve w.txt --out play.HTML")
    run("solve w.txt --out data.html --format json")
    assert files()["play.HTML"].startswith(b"<!doctype html>")
    assert files()["data.html"].startswith(b"{")
    assert wl.load_strategy("play.HTML", wl.wordle_game("w.txt")).games


@pytest.mark.parametrize("name", ["s.json", "s.html", "s.tree"])
def test_another_games_strategy_is_not_replaced(run, name):
    Path("few.txt").write_text("bumpy dumpy")
    run(f"solve few.txt --out {name}")
    before = files()
    assert "holds something else" in run(f"solve w.txt --out {name}", 1).err
    assert files() == before


def test_solve_counts_losses_against_the_limit_that_it_was_given(run):
    printed = run("solve w.txt --goal wins --max-guesses 2").out
    assert "2 losses" in printed
    assert "4 of 6 games" in printed


def test_flags_that_describe_a_file_leave_named_data_alone(run):
    printed = run("compare champions t.csv --table --name who --paired role,team --csv").out
    assert list(pd.read_csv(io.StringIO(printed)).n_answers) == [len(wl.load_table("champions")), 3]
    printed = run("compare nltk nltk --length 2 --csv").out
    assert len(pd.read_csv(io.StringIO(printed)).opener[0]) == 2


@pytest.mark.parametrize("line", ["compare w.txt original", "openers --top 5 --out x.csv"])
def test_a_list_past_the_memory_cap_is_refused_before_any_ranking(run, line, monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_MEMORY_MB", "10")
    monkeypatch.delattr(analysis, "rank_guesses")
    monkeypatch.delattr(analysis, "compare_games")
    assert "over the cap" in run(line, 1).err


def test_a_sweep_begun_on_a_copys_own_words_resumes_on_them(run):
    Path("copy.txt").write_text("\n".join(wl.load_words("original")))
    run("openers copy.txt --guesses copy.txt --openers raise --out old.csv")
    assert "1 openers are done" in run("openers copy.txt --openers arise --out old.csv").err
    assert "salet" in run("openers copy.txt --openers salet --out new.csv").out
