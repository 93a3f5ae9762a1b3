"""The entry point: runs a command on each file, and turns every failure into a message."""

import glob
import io
import json
import os
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import xlmaze
from xlmaze.cli import arguments
from xlmaze.cli.bar import progress_bar
from xlmaze.cli.commands import BAD_INPUT, COMMANDS, Outcome
from xlmaze.errors import XlmazeError, explanation

INTERRUPTED = 130
LIVE = "--live"
NO_FILE = ""


def main(words: Sequence[str] | None = None) -> int:
    # NumPy would start a thread per core for linear algebra, which mazes never need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    parser = arguments.parser()
    options = vars(parser.parse_args(words))
    if not (command := options.pop("command")):
        parser.print_help(sys.stderr)
        return BAD_INPUT
    as_json, debug = options.pop("json"), options.pop("debug")
    names = options.pop("files") or []
    names = [names] if isinstance(names, str) else _expanded(names)
    if command == "doctor":
        names = names or [NO_FILE]
    if options.pop("live", False) == bool(names):
        parser.error(f"{command} needs either a file name or --live")
    names = names or [LIVE]
    if len(names) > 1 and options.get("output") and not Path(options["output"]).is_dir():
        parser.error("with several files, -o must name a folder that exists")
    try:
        outcomes = ((name, _attempt(command, name, options, debug)) for name in names)
        return max(_tell(name, outcome, as_json, len(names) > 1) for name, outcome in outcomes)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Or the flush at exit fails too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BAD_INPUT


def _expanded(names: list[str]) -> list[str]:
    """Windows leaves wildcards to the program. Excel's lock files are never meant by one."""
    found = []
    for name in names:
        matches = [] if os.path.lexists(name) else sorted(glob.glob(name))  # noqa: PTH207
        found += matches or [name]
    return [name for name in found if not Path(name).name.startswith("~$")] or found


def _tell(name: str, outcome: Outcome, as_json: bool, several: bool) -> int:
    if as_json:
        print(json.dumps({"file": name or None} | outcome.data(), default=str), flush=True)
    elif lines := list(outcome.lines):
        heading = [f"== {name}"] if several else []
        print(*heading, *lines, sep="\n", flush=True)
    for complaint in outcome.complaints:
        print(f"xlmaze: {name}: {complaint}", file=sys.stderr)
    return outcome.code


def _attempt(command: str, name: str, options: dict[str, Any], debug: bool) -> Outcome:
    try:
        with progress_bar():
            return COMMANDS[command](xlmaze.active_book() if name == LIVE else name, **options)
    except Exception as error:
        if debug:
            traceback.print_exc()
        message = explanation(error)
        weighed = error.explanation if isinstance(error, XlmazeError) else ()
    failure: dict[str, Any] = {"output": None, "mazes": [], "error": message}
    if weighed:
        failure["explanation"] = weighed
    return Outcome(BAD_INPUT, weighed, failure.copy, [message])
