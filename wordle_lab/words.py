"""A clean list of words, and the ways to tweak one."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, cast

import pandas as pd
import regex

from .errors import LabError, check_whole
from .support.files import PathLike, csv_text, write_whole
from .support.notices import announce
from .support.wording import count, listed
from .tiles import PLAIN, Tiling

FORMAT = "# wordle-lab words version"
VERSIONS = (1, 2)
LONGEST = 15  # the compiled match distance keeps the square of the length in a byte

_NUMBERS: Any = (int, float, Real)  # the first two are much the quicker to check
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")


class Skipped(dict[str, int]):
    """How many entries were left out, by reason; `examples` has the first few of each.

    >>> wl.load_words(["crane", "CRANE", "cat", "horses"]).skipped
    2 skipped (other length): 'cat', 'horses'
    1 skipped (repeat): 'crane'
    """

    def __init__(self, entries: Mapping[str, Sequence[str]]) -> None:
        super().__init__({reason: len(found) for reason, found in entries.items() if found})
        self.examples = {reason: tuple(entries[reason][:5]) for reason in self}

    def __repr__(self) -> str:
        return "\n".join(map(self.describe, self)) or "Nothing was skipped."

    def describe(self, reason: str) -> str:
        """One reason's count and examples, on a line."""
        examples = ", ".join(repr(example[:30]) for example in self.examples[reason])
        return f"{self[reason]:,} skipped ({reason}): {examples}{', ...' * (self[reason] > 5)}"


class Words(Sequence[str]):
    """Distinct lower-case words of one length, sorted. `load_words` makes them.

    A tweak, such as `without`, gives a new list with the same weights and the same guesses.

    `words` must be spelled already, and `weights`, if given, has a number for each. The other
    arguments are kept as attributes. `guesses` is what else may be guessed in a game on these
    words, or None if nothing. `name` is the dataset that they are, if any. `skipped` is what was
    left out and why, and `notices` are the doubts met in reading them. `tiling` splits a word
    into tiles.

    >>> wl.load_words({"Slate": 3, "Crane": 1}).weights.to_dict()
    {'crane': 1, 'slate': 3}
    >>> fewer = wl.load_words("original").without(["cigar"])
    >>> len(fewer), len(fewer.guesses)
    (2314, 12972)
    """

    def __init__(
        self,
        words: Iterable[str],
        weights: "Mapping[str, float] | pd.Series[float] | None" = None,
        skipped: Skipped | None = None,
        name: str | None = None,
        notices: Iterable[str] = (),
        *,
        tiling: Tiling = PLAIN,
        guesses: "Words | None" = None,
    ) -> None:
        self._members = dict.fromkeys(words)  # keeps the order, and sorted input sorts at once
        self._words = tuple(sorted(self._members))
        sizes = set(map(len, map(tiling.split, self._words) if tiling.tiles else self._words))
        if len(sizes) > 1 or max(sizes, default=0) > LONGEST:
            advice = f"a list has one length, of {LONGEST} at most, which wl.load_words picks"
            raise LabError(f"These words have {listed(sorted(sizes))} letters; {advice}.")
        self._weights = None if weights is None else _checked(self._words, weights)
        self.skipped, self.notices = skipped or Skipped({}), tuple(notices)
        self.name, self.tiling, self.guesses = name, tiling, guesses

    @property
    def length(self) -> int:
        """The number of tiles in each word."""
        return len(self.tiling.split(self._words[0]))

    @property
    def weights(self) -> "pd.Series[float] | None":
        """How much each word counts, or None if all count the same."""
        if self._weights is None:
            return None
        return pd.Series(self._weights, name="weight").rename_axis("word")

    def where(self, test: Callable[[str], object]) -> "Words":
        """The words for which the function `test` is true. The rest may still be guessed.

        >>> wl.load_words(["crane", "words"]).where(lambda word: not word.endswith("s"))
        <1 word of 5 letters: crane>
        """
        if not callable(test):
            raise LabError("where needs a function, such as lambda word: word[-1] != 's'.")
        if not (kept := list(filter(test, self))):
            raise LabError("That leaves no words; keep at least one.")
        guesses = self.guesses or Words(self, name=self.name, tiling=self.tiling)
        return Words(kept, self._weights, tiling=self.tiling, guesses=guesses)

    def without(self, others: Iterable[str]) -> "Words":
        """All but `others`, which is one word, several, or a history of past answers.

        >>> wl.load_words(["crane", "slate"]).without("CRANE")
        <1 word of 5 letters: slate>
        """
        unwanted = self._spelt(others)
        if absent := Skipped({"not on the list": [w for w in unwanted if w not in self]}):
            announce(f"Note: Of the words to take out, {absent}")
        return self.where(lambda word: word not in unwanted)

    def commonest(self, n: int) -> "Words":
        """The `n` words of most weight; of equals, the first in the alphabet.

        >>> wl.load_words({"crane": 1, "slate": 3}).commonest(1)
        <1 word of 5 letters, weighted: slate>
        """
        if self._weights is None:
            raise LabError("These words have no weights; load them with weights=True, or a dict.")
        kept = dict(Counter(self._weights).most_common(check_whole("n", n)))
        return self.where(lambda word: word in kept)

    def plus(self, others: Iterable[str] | Mapping[str, float]) -> "Words":
        """With the words `others` too; any that do not fit are reported, and kept in `skipped`.

        In a weighted list a new word has the weight that it brings, or else the least there is.

        >>> wl.load_words(["crane"]).plus(["Slate", "cat"])
        <2 words of 5 letters, 1 skipped: crane, slate>
        """
        new = {word: weight for word, weight in self._spelt(others).items() if word not in self}
        used = {tile for word in self for tile in self.tiling.split(word)}
        odd = [w for w in new if not all(t in used or is_letters(t) for t in self.tiling.split(w))]
        long_or_short = [w for w in new if len(self.tiling.split(w)) != self.length]
        skipped = Skipped({"other length": long_or_short, "not all letters": odd})
        notices = [f"Of the words to add, {skipped.describe(reason)}" for reason in skipped]
        unfit = {*odd, *long_or_short}
        new = {word: weight for word, weight in new.items() if word not in unfit}
        weights = self._weights
        if weights and (unweighted := [word for word in new if new[word] is None]):
            least = min(filter(None, weights.values()))
            new |= dict.fromkeys(unweighted, least)
            notices.append(f"Words added without a weight got the least in the list, {least:g}.")
        for notice in notices:
            announce(f"Note: {notice}")
        about = weights and weights | new, skipped, None, notices
        return Words([*self, *new], *about, tiling=self.tiling, guesses=self.guesses)

    def save(self, path: PathLike) -> None:
        """Write a word a line to `path`. `load_words` reads back its weights, tiles and guesses.

        >>> wl.load_words({"crane": 1, "slate": 3}).save(path := getfixture("tmp_path") / "a.csv")
        >>> wl.load_words(path).weights.to_dict()
        {'crane': 1, 'slate': 3}
        """
        tiles, guesses = self.tiling.tiles, list(self.guesses or ())
        rows: list[Sequence[object]] = [[f"{FORMAT} {VERSIONS[-1]}"]]
        rows += [["# same:", *pair] for pair in self.tiling.same]
        if tiles:
            rows.append(["# tiles:", *([tiles] if isinstance(tiles, str) else tiles)])
        if self._weights:
            rows += [("word", "weight"), *Counter(self._weights).most_common()]
        else:
            rows += zip(["word", *self])
        rows += [["# guesses:", *guesses[i : i + 14]] for i in range(0, len(guesses), 14)]
        write_whole(path, csv_text(rows))

    def _spelt(self, others: Any) -> dict[str, Any]:
        """Words as this list would spell them, each with its weight or None."""
        spell = self.tiling.normalise
        if isinstance(others, str) and len(self.tiling.split(spell(others))) == self.length:
            others = [others]
        if isinstance(others, str | pd.DataFrame) or not isinstance(others, Iterable):
            advice = "wl.load_words makes a list of words from a file or a dataset"
            raise LabError(f"{others!r:.60} is not a word of {self.length} letters; {advice}.")
        if isinstance(others, Words):
            others = others._weights or others
        elif isinstance(others, pd.Series) and pd.api.types.is_string_dtype(others.index):
            others = others.to_dict()
        weights = others if isinstance(others, Mapping) else dict.fromkeys(map(str, others))
        return {word: weight for text, weight in weights.items() if (word := spell(str(text)))}

    def __getitem__(self, index: int | slice) -> Any:
        return list(self._words[index]) if isinstance(index, slice) else self._words[index]

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __contains__(self, word: object) -> bool:
        return word in self._members

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words | list | tuple) and self._words == tuple(other)

    def __hash__(self) -> int:
        return hash(self._words)

    def __repr__(self) -> str:
        size = f"{count(len(self), 'word')} of {self.length} letters"
        facts = [f"{size} from {self.name!r}" if self.name else size]
        facts += ["weighted"] if self._weights else []
        facts += [f"{sum(self.skipped.values()):,} skipped"] if self.skipped else []
        shown = self._words if len(self) <= 6 else (*self[:3], "...", self[-1])
        return f"<{', '.join(facts)}: {', '.join(shown)}>"


def is_letters(text: str) -> bool:
    """Whether text is all letters, counting the marks that scripts such as Devanagari add."""
    return text.isalpha() or bool(_LETTERS.fullmatch(text))


def check_weight(word: str, weight: Any) -> float:
    """The weight, if it is a usable one."""
    if not (isinstance(weight, _NUMBERS) and 0 <= weight < 1e300):
        raise LabError(
            f"The weight of {word!r} is {weight}; give a number, not negative or missing."
        )
    return cast(float, weight)


def _checked(words: Sequence[str], given: Any) -> dict[str, float]:
    if not hasattr(given, "items"):
        raise LabError("For weights, give a dict with a number for every word.")
    given = dict(given.items())
    weights = {word: check_weight(word, given.get(word)) for word in words}
    if not (total := math.fsum(weights.values())):
        raise LabError("Every weight is zero; give at least one word a positive weight.")
    if total >= 2**59 and all(isinstance(weight, Integral) for weight in weights.values()):
        raise LabError("The weights are too large to count letters with; divide them all alike.")
    return weights
