"""Words on a sheet, around its mazes: headings, and the marks of the ends."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from xlmaze.drawing import cellgrid
from xlmaze.drawing.view import View
from xlmaze.model.address import WHOLE_SHEET, Area, Cell
from xlmaze.model.paint import name_formula
from xlmaze.model.sides import DOWN, LEFT, MOVES, OPPOSITE, RIGHT, UP
from xlmaze.model.snapshot import BLANK, POINTS_PER_PIXEL, RESERVED_VALUES, Font, Name, Snapshot

# A cell must hold something for its format to show a sign. This is read as nothing.
SPACE = " "
_PLAIN_WORDS = ("S", "G")
_ARROWS = {UP: "↑", RIGHT: "→", DOWN: "↓", LEFT: "←"}
_STARS = {"S": "●", "G": "★"}
_SMALLEST_POINTS = 6
_SHORT_WORD = 2  # letters
# Pixels that an average letter takes for each point of its size, in a wide bold font.
POINT_WIDTH = 0.95
# The height of a mark in a cell, as a share of the cell's.
_MARK_SHARE = 0.75


class Text(NamedTuple):
    area: Area
    """One cell, or a row of them that the text is centred across."""
    value: str
    font: Font


def width(text: str) -> int:
    """In letters."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def fitted(font: Font, text: str, pixels: float) -> Font:
    """`font`, made smaller if the text would be wider than that."""
    points = min(font.points, pixels / (POINT_WIDTH * max(1, width(text))))
    return font._replace(points=max(_SMALLEST_POINTS, round(points)))


class Gap(NamedTuple):
    side: int
    outer: Cell
    """The cell just outside it."""
    word: Cell
    """The same; but at a corner a long word stands above or below that, to leave the maze room."""


def gaps(view: View) -> dict[str, Gap]:
    """For "S" and "G", if it has one."""
    found, area = {}, view.maze.area
    is_long = max(map(width, view.end_words)) > _SHORT_WORD
    for (index, label), side in view.maze.doorways().items():
        inner, (down, across) = area.cell(index), MOVES[side]
        word = outer = Cell(inner.row + down, inner.column + across)
        if is_long and across and not area.holds(outer):
            wall = int(view.maze.walls != "borders")  # its thickness, in cells
            beyond = {area.bottom - wall: area.bottom + 1, area.top + wall: area.top - 1}
            word = outer._replace(row=beyond.get(outer.row, outer.row))
        if WHOLE_SHEET.holds(word) and (label == "S" or len(view.maze.goals) == 1):
            found[label] = Gap(side, outer, word)
    return found


class EndMarks:
    """How a maze shows its ends: a word and an arrow at a gap, else a mark in the cell."""

    def __init__(self, view: View, pixels: int, font: Font, room: float) -> None:
        """`font` is for words outside the maze, which have `room` pixels beside it."""
        self._view, self._pixels, self._font, self._room = view, pixels, font, room
        self._is_plain = view.end_words == _PLAIN_WORDS
        self.texts: list[Text] = []
        self.key: list[str] = []
        """What each sign that stands for a word means."""
        self._mark("S", view.end_words[0], view.maze.start)
        for goal in view.maze.goals:
            self._mark("G", view.end_words[1], goal)

    def names(self, title: str, place: int) -> dict[str, Name]:
        """Words of the user's own do not say which end is which, so defined names do.

        They also tell the ends from an S or a G that is spelled.
        """
        if self._is_plain and not self._view.spelling:
            return {}
        maze, suffix = self._view.maze, f"_{place}" if place > 1 else ""
        ends = {f"start{suffix}": maze.start, f"goal{suffix}": maze.goals[0]}
        cells = {name: Area.at(maze.area.cell(index)) for name, index in ends.items()}
        return {name: Name(name_formula(title, cell), cell) for name, cell in cells.items()}

    def _mark(self, label: str, word: str, index: int) -> None:
        maze = self._view.maze
        font = self._font._replace(color=cellgrid.END_COLORS[label])
        gap = gaps(self._view).get(label)
        has_room = gap is not None and not maze.area.holds(gap.outer)
        is_outside = has_room and (maze.walls == "borders" or not self._is_plain)
        if gap:
            arrow = _ARROWS[OPPOSITE[gap.side] if label == "S" else gap.side]
            if is_outside:
                self.texts.append(
                    Text(Area.at(gap.word), word, self._beside(font, word, gap, arrow))
                )
            if not is_outside or gap.word != gap.outer:
                size = font.points if has_room else self._mark_points
                alone = font._replace(points=round(size), shown=f'"{arrow}"')
                self.texts.append(Text(Area.at(gap.outer), SPACE, alone))
        inner = Area.at(maze.area.cell(index))
        if index not in self._view.labels:
            return
        if not is_outside:
            self.texts.append(Text(inner, label, self._inside(font, label, word)))
        elif maze.walls != "borders":  # the letter keeps the gap from being read as a wall
            self.texts.append(Text(inner, label, font._replace(shown=f'"{SPACE}"')))

    def _beside(self, font: Font, word: str, gap: Gap, arrow: str) -> Font:
        """The arrow is part of the format, so that the cell holds just the word."""
        if gap.word != gap.outer:
            font = fitted(font, word, self._pixels * self._view.maze.area.shape[1])
            return font._replace(align="left" if gap.side == LEFT else "right")
        if gap.side in (UP, DOWN):
            font = fitted(font, word, self._pixels * self._view.maze.area.shape[1] / 2)
            return font._replace(shown=f'@" {arrow}"')
        font = fitted(font, f"{word} {arrow}", self._room)
        if gap.side == RIGHT:
            return font._replace(shown=f'"{arrow} "@', align="left")
        return font._replace(shown=f'@" {arrow}"', align="right")

    @property
    def _mark_points(self) -> int:
        return max(1, round(self._pixels * _MARK_SHARE * POINTS_PER_PIXEL))

    def _inside(self, font: Font, label: str, word: str) -> Font:
        """The cell holds S or G, whatever it shows: a word could be taken for a wall."""
        full = font._replace(points=self._mark_points)
        if word == label:
            return full
        small = fitted(full, word, self._pixels)
        is_legible = width(word) <= _SHORT_WORD or small.points >= font.points
        if is_legible and '"' not in word:
            return small._replace(shown=f'"{word}"')
        self.key.append(f"{_STARS[label]} {word}")
        return full._replace(shown=f'"{_STARS[label]}"')


def written(sheet: Snapshot, texts: Sequence[Text]) -> Snapshot:
    """Headings are centred across cells, not merged: merged cells get in the way of editing."""
    if not texts:
        return sheet
    spans = [text.area.keys_of(np.arange(text.area.size)) for text in texts]
    sheet = sheet.with_stored(np.unique(np.concatenate(spans)))
    looks, values, text_keys = list(sheet.looks), list(sheet.values), []
    for text, keys in zip(texts, spans, strict=True):
        at = np.searchsorted(sheet.keys, keys)
        if len(at) > 1:
            at = at[sheet.value_ids[at] == BLANK]  # an S or a G outside the maze stays
        looks.append(looks[sheet.look_ids[at[0]]]._replace(font=text.font))
        sheet.look_ids[at] = len(looks) - 1
        if text.value not in values[len(RESERVED_VALUES) :]:
            values.append(text.value)
        sheet.value_ids[at[0]] = values.index(text.value, len(RESERVED_VALUES))
        text_keys.append(sheet.keys[at[0]])
    return replace(
        sheet, looks=looks, values=values, text_keys=np.union1d(sheet.text_keys, text_keys)
    )
