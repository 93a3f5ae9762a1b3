"""Mazes under conditional formats."""

from openpyxl.formatting.rule import CellIsRule, ColorScaleRule, FormulaRule, Rule
from openpyxl.styles.differential import DifferentialStyle

from .. import ends
from ..canvas import BLACK, THIN, WHITE, Canvas, border_of, solid
from ..case import family
from ..drawing import draw
from ..ends import holed
from ..grid import STEPS, address, grown, side_towards, step


def fill_if_equal(maze, value, color):
    operand = f'"{value}"' if isinstance(value, str) else str(value)
    maze.canvas.rules.append((maze.area, CellIsRule("equal", [operand], fill=solid(color))))


def fill_if(maze, formula, color):
    """`{}` in the formula stands for the cell."""
    rule = FormulaRule([formula.format(address(maze.area[:2]))], fill=solid(color))
    maze.canvas.rules.append((maze.area, rule))


def unseen(canvas, rng, style):
    """A maze that is not on the sheet until a rule draws it."""
    maze = draw(Canvas(), rng, style)
    maze.canvas = canvas
    return maze


@family("values")
def coloured_by_value_rules(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=rng.choice([(1, 0), (0, 1), ("#", "."), (255, 0)]))
    fill_if_equal(maze, maze.look[0], rng.choice([BLACK, "7030A0", "1F4E78"]))
    if rng.random() < 0.5:
        fill_if_equal(maze, maze.look[1], rng.choice([WHITE, "C6EFCE"]))
    return maze


@family("values")
def coloured_by_a_text_rule(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, look=("wall", None)))
    canvas.values.update({cell: f"wall {rng.randint(1, 40)}" for cell in maze.walls})
    formula = f'NOT(ISERROR(SEARCH("wall",{address(maze.area[:2])})))'
    look = DifferentialStyle(fill=solid(BLACK))
    rule = Rule("containsText", operator="containsText", text="wall", dxf=look, formula=[formula])
    canvas.rules.append((maze.area, rule))
    return maze


@family("values")
def blanks_darkened_by_a_rule(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style, look=(None, 1)))
    formula = f"LEN(TRIM({address(maze.area[:2])}))=0"
    rule = Rule("containsBlanks", dxf=DifferentialStyle(fill=solid(BLACK)), formula=[formula])
    canvas.rules.append((maze.area, rule))
    return maze


@family("values")
def under_a_colour_scale(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=rng.choice([(1, 0), (9, 1)]))
    low, high = rng.choice([(WHITE, BLACK), ("FCFCFF", "63BE7B"), ("FFEF9C", "F8696B")])
    rule = ColorScaleRule("min", None, "FF" + low, end_type="max", end_color="FF" + high)
    canvas.rules.append((maze.area, rule))
    return maze


@family("values")
def walls_above_a_threshold(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, look=(1, 0)))
    for cell in maze.cells:
        canvas.values[cell] = rng.randint(0, 49) if cell in maze.moves else rng.randint(51, 99)
    canvas.rules.append((maze.area, CellIsRule("greaterThan", ["50"], fill=solid(BLACK))))
    return maze


@family("values")
def odd_numbers_are_walls(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, look=(1, 0)))
    for cell in maze.cells:
        canvas.values[cell] += 2 * rng.randint(1, 40)
    fill_if(maze, rng.choice(["MOD({},2)=1", "ISODD({})"]), "404040")
    return maze


@family("borders")
def lines_drawn_from_letters(canvas, rng, style):
    maze = ends.corners(unseen(canvas, rng, style))
    for cell, moves in maze.moves.items():
        shut = [side[0].upper() for side in STEPS if step(cell, side) not in moves]
        canvas.values[cell], canvas.inks[cell] = "".join(shut) or None, WHITE
    for side in STEPS:
        formula = f'ISNUMBER(FIND("{side[0].upper()}",{address(maze.area[:2])}))'
        canvas.rules.append((maze.area, FormulaRule([formula], border=border_of({side: THIN}))))
    return maze


@family("borders")
def lines_drawn_from_bits(canvas, rng, style):
    maze = ends.gaps(unseen(canvas, rng, style))
    bits = dict(zip(STEPS, (1, 2, 4, 8), strict=True))
    for cell in maze.cells:
        shut = [side for side in STEPS if step(cell, side) not in maze.moves[cell]]
        canvas.values[cell] = sum(bits[side] for side in shut)
    test = rng.choice(["MOD(INT({}/{}),2)=1", "_xlfn.BITAND({},{})>0"])
    for side, bit in bits.items():
        formula = test.format(address(maze.area[:2]), bit)
        canvas.rules.append((maze.area, FormulaRule([formula], border=border_of({side: THIN}))))
    return maze


@family("borders")
def a_door_worked_by_a_rule(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, loops=0.3)
    route = maze.route()
    cell, near = route[len(route) // 2 - 1 :][:2]
    canvas.values[1, 1] = rng.choice(["shut", "shut", "open"])
    rule = FormulaRule(['$A$1="shut"'], border=border_of({side_towards(cell, near): THIN}))
    canvas.rules.append(((*cell, *cell), rule))
    if canvas.values[1, 1] == "shut":
        maze.part(cell, near)
    return maze


@family("values")
def old_fills_hidden_by_rules(canvas, rng, style):
    size = rng.randint(5, 10), rng.randint(5, 10)
    maze = ends.usual(canvas, rng, style, size=size, look=(0, 1))
    old = draw(Canvas(), rng, "fills", size=size, at=maze.area[:2])
    canvas.fill([cell for cell in old.walls if canvas.values[cell] in (0, 1)], BLACK)
    fill_if_equal(maze, 0, "7030A0")
    fill_if_equal(maze, 1, WHITE)
    return maze


@family("values")
def the_first_rule_wins(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, look=(1, 0)))
    fill_if_equal(maze, 1, BLACK)
    fill_if(maze, "{}>=0", "FFF2CC")
    return maze


@family("borders", "values")
def banded_by_a_rule(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    formula = rng.choice(["MOD(ROW(),2)=0", "MOD(ROW()+COLUMN(),2)=0", "ISEVEN(COLUMN())"])
    area = grown(maze.area, rng.choice([0, 10]))
    canvas.rules.append((area, FormulaRule([formula], fill=solid("EEEEEE"))))
    return maze


@family()
def ends_coloured_by_rules(canvas, rng, style):
    maze = ends.label(ends.inside(draw(canvas, rng, style)), ("S", "G"))
    fill_if_equal(maze, "S", "00B050")
    fill_if_equal(maze, "G", "FF0000")
    return maze


@family("borders")
def chequered_by_a_rule(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    fill_if(maze, "MOD(ROW()+COLUMN(),2)=0", "DDEBF7")
    return maze


@family("values")
def two_wall_codes_under_one_rule(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, look=(1, 0)))
    canvas.write(maze.tempting_walls(2), 7)
    fill_if(maze, "OR({0}=1,{0}=7)", BLACK)
    return maze


@family("fills")
def a_rule_completes_painted_walls(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=(BLACK, None))
    doors = maze.tempting_walls(4)
    canvas.fill(doors, None)
    canvas.write(doors, "d")
    fill_if_equal(maze, "d", BLACK)
    return maze


@family("values")
def rule_coloured_codes_beat_holes(canvas, rng, style):
    maze = ends.label(holed(canvas, rng, style, look=(1, 0)), (8, 5))
    for value, color in ((1, BLACK), (8, "00B050"), (5, "FF0000")):
        fill_if_equal(maze, value, color)
    return maze


@family("borders")
def a_rule_highlights_the_trail(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    canvas.write(maze.trail(), 1)
    fill_if_equal(maze, 1, "FFC000")
    return maze
