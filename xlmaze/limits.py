"""The limits that docs/limits.md states. Each is checked before its memory is spent."""

from xlmaze.errors import LimitError

MAX_CELLS = 25_000_000
MAX_UNPACKED_BYTES = 1 << 30
# Styles, names and the like are parsed into objects, which cost far more than their bytes.
MAX_SETTINGS_BYTES = 32 << 20
MAX_CELL_FORMATS = 65_430
MAX_TEXT_BYTES = 200 << 20
MAX_BOOK_MAZES = 1000
MAX_PANELS = 16
MAX_LABEL = 20
MAX_TITLE = 255
# A random walk needs about the square of the longer side in steps.
MAX_WALK_SIDE = 5000
# For one conditional format's formula over one area. Past these, the rule is left undecided.
MAX_RULE_EVALUATIONS = 100_000
MAX_RULE_INPUTS = 500_000
MAX_RULE_READS = 20_000_000
SHEET_ROWS = 1_048_576
SHEET_COLUMNS = 16_384


def check_area(cells: int, what: str, remedy: str) -> None:
    """Refuse `what` if it has more cells than a maze may."""
    if cells > MAX_CELLS:
        raise LimitError(f"{what} has {cells:,} cells; the limit is {MAX_CELLS:,}. {remedy}")
