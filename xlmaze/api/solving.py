"""`solve`, `inspect` and `clear`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Unpack

from xlmaze.api import workbooks
from xlmaze.api.checking import checked
from xlmaze.api.drawing import sheet_name
from xlmaze.api.finding import Finder, ReadingOptions, ledger_of, select_sheets
from xlmaze.api.places import PathLike, as_path
from xlmaze.api.results import Cleared, MazeResult, Report
from xlmaze.api.sources import Destination, Source, opened
from xlmaze.choices import SEARCHES, Search, Style, choose_if_given
from xlmaze.drawing import convert, view
from xlmaze.errors import OptionError
from xlmaze.hosts.base import Host
from xlmaze.hosts.text.host import TextHost
from xlmaze.model import colors
from xlmaze.painting.canvas import Canvas
from xlmaze.painting.record import names_by_record
from xlmaze.recognition.survey import Found


@checked()
def solve(
    source: Source,
    output: PathLike | None = None,
    *,
    in_place: bool = False,
    force: bool = False,
    algorithm: Search | None = None,
    color: str | None = None,
    **options: Unpack[ReadingOptions],
) -> Report:
    """Find every maze in `source` and paint its route.

    A file is written to `output`, by default NAME.solved.xlsx, unless no maze has a route.
    A sheet is painted in place. Raises `NoMazeError` if there is no maze.
    """
    finder = Finder(**options)
    algorithm = choose_if_given(algorithm, SEARCHES, "search")
    color = None if color is None else colors.parse(color)
    destination = Destination(source, output, in_place, force)
    with opened(source, options.get("sheet")) as reader:
        destination.check(reader)
        if isinstance(reader, TextHost):
            host, sheets = _as_workbook(finder, reader)
        else:
            host, sheets = reader, finder.mazes(reader)
        results, stale = [], 0
        for canvas, mazes in sheets:
            stale += sum(canvas.erase(canvas.routes_of(found.maze)) for found in mazes)
            results += [_painted(canvas, found, algorithm, color) for found in mazes]
            if paint := canvas.paint():
                host.apply(paint)
    if any(result.solved for result in results):
        return finder.report(results, output=destination.save(host, "solved"))
    note = "The file still shows an earlier route; `xlmaze clear` takes it out."
    return finder.report(results, *[note] * bool(stale and as_path(source)))


@checked()
def inspect(
    source: Source, *, algorithm: Search | None = None, **options: Unpack[ReadingOptions]
) -> Report:
    """Find and solve every maze in `source`, and change nothing."""
    finder = Finder(**options)
    algorithm = choose_if_given(algorithm, SEARCHES, "search")
    with opened(source, options.get("sheet")) as host:
        sheets = finder.mazes(host)
        results = [
            MazeResult.searched(c.unpainted.sheet, f, algorithm)
            for c, mazes in sheets
            for f in mazes
        ]
    return finder.report(results)


@checked()
def clear(
    source: Source,
    output: PathLike | None = None,
    *,
    in_place: bool = False,
    force: bool = False,
    sheet: str | None = None,
) -> Cleared:
    """Give the cells of every painted route their earlier fills back.

    A file is written to `output`, by default NAME.cleared.xlsx. If there is no route to clear,
    one is written only where `output` is given. A sheet is cleared in place.
    """
    destination = Destination(source, output, in_place, force)
    with opened(source, sheet) as host:
        if isinstance(host, TextHost):
            raise OptionError("a text file has no fills to clear. Name the solved workbook.")
        destination.check(host)
        ledger, routes, cells, paints = ledger_of(host), 0, 0, []
        for entry in select_sheets(host, sheet):
            if names_by_record(entry.names) or (
                entry.visible and ledger.may_have_copies(entry.title)
            ):
                canvas = Canvas(host.snapshot(entry.title), ledger)
                routes += len(canvas.routes)
                cells += canvas.erase(canvas.routes)
                paints.append(canvas.paint())
        for paint in filter(None, paints):  # only now, so that a doubt on any sheet changes none
            host.apply(paint)
    return Cleared(routes, cells, destination.save(host, "cleared") if routes or output else None)


def _painted(
    canvas: Canvas, found: Found, algorithm: Search | None, color: str | None
) -> MazeResult:
    result = MazeResult.searched(canvas.unpainted.sheet, found, algorithm)
    if not result.solved:
        return result
    used, notes = canvas.add(result._solution, color), list(result.notes)
    if not color and used != colors.YELLOW:
        notes.append(f"The route is {colors.name(used)}, because the maze already uses yellow.")
    return replace(result, color=used, notes=notes)


def _as_workbook(
    finder: Finder, text: TextHost
) -> tuple[Host, Iterator[tuple[Canvas, list[Found]]]]:
    """The mazes of a text, drawn at the same addresses on a new sheet each."""
    mazes = [found for _, on_sheet in finder.mazes(text) for found in on_sheet]
    sheets = {sheet_name(number): found for number, found in enumerate(mazes)}
    views = {}
    for name, found in sheets.items():
        style: Style = "borders" if found.maze.walls == "borders" else "fills"
        views[name] = view.bare(convert.restyled(found.maze, style, found.maze.area.corner))
    book = workbooks.drawn(views)
    return book, (
        (Canvas(book.snapshot(name), ledger_of(book)), [found]) for name, found in sheets.items()
    )
