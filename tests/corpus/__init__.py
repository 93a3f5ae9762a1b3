"""Seeded sheets with known truth: mazes as people draw them, and sheets that hold none."""

from .case import MAZES, NO_MAZES, Case, Truth, make, with_other_ends
from .judging import fault, judge, verdict
from .mazes import (  # noqa: F401
    borders,
    fills,
    little_evidence,
    marks,
    neighbours,
    rules,
    second_round,
    shapes,
    third_round,
    untidy,
    values,
)
from .others import diagrams, games, pictures, tables  # noqa: F401
from .others import second_round as second_round_others  # noqa: F401
from .others import third_round as third_round_others  # noqa: F401

__all__ = [
    "MAZES", "NO_MAZES", "Case", "Truth", "fault", "judge", "make", "verdict", "with_other_ends",
]  # fmt: skip
