"""Reads conditional formats: LibreOffice's lists of them, and the maps in cell styles."""

import re
from collections.abc import Iterator, Mapping

from xlmaze.hosts.ods import formulas
from xlmaze.hosts.ods.styles import Styles, color_in
from xlmaze.hosts.xlsx.markup import Node
from xlmaze.model.address import Area
from xlmaze.model.colors import WHITE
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
from xlmaze.model.snapshot import NO_FILL, Rule

_COMPARISON = re.compile(r"(?:cell-content\(\))?\s*(<=|>=|!=|<>|=|<|>)(.+)", re.DOTALL)
_CALL = re.compile(r"(?:cell-content-is-)?([a-z-]+)\((.*)\)", re.DOTALL)
_PLAIN: dict[str, Condition] = {
    "duplicate": State("duplicate"),
    "unique": State("duplicate", negated=True),
    "is-error": State("error"),
    "is-no-error": State("error", negated=True),
    "above-average": Average(">"),
    "below-average": Average("<"),
    "above-equal-average": Average(">="),
    "below-equal-average": Average("<="),
}
_TEXT_MATCHES = {
    "contains-text": TextMatch("anywhere", ""),
    "not-contains-text": TextMatch("anywhere", "", negated=True),
    "begins-with": TextMatch("start", ""),
    "ends-with": TextMatch("end", ""),
}
_RANKS = ("top-elements", "bottom-elements", "top-percent", "bottom-percent")
_THRESHOLDS = {"minimum": "min", "maximum": "max", "number": "num"}


def listed_rules(sheet: Node, styles: Styles) -> Iterator[Rule]:
    for group in sheet.all("conditional-formats", "conditional-format"):
        areas = formulas.areas(group.get("target-range-address"))
        for node in group.children if areas else ():
            if node.name == "color-scale":
                yield _scale(node, areas)
            elif node.name in ("condition", "date-is"):
                yield _rule(node, areas, styles)


def mapped_rules(
    maps: Mapping[int, list[Node]], places: Mapping[int, list[Area]], styles: Styles
) -> list[Rule]:
    """A rule over cells of several styles is written into each of them, and is joined again."""
    joined: dict[tuple[Rule, ...], list[Area]] = {}
    for style, areas in places.items():
        rules = tuple(_rule(node, (), styles) for node in maps[style])
        joined.setdefault(rules, []).extend(areas)
    return [rule._replace(areas=tuple(areas)) for rules, areas in joined.items() for rule in rules]


def _rule(node: Node, areas: tuple[Area, ...], styles: Styles) -> Rule:
    look = styles.overlay(node.get("apply-style-name") or node.get("style"))
    test = formulas.without_namespace(node.get("condition") or node.get("value"))
    call = _CALL.fullmatch(test)
    is_formula = call and call[1] in ("formula-is", "is-true-formula")
    base = formulas.areas(node.get("base-cell-address"))
    return Rule(
        areas,
        formula=formulas.translated(call[2]) if call and is_formula else "",
        colors=() if look.fill == NO_FILL else (look.fill.color,),
        lines=look.lines,
        condition=_condition(test),
        origin=base[0].corner if base else None,
    )


def _condition(test: str) -> Condition | None:
    if match := _COMPARISON.fullmatch(test):
        return Comparison(match[1].replace("!=", "<>"), (formulas.translated(match[2]),))
    call = _CALL.fullmatch(test)
    if not call:
        return _PLAIN.get(test)
    kind, inner = call[1], formulas.translated(call[2])
    if kind in ("between", "not-between"):
        bounds = formulas.arguments(inner)
        return Comparison(kind.replace("-", " "), bounds) if len(bounds) == 2 else None
    if kind in _RANKS and re.fullmatch("[0-9]{1,9}", inner):
        return Rank(int(inner), kind.startswith("bottom"), kind.endswith("percent"))
    if kind in _TEXT_MATCHES:
        text = inner if inner.isdigit() else formulas.literal_text(inner)
        return _TEXT_MATCHES[kind]._replace(text=text) if text else None
    return _PLAIN.get(kind)


def _scale(node: Node, areas: tuple[Area, ...]) -> Rule:
    entries = node.all("color-scale-entry")
    thresholds = tuple(
        Threshold(
            _THRESHOLDS.get(entry.get("type"), entry.get("type")),
            formulas.translated(entry.get("value")),
        )
        for entry in entries
    )
    colors = tuple(color_in(entry.get("color")) or WHITE for entry in entries)
    return Rule(areas, "", colors, condition=Scale(thresholds) if len(entries) > 1 else None)
