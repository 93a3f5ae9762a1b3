"""Goes over a sheet and takes the best reading of each maze on it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from xlmaze import progress
from xlmaze.errors import LimitError, XlmazeError
from xlmaze.limits import check_area
from xlmaze.model.address import Area
from xlmaze.model.area_index import AreaIndex
from xlmaze.model.snapshot import UNCALCULATED, Snapshot
from xlmaze.model.wall_graph import WallGraph
from xlmaze.recognition import costs, cutting, explaining, refusals
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.proposals import all_readings
from xlmaze.recognition.reading import Reading
from xlmaze.recognition.region import MARGIN, Region
from xlmaze.rules import Rules

# A reading that misses by less than this is named, so that no maze is dropped without a word.
NEAR_MISS = 2
# With so many formulas that have no result, they may have been the maze.
MANY_FORMULAS = 9


@dataclass(frozen=True)
class Found:
    """A maze, and what was read to get it."""

    graph: WallGraph
    wall_description: str
    start_reason: str
    goal_reason: str
    score: float


@dataclass
class Survey:
    found: list[Found] = field(default_factory=list)
    refused: list[XlmazeError] = field(default_factory=list)
    """Mazes that could not be read with confidence."""
    unread: list[LimitError] = field(default_factory=list)
    """Areas too large to be looked at."""
    near_misses: list[str] = field(default_factory=list)
    closest: tuple[float, str] = (-np.inf, "")
    """The score of the best reading that was no maze, and what it lacked."""
    explanation: list[str] = field(default_factory=list)


def survey(
    sheet: Snapshot, hints: Hints, read: Callable[[str], Snapshot], explain: bool = False
) -> Survey:
    """`read` gives the other sheets, to which conditional formats may refer."""
    result = Survey()
    for region in regions_of(sheet, hints, read, result.unread):
        readings = all_readings(region, hints)
        for best, rivals, is_maze in _contests(readings, hints):
            verdict = _take(best, rivals, result) if is_maze else _pass_over(best, result)
            if explain:
                result.explanation += explaining.contest(best, rivals, verdict)
        if explain and not readings:
            result.explanation.append(f"{region.inner}: nothing in it could be the walls of a maze")
        for each in region.undecided:
            if each.rule.sides or each.rule.formula:
                result.closest = max(result.closest, (0, f"{each.name} {refusals.RULE_HELP}"))
    result.found.sort(key=lambda found: (found.graph.area, found.graph.start))
    uncalculated = [] if result.found else sheet.keys[sheet.value_ids == UNCALCULATED]
    if len(uncalculated) >= MANY_FORMULAS:
        result.closest = 1, f"{Area.around(np.array(uncalculated))} {refusals.UNCALCULATED_HELP}"
    return result


def regions_of(
    sheet: Snapshot, hints: Hints, read: Callable[[str], Snapshot], unread: list[LimitError]
) -> Iterator[Region]:
    rules = Rules(sheet, read)
    # Whoever names cells or asks for costs may well mean what looks like a table.
    skip_tables = not (hints.ends or hints.wall_like or hints.weights)
    areas = [hints.area] if hints.area else cutting.regions(sheet, rules.drawn_areas(), skip_tables)
    for area in areas:
        if not hints.fits(area.grown(MARGIN)) or (area.size < 2 and not hints.area):
            continue
        try:
            check_area(area.size, f"the block of cells {area}", "Point to a maze with --range.")
        except LimitError as error:
            unread.append(error)
            continue
        progress.report("Looking for mazes", 0)
        yield Region(sheet, rules, area)


def _contests(
    readings: list[Reading], hints: Hints
) -> Iterator[tuple[Reading, list[Reading], bool]]:
    """From the best down: a reading, the others of its cells, and whether it is a maze."""
    mazes = _mazes(readings)
    ranked = sorted(readings, key=lambda r: (r not in mazes, -r.score, r.area.size))
    cores = AreaIndex((reading.core, reading) for reading in ranked)
    is_only_one = bool(hints.ends or hints.area)
    settled: set[Reading] = set()
    for best in ranked:
        if best not in settled:
            settled.add(best)
            near = ranked if is_only_one else cores.at(best.core)
            rivals = [reading for reading in near if reading not in settled]
            settled.update(rivals)
            yield best, rivals, best in mazes


def _mazes(readings: list[Reading]) -> set[Reading]:
    """Where labels show that a maze was meant, each reading of them counts, even with no route."""
    passing = {reading for reading in readings if reading.score >= reading.score_needed}
    sizes = {reading.labelled_start: reading.area.size for reading in passing}

    def is_about_as_large(reading: Reading) -> bool:
        size = sizes.get(reading.labelled_start, 0)
        return size / 4 < reading.area.size < 2 * size

    return passing | {r for r in readings if r.labelled_start and is_about_as_large(r)}


def _pass_over(best: Reading, result: Survey) -> str:
    """Enter it in `result`, and give the verdict in words."""
    lack = explaining.lack(best)
    result.closest = max(result.closest, (best.score, lack))
    if best.score > best.score_needed - NEAR_MISS:
        result.near_misses.append(lack)
    return f"no maze, since it scores under {best.score_needed:g}"


def _take(best: Reading, rivals: list[Reading], result: Survey) -> str:
    if refusal := refusals.against(best, rivals):
        result.refused.append(refusal)
        return f"refused: {refusal}"
    graph = best.graph
    if best.hints.weights:
        graph = replace(graph, costs=costs.read(best.region.values, graph))
    result.found.append(Found(graph, best.walls.description, *best.reasons, best.score))
    return "a maze"
