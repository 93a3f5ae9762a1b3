"""A text that a route spells, among decoys."""

from dataclasses import dataclass

from xlmaze.model.arrays import Ints

Words = tuple[tuple[str, ...], ...]
"""Each word is its items: its letters, or the one word or number that stood between commas."""


@dataclass(frozen=True, eq=False)
class Spelling:
    words: Words
    items: tuple[str, ...]
    """The distinct items that stand in the maze, decoys included."""
    cells: Ints
    item_ids: Ints
    """For each of `cells`, the place of its item in `items`."""
