"""Places figures and their words on a page, in its units: pixels, for a picture."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlmaze.drawing import figure
from xlmaze.drawing.view import GOAL, START, View
from xlmaze.errors import LimitError
from xlmaze.limits import MAX_PANELS
from xlmaze.model.arrays import Floats, Ints

_LARGEST_PITCH, _SMALLEST_MARKER, _SMALLEST_MARGIN = 44, 9, 20
_SMALLEST_NUMBER, _SMALLEST_CAPTION = 8, 17
_WALLS_PER_CELL = 11  # a cell is as wide as this many walls
_MARKER_SHARE, _NUMBER_SHARE, _LABEL_GROWTH = 0.76, 0.46, 1.15
# In font sizes:
_DIGIT_WIDTH, _ROOM_FOR_WORDS, _CAPTION_HEIGHT, _FOOTNOTE_HEIGHT = 0.6, 14, 2, 1.5
_BLANK_SIZE, _BLANK_HEIGHT = 1.3, 2.6


class Words(NamedTuple):
    """One line, centred on (x, y), to be set smaller than `size` if it is wider than `room`."""

    text: str
    x: int
    y: int
    size: int
    room: int


@dataclass(frozen=True)
class Panel:
    view: View
    x: int
    y: int
    """The outer top left corner of the maze."""
    pitch: float
    """From cell to cell; under 1 where several cells share a pixel."""
    caption: Words
    footnote: Words
    box: tuple[slice, slice]
    """The rows and columns of the page that are this panel's."""
    blanks: Sequence[Words] = ()

    @property
    def wall_width(self) -> int:
        """0 where cells are too small to show a thin wall."""
        return 0 if self.pitch < 2 else max(1, round(self.pitch / _WALLS_PER_CELL))

    @property
    def origin(self) -> tuple[float, float]:
        """Where the figure's (0, 0) lies: in the middle of the outer wall."""
        return self.x + self.wall_width / 2, self.y + self.wall_width / 2

    def middles(self, cells: Ints | Sequence[int]) -> Floats:
        return figure.middles(self.view, cells) * self.pitch + self.origin

    def markers(self) -> Iterator[tuple[int, float, float, int]]:
        """For each end, the shade of its square, and that square's x, y and side."""
        side = round((self.pitch - self.wall_width) * _MARKER_SHARE)
        side = max(side, _SMALLEST_MARKER, self.caption.size // 2)
        ends = self.view.ends
        for label, (x, y) in zip(ends.values(), self.middles(list(ends)).tolist(), strict=True):
            yield START if label == "S" else GOAL, x - side / 2, y - side / 2, side

    def cell_texts(self) -> tuple[list[tuple[str, int]], Ints] | None:
        """As `View.texts`, each text with its font size; None if they are too small to read."""
        room = self.pitch - self.wall_width - 2
        fitting = room / (_DIGIT_WIDTH * self.view.widest_text)
        size = int(min(self.pitch * _NUMBER_SHARE, fitting))
        if size < _SMALLEST_NUMBER and self.view.spelling:
            raise LimitError(
                "in a picture, the text to spell would be too small to read. "
                "Write a .pdf or an .xlsx file, or use a smaller --size."
            )
        if size < _SMALLEST_NUMBER:
            return None
        texts, ids = self.view.texts()
        label_size = round(size * _LABEL_GROWTH)
        return [
            (text, label_size if len(text) == 1 and text.isalpha() else size) for text in texts
        ], ids


class Page(NamedTuple):
    width: int
    height: int
    panels: list[Panel]


def arrange(views: Sequence[View], usual_side: int, largest_side: int, smallest_pitch: int) -> Page:
    """A page that is cut to fit the views, in rows of equal panels."""
    if len(views) > MAX_PANELS:
        raise LimitError(
            f"a picture has a limit of {MAX_PANELS} mazes, and these are {len(views)}. "
            "Write an .xlsx file, or choose fewer."
        )
    across = len(views) if len(views) < 4 else math.ceil(math.sqrt(len(views)))
    down = math.ceil(len(views) / across)
    rows, columns = (max(view.shades.shape[axis] for view in views) for axis in (0, 1))
    cells = max(rows * down, columns * across)
    usual_pitch = max(int(usual_side * math.sqrt(across) / cells), smallest_pitch)
    room = largest_side * 0.8 - 60 * across  # the rest is for margins and words
    pitch = _pitch(views, usual_pitch, room / cells)

    font = max(_SMALLEST_CAPTION, int(cells * pitch / 60))
    margin = max(_SMALLEST_MARGIN, font)
    above = _CAPTION_HEIGHT * font if any(view.caption for view in views) else 0
    below = _FOOTNOTE_HEIGHT * font if any(view.footnote for view in views) else 0
    for_blanks = _BLANK_HEIGHT * font * max(len(view.blanks) for view in views)
    below += for_blanks
    inner = max(math.ceil(columns * pitch), _ROOM_FOR_WORDS * font if above or below else 0)
    width, height = inner + 2 * margin, math.ceil(rows * pitch + above + below) + 2 * margin
    panels = []
    for number, view in enumerate(views):
        left, top = number % across * width, number // across * height
        middle = left + width // 2
        x, y = middle - int(view.shades.shape[1] * pitch / 2), top + margin + above
        caption = Words(view.caption, middle, top + margin + font // 2, font, inner + margin)
        foot = y + rows * pitch
        blanks = list(_blanks(view, middle, foot, font, inner + margin))
        footnote_y = int(foot + for_blanks + 1.3 * font)
        footnote = Words(view.footnote, middle, footnote_y, font * 3 // 4, inner + margin)
        box = slice(top, top + height), slice(left, left + width)
        panels.append(Panel(view, x, y, pitch, caption, footnote, box, blanks))
    return Page(across * width, down * height, panels)


def _blanks(view: View, middle: int, top: float, font: int, room: int) -> Iterator[Words]:
    for number, line in enumerate(view.blanks, 1):
        y = round(top + (number * _BLANK_HEIGHT - _BLANK_SIZE / 2) * font)
        yield Words(line, middle, y, round(font * _BLANK_SIZE), room)


def _pitch(views: Sequence[View], usual: int, largest: float) -> float:
    """Whole pixels to a cell, or whole cells to a pixel. It grows to keep numbers legible."""
    pitch: float = min(usual, _LARGEST_PITCH, largest)
    digits = [view.widest_text for view in views if view.has_cell_texts]
    legible = max(22, 6 * max(digits) + 6) if digits else 0
    if legible <= largest:
        pitch = max(pitch, legible)
    return int(pitch) if pitch >= 1 else 1 / math.ceil(1 / pitch)
