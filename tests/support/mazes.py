"""Mazes as networkx graphs, drawn with openpyxl. The oracle for what is read."""

import random
from itertools import pairwise

import networkx as nx
import openpyxl
from openpyxl.styles import Border, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.utils.cell import coordinate_to_tuple

import xlmaze

SIDES = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1)}
THIN, THICK = Side("thin"), Side("thick")
YELLOW = "FFFFFF00"
EMPTY = {"#": None, ".": None}
KNOWN = """\
##########
#.#....#.#
#.#.#....#
#...#.##.#
##.##...##
#...###.##
#.#.....##
#...#.#..#
#S.......#
##########""".splitlines()


def ref(cell):
    return f"{get_column_letter(cell[1])}{cell[0]}"


def solid(color):
    return PatternFill("solid", fgColor=color)


def random_maze(height=8, width=9, seed=1, loops=0, corner=(2, 2), cells=None):
    """Nodes are (row, column) on the sheet."""
    rng = random.Random(seed)
    grid = nx.grid_2d_graph(
        range(corner[0], corner[0] + height), range(corner[1], corner[1] + width)
    )
    grid = grid.subgraph(cells).copy() if cells else grid
    for _, _, edge in grid.edges(data=True):
        edge["order"] = rng.random()
    maze = nx.minimum_spanning_tree(grid, "order")
    shut = sorted(set(grid.edges) - set(maze.edges) - {(b, a) for a, b in maze.edges})
    maze.add_edges_from(rng.sample(shut, min(loops, len(shut))))
    return maze


def draw_borders(sheet, maze, wall=THIN, floor=None, gaps=(), sides=tuple(SIDES)):
    """`floor` is the line on open edges. Inner walls are stored only on the given `sides`."""
    for cell in maze:
        lines = {}
        for side, (down, across) in SIDES.items():
            near = cell[0] + down, cell[1] + across
            if side in sides or near not in maze:
                is_open = maze.has_edge(cell, near) or (cell, side) in gaps
                lines[side] = floor if is_open else wall
        sheet.cell(*cell).border = Border(**lines)
    return sheet


def new_sheet():
    sheet = openpyxl.Workbook().active
    sheet.title = "Maze"
    return sheet


def bordered(maze, **options):
    return draw_borders(new_sheet(), maze, **options)


def saved(sheet, name="maze.xlsx"):
    sheet.parent.save(name)
    return name


def block_rows(height=6, width=7, seed=1, loops=0, ends="SG"):
    """A random maze as rows of '#' and '.', with `ends` at two corners, or else with two gaps."""
    rows = [["#"] * (2 * width + 1) for _ in range(2 * height + 1)]
    for a, b in random_maze(height, width, seed, loops, (0, 0)).edges:
        for r, c in ((2 * a[0], 2 * a[1]), (a[0] + b[0], a[1] + b[1]), (2 * b[0], 2 * b[1])):
            rows[r + 1][c + 1] = "."
    if ends is None:
        rows[1][0] = rows[-2][-1] = "."
    else:
        rows[1][1], rows[-2][-2] = ends
    return ["".join(row) for row in rows]


def draw_rows(sheet, rows, values=None, fills=None, corner=(2, 2)):
    """Writes each character, or what `values` maps it to. Gives the graph of all but '#'."""
    floor = set()
    for r, row in enumerate(rows, corner[0]):
        for c, character in enumerate(row, corner[1]):
            value = (values or {}).get(character, character)
            if value is not None:
                sheet.cell(r, c, value)
            if character in (fills or {}):
                sheet.cell(r, c).fill = solid(fills[character])
            if character not in "#%":
                floor.add((r, c))
    graph = nx.Graph()
    graph.add_nodes_from(floor)
    graph.add_edges_from(
        ((r, c), n) for r, c in floor for n in ((r + 1, c), (r, c + 1)) if n in floor
    )
    return graph


def assert_shortest(result, maze, start, goal):
    route = [coordinate_to_tuple(address) for address in result.route]
    assert (result.start, result.goal) == (ref(start), ref(goal))
    assert (route[0], route[-1]) == (start, goal)
    assert all(maze.has_edge(*step) for step in pairwise(route))
    assert result.moves == nx.shortest_path_length(maze, start, goal)


def filled(source, color=YELLOW, title=None):
    """The addresses of the cells with that fill, in a sheet or a file."""
    if not hasattr(source, "iter_rows"):
        book = openpyxl.load_workbook(source)
        source = book[title] if title else book.worksheets[0]
    cells = (cell for row in source.iter_rows() for cell in row)
    return {
        cell.coordinate
        for cell in cells
        if cell.fill.fill_type == "solid" and cell.fill.fgColor.rgb == color
    }


def only_maze(source, **options):
    (result,) = xlmaze.inspect(source, **options).mazes
    return result


def drawn(rows, **options):
    sheet = new_sheet()
    return sheet, draw_rows(sheet, rows, **options)


def scattered(rows, old, new, share=0.3):
    """The rows with that share of the `old` characters replaced."""
    rng = random.Random(1)
    return ["".join(new if c == old and rng.random() < share else c for c in row) for row in rows]


def read_borders(sheet, area):
    """The graph of the cells in `area`, which requires every wall to be stored on both cells."""
    cells = {(cell.row, cell.column): cell.border for row in sheet[area] for cell in row}
    graph = nx.Graph()
    graph.add_nodes_from(cells)
    for (r, c), border in cells.items():
        for near, own, facing in (((r + 1, c), "bottom", "top"), ((r, c + 1), "right", "left")):
            if near in cells:
                assert bool(getattr(border, own).style) == bool(getattr(cells[near], facing).style)
                if not getattr(border, own).style:
                    graph.add_edge((r, c), near)
    return graph


def essence(result):
    """What makes two mazes the same: reachable passages, and ends, relative to their corner."""
    maze = result.maze.graph
    return (maze.layout.sides * maze.reachable).tolist(), maze.start, maze.goals


def routes_or_refusal(path, options):
    try:
        return [maze.route for maze in xlmaze.inspect(path, **options).mazes]
    except xlmaze.XlmazeError as refusal:
        return type(refusal)


def yellow_route(maze, goal=None):
    """The fills of a maze that is solved from its first cell, by default to its last."""
    route = nx.shortest_path(maze, min(maze), goal or max(maze))
    return dict.fromkeys(map(ref, route), "FFFF00")
