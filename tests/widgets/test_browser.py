"""The forms in real JupyterLab, in a real browser, all on loopback.

WORDLE_LAB_CHROMIUM names the browser if it is not on the PATH. With WORDLE_LAB_SCREENSHOTS set to
a folder, each form is photographed there in both themes.
"""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest

pytestmark = pytest.mark.slow
playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

PATIENCE = 180  # seconds; the first run compiles the kernels
OFFLINE_BROWSER = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
OFFLINE_LAB = [
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
    "extensionmanager-extension/plugin": {"enabled": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}
CELLS = [  # with no time limit, so that what is shown does not depend on the clock
    "from wordle_lab import widgets\nwidgets.Assistant(time_limit=None)",
    "widgets.review_form(time_limit=None)",
    "widgets.opener_form(time_limit=None)",
    # A search from a poor opener, with every word as an answer, outlasts any test.
    "import wordle_lab as wl\nwidgets.opener_form(wl.wordle_game('original-guesses'), None)",
]


@pytest.fixture(scope="module")
def chromium():
    names = [os.environ.get("WORDLE_LAB_CHROMIUM"), "chromium", "chromium-browser"]
    if not (found := next(filter(None, map(shutil.which, filter(None, names))), None)):
        pytest.skip("needs Chromium on the PATH, or its path in WORDLE_LAB_CHROMIUM")
    return found


@pytest.fixture(scope="module")
def address(chromium, tmp_path_factory):
    """A JupyterLab of our own, with a notebook of the forms."""
    pytest.importorskip("jupyterlab")
    home, token = tmp_path_factory.mktemp("lab"), secrets.token_hex()
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, home / "forms.ipynb")
    for name, values in SETTINGS.items():
        path = home / "config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    env = {
        f"JUPYTER_{name.upper()}_DIR": str(home / name) for name in ["config", "data", "runtime"]
    }
    env |= {"JUPYTER_TOKEN": token, "IPYTHONDIR": str(home / "ipython")}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", *OFFLINE_LAB]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=home, env=os.environ | env) as server:
        try:
            deadline = time.monotonic() + PATIENCE
            # The page that opens the server is written after the file that describes it.
            while not list(home.glob("runtime/jpserver-*-open.html")):
                assert server.poll() is None and time.monotonic() < deadline, "no JupyterLab"
                time.sleep(0.2)
            port = json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())["port"]
            yield f"http://127.0.0.1:{port}/lab/tree/forms.ipynb?token={token}"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def forms(chromium, address):
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=OFFLINE_BROWSER)
        page = browser.new_page(viewport={"width": 1400, "height": 1200})
        page.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 1000)
        page.goto(address)
        expect(page.locator(".jp-StatusBar-Widget, #jp-main-statusbar").first).to_contain_text(
            "Idle"
        )
        page.keyboard.press("Control+b")  # the file browser would fill a phone's screen
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        forms = page.locator(".jp-OutputArea-output > .widget-vbox")
        expect(forms).to_have_count(len(CELLS))
        yield forms
        browser.close()


@pytest.fixture
def assistant(forms):
    form = forms.nth(0)
    form.get_by_label("List").select_option("original")
    form.get_by_label("Mode").select_option("normal")
    press(form, "New game")
    # The kernel moves the cursor after it clears the boxes, so neither can disturb a test.
    expect(form.get_by_label("Guess")).to_be_focused()
    expect(form.get_by_label("Guess")).to_have_value("")
    expect(form).to_contain_text("2,315 answers left")
    return form


def press(form, name):
    form.get_by_role("button", name=name, exact=True).click()


def enter(form, guess, colours):
    form.get_by_label("Guess").fill(guess)
    form.get_by_label("Colours").fill(colours)
    form.get_by_label("Colours").press("Enter")


def photograph(form, name):
    if folder := os.environ.get("WORDLE_LAB_SCREENSHOTS"):
        for theme in ["dark", "light"]:
            form.page.emulate_media(color_scheme=theme)
            body = form.page.locator("body")
            expect(body).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme.title()}")
            expect(form.page.locator("#jupyterlab-splash")).to_have_count(0)
            form.screenshot(path=Path(folder) / f"{name}_{theme}.png")


def type_row(form, guess, colours):
    """With the keyboard alone, from wherever the form has left the cursor."""
    expect(form.get_by_label("Guess")).to_be_focused()
    form.page.keyboard.type(f"{guess}\n")
    expect(form.get_by_label("Colours")).to_be_focused()
    form.page.keyboard.type(f"{colours}\n")  # so fast that Enter reaches the kernel first
    expect(form.get_by_label("Colours")).to_have_value("")


def tab_to(form, name):
    """Press a button with the keyboard alone."""
    button = form.get_by_role("button", name=name, exact=True)
    expect(button).to_be_enabled()
    for _ in range(6):
        form.page.keyboard.press("Tab")
        if button.evaluate("button => button === document.activeElement"):
            return form.page.keyboard.press("Enter")
    pytest.fail(f"Tab does not reach {name}")


def test_a_whole_game_undo_and_a_new_game_without_the_mouse(assistant):
    type_row(assistant, "crane", "-----")
    expect(assistant).to_contain_text("263 answers left")
    type_row(assistant, "moist", "-/-/-")
    expect(assistant).to_contain_text("M -O /I -S /T -")
    tab_to(assistant, "Undo")
    expect(assistant.get_by_label("Guess")).to_have_value("moist")
    expect(assistant.get_by_label("Guess")).to_be_focused()
    assistant.page.keyboard.press("Tab")  # which selects the old colours
    assistant.page.keyboard.type("-/-/+\n")
    expect(assistant).to_contain_text("4 answers left")
    type_row(assistant, "shout", "+++++")
    expect(assistant).to_contain_text("Solved in 3 guesses.")
    photograph(assistant, "solved")
    tab_to(assistant, "New game")
    expect(assistant).to_contain_text("Open with SALET")
    type_row(assistant, "moist", "-----")
    expect(assistant).to_contain_text("M -O -I -S -T -")


@pytest.mark.parametrize("control", ["New game", "Undo", "Add row"])
def test_after_a_click_typing_goes_to_guess_and_not_to_jupyterlab(assistant, control):
    enter(assistant, "crane", "-----")
    expect(assistant).to_contain_text("263 answers left")
    assistant.get_by_label("Colours").focus()
    press(assistant, control)
    guess = assistant.get_by_label("Guess")
    expect(guess).to_be_focused()
    expect(guess).to_have_value("crane" if control == "Undo" else "")
    assistant.page.keyboard.type("moist")
    expect(guess).to_have_value(re.compile("moist"))
    expect(assistant.page.locator(".jp-MarkdownCell")).to_have_count(0)


@pytest.mark.parametrize("control", ["Mode", "answers left"])
def test_letters_typed_outside_a_box_go_to_guess(assistant, control):
    """The kernel hears of none of these, so only the browser can move the cursor."""
    if control == "Mode":
        assistant.get_by_label("Mode").focus()
    else:
        assistant.get_by_text(control).first.click()
    assistant.page.keyboard.type("moist")
    expect(assistant.get_by_label("Guess")).to_have_value("moist")
    expect(assistant.page.locator(".jp-MarkdownCell")).to_have_count(0)


def test_one_forms_search_holds_up_no_other(assistant, forms):
    endless = forms.nth(3)
    endless.get_by_label("Opener").fill("qajaq")
    press(endless, "Judge")
    expect(endless).to_contain_text("Searching…")
    press(assistant, "New game")
    assistant.page.keyboard.type("moist")  # at once, before the kernel can have moved the cursor
    type_row(assistant, "", "-----")
    expect(assistant).to_contain_text("M -O -I -S -T -")
    expect(endless).to_contain_text("Searching…")
    endless.get_by_label("List").select_option("nyt")
    expect(endless).to_contain_text("Type a first guess")


def test_click_the_tiles_then_enter_adds_the_row(assistant):
    assistant.get_by_label("Guess").press_sequentially("leant")
    for tile in ["A -", "N -", "N /", "T -", "T /"]:
        press(assistant, tile)
    expect(assistant.get_by_label("Colours")).to_have_value("--/++")
    expect(assistant.get_by_label("Colours")).to_be_focused()
    assistant.page.keyboard.press("Enter")
    expect(assistant).to_contain_text("10 answers left: DAUNT")
    expect(assistant.locator(".wordle-lab-row")).to_have_text("L -E -A /N +T +")
    expect(assistant).to_contain_text("Perfect play guesses THUGS")
    photograph(assistant, "assistant")


def test_pasted_rows_that_leave_the_list_or_contradict(assistant):
    enter(assistant, "salet", "⬛🟨⬛⬛⬛")
    expect(assistant).to_contain_text("102 answers left")
    enter(assistant, "sound", "🟩⬛⬛⬛⬛")
    expect(assistant.get_by_role("alert")).to_contain_text("row 1 (salet -/---) and row 2 (sound")
    enter(assistant, "round", "⬜🟦🟦🟧⬜")
    expect(assistant).to_contain_text("check the colours. 1 allowed guess left: GUANO")


def test_a_hard_mode_risk_is_announced(assistant):
    assistant.get_by_label("Mode").select_option("hard")
    assistant.get_by_label("Guess").fill("leant")
    expect(assistant.get_by_role("alert")).to_contain_text("--/++ would leave 5 turns for DAUNT")
    photograph(assistant, "warning")
    enter(assistant, "leant", "--/++")
    expect(assistant).to_contain_text("No sure win was found")
    photograph(assistant, "trap")


def test_part_of_a_name_gets_a_suggestion(assistant):
    assistant.get_by_label("List").select_option("champions")
    expect(assistant.get_by_role("button", name="gender -")).to_be_visible()
    enter(assistant, "nunu", "-------")
    expect(assistant.get_by_role("alert")).to_contain_text("Close to it: Nunu & Willump")


def test_a_table_game_whose_answer_has_a_twin(assistant):
    assistant.get_by_label("List").select_option("champions")
    expect(assistant.get_by_role("button", name="gender -")).to_be_visible()
    assistant.get_by_label("Guess").focus()
    type_row(assistant, "Riven", "-/+-+-<")
    expect(assistant).to_contain_text("Perfect play guesses")
    photograph(assistant, "table")
    type_row(assistant, "Gragas", "+++++++")
    expect(assistant).to_contain_text("If Gragas was the answer, you have won.")
    photograph(assistant, "twin")


@pytest.fixture
def phone(forms):
    forms.page.set_viewport_size({"width": 390, "height": 1200})
    yield
    forms.page.set_viewport_size({"width": 1400, "height": 1200})


def expect_to_fit(form):
    """No control or sentence passes the form's edge. A wide table scrolls within its own box."""
    cut_off = """form => [...form.querySelectorAll("input,select,button,.widget-html-content>*")]
        .filter(part => part.getBoundingClientRect().right > form.getBoundingClientRect().right + 1)
        .map(part => part.outerHTML)"""
    box = form.bounding_box()
    assert box["x"] + box["width"] <= 390 and form.evaluate(cut_off) == []


def test_the_assistant_on_a_phone(assistant, phone):
    enter(assistant, "leant", "..ygg")
    expect(assistant).to_contain_text("Perfect play guesses THUGS")
    expect(assistant).not_to_contain_text("…")
    photograph(assistant, "phone")
    expect_to_fit(assistant)
    press(assistant, "New game")
    assistant.get_by_label("List").select_option("champions")
    expect(assistant.get_by_role("button", name="gender -")).to_be_visible()
    enter(assistant, "Kayn", "+//++-<")
    expect(assistant.locator(".wordle-lab-row")).to_contain_text("Darkin, Human")
    expect(assistant.locator("table")).to_be_visible()
    photograph(assistant, "phone_table")
    expect_to_fit(assistant)


def test_a_review_on_a_phone(forms, phone):
    form = forms.nth(1)
    form.get_by_label("List").select_option("original")
    form.get_by_label("Guesses").fill("adieu, snarl, match, patch, watch")
    press(form, "Review")
    expect(form).to_contain_text("Won in 5 guesses. Skill was")
    expect(form.locator(".wordle-lab-row")).to_have_count(5)
    expect(form.get_by_label("Guesses")).to_be_focused()
    photograph(form, "review")
    expect_to_fit(form)


def test_an_opener_on_a_phone(forms, phone):
    form = forms.nth(2)
    form.get_by_label("List").select_option("original")
    form.get_by_label("Opener").press_sequentially("leant\n")
    expect(form).to_contain_text("loses SHAVE, VAUNT, WASTE, WILLY")
    photograph(form, "opener")
    expect_to_fit(form)
    form.get_by_label("List").select_option("nyt")
    expect(form).not_to_contain_text("LEANT")
