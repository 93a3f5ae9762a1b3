"""Changes to a drawn sheet whose effect on the answer is known, whatever the sheet is.

Each changes the canvas and the truth in place, and gives whether it applied.
"""

from colorsys import hls_to_rgb, rgb_to_hls

from .clutter import TITLES
from .grid import STEPS, address, apart, cell_at, side_towards

ACROSS_FOR_DOWN = {"top": "left", "left": "top", "bottom": "right", "right": "bottom"}
ARROWS_TRANSPOSED = str.maketrans("↑←↓→", "←↑→↓")
# Between these hues lie the blues and purples, which mean neither go nor stop.
BLUE, PURPLE = 0.55, 0.8


def moved(canvas, drawings, rng):
    down, across = rng.randint(1, 40), rng.randint(1, 40)
    leans_on_the_edge = any(1 in maze.area[:2] for maze in drawings)
    if canvas.rules or canvas.hidden_rows or leans_on_the_edge:
        return False
    _carry(canvas, drawings, lambda cell: (cell[0] + down, cell[1] + across))
    return True


def transposed(canvas, drawings, rng):
    if canvas.rules or canvas.hidden_rows:
        return False
    _carry(canvas, drawings, lambda cell: cell[::-1])
    for cell, pens in canvas.lines.items():
        canvas.lines[cell] = {ACROSS_FOR_DOWN.get(side, side): pen for side, pen in pens.items()}
    for cell, value in canvas.values.items():
        if isinstance(value, str):
            canvas.values[cell] = value.translate(ARROWS_TRANSPOSED)
    return True


def recoloured(canvas, drawings, rng):
    """Black and grey become a dull blue or purple that is just as dark."""
    hue = rng.uniform(BLUE, PURPLE)

    def tinted(color):
        _, lightness, saturation = rgb_to_hls(*(part / 255 for part in bytes.fromhex(color)))
        if saturation:
            return color
        return bytes(round(255 * part) for part in hls_to_rgb(hue, lightness, 0.2)).hex().upper()

    canvas.fills = {cell: color and tinted(color) for cell, color in canvas.fills.items()}
    for pens in canvas.lines.values():
        pens.update({side: (style, tinted(color)) for side, (style, color) in pens.items()})
    return bool(canvas.fills or canvas.lines)


def titled(canvas, drawings, rng):
    top, left = min({*canvas.values, *canvas.fills, *canvas.lines} or {(1, 1)})
    row = top - rng.randint(1, 2)
    canvas.values[row, left] = rng.choice(TITLES)
    return row > 0


def walled_off(canvas, drawings, rng):
    """One more wall after another, drawn as the others are, until no route is left."""
    if len(drawings) != 1 or not drawings[0].are_ends_fixed or not drawings[0].route():
        return False
    (maze,) = drawings
    for _ in range(len(STEPS)):
        ends = maze.starts + maze.goals
        route = [cell for cell in maze.route() if min(apart(cell, end) for end in ends) > 1]
        if len(route) < 3 or canvas.merges or (maze.style != "borders" and not maze.inner_walls()):
            return False
        _wall_at(maze, route[rng.randrange(1, len(route) - 1)])
        if not any(maze.joins(start, goal) for start in maze.starts for goal in maze.goals):
            return True
    return False


def _wall_at(maze, cell):
    canvas = maze.canvas
    if maze.style == "borders":
        route = maze.route()
        near = route[route.index(cell) + 1]
        canvas.line(cell, side_towards(cell, near), maze.look)
        maze.part(cell, near)
        return
    drawn = [wall for wall in maze.walls if maze.look[0] in _looks(canvas, wall)]
    model = maze.rng.choice([wall for wall in maze.inner_walls() if wall in drawn] or maze.walls)
    for layer in (canvas.values, canvas.fills):
        layer[cell] = layer.get(model)
    maze.close(cell)


def _looks(canvas, cell):
    return canvas.values.get(cell), canvas.fills.get(cell)


def _carry(canvas, drawings, place):
    """Takes each cell, with all that is known of it, to `place(cell)`."""
    for layer in ("values", "fills", "lines", "inks"):
        held = getattr(canvas, layer).items()
        setattr(canvas, layer, {place(cell): what for cell, what in held if min(cell) > 0})
    canvas.merges = [(*place(area[:2]), *place(area[2:])) for area in canvas.merges]
    canvas.names = {name: place(cell) for name, cell in canvas.names.items()}
    canvas.options = {end: address(place(cell_at(at))) for end, at in canvas.options.items()}
    for maze in drawings:
        maze.moves = {place(cell): [*map(place, near)] for cell, near in maze.moves.items()}
        for cells in ("starts", "goals", "outside"):
            setattr(maze, cells, [*map(place, getattr(maze, cells))])
