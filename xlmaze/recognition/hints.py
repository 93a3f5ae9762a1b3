"""What the user says about where a maze is and how it is drawn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from xlmaze.choices import STYLES, Style, choose_if_given
from xlmaze.errors import OptionError
from xlmaze.limits import check_area
from xlmaze.model.address import Area, Cell

NEEDED_WHEN_SURE, NEEDED_WHEN_HINTED = -45, -5


@dataclass(frozen=True)
class Hints:
    area: Area | None = None
    walls: Style | None = None
    wall_like: tuple[Cell, ...] = ()
    start: Cell | None = None
    goals: tuple[Cell, ...] = ()
    weights: bool = False

    @classmethod
    def parse(
        cls,
        *,
        range: str | None = None,
        walls: str | None = None,
        wall_like: str | Sequence[str] | None = None,
        start: str | None = None,
        goal: str | Sequence[str] | None = None,
        weights: bool = False,
    ) -> "Hints":
        return cls(
            area=None if range is None else Area.parse(range),
            walls=choose_if_given(walls, STYLES, "kind of wall"),
            wall_like=_cells(wall_like),
            start=None if start is None else Cell.parse(start),
            goals=_cells(goal),
            weights=weights,
        )

    def __post_init__(self) -> None:
        if self.wall_like and self.walls == "borders":
            raise OptionError(
                "--wall-like names a solid cell, so it cannot go with --walls borders."
            )
        if self.area:
            check_area(self.area.size, f"the range {self.area}", "Give the maze's own range.")
            for end in self.ends:
                if not self.area.holds(end):
                    raise OptionError(f"{end} is outside the range {self.area}. Name a cell in it.")

    @property
    def score_needed(self) -> float:
        """The surer it is that a maze was meant, the less its walls have to prove."""
        if self.area:
            return -math.inf
        if self.wall_like or (self.start and self.goals):
            return NEEDED_WHEN_SURE
        return NEEDED_WHEN_HINTED if self.ends or self.walls or self.weights else 0

    def allows(self, style: Style) -> bool:
        return self.walls in (None, style) and not (self.wall_like and style == "borders")

    def fits(self, area: Area) -> bool:
        """Whether every given end is in `area`, or just outside it."""
        return all(map(area.adjoins, self.ends))

    @property
    def ends(self) -> list[Cell]:
        return [end for end in (self.start, *self.goals) if end]


def _cells(addresses: str | Sequence[str] | None) -> tuple[Cell, ...]:
    several = [addresses] if isinstance(addresses, str) else addresses or ()
    return tuple(dict.fromkeys(map(Cell.parse, several)))
