"""The arrays in JSON, JavaScript, TypeScript or Python, read as text and never run."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..errors import LabError
from .grid import check_size

LOLDLE_NAME = "championName"

_COMMENT = r"//[^\n]*+|\#(?!\w*[\"'])[^\n]*+|/\*.*?(?:\*/|\Z)"
_STRING = "|".join(rf"{q}(?:[^{q}\\\n]++|\\.)*+{q}" for q in "\"'`")
_SCALAR = r"[\w$]++(?=\s*+:)|[-+!.]?\d[\w.+-]*+|(?i:true|false|null|none|nan|undefined|void 0)\b"
_VALUES = ""
for _ in range(20):  # brackets within brackets, to this depth
    _VALUES = rf"(?:[\s,:]++|{_STRING}|{_COMMENT}|{_SCALAR}|[\[({{]{_VALUES}[\])}}])*+"
_LITERAL = (
    rf"(?ms)^[ \t]*+(?:{_COMMENT})"  # to pass over an array that is commented out
    # An opening bracket before a string, a bracket or a key; its values; and its end, if any.
    rf"""|(?:[\[{{]|(?<==) ?\()(?=(?:\s++|{_COMMENT})*+(?:["'`\[{{]|[\w$]++\s*+:))"""
    rf"(?P<values>{_VALUES})(?P<end>[\])}}])?"
    r"""|["'`](?P<joined>[\w\s,;|]{20,}+)(?:["'`]++\.split\(|`)"""  # many words in one string
)
_TOKEN = re.compile(  # what JSON may spell differently
    rf"(?s)(?P<string>{_STRING})|(?P<key>[\w$]++(?=\s*+:))|{_SCALAR}|[()]"
    rf"|(?P<gap>{_COMMENT}|,(?=(?:\s|{_COMMENT})*+[\])}}]))"
    rf"|\{{(?P<set>(?:\s|{_COMMENT})*+(?:{_STRING})(?:[\s,]|{_STRING}|{_COMMENT})*+)\}}"
)
_IN_JSON = {"(": "[", ")": "]", "true": "true", "!0": "true", "false": "false", "!1": "false"}
_IN_JSON |= dict.fromkeys(("null", "undefined", "void 0", "NaN", "nan"), "null")
_NAME = re.compile(r"""([\w$]+)["']?\s*(?::[\w\[\]<>., ]+)?[=:][^=:;\n]*\s*$""")
# Code is told by how a line starts. In a table, a later cell may well read "let x = (a)".
_CODE = re.compile(
    # A bare literal, or a keyword.
    r"""(?m)^[ \t]*+(?:[\[{]\s*+(?:["'`\[{#]|/[/*]|[\w$]++:)|["']use strict|export default\b"""
    r"""|[(!]*function ?\w*+\(|(?:export )?(?:const|var|let)\s++[\w$]++\s*+[=:]"""
    # A name, perhaps with its type, that is given a literal.
    r"""|(?:[\w\[\]<>]++ ){0,4}[\w$.]++(?::[\w\[\], ]++)? ?= ?(?:[\w. ]++\()?"""
    r"""(?:[\[({]\s*+(?:["'\[{(/#]|\w++:)|["']))"""
    # A minified bundle, which has few lines.
    r"""|^[^\n]{0,200}?[;{}](?:const|var|let) [\w$]++=|\b(?:championName:|function\(\w?\)\{)"""
)


def is_code(text: str) -> bool:
    """Whether text is JSON or a program, and not a list or a table."""
    return any(mark in text for mark in "[{(`") and bool(_CODE.search(text[:200_000]))


def find_arrays(text: str) -> dict[str, Any]:
    """The arrays, and the objects that serve as lists, by their names or else their numbers."""
    try:
        literals = [("", json.loads(text, object_pairs_hook=_object))]
    except (ValueError, RecursionError):
        literals = _literals(text)
        if len(literals) > 1 and all(re.match(r"\s*(\{.*\},?)?\s*$", s) for s in text.split("\n")):
            literals = [("", [value for _, value in literals])]  # JSON Lines
    found: dict[str, Any] = {}
    for name, array in (pair for literal in literals for pair in arrays_in(*literal)):
        check_size(n_entries=len(array))
        found[name if name and name not in found else f"{name}{len(found) + 1}"] = array
    return found


def arrays_in(name: str, value: Any, depth: int = 0) -> Iterator[tuple[str, Any]]:
    """Look inside wrappers such as {"version": 2, "words": [...]}, but not inside keyed records."""
    if not isinstance(value, list | tuple | set | dict) or not value or depth > 30:
        return
    parts = list(value.values()) if isinstance(value, dict) else []
    inner = [part for part in parts if isinstance(part, list | tuple | set | dict)]
    is_keyed = len(parts) > 1 and all(isinstance(p, dict) and p.keys() & parts[0] for p in parts)
    if not inner or is_keyed:
        yield name, value if parts else list(value)
    else:
        for key, part in dict(value).items():
            yield from arrays_in(str(key), part, depth + 1)


def _literals(text: str) -> list[tuple[str, Any]]:
    """The named literals in a program. If the longest is broken, the rest are not its data."""
    literals, position, longest, broken = list[tuple[str, Any]](), 0, 0, (0, 0)
    while match := re.compile(_LITERAL).search(text, position):
        start, end = match.span()
        value = re.findall(r"\w+", match["joined"] or "") or (match["end"] and _parse(match[0]))
        if value:
            name = _NAME.search(text[max(0, start - 80) : start])
            literals.append((name[1] if name else "", value))
            longest = max(longest, len(text) if LOLDLE_NAME in match[0] else end - start)
        elif match["values"]:
            is_cut = not match["end"] and re.fullmatch(r"""["']?[\w ]*\s*""", text[end : end + 99])
            broken = max(broken, (len(text) if is_cut else end - start, end))
        position = start + 1 if match["values"] and not value else end
    if broken[0] > longest or broken[0] == len(text):
        line, near = text.count("\n", 0, broken[1]) + 1, text[: broken[1] + 20][-50:]
        raise LabError(f"Line {line:,} is cut short or is not plain values, near {near!r}.")
    return literals


def _parse(literal: str) -> Any:
    """A literal's value, or None if it is not JSON, Python or JavaScript."""
    # Most long arrays are JSON but for their quotes and a last comma, and JSON is quick to parse.
    quoted = literal if '"' in literal or "\\" in literal else literal.replace("'", '"')
    with suppress(ValueError):
        return json.loads(re.sub(r",\s*\]\Z", "]", quoted), object_pairs_hook=_object)
    with suppress(ValueError, SyntaxError, TypeError), warnings.catch_warnings(action="ignore"):
        return json.loads(_TOKEN.sub(_as_json, literal), object_pairs_hook=_object)
    return None


def _as_json(token: re.Match[str]) -> str:
    if token["set"]:
        return _TOKEN.sub(_as_json, f"[{token['set']}]")
    if token["key"] or (token["string"] and "\\" not in token[0]):
        return json.dumps(token["key"] or token[0][1:-1])
    return "" if token["gap"] else _IN_JSON.get(token[0]) or json.dumps(ast.literal_eval(token[0]))


def _object(pairs: list[tuple[str, Any]]) -> Any:
    """An object as a dict, or as its pairs if a dict would lose a repeated key."""
    return value if len(value := dict(pairs)) == len(pairs) else [list(pair) for pair in pairs]
