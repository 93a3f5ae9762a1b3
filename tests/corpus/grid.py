"""Cells and walks. A cell is (row, column) from 1; an area is (top, left, bottom, right)."""

from collections import deque

from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter

STEPS = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1)}
FACING = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}


def step(cell, side, far=1):
    down, across = STEPS[side]
    return cell[0] + far * down, cell[1] + far * across


def around(cell):
    row, column = cell
    return [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]


def side_towards(cell, near):
    return list(STEPS)[around(cell).index(near)]


def block(top, left, bottom, right):
    return [(row, column) for row in range(top, bottom + 1) for column in range(left, right + 1)]


def bounds(cells):
    rows, columns = zip(*cells, strict=True)
    return min(rows), min(columns), max(rows), max(columns)


def grown(area, by=1):
    top, left, bottom, right = area
    return max(1, top - by), max(1, left - by), bottom + by, right + by


def apart(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def address(cell):
    return f"{get_column_letter(cell[1])}{cell[0]}"


def span(area):
    return f"{address(area[:2])}:{address(area[2:])}"


def cell_at(reference):
    return coordinate_to_tuple(reference)


def moves_over(floor):
    return {cell: [near for near in around(cell) if near in floor] for cell in sorted(floor)}


def distances(moves, start):
    """The fewest moves to each cell that can be reached, nearest first."""
    found, queue = {start: 0}, deque([start])
    while queue:
        cell = queue.popleft()
        for near in moves[cell]:
            if near not in found:
                found[near] = found[cell] + 1
                queue.append(near)
    return found


def shortest_route(moves, start, goal):
    to_goal = distances(moves, goal)
    if start not in to_goal:
        return []
    route = [start]
    while route[-1] != goal:
        route.append(min(moves[route[-1]], key=to_goal.get))
    return route


def ring(area):
    inner = set(block(*area))
    return [cell for cell in block(*grown(area)) if cell not in inner]


def some_of(rng, cells, count):
    return rng.sample(cells, min(count, len(cells)))


def scatter(rng, area, share):
    return [cell for cell in block(*area) if rng.random() < share]
