"""`clear` after edits. The truth is the same edits, made on the unsolved sheet."""

import random
from collections import Counter
from copy import copy
from pathlib import Path

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl.styles import PatternFill

import xlmaze
from tests.support import edits
from tests.support.commands import assert_refused
from tests.support.mazes import (
    EMPTY,
    YELLOW,
    block_rows,
    bordered,
    draw_rows,
    filled,
    new_sheet,
    random_maze,
    saved,
    solid,
)

FLOORS, GREEN = ("FFE2EFDA", "FFDDEBF7"), "FF00AA00"


def unsolved(seed):
    rng, sheet = random.Random(seed), new_sheet()
    height, width, style = rng.randint(5, 9), rng.randint(5, 9), rng.randrange(3)
    if style == 0:
        floor = random_maze(height, width, seed)
        sheet = bordered(floor)
        sheet["B2"], sheet.cell(height + 1, width + 1).value = "S", "G"
    else:
        looks = (EMPTY, {"#": "FF000000"}) if style == 1 else ({".": None}, None)
        floor = draw_rows(sheet, block_rows(height, width, seed), *looks)
    for cell in sorted(floor) if rng.random() < 0.6 else ():
        sheet.cell(*cell).fill = solid(rng.choice(FLOORS))
    if rng.random() < 0.3:
        sheet["X1"].fill = solid(YELLOW)
    return sheet


def random_edit(rng, plain, solved):
    """Own yellow goes only where no route shows, since on one it could not be seen."""
    kind, axis = rng.randrange(10), rng.choice(["row", "col"])
    at = rng.randint(1, 1 + (plain.max_row if axis == "row" else min(20, plain.max_column)))
    if kind < 3:
        return edits.insert, axis, at, rng.choice([1, 1, 2, 3, 30])
    if kind < 6:
        return edits.delete, axis, at, rng.choice([1, 1, 2])
    if kind == 6:
        return edits.move, rng.randint(0, 30), rng.randint(0, 5)
    if kind == 7:
        return (rng.choice([edits.rename, edits.duplicate]),)
    row, column = rng.randint(1, 14), rng.randint(1, 14)
    shows_route = solved.cell(row, column).fill.fgColor.rgb in (YELLOW, GREEN)
    return edits.fill, row, column, GREEN if shows_route or kind == 8 else YELLOW


def cleared_after_edits(seed, in_file, count):
    """ "exact" or "asked"; anything else fails."""
    plain, solved, rng = unsolved(seed), unsolved(seed), random.Random(-seed)
    if in_file:
        output = xlmaze.solve(saved(solved), "solved.xlsx", force=True).output
        solved = openpyxl.load_workbook(output).active
    else:
        xlmaze.solve(solved)
    like_excel = rng.random() < 0.5
    for _ in range(count):
        edit, *details = random_edit(rng, plain, solved)
        edit(plain, like_excel, *details), edit(solved, like_excel, *details)
    book = solved.parent
    try:
        if in_file:
            book = openpyxl.load_workbook(
                xlmaze.clear(saved(solved), "out.xlsx", force=True).output
            )
        for sheet in () if in_file else reversed(book.worksheets):
            xlmaze.clear(sheet)
    except xlmaze.AmbiguousError:
        return "asked"
    assert edits.fills(book) == edits.fills(plain.parent)
    return "exact"


@given(st.integers(1, 10**6), st.booleans(), st.integers(1, 4))
@example(6430, False, 3)  # a copied row takes the place of a deleted one
@example(6647, False, 4)  # a blank column must not pass for the record's margin
@example(2743, False, 4)  # thirty copies of a line, each way
def test_clear_is_never_wrong(seed, in_file, count):
    assert cleared_after_edits(seed, in_file, count) in ("exact", "asked")


def test_clear_seldom_asks():
    verdicts = Counter(cleared_after_edits(seed, False, 1 + seed % 3) for seed in range(1, 101))
    assert verdicts["exact"] >= 95


def patterned(seed=1):
    sheet = bordered(maze := random_maze(seed=seed))
    for row, column in maze:
        sheet.cell(row, column).fill = solid(FLOORS[(row + column) % 2])
    return sheet


def test_solve_takes_out_a_route_that_moved():
    sheet = patterned()
    xlmaze.solve(sheet)
    edits.move(sheet, False, 3, 4)
    twin = sheet.parent.copy_worksheet(sheet)
    for each in (twin, sheet):
        route = xlmaze.solve(each, start="F5", goal="N5").mazes[0].route
        assert filled(each) == set(route)


def test_a_maze_pasted_beside_itself_is_cleared_twice():
    plain, solved = patterned(), patterned()
    xlmaze.solve(solved)
    for sheet in (plain, solved):
        for cell in list(sheet._cells.values()):
            cell.offset(1, 20)._style = copy(cell._style)
    xlmaze.clear(solved)
    assert edits.fills(solved.parent) == edits.fills(plain.parent)


def test_a_maze_cut_to_an_older_sheet_is_cleared_there():
    books = []
    for is_solved in (False, True):
        sheet = patterned()
        other = sheet.parent.create_sheet("Other")
        xlmaze.solve(sheet) if is_solved else None
        for place in list(sheet._cells):
            other.cell(*place)._style = sheet._cells.pop(place)._style
        books.append(sheet)
    cleared = openpyxl.load_workbook(xlmaze.clear(saved(books[1])).output)
    assert edits.fills(cleared) == edits.fills(books[0].parent)


def test_an_answer_that_a_person_painted_before_stays():
    sheet = patterned()
    answer = sheet.parent.copy_worksheet(sheet)
    for address in xlmaze.inspect(sheet).mazes[0].route:
        answer[address].fill = solid(YELLOW)
    solved = xlmaze.solve(saved(sheet), sheet="Maze").output
    cleared = openpyxl.load_workbook(xlmaze.clear(solved).output)
    assert edits.fills(cleared) == edits.fills(sheet.parent)


def test_cells_that_cannot_be_told_are_named_and_nothing_changes(run):
    sheet = patterned()
    route = xlmaze.solve(sheet).mazes[0].route
    sheet.move_range(route[5], rows=20)
    moved = sheet[route[5]].offset(20, 0)
    assert_refused(run, rf"{moved.coordinate}\. .*No Fill", "clear", saved(sheet), "--in-place")
    assert_refused(run, moved.coordinate, "solve", "maze.xlsx", "--in-place")
    moved.fill = PatternFill()
    assert run("clear", saved(sheet), "--in-place")[0] == 0
    assert filled("maze.xlsx") == set()


def test_two_rows_that_differ_only_under_the_paint_are_not_guessed_at():
    sheet = new_sheet()
    for row, color in enumerate(["FF111199", *FLOORS, "FF991111"], 2):
        sheet.cell(row, 2).fill = solid(color)
    xlmaze.solve(sheet, range="B2:B5", walls="borders", start="B2", goal="B5")
    sheet.delete_rows(3)
    with pytest.raises(xlmaze.AmbiguousError, match="B2:B4"):
        xlmaze.clear(sheet)
    assert filled(sheet) == {"B2", "B3", "B4"}
    assert "xlmaze_undo_1" in sheet.defined_names


@pytest.mark.parametrize("inserted", [0, 1])
def test_yellow_that_was_beside_the_route_stays(inserted):
    plain, solved = patterned(), patterned()
    for sheet in (plain, solved):
        for row in range(1, 30):
            sheet.cell(row, 1).fill = sheet.cell(row, 11).fill = solid(YELLOW)
    xlmaze.solve(solved)
    for sheet in (plain, solved):
        edits.insert(sheet, True, "row", 4, inserted)
    xlmaze.clear(solved)
    assert edits.fills(solved.parent) == edits.fills(plain.parent)


def test_a_large_maze_needs_no_witnesses():
    xlmaze.generate("large.xlsx", size=120, seed=3)
    sheet = openpyxl.load_workbook(xlmaze.solve("large.xlsx").output).active
    sheet.delete_rows(70), sheet.insert_rows(20), sheet.insert_cols(1, 7)
    xlmaze.clear(sheet)
    assert filled(sheet) == set()


@pytest.mark.parametrize("style", ["fills", "values"])
def test_solving_one_of_two_mazes_that_share_a_wall_keeps_the_other_route(style):
    sheet, looks = new_sheet(), (EMPTY, {"#": "FF000000"}) if style == "fills" else ()
    draw_rows(sheet, block_rows(seed=1), *looks)
    draw_rows(sheet, block_rows(seed=2), *looks, corner=(2, 16))
    left, right = xlmaze.solve(sheet).mazes
    (again,) = xlmaze.solve(sheet, start="C3", goal="O3").mazes
    assert filled(sheet) == {*again.route, *right.route} != {*left.route, *right.route}


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_record_is_lined_up_after_edits(version):
    """The files are kept as they were first written. Never rebuild them."""
    stored = Path(__file__).with_name(f"solved-with-record-v{version}.xlsx")
    plain = openpyxl.load_workbook(xlmaze.clear(stored, "cleared.xlsx").output).active
    solved = openpyxl.load_workbook(stored).active
    assert solved.defined_names["xlmaze_undo_1_1"].attr_text.startswith(f'"{version}:')
    assert (len(filled(solved)), filled(plain), filled(plain, "FF99DD99")) == (17, set(), {"C10"})
    for sheet in (plain, solved):
        sheet.insert_rows(1, 4), sheet.insert_cols(6)
    xlmaze.clear(solved)
    assert edits.fills(solved.parent) == edits.fills(plain.parent)
