"""What a notebook shows: its finished figures and its computed sentences."""

import html
import io
import os
import textwrap
import warnings
from pathlib import Path
from typing import Any

import IPython
import matplotlib.pyplot as plt

from ..errors import LabError
from ..project.folders import check_dpi, figure_folder
from ..support.files import PathLike, write_whole
from ..support.notices import announce
from .style import letter_in, use_style

ipython: Any = IPython
_lacks_download = False


def setup(fallback: bool = False) -> None:
    """Set a notebook's style. `fallback` means that a download is missing.

    The notebook then says so, and saves its figures under `build/`.
    """
    global _lacks_download
    _lacks_download = fallback
    use_style()
    if fallback:
        say(
            "This run lacks a download, so it uses a stand-in or leaves some results out. Where "
            "the notebook's text and its outputs disagree, trust the outputs."
        )


def say(sentence: str) -> None:
    """Show a computed `sentence` as prose."""
    markup = f'<p class="tex2jax_ignore mathjax_ignore">{html.escape(sentence)}</p>'
    show({"text/html": markup, "text/plain": sentence})


def show(bundle: dict[str, Any], metadata: dict[str, Any] | None = None) -> None:
    """Display an output in a notebook, or print its text anywhere else."""
    if ipython.get_ipython():
        ipython.display.display(bundle, metadata=metadata, raw=True)
    else:
        print(bundle["text/plain"])


DPI = 110
# Without its date and the software's version, the same figure is always the same file.
METADATA = {
    "png": {"Software": None},
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}


def finish(
    name: PathLike, title: str = "", *, dpi: int | None = None, scratch: bool = False
) -> None:
    """Give the current figure its `title`; save it, show it and close it.

    A `name` that ends in .png, .svg or .pdf is the file to write. Any other is saved as a PNG in
    the project's `figures/`, or in `build/figures/` if it is `scratch`, as figures of a reader's
    own lists are. `dpi` is its dots an inch.
    """
    if not plt.get_fignums():
        raise LabError("There is no figure to finish; draw one first, in the same cell.")
    check_dpi(dpi)
    dpi = dpi or int(os.environ.get("WORDLE_LAB_FIGURE_DPI") or DPI)
    figure, path = plt.gcf(), Path(name)
    if title:
        lines = textwrap.fill(title, int(figure.get_figwidth() * 9))
        figure.suptitle(lines, x=0.01, ha="left", fontsize=12, fontweight="bold")
    if lacking := letter_in(figure):
        some = " ".join(sorted(lacking)[:5])
        announce(f"matplotlib has no font with {some}, so only an SVG file will show them.")
    files = {path.suffix[1:].lower(): path}
    if not files.keys() <= METADATA.keys():
        formats = "png", os.environ.get("WORDLE_LAB_FIGURE_FORMAT") or "png"
        files = {f: figure_folder(scratch or _lacks_download) / f"{name}.{f}" for f in formats}
    wanted = {"png", *files, "svg" if lacking else "png"}
    drawn = {format: _render(figure, format, dpi, bool(lacking)) for format in sorted(wanted)}
    for format, file in files.items():
        write_whole(file, drawn[format])
    plt.close(figure)
    # The title is the figure's text form, so the tests notice when a finding changes.
    bundle = {"image/png": drawn["png"], "text/plain": f"Figure: {title}"}
    if lacking:
        bundle["image/svg+xml"] = drawn["svg"].decode()
    show(bundle, {} if dpi == DPI else {"image/png": {"width": int(figure.get_figwidth() * DPI)}})


def _render(figure: Any, format: str, dpi: int, lacks_fonts: bool) -> bytes:
    """A figure as a file. An SVG leaves to its viewer the text that no font here can draw."""
    file, fonts = io.BytesIO(), "none" if lacks_fonts else "path"
    settings: Any = {"svg.hashsalt": "wordle-lab", "svg.fonttype": fonts, "pdf.fonttype": 42}
    with plt.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(file, format=format, dpi=dpi, metadata=METADATA[format])
    return file.getvalue()
