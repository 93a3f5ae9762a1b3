"""Puts the buttons' macros into a VBA project, beside whatever it has.

They go into one module with xlwings' own code, all of which is made private there. So no name in
it can clash with one of the workbook's, even if that has an xlwings module of its own.
"""

import io
import re
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

import pyopenvba
import xlwings

from xlmaze.errors import FileError

MODULE, DICTIONARY = "XlmazeButtons", "XlmazeDictionary"
MACROS = {
    "New maze": "MazeNew",
    "Solve": "MazeSolve",
    "Animate": "MazeAnimate",
    "Distances": "MazeDistances",
    "Clear": "MazeClear",
}
USUAL_SETTINGS, OWN_SETTINGS = "xlwings.conf", "xlmaze.conf"
_WAY_ROUND = "Or copy the maze into a new workbook from `xlmaze button new.xlsm`."
SIGNED = (
    "its macros are signed, and adding any would break the signature. In the VBA editor, remove it "
    f"under Tools > Digital Signature, run this again, and sign anew. {_WAY_ROUND}"
)
_LOCKED = (
    "its VBA project is locked. In the VBA editor, remove the password under Tools > Properties > "
    f"Protection, and run this again. {_WAY_ROUND}"
)
_PROJECT_PART = "xl/vbaProject.bin"
_STANDALONE = Path(xlwings.__file__).with_name("quickstart_standalone.xlsm")
_XLWINGS_MODULES = ("xlwings", "Dictionary")
_PUBLIC = re.compile(r"^([ \t]*)(?:Public (?=Const)|(?:Public )?(?=Sub |Function |Declare ))", re.M)
# One of the macros as version 1 wrote it, in whichever module it was put.
_FIRST_MACRO = re.compile(
    r'^Sub Maze\w+\(\)\s+RunPython "import xlmaze\.buttons;.*\s+End Sub\s*', re.M
)
_CODE = re.compile(r"^(?!\s*(?:'|Attribute |Option |$))", re.M)


class Status(NamedTuple):
    has_buttons: bool
    is_current: bool
    """Whether the macros are those that this xlmaze and this xlwings would write."""
    settings_sheet: str
    uses_xlwings: bool = False
    """Whether the workbook's own macros run Python too."""


def status(project: bytes | None) -> Status:
    if project is None:
        return Status(False, False, USUAL_SETTINGS)
    with _opened(project) as book:
        modules = _sources(book)
    own, ours = _own_sources(modules), modules.get(MODULE, "")
    sheet = OWN_SETTINGS if 'PROJECT_NAME As String = "xlmaze"' in ours else USUAL_SETTINGS
    has_buttons = any("import xlmaze.buttons" in source for source in modules.values())
    is_current = ours.split() == _module(_names(own), sheet).split()
    return Status(has_buttons, is_current, sheet, _is_used("RunPython", own))


def added(project: bytes | None, code_name: str, sheet: str) -> tuple[bytes, dict[str, str]]:
    """The project with today's macros, which read the settings in `sheet`; and their names."""
    with _opened(project) as book:
        modules = book.vba_project()
        if book.vba_signature().present:
            raise FileError(SIGNED)
        if modules.protection and modules.protection.has_password:
            raise FileError(_LOCKED)
        if project is None:
            _strip(modules, code_name)
        before = _sources(book)
        own = _own_sources(before)
        for name in before.keys() - own.keys() - {MODULE, DICTIONARY}:
            modules.delete_module(name)
        names = _names(own)
        wanted = own | {MODULE: _module(names, sheet), DICTIONARY: _of_xlwings("Dictionary")}
        for name, source in wanted.items():
            if name not in before:
                kinds = pyopenvba.vba.VBAModuleKind
                kind = kinds.other if name == DICTIONARY else kinds.standard
                modules.add_module(name, source.replace("\n", "\r\n"), kind=kind)
            elif source != before[name]:
                book.set_module(name, source.replace("\n", "\r\n"))
        with tempfile.TemporaryDirectory() as folder:
            book.save(path := Path(folder, "saved.xlsm"))
            with zipfile.ZipFile(path) as archive:
                return archive.read(_PROJECT_PART), names


@contextmanager
def _opened(project: bytes | None) -> Iterator[Any]:
    """pyOpenVBA may harm a workbook's other parts, so it gets the project in a stand-in."""
    stand_in = io.BytesIO()
    with zipfile.ZipFile(_STANDALONE) as source, zipfile.ZipFile(stand_in, "w") as archive:
        for name in source.namelist():
            archive.writestr(
                name, project if project and name == _PROJECT_PART else source.read(name)
            )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "project.xlsm")
        path.write_bytes(stand_in.getvalue())
        try:
            with pyopenvba.ExcelFile(path) as book:
                yield book
        except pyopenvba.PyOpenVBAError as error:
            raise FileError(f"its VBA project cannot be read ({error}). {_WAY_ROUND}") from None


def _sources(book: Any) -> dict[str, str]:
    return {name: book.get_module(name).replace("\r\n", "\n") for name in book.module_names()}


def _strip(modules: Any, code_name: str) -> None:
    """Leave only the workbook's module. Excel gives each sheet its own when it opens the file."""
    for name in modules.module_names():
        if name != "ThisWorkbook":
            modules.delete_module(name)
    if code_name != "ThisWorkbook":
        modules.rename_module("ThisWorkbook", code_name)


def _own_sources(modules: Mapping[str, str]) -> dict[str, str]:
    """The modules as they would be if xlmaze had never been there."""
    own, had_first_macros = {}, False
    for name, source in modules.items():
        rest, found = _FIRST_MACRO.subn("", source)
        if name not in (MODULE, DICTIONARY):
            had_first_macros |= bool(found)
            is_left_empty = found and not _CODE.search(rest) and "VB_Base" not in rest
            if not is_left_empty:
                own[name] = rest
    others = {name: source for name, source in own.items() if name not in _XLWINGS_MODULES}
    needs_xlwings = _is_used("RunPython|Dictionary", others)
    return others if had_first_macros and not needs_xlwings else own


def _is_used(word: str, modules: Mapping[str, str]) -> bool:
    return any(re.search(rf"\b(?:{word})\b", source, re.I) for source in modules.values())


def _names(own: Mapping[str, str]) -> dict[str, str]:
    """By caption. A name that the workbook has already gives way, or both would be ambiguous."""

    def is_taken(macro: str) -> bool:
        is_module = macro.lower() in map(str.lower, own)
        return is_module or _is_used(rf"(?:Sub|Function)\s+{macro}", own)

    return {caption: f"Xlmaze{m}" if is_taken(m) else m for caption, m in MACROS.items()}


@cache
def _of_xlwings(name: str) -> str:
    with pyopenvba.ExcelFile(_STANDALONE) as book:
        source = str(book.get_module(name)).replace("\r\n", "\n")
    # An enum of a class is seen by the whole project, and VBA has one with the same values.
    source = re.sub(r"(?s)Public Enum CompareMethod.*?End Enum\n", "", source)
    source = source.replace("As CompareMethod", "As VbCompareMethod")
    source = source.replace("CompareMethod.BinaryCompare", "vbBinaryCompare")
    return re.sub(r'(\bAs |\bNew |VB_Name = ")Dictionary\b', rf"\1{DICTIONARY}", source)


def _module(names: Mapping[str, str], sheet: str) -> str:
    runner = _of_xlwings("xlwings").replace('VB_Name = "xlwings"', f'VB_Name = "{MODULE}"')
    project_name = f'PROJECT_NAME As String = "{sheet.removesuffix(".conf")}"'
    runner = runner.replace('PROJECT_NAME As String = "xlwings"', project_name)
    macros = (resources.files("xlmaze_templates") / "buttons.bas").read_text("ascii")
    for caption, name in names.items():
        macros = macros.replace(f"Sub {MACROS[caption]}(", f"Sub {name}(")
    return _PUBLIC.sub(r"\1Private ", runner).rstrip() + "\n\n" + macros
