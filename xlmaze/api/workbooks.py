"""Drawn workbooks whose routes are painted as `solve` paints them, so that `clear` works there."""

from collections.abc import Iterable, Mapping, Sequence
from typing import BinaryIO, NamedTuple

from xlmaze import search
from xlmaze.api.finding import ledger_of
from xlmaze.choices import Style
from xlmaze.drawing import convert, pages, view
from xlmaze.drawing.paper import Setup
from xlmaze.drawing.view import View
from xlmaze.hosts.base import Host, SheetEntry
from xlmaze.model.address import Area
from xlmaze.model.paint import Paint
from xlmaze.model.snapshot import Snapshot
from xlmaze.model.wall_graph import WallGraph
from xlmaze.painting.canvas import Canvas


class DrawnHost(Host):
    """A workbook that is yet to be written, with a page for each view by its sheet's name."""

    is_copy = True

    def __init__(
        self,
        views: Mapping[str, View],
        setup: Setup | None = None,
    ) -> None:
        self._pages = {title: pages.Page(title, drawn) for title, drawn in views.items()}
        self._setup = setup or Setup()
        self._paints: list[Paint] = []

    @classmethod
    def in_place_of(cls, mazes: Iterable[WallGraph]) -> "DrawnHost":
        """The mazes of a text, each at its own addresses on a sheet of its own."""
        views = {}
        for number, maze in enumerate(mazes, 1):
            title = f"Maze {number}" if number > 1 else "Maze"
            style: Style = "borders" if maze.walls == "borders" else "fills"
            views[title] = view.bare(convert.restyled(maze, style, maze.area.corner))
        return cls(views)

    def sheets(self) -> list[SheetEntry]:
        return [SheetEntry(title, True, page.snapshot.names) for title, page in self._pages.items()]

    def snapshot(self, title: str) -> Snapshot:
        return self._pages[title].snapshot

    def apply(self, paint: Paint) -> None:
        self._paints.append(paint)

    def write(self, stream: BinaryIO) -> None:
        pages.write_pages(stream, self._pages.values(), self._setup, self._paints)


class Written(NamedTuple):
    puzzles: list[tuple[str, WallGraph]]
    """The sheet of each, and the maze at its place there."""
    extents: dict[str, Area]
    """The cells that each sheet takes."""


def write_book(
    stream: BinaryIO, puzzles: Sequence[View], answers: Sequence[View], setup: Setup
) -> Written:
    def named(word: str, views: Sequence[View]) -> dict[str, View]:
        return {f"{word} {n}" if len(views) > 1 else word: v for n, v in enumerate(views, 1)}

    in_front, at_back = named("Maze", puzzles), named("Answer", answers)
    book = DrawnHost(in_front | at_back, setup)
    ledger = ledger_of(book)
    for sheet, answer in at_back.items():
        canvas = Canvas(book.snapshot(sheet), ledger)
        canvas.add(search.solve(answer.maze))
        book.apply(canvas.paint())
    book.write(stream)
    placed = [(sheet, puzzle.maze) for sheet, puzzle in in_front.items()]
    return Written(placed, extents(in_front | at_back))


def extents(views: Mapping[str, View]) -> dict[str, Area]:
    """The cells that each page takes, with its words."""
    areas = {name: drawn.maze.area for name, drawn in views.items()}
    return {name: Area(1, 1, area.bottom + 2, area.right + 1) for name, area in areas.items()}
