from pathlib import Path

import numpy as np
import openpyxl
import pytest

import xlmaze
from tests.support.commands import assert_refused
from tests.support.mazes import KNOWN, essence, filled, only_maze

MOUSE = """\
o---o---o---o---o
|               |
o   o---o---o   o
|   | G   G     |
o   o   o   o---o
|   | G   G |   |
o   o---o---o   o
| S |           |
o---o---o---o---o
"""
BOXED = """\
┌───────────────┐
│               │
│   ┌───────╴   │
│   │ G   G     │
│   │       ┌───┤
│   │ G   G │   │
│   ├───────┘   │
│ S │           │
└───┴───────────┘
"""
GRID = "\n".join(KNOWN) + "\n"


def delimited(mark, wall="1", floor="0"):
    return "".join(
        mark.join({"#": wall, ".": floor}.get(c, c) for c in row) + "\n" for row in KNOWN
    )


def read(text, encoding="utf-8", name="maze.txt", **options):
    Path(name).write_bytes(text.encode(encoding))
    return only_maze(name, **options)


GRIDS = {
    "blank floor": GRID.replace(".", " "),
    "CRLF": GRID.replace("\n", "\r\n"),
    "doubled line ends": GRID.replace("\n", "\r\r\n"),
    "lower case and trailing spaces": GRID.lower().replace("\n", "  \n"),
    "a title above": "Exit the maze, if you can\n" + GRID,
    "a short title and a note": "Maze 1\n\n" + GRID + "S is the start\n",
    "indented": "".join(f"    {row}\n" for row in KNOWN),
    "commas": delimited(","),
    "commas and spaces": delimited(", "),
    "quoted": delimited(",", '"1"', '"0"'),
    "semicolons": "sep=;\n" + delimited(";", "■", ""),
    "tabs": delimited("\t", "1.0", ""),
    "spaces": delimited(" ", "-1"),
    "spaced with a blank floor": delimited(" ", "#", " "),
    "a list of lists": "[" + ",\n ".join(f"[{row}]" for row in delimited(", ").splitlines()) + "]",
}


@pytest.mark.parametrize("form", GRIDS)
def test_grids_as_people_type_them(form):
    result = read(GRIDS[form])
    assert (essence(result), result.moves) == (essence(read(GRID)), 16)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_encodings(encoding):
    text = delimited(",", "■").replace("S", "スタート")
    result = read(text, encoding, "迷路.csv")
    assert (result.wall_description, result.start_reason, result.moves) == (
        '"■"',
        "labelled スタート",
        16,
    )


def test_a_western_code_page():
    assert read("Labyrinthe très facile\n" + GRID.replace(".", "·"), "cp1252").moves == 16


@pytest.mark.parametrize(
    "text",
    [MOUSE, MOUSE.replace("o", "+"), MOUSE.upper(), MOUSE.lower(), BOXED,
     f"Round one\n\n{MOUSE}\nby me",
     MOUSE.replace("\n", " \r\n"), "".join(f"  {line}\n" for line in MOUSE.splitlines())],
)  # fmt: skip
def test_post_and_wall_drawings(text):
    assert read(text).route == ["A4", "A3", "A2", "A1", "B1", "C1", "D1", "D2", "C2"]


def test_a_narrow_drawing_with_gaps_and_no_labels():
    assert read("+ +-+-+\n|   | |\n+-+ + +\n|     |\n+-+-+ +\n").route == ["A1", "B1", "B2", "C2"]


def test_solving_writes_a_workbook_that_keeps_s_and_every_g():
    Path("mouse.txt").write_text(MOUSE)
    report = xlmaze.solve("mouse.txt")
    sheet = openpyxl.load_workbook("mouse.solved.xlsx").active
    labels = {
        cell.coordinate: cell.value for row in sheet.iter_rows() for cell in row if cell.value
    }
    assert labels == {"A4": "S", "B2": "G", "C2": "G", "B3": "G", "C3": "G"}
    assert filled(sheet) == set(report.mazes[0].route) == set(only_maze(report.output).route)
    assert filled(xlmaze.clear(report.output).output) == set()


def test_a_table_of_costs():
    result = read("S,9,1,1\n1,9,1,9\n1,1,1,G\n", name="costs.csv", weights=True)
    assert (result.cost, result.moves, result.algorithm) == (5, 5, "dijkstra")


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (MOUSE.replace("| S |", "| S|").encode(), "", "line 8.*out of line"),
        (b"Dear diary,\nnothing happened.\n", "", "no maze was found"),
        (bytes(range(256)), "", "neither a workbook nor text"),
        (b"#" * 20000, "", "limit of 16,384"),
        (GRID.encode(), "--in-place", "new workbook"),
    ],
    ids=range(5),
)
def test_refusals(run, data, options, cause):
    Path("maze.txt").write_bytes(data)
    assert_refused(run, cause, "solve", "maze.txt", *options.split())


WALLS = "+---+---+{}+\n|       |   |\n+   +   +   +\n|   |       |\n+{}+---+---+\n"


@pytest.mark.parametrize(
    "text",
    [
        WALLS.format(" G ", " S "),
        WALLS.format(" G ", " S ").replace("+", "o"),
        "        Exit\n" + WALLS.format("   ", "   ") + "Start\n",
        WALLS.format("---", "---")
        .replace("|       |   |", "|       |   G")
        .replace("|   |   ", "S   |   "),
    ],
)
def test_labels_in_and_outside_the_gaps_of_a_drawing(text):
    assert read(text).route == ["A2", "A1", "B1", "B2", "C2", "C1"]


def test_a_drawing_of_underscores():
    assert read(" _ _ _\n|_  | |\n| |_  |\n|_ _ _|\n").route == ["A1", "B1", "B2", "C2", "C3"]


def test_emoji_with_their_colour_marks():
    assert read(GRID.replace("#", "⬛\ufe0f").replace(".", "⬜\ufe0f")).moves == 16


@pytest.mark.parametrize("delimiter", [" ", ",", "\t"])
def test_what_numpy_savetxt_writes_by_default(delimiter):
    walls = np.array([[sign == "#" for sign in row] for row in KNOWN], float)
    np.savetxt("long.txt", walls, delimiter=delimiter)
    np.savetxt("short.txt", walls, delimiter=delimiter, fmt="%d")
    ends = {"start": "B2", "goal": "D2"}
    assert only_maze("long.txt", **ends).route == only_maze("short.txt", **ends).route != []
