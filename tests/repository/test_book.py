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


def read(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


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


def test_the_sidebar_leads_to_the_play_pages_which_lead_to_each_other_and_back(phone):
    phone.goto("index.html")
    phone.locator(".primary-toggle:visible").click()
    phone.locator("dialog[open]").get_by_role("link", name="Play with help").click()
    phone.get_by_role("link", name="normal mode", exact=True).click()
    for mode, link in ("normal", "Play in hard mode"), ("hard", "How good is this advice?"):
        expect(phone.locator("h1")).to_contain_text(f"{mode} mode")
        expect(phone.locator("#choices")).to_contain_text("Best: TARSE")
        expect(phone.locator("#note")).to_contain_text("proven")
        phone.get_by_role("link", name=link).click()
    expect(phone.locator("article h1")).to_contain_text("Play with help")


def test_the_search_finds_the_play_page(phone):
    phone.goto("search.html?q=play+page")
    expect(phone.locator("ul.search a[href^='book/play.html']").first).to_be_visible()


@pytest.mark.parametrize("chapter", ["13_wordle_today", "14_how_to_play"])
def test_the_chapters_for_players_link_to_the_play_page(site, chapter):
    assert read(site / "notebooks" / f"{chapter}.html").select(
        "article a[href='../book/play.html']"
    )


def test_the_sidebar_groups_the_chapters(site):
    menu = read(site / "index.html").select_one(".bd-docs-nav")
    parts = {
        caption.text.strip(): [a.text.strip()[:2] for a in caption.find_next("ul").select("a")]
        for caption in menu.select(".caption")
    }
    assert parts["Perfect play"] == ["06", "07", "09", "10", "11", "15"]
    assert parts["People and today"] == ["08", "12", "13", "14"]
    assert len(parts["Three tools"]) == 3
    assert menu.select("a[href='RUNNING.html']")
    assert menu.select("a[href='CHANGELOG.html']")


def test_a_solution_shows_nothing_until_it_is_opened(phone, site):
    for path in site.glob("notebooks/*.html"):
        assert not read(path).select("#solutions > .cell, details.solution :is(h2, .solution)"), (
            path.name
        )
    phone.goto("notebooks/06_optimal_play.html")
    shown = phone.locator("#solutions .cell_output:visible")
    expect(phone.locator("#solutions p:visible")).to_have_count(0)
    expect(shown).to_have_count(0)
    phone.locator("#solutions summary").first.click()
    expect(shown).to_have_count(1)


def test_a_search_finds_the_section_and_quotes_its_prose(phone):
    phone.goto("search.html?q=good+advice")
    first = phone.locator("ul.search li").first
    expect(first.locator("a")).to_contain_text("How good is the advice?")
    expect(first.locator(".context")).to_contain_text("Each row opens")
    assert not [x for x in phone.locator(".context").all_inner_texts() if "plots." in x]


def test_the_drawer_closes_once_a_section_is_chosen(phone):
    phone.goto("notebooks/06_optimal_play.html")
    phone.locator(".secondary-toggle:visible").click()
    phone.locator("dialog[open]").get_by_role("link", name="What we learned").click()
    expect(phone.locator("dialog[open]")).to_have_count(0)
    expect(phone.get_by_role("heading", name="What we learned")).to_be_in_viewport()


def test_no_page_or_table_of_results_scrolls_sideways(phone, site):
    too_wide = "boxes => boxes.filter(x => x.scrollWidth > x.clientWidth + 1).map(x => x.innerText)"
    for path in [
        *site.glob("[A-Z]*.html"),
        site / "book/play.html",
        *site.glob("notebooks/*.html"),
    ]:
        phone.goto(path.relative_to(site).as_posix())
        boxes = phone.locator("html, .cell_output .text_html:has(table)")
        assert not boxes.evaluate_all(too_wide), path.name


def test_figures_have_their_findings_as_alt_text(site):
    for path in site.glob("notebooks/*.html"):
        images = read(path).select(".cell_output img")
        assert not [image["alt"] for image in images if not image["alt"].startswith("Figure: ")]


def test_the_api_page_has_the_docstrings(site):
    text = read(site / "API.html").article.text
    assert "This is no sandbox" in text
    assert "cheat_sheet" in text


def test_the_archive_holds_the_whole_project_and_nothing_else(site, tmp_path):
    names = zipfile.ZipFile(site / "wordle-lab.zip").namelist()
    assert not [name for name in names if "__pycache__" in name or "/build/" in name]
    shutil.unpack_archive(site / "wordle-lab.zip", tmp_path)
    for needed in (
        "RUNNING.md",
        "notebooks/14_how_to_play.ipynb",
        "wordle_lab/strategy/web/board.js",
    ):
        assert (tmp_path / "wordle-lab" / needed).read_bytes() == (ROOT / needed).read_bytes()
