"""Finds the cells of a sheet that still carry a recorded route, and the fills that they had."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from xlmaze.model.address import NEXT_ROW, Area
from xlmaze.model.arrays import Ints, Mask, grouped, locate, padded
from xlmaze.model.snapshot import Fill, Snapshot
from xlmaze.painting import witness
from xlmaze.painting.placement import LEAST_LEFT, Placement, place
from xlmaze.painting.record import Record

Fills = list[tuple[Fill, Ints]]

# A line that was cut and put elsewhere is known by this many cells on each side of its paint.
_CONTEXT = 3
# Of a copy, at least this share is left with its borders. It allows for edits within `LEAST_LEFT`.
_LEAST_ALIKE = 0.3


def _no_keys() -> Ints:
    return np.empty(0, np.int64)


@dataclass(eq=False)
class Route:
    """A recorded route as it lies on the sheet now."""

    record: Record
    keys: Ints = field(default_factory=_no_keys)
    slots: Ints = field(default_factory=_no_keys)
    doubtful: Ints = field(default_factory=_no_keys)
    """Cells of the route's colour whose earlier fill cannot be told."""

    @property
    def cells(self) -> Ints:
        """The keys of all that is or may be the route's."""
        return np.concatenate([self.keys, self.doubtful])

    @property
    def earlier_fills(self) -> Fills:
        earlier = self.record.earlier
        return [(earlier[slot - 1], np.sort(keys)) for slot, keys in grouped(self.slots, self.keys)]

    def add(self, keys: Ints, slots: Ints) -> None:
        self.keys = np.concatenate([self.keys, keys])
        self.slots = np.concatenate([self.slots, slots])

    def doubt(self, keys: Ints) -> None:
        self.doubtful = np.concatenate([self.doubtful, keys])


def find_routes(sheet: Snapshot, records: Sequence[Record]) -> list[Route]:
    """A cell that was given another fill since is left out, and so is paint that a person added."""
    routes = [Route(record) for record in records]
    for color in {record.color for record in records}:
        _Search(sheet, color).run([route for route in routes if route.record.color == color])
    return routes


def find_copies(sheet: Snapshot, records: Sequence[Record]) -> list[Route]:
    """The routes of other sheets that show on this one, with their walls."""
    routes = []
    for color in {record.color for record in records}:
        search = _Search(sheet, color)
        for route in (Route(record) for record in records if record.color == color):
            search.find_copies(route, own_paint=0)
            if len(route.keys):
                routes.append(route)
    return routes


class _Search:
    """Shares the cells of one colour out among the routes that were painted in it."""

    def __init__(self, sheet: Snapshot, color: str) -> None:
        self._sheet, self._paint = sheet, sheet.filled_with(color)
        self._is_free = np.ones(len(self._paint), bool)

    @property
    def _free(self) -> Ints:
        return self._paint[self._is_free]

    def run(self, routes: list[Route]) -> None:
        edited = self._claim_untouched(routes)
        placements = self._claim_edited(edited)
        for route in routes if self._is_free.any() else ():
            if route in placements:
                self.find_copies(route, route.record.own_paint)
                self._doubt_displaced(route, placements[route])
            elif route in edited:
                self._settle_unplaced(route)
            else:
                self.find_copies(route, route.record.own_paint)

    def find_copies(self, route: Route, own_paint: int) -> None:
        """A solved maze may have been pasted elsewhere, any number of times."""
        while np.count_nonzero(self._is_free) - own_paint >= LEAST_LEFT * route.record.length:
            if not self._has_lines_of(route.record):
                return
            found = place(replace(route.record, area=None), self._sheet, self._free)
            if not found or not found[0].is_convincing or not found[0].is_distinctive:
                return
            self._claim(route, *found)

    def _has_lines_of(self, record: Record) -> bool:
        """A quick test for a copy: that enough free cells have borders like the route's."""
        if record.witnesses is None:
            return True
        own = record.witnesses[record.slots > 0] & witness.LINE_BITS
        free = self._lines[self._is_free]
        counts = [np.bincount(lines, minlength=witness.LINE_BITS + 1) for lines in (own, free)]
        return bool(np.min(counts, axis=0).sum() >= _LEAST_ALIKE * record.length)

    @cached_property
    def _lines(self) -> Ints:
        return witness.of_cells(self._sheet, self._paint) & witness.LINE_BITS

    def _claim_untouched(self, routes: list[Route]) -> list[Route]:
        """The quick way, for routes that lie where they were painted. Gives the others."""
        at_home = {route: found for route in routes if (found := self._at_home(route.record))}
        for at, _ in at_home.values():
            self._is_free[at] = False
        free = self._free
        for route, (at, slots) in at_home.items():
            record = route.record
            assert record.area
            beside = record.area.grown(1)
            may_be_copied = beside.covers(free[beside.band(free)]).any()
            may_have_moved = len(at) < record.length
            if len(free) != record.own_paint and (may_be_copied or may_have_moved):
                self._is_free[at] = True
            else:
                route.add(self._paint[at], slots)
        return [route for route in routes if not len(route.keys)]

    def _at_home(self, record: Record) -> tuple[Ints, Ints] | None:
        """The places of its cells among the paint, and their slots, if no line can have shifted."""
        area = record.area
        if not area or area.shape != record.slots.shape:
            return None
        cells = np.flatnonzero(record.slots)
        at, is_painted = locate(self._paint, area.keys_of(cells))
        if is_painted.all() and len(record.earlier) == 1:
            is_in_place = True  # whichever cell is which, each had that fill
        elif record.witnesses is None:
            is_in_place = bool(is_painted.all()) or len(record.earlier) == 1
        else:
            keys = area.keys_of(np.arange(area.size))
            now, painted = witness.of_cells(self._sheet, keys), locate(self._paint, keys)[1]
            is_in_place = bool(witness.agree(record.witnesses.ravel(), now, painted).all())
        return (at[is_painted], record.slots.ravel()[cells[is_painted]]) if is_in_place else None

    def _claim_edited(self, routes: list[Route]) -> dict[Route, Placement]:
        """The best fits choose first, so that no route takes the paint of its neighbour."""
        fits = [(route, fit) for route in routes if (fit := self._fit(route))]
        fits.sort(key=lambda pair: -pair[1][0].agreement)
        placements = {}
        for route, first_fit in fits:
            wanted = first_fit[0].keys[first_fit[0].slots > 0]
            is_free = self._is_free[np.searchsorted(self._paint, wanted)].all()
            if fit := first_fit if is_free else self._fit(route):
                self._claim(route, *fit)
                placements[route] = fit[0]
        return placements

    def _fit(self, route: Route) -> tuple[Placement, Ints] | None:
        found = place(route.record, self._sheet, self._free) if self._is_free.any() else None
        return found if found and found[0].is_convincing else None

    def _claim(self, route: Route, placement: Placement, doubtful: Ints) -> None:
        ours = placement.slots > 0
        route.add(placement.keys[ours], placement.slots[ours])
        route.doubt(doubtful)
        self._is_free[np.searchsorted(self._paint, placement.keys[ours])] = False

    def _settle_unplaced(self, route: Route) -> None:
        """Most of the route is gone: deleted, recoloured, or never painted by a cut-off Animate."""
        record, free = route.record, self._free
        at_home = np.zeros(len(free), bool)
        if record.area and record.area.shape == record.slots.shape:
            at_home = record.area.covers(free)
            slots = record.slots[record.area.places(free[at_home])]
            if slots.all() and len(free) - len(slots) <= record.own_paint:
                route.add(free[at_home], slots)
                return
        if len(free) != record.own_paint or at_home.any():
            route.doubt(free[self._are_like(record, record.slots > 0, free, [0])])

    def _doubt_displaced(self, route: Route, placement: Placement) -> None:
        """Paint that is gone from the route and shows elsewhere was moved, or else typed anew."""
        record, free = route.record, self._free
        if len(free) in (0, record.own_paint):
            return
        along = range(-_CONTEXT, _CONTEXT + 1)
        contexts = [*along], [step * NEXT_ROW for step in along], [0]
        for lost, steps in zip(placement.lost(), contexts, strict=True):
            if lost.any():
                route.doubt(free[self._are_like(record, lost, free, steps)])

    def _are_like(self, record: Record, cells: Mask, keys: Ints, steps: list[int]) -> Mask:
        """Which of `keys` look like one of the record's `cells`, as do the cells `steps` away."""
        around = np.maximum(keys[:, None] + steps, 0)
        is_painted = locate(self._paint, around.ravel())[1].reshape(around.shape)
        now = witness.of_cells(self._sheet, around) * (record.witnesses is not None)
        then = np.zeros_like(record.slots) if record.witnesses is None else record.witnesses
        recorded = padded(_telltales(then, record.slots > 0), _CONTEXT)
        frame = Area(0, 0, recorded.shape[0] - 1, recorded.shape[1] - 1)
        centres = frame.keys_of(np.flatnonzero(padded(cells, _CONTEXT)))
        known = set(map(bytes, recorded[frame.places(centres[:, None] + steps)]))
        return np.array([bytes(row) in known for row in _telltales(now, is_painted)], bool)


def _telltales(witnesses: Ints, is_painted: Mask) -> Ints:
    """Witnesses in which paint is one fill, whatever it covers."""
    return np.where(is_painted, witnesses | witness.FILL_BITS, witnesses).astype(np.uint16)
