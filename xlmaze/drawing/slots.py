"""Shares the rows and columns of a sheet out among the mazes of one page."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from xlmaze.drawing import lettering
from xlmaze.drawing.view import View
from xlmaze.model.address import Area, Cell

# Rows and columns between two mazes. With these, no word is within reach of the wrong maze.
_BETWEEN_ROWS, _BETWEEN_COLUMNS = 7, 6
NAME_ROW = 1


class Slot(NamedTuple):
    view: View | None
    """With its maze in place. None for a share of the last page that is left over."""
    area: Area
    """The square cells. Labels lie just outside, and the footnote below those."""
    caption_row: int
    blank_lines: int = 0
    """How many rows lie between the labels and the footnote, for what a maze spells."""

    @property
    def blank_rows(self) -> range:
        return range(self.area.bottom + 2, self.footnote_row)

    @property
    def footnote_row(self) -> int:
        return self.area.bottom + 2 + self.blank_lines


def in_place(view: View) -> Slot:
    """The maze at the addresses that it has."""
    return Slot(view, view.maze.area, view.maze.area.top - 1, len(view.blanks))


def alone(view: View, name_line: bool) -> Slot:
    """As `in_place`, but lower by the rows that a name line and a label on top need."""
    area = view.maze.area
    caption_row = area.top - 1 + int(name_line)
    has_label = any(gap.word.row < area.top for gap in lettering.gaps(view).values())
    view = _moved(view, Cell(caption_row + 1 + int(has_label), area.left))
    return Slot(view, view.maze.area, caption_row, len(view.blanks))


def table(views: Sequence[View], across: int, down: int, name_line: bool) -> list[Slot]:
    """In reading order. Each row is as high as its highest maze, and each column as wide."""
    shapes = [view.maze.area.shape for view in views]
    shapes += shapes[-1:] * (across * down - len(views))
    heights = [max(h for h, _ in shapes[n * across : (n + 1) * across]) for n in range(down)]
    widths = [max(w for _, w in shapes[n::across]) for n in range(across)]
    blank_lines = max(len(view.blanks) for view in views)
    between = _BETWEEN_ROWS + blank_lines
    tops = list(accumulate((h + between for h in heights), initial=3 + int(name_line)))
    lefts = list(accumulate((w + _BETWEEN_COLUMNS for w in widths), initial=2))
    slots = []
    for number, (height, width) in enumerate(shapes):
        row, column = divmod(number, across)
        area = Area.at(Cell(tops[row], lefts[column]), (heights[row], widths[column]))
        corner = Cell(
            area.top + (heights[row] - height) // 2, area.left + (widths[column] - width) // 2
        )
        view = _moved(views[number], corner) if number < len(views) else None
        slots.append(Slot(view, area, area.top - 2, blank_lines))
    return slots


def _moved(view: View, corner: Cell) -> View:
    if corner == view.maze.area.corner:
        return view
    return replace(view, maze=replace(view.maze, area=Area.at(corner, view.maze.area.shape)))
