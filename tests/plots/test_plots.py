"""The charts show the right numbers, keep text as text, and keep their labels apart."""

import warnings
from itertools import combinations
from types import SimpleNamespace

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from matplotlib.text import Text

import wordle_lab as wl
from wordle_lab import plots
from wordle_lab.plots import notebook

pytestmark = pytest.mark.filterwarnings("error")

RUSSIAN = ["солнце", "дерево", "яблоко", "корова", "молоко", "дорога", "ворона", "корона"]
ALPHABET = "abcdefghijklmnopqrstuvwxyzабвгдежзиклмнопрстуфхцчшщэюяαβγδεζηθ"
LONG = ["".join(ALPHABET[(i * j + i) % len(ALPHABET)] for j in range(11)) for i in range(60)]
NAMES = ["$^$", "<b>", "_under", "A name that goes on and on, well past any sensible length"]
TABLE = [
    {"name": name, "$^$ of a very long heading": f"$^$ {'word ' * 4 * i}", "year": 2000 + i % 2}
    for i, name in enumerate(NAMES)
]


@pytest.fixture(autouse=True)
def _clean_slate(monkeypatch, tmp_path):
    unset = SimpleNamespace(data=None, written_for=None, fallback=False, first_cell={})
    monkeypatch.setattr(notebook, "_run", unset)
    monkeypatch.setattr(notebook.pd, "set_option", lambda *option: None)  # others print tables
    monkeypatch.delenv("WORDLE_LAB_FIGURES", raising=False)
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks" / "00_start_here.ipynb").touch()
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")
    with plt.rc_context():
        yield
    plt.close("all")


def words_on(ax):
    return [text.get_text() for text in ax.texts if text.get_text()]


def collisions(figure):
    """The pairs of labels that overlap once the figure is drawn."""
    drawn, draw = [], Text.draw
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", lambda text, to: (drawn.append(text), draw(text, to)))
        figure.canvas.draw()
    shown = [text for text in dict.fromkeys(drawn) if text.get_visible() and text.get_text()]
    boxes = [(text.get_text(), Text.get_window_extent(text).padded(-0.5)) for text in shown]
    assert boxes
    return [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)]


def charts():
    long, table = wl.wordle_game(LONG), wl.attribute_game(TABLE)
    numbers = wl.custom_game(range(40), lambda guess, answer: ("$^$", answer > guess))
    close = pd.DataFrame({"$^$": [0, 0.001, 0.002, 1], "y": [0, 0, 0.001, 1]}, index=NAMES)
    games = dict(zip(NAMES, [long, table, numbers], strict=False))
    greedy = wl.greedy_strategy
    return {
        "letter_bars": lambda **ax: plots.letter_bars(LONG, "ab", **ax),
        "letter_heatmap": lambda **ax: plots.letter_heatmap(LONG, **ax),
        "entropy_boxplot": lambda **ax: plots.entropy_boxplot(games, [*NAMES, *LONG[:2]], **ax),
        "game_lengths": lambda **ax: plots.game_lengths({n: greedy(games[n]) for n in games}, **ax),
        "one guess's piles": lambda **ax: plots.outcome_bars(table, "$^$", **ax),
        "outcome_bars": lambda **ax: plots.outcome_bars(table, NAMES, **ax),
        "words' board": lambda **ax: plots.board(long.board(LONG[:3], LONG[2]), 6, **ax),
        "table's board": lambda **ax: plots.board(table.board(NAMES, "<b>"), **ax),
        "custom board": lambda **ax: plots.board(greedy(numbers).play("7"), **ax),
        "words' tree": lambda **ax: plots.tree(greedy(long), 12, **ax),
        "table's tree": lambda **ax: plots.tree(greedy(table), **ax),
        "custom tree": lambda **ax: plots.tree(greedy(numbers), **ax),
        "bars": lambda **ax: plots.bars(dict(zip(NAMES, [1, -2, None, 0], strict=True)), **ax),
        "dots": lambda **ax: plots.dots(close.y, "<b>", "$^$", **ax),
        "scatter": lambda **ax: plots.scatter(close, "$^$", "y", **ax),
    }


CHARTS = charts()


def test_a_collision_would_be_noticed():
    plt.text(0.5, 0.5, "one")
    plt.text(0.51, 0.5, "other")
    assert collisions(plt.gcf()) == [("one", "other")]


@pytest.mark.parametrize("name", CHARTS)
@pytest.mark.parametrize("given", [False, True], ids=["own figure", "ax="])
def test_labels_stay_text_and_apart_on_awkward_data(name, given, tmp_path):
    options = {"ax": plt.subplots(figsize=(6, 4))[1]} if given else {}
    ax = CHARTS[name](**options)
    assert ax is options.get("ax", ax)
    assert plt.get_fignums() == [ax.figure.number]
    assert collisions(ax.figure) == []  # as mathematics, $^$ would not even parse
    assert [path.name for path in tmp_path.iterdir()] == ["notebooks"]


def test_the_heatmap_counts_tiles_by_weight():
    words = wl.load_words({"llan": 3, "all": 0, "alla": 1}, 3, tiles=["ll"])
    ax = plots.letter_heatmap(words)
    assert [label.get_text() for label in ax.get_xticklabels()] == ["A", "LL", "N"]
    assert ax.collections[0].get_array().tolist() == [[25, 75, 0], [75, 25, 0], [25, 0, 75]]
    ax = plots.letter_heatmap(words, "LLA", per="letter")
    assert ax.collections[0].get_array().tolist() == [[75, 20], [25, 60], [0, 20]]


def test_game_lengths_are_shares_of_the_games():
    strategy = wl.greedy_strategy(wl.wordle_game({"bumpy": 3, "dumpy": 1}, max_guesses=1))
    ax = plots.game_lengths({"mine": strategy})
    assert [bar.get_height() for bar in ax.containers[0]] == [75, 25]
    assert ax.get_legend().get_texts()[0].get_text() == "mine: 1.250 guesses a game, 1 lost"


def test_a_tables_board_shows_its_values():
    game = wl.attribute_game("champions")
    faces = words_on(plots.board(game.board(["Ekko"], "Kayn")))[::2]
    assert faces == ["Male", "Jungle,\nMiddle", "Human", "Mana", "Melee", "Zaun", "2015 ↑"]


def test_boards_get_an_axes_each():
    game = wl.wordle_game(RUSSIAN)
    panels = plots.boards({word: game.board(RUSSIAN[:2], word) for word in RUSSIAN[:5]}, rows=6)
    assert [ax.get_title() for ax in panels] == RUSSIAN[:5]
    assert collisions(panels[0].figure) == []


@pytest.mark.parametrize("rows", [2, 5, 12, 28, 200])
def test_a_tree_shows_or_counts_every_answer(rows):
    game = wl.wordle_game(wl.load_words("original")[::25], mode="hard")
    ax = plots.tree(wl.greedy_strategy(game), rows)
    counted = sum(int(text.split()[0]) for text in words_on(ax) if " more " in text)
    boxes = [box for box in ax.patches if box.get_height() > 0.7]
    filled = sum(box.get_facecolor() != (1, 1, 1, 1) for box in boxes)
    assert filled + counted == len(game.candidates)
    assert max(ax.get_ylim()) < rows
    assert bool(counted) == (rows < 200)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: plots.game_lengths({}),
        lambda: plots.entropy_boxplot({"words": RUSSIAN}),
        lambda: plots.tree(wl.wordle_game(RUSSIAN)),
        lambda: plots.board(RUSSIAN),
        lambda: plots.bars(range(5000)),
        lambda: plots.scatter(pd.DataFrame({"x": [1]}), "x", "y"),
        lambda: plots.finish("nothing", "was drawn"),
    ],
)
def test_a_mistake_is_named(mistake):
    with pytest.raises(wl.LabError):
        mistake()


@pytest.mark.parametrize(
    ("name", "start"), [("mine.svg", b"<?xml"), ("mine.PDF", b"%PDF"), ("a/mine.png", b"\x89PNG")]
)
def test_finish_writes_the_named_file_the_same_each_time(name, start, tmp_path):
    contents = set()
    for _ in range(2):
        plots.bars({"a": 1})
        plots.finish(name, "$^$")
        contents.add((tmp_path / name).read_bytes())
    assert [content[: len(start)] for content in contents] == [start]
    assert not plt.get_fignums()
    assert not (tmp_path / "figures").exists()


def test_a_script_that_no_font_has_is_left_to_the_svg_viewer(tmp_path):
    with warnings.catch_warnings(action="error"):
        plots.bars({"\U00013000\U0010fffd": 1})
        plots.finish("mine.svg")
    assert "\U00013000\U0010fffd</text>" in (tmp_path / "mine.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("answers", "folder", "title"),
    [
        ("nltk", "figures", "Finding"),
        ("nyt", "build/figures", "Subject"),
        (pd.DataFrame({"word": RUSSIAN}), "build/figures", "Subject"),
    ],
)
def test_other_data_never_replaces_the_projects_figures(answers, folder, title, tmp_path, capsys):
    plots.setup(data=(answers, None), written_for=("nltk", None))
    plots.bars({"a": 1})
    plots.finish("01_figure", "Finding", subject="Subject")
    assert list(tmp_path.rglob("*.png")) == [tmp_path / folder / "01_figure.png"]
    *notice, figure = capsys.readouterr().out.splitlines()
    assert figure == f"Figure: {title}"
    assert plots.on_own_data() == bool(notice) == (title == "Subject")
    assert all("nltk" in line and "build" in line for line in notice)
