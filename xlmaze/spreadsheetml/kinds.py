"""The kinds of conditional format that have a name, and what each format and library calls them."""

from typing import NamedTuple

from xlmaze.model.conditions import Average, Comparison, Condition, Rank, State, TextMatch


class Kind(NamedTuple):
    condition: Condition
    """Without the operands, text or number that each rule has of its own."""
    xlsx: str
    """The `type` of a `cfRule`, or its `operator`. Empty for the kinds that flags tell apart."""
    ods: str
    writer_type: str
    writer_criteria: str = ""
    """These two are XlsxWriter's options."""


KINDS = (
    Kind(Comparison("="), "equal", "=", "cell", "="),
    Kind(Comparison("<>"), "notEqual", "!=", "cell", "<>"),
    Kind(Comparison("<"), "lessThan", "<", "cell", "<"),
    Kind(Comparison("<="), "lessThanOrEqual", "<=", "cell", "<="),
    Kind(Comparison(">"), "greaterThan", ">", "cell", ">"),
    Kind(Comparison(">="), "greaterThanOrEqual", ">=", "cell", ">="),
    Kind(Comparison("between"), "between", "between", "cell", "between"),
    Kind(Comparison("not between"), "notBetween", "not-between", "cell", "not between"),
    Kind(TextMatch("anywhere"), "containsText", "contains-text", "text", "containing"),
    Kind(TextMatch("nowhere"), "notContainsText", "not-contains-text", "text", "not containing"),
    Kind(TextMatch("start"), "beginsWith", "begins-with", "text", "begins with"),
    Kind(TextMatch("end"), "endsWith", "ends-with", "text", "ends with"),
    Kind(State("blank"), "containsBlanks", "", "blanks"),
    Kind(State("blank", negated=True), "notContainsBlanks", "", "no_blanks"),
    Kind(State("error"), "containsErrors", "is-error", "errors"),
    Kind(State("error", negated=True), "notContainsErrors", "is-no-error", "no_errors"),
    Kind(State("duplicate"), "duplicateValues", "duplicate", "duplicate"),
    Kind(State("duplicate", negated=True), "uniqueValues", "unique", "unique"),
    Kind(Rank(), "", "top-elements", "top"),
    Kind(Rank(lowest=True), "", "bottom-elements", "bottom"),
    Kind(Rank(percent=True), "", "top-percent", "top", "%"),
    Kind(Rank(lowest=True, percent=True), "", "bottom-percent", "bottom", "%"),
    Kind(Average(">"), "", "above-average", "average", "above"),
    Kind(Average("<"), "", "below-average", "average", "below"),
    Kind(Average(">="), "", "above-equal-average", "average", "equal or above"),
    Kind(Average("<="), "", "below-equal-average", "average", "equal or below"),
)
BY_XLSX_NAME = {kind.xlsx: kind.condition for kind in KINDS if kind.xlsx}
BY_ODS_NAME = {kind.ods: kind.condition for kind in KINDS if kind.ods}


def writer_options(bare: Condition) -> dict[str, str]:
    kind = next(kind for kind in KINDS if kind.condition == bare)
    criteria = {"criteria": kind.writer_criteria} if kind.writer_criteria else {}
    return {"type": kind.writer_type, **criteria}
