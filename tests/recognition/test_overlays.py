"""What a person sees, and the cells alone do not show: shapes, pictures, comments, hidden lines."""

import io
from copy import copy
from pathlib import Path

import networkx as nx
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils.cell import coordinate_to_tuple
from PIL import Image

import xlmaze
from tests.support.mazes import (
    EMPTY,
    block_rows,
    bordered,
    drawn,
    new_sheet,
    only_maze,
    random_maze,
    ref,
)
from tests.support.packages import rewrite

MAZE, PIXELS = random_maze(), 24
STEPS = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1)}
GAPS = [((2, 4), "top"), ((9, 8), "bottom")]
GUESS = "Nothing says which end is the start, so the direction is a guess."


def book(decorate, gaps=()):
    """The maze at B2:J9 in square cells, with what `decorate(sheet)` lays over it."""
    with xlsxwriter.Workbook("maze.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.set_column_pixels(0, 30, PIXELS)
        sheet.set_default_row(PIXELS * 0.75)
        for row, column in MAZE:
            look = {
                side: 2
                for side, (down, across) in STEPS.items()
                if not MAZE.has_edge((row, column), (row + down, column + across))
                and ((row, column), side) not in gaps
            }
            sheet.write_blank(row - 1, column - 1, None, workbook.add_format(look))
        decorate(sheet)
    return "maze.xlsx"


def picture(sheet, cell, name, side=PIXELS - 4):
    Image.new("RGB", (side, side), "grey").save(data := io.BytesIO(), "PNG")
    sheet.insert_image(cell, "a.png", {"image_data": data, "x_offset": 2, "description": name})


def text_box(sheet, cell, text, width=PIXELS, height=PIXELS):
    sheet.insert_textbox(cell, text, {"width": width, "height": height})


def ends(path, **options):
    result = only_maze(path, **options)
    return result.start, result.goal


def as_shape(path, shape):
    new = b'prst="%s"' % shape
    rewrite(Path(path), "xl/drawings/drawing1.xml", lambda data: data.replace(b'prst="rect"', new))
    return path


def test_text_boxes_and_comments_are_labels():
    def decorate(sheet):
        text_box(sheet, "H7", "Start")
        sheet.write_comment("C4", "Goal")
        sheet.write_comment("E5", "Mind this corner")

    assert ends(book(decorate)) == ("H7", "C4")


def test_a_wide_text_box_labels_the_gap_that_it_stands_by():
    path = book(lambda sheet: text_box(sheet, "G10", "Start", width=3 * PIXELS), GAPS)
    assert ends(path) == ("H9", "D2")
    assert GUESS not in only_maze(path).notes


@pytest.mark.parametrize(("shape", "start"), [(b"upArrow", "H9"), (b"downArrow", "D2")])
def test_an_arrow_at_a_gap_gives_the_direction(shape, start):
    path = as_shape(book(lambda sheet: text_box(sheet, "H10", ""), GAPS), shape)
    assert (only_maze(path).start, only_maze(path).notes) == (start, [])


def test_small_pictures_are_the_ends_and_a_logo_is_not():
    def decorate(sheet):
        picture(sheet, "H7", "one")
        picture(sheet, "C4", "other")
        picture(sheet, "L1", "logo")
        picture(sheet, "B2", "background", side=8 * PIXELS)

    result = only_maze(book(decorate))
    assert (result.start, result.goal, result.notes) == ("C4", "H7", [GUESS])


def test_a_line_shape_is_refused_on_the_route_and_nowhere_else():
    route = nx.shortest_path(MAZE, (2, 4), (9, 8))
    far = max(MAZE, key=lambda at: min(abs(at[0] - r) + abs(at[1] - c) for r, c in route))

    def with_line(cell):
        return as_shape(book(lambda s: text_box(s, ref(cell), "", height=1), GAPS), b"line")

    assert ends(with_line(far)) == ("D2", "H9")
    with pytest.raises(xlmaze.NoMazeError, match=r"line shape.*cannot be read.*--walls"):
        xlmaze.solve(with_line(route[4]))
    assert ends("maze.xlsx", walls="borders") == ("D2", "H9")


FORMS = {
    "borders": lambda seed: (bordered(maze := random_maze(seed=seed)), maze),
    "fills": lambda seed: drawn(block_rows(seed=seed), values=EMPTY, fills={"#": "FF000000"}),
    "values": lambda seed: drawn(block_rows(seed=seed), values={"#": 1, ".": 0}),
}


@pytest.mark.parametrize("form", FORMS)
@given(st.integers(0, 999), *[st.integers(3, 8)] * 2, st.sampled_from([1, 2, 12]), st.booleans())
def test_hidden_empty_lines_are_not_there(form, seed, row, column, rows, with_column):
    (whole, maze), sheet = FORMS[form](seed), new_sheet()

    def moved(cell):
        return cell[0] + rows * (cell[0] >= row), cell[1] + with_column * (cell[1] >= column)

    for place, cell in whole._cells.items():
        new = sheet.cell(*moved(place), cell.value)
        new.border, new.fill = copy(cell.border), copy(cell.fill)
    for hidden in range(row, row + rows):
        sheet.row_dimensions[hidden].hidden = True
    sheet.column_dimensions[chr(ord("A") + column - 1)].hidden = with_column
    result = only_maze(sheet)
    back = {moved(cell): cell for cell in maze}
    shown = [back[cell] for cell in map(coordinate_to_tuple, result.route) if cell in back]
    assert shown == nx.shortest_path(maze, min(maze), max(maze))
    assert result.unique


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_a_comment_is_read_without_its_author(libreoffice, suffix):
    def decorate(sheet):
        sheet.write_comment("E5", "Teacher:\nstart")
        sheet.write_comment("J2", "Goal!")

    assert ends(libreoffice.convert(book(decorate), suffix)) == ("E5", "J2")
