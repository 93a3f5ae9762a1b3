"""Inks a page as pixels: one layer of shades, and one of ink for the words over them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from xlmaze.drawing import blanks, figure, panels
from xlmaze.drawing.panels import Page, Panel, Words
from xlmaze.drawing.view import PALETTE, ROUTE, WALL, View
from xlmaze.model import colors
from xlmaze.model.arrays import Bytes

USUAL_SIDE, LARGEST_SIDE = 900, 5120
# Each shade comes in this many steps towards the ink, which smooths the edges of letters.
INK_STEPS = 5
COLORS = b"".join(
    bytes.fromhex(colors.blend(shade, PALETTE[WALL], step / (INK_STEPS - 1)))
    for shade in PALETTE
    for step in range(INK_STEPS)
).ljust(3 * 256, b"\0")
_SMALLEST_OUTLINED_PITCH, _SMALLEST_FONT = 6, 6
_SIZE_PER_RULE = 11  # type is as high as this many of the lines that it is written on
# Pillow's own font has only ASCII. These come with Windows, macOS and Linux.
_WIDER_FONTS = (
    "meiryo.ttc",
    "Arial Unicode.ttf",
    "NotoSansCJK-Regular.ttc",
    "arial.ttf",
    "DejaVuSans.ttf",
)


def write(stream: BinaryIO, views: Sequence[View]) -> None:
    pixels = finished(panels.arrange(views, USUAL_SIDE, LARGEST_SIDE, smallest_pitch=3))
    to_image(pixels).save(stream, "PNG", compress_level=6 if pixels.size < 2e6 else 1)


def finished(page: Page) -> Bytes:
    """Each pixel's place in `COLORS`."""
    shades = shading(page, [panel.view.shades for panel in page.panels])
    return shades * np.uint8(INK_STEPS) + lettering(page)


def to_image(pixels: Bytes) -> Image.Image:
    image = Image.fromarray(pixels)
    image.putpalette(COLORS)
    return image


def shading(page: Page, shades: Sequence[Bytes]) -> Bytes:
    """Each panel's cells in the given shades, under its walls and the markers of its ends."""
    pixels = np.zeros((page.height, page.width), np.uint8)
    for panel, cells in zip(page.panels, shades, strict=True):
        maze = _enlarged(panel, cells) if panel.pitch >= 1 else _reduced(panel, cells)
        _paste(pixels, maze, panel.x, panel.y)
        for shade, x, y, side in panel.markers():
            _paste(pixels, np.full((side, side), shade, np.uint8), round(x), round(y))
    return pixels


def _enlarged(panel: Panel, cells: Bytes) -> Bytes:
    """Stretches a grid whose rows and columns are walls and cells in turn."""
    wall, pitch = panel.wall_width, int(panel.pitch)
    if panel.view.maze.walls != "borders" and pitch < _SMALLEST_OUTLINED_PITCH:
        wall = 0  # solid walls need no outline, and corridors need the room
    grid = np.pad(cells.repeat(2, axis=0).repeat(2, axis=1), ((0, 1), (0, 1)), "edge")
    grid = np.where(figure.wall_grid(panel.view), np.uint8(WALL), grid)
    heights, widths = (np.resize((wall, pitch - wall), count) for count in grid.shape)
    return grid.repeat(widths, axis=1).repeat(heights, axis=0)


def _reduced(panel: Panel, cells: Bytes) -> Bytes:
    """One cell stands for each pixel's worth, but the route is never lost."""
    every = round(1 / panel.pitch)
    pixels = cells[::every, ::every].copy()
    rows, columns = np.nonzero(panel.view.shades == ROUTE)
    pixels[rows // every, columns // every] = cells[rows, columns]
    return pixels


def lettering(page: Page) -> Bytes:
    """The ink of numbers, labels, captions and footnotes."""
    ink = np.zeros((page.height, page.width), np.uint8)
    for panel in page.panels:
        if legible := panel.cell_texts():
            texts, ids = legible
            wall, pitch = panel.wall_width, int(panel.pitch)
            tiles = np.array([_tile(*text, pitch - wall, pitch - wall) for text in texts])
            tiles = np.pad(tiles, ((0, 0), (wall, 0), (wall, 0)))
            side_by_side = tiles[ids].swapaxes(1, 2).reshape(len(ids) * pitch, -1)
            _paste(ink, side_by_side, panel.x, panel.y)
        for line in panel.blanks:
            if blanks.is_blank(line.text):
                _rule_blanks(ink, line)
            else:
                _write_line(ink, line)
        write_words(ink, panel.footnote)
        write_words(ink, panel.caption)
    return ink


def write_words(ink: Bytes, words: Words) -> None:
    """Replaces whatever was written in their place."""
    _write_line(ink, words._replace(text=" ".join(words.text.split())))


def _write_line(ink: Bytes, words: Words) -> None:
    if text := words.text:
        length = _font(words.size, text.isascii()).getlength(text)
        fitting = min(words.size, int(words.size * words.room / (length + 1)))
        tile = _tile(text, max(_SMALLEST_FONT, fitting), words.room, words.size * 3 // 2)
        _paste(ink, tile, words.x - words.room // 2, words.y - len(tile) // 2)


def _rule_blanks(ink: Bytes, line: Words) -> None:
    step = max(1, min(line.size // 2, line.room // len(line.text)))
    is_ruled = (np.array(list(line.text)) == "_").repeat(step)
    rule = np.tile(is_ruled * np.uint8(INK_STEPS - 1), (max(1, line.size // _SIZE_PER_RULE), 1))
    _paste(ink, rule, line.x - len(is_ruled) // 2, line.y + line.size // 2)


def _paste(pixels: Bytes, part: Bytes, x: int, y: int) -> None:
    pixels[y : y + part.shape[0], x : x + part.shape[1]] = part


def _tile(text: str, size: int, width: int, height: int) -> Bytes:
    image, font = Image.new("L", (width, height)), _font(size, text.isascii())
    ImageDraw.Draw(image).text((width / 2, height / 2), text, fill=255, font=font, anchor="mm")
    ink: Bytes = np.asarray(image) // (256 // INK_STEPS + 1)
    return ink


@lru_cache(maxsize=32)
def _font(size: int, is_ascii: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in () if is_ascii else _WIDER_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
