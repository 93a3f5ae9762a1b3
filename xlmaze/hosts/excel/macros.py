"""The VBA project."""

import tempfile
import zipfile
from importlib import resources
from pathlib import Path

import pyopenvba
import xlwings


def vba_project() -> bytes:
    """xlwings' standalone project, which needs no add-in, with our macros as its module."""
    macros = (resources.files("xlmaze_templates") / "buttons.bas").read_text("ascii")
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, "built.xlsm")
        with pyopenvba.ExcelFile(
            Path(xlwings.__file__).with_name("quickstart_standalone.xlsm")
        ) as book:
            book.set_module("Module1", macros.replace("\n", "\r\n"))
            book.save(built)
        with zipfile.ZipFile(built) as archive:
            return archive.read("xl/vbaProject.bin")
