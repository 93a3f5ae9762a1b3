"""Something that may mark an end of a maze, and how deliberate each sort looks."""

from typing import Literal, NamedTuple

Source = Literal["given", "name", "label", "symbol", "color", "gap"]

# What a mark weighs. A gap may be an accident; a word was put there on purpose.
GIVEN, NAME, LABEL, LABEL_BESIDE_WALL, SINGULAR, GAP = 100, 20, 7, 5, 3, 2
# One of two equal marks; one of three or four that each stand alone; S and G among other letters.
TWIN, ONE_OF_SEVERAL, AMONG_LETTERS = 1.7, 1.2, 1.4
# What green and red weigh more than other colours.
TRAFFIC_LIGHT = 1.5
# How firmly a mark says which end it is.
FIRMLY, SLIGHTLY = 4, 1


class Mark(NamedTuple):
    cells: tuple[int, ...]
    source: Source
    why: str
    weight: float
    leaning: float = 0
    """Above zero for the start, below zero for the goal."""
    place: Literal["inside", "at a gap", "beside the wall"] = "inside"
    word: str = ""
