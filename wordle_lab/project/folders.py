"""Where the notebooks, figures and data are."""

import os
from pathlib import Path

from ..datasets import DATA
from ..errors import LabError
from ..support.files import write_whole

FIRST_NOTEBOOK = "00_start_here.ipynb"
DPIS = range(20, 1201)


def project_folder() -> Path:
    """The folder that holds `notebooks/`: around or in the working one, or else the checkout."""
    here, checkout = Path.cwd(), Path(__file__).parents[2]
    unpacked = here / "wordle-lab"  # where the archive unpacks, as on Colab
    places = (here, *here.parents, unpacked, checkout)
    return next((p for p in places if (p / "notebooks" / FIRST_NOTEBOOK).is_file()), here)


def figure_folder(scratch: bool = False) -> Path:
    """Where figures go. Those that are `scratch` never replace the project's own."""
    own = project_folder() / "figures"
    chosen = Path(os.environ.get("WORDLE_LAB_FIGURES") or own)
    if scratch and chosen.resolve() == own.resolve():
        return project_folder() / "build" / "figures"
    return chosen


def check_dpi(dpi: int | None) -> None:
    if dpi is not None and dpi not in DPIS:
        raise LabError(f"The dpi is {dpi!r}; give a whole number from {DPIS[0]} to {DPIS[-1]:,}.")


def data_file(name: str) -> Path:
    """The file of this `name` in the project's own `data/`, or else the bundled one."""
    own = project_folder() / "data" / name
    return own if own.exists() else DATA / name


def lay_out(folder: Path) -> tuple[int, int]:
    """Copy the bundled notebooks and data into a folder; how many files were written and kept."""
    bundle = DATA.parent
    sources = [*bundle.glob("notebooks/*.ipynb"), *(p for p in DATA.rglob("*") if p.is_file())]
    missing = [p for p in sources if not os.path.lexists(folder / p.relative_to(bundle))]
    for source in missing:
        write_whole(folder / source.relative_to(bundle), source.read_bytes())
    return len(missing), len(sources) - len(missing)
