"""Drawings with posts at the corners of cells and walls between them: +---+ and o---o."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from math import gcd

import numpy as np

from xlmaze.errors import FileError
from xlmaze.hosts.text.drawing import Drawing, as_page, placed
from xlmaze.model.arrays import Ints

_PLAIN = str.maketrans(
    dict.fromkeys("┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬╴╵╶╷", "+")
    | dict.fromkeys("─═–—", "-")
    | dict.fromkeys("│║", "|")
    | {"\xa0": " "}
)
_POST_LINE = re.compile(r"[-| ]*[+oO][-+oO| ]*")
_IN_A_GAP = re.compile(r"(?<=[+ ])(?![oO]\b)[^\W\d_]{1,3}(?= *[+oO])\b")
_POSTS = str.maketrans("oO", "++")
_LETTERS = re.compile(r"[^\W\d_]+")
_WORD = re.compile(r"[^\W\d_]{4}")
# Far enough apart that two drawings are never read as one.
_ROWS_BETWEEN = 10
_MOST_LABELS = 99
_MOST_GAPS_PER_EDGE = 9


def find(lines: list[str]) -> list[Drawing]:
    """The drawings, one below another from A1; none if the text is not of this kind."""
    lines = [(line if line.isascii() else line.translate(_PLAIN)).rstrip() for line in lines]
    numbers = [
        n
        for n, line in enumerate(lines)
        if _POST_LINE.fullmatch(_IN_A_GAP.sub(_blank, line)) and len(line.strip()) > 2
    ]
    blocks = [numbers[:1]]
    for above, below in pairwise(numbers):
        between = lines[above + 1 : below]
        is_row = all("|" in line or (line and not _WORD.search(line)) for line in between)
        if is_row:
            blocks[-1].append(below)
        else:
            blocks.append([below])
    drawings: list[Drawing] = []
    for block in blocks:
        top = drawings[-1].area.bottom + _ROWS_BETWEEN if drawings else 1
        if len(block) > 1 and (drawing := _read(lines, block, top)):
            drawings.append(drawing)
    return drawings


def _read(lines: list[str], post_lines: list[int], top: int) -> Drawing | None:
    first = post_lines[0]
    # A cell is `tall` lines by `wide` characters, counting one of its walls each way.
    tall = gcd(*(number - first for number in post_lines))
    own = lines[first : post_lines[-1] + 1]
    own[::tall] = [_IN_A_GAP.sub(_blank, line).translate(_POSTS) for line in own[::tall]]
    page = as_page(own)
    columns = np.flatnonzero((page[::tall] == ord("+")).any(axis=0))
    if tall < 2 or len(columns) < 2 or not (page[::tall] == ord("-")).any():
        return None
    wide = int(np.gcd.reduce(columns - columns[0]))
    bars = np.argwhere(page == ord("|"))
    if wide < 2 and len(bars) < len(own) // 2:
        return None
    misaligned = bars[(bars[:, 1] - columns[0]) % wide > 0]
    if wide < 2 or len(misaligned):
        where = f"line {first + misaligned[0, 0] + 1}" if len(misaligned) else "some line"
        raise FileError(
            f"in {where}, the walls or posts are out of line with the others. Check its spaces."
        )
    page = page[:, columns[0] : columns[-1] + 1]
    height, width = len(own) // tall, page.shape[1] // wide
    area = placed(top, height, width)
    between_posts = page[::tall, 1:].reshape(height + 1, width, wide)[..., :-1]
    horizontal = (between_posts == ord("-")).any(axis=2)
    vertical = page[1::tall, ::wide] == ord("|")
    texts, ids = _cell_texts(page[:-1, :-1].reshape(height, tall, width, wide))
    drawing = Drawing(area, horizontal, vertical, texts, ids)
    labels = _words_at_gaps(drawing, lines, first, int(columns[0]), tall, wide)
    for cell, word in islice(labels, _MOST_LABELS):
        if not ids[cell]:
            ids[cell] = len(drawing.texts)
            drawing.texts.append(word)
    return drawing


def _cell_texts(cells: Ints) -> tuple[list[str], Ints]:
    """The distinct texts, and each cell's among them. The axes: row, line, column, character."""
    insides = cells[:, 1:, :, 1:].swapaxes(1, 2)
    written = (insides != ord(" ")).any(axis=(2, 3))
    length = insides.shape[2] * insides.shape[3]
    strings = insides[written].reshape(-1, length).view(f"<U{length}")
    texts, places = np.unique(strings, return_inverse=True)
    ids = np.zeros(written.shape, np.int32)
    ids[written] = places.ravel() + 1
    return ["", *map(str.strip, texts.tolist())], ids


def _blank(label: re.Match[str]) -> str:
    return " " * len(label[0])


def _words_at_gaps(
    drawing: Drawing, lines: list[str], first: int, left: int, tall: int, wide: int
) -> Iterator[tuple[tuple[int, int], str]]:
    """A word in or just outside a gap of the outer wall, with the cell that it labels."""
    height, width = drawing.area.shape
    for edge, row, outwards in ((0, 0, -1), (height, height - 1, 1)):
        number = first + edge * tall
        beyond = lines[number + outwards] if 0 <= number + outwards < len(lines) else ""
        for column in np.flatnonzero(~drawing.horizontal[edge])[:_MOST_GAPS_PER_EDGE].tolist():
            start = left + column * wide + 1
            end = start + wide - 1
            over = [m[0] for m in _LETTERS.finditer(beyond) if start < m.end() and m.start() < end]
            words = _LETTERS.findall(lines[number][start:end]) + over
            # A line of several words is a title.
            if words and (len(beyond.split()) < 3 or words[0] in lines[number]):
                yield (row, column), words[0]
    left_margin, right_margin = slice(left + 1), slice(left + width * wide, None)
    for edge, column, margin, nearest in (
        (0, 0, left_margin, -1),
        (width, width - 1, right_margin, 0),
    ):
        for row in np.flatnonzero(~drawing.vertical[:, edge]).tolist():
            if words := _LETTERS.findall(lines[first + row * tall + 1][margin]):
                yield (row, column), words[nearest]
