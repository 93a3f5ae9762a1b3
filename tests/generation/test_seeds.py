"""A printed seed is a promise. If a test here fails, a change has broken users' seeds."""

import hashlib
from pathlib import Path

import pytest
from PIL import Image

import xlmaze

# Of the mazes as first released. A new generator gets its lines when it is released.
RECTANGLES = {
    "backtracker": "5f3d996c9b54e81a",
    "kruskal": "db98c73ab186da0c",
    "prim": "cbca5f8093f5c28f",
    "wilson": "56a0b39db18cf34f",
    "aldous-broder": "9ac359d4fef4cc99",
    "eller": "777127e0795cdbbf",
    "hunt-and-kill": "5b3f5113bec3f8c7",
    "growing-tree": "344202306035c723",
    "division": "0244cb6b24b965a8",
    "sidewinder": "49abd2c91b40f918",
    "binary-tree": "dc3acdf271a1d912",
    "scatter": "ac6da25182fa62cf",
}
MASKED = {
    "backtracker": "29d8deae71dbde27",
    "kruskal": "b68937a735a0ee5e",
    "prim": "87ec35311738b50d",
    "wilson": "74a29f45ce3b5359",
    "aldous-broder": "7f09217385a06847",
    "hunt-and-kill": "25c8000f08d3f806",
    "growing-tree": "7fcfb7f631b7e612",
}


def digest(algorithm, **options):
    """Over perfect mazes, mazes with loops or dense blocks, and each difficulty."""
    untidy = {"density": 0.6} if algorithm == "scatter" else {"loops": 0.4}
    variants = [{}, untidy, {"difficulty": "easy"}, {"difficulty": "medium"}]
    variants += [{"difficulty": "hard", **untidy}, {"size": "41x50"}]
    total = hashlib.sha256()
    for seed, variant in enumerate(variants, 2027):
        chosen = {"size": "9x13", **options, **variant}
        xlmaze.generate("maze.txt", algorithm=algorithm, seed=seed, force=True, **chosen)
        total.update(Path("maze.txt").read_text("utf-8").encode())
    return total.hexdigest()[:16]


def frame():
    picture = Image.new("L", (130, 90), "black")
    picture.paste("white", (40, 30, 90, 60))
    picture.paste("white", (0, 0, 20, 10))
    picture.save("frame.png")
    return "frame.png"


@pytest.mark.parametrize("algorithm", RECTANGLES)
def test_seeds_give_the_released_mazes(algorithm):
    assert digest(algorithm) == RECTANGLES[algorithm]


@pytest.mark.parametrize("algorithm", MASKED)
def test_seeds_give_the_released_mazes_in_a_mask(algorithm):
    assert digest(algorithm, mask=frame()) == MASKED[algorithm]
