"""What every host must do alike. `pytest -m excel` runs it in a real Excel."""

from pathlib import Path

import openpyxl
import pytest
import xlwings
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import PatternFill

import xlmaze
from tests.support.mazes import (
    KNOWN,
    YELLOW,
    assert_shortest,
    block_rows,
    bordered,
    drawn,
    filled,
    new_sheet,
    random_maze,
    saved,
    solid,
)


class InFile:
    def __init__(self, path):
        self.source, self.options = path, {"in_place": True}

    def set_value(self, address, value):
        sheet = self.stored()
        sheet[address] = value
        saved(sheet, self.source)

    def stored(self):
        return openpyxl.load_workbook(self.source).active


class InMemory:
    def __init__(self, path):
        self.source, self.options = openpyxl.load_workbook(path).active, {}

    def set_value(self, address, value):
        self.source[address] = value

    def stored(self):
        return openpyxl.load_workbook(saved(self.source, "stored.xlsx")).active


class InExcel:
    def __init__(self, book, save):
        self.source, self.options, self._save = book.sheets[0], {}, save

    def set_value(self, address, value):
        self.source.range(address).value = value

    def stored(self):
        self._save(str(Path("stored.xlsx").resolve()))
        return openpyxl.load_workbook("stored.xlsx").worksheets[0]


HOSTS = ["file", "worksheet", "windows-calc", "macos-calc", "windows-memory", "macos-memory"]


@pytest.fixture(params=[*HOSTS, pytest.param("excel", marks=pytest.mark.excel)])
def load(request, start_excel):
    def load(sheet):
        path = Path(saved(sheet)).resolve()
        if request.param in ("file", "worksheet"):
            return (InFile if request.param == "file" else InMemory)(path)
        if request.param == "excel":
            if not xlwings.engines.active:
                pytest.skip("needs Excel, on Windows or macOS")
            app = xlwings.App(add_book=False)
            request.addfinalizer(app.quit)
            book = app.books.open(path)
            return InExcel(book, book.save)
        document = start_excel(*request.param.split("-")).open(path).document
        request.addfinalizer(lambda: document.close())
        return InExcel(xlmaze.active_book(), document.save)

    return load


def solve(host, **options):
    return xlmaze.solve(host.source, **host.options, **options).mazes[0]


def clear(host):
    return xlmaze.clear(host.source, **host.options)


def rules(sheet):
    pairs = [(rule, block.sqref) for block in sheet.conditional_formatting for rule in block.rules]
    return sorted(pairs, key=lambda pair: pair[0].priority)


def test_the_route_is_painted_and_cleared(load):
    maze = random_maze(20, 20)
    sheet = bordered(maze)
    sheet["B2"].fill, sheet["X1"].fill, sheet["X2"] = solid("FF1234AB"), solid(YELLOW), "mine"
    host = load(sheet)
    result = solve(host)
    assert_shortest(result, maze, (2, 2), (21, 21))
    assert filled(host.stored()) == {*result.route, "X1"}
    assert clear(host).cells == len(result.route)
    after = host.stored()
    assert (filled(after), filled(after, "FF1234AB"), after["X2"].value) == ({"X1"}, {"B2"}, "mine")
    assert (dict(after.defined_names), after.parent.sheetnames) == ({}, ["Maze"])
    assert clear(host).routes == 0


def test_a_route_of_ones_own_is_painted_and_cleared(load):
    host = load(bordered(random_maze()))
    (maze,) = xlmaze.read(host.source)
    half = maze.solve().route[:6]
    assert not xlmaze.paint(host.source, half, **host.options).solved
    assert filled(host.stored()) == set(half)
    clear(host)
    assert filled(host.stored()) == set()


def test_an_edit_is_seen_and_only_the_new_route_is_left(load):
    host = load(drawn(KNOWN)[0])
    first = solve(host, goal="J3")
    host.set_value("J6", ".")
    host.set_value("J7", ".")
    host.set_value("J8", ".")
    second = solve(host, goal="J3")
    assert (first.moves, second.moves) == (16, 14)
    assert filled(host.stored()) == set(second.route) == set(solve(host, goal="J3").route)
    clear(host)
    assert filled(host.stored()) == set()


def test_the_route_shows_over_conditional_formats(load):
    sheet, _ = drawn(block_rows(), values={"#": 1, ".": 0})
    sheet.conditional_formatting.add(
        "B2:P14", CellIsRule("equal", ["0"], fill=PatternFill(bgColor="FF99CC99"))
    )
    host = load(sheet)
    solve(host)
    route = solve(host).route
    found = rules(host.stored())
    covers = [(rule, cells) for rule, cells in found if rule.type == "expression"]
    assert {rule.dxf.fill.bgColor.rgb for rule, _ in covers} == {YELLOW}
    assert all(any(cell in cells for _, cells in covers) for cell in route)
    assert sum(len(list(area.cells)) for _, cells in covers for area in cells) == len(route)
    assert found[-1][0].type == "cellIs"
    clear(host)
    assert [rule.type for rule, _ in rules(host.stored())] == ["cellIs"]


def test_a_route_that_a_file_was_given_is_cleared(load):
    sheet = bordered(random_maze())
    sheet["B2"].fill = solid("FF1234AB")
    host = load(openpyxl.load_workbook(xlmaze.solve(saved(sheet, "first.xlsx")).output).active)
    clear(host)
    assert (filled(host.stored()), filled(host.stored(), "FF1234AB")) == (set(), {"B2"})


def test_the_record_is_one_that_a_file_can_be_cleared_by(load):
    host = load(bordered(random_maze()))
    solve(host, color="pink")
    assert filled(host.stored(), "FFFF66CC")
    assert not filled(xlmaze.clear(saved(host.stored(), "copy.xlsx")).output, "FFFF66CC")


def test_inspect_and_failures_change_nothing(load):
    host = load(drawn(["#######", "#S#.#G#", "#.....#", "#######"])[0])
    assert xlmaze.inspect(host.source).mazes[0].moves == 6
    host.set_value("E4", "#")
    assert not solve(host).solved
    assert (filled(host.stored()), dict(host.stored().defined_names)) == (set(), {})


def test_an_empty_sheet_has_no_maze(load):
    with pytest.raises(xlmaze.NoMazeError):
        solve(load(new_sheet()))


@pytest.fixture(params=["xls", "ods"])
def read_only(request, libreoffice):
    return lambda sheet: libreoffice.convert(saved(sheet), request.param)


def test_a_format_that_is_only_read_is_painted_and_cleared_in_a_copy(read_only):
    maze = random_maze(20, 20)
    sheet = bordered(maze)
    sheet["B2"].fill, sheet["X1"].fill, sheet["X2"] = solid("FF0000FF"), solid(YELLOW), "12"
    source = read_only(sheet).rename("renamed.xlsx")
    before = source.read_bytes()
    report = xlmaze.solve(source)
    assert_shortest(report.mazes[0], maze, (2, 2), (21, 21))
    assert filled(report.output) == {*report.mazes[0].route, "X1"}
    assert "leaves out" in report.notes[0]
    after = openpyxl.load_workbook(xlmaze.clear(report.output).output).active
    assert (filled(after), filled(after, "FF0000FF"), after["X2"].value) == ({"X1"}, {"B2"}, "12")
    with pytest.raises(xlmaze.OptionError, match="only reads"):
        xlmaze.solve(source, in_place=True)
    assert source.read_bytes() == before


def test_an_empty_sheet_that_is_only_read_has_no_maze(read_only):
    source = read_only(new_sheet())
    with pytest.raises(xlmaze.NoMazeError, match="no maze was found"):
        xlmaze.solve(source)
