"""`generate`."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from xlmaze.api import spelling
from xlmaze.api.checking import PATH_OR_BOOK, checked
from xlmaze.api.maze import Maze
from xlmaze.api.places import PathLike, as_path
from xlmaze.api.press import Press, page_setup
from xlmaze.choices import ENDS, GENERATORS, STYLES, Ends, Generator, Style, choose
from xlmaze.drawing import convert
from xlmaze.drawing import output as formats
from xlmaze.errors import LimitError, OptionError
from xlmaze.generation import books, grading
from xlmaze.generation.grading import Size
from xlmaze.generation.recipe import Recipe, check_fits_any_shape
from xlmaze.limits import MAX_BOOK_MAZES, MAX_LABEL, MAX_TITLE, check_area
from xlmaze.model.arrays import Mask
from xlmaze.model.wall_graph import CORNER, WallGraph
from xlmaze.recognition.regions import symbols

if TYPE_CHECKING:
    import xlwings

    from xlmaze.generation.pictures import Picture
    from xlmaze.hosts.excel.host import ExcelHost

DEFAULT_SIZE, DEFAULT_MASKED_SIZE = (10, 10), (30, 30)
_SEED_DIGITS = 15  # all that a cell of Excel keeps


@dataclass(frozen=True)
class Generated:
    mazes: Sequence[Maze]
    seed: int
    """Gives the same mazes again. In a book, each maze also has a seed of its own."""
    algorithm: Generator
    output: Path | None = None
    notes: Sequence[str] = ()
    answers_output: Path | None = None
    """The picture of the answers, where the output is a picture."""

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
    difficulty: str | None = None,
    ends: Ends = "corners",
    labels: str | Sequence[str] | None = None,
    mask: PathLike | None = None,
    reveal: PathLike | None = None,
    spell: str | None = None,
    play: bool = False,
    count: int = 1,
    answers: bool = False,
    paper: str | None = None,
    per_page: int | None = None,
    name_line: bool = False,
    title: str | None = None,
    caption: bool = True,
    font: PathLike | None = None,
    force: bool = False,
) -> Generated:
    """Make `count` mazes and write them to `output`: .xlsx, .pdf, .png, .svg, .gif or .txt.

    To a book that is open in Excel they are added as new sheets. With no `output` they
    are only made in memory.
    """
    algorithm, style = choose(algorithm, GENERATORS, "algorithm"), choose(style, STYLES, "style")
    ends, end_words = choose(ends, ENDS, "place for the ends"), _end_words(labels)
    seed = int.from_bytes(os.urandom(4)) % 1_000_000 if seed is None else int(seed)
    _check_numbers(seed, count, title or "")
    if mask and reveal:
        raise OptionError("--reveal needs a whole rectangle, so it cannot follow a --mask.")
    press = Press(output, _picture_file(mask or reveal), answers, force)
    press.check_used(title=title, labels=labels, play=play)
    properties = {"xlmaze seed": str(seed), "xlmaze algorithm": algorithm}
    setup = page_setup(press.suffix, paper, per_page, name_line, font)
    setup = replace(setup, properties=properties, play=play)
    outline, hidden = _picture(mask), _picture(reveal)
    sizes = grading.sizes(_default_size(outline, hidden, ends) if size is None else size, count)
    _check_cells(sizes, algorithm, style, copies=1 + answers)
    shapes = _shapes(sizes, outline, algorithm)
    recipes = [
        Recipe(shapes[each], algorithm, loops, density, level, ends, hidden)
        for each, level in zip(sizes, grading.difficulties(difficulty, count), strict=True)
    ]
    # Other programs expect a text to hold the drawing alone.
    is_bare = press.suffix == ".txt" and not (title or answers or count > 1)
    mazes = []
    for number, (graph, own_seed) in enumerate(books.made(recipes, seed)):
        place = f" {number + 1}" if count > 1 else ""
        made = Maze(_styled(graph, style, algorithm), f"Maze{place}", seed=own_seed)
        footnote = _details(recipes[number], own_seed) if caption else ""
        worded = replace(made, caption=_heading(title) + place, footnote=footnote)
        mazes.append(made if is_bare else replace(worded, end_words=end_words))
    if spell is not None:
        mazes = [spelling.spelled(maze, spell) for maze in mazes]
    mazes = press.write(mazes, setup)
    return Generated(mazes, seed, algorithm, as_path(output), answers_output=press.answers_output)


def _details(recipe: Recipe, seed: int) -> str:
    """All that makes the same maze again."""
    size = "x".join(map(str, recipe.shape.shape))
    ends = "" if recipe.ends == "corners" else f"{recipe.ends} ends"
    return ", ".join(
        filter(None, (size, recipe.algorithm, recipe.difficulty, ends, f"seed {seed}"))
    )


def _end_words(labels: str | Sequence[str] | None) -> tuple[str, str]:
    if labels is None:
        return "S", "G"
    given = re.split("[,，、]", labels) if isinstance(labels, str) else labels
    words = [" ".join(word.split()) for word in given]
    if len(words) != 2 or not all(words) or words[0] == words[1]:
        raise OptionError("--labels takes two different words, such as Mouse,Cheese.")
    if max(map(len, words)) > MAX_LABEL:
        raise LimitError(f"a label is past the limit of {MAX_LABEL} characters. Shorten it.")
    return words[0], words[1]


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


def _check_cells(sizes: Sequence[Size], algorithm: Generator, style: Style, copies: int) -> None:
    def cells(lines: int) -> int:
        if style == "borders":
            return lines
        return lines + 2 if algorithm == "scatter" else 2 * lines + 1

    total = copies * sum(cells(rows) * cells(columns) for rows, columns in sizes)
    sheets = copies * len(sizes)
    what = "{}x{} in {}".format(*max(sizes), style) + (
        f", on {sheets} sheets," if sheets > 1 else ""
    )
    check_area(total, what, "Use a smaller --size.")


def _picture(source: PathLike | None) -> "Picture | None":
    if source is None:
        return None
    from xlmaze.generation.pictures import Picture

    return Picture.load(source)


def _default_size(outline: "Picture | None", hidden: "Picture | None", ends: Ends) -> Size:
    if hidden:
        from xlmaze.generation.reveal import suitable_size

        return suitable_size(hidden, ends)
    if not outline:
        return DEFAULT_SIZE
    usual = DEFAULT_MASKED_SIZE
    if outline.shows_at(usual) or outline.whole_as_drawn(usual) is not None:
        return usual
    return outline.size_that_shows(usual) or usual


def _picture_file(source: PathLike | None) -> Path | None:
    """A shape or a text is no file, so the output cannot overwrite it."""
    return Path(source) if source and os.path.lexists(source) else None


def _shapes(
    sizes: Sequence[Size], outline: "Picture | None", algorithm: Generator
) -> dict[Size, Mask]:
    if not outline:
        return {size: np.ones(size, bool) for size in set(sizes)}
    from xlmaze.generation.mask import shape_of

    check_fits_any_shape(algorithm)
    return {size: shape_of(outline, size) for size in dict.fromkeys(sizes)}


def _styled(maze: WallGraph, style: Style, algorithm: Generator) -> WallGraph:
    if style == "borders":
        return maze
    if algorithm == "scatter":
        return replace(convert.walled_in(maze), walls=style)
    return convert.restyled(maze, style, CORNER)
