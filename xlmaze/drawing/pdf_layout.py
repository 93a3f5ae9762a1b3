"""Shares the pages of a PDF among mazes. Lengths are in points, from the top left corner."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlmaze.drawing import pdf_ends
from xlmaze.drawing.paper import PER_PAGE, Setup
from xlmaze.drawing.pdf_ends import End
from xlmaze.drawing.pdf_font import Font
from xlmaze.drawing.view import View
from xlmaze.errors import OptionError
from xlmaze.model.sides import DOWN, LEFT, RIGHT, UP

_MARGIN, _GUTTER, _NAME_LINE_HEIGHT, _PAGE_NUMBER_HEIGHT = 36, 20, 34, 12
_MARGIN_ON_SMALL_PAPER = 0.09  # of the shorter side
_FINEST_ANSWER_PITCH = 5
_GAIN_WORTH_TURNING = 1.15
_TYPE_SCALE = 0.72  # type grows with the root of a share's side, so small shares stay legible
_MOST_CAPTION_LINES = 3
# In font sizes.
CAPTION_SIZE, LINE_HEIGHT, KEY_HEIGHT, FOOTNOTE_HEIGHT = 1.15, 1.5, 1.7, 1.2
BLANK_HEIGHT = 2.3
_BELOW_CAPTION = 0.35


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Placed:
    """A maze in its share of a page."""

    view: View
    ends: list[End]
    share: Box
    walls: Box
    type_size: float
    caption: list[str]
    top: float
    """Where the caption begins."""
    foot: float
    """Where the key and the footnote begin."""

    @property
    def pitch(self) -> float:
        return self.walls.width / int(self.view.shades.shape[1])


@dataclass(frozen=True)
class Page:
    size: tuple[float, float]
    body: Box
    name_line: Box | None
    mazes: list[Placed]

    @property
    def finest_pitch(self) -> float:
        return min(maze.pitch for maze in self.mazes)


def pages(views: Sequence[View], setup: Setup, font: Font) -> Iterator[Page]:
    puzzles, per_page = [view for view in views if view.trail is None], setup.per_page or 1
    for first in range(0, len(puzzles), per_page):
        page = _best_page(puzzles[first : first + per_page], per_page, setup, font)
        if page.finest_pitch <= 0:
            raise OptionError("the words leave no room. Use larger paper or fewer mazes to a page.")
        yield page
    yield from _answer_pages([view for view in views if view.trail is not None], setup, font)


def _answer_pages(answers: list[View], setup: Setup, font: Font) -> Iterator[Page]:
    """As many to a page as stay easy to read."""
    most = next((shares for shares in PER_PAGE if shares >= len(answers)), max(PER_PAGE))
    choices = [shares for shares in reversed(PER_PAGE) if shares <= most]
    while answers:
        for shares in choices:
            page = _best_page(answers[:shares], shares, setup, font)
            if page.finest_pitch >= _FINEST_ANSWER_PITCH:
                break
        yield page
        answers = answers[len(page.mazes) :]


def _best_page(views: list[View], shares: int, setup: Setup, font: Font) -> Page:
    """The grid, and for a lone wide maze the way round, that gives the largest cells."""
    size = setup.paper.width, setup.paper.height
    has_name_line = setup.name_line and views[0].trail is None
    grids = [(shares // across, across) for across in range(1, shares + 1) if shares % across == 0]
    tried = [_page(views, grid, size, has_name_line, font) for grid in grids]
    best = max(tried, key=lambda page: page.finest_pitch)
    rows, columns = views[0].shades.shape
    if shares == 1 and columns > rows and size[0] < size[1]:
        turned = _page(views, (1, 1), (size[1], size[0]), has_name_line, font)
        if turned.finest_pitch > best.finest_pitch * _GAIN_WORTH_TURNING:
            return turned
    return best


def _page(
    views: list[View],
    grid: tuple[int, int],
    size: tuple[float, float],
    has_name_line: bool,
    font: Font,
) -> Page:
    margin = min(_MARGIN, min(size) * _MARGIN_ON_SMALL_PAPER)
    width, top, name_line = size[0] - 2 * margin, margin, None
    if has_name_line:
        name_line = Box(margin, margin, width, _NAME_LINE_HEIGHT)
        top += _NAME_LINE_HEIGHT
    body = Box(margin, top, width, size[1] - margin - _PAGE_NUMBER_HEIGHT - top)
    placed = zip(views, _shares(body, *grid), strict=False)
    return Page(size, body, name_line, [_placed(view, share, font) for view, share in placed])


def _shares(body: Box, rows: int, columns: int) -> Iterator[Box]:
    across, down = (body.width + _GUTTER) / columns, (body.height + _GUTTER) / rows
    for row in range(rows):
        for column in range(columns):
            x, y = body.x + column * across, body.y + row * down
            yield Box(x, y, across - _GUTTER, down - _GUTTER)


def _placed(view: View, share: Box, font: Font) -> Placed:
    """With its words beside the arrows, unless cells are larger with them out of the way."""
    tried = [_fitted(view, pdf_ends.of(view, narrow), share, font) for narrow in (False, True)]
    return max(tried, key=lambda placed: placed.pitch)


def _fitted(view: View, ends: list[End], share: Box, font: Font) -> Placed:
    size = _TYPE_SCALE * math.sqrt(math.sqrt(share.width * share.height))
    room = pdf_ends.margins(ends, font)
    caption = _wrapped(view.caption, share.width / (size * CAPTION_SIZE), font)
    above = (len(caption) * LINE_HEIGHT + _BELOW_CAPTION + room[UP]) * size
    to_foot = (room[DOWN] + len(view.blanks) * BLANK_HEIGHT) * size
    below = to_foot
    if any(end.needs_key for end in ends):
        below += KEY_HEIGHT * size
    if view.footnote:
        below += FOOTNOTE_HEIGHT * size
    beside = max(room[LEFT], room[RIGHT]) * size  # the same on both sides, to centre the maze
    rows, columns = view.shades.shape
    pitch = min((share.width - 2 * beside) / columns, (share.height - above - below) / rows)
    width, height = columns * pitch, rows * pitch
    top = share.y + (share.height - above - height - below) / 2
    walls = Box(share.x + (share.width - width) / 2, top + above, width, height)
    foot = walls.y + height + to_foot
    return Placed(view, ends, share, walls, size, caption, top, foot)


def _wrapped(caption: str, room: float, font: Font) -> list[str]:
    """In lines of about equal length. `room` is in font sizes."""
    caption = font.printable(caption)
    count = max(1, min(math.ceil(font.width(caption) / room), _MOST_CAPTION_LINES))
    length = len(caption) // count + 1
    while len(lines := textwrap.wrap(caption, length)) > count:
        length += 1
    return lines
