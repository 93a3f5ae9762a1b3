"""New workbooks whose routes are painted as `solve` paints them, so that `clear` works there."""

import io
from collections.abc import Mapping
from typing import BinaryIO

from xlmaze.api.finding import ledger_of
from xlmaze.choices import Paper
from xlmaze.drawing import output as formats
from xlmaze.drawing.view import View
from xlmaze.hosts.xlsx.host import FileHost
from xlmaze.model.solution import Solution
from xlmaze.painting.canvas import Canvas


def drawn(
    views: Mapping[str, View], paper: Paper = "a4", properties: Mapping[str, str] | None = None
) -> FileHost:
    stream = io.BytesIO()
    formats.write(stream, ".xlsx", views, (), paper, properties)
    return FileHost(stream.getvalue())


def write_solved(
    stream: BinaryIO,
    views: Mapping[str, View],
    solutions: Mapping[str, Solution],
    paper: Paper,
    properties: Mapping[str, str],
) -> None:
    book = drawn(views, paper, properties)
    ledger = ledger_of(book)
    for sheet, solution in solutions.items():
        canvas = Canvas(book.snapshot(sheet), ledger)
        canvas.add(solution)
        book.apply(canvas.paint())
    book.write(stream)
