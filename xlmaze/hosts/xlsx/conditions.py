"""Reads what a `cfRule` asks of a cell."""

from xlmaze.hosts.xlsx.markup import Node
from xlmaze.model.conditions import (
    Average,
    Comparison,
    Condition,
    Rank,
    Scale,
    State,
    TextMatch,
    Threshold,
)

_OPERATORS = {
    "equal": "=",
    "notEqual": "<>",
    "lessThan": "<",
    "lessThanOrEqual": "<=",
    "greaterThan": ">",
    "greaterThanOrEqual": ">=",
    "between": "between",
    "notBetween": "not between",
}
_STATES = {
    "containsBlanks": State("blank"),
    "notContainsBlanks": State("blank", negated=True),
    "containsErrors": State("error"),
    "notContainsErrors": State("error", negated=True),
    "duplicateValues": State("duplicate"),
    "uniqueValues": State("duplicate", negated=True),
}
_TEXT_MATCHES = {
    "containsText": TextMatch("anywhere", ""),
    "notContainsText": TextMatch("anywhere", "", negated=True),
    "beginsWith": TextMatch("start", ""),
    "endsWith": TextMatch("end", ""),
}


def formulas(node: Node) -> list[str]:
    return [child.text.strip() for child in node.all("formula") + node.all("f")]


def deciding_formula(rule: Node) -> str:
    """A text rule that takes its text from a cell has no `text`, and is a formula like any."""
    kind = rule.get("type")
    if kind == "expression" or (kind in _TEXT_MATCHES and not rule.get("text")):
        return next(iter(formulas(rule)), "")
    return ""


def condition(rule: Node) -> Condition | None:
    kind = rule.get("type")
    if kind == "cellIs":
        return _comparison(rule)
    if kind in _TEXT_MATCHES and rule.get("text"):
        return _TEXT_MATCHES[kind]._replace(text=rule.get("text"))
    if kind == "top10":
        return Rank(rule.number("rank", 10), rule.flag("bottom"), rule.flag("percent"))
    if kind == "aboveAverage":
        sign = ">" if rule.flag("aboveAverage", default=True) else "<"
        return Average(sign + "=" if rule.flag("equalAverage") else sign, rule.number("stdDev"))
    if kind == "colorScale":
        return _scale(rule)
    return _STATES.get(kind)


def _comparison(rule: Node) -> Comparison | None:
    sign = _OPERATORS.get(rule.get("operator"), "")
    needed = 2 if sign.endswith("between") else 1
    operands = tuple(formula.removeprefix("=") for formula in formulas(rule)[:needed])
    return Comparison(sign, operands) if sign and len(operands) == needed else None


def _scale(rule: Node) -> Scale | None:
    thresholds = tuple(
        Threshold(node.get("type"), node.get("val") or "".join(formulas(node)))
        for node in rule.all("colorScale", "cfvo")
    )
    return Scale(thresholds) if len(thresholds) == len(rule.all("colorScale", "color")) else None
