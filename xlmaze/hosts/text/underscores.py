"""Drawings in which `_` is the floor of its cell and `|` a wall beside it."""

import numpy as np

from xlmaze.hosts.text.drawing import Drawing, as_page, placed


def find(lines: list[str]) -> list[Drawing]:
    """The first such drawing, at A1; none if the text is not of this kind."""
    top_walls = (n for n, line in enumerate(lines) if "_" in line and not line.strip("_ .,"))
    first = next(top_walls, len(lines))
    last = next((n for n in range(first + 1, len(lines)) if "|" not in lines[n]), len(lines))
    if last - first < 3:
        return []
    page = as_page(lines[first:last])
    bars = np.flatnonzero((page == ord("|")).any(axis=0))
    wide = int(np.gcd.reduce(bars - bars[0]))
    if wide < 2:
        return []
    page = page[:, bars[0] : bars[-1] + 1]
    area = placed(1, len(page) - 1, page.shape[1] // wide)
    insides = page[:, 1:].reshape(len(page), -1, wide)[..., :-1]
    codes = np.where(np.isin(insides[1:], [ord(" "), ord("_")]), 0, insides[1:]).max(axis=2)
    letters, ids = np.unique(np.r_[0, codes.ravel()], return_inverse=True)  # 0: no label
    horizontal = (insides == ord("_")).any(axis=2)
    vertical = page[1:, ::wide] == ord("|")
    horizontal[-1] |= codes[-1] > 0  # a label in the last row hides the wall under it
    texts = ["", *map(chr, letters[1:].tolist())]
    return [Drawing(area, horizontal, vertical, texts, ids[1:].reshape(area.shape))]
