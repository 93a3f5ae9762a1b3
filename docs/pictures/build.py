"""Redraws the pictures of the docs with xlmaze itself: python docs/pictures/build.py

buttons.png is not among them: it is a screenshot of `xlmaze button`'s workbook in LibreOffice.
book.png needs Poppler's pdftoppm.
"""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

import xlmaze
from xlmaze.choices import GENERATORS, SEARCHES

HERE = Path(__file__).parent
TEMPLATES = HERE.parents[1] / "templates"


def build(scratch):
    def draw(source, name, **options):
        xlmaze.draw(source, HERE / name, force=True, **options)

    draw(TEMPLATES / "example.xlsx", "solved.png", show="route")
    for name in GENERATORS:
        xlmaze.generate(scratch / f"{name}.txt", size="12x20", algorithm=name, seed=3)
        draw(scratch / f"{name}.txt", f"{name}.svg", show="route")
    loops = TEMPLATES / "loops.txt"
    xlmaze.generate(scratch / "race.txt", size=18, algorithm="kruskal", loops=0.25, seed=11)
    draw(scratch / "race.txt", "race.gif", algorithm="bfs,dfs")
    draw(loops, "searches.png", algorithm=SEARCHES)
    draw(loops, "distances.png", show="distances")
    draw(loops, "branches.png", show="branches,route")
    draw(TEMPLATES / "costs.xlsx", "costs.png", algorithm="bfs,dijkstra", weights=True)
    ring = Image.new("L", (300, 300), "white")
    ImageDraw.Draw(ring).ellipse((0, 0, 299, 299), outline="black", width=95)
    ring.save(scratch / "ring.png")
    xlmaze.generate(HERE / "mask.svg", mask=scratch / "ring.png", seed=2, title="Ring", force=True)
    book(scratch)
    reveal(scratch)


def reveal(scratch):
    """A maze that hides a heart, unsolved beside solved."""
    options = {"size": 36, "seed": 1, "caption": False}
    xlmaze.generate(scratch / "heart.txt", reveal="shape:heart", **options)
    xlmaze.draw(scratch / "heart.txt", scratch / "solved.png", show="route")
    xlmaze.draw(scratch / "heart.txt", scratch / "unsolved.png")
    unsolved, solved = (Image.open(scratch / f"{name}.png") for name in ("unsolved", "solved"))
    pair = Image.new("RGB", (unsolved.width + solved.width, solved.height), "white")
    pair.paste(unsolved, (0, 0))
    pair.paste(solved, (unsolved.width, 0))
    pair.quantize(64).save(HERE / "reveal.png", optimize=True)


def book(scratch):
    """The first and last pages of puzzles and the first of answers, side by side."""
    pdf, gap = scratch / "book.pdf", 16
    options = {"size": "10..25", "difficulty": "easy..hard", "labels": "Mouse,Cheese"}
    xlmaze.generate(pdf, count=6, per_page=2, answers=True, seed=7, **options)
    subprocess.run(["pdftoppm", "-png", "-r", "150", pdf, scratch / "page"], check=True)
    pages = [Image.open(scratch / f"page-{number}.png").reduce(2) for number in (1, 3, 4)]
    width, height = pages[0].size
    spread = Image.new("RGB", (len(pages) * (width + gap) + gap, height + 2 * gap), "#D5D9DE")
    for place, page in enumerate(pages):
        spread.paste(page, (gap + place * (width + gap), gap))
    spread.quantize(64).save(HERE / "book.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder))
