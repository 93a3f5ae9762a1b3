"""Shapes, pictures and comments over the cells of an .xlsx, as stickers or as unread."""

import io
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from PIL import Image

import xlmaze
from tests.support import packages
from xlmaze.hosts.excel.host import ExcelHost
from xlmaze.hosts.worksheet import WorksheetHost
from xlmaze.hosts.xlsx.host import FileHost
from xlmaze.model.address import WHOLE_SHEET

CELL, EMU = 24, 9525
DRAWING = "xl/drawings/drawing1.xml"
FILL = '<a:solidFill><a:srgbClr val="000000"/></a:solidFill>'
NO_FILL = "<a:noFill/>"
TAIL, HEAD = '<a:tailEnd type="triangle"/>', '<a:headEnd type="arrow"/>'
QUARTER_TURN = 'rot="5400000"'


def saved(decorate):
    with xlsxwriter.Workbook("drawn.xlsx") as book:
        sheet = book.add_worksheet("Maze")
        sheet.set_column_pixels(0, 60, CELL)
        for row in range(60):
            sheet.set_row_pixels(row, CELL)
        decorate(sheet)
    return Path("drawn.xlsx")


def drawn(*anchors):
    """XlsxWriter has no shapes but text boxes, so these take the place of one."""

    def replaced(data):
        start = data[: data.index(b"<xdr:twoCellAnchor")]
        return start + "".join(anchors).encode() + b"</xdr:wsDr>"

    path = saved(lambda sheet: sheet.insert_textbox("A1", ""))
    packages.rewrite(path, DRAWING, replaced)
    return path


def read(path):
    return FileHost(path.read_bytes()).snapshot("Maze")


def seen(snapshot):
    """The area and text of each sticker, and then the area of all that is unread."""
    stickers = sorted((str(each.area), each.text) for each in snapshot.stickers)
    return stickers + sorted(str(each.area) for each in snapshot.unread)


def png(pixels):
    Image.new("RGB", (pixels, pixels), "grey").save(data := io.BytesIO(), "PNG")
    return data


def emu(cells):
    return round(cells * CELL * EMU)


def marker(tag, x, y):
    across = f"<xdr:col>{int(x)}</xdr:col><xdr:colOff>{emu(x % 1)}</xdr:colOff>"
    down = f"<xdr:row>{int(y)}</xdr:row><xdr:rowOff>{emu(y % 1)}</xdr:rowOff>"
    return f"<xdr:{tag}>{across}{down}</xdr:{tag}>"


def anchored(box, inner):
    """A box is left, top, width and height, in cells from 0."""
    x, y, width, height = box
    corners = marker("from", x, y) + marker("to", x + width, y + height)
    return f"<xdr:twoCellAnchor>{corners}{inner}<xdr:clientData/></xdr:twoCellAnchor>"


def placed(box):
    x, y, width, height = map(emu, box)
    return f'<a:off x="{x}" y="{y}"/><a:ext cx="{width}" cy="{height}"/>'


def shape(form, box, turn="", fill=FILL, line=FILL, words="", about="", macro=""):
    text = f"<xdr:txBody><a:bodyPr/><a:p><a:r><a:t>{words}</a:t></a:r></a:p></xdr:txBody>"
    geometry = f'<a:prstGeom prst="{form}"><a:avLst/></a:prstGeom>' if form else "<a:custGeom/>"
    return (
        f'<xdr:sp macro="{macro}"><xdr:nvSpPr><xdr:cNvPr id="2" name="It" {about}/><xdr:cNvSpPr/>'
        f"</xdr:nvSpPr><xdr:spPr><a:xfrm {turn}>{placed(box)}</a:xfrm>{geometry}{fill}"
        f"<a:ln>{line}</a:ln></xdr:spPr>{text if words else ''}</xdr:sp>"
    )


def one(form, box, **options):
    return anchored(box, shape(form, box, **options))


def group(box, members, turn=""):
    """Its members are placed in a square of 100 that starts at 100, 100."""
    own = placed((100,) * 4).replace("a:off", "a:chOff").replace("a:ext", "a:chExt")
    return (
        '<xdr:grpSp><xdr:nvGrpSpPr><xdr:cNvPr id="9" name="Group"/><xdr:cNvGrpSpPr/>'
        f"</xdr:nvGrpSpPr><xdr:grpSpPr><a:xfrm {turn}>{placed(box)}{own}</a:xfrm></xdr:grpSpPr>"
        f"{members}</xdr:grpSp>"
    )


def alternatives(choice, fallback=""):
    return (
        '<mc:AlternateContent xmlns:mc="urn:mc">'
        f"<mc:Choice>{choice}</mc:Choice><mc:Fallback>{fallback}</mc:Fallback></mc:AlternateContent>"
    )


C3, SQUARE = (2, 2, 1, 1), (2, 2, 4, 4)
LEVEL = (2, 2.5, 1, 0)
MEMBERS = shape("rect", (100, 100, 25, 25), words="S") + shape("rightArrow", (175, 100, 25, 25))
SHAPES = {
    "words": (one("ellipse", (1.8, 2.1, 2.4, 1), words="Go"), [("C3:D3", "Go")]),
    "tiny words": (one("rect", (2.6, 2.6, 0.3, 0.3), words="S"), [("C3", "S")]),
    "bare words": (one("rect", C3, fill=NO_FILL, line=NO_FILL, words="S"), [("C3", "S")]),
    "block arrow": (one("upArrow", C3), [("C3", "↑")]),
    "flipped arrow": (one("rightArrow", C3, turn='flipH="1"'), [("C3", "←")]),
    "turned arrow": (
        anchored((2, 2, 1, 3), shape("rightArrow", (1, 3, 3, 1), QUARTER_TURN)),
        [("C3:C5", "↓")],
    ),
    "flipped and turned": (one("rightArrow", C3, turn=f'flipH="1" {QUARTER_TURN}'), [("C3", "↑")]),
    "arrow with words": (one("leftArrow", C3, words="In"), [("C3", "In"), ("C3", "←")]),
    "tail": (one("straightConnector1", LEVEL, line=FILL + TAIL), [("C3", "→")]),
    "head": (one("line", LEVEL, line=FILL + HEAD), [("C3", "←")]),
    "flipped tail": (
        one("line", (2.5, 2, 0, 1), turn='flipV="1"', line=FILL + TAIL),
        [("C3", "↑")],
    ),
    "two heads": (one("line", LEVEL, line=FILL + HEAD + TAIL), ["C3"]),
    "long arrow": (one("line", (2, 2.5, 8, 0), line=FILL + TAIL), ["C3:J3"]),
    "star": (one("star5", C3), [("C3", "")]),
    "smiley": (one("smileyFace", (2, 2, 2, 2)), [("C3:D4", "")]),
    "large oval": (one("ellipse", SQUARE), ["B2:G7"]),
    "line on an edge": (one("line", (2, 2, 0, 3)), ["B3:C5"]),
    "bar": (one("rect", (2, 1.95, 3, 0.1)), ["C2:E3"]),
    "block": (one("rect", C3), ["C3"]),
    "frame": (one("rect", SQUARE, fill=NO_FILL), ["B3:C6", "C2:F3", "C6:F7", "F3:G6"]),
    "unseen": (one("rect", C3, fill=NO_FILL, line=NO_FILL), []),
    "hidden": (one("rect", C3, words="S", about='hidden="1"'), []),
    "group": (anchored(SQUARE, group(SQUARE, MEMBERS)), [("C3", "S"), ("F3", "→")]),
}
ONE_SIZE = f'<xdr:ext cx="{emu(2)}" cy="{emu(1)}"/>{shape("rect", C3, words="S")}'
# LibreOffice does not save these as they are.
OTHER_SHAPES = {
    "turned group": (
        anchored(SQUARE, group(SQUARE, MEMBERS, QUARTER_TURN)),
        [("F3", "S"), ("F6", "↓")],
    ),
    "group in a group": (
        anchored((2, 2, 8, 8), group((2, 2, 8, 8), group((150, 150, 50, 50), MEMBERS))),
        [("G7", "S"), ("J7", "→")],
    ),
    "one corner": (
        f"<xdr:oneCellAnchor>{marker('from', 2, 2)}{ONE_SIZE}</xdr:oneCellAnchor>",
        [("C3:D3", "S")],
    ),
    "absolute": (
        f'<xdr:absoluteAnchor><xdr:pos x="{emu(2)}" y="{emu(3)}"/>{ONE_SIZE}</xdr:absoluteAnchor>',
        [("C4:D4", "S")],
    ),
    "alternatives": (
        alternatives(one("rect", C3, words="new"), one("rect", C3, words="old")),
        [("C3", "new")],
    ),
    "slicer": (anchored(C3, alternatives("<xdr:graphicFrame/>", shape("rect", C3))), []),
    "ink": (anchored(C3, alternatives("<xdr:contentPart/>", "<xdr:pic/>")), ["B2:D4"]),
    "freeform": (one("", C3), ["B2:D4"]),
    "button": (one("rect", C3, words="Start", macro="[0]!Go"), []),
    "bad angle": (one("rect", C3, turn='rot="x"') + one("star5", C3), [("C3", ""), "B2:E5"]),
    "bad row": (one("rect", C3).replace("row>2<", "row>x<"), [str(WHOLE_SHEET)]),
    "bad XML": ("<xdr:twoCellAnchor>", [str(WHOLE_SHEET)]),
}


@pytest.mark.parametrize("case", SHAPES | OTHER_SHAPES)
def test_a_shape(case):
    xml, expected = (SHAPES | OTHER_SHAPES)[case]
    assert seen(read(drawn(xml))) == expected


def test_shapes_that_libreoffice_saved(libreoffice):
    paths = [drawn(xml).rename(f"{case}.xlsx") for case, (xml, _) in SHAPES.items()]
    libreoffice.convert_all(paths, "xlsx", out := Path("again"))
    found = {path.stem: seen(read(out / path.name)) for path in paths}
    assert found == {case: expected for case, (_, expected) in SHAPES.items()}


def test_names():
    snapshot = read(drawn(one("line", LEVEL), one("rect", C3, words="S")))
    assert snapshot.unread[0][1:] == ('the line shape "It"', True)
    assert snapshot.stickers[0].name == 'the text box "It"'


def furnish(sheet):
    sheet.set_column_pixels(1, 1, 100)
    sheet.set_row(1, None, None, {"hidden": True})
    sheet.insert_image("C4", "mouse.png", {"image_data": png(20), "x_offset": 2, "y_offset": 2})
    sheet.insert_image("K10", "logo.png", {"image_data": png(200)})
    sheet.write_comment("E6", "Ann Lee:\nFinish")
    sheet.insert_textbox("D8", "Start\nhere", {"width": 2 * CELL, "height": CELL})
    sheet.insert_button("H2", {"caption": "Solve"})


FURNISHED = [("C4", ""), ("D8:E8", "Start\nhere"), ("E6", "Finish")]


def test_pictures_text_boxes_and_comments(libreoffice):
    path = saved(furnish)
    assert seen(read(path)) == FURNISHED
    assert seen(read(libreoffice.convert(path, "xlsx"))) == FURNISHED


def test_a_live_sheet_has_them_too(start_excel, request):
    """Not on macOS, where the stand-in's copy of a sheet loses its sizes and text boxes."""
    document = start_excel("windows", "calc").open(saved(furnish).resolve()).document
    request.addfinalizer(document.close)
    assert seen(ExcelHost(xlmaze.active_book()).snapshot("Maze")) == FURNISHED


def test_openpyxl_keeps_pictures_and_comments():
    sheet = openpyxl.load_workbook(saved(furnish)).active
    sheet.add_image(openpyxl.drawing.image.Image(png(2 * CELL)), "G7")
    expected = [("C4", ""), ("E6", "Finish"), ("G7:H8", "")]
    assert seen(WorksheetHost(sheet).snapshot("Maze")) == expected


def test_a_picture_in_a_cell():
    path = saved(lambda sheet: sheet.embed_image("C3", "mouse.png", {"image_data": png(99)}))
    assert seen(read(path)) == [("C3", "")]


def test_a_threaded_comment_gives_its_first_post():
    notice = "[Threaded comment]\n\nYour version of Excel... Learn more: https://example.com\n\n"
    text = f"{notice}Comment:\n    Start\nReply:\n    Thanks"
    assert seen(read(saved(lambda sheet: sheet.write_comment("B2", text)))) == [("B2", "Start")]


def test_damaged_comments_are_no_walls():
    path = saved(lambda sheet: sheet.write_comment("B2", "Start"))
    packages.rewrite(path, "xl/comments1.xml", lambda data: data[:-20])
    assert [unread.may_be_wall for unread in read(path).unread] == [False]


def test_a_plain_sheet_does_not_import_the_reader():
    script = (
        "import sys; from xlmaze.hosts.xlsx.host import FileHost\n"
        "FileHost(open('drawn.xlsx', 'rb').read()).snapshot('Maze')\n"
        "sys.exit('xlmaze.hosts.xlsx.drawings' in sys.modules)"
    )
    saved(lambda sheet: sheet.write("A1", "S"))
    subprocess.run([sys.executable, "-c", script], check=True)
