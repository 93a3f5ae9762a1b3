"""The .ods reader, against LibreOffice and against the spellings of other writers."""

import io
import random
import zipfile

import numpy as np
import pytest
import xlsxwriter
from PIL import Image

from tests import corpus
from tests.support.mazes import routes_or_refusal as routes
from tests.support.office import Converter
from xlmaze.errors import FileError, LimitError, XlmazeError
from xlmaze.hosts.ods.host import OdsHost
from xlmaze.model.address import WHOLE_SHEET, Area, Cell, addresses
from xlmaze.model.conditions import Comparison

STYLES = """
<s:style s:name="wall" s:family="table-cell">
 <s:table-cell-properties f:background-color="#102030" f:border="thin solid #000000"/></s:style>
<s:style s:name="heir" s:family="table-cell" s:parent-style-name="wall">
 <s:table-cell-properties f:border-top="none" f:border-left="2pt solid #ff0000"
  s:diagonal-bl-tr="thin solid #000000" s:diagonal-tl-br="thin solid #000000"/></s:style>
<s:style s:name="ruled" s:family="table-cell">
 <s:map s:condition="of:cell-content-is-between(1,MAX([.A1];2))" s:apply-style-name="wall"
  s:base-cell-address="'My maze'.B2"/></s:style>
<s:style s:name="headed" s:family="graphic"><s:graphic-properties d:marker-end="Arrow"/></s:style>
<s:style s:name="high" s:family="table-row"><s:table-row-properties s:row-height="48px"/></s:style>
<s:style s:name="wide" s:family="table-column">
 <s:table-column-properties s:column-width="0.5in"/></s:style>
"""
UNTIDY = """
<t:table-column t:style-name="wide" t:visibility="collapse" t:default-cell-style-name="heir"/>
<t:table-header-rows><t:table-row>
 <t:table-cell><o:annotation><x:p>note</x:p></o:annotation>
  <x:p>a<x:s x:c="2"/><x:span>b</x:span></x:p><x:p>c</x:p></t:table-cell>
 <t:table-cell o:value-type="float" o:value="1.0"><x:p>1,00</x:p></t:table-cell>
 <t:table-cell o:value-type="boolean" o:boolean-value="true"/>
 <t:table-cell o:value-type="date" o:date-value="2000-01-01T12:00:00"/>
 <t:table-cell t:formula="of:=1"/>
</t:table-row></t:table-header-rows>
<t:table-row-group><t:table-row t:number-rows-repeated="2" t:visibility="filter">
 <t:table-cell t:style-name="ruled" t:number-columns-repeated="3"/>
</t:table-row></t:table-row-group>
<t:table-row><t:table-cell t:style-name="wall" t:number-columns-spanned="2"/>
 <t:covered-table-cell/></t:table-row>
<t:named-expressions><t:named-range t:name="Start" t:cell-range-address="$'My maze'.$B$2"/>
</t:named-expressions>
"""


def document(rows):
    return (
        f"<o:document-content><o:automatic-styles>{STYLES}</o:automatic-styles><o:body>"
        f'<o:spreadsheet><t:table t:name="My maze">{rows}</t:table></o:spreadsheet>'
        "</o:body></o:document-content>"
    )


def packed(content, manifest="<manifest/>"):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("content.xml", content)
        archive.writestr("META-INF/manifest.xml", manifest)
    return stream.getvalue()


def sheet(rows):
    return OdsHost(packed(document(rows))).snapshot("My maze")


def look(snapshot, address):
    return snapshot.looks[snapshot.window(Area.parse(address))[0].item()]


def test_the_corpus_keeps_its_routes_when_libreoffice_converts_it(tmp_path):
    cases = {name: corpus.make(name, 1) for name in list(corpus.MAZES)[::4]}
    for name, case in cases.items():
        case.sheet.parent.save(tmp_path / f"{name}.xlsx")
    Converter(tmp_path).convert_all(tmp_path.glob("*.xlsx"), "ods", tmp_path)
    expected = {n: routes(tmp_path / f"{n}.xlsx", case.options) for n, case in cases.items()}
    found = {n: routes(tmp_path / f"{n}.ods", case.options) for n, case in cases.items()}
    assert [name for name in cases if found[name] != expected[name]] == []
    assert sum(isinstance(result, list) for result in found.values()) > len(cases) * 0.8


def test_values_are_spelt_as_in_xlsx():
    snapshot = sheet(UNTIDY)
    values = [snapshot.values[n] for n in snapshot.window(Area.parse("A1:E1"))[1].ravel()]
    assert values == ["a  b\nc", "1", "TRUE", "36526.5", "=?"]
    assert addresses(snapshot.text_keys) == ["A1"]


def test_a_cell_inherits_from_its_column_and_a_style_from_its_parent():
    found = look(sheet(UNTIDY), "A1")
    assert (found.fill.color, found.crossed) == ("102030", True)
    assert [line and line.style for line in found.lines] == [None, "thin", "thin", "medium"]
    assert found.lines[3].color == "FF0000"


def test_merges_names_sizes_and_hidden_parts():
    snapshot = sheet(UNTIDY)
    assert snapshot.merges == [Area.parse("A4:B4")]
    assert look(snapshot, "B4").fill.color == "102030"
    assert snapshot.names["start"].area == Area.parse("B2")
    assert snapshot.column_widths == [(1, 1, 48)]
    assert (snapshot.hidden_rows.tolist(), snapshot.hidden_columns.tolist()) == ([2, 3], [1])


def test_a_map_in_a_style_is_a_rule():
    (rule,) = sheet(UNTIDY).rules
    assert (rule.areas, rule.origin) == ((Area.parse("A2:C3"),), Cell(2, 2))
    assert (rule.condition, rule.colors) == (Comparison("between", ("1", "MAX(A1,2)")), ("102030",))


def repeated(rows, cell):
    return (
        f'<t:table-row t:number-rows-repeated="{rows}">'
        f'<t:table-cell {cell} t:number-columns-repeated="16384"/></t:table-row>'
    )


@pytest.mark.parametrize(("rows", "last"), [(1_048_576, "XFD1048576"), (3, "XFD3")])
def test_a_style_repeated_to_the_edge_stores_no_cell(rows, last):
    snapshot = sheet(repeated(rows, 't:style-name="wall"'))
    assert len(snapshot.keys) == 0
    assert len(snapshot.row_looks) + len(snapshot.row_heights) <= 3
    assert look(snapshot, last).fill.color == "102030"


def test_a_value_repeated_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="17,179,869,184 cells"):
        sheet(repeated(1_048_576, 'o:value-type="float" o:value="1"'))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (
            packed("?", "<manifest><file-entry><encryption-data/></file-entry></manifest>"),
            "password",
        ),
        (packed(document(UNTIDY))[:-40], "zip directory"),
        (packed(document(UNTIDY)[:-40]), "bad XML"),
        (packed("<!DOCTYPE a>" + document("")), "document type"),
        (packed("<a><body><text/></body></a>"), "not a spreadsheet"),
    ],
    ids=["encrypted", "cut zip", "cut XML", "document type", "text document"],
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(FileError, match=cause):
        OdsHost(data)


def test_a_mangled_file_is_read_or_refused():
    rng, read = random.Random(1), 0
    odd = ["", "0", "-1", "1e999", "9" * 30, "20000", "heir", "[", "nan", "$.A0:.", "time"]
    for _ in range(400):
        pieces = document(UNTIDY).split('"')
        for _ in range(3):
            pieces[rng.randrange(1, len(pieces), 2)] = rng.choice(odd + pieces[1::2])
        lines = '"'.join(pieces).splitlines()
        if rng.random() < 0.3:
            lines.insert(rng.randrange(len(lines)), rng.choice(lines))
        try:
            host = OdsHost(packed("\n".join(lines)))
            snapshot = host.snapshot(host.sheets()[0].title)
        except XlmazeError:
            continue
        assert (np.diff(snapshot.keys) > 0).all()
        read += 1
    assert read > 100


BOX = 'v:width="48px" v:height="48px"'


def with_drawing(drawing):
    """Anchored to B2, among cells of 48 by 48 pixels."""
    snapshot = sheet(
        '<t:table-column t:style-name="wide" t:number-columns-repeated="9"/>'
        '<t:table-row t:style-name="high"/><t:table-row t:style-name="high"><t:table-cell/>'
        f"<t:table-cell>{drawing}<x:p>value</x:p></t:table-cell></t:table-row>"
        '<t:table-row t:style-name="high" t:number-rows-repeated="9"/>'
    )
    assert snapshot.values[2:] == ["value"]
    return snapshot


def shape(outline, place=BOX, mirror="false"):
    geometry = f'<d:enhanced-geometry d:type="{outline}" d:mirror-horizontal="{mirror}"/>'
    return f"<d:custom-shape {place}>{geometry}</d:custom-shape>"


def line(style, end):
    ends = f'v:x1="24px" v:y1="0px" v:x2="24px" v:y2="{end}px"'
    return f'<d:line d:style-name="{style}" {ends}/>'


@pytest.mark.parametrize(
    ("drawing", "area", "text"),
    [
        ("<o:annotation><c:date>1</c:date><x:p>Way<x:s/>in</x:p></o:annotation>", "B2", "Way in"),
        (f"<d:frame {BOX}><d:text-box><x:p>Goal</x:p></d:text-box></d:frame>", "B2", "Goal"),
        (f'<d:g><d:ellipse {BOX} v:x="-40px"/></d:g>', "A2", ""),
        (f'<d:ellipse {BOX} t:end-cell-address="M.D3"/>', "B2:C2", ""),
        (shape("up-arrow"), "B2", "↑"),
        (shape("ooxml-leftArrow", mirror="true"), "B2", "→"),
        (shape("right-arrow", f'{BOX} d:transform="rotate (-1.57)"'), "A2", "↓"),
        (line("headed", -48), "B1", "↑"),
    ],
)
def test_what_is_a_sticker(drawing, area, text):
    snapshot = with_drawing(drawing)
    assert [(str(found.area), found.text) for found in snapshot.stickers] == [(area, text)]
    assert snapshot.unread == []


@pytest.mark.parametrize(
    ("drawing", "area"),
    [
        (line("", 40), "B2"),
        (line("headed", 220), "B2:B6"),
        (f"<d:rect {BOX}/>", "B2"),
        (shape("round-rectangle", 'v:width="2px" v:height="40px"'), "A2:B2"),
        ('<d:path v:width="wide"/>', str(WHOLE_SHEET)),
        (shape("ellipse", f'{BOX} d:transform="matrix (1 0 0 1 0 0)"'), str(WHOLE_SHEET)),
    ],
)
def test_what_may_be_a_wall(drawing, area):
    snapshot = with_drawing(drawing)
    assert [(str(found.area), found.may_be_wall) for found in snapshot.unread] == [(area, True)]
    assert snapshot.stickers == []


def test_drawings_as_libreoffice_saves_them(tmp_path):
    picture = io.BytesIO()
    Image.new("RGB", (16, 16)).save(picture, "PNG")
    with xlsxwriter.Workbook(tmp_path / "drawn.xlsx") as book:
        maze = book.add_worksheet("Maze")
        maze.write_comment("B2", "Start")
        maze.insert_image("C3", "cheese.png", {"image_data": picture})
        maze.insert_image("F9", "on the page.png", {"image_data": picture, "object_position": 3})
        maze.insert_image("A30", "logo.png", {"image_data": picture, "x_scale": 30})
        maze.insert_textbox("A4", "Finish", {"width": 60, "height": 20})
        maze.insert_button("A20", {})
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Maze!A1:A2"})
        maze.insert_chart("P2", chart)
    saved = Converter(tmp_path).convert(tmp_path / "drawn.xlsx", "ods")
    snapshot = OdsHost(saved.read_bytes()).snapshot("Maze")
    found = {str(sticker.area): sticker.text for sticker in snapshot.stickers}
    assert found == {"B2": "Start", "C3": "", "F9": "", "A4": "Finish"}
    assert (snapshot.unread, snapshot.values[2:]) == ([], [])
