"""Scores the lines that a sheet has now against those of a record, along one axis."""

from dataclasses import dataclass, field

import numpy as np

from xlmaze.model.arrays import Floats, Ints, Mask, padded
from xlmaze.painting import witness
from xlmaze.painting.line_up import FOREIGN, LineUp, line_up

# What one cell adds to a line's score: paint where paint was, none there, and the same witness.
PAINT_FOUND, PAINT_MISSING, WITNESS_AGREES = 4, -3, 2
# An inserted line has the formats of the one before it. This is for each cell that has not.
UNLIKE_A_COPY = -2
# A line that is blank, or within one cell of a copy, may well be inserted. It gains nothing by
# its witnesses, and loses this for each cell by which an old line fits it less than the best.
STRICT_WITNESS = 11


@dataclass(frozen=True, eq=False)
class Cells:
    """A grid of cells, either as recorded or as they are now."""

    painted: Mask
    witnesses: Ints | None

    def turned(self) -> "Cells":
        return Cells(self.painted.T, None if self.witnesses is None else self.witnesses.T)


@dataclass(frozen=True, eq=False)
class Axis:
    """Lines up rows; given the cells turned over, columns."""

    now: Cells
    then: Cells
    crossing_sides: int
    """The borders that an inserted line carries on, where both its neighbours have them."""
    _fitted: dict[bytes, LineUp] = field(default_factory=dict)

    def fit(self, across: Ints) -> LineUp:
        """`across` gives the sources of the other axis."""
        if (key := across.tobytes()) not in self._fitted:
            kept = np.flatnonzero(across != FOREIGN)
            paint = self._paint_scores(kept, across[kept])
            unlike = self._unlike_a_copy(kept)
            as_same = paint + self._witness_scores(kept, across[kept], unlike <= 1)
            self._fitted[key] = line_up(as_same, paint + UNLIKE_A_COPY * unlike)
        return self._fitted[key]

    def _paint_scores(self, new: Ints, old: Ints) -> Floats:
        gains = np.where(self.now.painted[:, new], PAINT_FOUND, PAINT_MISSING).astype(np.float32)
        scores: Floats = (gains @ self.then.painted[:, old].T.astype(np.float32)).astype(float)
        return scores

    def _witness_scores(self, new: Ints, old: Ints, may_be_copy: Mask) -> Floats | float:
        if self.then.witnesses is None or self.now.witnesses is None:
            return 0
        before, now = self.then.witnesses[:, old], self.now.witnesses[:, None, new]
        agreeing = witness.agree(before, now, self.now.painted[:, None, new]).sum(axis=2)
        usual = WITNESS_AGREES * (agreeing - agreeing.mean(axis=1, keepdims=True))
        strict = STRICT_WITNESS * (agreeing - agreeing.max(axis=1, keepdims=True))
        is_blank = ~now.any(axis=2)
        scores: Floats = np.where(may_be_copy | is_blank, strict, usual)
        return scores

    def _unlike_a_copy(self, new: Ints) -> Ints:
        """For each line, how many cells are not what an inserted line would have."""
        assert self.now.witnesses is not None
        lines = padded(self.now.witnesses[:, new])[:, 1:-1]
        above, own, below = lines[:-2], lines[1:-1], lines[2:]
        other_fill = (above ^ own) & witness.FILL_BITS
        missing_line = above & below & ~own & self.crossing_sides
        text = own & witness.TEXT_BITS
        counts: Ints = np.count_nonzero(other_fill | missing_line | text, axis=1, keepdims=True)
        return counts
