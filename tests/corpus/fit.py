"""Fits the weights of recognition's features on the corpus: python -m tests.corpus.fit

Each maze is a contest between the readings that overlap it and "no maze". The weights make the
right one likeliest, with each held to its feature's sign. `--folds` tries them on families that the
fit left out, and `--ablate` fits without each feature in turn.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tests import corpus
from xlmaze import search
from xlmaze.hosts.worksheet import WorksheetHost
from xlmaze.model.address import Area
from xlmaze.recognition import refusals, survey, weights
from xlmaze.recognition.features import FEATURES
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.proposals import all_readings

STEPS, RATE = 600, 0.25
# Holds weights near zero unless several cases need them.
SHRINKAGE = 0.01
# A sheet with no maze counts as this many with one: the corpus has few, and the world has many.
NO_MAZE_COUNTS = 2
# A reading may have this many cells more or fewer than the truth, as in its gaps.
SLACK = 3
# Stricter than in use, so that these cases too teach the weights something.
NEEDED_WITH_ENDS = -8


class Contest(NamedTuple):
    family: str
    measures: np.ndarray
    is_right: np.ndarray
    """For each reading. If none is, "no maze" is right."""
    needed: float


def readings_of(case):
    host = WorksheetHost(case.sheet)
    options = {key: value for key, value in case.options.items() if key != "sheet"}
    hints, sheet = Hints.parse(**options), host.snapshot(case.sheet.title)
    regions = survey.regions_of(sheet, hints, host.snapshot, [])
    return [reading for region in regions for reading in all_readings(region, hints)], hints


def grade(reading, truth):
    """2 for the right walls, 1 for the right route only, and 0 for a wrong one."""
    graph = reading.graph
    route = [tuple(graph.area.cell(cell)) for cell in search.solve(graph, "bfs").route.tolist()]
    goal = route[-1] if route else tuple(graph.area.cell(graph.goals[0]))
    if corpus.fault(truth, tuple(graph.area.cell(graph.start)), goal, route):
        return 0
    floor = {tuple(graph.area.cell(cell)) for cell in np.flatnonzero(graph.layout.floor).tolist()}
    return 2 if len(floor ^ set(truth.moves)) <= SLACK else 1


def contests_of(family, case):
    readings, hints = readings_of(case)
    clutter = list(readings)

    def contest(entrants, is_right):
        measures = np.array([list(reading.measures.values()) for reading in entrants])
        needed = NEEDED_WITH_ENDS if hints.ends else 0
        return Contest(family, measures, np.array(is_right, bool), needed)

    for truth in case.mazes:
        rows, columns = zip(*truth.moves, strict=True)
        area = Area(min(rows), min(columns), max(rows), max(columns))
        grades = {reading: grade(reading, truth) for reading in readings if reading.core & area}
        clutter = [reading for reading in clutter if reading not in grades]
        if best := max(grades.values(), default=0):
            entrants = [reading for reading, mark in grades.items() if mark in (0, best)]
            yield contest(entrants, [grades[reading] == best for reading in entrants])
    if clutter and not hints.ends:
        yield contest(clutter, [False] * len(clutter))


def collect(job):
    family, seed = job
    case = corpus.make(family, seed)
    contests = list(contests_of(family, case))
    if case.mazes and seed % 3 == 0 and (other := corpus.with_other_ends(case, seed)):
        contests += contests_of(family, other)
    return contests


class Table:
    """All contests in one array, each with a first row for "no maze"."""

    def __init__(self, contests):
        blank = np.zeros((1, len(FEATURES)))
        self.measures = np.vstack([part for c in contests for part in (blank, c.measures)])
        sizes = [len(contest.measures) + 1 for contest in contests]
        self.firsts, self.owner = np.cumsum([0, *sizes[:-1]]), np.repeat(range(len(sizes)), sizes)
        self.is_right = np.concatenate([np.r_[not c.is_right.any(), c.is_right] for c in contests])
        self.offsets = np.zeros(len(self.measures))
        self.offsets[self.firsts] = [contest.needed for contest in contests]
        self.counts = np.where(self.is_right[self.firsts], NO_MAZE_COUNTS, 1)[self.owner]

    def chances(self, scores):
        raised = np.exp(scores - np.maximum.reduceat(scores, self.firsts)[self.owner])
        return raised / np.add.reduceat(raised, self.firsts)[self.owner]

    def fitted(self, without=None):
        """By Adam's steps on the log of the right readings' chance."""
        signs = np.array([each.sign * (name != without) for name, each in FEATURES.items()])
        values, mean, square = np.zeros((3, len(signs)))
        for step in range(1, STEPS + 1):
            scores = self.measures @ values + self.offsets
            wanted = self.chances(np.where(self.is_right, scores, -1e9))
            slope = ((wanted - self.chances(scores)) * self.counts) @ self.measures
            slope -= 2 * SHRINKAGE * len(self.firsts) / 1000 * values
            mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
            values += RATE * (1 - step / STEPS) * mean / (np.sqrt(square) + 1e-9)
            values = signs * np.maximum(signs * values, 0)
        return values

    def misses(self, values):
        """For each contest, whether the right answer fails to be clearly ahead."""
        scores = self.measures @ values + self.offsets
        scores[self.firsts] -= refusals.CLOSE * np.where(self.is_right[self.firsts], -1, 1)
        right = np.maximum.reduceat(np.where(self.is_right, scores, -1e9), self.firsts)
        wrong = np.maximum.reduceat(np.where(self.is_right, -1e9, scores), self.firsts)
        return right < wrong + refusals.CLOSE


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=30, help="how many of each family")
    parser.add_argument("--folds", type=int, default=0)
    parser.add_argument("--ablate", action="store_true")
    options = parser.parse_args()
    families = [*corpus.MAZES, *corpus.NO_MAZES]
    jobs = [(family, 1000 + seed) for family in families for seed in range(options.seeds)]
    with ProcessPoolExecutor() as pool:
        contests = [each for some in pool.map(collect, jobs, chunksize=20) for each in some]
    table = Table(contests)
    values = table.fitted()
    print(f"{table.misses(values).sum()} of {len(contests)} contests are missed")
    for fold in range(options.folds):
        left_out = families[fold :: options.folds]
        fitted = Table([c for c in contests if c.family not in left_out]).fitted()
        unseen = Table([c for c in contests if c.family in left_out])
        print(f"fold {fold}: {unseen.misses(fitted).sum()} of {len(unseen.firsts)} are missed")
    for name in FEATURES if options.ablate else ():
        print(f"without {name}: {table.misses(table.fitted(name)).sum()} are missed")
    rows = "".join(f'    "{n}": {v + 0:.1f},\n' for n, v in zip(FEATURES, values, strict=True))
    path = Path(weights.__file__)
    head = path.read_text(encoding="utf-8").partition("{")[0]
    path.write_text(f"{head}{{\n{rows}}}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
