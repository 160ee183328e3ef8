"""What a thread knows of where a loss may hide. Hints change a search's speed, never its result."""

import numpy as np

from ...support import Array
from ..grid import Grid
from ..lanes import WIDTH, bits_of, load, repeat
from ..record import Record
from ..runtime import i64
from ..scan import Scanner
from .memo import Memo

UNKNOWN, NO, YES = range(3)  # whether a position can be won
LARGEST_CORE = 10  # a larger one seldom turns up again
CORE_BYTES = 2**23  # for each thread


class Cores(Record):
    """One thread's latest *cores*: small sets of answers that two guesses cannot win.

    In normal mode a core is lost wherever it turns up. With three guesses left it rules out every
    guess that leaves it together, so old cores do most of the work of each new proof of loss.
    `struck` is the set of guesses that are ruled out, with a bit for each column.
    """

    def __init__(self, grid: Grid) -> None:
        n_words = grid.codes.shape[1] // WIDTH
        n = max(1, CORE_BYTES // (8 * n_words + 4 * LARGEST_CORE))
        self.codes, self.n_added = grid.codes, np.zeros(1, np.int64)
        self.members = np.empty((n, LARGEST_CORE + 1), np.uint32)  # its size, then its answers
        self.keepers = np.empty((n, n_words), np.uint64)  # the guesses that leave it together
        self.inside = np.zeros(len(grid.codes), bool)  # scratch by answer; False between uses

    def add(self, core: Array, struck: Array) -> None:
        """Strike out the guesses that leave this core together, and keep it if it is small."""
        codes, place = self.codes, self.n_added[0] % len(self.members)
        for word in range(len(struck)):
            first, parted = load(codes, core[0] * codes.shape[1] + word * WIDTH), repeat(codes, 0)
            for answer in core[1:]:
                parted |= first ^ load(codes, answer * codes.shape[1] + word * WIDTH)
            self.keepers[place, word] = ~bits_of(parted)
            struck[word] |= self.keepers[place, word]
        self.members[place, 0] = len(core) if len(core) <= LARGEST_CORE else 0
        self.n_added[0] += len(core) <= LARGEST_CORE
        for i in range(i64(self.members[place, 0])):
            self.members[place, i + 1] = core[i]

    def strike(self, answers: Array, struck: Array) -> None:
        """Strike out just the guesses that leave together some core among these answers."""
        struck[:] = 0
        for answer in answers:
            self.inside[answer] = True
        for place in range(min(self.n_added[0], len(self.members))):
            members, keepers = self.members[place], self.keepers[place]
            i = i64(members[0])
            while i and self.inside[members[i]]:
                i -= 1
            if members[0] and not i:
                for word in range(len(struck)):
                    struck[word] |= keepers[word]
        for answer in answers:
            self.inside[answer] = False


class Hints(Record):
    """One thread's hints, and its buffers for following them.

    `traps` has a row for each answer, with a label for each trap that it is in, such as _IGHT.
    `duplicates` is what `find_duplicates` gives.
    """

    def __init__(self, walk: Scanner, traps: Array, duplicates: Array) -> None:
        self.traps, self.duplicates = np.ascontiguousarray(traps), duplicates
        self.cores = Cores(walk.grid)
        self.trap_sizes = np.zeros(int(traps.max(initial=0)) + 1, np.uint32)  # zero between uses
        self.subset = np.empty_like(walk.answers)  # by level: the answers being tried on their own
        self.struck = np.zeros(walk.grid.codes.shape[1] // 64, np.uint64)  # guesses ruled out
        self.standing = np.empty(walk.legal.shape[1], np.uint32)  # the legal guesses that are not

    def largest_trap(self, level: int, answers: Array) -> Array:
        """The answers of the largest trap among these. They are written to the level's subset."""
        size, largest, way = 0, 0, 0
        for answer in answers:
            for i in range(self.traps.shape[1]):
                trap = self.traps[answer, i]
                self.trap_sizes[trap] += 1
                if self.trap_sizes[trap] > size:
                    size, largest, way = size + 1, i64(trap), i
        n = 0
        for answer in answers:
            for trap in self.traps[answer]:
                self.trap_sizes[trap] = 0
            if size and self.traps[answer, way] == largest:
                self.subset[level, n] = answer
                n += 1
        return self.subset[level, :n]

    def is_struck(self, guess: int) -> bool:
        return bool(self.struck[guess // 64] >> np.uint64(guess % 64) & np.uint64(1))


class Search(Record):
    """All that one thread needs to search: its own walk and hints, and the shared cache."""

    def __init__(self, walk: Scanner, hints: Hints, memo: Memo) -> None:
        self.walk, self.hints, self.memo = walk, hints, memo
