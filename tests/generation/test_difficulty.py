import networkx as nx
import numpy as np
import pytest

import xlmaze
from tests.support.mazes import only_maze
from xlmaze.choices import DIFFICULTIES, ENDS, GENERATORS, STYLES
from xlmaze.generation.recipe import Recipe

BANDS = {"easy": (0, 0.05), "medium": (0.15, 0.30), "hard": (0.45, 1)}
CARVERS = [name for name in GENERATORS if name != "scatter"]
RADIUS = np.hypot(*(np.mgrid[:24, :24] - 11.5))
RING = (RADIUS > 5) & (RADIUS < 12)


def tree_and_route(maze):
    width, tree = maze.area.shape[1], nx.Graph()
    for cell in np.flatnonzero(maze.layout.floor).tolist():
        tree.add_node(divmod(cell, width))
        for near in maze.neighbors(cell).tolist():
            tree.add_edge(divmod(cell, width), divmod(near, width))
    assert nx.is_tree(tree)
    return tree, nx.shortest_path(tree, divmod(maze.start, width), divmod(maze.goals[0], width))


def decoys(tree, route):
    """The share of the maze that each luring turning costs on the way along `route`."""
    rest, shares = nx.restricted_view(tree, route, []), []
    for cell, right in nx.utils.pairwise(route):
        for wrong in set(tree[cell]) - set(route):
            depths = nx.shortest_path_length(rest, wrong)
            by_wrong, by_right = np.abs(np.subtract([wrong, right], route[-1])).sum(axis=1)
            if max(depths.values()) >= 3 and by_wrong <= by_right:
                shares.append(len(depths) / len(tree) / (2 if by_wrong == by_right else 1))
    return shares


def easier_way(tree, route):
    return min(decoys(tree, route), decoys(tree, route[::-1]), key=sum)


def assert_level(maze, level):
    tree, route = tree_and_route(maze)
    shares, (low, high) = easier_way(tree, route), BANDS[level]
    assert low <= round(sum(shares), 9) <= high
    assert sum(tree.degree[cell] > 2 for cell in route[:-1]) >= 2
    if level == "hard":
        assert len(route) >= 0.15 * len(tree)
        assert sum(share > 0.02 for share in shares) >= 3


@pytest.mark.parametrize("level", DIFFICULTIES)
@pytest.mark.parametrize("algorithm", CARVERS)
def test_every_algorithm_meets_every_level(algorithm, level):
    assert_level(Recipe(np.ones((20, 20), bool), algorithm, difficulty=level).make(1), level)


@pytest.mark.parametrize("level", DIFFICULTIES)
@pytest.mark.parametrize("ends", ENDS)
@pytest.mark.parametrize("shape", [RING, np.ones((12, 30), bool), np.ones((40, 8), bool)])
def test_every_shape_and_place_of_the_ends_meets_every_level(shape, ends, level):
    assert_level(Recipe(shape, "backtracker", difficulty=level, ends=ends).make(2), level)


@pytest.mark.parametrize("ends", ENDS)
@pytest.mark.parametrize("size", [(1, 1), (1, 5), (5, 1), (2, 2), (2, 9), (7, 2), (3, 3), (5, 5)])
def test_tiny_mazes_stay_perfect(size, ends):
    for level in DIFFICULTIES:
        maze = Recipe(np.ones(size, bool), "kruskal", difficulty=level, ends=ends).make(0)
        assert len(tree_and_route(maze)[0]) == size[0] * size[1]


@pytest.mark.parametrize("algorithm", CARVERS)
def test_statistics_give_the_share_lured(algorithm):
    maze = xlmaze.generate(size="14x17", algorithm=algorithm, seed=5, ends="sides").mazes[0]
    expected = sum(easier_way(*tree_and_route(maze.graph)))
    assert maze.solve().statistics["lured"] == pytest.approx(expected, abs=0.0006)


@pytest.mark.parametrize(
    ("size", "ends", "start", "goal"),
    [
        ("7x9", "sides", "B5", "J5"),
        ("9x7", "sides", "E2", "E10"),
        ("7x9", "center", "B2", "F5"),
    ],
)
def test_places_of_the_ends(size, ends, start, goal):
    result = xlmaze.generate(size=size, ends=ends, seed=1).mazes[0].solve()
    assert (result.start, result.goal) == (start, goal)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("ends", ENDS)
def test_ends_read_back(ends, style):
    options = {"ends": ends, "style": style, "difficulty": "hard", "loops": 0.2}
    made = xlmaze.generate("m.xlsx", size=9, seed=3, **options).mazes[0].solve()
    read = only_maze("m.xlsx")
    assert (read.moves, read.statistics["loops"]) == (made.moves, made.statistics["loops"])
    assert read.statistics["loops"] > 0


def test_scatter_refuses_other_ends():
    with pytest.raises(xlmaze.OptionError, match="only joins corners"):
        xlmaze.generate(algorithm="scatter", ends="center")
