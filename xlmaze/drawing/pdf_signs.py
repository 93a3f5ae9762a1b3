"""Inks a maze's ends: arrows and words at gaps, marks in cells, and the key to the marks."""

from xlmaze.drawing import figure
from xlmaze.drawing.pdf_ends import ARROW_CLEARANCE, ARROW_LENGTH, WORD_ROOM, End
from xlmaze.drawing.pdf_layout import KEY_HEIGHT, Placed
from xlmaze.drawing.pdf_pen import WHITE, Pen, Point
from xlmaze.model.sides import MOVES, UP

# In cells.
_MARK_SIDE, _INNER_ARROW_LENGTH = 0.86, 0.8
# In sides of a mark.
_DOT_RADIUS, _STAR_RADIUS, _LETTER_SIZE, _LETTER_ROOM = 0.38, 0.53, 0.7, 0.76
# In font sizes.
_ARROW_TO_WORD, _ARROW_TO_LEVEL_WORD, _KEY_MARK_ROOM, _KEY_SPACE = 0.65, 1.0, 1.4, 1.2


def draw(pen: Pen, maze: Placed) -> None:
    for end in maze.ends:
        [(x, y)] = figure.middles(maze.view, [end.cell]).tolist()
        middle = maze.walls.x + x * maze.pitch, maze.walls.y + y * maze.pitch
        if end.is_marked:
            _mark(pen, end, middle, maze.pitch * _MARK_SIDE)
        if end.gap:
            _signpost(pen, maze, end, middle)
    _key(pen, maze)


def _signpost(pen: Pen, maze: Placed, end: End, middle: Point) -> None:
    down, across = MOVES[end.gap]
    length = ARROW_LENGTH * maze.type_size
    reach = maze.pitch / 2 + ARROW_CLEARANCE * maze.type_size + length / 2
    if not end.is_on_rim:  # only the next cell is sure to be free
        length, reach = min(length, _INNER_ARROW_LENGTH * maze.pitch), maze.pitch
    arrow = middle[0] + across * reach, middle[1] + down * reach
    pen.arrow(arrow, (-across, -down) if end.is_start else (across, down), length)
    if end.is_on_rim:
        _word(pen, maze, end, arrow)


def _word(pen: Pen, maze: Placed, end: End, arrow: Point) -> None:
    """On the side of the arrow where the wall is longer."""
    (x, y), walls, size = arrow, maze.walls, maze.type_size
    width, (_, across) = pen.font.width(end.word) * size, MOVES[end.gap]
    rightwards = 1 if x <= walls.x + walls.width / 2 else -1
    downwards = 1 if y <= walls.y + walls.height / 2 else -1
    if end.round_corner:
        width = min(width, maze.share.width / 2 - size)
        x += rightwards * (width - ARROW_LENGTH * size) / 2
        y = walls.y + walls.height + WORD_ROOM * size / 2
        if end.round_corner == UP:
            y = walls.y - WORD_ROOM * size / 2
        pen.words(end.word, (x, y), size, width)
    elif not across:
        width = min(width, maze.share.width / 2 - _ARROW_TO_WORD * size)
        pen.words(end.word, (x + rightwards * (_ARROW_TO_WORD * size + width / 2), y), size, width)
    elif end.is_turned:
        width = min(width, maze.share.height / 2 - _ARROW_TO_WORD * size)
        y += downwards * (_ARROW_TO_WORD * size + width / 2)
        pen.words(end.word, (x, y), size, width, is_turned=True)
    else:
        x += across * max(0, width - ARROW_LENGTH * size) / 2
        pen.words(end.word, (x, y + downwards * _ARROW_TO_LEVEL_WORD * size), size)


def _mark(pen: Pen, end: End, middle: Point, side: float) -> None:
    if not end.needs_key:
        pen.dot(middle, side / 2)
        pen.words(end.word, middle, side * _LETTER_SIZE, side * _LETTER_ROOM, WHITE)
    elif end.is_start:
        pen.dot(middle, side * _DOT_RADIUS)
    else:
        pen.star(middle, side * _STAR_RADIUS)


def _key(pen: Pen, maze: Placed) -> None:
    entries = {end.word: end for end in reversed(maze.ends) if end.needs_key}
    if not entries:
        return
    widths = [pen.font.width(word) for word in entries]
    total = sum(widths) + len(entries) * (_KEY_MARK_ROOM + _KEY_SPACE) - _KEY_SPACE
    size = min(maze.type_size, maze.share.width / total)
    x = maze.share.x + (maze.share.width - total * size) / 2
    y = maze.foot + (KEY_HEIGHT - 0.5) * maze.type_size
    for end, width in zip(entries.values(), widths, strict=True):
        _mark(pen, end, (x + size / 2, y), size)
        pen.words(end.word, (x + (_KEY_MARK_ROOM + width / 2) * size, y), size)
        x += (_KEY_MARK_ROOM + width + _KEY_SPACE) * size
