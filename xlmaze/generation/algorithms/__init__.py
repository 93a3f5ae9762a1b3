"""One module per algorithm, named after it. Each has `carve(shape, rng)`, which gives the
passages of a spanning tree over the true cells of `shape`, and says whether it `FITS_ANY_SHAPE`.
One that sets `IS_RANDOM_WALK` is slow on large grids, and is held to `limits.MAX_WALK_SIDE`.
"""
