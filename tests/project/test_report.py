"""A notebook as one page. tests/notebooks/test_tools.py checks what the tools' pages say."""

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import wordle_lab as wl
from wordle_lab.project.report import is_report, page, write_report


def test_a_page_has_prose_and_displays_but_no_code_or_printing(tmp_path):
    shown = new_output("display_data", {"text/plain": "<b>shown"})
    figure = new_output("display_data", {"text/plain": 'Figure: "a"', "image/png": "AAAA"})
    printed = new_output("stream", name="stdout", text="printed")
    cells = [
        new_markdown_cell("# Mine"),
        new_markdown_cell("A guide", metadata={"tags": ["notebook-only"]}),
        new_code_cell("code()", outputs=[shown, printed, figure]),
    ]
    (tmp_path / "page.html").write_text(text := page(new_notebook(cells=cells)), "utf-8")
    found = BeautifulSoup(text, "html.parser")
    assert (found.title.text, found.main.text.split()) == ("Mine", ["Mine", "<b>shown"])
    assert (found.img["alt"], found.img["src"]) == ('Figure: "a"', "data:image/png;base64,AAAA")
    assert is_report(tmp_path / "page.html")


def test_a_report_replaces_only_a_report(tmp_path):
    (tmp_path / "page.html").write_text("<!doctype html>mine")
    with pytest.raises(wl.LabError, match="holds something else"):
        write_report("your_game", tmp_path / "page.html", {})
    assert (tmp_path / "page.html").read_text() == "<!doctype html>mine"


@pytest.mark.parametrize("name", ["x.pdf", "x.PNG", "x.ipynb"])
def test_a_name_for_another_kind_of_file_is_refused(tmp_path, name):
    with pytest.raises(wl.LabError, match="web page, so end its name in .html"):
        write_report("your_game", tmp_path / name, {})
    assert not list(tmp_path.iterdir())
