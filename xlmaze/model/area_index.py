"""Finds, among many areas, those that share a cell with a given one."""

from collections.abc import Iterable
from typing import Generic, TypeVar

import numpy as np

from xlmaze.model.address import Area

Item = TypeVar("Item")


class AreaIndex(Generic[Item]):
    """Things that each take up an area, such as merged cells or the pieces of rules."""

    def __init__(self, placed: Iterable[tuple[Area, Item]]) -> None:
        pairs = list(placed)
        self._items = [item for _, item in pairs]
        areas = np.array([area for area, _ in pairs], np.int32).reshape(-1, 4)
        self._order = np.argsort(areas[:, 0], kind="stable")
        self._top, self._left, self._bottom, self._right = areas[self._order].T.copy()
        self._lowest_so_far = np.maximum.accumulate(self._bottom)

    def at(self, area: Area) -> list[Item]:
        """Those that share a cell with `area`, in the order in which they were given."""
        if not self._items:
            return []
        # A bound of the arrays' own type spares NumPy from converting them for each search.
        first = self._lowest_so_far.searchsorted(np.int32(area.top))
        band = slice(first, self._top.searchsorted(np.int32(area.bottom), "right"))
        shares = self._bottom[band] >= area.top
        shares &= (self._left[band] <= area.right) & (self._right[band] >= area.left)
        return [self._items[number] for number in sorted(self._order[band][shares].tolist())]
