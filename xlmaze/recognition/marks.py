"""The cells that options, defined names and labels mark as the ends of a maze."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from xlmaze.model.address import Area, Cell
from xlmaze.model.arrays import distinct
from xlmaze.model.sides import MOVES, RIGHT
from xlmaze.recognition import symbols
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.materials import most_marks
from xlmaze.recognition.scene import Scene
from xlmaze.recognition.symbols import Label

Role = Literal["start", "goal"]
_LABELS = {"start": (Label.START, Label.WEAK_START), "goal": (Label.GOAL, Label.WEAK_GOAL)}
# How surely a mark means a maze: S and G do, Start and End may, In and Out hardly.
PLAIN, FAIR, WEAK = 2, 1, 0
_PLAIN_LABELS = {"s", "g"}
_LARGEST_NAMED_END = 64
_ALPHABET = 6


class Mark(NamedTuple):
    cells: list[Cell]
    source: Literal["option", "name", "label"]
    why: str
    force: int = PLAIN


def of_both_ends(scene: Scene, area: Area, hints: Hints) -> tuple[list[Mark], list[Mark]]:
    """To start from the cell that is marked as the goal is to go the other way."""

    def marked(role: Role, given: Hints = hints) -> list[Mark]:
        return list(_candidates(scene, area, given, role))

    starts, goals = marked("start"), marked("goal")
    if len(hints.ends) == 1 and starts and goals and starts[0].cells == goals[0].cells:
        return (
            (starts, marked("start", Hints())) if hints.start else (marked("goal", Hints()), goals)
        )
    return starts, goals


def _candidates(scene: Scene, area: Area, hints: Hints, role: Role) -> Iterator[Mark]:
    """What might mark this end of a maze in `area`, the most binding first."""
    given = [hints.start] if role == "start" and hints.start else []
    if role == "goal":
        given = list(hints.goals)
    if given:
        yield Mark(given, "option", "given")
        return
    for name, (_, target) in scene.tables.snapshot.names.items():
        is_end = len(name) > 1 and symbols.label(symbols.symbol(name)) in _LABELS[role]
        if is_end and target and target.size <= _LARGEST_NAMED_END and target & area.grown(1):
            cells = list(map(target.cell, range(target.size)))
            yield Mark(cells, "name", f"named {name.title()}", FAIR)
    texts = scene.tables.texts
    near = [(cell, symbol) for cell, symbol in scene.labelled if area.adjoins(cell)]
    counts = Counter(symbol for _, symbol in near)
    near = [pair for pair in near if counts[pair[1]] <= most_marks(area)]
    if near and _is_lettered(scene, area):
        near = [(cell, s) for cell, s in near if texts[s] in _PLAIN_LABELS or len(texts[s]) > 1]
    for inside in (True, False):
        for label, force in zip(_LABELS[role], (FAIR, WEAK), strict=True):
            found = {
                cell: symbol
                for cell, symbol in near
                if scene.tables.labels[symbol] == label
                and area.holds(cell) == inside
                and (inside or not _is_legend(scene, area, cell))
            }
            if found:
                spelt = " or ".join(sorted(map(scene.tables.spelling, set(found.values()))))
                plain = {texts[symbol] for symbol in found.values()} <= _PLAIN_LABELS
                yield Mark(list(found), "label", f"labelled {spelt}", PLAIN if plain else force)


def _is_lettered(scene: Scene, area: Area) -> bool:
    """Among waypoints A, B, C and D, an E is only the next letter."""
    present = distinct(scene.cut(scene.symbols, area))
    return bool(np.count_nonzero(scene.tables.letters[present]) >= _ALPHABET)


def _is_legend(scene: Scene, area: Area, cell: Cell) -> bool:
    """A letter that the cell beside it explains, as in "S | start", or one of a ruler's."""
    texts = scene.tables.texts
    own = texts[scene.at(scene.symbols, cell)]
    for side, (down, across) in MOVES.items():
        beside = Cell(cell.row + down, cell.column + across)
        if len(own) == 1 and scene.area.holds(beside) and not area.holds(beside):
            other = scene.at(scene.symbols, beside)
            explains = side == RIGHT and (len(texts[other]) > 2 or texts[other] in ("=", ":"))
            if explains or scene.tables.letters[other]:
                return True
    return False
