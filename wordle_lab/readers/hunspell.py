"""The stems in a Hunspell dictionary, by the rules of the affix file beside it, if there is one."""

import re
from collections import defaultdict

from ..words import is_letters

_ENTRY = r"(?m)^(?!\d+\b)([^\s#/](?:\\/|(?! \w\w:)[^/\t\n])*)(?:/(\S*))?"
# A rule that puts back what it takes off, with its own flags and its condition.
_EMPTY_AFFIX = r"(?m)^([PS])FX[ \t]+(\S+)[ \t]+(\S+)[ \t]+\3(?:/(\S+))?[ \t]+(\S+)"


def stated_encoding(affixes: bytes) -> str | None:
    """The encoding of both files, which is the SET line of the affix file."""
    found = re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET\s+(?:microsoft-)?(TIS620|[\w-]+)", affixes)
    return found[1].decode() if found else None


def is_hunspell(text: str, is_dic: bool) -> bool:
    """A count, then stems that may have flags after a slash and fields such as po:noun."""
    first, *lines = text[:20_000].strip().split("\n")
    lines = [line.strip() for line in lines if line[:1].isalpha()]
    if re.fullmatch(r"\d+\s*(#.*|\t\d*)?", first):
        stems = [re.sub(r"(/\S+(\s.*)?|\s+\w\w:.*)$", "", line) for line in lines]
        return is_dic or 2 * sum(map(is_letters, stems)) > len(lines)
    return 3 * sum(bool(re.match(r"[^\W\d]+/\w\S*(\s+\w\w:|$)", s)) for s in lines) > len(lines)


def stems(text: str, affixes: str) -> tuple[list[str], dict[str, list[str]]]:
    """The stems that are words, and the others by the reason that they are not."""
    stated = dict(re.findall(r"(?m)^\W?([A-Z]+)[ \t]+(\S+)", affixes))
    flag = re.compile({"long": "..", "num": r"\d+"}.get(stated.get("FLAG", ""), "."))
    # The first AF line is a count. An entry may give the number of a later one for its flags.
    aliases = {str(i): flags for i, flags in enumerate(re.findall(r"(?m)^AF[ \t]+(\S+)", affixes))}
    barred = {stated.get("FORBIDDENWORD"), stated.get("ONLYINCOMPOUND")}
    needy = {stated.get("NEEDAFFIX"), stated.get("PSEUDOROOT")}
    empty = defaultdict(list)  # a stem that needs an affix is a word if an empty one fits it
    for side, name, _, flags, condition in re.findall(_EMPTY_AFFIX, affixes):
        if (barred | needy).isdisjoint(flag.findall(aliases.get(flags, flags))):
            pattern = re.sub(r"[^\w\[\]^.]", lambda mark: re.escape(mark[0]), condition)
            empty[name].append(f"^{pattern}" if side == "P" else f"{pattern}$")
    words, others = list[str](), list[str]()
    for stem, written in re.findall(_ENTRY, text):
        flags = flag.findall(aliases.get(written, written))
        fits = needy.isdisjoint(flags) or any(re.search(p, stem) for f in flags for p in empty[f])
        (words if fits and barred.isdisjoint(flags) else others).append(stem)
    # A capital marks a name, except where nouns have one too, as their endings show in German.
    common, names = [w for w in words if w == w.lower()], [w for w in words if w != w.lower()]
    is_german = 50 * sum(name.endswith(("ung", "heit", "keit")) for name in names) > len(names)
    words, names = (words, []) if is_german or len(names) > len(common) else (common, names)
    return words, {"no word by itself": others, "proper name": names}
