"""Sheets with no maze, written with no sight of the recognition code."""

from ..canvas import BLACK, MEDIUM, THICK
from ..case import no_maze
from ..grid import block


def scatter(rng, area, share):
    return [cell for cell in block(*area) if rng.random() < share]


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
def guitar_tablature(canvas, rng):
    canvas.write(block(1, 2, 6, 30), "-")
    canvas.write_rows((1, 1), "eBGDAE")
    for column in range(2, 31):
        canvas.values[rng.randint(1, 6), column] = rng.randint(0, 5)
    for column in (10, 20, 30):
        canvas.write(block(1, column, 6, column), "|")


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
def weaving_draft(canvas, rng):
    repeat = rng.randint(4, 6)
    cloth = block(1, 1, 18, 24)
    canvas.fill([(r, c) for r, c in cloth if (r + abs(c % 12 - 6)) % repeat < 2], "002060")
    canvas.grid((1, 1, 18, 24))


@no_maze
def elementary_automaton(canvas, rng):
    rule, live = rng.choice([30, 90, 110, 150]), {16}
    for row in range(1, 16):
        canvas.write(block(row, 1, row, 31), 0)
        canvas.write([(row, column) for column in live], 1)
        codes = {c: 4 * (c - 1 in live) + 2 * (c in live) + (c + 1 in live) for c in range(1, 32)}
        live = {column for column, code in codes.items() if rule >> code & 1}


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
def wafer_map(canvas, rng):
    for row, column in block(1, 1, 17, 17):
        if (row - 9) ** 2 + (column - 9) ** 2 < 70:
            failed = rng.random() < 0.2
            canvas.values[row, column] = int(failed)
            canvas.fills[row, column] = "FF0000" if failed else "92D050"


@no_maze
def pentomino_like_tiling(canvas, rng):
    owners = {}
    for number, (row, column) in enumerate(block(1, 1, 8, 12)):
        joins = [owners[near] for near in ((row - 1, column), (row, column - 1)) if near in owners]
        roomy = [piece for piece in joins if list(owners.values()).count(piece) < 5]
        owners[row, column] = rng.choice(roomy) if roomy else number
    for piece in set(owners.values()):
        canvas.outline([cell for cell in owners if owners[cell] == piece], MEDIUM)


@no_maze
def barcode(canvas, rng):
    for column in range(1, 41):
        if rng.random() < 0.5:
            canvas.fill(block(1, column, rng.choice([8, 8, 9]), column), BLACK)
    canvas.write_rows((10, 5), [rng.choices(range(10), k=13)])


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
