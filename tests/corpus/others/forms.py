"""Forms, calculators, statements and keys."""

from itertools import pairwise

from ..canvas import BLACK, MEDIUM, THICK, THIN, WHITE
from ..case import no_maze
from ..grid import block
from .boards import PASTELS, maybe_grid, maybe_title
from .diagrams import rule_off
from .plans import cuts, fixture

DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]


@no_maze
def leave_request(canvas, rng):
    ends = rng.choice([("Start", "End"), ("From", "To"), ("Start:", "Finish:")])
    pairs = [("Name", "Staff no"), ("Team", "Manager"), ends, ("Days", "Type"), ("Signed", "Date")]
    width, paper = rng.randint(2, 5), rng.choice([None, "D9D9D9", "1F4E78"])
    maybe_title(canvas, rng, "Leave request")
    fixture(canvas, (2, 1, 12, 2 * width + 5), None, paper, MEDIUM)
    for row, pair in zip(range(3, 13, 2), pairs, strict=True):
        for left, label in zip((2, width + 4), pair, strict=True):
            canvas.values[row, left] = label
            if paper:
                canvas.fill(block(row, left + 1, row, left + width), WHITE)
            else:
                rule_off(canvas, (row, left + 1, row, left + width), "bottom")


@no_maze
def weekly_time_sheet(canvas, rng):
    ends = rng.choice([("In", "Out"), ("Start", "End"), ("Start", "Finish")])
    maybe_title(canvas, rng, "Time sheet")
    for top in range(3, 10 * rng.randint(1, 3), 10):
        rows = [[day, "8:30", "12:00", "13:00", "17:00", 7.5] for day in DAYS]
        for row in rows:
            if row[0] in DAYS[5:] or rng.random() < 0.3:
                row[1:] = [None] * 5
        canvas.table((top, 1), [["Day", *ends, *ends, "Hours"], *rows], rng.choice([THIN, None]))
        canvas.fill(block(top + 6, 1, top + 7, 6), "A6A6A6")
        canvas.box((top, 2, top + 7, 3), MEDIUM)
        canvas.box((top, 4, top + 7, 5), MEDIUM)
        canvas.box((top + 8, 5, top + 8, 6), MEDIUM, "Total")


@no_maze
def mileage_and_expense_claim(canvas, rng):
    last, shade = rng.randint(12, 24), rng.choice(["D9D9D9", "595959", "FFF2CC"])
    canvas.write_rows((1, 1), [["Expense claim"], ["Name"], ["Period"]])
    rule_off(canvas, (2, 2, 3, 4), "bottom")
    canvas.table((5, 1), [("Date", "Start", "End", "Miles", "Meals", "Hotel", "Other", "Sum")])
    for column in range(1, 9):
        canvas.box((6, column, last, column))
    for row in range(6, rng.randint(7, last)):
        canvas.write_rows((row, 1), [(f"{row} May", "Depot", rng.choice(["York", "Hull"]))])
        canvas.write([(row, rng.randint(4, 7)), (row, 8)], rng.randint(5, 140))
    canvas.fill(block(6, 8, last, 8) + block(last + 1, 1, last + 1, 7), shade)
    canvas.box((last + 3, 1, last + 5, 3), text="Claimant")
    canvas.box((last + 3, 5, last + 5, 8), text="Approved")


@no_maze
def loan_calculator(canvas, rng):
    paper, entry = rng.choice(["203764", "D9D9D9", None]), rng.choice(["FFFF99", "FFCC99", WHITE])
    inputs = ["Amount", "Rate", "Years", "Start", "Deposit", "Fees"][: rng.randint(4, 6)]
    results = ["Payment", "Interest", "Total", "End"]
    fixture(canvas, (1, 1, 2 * len(inputs) + 3, 9), "Loan calculator", paper, MEDIUM)
    for left, labels, color in ((2, inputs, entry), (6, results, "C6E0B4")):
        for number, label in enumerate(labels):
            row = 3 + 2 * number
            canvas.values[row, left] = label
            fixture(canvas, (row, left + 1, row, left + 2), rng.randint(1, 9000), color)
            canvas.merges.append((row, left + 1, row, left + 2))


@no_maze
def calculator_keypad(canvas, rng):
    size, body = rng.choice([1, 2, 3]), rng.choice([BLACK, "404040", "BFBFBF"])
    pitch = size + 1
    canvas.fill(block(1, 1, 4 + 5 * pitch, 1 + 4 * pitch), body)
    fixture(canvas, (2, 2, 3, 4 * pitch), rng.randint(1, 99999), "E2EFDA")
    for row, keys in enumerate(["C±%÷", "789×", "456-", "123+", ["0", "00", ".", "Enter"]]):
        for column, key in enumerate(keys):
            top, left = 5 + pitch * row, 2 + pitch * column
            area = top, left, top + size - 1, left + size - 1
            fixture(canvas, area, key, "FFC000" if column == 3 else WHITE)
            if size > 1:
                canvas.merges.append(area)


@no_maze
def school_report_card(canvas, rng):
    subjects = ["Reading", "Writing", "Maths", "Science", "Art", "Music", "PE", "History"]
    terms, marks = rng.randint(3, 6), rng.choice(["ESN", "EGSU", "ABCDE"])
    maybe_title(canvas, rng, "Progress report")
    for left in (1, terms + 3):
        rows = [[name, *rng.choices(marks, k=terms)] for name in rng.sample(subjects, 8)]
        canvas.table((3, left), [["Term", *range(1, terms + 1)], *rows])
        for cell in rng.sample(block(4, left + 1, 11, left + terms), 2 * terms):
            canvas.values[cell], canvas.fills[cell] = None, "7F7F7F"
        canvas.box((3, left, 11, left + terms), MEDIUM)
    canvas.box((13, 1, rng.randint(15, 18), 2 * terms + 3), MEDIUM, "Comments")


@no_maze
def colour_key_alone(canvas, rng):
    keys = [("Start", "00B050"), ("End", "FF0000"), ("Blocked", BLACK), ("Open", WHITE)]
    keys += rng.sample([("Late", "FFC000"), ("Holiday", "7030A0"), ("Review", "00B0F0")], 2)
    pitch, lettered = rng.choice([1, 2]), rng.random() < 0.5
    maybe_title(canvas, rng, "Key", "Legend")
    for number, (meaning, color) in enumerate(keys):
        row = 3 + pitch * number
        fixture(canvas, (row, 2, row, 2), meaning[0] if lettered else None, color)
        canvas.values[row, 3] = meaning
    if rng.random() < 0.6:
        canvas.box((2, 1, 4 + 5 * pitch, 5), MEDIUM)


@no_maze
def brand_palette(canvas, rng):
    hues = rng.sample(["00B050", "FF0000", "0070C0", "FFC000", "7030A0", BLACK, "44546A"], 6)
    pitch, coded = rng.choice([1, 2]), rng.random() < 0.5
    maybe_title(canvas, rng, "Palette")
    for column, hue in enumerate(hues):
        for tint in range(5):
            color = "".join(f"{p + (255 - p) * tint // 5:02X}" for p in bytes.fromhex(hue))
            cell = 3 + pitch * tint, 1 + pitch * column
            canvas.fills[cell], canvas.values[cell] = color, f"#{color}" if coded else None
    maybe_grid(canvas, rng, (3, 1, 3 + 4 * pitch, 1 + 5 * pitch))


@no_maze
def income_statement(canvas, rng):
    years, pitch, row = rng.randint(2, 6), rng.choice([1, 2]), 4
    columns = range(3, 3 + years * pitch, pitch)
    maybe_title(canvas, rng, "Profit and loss")
    canvas.values.update({(3, column): 2018 + n for n, column in enumerate(columns)})
    for total in ("Revenue", "Gross profit", "Operating profit", "Net profit"):
        last = row + rng.randint(2, 5)
        canvas.write_rows((row, 2), [[f"Account {4000 + 10 * n}"] for n in range(row, last)])
        canvas.values[last, 1] = total
        for column in columns:
            canvas.write_rows((row, column), [[rng.randint(9, 990)] for _ in range(row, last + 1)])
            canvas.line((last, column), "top")
            canvas.line((last, column), "bottom", ("double", BLACK) if "Net" in total else THIN)
        row = last + 2
    if rng.random() < 0.5:
        canvas.box((3, columns[-1], row - 1, columns[-1]), MEDIUM)


@no_maze
def t_accounts(canvas, rng):
    names = ["Cash", "Bank", "Sales", "Rent", "Stock", "Wages", "Capital", "Debtors", "Tax"]
    pen, pitch = rng.choice([THIN, MEDIUM]), rng.choice([5, 6])
    sides = rng.choice([("Dr", "Cr"), ("In", "Out"), (None, None)])
    for down, across in block(0, 0, rng.randint(1, 2), rng.randint(1, 2)):
        top, left = 1 + 8 * down, 1 + pitch * across
        canvas.write_rows((top, left), [[None, names.pop()], [sides[0], None, None, sides[1]]])
        for cell in block(top, left, top, left + 3):
            canvas.line(cell, "bottom", pen)
        for row in range(top + 1, top + 7):
            canvas.line((row, left + 1), "right", pen)
        for row in range(top + 2, top + rng.randint(3, 6)):
            canvas.values[row, left + rng.choice([1, 3])] = 10 * rng.randint(1, 90)
        rule_off(canvas, (top + 6, left, top + 6, left + 3), "top")


@no_maze
def form_with_letter_boxes(canvas, rng):
    fields = {"Surname": 18, "Forename": 14, "Born": 8, "Street": 20, "Postcode": 7}
    fields |= {"Account": 10, "Start": 6, "End": 6}
    paper, comb = rng.choice([None, "F8CBAD", "C6E0B4"]), rng.random() < 0.5
    fixture(canvas, (1, 1, 19, 25), rng.choice(["Use block capitals", None]), paper, MEDIUM)
    for row, (label, length) in zip(range(3, 19, 2), fields.items(), strict=True):
        canvas.values[row, 2] = label
        for cell in block(row, 5, row, 4 + length):
            fixture(canvas, (*cell, *cell), None, paper and WHITE)
            if comb:
                canvas.erase(cell, "top")
    if rng.random() < 0.5:
        canvas.write_rows((3, 5), [rng.choice(["SINGH", "GREEN", "OKAFOR"])])


@no_maze
def golf_score_card(canvas, rng):
    def line(name, holes):
        return [name, *holes[:9], sum(holes[:9]), *holes[9:], sum(holes[9:])]

    pars, players = rng.choices([3, 4, 4, 5], k=18), rng.randint(2, 4)
    scores = [line(f"Player {n + 1}", [p + rng.randint(-1, 2) for p in pars]) for n in range(4)]
    heading = ["Hole", *range(1, 10), "OUT", *range(10, 19), "IN"]
    maybe_title(canvas, rng, "Saturday medal")
    canvas.table((3, 1), [heading, line("Par", pars), *scores[:players]], header="548235")
    for row, column in block(5, 2, 4 + players, 20):
        if canvas.values[row, column] > canvas.values[4, column]:
            canvas.fills[row, column] = "9BC2E6"
    for column in (11, 21):
        fixture(canvas, (3, column, 4 + players, column), None, "D9D9D9", THICK)


@no_maze
def tick_box_questionnaire(canvas, rng):
    answers = rng.choice([("Yes", "No", "N/A"), (1, 2, 3, 4, 5), ("Good", "Fair", "Poor")])
    pitch, mark, band = rng.choice([1, 2]), rng.choice(["X", "✓", None]), rng.choice(PASTELS)
    columns, rows = range(5, 5 + pitch * len(answers), pitch), cuts(rng, 3, 4, 4, 8)
    maybe_title(canvas, rng, "Exit survey", "Start of shift checks")
    for section, (top, below) in enumerate(pairwise(rows), 1):
        fixture(canvas, (top, 1, top, columns[-1]), f"Part {section}", band)
        canvas.values.update(zip([(top, column) for column in columns], answers, strict=True))
        for row in range(top + 1, below):
            canvas.values[row, 1] = f"Question {section}.{row - top}"
            for column in columns:
                canvas.outline([(row, column)])
            canvas.values[row, rng.choice(columns)] = mark
    canvas.box((3, 1, rows[-1] - 1, columns[-1]), MEDIUM)


@no_maze
def tax_return_page(canvas, rng):
    labels = ["Wages", "Interest", "Dividends", "Pension", "Rent", "Gifts", "Relief", "Credit"]
    last, shade = rng.randint(16, 30), rng.choice(["BFBFBF", "595959", "DDEBF7"])
    fixture(canvas, (1, 1, 2, 10), "Annual return", None, THICK)
    canvas.fill(block(3, 5, last, 10), shade)
    for row in range(3, last + 1):
        left = rng.choice([5, 7, 9, 9])
        canvas.write_rows((row, 1), [(row - 2, rng.choice(labels))])
        fixture(canvas, (row, left, row, left + 1), rng.choice([None, rng.randint(1, 9999)]))
        if rng.random() < 0.25:
            rule_off(canvas, (row, 1, row, 10), "bottom")
    canvas.box((3, 1, last, 10), MEDIUM)


@no_maze
def gate_pass_slips(canvas, rng):
    ends = rng.choice([("In", "Out"), ("Entry", "Exit"), ("Start", "End")])
    band, copies = rng.choice([None, *PASTELS]), block(0, 0, rng.randint(0, 2), rng.randint(0, 2))
    for number, (down, across) in enumerate(copies, 101):
        top, left = 1 + 9 * down, 1 + 8 * across
        canvas.box((top, left, top + 7, left + 6), MEDIUM)
        fixture(canvas, (top, left, top, left + 6), f"Visitor pass {number}", band)
        for row, label in ((top + 2, "Name"), (top + 3, "Host")):
            canvas.values[row, left] = label
            rule_off(canvas, (row, left + 1, row, left + 5), "bottom")
        for column, label in zip((left + 1, left + 4), ends, strict=True):
            canvas.box((top + 5, column, top + 6, column + 1), text=label)


@no_maze
def savings_goal_thermometer(canvas, rng):
    steps, width, amount = rng.choice([10, 20]), rng.randint(1, 3), rng.choice([50, 100, 500])
    bottom, color = steps + 3, rng.choice(["FF0000", "00B050"])
    tube, bulb = block(3, 4, bottom, 3 + width), block(bottom + 1, 3, bottom + 3, 4 + width)
    maybe_title(canvas, rng, "Roof fund")
    canvas.outline(tube + bulb, THICK)
    canvas.fill(tube[width * rng.randint(2, steps) :] + bulb, color)
    for row in range(3, bottom + 1, 2):
        canvas.values[row, 2] = amount * (bottom - row)
        canvas.line((row, 3), "top")
    canvas.values.update({(3, 5 + width): "Goal", (bottom, 5 + width): "Start"})
