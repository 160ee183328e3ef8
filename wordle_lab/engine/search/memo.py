"""The cache of what is known about positions (a transposition table). Threads share it unlocked.

A position is its answers, its legal guesses and the guesses left, hashed to 128 bits. A look-up
checks 76 of them in each of four slots, so a false match has odds of 2**-74: under 1 in 10**10
for a search of 10**12 look-ups.
"""

import numpy as np

from ...support import Array
from ..grid import CONSISTENT, HARD
from ..record import Record
from ..runtime import i64
from ..subroutines import inline, subroutine
from ..walk import Walk

LOST = 2**42  # the cost of a position that cannot be won
COST, WINNING = 0, 1  # the two questions asked of a position
U = np.uint64
Key = tuple[np.uint64, np.uint64]


class Memo(Record):
    """One search's view of the cache.

    `slots` has a row of four pairs (key ^ data, data) for each bucket, so a pair that is half
    written never matches. `salts` has four random words for each row or column of the grid. Once
    `stop[0]` is set, results are incomplete, and nothing more is stored.
    """

    def __init__(self, slots: Array, salts: Array, stop: Array) -> None:
        self.slots, self.salts, self.stop = slots, salts, stop

    def key(self, walk: Walk, level: int, answers: Array, depth: int, question: int) -> Key:
        """The hash of a position, and of the question that is asked of it."""
        # No sensible game lasts longer than there are answers, so all greater depths are one.
        seed = U(4 * min(depth, len(answers)) + 2 * question)
        low, high = mix(seed), mix(seed + U(1))
        if walk.grid.mode == HARD:
            for facts in walk.revealed[level]:
                low, high = mix(low ^ facts), mix(high + facts)
        elif walk.grid.mode == CONSISTENT:
            for guess in walk.legal[level, : walk.n_legal[level]]:
                low, high = low ^ self.salts[guess, 2], high ^ self.salts[guess, 3]
        for answer in answers:
            low, high = low ^ self.salts[answer, 0], high ^ self.salts[answer, 1]
        return low, high


@subroutine
def mix(x: np.uint64) -> np.uint64:
    """Scramble 64 bits, as the SplitMix64 generator does."""
    x = (x ^ (x >> U(30))) * U(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> U(27))) * U(0x94D049BB133111EB)
    return x ^ (x >> U(31))


# A slot's data, from the top: 12 bits of the key, 8 for the position's size, 43 for the value,
# and one that says whether the value is exact.


@inline
def recall(memo: Memo, key: Key) -> tuple[int, bool]:
    """A lower bound (0 if nothing is known), and whether it is the exact value."""
    bucket = memo.slots[key[0] & U(len(memo.slots) - 1)]
    found = U(0)
    for slot in range(0, 8, 2):
        data = bucket[slot + 1]
        if bucket[slot] ^ data == key[1] and data >> U(52) == key[0] >> U(52):
            found = data
    return i64(found & U(2**44 - 1)) >> 1, bool(found & U(1))


@subroutine
def remember(memo: Memo, key: Key, n: int, value: int, exact: bool) -> None:
    """Store a result for `n` answers. A full bucket forgets its smallest position."""
    if memo.stop[0]:
        return
    bucket, chosen = memo.slots[key[0] & U(len(memo.slots) - 1)], 0
    for slot in range(0, 8, 2):
        if bucket[slot] ^ bucket[slot + 1] == key[1]:
            chosen = slot
            break
        if bucket[slot + 1] << U(12) < bucket[chosen + 1] << U(12):
            chosen = slot
    data = (key[0] >> U(52) << U(52)) | U(min(n, 255) << 44 | min(value, LOST) << 1 | exact)
    bucket[chosen], bucket[chosen + 1] = key[1] ^ data, data
