"""Looks through the sheets of a source for mazes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypedDict, TypeVar, Unpack

from xlmaze.api.maze import Maze
from xlmaze.api.results import MazeResult, Report
from xlmaze.choices import Style
from xlmaze.errors import LimitError, NoMazeError, OptionError, XlmazeError
from xlmaze.hosts.base import Host, SheetEntry
from xlmaze.model.snapshot import Snapshot
from xlmaze.painting.canvas import Canvas
from xlmaze.painting.ledger import Ledger
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.survey import Found, survey
from xlmaze.recognition.symbols import symbol

Error = TypeVar("Error", bound=XlmazeError)


class ReadingOptions(TypedDict, total=False):
    """The options of every function that reads a maze. None is required."""

    sheet: str | None
    range: str | None
    walls: Style | None
    wall_like: str | Sequence[str] | None
    start: str | None
    goal: str | Sequence[str] | None
    weights: bool


def select_sheets(host: Host, title: str | None) -> Sequence[SheetEntry]:
    """The sheet of that name, hidden or not; with no name, all of them."""
    sheets = host.sheets()
    if title is None:
        return sheets
    exact = [entry for entry in sheets if entry.title == title]
    if found := exact or [entry for entry in sheets if symbol(entry.title) == symbol(title)]:
        return found[:1]
    titles = ", ".join(repr(entry.title) for entry in sheets)
    raise OptionError(f"there is no sheet named {title!r}. The sheets are: {titles}.")


def ledger_of(host: Host) -> Ledger:
    return Ledger({entry.title: entry.names for entry in host.all_sheets()}, host.snapshot)


class Finder:
    def __init__(self, **options: Unpack[ReadingOptions]) -> None:
        self._sheet = options.pop("sheet", None)
        self._hints = Hints.parse(**options)  # type: ignore[misc]
        self.skipped: list[XlmazeError] = []
        """Why some mazes were not read, when others were."""
        self.unread: list[LimitError] = []

    def mazes(self, host: Host) -> Iterator[tuple[Canvas, list[Maze]]]:
        """Each sheet that has mazes. Raises at the end if none has."""
        chosen = select_sheets(host, self._sheet)
        sheets = [entry for entry in chosen if entry.visible or self._sheet is not None]
        any_found, closest, doubtful = False, (0.0, ""), []
        ledger = ledger_of(host)
        for entry in sheets:
            canvas = Canvas(host.snapshot(entry.title), ledger)
            result = survey(canvas.unpainted, self._hints_for(canvas.unpainted))
            self.skipped += [_on_sheet(error, entry) for error in result.refused]
            self.unread += [_on_sheet(error, entry) for error in result.unread]
            score, lack = result.closest
            closest = max(closest, (score, lack and f" On sheet {entry.title!r}, {lack}"))
            if self._hints.area and not any(found.is_convincing for found in result.found):
                doubtful += [(canvas, result.found)] * len(result.found)
            elif result.found:
                any_found = True
                yield canvas, _as_mazes(canvas, result.found)
        if any_found:
            return
        if self.skipped:
            raise self.skipped[0]
        if not doubtful:
            raise self.unread[0] if self.unread else self._nothing_found(closest[1], chosen)
        # A range with no sheet named reads as something on every sheet: take the likeliest.
        canvas, found = max(doubtful, key=lambda sheet: sheet[1][0].score)
        yield canvas, _as_mazes(canvas, found)

    def all_mazes(self, host: Host) -> list[Maze]:
        return [maze for _, mazes in self.mazes(host) for maze in mazes]

    def report(self, results: list[MazeResult], *notes: str, output: Path | None = None) -> Report:
        unread = [f"Not searched: {error}" for error in self.unread]
        return Report(results, output, [str(error) for error in self.skipped], [*unread, *notes])

    def _hints_for(self, sheet: Snapshot) -> Hints:
        hints = self._hints
        if sheet.is_line_drawing and not hints.wall_like:
            return replace(hints, area=hints.area or sheet.extent, walls=hints.walls or "borders")
        return hints

    def _nothing_found(self, closest: str, sheets: Sequence[SheetEntry]) -> NoMazeError:
        if self._hints.area:
            return NoMazeError(
                f"no maze was found in {self._hints.area}: by these options, all of it is wall or "
                "none is. Check --wall-like against --walls."
            )
        advice = (
            "Give the maze, or an empty room, with --range. If need be, name one of its walls with "
            "--wall-like, or read its numbers as costs with --weights."
        )
        if hidden := [repr(entry.title) for entry in sheets if not entry.visible]:
            advice += f" Hidden sheets ({', '.join(hidden[:3])}) are read only with --sheet."
        if ends := " and ".join(map(str, self._hints.ends)):
            return NoMazeError(f"no maze was found that holds {ends}. {advice}")
        return NoMazeError(f"no maze was found.{closest} {advice}")


def _as_mazes(canvas: Canvas, found: Sequence[Found]) -> list[Maze]:
    title = canvas.unpainted.sheet
    return [Maze(f.maze, title, f.wall_description, f.start_reason, f.goal_reason) for f in found]


def _on_sheet(error: Error, entry: SheetEntry) -> Error:
    return type(error)(f"on sheet {entry.title!r}, {error}")
