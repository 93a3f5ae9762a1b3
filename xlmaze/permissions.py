"""Who may read a written file: nobody who could not read its source, or the file it replaces."""

import os
import shutil
import stat
import sys
from contextlib import suppress
from pathlib import Path

PRIVATE = 0o600
_USUAL = 0o666  # less the umask
_READ_BY_ALL = stat.S_IRGRP | stat.S_IROTH


def of_new_file(source: Path | None) -> int:
    """The mode to create it with. Its group may not be the source's, so it is shared or private."""
    mode = source.stat().st_mode if source else _USUAL
    return PRIVATE | (mode & _USUAL) if _is_public(mode) else PRIVATE


def hand_over(old: Path, draft: Path, source: Path | None) -> None:
    """Give `draft` the owner and the mode of the file that it is about to replace."""
    before = old.stat()
    if sys.platform != "win32":
        # Apart, since anyone may choose among their own groups but only root gives a file away.
        for owner, group in ((-1, before.st_gid), (before.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    mode, group = before.st_mode, draft.stat().st_gid
    for model in (before, source.stat() if source else before):
        if not _is_public(model.st_mode):
            mode &= stat.S_IRWXU | (model.st_mode if model.st_gid == group else 0)
    if mode & 0o777 == before.st_mode & 0o777:
        shutil.copystat(old, draft)  # on Linux, with its access list
        os.utime(draft)
    else:
        draft.chmod(stat.S_IMODE(mode))


def _is_public(mode: int) -> bool:
    return mode & _READ_BY_ALL == _READ_BY_ALL
