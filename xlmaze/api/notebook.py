"""A search that plays in a notebook, with no file."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from xlmaze.drawing import output, view
from xlmaze.model.solution import Solution


@dataclass(frozen=True)
class Animation:
    gif: bytes = field(repr=False)

    @classmethod
    def of(cls, solutions: Sequence[Solution]) -> "Animation":
        views = [view.of(solution, view.SEARCHED) for solution in solutions]
        captioned = [
            replace(drawn, caption=view.search_caption(solution))
            for drawn, solution in zip(views, solutions, strict=True)
        ]
        return cls(output.gif(captioned, solutions))

    def _repr_html_(self) -> str:
        data = base64.b64encode(self.gif).decode()
        return f'<img alt="A search of a maze" src="data:image/gif;base64,{data}">'
