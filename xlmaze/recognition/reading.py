"""A plan with its ends: all that is needed to make a wall graph."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from xlmaze import search
from xlmaze.errors import RouteError
from xlmaze.model import routes
from xlmaze.model.address import Cell
from xlmaze.model.wall_graph import WallGraph
from xlmaze.recognition import scoring, weights
from xlmaze.recognition.ends import outside, pairing
from xlmaze.recognition.ends.pairing import End, Ends
from xlmaze.recognition.walls.features import FEATURES
from xlmaze.recognition.walls.plan import Plan

# Two routes are the same if their ends differ by no more moves, as in and out of gaps.
SLACK = 2


class Reading:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.area = plan, plan.area

    @cached_property
    def measures(self) -> dict[str, float]:
        return FEATURES.measured(self.plan)

    @cached_property
    def wall_score(self) -> float:
        return sum(scoring.parts(weights.WALLS, self.measures).values())

    @cached_property
    def candidates(self) -> list[End]:
        return pairing.candidates(self.plan)

    @cached_property
    def choices(self) -> list[Ends]:
        return pairing.choose(self.plan, self.candidates)

    @property
    def ends(self) -> Ends:
        return self.choices[0]

    @cached_property
    def graph(self) -> WallGraph:
        start = self.ends.start.cells
        middle = start[0] if "label" in self.ends.start.sources else start[(len(start) - 1) // 2]
        graph = WallGraph(self.plan.layout, self.area, self.plan.walls.style, middle, ())
        if self.ends.goal:
            graph = replace(graph, goals=self.ends.goal.cells)
        else:
            graph = replace(graph, goals=(int(np.nanargmax(search.flood(graph).distances)),))
        return outside.added(graph, self.plan)

    @cached_property
    def route(self) -> list[Cell]:
        cells = search.solve(self.graph, "bfs").route.tolist()
        return [self.graph.area.cell(cell) for cell in cells]

    def agrees_with(self, other: "Reading") -> bool:
        """Whether its route is as good in the other, but for a step in or out of a gap."""
        own, theirs = self.route, other.route
        if not own or not theirs:
            return own == theirs
        try:
            routes.walked(other.graph, [c for c in own if other.graph.area.holds(c)] or own)
        except RouteError:
            return False
        apart = own[0].moves_to(theirs[0]) + own[-1].moves_to(theirs[-1])
        return apart <= SLACK and abs(len(own) - len(theirs)) <= apart
