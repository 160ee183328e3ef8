"""Write under build/ the answers of Primel and of Nerdle, each from its rule."""

from collections.abc import Iterator
from fractions import Fraction
from math import isqrt
from pathlib import Path

from wordle_lab.support.files import write_whole


def primes() -> list[str]:
    """Every five-digit prime."""
    return [str(n) for n in range(10_000, 100_000) if all(n % d for d in range(2, isqrt(n) + 1))]


def sums(text: str, done: Fraction, term: Fraction) -> Iterator[tuple[str, Fraction]]:
    """Every way to continue a sum to at most six characters, with its value.

    `term` is the product still being built, and `done` is the total of the terms before it.
    """
    yield text, done + term
    for n in range(1, 10 ** max(5 - len(text), 0)):
        yield from sums(f"{text}+{n}", done + term, Fraction(n))
        yield from sums(f"{text}-{n}", done + term, Fraction(-n))
        yield from sums(f"{text}*{n}", done, term * n)
        yield from sums(f"{text}/{n}", done, term / n)


def equations() -> list[str]:
    """Every true equation of eight characters: a sum of numbers from 1, then a whole number."""
    found = (
        f"{text}={value}"
        for first in range(1, 1000)
        for text, value in sums(str(first), Fraction(0), Fraction(first))
        if value.denominator == 1 and value >= 0
    )
    return sorted(equation for equation in found if len(equation) == 8)


if __name__ == "__main__":
    for name, answers in {"primel": primes(), "nerdle": equations()}.items():
        write_whole(Path("build", f"{name}.txt"), "".join(f"{answer}\n" for answer in answers))
