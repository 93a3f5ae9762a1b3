"""Lets one xlmaze at a time put a file into a folder.

The system itself drops the lock when its process ends, so a kill leaves nothing behind.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from xlmaze.errors import FileError

PATIENCE_SECONDS = 30
_RETRY_SECONDS = 0.001


@contextmanager
def turn_in(folder: Path) -> Iterator[None]:
    """Waits until no other xlmaze, in any process or thread, has its turn in `folder`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            handle = _lock(folder)
            break
        except BlockingIOError:
            if time.monotonic() > deadline:
                raise FileError(
                    f"another program keeps the folder {folder} locked. "
                    "Nothing was changed. Try again when it has finished."
                ) from None
            time.sleep(_RETRY_SECONDS)
    try:
        yield
    finally:
        if handle is not None:
            os.close(handle)


if sys.platform == "win32":
    import msvcrt

    def _lock(folder: Path) -> int | None:
        """Windows cannot lock a folder, but deletes an O_TEMPORARY file with its last handle."""
        handle = None
        try:
            handle = os.open(folder / ".xlmaze.lock", os.O_RDWR | os.O_CREAT | os.O_TEMPORARY)
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except PermissionError:  # it is locked, or just being deleted
            if handle is not None:
                os.close(handle)
            raise BlockingIOError from None
        return handle

else:
    import fcntl

    def _lock(folder: Path) -> int | None:
        """None where there are no locks, as on some network drives."""
        handle = None
        try:
            handle = os.open(folder, os.O_RDONLY)
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if handle is not None:
                os.close(handle)
            if isinstance(error, BlockingIOError):
                raise
            return None
        return handle
