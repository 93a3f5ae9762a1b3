"""Writes views in the format that a file's name asks for."""

import io
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from xlmaze.drawing.paper import Setup
from xlmaze.drawing.view import View
from xlmaze.errors import OptionError
from xlmaze.limits import MAX_PANELS
from xlmaze.model.solution import Solution

# Each format's module in this package. It is imported, with its library, only when it is used.
FORMATS = {
    ".xlsx": "pages",
    ".pdf": "pdf",
    ".png": "raster",
    ".svg": "svg",
    ".gif": "animation",
    ".txt": "text",
}
WITH_PAGES, PICTURES = (".xlsx", ".pdf"), (".png", ".svg")


def format_of(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise OptionError(f"the output's name must end in one of: {', '.join(FORMATS)}.")
    return path.suffix.lower()


def write(
    stream: BinaryIO,
    suffix: str,
    views: Mapping[str, View],
    solutions: Sequence[Solution] = (),
    setup: Setup | None = None,
) -> None:
    """`views` is by sheet name. A GIF needs the `solutions` that they show."""
    writer = import_module(f"xlmaze.drawing.{FORMATS[suffix]}")
    if suffix == ".xlsx":
        writer.write(stream, views, setup or Setup())
    elif suffix == ".pdf":
        writer.write(stream, list(views.values()), setup or Setup())
    elif suffix == ".gif":
        writer.write(stream, list(views.values()), solutions)
    else:
        writer.write(stream, list(views.values()))


def by_number(views: Sequence[View]) -> dict[str, View]:
    """For `write`, where the format has no sheets to name."""
    return {str(number): view for number, view in enumerate(views)}


def png(views: Sequence[View]) -> bytes:
    """For notebooks, which show what `_repr_png_` gives."""
    return _in_memory(".png", views[:MAX_PANELS])


def gif(views: Sequence[View], solutions: Sequence[Solution]) -> bytes:
    """For notebooks: the searches that `views` show, as an animation."""
    return _in_memory(".gif", views, solutions)


def _in_memory(suffix: str, views: Sequence[View], solutions: Sequence[Solution] = ()) -> bytes:
    stream = io.BytesIO()
    write(stream, suffix, by_number(views), solutions)
    return stream.getvalue()
