"""Ranges such as 10..25 or easy..hard, which rise through a book."""

import re
import unicodedata

from xlmaze.choices import DIFFICULTIES, Difficulty, choose
from xlmaze.errors import OptionError

Size = tuple[int, int]


def parse_size(size: str | int | Size) -> Size:
    """Rows and columns from "10x20", (10, 20), or one number for a square."""
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    pattern = r"\s*([0-9]{1,9})\s*(?:[x×*]\s*([0-9]{1,9})\s*)?"
    match = re.fullmatch(pattern, unicodedata.normalize("NFKC", text).lower())
    if not match or not int(match[1]) or not int(match[2] or 1):
        raise OptionError(f"{text!r} is not a size. Write ROWSxCOLUMNS, each from 1, like 10x20.")
    return int(match[1]), int(match[2] or match[1])


def sizes(size: str | int | Size, count: int) -> list[Size]:
    """One for each maze, evenly from the first of the range to its last."""
    ends = _ends(size, count) if isinstance(size, str) else (size, size)
    (top, left), (bottom, right) = map(parse_size, ends)
    shares = (number / max(1, count - 1) for number in range(count))
    return [(round(top + (bottom - top) * s), round(left + (right - left) * s)) for s in shares]


def difficulties(difficulty: str | None, count: int) -> list[Difficulty | None]:
    """One for each maze, with an equal part of the book for each level of the range."""
    if difficulty is None:
        return [None] * count
    first, last = (
        DIFFICULTIES.index(choose(word, DIFFICULTIES, "difficulty"))
        for word in _ends(difficulty, count)
    )
    levels = DIFFICULTIES[min(first, last) : max(first, last) + 1][:: 1 if first < last else -1]
    if count < len(levels):
        return [levels[0], levels[-1]]
    return [levels[number * len(levels) // count] for number in range(count)]


def _ends(text: str, count: int) -> tuple[str, str]:
    first, *rest = re.split(r"\.{2,3}|…", text, maxsplit=1)
    if rest and count == 1:
        raise OptionError(f"the range {text} rises through a book, so it needs a --count.")
    return first, rest[0] if rest else first
