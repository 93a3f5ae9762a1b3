"""Pages that mark a player's route, with formulas that know the walls but not the answer.

Where there are no loops, the marked cells are exactly the route if the start is marked, each
marked end opens to one marked cell, and every other marked cell opens to two.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from xlmaze.drawing import lettering
from xlmaze.drawing.lettering import Text
from xlmaze.drawing.pages import INK, Page
from xlmaze.drawing.paper import Paper
from xlmaze.drawing.slots import Slot
from xlmaze.drawing.view import View
from xlmaze.errors import LimitError, OptionError
from xlmaze.model.address import WHOLE_SHEET, Area, Cell
from xlmaze.model.arrays import Ints
from xlmaze.model.paint import name_formula, rectangles
from xlmaze.model.sides import MOVES
from xlmaze.model.snapshot import POINTS_PER_PIXEL, RESERVED_VALUES, Font, Look, Name, Snapshot
from xlmaze.model.wall_graph import WallGraph
from xlmaze.spreadsheetml.book import Book

SOLVED = "Solved"
INSTRUCTION = "Type any character in each cell of the route"
_TRAIL = {"bg_color": "#BFE3FA"}
_ON_WALL = {"font_color": "#FFFFFF"}
_WAITING = {"bg_color": "#EAF4FD"}
_WON = {"bg_color": "#15803D", "font_color": "#FFFFFF"}
_STATUS_POINTS = 16
_STATUS_HEIGHT = 1.8  # times that of its letters
# In pixels. Over a wider maze, the status stays at the left, where the window opens.
_WIDEST_STATUS = 800
# A cell's code is its open sides, plus this for each marked neighbour that it needs.
_PER_NEIGHBOR = 16
_CODES = 3 * _PER_NEIGHBOR


class _Game(NamedTuple):
    maze: WallGraph
    status: Area
    """The row of cells across which its first one says whether the maze is solved."""


class PlayPage(Page):
    """Each maze has a line above its caption that says what to do, and then "Solved"."""

    def __init__(
        self, title: str, shares: Sequence[Slot], paper: Paper, name_line: bool = False
    ) -> None:
        shares = [_lowered(slot) for slot in shares]
        super().__init__(title, shares, paper, name_line)
        self._games: list[_Game] = []
        for slot, view in zip(shares, self.views, strict=False):
            _check_playable(view)
            self._add_status(slot, view.maze)
            self._name_ends(view.maze, len(self._games))

    def set_up(self, book: Book, sheet: Any) -> None:
        super().set_up(book, sheet)
        sheet.print_area(str(self.extent))
        walls = _walls(f"Walls of {sheet.name}", [game.maze for game in self._games])
        book.add_hidden_sheet(walls)
        for maze, status in self._games:
            book.set_formula(sheet, status.corner, _status_formula(maze, walls.sheet))
            is_solved = f'{Area.at(status.corner).absolute()}="{SOLVED}"'
            book.add_rule(sheet, [status], is_solved, _WON)
            book.add_rule(sheet, [status], f"NOT({is_solved})", _WAITING)
            for areas, style in _mark_styles(maze):
                book.add_rule(sheet, areas, _is_marked(areas[0].corner), style)
        maze, status = self._games[0]
        if len(self._games) == 1:
            sheet.freeze_panes(status.top, 0)
        row, column = maze.area.cell(maze.start)
        sheet.set_selection(row - 1, column - 1, row - 1, column - 1)

    def _add_status(self, slot: Slot, maze: WallGraph) -> None:
        heights = dict(self.snapshot.row_heights)
        cell, row = heights[maze.area.top], slot.caption_row - 1
        columns = min(slot.area.shape[1], int(_WIDEST_STATUS // cell))
        status = Area.at(Cell(row, slot.area.left), (1, columns))
        font = Font(_STATUS_POINTS, INK, bold=True, is_heading=True)
        font = lettering.fitted(font, INSTRUCTION, columns * cell)
        heights[row] = round(_STATUS_HEIGHT * _STATUS_POINTS / POINTS_PER_PIXEL)
        sheet = lettering.written(self.snapshot, [Text(status, INSTRUCTION, font)])
        self.snapshot = replace(sheet, row_heights=heights)
        self._games.append(_Game(maze, status))

    def _name_ends(self, maze: WallGraph, place: int) -> None:
        """So that `solve` knows them, though the player types over S or marks the route with G."""
        suffix, names = f"_{place}" if place > 1 else "", dict(self.snapshot.names)
        for word, index in (("start", maze.start), ("goal", maze.goals[0])):
            cell = Area.at(maze.area.cell(index))
            names[word + suffix] = Name(name_formula(self.snapshot.sheet, cell), cell)
        self.snapshot = replace(self.snapshot, names=names)


def _check_playable(view: View) -> None:
    maze, layout = view.maze, view.maze.layout
    if maze.walls == "values":
        raise OptionError(
            "--play needs empty cells to type in, and --style values fills them. "
            "Use borders or fills."
        )
    texts, _ = view.texts()
    if set(texts) - {"", "S", "G"}:
        raise OptionError("--play needs empty cells to type in, so it cannot go with --spell.")
    passages = int(layout.degrees.sum()) // 2
    if passages > np.count_nonzero(layout.floor) - np.count_nonzero(layout.part_sizes):
        raise OptionError(
            "--play needs a maze with only one route. Leave out --loops, and use any algorithm "
            "but scatter."
        )
    if maze.area.grown(1) & WHOLE_SHEET != maze.area.grown(1):
        raise LimitError("--play needs a free column beside the maze. Use a smaller --size.")


def _shifted(area: Area, down: int, across: int = 0) -> Area:
    return Area.at(Cell(area.top + down, area.left + across), area.shape)


def _lowered(slot: Slot) -> Slot:
    """By a row, which the status takes."""
    view = slot.view
    if view:
        view = replace(view, maze=replace(view.maze, area=_shifted(view.maze.area, 1)))
    return slot._replace(view=view, area=_shifted(slot.area, 1), caption_row=slot.caption_row + 1)


def _mark_styles(maze: WallGraph) -> list[tuple[list[Area], dict[str, str]]]:
    """The cells of each rule, and how it shows a mark. A filled wall must keep its colour."""
    layout = maze.layout
    if not layout.solid.any():
        return [([maze.area], _TRAIL)]
    rules = []
    for cells, style in ((layout.floor, _TRAIL), (layout.solid, _ON_WALL)):
        for number, row in enumerate(cells):
            if row.any():
                keys = maze.area.keys_of(np.flatnonzero(row) + number * len(row))
                rules.append((list(rectangles(keys)), style))
    return rules


def _codes(maze: WallGraph) -> Ints:
    """0 outside the outline. A filled wall has no open side, so a mark on it is always wrong."""
    needed = np.where(maze.layout.floor | maze.layout.solid, 2, 0)
    needed.flat[[maze.start, *maze.goals]] = 1
    codes: Ints = maze.layout.sides + _PER_NEIGHBOR * needed
    return codes.ravel()


def _walls(title: str, mazes: Sequence[WallGraph]) -> Snapshot:
    """The code of each cell, at that cell's own address."""
    keys = np.concatenate([maze.area.keys_of(np.arange(maze.area.size)) for maze in mazes])
    codes, order = np.concatenate([_codes(maze) for maze in mazes]), np.argsort(keys, kind="stable")
    return Snapshot(
        sheet=title,
        keys=keys[order],
        look_ids=np.zeros(len(keys), np.int32),
        value_ids=codes[order] + len(RESERVED_VALUES),
        looks=[Look()],
        values=[*RESERVED_VALUES, *map(str, range(_CODES))],
    )


def _is_marked(cells: Area | Cell) -> str:
    """A space is no mark: it cannot be seen, and people type one to rub a cell out."""
    return f"(LEN(TRIM({cells}))>0)"


def _status_formula(maze: WallGraph, walls_sheet: str) -> str:
    area = maze.area
    codes = name_formula(walls_sheet, area)
    joined = "+".join(
        f"MOD(INT({codes}/{side}),2)*{_is_marked(_shifted(area, *move))}"
        for side, move in MOVES.items()
    )
    needed = f"INT({codes}/{_PER_NEIGHBOR})"
    faults = f"SUMPRODUCT({_is_marked(area)}*({codes}>0)*({joined}<>{needed}))"
    is_solved = f"AND({_is_marked(area.cell(maze.start))},{faults}=0)"
    return f'IF(IFERROR({is_solved},FALSE),"{SOLVED}","{INSTRUCTION}")'
