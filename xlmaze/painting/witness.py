"""A small number for what a cell shows, by which its row and column are known after an edit.

The numbers are stored in undo records, so they never change: see docs/undo-record.md.
"""

from zlib import crc32

import numpy as np

from xlmaze.model.arrays import Ints, Mask
from xlmaze.model.colors import WHITE
from xlmaze.model.sides import SIDES
from xlmaze.model.snapshot import Look, Snapshot

LINE_BITS, TEXT_BITS, FILL_BITS = 0x000F, 0x03F0, 0xFC00
_TEXT_SHIFT, _FILL_SHIFT, _LARGEST_DIGEST = 4, 10, 63


def of_cells(snapshot: Snapshot, keys: Ints) -> Ints:
    """The witness of each cell, in the shape of `keys`. A plain, empty cell's is 0."""
    looks, look_of = np.unique(snapshot.looks_at(keys.ravel()), return_inverse=True)
    values, value_of = np.unique(snapshot.values_at(keys.ravel()), return_inverse=True)
    by_look = [_of_look(snapshot.looks[look]) for look in looks.tolist()]
    by_value = [_digest(snapshot.values[value], "") << _TEXT_SHIFT for value in values.tolist()]
    codes = np.array(by_look, np.uint16)[look_of] | np.array(by_value, np.uint16)[value_of]
    witnesses: Ints = codes.reshape(keys.shape)
    return witnesses


def agree(before: Ints, now: Ints, is_painted: Mask) -> Mask:
    """Whether cells show what they did, but for the fill of those that are painted now."""
    compared = np.where(is_painted, LINE_BITS | TEXT_BITS, 0xFFFF).astype(np.uint16)
    agreeing: Mask = (before ^ now) & compared == 0
    return agreeing


def has_fill(witnesses: Ints, color: str) -> Mask:
    has_it: Mask = witnesses >> _FILL_SHIFT == _digest(color, WHITE)
    return has_it


def _of_look(look: Look) -> int:
    lines = sum(side for side, line in zip(SIDES, look.lines, strict=True) if line)
    return lines | _digest(look.fill.color, WHITE) << _FILL_SHIFT


def _digest(text: str, plain: str) -> int:
    return 0 if text == plain else 1 + crc32(text.encode(errors="replace")) % _LARGEST_DIGEST
