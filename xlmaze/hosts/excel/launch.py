"""What a workbook needs in order to start this Python from a button."""

import hashlib
import re
import shlex
import sys
from pathlib import Path

import xlwings

from xlmaze import files
from xlmaze.errors import ExcelError
from xlmaze.hosts.excel import platform

_SAFE_IN_A_SHELL = re.compile(r"[\w/.+@-]+")


def prepare() -> tuple[dict[str, str], list[str]]:
    """The rows of the `xlwings.conf` sheet, and notes of what was mended or is amiss."""
    # With the workbook's folder on the path, a book on OneDrive fails before our code runs.
    settings, notes = {"ADD_WORKBOOK_TO_PYTHONPATH": "false"}, list[str]()
    if platform.is_macos():
        notes += _install_script()
        interpreter = _shell_safe_interpreter()
        if interpreter != sys.executable:
            notes.append(
                f"Excel cannot start a Python with that path, so it will use {interpreter}."
            )
        return {"INTERPRETER_MAC": interpreter} | settings, notes
    if not sys.platform.startswith("win"):
        notes.append(
            "The buttons need Excel. Run this command on the Windows PC or Mac that has it."
        )
    return {"INTERPRETER_WIN": sys.executable} | settings, notes


def _install_script() -> list[str]:
    """What `xlwings runpython install` does."""
    name = f"xlwings-{xlwings.__version__}.applescript"
    target = Path.home() / "Library/Application Scripts/com.microsoft.Excel" / name
    if target.exists():
        return []
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(Path(xlwings.__file__).with_name(name).read_bytes())
    except OSError as error:
        return [f"Before you press a button, run `xlwings runpython install` ({error.strerror})."]
    return [f"Installed {target}, through which Excel starts Python."]


def _shell_safe_interpreter() -> str:
    """xlwings' script puts the path in a command unquoted. A link would lose the environment."""
    if _SAFE_IN_A_SHELL.fullmatch(sys.executable):
        return sys.executable
    digest = hashlib.sha256(sys.executable.encode()).hexdigest()[:8]
    launcher = Path.home() / ".xlmaze" / f"python-{digest}"
    if not _SAFE_IN_A_SHELL.fullmatch(str(launcher)):
        raise ExcelError(
            f"Excel for Mac cannot start {sys.executable}, for a space or sign in that path. "
            "Install xlmaze in a folder without one, such as /Users/Shared/xlmaze."
        )
    launcher.parent.mkdir(exist_ok=True)
    with files.Target(launcher, replace=True).writing() as stream:
        stream.write(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n'.encode())
    launcher.chmod(0o755)
    return str(launcher)
