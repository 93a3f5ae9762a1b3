"""Plans of buildings, grounds and equipment."""

from itertools import pairwise

from ..canvas import BLACK, MEDIUM, THICK, THIN, WHITE
from ..case import no_maze
from ..grid import block
from .boards import PASTELS, maybe_grid, maybe_title
from .diagrams import rule_off

HOME = ["Kitchen", "Lounge", "Bedroom", "Bath", "Study", "Dining", "Utility", "Nursery"]
OFFICE = ["Sales", "Finance", "HR", "Meeting", "IT", "Print", "Canteen", "WC", "Legal", "Post"]


def cuts(rng, first, count, least, most):
    """Where each of some rooms in a row begins, and where the next one would."""
    found = [first]
    for _ in range(count):
        found.append(found[-1] + rng.randint(least, most))
    return found


def fixture(canvas, area, text, color=None, pen=THIN):
    canvas.box(area, pen, text)
    canvas.fill(block(*area), color)


@no_maze
def house_plan_in_borders(canvas, rng):
    rows, columns = cuts(rng, 3, 2, 4, 7), cuts(rng, 2, rng.randint(2, 4), 4, 7)
    names, tinted = rng.sample(HOME, 8), rng.random() < 0.4
    maybe_title(canvas, rng, "Ground floor")
    for top, below in pairwise(rows):
        for left, beyond in pairwise(columns):
            color = rng.choice(PASTELS) if tinted else None
            fixture(canvas, (top, left, below - 1, beyond - 1), None, color, MEDIUM)
            canvas.values[top + 1, left + 1] = names.pop()
    for left in columns[:-1]:
        canvas.erase((rows[1], left + rng.randint(0, 3)), "top")
    for left in columns[1:-1]:
        canvas.erase((rows[1] + rng.randint(0, 3), left), "left")
    canvas.erase((rows[2], 3), "top")
    canvas.values[rows[2], 3] = rng.choice(["Entrance", "Front door", None])


@no_maze
def house_plan_in_filled_cells(canvas, rng):
    rows, columns = cuts(rng, 3, 2, 6, 8), cuts(rng, 1, rng.randint(2, 4), 6, 9)
    names, door = rng.sample(HOME, 8), rng.choice([None, None, "BF8F00"])
    maybe_title(canvas, rng, "Our flat", "1 cell = 50 cm")
    canvas.fill(block(3, 1, rows[-1], columns[-1]), rng.choice([BLACK, "595959", "833C0B"]))
    for left, right in pairwise(columns):
        for top, bottom in pairwise(rows):
            canvas.fill(block(top + 1, left + 1, bottom - 1, right - 1), None)
            canvas.values[top + 2, left + 2] = names.pop()
        canvas.fills[rows[1], rng.randint(left + 1, right - 1)] = door
        canvas.fill(block(3, left + 2, 3, left + 4), "9BC2E6")
    for wall in columns[1:-1]:
        canvas.fills[rows[1] + rng.randint(1, 4), wall] = door
    canvas.fills[rows[-1], 3] = door
    canvas.values[rows[-1] + 1, 3] = rng.choice(["Entrance", None])


@no_maze
def office_fire_plan(canvas, rng):
    columns, depth = cuts(rng, 2, rng.randint(3, 5), 4, 6), rng.randint(4, 6)
    names, hall = rng.sample(OFFICE, 10), depth + 3
    maybe_title(canvas, rng, "Evacuation plan", "Second floor")
    for left, beyond in pairwise(columns):
        for top, door in ((3, hall), (hall + 2, hall + 2)):
            canvas.box((top, left, top + depth - 1, beyond - 1), MEDIUM)
            canvas.write_rows((top + 1, left + 1), [[names.pop()], [f"{rng.randint(12, 40)} m²"]])
            canvas.erase((door, left + rng.randint(0, 2)), "top")
    canvas.box((3, 2, hall + depth + 1, columns[-1] - 1), THICK)
    canvas.values[hall, columns[1] + 1] = "Corridor"
    for column, side, word in ((1, "right", "Entrance"), (columns[-1], "left", "Fire exit")):
        canvas.erase((hall, column), side)
        canvas.values[hall, column] = word


@no_maze
def open_plan_office(canvas, rng):
    bottom, right = 6 + 4 * rng.randint(2, 4), 4 + 6 * rng.randint(2, 5)
    color, number = rng.choice(PASTELS), 100
    maybe_title(canvas, rng, "Desk allocation")
    canvas.fill(block(3, 1, bottom, right), rng.choice([BLACK, "7F7F7F"]))
    canvas.fill([*block(4, 2, bottom - 1, right - 1), (bottom, 3), (3, right - 2)], None)
    for top in range(6, bottom - 2, 4):
        for left in range(4, right - 4, 6):
            for cell in block(top, left, top + 1, left + 3):
                number += 1
                fixture(canvas, (*cell, *cell), f"D{number}", color)
    canvas.values[4, 2] = "Printer"
    if rng.random() < 0.6:
        canvas.values.update({(bottom + 1, 3): "Entrance", (2, right - 2): "Exit"})


@no_maze
def theatre_seats(canvas, rng):
    rows, wing = rng.randint(8, 15), rng.randint(6, 11)
    free, sold = rng.choice([(None, "595959"), ("92D050", "FF0000"), (None, "FFC000")])
    fixture(canvas, (1, 5, 2, 2 * wing - 1), rng.choice(["STAGE", "SCREEN"]), "D9D9D9", MEDIUM)
    for row in range(rows):
        short = max(0, 3 - row)
        canvas.values[row + 4, 1] = chr(ord("A") + row)
        seats = [c for c in range(3 + short, 2 * wing + 2 - short) if c != wing + 2]
        for number, column in enumerate(seats, 1):
            fixture(canvas, (row + 4, column) * 2, number, rng.choice([free, free, sold]))
    if rng.random() < 0.6:
        canvas.values.update({(rows + 5, wing + 2): "Entrance", (2, 2 * wing + 2): "Exit"})


@no_maze
def aircraft_seat_map(canvas, rng):
    letters, last = rng.choice(["ABC DEF", "AB CD", "AB DEFG JK"]), rng.randint(18, 32)
    taken, right = rng.choice(["X", "●", None]), len(letters) + 2
    canvas.write_rows((1, 3), [[letter.strip() or None for letter in letters]])
    for row in range(2, last + 1):
        canvas.values[row, 1] = row - 1
        for column, letter in enumerate(letters, 3):
            if letter != " " and row != last // 2:
                sold = rng.random() < 0.5
                fixture(canvas, (row, column) * 2, sold and taken, "44546A" if sold else None)
    canvas.box((2, 3, last, right), THICK)
    canvas.write([(last // 2, 2), (last // 2, right + 1)], "EXIT")


@no_maze
def vegetable_garden(canvas, rng):
    rows, columns = cuts(rng, 4, rng.randint(2, 4), 3, 5), cuts(rng, 2, rng.randint(3, 5), 4, 6)
    crops = ["Beans", "Peas", "Kale", "Leeks", "Onions", "Carrots", "Herbs", "Compost"]
    soil = rng.choice([["7B4B2A"], ["548235"], PASTELS])
    maybe_title(canvas, rng, "Allotment", "Planting plan")
    canvas.fill(block(3, 1, rows[-1] - 1, columns[-1] - 1), rng.choice([None, "E7E6E6"]))
    canvas.box((3, 1, rows[-1] - 1, columns[-1] - 1), MEDIUM)
    for top, below in pairwise(rows):
        for left, beyond in pairwise(columns):
            fixture(canvas, (top, left, below - 2, beyond - 2), rng.choice(crops), rng.choice(soil))
    canvas.erase((rows[-1], columns[1] - 1), "top")
    canvas.values[rows[-1], columns[1] - 1] = "Gate"


@no_maze
def supermarket_layout(canvas, rng):
    goods = ["Pasta", "Tins", "Cereal", "Drinks", "Snacks", "Soap", "Pets", "Baking"]
    bottom, right = rng.randint(17, 23), 2 + 4 * rng.randint(4, 7)
    shelf = rng.choice(["A6A6A6", "305496", None])
    maybe_title(canvas, rng, "Store layout")
    canvas.box((3, 1, bottom, right), THICK)
    fixture(canvas, (3, 1, 3, right), "Dairy and frozen", "BDD7EE")
    for left, name in zip(range(3, right - 2, 4), rng.sample(goods, 8), strict=False):
        fixture(canvas, (6, left, bottom - 6, left + 1), name, shelf)
    for till in range(1, 4):
        column = right - 3 * till
        fixture(canvas, (bottom - 3, column, bottom - 2, column), f"Till {till}", "FFC000")
    words = rng.choice([("Entrance", "Exit"), ("IN", "OUT"), ("Door", "Door")])
    for column, word in zip((2, right - 1), words, strict=True):
        canvas.erase((bottom, column), "bottom")
        canvas.values[bottom + 1, column] = word


@no_maze
def football_line_up(canvas, rng):
    half, grass = rng.randint(11, 15), rng.choice([None, "00B050", "70AD47"])
    pen, right = ("medium", WHITE if grass else BLACK), 2 * half + 1
    canvas.fill(block(1, 1, 17, right + 1), grass)
    areas = [(2, 2, 16, half + 1), (2, half + 2, 16, right), (8, half, 10, half + 3)]
    areas += [(5, 2, 13, 5), (7, 2, 11, 3), (5, right - 3, 13, right), (7, right - 1, 11, right)]
    for area in areas:
        canvas.box(area, pen)
    canvas.write([(9, 1), (9, right + 1)], rng.choice(["Goal", None]))
    canvas.values[9, 2], shirts = rng.choice(["G", "GK", 1]), iter(range(2, 12))
    for column, players in zip((6, 9, 12), rng.choice([(4, 4, 2), (4, 3, 3)]), strict=True):
        for player in range(players):
            canvas.values[11 - 2 * players + 4 * player, column] = next(shirts)


@no_maze
def tennis_courts(canvas, rng):
    surface, courts = rng.choice([None, "C65911", "2F75B5"]), rng.randint(1, 4)
    pen = "medium", WHITE if surface else BLACK
    canvas.fill(block(1, 1, 20, 10 * courts), surface)
    for number in range(courts):
        left = 2 + 10 * number
        canvas.values[1, left] = f"Court {number + 1}"
        canvas.box((3, left, 18, left + 7), pen)
        canvas.box((3, left + 1, 18, left + 6), pen)
        canvas.box((7, left + 1, 14, left + 3), pen)
        canvas.box((7, left + 4, 14, left + 6), pen)
        for cell in block(10, left - 1, 10, left + 8):
            canvas.line(cell, "bottom", THICK)


@no_maze
def relay_ladder_diagram(canvas, rng):
    rungs, right = rng.randint(4, 8), rng.randint(12, 18)
    maybe_title(canvas, rng, "Motor control")
    rule_off(canvas, (3, 2, 3 * rungs + 4, 2), "left")
    rule_off(canvas, (3, right, 3 * rungs + 4, right), "right")
    canvas.values.update({(2, 2): "L1", (2, right): "N"})
    for row in range(4, 3 * rungs + 4, 3):
        rule_off(canvas, (row, 2, row, right), "bottom")
        first = "Start" if row == 4 else f"K{rng.randint(1, 5)}"
        for column, name in ((4, first), (8, "Stop" if row == 4 else "OL"), (right - 1, "( M )")):
            canvas.erase((row, column), "bottom")
            canvas.values[row, column] = name
        if rng.random() < 0.5:
            canvas.box((row + 1, 3, row + 1, 5))
            canvas.erase((row, 4), "bottom")


@no_maze
def network_diagram(canvas, rng):
    switches, color = rng.randint(2, 5), rng.choice([None, *PASTELS])
    maybe_title(canvas, rng, "Office LAN")
    fixture(canvas, (3, 3 * switches - 1, 4, 3 * switches + 2), "Router", color, MEDIUM)
    rule_off(canvas, (5, 3 * switches, 6, 3 * switches), "right")
    rule_off(canvas, (6, 2, 6, 7 * switches - 6), "bottom")
    for left in range(1, 7 * switches, 7):
        hosts = rng.randint(2, 6)
        rule_off(canvas, (7, left, 8 + 3 * hosts + 1, left), "right")
        fixture(canvas, (8, left, 8, left + 3), "Switch", color, MEDIUM)
        canvas.erase((8, left), "right")
        for row in range(11, 11 + 3 * hosts, 3):
            rule_off(canvas, (row, left + 1, row, left + 2), "top")
            fixture(canvas, (row - 1, left + 3, row, left + 5), f"10.0.{left}.{row}")


@no_maze
def trade_fair_stands(canvas, rng):
    islands, right = rng.randint(2, 5), rng.randint(20, 32)
    colors, bottom = rng.choice([[None], [None, "A6A6A6"], PASTELS]), 4 + 6 * islands
    maybe_title(canvas, rng, "Hall 2")
    canvas.box((3, 1, bottom, right), THICK)
    for letter, top in zip("ABCDE", range(5, bottom, 6), strict=False):
        for number, (left, beyond) in enumerate(pairwise(cuts(rng, 3, 14, 2, 4)), 1):
            if beyond < right and rng.random() < 0.85:
                area = top, left, top + 3, beyond - 1
                fixture(canvas, area, f"{letter}{number}", rng.choice(colors))
    for cell, word in (((bottom + 1, 2), "Entrance"), ((3, right - 1), "Exit")):
        canvas.erase(cell, "top")
        canvas.values[cell] = word


@no_maze
def furnished_room(canvas, rng):
    bottom, right = rng.randint(17, 22), rng.randint(16, 24)
    maybe_title(canvas, rng, "Bedroom", "Scale 1:25")
    maybe_grid(canvas, rng, (3, 1, bottom, right))
    canvas.box((3, 1, bottom, right), THICK)
    furniture = {
        "Bed": (3, 4, rng.randint(9, 11), 9),
        "Desk": (3, right - 4, 5, right),
        "Wardrobe": (8, right - 1, bottom - 4, right),
        "Sofa": (bottom - 2, 7, bottom, rng.randint(11, 14)),
        "Shelf": (12, 1, bottom - 2, 1),
    }
    for name, area in furniture.items():
        fixture(canvas, area, name, rng.choice([*PASTELS, "A6A6A6"]), MEDIUM)
    canvas.erase((bottom, 3), "bottom")
    canvas.values.update({(bottom + 1, 3): "Door", (2, 11): "Window"})


@no_maze
def server_rack_elevations(canvas, rng):
    units, empty = rng.choice([18, 24, 36]), rng.choice([None, "262626"])
    for number in range(rng.randint(2, 6)):
        left = 2 + 5 * number
        canvas.values[1, left] = f"Rack {number + 1}"
        canvas.write_rows((2, left - 1), [[unit] for unit in range(units, 0, -1)])
        canvas.fill(block(2, left, units + 1, left + 2), empty)
        for top, below in pairwise(cuts(rng, 2, units, 1, 3)):
            if below <= units + 2 and rng.random() < 0.6:
                name = rng.choice(["Switch", "UPS", "NAS", "Patch", "Host"])
                fixture(canvas, (top, left, below - 1, left + 2), name, rng.choice(PASTELS))
        canvas.box((2, left, units + 1, left + 2), THICK)


@no_maze
def breadboard_layout(canvas, rng):
    right, hole = rng.randint(20, 32), rng.choice(["·", "o", "□"])
    canvas.write_rows((1, 2), [range(1, right)])
    canvas.write_rows((2, 1), [[name.strip() or None] for name in "+-abcde fghij+-"])
    canvas.write(block(2, 2, 8, right) + block(10, 2, 16, right), hole)
    canvas.box((2, 2, 16, right), MEDIUM)
    fixture(canvas, (8, 10, 10, 13), "NE555", "404040")
    for column in rng.sample([*range(3, 10), *range(14, right)], rng.randint(5, 9)):
        top = rng.choice([2, 3, 7, 12])
        canvas.fill(block(top, column, top + 3, column), rng.choice(["FF0000", BLACK, "00B050"]))
    if rng.random() < 0.5:
        canvas.values.update({(5, 2): "IN", (13, right): "OUT"})
