"""Teachers' and hobbyists' sheets."""

from itertools import pairwise

from .. import ends
from ..canvas import BLACK, MEDIUM, THICK
from ..carving import carve, pairs_among
from ..case import family
from ..drawing import draw, draw_blocks, draw_lines, lattice, some_corner, stretched
from ..grid import STEPS, block, bounds, grown, step

STRANGE = [("Rabbit", "Carrot"), ("Pirate", "Island"), ("Hiiri", "Juusto"), ("Puppy", "Bone"),
           ("School", "Park"), ("Kiingilio", "Kutoka")]  # fmt: skip
PICTURES = [("🐝", "🌻"), ("🐱", "🐟"), ("🎅", "🎄"), ("🐵", "🍌"), ("👧", "🏠"), ("🐧", "⛄")]


def small(canvas, rng, style, least=4, most=6, **options):
    size = rng.randint(least, most), rng.randint(least, most)
    return draw(canvas, rng, style, size=size, loops=0, **options)


def along(path):
    return {tuple(sorted(pair)) for pair in pairwise(path)}


def serpentine(rng, rooms):
    axis = rng.randint(0, 1)
    return along(sorted(rooms, key=lambda room: (room[axis], room[1 - axis] * (-1) ** room[axis])))


def spiral(rooms):
    """The rooms in the order of a walk from the first corner to the middle."""
    path, fresh, turn = [rooms[0]], set(rooms[1:]), 1
    while fresh:
        ahead = step(path[-1], list(STEPS)[turn % 4])
        if ahead in fresh:
            fresh.remove(ahead)
            path.append(ahead)
        else:
            turn += 1
    return path


def comb(rng, rooms):
    axis = rng.randint(0, 1)
    spine = rng.choice(rooms)[axis]
    return {(a, b) for a, b in pairs_among(rooms) if a[axis] != b[axis] or a[axis] == spine}


def mirrored(rng, rooms):
    """For an even number of columns: the right half mirrors the left."""
    top, left, bottom, right = bounds(rooms)
    middle, across = (left + right) // 2, left + right
    pairs = carve(rng, block(top, left, bottom, middle))
    pairs |= {tuple(sorted((r, across - c) for r, c in pair)) for pair in pairs}
    rows = rng.sample(range(top, bottom + 1), rng.randint(1, 2))
    return pairs | {((row, middle), (row, middle + 1)) for row in rows}


def widened(canvas, rng, style, carver):
    """Corridors two or three cells wide. Gives the maze, and a cell for each room of its plan."""
    rows, columns, wide = rng.randint(4, 6), rng.choice([4, 6]), rng.randint(2, 3)
    rooms, (top, left) = block(0, 0, rows - 1, columns - 1), some_corner(rng)
    joined = carver(rng, rooms)
    if style != "borders":
        sizes = [[1, wide] * count + [1] for count in (rows, columns)]
        area, floor = stretched(lattice(rooms, joined), (top, left), *sizes)
        places = {(r, c): (top + 1 + r * (wide + 1), left + 1 + c * (wide + 1)) for r, c in rooms}
        return draw_blocks(canvas, rng, style, area, floor), places
    cells = block(top, left, top + rows * wide - 1, left + columns * wide - 1)
    room = {(r, c): ((r - top) // wide, (c - left) // wide) for r, c in cells}
    joined |= {(each, each) for each in rooms}
    pairs = {(a, b) for a, b in pairs_among(cells) if (room[a], room[b]) in joined}
    places = {(r, c): (top + r * wide, left + c * wide) for r, c in rooms}
    return draw_lines(canvas, rng, cells, pairs), places


def corner_gaps(maze):
    first, last = maze.rng.choice([("top", "bottom"), ("left", "right")])
    maze.starts = maze.gap(first, maze.rim(first)[0][0])
    maze.goals = maze.gap(last, maze.rim(last)[-1][0])
    return maze


def labels_off_the_gaps(maze, words, far, ordered=True):
    """Two gaps with a word `far` cells beyond each. Any cell on the way is right as the end."""
    sides = ends.two_sides(maze.rng)
    ends.gaps(maze, sides)
    for cells, side in zip((maze.starts, maze.goals), sides, strict=True):
        for _ in range(far - 1):
            cells.append(step(cells[-1], side))
            maze.join(*cells[-2:])
            maze.outside.append(cells[-1])
    return ends.label(maze, words, ordered, outside=True)


def legend(maze, places):
    """Samples of the start, the goal and the wall, each with its meaning to the right."""
    canvas, samples = maze.canvas, [(maze.starts[0], "Start"), (maze.goals[0], "Goal")]
    if maze.walls:
        samples.insert(maze.rng.choice([0, 2]), (maze.walls[0], "Wall"))
    for place, (cell, meaning) in zip(places, samples, strict=False):
        canvas.values[place], canvas.fills[place] = canvas.values.get(cell), canvas.fills.get(cell)
        canvas.values[step(place, "right")] = meaning
    return maze


@family(cluttered=False)
def legend_right_under_a_small_maze(canvas, rng, style):
    maze = ends.label(ends.corners(small(canvas, rng, style)), ("S", "G"))
    if rng.random() < 0.4:
        ends.colour(maze)
    row, column = maze.area[2] + rng.choice([1, 2, 2]), maze.area[1]
    return legend(maze, block(row, column, row + 2, column))


@family(cluttered=False)
def legend_at_the_side_of_a_small_maze(canvas, rng, style):
    maze = ends.label(ends.inside(small(canvas, rng, style)), rng.choice([("S", "G"), ("S", "E")]))
    row, column, pitch = maze.area[0], maze.area[3] + rng.randint(2, 3), rng.randint(1, 2)
    canvas.values[row, column] = rng.choice(["Key", "Legend"])
    return legend(maze, [(row + pitch * number, column) for number in (1, 2, 3)])


@family("fills", cluttered=False)
def colour_legend_in_one_line(canvas, rng, style):
    look = rng.choice([BLACK, "595959", "1F4E78"]), None
    maze = ends.colour(ends.inside(small(canvas, rng, style, look=look)))
    row = rng.choice([maze.area[0] - 2, maze.area[2] + 2])
    return legend(maze, [(row, maze.area[1] + 4 * number) for number in range(3)])


@family()
def first_maze_with_two_gaps(canvas, rng, style):
    return rng.choice([corner_gaps, ends.gaps])(small(canvas, rng, style, 3, 5))


@family()
def first_maze_with_words_at_the_gaps(canvas, rng, style):
    words = rng.choice([("Start", "Finish"), ("IN", "OUT"), ("S", "G")])
    return labels_off_the_gaps(small(canvas, rng, style, 3, 5), words, 1)


@family()
def tiny_exercises_in_a_row(canvas, rng, style):
    mazes, at, look = [], (4, 2), None
    for number in range(1, rng.randint(3, 4)):
        maze = small(canvas, rng, style, 3, 5, at=at, look=look)
        canvas.values[2, at[1]] = f"Exercise {number}"
        mazes.append(ends.label(ends.corners(maze), ("S", "G")))
        at, look = (4, maze.area[3] + 3), maze.look
    return mazes


@family()
def serpentine_for_beginners(canvas, rng, style):
    maze = small(canvas, rng, style, 4, 9, carver=serpentine)
    if rng.random() < 0.5:
        return corner_gaps(maze)
    return ends.label(ends.corners(maze))


@family()
def spiral_to_the_middle(canvas, rng, style):
    maze = small(canvas, rng, style, 5, 9, carver=lambda _, rooms: along(spiral(rooms)))
    first = min(maze.moves)
    maze.goals = [cell for cell, moves in maze.moves.items() if len(moves) == 1 and cell != first]
    maze.starts = maze.gap("left", maze.rim("left")[0][0]) if rng.random() < 0.5 else [first]
    return ends.label(maze)


@family()
def comb_of_dead_ends(canvas, rng, style):
    maze = small(canvas, rng, style, 4, 9, carver=comb)
    if rng.random() < 0.5:
        return ends.label(corner_gaps(maze), outside=True)
    return ends.label(ends.corners(maze))


@family()
def mirror_image_halves(canvas, rng, style):
    size = rng.randint(5, 10), rng.choice([6, 8, 10])
    maze = draw(canvas, rng, style, size=size, carver=mirrored)
    if rng.random() < 0.4:
        return ends.lettered(maze)
    row = rng.choice(maze.rim("left"))[0][0]
    maze.starts = maze.gap("left", (row, maze.area[1]))
    maze.goals = maze.gap("right", (row, maze.area[3]))
    return maze


@family()
def regular_pattern_with_wide_corridors(canvas, rng, style):
    maze, _ = widened(canvas, rng, style, rng.choice([serpentine, comb, mirrored]))
    return ends.label(ends.corners(maze))


@family()
def spiral_with_wide_corridors(canvas, rng, style):
    maze, places = widened(canvas, rng, style, lambda _, rooms: along(spiral(rooms)))
    path = spiral(list(places))
    maze.starts, maze.goals = [places[path[0]]], [places[path[-1]]]
    return ends.label(maze)


@family(cluttered=False)
def labels_up_to_three_cells_off(canvas, rng, style):
    words = rng.choice([("Start", "Finish"), ("START", "END"), ("Entrance", "Exit"), ("S", "G")])
    return labels_off_the_gaps(small(canvas, rng, style, 4, 10), words, rng.randint(1, 3))


@family(cluttered=False)
def story_characters_at_the_gaps(canvas, rng, style):
    pair = rng.choice(STRANGE + PICTURES)
    maze = labels_off_the_gaps(small(canvas, rng, style, 4, 9, at=(6, 5)), pair, 1, ordered=False)
    canvas.values[2, 5] = rng.choice(["Can you find the way?", f"Join {pair[0]} and {pair[1]}"])
    return maze


@family(cluttered=False)
def handout_with_name_lines(canvas, rng, style):
    maze = ends.any_ends(small(canvas, rng, style, 5, 9, at=(9, 3)))
    for left, word in ((2, "Name:"), (10, "Date:")):
        canvas.values[2, left] = word
        for cell in block(2, left + 2, 2, left + 6):
            canvas.line(cell, "bottom", both=False)
    rules = ["1. Start at the entrance.", "2. Do not cross a wall.", "3. Colour your path."]
    canvas.write_rows((4, 2), [[rule] for rule in rules])
    row = maze.area[2] + 3
    canvas.values[row, 2] = "How many steps?"
    canvas.box((row, 8, row + 1, 10), MEDIUM)
    return maze


@family(cluttered=False)
def party_frame_round_the_maze(canvas, rng, style):
    maze = ends.any_ends(small(canvas, rng, style, 5, 9, at=(7, 7)))
    area = grown(maze.area, rng.randint(3, 4))
    frame = sorted(set(block(*area)) - set(block(*grown(area, -1))))
    painted = rng.random() < 0.5
    pair = rng.choice([("FF99CC", "99CCFF"), ("FFC000", "7030A0")] if painted else ["★☆", "❄🎄"])
    for cell in frame:
        (canvas.fills if painted else canvas.values)[cell] = pair[sum(cell) % 2]
    if rng.random() < 0.4:
        canvas.box(area, THICK)
    canvas.values[area[0] - 1, area[1]] = "Happy puzzling!"
    return maze
