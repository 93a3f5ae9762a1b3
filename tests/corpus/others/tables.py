"""Everyday tables."""

from openpyxl.formatting.rule import ColorScaleRule

from ..canvas import BLACK, MEDIUM, THIN
from ..case import no_maze
from ..grid import block, scatter


def matrix(canvas, rng, rows, columns, value):
    """A table with headings along the top and the left. Gives the area of its body."""
    body = 2, 2, rows + 1, columns + 1
    canvas.write_rows((1, 2), [range(1, columns + 1)])
    canvas.write_rows((2, 1), [[f"Item {row}"] for row in range(1, rows + 1)])
    canvas.values.update({cell: value(*cell) for cell in block(*body)})
    if rng.random() < 0.6:
        canvas.grid((1, 1, *body[2:]))
    return body


@no_maze
def shift_roster(canvas, rng):
    codes = rng.choice(["ELNO", ["X", None], "○×", [1, 0], [1, None], ["S", "E", None, None]])
    matrix(canvas, rng, rng.randint(5, 15), 28, lambda *_: rng.choice(codes))


@no_maze
def gantt_chart(canvas, rng):
    tasks, days = rng.randint(6, 20), rng.randint(20, 40)
    matrix(canvas, rng, tasks, days, lambda *_: None)
    canvas.fill(block(1, 1, 1, days + 1), "1F4E78")
    day, lettered = 2, rng.random() < 0.4
    for row in range(2, tasks + 2):
        day = max(2, min(days - 2, day + rng.randint(-2, 4)))
        bar = block(row, day, row, min(days + 1, day + rng.randint(2, 9)))
        canvas.fill(bar, "4472C4")
        if lettered:
            canvas.values.update({bar[0]: "S", bar[-1]: "E"})


@no_maze
def habit_tracker(canvas, rng):
    body = matrix(canvas, rng, rng.randint(6, 14), 31, lambda *_: None)
    canvas.fill([cell for cell in block(*body) if rng.random() < 0.55], "70AD47")


@no_maze
def heat_map(canvas, rng):
    body = matrix(canvas, rng, rng.randint(7, 20), 12, lambda *_: rng.randint(0, 99))
    if rng.random() < 0.5:
        rule = ColorScaleRule("min", None, "FFFFFFFF", end_type="max", end_color="FFC00000")
        canvas.rules.append((body, rule))
        return
    for cell in block(*body):
        canvas.fills[cell] = ["63BE7B", "FFEB84", "F8696B"][canvas.values[cell] // 34]


@no_maze
def binary_matrix(canvas, rng):
    share = rng.uniform(0.2, 0.7)
    area = 1, 1, rng.randint(8, 25), rng.randint(8, 25)
    canvas.values.update({cell: int(rng.random() < share) for cell in block(*area)})


@no_maze
def adjacency_matrix(canvas, rng):
    side = rng.randint(7, 18)
    links = {(r, c) for r, c in block(2, 2, side + 1, side + 1) if r < c and rng.random() < 0.35}
    matrix(canvas, rng, side, side, lambda r, c: int((r, c) in links or (c, r) in links))


@no_maze
def truth_table(canvas, rng):
    bits = rng.randint(4, 6)
    rows = [[*map(int, f"{n:0{bits}b}"), rng.randint(0, 1)] for n in range(2**bits)]
    canvas.table((1, 1), [[*"ABCDEF"[:bits], "Out"], *rows], rng.choice([THIN, None]))


@no_maze
def start_and_end_columns(canvas, rng):
    rows = [(f"Job {n}", n, n + rng.randint(1, 9), rng.choice(["x", None])) for n in range(15)]
    canvas.table((1, 1), [("Task", "Start", "End", "Done"), *rows], rng.choice([THIN, None]))


@no_maze
def grades(canvas, rng):
    body = matrix(canvas, rng, rng.randint(8, 20), 8, lambda *_: rng.choice("AABBC"))
    canvas.values.update(zip(rng.sample(block(*body), 2), "SG", strict=True))


@no_maze
def ledger(canvas, rng):
    canvas.table((1, 1), [("Date", "Item", "In", "Out", "Balance")], MEDIUM)
    last = rng.randint(12, 35)
    for row in range(2, last):
        canvas.write_rows((row, 1), [(row, "Supplies", None, None, rng.randint(100, 900))])
        canvas.values[row, rng.choice([3, 4])] = rng.randint(1, 99)
        if rng.random() < 0.3:
            for cell in block(row, rng.randint(1, 3), row, 5):
                canvas.line(cell, "bottom")
    for column in range(1, 6):
        canvas.box((2, column, last, column))


@no_maze
def invoice(canvas, rng):
    canvas.box((1, 1, 4, 3), text="Bill to")
    canvas.table((1, 5), [("Invoice", 104), ("Date", "1 May"), ("Terms", "30 days")])
    last = rng.randint(12, 22)
    canvas.table((6, 1), [("No", "Item", "Unit", "Count", "Price", "Sum")])
    for column in range(1, 7):
        canvas.box((7, column, last, column), text=rng.randint(1, 40))
    canvas.table((last + 1, 5), [("Net", 100), ("Tax", 20), ("Total", 120)], header=None)


@no_maze
def paper_form(canvas, rng):
    row, width = 1, rng.randint(14, 28)
    for _ in range(rng.randint(6, 12)):
        height, left = rng.randint(1, 3), 1
        for right in [*sorted(rng.sample(range(2, width - 1), rng.randint(1, 4))), width]:
            area = row, left, row + height - 1, right
            canvas.box(area, text=rng.choice(["Name", "Date", "Town", "Phone", None, None]))
            left = right + 1
        row += height
    canvas.box((1, 1, row - 1, width), MEDIUM)


@no_maze
def calendar(canvas, rng):
    for month in range(rng.choice([1, 3, 6])):
        top, left, first = 1 + month // 3 * 9, 1 + month % 3 * 8, rng.randrange(7)
        canvas.table((top, left), ["SMTWTFS"])
        for day, cell in enumerate(block(top + 1, left, top + 6, left + 6)[first:][:30], 1):
            canvas.values[cell] = day
            canvas.outline([cell])
            if cell[1] - left in (0, 6) or rng.random() < 0.15:
                canvas.fills[cell] = "BFBFBF"


@no_maze
def timetable(canvas, rng):
    canvas.table((1, 1), [("Time", "Mon", "Tue", "Wed", "Thu", "Fri")])
    canvas.write_rows((2, 1), [[f"{hour}:00"] for hour in range(8, 21)])
    for column in range(2, 7):
        row = 2
        while row < 13:
            area = row, column, row + rng.randint(0, 2), column
            if rng.random() < 0.7:
                canvas.box(area, text=rng.choice(["Maths", "Art", "PE", "Music"]))
                canvas.fill(block(*area), rng.choice(["BDD7EE", "F8CBAD"]))
            row = area[2] + 1
    canvas.box((1, 1, 14, 6), MEDIUM)


@no_maze
def periodic_table(canvas, rng):
    cells = [(1, 1), (1, 18), *block(2, 1, 3, 2), *block(2, 13, 3, 18), *block(4, 1, 7, 18)]
    for number, cell in enumerate(sorted(cells), 1):
        canvas.box((*cell, *cell), text=number)
        canvas.fills[cell] = "F8CBAD" if cell[1] < 3 else rng.choice(["BDD7EE", "C6E0B4"])


@no_maze
def drum_machine(canvas, rng):
    drums = ["Kick", "Snare", "Hat", "Tom", "Clap", "Ride", "Crash"]
    canvas.write_rows((2, 1), [[drum] for drum in drums])
    canvas.write_rows((1, 2), [range(1, 17)])
    canvas.fill(scatter(rng, (2, 2, 8, 17), 0.4), BLACK)
    for left in range(2, 18, 4):
        canvas.box((2, left, 8, left + 3), MEDIUM)


@no_maze
def access_rights(canvas, rng):
    rows = [[f"User {n}", *rng.choices([True, False], k=10)] for n in range(rng.randint(8, 14))]
    canvas.table((1, 1), [["User", *(f"App {n}" for n in range(10))], *rows])


@no_maze
def league_cross_table(canvas, rng):
    teams = [f"Team {n}" for n in range(rng.randint(8, 12))]
    rows = [[team, *rng.choices("○●", k=len(teams))] for team in teams]
    canvas.table((1, 1), [["", *teams], *rows])
    diagonal = [(n, n) for n in range(2, len(teams) + 2)]
    canvas.write(diagonal, None)
    canvas.fill(diagonal, BLACK)


@no_maze
def answer_sheet(canvas, rng):
    canvas.write_rows((1, 2), ["ABCDE"])
    for row in range(2, rng.randint(15, 25)):
        canvas.write_rows((row, 1), [[row - 1, *"○○○○○"]])
        canvas.values[row, rng.randint(2, 6)] = "●"


@no_maze
def primes_on_a_number_chart(canvas, rng):
    area = 1, 1, 12, rng.choice([9, 10, 11])
    canvas.grid(area)
    for number, cell in enumerate(block(*area), 2):
        canvas.values[cell] = number
        if any(number % factor == 0 for factor in range(2, number)):
            canvas.fills[cell] = "808080"


@no_maze
def hotel_bookings(canvas, rng):
    canvas.write_rows((1, 1), [["Room", *range(1, 29)]])
    for row in range(2, rng.randint(10, 16)):
        canvas.values[row, 1], day = 100 + row, rng.randint(2, 5)
        while day < 26:
            stay = row, day, row, day + rng.randint(0, 4)
            canvas.fill(block(*stay), "4472C4")
            canvas.box(stay)
            day = stay[3] + rng.randint(1, 4)


@no_maze
def assay_plate(canvas, rng):
    canvas.table((1, 1), [[None, *range(1, 13)], *([row] + [None] * 12 for row in "ABCDEFGH")])
    canvas.fill(scatter(rng, (2, 2, 9, 13), 0.45), "7030A0")
    canvas.fills.update({(2, 2): "00B050", (9, 13): "FF0000"})


@no_maze
def piano_roll(canvas, rng):
    canvas.write_rows((1, 1), [[note] for note in "CDEFGABCDEFG"])
    for column in range(2, 30, 2):
        for row in rng.sample(range(1, 13), 3):
            canvas.fill(block(row, column, row, column + rng.randint(0, 3)), "1F4E78")


@no_maze
def long_divisions(canvas, rng):
    for left in (1, 9, 17):
        for row in range(1, 11):
            first = left + row // 2
            for cell in block(row, first, row, first + 2):
                canvas.values[cell] = rng.randint(0, 9)
                if row % 2:
                    canvas.line(cell, "bottom")
        canvas.line((2, left + 1), "left")


@no_maze
def uptime_board(canvas, rng):
    canvas.write_rows((1, 1), [[f"Server {number}"] for number in range(12)])
    canvas.fill(block(1, 2, 12, 25), "00B050")
    canvas.fill(scatter(rng, (1, 2, 12, 25), 0.3), "FF0000")


@no_maze
def sequence_alignment(canvas, rng):
    for cell in block(1, 1, 12, 24):
        canvas.values[cell] = rng.choice("ACGT------")
