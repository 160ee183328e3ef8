"""Search every set of three or four fixed words for one that always wins.

A set is *sure* if, after playing its words, a player who guesses any answer that fits wins within
six. Such a player loses just when the words leave a *losing run* in one pile: answers that can be
guessed one after another, each fitting all the clues, until the turns run out before the last.
So a sure set is one that splits every losing run, which makes this a set cover problem.

There are too many runs to list, so the search learns them. It looks for words that split the runs
that it knows, tests those words properly, and adds the runs that they miss. A set is skipped only
if it leaves a real losing run whole, so finding nothing is a proof. Notebook 14 uses this.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numba
import numpy as np
from wordfreq import zipf_frequency

import wordle_lab as wl
from wordle_lab.support.files import write_whole

FORMAT = {"format": "wordle-lab fixed words", "version": 1}
QUESTIONS = [  # the answers, how many fixed words, and the vocabulary that they come from
    ("original", 4, "familiar"),
    ("original", 3, "any"),
    ("wordlebot", 4, "listed"),
]


class Search:
    """Sure sets of `size` words for a `game`, drawn from `words`, which are best first.

    It begins by learning the runs of `warm_up` random sets, which makes it much quicker.
    """

    def __init__(self, game: wl.Game, words: Sequence[str], size: int, warm_up: int = 300) -> None:
        table, row = wl.feedback_matrix(game), {w: i for i, w in enumerate(game.legal_guesses)}
        self.words, self.size, self.turns = list(words), size, game.guesses_left - size
        self.of_words = np.ascontiguousarray(table[[row[word] for word in words]].T)
        self.of_answers = table[[row[answer] for answer in game.candidates]].tolist()
        self.wanted = np.ones(-(-len(words) // 64) * 64, bool)
        self.wanted[len(words) :] = False
        rng = random.Random(0)
        runs = {run for _ in range(warm_up) for run in self.runs_left(self.varied(rng))}
        splits = sorted(map(self.splitters, sorted(runs)), key=np.count_nonzero)
        self.known = np.zeros((0, len(self.wanted) // 64), np.uint64)  # a row of bits for each run
        self.learn(splits)

    def varied(self, rng: random.Random) -> list[int]:
        """Random words that repeat few letters. Good sets miss the runs that are hard to split."""
        chosen, letters = [], set()
        for _ in range(self.size):
            sample = rng.choices(range(len(self.words)), k=200)
            chosen.append(max(sample, key=lambda i: len(set(self.words[i]) - letters)))
            letters |= set(self.words[chosen[-1]])
        return chosen

    def runs_left(self, chosen: list[int]) -> list[tuple[int, ...]]:
        """A losing run from each pile that has one, after these words."""
        piles = defaultdict(list)
        for answer, feedbacks in enumerate(self.of_words[:, chosen].tolist()):
            piles[tuple(feedbacks)].append(answer)
        return [run for pile in piles.values() if (run := self.losing_run(pile, self.turns))]

    def losing_run(self, pile: list[int], turns: int) -> tuple[int, ...]:
        """Wrong guesses that use up the turns, and then the answer; empty if there are none."""
        if len(pile) <= turns:
            return ()
        if turns == 0:
            return (pile[0],)
        for guess in pile:
            parts = defaultdict(list)
            for answer in pile:
                if answer != guess:
                    parts[self.of_answers[guess][answer]].append(answer)
            for part in parts.values():
                if run := self.losing_run(part, turns - 1):
                    return (guess, *run)
        return ()

    def splitters(self, run: tuple[int, ...]) -> np.ndarray:
        """For each word, whether it tells some answers of the run apart."""
        feedbacks = self.of_words[list(run)]
        return np.pad((feedbacks != feedbacks[0]).any(axis=0), (0, -len(self.words) % 64))

    def learn(self, splits: list[np.ndarray]) -> None:
        self.known = np.vstack([self.known, *map(packed, splits)])

    def whole(self, runs: np.ndarray, word: int) -> np.ndarray:
        """Those of the known `runs` that a word does not split."""
        return runs[~self.known[runs, word // 64] >> np.uint64(word % 64) & np.uint64(1) > 0]

    def sure_sets(self) -> Iterator[list[str]]:
        """Sure sets, each with a better worst word than the one before. The last is the best."""
        yield from self.extend([], np.arange(len(self.known)), self.wanted.copy())

    def extend(
        self, chosen: list[int], runs: np.ndarray, untried: np.ndarray
    ) -> Iterator[list[str]]:
        """The sure sets that add `untried` words to the `chosen`, which leave these `runs`."""
        if len(chosen) == self.size - 2:
            yield from self.finish(chosen, runs, untried)
            return
        # Some word must split the hardest run, so only those that do need be tried next.
        options = untried & unpacked(self.known[runs[0]]) if len(runs) else untried
        for word in np.flatnonzero(options).tolist():
            untried[word] = False
            if self.wanted[[*chosen, word]].all():
                yield from self.extend([*chosen, word], self.whole(runs, word), untried.copy())

    def finish(
        self, chosen: list[int], runs: np.ndarray, untried: np.ndarray
    ) -> Iterator[list[str]]:
        """As `extend`, for the last two words."""
        while self.wanted[chosen].all():
            words = [*chosen, *last_two(self.known, runs, packed(untried & self.wanted))]
            if words[-1] < 0:
                return
            if missed := self.runs_left(words):
                runs = np.append(runs, len(self.known) + np.arange(len(missed)))
                self.learn([*map(self.splitters, missed)])
            else:
                self.wanted[max(words) :] = False
                yield [self.words[word] for word in sorted(words)]


def packed(flags: np.ndarray) -> np.ndarray:
    return np.packbits(flags, bitorder="little").view(np.uint64)


def unpacked(bits: np.ndarray) -> np.ndarray:
    return np.unpackbits(bits.view(np.uint8), bitorder="little").astype(bool)


@numba.njit
def has(bits: np.ndarray, word: int) -> bool:
    return bits[word >> 6] >> np.uint64(word & 63) & np.uint64(1) > 0


@numba.njit
def last_two(known: np.ndarray, runs: np.ndarray, untried: np.ndarray) -> tuple[int, int]:
    """Two untried words that between them split all these runs, or (-1, -1)."""
    partners = np.empty_like(untried)
    for first in range(64 * len(untried)):
        if not has(untried, first) or (len(runs) and not has(known[runs[0]], first)):
            continue
        untried[first >> 6] ^= np.uint64(1) << np.uint64(first & 63)
        partners[:] = untried
        for run in runs:
            if not has(known[run], first):
                left = np.uint64(0)
                for i in range(len(partners)):
                    partners[i] &= known[run, i]
                    left |= partners[i]
                if not left:
                    break
        else:
            for second in range(64 * len(untried)):
                if has(partners, second):
                    return first, second
    return -1, -1


def vocabulary(game: wl.Game, name: str) -> list[str]:
    """The words that a set may be made of, commonest first."""
    zipf = {word: zipf_frequency(word, "en") for word in game.legal_guesses}
    today = wl.load_words("wordlebot")
    allows = {
        "familiar": lambda word: word in today and zipf[word] >= 3,
        "listed": lambda word: word in today,
        "any": lambda word: True,
    }
    return sorted(filter(allows[name], zipf), key=zipf.get, reverse=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", required=True, type=Path, help="the JSON file to write or resume")
    path = parser.parse_args().out
    state = json.loads(path.read_bytes()) if path.exists() else {**FORMAT, "searches": []}
    if not FORMAT.items() <= state.items():
        parser.error(f"{path} holds something else. Choose another --out, or remove it.")
    for answers, size, name in QUESTIONS[len(state["searches"]) :]:
        game = wl.wordle_game(answers)
        words = vocabulary(game, name)
        *_, best = None, *Search(game, words, size).sure_sets()
        row = {"answers": answers, "size": size, "vocabulary": name, "words": len(words)}
        state["searches"].append(row | {"best": best})
        write_whole(path, json.dumps(state, indent=1) + "\n")
        print(state["searches"][-1], flush=True)


if __name__ == "__main__":
    main()
