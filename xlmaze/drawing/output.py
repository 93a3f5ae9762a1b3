"""Writes views in the format that a file's name asks for."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import BinaryIO

from xlmaze.choices import Paper
from xlmaze.drawing.view import View
from xlmaze.errors import OptionError
from xlmaze.limits import MAX_PANELS
from xlmaze.model.solution import Solution

FORMATS = (".xlsx", ".png", ".svg", ".gif", ".txt")


def format_of(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise OptionError(f"the output's name must end in one of: {', '.join(FORMATS)}.")
    return path.suffix.lower()


def write(
    stream: BinaryIO,
    suffix: str,
    views: Mapping[str, View],
    solutions: Sequence[Solution] = (),
    paper: Paper = "a4",
    properties: Mapping[str, str] | None = None,
) -> None:
    """`views` is by sheet name. A GIF needs the `solutions` that they show.

    Each format's library is imported only when that format is written.
    """
    if suffix == ".xlsx":
        from xlmaze.drawing import pages

        pages.write(stream, views, paper, properties)
    elif suffix == ".png":
        from xlmaze.drawing import raster

        raster.write(stream, list(views.values()))
    elif suffix == ".gif":
        from xlmaze.drawing import animation

        animation.write(stream, list(views.values()), solutions)
    elif suffix == ".svg":
        from xlmaze.drawing import svg

        svg.write(stream, list(views.values()))
    else:
        from xlmaze.drawing import text

        text.write(stream, list(views.values()))


def png(views: Sequence[View]) -> bytes:
    """For notebooks, which show what `_repr_png_` gives."""
    stream = io.BytesIO()
    write(stream, ".png", {str(number): view for number, view in enumerate(views[:MAX_PANELS])})
    return stream.getvalue()


def gif(views: Sequence[View], solutions: Sequence[Solution]) -> bytes:
    """For notebooks: the searches that `views` show, as an animation."""
    stream = io.BytesIO()
    write(stream, ".gif", {str(number): view for number, view in enumerate(views)}, solutions)
    return stream.getvalue()
