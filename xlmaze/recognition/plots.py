"""Finds the areas that a maze of solid cells might take up."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

import numpy as np

from xlmaze.model import components, gaps
from xlmaze.model.address import Area, Cell
from xlmaze.model.arrays import Ints, Mask
from xlmaze.recognition import boxes, outline, symbols
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.materials import Material

# With no end marked or given, anything narrower is too small to tell from chance.
SMALLEST_UNMARKED = 5
# Rulers and captions are peeled off to this depth.
PEEL_DEPTH = 3


def find(material: Material, hints: Hints) -> Iterator[tuple[Area, set[int]]]:
    """Each shape that is fenced in, with the kinds that do it; then each spread of terrain."""
    scene, stage = material.scene, material.scene.stage
    marks = hints.ends or [cell for cell, _ in scene.labelled if stage.holds(cell)]
    smallest = 2 if marks else SMALLEST_UNMARKED
    common, rare = material.census(stage)
    examples = [scene.at(material.kinds, cell) for cell in hints.wall_like if stage.holds(cell)]
    inks = [kind for kind in dict.fromkeys(examples + common) if kind]
    walled = [[kind, *material.strays([kind], common, rare)] for kind in inks]
    pieces = [kind for kind in inks if material.wallness(kind) > 0.5]
    terrain = [kind for kinds in walled for kind in kinds]
    if hints.weights:  # costs are floor, however many different ones there are
        terrain += [kind for kind in rare if kind and not material.is_prose(kind)]
    if not terrain:
        return

    def peeled(area: Area) -> Area:
        area = _without_rulers(material, area) if hints.weights else area
        return _peeled(material.mask(terrain, area), scene.cut(material.kinds, area) > 0, area)

    for kinds in walled + [pieces] * (1 < len(pieces) < len(inks)) if len(terrain) > 1 else ():
        for area in map(
            peeled, boxes.areas(_clusters(material.mask(kinds, stage)), stage, smallest)
        ):
            if _walls_in(material.mask(kinds, area)):
                yield area, set(kinds)

    ink = material.mask(terrain, stage)
    clusters = _clusters(ink)
    spreads = []
    for area in map(peeled, boxes.areas(clusters, stage, smallest)):
        here = material.mask(terrain, area)
        if here.mean() > 0.85 and min(area.shape) > 2:  # the floor is drawn, so this is all of it
            spreads.append(area)
            ink[area.within(stage)] = False
        elif _walls_in(here):
            yield area, set(terrain)
    if spreads:
        clusters = _clusters(ink)
    loose = boxes.areas(boxes.merged(clusters, reach=2), stage, 1 if marks else smallest)
    spreads += [
        _reaching(area, marks or _odd_cells(material, area, rare)) for area in map(peeled, loose)
    ]
    yield from ((area, set()) for area in spreads if min(area.shape) >= smallest)
    if marks and spreads and not any(all(map(area.grown(1).holds, marks)) for area in spreads):
        everything = reduce(or_, [*spreads, *map(Area.at, marks)])
        yield everything & stage or stage, set()


def _clusters(mask: Mask) -> Ints:
    if not mask.any():
        return np.zeros((4, 0), np.int32)
    return boxes.merged(boxes.of_labels(components.patches(mask, corners_join=True)))


def _walls_in(solid: Mask) -> bool:
    layout = outline.lay_out(solid, outline.no_lines(solid.shape), np.zeros_like(solid))
    return bool(layout.floor.any()) and gaps.is_enclosed(layout)


def sides_continued(material: Material, area: Area) -> int:
    """On how many sides the same jumble of cells goes on: a chance shape in a table has several."""
    wider = area.grown(2) & material.scene.area or area
    around, (rows, columns) = material.scene.cut(material.kinds, wider), area.within(wider)
    counts = np.bincount(around[rows, columns].ravel(), minlength=material.count)
    occurs = counts > area.size / 16
    across, down = around[:, columns], around[rows].T
    bands = (across[: rows.start], across[rows.stop :], down[: columns.start], down[columns.stop :])
    alike = (band * occurs.take(band) for band in bands)
    changes = (np.count_nonzero(np.diff(band), axis=1) / band.shape[1] for band in alike)
    return sum(bool((share > 0.25).any()) for share in changes)


def _peeled(terrain: Mask, written: Mask, area: Area) -> Area:
    """Without the outer rows and columns that hold more of other things than of terrain."""
    balance = terrain.view(np.int8) - (written & ~terrain).view(np.int8)
    kept = area
    for _ in range(PEEL_DEPTH):
        if min(kept.shape) < SMALLEST_UNMARKED:
            break
        inner = balance[kept.within(area)]
        rims = (inner[0], inner[:, 0], inner[-1], inner[:, -1])
        # Where numbers fill the floor as well, a ruler must stand out from them.
        top, left, bottom, right = (int(rim.mean() < min(0, inner.mean() - 0.3)) for rim in rims)
        if not top + left + bottom + right:
            break
        kept = Area(kept.top + top, kept.left + left, kept.bottom - bottom, kept.right - right)
    return kept


def _without_rulers(material: Material, area: Area) -> Area:
    """Among costs, a ruler is told by its counting on from a blank corner."""
    kinds = material.scene.cut(material.kinds, area)

    def counts_on(line: Ints) -> bool:
        numbers = [symbols.number(material.text(kind) or "") for kind in line[1:20].tolist()]
        return len(numbers) > 2 and numbers in ([*range(n, n + len(numbers))] for n in (0, 1))

    if kinds[0, 0] or min(area.shape) < 2:
        return area
    return area._replace(
        top=area.top + counts_on(kinds[0]), left=area.left + counts_on(kinds[:, 0])
    )


def _odd_cells(material: Material, area: Area, rare: Sequence[int]) -> list[Cell]:
    """The two cells of a rare colour in or beside `area`, if there are just two."""
    near = area.grown(1) & material.scene.stage or area
    cells = np.flatnonzero(material.mask([kind for kind in rare if kind], near))
    return (
        list(map(near.cell, cells.tolist()))
        if material.style == "fills" and len(cells) == 2
        else []
    )


def _reaching(area: Area, marks: Sequence[Cell]) -> Area:
    """With no outer wall, a maze extends at least to the ends that lie right beside it."""
    return reduce(or_, map(Area.at, filter(area.grown(1).holds, marks)), area)
