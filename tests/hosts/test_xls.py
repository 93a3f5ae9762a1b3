"""The .xls reader, against the same sheets as LibreOffice saves them in .xlsx."""

import random
import re

import numpy as np
import openpyxl
import pytest
from openpyxl.styles import Border, PatternFill, Side
from openpyxl.workbook.defined_name import DefinedName

from tests import corpus
from tests.support.mazes import routes_or_refusal as routes
from tests.support.office import Converter
from xlmaze import limits
from xlmaze.errors import FileError, LimitError
from xlmaze.hosts.xls import XlsHost
from xlmaze.hosts.xlsx.host import FileHost
from xlmaze.model.address import Area

LINE_STYLES = sorted(Side.style.values - {None})
FAMILIES = sorted(corpus.MAZES)[::6]


def varied_book():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Ann's maze"
    sheet.append(["S", "1", 1, 0.25, -3, True, "壁", "#DIV/0!"])
    sheet.append(["=C1+1", '=A1&"x"', "=C1>5"])
    for column, style in enumerate(LINE_STYLES, 1):
        side = ("top", "right", "bottom", "left")[column % 4]
        sheet.cell(4, column).border = Border(**{side: Side(style, "FF0000")})
    sheet["A6"].fill = PatternFill("solid", "123456")
    sheet["B6"].border = Border(diagonal=Side("thin"), diagonalUp=True, diagonalDown=True)
    sheet["C6"].border = Border(diagonal=Side("thin"), diagonalUp=True)
    sheet.merge_cells("B8:C9")
    sheet.row_dimensions[11].fill = PatternFill("solid", "0000FF")
    sheet.column_dimensions["P"].fill = PatternFill("solid", "00FF00")
    sheet.row_dimensions[12].hidden = sheet.column_dimensions["Q"].hidden = True
    sheet.row_dimensions[2].height = 30
    sheet.column_dimensions["B"].width = 20
    book.defined_names["Start"] = DefinedName("Start", attr_text="'Ann''s maze'!$B$2")
    sheet.defined_names["Maze"] = DefinedName("Maze", attr_text="'Ann''s maze'!$A$1:$D$6")
    book.create_sheet("Key").sheet_state = "hidden"
    return book


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Each workbook as NAME.xlsx, and as NAME.xls."""
    folder = tmp_path_factory.mktemp("xls")
    varied_book().save(folder / "varied.xlsx")
    for family in FAMILIES:
        corpus.make(family, 0).sheet.parent.save(folder / f"{family}.xlsx")
    Converter(folder).convert_all(folder.glob("*.xlsx"), "xls", folder)
    return folder


@pytest.fixture(scope="module")
def data(folder):
    return (folder / "varied.xls").read_bytes()


def seen(snapshot):
    looks, _ = snapshot.window(Area(1, 1, 14, 18))
    shown = [(look.fill.color, look.lines, look.crossed) for look in snapshot.looks]
    return [shown[look] for look in looks.ravel()]


def test_formats_are_those_of_the_xlsx(folder, data):
    old, new = XlsHost(data), FileHost((folder / "varied.xlsx").read_bytes())
    assert old.sheets() == new.sheets()
    ours, theirs = old.snapshot("Ann's maze"), new.snapshot("Ann's maze")
    assert seen(ours) == seen(theirs)
    assert ours.merges == theirs.merges
    assert ours.book_names == theirs.book_names
    assert (ours.hidden_rows.tolist(), ours.hidden_columns.tolist()) == ([12], [17])
    assert ours.row_heights[2] == 40
    widths = [pixels for first, last, pixels in ours.column_widths if first <= 2 <= last]
    assert widths == [pytest.approx(140, abs=3)]


def test_values_and_saved_results(data):
    snapshot = XlsHost(data).snapshot("Ann's maze")
    filled = snapshot.value_ids > 0
    texts = [snapshot.values[value] for value in snapshot.value_ids[filled]]
    assert texts == ["S", "1", "1", "0.25", "-3", "TRUE", "壁", "#DIV/0!", "2", "Sx", "FALSE"]
    is_text = np.isin(snapshot.keys[filled], snapshot.text_keys)
    assert np.array(texts)[is_text].tolist() == ["S", "1", "壁", "Sx"]


@pytest.mark.parametrize(("pattern", "color"), [(1, "0000FF"), (3, "4040FF"), (4, "BFBFFF")])
def test_a_pattern_is_blended(data, pattern, color):
    """LibreOffice saves no patterns, so its solid formats are given one, on automatic white."""
    solid_format = re.compile(rb"(\xe0\x00\x14\x00.{17})\x04(.).", re.DOTALL)

    def patterned(record):
        ink, automatic_paper = record[2][0] & 0x7F, 65 << 7
        return record[1] + bytes([pattern << 2]) + (ink | automatic_paper).to_bytes(2, "little")

    changed = solid_format.sub(patterned, data)
    snapshot = XlsHost(changed).snapshot("Ann's maze")
    assert snapshot.looks[snapshot.row_looks[11]].fill.color == color


def test_routes_are_those_of_the_xlsx(folder):
    solved = 0
    for family in FAMILIES:
        case = corpus.make(family, 0)
        if case.sheet.conditional_formatting:
            continue
        expected = routes(folder / f"{family}.xlsx", case.options)
        assert routes(folder / f"{family}.xls", case.options) == expected, family
        solved += isinstance(expected, list)
    assert solved > len(FAMILIES) / 2


def test_damage_is_named_and_nothing_is_printed(data, capfd):
    rng, refused = random.Random(0), 0
    for _ in range(300):
        changed = bytearray(data)
        for _ in range(rng.choice((1, 4, 20))):
            changed[rng.randrange(len(data))] = rng.choice((0, 1, 255, rng.randrange(256)))
        try:
            XlsHost(bytes(changed))
        except FileError:
            refused += 1
    assert 0 < refused < 300
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("size", [8, 600, 3000])
def test_a_file_cut_short_is_damaged(data, size):
    with pytest.raises(FileError, match="damaged"):
        XlsHost(data[:size])


def test_encryption_is_named(data):
    code_page, password = b"\x42\x00\x02\x00\xb0\x04", b"\x2f\x00\x02\x00\x00\x00"
    with pytest.raises(FileError, match="encrypted"):
        XlsHost(data.replace(code_page, password))


def test_a_word_file_is_named(data):
    def entry(name):
        return name.encode("utf-16-le").ljust(64, b"\0") + bytes([2 * len(name) + 2])

    with pytest.raises(FileError, match="Word"):
        XlsHost(data.replace(entry("Workbook"), entry("WordDocument")))


def test_the_limit_on_cells_holds(data, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 10)
    with pytest.raises(LimitError):
        XlsHost(data)
