"""Puts generated mazes where they were asked for, with their answers."""

import io
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from xlmaze import files, search
from xlmaze.api.checking import refuse_unused
from xlmaze.api.maze import Maze
from xlmaze.api.places import PathLike, as_path, is_live
from xlmaze.drawing import output as formats
from xlmaze.drawing import view
from xlmaze.drawing.paper import PER_PAGE, Paper, Setup
from xlmaze.drawing.view import View
from xlmaze.errors import OptionError
from xlmaze.limits import MAX_TEXT_BYTES
from xlmaze.model.address import Area


def page_setup(
    suffix: str,
    paper: str | None,
    per_page: int | None = None,
    name_line: bool = False,
    font: PathLike | None = None,
) -> Setup:
    where = f"on a {suffix} file" if suffix else "without an output"
    if suffix not in formats.WITH_PAGES:
        refuse_unused(where, paper=paper, per_page=per_page, name_line=name_line)
    if suffix != ".pdf":
        refuse_unused(where, font=font)
    if per_page is not None and per_page not in PER_PAGE:
        raise OptionError(f"--per-page is 1, 2, 4 or 6, not {per_page}.")
    font_file = as_path(font)
    font_bytes = files.read(font_file, MAX_TEXT_BYTES) if font_file else None
    return Setup(Paper.parse("a4" if paper is None else paper), per_page, name_line, font_bytes)


class Press:
    """Refuses an output that cannot be written as soon as it is made, before any maze is."""

    def __init__(self, output: object, picture: Path | None, answers: bool, force: bool) -> None:
        self._output, self._answers, path = output, answers, as_path(output)
        self.suffix = formats.format_of(path) if path else ""
        if is_live(output):
            self.suffix = ".xlsx"
        self.answers_output = None
        if path and answers and self.suffix in formats.PICTURES:
            self.answers_output = path.with_suffix(f".answers{path.suffix}")
        if not path:
            refuse_unused("where no file is written", force=force)
        paths = filter(None, (path, self.answers_output))
        self._targets = [files.Target(each, picture, force) for each in paths]
        for target in self._targets:
            target.check()

    def check_used(self, title: str | None, labels: object, play: bool) -> None:
        if self.suffix != ".xlsx":
            refuse_unused("except in a workbook", play=play)
        elif is_live(self._output):
            refuse_unused("in a book that is open in Excel", play=play)
        if self.suffix == ".gif":
            why = "on a .gif file, which shows the search"
            refuse_unused(why, answers=self._answers, title=title, labels=labels)
        elif self.suffix == ".txt":
            refuse_unused("on a .txt file, whose ends are S and G", labels=labels)
        elif not self.suffix:
            refuse_unused("without an output", answers=self._answers)

    def write(self, mazes: list[Maze], setup: Setup) -> list[Maze]:
        """Gives the mazes as they lie in the output."""
        if self.suffix in (".gif", ".txt"):
            refuse_unused(f"on a {self.suffix} file", spell=mazes[0].spelling is not None)
        if is_live(self._output):
            return self._add_live(mazes, setup)
        with ExitStack() as stack:
            streams = [stack.enter_context(target.writing()) for target in self._targets]
            if self.suffix == ".xlsx":
                return self._workbook(streams[0], mazes, setup)[0]
            if self.suffix == ".gif":
                _write_searches(streams[0], mazes)
            elif streams:
                self._write_drawings(streams, mazes, setup)
        return mazes

    def _answers_to(self, puzzles: Sequence[View]) -> list[View]:
        return [view.answer_to(each) for each in (puzzles if self._answers else ())]

    def _workbook(
        self, stream: BinaryIO, mazes: list[Maze], setup: Setup
    ) -> tuple[list[Maze], dict[str, Area]]:
        from xlmaze.api.workbooks import write_book

        puzzles = [maze.view for maze in mazes]
        written = write_book(stream, puzzles, self._answers_to(puzzles), setup)
        placed = zip(mazes, written.puzzles, strict=True)
        return [
            replace(maze, sheet=at, graph=graph) for maze, (at, graph) in placed
        ], written.extents

    def _add_live(self, mazes: list[Maze], setup: Setup) -> list[Maze]:
        from xlmaze.hosts.excel.host import ExcelHost

        stream, host = io.BytesIO(), ExcelHost.of(self._output)
        mazes, extents = self._workbook(stream, mazes, setup)
        with host.busy("making a maze"):
            titles = dict(zip(extents, host.add_sheets(stream.getvalue(), extents), strict=True))
        return [replace(maze, sheet=titles[maze.sheet]) for maze in mazes]

    def _write_drawings(self, streams: list[BinaryIO], mazes: list[Maze], setup: Setup) -> None:
        puzzles = [maze.view for maze in mazes]
        if self.suffix != ".pdf":
            puzzles = [view.with_key(puzzle) for puzzle in puzzles]
        answers = self._answers_to(puzzles)
        if self.suffix != ".pdf":
            answers = [view.with_trail_filled(answer) for answer in answers]
        parts = [puzzles, answers] if self.answers_output else [puzzles + answers]
        for stream, views in zip(streams, parts, strict=True):
            formats.write(stream, self.suffix, formats.by_number(views), setup=setup)


def _write_searches(stream: BinaryIO, mazes: Sequence[Maze]) -> None:
    solutions = [search.solve(maze.graph) for maze in mazes]
    views = [
        replace(
            view.of(each, view.SEARCHED), caption=view.search_caption(each), footnote=maze.footnote
        )
        for each, maze in zip(solutions, mazes, strict=True)
    ]
    formats.write(stream, ".gif", formats.by_number(views), solutions)
