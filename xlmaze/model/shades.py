"""Fills as the eye sees them, in CIELAB, where distance is how different two colours look."""

from collections.abc import Sequence

import numpy as np

from xlmaze.model import colors
from xlmaze.model.arrays import Floats

# Fills nearer than this were meant to be the same.
ALIKE = 10
_RGB_TO_XYZ = np.array([[0.434, 0.376, 0.19], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])
_XYZ_TO_LAB = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]])
# A grey of this lightness looks as much like a wall as black does.
_DARKEST_GREY = 25
# A colour this vivid looks half as much like a wall as the grey of its lightness.
_VIVID = 50


def lab(hex_colors: Sequence[str]) -> Floats:
    light = (np.array([colors.channels(color) for color in hex_colors]) / 255) ** 2.2
    xyz = light @ _RGB_TO_XYZ.T
    curved = np.where(xyz > 0.0089, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    places: Floats = curved @ _XYZ_TO_LAB.T - [16, 0, 0]
    return places


def wallness(places: Floats) -> Floats:
    """From 0 for white to 1 for black. A vivid colour is more often a mark."""
    darkness = np.clip((100 - places[:, 0]) / (100 - _DARKEST_GREY), 0, 1)
    result: Floats = darkness / (1 + np.hypot(places[:, 1], places[:, 2]) / _VIVID)
    return result


def grouped(hex_colors: Sequence[str]) -> list[str]:
    """For each colour, the first that is alike. White stays apart, even from the palest grey."""
    places, result = lab(hex_colors), list(hex_colors)
    free = np.array([color != colors.WHITE for color in hex_colors])
    while free.any():
        first = int(free.argmax())
        alike = free & (np.linalg.norm(places - places[first], axis=1) < ALIKE)
        for index in np.flatnonzero(alike).tolist():
            result[index] = hex_colors[first]
        free &= ~alike
    return result


def leaning(color: str) -> int:
    """Green means go, and red stop: 1, -1 or else 0."""
    red, green, blue = colors.channels(color)
    if green > max(red, blue) + 20:
        return 1
    return -1 if red > max(green, blue) + 40 and abs(green - blue) < 60 else 0
