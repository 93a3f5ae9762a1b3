"""A quick sample of the corpus, on seeds that the weights were not fitted on."""

from collections import Counter
from pathlib import Path

import pytest

from tests import corpus
from tests.corpus import fit, relations
from xlmaze.recognition import weights


def verdicts(cases):
    return Counter(corpus.verdict(case)[0] for case in cases if case)


def families(among, held_out):
    return [name for name in among if corpus.is_held_out(name) == held_out]


@pytest.mark.parametrize(("held_out", "most_wrong"), [(False, 0.005), (True, 0.015)])
def test_mazes_are_read_right(held_out, most_wrong):
    names = families(corpus.MAZES, held_out)
    counts = verdicts(corpus.make(name, seed) for name in names for seed in range(2))
    assert counts["right"] >= 0.96 * counts.total()
    assert counts["wrong"] <= most_wrong * counts.total()


def test_given_ends_do_not_change_the_walls():
    counts = verdicts(corpus.with_other_ends(corpus.make(name, 2), 2) for name in corpus.MAZES)
    assert counts["right"] >= 0.97 * counts.total()
    assert counts["wrong"] == 0


def test_a_blocked_maze_is_said_to_have_no_route():
    counts = verdicts(corpus.make(name, 3, relations.walled_off) for name in corpus.MAZES)
    assert counts["right"] >= 0.96 * counts.total() > 150


@pytest.mark.parametrize(("held_out", "most_taken"), [(False, 0.02), (True, 0.05)])
def test_other_sheets_are_no_mazes(held_out, most_taken):
    names = families(corpus.NO_MAZES, held_out)
    counts = verdicts(corpus.make(name, seed) for name in names for seed in range(3))
    assert counts["wrong"] <= most_taken * counts.total()


def test_the_fit_neither_sees_the_holdout_nor_writes_unasked(capsys):
    before = Path(weights.__file__).read_bytes()
    seen, unseen = families(corpus.MAZES, False)[:4], families(corpus.MAZES, True)[:4]
    for names in (seen, seen + unseen):
        fit.main(["--only", *names, "--seeds", "1", "--folds", "2"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[:4] == lines[4:] != []
    assert Path(weights.__file__).read_bytes() == before
