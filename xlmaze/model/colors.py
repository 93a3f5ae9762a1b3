"""Colours as six hex digits, RRGGBB."""

import re
from functools import lru_cache

from xlmaze.errors import OptionError

WHITE, BLACK, YELLOW = "FFFFFF", "000000", "FFFF00"
NAMED = {
    "yellow": YELLOW,
    "orange": "FF9900",
    "cyan": "00E5FF",
    "pink": "FF66CC",
    "green": "33DD55",
    "purple": "AA66FF",
    "red": "FF4040",
    "blue": "4D94FF",
}


def parse(text: str) -> str:
    word = str(text).strip().removeprefix("#")
    if re.fullmatch("[0-9A-Fa-f]{6}", word):
        return word.upper()
    if word.lower() in NAMED:
        return NAMED[word.lower()]
    raise OptionError(
        f"{text!r} is not a colour. Give six hex digits like FF9900, or one of: {', '.join(NAMED)}."
    )


def name(color: str) -> str:
    names = {WHITE: "white", BLACK: "black"} | {value: word for word, value in NAMED.items()}
    return names.get(color, f"#{color}")


@lru_cache(maxsize=4096)
def channels(color: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(color)
    return red, green, blue


def from_channels(*values: float) -> str:
    return bytes(round(value) for value in values).hex().upper()


def blend(one: str, other: str, share: float) -> str:
    """`one`, moved `share` of the way to `other`."""
    pairs = zip(channels(one), channels(other), strict=True)
    return from_channels(*(a + (b - a) * share for a, b in pairs))


def brightness(color: str) -> float:
    """From 0 for black to 1 for white."""
    red, green, blue = channels(color)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255
