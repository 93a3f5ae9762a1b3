"""Sheets with no maze, written without sight of the recogniser."""

from ..canvas import BLACK, MEDIUM, THICK
from ..case import no_maze
from ..grid import block


def some(rng, area, share):
    return [cell for cell in block(*area) if rng.random() < share]


@no_maze
def warehouse_racks(canvas, rng):
    canvas.box((1, 1, 14, 19), THICK)
    for column in range(2, 19, 3):
        for cell in block(3, column, 6, column + 1) + block(8, column, 12, column + 1):
            canvas.fills[cell], canvas.values[cell] = "8EA9DB", f"R{rng.randint(100, 999)}"


@no_maze
def assay_plate(canvas, rng):
    canvas.table((1, 1), [[None, *range(1, 13)], *([row] + [None] * 12 for row in "ABCDEFGH")])
    canvas.fill(some(rng, (2, 2, 9, 13), 0.45), "7030A0")
    canvas.fills.update({(2, 2): "00B050", (9, 13): "FF0000"})


@no_maze
def piano_roll(canvas, rng):
    canvas.write_rows((1, 1), [[note] for note in "CDEFGABCDEFG"])
    for column in range(2, 30, 2):
        for row in rng.sample(range(1, 13), 3):
            canvas.fill(block(row, column, row, column + rng.randint(0, 3)), "1F4E78")


@no_maze
def punched_tape(canvas, rng):
    canvas.box((1, 1, 24, 9), MEDIUM)
    canvas.write(some(rng, (1, 1, 24, 9), 0.5), "●")
    canvas.write(block(1, 4, 24, 4), "·")


@no_maze
def five_in_a_row(canvas, rng):
    canvas.grid((1, 1, 15, 15))
    for cell in some(rng, (3, 3, 13, 13), 0.6):
        canvas.values[cell] = rng.choice("XO")


@no_maze
def nested_squares(canvas, rng):
    side = rng.choice([13, 17, 21])
    for row, column in block(0, 0, side - 1, side - 1):
        if min(row, column, side - 1 - row, side - 1 - column) % 2 == 0:
            canvas.fills[row + 1, column + 1] = BLACK


@no_maze
def criss_cross_word_puzzle(canvas, rng):
    for line in range(1, 14, 2):
        first, last = rng.randint(1, 5), rng.randint(8, 13)
        for cell in block(line, first, line, last) + block(first, line, last, line):
            canvas.box((*cell, *cell))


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
def register_bit_fields(canvas, rng):
    for row in range(1, 11):
        left = 1
        while left <= 16:
            right = min(16, left + rng.randint(0, 4))
            canvas.box((row, left, row, right), text=rng.choice(["EN", "START", "END", "RSV"]))
            left = right + 1


@no_maze
def uptime_board(canvas, rng):
    canvas.write_rows((1, 1), [[f"Server {number}"] for number in range(12)])
    canvas.fill(block(1, 2, 12, 25), "00B050")
    canvas.fill(some(rng, (1, 2, 12, 25), 0.3), "FF0000")


@no_maze
def sequence_alignment(canvas, rng):
    for cell in block(1, 1, 12, 24):
        canvas.values[cell] = rng.choice("ACGT------")


@no_maze
def race_track_game(canvas, rng):
    bottom, right = rng.randint(8, 11), rng.randint(9, 14)
    track = [c for c in block(1, 1, bottom, right) if c[0] in (1, bottom) or c[1] in (1, right)]
    for cell in track:
        canvas.box((*cell, *cell), text=rng.choice(["Chance", "Tax", "Pay 50", "Park", "Rail"]))
    canvas.values[bottom, right] = "GO"


@no_maze
def skyline(canvas, rng):
    for left in range(1, 30, 6):
        top = rng.choice([1, 3, 5, 7])
        canvas.fill(block(top, left, 15, left + 4), "404040")
        windows = block(top + 1, left + 1, 14, left + 3)
        canvas.fill([(r, c) for r, c in windows if r % 2 == c % 2 == 0], "FFFF00")


@no_maze
def indented_folder_tree(canvas, rng):
    depth = 1
    for row in range(1, 25):
        depth = rng.randint(1, min(6, depth + 1))
        canvas.write(block(row, 1, row, depth - 1), "│")
        canvas.write_rows((row, depth), [["├", "─", rng.choice(["docs", "src", "start", "old"])]])
