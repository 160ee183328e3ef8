"""Running the notebooks so that the same data always gives the same files."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from .datasets import is_available
from .errors import LabError
from .files import write_whole
from .project import FIRST_NOTEBOOK

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
notebook_format: Any = nbformat


def read(path: Path) -> Any:
    try:
        return notebook_format.read(path, as_version=4)
    except (OSError, ValueError) as error:
        raise LabError(f"{path} cannot be read as a notebook: {error}") from error


def settings(path: Path) -> dict[str, Any]:
    """A notebook's own metadata: the `downloads` it wants, and whether it takes `any_words`."""
    return {"downloads": [], "any_words": False, **read(path).metadata.get("wordle_lab", {})}


def missing_downloads(path: Path) -> list[str]:
    return [name for name in settings(path)["downloads"] if not is_available(name)]


def run_notebook(
    source: Path, target: Path, figures: Path, parameters: Mapping[str, str] | None = None
) -> None:
    """Run a notebook and save it. `parameters` gives new code for names in its first cell."""
    notebook = read(source)
    if parameters:
        cell = next(
            cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", [])
        )
        for name, code in parameters.items():
            line = f"{name} = {code}".replace("\\", r"\\")
            cell.source = re.sub(rf"(?m)^{name} = .*$", line, cell.source)
        cell.source = f"import wordle_lab as wl\n\n{cell.source}"
    env = {**os.environ, "WORDLE_LAB_QUIET": "1", "WORDLE_LAB_FIGURES": str(figures.resolve())}
    if data := env.get("WORDLE_LAB_DATA"):  # the kernel starts in another folder
        env["WORDLE_LAB_DATA"] = str(Path(data).expanduser().resolve())
    client = NotebookClient(
        notebook,
        kernel_name=KERNEL["name"],
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        shutdown_kernel="immediate",
        extra_arguments=["--log-level=ERROR"],
    )
    try:
        # Cell by cell, because client.execute() takes over Ctrl-C and then crashes.
        with client.setup_kernel(cwd=source.parent, env=env):
            for index, cell in enumerate(notebook.cells):
                client.execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
    except (CellExecutionError, DeadKernelError) as error:
        raise LabError(f"{source.name} failed, and was not saved.\n{error}") from error
    own = {key: value for key, value in notebook.metadata.items() if key == "wordle_lab"}
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, **own}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)  # a random id, dead without its kernel
    write_whole(target, notebook_format.writes(notebook) + "\n")


def reproduce(
    project: Path, out: Path | None = None, parameters: Mapping[str, str] | None = None
) -> list[Path]:
    """Rerun the project's notebooks, in place or into `out`; the paths written."""
    # The first notebook shows the others' results, so it runs last.
    sources = sorted((project / "notebooks").glob("*.ipynb"))
    sources.sort(key=lambda path: path.name == FIRST_NOTEBOOK)
    if not sources:
        raise LabError("There are no notebooks here. Lay them out with: wordle-lab init DIR")
    if parameters:
        sources = [path for path in sources if settings(path)["any_words"]]
    written = []
    for number, source in enumerate(sources, 1):
        print(f"[{number}/{len(sources)}] {source.name}", file=sys.stderr, flush=True)
        folder = out or project
        if not out and (missing := missing_downloads(source)):
            folder = project / "build"
            print(
                f"      Could not download {', '.join(missing)}, so this notebook uses bundled "
                "data. It and its figures go under build/.",
                file=sys.stderr,
            )
        written.append(folder / "notebooks" / source.name)
        run_notebook(source, written[-1], folder / "figures", parameters)
    return sorted(written, key=lambda path: path.name)
