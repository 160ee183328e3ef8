"""A floor under an opener's total, where five-letter words are their own guesses, in normal mode.

A pile's *merit* is the most outcomes that any guess has on it, plus one if that guess is in the
pile. A pile of n words costs at least 3n - merit more guesses. This bound looks one guess further.
A second guess cuts a pile into parts. Its *score* is the sum of their merits, plus one if it is in
the pile, and the pile costs at least 4n - its best score, under any limit on guesses.

Finding every score would take hours an opener. It is enough to show that none passes a target, and
a part has no more merit than a larger set of words. The words that fit a few facts, such as "has
an I, and no E, A or S", hold the parts of many openers, so their merit is worth remembering.
"""

from collections import Counter
from dataclasses import dataclass

import numba
import numpy as np

import wordle_lab as wl
from wordle_lab.engine.grid import aligned
from wordle_lab.engine.lanes import WIDTH, add, load, store
from wordle_lab.engine.record import Record
from wordle_lab.engine.runtime import OPTIONS
from wordle_lab.engine.search.memo import Memo, mix, recall, remember
from wordle_lab.support import Array
from wordle_lab.support.settings import memory_cap

LENGTH, OUTCOMES, WIN = 5, 256, 242

# These change only the time that a proof takes. A rung says how many of the commonest letters have
# each kind of fact, and the smallest part that it is tried on.
RUNGS = (
    ({"lacks": 10, "has": 16, "at": 16}, 30),
    ({"lacks": 12, "has": 20, "at": 20, "not at": 6, "twice": 3, "not twice": 3}, 16),
)

# So much of an opener's slack is handed to its piles beforehand, and the rest to those that pass
# their targets. More is faster, but lets go of openers whose floor only just reaches the total.
SHARED_OUT = 0.95

compiled = numba.njit(nogil=True, **OPTIONS)


@dataclass(frozen=True)
class Tables(Record):
    """A tile's colour depends on its *kind*: its place, its letter and where that letter recurs."""

    codes: Array  # [guess, answer]: feedback, in base three
    kinds: Array  # [place, guess]
    marks: Array  # [answer, kind]: what such a tile adds to the code
    yellow: Array  # by kind: what it adds when yellow
    shared: Array  # [guess, outcome, word]: a bit for each fact that all those answers have
    holders: Array  # [fact, word]: a bit for each answer that has it
    rungs: Array  # [rung, word]: a bit for each fact that it uses
    smallest: Array  # by rung
    memo: Memo


@dataclass(frozen=True)
class Room(Record):
    """One thread's working memory."""

    marks: Array  # one set's marks, a kind at a time
    counts: Array  # [2, kind]: yellows and greens
    variety: Array  # by kind: its colours, plus 4 for each *odd* answer, off the commonest colour
    ceilings: Array  # [2, guess]
    cells: Array
    seen: Array
    members: Array
    bits: Array
    parts: Array  # [3, outcome]: sizes, caps on merit, and the outcomes in order of size
    best: Array  # the guess that `merit` found


def facts_of(words):
    """{(kind of fact, its letter's rank, place): which words have it}."""
    tiles, facts = np.array([list(word) for word in words]), {}
    for rank, (letter, _) in enumerate(Counter("".join(words)).most_common()):
        copies = (tiles == letter).sum(axis=1)
        tests = {"lacks": copies == 0, "has": copies > 0, "twice": copies > 1}
        tests["not twice"] = copies < 2
        facts |= {(kind, rank, None): test for kind, test in tests.items()}
        for place, here in enumerate(letter == tiles.T):
            facts |= {("at", rank, place): here, ("not at", rank, place): ~here}
    return {fact: test for fact, test in facts.items() if fact[1] < RUNGS[-1][0][fact[0]]}


def packed(rows):
    rows = np.pad(rows, ((0, 0), (0, -len(rows[0]) % 64)))
    return np.ascontiguousarray(np.packbits(rows, axis=1, bitorder="little")).view(np.uint64)


def tables_of(game):
    words = game.candidates
    if len(words[0]) != LENGTH or list(words) != list(game.legal_guesses):
        raise wl.LabError("This floor is for five-letter words that are their own guesses.")
    codes = wl.feedback_matrix(game)
    tiles = [
        f"{place} " + "".join(c if c == word[place] else "." for c in word)
        for word in words
        for place in range(LENGTH)
    ]
    _, examples, kinds = np.unique(tiles, return_index=True, return_inverse=True)
    yellow = (3 ** (examples % LENGTH)).astype(np.uint8)
    facts = facts_of(words)
    rungs = packed([[rank < rung.get(kind, 0) for kind, rank, _ in facts] for rung, _ in RUNGS])
    holders = np.array(list(facts.values()))
    shared = np.tile(rungs[-1], (len(words), OUTCOMES, 1))
    share_facts(codes, packed(holders.T), shared)
    buckets = 2 ** (min(memory_cap() // 64, len(words) ** 2).bit_length() - 1)
    return Tables(
        codes=codes,
        kinds=kinds.reshape(-1, LENGTH).T.astype(np.uint16, order="C"),
        marks=np.ascontiguousarray(codes[examples // LENGTH].T // yellow % 3 * yellow),
        yellow=yellow,
        shared=shared,
        holders=packed(holders),
        rungs=rungs,
        smallest=np.array([size for _, size in RUNGS]),
        memo=Memo(aligned(buckets, 8, np.uint64), np.empty(0), np.zeros(1, np.uint8)),
    )


def room_for(tables):
    n, n_kinds = tables.marks.shape
    return Room(
        marks=aligned(n_kinds, n + WIDTH, np.uint8).ravel(),
        counts=np.empty((2, n_kinds), np.uint16),
        variety=np.empty(n_kinds, np.uint16),
        ceilings=np.empty((2, n), np.uint16),
        cells=aligned(1, n + WIDTH, np.uint8)[0],
        seen=aligned(1, OUTCOMES, np.uint8)[0],
        members=np.empty(n, np.uint16),
        bits=np.empty_like(tables.holders[0]),
        parts=np.empty((3, OUTCOMES), np.int32),
        best=np.zeros(1, np.int64),
    )


@compiled
def share_facts(codes, facts, shared):
    for guess in range(len(codes)):
        for answer in range(len(facts)):
            for word in range(facts.shape[1]):
                shared[guess, codes[guess, answer], word] &= facts[answer, word]


@compiled
def try_guess(tables, room, guess, n, best):
    """A guess's outcomes on the room's n answers, plus one if it is among them; or else `best`."""
    kinds, cells, seen = tables.kinds[:, guess], room.cells, room.seen
    stride = -(-n // WIDTH) * WIDTH
    for start in range(0, n, WIDTH):
        codes = load(room.marks, kinds[0] * stride + start)
        for place in range(1, LENGTH):
            codes = add(codes, load(room.marks, kinds[place] * stride + start))
        store(cells, start, codes)
    for i in range(n):
        seen[cells[i]] = 1
    found = seen[WIN]
    for code in range(OUTCOMES):
        found = np.uint8(found + seen[code])
        seen[code] = 0
    if found > best:
        room.best[0] = guess
    return max(best, np.int64(found))


@compiled
def lay_out(tables, room, answers):
    """Copy the answers' marks into the room, and note how varied each kind of tile is."""
    n, stride = len(answers), -(-len(answers) // WIDTH) * WIDTH
    yellows, greens, yellow_marks = room.counts[0], room.counts[1], tables.yellow
    yellows[:], greens[:] = 0, 0
    for answer in answers:
        marks = tables.marks[answer]
        for kind in range(len(marks)):
            yellows[kind] += marks[kind] == yellow_marks[kind]
            greens[kind] += marks[kind] > yellow_marks[kind]
    for kind in range(len(yellows)):
        row = room.marks[kind * stride :]
        for i in range(n):
            row[i] = tables.marks[answers[i], kind]
        yellow, green = np.int64(yellows[kind]), np.int64(greens[kind])
        colours = (yellow + green < n) + (yellow > 0) + (green > 0)
        odd = min(yellow + green, n - max(yellow, green))
        room.variety[kind] = 4 * min(odd, OUTCOMES) + colours


@compiled
def merit(tables, room, answers, cap):
    """The merit of some answers, which is known to be `cap` at most."""
    n, best = len(answers), np.int64(0)
    lay_out(tables, room, answers)
    for answer in answers:
        best = try_guess(tables, room, np.int64(answer), n, best)
    if best >= min(n, cap):
        return best
    # A tile at most multiplies the outcomes by its colours, and adds one for each odd answer.
    most, variety, by_kind = room.ceilings[0], room.ceilings[1], room.variety
    most[:] = 1
    for place in range(LENGTH):
        kinds = tables.kinds[place]
        for guess in range(len(most)):
            variety[guess] = by_kind[kinds[guess]]
        for guess in range(len(most)):
            colours, odd = variety[guess] & 3, variety[guess] >> 2
            most[guess] = min(np.uint16(most[guess] * colours), np.uint16(most[guess] + odd))
    for guess in range(len(most)):
        if most[guess] > best:
            best = try_guess(tables, room, guess, n, best)
            if best >= min(n, cap):
                break
    return best


@compiled
def wider_merit(tables, room, ours, theirs, rung):
    """The merit of all words with the rung's facts of two piles."""
    low, high = np.uint64(1), np.uint64(2)
    for word in range(len(rung)):
        facts = (ours[word] | theirs[word]) & rung[word]
        low, high = mix(low ^ facts), mix(high + facts)
    known, is_merit = recall(tables.memo, (low, high))
    if is_merit:
        return known
    bits, n = room.bits, 0
    bits[:] = ~np.uint64(0)
    for fact in range(len(tables.holders)):
        word = fact // 64
        if (ours[word] | theirs[word]) & rung[word] & np.uint64(1 << fact % 64):
            for i in range(len(bits)):
                bits[i] &= tables.holders[fact, i]
    for answer in range(len(tables.codes)):
        room.members[n] = answer
        n += np.int64(bits[answer // 64]) >> answer % 64 & 1
    found = merit(tables, room, room.members[:n], n + 1)
    remember(tables.memo, (low, high), n, found, True)
    return found


@compiled
def score(tables, room, pile, facts, top, guess, target):
    """The guess's score on a pile whose merit is `top`, or the target if that is more."""
    codes, sizes, caps, order = tables.codes[guess], room.parts[0], room.parts[1], room.parts[2]
    sizes[:] = 0
    for answer in pile:
        sizes[codes[answer]] += 1
    total = sizes[WIN]
    for part in range(OUTCOMES):
        caps[part] = min(sizes[part] + (sizes[part] > 0), top)
        total += caps[part]
    if total <= target:
        return target
    n_parts = 0
    for part in range(OUTCOMES):
        order[n_parts] = sizes[part] * OUTCOMES + part
        n_parts += sizes[part] > 2  # either of two words tells them apart
    for step in range(len(tables.rungs) + 1):
        for i in range(n_parts):
            for j in range(i + 1, n_parts if step == 0 else 0):  # sort only as far as is needed
                order[i], order[j] = max(order[i], order[j]), min(order[i], order[j])
            part, found = order[i] % OUTCOMES, OUTCOMES
            if step == len(tables.rungs):
                n = 0
                for answer in pile:
                    room.members[n] = answer
                    n += codes[answer] == part
                found = merit(tables, room, room.members[:n], np.int64(caps[part]))
            elif sizes[part] >= tables.smallest[step]:
                theirs = tables.shared[guess, part]
                found = wider_merit(tables, room, facts, theirs, tables.rungs[step])
            if found < caps[part]:
                total, caps[part] = total - caps[part] + found, found
                if total <= target:
                    return target
    return total


@compiled
def raise_targets(tables, room, opener, answers, piles, targets, budget):
    """Raise each pile's target to its best score, if higher. Whether they still fit the budget."""
    for guess in range(len(tables.codes)):
        for i in range(len(piles)):
            outcome, start, n, top = piles[i, 0], piles[i, 1], piles[i, 2], piles[i, 3]
            if targets[i] < n + top:  # which no score passes
                pile, facts = answers[start : start + n], tables.shared[opener, outcome]
                targets[i] = score(tables, room, pile, facts, top, guess, targets[i])
        if targets.sum() > budget or tables.memo.stop[0]:
            return False
    return True


def floor(tables, opener, total, shared_out=SHARED_OUT):
    """A total that the opener cannot beat, of `total` or more; or None if none was found.

    With no slack shared out, that is the bound itself.
    """
    room, row = room_for(tables), tables.codes[opener]
    answers = np.argsort(row, kind="stable").astype(np.uint16)
    piles, scores = [], []
    for outcome, start, n in zip(*np.unique(row[answers], True, False, True), strict=True):
        if outcome != WIN:
            pile, facts = answers[start : start + n], tables.shared[opener, outcome]
            top = merit(tables, room, pile, n + 1)
            piles.append((outcome, start, n, top))
            scores.append(score(tables, room, pile, facts, top, room.best[0], 0))
    piles, scores = np.array(piles), np.array(scores)
    ceiling = len(row) + 4 * (len(row) - 1)
    slack, doubt = ceiling - total - scores.sum(), piles[:, 2] + piles[:, 3] - scores
    if slack < 0:
        return None
    shares = doubt**0.75 / max((doubt**0.75).sum(), 1)
    targets = scores + np.minimum(doubt, shared_out * slack * shares).astype(int)
    if not raise_targets(tables, room, opener, answers, piles, targets, ceiling - total):
        return None
    return int(ceiling - targets.sum())
