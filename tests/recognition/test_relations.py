"""What must hold of any sheet of the corpus when it is changed, whatever was answered before."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import xlmaze
from tests import corpus
from tests.corpus import relations

seeds = st.integers(0, 99)
mazes = st.sampled_from(sorted(corpus.MAZES))
sheets = st.sampled_from(sorted([*corpus.MAZES, *corpus.NO_MAZES]))


def outcome(case):
    return corpus.verdict(case)[0]


@pytest.mark.parametrize(
    "change", [relations.moved, relations.transposed, relations.recoloured, relations.titled]
)
@settings(max_examples=80)
@given(sheets, seeds)
def test_the_answer_does_not_change(change, name, seed):
    changed = corpus.make(name, seed, change)
    assume(changed and outcome(corpus.make(name, seed)) == "right")
    assert corpus.verdict(changed) == ("right", "")


def cells(result, mask):
    return {result.maze.graph.area.cell(cell) for cell in np.flatnonzero(mask).tolist()}


@settings(max_examples=150)
@given(mazes, seeds)
def test_a_route_that_is_walled_off_leaves_the_walls_and_the_ends_as_they_were(name, seed):
    case, blocked = corpus.make(name, seed), corpus.make(name, seed, relations.walled_off)
    assume(blocked and outcome(case) == "right")
    (before,) = xlmaze.inspect(case.sheet, **case.options).mazes
    try:
        (after,) = xlmaze.inspect(blocked.sheet, **blocked.options).mazes
    except xlmaze.NoMazeError:
        return  # that it is blocked may count against its being a maze, but for nothing else
    new_walls = set(case.mazes[0].moves) - set(blocked.mazes[0].moves)
    assert not after.solved
    floor = cells(after, after.maze.graph.layout.floor)
    assert floor >= cells(before, before.maze.graph.reachable) - new_walls
    assert floor.isdisjoint(cells(before, before.maze.graph.layout.solid) | new_walls)
    assert {after.start, *after.maze.goals} == {before.start, *before.maze.goals}
