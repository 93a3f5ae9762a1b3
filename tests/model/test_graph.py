import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from xlmaze.model import components


@given(st.integers(1, 14), st.integers(1, 14), st.integers(0, 999), st.booleans())
def test_patches_are_the_components_that_networkx_finds(height, width, seed, corners_join):
    mask = np.random.default_rng(seed).random((height, width)) < 0.5
    grid = nx.grid_2d_graph(height, width)
    if corners_join:
        grid.add_edges_from(((r, c), (r + 1, c + d)) for r, c in list(grid) for d in (-1, 1))
    cells = set(map(tuple, np.argwhere(mask).tolist()))
    expected = sorted(map(sorted, nx.connected_components(grid.subgraph(cells))))
    labels = components.patches(mask, corners_join)
    found = [list(map(tuple, np.argwhere(labels == n + 1).tolist())) for n in range(labels.max())]
    assert found == expected
