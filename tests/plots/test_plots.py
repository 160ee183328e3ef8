"""The charts show the right numbers, keep text as text, and keep their labels apart."""

import warnings
from itertools import combinations

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from matplotlib.image import imread
from matplotlib.text import Text

import wordle_lab as wl
from wordle_lab import plots
from wordle_lab.plots import notebook

# A socket that an earlier test's kernel left open may be collected during any of these.
pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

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
    monkeypatch.setattr(notebook, "_lacks_download", False)
    monkeypatch.setattr(notebook, "use_style", lambda: None)  # other tests print tables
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
    greedy, lists = wl.greedy_strategy, {NAMES[0]: RUSSIAN, NAMES[2]: ["bat"], NAMES[3]: LONG[:9]}
    two = {name: lists[name] for name in (NAMES[0], NAMES[3])}
    return {
        "letter_bars": lambda **ax: plots.letter_bars(LONG, "ab", **ax),
        "letter_heatmap": lambda **ax: plots.letter_heatmap(LONG, **ax),
        "lists' bars": lambda **ax: plots.letter_bars(lists, "ab", **ax),
        "lists' heatmap": lambda **ax: plots.letter_heatmap(two, **ax),
        "heatmap_difference": lambda **ax: plots.heatmap_difference(two, **ax),
        "distance_ranking": lambda **ax: plots.distance_ranking(lists, 3, **ax),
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
        lambda: plots.entropy_boxplot({"words": "no such list"}),
        lambda: plots.letter_bars({"table": wl.attribute_game(TABLE)}),
        lambda: plots.heatmap_difference({"only": RUSSIAN}),
        lambda: plots.distance_ranking(RUSSIAN, top=0),
        lambda: plots.dots({"a": 3, "b": 4}, errors=[1, 2, 3]),
        lambda: plots.dots({"a": 3, "b": 4}, errors=-1),
        lambda: plots.boards({}),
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
    ("fallback", "scratch", "folder"),
    [(False, False, "figures"), (False, True, "build/figures"), (True, False, "build/figures")],
)
def test_other_data_never_replaces_the_projects_figures(
    fallback, scratch, folder, tmp_path, capsys
):
    plots.setup(fallback)
    plots.bars({"a": 1})
    plots.finish("01_figure", "Finding", scratch=scratch)
    assert list(tmp_path.rglob("*.png")) == [tmp_path / folder / "01_figure.png"]
    *notice, figure = capsys.readouterr().out.splitlines()
    assert (figure, bool(notice)) == ("Figure: Finding", fallback)


def test_finish_takes_a_dpi():
    plots.bars({"a": 1})
    with pytest.raises(wl.LabError, match="dpi"):
        plots.finish("mine.png", dpi=0)
    plots.finish("mine.png", dpi=50)
    assert imread("mine.png").shape[1] == 8 * 50


@pytest.mark.parametrize("errors", [{"b": 0.5, "a": 0.25}, [0.25, 0.5]])
def test_dots_take_error_bars(errors):
    bars = plots.dots({"a": 3, "b": 4}, errors=errors).patches
    assert [bar.get_bbox().intervalx.tolist() for bar in bars] == [[2.75, 3.25], [3.5, 4.5]]


def ticks(labels):
    return [label.get_text() for label in labels]


def heights(ax):
    return [[bar.get_height() for bar in bars] for bars in ax.containers]


def test_lists_share_one_alphabet_and_are_named():
    ax = plots.letter_bars({"_mine": ["at", "it"], "yours": {"да": 3, "ta": 1}})
    assert ticks(ax.get_xticklabels()) == ["T", "A", "I", "А", "Д"]
    assert heights(ax) == [[50, 25, 25, 0, 0], [12.5, 12.5, 0, 37.5, 37.5]]
    assert ticks(ax.get_legend().get_texts()) == ["_mine", "yours"]


def test_a_dict_of_weights_is_one_list():
    weighted = {"at": 3, "it": 1}
    ax = plots.letter_bars(weighted)
    assert (heights(ax), ax.get_legend()) == ([[50, 37.5, 12.5]], None)
    assert heights(plots.game_lengths(weighted)) == [[75, 25]]


def test_heatmaps_of_any_lengths_share_one_scale():
    lists = {"two": ["at", "it"], "three": ["tat"]}
    ax = plots.letter_heatmap(lists)
    (mesh,), blank = ax.collections, [None] * 3
    two, three = [[50, 50, 0], [0, 0, 100]], [[0, 0, 100], [100, 0, 0], [0, 0, 100]]
    assert mesh.get_array().tolist() == [blank, *two, blank, *three]
    assert (mesh.get_clim(), words_on(ax)[-2:]) == ((0, 100), ["two", "three"])
    (mesh,) = plots.heatmap_difference(lists).collections
    assert mesh.get_array().tolist() == [blank, [-50, -50, 100], [100, 0, -100]]
    assert mesh.get_clim() == (-100, 100)


@pytest.mark.parametrize(("other", "per"), [(["bat", "bad", "cat"], 1), (RUSSIAN, 3)])
def test_the_ranking_shows_mean_distances(other, per):
    words = ["bat", "bad", "cat"]
    ax = plots.distance_ranking({"mine": words, "other": other}, top=1)
    assert ticks(ax.get_yticklabels())[:3] == ["mine", "BAT", "other"]
    mean = sum(wl.match_distance("bat", word) for word in words) / len(words)
    assert ax.collections[0].get_offsets()[1, 0] == pytest.approx(mean / per)
    assert len(words_on(ax)) == 2


def test_a_list_a_game_and_a_strategy_are_drawn_alike():
    game = wl.wordle_game(RUSSIAN)
    things = {"list": RUSSIAN, "game": game, "strategy": wl.greedy_strategy(game)}
    for chart in plots.letter_bars, plots.game_lengths:
        first, *others = heights(chart(things))
        assert others == [first, first]
    first, *others = words_on(plots.entropy_boxplot(things))
    assert others == [first, first]


def test_a_word_that_is_given_twice_is_drawn_once():
    game = wl.wordle_game(RUSSIAN)
    ranking = wl.rank_guesses(game)
    best, twice = ranking.index[0], ranking.iloc[[0, 1, 0]]
    assert len(words_on(plots.entropy_boxplot(game, [best.upper(), best]))) == 1
    assert len(words_on(plots.scatter(twice, "entropy", "outcomes"))) == 2
    assert len(plots.bars(twice.entropy).get_yticks()) == 2
    assert len(plots.dots(twice.entropy, errors=[1, 2, 1]).get_yticks()) == 2
    assert len(plots.outcome_bars(game, twice.index).get_yticks()) == 2


@pytest.mark.parametrize("losses", [[0, 0, 0], [0, 1, 2], [0, 0, 40]])
def test_no_axis_of_games_lost_goes_below_zero(losses):
    frame = pd.DataFrame({"guesses": [3.5, 3.6, 3.7], "losses": losses})
    axes = [plots.scatter(frame, "guesses", "losses").yaxis]
    axes += [chart(frame.losses).xaxis for chart in (plots.bars, plots.dots)]
    for axis in axes:
        assert axis.get_view_interval()[0] == 0
        assert all(tick == round(tick) for tick in axis.get_ticklocs())


def test_an_error_bar_may_cross_zero():
    assert plots.dots({"gain": 0.1}, errors=0.3).get_xlim()[0] < -0.2


def test_boards_are_narrow_enough_for_a_phone():
    table, words = wl.attribute_game("champions"), wl.wordle_game(RUSSIAN)
    for board in table.board(["Ekko", "Kayn"], "Kayn"), words.board(RUSSIAN[:2], RUSSIAN[1]):
        first, *_ = plots.boards(dict.fromkeys("abcd", board))
        first.figure.canvas.draw()
        inches_a_point = first.figure.get_figwidth() / first.texts[0].get_fontsize()
        assert 390 / 72 / inches_a_point > 7  # the text's height, on a screen of 390 pixels


def test_a_board_of_hebrew_words_starts_at_the_right():
    ax = plots.board(wl.wordle_game(["שלום", "חלום"]).board(["שלום"], "חלום"))
    tiles = sorted((text.get_position()[0], text.get_text()) for text in ax.texts)
    assert "".join(text for _, text in tiles) == "ם+ו+ל+ש-"
