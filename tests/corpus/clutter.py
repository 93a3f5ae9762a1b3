"""What people put round a maze. Each takes a drawing, and leaves its truth as it was."""

from .canvas import MEDIUM
from .grid import block

TITLES = ["Maze 3", "Find the way out!", "Labyrinth", "迷路", "Help the mouse", "Level 1"]
NOTES = ["Do not cross the walls.", "Go from start to finish", "Name:", "Use the arrow keys"]
SCORES = [("Player", "Time", "Moves"), ("Red", 31, 80), ("Blue", 47, 64), ("Gold", 28, 92)]


def title(maze, above=3, boxed=False):
    top, left, _, right = maze.area
    if top <= above:
        return maze
    area = top - above, left, top - above, right
    maze.canvas.values[area[:2]] = maze.rng.choice(TITLES)
    if boxed:
        maze.canvas.box(area, MEDIUM)
        maze.canvas.merges.append(area)
    return maze


def notes(maze, below=3):
    _, left, bottom, _ = maze.area
    lines = maze.rng.sample(NOTES, maze.rng.randint(1, 3))
    maze.canvas.write_rows((bottom + below, left), [[line] for line in lines])
    return maze


def scores(maze, beside=4):
    maze.canvas.table((maze.area[0], maze.area[3] + beside), SCORES)
    return maze


def rulers(maze):
    top, left, bottom, right = maze.area
    first, shade = maze.rng.choice([0, 1]), maze.rng.choice([None, None, "D9D9D9"])
    for cells in (block(top - 1, left, top - 1, right), block(top, left - 1, bottom, left - 1)):
        maze.canvas.fill(cells, shade)
        maze.canvas.values.update({cell: number for number, cell in enumerate(cells, first)})
    return maze


def some(maze):
    """A random helping of the clutter that keeps its distance."""
    for add in (title, notes, scores):
        if maze.rng.random() < 0.2:
            add(maze)
    return maze
