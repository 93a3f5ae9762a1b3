"""Goes over a sheet and takes the best reading of each maze on it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from xlmaze import progress
from xlmaze.errors import LimitError, XlmazeError
from xlmaze.limits import check_area
from xlmaze.model.address import Area
from xlmaze.model.snapshot import UNCALCULATED, Snapshot
from xlmaze.model.wall_graph import WallGraph
from xlmaze.recognition import blocks, borders, costs, objections
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.layouts import readings
from xlmaze.recognition.reading import Reading
from xlmaze.recognition.scene import MARGIN, Scene, Tables


@dataclass(frozen=True)
class Found:
    """A maze, and what was read to get it."""

    maze: WallGraph
    wall_description: str
    start_reason: str
    goal_reason: str
    score: float
    is_convincing: bool


@dataclass
class Survey:
    found: list[Found] = field(default_factory=list)
    refused: list[XlmazeError] = field(default_factory=list)
    """Mazes that could not be read with confidence."""
    unread: list[LimitError] = field(default_factory=list)
    """Areas too large to be looked at."""
    closest: tuple[float, str] = (0, "")
    """The score of the best reading that was no maze, and what it lacked."""


def survey(snapshot: Snapshot, hints: Hints) -> Survey:
    tables, result = Tables(snapshot), Survey()
    for island in [hints.area] if hints.area else tables.islands():
        is_wanted = all(map(island.grown(MARGIN).holds, hints.ends))
        if not is_wanted or (island.size < 2 and not hints.area):
            continue
        try:
            check_area(island.size, f"the block of cells {island}", "Point to a maze with --range.")
        except LimitError as error:
            result.unread.append(error)
        else:
            progress.report("Looking for mazes", 0)
            _choose(Scene(tables, island), hints, result)
    result.found.sort(key=lambda found: (found.maze.area, found.maze.start))
    if not result.found and (cause := _unreadable(snapshot)):
        result.closest = 1, cause
    return result


def _choose(scene: Scene, hints: Hints, result: Survey) -> None:
    """Take readings from the best down, each unless it overlaps one that is taken."""
    ranked = sorted(
        _all_readings(scene, hints), key=lambda r: (-round(r.score.total, 9), r.area.size)
    )
    # Once a maze is known to be there, the best reading of it counts, even with no route.
    sure = [reading for reading in ranked if reading.is_maze]
    mazes = [r for r in ranked if r.is_maze or any(map(r.outdoes, sure))]
    mazes = [r for r in mazes if not any(other.supersedes(r) for other in sure)]
    if ranked and not mazes:
        best = ranked[0]
        how = f"with {best.proposal.description} as walls"
        lack = f"{best.area} comes closest, {how}, but {best.score.weakness}."
        result.closest = max(result.closest, (best.score.total, lack))
    while mazes:
        best, *others = mazes
        rivals = [reading for reading in others if hints.ends or _overlap(best, reading)]
        mazes = [reading for reading in others if reading not in rivals]
        if objection := objections.against(best, rivals):
            result.refused.append(objection)
            continue
        maze = (
            replace(best.maze, costs=costs.read(scene, best.maze)) if hints.weights else best.maze
        )
        reasons = best.start.why, best.settled_goal.why
        result.found.append(
            Found(maze, best.proposal.description, *reasons, best.score.total, best.is_convincing)
        )


def _all_readings(scene: Scene, hints: Hints) -> Iterator[Reading]:
    drawn = borders.propose(scene, hints)
    lined = drawn.proposals if hints.walls in (None, "borders") and not hints.wall_like else []
    solid = blocks.propose(scene, hints, drawn) if hints.walls != "borders" else ()
    walled: list[Reading] = []
    for proposal in sorted(chain(lined, solid), key=lambda proposal: -proposal.custom):
        # No score exceeds its `custom`, so a proposal that cannot come close need not be read.
        beaten = (r for r in walled if objections.CLOSE * r.score.total > proposal.custom)
        if not any(reading.area & proposal.area == proposal.area for reading in beaten):
            for reading in readings(scene, proposal, hints):
                walled += [reading] * (reading.is_maze and reading.score.enclosed == 1)
                yield reading


def _overlap(one: Reading, other: Reading) -> bool:
    """Neighbours may share a wall of solid cells."""
    shared = one.area & other.area
    if not shared:
        return False
    return (
        min(shared.shape) > 1 or shared in (one.area, other.area) or one.proposal.style == "borders"
    )


def _unreadable(snapshot: Snapshot) -> str:
    """Why a maze that a person sees on this sheet would have been missed, if there is a reason."""
    uncalculated = snapshot.keys[snapshot.value_ids == UNCALCULATED]
    if len(uncalculated) >= 9:
        return f"{Area.around(uncalculated)} {objections.UNCALCULATED_HELP}"
    for area, _ in objections.drawing_rules(snapshot):
        return f"{area} {objections.RULES_HELP}"
    return ""
