"""Reads conditional formats: LibreOffice's lists of them, and the maps in cell styles."""

import re
from collections.abc import Iterator, Mapping

from xlmaze.hosts.ods import formulas
from xlmaze.hosts.ods.styles import Styles, color_in
from xlmaze.hosts.xlsx.markup import Node
from xlmaze.model.address import Area
from xlmaze.model.colors import WHITE
from xlmaze.model.conditions import Comparison, Condition, Rank, Scale, TextMatch, Threshold
from xlmaze.model.snapshot import NO_FILL, Rule
from xlmaze.spreadsheetml.kinds import BY_ODS_NAME

_COMPARISON = re.compile(r"(?:cell-content\(\))?\s*(<=|>=|!=|<>|=|<|>)(.+)", re.DOTALL)
_CALL = re.compile(r"(?:cell-content-is-)?([a-z-]+)\((.*)\)", re.DOTALL)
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
    match = _COMPARISON.fullmatch(test) or _CALL.fullmatch(test)
    name, inner = (match[1], formulas.translated(match[2])) if match else (test, "")
    match kind := BY_ODS_NAME.get(name.replace("<>", "!=")):
        case Comparison():
            return kind.with_operands(formulas.arguments(inner)) if inner else None
        case Rank():
            return kind._replace(places=int(inner)) if re.fullmatch("[0-9]{1,9}", inner) else None
        case TextMatch():
            text = inner if inner.isdigit() else formulas.literal_text(inner)
            return kind._replace(text=text) if text else None
    return kind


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
