"""Makes a workbook with buttons."""

import io
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from xlmaze import files
from xlmaze.api import generating
from xlmaze.api.checking import checked
from xlmaze.api.live import claim, on_board
from xlmaze.api.places import PathLike, as_path
from xlmaze.drawing import buttonbook
from xlmaze.errors import FileError, OptionError
from xlmaze.hosts.xlsx.host import FileHost


@dataclass(frozen=True)
class ButtonWorkbook:
    output: Path
    notes: Sequence[str]
    """What was mended on this computer so that the buttons work, or must still be."""


@checked()
def button(output: PathLike, *, force: bool = False) -> ButtonWorkbook:
    """Write a workbook with a maze and five buttons, which start this very Python.

    A workbook that exists is never replaced, even with `force`.
    """
    from xlmaze.hosts.excel import launch, macros

    path = as_path(output) or Path()
    if path.suffix.lower() != ".xlsm":
        raise OptionError("the name must end in .xlsm, since the buttons are macros.")
    if os.path.lexists(path):
        raise FileError(
            f"{path} already exists, and `button` never replaces a workbook: its sheets and macros "
            "would be lost. Choose a new name, then copy your maze into the new workbook."
        )
    target = files.Target(path)
    target.check()
    configuration, notes = launch.prepare()
    maze, draft = on_board(generating.generate()), io.BytesIO()
    buttonbook.write(draft, maze, macros.vba_project(), configuration)
    book = FileHost(draft.getvalue())
    book.apply(claim(buttonbook.TITLE, maze, buttonbook.maze_alone(maze)))
    with target.writing() as stream:
        book.write(stream)
    return ButtonWorkbook(path, notes)
