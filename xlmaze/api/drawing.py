"""`draw`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from xlmaze import files
from xlmaze.api.checking import TEXTS, checked
from xlmaze.api.finding import Finder, ReadingOptions
from xlmaze.api.places import PathLike, as_path
from xlmaze.api.results import MazeResult, Report
from xlmaze.api.sources import Source, opened
from xlmaze.choices import (
    LAYERS,
    SEARCHES,
    STYLES,
    Layer,
    Search,
    Style,
    choose_if_given,
    choose_several,
)
from xlmaze.drawing import convert, view
from xlmaze.drawing import output as formats
from xlmaze.drawing.view import View
from xlmaze.model.colors import YELLOW
from xlmaze.model.wall_graph import CORNER


@checked(algorithm=TEXTS)
def draw(
    source: Source,
    output: PathLike,
    *,
    show: str | Sequence[Layer] | None = None,
    algorithm: str | Sequence[Search] | None = None,
    style: Style | None = None,
    force: bool = False,
    **options: Unpack[ReadingOptions],
) -> Report:
    """Draw the mazes of `source` anew, as .xlsx, .png, .svg, .gif or .txt.

    Each maze is drawn once for each search in `algorithm`. The report is of the mazes as drawn.
    """
    finder, path = Finder(**options), as_path(output) or Path()
    layers, searches = (
        choose_several(show, LAYERS, "layer"),
        choose_several(algorithm, SEARCHES, "search"),
    )
    style = choose_if_given(style, STYLES, "style")
    suffix = formats.format_of(path)
    target = files.Target(path, as_path(source), force)
    target.check()
    if suffix == ".gif":
        layers += ["route"] if "distances" in layers else view.SEARCHED
    elif searches and not layers:
        layers += view.SEARCHED  # or the searches would look the same
    with opened(source, options.get("sheet")) as host:
        read = [(c.unpainted.sheet, found) for c, mazes in finder.mazes(host) for found in mazes]
    results, views = [], dict[str, View]()
    for title, found in read:
        maze = convert.restyled(found.maze, style or found.maze.walls, CORNER)
        for name in tuple(searches) or (None,):
            sheet = sheet_name(len(views))
            shown_on = sheet if suffix == ".xlsx" else title
            result = MazeResult.searched(shown_on, replace(found, maze=maze), name)
            views[sheet] = view.of(result._solution, layers)
            if "visited" in layers or len(searches) > 1 or suffix == ".gif":
                views[sheet] = replace(views[sheet], caption=view.search_caption(result._solution))
            results.append(
                replace(result, color=YELLOW if "route" in layers and result.solved else None)
            )
    with target.writing() as stream:
        formats.write(stream, suffix, views, [result._solution for result in results])
    return finder.report(results, output=path)


def sheet_name(number: int) -> str:
    return f"Maze {number + 1}" if number else "Maze"
