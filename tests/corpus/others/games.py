"""Boards and puzzles that are not mazes."""

from ..canvas import BLACK, MEDIUM, THICK
from ..case import no_maze
from ..grid import around, block, grown, scatter


def board(canvas, side, corner=1):
    area = corner, corner, corner + side - 1, corner + side - 1
    canvas.grid(area)
    return block(*area)


@no_maze
def crossword(canvas, rng):
    side = rng.choice([9, 11, 13, 15])
    cells, latticed = board(canvas, side), rng.random() < 0.6
    black = {(r, c) for r, c in cells if latticed and r % 2 == c % 2 == 0}
    for r, c in rng.sample(cells, len(cells) // (22 if latticed else 11)):
        black |= {(r, c), (side + 1 - r, side + 1 - c)}
    canvas.fill(black, BLACK)
    white, number, solved = set(cells) - black, 0, rng.random() < 0.3
    for cell in sorted(white):
        above, after, below, before = (near in white for near in around(cell))
        if solved:
            canvas.values[cell] = rng.choice("AEIOSTRNLG")
        elif (below and not above) or (after and not before):
            number += 1
            canvas.values[cell] = number


@no_maze
def sudoku(canvas, rng):
    cells, shade = board(canvas, 9), rng.choice([None, "D9D9D9"])
    for r, c in block(0, 0, 2, 2):
        canvas.box((3 * r + 1, 3 * c + 1, 3 * r + 3, 3 * c + 3), THICK)
    for r, c in rng.sample(cells, 30):
        canvas.values[r, c], canvas.fills[r, c] = (3 * r + (r - 1) // 3 + c) % 9 + 1, shade


@no_maze
def caged_number_puzzle(canvas, rng):
    cells = board(canvas, rng.randint(6, 9))
    free = set(cells)
    for cell in cells:
        if cell not in free:
            continue
        cage = [cell]
        for _ in range(rng.randint(1, 4)):
            cage += [near for near in rng.sample(around(cage[-1]), 4) if near in free][:1]
        free -= set(cage)
        canvas.outline(cage, THICK)
        canvas.values[cell] = f"{rng.randint(3, 20)}+"


@no_maze
def chess_board(canvas, rng):
    cells, dark = block(1, 1, 8, 8), rng.choice([BLACK, "769656", "B58863"])
    canvas.fill([cell for cell in cells if sum(cell) % 2], dark)
    canvas.box((1, 1, 8, 8), MEDIUM)
    pieces = "♔♚♕♜♙♙♟♟♞♗"[: rng.choice([0, 2, 10])]
    canvas.values.update(zip(rng.sample(cells, len(pieces)), pieces, strict=True))


@no_maze
def snakes_and_ladders(canvas, rng):
    for row, column in board(canvas, 10):
        along = column if row % 2 == 0 else 11 - column
        canvas.values[row, column] = 10 * (10 - row) + along
        canvas.fills[row, column] = rng.choice(["FFE699", "BDD7EE", "F8CBAD"])
    canvas.values.update({(10, 1): "Start", (1, 1): "Finish"})


@no_maze
def battleships(canvas, rng):
    cells = board(canvas, 10, corner=2)
    canvas.write_rows((1, 2), ["ABCDEFGHIJ"])
    canvas.write_rows((2, 1), [[number] for number in range(1, 11)])
    for length in (5, 4, 3, 3, 2):
        row, first = rng.randint(2, 11), rng.randint(2, 12 - length)
        ship = block(row, first, row, first + length - 1)
        canvas.fill(rng.choice([ship, [cell[::-1] for cell in ship]]), "595959")
    canvas.values.update({cell: rng.choice("Xo") for cell in rng.sample(cells, rng.randint(0, 20))})


@no_maze
def nonogram(canvas, rng):
    side = rng.choice([10, 15])
    canvas.fill([cell for cell in board(canvas, side, corner=4) if rng.random() < 0.55], BLACK)
    for line in range(4, side + 4):
        for place in range(rng.randint(1, 3), 4):
            canvas.values[line, place] = rng.randint(1, 5)
            canvas.values[place, line] = rng.randint(1, 5)


@no_maze
def kakuro(canvas, rng):
    for cell in board(canvas, rng.randint(8, 12)):
        if 1 in cell or rng.random() < 0.25:
            canvas.fills[cell] = "404040"
            canvas.values[cell] = f"{rng.randint(3, 30)}\\{rng.randint(3, 30)}"


@no_maze
def word_search(canvas, rng):
    side = rng.randint(10, 16)
    for cell in block(1, 1, side, side):
        canvas.values[cell] = rng.choice("ABCDEEFGHIKLMNOPRSSTUWX")
    canvas.box((1, 1, side, side), MEDIUM)
    for row in rng.sample(range(1, side), rng.randint(0, 5)):
        left = rng.randint(1, side - 4)
        canvas.fill(block(row, left, row, left + 4), "FFFF00")


@no_maze
def minesweeper(canvas, rng):
    cells = board(canvas, rng.randint(9, 16))
    mines, shade = set(rng.sample(cells, len(cells) // 7)), rng.choice([None, "BFBFBF"])
    for cell in cells:
        canvas.values[cell] = len(mines.intersection(block(*grown((*cell, *cell))))) or None
    canvas.write(mines, rng.choice(["*", "💣", "X"]))
    canvas.fill(mines, shade)


@no_maze
def go_board(canvas, rng):
    cells, stones = board(canvas, rng.choice([9, 13, 19])), rng.choice(["●○", "XO"])
    canvas.fill(cells, rng.choice([None, "E6B85C"]))
    canvas.values.update({cell: rng.choice(stones) for cell in rng.sample(cells, len(cells) // 3)})


@no_maze
def falling_blocks(canvas, rng):
    canvas.fill(block(1, 1, 21, 12), "595959")
    canvas.fill(block(1, 2, 20, 11), None)
    for cell in block(rng.randint(9, 15), 2, 20, 11):
        if rng.random() < 0.75:
            canvas.fills[cell] = rng.choice(["FF0000", "00B0F0", "FFC000", "7030A0"])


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
def five_in_a_row(canvas, rng):
    canvas.grid((1, 1, 15, 15))
    for cell in scatter(rng, (3, 3, 13, 13), 0.6):
        canvas.values[cell] = rng.choice("XO")


@no_maze
def criss_cross_word_puzzle(canvas, rng):
    for line in range(1, 14, 2):
        first, last = rng.randint(1, 5), rng.randint(8, 13)
        for cell in block(line, first, line, last) + block(first, line, last, line):
            canvas.box((*cell, *cell))


@no_maze
def race_track_game(canvas, rng):
    bottom, right = rng.randint(8, 11), rng.randint(9, 14)
    track = [c for c in block(1, 1, bottom, right) if c[0] in (1, bottom) or c[1] in (1, right)]
    for cell in track:
        canvas.box((*cell, *cell), text=rng.choice(["Chance", "Tax", "Pay 50", "Park", "Rail"]))
    canvas.values[bottom, right] = "GO"
