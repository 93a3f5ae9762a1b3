"""Pictures made of cells."""

from ..canvas import BLACK, MEDIUM
from ..case import no_maze
from ..grid import block, grown, scatter

# Five columns by seven rows; each number is a row of bits.
GLYPHS = [
    (14, 17, 17, 31, 17, 17, 17), (30, 17, 17, 30, 17, 17, 30), (31, 16, 16, 30, 16, 16, 31),
    (15, 16, 16, 14, 1, 1, 30), (17, 17, 17, 31, 17, 17, 17), (14, 17, 16, 23, 17, 17, 14),
    (17, 27, 21, 21, 17, 17, 17), (31, 1, 2, 4, 8, 16, 31), (31, 4, 4, 4, 4, 4, 4),
]  # fmt: skip


@no_maze
def pixel_art(canvas, rng):
    half, sky = rng.randint(4, 9), rng.choice([None, None, "9BC2E6"])
    colors = rng.sample([BLACK, "FF0000", "00B050", "FFC000", "0070C0"], rng.randint(1, 3))
    for row, column in block(1, 1, 2 * half, half):
        inked = rng.random() < 0.2 + 0.6 * column / half - 0.3 * abs(row / half - 1)
        mirrored = [(row, column), (row, 2 * half + 1 - column)]
        canvas.fill(mirrored, rng.choice(colors) if inked else sky)


@no_maze
def smiley(canvas, rng):
    radius = rng.randint(6, 11)
    for r, c in block(-radius, -radius, radius, radius):
        far = (r * r + c * c) ** 0.5
        eye = r == -radius // 3 and abs(c) == radius // 3
        mouth = r > 1 and abs(far - radius * 0.6) < 0.6
        if far <= radius:
            inked = far > radius - 1.2 or eye or mouth
            canvas.fills[r + radius + 1, c + radius + 1] = BLACK if inked else "FFC000"


@no_maze
def qr_code(canvas, rng):
    side = rng.choice([21, 25, 29])
    canvas.fill([cell for cell in block(1, 1, side, side) if rng.random() < 0.5], BLACK)
    for middle in ((4, 4), (4, side - 3), (side - 3, 4)):
        for reach, color in ((4, None), (3, BLACK), (2, None), (1, BLACK)):
            canvas.fill(block(*grown((*middle, *middle), reach)), color)


@no_maze
def bitmap_font(canvas, rng):
    ink, paper = rng.choice([(1, 0), (1, None), ("#", "."), (None, None)])
    shade = BLACK if ink is None else rng.choice([None, BLACK])
    for line, place in block(0, 0, rng.randint(0, 3), rng.randint(2, 6)):
        glyph = rng.choice(GLYPHS)
        for row, column in block(0, 0, 7, 5):
            inked = row < 7 and column < 5 and glyph[row] & 16 >> column
            cell = 8 * line + row + 1, 6 * place + column + 1
            canvas.values[cell] = ink if inked else paper
            canvas.fills[cell] = shade if inked else None


@no_maze
def knitting_chart(canvas, rng):
    repeat, typed = rng.choice([4, 6, 8]), rng.random() < 0.5
    motif = {cell for cell in block(0, 0, repeat - 1, repeat // 2) if rng.random() < 0.45}
    area = 1, 1, 3 * repeat, 4 * repeat
    canvas.grid(area)
    stitches = [
        (r, c) for r, c in block(*area) if (r % repeat, min(c % repeat, -c % repeat)) in motif
    ]
    if typed:
        canvas.write(stitches, rng.choice("●X-"))
    else:
        canvas.fill(stitches, "C00000")


@no_maze
def game_of_life(canvas, rng):
    area = 1, 1, rng.randint(15, 25), rng.randint(15, 25)
    cells = block(*area)
    alive = {cell for cell in cells if rng.random() < 0.35}
    for _ in range(3):
        crowd = {cell: len(alive.intersection(block(*grown((*cell, *cell))))) for cell in cells}
        alive = {cell for cell in cells if crowd[cell] == 3 or (crowd[cell] == 4 and cell in alive)}
    canvas.values.update({cell: int(cell in alive) for cell in cells})
    canvas.fill(alive, rng.choice([None, BLACK]))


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
def barcode(canvas, rng):
    for column in range(1, 41):
        if rng.random() < 0.5:
            canvas.fill(block(1, column, rng.choice([8, 8, 9]), column), BLACK)
    canvas.write_rows((10, 5), [rng.choices(range(10), k=13)])


@no_maze
def punched_tape(canvas, rng):
    canvas.box((1, 1, 24, 9), MEDIUM)
    canvas.write(scatter(rng, (1, 1, 24, 9), 0.5), "●")
    canvas.write(block(1, 4, 24, 4), "·")


@no_maze
def nested_squares(canvas, rng):
    side = rng.choice([13, 17, 21])
    for row, column in block(0, 0, side - 1, side - 1):
        if min(row, column, side - 1 - row, side - 1 - column) % 2 == 0:
            canvas.fills[row + 1, column + 1] = BLACK


@no_maze
def skyline(canvas, rng):
    for left in range(1, 30, 6):
        top = rng.choice([1, 3, 5, 7])
        canvas.fill(block(top, left, 15, left + 4), "404040")
        windows = block(top + 1, left + 1, 14, left + 3)
        canvas.fill([(r, c) for r, c in windows if r % 2 == c % 2 == 0], "FFFF00")


@no_maze
def wafer_map(canvas, rng):
    for row, column in block(1, 1, 17, 17):
        if (row - 9) ** 2 + (column - 9) ** 2 < 70:
            failed = rng.random() < 0.2
            canvas.values[row, column] = int(failed)
            canvas.fills[row, column] = "FF0000" if failed else "92D050"
