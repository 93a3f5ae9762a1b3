"""Proposes mazes whose walls are cell borders."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from xlmaze.model import colors, components
from xlmaze.model.address import Area
from xlmaze.model.arrays import Ints, Mask
from xlmaze.model.sides import posts_met
from xlmaze.recognition import boxes
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.outline import Edges
from xlmaze.recognition.proposal import ROOM_CUSTOM, Proposal
from xlmaze.recognition.scene import Scene

# A maze boxes in hardly any cell; with this share boxed in, some of the lines are a grid.
GRID_SHARE = 0.25
# How many kinds of line can be set aside as grid, one after another.
GRID_LAYERS = 2


@dataclass
class Drawn:
    proposals: list[Proposal] = field(default_factory=list)
    grids: list[Area] = field(default_factory=list)
    """Ruled areas, which may give a maze of solid cells its extent."""


def propose(scene: Scene, hints: Hints) -> Drawn:
    drawn = Drawn()
    seen: set[tuple[Area, frozenset[int]]] = set()
    pending = [(hints.area or scene.stage, frozenset[int](), 1.0)]
    for region, grid, custom in pending:
        pens = scene.cut_edges(scene.lines, region)
        shows = np.array([n > 0 and n not in grid for n in range(len(scene.tables.pens))])
        lines = shows.take(pens[0]), shows.take(pens[1])
        whole = Proposal(region, "borders", "", np.zeros(region.shape, bool), lines)
        for area in [hints.area] if hints.area else _figures(lines, region, scene):
            if (area, grid) in seen:
                continue
            seen.add((area, grid))
            figure = whole.cropped(area)
            counts = _pen_counts(scene, area) * shows
            boxed = _boxed(figure.lines)
            drawn.proposals.append(_proposal(scene, figure, boxed, counts, custom, bool(grid)))
            if boxed.mean() >= GRID_SHARE and len(grid) < GRID_LAYERS:
                drawn.grids.append(area)
                faintest, *heavier = np.flatnonzero(counts).tolist()
                pending.append((area, grid | {faintest}, custom))
                for pen in sorted(heavier, key=lambda pen: -counts[pen])[:2]:
                    same_weight = _weight(scene, pen) == _weight(scene, faintest)
                    pending.append((area, grid | {pen}, custom * (0.95 if same_weight else 0.6)))
    return drawn


def _weight(scene: Scene, pen: int) -> int:
    line = scene.tables.pens[pen]
    return line.weight if line else 0


def _figures(lines: Edges, region: Area, scene: Scene) -> Iterator[Area]:
    """Lines that touch or lie among each other; then also those a corridor apart."""
    horizontal, vertical = lines
    if not horizontal.any() and not vertical.any():
        return
    on_line = posts_met(horizontal, vertical)
    bare = ~(on_line[:, 1:] | on_line[:, :-1])  # joined, they make fewer parts
    strokes = components.renumbered(components.parts(horizontal | bare, vertical), on_line)
    touching = boxes.merged(boxes.of_labels(strokes))
    corner_to_cell = np.array([[0], [0], [1], [1]])
    for group in (touching, boxes.merged(touching, reach=1)):
        yield from boxes.areas(group - corner_to_cell, region, 1 if scene.labelled else 2)


def _pen_counts(scene: Scene, area: Area) -> Ints:
    horizontal, vertical = scene.cut_edges(scene.lines, area)
    pens = np.concatenate([horizontal.ravel(), vertical.ravel()])
    return np.bincount(pens, minlength=len(scene.tables.pens))


def _boxed(lines: Edges) -> Mask:
    return lines[0][:-1] & lines[0][1:] & lines[1][:, :-1] & lines[1][:, 1:]


def _proposal(
    scene: Scene, figure: Proposal, boxed: Mask, counts: Ints, custom: float, over_grid: bool
) -> Proposal:
    horizontal, vertical = (edges.copy() for edges in figure.lines)
    # People leave out the outer wall where the edge of the sheet stands in for it.
    for first, along, across in (
        (figure.area.top, horizontal, vertical),
        (figure.area.left, vertical.T, horizontal.T),
    ):
        if first == 1 and len(along[0]) > 2 and not along[0].any() and across[0].sum() > 1:
            along[0] = True
    styles = {
        pen.style: None for pen, n in zip(scene.tables.pens, counts, strict=True) if pen and n
    }
    solid = _blocks(scene, figure.area, boxed)
    lines = f"{' and '.join(styles)} borders{' over a grid' * over_grid}" if styles else ""
    description = (
        ", and ".join(filter(None, [lines, "black cells" if solid.any() else ""])) or "nothing"
    )
    if not figure.has_inner_lines and not solid.any():
        custom *= ROOM_CUSTOM
    return Proposal(figure.area, "borders", description, solid, (horizontal, vertical), custom)


def _blocks(scene: Scene, area: Area, boxed: Mask) -> Mask:
    """Black cells on a floor of another colour are solid."""
    blackish = np.array([colors.is_blackish(color) for color in scene.tables.colors])
    if not blackish.any():
        return np.zeros(area.shape, bool)
    black: Mask = blackish.take(scene.cut(scene.shades, area))
    is_floor = np.count_nonzero(black & ~boxed) > 0.7 * np.count_nonzero(~boxed)
    return black & (not is_floor)
