"""What the macros of a button workbook call. Stored workbooks name these, so they never move.

Each works on the active sheet of the calling book, and says what went wrong in a message box.
The result goes in the status cell or, if the sheet has none, in a message box too.
"""

from xlmaze.api import solving
from xlmaze.api.live import LiveSheet, press
from xlmaze.api.results import Report


def new_maze() -> None:
    question = "You have changed the maze, or other cells in {}. Replace them with a new maze?"
    press(lambda sheet: sheet.new_maze(lambda area: sheet.agrees_to(question.format(area))))


def solve() -> None:
    press(lambda sheet: _tell(sheet, sheet.solve()))


def animate() -> None:
    press(lambda sheet: _tell(sheet, sheet.animate()))


def distances() -> None:
    press(LiveSheet.distances)


def clear() -> None:
    press(_clear)


def _clear(sheet: LiveSheet) -> str | None:
    result = "Cleared." if solving.clear(sheet.host).routes else "Nothing to clear."
    sheet.say(result)
    return None if sheet.has_status_cell else result


def _tell(sheet: LiveSheet, report: Report) -> str:
    """Fills in the status cell, and gives what is left for a message box."""
    first = report.mazes[0]
    effort = f"{first.algorithm} explored {first.explored:,} cells."
    sheet.say(f"{first.moves:,} moves; {effort}" if first.solved else f"No route; {effort}")
    lines = []
    for maze in report.mazes:
        if not maze.solved:
            lines.append(
                f"There is no route from {maze.start} to {maze.goal}: {maze.reachable:,} of "
                f"{maze.statistics['open_cells']:,} open cells can be reached."
            )
        elif not sheet.has_status_cell:
            moves = "1 move" if maze.moves == 1 else f"{maze.moves:,} moves"
            lines.append(f"Solved: {moves} from {maze.start} to {maze.goal}.")
    return "\n\n".join([*lines, *report.skipped])
