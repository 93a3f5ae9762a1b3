"""Finds the tags, attributes and texts in a chunk of well-formed XML, all at once.

Every step works on arrays of byte offsets, so no Python object is made per cell.
"""

import re
from string import ascii_letters
from typing import NamedTuple

import numpy as np

from xlmaze.errors import DamagedError
from xlmaze.model.arrays import Ints, Mask

CODE_BYTES = 7
"""Texts up to this long fit a positive 64-bit number, so arrays can compare them."""
_SPACE_BYTES = b" \t\r\n"
_NOT_ELEMENTS = re.compile(rb"<!--.*?-->|<!\[CDATA\[.*?]]>|<\?.*?\?>", re.DOTALL)
_LONGEST_REFERENCE = 16
_MOST_SINGLE_STEPS = 24


def _byte_set(members: bytes) -> Mask:
    table = np.zeros(256, bool)
    table[list(members)] = True
    return table


_SPACE = _byte_set(_SPACE_BYTES)
_NAME = ~_byte_set(_SPACE_BYTES + b"/>:=")
_TAG_END = _byte_set(b"/>")
_DIGIT = _byte_set(b"0123456789")
_LETTER = _byte_set(ascii_letters.encode())
_STRAY = ~(_DIGIT | _LETTER | _byte_set(_SPACE_BYTES + b"$\"'"))
# By byte: what to multiply the number so far by, and what to add. Other bytes change nothing.
_ROW_TIMES = np.where(_DIGIT, 10, 1)
_ROW_PLUS = np.where(_DIGIT, np.arange(256) - ord("0"), 0)
_COLUMN_TIMES = np.where(_LETTER, 26, 1)
_COLUMN_PLUS = np.where(_LETTER, np.arange(256) % 32, 0)  # "A" and "a" both give 1
_KEEP_BYTES = np.array([256**count - 1 for count in range(CODE_BYTES + 1)], np.int64)


def text_code(text: bytes) -> int:
    """Up to seven bytes as one number, as `Chunk.text_codes` gives them."""
    return int.from_bytes(text[:CODE_BYTES], "little")


def elements_only(data: bytes) -> bytes:
    """The same length, with comments, CDATA and instructions blanked: each `<` opens a tag."""
    declaration = data.find(b"?>", 0, 200) + 2
    if b"!" not in data and data.find(b"?", declaration) < 0:
        return data
    return _NOT_ELEMENTS.sub(lambda match: b" " * len(match[0]), data)


class Spans(NamedTuple):
    starts: Ints
    ends: Ints

    def pick(self, which: Ints | Mask) -> "Spans":
        return Spans(self.starts[which], self.ends[which])


class StartTags(NamedTuple):
    ends: Ints
    """The offset of each one's `>` or `/>`."""
    empty: Mask
    values: dict[str, Spans]
    """Each one-letter attribute that was asked for; (0, 0) where a tag lacks it."""


class Chunk:
    """XML from one tag up to another. Offsets count from its beginning."""

    def __init__(self, data: bytes) -> None:
        # The padding stops every scan, and lets eight bytes be read from any offset.
        self.data = data + b"<>>>>>>>>"
        self.bytes = np.frombuffer(self.data, np.uint8)
        self._eight_bytes = np.ndarray((len(data) + 2,), "<i8", self.data, strides=(1,))
        self.tag_starts = np.flatnonzero(self.bytes == ord("<"))
        self._quotes = np.flatnonzero((self.bytes == ord('"')) | (self.bytes == ord("'")))
        starts = self.tag_starts[:-1] + 1
        self._name_ends = self._skip(starts, _NAME)
        prefixed = np.flatnonzero(self.bytes.take(self._name_ends) == ord(":"))
        starts[prefixed] = self._name_ends[prefixed] + 1
        self._name_ends[prefixed] = self._skip(starts[prefixed], _NAME)
        self.names = self.text_codes(Spans(starts, self._name_ends))
        """Each tag's name without its prefix; 0 for an end tag."""

    def text_codes(self, spans: Spans) -> Ints:
        """The first seven bytes of each span, as one number."""
        lengths = spans.ends - spans.starts
        codes: Ints = self._eight_bytes[spans.starts] & _KEEP_BYTES.take(lengths, mode="clip")
        return codes

    def _skip(self, offsets: Ints, over: Mask) -> Ints:
        """Each offset, moved on to the first byte that is not in the set `over`."""
        offsets = offsets.copy()
        moving = np.flatnonzero(over.take(self.bytes.take(offsets)))
        for _ in range(_MOST_SINGLE_STEPS):
            if not len(moving):
                return offsets
            moved = offsets.take(moving) + 1
            offsets[moving] = moved
            moving = moving[over.take(self.bytes.take(moved))]
        stops = np.flatnonzero(~over.take(self.bytes))  # long runs jump to their ends
        offsets[moving] = stops[np.searchsorted(stops, offsets[moving])]
        return offsets

    def start_tags(self, tags: Ints, wanted: str = "") -> StartTags:
        """Walk the attributes of all `tags` side by side: the first of each, then the second..."""
        values = {name: Spans(*np.zeros((2, len(tags)), np.int64)) for name in wanted}
        ends = np.empty(len(tags), np.int64)
        walking = np.arange(len(tags))  # the tags that may have more attributes
        quote = None  # for each of them, the index of its next quote
        at = self._name_ends.take(tags)
        while True:
            at = self._skip(at, _SPACE)
            ends[walking] = at
            letters = self.bytes.take(at)
            more = np.flatnonzero(~_TAG_END.take(letters))
            if not len(more):
                return StartTags(ends, self.bytes.take(ends) == ord("/"), values)
            walking, at, letters = walking.take(more), at.take(more), letters.take(more)
            quote = np.searchsorted(self._quotes, at) if quote is None else quote.take(more)
            opening, closing = self._quoted(quote)
            letters[_NAME.take(self.bytes.take(at + 1))] = 0  # a longer name
            for name, spans in values.items():
                named = np.flatnonzero(letters == ord(name))
                owners = walking.take(named)
                spans.starts[owners] = opening.take(named) + 1
                spans.ends[owners] = closing.take(named)
            at = closing + 1

    def _quoted(self, quote: Ints) -> tuple[Ints, Ints]:
        """The offsets of these opening quotes and their partners. Moves `quote` past both."""
        opening, closing = self._quotes.take(quote), self._quotes.take(quote + 1)
        quote += 2
        # A value in one kind of quotes may hold the other kind.
        for mixed in np.flatnonzero(self.bytes.take(opening) != self.bytes.take(closing)):
            closing[mixed] = self.data.index(self.data[opening[mixed]], opening[mixed] + 1)
            quote[mixed] = np.searchsorted(self._quotes, closing[mixed]) + 1
        return opening, closing

    def texts(self, tags: Ints) -> Spans:
        """What stands between each of `tags` and the next tag."""
        start_tags = self.start_tags(tags)
        return Spans(
            start_tags.ends + 1,
            np.where(start_tags.empty, start_tags.ends + 1, self.tag_starts[tags + 1]),
        )

    def references(self, spans: Spans) -> tuple[Ints, Ints]:
        """The digits of each span as a number, and its letters as a column; 0 for none."""
        numbers, columns = np.zeros((2, len(spans.starts)), np.int64)
        given = np.flatnonzero(spans.ends > spans.starts)
        at, ends = spans.pick(given)
        longest = int((ends - at).max(initial=0))
        number, column = np.zeros((2, len(given)), np.int64)
        for _ in range(min(longest, _LONGEST_REFERENCE)):
            byte = self.bytes.take(at).astype(np.intp)  # past its end, a span gives its quote
            if longest > _LONGEST_REFERENCE or _STRAY.take(byte).any():
                raise DamagedError("a cell's address or format is not valid")
            number = number * _ROW_TIMES.take(byte) + _ROW_PLUS.take(byte)
            column = column * _COLUMN_TIMES.take(byte) + _COLUMN_PLUS.take(byte)
            at = np.minimum(at + 1, ends)
        numbers[given], columns[given] = number, column
        return numbers, columns
