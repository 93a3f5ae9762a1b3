"""Fields of obstacles and grid worlds. Many have no route between their ends."""

from itertools import pairwise

from .. import ends
from ..canvas import BLACK, MEDIUM, THICK, WHITE
from ..carving import pairs_among
from ..case import family
from ..drawing import draw_blocks, draw_lines, some_area
from ..grid import apart, around, block, bounds, grown, moves_over, shortest_route

TYPED = [(1, 0), (1, 0), ("#", "."), ("X", "."), ("X", "O"), ("■", "□")]
PAINTED = [(BLACK, None), (BLACK, WHITE), ("595959", None), ("1F4E78", None), ("808080", None)]


def ground(canvas, rng, style, area, obstacles, look=None, edge=None):
    """Open ground. Its edge is a "wall", a "line", a "grid", or "bare" where the floor is typed."""
    edge = edge or rng.choice(["wall", "line", "grid", "bare" if style == "values" else "grid"])
    look = look or rng.choice(TYPED if style == "values" else PAINTED)
    if edge == "grid":
        canvas.grid(area)
    elif edge == "line":
        canvas.box(area, rng.choice([MEDIUM, THICK]))
    floor = set(block(*area)) - set(obstacles)
    return draw_blocks(canvas, rng, style, grown(area) if edge == "wall" else area, floor, look)


def strewn(rng, area, least, most):
    """A share of the cells, but neither the first nor the last, nor one cell next to the first."""
    spare = rng.choice(around(area[:2])[1:3])
    cells = [cell for cell in block(*area)[1:-1] if cell != spare]
    return rng.sample(cells, round(len(cells) * rng.uniform(least, most)))


def bars(rng, area, count, thickness=1):
    cells = set()
    for row, column in rng.sample(block(*area), count):
        down, across = rng.sample([rng.randint(2, 6), rng.randint(0, thickness - 1)], 2)
        cells.update(block(row, column, row + down, column + across))
    return cells.intersection(block(*area)[2:-2])


def halls(rng, area):
    """Four rooms, one in each quarter of an area of at least 14 by 14, as lists of cells."""
    top, left, bottom, right = area
    row, column = (top + bottom) // 2, (left + right) // 2
    quarters = [(top, left, row, column), (top, column, row, right),
                (row, column, bottom, right), (row, left, bottom, column)]  # fmt: skip
    return [
        block(a + rng.randint(1, 2), b + rng.randint(1, 2), c - 2, d - 2) for a, b, c, d in quarters
    ]


def dungeon(rng, area):
    """The floor of four rooms with tunnels between them, and a cell in the first and third."""
    rooms = halls(rng, area)
    floor, doors = set().union(*rooms), [rng.choice(room) for room in rooms]
    for one, other in pairwise(doors):
        bend = one[0], other[1]
        floor.update(block(*bounds([one, bend])), block(*bounds([bend, other])))
    return floor, rng.choice(rooms[0]), rng.choice(rooms[2])


def with_ends(maze, start, goal):
    maze.starts, maze.goals = [start], [goal]
    return maze


def coin_fields(canvas, rng):
    """A framed grid of numbers with two short thick walls, and a copy of it below."""
    side, corner = rng.randint(10, 18), rng.randint(1, 2)
    row, column = rng.randint(2, 4), rng.randint(1, 3)
    shut = {((r, column), (r, column + 1)) for r in range(row, row + rng.randint(3, 5))}
    row, column = rng.randint(2, side - 3), side - rng.randint(5, 6)
    shut |= {((row, c), (row + 1, c)) for c in range(column + 1, column + rng.randint(4, 5))}
    plan = block(0, 0, side - 1, side - 1)
    coins, copies = [rng.randint(1, 99) for _ in plan], []
    for top in (corner, corner + side + rng.randint(1, 3)):
        at = {(r, c): (r + top, c + corner) for r, c in plan}
        pairs = {(at[a], at[b]) for a, b in pairs_among(plan) if (a, b) not in shut}
        copies.append(ends.corners(draw_lines(canvas, rng, list(at.values()), pairs, THICK)))
        canvas.values.update(zip(at.values(), coins, strict=True))
    return copies


@family("fills", "values")
def pocket_grid_world(canvas, rng, style):
    area = some_area(rng, 4, 6)
    maze = ground(canvas, rng, style, area, strewn(rng, area, 0.2, 0.35))
    return ends.label(ends.corners(maze))


@family("fills", "values")
def crowded_random_field(canvas, rng, style):
    area = some_area(rng, 8, 20)
    maze = ground(canvas, rng, style, area, strewn(rng, area, 0.3, 0.42))
    return ends.label(ends.corners(maze), rng.choice([("S", "G"), ("S", "E")]))


@family("fills", "values")
def large_sparse_field(canvas, rng, style):
    area = some_area(rng, 24, 36)
    maze = ends.far_apart(ground(canvas, rng, style, area, strewn(rng, area, 0.08, 0.2)))
    return ends.label(ends.colour(maze)) if rng.random() < 0.5 else ends.label(maze)


@family("fills", "values")
def bars_placed_by_hand(canvas, rng, style):
    area = some_area(rng, 9, 16)
    maze = ground(canvas, rng, style, area, bars(rng, area, rng.randint(5, 11)))
    return rng.choice([ends.label, ends.label, ends.given])(ends.corners(maze))


@family("fills")
def city_blocks_from_green_to_red(canvas, rng, style):
    area = some_area(rng, 14, 24)
    maze = ground(canvas, rng, style, area, bars(rng, area, rng.randint(7, 13), thickness=4))
    return ends.colour(ends.corners(maze))


@family("fills", "values")
def a_cup_in_the_way(canvas, rng, style):
    top, left, bottom, right = area = some_area(rng, 11, 18)
    row, column = (top + bottom) // 2, (left + right) // 2 + 1
    cup = block(top + 2, column, bottom - 2, column)
    for lip in (top + 2, bottom - 2):
        cup += block(lip, column - rng.randint(2, 3), lip, column)
    maze = ground(canvas, rng, style, area, cup)
    return ends.label(with_ends(maze, (row, left + 1), (row + rng.randint(-2, 2), right - 1)))


@family("values")
def rat_in_a_matrix(canvas, rng, style):
    top, left, bottom, right = area = some_area(rng, 5, 9)
    turns = [(1, 0)] * (bottom - top) + [(0, 1)] * (right - left)
    path = [(top, left)]
    for down, across in rng.sample(turns, len(turns)):
        path.append((path[-1][0] + down, path[-1][1] + across))
    for cell in rng.sample(block(*area), len(block(*area)) // 2):
        if sum(near in path for near in around(cell)) == 1:
            path.append(cell)
    edge = rng.choice(["bare", "grid"])
    maze = ground(canvas, rng, style, area, set(block(*area)) - set(path), (0, 1), edge)
    if rng.random() < 0.4:
        canvas.values[top - 2, left] = "1 = open, 0 = blocked"
    return ends.given(ends.corners(maze))


@family("values")
def crosses_in_a_box(canvas, rng, style):
    area = some_area(rng, 5, 12)
    look, edge = (rng.choice("XXx"), None), rng.choice(["line", "line", "grid"])
    maze = ground(canvas, rng, style, area, strewn(rng, area, 0.22, 0.38), look, edge)
    return ends.label(ends.corners(maze))


@family("borders")
def coin_field_and_copy_with_given_ends(canvas, rng, style):
    first, _ = coin_fields(canvas, rng)
    return [ends.given(first)]


@family("borders")
def coin_field_and_copy_with_coloured_corners(canvas, rng, style):
    colors = rng.choice([("FFFF00", "FFFF00"), ("FFC000", "00B0F0"), ("92D050", "92D050")])
    return [ends.colour(maze, colors) for maze in coin_fields(canvas, rng)]


@family("values")
def reward_table_of_a_q_learner(canvas, rng, style):
    area = some_area(rng, 6, 12)
    look = rng.choice([(-100, -1), (-10, 0), (-1, 0), (-99, -0.04)])
    edge = rng.choice(["wall", "grid"])
    maze = ground(canvas, rng, style, area, strewn(rng, area, 0.2, 0.33), look, edge)
    canvas.fill(maze.walls, rng.choice([BLACK, "595959", "808080"]))
    ends.label(ends.corners(maze), ("S", rng.choice([10, 100])))
    canvas.fill(maze.goals, rng.choice(ends.GREENS))
    return maze


@family("fills")
def state_values_round_grey_blocks(canvas, rng, style):
    area = some_area(rng, 5, 10)
    maze = ground(canvas, rng, style, area, strewn(rng, area, 0.15, 0.3), edge="grid")
    ends.corners(maze)
    for cell in maze.floor():
        moves = len(shortest_route(maze.moves, cell, maze.goals[0])) - 1
        canvas.values[cell] = round(0.9**moves, 2) if moves > 0 else 0
    return ends.label(maze, rng.choice([("S", "G"), ("Start", "Goal")]))


@family("fills", "values")
def four_rooms_world(canvas, rng, style):
    top, left, bottom, right = area = some_area(rng, 9, 13)
    row, column = (top + bottom) // 2, (left + right) // 2
    arms = [block(top, column, row - 1, column), block(row + 1, column, bottom, column),
            block(row, left, row, column - 1), block(row, column + 1, row, right)]  # fmt: skip
    for arm in rng.sample(arms, rng.randint(2, 4)):
        arm.remove(rng.choice(arm[1:-1]))
    walls = {(row, column)}.union(*arms)
    maze = ground(canvas, rng, style, area, walls, edge="wall")
    return ends.label(with_ends(maze, (top + 1, left + 1), (bottom - 1, right - 1)), ("S", "G"))


@family("values")
def warehouse_keeper_level(canvas, rng, style):
    area = some_area(rng, 7, 11)
    moves = moves_over(set(block(*area)) - bars(rng, area, 4, thickness=3))
    maze = draw_blocks(canvas, rng, style, grown(area), set(moves), ("#", rng.choice([None, " "])))
    for cell in maze.walls:
        if moves.keys().isdisjoint(block(*grown((*cell, *cell)))):
            maze.put(cell, None)
    return ends.label(ends.far_apart(maze), ("@", rng.choice(".$")), ordered=False)


@family("values")
def roguelike_dungeon(canvas, rng, style):
    area = some_area(rng, 15, 26)
    floor, start, goal = dungeon(rng, area)
    maze = draw_blocks(canvas, rng, style, area, floor, ("#", "."))
    if rng.random() < 0.6:
        rock = [cell for cell in maze.walls if floor.isdisjoint(block(*grown((*cell, *cell))))]
        canvas.write(rock, None)
    words = rng.choice([("@", ">"), ("<", ">"), ("S", "E")])
    return ends.label(with_ends(maze, start, goal), words, ordered=words[0] == "S")


@family("fills")
def game_masters_dungeon(canvas, rng, style):
    area = some_area(rng, 15, 26)
    floor, start, goal = dungeon(rng, area)
    look = rng.choice([("404040", WHITE), ("2F75B5", WHITE), (BLACK, "FFF2CC")])
    maze = with_ends(draw_blocks(canvas, rng, style, area, floor, look), start, goal)
    if rng.random() < 0.5:
        canvas.grid(area, ("thin", "BFBFBF"))
    away = [cell for cell in maze.floor() if min(apart(cell, start), apart(cell, goal)) > 1]
    for number, cell in enumerate(rng.sample(away, rng.choice([0, 3, 4])), 1):
        canvas.values[cell] = number
    return ends.label(maze, rng.choice([("Entrance", "Exit"), ("Start", "Goal")]))


@family("values")
def a_track_of_crosses(canvas, rng, style):
    area = some_area(rng, 15, 26)
    stops = [(area[0], area[1]), *rng.sample(block(*area), 3), (area[2], area[3])]
    floor = set()
    for one, other in pairwise(stops):
        bend = one[0], other[1]
        floor.update(block(*bounds([one, bend])), block(*bounds([bend, other])))
    maze = draw_blocks(canvas, rng, style, area, floor, (None, "x"))
    canvas.fill(floor, rng.choice([None, "70AD47"]))
    return ends.given(with_ends(maze, stops[0], stops[-1]))


@family("fills")
def hollow_obstacles_and_a_trail(canvas, rng, style):
    top, left, _, _ = area = some_area(rng, 18, 22)
    fences = set()
    for row, column in ((3, 9), (10, 3), (11, 11)):
        pen = top + row, left + column, top + row + rng.randint(3, 5), left + column + 4
        fences.update(set(block(*pen)) - set(block(*grown(pen, -1))))
    look = rng.choice(["FFD966", "C55A11", "595959"]), None
    maze = ends.corners(ground(canvas, rng, style, area, fences, look, "wall"))
    canvas.write(fences, rng.choice(["x", None]))
    canvas.fill(maze.trail(), "B4C7E7")
    return ends.label(maze, ("S", "G"))
