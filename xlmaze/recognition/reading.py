"""A proposal with its layout and ends: how well it scores, and whether that is enough."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from xlmaze.model import gaps
from xlmaze.model.address import Area, Cell
from xlmaze.model.wall_graph import WallGraph
from xlmaze.recognition import doorsteps, ends, marks, score, symbols
from xlmaze.recognition.ends import End, Site
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.proposal import Proposal
from xlmaze.recognition.score import Score

# The score that a reading needs, by how sure it is that a maze was meant at all.
NEEDED_WHEN_SURE, NEEDED_WHEN_MARKED, NEEDED_WHEN_WALLED, NEEDED = 0.001, 0.08, 0.27, 0.36


@dataclass(frozen=True, eq=False)
class Reading:
    proposal: Proposal
    site: Site
    hints: Hints
    start: End
    goal: End | None
    """None stands for the farthest cell, which takes a search to find."""
    walled_in: list[Cell]
    """Given ends that this reading takes for walls."""
    marks_fit: float
    """1, or less if marked cells had to be opened, or lie in a wall and were passed over."""

    @property
    def area(self) -> Area:
        return self.proposal.area

    @cached_property
    def settled_goal(self) -> End:
        return self.goal or ends.farthest(self._maze(()))

    @cached_property
    def maze(self) -> WallGraph:
        return doorsteps.added(self._maze(self.settled_goal.cells), self.site, self.hints)

    def _maze(self, goals: tuple[int, ...]) -> WallGraph:
        return WallGraph(
            self.site.layout, self.area, self.proposal.style, self.start.cells[0], goals
        )

    @property
    def assumes(self) -> bool:
        return not self.goal or self.start.assumed or self.goal.assumed

    @cached_property
    def _ends_join(self) -> bool:
        parts = self.site.layout.parts.flat
        return not self.goal or bool(
            np.isin(parts[list(self.goal.cells)], parts[self.start.cells[0]]).any()
        )

    @property
    def _marked(self) -> int:
        """The force of the weaker mark, if one start and a goal are marked at all."""
        if not (self.start.mark and self.goal and self.goal.mark) or self.has_several_starts:
            return marks.WEAK
        return min(self.start.mark.force, self.goal.mark.force)

    @cached_property
    def has_several_starts(self) -> bool:
        """A merged cell, or a small block of them, is one."""
        cells = self.start.cells
        return len(cells) != Area.around(self.area.keys_of(np.array(cells))).size or len(cells) > 9

    @property
    def _is_plain(self) -> bool:
        return self._marked == marks.PLAIN

    @property
    def _is_sure(self) -> bool:
        """Whether S and G, or the options, mark two ends with a way between them."""
        apart = self.goal is None or self.goal.cells != self.start.cells or self.area.size == 1
        return self._is_plain and self._ends_join and (apart or bool(self.hints.ends))

    @property
    def _is_sealed(self) -> bool:
        return self._is_plain and not self._ends_join

    @cached_property
    def _is_enclosed(self) -> bool:
        return gaps.is_enclosed(self.site.layout)

    @cached_property
    def _sense(self) -> float:
        """Ends are open cells, in the body of the maze, and most likely joined."""
        layout = self.site.layout
        cells = [*self.start.cells, *(self.goal.cells if self.goal else ())]
        room = layout.part_sizes[layout.parts.flat[cells]].max()
        is_usual = self.proposal.custom > 0.85 and layout.solid.mean() < 0.7
        if self.walled_in and is_usual and self._is_enclosed:
            return 0.7  # a slip of the user's, and no reason to turn the maze inside out
        is_mostly_wall = layout.solid.mean() > 0.8  # as an open field is, read inside out
        sense = self.marks_fit * (0.85 if self.assumes else 1)
        if self.walled_in:
            sense *= 0.02 if is_mostly_wall else 0.5
        if self.has_several_starts:
            sense *= 0.6
        if self._is_sure and room > 1 and self._is_enclosed:
            return sense
        if room == 1 and len(set(cells)) > 1:
            sense *= 0.001 if is_mostly_wall else 0.05
        elif room <= layout.part_sizes.max() / 10:
            sense *= 0.05 if room <= 2 else 0.6
        return sense * (1 if self._ends_join else 0.8)

    @cached_property
    def score(self) -> Score:
        layout, scene = self.site.layout, self.site.scene
        enclosed = self._is_enclosed
        # Between marked ends, floor that cannot be reached says little against a walled field.
        has_pockets = self._is_sure or (self._is_plain and self.proposal.style != "borders")
        joined = max(score.joined(layout), 0.4 * (enclosed and has_pockets))
        # Between lines there is room for words, as in a maze of sums; solid walls leave none.
        least_bare = 0.45 if enclosed and self.proposal.has_inner_lines else 0.05
        bare = max(least_bare, 1 - 5 * scene.prose_share(self.area))
        walled = 1 if enclosed else 0.85 if len(gaps.walled_sides(layout)) == 3 else 0.7
        custom = self.proposal.custom
        return Score(joined, *score.shape(layout), walled, bare, custom, self._sense)

    @property
    def stands_alone(self) -> bool:
        """Whether it is a whole maze by itself, though it shares its walls with others."""
        has_own_ends = not self.assumes and (self._ends_join or self._is_plain)
        return has_own_ends and self.score.enclosed == 1 and self.score.winding >= 0.5

    def supersedes(self, other: "Reading") -> bool:
        """Whether its frame of lines shows `other` to spill out of the maze, or be part of it."""
        if not self.area & other.area or self.score.enclosed < 1 or self.assumes:
            return False
        if not self.proposal.lines[0].any() or not self._ends_join:
            return False
        if other.score.enclosed < 1:
            return self._is_sure and other.start.mark == self.start.mark
        is_part = other.area != self.area and other.area & self.area == other.area
        return is_part and self.score.joined == 1 and not other._marked

    def outdoes(self, other: "Reading") -> bool:
        """Whether it is a better reading of much the same cells, with ends as well marked."""
        shared = self.area & other.area
        is_same_place = shared and shared.size > 0.55 * max(self.area.size, other.area.size)
        is_better = self.score.total > other.score.total and self._marked >= other._marked
        return bool(is_same_place and is_better)

    @property
    def is_convincing(self) -> bool:
        """Whether it looks like a maze, as a `--range` need not."""
        is_winding = self.score.winding >= 0.5 and self.score.total >= NEEDED_WHEN_WALLED
        return is_winding or bool(self.start.mark and self.start.mark.source != "option")

    @cached_property
    def is_maze(self) -> bool:
        """The surer it is that a maze was meant, the less the walls have to prove."""
        hints, total = self.hints, self.score.total
        if hints.area:
            return True
        if (
            hints.wall_like
            or (hints.start and hints.goals)
            or (self._is_sure and self._is_uncluttered)
        ):
            return total >= NEEDED_WHEN_SURE
        is_marked = self._marked >= marks.FAIR and self._is_uncluttered
        if self.score.winding == score.FEATURELESS and not (is_marked and self._is_sealed):
            return False
        if hints.ends or hints.walls or is_marked:
            return total >= NEEDED_WHEN_MARKED
        smallest = 3 if self.proposal.style == "borders" else 6
        if min(self.area.shape) < smallest or self.score.winding < 0.5:
            return False
        if self.score.enclosed < 1 or self.proposal.blank_is_wall:
            return total >= NEEDED and self._is_uncluttered
        is_distinct = self.proposal.style != "values" or self.score.winding >= 0.7
        return total >= NEEDED_WHEN_WALLED and (is_distinct or self._is_uncluttered)

    @cached_property
    def _is_uncluttered(self) -> bool:
        """A table may have a Start and an End, or grades S and G, but among much else."""
        scene = self.site.scene
        between = self.site.layout.floor.copy()
        between.flat[[*self.start.cells, *(self.goal.cells if self.goal else ())]] = False
        counts = np.bincount(scene.cut(scene.symbols, self.area)[between])
        texts = (scene.tables.texts[symbol] for symbol in np.flatnonzero(counts).tolist())
        others = (text for text in texts if text and not symbols.label(text))
        # Numbers on the floor are costs or distances, provided that something else is the wall.
        has_walls = self.proposal.has_inner_lines or self.proposal.solid.any()
        is_plain_walls = self.proposal.custom > 0.9 or self.score.enclosed == 1
        if self.hints.weights or (self._is_plain and has_walls and is_plain_walls):
            others = (text for text in others if symbols.number(text) is None)
        return self.score.bare > 0.9 and len(list(islice(others, 3))) <= 2
