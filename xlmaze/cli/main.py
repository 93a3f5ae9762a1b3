"""The entry point: runs a command on each file, and prints the answers."""

import glob
import io
import os
import sys
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path

from xlmaze.cli import arguments
from xlmaze.cli.commands import BAD_INPUT
from xlmaze.cli.jobs import LIVE, Answer, Job

INTERRUPTED = 130
NO_FILE = ""


def main(words: Sequence[str] | None = None) -> int:
    # NumPy would start a thread per core for linear algebra, which mazes never need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Waiting for Linux to gather huge pages can take longer than they save on short-lived arrays.
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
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
    job, with_headings = Job(command, options, as_json, debug), len(names) > 1 and not as_json
    try:
        with closing(_answers(job, names, owns_process=words is None)) as answers:
            return max(_tell(answer, with_headings) for answer in answers)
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


def _answers(job: Job, names: list[str], owns_process: bool) -> Generator[Answer, None, None]:
    if len(names) > 1:
        from xlmaze.cli import team

        if (size := team.size_for(names)) > 1:
            yield from team.answers(job, names, size)
            return
    if owns_process:
        job.load()
    yield from map(job.run, names)


def _tell(answer: Answer, with_heading: bool) -> int:
    if answer.lines:
        heading = [f"== {answer.name}"] if with_heading else []
        print("\n".join([*heading, *answer.lines]), flush=True)
    for complaint in answer.complaints:
        print(complaint, file=sys.stderr)
    return answer.code
