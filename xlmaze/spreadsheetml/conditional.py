"""A snapshot's conditional formats as XlsxWriter's options. They may be what draws the walls."""

import re
from typing import Any

from xlmaze.model.address import Cell
from xlmaze.model.conditions import Average, Comparison, Rank, Scale, State, TextMatch
from xlmaze.model.snapshot import Rule
from xlmaze.spreadsheetml.kinds import writer_options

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
    match condition := rule.condition:
        case Comparison(operator, operands):
            names = ("minimum", "maximum") if len(operands) == 2 else ("value",)
            values = zip(names, (_moved(rule, each) for each in operands), strict=False)
            return writer_options(Comparison(operator)) | dict(values)
        case TextMatch(place, text):
            return writer_options(TextMatch(place)) | {"value": text}
        case Rank(places):
            return writer_options(condition._replace(places=0)) | {"value": places}
        case Average(operator, deviations) if deviations:
            side = "below" if operator.startswith("<") else "above"
            return {"type": "average", "criteria": f"{deviations} std dev {side}"}
        case Average() | State():
            return writer_options(condition)
        case Scale():
            return _scale(condition, rule.colors)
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
