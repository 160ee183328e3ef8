"""The notebooks and guides as a static website, built from saved outputs: `make book`."""

import shutil
import zipfile
from itertools import permutations
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from wordle_lab import load_strategy, wordle_game

from .pages import ARCHIVE, FRONT_PAGE, GUIDES, PLAY, prepare

# What the archive holds, so that a reader's own files in a checkout are never published.
PROJECT = [
    *["README.md", "RUNNING.md", "API.md", "CHANGELOG.md", "CONTRIBUTING.md"],
    *["LICENSE", "Makefile", "conftest.py"],
    *["pyproject.toml", "requirements.txt", ".gitignore", ".binder/*", "benchmarks/*"],
    *["book/**/*", "data/**/*", "figures/*", "notebooks/*", "tests/**/*", "wordle_lab/**/*"],
]
# A play page stands alone, so the book adds its own links at the foot.
LINKS = f"""<nav style="display: flex; flex-wrap: wrap; gap: 0 1.5rem; line-height: 44px">
<a href="play-{{other}}.html">Play in {{other}} mode</a>
<a href="{PLAY}.html">How good is this advice?</a>
<a href="index.html">The book</a>
</nav>
"""
SETTINGS = {
    "project": "wordle-lab",
    "extensions": ["myst_nb", "sphinx.ext.autodoc"],
    "root_doc": FRONT_PAGE,
    "include_patterns": ["notebooks/*.ipynb", *(f"{p}.md" for p in [FRONT_PAGE, PLAY, *GUIDES])],
    "exclude_patterns": [".*", "build"],
    "nb_execution_mode": "off",
    "nb_code_prompt_show": "Show the code",
    "nb_code_prompt_hide": "Hide the code",
    "smartquotes": False,  # they would turn feedback such as --/++ into a dash
    "myst_heading_anchors": 3,
    "default_role": "code",  # docstrings mark code with single backticks
    "autodoc_typehints": "none",
    "autodoc_member_order": "bysource",
    "toc_object_entries": False,
    "html_theme": "sphinx_book_theme",
    "html_title": "wordle-lab",
    "html_show_copyright": False,
    "html_sourcelink_suffix": "",
    "html_static_path": [str(Path(__file__).with_name("static"))],
    "html_css_files": ["book.css"],
    "html_js_files": ["book.js"],
    "html_theme_options": {
        "footer_content_items": [],
        "navbar_persistent": [],
        "home_page_in_toc": True,
    },
    "html_context": {"default_mode": "auto"},
}


def build(project: Path, out: Path) -> bool:
    """Build the site in `out`, afresh; whether there was no warning."""
    shutil.rmtree(out, ignore_errors=True)
    work = out.with_name(f"{out.name}-work")
    options: dict[str, Any] = {"status": None, "freshenv": True, "warningiserror": True}
    with docutils_namespace():  # or a second build in one process warns of the first's extensions
        app = Sphinx(project, None, out, work, "html", dict(SETTINGS), **options)
        app.connect("source-read", prepare)
        app.build()
    shutil.copyfile(out / f"{FRONT_PAGE}.html", out / "index.html")
    for mode, other in permutations(["normal", "hard"]):
        game = wordle_game("wordlebot", mode=mode)
        strategy = load_strategy(project / f"data/results/today-{mode}.txt", game)
        page = strategy.to_html(f"Today's Wordle, {mode} mode", proven=True)
        (out / f"play-{mode}.html").write_text(page + LINKS.format(other=other), "utf-8")
    with zipfile.ZipFile(out / ARCHIVE, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as file:
        for path in sorted(path for pattern in PROJECT for path in project.glob(pattern)):
            if path.is_file() and not {"__pycache__", ".ipynb_checkpoints"} & set(path.parts):
                file.write(path, "wordle-lab" / path.relative_to(project))
    return app.statuscode == 0
