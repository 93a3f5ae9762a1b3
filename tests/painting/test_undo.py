from copy import copy
from pathlib import Path

import openpyxl
import pytest
from openpyxl.formatting.rule import CellIsRule, ColorScaleRule
from openpyxl.styles import Color, GradientFill, PatternFill
from openpyxl.workbook.defined_name import DefinedName

import xlmaze
from tests.support import packages
from tests.support.mazes import (
    KNOWN,
    YELLOW,
    block_rows,
    bordered,
    draw_borders,
    draw_rows,
    filled,
    new_sheet,
    random_maze,
    saved,
    solid,
)


def test_solving_twice_equals_solving_once():
    sheet = new_sheet()
    draw_rows(sheet, KNOWN, {".": None})
    sheet.conditional_formatting.add("A1:Z20", CellIsRule("equal", ['"#"'], fill=solid("333333")))
    once = xlmaze.solve(saved(sheet)).output
    assert packages.parts(xlmaze.solve(once).output) == packages.parts(once)


def test_after_walls_move_only_the_new_route_is_left():
    first = xlmaze.solve(saved(bordered(random_maze(seed=1))))
    sheet = draw_borders(openpyxl.load_workbook(first.output).active, random_maze(seed=2))
    second = xlmaze.solve(saved(sheet, "moved.xlsx"))
    assert second.mazes[0].route != first.mazes[0].route
    assert filled(second.output) == set(second.mazes[0].route)


@pytest.mark.parametrize(
    "fill",
    [
        PatternFill("solid", Color(theme=4, tint=0.6)),
        PatternFill("lightGrid", Color(indexed=12), "FFEEDDCC"),
        GradientFill(stop=("FFFFFFFF", "FFCCDDEE")),
        solid(YELLOW),
    ],
)
def test_any_earlier_fill_comes_back(fill):
    sheet = bordered(random_maze())
    sheet["B2"].fill = fill
    solved = xlmaze.solve(saved(sheet)).output
    assert "B2" in filled(solved)
    assert copy(openpyxl.load_workbook(xlmaze.clear(solved).output).active["B2"].fill) == fill


def test_fills_that_the_user_made_since_are_left_alone():
    sheet = bordered(random_maze())
    route = xlmaze.solve(sheet).mazes[0].route
    off_route = next(
        c.coordinate for row in sheet["B2:J9"] for c in row if c.coordinate not in route
    )
    sheet[route[3]].fill, sheet[off_route].fill = solid("FF00AA00"), solid(YELLOW)
    assert xlmaze.clear(sheet).cells == len(route) - 1
    assert (filled(sheet), filled(sheet, "FF00AA00")) == ({off_route}, {route[3]})


def test_clear_after_libreoffice_saved_the_file(libreoffice):
    sheet = new_sheet()
    draw_rows(sheet, block_rows(40, 40), {".": 0, "#": 1}, {".": "FFDDEEFF"})
    floor = filled(sheet, "FFDDEEFF")
    sheet.conditional_formatting.add("B2:CD82", CellIsRule("equal", ["0"], fill=solid("CCFFCC")))
    again = libreoffice.convert(xlmaze.solve(saved(sheet)).output, "xlsx")
    cleared = openpyxl.load_workbook(xlmaze.clear(again).output).active
    assert (filled(cleared), filled(cleared, "FFDDEEFF")) == (set(), floor)
    assert [rule.type for block in cleared.conditional_formatting for rule in block.rules] == [
        "cellIs"
    ]
    assert not cleared.defined_names


def test_clear_after_rows_were_inserted_and_the_sheet_renamed_in_calc(calc):
    document = calc.open(xlmaze.solve(saved(bordered(random_maze()))).output)
    document.insert_rows("Maze", 5, 2), document.insert_rows("Maze", 1, 3)
    document.rename("Maze", "Bob's maze")
    document.save("edited.xlsx"), document.close()
    assert "B5" in filled("edited.xlsx")
    assert filled(xlmaze.clear("edited.xlsx").output) == set()


def test_clear_follows_a_renamed_sheet():
    sheet = openpyxl.load_workbook(xlmaze.solve(saved(bordered(random_maze()))).output).active
    sheet.title = "Bob's 迷路"
    assert filled(xlmaze.clear(saved(sheet, "renamed.xlsx")).output) == set()


@pytest.mark.parametrize(
    ("edits", "area"),
    [
        ([("insert_rows", 1, 3)], "B5:J12"),
        ([("insert_rows", 5, 2)], "B2:J11"),
        ([("delete_cols", 5, 1)], "B2:I9"),
        ([("insert_rows", 8, 1), ("insert_rows", 4, 1), ("insert_cols", 6, 1)], "B2:K11"),
    ],
)
def test_clear_follows_inserted_and_deleted_lines(edits, area):
    sheet = bordered(random_maze())
    xlmaze.solve(sheet)
    for method, place, count in edits:
        getattr(sheet, method)(place, count)
    # A spreadsheet program moves the name by itself; openpyxl does not.
    sheet.defined_names["xlmaze_undo_1"].attr_text = f"Maze!{area}"
    assert filled(sheet)
    xlmaze.clear(sheet)
    assert filled(sheet) == set()


def test_solving_one_maze_keeps_the_route_of_another():
    sheet = draw_borders(bordered(random_maze()), random_maze(seed=2, corner=(2, 13)))
    routes = [
        xlmaze.solve(sheet, start=s, goal=g).mazes[0].route for s, g in (("B2", "J9"), ("M2", "U9"))
    ]
    assert filled(sheet) == {*routes[0], *routes[1]}
    assert xlmaze.clear(sheet).routes == 2


def test_a_merged_cell_on_the_route_is_filled_whole():
    sheet = new_sheet()
    sheet.merge_cells("B1:B3")
    output = xlmaze.solve(saved(sheet), range="A1:C3", start="A2", goal="C2").output
    assert packages.parts(output)[packages.SHEET].count(b' s="1"') == 5


def test_a_yellow_floor_gets_another_colour():
    sheet = new_sheet()
    draw_rows(sheet, KNOWN, fills={".": YELLOW})
    floor, result = filled(sheet), xlmaze.solve(sheet).mazes[0]
    assert result.color != "FFFF00"
    assert "already uses yellow" in result.notes[-1]
    assert filled(sheet, f"FF{result.color}") == set(result.route)
    xlmaze.clear(sheet)
    assert filled(sheet) == floor


@pytest.mark.parametrize(
    "rule",
    [
        CellIsRule("equal", ["0"], fill=PatternFill(bgColor="FF99CC99")),
        ColorScaleRule("min", start_color="FFFFFF", end_type="max", end_color="000000"),
    ],
)
def test_the_route_is_covered_by_a_first_priority_rule(rule):
    sheet = new_sheet()
    draw_rows(sheet, KNOWN, {".": 0, "#": 1})
    sheet.conditional_formatting.add("B2:K11", rule)
    report = xlmaze.solve(saved(sheet))
    blocks = openpyxl.load_workbook(report.output).active.conditional_formatting
    ours, theirs = sorted(blocks, key=lambda block: block.rules[0].priority)
    assert (ours.rules[0].priority, theirs.rules[0].priority) == (1, 2)
    assert ours.rules[0].dxf.fill.bgColor.rgb == YELLOW
    assert sum(len(list(area.cells)) for area in ours.sqref) == 17
    assert all(cell in ours.sqref for cell in report.mazes[0].route)
    cleared = xlmaze.clear(report.output).output
    assert packages.parts(cleared)[packages.SHEET].endswith(
        packages.parts("maze.xlsx")[packages.SHEET].partition(b"</sheetData>")[2]
    )


def test_a_workbook_stored_with_version_1_of_the_record_still_clears():
    """The file is kept as it was first written. Never rebuild it."""
    stored = Path(__file__).with_name("solved-with-record-v1.xlsx")
    cleared = xlmaze.clear(stored, "cleared.xlsx")
    sheet = openpyxl.load_workbook("cleared.xlsx").active
    assert (cleared.cells, filled(sheet), filled(sheet, "FF99DD99")) == (17, set(), {"C10"})
    assert len(sheet.conditional_formatting) == 1


@pytest.mark.parametrize(("text", "cause"), [('"3:abc"', "newer xlmaze"), ('"1:abcd"', "damaged")])
def test_a_record_that_cannot_be_read_is_never_guessed_at(text, cause):
    sheet = bordered(random_maze())
    xlmaze.solve(sheet)
    sheet.defined_names["xlmaze_undo_1_1"] = DefinedName("xlmaze_undo_1_1", attr_text=text)
    with pytest.raises(xlmaze.FileError, match=cause):
        xlmaze.clear(sheet)
