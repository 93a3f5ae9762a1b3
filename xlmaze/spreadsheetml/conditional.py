"""A snapshot's conditional formats as XlsxWriter's options. They may be what draws the walls."""

import re
from typing import Any

from xlmaze.model.address import Cell
from xlmaze.model.conditions import Average, Comparison, Rank, Scale, State, TextMatch
from xlmaze.model.snapshot import Rule

_TEXT_CRITERIA = {"anywhere": "containing", "start": "begins with", "end": "ends with"}
_STATES = {
    State("blank"): "blanks",
    State("blank", negated=True): "no_blanks",
    State("error"): "errors",
    State("error", negated=True): "no_errors",
    State("duplicate"): "duplicate",
    State("duplicate", negated=True): "unique",
}
_AVERAGES = {"<": "below", "<=": "equal or below", ">": "above", ">=": "equal or above"}
_THRESHOLDS = ("min", "max", "percent", "percentile")


def options(rule: Rule) -> dict[str, Any] | None:
    """All but the format. None for a rule of which too little is known."""
    asked = _asked(rule)
    ranges = " ".join(map(str, rule.areas))
    return asked and asked | {"multi_range": ranges, "stop_if_true": rule.stops}


def words(options: dict[str, Any]) -> set[str]:
    """In lower case, all in the rule's formulas that may be a defined name."""
    formulas = (text for text in options.values() if str(text).startswith("="))
    return set(re.findall(r"[\w.]+", " ".join(formulas).lower()))


def _asked(rule: Rule) -> dict[str, Any] | None:
    match rule.condition:
        case Comparison(operator, operands):
            names = ("minimum", "maximum") if len(operands) == 2 else ("value",)
            values = zip(names, (_moved(rule, each) for each in operands), strict=False)
            return {"type": "cell", "criteria": operator, **dict(values)}
        case TextMatch(place, text, negated):
            criteria = "not containing" if negated else _TEXT_CRITERIA[place]
            return {"type": "text", "criteria": criteria, "value": text}
        case State() as state:
            return {"type": _STATES[state]}
        case Rank(places, lowest, percent):
            rank = {"type": "bottom" if lowest else "top", "value": places}
            return rank | {"criteria": "%"} if percent else rank
        case Average(operator, deviations):
            spread = f"{deviations} std dev {_AVERAGES[operator[0]]}"
            return {"type": "average", "criteria": spread if deviations else _AVERAGES[operator]}
        case Scale() as scale:
            return _scale(scale, rule.colors)
    return {"type": "formula", "criteria": _moved(rule, rule.formula)} if rule.formula else None


def _scale(scale: Scale, colors: tuple[str, ...]) -> dict[str, Any]:
    points = ("min", "max") if len(colors) == 2 else ("min", "mid", "max")
    asked: dict[str, Any] = {"type": f"{len(points)}_color_scale"}
    for point, threshold, color in zip(points, scale.thresholds, colors, strict=False):
        asked[f"{point}_type"] = threshold.kind if threshold.kind in _THRESHOLDS else "formula"
        asked[f"{point}_value"] = threshold.formula or 0
        asked[f"{point}_color"] = f"#{color}"
    return asked


def _moved(rule: Rule, formula: str) -> str:
    """An .xlsx has each formula written for the top left corner of its rule's areas."""
    from openpyxl.formula.translate import Translator, TranslatorError

    corner = Cell(min(area.top for area in rule.areas), min(area.left for area in rule.areas))
    try:
        return str(
            Translator(f"={formula}", str(rule.origin or corner)).translate_formula(str(corner))
        )
    except TranslatorError:
        return "=#REF!"
