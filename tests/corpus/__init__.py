"""Seeded sheets with known truth: mazes as people draw them, and sheets that hold none."""

from importlib import import_module
from pkgutil import iter_modules

from . import mazes, others
from .case import MAZES, NO_MAZES, Case, Truth, is_held_out, make, with_other_ends
from .judging import fault, judge, verdict

# Importing a module registers its families.
for package in (mazes, others):
    for module in iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")

__all__ = [
    "MAZES", "NO_MAZES", "Case", "Truth", "fault", "is_held_out", "judge", "make", "verdict",
    "with_other_ends",
]  # fmt: skip
