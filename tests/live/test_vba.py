"""From a button, through the macros in its workbook, to the route in the stand-in for Excel."""

import sys
from pathlib import Path

import openpyxl
import pyopenvba
import pytest
import xlwings

import xlmaze
from tests.support.excel import engines, vba
from tests.support.mazes import (
    draw_borders,
    new_sheet,
    random_maze,
    read_borders,
    saved,
    yellow_route,
)

OWN_PYTHON = {"windows": "python", "macos": "/opt/own/python"}
OWN_MACROS = """
Public Function MazeSolve()
    MazeSolve = "my solver"
End Function
Public Function FileExists(Path)
    FileExists = "my check"
End Function
Public Function CheckFile()
    CheckFile = FileExists("any")
End Function
Public Function LookUp()
    Dim words As New Dictionary
    words.Add "key", "my word"
    LookUp = words.Item("key")
End Function
Public Sub Report()
    RunPython "import report"
End Sub
"""


@pytest.fixture(params=["windows", "macos"])
def system(request):
    return request.param


@pytest.fixture
def excel(system, start_excel):
    return start_excel(system)


@pytest.fixture
def add_buttons(excel, system, monkeypatch):
    def add(path):
        with monkeypatch.context() as installed:
            installed.setattr(sys, "executable", vba.PYTHONS[system])
            return xlmaze.button(path).output.resolve()

    return add


@pytest.fixture
def sit(excel, system, monkeypatch):
    """Opens a workbook. Gives a function that presses a button and returns the fills after it."""

    def open_book(path):
        book, macros = excel.open(path), vba.opened(path, system)
        engines.call_from(book, system, monkeypatch)
        monkeypatch.setattr(sys, "path", list(sys.path))

        def press(caption):
            python, code, arguments = vba.started(macros, vba.bound_macros(path)[caption], system)
            assert python == vba.PYTHONS[system]
            sys.argv[1:] = arguments
            exec(code, {})
            return book.document.fills("Maze", "E1:Z25")

        return press

    return open_book


def draw(maze, sheet):
    draw_borders(sheet, maze)
    sheet.cell(*min(maze), "S")
    sheet.cell(*max(maze), "G")
    return sheet


def with_own_macros(path, maze):
    """xlwings' starter workbook, which has Module1, xlwings and Dictionary, put to use."""
    starter = Path(xlwings.__file__).with_name("quickstart_standalone.xlsm")
    book = openpyxl.load_workbook(starter, keep_vba=True)
    draw(maze, book.worksheets[0]).title = "Maze"
    settings = book.create_sheet("xlwings.conf")
    settings.append(["INTERPRETER_WIN", OWN_PYTHON["windows"]])
    settings.append(["INTERPRETER_MAC", OWN_PYTHON["macos"]])
    book.save("starter.xlsm")
    with pyopenvba.ExcelFile("starter.xlsm") as project:
        project.set_module("Module1", OWN_MACROS.replace("\n", "\r\n"))
        project.save(path)
    return path


def test_the_stock_workbook_solves_and_clears(add_buttons, sit):
    path = add_buttons("my maze.xlsm")
    press = sit(path)
    assert press("Solve") == yellow_route(
        read_borders(openpyxl.load_workbook(path)["Maze"], "F2:O11")
    )
    assert press("Clear") == {}


def test_each_stock_button_starts_its_own_function(add_buttons, system):
    path = add_buttons("maze.xlsm")
    macros = vba.opened(path, system)
    called = {
        caption: vba.started(macros, macro, system)[1].rpartition(".")[2].strip()
        for caption, macro in vba.bound_macros(path).items()
    }
    assert called == {
        "New maze": "new_maze()",
        "Solve": "solve()",
        "Animate": "animate()",
        "Distances": "distances()",
        "Clear": "clear()",
    }


def test_an_own_workbook_solves_and_clears(add_buttons, sit):
    maze = random_maze(corner=(2, 6))
    press = sit(add_buttons(saved(draw(maze, new_sheet()), "Zoë's maze.xlsx")))
    assert press("Solve") == yellow_route(maze)
    assert press("Clear") == {}


def test_buttons_and_own_macros_of_the_same_names_both_run(add_buttons, sit, system):
    maze = random_maze(corner=(2, 6))
    path = add_buttons(with_own_macros("mine.xlsm", maze))
    assert sit(path)("Solve") == yellow_route(maze)
    macros = vba.opened(path, system)
    answers = [macros.run(name) for name in ("MazeSolve", "CheckFile", "LookUp")]
    assert answers == ["my solver", "my check", "my word"]
    python, code, _ = vba.started(macros, "Report", system)
    assert python == OWN_PYTHON[system]
    assert code.endswith("import report")
