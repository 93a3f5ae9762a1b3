"""Board games and paper puzzles, in the middle of play or ready to print."""

from ..canvas import BLACK, MEDIUM, THICK, THIN, WHITE
from ..case import no_maze
from ..grid import STEPS, block, step

PASTELS = ["FFE699", "BDD7EE", "F8CBAD", "C6E0B4", "D9D2E9"]


def maybe_title(canvas, rng, *titles):
    canvas.values[1, 1] = rng.choice([*titles, None])


def maybe_grid(canvas, rng, area):
    if rng.random() < 0.6:
        canvas.grid(area, rng.choice([THIN, ("thin", "BFBFBF")]))


def winding_squares(side):
    """The cells of a board below a title, from the bottom left, to and fro."""
    rows = [block(row, 1, row, side) for row in range(side + 2, 2, -1)]
    return [cell for n, row in enumerate(rows) for cell in (row[::-1] if n % 2 else row)]


@no_maze
def chequered_snakes_and_ladders(canvas, rng):
    side, colors = rng.choice([6, 8, 10]), [rng.choice(PASTELS), rng.choice([None, "ED7D31"])]
    squares = winding_squares(side)
    maybe_title(canvas, rng, "Snakes & Ladders")
    maybe_grid(canvas, rng, (3, 1, side + 2, side))
    for number, cell in enumerate(squares, 1):
        canvas.values[cell], canvas.fills[cell] = number, colors[number % 2]
    for cell in rng.sample(squares[1:-1], side):
        canvas.values[cell] = f"{canvas.values[cell]} {rng.choice('🐍🪜')}"
    if rng.random() < 0.7:
        canvas.values.update({squares[0]: "START", squares[-1]: rng.choice(["END", "GOAL"])})


@no_maze
def snakes_and_ladders_with_jump_table(canvas, rng):
    squares = winding_squares(10)
    maybe_title(canvas, rng, "Chutes and ladders")
    canvas.values.update({cell: number for number, cell in enumerate(squares, 1)})
    canvas.grid((3, 1, 12, 10))
    canvas.box((3, 1, 12, 10), THICK)
    ends = rng.sample(range(2, 100), 2 * rng.randint(5, 9))
    jumps = list(zip(ends[::2], ends[1::2], strict=True))
    for first, last in jumps:
        canvas.fill([squares[first - 1], squares[last - 1]], "00B050" if last > first else "FF0000")
    canvas.table((3, 13), [rng.choice([("Start", "End"), ("From", "To")]), *jumps])


@no_maze
def chess_position_in_letters(canvas, rng):
    empty, dark = rng.choice([None, ".", "-"]), rng.choice([None, "B58863", "808080"])
    maybe_title(canvas, rng, "White to move")
    rows = [list(row) for row in ("rnbqkbnr", "p" * 8, *[[empty] * 8] * 4, "P" * 8, "RNBQKBNR")]
    for _ in range(rng.randint(2, 14)):
        row, column = rng.choice([0, 1, 1, 6, 6, 7]), rng.randrange(8)
        if rows[row][column] not in (empty, "k", "K"):
            rows[rng.randint(2, 5)][column], rows[row][column] = rows[row][column], empty
    canvas.write_rows((3, 2), rows)
    canvas.fill([cell for cell in block(3, 2, 10, 9) if sum(cell) % 2 == 0], dark)
    canvas.box((3, 2, 10, 9), MEDIUM)
    if rng.random() < 0.5:
        canvas.write_rows((3, 1), "87654321")
        canvas.write_rows((11, 2), ["abcdefgh"])


@no_maze
def chess_problems_in_symbols(canvas, rng):
    light, dark = rng.choice([("F0D9B5", "B58863"), (None, "595959"), ("EEEED2", "769656")])
    for left in range(1, 11 * rng.randint(1, 3), 11):
        cells = block(3, left + 1, 10, left + 8)
        canvas.values[1, left] = rng.choice(["Mate in 2", "Mate in 3"])
        canvas.fill(block(2, left, 11, left + 9), "4A2C12")
        for cell in cells:
            canvas.fills[cell] = light if (sum(cell) - left) % 2 == 0 else dark
        pieces = ["♔", "♚", *rng.sample("♕♖♗♘♙♙♙♜♝♞♟♟♟", rng.randint(2, 10))]
        canvas.values.update(zip(rng.sample(cells, len(pieces)), pieces, strict=True))


@no_maze
def draughts_position(canvas, rng):
    side, men = rng.choice([8, 10]), rng.choice(["●○", "bw", "XO", "⛂⛀", (1, 2)])
    light, dark = rng.choice([(None, BLACK), ("C00000", BLACK), ("FFF2CC", "833C0B")])
    maybe_title(canvas, rng, "Draughts", "Checkers")
    maybe_grid(canvas, rng, (3, 1, side + 2, side))
    for cell in block(3, 1, side + 2, side):
        canvas.fills[cell] = dark if sum(cell) % 2 else light
        if sum(cell) % 2 and rng.random() < 0.55:
            canvas.values[cell] = men[cell[0] > side // 2 + 2]
            canvas.inks[cell] = WHITE


@no_maze
def battleships_of_two_players(canvas, rng):
    sea, (hit, miss) = rng.choice([None, "9BC2E6"]), rng.choice(["XO", "HM", "X·"])
    for left, heading in ((2, "My fleet"), (14, "Their fleet")):
        cells, fleet = block(3, left, 12, left + 9), set()
        canvas.write_rows((1, left), [[heading], range(1, 11)])
        canvas.write_rows((3, left - 1), "ABCDEFGHIJ")
        canvas.grid((3, left, 12, left + 9))
        canvas.fill(cells, sea)
        for row, length in zip(rng.sample(range(3, 13), 5), (5, 4, 3, 3, 2), strict=True):
            first = left + rng.randint(0, 10 - length)
            fleet.update(block(row, first, row, first + length - 1))
        canvas.fill(fleet if left == 2 else [], "7F7F7F")
        for cell in rng.sample(cells, rng.randint(10, 45)):
            canvas.values[cell] = hit if cell in fleet else miss
            canvas.fills[cell] = "FF0000" if cell in fleet else sea


@no_maze
def typed_battleships(canvas, rng):
    water, lettered = rng.choice(["~", ".", 0]), rng.random() < 0.5
    cells, upright = block(3, 1, 12, 10), rng.random() < 0.5
    maybe_title(canvas, rng, "Battleship")
    maybe_grid(canvas, rng, (3, 1, 12, 10))
    canvas.write(cells, water)
    for line, ship in zip(range(1, 11, 2), ["CCCCC", "BBBB", "RRR", "SSS", "DD"], strict=True):
        for along, letter in enumerate(ship, rng.randint(1, 11 - len(ship))):
            cell = (along + 2, line) if upright else (line + 2, along)
            canvas.values[cell] = letter if lettered else "S"
    for cell in rng.sample(cells, rng.randint(8, 25)):
        canvas.values[cell] = "o" if canvas.values[cell] == water else "X"


@no_maze
def ludo(canvas, rng):
    colors, word = ["FF0000", "00B050", "FFC000", "0070C0"], rng.choice(["Start", "→", None])
    quarter = [cell for cell in block(1, 1, 6, 6) if cell not in block(2, 2, 5, 5)]
    quarter += [(7, 2), *block(8, 2, 8, 7)]
    yard, entry = block(3, 3, 4, 4), [(7, 2)]
    canvas.grid((7, 1, 9, 15))
    canvas.grid((1, 7, 15, 9))
    for color in colors:
        canvas.fill(quarter, color)
        canvas.write(rng.sample(yard, rng.randint(1, 4)), "●")
        canvas.write(entry, word)
        quarter, yard, entry = ([(c, 16 - r) for r, c in part] for part in (quarter, yard, entry))
    canvas.box((1, 1, 15, 15), rng.choice([MEDIUM, THICK]))
    canvas.values[8, 8] = rng.choice(["HOME", "Goal", None])


@no_maze
def noughts_and_crosses_games(canvas, rng):
    pen, framed = rng.choice([THIN, MEDIUM, THICK]), rng.random() < 0.3
    maybe_title(canvas, rng, "Tic-tac-toe")
    for down, across in block(0, 0, rng.randint(0, 3), rng.randint(1, 4)):
        cells = block(3 + 4 * down, 1 + 4 * across, 5 + 4 * down, 3 + 4 * across)
        for cell in cells:
            for side in STEPS:
                if framed or step(cell, side) in cells:
                    canvas.line(cell, side, pen)
        for turn, cell in enumerate(rng.sample(cells, rng.randint(0, 9))):
            canvas.values[cell] = "XO"[turn % 2]


@no_maze
def slitherlink(canvas, rng):
    side, inside = rng.randint(6, 10), set()
    middle = side // 2 + 2
    for column in range(1, side + 1):
        top, bottom = rng.randint(3, middle), rng.randint(middle, side + 2)
        inside.update(block(top, column, bottom, column))
    maybe_title(canvas, rng, "Slitherlink", "Loop the loop")
    canvas.grid((3, 1, side + 2, side), (rng.choice(["hair", "dotted"]), "A6A6A6"))
    for cell in rng.sample(block(3, 1, side + 2, side), side * side // 2):
        canvas.values[cell] = sum((cell in inside) != (step(cell, s) in inside) for s in STEPS)
    if rng.random() < 0.7:
        canvas.outline(sorted(inside), rng.choice([THICK, ("medium", "0070C0")]))


@no_maze
def bingo_tickets(canvas, rng):
    blank, pen = rng.choice([None, "404040", *PASTELS]), rng.choice([THIN, MEDIUM])
    pitch = rng.choice([3, 4])
    maybe_title(canvas, rng, "Bingo night")
    for top in range(3, 3 + pitch * rng.randint(3, 6), pitch):
        canvas.grid((top, 1, top + 2, 9))
        canvas.box((top, 1, top + 2, 9), pen)
        canvas.fill(block(top, 1, top + 2, 9), blank)
        for row in range(3):
            for tens in rng.sample(range(9), 5):
                canvas.values[top + row, tens + 1] = 10 * tens + 3 * row + rng.randint(1, 3)
                canvas.fills[top + row, tens + 1] = None


@no_maze
def scrabble_game(canvas, rng):
    premiums = {(0, 0): "TW", (0, 7): "TW", (0, 3): "DL", (2, 6): "DL", (3, 7): "DL", (1, 5): "TL"}
    premiums |= {(n, n): "DW" for n in range(1, 5)} | {(5, 5): "TL", (6, 6): "DL"}
    colors = {"TW": "FF0000", "DW": "F4B6C2", "TL": "0070C0", "DL": "BDD7EE"}
    felt, labelled = rng.choice([None, "2E7D5B"]), rng.random() < 0.5
    canvas.grid((1, 1, 15, 15))
    for cell in block(1, 1, 15, 15):
        premium = premiums.get(tuple(sorted(min(n - 1, 15 - n) for n in cell)))
        canvas.values[cell] = premium if labelled else None
        canvas.fills[cell] = colors.get(premium, felt)
    across = [(8, 4, "PLANETS"), (12, 3, "HOUSE"), (4, 9, "AGILE")]
    down = [(8, 4, "PIANO"), (4, 10, "GAMES"), (4, 13, "ECHO")]
    words = [word for pair in zip(across, down, strict=True) for word in pair]
    for turn, (row, column, word) in enumerate(words[: rng.choice([2, 4, 5, 6])]):
        for n, letter in enumerate(word):
            cell = (row + n, column) if turn % 2 else (row, column + n)
            canvas.values[cell], canvas.fills[cell] = letter, "FFE699"


@no_maze
def connect_four(canvas, rng):
    pitch, typed = rng.choice([1, 2]), rng.choice([None, None, "RY", "XO"])
    maybe_title(canvas, rng, "Connect 4")
    canvas.fill(block(3, 1, 5 + 5 * pitch, 3 + 6 * pitch), "0050C8")
    for column in range(7):
        height = rng.randint(0, 5)
        for level in range(6):
            cell, player = (4 + pitch * (5 - level), 2 + pitch * column), rng.randrange(2)
            canvas.fills[cell] = WHITE
            canvas.outline([cell])
            if level < height and typed:
                canvas.values[cell] = typed[player]
            elif level < height:
                canvas.fills[cell] = ["FF0000", "FFFF00"][player]


@no_maze
def peg_solitaire(canvas, rng):
    arm, (peg, hole) = rng.choice([2, 3]), rng.choice(["●○", ("●", None), (1, 0), "X."])
    side = 2 * arm + 3
    cross = sorted({*block(arm + 3, 1, arm + 5, side), *block(3, arm + 1, side + 2, arm + 3)})
    maybe_title(canvas, rng, "Solitaire")
    canvas.fill(block(3, 1, side + 2, side), rng.choice([None, "833C0B", BLACK]))
    canvas.fill(cross, rng.choice([None, "FFF2CC"]))
    for cell in cross:
        canvas.box((*cell, *cell))
    canvas.write(cross, peg)
    canvas.write([(arm + 4, arm + 2), *rng.sample(cross, rng.randint(0, 14))], hole)
    canvas.outline(cross, MEDIUM)


@no_maze
def dots_and_boxes(canvas, rng):
    side, pen = rng.randint(5, 9), rng.choice([MEDIUM, THICK])
    players, colors = rng.choice(["AB", "JM", "KT"]), rng.sample(PASTELS, 2)
    cells = block(3, 1, side + 2, side)
    canvas.values[1, 1] = "Dots and boxes"
    canvas.grid((3, 1, side + 2, side), ("dotted", "BFBFBF"))
    for cell in rng.sample(cells, len(cells) // 3):
        canvas.line(cell, rng.choice(list(STEPS)), pen)
    for cell in rng.sample(cells, len(cells) // 3):
        canvas.outline([cell], pen)
        player = rng.randrange(2)
        canvas.values[cell], canvas.fills[cell] = players[player], colors[player]
    taken = list(canvas.values.values())
    canvas.table((3, side + 3), [("Player", "Boxes"), *((p, taken.count(p)) for p in players)])


@no_maze
def reversi(canvas, rng):
    discs, painted = rng.choice(["●○", "BW", (1, -1)]), rng.random() < 0.5
    maybe_title(canvas, rng, "Othello", "Black to play")
    canvas.grid((3, 1, 10, 8))
    canvas.fill(block(3, 1, 10, 8), "00803C")
    played = block(6, 4, 7, 5)
    for _ in range(rng.randint(30, 150)):
        near = step(rng.choice(played), rng.choice(list(STEPS)))
        if near in block(3, 1, 10, 8) and near not in played:
            played.append(near)
    for cell in played:
        if painted:
            canvas.fills[cell] = rng.choice([BLACK, WHITE])
        else:
            canvas.values[cell] = rng.choice(discs)
