"""Inks a page as SVG."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import BinaryIO

import numpy as np

from xlmaze.drawing import figure, panels
from xlmaze.drawing.panels import Panel, Words
from xlmaze.drawing.view import PALETTE, WALL, View
from xlmaze.model.arrays import Ints

_USUAL_SIDE, _LARGEST_SIDE = 900, 8000
_LETTER_WIDTH, _MIDDLE_TO_BASELINE = 0.52, 0.35  # in font sizes
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_INK = f"#{PALETTE[WALL]}"


def write(stream: BinaryIO, views: Sequence[View]) -> None:
    page = panels.arrange(views, _USUAL_SIDE, _LARGEST_SIDE, smallest_pitch=4)
    size = f'width="{page.width}" height="{page.height}"'
    font = f'font-family="Helvetica, Arial, sans-serif" text-anchor="middle" fill="{_INK}"'
    frame = f'xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {page.width} {page.height}"'
    parts = [f"<svg {frame} {font}>", f'<rect {size} fill="#fff"/>']
    for panel in page.panels:
        parts += _maze(panel)
        parts += _cell_texts(panel)
        parts += [_words(words) for words in (panel.caption, panel.footnote) if words.text]
        if panel.blanks:  # wider spaces part the words
            parts += ['<g xml:space="preserve">' + "".join(map(_words, panel.blanks)) + "</g>"]
    stream.write("\n".join([*parts, "</svg>\n"]).encode())


def _maze(panel: Panel) -> Iterator[str]:
    """Paths are in cells, which keeps their numbers short. A box is a stroke one cell wide."""
    x, y = panel.origin
    in_cells = f'transform="translate({x} {y}) scale({panel.pitch:g})"'
    for shade, boxes in figure.shade_boxes(panel.view):
        path = _path("M%d %d.5h%d", boxes)
        yield f'<path {in_cells} stroke="#{PALETTE[shade]}" shape-rendering="crispEdges" {path}/>'
    across, down = figure.wall_lines(panel.view)
    width = min(panel.wall_width / panel.pitch, 0.2) or 0.2
    pen = f'stroke="{_INK}" stroke-width="{width:.3g}" stroke-linecap="square"'
    yield f"<path {in_cells} {pen} {_path('M%d %dh%d', across)}/>"
    yield f"<path {in_cells} {pen} {_path('M%d %dv%d', down)}/>"
    for shade, x, y, side in panel.markers():
        square = f'x="{x:g}" y="{y:g}" width="{side}" height="{side}" rx="{side / 6:.3g}"'
        yield f'<rect {square} fill="#{PALETTE[shade]}"/>'


def _path(step: str, rows: Ints) -> str:
    steps = (step * len(rows)) % tuple(rows.ravel().tolist())
    return f'd="{steps}"'


def _cell_texts(panel: Panel) -> Iterator[str]:
    if legible := panel.cell_texts():
        texts, ids = legible
        cells = np.flatnonzero(ids)
        for text_id, (x, y) in zip(ids.flat[cells], panel.middles(cells).tolist(), strict=True):
            text, size = texts[text_id]
            yield _text(escape(text), size, x, y)


def _words(words: Words) -> str:
    size = min(words.size, words.room / (_LETTER_WIDTH * len(words.text)))
    return _text(escape(_NOT_IN_XML.sub(" ", words.text)), size, words.x, words.y)


def _text(escaped: str, size: float, x: float, y: float) -> str:
    baseline = y + _MIDDLE_TO_BASELINE * size
    return f'<text x="{x:g}" y="{baseline:g}" font-size="{size:.3g}">{escaped}</text>'
