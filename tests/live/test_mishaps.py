"""Excel is busy, guarded or out of reach, and xlwings has habits of its own."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import xlwings
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import PatternFill

import xlmaze
from tests.support.excel import engines
from tests.support.excel.application import assert_as_found
from tests.support.mazes import bordered, random_maze, saved
from xlmaze import buttons, locking
from xlmaze.hosts.excel import habits, session

BOTH = pytest.mark.parametrize("system", ["windows", "macos"])
A_LONG_EDIT = 100_000  # rejected calls; it ends, so that a failing test does not hang


@pytest.fixture
def at_a_maze(start_excel, monkeypatch):
    monkeypatch.setattr(habits, "RETRY_SECONDS", 0)

    def start(system, sheet=None, pressed=False):
        excel = start_excel(system)
        book = excel.open(Path(saved(sheet or bordered(random_maze()))).resolve())
        if pressed:
            engines.call_from(book, system, monkeypatch)
        return excel, book

    return start


def test_a_cell_that_is_being_edited_is_a_message(at_a_maze, run):
    excel, _ = at_a_maze("windows")
    excel.rejections = A_LONG_EDIT
    code, _, err = run("solve", "--live")
    assert (code, "Finish editing" in err, excel.changes) == (2, True, [])
    assert xlwings._xlwindows.N_COM_ATTEMPTS == 0  # the user's own calls are as they were


def test_a_short_edit_is_waited_for(at_a_maze, run, monkeypatch):
    excel, _ = at_a_maze("windows")
    excel.rejections, pauses = 20, []
    monkeypatch.setattr(habits.time, "sleep", pauses.append)
    assert (run("solve", "--live")[0], len(pauses)) == (0, 20)


def test_a_press_that_windows_rejects_ends_with_the_reason(at_a_maze):
    excel, _ = at_a_maze("windows", pressed=True)
    excel.rejections = A_LONG_EDIT
    with pytest.raises(SystemExit, match="Finish editing"):
        buttons.solve()


def test_protected_view_is_named_and_the_book_behind_it_left_alone(at_a_maze, run):
    excel, _ = at_a_maze("windows")
    excel.protected_view = object()
    code, _, err = run("solve", "--live")
    assert (code, "Enable Editing" in err, excel.changes) == (2, True, [])


@BOTH
def test_the_rule_that_shows_a_route_stops_no_other(at_a_maze, system):
    sheet = bordered(random_maze())
    rule = FormulaRule(["TRUE"], fill=PatternFill(bgColor="FFEEEEEE"))
    sheet.conditional_formatting.add("B2:C3", rule)
    _, book = at_a_maze(system, sheet)
    xlmaze.solve(xlmaze.active_book())
    blocks = book.document.book.active.conditional_formatting
    assert [bool(rule.stopIfTrue) for block in blocks for rule in block.rules] == [False, False]
    xlmaze.clear(xlmaze.active_book())
    assert (book.document.rules("Maze"), book.document.names("Maze")) == (["TRUE"], [])


@pytest.mark.skipif(sys.platform == "win32", reason="a link stands in for the short path")
def test_temp_under_another_name_is_resolved(at_a_maze, monkeypatch):
    excel, _ = at_a_maze("windows")
    Path("TEMP~1").symlink_to(excel.sandbox)
    monkeypatch.setattr(tempfile, "tempdir", str(Path("TEMP~1").absolute()))
    with session.scratch_file(".xlsx") as path:
        assert path.parent.parent == excel.sandbox


def test_macos_withholds_its_permission(at_a_maze, run, monkeypatch):
    excel, _ = at_a_maze("macos", pressed=True)
    excel.is_permitted, started = False, []
    code, _, err = run("solve", "--live")
    assert (code, "Automation" in err) == (2, True)
    monkeypatch.setattr(subprocess, "run", lambda words, **_: started.append(words))
    buttons.solve()
    assert [(words[0], "Automation" in words[-1]) for words in started] == [("osascript", True)]


@BOTH
@pytest.mark.parametrize("pressed", [False, True])
def test_xlwings_does_nothing_as_python_ends(at_a_maze, system, pressed):
    excel, book = at_a_maze(system, pressed=pressed)
    if pressed and system == "macos":
        excel.settings["status_bar"] = "Running..."
    (buttons.solve if pressed else xlmaze.active_book)()
    assert excel.exit_hooks == []
    assert_as_found(excel, book)


def test_a_script_under_ones_own_runpython_keeps_the_exit_hook(at_a_maze):
    excel, _ = at_a_maze("macos", pressed=True)
    xlmaze.active_book()
    assert excel.exit_hooks == [xlwings._xlmac.cleanup]


def test_a_press_that_gets_no_turn_says_so(at_a_maze, monkeypatch):
    excel, _ = at_a_maze("macos", pressed=True)
    monkeypatch.setattr(locking, "PATIENCE_SECONDS", 0)
    with locking.turn_in(excel.sandbox):
        buttons.solve()
    assert ([alert[:16] for alert in excel.alerts], excel.changes) == (["An earlier press"], [])
