"""Features, and the one place where they are summed.

A feature measures from 0 to about 1. Its weight is fitted on the corpus, so that a score is the log
of the odds.
"""

from collections.abc import Callable, Mapping
from math import log1p
from typing import Any, NamedTuple, TypeVar

FOR, AGAINST = 1, -1
Measure = TypeVar("Measure", bound=Callable[[Any], float])


class Feature(NamedTuple):
    sign: int
    sentence: str
    measure: Callable[[Any], float]


class Features(dict[str, Feature]):
    def add(self, sign: int, sentence: str) -> Callable[[Measure], Measure]:
        def register(function: Measure) -> Measure:
            self[function.__name__] = Feature(sign, sentence, function)
            return function

        return register

    def measured(self, subject: object) -> dict[str, float]:
        return {name: float(feature.measure(subject)) for name, feature in self.items()}


def parts(weights: Mapping[str, float], measures: Mapping[str, float]) -> dict[str, float]:
    """What each feature adds to a score."""
    return {name: weight * measures[name] for name, weight in weights.items()}


def many(amount: float, plenty: int) -> float:
    """0 for none and 1 for `plenty`. The first few count most."""
    return log1p(min(max(amount, 0), plenty)) / log1p(plenty)
