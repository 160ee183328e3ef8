"""Running a chapter as a reader would, after one edit."""

from pathlib import Path

import pytest

from wordle_lab.datasets import is_available
from wordle_lab.project.execution import Run, outputs, tagged
from wordle_lab.project.reproduce import choose, settings

ROOT = Path(__file__).parents[2]


def text_of(notebook, tag):
    shown = outputs(tagged(notebook, tag))
    return "\n".join(output.get("text") or output.data["text/plain"] for output in shown)


@pytest.fixture
def edited(tmp_path):
    """Replace some code in a chapter and run it; its `headline` cells' text, before and after."""

    def run_with(chapter, old, new):
        [source] = choose(ROOT, [chapter])
        if missing := [name for name in settings(source)["downloads"] if not is_available(name)]:
            pytest.skip(f"needs {', '.join(missing)} (run `make data`)")
        run = Run(source, tmp_path)
        before = text_of(run.notebook, "headline")
        [cell] = [c for c in run.notebook.cells if c.cell_type == "code" and old in c.source]
        cell.source = cell.source.replace(old, new)
        run.execute()
        after = text_of(run.notebook, "headline")
        assert before and after and before != after
        return before, after

    return run_with
