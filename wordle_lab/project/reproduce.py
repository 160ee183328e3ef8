"""Rerunning a project's notebooks, in place or into another folder."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..datasets import is_available
from ..errors import LabError
from ..support.files import output_path
from ..support.threads import in_parallel
from .execution import Parameters, Run, read
from .folders import FIRST_NOTEBOOK

AT_ONCE = 2  # a search uses every core, but drawing and plain Python use one


def settings(path: Path) -> dict[str, Any]:
    """A notebook's own metadata: the `downloads` it wants, and its `lists`, "words" or "tables"."""
    return {"downloads": [], "lists": None, **read(path).metadata.get("wordle_lab", {})}


def choose(project: Path, only: Sequence[str] = (), lists: str | None = None) -> list[Path]:
    """The notebooks that take such `lists`, or `only` some: by number, as 05 or 5, or by file."""
    sources = sorted((project / "notebooks").glob("*.ipynb"))
    if not sources:
        raise LabError("There are no notebooks here. Lay them out with: wordle-lab init DIR")
    sources = [path for path in sources if not lists or settings(path)["lists"] == lists]
    chosen = set() if only else set(sources)
    for name in only:
        starts = f"{Path(name).stem}.", f"{name.zfill(2)}_"
        if not (called := {path for path in sources if path.name.startswith(starts)}):
            which, known = f"that takes {lists} " * bool(lists), ", ".join(p.stem for p in sources)
            raise LabError(f"No notebook {which}is called {name!r}; choose from {known}.")
        chosen |= called
    return sorted(chosen)


def reproduce(
    project: Path, sources: list[Path], out: Path | None, parameters: Parameters, **figures: str
) -> list[Path]:
    """Rerun these of the project's notebooks, in place or into `out`; the paths written.

    A run with `parameters`, or with settings for its `figures`, never replaces the project's own
    files: `out` is then `build/`. Nothing that a person has written is replaced, even if they
    save it meanwhile.
    """
    if (parameters or figures) and not out:
        _say(f"The notebooks and figures go under {(out := project / 'build')}.")
    project, home = project.resolve(), output_path(out or project, folder=True)
    is_project = (home / "notebooks" / FIRST_NOTEBOOK).is_file() and (home / "data").is_dir()
    if (parameters and home == project) or (is_project and home != project):
        raise LabError(f"{out} is a project of its own, which this would replace. Choose another.")
    runs = [Run(source, home, parameters, **figures) for source in sources]
    for run in runs:
        if missing := [
            name for name in settings(run.source)["downloads"] if not is_available(name)
        ]:
            _divert(run, f"needs {', '.join(missing)}, which could not be downloaded")
        run.check_target()

    # The first notebook shows the others' results, so it waits for them.
    for is_first in False, True:
        waiting = iter([run for run in runs if (run.source.name == FIRST_NOTEBOOK) == is_first])
        in_parallel(_rerun, [waiting] * AT_ONCE, cancel=lambda: _stop(runs))
    return [run.target for run in runs]


def _rerun(waiting: Iterator[Run]) -> None:
    """Take notebooks from a queue that the threads share, until it is empty."""
    for run in waiting:
        _say(f"Running {run.source.name}")
        for step in run.execute, run.save:
            if run.source_was_edited():
                _divert(run, "has just been edited")
            step()


def _stop(runs: list[Run]) -> None:
    for run in runs:
        run.stop()


def _divert(run: Run, why: str) -> None:
    """Send under build/ a run that would otherwise replace the project's own notebook."""
    if run.target.resolve() == run.source.resolve():
        run.home /= "build"
        _say(f"{run.source.name} {why}, so it stays as it is, and this run goes under build/.")


def _say(line: str) -> None:
    sys.stderr.write(f"{line}\n")  # in one piece, as two threads speak
