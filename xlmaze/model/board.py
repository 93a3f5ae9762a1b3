"""The sheet of a button workbook, a stored format: docs/excel.md lists its names."""

import hashlib
from dataclasses import dataclass

import numpy as np

from xlmaze.model.address import Area, Cell
from xlmaze.model.colors import WHITE
from xlmaze.model.snapshot import Snapshot

SETTINGS = ("size", "algorithm", "seed", "search", "picture")
STATUS, MAZE, FINGERPRINT = "xlmaze_status", "xlmaze_maze", "xlmaze_fingerprint"
CORNER = Cell(2, 6)
CELL_PIXELS = 26
LARGEST_SIDE = 250


def setting_name(setting: str) -> str:
    return f"xlmaze_{setting}"


@dataclass(frozen=True)
class Board:
    """Any sheet can be read as one: what it lacks is simply not set."""

    snapshot: Snapshot

    def place(self, name: str) -> Area | None:
        found = self.snapshot.names.get(name)
        return found.area if found else None

    def setting(self, setting: str) -> str:
        if area := self.place(setting_name(setting)):
            _, values = self.snapshot.window(Area.at(area.corner))
            return self.snapshot.values[values.item()].strip()
        return ""

    def is_as_generated(self, area: Area) -> bool:
        """Whether `area` holds nothing but the maze that was last put there."""
        stored = self.snapshot.names.get(FINGERPRINT)
        current = self.fingerprint(area)
        is_empty = current == _digest([])
        return is_empty or (stored is not None and current == stored.formula.strip('"'))

    def fingerprint(self, area: Area) -> str:
        """Of what is seen in `area`, whatever its size and whichever cell stores each line."""
        sheet, around = self.snapshot, area.grown(1)
        looks, values = sheet.window(around)
        sides = np.array([[line is not None for line in look.lines] for look in sheet.looks])[looks]
        top, right, bottom, left = np.moveaxis(sides, 2, 0)
        horizontal = bottom[:-1, 1:-1] | top[1:, 1:-1]
        vertical = right[1:-1, :-1] | left[1:-1, 1:]
        colors = np.array([look.fill.color for look in sheet.looks])[looks[1:-1, 1:-1]]
        written = np.argwhere((values[1:-1, 1:-1] > 0) | (colors != WHITE)).tolist()
        seen = [f"{r} {c} {colors[r, c]} {sheet.values[values[r + 1, c + 1]]}" for r, c in written]
        for sign, edges in (("-", horizontal), ("|", vertical)):
            seen += [f"{r}{sign}{c}" for r, c in np.argwhere(edges).tolist()]
        return _digest(seen)


def _digest(seen: list[str]) -> str:
    return "1:" + hashlib.sha256("\n".join(seen).encode()).hexdigest()[:16]
