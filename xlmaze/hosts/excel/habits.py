"""Two habits of xlwings that would harm a user. It has no public setting for either."""

import atexit
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

MOST_ATTEMPTS, RETRY_SECONDS = 100, 0.05


class _PacedAttempts(int):
    """xlwings asks `attempt < limit` before each retry and never pauses, so the pause is here."""

    def __gt__(self, attempt: int) -> bool:
        time.sleep(RETRY_SECONDS)
        return attempt < int(self)


@contextmanager
def limited_retries() -> Iterator[None]:
    """Excel for Windows rejects calls while a cell is edited, and xlwings would retry for ever."""
    engine = _engine("_xlwindows")
    before = getattr(engine, "N_COM_ATTEMPTS", None)
    if before is None:
        yield
        return
    engine.N_COM_ATTEMPTS = _PacedAttempts(MOST_ATTEMPTS)
    try:
        yield
    finally:
        engine.N_COM_ATTEMPTS = before


def drop_exit_hook() -> None:
    """Stops what xlwings does as Python ends.

    On macOS it runs any macro named CleanUp, even the user's own.
    On Windows it kills every Excel that has no workbook window.
    """
    for name in ("_xlmac", "_xlwindows"):
        if engine := _engine(name):
            atexit.unregister(engine.cleanup)


def _engine(name: str) -> Any:
    import xlwings

    return getattr(xlwings, name, None)
