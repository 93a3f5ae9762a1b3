"""Words and small shapes on a PDF's page, in points from the top left corner."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from reportlab.pdfgen.canvas import Canvas

from xlmaze.drawing.pdf_font import Font

BLACK, GRAY, WHITE = "#000000", "#666666", "#FFFFFF"
Point = tuple[float, float]
_MIDDLE_TO_BASELINE = 0.345  # in font sizes
_STAR_WAIST = 0.45
# An arrow of length 1 that points along x, about its middle.
_HALF_ARROW = ((-0.5, 0.11), (0.0, 0.11), (0.0, 0.33))
_ARROW = (*_HALF_ARROW, (0.5, 0.0), *((x, -y) for x, y in reversed(_HALF_ARROW)))


@dataclass(frozen=True)
class Pen:
    canvas: Canvas
    font: Font

    def words(
        self,
        text: str,
        middle: Point,
        size: float,
        room: float = math.inf,
        color: str = BLACK,
        is_turned: bool = False,
    ) -> None:
        """Smaller than `size` if they would be wider than `room`."""
        if not (width := self.font.width(text)):
            return
        size = min(size, room / width)
        self.canvas.saveState()
        self.canvas.translate(*middle)
        if is_turned:
            self.canvas.rotate(-90)
        self.canvas.setFillColor(color)
        self.canvas.setFont(self.font.name, size)
        baseline = _MIDDLE_TO_BASELINE * size
        self.canvas.drawString(-width * size / 2, baseline, self.font.printable(text))
        self.canvas.restoreState()

    def arrow(self, middle: Point, heading: Point, length: float) -> None:
        across, down = heading
        self._fill(
            [(x * across - y * down, x * down + y * across) for x, y in _ARROW], middle, length
        )

    def star(self, middle: Point, radius: float) -> None:
        corners = []
        for number, reach in enumerate((1, _STAR_WAIST) * 5):
            angle = number * math.pi / 5
            corners.append((reach * math.sin(angle), -reach * math.cos(angle)))
        self._fill(corners, middle, radius)

    def dot(self, middle: Point, radius: float, color: str = BLACK) -> None:
        self.canvas.setFillColor(color)
        self.canvas.circle(*middle, radius, stroke=0, fill=1)

    def _fill(self, corners: Sequence[Point], middle: Point, scale: float) -> None:
        first, *others = [(middle[0] + x * scale, middle[1] + y * scale) for x, y in corners]
        path = self.canvas.beginPath()
        path.moveTo(*first)
        for corner in others:
            path.lineTo(*corner)
        path.close()
        self.canvas.setFillColor(BLACK)
        self.canvas.drawPath(path, stroke=0, fill=1)
