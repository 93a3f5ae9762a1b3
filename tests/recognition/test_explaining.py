"""What `inspect` says of its reasons, of a missing route, and of hidden lines."""

import json
import re

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils.cell import coordinate_to_tuple

import xlmaze
from tests.support.mazes import block_rows, bordered, drawn, only_maze, random_maze, saved


def test_the_parts_of_a_score_add_up_and_each_kind_has_its_role(run):
    rows = block_rows()
    rows[2] = rows[2].replace("#", "X", 2)
    _, out, _ = run("inspect", saved(drawn(rows)[0]), "--explain")
    best = out.split("\n  rival")[0].split("\n  ends")[0]
    parts = [float(part) for part in re.findall(r"^ +([-+][\d.]+) ", best, re.MULTILINE)]
    assert sum(parts) == pytest.approx(float(re.search(r"walls ([-+][\d.]+)", out)[1]), abs=0.5)
    assert re.search(r'wall +"X": it looks like the walls', best)
    assert "start C3: labelled S" in out
    assert "a maze, since its walls enclose corridors with two ends" in out


def test_a_region_that_was_turned_down_is_explained_too(run):
    saved(drawn(["1010101", "0101010"] * 3)[0])
    code, out, err = run("inspect", "maze.xlsx", "--explain")
    assert (code, "no maze was found" in err) == (2, True)
    assert re.search(r"Maze!B2:H7: no maze.*as a maze -", out, re.DOTALL)
    assert json.loads(run("inspect", "maze.xlsx", "--explain", "--json")[1])["explanation"]


def test_two_stars_are_not_each_the_only_one():
    result = only_maze(drawn(block_rows(ends="★★"))[0])
    assert (result.start_reason, result.goal_reason) == ('a "★"', 'a "★"')


@given(st.integers(0, 999))
def test_the_wall_that_is_named_would_make_a_route(seed):
    maze = random_maze(seed=seed)
    route = nx.shortest_path(maze, (2, 2), (9, 10))
    maze.remove_edge(*route[len(route) // 2 :][:2])
    (note,) = only_maze(bordered(maze), range="B2:J9").notes
    maze.add_edge(*map(coordinate_to_tuple, re.findall(r"[A-Z]\d+", note)))
    assert nx.has_path(maze, (2, 2), (9, 10))


def test_a_solid_wall_is_named_by_its_cell():
    (maze,) = xlmaze.inspect(drawn(["#######", "#S.#.G#", "#######"])[0], range="B2:H4").mazes
    assert maze.notes == ["Opening the wall at E3 would make a route."]


def test_a_route_over_hidden_lines_says_so():
    sheet = bordered(random_maze())
    sheet.row_dimensions[5].hidden = sheet.row_dimensions[30].hidden = True
    sheet.column_dimensions["D"].hidden = True
    assert only_maze(saved(sheet)).notes == [
        "The route crosses the hidden row 5.",
        "The route crosses the hidden column D.",
    ]
