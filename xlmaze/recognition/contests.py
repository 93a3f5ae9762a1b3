"""Sets the plans of a region against each other, so that each drawing is left with one."""

from collections.abc import Iterator
from typing import NamedTuple

from xlmaze.model.area_index import AreaIndex
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.parting import parted
from xlmaze.recognition.reading import Reading
from xlmaze.recognition.regions.channel import DARKER
from xlmaze.recognition.regions.region import Region
from xlmaze.recognition.walls import accounting, plain, proposals
from xlmaze.recognition.walls.plan import Plan
from xlmaze.recognition.walls.shape import count

# Walls that score within this of the best may as well be the ones that were meant.
CLOSE = 1.0
# Walls that score less than this are no account of their drawing, even with no rival.
POOR = -2
# Two plans are each other's inside out if they share no more than this much of their floors.
INSIDE_OUT = 0.2


class Contest(NamedTuple):
    best: Reading
    rivals: list[Reading]
    """The other readings of its cells, from the best down."""
    is_plain: bool = False

    @property
    def is_poor(self) -> bool:
        hints = self.best.plan.hints
        is_weighed = not (self.is_plain or hints.area or hints.wall_like or hints.weights)
        return is_weighed and self.best.wall_score < POOR

    def doubtful(self) -> list[Reading]:
        """The best, and each close rival that gives yet another route."""
        best, distinct = self.best, [self.best]
        for rival in self.rivals:
            if rival.wall_score < best.wall_score - CLOSE:
                break
            is_out = best.route and not rival.route and _is_inside_out(best, rival)
            if not is_out and not any(each.agrees_with(rival) for each in distinct):
                distinct.append(rival)
        return distinct


def held_in(region: Region, hints: Hints) -> Iterator[Contest]:
    if plan := plain.plan_of(region, hints):
        yield Contest(Reading(plan), [], is_plain=True)
        return
    ranked = sorted(entrants(region, hints), key=lambda each: (-each.wall_score, -each.area.size))
    cores = AreaIndex((reading.plan.core, reading) for reading in ranked)
    settled: set[Reading] = set()
    for best in ranked:
        if best not in settled:
            near = ranked if hints.ends or hints.area else cores.at(best.area)
            contestants = [reading for reading in near if reading not in settled]
            settled.update(contestants)
            winner = _right_side_out(best, contestants)
            yield Contest(winner, [each for each in contestants if each is not winner])


def entrants(region: Region, hints: Hints) -> list[Reading]:
    distinct: dict[object, Plan] = {}
    for plan in (part for whole in proposals.plans_of(region, hints) for part in parted(whole)):
        distinct.setdefault(plan.walls.identity, plan)
    return [Reading(plan) for plan in accounting.accounting_for_all(list(distinct.values()))]


def _right_side_out(best: Reading, contestants: list[Reading]) -> Reading:
    """The one place where a route picks the wall: of two kinds that look and lie alike."""
    for rival in contestants:
        if rival.wall_score > best.wall_score - CLOSE and _is_inside_out(best, rival):
            looks_alike = abs(best.plan.walls.wallness - rival.plan.walls.wallness)
            if looks_alike < DARKER and rival.route and not best.route:
                return rival
    return best


def _is_inside_out(one: Reading, other: Reading) -> bool:
    floor = one.plan.layout.floor
    if one.area != other.area:
        return False
    return count(floor & other.plan.layout.floor) <= max(2, INSIDE_OUT * count(floor))
