"""Mazes of every size and topology."""

from .. import ends
from ..canvas import BLACK, MEDIUM
from ..carving import binary_tree, braided, carve, dig, pairs_among
from ..case import family
from ..drawing import draw, draw_blocks, draw_lines, lattice, some_area, some_corner, stretched
from ..ends import ACROSS
from ..grid import around, block, distances, grown, side_towards, step


def plan(rng):
    rows, columns = rng.randint(4, 7), rng.randint(4, 7)
    rooms = block(0, 0, rows - 1, columns - 1)
    return rows, columns, lattice(rooms, carve(rng, rooms))


def scaled(canvas, rng, style, wall_sizes, floor_sizes):
    *size, floor = plan(rng)
    sizes = [
        [rng.choice(floor_sizes if n % 2 else wall_sizes) for n in range(2 * rooms + 1)]
        for rooms in size
    ]
    return draw_blocks(canvas, rng, style, *stretched(floor, some_corner(rng), *sizes))


def field(canvas, rng, style, area, obstacles):
    """Open ground, with a wall round it or with a floor that shows where it stops."""
    floor = set(block(*area)) - set(obstacles)
    if rng.random() < 0.5:
        return draw_blocks(canvas, rng, style, grown(area), floor)
    look = rng.choice([(1, 0), ("#", ".")]) if style == "values" else (BLACK, None)
    if style == "fills":
        canvas.grid(area)
    return draw_blocks(canvas, rng, style, area, floor, look)


def long_walls(rng, area):
    top, left, bottom, right = area
    walls = []
    for number, column in enumerate(range(left + 3, right - 2, rng.randint(3, 5))):
        slack = rng.randint(2, 4)
        first, last = (top, bottom - slack) if number % 2 else (top + slack, bottom)
        row = rng.randint(first, last)
        walls += [*block(first, column, last, column), (row, column + 1)]
    return walls


def wall_off(maze, cell, near):
    if maze.style == "borders":
        maze.canvas.line(cell, side_towards(cell, near), maze.look)
        maze.part(cell, near)
    else:
        maze.close(near)
        maze.put(near, maze.look[0])


@family()
def tiny(canvas, rng, style):
    size = rng.randint(3, 4), rng.randint(3, 4)
    return ends.label(ends.corners(draw(canvas, rng, style, size=size, loops=0)))


@family()
def large(canvas, rng, style):
    return ends.usual(canvas, rng, style, size=(rng.randint(18, 25), rng.randint(18, 25)))


@family()
def long_and_narrow(canvas, rng, style):
    size = rng.sample([rng.randint(3, 4), rng.randint(15, 25)], 2)
    return ends.usual(canvas, rng, style, size=size)


@family()
def at_a1_or_far_from_it(canvas, rng, style):
    return ends.usual(canvas, rng, style, at=rng.choice([(1, 1), (1, 1), (2, 2), (300, 60)]))


@family()
def many_loops(canvas, rng, style):
    return ends.usual(canvas, rng, style, loops=rng.uniform(0.25, 0.4))


@family()
def no_dead_ends(canvas, rng, style):
    return ends.usual(canvas, rng, style, carver=braided)


@family()
def biased_by_a_simple_macro(canvas, rng, style):
    return ends.usual(canvas, rng, style, carver=binary_tree)


@family("fills", "values")
def wide_corridors(canvas, rng, style):
    return ends.lettered(scaled(canvas, rng, style, [1], [rng.randint(2, 3)]))


@family("borders")
def wide_corridors_between_lines(canvas, rng, style):
    top, left = some_corner(rng)
    rows, columns, wide = rng.randint(4, 7), rng.randint(4, 7), rng.randint(2, 3)
    joined = carve(rng, block(0, 0, rows - 1, columns - 1))
    cells = block(top, left, top + rows * wide - 1, left + columns * wide - 1)
    room = {(r, c): ((r - top) // wide, (c - left) // wide) for r, c in cells}
    pairs = {
        (a, b) for a, b in pairs_among(cells) if room[a] == room[b] or (room[a], room[b]) in joined
    }
    return ends.lettered(draw_lines(canvas, rng, cells, pairs))


@family("fills", "values")
def thick_walls(canvas, rng, style):
    return ends.lettered(scaled(canvas, rng, style, [2], [rng.randint(1, 2)]))


@family("fills", "values")
def uneven_walls_and_corridors(canvas, rng, style):
    return ends.lettered(scaled(canvas, rng, style, [1, 1, 2], [1, 1, 2, 3]))


@family("fills", "values")
def even_sized(canvas, rng, style):
    rows, columns, floor = plan(rng)
    sizes = [[1] * (2 * rooms) + [2] for rooms in (rows, columns)]
    area, floor = stretched(floor, some_corner(rng), *sizes)
    return ends.lettered(draw_blocks(canvas, rng, style, area, floor))


@family("fills", "values")
def dug_by_hand(canvas, rng, style):
    area = some_area(rng, 10, 22)
    return ends.any_ends(draw_blocks(canvas, rng, style, grown(area), dig(rng, area)))


@family("fills", "values")
def mostly_wall(canvas, rng, style):
    return ends.label(ends.far_apart(scaled(canvas, rng, style, [2, 3, 4], [1])))


@family("fills", "values")
def open_field(canvas, rng, style):
    area = some_area(rng, 13, 24)
    return ends.label(ends.corners(field(canvas, rng, style, area, long_walls(rng, area))))


@family("fills", "values")
def open_field_with_given_ends(canvas, rng, style):
    area = some_area(rng, 13, 24)
    return ends.given(ends.corners(field(canvas, rng, style, area, long_walls(rng, area))))


@family("fills", "values")
def scattered_obstacles(canvas, rng, style):
    area = some_area(rng, 10, 20)
    obstacles = rng.sample(block(*area), round(len(block(*area)) * rng.uniform(0.2, 0.32)))
    return ends.label(ends.far_apart(field(canvas, rng, style, area, obstacles)), ("S", "G"))


@family("fills", "values")
def l_shaped_blocks(canvas, rng, style):
    side, (top, left) = rng.randint(7, 11), some_corner(rng)
    rooms = [(r, c) for r, c in block(0, 0, side, side) if 2 * r > side or 2 * c < side]
    floor = {(top + r, left + c) for r, c in lattice(rooms, carve(rng, rooms))}
    area = top, left, top + 2 * side + 2, left + 2 * side + 2
    maze = draw_blocks(canvas, rng, style, area, floor)
    for cell in maze.walls:
        if floor.isdisjoint(block(*grown((*cell, *cell)))):
            maze.put(cell, None)
    return ends.label(ends.far_apart(maze))


@family()
def sealed_pockets(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, size=(rng.randint(8, 12), rng.randint(8, 12)))
    route = set(maze.route())
    spare = [cell for cell in maze.floor() if route.isdisjoint(around(cell))]
    for cell in rng.sample(spare, min(3, len(spare))):
        if maze.moves.get(cell):
            wall_off(maze, cell, maze.moves[cell][0])
    return maze


@family()
def no_route(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style, loops=0))
    route = maze.route()
    middle = len(route) // 2
    wall_off(maze, route[middle - 1], route[middle])
    return maze


@family("fills", "values")
def a_straight_corridor_right_through(canvas, rng, style):
    maze = draw(canvas, rng, style)
    top, left, bottom, right = maze.area
    row = rng.randrange(top + 3, bottom - 2, 2)
    for cell in block(row, left, row, right):
        if cell in maze.walls:
            maze.open(cell)
    return ends.label(ends.corners(maze))


@family()
def a_hall_in_the_middle(canvas, rng, style):
    maze = draw(canvas, rng, style, size=(11, 11), look=MEDIUM if style == "borders" else None)
    top, left, bottom, right = maze.area
    middle = (top + bottom) // 2, (left + right) // 2
    hall = block(*grown((*middle, *middle), 1 if style == "borders" else 2))
    for cell in hall:
        if cell in maze.walls:
            maze.open(cell)
    for cell, near in pairs_among(hall):
        canvas.erase(cell, side_towards(cell, near))
        maze.join(cell, near)
    maze.starts, maze.goals = maze.gap("top"), [middle]
    assert middle in distances(maze.moves, maze.starts[0])
    return ends.label(maze)


@family("fills")
def robot_field_of_an_exam(canvas, rng, style):
    area = top, left, bottom, right = some_area(rng, 9, 12)
    floor = set(block(*area))
    for number, column in enumerate(range(left + 1, right, 2)):
        short = rng.randint(1, 3)
        first, last = (top + short, bottom) if number % 2 else (top, bottom - short)
        floor -= set(block(first, column, last, column))
    maze = draw_blocks(canvas, rng, style, area, floor, (BLACK, None))
    canvas.grid(area)
    return ends.label(ends.corners(maze), ("Robot", "Goal"))


@family("borders")
def long_porches_with_words(canvas, rng, style):
    maze = draw(canvas, rng, style, at=(6, 6))
    tips = []
    for side in ACROSS:
        door = rng.choice(maze.rim(side))[0]
        porch = [step(door, side, far) for far in (1, 2, 3)]
        canvas.outline(porch, maze.look)
        canvas.erase(door, side)
        for one, other in zip([door, *porch], porch, strict=False):
            maze.join(one, other)
        tips.append([porch[-1]])
    maze.starts, maze.goals = tips
    return [ends.label(maze)]


@family("fills", "values")
def a_walled_tunnel_to_the_start(canvas, rng, style):
    maze = ends.far_apart(draw(canvas, rng, style, at=(5, 7)))
    row, column = rng.choice(maze.rim("left"))[0]
    for cell in block(row - 1, column - 4, row + 1, column - 1):
        maze.put(cell, maze.look[0])
        maze.walls.append(cell)
    for far in range(4):
        maze.open((row, column - far))
    maze.starts = [(row, column - 3)]
    return ends.label(maze)
