"""Running one notebook, so that the same data always gives the same outputs."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from .. import errors
from ..errors import LabError
from ..rules.base import fingerprint
from ..support.files import write_whole
from ..support.notices import progress

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
REPEATABLE = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
QUIET_EXIT = {"shutdown_kernel": "immediate", "extra_arguments": ["--log-level=ERROR"]}
STAMP = "wordle_lab_copy"  # in a copy's metadata: a hash by which to tell if it was edited since
OF_THE_KERNEL = ("kernelspec", "language_info", "widgets")  # metadata that nobody writes by hand
Parameters = Mapping[str, str]  # names, with code for them, to add to a notebook's first cell
notebook_format: Any = nbformat


def read(path: Path) -> Any:
    try:
        return notebook_format.read(path, as_version=4)
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise LabError(f"{path} cannot be read as a notebook: {error}") from error


def tagged(notebook: Any, tag: str) -> list[Any]:
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def outputs(cells: list[Any]) -> list[Any]:
    return [output for cell in cells for output in cell.get("outputs", [])]


class Run:
    """A run of a notebook in a kernel of this very Python, which another thread may `stop`.

    It writes into `notebooks/` and `figures/` in the folder `home`. The `settings` are environment
    variables for the kernel, named without their prefix WORDLE_LAB_.
    """

    def __init__(
        self, source: Path, home: Path, parameters: Parameters | None = None, **settings: str
    ) -> None:
        self.source, self.home, self.notebook = source, home.resolve(), read(source)
        self._as_read, self._stopped = _writing_in(self.notebook), False
        lines = [f"{name} = {code}" for name, code in (parameters or {}).items()]
        for cell in tagged(self.notebook, "parameters")[:1] if lines else ():
            cell.source = "\n".join(["import wordle_lab as wl\n", cell.source, *lines])
        self._settings = {"QUIET": "1", "FLAGS": "1" if lines else "", **settings}
        if data := os.environ.get("WORDLE_LAB_DATA"):  # the kernel starts in another folder
            self._settings["DATA"] = str(Path(data).expanduser().resolve())
        # With nowhere to look for installed kernels, Jupyter starts this interpreter's own.
        self._kernel: Any = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[])
        )

    @property
    def target(self) -> Path:
        return self.home / "notebooks" / self.source.name

    def execute(self, label: str | None = None) -> None:
        """Run every cell."""
        notebook, settings = self.notebook, {**self._settings, "FIGURES": self.home / "figures"}
        env = os.environ | {f"WORDLE_LAB_{name}": str(value) for name, value in settings.items()}
        client = NotebookClient(notebook, km=self._kernel, **REPEATABLE, **QUIET_EXIT)
        kernel = client.setup_kernel(cwd=self.source.parent, env=env, cleanup_kc=True)
        try:
            # Cell by cell, because client.execute() takes over Ctrl-C and then crashes.
            with kernel, progress(label, len(notebook.cells)) as bar:
                for index, cell in enumerate(notebook.cells):
                    if self._stopped:
                        raise RuntimeError("It was stopped.")
                    client.execute_cell(cell, index, client.code_cells_executed + 1)
                    bar.update()
        except (CellExecutionError, RuntimeError) as error:  # the second is a kernel that died
            ours = isinstance(error, CellExecutionError) and hasattr(errors, error.ename)
            cause = getattr(error, "evalue") if ours else error  # noqa: B009
            raise LabError(f"{self.source.name} failed, and was not saved.\n{cause}") from error
        own = _own_metadata(notebook)
        notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, **own}
        for output in outputs(notebook.cells):
            output.get("data", {}).pop(WIDGET_VIEW, None)  # a random id, dead without its kernel

    def stop(self) -> None:
        self._stopped = True
        if process := getattr(self._kernel.provisioner, "process", None):
            process.kill()

    def source_was_edited(self) -> bool:
        """Whether someone has changed, moved or removed the notebook since it was read."""
        try:
            return _writing_in(read(self.source)) != self._as_read
        except LabError:
            return True

    def check_target(self) -> None:
        """Refuse to save over another notebook that holds anything written by hand."""
        if (target := self.target).exists() and not target.samefile(self.source):
            there, advice = read(target), "Move it, or choose another folder."
            if _writing_in(there) not in (there.metadata.get(STAMP), self._as_read):
                raise LabError(f"{target} was edited by hand, and this would replace it. {advice}")

    def save(self) -> None:
        self.check_target()
        if self.target.resolve() != self.source.resolve():
            self.notebook.metadata[STAMP] = _writing_in(self.notebook)
        write_whole(self.target, notebook_format.writes(self.notebook) + "\n")


def _own_metadata(notebook: Any) -> dict[str, Any]:
    return {k: value for k, value in notebook.metadata.items() if k not in (*OF_THE_KERNEL, STAMP)}


def _writing_in(notebook: Any) -> str:
    """A hash of what a person may have written in a notebook, which leaves out its outputs."""
    cells = [
        [cell.cell_type, cell.source, cell.metadata.get("tags", []), cell.get("attachments", {})]
        for cell in notebook.cells
    ]
    return fingerprint([json.dumps([_own_metadata(notebook), cells], sort_keys=True)])
