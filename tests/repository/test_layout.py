"""The walls between the package's parts, as CONTRIBUTING.md's table draws them."""

import ast
import re
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "wordle_lab"
TABLE = (ROOT / "CONTRIBUTING.md").read_text("utf-8").split("## Layout")[1].split("\n## ")[0]
ROWS = [
    re.findall(r"`(\w+)/?`", row.split("|")[2]) for row in TABLE.splitlines() if row[:2] == "| "
]
LEVEL = {module: level for level, row in enumerate(ROWS) for module in row}
FILES = [p for p in sorted(PACKAGE.rglob("*.py")) if not (p.parent == PACKAGE and "__" in p.name)]


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imported_parts(source, package):
    """The parts of the package that some code imports. The package as a whole is called "*"."""
    for node in ast.walk(ast.parse(source)):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{module}.{alias.name}" for alias in node.names]
        for top, part, *_ in (f"{name}.*".split(".") for name in names):
            if top == "wordle_lab":
                yield part if part in LEVEL else "*"


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ("from ..cli import main", ["cli"]),
        ("from .. import plots", ["plots"]),
        ("from wordle_lab.cli.flags import parser", ["cli"]),
        ("from wordle_lab import plots, score", ["plots", "*"]),
        ("def f():\n    import wordle_lab.plots.style, os", ["plots"]),
        ("import wordle_lab as wl", ["*"]),
    ],
)
def test_every_kind_of_import_is_seen(source, parts):
    assert list(imported_parts(source, "wordle_lab.game")) == parts


def test_the_table_lists_every_module():
    assert set(LEVEL) == set(map(part_of, FILES))


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(PACKAGE)))
def test_a_module_keeps_to_its_place(path):
    part, source = part_of(path), path.read_text("utf-8")
    imported = imported_parts(source, ".".join(path.relative_to(ROOT).parts[:-1]))
    assert not [other for other in imported if other == "*" or LEVEL[other] > LEVEL[part]]
    assert not re.search(r"isinstance\(.*\wRules", source)
    if part != "engine":
        assert not re.search(r"(?m)^\s*(from|import) (numba|llvmlite)|^@\w*kernel", source)
    if path.parent == PACKAGE or part == "rules":
        assert "support.threads" not in source


def test_the_top_level_is_thin():
    assert len(list(PACKAGE.glob("*.py"))) <= 12


def test_the_plain_core_works_without_numba():
    code = """
import sys
sys.modules["numba"] = sys.modules["llvmlite"] = None  # importing either now fails
import wordle_lab as wl
from wordle_lab.entropy import entropy

words = wl.load_words("original")
game = wl.wordle_game(words, mode="hard")
sizes = [len(position.candidates) for position in game.split("soare").values()]
games = wl.play_games(wl.wordle_game(words), lambda p: p.candidates[0], opener="salet")
print(wl.letter_counts(words).index[0], entropy(sizes).round(4), games.length.sum())
print(*{"matplotlib", "IPython", "nltk", "wordfreq", "pooch"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.split() == ["e", "5.886", "8907"], done.stderr
