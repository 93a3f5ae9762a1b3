"""What shows over the cells of an .xls: comments, conditional formats and drawings.

xlrd gives only the comments. The rest comes from the sheet's records, which [MS-XLS] describes.
"""

import math
import re
from collections.abc import Iterator, Sequence
from struct import iter_unpack, unpack_from

from xlrd.sheet import Sheet

from xlmaze.hosts.shapes import comment
from xlmaze.hosts.xls.sheet import area_of
from xlmaze.model.address import WHOLE_SHEET, Area, Cell
from xlmaze.model.snapshot import Sticker, Unread

Record = tuple[int, bytes]

_BOF, _EOF, _CONTINUE = 0x0809, 0x000A, 0x003C
_CONDFMT, _CF, _CONDFMT12, _CF12, _CFEX = 0x01B0, 0x01B1, 0x0879, 0x087A, 0x087B
_MSODRAWING, _OBJ, _TXO = 0x00EC, 0x005D, 0x01B6
_EXCEL_97 = 80  # as xlrd numbers the versions
_WINDOW2_HEADER, _OBJ_START = b"\x3e\x02\x12\x00", b"\x15\x00\x12\x00"
_CONDFMT_HEADER = re.compile(b"\xb0\x01|\x79\x08")

_NEWER_HEADER = 12  # bytes that come first in the records of Excel 2007
_BORDER_OR_FILL = 0x3000_0000
_COLOR_SCALE = 3

_ANCHOR = re.compile(b"\x10\xf0\x12\0\0\0..(.{16})", re.DOTALL)
_ANCHOR_IN_GROUP = b"\x0f\xf0\x10\0\0\0"
_OUTLINE = re.compile(b"(..)\x0a\xf0\x08\0\0\0", re.DOTALL)
_STEPS_PER_COLUMN, _STEPS_PER_ROW = 1024, 256
# By the type in an OBJ record. The others are groups, charts, controls and comments.
_KINDS = {
    1: "line", 2: "rectangle", 3: "oval", 4: "arc", 6: "rectangle", 8: "picture", 9: "freeform",
    30: "shape",
}  # fmt: skip
# What a "shape" is, by the number of its outline.
_OUTLINES = {0: "freeform", 1: "rectangle", 20: "line", 4095: "freeform"}
_OUTLINES |= dict.fromkeys(range(32, 41), "connector")
_LARGEST_MARK = 3.5  # cells each way
_REACH = 0.1  # of a cell, so that a line on an edge touches the cells on both sides


def read_comments(sheet: Sheet) -> list[Sticker]:
    return [
        sticker
        for (row, column), note in sheet.cell_note_map.items()
        for sticker in comment(Area.at(Cell(row + 1, column + 1)), note.text)
    ]


def find_unread(sheet: Sheet) -> list[Unread]:
    data = _bytes_of(sheet)
    is_old = sheet.book.biff_version < _EXCEL_97
    if not is_old and not _may_have_any(data):
        return []
    records = list(_records(data))
    return list(dict.fromkeys([*_conditional_formats(records), *_drawings(records, is_old)]))


def _bytes_of(sheet: Sheet) -> bytes:
    """Up to where the next sheet starts. xlrd has no public way to tell the places."""
    book, start = sheet.book, sheet._position
    end = min((place for place in book._sh_abs_posn if place > start), default=None)
    return bytes(book.mem[start:end])


def _may_have_any(data: bytes) -> bool:
    """Spares a plain sheet a second pass. Conditional formats follow the window's settings."""
    after_cells = max(data.find(_WINDOW2_HEADER), 0)
    return _OBJ_START in data or bool(_CONDFMT_HEADER.search(data, after_cells))


def _records(data: bytes) -> Iterator[Record]:
    """The sheet's own records, without those of the charts on it."""
    at = depth = 0
    while at < len(data) and depth >= 0:
        code, size = unpack_from("<HH", data, at)
        at += 4
        depth += (code == _BOF) - (code == _EOF)
        if depth == 0:
            yield code, data[at : at + size]
        at += size


def _conditional_formats(records: Sequence[Record]) -> Iterator[Unread]:
    """A list of ranges is followed by its rules. Later rules point back to it by its number."""
    lists: dict[int, list[Area]] = {}
    areas: list[Area] = []
    for code, body in records:
        if code in (_CONDFMT, _CONDFMT12):
            start = _NEWER_HEADER if code == _CONDFMT12 else 0
            number, count = unpack_from("<2xH8xH", body, start)
            ranges = iter_unpack("<4H", body[start + 14 :][: 8 * count])
            areas = [area_of(top, low + 1, left, right + 1) for top, low, left, right in ranges]
            lists[number >> 1] = areas
        elif code == _CFEX:
            (number,) = unpack_from("<4xH", body, _NEWER_HEADER)
            areas = lists.get(number, [WHOLE_SHEET])
        if _sets_border_or_fill(code, body):
            yield from (Unread(area, f"the conditional format on {area}") for area in areas)


def _sets_border_or_fill(code: int, body: bytes) -> bool:
    if code == _CF:
        (parts,) = unpack_from("<6xI", body)
        return bool(parts & _BORDER_OR_FILL)
    if code == _CF12:
        kind, size, parts = unpack_from("<B5xII", body, _NEWER_HEADER)
        return kind == _COLOR_SCALE or bool(size and parts & _BORDER_OR_FILL)
    if code == _CFEX and len(body) >= _NEWER_HEADER + 22:
        rule_follows, has_format, size, parts = unpack_from("<I9xBII", body, _NEWER_HEADER)
        return bool(not rule_follows and has_format and size and parts & _BORDER_OR_FILL)
    return False


def _drawings(records: Sequence[Record], is_old: bool) -> Iterator[Unread]:
    """Each OBJ record comes after its outline and anchor, and before its text."""
    drawing, anchor = bytearray(), b""
    for at, (code, body) in enumerate(records):
        if code in (_MSODRAWING, _CONTINUE):
            drawing += body
        if code != _OBJ:
            continue
        if is_old:
            anchor = body[10:26]
        elif found := _ANCHOR.search(drawing):
            anchor = bytes(found[1])
        elif _ANCHOR_IN_GROUP not in drawing:  # a member of a group takes the group's place
            anchor = b""
        kind = _kind(body, bytes(drawing), records[at + 1 : at + 3])
        if kind and (unread := _placed(kind, anchor)):
            yield unread
        drawing.clear()


def _kind(body: bytes, drawing: bytes, following: Sequence[Record]) -> str | None:
    kind = _KINDS.get(unpack_from("<4xH", body)[0])
    if kind == "shape" and (outlines := _OUTLINE.findall(drawing)):
        kind = _OUTLINES.get(int.from_bytes(outlines[-1], "little") >> 4, kind)
    has_text = any(code == _TXO and unpack_from("<10xH", text)[0] for code, text in following)
    return "text box" if has_text and kind not in (None, "line", "connector") else kind


def _placed(kind: str, anchor: bytes) -> Unread | None:
    if not anchor:
        return Unread(WHOLE_SHEET, f"a {kind} with no place", kind not in ("text box", "picture"))
    numbers = unpack_from("<8H", anchor)
    left, right = sorted(numbers[n] + numbers[n + 1] / _STEPS_PER_COLUMN for n in (0, 4))
    top, bottom = sorted(numbers[n] + numbers[n + 1] / _STEPS_PER_ROW for n in (2, 6))
    is_small = max(right - left, bottom - top) <= _LARGEST_MARK
    if kind == "picture" and not is_small:
        return None
    is_mark = kind == "text box" or (is_small and kind in ("picture", "oval", "shape"))
    own = _cells_in(top + _REACH, left + _REACH, bottom - _REACH, right - _REACH)
    touched = _cells_in(top - _REACH, left - _REACH, bottom + _REACH, right + _REACH)
    return Unread(own if is_mark else touched, f"the {kind} at {own}", not is_mark)


def _cells_in(top: float, left: float, bottom: float, right: float) -> Area:
    """The edges count in cells from the corner of the sheet. Gives at least one cell."""
    row, column = int(top) + 1, int(left) + 1
    return Area(row, column, max(math.ceil(bottom), row), max(math.ceil(right), column))
