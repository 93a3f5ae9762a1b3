"""Walls drawn as lines of text, and the bordered cells that they stand for."""

from dataclasses import dataclass

import numpy as np

from xlmaze.errors import LimitError
from xlmaze.limits import SHEET_COLUMNS, SHEET_ROWS, check_area
from xlmaze.model.address import WHOLE_SHEET, Area
from xlmaze.model.arrays import Ints, Mask
from xlmaze.model.colors import BLACK
from xlmaze.model.sides import SIDES, pack_sides
from xlmaze.model.snapshot import BLANK, NO_FILL, RESERVED_VALUES, Fill, Line, Look, Snapshot

# A look's number is its walled sides, plus this bit if the cell is filled with #.
_SOLID = 16
_WALL = Line(3, BLACK, "thin")
_LOOKS = [
    Look(
        Fill.solid(BLACK) if code & _SOLID else NO_FILL,
        tuple(_WALL if code & side else None for side in SIDES),
    )
    for code in range(2 * _SOLID)
]


@dataclass(frozen=True, eq=False)
class Drawing:
    area: Area
    horizontal: Mask
    vertical: Mask
    texts: list[str]
    text_ids: Ints
    """For each cell, its place in `texts`. The first text is empty."""


def placed(top: int, height: int, width: int) -> Area:
    area = Area(top, 1, top + height - 1, width)
    check_area(area.size, "the drawing", "Cut out the maze.")
    if area & WHOLE_SHEET != area:
        raise LimitError(f"the drawing is past the limit of {SHEET_ROWS:,} by {SHEET_COLUMNS:,}.")
    return area


def as_page(lines: list[str]) -> Ints:
    """The code of each character, with spaces where a line falls short."""
    length = max(map(len, lines))
    check_area(len(lines) * length // 8, "the drawing", "Cut out the maze.")
    page = np.array(lines, f"<U{length}").view(np.uint32).reshape(len(lines), length)
    page[page == 0] = ord(" ")
    return page


def snapshot(title: str, drawings: list[Drawing]) -> Snapshot:
    values, keys, looks, ids = list(RESERVED_VALUES), [], [], []
    for drawing in drawings:
        is_solid = np.array([set(text) == {"#"} for text in drawing.texts])
        value_of = np.arange(len(values), len(values) + len(drawing.texts))
        value_of[is_solid] = value_of[0] = BLANK
        values += drawing.texts
        keys.append(drawing.area.keys_of(np.arange(drawing.area.size)))
        sides = pack_sides(drawing.horizontal, drawing.vertical)
        looks.append(
            (np.where(is_solid[drawing.text_ids], sides | _SOLID, sides)).astype(int).ravel()
        )
        ids.append(value_of[drawing.text_ids].ravel())
    return Snapshot(
        title, np.concatenate(keys), np.concatenate(looks), np.concatenate(ids), _LOOKS, values
    )
