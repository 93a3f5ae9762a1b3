"""What a conditional format asks of a cell. Formulas are in Excel's syntax, without the `=`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple


class Comparison(NamedTuple):
    operator: str
    """One of = <> < <= > >=, "between" or "not between"."""
    operands: tuple[str, ...] = ()
    """Formulas, such as `1`, `"#"` or `$A$1`."""

    def with_operands(self, operands: Sequence[str]) -> "Comparison | None":
        """None if there are too few."""
        needed = 2 if self.operator.endswith("between") else 1
        return self._replace(operands=tuple(operands[:needed])) if len(operands) >= needed else None


class TextMatch(NamedTuple):
    place: Literal["anywhere", "nowhere", "start", "end"]
    text: str = ""


class State(NamedTuple):
    name: Literal["blank", "error", "duplicate"]
    negated: bool = False


class Rank(NamedTuple):
    """Among the highest or the lowest numbers of the rule's cells."""

    places: int = 0
    lowest: bool = False
    percent: bool = False


class Average(NamedTuple):
    operator: str
    """How a number compares with the average of the rule's cells: < <= > or >=."""
    deviations: int = 0


class Threshold(NamedTuple):
    kind: str
    """One of "min", "max", "percent" and "percentile". Any other is the formula's own number."""
    formula: str = ""


class Scale(NamedTuple):
    """A colour scale."""

    thresholds: tuple[Threshold, ...]
    """One for each of the rule's colours."""


Condition = Comparison | TextMatch | State | Rank | Average | Scale
