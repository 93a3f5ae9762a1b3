"""Plans and diagrams, drawn with borders."""

from ..canvas import MEDIUM, THICK
from ..case import no_maze
from ..grid import block


def rule_off(canvas, area, side):
    for cell in block(*area):
        canvas.line(cell, side)


@no_maze
def seating_plan(canvas, rng):
    rows, pairs, filled = rng.randint(4, 8), rng.randint(3, 6), rng.random() < 0.4
    canvas.box((1, 1, 2 * rows + 3, 3 * pairs + 1), MEDIUM)
    for row, pair in block(1, 1, rows, pairs):
        for seat in block(2 * row + 1, 3 * pair - 1, 2 * row + 1, 3 * pair):
            if rng.random() < 0.9:
                canvas.box((*seat, *seat), text=rng.choice(["AK", "Bo", "JM", "TS", None]))
                canvas.fills[seat] = "C65911" if filled else None


@no_maze
def floor_plan(canvas, rng):
    depth, left = rng.randint(4, 6), 1
    for _ in range(rng.randint(3, 5)):
        right = left + rng.randint(3, 6)
        for top, door in ((1, (depth, left + 1)), (depth + 3, (depth + 2, left + 1))):
            canvas.box((top, left, top + depth - 1, right), MEDIUM)
            canvas.values[top + 1, left + 1] = rng.choice(["Office", "Kitchen", "Store", "WC"])
            canvas.erase(door, "bottom")
        left = right + 1
    canvas.box((1, 1, 2 * depth + 2, left - 1), THICK)


@no_maze
def flowchart(canvas, rng):
    words = ["Start", *rng.choices(["Check", "Send", "Wait"], k=rng.randint(2, 5)), "End"]
    for number, word in enumerate(words):
        row = 1 + 4 * number
        canvas.box((row, 1, row + 1, 4), text=word)
        if word != "End":
            rule_off(canvas, (row + 2, 2, row + 3, 2), "right")
        if word == "Check":
            rule_off(canvas, (row, 5, row, 6), "bottom")
            canvas.box((row, 7, row + 1, 10), text="Fix")


@no_maze
def organisation_chart(canvas, rng):
    teams = rng.randint(3, 6)
    middle = 3 * teams // 2
    canvas.box((1, middle, 2, middle + 1), text="Director")
    canvas.line((3, middle), "right")
    rule_off(canvas, (3, 2, 3, 3 * teams - 2), "bottom")
    for left in range(1, 3 * teams, 3):
        for level in range(rng.randint(1, 4)):
            canvas.line((4 + 3 * level, left), "right")
            canvas.box((5 + 3 * level, left, 6 + 3 * level, left + 1), text="Team")


@no_maze
def tournament_bracket(canvas, rng):
    rows, column = list(range(1, 2 * rng.choice([8, 16]), 2)), 1
    while len(rows) > 1:
        games = list(zip(rows[::2], rows[1::2], strict=True))
        for upper, lower in games:
            for row in (upper, lower):
                canvas.line((row, column), "bottom")
                canvas.values[row, column] = rng.choice([f"Team {row}", None])
            rule_off(canvas, (upper + 1, column, lower, column), "right")
        rows, column = [sum(game) // 2 for game in games], column + 1
    canvas.line((rows[0], column), "bottom")


@no_maze
def kanban_board(canvas, rng):
    for lane, heading in enumerate(["To do", "Started", "Review", "Done"]):
        left = 1 + 4 * lane
        canvas.box((1, left, 18, left + 3), MEDIUM, heading)
        for top in range(3, 3 * rng.randint(2, 6), 3):
            card = top, left + 1, top + 1, left + 2
            canvas.box(card, text="Task")
            canvas.fill(block(*card), rng.choice(["FFE699", "BDD7EE"]))


@no_maze
def bar_chart_of_cells(canvas, rng):
    bars, pitch = rng.randint(6, 14), rng.choice([1, 2])
    for column in range(2, 2 + bars * pitch, pitch):
        canvas.fill(block(rng.randint(2, 14), column, 15, column), "4472C4")
        canvas.values[16, column] = column
    canvas.box((1, 1, 15, 2 + bars * pitch))


@no_maze
def dashboard(canvas, rng):
    rows, columns = rng.randint(2, 4), rng.randint(3, 5)
    canvas.fill(block(1, 1, 4 * rows + 1, 4 * columns + 1), "203764")
    for row, column in block(0, 0, rows - 1, columns - 1):
        top, left = 2 + 4 * row, 2 + 4 * column
        canvas.fill(block(top, left, top + 2, left + 2), "FFFFFF")
        canvas.write_rows((top, left), [["Sales"], [rng.randint(1, 999)]])


@no_maze
def timing_diagram(canvas, rng):
    for row in range(1, 2 * rng.randint(5, 8), 2):
        canvas.values[row, 1], level = f"D{row // 2}", "bottom"
        for column in range(2, 22):
            if rng.random() < 0.4:
                level = "top" if level == "bottom" else "bottom"
                canvas.line((row, column), "left", MEDIUM)
            canvas.line((row, column), level, MEDIUM)


@no_maze
def brick_bond(canvas, rng):
    for row in range(1, rng.randint(9, 14)):
        for left in range(1 + row % 2, 16, 2):
            canvas.box((row, left, row, left + 1), MEDIUM)


@no_maze
def car_park(canvas, rng):
    canvas.box((1, 1, 13, 16), THICK)
    for row in (2, 6, 7, 11):
        for number, cell in enumerate(block(row, 3, row, 14), 100 * row):
            canvas.box((*cell, *cell), text=number)
            canvas.fills[cell] = rng.choice([None, "A6A6A6"])


@no_maze
def warehouse_racks(canvas, rng):
    canvas.box((1, 1, 14, 19), THICK)
    for column in range(2, 19, 3):
        for cell in block(3, column, 6, column + 1) + block(8, column, 12, column + 1):
            canvas.fills[cell], canvas.values[cell] = "8EA9DB", f"R{rng.randint(100, 999)}"


@no_maze
def register_bit_fields(canvas, rng):
    for row in range(1, 11):
        left = 1
        while left <= 16:
            right = min(16, left + rng.randint(0, 4))
            canvas.box((row, left, row, right), text=rng.choice(["EN", "START", "END", "RSV"]))
            left = right + 1


@no_maze
def indented_folder_tree(canvas, rng):
    depth = 1
    for row in range(1, 25):
        depth = rng.randint(1, min(6, depth + 1))
        canvas.write(block(row, 1, row, depth - 1), "│")
        canvas.write_rows((row, depth), [["├", "─", rng.choice(["docs", "src", "start", "old"])]])


@no_maze
def guitar_tablature(canvas, rng):
    canvas.write(block(1, 2, 6, 30), "-")
    canvas.write_rows((1, 1), "eBGDAE")
    for column in range(2, 31):
        canvas.values[rng.randint(1, 6), column] = rng.randint(0, 5)
    for column in (10, 20, 30):
        canvas.write(block(1, column, 6, column), "|")
