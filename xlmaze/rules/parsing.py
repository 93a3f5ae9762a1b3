"""Takes a formula apart into fixed text and the references that shift from cell to cell."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from xlmaze.limits import SHEET_COLUMNS, SHEET_ROWS
from xlmaze.model.address import Area, Cell
from xlmaze.model.arrays import Ints
from xlmaze.model.snapshot import Snapshot
from xlmaze.rules.values import UndecidableError

# These depend only on their arguments: not on the clock, chance, files or the network.
_FUNCTION_NAMES = """
    AND OR NOT XOR IF IFS IFERROR IFNA SWITCH CHOOSE TRUE FALSE NA N T
    ISBLANK ISNUMBER ISTEXT ISNONTEXT ISLOGICAL ISERR ISERROR ISNA ISEVEN ISODD
    ABS SIGN MOD INT TRUNC QUOTIENT ROUND ROUNDUP ROUNDDOWN MROUND FLOOR CEILING EVEN ODD
    POWER SQRT EXP LN LOG LOG10 PI SIN COS TAN GCD LCM
    BITAND BITOR BITXOR BITLSHIFT BITRSHIFT DEC2BIN BIN2DEC DEC2HEX HEX2DEC
    SUM SUMIF SUMIFS SUMPRODUCT PRODUCT MIN MAX AVERAGE MEDIAN LARGE SMALL RANK
    COUNT COUNTA COUNTBLANK COUNTIF COUNTIFS
    LEN LEFT RIGHT MID TRIM UPPER LOWER EXACT FIND SEARCH SUBSTITUTE CONCAT CONCATENATE
    VALUE TEXT CHAR CODE UNICODE DATE YEAR MONTH DAY WEEKDAY
    ROW COLUMN ROWS COLUMNS INDEX OFFSET MATCH LOOKUP VLOOKUP HLOOKUP XLOOKUP
"""
FUNCTIONS = frozenset(_FUNCTION_NAMES.split())
_ASK_FOR_PLACE = frozenset(("ROW", "COLUMN", "OFFSET"))
_CORNER = re.compile(r"(?:(\$?)([A-Z]{1,3}))?(?:(\$?)([0-9]{1,7}))?")
_A1 = Cell(1, 1)
_MOST_NAMES = 64  # in one formula; this also ends a name that is defined by itself


class Edge(NamedTuple):
    """A row or a column of a reference."""

    number: int
    """Counted from the cell that is tested, if it shifts."""
    shifts: bool
    last: int
    """The sheet's last row or column. A reference that passes it comes round to the first."""

    def seen_from(self, lines: Ints) -> Ints:
        start = lines if self.shifts else lines * 0
        return (start + self.number - 1) % self.last + 1


class Reference(NamedTuple):
    sheet: str
    top: Edge
    left: Edge
    bottom: Edge
    right: Edge
    functions: tuple[str, ...]
    """Those that enclose it, the innermost last."""

    @property
    def is_one_cell(self) -> bool:
        return (self.top, self.left) == (self.bottom, self.right)

    @property
    def function(self) -> str:
        return self.functions[-1] if self.functions else ""

    @property
    def place_matters(self) -> bool:
        """Whether two cells that hold the same value could give different results."""
        return not self.is_one_cell or not _ASK_FOR_PLACE.isdisjoint(self.functions)


Part = str | Reference


class Parser:
    """Reads one formula."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._open: list[str] = []
        self._names_used = 0

    def parts(self, formula: str, origin: Cell) -> Iterator[Part]:
        """`origin` is the cell that the formula is written for."""
        from openpyxl.formula.tokenizer import Tokenizer, TokenizerError  # slow to import

        try:
            tokens = Tokenizer("=" + formula.removeprefix("=")).items
        except (TokenizerError, IndexError):
            raise UndecidableError from None
        previous = ""
        for token in tokens:
            if token.type == "WHITE-SPACE":
                yield " "
                continue
            if token.type == "FUNC" and token.subtype == "OPEN":
                yield self._opened(token.value)
            elif token.type == "FUNC":
                if previous.upper() in ("ROW(", "COLUMN("):
                    yield self._reference(str(origin), origin)
                self._open.pop()
                yield token.value
            elif token.subtype == "RANGE":
                yield from self._operand(token.value, origin)
            else:
                yield token.value
            previous = token.value

    def _opened(self, text: str) -> str:
        function = text.upper().removeprefix("_XLFN.").removesuffix("(")
        if function not in FUNCTIONS:
            raise UndecidableError
        self._open.append(function)
        return function + "("

    def _operand(self, text: str, origin: Cell) -> list[Part]:
        key = text.lower()
        if key in ("true", "false"):
            return [text.upper()]
        own = self._snapshot.names.get(key)
        definition = own.formula if own else self._snapshot.book_names.get(key)
        if definition is None:
            return [self._reference(text, origin)]
        self._names_used += 1
        if self._names_used > _MOST_NAMES:
            raise UndecidableError
        parts = list(self.parts(definition, _A1))
        return parts if len(parts) == 1 else ["(", *parts, ")"]

    def _reference(self, text: str, origin: Cell) -> Reference:
        sheet, _, address = text.rpartition("!")
        if sheet.startswith("'"):
            sheet = sheet[1:-1].replace("''", "'")
        corners = address.upper().split(":")
        if "[" in sheet or not Area.read(address):  # brackets name another workbook
            raise UndecidableError
        return Reference(
            sheet or self._snapshot.sheet,
            *_edges(corners[0], origin, _A1),
            *_edges(corners[-1], origin, Cell(SHEET_ROWS, SHEET_COLUMNS)),
            tuple(self._open),
        )


def _edges(corner: str, origin: Cell, default: Cell) -> tuple[Edge, Edge]:
    """`default` gives the row that a whole column lacks, and the column that a whole row does."""
    match = _CORNER.fullmatch(corner)
    if not match:
        raise UndecidableError
    column_mark, letters, row_mark, digits = match.groups()
    row = int(digits) if digits else default.row
    column = Cell.parse(letters + "1").column if letters else default.column
    return (
        _edge(row, origin.row, row_mark == "", SHEET_ROWS),
        _edge(column, origin.column, column_mark == "", SHEET_COLUMNS),
    )


def _edge(number: int, origin: int, shifts: bool, last: int) -> Edge:
    return Edge(number - origin if shifts else number, shifts, last)
