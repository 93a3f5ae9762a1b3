"""The marks of ends, each against the others."""

import networkx as nx
import pytest
from openpyxl.workbook.defined_name import DefinedName

import xlmaze
from tests.support.mazes import (
    EMPTY,
    assert_shortest,
    block_rows,
    bordered,
    drawn,
    only_maze,
    random_maze,
    ref,
    scattered,
    solid,
)

MAZE = random_maze()
GAPS = [((2, 4), "top"), ((9, 8), "bottom")]


def ends(sheet, **options):
    result = only_maze(sheet, **options)
    return result.start, result.goal


def test_the_more_deliberate_mark_wins():
    sheet = bordered(MAZE)
    assert ends(sheet) == ("B2", "J9")
    sheet["H7"].fill, sheet["C3"].fill = solid("FF00B050"), solid("FFFF0000")
    assert ends(sheet) == ("H7", "C3")
    sheet = bordered(MAZE, gaps=GAPS)
    assert ends(sheet) == ("D2", "H9")
    sheet["H7"].fill, sheet["C3"].fill = solid("FF00B050"), solid("FFFF0000")
    assert ends(sheet) == ("H7", "C3")
    sheet["E5"], sheet["F6"] = "S", "G"
    assert ends(sheet) == ("E5", "F6")
    for name, cell in (("Start", "$B$9"), ("goal", "$J$2")):
        sheet.parent.defined_names[name] = DefinedName(name, attr_text=f"Maze!{cell}")
    assert ends(sheet) == ("B9", "J2")
    assert ends(sheet, start="c4") == ("C4", "J2")


@pytest.mark.parametrize(
    "labels",
    [("s", "e"), (" Start ", "FINISH!"), ("I", "O"), ("in", "out"), ("Entrance", "Exit"),
     ("Ｓ", "Ｆ"), ("ｽﾀｰﾄ", "ゴール"), ("入口", "出口"), ("Start →", "→ End")],
)  # fmt: skip
def test_labels_inside_and_outside(labels):
    inside, outside = bordered(MAZE), bordered(MAZE, gaps=GAPS)
    inside["G7"], inside["C4"] = outside["H10"], outside["D1"] = labels
    assert (ends(inside), ends(outside)) == (("G7", "C4"), ("H9", "D2"))


def test_labels_on_wall_cells_open_them():
    sheet, _ = drawn(block_rows(ends=".."), values=EMPTY, fills={"#": "FF000000"})
    sheet["B3"], sheet["P13"] = "S", "G"
    assert ends(sheet) == ("B3", "P13")


def test_a_start_alone_goes_to_the_one_gap_or_else_the_farthest_cell():
    with_gap, closed = bordered(MAZE, gaps=GAPS[:1]), bordered(MAZE)
    with_gap["F6"] = closed["F6"] = "S"
    distance = nx.shortest_path_length(MAZE, (6, 6))
    assert ends(with_gap) == ("F6", "D2")
    assert ends(closed) == ("F6", ref(max(sorted(MAZE), key=distance.get)))
    assert only_maze(closed).goal_reason == "assumed: the farthest cell"


def test_a_symbol_on_many_cells_is_terrain():
    sheet, maze = drawn(scattered(block_rows(ends=None), ".", "E"), values={".": "O"})
    assert_shortest(only_maze(sheet), maze, (3, 2), (13, 16))


def test_a_legend_beside_the_maze_does_not_count():
    sheet = bordered(MAZE)
    sheet["K2"], sheet["L2"], sheet["K3"], sheet["L3"] = "S", "= start", "G", "= goal"
    assert ends(sheet) == ("B2", "J9")


def test_lettered_waypoints_are_not_labels():
    sheet = bordered(MAZE, gaps=GAPS)
    for letter, cell in zip("ABCDEFHIJK", sorted(MAZE)[::7], strict=False):
        sheet.cell(*cell, letter)
    assert ends(sheet) == ("D2", "H9")


def test_two_odd_symbols_are_the_ends():
    sheet, _ = drawn(block_rows(ends="32"), values={"#": 1, ".": 0})
    assert ends(sheet) == ("O13", "C3")


def test_two_starts_are_ambiguous():
    sheet = bordered(MAZE)
    sheet["C3"], sheet["H3"], sheet["J9"] = "SSG"
    with pytest.raises(xlmaze.AmbiguousError, match=r"C3, H3.*--start"):
        xlmaze.solve(sheet)
    assert ends(sheet, start="H3") == ("H3", "J9")


def test_an_end_in_a_wall_is_refused():
    sheet, _ = drawn(block_rows())
    with pytest.raises(xlmaze.OptionError, match="D4 is a wall"):
        xlmaze.solve(sheet, start="D4")


def test_a_start_that_fills_both_gaps_of_a_tiny_box():
    sheet, _ = drawn(["###", "S.S", "###"])
    with pytest.raises(xlmaze.NoMazeError):
        xlmaze.solve(sheet)
