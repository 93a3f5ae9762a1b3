"""A fill as a `fill` element with no namespace, which is how workbooks and undo records keep it."""

from xml.etree import ElementTree

from xlmaze.model.snapshot import Fill


def to_xml(fill: Fill) -> str:
    """Empty for no fill."""
    if fill == Fill.solid(fill.color):
        return _solid(fill.color, '<bgColor indexed="64"/>')
    return fill.token


def from_xml(color: str, xml: str) -> Fill:
    """The fill that `xml` spells, and that shows as `color`."""
    solid = Fill.solid(color)
    return solid if xml == to_xml(solid) else Fill(color, xml)


def is_fill(xml: str) -> bool:
    """Whether `from_xml` may be given it. Raises `SyntaxError` for broken XML."""
    if xml == "":
        return True
    return str.startswith(xml, "<fill") and ElementTree.fromstring(xml).tag == "fill"


def cover_style(color: str) -> str:
    """The `dxf` of a cover. Programs differ on which of its two colours they show."""
    fill = _solid(color, f'<bgColor rgb="FF{color}"/>')
    return f"<dxf>{fill}</dxf>"


def _solid(color: str, background: str) -> str:
    pattern = f'<fgColor rgb="FF{color}"/>{background}'
    return f'<fill><patternFill patternType="solid">{pattern}</patternFill></fill>'
