"""How a page shows the start and the goals, and how much room that takes."""

from typing import NamedTuple

from xlmaze.drawing.pdf_font import Font
from xlmaze.drawing.view import View
from xlmaze.model.sides import DOWN, MOVES, SIDES, UP

# Lengths are in font sizes.
ARROW_LENGTH, ARROW_CLEARANCE = 1.2, 0.3
ARROW_ROOM = ARROW_LENGTH + ARROW_CLEARANCE
WORD_ROOM = 1.4
_LONGEST_WORD_IN_A_MARK = 2


class End(NamedTuple):
    cell: int
    is_start: bool
    word: str
    gap: int
    """The side on which it opens to the outside, or 0."""
    is_on_rim: bool
    """Whether the gap faces the margin. Within a mask's outline a word could cover walls."""
    is_marked: bool
    round_corner: int
    """`UP` or `DOWN` for a long word that stands above or below the maze, by a corner; or 0."""
    is_turned: bool
    """Whether the word runs along the wall."""

    @property
    def needs_key(self) -> bool:
        return self.is_marked and len(self.word) > _LONGEST_WORD_IN_A_MARK


def of(view: View, is_narrow: bool) -> list[End]:
    """Where room `is_narrow`, long words at the sides give way to the maze."""
    ends, gaps, (rows, columns) = [], view.maze.doorways(), view.shades.shape
    for cell, role in view.ends.items():
        gap = gaps.get((cell, role), 0)
        (row, column), (down, across) = divmod(cell, columns), MOVES.get(gap, (0, 0))
        is_on_rim = not (0 <= row + down < rows and 0 <= column + across < columns)
        word = view.end_words[0] if role == "S" else view.end_words[1]
        is_marked = not is_on_rim and cell in view.labels
        round_corner, is_turned = 0, False
        if is_narrow and is_on_rim and across and len(word) > _LONGEST_WORD_IN_A_MARK:
            round_corner = {0: UP, rows - 1: DOWN}.get(row, 0)
            is_turned = not round_corner
        ends.append(
            End(cell, role == "S", word, gap, is_on_rim, is_marked, round_corner, is_turned)
        )
    return ends


def margins(ends: list[End], font: Font) -> dict[int, float]:
    """The room that arrows and words take on each side of the maze, in font sizes."""
    room = dict.fromkeys(SIDES, 0.0)
    for end in ends:
        if end.round_corner:
            room[end.round_corner] = max(room[end.round_corner], WORD_ROOM)
            room[end.gap] = max(room[end.gap], ARROW_ROOM)
        elif end.is_on_rim:
            needed = ARROW_ROOM
            if end.gap not in (UP, DOWN) and not end.is_turned:
                needed = max(needed, font.width(end.word) + ARROW_CLEARANCE)
            room[end.gap] = max(room[end.gap], needed)
    return room
