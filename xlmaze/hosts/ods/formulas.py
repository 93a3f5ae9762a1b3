"""Turns OpenDocument's references and formulas into Excel's."""

import re

from xlmaze.model.address import Area

_QUOTED_SHEET = r"'(?:[^']|'')*'"
_CORNER = rf"\$?({_QUOTED_SHEET}|[^.:'\s]*)\.([$A-Za-z0-9]+)"
_RANGE = re.compile(rf"{_CORNER}(?::{_CORNER})?")
_RANGE_IN_LIST = re.compile(rf"(?:{_QUOTED_SHEET}|[^\s'])+")
_TEXT = r'"(?:[^"]|"")*"'
_TOKEN = re.compile(rf"{_TEXT}|\[(?:{_QUOTED_SHEET}|[^\[\]'])*\]|[;|]|COM\.MICROSOFT\.")
_SPELLINGS = {";": ",", "|": ";", "COM.MICROSOFT.": ""}
_NAMESPACE = re.compile(r"^(?:of|oooc|msoxl):")


def reference(address: str) -> str:
    """`$Maze.$A$1:.$B$2` as `Maze!$A$1:$B$2`."""
    match = _RANGE.fullmatch(address)
    if not match:
        return "#REF!"
    cells = f"{match[2]}:{match[4]}" if match[4] else match[2]
    return f"{match[1]}!{cells}" if match[1] else cells


def areas(addresses: str) -> tuple[Area, ...]:
    """The areas in a list of ranges, whatever sheet they name."""
    ranges = map(reference, _RANGE_IN_LIST.findall(addresses))
    return tuple(filter(None, (Area.read(text.rpartition("!")[2]) for text in ranges)))


def without_namespace(formula: str) -> str:
    return _NAMESPACE.sub("", formula.strip())


def translated(formula: str) -> str:
    def respell(token: re.Match[str]) -> str:
        if token[0].startswith("["):
            return reference(token[0][1:-1])
        return _SPELLINGS.get(token[0], token[0])

    return _TOKEN.sub(respell, without_namespace(formula).removeprefix("="))


def arguments(formula: str) -> tuple[str, ...]:
    """A translated list of formulas, split at its outermost commas."""
    parts, depth, start = [], 0, 0
    for token in re.finditer(rf"{_TEXT}|{_QUOTED_SHEET}|[(),]", formula):
        if token[0] == "(":
            depth += 1
        elif token[0] == ")":
            depth -= 1
        elif token[0] == "," and not depth:
            parts.append(formula[start : token.start()])
            start = token.end()
    return (*parts, formula[start:])


def literal_text(formula: str) -> str | None:
    return formula[1:-1].replace('""', '"') if re.fullmatch(_TEXT, formula) else None
