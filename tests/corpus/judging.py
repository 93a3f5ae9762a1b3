"""Compares what xlmaze answers with the truth."""

from itertools import pairwise

import xlmaze

from .grid import address, cell_at, distances


def has_ends(truth, start, goal):
    return start in truth.starts and goal in truth.goals


def fault(truth, start, goal, route):
    """Why an answer is wrong, or "". An empty route says that there is none."""
    start, goal, route = tuple(start), tuple(goal), [tuple(cell) for cell in route]
    if not has_ends(truth, start, goal):
        if not has_ends(truth, goal, start):
            wanted = f"{address(truth.starts[0])} to {address(truth.goals[0])}"
            return f"runs {address(start)} to {address(goal)}, not {wanted}"
        if truth.ordered:
            return "runs backwards"
    fewest = distances(truth.moves, start).get(goal)
    if not route:
        return "" if fewest is None else f"finds no route, but one takes {fewest} moves"
    if (route[0], route[-1]) != (start, goal):
        return "the route does not join its ends"
    for cell, near in pairwise(route):
        if near not in truth.moves.get(cell, ()):
            return f"goes through a wall from {address(cell)} to {address(near)}"
    if len(route) - 1 != fewest:
        return f"takes {len(route) - 1} moves, not {fewest}"
    return ""


def judge(case, results, skipped=()):
    """("right", "asked" or "wrong", why) for a list of `xlmaze.MazeResult`."""
    if not case.mazes:
        return ("wrong", f"takes {results[0].range} for a maze") if results else ("right", "")
    answered = set()
    for result in results:
        start, goal = cell_at(result.start), cell_at(result.goal)
        homes = [n for n, truth in enumerate(case.mazes) if start in truth.moves]
        home = homes[0] if homes else 0
        if why := fault(case.mazes[home], start, goal, map(cell_at, result.route)):
            return "wrong", why
        if home in answered:
            return "wrong", "a maze is answered twice"
        answered.add(home)
    if len(answered) == len(case.mazes):
        return "right", ""
    if results and not skipped:
        return "wrong", "a maze is left out with no word"
    return "asked", "; ".join(map(str, skipped))


def verdict(case):
    try:
        report = xlmaze.inspect(case.sheet, **case.options)
    except xlmaze.XlmazeError as refusal:
        return judge(case, [], [refusal])
    return judge(case, report.mazes, report.skipped)
