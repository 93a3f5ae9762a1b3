"""Spells what a cell holds as an .xlsx workbook would."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta

from xlmaze.errors import DamagedError

_DAY_ZERO = datetime(1899, 12, 30)
_DAY = timedelta(days=1)
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")


def typed_value(cell: Mapping[str, str]) -> str | None:
    """The number, date, time or truth value in a cell's attributes. None if it has none."""
    kind = cell.get("value-type")
    try:
        if kind in ("float", "percentage", "currency") and cell.get("value"):
            return _spelt(float(cell["value"]))
        if kind == "boolean" and "boolean-value" in cell:
            return "TRUE" if cell["boolean-value"].lower() in ("true", "1") else "FALSE"
        if kind == "date" and "date-value" in cell:
            moment = datetime.fromisoformat(cell["date-value"]).replace(tzinfo=None)
            return _spelt((moment - _DAY_ZERO) / _DAY)
        if kind == "time" and (match := _DURATION.fullmatch(cell.get("time-value", ""))):
            days, hours, minutes, seconds = (float(part or 0) for part in match.groups()[1:])
            length = timedelta(days=days, hours=hours, minutes=minutes, seconds=seconds) / _DAY
            return _spelt(-length if match[1] else length)
    except (ValueError, OverflowError):
        return None  # the text that the cell shows stands in
    return None


def _spelt(number: float) -> str:
    return repr(number).removesuffix(".0")


def count(attributes: Mapping[str, str], name: str) -> int:
    """How often something is repeated, or how many cells it spans."""
    try:
        return max(int(attributes.get(name, "1")), 1)
    except ValueError:
        raise DamagedError(f"it has {name}={attributes[name][:20]!r}") from None
