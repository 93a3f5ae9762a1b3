"""The reading options, alone and together, on sheets with more than one thing on them."""

import networkx as nx
import pytest
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import PatternFill
from openpyxl.worksheet.cell_range import CellRange

import xlmaze
from tests.support.mazes import (
    EMPTY,
    assert_shortest,
    block_rows,
    bordered,
    draw_rows,
    drawn,
    only_maze,
    random_maze,
    saved,
    solid,
)

BLACK = {"values": EMPTY, "fills": {"#": "FF000000"}}


@pytest.fixture
def pair():
    """A maze of # at B2:P14, and one of black cells at S2:AG14."""
    sheet, _ = drawn(block_rows(), values={".": None})
    draw_rows(sheet, block_rows(seed=2), corner=(2, 19), **BLACK)
    return sheet


def test_mazes_of_two_materials_side_by_side(pair):
    assert [maze.range for maze in xlmaze.inspect(pair).mazes] == ["B2:P14", "S2:AG14"]
    assert (
        only_maze(pair, wall_like="B2").range == only_maze(pair, walls="values").range == "B2:P14"
    )
    assert (
        only_maze(pair, wall_like="S2").range == only_maze(pair, walls="fills").range == "S2:AG14"
    )


@pytest.mark.parametrize("ends", [("B2", "P14"), ("B4", "D4"), ("S2", "AG14")])
def test_ends_in_walls_do_not_turn_a_maze_inside_out(pair, ends):
    with pytest.raises(xlmaze.OptionError, match=f"{ends[0]} is a wall"):
        xlmaze.solve(pair, start=ends[0], goal=ends[1])


@pytest.mark.parametrize("look", [{}, BLACK, {"values": {"#": 1, ".": 0}}])
def test_labels_on_the_corners_of_the_outer_wall(look):
    sheet, maze = drawn(block_rows(ends=".."), **look)
    sheet["B2"], sheet["P14"] = "S", "G"
    result = only_maze(sheet)
    assert_shortest(result, maze, (3, 3), (13, 15))
    assert "wall" in result.start_reason


@pytest.mark.parametrize("seed", range(20))
def test_a_small_maze_of_ones_with_2_and_3_as_its_ends(seed):
    sheet, maze = drawn(block_rows(5, 5, seed, ends="23"), values={"#": 1, ".": 0})
    assert_shortest(only_maze(sheet), maze, (3, 3), (11, 11))


@pytest.mark.parametrize("area", ["A1:K10", "A1:M12", "B2:K10"])
def test_a_range_with_a_margin(area):
    maze = random_maze()
    assert_shortest(only_maze(bordered(maze), range=area), maze, (2, 2), (9, 10))


def test_a_range_passes_over_sheets_of_notes_and_data():
    sheet = bordered(random_maze())
    sheet.parent.create_sheet("Notes")["C3"] = "hi"
    data = sheet.parent.create_sheet("Data")
    for row in range(5):
        data.append([row, None, "a", row * 2])
    assert only_maze(saved(sheet), range=CellRange("B2:J9")).sheet == "Maze"


def test_starting_from_the_goal_goes_the_other_way():
    result = only_maze(drawn(block_rows())[0], start="O13")
    assert (result.start, result.goal) == ("O13", "C3")


def test_one_coloured_cell_is_the_goal_of_a_start():
    sheet = bordered(random_maze())
    sheet["C3"], sheet["F6"].fill = "S", solid("FFFF0000")
    assert only_maze(sheet).goal == "F6"


def test_under_weights_blanks_cost_one():
    sheet, _ = drawn(["S..55...", *["...55..."] * 6, "...55..G"], values={".": None})
    assert (only_maze(sheet, weights=True).moves, only_maze(sheet, weights=True).cost) == (14, 22)


def test_under_weights_rulers_are_no_short_cut():
    sheet, _ = drawn([".1234", "1S999", "29999", "39999", "4999G"], values={".": None})
    assert (only_maze(sheet, weights=True).range, only_maze(sheet, weights=True).cost) == (
        "C3:F6",
        46,
    )


def test_a_table_of_costs_without_weights_is_no_maze():
    sheet, _ = drawn(["S25288", "874281", "771854", "261119", "174719", "48894G"])
    with pytest.raises(xlmaze.NoMazeError, match="--weights"):
        xlmaze.solve(sheet)


def test_a_rule_that_fills_in_the_automatic_colour_draws_walls_too():
    sheet, _ = drawn(["S00000", *["000000"] * 4, "00000G"])
    sheet.conditional_formatting.add("B2:G7", FormulaRule(["Data!A1=1"], fill=PatternFill("solid")))
    with pytest.raises(xlmaze.NoMazeError, match="rule =Data!A1=1 on B2:G7"):
        xlmaze.solve(saved(sheet))


@pytest.mark.parametrize("options", [{"start": (2, 2)}, {"sheet": 0}, {"color": (255, 0, 0)}])
def test_arguments_of_the_wrong_kind_are_option_errors(options):
    with pytest.raises(xlmaze.OptionError):
        xlmaze.solve(bordered(random_maze()), **options)


@pytest.mark.parametrize("options", [{}, {"range": "A1:K10"}])
def test_ends_given_just_outside_gaps_are_on_the_route(options):
    maze = random_maze()
    sheet = bordered(maze, gaps=[((2, 4), "top"), ((9, 10), "right")])
    maze.add_edges_from([((1, 4), (2, 4)), ((9, 10), (9, 11))])
    assert_shortest(only_maze(sheet, start="D1", goal="K9", **options), maze, (1, 4), (9, 11))


def test_a_range_of_plain_grid_is_an_empty_room():
    sheet = bordered(nx.create_empty_copy(random_maze(4, 4)))
    assert only_maze(sheet, range="B2:E5", walls="borders", start="B2", goal="E5").moves == 6
