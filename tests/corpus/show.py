"""A case as compact text: its values, fills and lines side by side, then its truth."""

from collections import defaultdict
from itertools import count

from .grid import address, block, bounds, shortest_route


def show(case):
    cells = {(cell.row, cell.column): cell for cell in case.sheet._cells.values()}
    top, left, bottom, right = bounds(cells)
    letters = (chr(ord("a") + number % 26) for number in count())
    colors = defaultdict(lambda: next(letters))
    marks = _truth_marks(case)

    def value(place):
        if place not in cells or cells[place].value is None:
            return " "
        return str(cells[place].value)[:1] or " "

    def fill(place):
        if place not in cells or not cells[place].fill.fill_type:
            return " "
        return colors[cells[place].fill.fgColor.rgb[2:]]

    def has_line(place, side):
        line = place in cells and getattr(cells[place].border, side)
        return bool(line and line.style)

    def lines(place):
        row, column = place
        beside = has_line(place, "left") or has_line((row, column - 1), "right")
        below = has_line(place, "bottom") or has_line((row + 1, column), "top")
        return ("|" if beside else " ") + ("_" if below else " ")

    rows = [block(row, left, row, right + 1) for row in range(top - 1, bottom + 1)]
    layers = value, fill, lines, lambda place: marks.get(place, " ")
    panels = [["".join(map(layer, row)) for row in rows] for layer in layers]
    panels = [panel for panel in panels if "".join(panel).strip()]
    text = [" ¦ ".join(parts) for parts in zip(*panels, strict=True)]
    rules = [(str(group.sqref), rule.type, *rule.formula)
             for group in case.sheet.conditional_formatting for rule in group.rules]  # fmt: skip
    text.append(f"from {address((top, left))}; fills {dict(colors)}; {rules}; {case.options}")
    for truth in case.mazes:
        starts, goals = ("/".join(map(address, ends)) for ends in (truth.starts, truth.goals))
        text.append(f"{starts} {'to' if truth.ordered else 'and'} {goals}")
    return "\n".join(text)


def _truth_marks(case):
    marks = {}
    for truth in case.mazes:
        route = shortest_route(truth.moves, truth.starts[0], truth.goals[0])
        for cells, mark in (
            (truth.moves, "."),
            (route, "o"),
            (truth.starts, "S"),
            (truth.goals, "G"),
        ):
            marks.update(dict.fromkeys(cells, mark))
    return marks
