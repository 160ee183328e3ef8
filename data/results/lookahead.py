"""Éamonn McManus's proposal for hard mode, in a run that can be stopped and resumed.

He proposed to try every first guess and every legal second guess, and to play on from there by
Irving's method, in the hope of winning every game in five. This script does so with each answer
as the first guess, as in his own program. For an opener that succeeds, it stores the second
guesses that give the least total. For one that fails, it stores a feedback after which no second
guess is good enough.

Notebook 05 reads the results. The method needs only a few plain lines, but those take a minute for
each opener. This version drops a second guess as soon as it loses a game or cannot beat the best
total so far. Neither shortcut changes a total.
"""

import argparse
import json
from collections import namedtuple
from pathlib import Path

import numpy as np
from numba import njit

import wordle_lab as wl
from wordle_lab.rules.base import fingerprint
from wordle_lab.support.files import output_path, write_whole
from wordle_lab.support.notices import progress
from wordle_lab.support.threads import in_parallel

BATCH = 8  # openers between saves
LOST = 10**9  # the total of a strategy that loses a game
FEW = 48  # up to so many answers, it pays to compare every pair
WIN = 3**5 - 1  # the number for five greens

# One position after the opener. Its candidates and its legal guesses are each numbered from 0.
Tables = namedtuple(
    "Tables",
    [
        "by_guess",  # [guess, answer]: a number for the feedback
        "by_answer",  # the same, transposed
        "as_guess",  # each answer's number among the guesses
        "facts",  # [guess]: the numbers of its facts, such as "R is second" and "it has two Es"
        "holders",  # [fact, guess]: whether the guess has that fact
        "answer_keys",  # random 63-bit numbers, whose sum is a later position's key in the cache
        "fact_keys",
    ],
)


@njit(nogil=True)
def pairs_together(row, answers, too_many, sizes):
    """How many pairs of answers share a feedback. Irving's sum of squares is n + 2 * pairs."""
    sizes[:] = 0
    pairs = 0
    for answer in answers:
        pairs += sizes[row[answer]]
        sizes[row[answer]] += 1
        if pairs >= too_many:
            break
    return pairs


@njit(nogil=True)
def fewest_possible_pairs(tables, answers):
    """A lower bound on each guess's pairs, found for all the guesses at once."""
    rows, counts = tables.by_answer, np.zeros(len(tables.by_guess), np.uint8)
    if len(answers) <= FEW:  # count every pair; where a byte overflows, the bound is only weaker
        for i in range(len(answers)):
            row = rows[answers[i]]
            for j in range(0, i - 3, 4):  # four rows at a time, since memory is the bottleneck
                a, b = rows[answers[j]], rows[answers[j + 1]]
                c, d = rows[answers[j + 2]], rows[answers[j + 3]]
                for g in range(len(counts)):
                    code = row[g]
                    counts[g] += (code == a[g]) + (code == b[g]) + (code == c[g]) + (code == d[g])
            for j in range(i - i % 4, i):
                a = rows[answers[j]]
                for g in range(len(counts)):
                    counts[g] += row[g] == a[g]
        return counts.astype(np.uint16)
    for answer in answers[:255]:  # count only the all-grey pile, which is often the largest
        row = rows[answer]
        for guess in range(len(counts)):
            counts[guess] += row[guess] == 0
    greys = counts.astype(np.uint16)
    for guess in range(len(greys)):
        greys[guess] = greys[guess] * (greys[guess] - 1) // 2
    return greys


@njit(nogil=True)
def piles_of(tables, guess, answers):
    """The piles that a guess leaves, largest first, less the game that it wins."""
    row = tables.by_guess[guess]
    sizes, piles = np.zeros(256, np.int16), []
    for answer in answers:
        sizes[row[answer]] += tables.as_guess[answer] != guess
    ends = sizes.cumsum()
    grouped = np.empty(ends[-1], answers.dtype)
    for answer in answers[::-1]:
        if tables.as_guess[answer] != guess:
            ends[row[answer]] -= 1
            grouped[ends[row[answer]]] = answer
    codes = np.flatnonzero(sizes)
    for code in codes[np.argsort(-sizes[codes])]:
        piles.append(grouped[ends[code] : ends[code] + sizes[code]])
    return piles


@njit(nogil=True)
def irving_total(tables, answers, last_guess, was_legal, turns):
    """The total by Irving's method for one pile of `last_guess`, or LOST if `turns` are too few."""
    n, sizes = len(answers), np.zeros(256, np.int16)
    if n <= 2 or turns == 1:
        return 2 * n - 1 if n <= turns else LOST
    best, fewest = 0, LOST
    for answer in answers:  # a candidate wins a tie, and then the first in the alphabet does
        pairs = pairs_together(tables.by_guess[tables.as_guess[answer]], answers, fewest, sizes)
        if pairs == 0:
            return 2 * n - 1
        if pairs < fewest:
            best, fewest = tables.as_guess[answer], pairs
    legal = was_legal.copy()
    for fact in tables.facts[last_guess]:  # a guess reveals the facts it shares with the answer
        holders = tables.holders[fact]
        if holders[tables.as_guess[answers[0]]]:
            for guess in range(len(legal)):
                legal[guess] &= holders[guess]
    bounds = fewest_possible_pairs(tables, answers)
    for guess in range(len(legal)):
        if (bounds[guess] < fewest) & legal[guess]:
            pairs = pairs_together(tables.by_guess[guess], answers, fewest, sizes)
            if pairs < fewest:
                best, fewest = guess, pairs
    total = n
    for pile in piles_of(tables, best, answers):
        total += irving_total(tables, pile, best, legal, turns - 1)
        if total >= LOST:
            return LOST
    return total


@njit(nogil=True)
def best_second_guess(tables, turns, any_will_do):
    """The least total of a second guess that wins every game, and that guess; or LOST."""
    answers, sizes = np.arange(len(tables.as_guess)), np.zeros(256, np.int16)
    legal = np.ones(len(tables.by_guess), np.bool_)
    pairs = np.array([pairs_together(row, answers, LOST, sizes) for row in tables.by_guess])
    least, best, known = LOST, 0, {0: 0}
    for guess in np.argsort(pairs, kind="mergesort"):
        # No pile of m words takes under 2m - 1 guesses. Start from that, and add what each does.
        pairs_together(tables.by_guess[guess], answers, LOST, sizes)
        total = 3 * len(answers) - np.count_nonzero(sizes) - (sizes[WIN] > 0)
        if total >= least:
            continue
        for pile in piles_of(tables, guess, answers):
            key = 0
            for answer in pile:
                key += tables.answer_keys[answer]
            for fact in tables.facts[guess]:
                key += tables.fact_keys[fact] * tables.holders[fact, tables.as_guess[pile[0]]]
            if key not in known:
                known[key] = irving_total(tables, pile, guess, legal, turns - 1)
            total += known[key] - (2 * len(pile) - 1)
            if total >= least:
                break
        if total < least:
            least, best = total, guess
            if any_will_do:
                break
    return least, best


class Proposal:
    """The proposal for one game in hard mode, whose words have five letters."""

    def __init__(self, game: wl.Game) -> None:
        self.game, numbers = game, {}
        facts = [facts_of(game.rules.tiling.split(word)) for word in game.legal_guesses]
        self.facts = np.array([[numbers.setdefault(f, len(numbers)) for f in row] for row in facts])
        self.holders = np.zeros((len(numbers), len(self.facts)), bool)
        self.holders[self.facts.T, np.arange(len(self.facts))] = True
        self.keys = np.random.default_rng(0).integers(2**63, size=len(numbers) + len(self.facts))

    def tables(self, position: wl.Game) -> Tables:
        table, legal = wl.feedback_matrix(position), position.legal_ids
        holders = self.holders.take(legal, axis=1)
        return Tables(
            by_guess=table,
            by_answer=table.T.copy(),
            as_guess=legal.searchsorted(position.candidate_ids),
            facts=self.facts[legal],
            holders=holders,
            answer_keys=self.keys[len(holders) :],
            fact_keys=self.keys[: len(holders)] * ~holders.all(axis=1),  # old hints change nothing
        )

    def result(self, opener: str) -> dict:
        """The opener's total and its second guesses, in the order of `split`; or where it fails."""
        positions = [after for after in self.game.split(opener).values() if not after.won]
        turns = self.game.guesses_left - 1
        # Look for a failure first, and begin where there are fewest second guesses to try.
        for position in sorted(positions, key=lambda position: len(position.legal_ids)):
            is_easy = len(position.candidate_ids) <= min(turns, 2)
            if not is_easy and best_second_guess(self.tables(position), turns, True)[0] == LOST:
                return {"fails_after": str(position.clues[-1].feedback)}
        total, seconds = len(self.game.candidates), []
        for position in positions:
            least, second = best_second_guess(self.tables(position), turns, False)
            total += least
            seconds.append(position.legal_guesses[second])
        return {"total": total, "second_guesses": " ".join(seconds)}


def facts_of(word: tuple[str, ...]) -> list[tuple]:
    places = [("place", i, letter) for i, letter in enumerate(word)]
    return places + [("copies", word[: i + 1].count(c), c) for i, c in enumerate(word)]


def run(game: wl.Game, n_openers: int | None, path: Path) -> dict:
    """Try the openers that the file has not yet seen, and return the results that it then holds."""
    settings = {
        "format": "wordle-lab lookahead",
        "version": 1,
        "answers_sha256": fingerprint(game.candidates),
        "guesses_sha256": fingerprint(game.legal_guesses),
        "max_guesses": game.max_guesses,
    }
    state = json.loads(path.read_bytes()) if path.exists() else {**settings, "openers": {}}
    if not settings.items() <= state.items():
        raise wl.LabError(f"{path} holds another run. Choose another --out, or remove it.")
    # The openers go in Irving's own order, which owes nothing to the exact search.
    ranking = wl.rank_guesses(game, by="expected_left").index
    openers = ranking[ranking.isin(game.candidates)][:n_openers]
    waiting = [opener for opener in openers if opener not in state["openers"]]
    proposal = Proposal(game)
    with progress("Openers", len(waiting)) as bar:
        for start in range(0, len(waiting), BATCH):
            batch = waiting[start : start + BATCH]
            state["openers"].update(zip(batch, in_parallel(proposal.result, batch), strict=True))
            write_whole(path, json.dumps(state, indent=0) + "\n")
            bar.update(len(batch))
    return state["openers"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", help="a file or a dataset name, for its five-letter words")
    parser.add_argument("--guesses", help="further allowed guesses")
    parser.add_argument("--max-guesses", type=int, default=5)
    parser.add_argument("--first", type=int, help="try only this many openers")
    parser.add_argument("--out", required=True, help="the JSON file to write or resume")
    args = parser.parse_args()
    if args.max_guesses < 3 or (args.first is not None and args.first < 1):
        parser.error("Give --max-guesses of 3 or more, and --first of 1 or more.")
    try:
        game = wl.wordle_game(args.answers, args.guesses, "hard", 5, args.max_guesses)
        results = run(game, args.first, output_path(args.out))
    except (wl.LabError, OSError, json.JSONDecodeError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. Run it again to resume.\n")
    totals = {opener: result["total"] for opener, result in results.items() if "total" in result}
    print(f"{len(totals):,} of {len(results):,} openers win every game in {args.max_guesses}.")
    if totals:
        best = min(totals, key=totals.get)
        print(f"The least total is {totals[best]:,}, from {best}.")


if __name__ == "__main__":
    main()
