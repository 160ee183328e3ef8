"""Measure the play page on today's list: how well it advises, and how long a move takes.

    python benchmarks/page.py [normal] [hard] [timing]

It needs Playwright, and Chromium on the PATH. book/play.md has the results.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import pandas as pd
from playwright.sync_api import sync_playwright

import wordle_lab as wl
from wordle_lab.errors import or_status
from wordle_lab.project import data_file

OPENERS = ["adieu", "audio", "house", "stare", "raise", "crane", "slate", "arise", "irate", "train"]
WORST_OPENER = "qajaq"  # it leaves the largest pile, and so makes the most work
HARD_ANSWER = "waxed"  # its family is large, so the page looks ahead for as long as it may
SLOWDOWN = 4

# Every game in which the player opens as they like and then takes the page's best guess.
# `warned` has the answers in whose games the page warned of a loss, before the last turn.
FOLLOW_THE_ADVICE = """opener => {
  const games = {}, warned = [];
  const marksOf = (code) => data.marks.map((_, i) => "-/ +"[(code >> 2 * i) & 3]).join("");
  function finish(rows, name, wasWarned) {
    games[name] = [...rows.map(([guess]) => guess), name];
    if (wasWarned) warned.push(name);
  }
  function play(rows, chosen, wasWarned) {
    const now = advice(rows, chosen), guess = now.guess;
    wasWarned ||= now.turns > 1 && Boolean(now.risks);
    if (now.left.includes(guess)) finish(rows, guess.name, wasWarned);
    for (const code of new Set(now.left.map((word) => score(guess.tiles, word.tiles)))) {
      const pile = fitting(now.left, guess, code), next = [...rows, [guess.name, marksOf(code)]];
      if (pile.length > 1) play(next, null, wasWarned);
      else if (pile.length) finish(next, pile[0].name, wasWarned);
    }
  }
  play([], words.get(opener), false);
  return [games, warned, Boolean(advice([], words.get(opener)).risks)];
}"""


def today(mode):
    game = wl.wordle_game("wordlebot", mode=mode)
    return wl.load_strategy(data_file(f"results/today-{mode}.txt"), game)


def follow(page, game, opener):
    """The page's advice as a strategy, which the package replays, and the page's warnings."""
    games, warned, opener_is_risky = page.evaluate(FOLLOW_THE_ADVICE, opener)
    return wl.Strategy(game, games), set(warned), opener_is_risky


def quality(page, game, opener):
    ours, warned, is_risky = follow(page, game, opener)
    row = {"total": ours.total, "mean": round(ours.mean_guesses, 3), "lost": ours.losses}
    if game.mode == "normal":
        perfect = wl.optimal_strategy(game, opener)
        return row | {"perfect": perfect.total, "gap": ours.mean_guesses - perfect.mean_guesses}
    return row | {
        "lost unwarned": len(set(ours.lost) - warned),
        "opener warned": is_risky,
        "can be won": or_status(lambda: wl.can_win(game, opener=opener, time_limit=60)),
    }


def slowest_move(page, game, opener):
    """The most CPU time that the page's thread takes over any move of two hard games."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})

    def clock():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    def seconds_to_enter(text):
        page.keyboard.type(text)
        start = clock()
        page.keyboard.press("Enter")
        page.evaluate("new Promise(requestAnimationFrame)")
        return clock() - start

    times, largest_pile = [], next(iter(game.split(opener).values())).candidates
    for answer in largest_pile[0], HARD_ANSWER:
        page.evaluate("localStorage.clear()")
        page.reload()  # so that no code is warm from the last game
        guess = opener
        while guess != answer:
            times += [seconds_to_enter(guess), seconds_to_enter(str(game.feedback(guess, answer)))]
            guess = page.evaluate("now.guess.name")
    session.detach()
    return {"seconds": max(times)}


def main(jobs):
    with sync_playwright() as driver, tempfile.TemporaryDirectory() as folder:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for mode in "normal", "hard":
            strategy, path = today(mode), Path(folder) / f"{mode}.html"
            strategy.save(path)
            page.goto(path.as_uri())
            for job, measure, openers in [
                (mode, quality, [strategy.opener, *OPENERS]),
                ("timing", slowest_move, ["audio", "house", "slate", WORST_OPENER]),
            ]:
                if job in jobs:
                    rows = {opener: measure(page, strategy.game, opener) for opener in openers}
                    table = pd.DataFrame.from_dict(rows, "index").round(3)
                    print(f"{mode} mode\n{table.to_string()}\n", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or ["normal", "hard", "timing"])
