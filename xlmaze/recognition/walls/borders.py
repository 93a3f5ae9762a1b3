"""Proposes walls that are cell borders: all the lines of a figure, or all but a grid."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from xlmaze.model import boxes, colors, components
from xlmaze.model.address import Area
from xlmaze.model.arrays import Mask, tally
from xlmaze.model.sides import SIDES, posts_met, unpack_sides
from xlmaze.recognition.regions import Region
from xlmaze.recognition.walls.plan import Edges, Role, Walls, boxed_in

# A maze boxes in hardly any cell; with this share boxed in, some of the lines are a grid.
GRID_SHARE = 0.2
# How many kinds of line can be set aside as grid, one after another, and how many are tried.
GRID_LAYERS, PENS_TRIED = 2, 3
WALLNESS = 0.8
# Lines on more than this share of an area's edges are walls in their own right, or a grid.
FEW_LINES = 0.2
# Only a frame may run over solid cells, as it does at a porch, and for this share of its length.
OVER_WALLS = 0.05
THIN, DARK = 3, 0.35


def propose(region: Region, given: Area | None) -> Iterator[Walls]:
    """A plain grid or frame is proposed too, since it marks out an area for other walls."""
    seen: set[tuple[Area, frozenset[int]]] = set()
    pending = [(given or region.inner, frozenset[int]())] if region.pens else []
    for place, grid in pending:  # the list grows as grids are found
        figures = [] if given else list(_figures(_lines(region, place, grid), place))
        for area in [*figures, place] if given or grid else figures:
            if (area, grid) in seen:
                continue
            seen.add((area, grid))
            pens = _pens(region, area, grid)
            walls = _walls(region, area, pens, grid)
            yield walls
            is_ruled = boxed_in(walls.lines).mean() >= GRID_SHARE
            if is_ruled and len(pens) > 1 and len(grid) < GRID_LAYERS:
                pending += [(area, grid | {pen}) for pen in pens[:PENS_TRIED]]


def all_lines(region: Region) -> Walls | None:
    """Every line of the region as a wall, in the area that they span."""
    posts = posts_met(*_lines(region, region.inner, frozenset()))
    if not posts.any():
        return None
    top, left, bottom, right = boxes.around(posts, region.inner)
    if top == bottom or left == right:
        return None
    return next(propose(region, Area(top, left, bottom - 1, right - 1)))


def added_to(region: Region, walls: Walls) -> Walls:
    """Solid walls, with the frame round them and the few lines that shut ways between them.

    Lines that rule a grid, run over walls, box in one cell, or are thin and pale, are decoration.
    """
    level, upright = region.pens_in(walls.area)
    solid, size = walls.solid, len(region.pens) + 1
    inner = tally(level[1:-1], size) + tally(upright[:, 1:-1], size)
    over_walls = tally(level[1:-1][solid[1:] & solid[:-1]], size)
    over_walls += tally(upright[:, 1:-1][solid[:, 1:] & solid[:, :-1]], size)
    on_rim = tally(level[[0, -1]], size) + tally(upright[:, [0, -1]], size)
    is_decoration = (inner > FEW_LINES * 2 * walls.area.size) | (over_walls > OVER_WALLS * on_rim)
    for number, pen in enumerate(region.pens, 1):
        is_faint = pen.weight <= THIN and colors.brightness(pen.color) > DARK
        is_decoration[number] |= is_faint and not on_rim[number]
    grid = frozenset(np.flatnonzero(is_decoration).tolist())
    horizontal, vertical = _lines(region, walls.area, grid)
    box_level, box_upright = unpack_sides(boxed_in((horizontal, vertical)) * np.uint8(sum(SIDES)))
    horizontal[1:-1] &= ~box_level[1:-1]
    vertical[:, 1:-1] &= ~box_upright[:, 1:-1]
    if walls.has_solid_rim:  # then a frame does not shut its gaps
        horizontal[[0, -1]] = vertical[:, [0, -1]] = False
    doors = np.count_nonzero(horizontal[1:-1]) + np.count_nonzero(vertical[:, 1:-1])
    if doors > np.count_nonzero(solid) or not (horizontal.any() or vertical.any()):
        return walls  # with so many, the lines are walls in their own right
    name = _name(region, _pens(region, walls.area, grid))
    return replace(walls, lines=(horizontal, vertical), names=(*walls.names, name))


def _name(region: Region, pens: list[int]) -> str:
    styles = dict.fromkeys(region.pens[pen - 1].style for pen in sorted(pens))
    return f"{' and '.join(styles)} borders"


def _lines(region: Region, area: Area, grid: frozenset[int]) -> Edges:
    horizontal, vertical = region.pens_in(area)
    level, upright = horizontal > 0, vertical > 0
    for pen in grid:
        level &= horizontal != pen
        upright &= vertical != pen
    return level, upright


def _pens(region: Region, area: Area, grid: frozenset[int]) -> list[int]:
    """Those that draw walls in `area`, the most used first."""
    counts = np.add(*(tally(edges, len(region.pens) + 1) for edges in region.pens_in(area)))
    used = [pen for pen in np.flatnonzero(counts).tolist() if pen and pen not in grid]
    return sorted(used, key=lambda pen: -counts[pen])


def _figures(lines: Edges, place: Area) -> Iterator[Area]:
    """Lines that touch or lie among each other; then also those a corridor apart."""
    horizontal, vertical = lines
    on_line = posts_met(horizontal, vertical)
    if not on_line.any():
        return
    bare = ~(on_line[:, 1:] | on_line[:, :-1])  # joined, they make fewer parts
    strokes = components.renumbered(components.parts(horizontal | bare, vertical), on_line)
    post_to_cell = np.array([[0], [0], [1], [1]])
    yield from boxes.areas(boxes.figures(strokes, reach=1) - post_to_cell, place)


def _walls(region: Region, area: Area, pens: list[int], grid: frozenset[int]) -> Walls:
    horizontal, vertical = _lines(region, area, grid)
    if area.top == 1:
        _close_at_sheet_edge(horizontal[0], vertical[0])
    if area.left == 1:
        _close_at_sheet_edge(vertical[:, 0], horizontal[:, 0])
    name = _name(region, pens) + (" over a grid" if grid else "")
    # A grid is seldom drawn more heavily than the walls on it.
    weights = [region.pens[pen - 1].weight for pen in pens]
    is_heavy = any(region.pens[pen - 1].weight > min(weights, default=0) for pen in grid)
    why = "they box cells in, as a grid does"
    return replace(
        Walls.none(area, "borders"),
        names=(name,) if pens else (),
        lines=(horizontal, vertical),
        wallness=WALLNESS,
        strain=float(is_heavy),
        roles=tuple(Role(f"{region.pens[pen - 1].style} borders", False, why) for pen in grid),
    )


def _close_at_sheet_edge(edge: Mask, meeting: Mask) -> None:
    """People leave out the outer wall where the edge of the sheet stands in for it."""
    if len(edge) > 2 and not edge.any() and np.count_nonzero(meeting) > 1:
        edge[:] = True
