"""Works a proposal out into readings: finds its outline and its ends."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

import numpy as np

from xlmaze.model.address import Area, Cell
from xlmaze.model.arrays import Mask
from xlmaze.model.sides import facing
from xlmaze.recognition import boxes, marks, outline
from xlmaze.recognition.ends import Site
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.marks import Mark
from xlmaze.recognition.proposal import Proposal
from xlmaze.recognition.reading import Reading
from xlmaze.recognition.scene import Scene

_MOST_NEIGHBOURS = 64


def readings(scene: Scene, proposal: Proposal, hints: Hints) -> Iterator[Reading]:
    """The proposal's reading, and those of the mazes in it where several share their walls."""
    reading = _read(scene, proposal, hints)
    if reading is None:
        return
    if not hints.area and (inside := _inside(reading)) != proposal.area:
        proposal = proposal.cropped(inside)
        reading = _read(scene, proposal, hints) or reading
    if hints.area or np.count_nonzero(reading.site.layout.part_sizes) == 1:
        yield reading
        return
    own, wanted = _mazes_within(reading)
    if proposal.style == "borders" and wanted != proposal.area:
        reading = _read(scene, proposal.cropped(wanted), hints)
    yield from filter(None, [reading])
    for area in own:
        part = _read(scene, proposal.cropped(area), hints)
        if part and part.stands_alone:
            yield part


def _inside(reading: Reading) -> Area:
    """The area without the rows and columns that lie wholly outside the outline."""
    inside = reading.site.layout.floor | reading.site.layout.solid
    rows, columns = np.flatnonzero(inside.any(axis=1)), np.flatnonzero(inside.any(axis=0))
    edges = np.array([rows[0], columns[0], rows[-1], columns[-1]])
    return boxes.areas(edges[:, None], reading.area)[0]


def _read(scene: Scene, proposal: Proposal, hints: Hints) -> Reading | None:
    area = proposal.area
    if not all(map(area.adjoins, hints.ends)):
        return None
    starts, goals = marks.of_both_ends(scene, area, hints)
    walled_in = [cell for cell in hints.ends if _is_plain_wall(scene, proposal, cell)]
    solid, given = proposal.solid, _mask(area, hints.ends)
    if solid.any():
        # A label on a wall cell opens it, provided that it then leads somewhere.
        labelled = _mask(
            area, [cell for found in (starts, goals) for mark in found[:1] for cell in mark.cells]
        )
        solid = solid & ~given & ~(labelled & (facing(~solid) > 0))
    held = None if proposal.blank_is_wall else given | _pair(area, starts, goals)
    layout = outline.lay_out(solid, proposal.lines, held)
    if not layout.floor.any():
        return None
    site = Site(scene, area, layout)
    if any(site.entered_from(end) is None for end in hints.ends):
        return None
    start, goal = site.settle(starts), site.settle(goals)
    unused = [found[0] for end, found in ((start, starts), (goal, goals)) if found and not end]
    is_buried = any(area.holds(mark.cells[0]) for mark in unused)
    fit = 0.4 if is_buried else 1 if np.array_equal(solid, proposal.solid) else 0.85
    return Reading(proposal, site, hints, *site.complete(start, goal), walled_in, fit)


def _mask(area: Area, cells: list[Cell]) -> Mask:
    mask = np.zeros(area.shape, bool)
    mask.flat[[area.index_of(cell) for cell in cells if area.holds(cell)]] = True
    return mask


def _pair(area: Area, starts: list[Mark], goals: list[Mark]) -> Mask:
    """The marks that the outline must take in. Where there are two of a kind, one is a legend."""
    return _mask(
        area, [m.cells[0] for found in (starts, goals) for m in found[:1] if len(m.cells) == 1]
    )


def _is_plain_wall(scene: Scene, proposal: Proposal, cell: Cell) -> bool:
    """A wall cell with nothing, by fill or by value, to set it apart from the others."""
    area = proposal.area
    if not area.holds(cell) or not proposal.solid.flat[area.index_of(cell)]:
        return False
    alike = [
        scene.cut(kinds, area) == scene.at(kinds, cell) for kinds in (scene.symbols, scene.shades)
    ]
    return bool(np.count_nonzero(alike[0] & alike[1]) > 2)


def _mazes_within(reading: Reading) -> tuple[list[Area], Area]:
    """The areas of large parts that lie side by side; and the area less any boxes stuck on it."""
    layout, area = reading.site.layout, reading.area
    sizes, bounds = layout.part_sizes[1:], boxes.of_labels(layout.parts)
    height, width = bounds[2:] - bounds[:2] + 1
    ways = np.bincount(layout.parts.ravel(), layout.degrees.ravel())[1:]
    winding = ways < 2 * (2 * height * width - height - width)  # not an empty box
    large = winding & (sizes >= sizes[winding].max(initial=0) / 4)
    if not large.any():
        return [], area
    kept = large.copy()
    for end in (reading.start, reading.goal):
        if end and not end.assumed:
            kept[layout.parts.flat[list(end.cells)] - 1] = True
    wanted = reduce(or_, boxes.areas(bounds[:, kept], area))
    # A blank strip along a whole side is no box of notes, but a sealed part of the maze.
    written = reading.site.scene.cut(reading.site.scene.symbols, area) > 0
    written[wanted.within(area)] = False
    if layout.solid.any() or (layout.floor.all() and not written.any()):
        wanted = area
    is_all = sizes[large].sum() > max(0.8 * sizes.sum(), area.size / 4)
    if not (is_all and 2 <= np.count_nonzero(large) <= _MOST_NEIGHBOURS):
        return [], wanted
    apart = boxes.areas(boxes.merged(bounds[:, large]), area, smallest=2)
    wall = int(reading.proposal.style != "borders")
    return [part.grown(wall) & area or area for part in apart if len(apart) > 1], wanted
