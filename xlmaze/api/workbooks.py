"""Drawn workbooks whose routes are painted as `solve` paints them, so that `clear` works there."""

from collections.abc import Iterable, Mapping
from typing import BinaryIO

from xlmaze.api.finding import ledger_of
from xlmaze.choices import Paper, Style
from xlmaze.drawing import convert, pages, view
from xlmaze.drawing.view import View
from xlmaze.hosts.base import Host, SheetEntry
from xlmaze.model.paint import Paint
from xlmaze.model.snapshot import Snapshot
from xlmaze.model.solution import Solution
from xlmaze.model.wall_graph import WallGraph
from xlmaze.painting.canvas import Canvas


class DrawnHost(Host):
    """A workbook that is yet to be written, with a page for each view by its sheet's name."""

    is_copy = True

    def __init__(
        self,
        views: Mapping[str, View],
        paper: Paper = "a4",
        properties: Mapping[str, str] | None = None,
    ) -> None:
        self._pages = {title: pages.Page(title, drawn) for title, drawn in views.items()}
        self._paper, self._properties = paper, properties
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
        pages.write_pages(stream, self._pages.values(), self._paper, self._properties, self._paints)


def write_solved(
    stream: BinaryIO,
    views: Mapping[str, View],
    solutions: Mapping[str, Solution],
    paper: Paper,
    properties: Mapping[str, str],
) -> None:
    book = DrawnHost(views, paper, properties)
    ledger = ledger_of(book)
    for sheet, solution in solutions.items():
        canvas = Canvas(book.snapshot(sheet), ledger)
        canvas.add(solution)
        book.apply(canvas.paint())
    book.write(stream)
