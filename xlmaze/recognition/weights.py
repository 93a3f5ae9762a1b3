"""The weight of each feature. `python -m tests.corpus.fit` writes this file."""

WEIGHTS: dict[str, float] = {}
