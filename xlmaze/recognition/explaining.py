"""Says why a region was read as it was."""

from collections.abc import Iterator, Sequence

from xlmaze.recognition import features
from xlmaze.recognition.reading import Reading

MOST_RIVALS, MOST_MARKS = 4, 6
# A feature that adds less than this to a score is not worth a line.
NEGLIGIBLE = 0.05


def lack(reading: Reading) -> str:
    """What most keeps it from being a maze."""
    parts = features.parts(reading.measures)
    del parts["rarity"]
    worst = min(parts, key=parts.__getitem__)
    fault = features.FEATURES[worst].sentence if parts[worst] < 0 else "it has too few turnings"
    return f"{reading.area} comes closest, with {reading.walls.description} as walls, but {fault}."


def contest(best: Reading, rivals: Sequence[Reading], verdict: str) -> Iterator[str]:
    yield f"{best.area}: {verdict}"
    for reading in (best, *rivals[:MOST_RIVALS]):
        walls = f"{reading.walls.description} as walls in {reading.area}"
        yield f"  {'best' if reading is best else 'also'} {reading.score:+.1f}: {walls}"
        yield from (f"      {line}" for line in _evidence(reading))
    if len(rivals) > MOST_RIVALS:
        yield f"  and {len(rivals) - MOST_RIVALS} more that score lower"


def _evidence(reading: Reading) -> Iterator[str]:
    for role in reading.walls.roles:
        yield f"{'wall ' if role.is_wall else 'floor'} {role.kind}: {role.why}"
    chosen = {reading.ends.start: "start"} | {end: "goal " for end in [reading.ends.goal] if end}
    for end in dict.fromkeys([*chosen, *reading.candidates[:MOST_MARKS]]):
        whys = ", ".join(mark.why for mark in end.marks) or end.why
        cell = reading.area.cell(end.cells[0])
        yield f"{chosen.get(end, 'mark ')} {cell}: {whys} (weighs {end.weight:g})"
    for name, part in sorted(features.parts(reading.measures).items(), key=lambda item: -item[1]):
        if abs(part) >= NEGLIGIBLE:
            yield f"{part:+5.1f} {features.FEATURES[name].sentence}"
