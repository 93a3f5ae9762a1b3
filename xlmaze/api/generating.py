"""`generate`."""

import io
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from xlmaze import files, progress, search
from xlmaze.api.checking import PATH_OR_BOOK, checked, refuse_unused
from xlmaze.api.maze import Maze
from xlmaze.api.places import PathLike, as_path, is_live
from xlmaze.choices import (
    DIFFICULTIES,
    GENERATORS,
    PAPERS,
    STYLES,
    Difficulty,
    Generator,
    Paper,
    Style,
    choose,
    choose_if_given,
)
from xlmaze.drawing import convert, view
from xlmaze.drawing import output as formats
from xlmaze.drawing.view import View
from xlmaze.errors import LimitError, OptionError
from xlmaze.generation.recipe import Recipe, check_fits_any_shape, parse_size
from xlmaze.limits import MAX_BOOK_MAZES, MAX_TEXT_BYTES, MAX_TITLE, check_area
from xlmaze.model.address import Area
from xlmaze.model.arrays import Mask
from xlmaze.model.wall_graph import CORNER, WallGraph
from xlmaze.recognition import symbols

if TYPE_CHECKING:
    import xlwings

    from xlmaze.hosts.excel.host import ExcelHost

DEFAULT_SIZE, DEFAULT_MASKED_SIZE = (10, 10), (30, 30)
_SEED_DIGITS = 15  # all that a cell of Excel keeps


@dataclass(frozen=True)
class Generated:
    mazes: Sequence[Maze]
    seed: int
    """Gives the same mazes again. In a book, each maze has the next seed."""
    algorithm: Generator
    output: Path | None = None
    notes: Sequence[str] = ()

    def _repr_png_(self) -> bytes:
        return formats.png([maze.view for maze in self.mazes])


@checked(output=PATH_OR_BOOK)
def generate(
    output: "PathLike | xlwings.Book | xlwings.Sheet | ExcelHost | None" = None,
    *,
    size: str | int | tuple[int, int] | None = None,
    algorithm: Generator = "backtracker",
    seed: int | None = None,
    style: Style = "borders",
    loops: float = 0,
    density: float | None = None,
    difficulty: Difficulty | None = None,
    mask: PathLike | None = None,
    count: int = 1,
    answers: bool = False,
    paper: Paper | None = None,
    title: str | None = None,
    force: bool = False,
) -> Generated:
    """Make `count` mazes and write them to `output`: .xlsx, .png, .svg, .gif or .txt.

    To a book that is open in Excel they are added as new sheets. With no `output` they
    are only made in memory.
    """
    algorithm, style = choose(algorithm, GENERATORS, "algorithm"), choose(style, STYLES, "style")
    paper, path = choose_if_given(paper, PAPERS, "paper"), as_path(output)
    _check_all_used(output, answers, paper, title, force)
    paper = paper or "a4"
    difficulty = choose_if_given(difficulty, DIFFICULTIES, "difficulty")
    seed = int.from_bytes(os.urandom(4)) % 1_000_000 if seed is None else seed
    _check_numbers(seed, count, title or "")
    target = files.Target(path, as_path(mask), force) if path else None
    if target:
        target.check()
    shape, notes = _shape(size, as_path(mask), algorithm, style, count * (1 + answers))
    recipe, puzzles = Recipe(shape, algorithm, loops, density, difficulty), []
    for number in range(count):
        progress.report("Generating", number / count)
        suffix = f" {number + 1}" * (count > 1)
        maze = _styled(recipe.make(int(seed) + number), style, algorithm)
        details = (f"{len(shape)}x{shape.shape[1]}", algorithm, difficulty, f"seed {seed + number}")
        caption, footnote = f"{_heading(title)}{suffix}", ", ".join(filter(None, details))
        if path and formats.format_of(path) == ".txt" and not (title or answers or suffix):
            caption = footnote = ""  # other programs expect the drawing alone
        made = Maze(maze, f"Maze{suffix}", seed=int(seed) + number)
        puzzles.append(replace(made, caption=caption, footnote=footnote))
    generated = Generated(puzzles, seed, algorithm, path, notes)
    if target:
        with target.writing() as stream:
            _write(stream, formats.format_of(target.path), generated, answers, paper)
    elif is_live(output):
        return _added_live(output, generated, answers, paper)
    return generated


def extents(views: Mapping[str, View]) -> dict[str, Area]:
    """The cells that each page takes, with its words."""
    areas = {name: drawn.maze.area for name, drawn in views.items()}
    return {name: Area(1, 1, area.bottom + 2, area.right + 1) for name, area in areas.items()}


def _added_live(book: object, generated: Generated, answers: bool, paper: Paper) -> Generated:
    from xlmaze.hosts.excel.host import ExcelHost

    stream, host = io.BytesIO(), ExcelHost.of(book)
    views = _write(stream, ".xlsx", generated, answers, paper)
    with host.busy("making a maze"):
        titles = host.add_sheets(stream.getvalue(), extents(views))
    placed = zip(generated.mazes, titles, strict=False)
    return replace(generated, mazes=[replace(puzzle, sheet=title) for puzzle, title in placed])


def _check_all_used(
    output: object, answers: bool, paper: Paper | None, title: str | None, force: bool
) -> None:
    path = as_path(output)
    if not path:
        refuse_unused("where no file is written", force=force)
    elif formats.format_of(path) != ".xlsx":
        refuse_unused(f"on a {path.suffix} file, which has no pages", paper=paper)
    if path and formats.format_of(path) == ".gif":
        refuse_unused("on a .gif file, which shows the search", answers=answers, title=title)
    if output is None:
        refuse_unused("without an output", answers=answers, paper=paper)


def _check_numbers(seed: int, count: int, title: str) -> None:
    if not 0 <= seed < 10**_SEED_DIGITS:
        raise OptionError(f"the seed is a whole number from 0, of up to {_SEED_DIGITS} digits.")
    if not 1 <= count <= MAX_BOOK_MAZES:
        raise OptionError(f"--count is from 1 to the limit of {MAX_BOOK_MAZES:,}, not {count}.")
    if len(title) > MAX_TITLE:
        raise LimitError(f"the title is past the limit of {MAX_TITLE} characters. Shorten it.")


def _heading(title: str | None) -> str:
    """A title such as S, Exit or # is put in quotes, or it would be read as part of the maze."""
    word = symbols.symbol(title or "")
    is_sign = len(word) == 1 or symbols.label(word) or symbols.is_wall_sign(word)
    return f"“{title}”" if is_sign else title if title and word else "Maze"


def _shape(
    size: str | int | tuple[int, int] | None,
    mask: Path | None,
    algorithm: Generator,
    style: Style,
    copies: int,
) -> tuple[Mask, list[str]]:
    default = DEFAULT_MASKED_SIZE if mask else DEFAULT_SIZE
    rows, columns = default if size is None else parse_size(size)
    cells = rows * columns
    if style != "borders":
        thick = 1 if algorithm == "scatter" else 2
        cells = (thick * rows + 3 - thick) * (thick * columns + 3 - thick)
    what = f"{rows}x{columns} in {style}" + f", on {copies} sheets," * (copies > 1)
    check_area(cells * copies, what, "Use a smaller --size.")
    if not mask:
        return np.ones((rows, columns), bool), []
    from xlmaze.generation.mask import shape_of

    check_fits_any_shape(algorithm)
    shape, left_out = shape_of(files.read(mask, MAX_TEXT_BYTES), (rows, columns))
    note = f"The mask has separate pieces; the largest is used, and {left_out} cells are left out."
    return shape, [note] * bool(left_out)


def _styled(maze: WallGraph, style: Style, algorithm: Generator) -> WallGraph:
    if style == "borders":
        return maze
    if algorithm == "scatter":
        return replace(convert.walled_in(maze), walls=style)
    return convert.restyled(maze, style, CORNER)


def _write(
    stream: BinaryIO, suffix: str, generated: Generated, answers: bool, paper: Paper
) -> dict[str, View]:
    puzzles = generated.mazes
    views = {} if suffix == ".gif" else {puzzle.sheet: puzzle.view for puzzle in puzzles}
    solutions = {}
    for puzzle in puzzles if answers or suffix == ".gif" else ():
        name, blank = puzzle.sheet.replace("Maze", "Answer"), puzzle.view
        solutions[name] = solution = search.solve(blank.maze)
        if suffix == ".gif":
            drawn, caption = view.of(solution, view.SEARCHED), view.search_caption(solution)
        else:
            drawn = blank if suffix == ".xlsx" else view.of(solution, {"route"})
            caption = f"{blank.caption}: answer"
        views[name] = replace(drawn, caption=caption, footnote=blank.footnote)
    properties = {"xlmaze seed": str(generated.seed), "xlmaze algorithm": generated.algorithm}
    if suffix == ".xlsx" and answers:
        from xlmaze.api.workbooks import write_solved

        write_solved(stream, views, solutions, paper, properties)
    else:
        formats.write(stream, suffix, views, list(solutions.values()), paper, properties)
    return views
