import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Border, Color, PatternFill

import xlmaze
from tests.support.mazes import (
    EMPTY,
    KNOWN,
    SIDES,
    THIN,
    assert_shortest,
    block_rows,
    draw_borders,
    draw_rows,
    drawn,
    new_sheet,
    only_maze,
    random_maze,
    saved,
    scattered,
    solid,
)

FIRST, LAST = (3, 3), (13, 15)
DRAWN = {
    "squares and zeros": {"values": {"#": "■", ".": 0}},
    "X and blank": {"values": {"#": "X", ".": None}},
    "one and zero": {"values": {"#": 1, ".": 0}},
    "255 and zero": {"values": {"#": 255, ".": "0"}},
    "zero is the wall": {"values": {"#": 0, ".": 1}},
    "blank is the wall": {"values": {"#": None, ".": 0}},
    "words": {"values": {"#": "wall", ".": "path"}},
    "black fill": {"values": EMPTY, "fills": {"#": "FF000000"}},
    "theme fill": {"values": EMPTY, "fills": {"#": Color(theme=4, tint=-0.25)}},
    "indexed fill": {"values": EMPTY, "fills": {"#": Color(indexed=18)}},
    "painted corridors": {"values": EMPTY, "fills": dict.fromkeys(".SG", "FF99CCFF")},
    "two colours": {"values": EMPTY, "fills": {"#": "FF006600", ".": "FFFFEECC"}},
}


def test_the_known_maze():
    sheet, maze = drawn(KNOWN, values={"#": "■", ".": 0}, corner=(1, 1))
    result = only_maze(saved(sheet))
    assert_shortest(result, maze, (9, 2), (2, 9))
    assert (result.moves, result.goal, result.goal_reason) == (
        16,
        "I2",
        "assumed: the farthest cell",
    )


@pytest.mark.parametrize("form", DRAWN)
@given(st.integers(0, 999), st.integers(0, 5))
def test_ways_to_draw_walls(form, seed, loops):
    sheet, maze = drawn(block_rows(seed=seed, loops=loops), **DRAWN[form])
    assert_shortest(only_maze(sheet), maze, FIRST, LAST)


@pytest.mark.parametrize("form", DRAWN)
def test_a_maze_with_no_route_is_not_reinterpreted(form):
    rows = block_rows()
    rows[5] = "#" * len(rows[5])
    sheet, _ = drawn(rows, **DRAWN[form])
    for ends in ({}, {"start": "C3", "goal": "O13"}):
        assert not only_maze(sheet, **ends).solved


def test_pockets_and_a_ruler_with_the_same_digits_do_not_turn_a_maze_inside_out():
    rows = block_rows(8, 10, ends="■.")
    for row in (3, 7, 11):
        rows[row] = "#" * len(rows[row])
    sheet, _ = drawn(
        scattered(rows, ".", "3", 0.03), values={"#": 1, ".": None}, fills={"#": "FF000000"}
    )
    for number in range(21):
        sheet.cell(1, 2 + number, number), sheet.cell(2 + number, 1, number)
    assert not only_maze(sheet, start="C3", goal="U17").solved


@pytest.mark.parametrize(
    "values", [{"#": "X", "%": "W"}, {"#": 1, "%": 2}, {"#": "x", "%": " Ｘ"}, {"#": 1, "%": "1.0"}]
)
def test_more_than_one_wall_symbol(values):
    sheet, maze = drawn(scattered(block_rows(), "#", "%"), values=values)
    assert_shortest(only_maze(sheet), maze, FIRST, LAST)


@pytest.mark.parametrize("litter", ["*", "x", "$"])
def test_things_that_lie_in_corridors_are_floor(litter):
    sheet, maze = drawn(scattered(block_rows(), ".", litter, 0.2))
    assert_shortest(only_maze(sheet), maze, FIRST, LAST)


def test_a_slip_of_colour_is_still_a_wall():
    rows = scattered(block_rows(), "#", "%", 0.02)
    sheet, maze = drawn(rows, values=EMPTY | {"%": None}, fills={"#": "FF1F4E79", "%": "FF203864"})
    assert only_maze(sheet).statistics["open_cells"] == len(maze)


def test_wide_corridors():
    rows = block_rows(ends="..")
    wide = ["".join(c * (1 + n % 2 * 2) for n, c in enumerate(row)) for row in rows]
    sheet, maze = drawn([row for n, row in enumerate(wide) for _ in range(1 + n % 2 * 2)])
    assert_shortest(only_maze(sheet), maze, min(maze), max(maze))


@pytest.mark.parametrize("framed", [False, True])
def test_no_outer_wall_of_cells(framed):
    rows = [row[1:-1] for row in block_rows()[1:-1]]
    sheet, maze = drawn(rows, values=EMPTY, fills={"#": "FF3366AA"})
    if framed:
        draw_borders(sheet, random_maze(11, 13, loops=999))
    assert_shortest(only_maze(sheet), maze, (2, 2), (12, 14))


def test_rulers_a_grid_and_a_legend_are_not_part_of_it():
    sheet, maze = drawn(block_rows(ends=None), values={"#": 1, ".": 0})
    for number in range(15):
        sheet.cell(1, 2 + number, chr(65 + number)), sheet.cell(2 + number, 1, number)
    for row in sheet["A1:P14"]:
        for cell in row:
            cell.border = Border(**dict.fromkeys(SIDES, THIN))
    sheet["R2"], sheet["S2"], sheet["R3"], sheet["S3"] = "S", "start", "G", "goal"
    result = only_maze(sheet)
    assert result.range == "B2:P14"
    assert_shortest(result, maze, (3, 2), (13, 16))


def test_an_open_field_in_a_frame_is_not_an_empty_room():
    rows = ["." * 12] * 3 + ["..########.."] + [".........#.."] * 4 + ["." * 12] * 3
    sheet, maze = drawn(rows, values={"#": 255, ".": 0})
    draw_borders(sheet, random_maze(11, 12, loops=999))
    assert_shortest(only_maze(sheet, start="G3", goal="G8"), maze, (3, 7), (8, 7))
    assert_shortest(only_maze(sheet, start="G4", goal="G6"), maze, (4, 7), (6, 7))


def test_labels_at_the_tips_of_painted_paths_are_part_of_them():
    rows = ["S##E####", ".##.#...", ".##.#.#.", "..#...##", ".####.##", "....#.##", "###...##"]
    sheet, maze = drawn(rows, values={"#": None, ".": 0}, corner=(1, 1))
    assert_shortest(only_maze(sheet), maze, (1, 1), (1, 4))


def test_two_close_readings_with_different_routes_are_both_named():
    rows = block_rows(loops=3)
    sheet, _ = drawn(rows, values={"#": 1, ".": 0})
    other = draw_rows(sheet, block_rows(seed=5, loops=3), values=EMPTY, fills={"#": "FF3366AA"})
    with pytest.raises(xlmaze.AmbiguousError, match=r'(?=.*"1" as walls)(?=.*fill as walls)'):
        xlmaze.solve(sheet)
    assert_shortest(only_maze(sheet, walls="fills"), other, FIRST, LAST)


def test_wall_like_settles_which_is_the_wall():
    sheet, maze = drawn(block_rows(ends=".."), values={"#": "a", ".": "b"})
    assert only_maze(sheet, wall_like="B2").statistics["open_cells"] == len(maze)
    inverted = only_maze(sheet, range="B2:P14", wall_like=["C3"])
    assert inverted.statistics["open_cells"] == 13 * 15 - len(maze)


def test_formulas_with_no_saved_result_are_named():
    sheet, _ = drawn(block_rows(), values={"#": "=1", ".": "=0"})
    with pytest.raises(xlmaze.NoMazeError, match="no saved results"):
        xlmaze.solve(saved(sheet))


@pytest.mark.parametrize(
    "look", [{"fill": PatternFill(bgColor="FF000000")}, {"border": Border(top=THIN)}]
)
@pytest.mark.parametrize("decoy", ["none", "room", "values"])
def test_a_rule_that_cannot_be_worked_out_is_named(look, decoy):
    sheet = drawn(block_rows())[0] if decoy == "values" else new_sheet()
    if decoy == "room":
        draw_borders(sheet, random_maze(13, 15, loops=999))
        sheet["C3"], sheet["O13"] = "S", "G"
    sheet.conditional_formatting.add("B2:P14", FormulaRule(['INDIRECT("Data!B2")=1'], **look))
    with pytest.raises(xlmaze.NoMazeError, match=r"rule =INDIRECT.* on B2:P14"):
        xlmaze.solve(saved(sheet))


def test_a_formula_that_only_colours_the_values_is_no_obstacle():
    sheet, maze = drawn(block_rows(), values={"#": 1, ".": 0})
    sheet.conditional_formatting.add("B2:P14", FormulaRule(["B2=1"], fill=solid("FF000000")))
    assert_shortest(only_maze(sheet), maze, FIRST, LAST)


@given(st.integers(0, 999), st.sampled_from(["black fill", "squares and zeros"]))
@example(40, "squares and zeros")
def test_a_corridor_along_a_missing_outer_wall_is_inside(seed, form):
    sheet, maze = drawn([row[:-1] for row in block_rows(seed=seed)], **DRAWN[form])
    assert_shortest(only_maze(sheet), maze, FIRST, LAST)


@given(st.integers(0, 999))
def test_painted_paths_end_at_the_tips_that_stick_out(seed):
    sheet, maze = drawn(block_rows(seed=seed, ends=None), **DRAWN["painted corridors"])
    assert_shortest(only_maze(sheet), maze, (3, 2), (13, 16))


def test_a_walled_maze_in_many_pieces_has_no_route():
    rows = [
        "###########",
        "#S....#...#",
        "#.#.#.#.###",
        "###########",
        "#.#.#.#.#.#",
        "#.#.#.#.#G#",
        "###########",
    ]
    assert not only_maze(drawn(rows, **DRAWN["two colours"])[0]).solved


@pytest.mark.parametrize(("place", "ends"), [(3, "S."), (4, "SG"), (7, "SG"), (14, "S.")])
def test_an_empty_row_through_a_maze_is_named(place, ends):
    sheet, _ = drawn(block_rows(ends=ends), values={"#": 1, ".": 0})
    sheet.insert_rows(place)
    with pytest.raises(xlmaze.AmbiguousError, match=f"row {place} is empty"):
        xlmaze.solve(sheet)


def test_under_weights_a_rim_of_ones_is_floor_and_a_rim_of_zeros_is_wall():
    rows = ["#######", "#S292G#", "#22922#", "#22222#", "#######"]
    costs = [only_maze(drawn(rows, values={"#": rim})[0], weights=True).cost for rim in (1, 0)]
    assert costs == [6, 14]


def test_an_empty_row_beside_an_entrance_is_named_too():
    sheet = openpyxl.load_workbook(xlmaze.generate("m.xlsx", style="values", seed=1).output).active
    sheet.insert_rows(4)
    with pytest.raises(xlmaze.AmbiguousError, match="row 4 is empty"):
        xlmaze.solve(sheet)


@pytest.mark.parametrize("seed", range(10))
def test_two_mazes_with_no_outer_wall_and_an_empty_row_between(seed):
    sheet = new_sheet()
    for top in (2, 14):
        rows = [row[1:-1] for row in block_rows(seed=seed + top)[1:-1]]
        draw_rows(sheet, rows, values={"#": 1, ".": 0}, corner=(top, 2))
    assert [maze.range for maze in xlmaze.inspect(sheet).mazes] == ["B2:N12", "B14:N24"]
