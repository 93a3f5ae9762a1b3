"""A guess at where a maze is and what its walls are, and the layout that follows from it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from xlmaze.choices import Style
from xlmaze.model import components
from xlmaze.model.address import Area
from xlmaze.model.arrays import Mask, padded
from xlmaze.model.gaps import gap_length
from xlmaze.model.sides import facing, pack_sides, posts_met
from xlmaze.model.wall_graph import Layout
from xlmaze.recognition.walls import boxes

Edges = tuple[Mask, Mask]
"""The horizontal (h+1, w) and vertical (h, w+1) edges that carry a line."""
# A rim is an outer wall if this share of it is solid.
MOST_OF_A_RIM = 0.75


class Role(NamedTuple):
    """What one kind of cell was taken for, and on what evidence."""

    kind: str
    is_wall: bool
    why: str


@dataclass(frozen=True, eq=False)
class Walls:
    area: Area
    style: Style
    names: tuple[str, ...]
    """What counts as a wall, in words."""
    solid: Mask
    lines: Edges
    wallness: float = 0
    """How much the main kind of wall looks like one. Of equal walls, it picks the name."""
    is_background: bool = False
    """Whether the sheet round the maze is wall too, so that only the paths were drawn."""
    strain: float = 0
    """How far the roles of cells and lines go against the evidence for them."""
    roles: tuple[Role, ...] = ()
    inside: Mask | None = None
    """The cells within the outline, where that is not the whole area."""

    @classmethod
    def none(cls, area: Area, style: Style) -> "Walls":
        height, width = area.shape
        lines = np.zeros((height + 1, width), bool), np.zeros((height, width + 1), bool)
        return cls(area, style, (), np.zeros(area.shape, bool), lines)

    @property
    def description(self) -> str:
        return " and ".join(self.names) or "nothing"

    @property
    def has_lines(self) -> bool:
        return bool(self.lines[0].any() or self.lines[1].any())

    @property
    def has_inner_lines(self) -> bool:
        return bool(self.lines[0][1:-1].any() or self.lines[1][:, 1:-1].any())

    @property
    def is_frame(self) -> bool:
        """Whether its lines run all round it, and nowhere else."""
        is_closed = self.lines[0][[0, -1]].all() and self.lines[1][:, [0, -1]].all()
        return bool(is_closed) and not self.has_inner_lines

    @property
    def has_solid_rim(self) -> bool:
        rim = np.concatenate([self.solid[[0, -1]].ravel(), self.solid[:, [0, -1]].ravel()])
        return bool(rim.mean() > MOST_OF_A_RIM)

    @property
    def identity(self) -> tuple[Area, bytes]:
        """Equal for walls that give the same layout, whatever they are made of."""
        level, upright = self._open_edges()
        masks = self.solid, level, upright, self.solid if self.inside is None else self.inside
        return self.area, b"".join(mask.tobytes() for mask in masks)

    def cropped(self, area: Area) -> "Walls":
        rows, columns = cells = area.within(self.area)
        horizontal = self.lines[0][rows.start : rows.stop + 1, columns]
        vertical = self.lines[1][rows, columns.start : columns.stop + 1]
        inside = None if self.inside is None else self.inside[cells]
        lines = horizontal, vertical
        return replace(self, area=area, solid=self.solid[cells], lines=lines, inside=inside)

    def layout(self) -> Layout:
        inside = np.ones(self.area.shape, bool) if self.inside is None else self.inside
        floor = inside & ~self.solid
        sides, inner = pack_sides(*self._open_edges()) * floor, facing(inside)
        return Layout(sides & inner, floor, self.solid & inside, sides & ~inner)

    def outlined(self) -> "Walls | None":
        """Without what lies outside, if the walls close round a shape other than the area.

        Outside is where a brush two cells wide can get to, since no corridor lets it in.
        """
        level, upright = self._open_edges()
        free = ~posts_met(~level, ~upright)
        is_rim_free = np.count_nonzero(free) > np.count_nonzero(free[1:-1, 1:-1])
        if self.is_background or not is_rim_free:
            return None
        reached = (components.patches(~padded(~free)) == 1)[1:-1, 1:-1]
        inside = ~(reached[:-1, :-1] | reached[1:, :-1] | reached[:-1, 1:] | reached[1:, 1:])
        # A strip with walls across its ends is a corridor whose outer wall is missing.
        if not reached[1:-1, 1:-1].any() and self.solid[[0, 0, -1, -1], [0, -1, 0, -1]].sum() > 2:
            return None
        shaped = replace(self, inside=inside)
        layout = shaped.layout()
        is_roomy = np.count_nonzero(layout.floor) > np.count_nonzero(inside) / 4
        if not is_roomy or gap_length(layout) >= gap_length(self.layout()):
            return None
        with_wall = boxes.around(layout.floor, self.area).grown(1)
        return shaped.cropped(with_wall & boxes.around(inside, self.area) or self.area)

    def _open_edges(self) -> Edges:
        clear = ~padded(self.solid)
        level = ~self.lines[0] & clear[:-1, 1:-1] & clear[1:, 1:-1]
        return level, ~self.lines[1] & clear[1:-1, :-1] & clear[1:-1, 1:]


def boxed_in(lines: Edges) -> Mask:
    return lines[0][:-1] & lines[0][1:] & lines[1][:, :-1] & lines[1][:, 1:]
