"""How high and wide the rows and columns of a page are, so that its mazes fill the paper."""

import math
from collections.abc import Sequence

from xlmaze.drawing import lettering
from xlmaze.drawing.paper import POINTS_PER, Paper
from xlmaze.drawing.slots import NAME_ROW, Slot
from xlmaze.drawing.view import View
from xlmaze.model.address import WHOLE_SHEET, Area
from xlmaze.model.sides import LEFT, RIGHT
from xlmaze.model.snapshot import POINTS_PER_PIXEL

SIDE_INCHES, TOP_INCHES, BOTTOM_INCHES = 0.5, 0.55, 0.7
# Sizes on paper, for a maze with an A4 page to itself. Those of words are in points.
CAPTION_POINTS, LABEL_POINTS, NAME_POINTS, FOOTNOTE_POINTS = 20, 17, 12, 9
_CAPTION_PIXELS, _LABEL_PIXELS, _NAME_PIXELS, _FOOTNOTE_PIXELS, _SPARE_PIXELS = 54, 32, 50, 28, 4
BLANK_POINTS, _BLANK_PIXELS = 20, 54
_FULL_PAGE_PIXELS = 720_000
# Words shrink with a maze's share of the paper, but no further than this.
_SMALLEST_WORDS = 0.62
# A longer label is set smaller, rather than take more of the page.
_LONGEST_LABEL = 5
_ARROW_LETTERS = 2
_LARGEST_CELL, _SMALLEST_CELL = 400, 3
_COMFORTABLE_CELL, _COMFORTABLE_NUMBERED_CELL = 20, 26
# Excel shrinks a page to a tenth at most, and never enlarges it.
_MOST_SHRINK = 10
# A page is turned if that makes its cells this much larger.
_WORTH_TURNING = 1.1


class Sizes:
    """In pixels on the sheet. Printing shrinks them all alike."""

    def __init__(self, slots: Sequence[Slot], paper: Paper, name_line: bool, turns: bool) -> None:
        views = [slot.view for slot in slots if slot.view]
        last = (slots[0].area | slots[-1].area).grown(1)
        top = NAME_ROW if name_line else slots[0].caption_row
        whole = last._replace(top=top, bottom=slots[-1].footnote_row)
        self.printed: Area = whole & WHOLE_SHEET or whole
        width, height = _inside_margins(paper.width, paper.height)
        share = math.sqrt(width * height / len(slots) / _FULL_PAGE_PIXELS)
        words = max(_SMALLEST_WORDS, min(1, share))
        label_room = max(map(_label_room, views)) * words
        self._rows, self._columns = self._margins(slots, words, label_room)
        if name_line:
            self._rows[NAME_ROW] = _NAME_PIXELS

        upright = self._fitting(width, height)
        turned = self._fitting(*_inside_margins(paper.height, paper.width))
        self.is_turned = turns and turned > _WORTH_TURNING * upright
        self.printed_cell = turned if self.is_turned else upright
        if len(slots) > 1:
            self._spread(slots, height)
        self.cell = _cell(self.printed_cell, any(view.has_cell_texts for view in views))
        self.enlarged = min(max(1, self.cell / self.printed_cell), _MOST_SHRINK)
        self.words = words * self.enlarged
        """What the sizes of words are multiplied by."""
        self.label_room = label_room * self.enlarged

    def row_heights(self) -> dict[int, float]:
        rows = range(self.printed.top, self.printed.bottom + 1)
        return dict.fromkeys(rows, self.cell) | self._enlarged(self._rows)

    def column_widths(self) -> list[tuple[int, int, float]]:
        others = self._enlarged(self._columns).items()
        return [(1, self.printed.right, self.cell), *((n, n, width) for n, width in others)]

    def width_of(self, area: Area) -> float:
        others = self._enlarged(self._columns)
        return sum(others.get(column, self.cell) for column in range(area.left, area.right + 1))

    def _spread(self, slots: Sequence[Slot], height: float) -> None:
        """Part the rows of mazes with some of the height that is left over."""
        cells = self.printed.shape[0] - len(self._rows)
        spare = max(0, height - sum(self._rows.values()) - cells * self.printed_cell)
        captions = sorted({slot.caption_row for slot in slots})
        for row in captions[1:]:
            self._rows[row - 1] += min(spare / (len(captions) + 1), _CAPTION_PIXELS)

    def _enlarged(self, sizes: dict[int, float]) -> dict[int, float]:
        return {number: round(size * self.enlarged) for number, size in sizes.items()}

    def _margins(
        self, slots: Sequence[Slot], words: float, label_room: float
    ) -> tuple[dict[int, float], dict[int, float]]:
        """The size on paper of each row, and each column, that holds no square cells."""
        all_rows = range(self.printed.top, self.printed.bottom + 1)
        all_columns = range(self.printed.left, self.printed.right + 1)
        rows: dict[int, float] = dict.fromkeys(all_rows, _SPARE_PIXELS)
        columns: dict[int, float] = dict.fromkeys(all_columns, _SPARE_PIXELS)
        for slot in slots:
            view, area = slot.view, slot.area
            for row in range(area.top, area.bottom + 1):
                rows.pop(row, None)
            for column in range(area.left, area.right + 1):
                columns.pop(column, None)
            columns[area.left - 1] = columns[area.right + 1] = label_room
            for gap in lettering.gaps(view).values() if view else ():
                if gap.word.row in (area.top - 1, area.bottom + 1):
                    rows[gap.word.row] = _LABEL_PIXELS * words
            rows[slot.caption_row] = _CAPTION_PIXELS * words
            rows |= dict.fromkeys(slot.blank_rows, _BLANK_PIXELS * words)
            rows[slot.footnote_row] = _FOOTNOTE_PIXELS
        rows.pop(0, None)  # a maze may touch the edge of the sheet
        columns.pop(0, None)
        return rows, columns

    def _fitting(self, width: float, height: float) -> float:
        """The side of a cell on paper. On tiny paper, the margins are shrunk with the rest."""
        rows, columns = self.printed.shape
        free_width = max(width - sum(self._columns.values()), width / 3)
        free_height = max(height - sum(self._rows.values()), height / 3)
        across = free_width / (columns - len(self._columns))
        return min(across, free_height / (rows - len(self._rows)))


def _label_room(view: View) -> float:
    """The pixels that a maze needs at each side, for its arrows and the words beside them."""
    words = dict(zip("SG", view.end_words, strict=True))
    letters = [0]
    for label, gap in lettering.gaps(view).items():
        if gap.word == gap.outer and gap.side in (LEFT, RIGHT):
            letters.append(min(lettering.width(words[label]), _LONGEST_LABEL))
    return (max(letters) + _ARROW_LETTERS) * LABEL_POINTS * lettering.POINT_WIDTH


def _inside_margins(width: float, height: float) -> tuple[float, float]:
    """From the paper's points to the pixels that can be printed."""
    width -= 2 * SIDE_INCHES * POINTS_PER["in"]
    height -= (TOP_INCHES + BOTTOM_INCHES) * POINTS_PER["in"]
    return width / POINTS_PER_PIXEL, height / POINTS_PER_PIXEL


def _cell(fitting: float, is_numbered: bool) -> int:
    """What fills the page; or more, to be legible on screen, where printing can shrink it."""
    comfortable = _COMFORTABLE_NUMBERED_CELL if is_numbered else _COMFORTABLE_CELL
    legible = int(min(comfortable, _MOST_SHRINK * fitting))
    return min(max(math.ceil(fitting), legible, _SMALLEST_CELL), _LARGEST_CELL)
