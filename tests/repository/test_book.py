"""The website as a reader meets it, on a phone."""

import shutil
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings(
        "ignore:.*Check CHANGES for Sphinx", "ignore:Widget.* is deprecated"
    ),
]
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    from book import build

    out = tmp_path_factory.mktemp("book") / "site"
    assert build(ROOT, out)
    return out


@pytest.fixture
def phone(browser, site):
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/"
    context = browser.new_context(viewport={"width": 375, "height": 740}, base_url=address)
    yield context.new_page()
    context.close()
    server.shutdown()


def test_the_front_page_leads_to_perfect_play(phone):
    for mode in "normal", "hard":
        phone.goto("index.html")
        phone.get_by_role("link", name=f"{mode} mode", exact=True).click()
        expect(phone.locator("#now")).to_have_text("Guess 1: TARSE")
        expect(phone.locator("#about")).to_contain_text(f"3,158 answers, in {mode} mode")


def test_a_search_finds_the_section_and_quotes_its_prose(phone):
    phone.goto("search.html?q=best+opener+hard+mode")
    first = phone.locator("ul.search li").first
    expect(first.locator("a")).to_contain_text("best in hard mode")
    expect(first.locator(".context")).to_contain_text("SALET")
    assert not [x for x in phone.locator(".context").all_inner_texts() if "plots." in x]


def test_the_drawer_closes_once_a_section_is_chosen(phone):
    phone.goto("notebooks/06_optimal_play.html")
    phone.locator(".secondary-toggle:visible").click()
    phone.locator("dialog[open]").get_by_role("link", name="What we learned").click()
    expect(phone.locator("dialog[open]")).to_have_count(0)
    expect(phone.get_by_role("heading", name="What we learned")).to_be_in_viewport()


def test_no_page_or_table_of_results_scrolls_sideways(phone, site):
    too_wide = "boxes => boxes.filter(x => x.scrollWidth > x.clientWidth + 1).map(x => x.innerText)"
    for path in [site / "README.html", site / "API.html", *site.glob("notebooks/*.html")]:
        phone.goto(path.relative_to(site).as_posix())
        boxes = phone.locator("html, .cell_output .text_html:has(table)")
        assert not boxes.evaluate_all(too_wide), path.name


def test_figures_have_their_findings_as_alt_text(site):
    for path in site.glob("notebooks/*.html"):
        images = BeautifulSoup(path.read_bytes(), "html.parser").select(".cell_output img")
        assert not [image["alt"] for image in images if not image["alt"].startswith("Figure: ")]


def test_the_api_page_has_the_docstrings(site):
    text = BeautifulSoup((site / "API.html").read_bytes(), "html.parser").article.text
    assert "This is no sandbox" in text
    assert "cheat_sheet" in text


def test_the_archive_holds_the_whole_project_and_nothing_else(site, tmp_path):
    names = zipfile.ZipFile(site / "wordle-lab.zip").namelist()
    assert not [name for name in names if "__pycache__" in name or "/build/" in name]
    shutil.unpack_archive(site / "wordle-lab.zip", tmp_path)
    for needed in "Makefile", "notebooks/14_how_to_play.ipynb", "wordle_lab/strategy/page.html":
        assert (tmp_path / "wordle-lab" / needed).read_bytes() == (ROOT / needed).read_bytes()
