"""Inks pages as a PDF, in vectors."""

from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from xlmaze.drawing import blanks, figure, pdf_font, pdf_layout, pdf_signs
from xlmaze.drawing.paper import Setup
from xlmaze.drawing.pdf_layout import Box, Page, Placed
from xlmaze.drawing.pdf_pen import BLACK, GRAY, Pen
from xlmaze.drawing.view import PALETTE, WALL, View
from xlmaze.model.arrays import Floats, Ints
from xlmaze.model.sides import MOVES

_ROUTE_COLOR = "#E8553E"  # a middle gray in black and white, unlike both walls and paper
_BEHIND_TEXT = "#FFE3DC"
_ROUND, _SQUARE = 1, 2  # PDF's numbers for the ends and corners of lines
# In cells.
_WALL_WIDTH, _ROUTE_WIDTH, _TEXT_SIZE, _TEXT_ROOM = 0.11, 0.34, 0.55, 0.78
# In points.
_WIDEST_WALL, _WIDEST_ROUTE, _RULE_WIDTH = 3, 8, 0.5
_PAGE_NUMBER_SIZE, _NAME_SIZE, _SMALLEST_TEXT = 9, 11, 0.5
_FOOTNOTE_SIZE, _BLANK_SIZE = 0.55, 1.1  # of the type's size
_SPACE_WIDTH = 0.35  # in font sizes
# Each blank's word, and where it begins and ends as shares of the line.
_BLANKS = (("Name", 0, 0.62), ("Date", 0.66, 1))

# ReportLab would spell out each page in ASCII, which is slow and a quarter larger.
rl_config.useA85 = 0


def write(stream: BinaryIO, views: Sequence[View], setup: Setup) -> None:
    font = pdf_font.load(setup.font)
    # `invariant` leaves out the time, so that a seed gives the same bytes.
    canvas = Canvas(stream, bottomup=0, invariant=1, initialFontName=font.name)
    _describe(canvas, setup)
    for number, page in enumerate(pdf_layout.pages(views, setup, font), 1):
        _page(Pen(canvas, font), page, number)
    canvas.save()


def _describe(canvas: Canvas, setup: Setup) -> None:
    canvas.setCreator("xlmaze")
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setTitle("")  # so a reader shows the file's name
    canvas.setKeywords("; ".join(f"{name}: {value}" for name, value in setup.properties.items()))


def _page(pen: Pen, page: Page, number: int) -> None:
    pen.canvas.setPageSize(page.size)
    if page.name_line:
        _name_line(pen, page.name_line)
    wall_width = min(page.finest_pitch * _WALL_WIDTH, _WIDEST_WALL)  # one weight for the page
    for maze in page.mazes:
        _caption(pen, maze)
        _maze(pen.canvas, maze, wall_width)
        _cell_texts(pen, maze)
        pdf_signs.draw(pen, maze)
        _blanks(pen, maze)
        _footnote(pen, maze)
    foot = page.size[0] / 2, page.body.y + page.body.height + 1.5 * _PAGE_NUMBER_SIZE
    pen.words(str(number), foot, _PAGE_NUMBER_SIZE)
    pen.canvas.showPage()


def _name_line(pen: Pen, box: Box) -> None:
    middle, baseline = box.y + _NAME_SIZE, box.y + 1.5 * _NAME_SIZE
    pen.canvas.setLineWidth(_RULE_WIDTH)
    for word, begin, end in _BLANKS:
        left, width = box.x + begin * box.width, pen.font.width(word) * _NAME_SIZE
        pen.words(word, (left + width / 2, middle), _NAME_SIZE)
        pen.canvas.line(left + width + _NAME_SIZE / 2, baseline, box.x + end * box.width, baseline)


def _caption(pen: Pen, maze: Placed) -> None:
    share, size = maze.share, maze.type_size * pdf_layout.CAPTION_SIZE
    for line in maze.caption:
        size = min(size, share.width / pen.font.width(line))
    for number, line in enumerate(maze.caption):
        y = maze.top + (number + 0.5) * pdf_layout.LINE_HEIGHT * maze.type_size
        pen.words(line, (share.x + share.width / 2, y), size)


def _blanks(pen: Pen, maze: Placed) -> None:
    """Piece by piece, as the pen would close up the wider spaces between words."""
    lines, share = maze.view.blanks, maze.share
    if not lines:
        return
    pieces = [line.split(" ") for line in lines]
    widths = [[pen.font.width(piece) + _SPACE_WIDTH for piece in line] for line in pieces]
    size = min(maze.type_size * _BLANK_SIZE, share.width / max(map(sum, widths)))
    height = pdf_layout.BLANK_HEIGHT * maze.type_size
    y = maze.foot - len(lines) * height - size / 2
    pen.canvas.setLineWidth(_RULE_WIDTH)
    for line, own_widths in zip(pieces, widths, strict=True):
        x, y = share.x + (share.width - sum(own_widths) * size) / 2, y + height
        for piece, width in zip(line, own_widths, strict=True):
            if blanks.is_blank(piece):
                inset, foot = _SPACE_WIDTH * size / 2, y + size / 2
                pen.canvas.line(x + inset, foot, x + width * size - inset, foot)
            else:
                pen.words(piece, (x + width * size / 2, y), size)
            x += width * size


def _footnote(pen: Pen, maze: Placed) -> None:
    share, size = maze.share, maze.type_size * _FOOTNOTE_SIZE
    y = maze.foot + pdf_layout.FOOTNOTE_HEIGHT * maze.type_size - size / 2
    if any(end.needs_key for end in maze.ends):
        y += pdf_layout.KEY_HEIGHT * maze.type_size
    pen.words(maze.view.footnote, (share.x + share.width / 2, y), size, share.width, GRAY)


def _maze(canvas: Canvas, maze: Placed, wall_width: float) -> None:
    """Paths are in cells, which keeps their numbers short."""
    canvas.saveState()
    canvas.transform(maze.pitch, 0, 0, maze.pitch, maze.walls.x, maze.walls.y)
    for shade, boxes in figure.shade_boxes(maze.view):
        canvas.setFillColor(BLACK if shade == WALL else f"#{PALETTE[shade]}")
        canvas.addLiteral(_steps("%d %d %d 1 re\n", boxes) + "f")
    across, down = figure.wall_lines(maze.view)
    lines = np.vstack([across[:, [0, 1, 0, 1]], down[:, [0, 1, 0, 1]]])
    lines[: len(across), 2] += across[:, 2]
    lines[len(across) :, 3] += down[:, 2]
    canvas.setLineWidth(wall_width / maze.pitch)
    canvas.setLineCap(_SQUARE)
    canvas.addLiteral(_steps("%d %d m %d %d l\n", lines) + "S")
    if maze.view.trail is not None and len(maze.view.trail):
        _route(canvas, maze, maze.view.trail)
    canvas.restoreState()


def _route(canvas: Canvas, maze: Placed, trail: Ints) -> None:
    """From gap to gap, where the ends have them."""
    outwards = {end.cell: np.flip(MOVES[end.gap]) / 2 for end in maze.ends if end.gap}
    points = figure.middles(maze.view, trail)
    first = points[0] + outwards.get(trail[0], 0)
    last = points[-1] + outwards.get(trail[-1], 0)
    canvas.setStrokeColor(_ROUTE_COLOR)
    canvas.setLineWidth(min(_ROUTE_WIDTH, _WIDEST_ROUTE / maze.pitch))
    canvas.setLineCap(_ROUND)
    canvas.setLineJoin(_ROUND)
    onwards = _steps("%.1f %.1f l\n", np.vstack([points, last]))
    canvas.addLiteral(f"{first[0]:.1f} {first[1]:.1f} m\n{onwards}S")


def _steps(step: str, rows: Ints | Floats) -> str:
    """PDF's own operators, all at once: a call of the canvas for each wall is far slower."""
    return (step * len(rows)) % tuple(rows.ravel().tolist())


def _cell_texts(pen: Pen, maze: Placed) -> None:
    texts, ids = maze.view.texts()
    size = maze.pitch * _TEXT_SIZE
    if size < _SMALLEST_TEXT:
        return
    cells = np.setdiff1d(np.flatnonzero(ids), list(maze.view.labels))  # ends have their signs
    middles = figure.middles(maze.view, cells) * maze.pitch + (maze.walls.x, maze.walls.y)
    if maze.view.trail is not None:  # the route passes behind them
        for middle in middles[np.isin(cells, maze.view.trail)].tolist():
            pen.dot(middle, maze.pitch * _TEXT_ROOM / 2, _BEHIND_TEXT)
    for text_id, middle in zip(ids.flat[cells], middles.tolist(), strict=True):
        pen.words(texts[text_id], middle, size, maze.pitch * _TEXT_ROOM)
