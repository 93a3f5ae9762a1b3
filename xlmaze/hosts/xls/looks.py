"""What each cell format of an .xls looks like."""

from functools import cache

import xlrd
from xlrd.formatting import XF

from xlmaze.hosts.xlsx import markup
from xlmaze.hosts.xlsx.markup import element
from xlmaze.hosts.xlsx.palette import Palette
from xlmaze.model import colors
from xlmaze.model.colors import BLACK, WHITE
from xlmaze.model.snapshot import NO_FILL, Fill, Line, Look

# An .xls numbers from 1 what an .xlsx names.
_LINE_STYLES = (
    "thin", "medium", "dashed", "dotted", "thick", "double", "hair", "mediumDashed", "dashDot",
    "mediumDashDot", "dashDotDot", "mediumDashDotDot", "slantDashDot",
)  # fmt: skip
_PATTERNS = (
    "solid", "mediumGray", "darkGray", "lightGray", "darkHorizontal", "darkVertical", "darkDown",
    "darkUp", "darkGrid", "darkTrellis", "lightHorizontal", "lightVertical", "lightDown",
    "lightUp", "lightGrid", "lightTrellis", "gray125", "gray0625",
)  # fmt: skip


def read_looks(book: xlrd.Book) -> list[Look]:
    """The look of each cell format, by its number."""
    return [_look(book, xf) for xf in book.xf_list] or [Look()]


def _look(book: xlrd.Book, xf: XF) -> Look:
    border = xf.border
    lines = (
        _line(book, border.top_line_style, border.top_colour_index),
        _line(book, border.right_line_style, border.right_colour_index),
        _line(book, border.bottom_line_style, border.bottom_colour_index),
        _line(book, border.left_line_style, border.left_colour_index),
    )
    crossed = bool(border.diag_line_style and border.diag_up and border.diag_down)
    return Look(_fill(book, xf), lines, crossed=crossed)


def _color(book: xlrd.Book, index: int, automatic: str) -> str:
    channels = book.colour_map.get(index)
    return colors.from_channels(*channels) if channels else automatic


def _line(book: xlrd.Book, style: int, color: int) -> Line | None:
    if not 1 <= style <= len(_LINE_STYLES):
        return None
    return Line.styled(_LINE_STYLES[style - 1], _color(book, color, BLACK))


def _fill(book: xlrd.Book, xf: XF) -> Fill:
    fill = xf.background
    if not 1 <= fill.fill_pattern <= len(_PATTERNS):
        return NO_FILL
    ink = _color(book, fill.pattern_colour_index, BLACK)
    paper = _color(book, fill.background_colour_index, WHITE)
    return Fill.solid(_blended(_PATTERNS[fill.fill_pattern - 1], ink, paper))


@cache
def _blended(pattern: str, ink: str, paper: str) -> str:
    """The colour that the same pattern has in an .xlsx."""
    both = element("fgColor", {"rgb": ink}) + element("bgColor", {"rgb": paper})
    xml = element("fill", {}, element("patternFill", {"patternType": pattern}, both))
    return Palette(lambda: None, ()).fill(markup.parse(xml.encode())).color
