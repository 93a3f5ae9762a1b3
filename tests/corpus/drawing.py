"""Draws a maze in borders, fills or values, and keeps the truth in step with the sheet."""

from itertools import accumulate

from .canvas import BLACK, MEDIUM, THICK, THIN, WHITE
from .carving import carve
from .grid import FACING, STEPS, around, block, bounds, distances, moves_over, shortest_route, step

# A pen for borders; (wall, floor) for fills and values.
LOOKS = {
    "borders": [THIN, THIN, MEDIUM, MEDIUM, THICK, ("medium", "1F4E78"), ("thick", "7030A0")],
    "fills": [
        (BLACK, None), (BLACK, None), (BLACK, WHITE), ("595959", None), ("1F4E78", None),
        ("808080", None), ("375623", "E2EFDA"), ("833C0C", "FCE4D6"), ("4472C4", WHITE),
    ],
    "values": [
        (1, 0), (1, 0), (1, None), ("#", None), ("#", "."), ("X", None), ("x", None),
        ("■", "□"), ("█", None), ("W", None), ("1", "0"), ("#", " "), ("*", None),
    ],
}  # fmt: skip


class Drawing:
    def __init__(self, canvas, rng, style, area, look=None):
        self.canvas, self.rng, self.style, self.area = canvas, rng, style, area
        self.look = look or rng.choice(LOOKS[style])
        self.moves, self.walls, self.outside = {}, [], []
        self.starts, self.goals, self.ordered = [], [], False
        self.are_ends_fixed = True  # as the farthest cell and the nearest goal are not
        self.cells = block(*area)

    def put(self, cell, look):
        layer = self.canvas.values if self.style == "values" else self.canvas.fills
        layer[cell] = look

    def join(self, one, other):
        for cell, near in ((one, other), (other, one)):
            if near not in self.moves.setdefault(cell, []):
                self.moves[cell].append(near)

    def part(self, one, other):
        self.moves[one].remove(other)
        self.moves[other].remove(one)

    def close(self, cell):
        """Take a cell out of the floor. The caller draws why."""
        for near in self.moves.pop(cell):
            self.moves[near].remove(cell)
        self.walls.append(cell)

    def open(self, cell):
        """Turn a wall cell into floor."""
        self.walls.remove(cell)
        self.put(cell, self.look[1])
        self.moves[cell] = []
        for near in around(cell):
            if near in self.moves and near not in self.outside:
                self.join(cell, near)

    def floor(self):
        """The floor that is free for clutter."""
        taken = {*self.starts, *self.goals, *self.outside}
        return [cell for cell in self.moves if cell not in taken]

    def route(self):
        return shortest_route(self.moves, self.starts[0], self.goals[0])

    def joins(self, one, other):
        return other in distances(self.moves, one)

    def trail(self):
        """The route without its ends."""
        return [cell for cell in self.route()[1:-1] if cell not in self.starts + self.goals]

    def off_route(self):
        route = set(self.route())
        return [cell for cell in self.floor() if cell not in route]

    def inner_walls(self):
        top, left, bottom, right = self.area
        return [(r, c) for r, c in self.walls if top < r < bottom and left < c < right]

    def tempting_walls(self, count):
        """Some inner walls, among them the one whose removal would shorten the route most."""
        there = distances(self.moves, self.starts[0])
        back = distances(self.moves, self.goals[0])

        def length_through(wall):
            beside = [cell for cell in around(wall) if cell in there and cell in back]
            return min(
                (there[a] + back[b] for a in beside for b in beside), default=len(self.cells)
            )

        walls = self.inner_walls()
        return [min(walls, key=length_through), *self.rng.sample(walls, count - 1)]

    def rim(self, side):
        """The places on one side for a gap, as (the cell of the gap, the floor behind it)."""
        top, left, bottom, right = self.area
        edge = block(*{
            "top": (top, left, top, right), "bottom": (bottom, left, bottom, right),
            "left": (top, left, bottom, left), "right": (top, right, bottom, right),
        }[side])  # fmt: skip
        depth = 0 if self.style == "borders" else 1
        places = [(cell, step(cell, FACING[side], depth)) for cell in edge]
        return [(cell, behind) for cell, behind in places if behind in self.moves]

    def gap(self, side, cell=None):
        """Open the outer wall. Gives the cell of the gap and the one beyond it."""
        cell = cell or self.rng.choice(self.rim(side))[0]
        if self.style == "borders":
            self.canvas.erase(cell, side)
        elif cell in self.walls:
            self.open(cell)
        beyond = step(cell, side)
        if min(beyond) < 1:
            return [cell]
        self.join(cell, beyond)
        self.outside.append(beyond)
        return [cell, beyond]


def some_corner(rng):
    return rng.randint(4, 8), rng.randint(4, 8)


def some_area(rng, least, most):
    top, left = some_corner(rng)
    return top, left, top + rng.randint(least, most) - 1, left + rng.randint(least, most) - 1


def draw_lines(canvas, rng, rooms, pairs, look=None, both=None):
    maze = Drawing(canvas, rng, "borders", bounds(rooms), look)
    both = rng.random() < 0.5 if both is None else both
    maze.cells, maze.moves = rooms, {room: [] for room in rooms}
    for room in rooms:
        for side in STEPS:
            near = step(room, side)
            if (room, near) in pairs or (near, room) in pairs:
                maze.moves[room].append(near)
            elif near not in maze.moves:
                canvas.line(room, side, maze.look, both)
            elif near > room:
                cell, edge = rng.choice([(room, side), (near, FACING[side])])
                canvas.line(cell, edge, maze.look, both)
    return maze


def draw_blocks(canvas, rng, style, area, floor, look=None):
    maze = Drawing(canvas, rng, style, area, look)
    maze.moves = moves_over(floor)
    maze.walls = [cell for cell in maze.cells if cell not in floor]
    for cell in maze.cells:
        maze.put(cell, maze.look[1] if cell in floor else maze.look[0])
    return maze


def lattice(rooms, pairs):
    """The floor of a block maze whose outer wall begins at (0, 0)."""
    between = {(a[0] + b[0] + 1, a[1] + b[1] + 1) for a, b in pairs}
    return between | {(2 * row + 1, 2 * column + 1) for row, column in rooms}


def stretched(floor, corner, heights, widths):
    """The area and floor once each row and column of a plan is given its size."""
    tops = list(accumulate(heights, initial=corner[0]))
    lefts = list(accumulate(widths, initial=corner[1]))
    cells = set()
    for row, column in floor:
        cells.update(block(tops[row], lefts[column], tops[row + 1] - 1, lefts[column + 1] - 1))
    return (*corner, tops[-1] - 1, lefts[-1] - 1), cells


def draw(canvas, rng, style, size=None, at=None, loops=None, look=None, carver=None, both=None):
    """A closed rectangular maze with no ends yet. Its size is in rooms."""
    most = 15 if style == "borders" else 11
    rows, columns = size or (rng.randint(5, most), rng.randint(5, most))
    top, left = at or some_corner(rng)
    if loops is None:
        loops = rng.choice([0, 0, 0, 0.05, 0.15])
    if style == "borders":
        rooms = block(top, left, top + rows - 1, left + columns - 1)
    else:
        rooms = block(0, 0, rows - 1, columns - 1)
    pairs = carver(rng, rooms) if carver else carve(rng, rooms, loops)
    if style == "borders":
        return draw_lines(canvas, rng, rooms, pairs, look, both)
    floor = {(top + row, left + column) for row, column in lattice(rooms, pairs)}
    area = top, left, top + 2 * rows, left + 2 * columns
    return draw_blocks(canvas, rng, style, area, floor, look)
