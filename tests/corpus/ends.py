"""The ways to show where a maze starts and ends. Each takes a drawing and gives it back."""

from .drawing import draw
from .grid import FACING, address, apart, distances

PLAIN_WORDS = [("S", "G"), ("S", "G"), ("S", "E"), ("Start", "End"), ("START", "FINISH"),
               ("start", "goal"), ("S", "F")]  # fmt: skip
ACROSS, DOWN = ("left", "right"), ("top", "bottom")
GREENS = ["00B050", "00FF00", "92D050", "70AD47"]
REDS = ["FF0000", "C00000", "FF5050"]


def far_apart(maze, cells=None):
    """Choose two ends that are joined and not close, and mark nothing."""
    cells = cells or maze.floor()
    parts = [distances(maze.moves, cell) for cell in maze.rng.sample(cells, 4)]
    largest = max(parts, key=len)
    cells = [cell for cell in cells if cell in largest]
    tries = [maze.rng.sample(cells, 2) for _ in range(8)]
    start, goal = max(tries, key=lambda pair: apart(*pair))
    maze.starts, maze.goals = [start], [goal]
    return maze


def corners(maze):
    cells = maze.floor()
    maze.starts, maze.goals = [min(cells)], [max(cells)]
    return maze


def inside(maze):
    return corners(maze) if maze.rng.random() < 0.3 else far_apart(maze)


def two_sides(rng):
    first = rng.choice(["top", "top", "left", "left", "bottom", "right"])
    return first, FACING[first]


def gaps(maze, sides=None):
    first, second = sides or two_sides(maze.rng)
    maze.starts, maze.goals = maze.gap(first), maze.gap(second)
    return maze


def label(maze, words=None, ordered=True, outside=False):
    words = words or maze.rng.choice(PLAIN_WORDS)
    for cells, word in zip((maze.starts, maze.goals), words, strict=True):
        maze.canvas.values[cells[-1] if outside else cells[0]] = word
    maze.ordered = ordered
    return maze


def colour(maze, colors=None):
    """Green and red give a direction; other colours do not."""
    maze.ordered = colors is None
    first, second = colors or (maze.rng.choice(GREENS), maze.rng.choice(REDS))
    maze.canvas.fills[maze.starts[0]], maze.canvas.fills[maze.goals[0]] = first, second
    return maze


def given(maze):
    maze.canvas.options = {"start": address(maze.starts[0]), "goal": address(maze.goals[0])}
    maze.ordered = True
    return maze


def lettered(maze):
    return label(inside(maze))


def any_ends(maze):
    """Ends that leave no doubt: words inside, two gaps, or words at two gaps."""
    chance = maze.rng.random()
    if chance < 0.45:
        return lettered(maze)
    gaps(maze)
    if chance < 0.75:
        return maze
    room_outside = len(maze.outside) == 2
    return label(maze, outside=room_outside and chance < 0.87)


def usual(canvas, rng, style, **options):
    return any_ends(draw(canvas, rng, style, **options))


def holed(canvas, rng, style, **options):
    """Ends well inside, not yet marked, and two holes in the outer wall."""
    maze = gaps(draw(canvas, rng, style, size=(8, 9), **options))
    top, left, bottom, right = maze.area
    core = [(r, c) for r, c in maze.floor() if top < r < bottom and left < c < right]
    return far_apart(maze, core)
