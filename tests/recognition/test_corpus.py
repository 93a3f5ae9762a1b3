"""A quick sample of the corpus, on seeds that the weights were not fitted on."""

from collections import Counter

from tests import corpus

SEEDS = range(2)


def verdicts(cases):
    return Counter(corpus.verdict(case)[0] for case in cases)


def test_mazes_are_read_right():
    counts = verdicts(corpus.make(name, seed) for name in corpus.MAZES for seed in SEEDS)
    assert counts["right"] >= 0.96 * counts.total()
    assert counts["wrong"] <= 0.005 * counts.total()


def test_given_ends_do_not_change_the_walls():
    counts = verdicts(corpus.with_other_ends(corpus.make(name, 2), 2) for name in corpus.MAZES)
    assert counts["right"] >= 0.97 * counts.total()
    assert counts["wrong"] == 0


def test_other_sheets_are_no_mazes():
    counts = verdicts(corpus.make(name, seed) for name in corpus.NO_MAZES for seed in range(4))
    assert counts["wrong"] <= 0.01 * counts.total()
