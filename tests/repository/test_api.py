"""API.md lists what is public, and the docstrings that it is built from explain every argument."""

import inspect
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "API.md").read_text("utf-8")
PUBLIC = [
    f"{module}:{name}"
    for module, names in re.findall(r"(?m)^`(wordle_lab[\w.]*)` offers (`.*)\.$", PAGE)
    for name in re.findall(r"`(\w+)`", names)
]


def unexplained(thing):
    """The arguments that a docstring does not mention, those of a class's methods included."""
    if inspect.isclass(thing):
        members = [name for name in vars(thing) if not name.startswith("_")]
        methods = filter(inspect.isroutine, (getattr(thing, name) for name in members))
        missing = [f"{m.__name__}: {arg}" for m in methods if callable(m) for arg in unexplained(m)]
        if not {"__init__", "__new__"} & vars(thing).keys():
            return missing
    else:
        missing = []
    if not thing.__doc__:
        return ["no docstring"]
    names = inspect.signature(thing).parameters.keys() - {"self"}
    return missing + sorted(n for n in names if not re.search(rf"`\**{n}\b", thing.__doc__))


def test_an_unexplained_argument_would_be_noticed():
    def sample(game, opener, time_limit=None):
        """Play a `game` from an opener, within `time_limit=5`."""

    assert unexplained(sample) == ["opener"]


@pytest.mark.parametrize("name", PUBLIC)
def test_each_argument_is_explained(name):
    assert not unexplained(pkgutil.resolve_name(name))


@pytest.mark.parametrize("part", ["", ".plots", ".widgets", ".advice"])
def test_the_page_lists_all_that_a_module_exports(part):
    module = import_module(f"wordle_lab{part}")
    listed = {name.split(":")[1] for name in PUBLIC if name.startswith(f"{module.__name__}:")}
    constants = {name for name in module.__all__ if name.isupper() and f"`{name}`" in PAGE}
    assert listed | constants == set(module.__all__)
