"""Rotas, matrices, status boards and data that make patterns."""

from itertools import pairwise

from openpyxl.formatting.rule import CellIsRule

from ..canvas import BLACK, MEDIUM, THIN, WHITE, solid
from ..case import no_maze
from ..grid import block
from .boards import PASTELS, maybe_grid, maybe_title
from .forms import DAYS
from .plans import cuts, fixture

PEOPLE = [
    "Ana", "Ben", "Chen", "Dev", "Eva", "Finn", "Gus", "Hana", "Ivo", "Jo", "Kofi", "Lena",
    "Mo", "Nia", "Omar", "Pia",
]  # fmt: skip
# Three columns by five rows; each digit is a row of bits.
LETTERS = {
    "A": "25755", "C": "74447", "E": "74647", "H": "55755", "L": "44447", "M": "57755",
    "O": "75557", "P": "75744", "S": "74717", "T": "72222",
}  # fmt: skip


def staff_sheet(canvas, rng, title, headings):
    """People down the left and headings along the top. Gives the area of the body."""
    people = rng.sample(PEOPLE, rng.randint(7, 16))
    maybe_title(canvas, rng, title)
    canvas.table((2, 1), [["Name", *headings]], None, rng.choice([None, *PASTELS]))
    canvas.write_rows((3, 1), [[name] for name in people])
    maybe_grid(canvas, rng, (2, 1, len(people) + 2, len(headings) + 1))
    return 3, 2, len(people) + 2, len(headings) + 1


def pixels(word):
    return [
        (row, 4 * place + column)
        for place, letter in enumerate(word)
        for row, column in block(0, 0, 4, 2)
        if int(LETTERS[letter][row]) & 4 >> column
    ]


@no_maze
def rotating_shift_pattern(canvas, rng):
    body = staff_sheet(canvas, rng, "Rota", list("MTWTFSS" * rng.randint(2, 5)))
    cycle, lag = rng.choice(["DDNN----", "EELLNN----", "DD--DDD--DD---"]), rng.randint(1, 3)
    typed, off = rng.random() < 0.6, rng.choice([None, "404040"])
    colors = {"D": "FFE699", "E": "FFE699", "L": "F4B084", "N": "305496", "-": off}
    for row, column in block(*body):
        shift = cycle[(column + lag * row) % len(cycle)]
        canvas.fills[row, column] = colors[shift]
        canvas.values[row, column] = shift if typed and shift != "-" else None


@no_maze
def team_holiday_planner(canvas, rng):
    top, _, bottom, right = staff_sheet(canvas, rng, "August leave", range(1, 32))
    weekend, first = rng.choice(["7F7F7F", "D9D9D9", BLACK]), rng.randrange(7)
    away, mark = rng.choice(["00B050", "ED7D31", weekend]), rng.choice(["H", 1, None])
    for row in range(top, bottom + 1):
        for day in rng.sample(range(2, right), rng.randint(1, 3)):
            leave = block(row, day, row, min(right, day + rng.randint(0, 7)))
            canvas.fill(leave, away)
            canvas.write(leave, mark)
    closed = [cell for cell in block(top, 2, bottom, right) if (cell[1] + first) % 7 < 2]
    canvas.fill(closed, weekend)
    canvas.write(closed, None)


@no_maze
def year_wall_planner(canvas, rng):
    months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
    lengths, weekday = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31], rng.randrange(7)
    weekend = rng.choice(["A6A6A6", "2F75B5"])
    canvas.write_rows((1, 2), [range(1, 32)])
    canvas.write_rows((2, 1), [[month] for month in months])
    maybe_grid(canvas, rng, (1, 1, 13, 32))
    for row, length in enumerate(lengths, 2):
        canvas.fill(block(row, length + 2, row, 32), BLACK)
        for cell in block(row, 2, row, length + 1):
            canvas.fills[cell], weekday = weekend if weekday > 4 else None, (weekday + 1) % 7
    for row, word, color in ((2, "Start", "00B050"), (8, "End", "FF0000")):
        fixture(canvas, (row, rng.randint(5, 25)) * 2, rng.choice([word, f"Term {word}"]), color)


@no_maze
def meeting_availability(canvas, rng):
    slots = [f"{day} {half}" for day in DAYS[: rng.randint(4, 7)] for half in ("am", "pm")]
    body = staff_sheet(canvas, rng, "Who is free?", slots)
    free, busy = rng.choice(["YN", "✓✗", "○×", (1, 0), (None, "X")])
    canvas.values.update({cell: rng.choice([free, free, busy]) for cell in block(*body)})
    formula = [f'"{busy}"' if isinstance(busy, str) else str(busy)]
    if rng.random() < 0.7:
        fill = solid(rng.choice(["FFC7CE", "595959"]))
        canvas.rules.append((body, CellIsRule("equal", formula, fill=fill)))


@no_maze
def skills_in_quadrants(canvas, rng):
    skills = rng.sample(["Lathe", "Mill", "Weld", "Paint", "Pack", "Saw", "Drill", "Test"], 6)
    color, people = rng.choice([BLACK, "0070C0", "00B050"]), rng.sample(PEOPLE, rng.randint(5, 10))
    maybe_title(canvas, rng, "Skills")
    for down, across in block(0, 0, len(people) - 1, 5):
        top, left = 3 + 2 * down, 2 + 2 * across
        canvas.values.update({(top, 1): people[down], (2, left): skills[across]})
        clockwise = [(top, left), (top, left + 1), (top + 1, left + 1), (top + 1, left)]
        canvas.fill(clockwise[: rng.randint(0, 4)], color)
        canvas.box((top, left, top + 1, left + 1), MEDIUM)


@no_maze
def raci_chart(canvas, rng):
    roles, tasks = rng.sample(PEOPLE, rng.randint(6, 12)), rng.randint(8, 20)
    colors = dict(zip("RACIS", rng.choice([PASTELS, [None] * 5]), strict=True))
    names = ["Start", *(f"Work package {number}" for number in range(1, tasks)), "Finish"]
    maybe_title(canvas, rng, "Responsibilities")
    canvas.table((2, 1), [["Task", *roles], *([name] for name in names)], rng.choice([THIN, None]))
    for row in range(3, tasks + 4):
        duties = "RA" + "".join(rng.choices("CCIIS", k=rng.randint(1, 4)))
        cells = rng.sample(block(row, 2, row, len(roles) + 1), len(duties))
        for cell, duty in zip(cells, duties, strict=True):
            canvas.values[cell], canvas.fills[cell] = duty, colors[duty]


@no_maze
def status_board_with_best_and_worst(canvas, rng):
    body = staff_sheet(canvas, rng, "Weekly scores", [f"W{n + 1}" for n in range(14)])
    cells, missing = block(*body), rng.choice(["808080", "D9D9D9", BLACK])
    scores = {cell: rng.randint(40, 99) for cell in cells if rng.random() < 0.7}
    canvas.values.update(scores)
    canvas.fill([cell for cell in cells if cell not in scores], missing)
    canvas.fills[max(scores, key=scores.get)] = "00B050"
    canvas.fills[min(scores, key=scores.get)] = "FF0000"


@no_maze
def machine_status_tiles(canvas, rng):
    rows, columns, size = rng.randint(3, 6), rng.randint(4, 8), rng.choice([1, 2])
    pitch, idle = size + 1, rng.choice([WHITE, "BFBFBF"])
    maybe_title(canvas, rng, "Shop floor status")
    canvas.fill(block(2, 1, 2 + rows * pitch, 1 + columns * pitch), rng.choice([None, "262626"]))
    tiles = block(0, 0, rows - 1, columns - 1)
    lit = dict(zip(rng.sample(tiles, 2), ["00B050", "FF0000"], strict=True))
    for number, tile in enumerate(tiles, 1):
        top, left = 3 + pitch * tile[0], 2 + pitch * tile[1]
        area = top, left, top + size - 1, left + size - 1
        fixture(canvas, area, f"M{number:02}", lit.get(tile, idle))


@no_maze
def one_hot_data_set(canvas, rng):
    groups = [rng.randint(2, 6) for _ in range(rng.randint(3, 5))]
    names = ["region", "plan", "device", "age", "source"]
    heading = [f"{names[group]}_{n}" for group, size in enumerate(groups) for n in range(size)]
    rows = [
        [bit for size in groups for bit in rng.sample([1] + [0] * (size - 1), size)]
        for _ in range(rng.randint(15, 36))
    ]
    canvas.write_rows((1, 1), [heading, *rows] if rng.random() < 0.6 else rows)


@no_maze
def right_and_wrong_answers(canvas, rng):
    questions = rng.randint(10, 25)
    body = staff_sheet(canvas, rng, "Quiz marks", [f"Q{n + 1}" for n in range(questions)])
    shade = rng.choice([None, "FFC7CE", "7F7F7F"])
    canvas.values[2, questions + 2] = "Total"
    for row in range(3, body[2] + 1):
        ability = rng.uniform(0.4, 0.9)
        marks = [int(rng.random() < ability) for _ in range(questions)]
        canvas.write_rows((row, 2), [[*marks, sum(marks)]])
    canvas.fill([cell for cell in block(*body) if not canvas.values[cell]], shade)


@no_maze
def confusion_matrix(canvas, rng):
    side, zero = rng.randint(6, 16), rng.choice([0, 0, None, "."])
    dark, light = rng.choice([("1F4E78", "DDEBF7"), ("00B050", "FFC7CE"), (None, None)])
    if rng.random() < 0.7:
        canvas.write_rows((1, 3), [["Predicted"], range(side)])
        canvas.write_rows((3, 1), [["Actual" if n == 0 else None, n] for n in range(side)])
    maybe_grid(canvas, rng, (3, 3, side + 2, side + 2))
    for cell in block(3, 3, side + 2, side + 2):
        canvas.values[cell] = zero
        if cell[0] == cell[1]:
            canvas.values[cell], canvas.fills[cell] = rng.randint(40, 99), dark
        elif rng.random() < 0.3:
            canvas.values[cell], canvas.fills[cell] = rng.choice([1, 1, 1, 2, 3]), light


@no_maze
def banner_in_pixels(canvas, rng):
    words = rng.sample(["HELLO", "TEAM", "SALE", "SHOP", "ACME", "CHESS"], rng.randint(1, 3))
    ink, paper = rng.choice([(BLACK, None), (WHITE, "C00000"), ("FFC000", BLACK), ("0070C0", None)])
    area = 1, 1, 6 * len(words) + 1, 4 * max(map(len, words)) + 1
    canvas.fill(block(*area), paper)
    maybe_grid(canvas, rng, area)
    for line, word in enumerate(words):
        canvas.fill([(2 + 6 * line + row, 2 + column) for row, column in pixels(word)], ink)


@no_maze
def monogram_logo(canvas, rng):
    initials, scale = rng.sample(sorted(LETTERS), rng.randint(1, 3)), rng.choice([2, 3])
    color = rng.choice([BLACK, "203764", "C00000", "548235"])
    bottom, right = 5 * scale + 4, (4 * len(initials) - 1) * scale + 4
    canvas.fill(block(1, 1, bottom, right), color)
    inverted = rng.random() < 0.5
    if not inverted:
        canvas.fill(block(2, 2, bottom - 1, right - 1), None)
    for row, column in pixels(initials):
        top, left = 3 + scale * row, 3 + scale * column
        canvas.fill(
            block(top, left, top + scale - 1, left + scale - 1), None if inverted else color
        )
    canvas.values[bottom + 2, 1] = rng.choice(["Since 1987", "Holdings Ltd", None])


@no_maze
def risk_matrix(canvas, rng):
    side, size = rng.choice([4, 5, 6]), rng.choice([1, 2, 3])
    colors, numbered = ["00B050", "FFFF00", "FFC000", "FF0000"], rng.random() < 0.6
    canvas.values.update({(1, 1): "Likelihood", (side * size + 2, 2): "Impact"})
    for chance, harm in block(1, 1, side, side):
        top, left = 2 + size * (side - chance), 2 + size * (harm - 1)
        color = colors[(chance + harm - 2) * 4 // (2 * side - 1)]
        area = top, left, top + size - 1, left + size - 1
        fixture(canvas, area, chance * harm if numbered else None, color)


@no_maze
def conference_programme(canvas, rng):
    rooms, last = rng.randint(4, 8), rng.randint(16, 24)
    talks, unused = ["Talk", "Panel", "Demo", "Workshop"], rng.choice([None, "7F7F7F"])
    canvas.table((1, 1), [["Time", *(f"Room {n + 1}" for n in range(rooms))]])
    canvas.write_rows((2, 1), [[f"{8 + n // 2}:{n % 2 * 30:02}"] for n in range(last - 1)])
    canvas.fill(block(2, 2, last, rooms + 1), unused)
    for first, stop in ((3, 10), (11, last)):
        for column in range(2, rooms + 2):
            for top, below in pairwise(cuts(rng, first, 12, 1, 3)):
                if below <= stop and rng.random() < 0.75:
                    fixture(canvas, (top, column, below - 1, column), rng.choice(talks), WHITE)
    for row, word in ((2, "Start"), (10, "Lunch"), (last, "End")):
        fixture(canvas, (row, 2, row, rooms + 1), word, "FFE699", MEDIUM)
        canvas.merges.append((row, 2, row, rooms + 1))


@no_maze
def activity_calendar(canvas, rng):
    weeks, share = rng.randint(20, 38), rng.uniform(0.4, 0.75)
    greens = rng.choice([["9BE9A8", "40C463", "216E39"], ["216E39"]])
    maybe_title(canvas, rng, "Days I ran")
    canvas.fill(block(3, 2, 9, weeks + 1), rng.choice([None, "EBEDF0"]))
    canvas.grid((3, 2, 9, weeks + 1), rng.choice([("medium", WHITE), ("thin", "BFBFBF")]))
    canvas.write_rows((3, 1), [[day] for day in DAYS])
    if rng.random() < 0.5:
        canvas.write_rows((2, 2), [range(1, weeks + 1)])
    for cell in block(3, 2, 9, weeks + 1):
        if rng.random() < share:
            canvas.fills[cell] = rng.choice(greens)


@no_maze
def burn_down_chart(canvas, rng):
    days, row = rng.randint(10, 15), 2
    canvas.table((1, 1), [[None, "Start", *range(2, days), "End"]], rng.choice([THIN, None]))
    canvas.write_rows((2, 1), [[60 - 5 * line] for line in range(12)])
    for column in range(2, days + 2):
        row = min(13, row + rng.randint(0, 2))
        canvas.values[row, column] = "x"
    maybe_grid(canvas, rng, (1, 1, 13, days + 1))


@no_maze
def who_is_in_today(canvas, rng):
    rows = [[f"Desk {number}", None, None, None] for number in range(rng.randint(8, 14))]
    canvas.table((1, 1), [[None, "IN", "OUT", "Lunch"], *rows])
    canvas.fill([(row, rng.randint(2, 4)) for row in range(2, len(rows) + 2)], "404040")
