"""The Windows fake against pyOpenVBA's model of Excel, wherever both cover a call."""

import openpyxl
import pytest
from pyopenvba.apps.excel import ExcelApplication
from pyopenvba.exceptions import VBARuntimeError

from tests.support.excel import windows
from tests.support.excel.application import Application, RefusedError
from tests.support.excel.memory import MemoryDocument

NONE, SOLID, GRID = -4142, 1, 15
YELLOW = [("Color", 0x00FFFF)]
FILLS = {
    "none": [("Pattern", NONE)],
    "rgb": [("Pattern", SOLID), ("Color", 0x123456)],
    "theme": [("ThemeColor", 6), ("TintAndShade", 0.5)],
    "first theme": [("ThemeColor", 1), ("TintAndShade", 0)],
    "index": [("ColorIndex", 35)],
    "pattern": [
        ("Pattern", GRID),
        ("Color", 0xCCDDEE),
        ("PatternThemeColor", 5),
        ("PatternTintAndShade", 0),
    ],
    "rgb pattern": [("Pattern", GRID), ("ColorIndex", 5), ("PatternColor", 0x0000FF)],
}


class Pair:
    def __init__(self):
        self.model = ExcelApplication()
        self.model.add_workbook()
        excel = Application(MemoryDocument)
        self.book, self.app = excel.open(), windows.App(excel)
        self.sheet, self.macros = self.app.ActiveWorkbook.ActiveSheet, 0

    def run(self, code):
        self.macros += 1
        name = f"Step{self.macros}"
        self.model.add_module(f"Sub {name}()\n{code}\nEnd Sub", name=f"Module{self.macros}")
        self.model.run(name)

    def saved_sheets(self):
        self.model.save("model.xlsx")
        self.book.document.save("fake.xlsx")
        return [openpyxl.load_workbook(name).active for name in ("model.xlsx", "fake.xlsx")]


@pytest.fixture
def pair():
    return Pair()


def shown(fill):
    layers = {None: [], "solid": [fill.fgColor]}.get(fill.fill_type, [fill.fgColor, fill.bgColor])
    return fill.fill_type, [(color.type, color.value, round(color.tint, 3)) for color in layers]


@pytest.mark.parametrize("kind", FILLS)
@pytest.mark.parametrize("story", ["filled", "painted", "put back"])
def test_fills(pair, kind, story):
    painted = [*FILLS[kind], ("Pattern", SOLID), *YELLOW]
    steps = {"filled": FILLS[kind], "painted": painted, "put back": painted + FILLS[kind]}[story]
    cells = pair.app.Union(pair.sheet.Range("A1:B1,A3"), pair.sheet.Range("C2"))
    for name, value in steps:
        setattr(cells.Interior, name, value)
        pair.run(f'Union(Range("A1:B1,A3"), Range("C2")).Interior.{name} = {value}')
    model, fake = (
        [shown(cell.fill) for row in sheet["A1:C3"] for cell in row]
        for sheet in pair.saved_sheets()
    )
    assert fake == model


def test_names_are_added_replaced_and_deleted(pair):
    for name, target in [("a_", "=Sheet1!$A$1:$B$2"), ("b_", '="x"'), ("b_", '="y"'), ("c_", "=1")]:
        pair.sheet.Names.Add(Name=name, RefersTo=target, Visible=False)
        text = target.replace('"', '""')
        pair.run(f'ActiveSheet.Names.Add Name:="{name}", RefersTo:="{text}", Visible:=False')
    pair.sheet.Names.Item("c_").Delete()
    pair.run('ActiveSheet.Names.Item("c_").Delete')
    model, fake = (
        {name: (entry.attr_text, entry.hidden) for name, entry in sheet.defined_names.items()}
        for sheet in pair.saved_sheets()
    )
    assert (fake, len(model)) == (model, 2)


def test_text_after_an_apostrophe_stays_text(pair):
    pair.sheet.Range("A1").Value = "'12"
    pair.run('Range("A1").Value = "\'12"')
    assert [sheet["A1"].value for sheet in pair.saved_sheets()] == ["12", "12"]


@pytest.mark.parametrize("address", ["C4", "$B$2:$D$7", "A1,C1", "B2:B5,D4:F4"])
def test_the_measures_of_a_range(pair, address):
    cells = pair.sheet.Range(address)
    members = ("Count", "Row", "Column", "Rows.Count", "Columns.Count")
    model = [pair.model.evaluate(f'Range("{address}").{member}') for member in members]
    assert [cells.Count, cells.Row, cells.Column, cells.Rows.Count, cells.Columns.Count] == model


@pytest.mark.parametrize("address", ["", "nowhere"])
def test_both_refuse_a_bad_address(pair, address):
    with pytest.raises(RefusedError):
        pair.sheet.Range(address)
    with pytest.raises(VBARuntimeError):
        pair.run(f'Range("{address}").Interior.Color = 0')


def test_a_new_book(pair):
    for name in windows.SETTINGS:
        assert getattr(pair.app, name) == pair.model.evaluate(f"Application.{name}")
    for name in ("Name", "Visible", "ProtectContents"):
        assert getattr(pair.sheet, name) == pair.model.evaluate(f"ActiveSheet.{name}")
    for name in ("Name", "Path"):
        assert getattr(pair.app.ActiveWorkbook, name) == pair.model.evaluate(
            f"ActiveWorkbook.{name}"
        )
