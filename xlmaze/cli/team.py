"""Shares many files among the cores. Answers and output names are those of one file at a time."""

import os
import re
import sys
import threading
import unicodedata
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from xlmaze import progress
from xlmaze.cli.bar import progress_bar
from xlmaze.cli.jobs import Answer, Job
from xlmaze.cli.worker import Worker
from xlmaze.errors import FileError

# Each worker holds a whole workbook in memory.
MOST_WORKERS = 8
# Work is counted in small files. A worker takes as long to start as this many take to solve.
FILES_PER_WORKER = 20
# So many bytes of a large workbook take as long as one small file.
BYTES_PER_FILE = 15_000
# Windows hears Ctrl-C only between two waits.
_WAIT_SECONDS = 0.1
_GRACE_SECONDS = 0.5
_DIED = (
    "the process that worked on it ended without an answer, perhaps for lack of memory. "
    "Try this file by itself."
)

Pending = Future[Answer | None]


def size_for(names: Sequence[str]) -> int:
    """How many workers pay for themselves on these files. Fewer than two are no use."""
    has_python = sys.executable and not hasattr(sys, "frozen")
    is_own_stream = any(name.startswith(("/dev/", "/proc/")) for name in names)
    if is_own_stream or not has_python:
        return 0
    sizes = [Path(name).stat().st_size for name in filter(os.path.isfile, names)]
    work = len(sizes) + sum(sizes) // BYTES_PER_FILE
    return min(_cores(), MOST_WORKERS, len(sizes), work // FILES_PER_WORKER)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def answers(job: Job, names: Sequence[str], size: int) -> Generator[Answer, None, None]:
    """In the order of `names`. After Ctrl-C, those of the files that were finished."""
    team, waiting = _Team(job, size), deque[Pending]()
    try:
        waiting.extend(map(team.take, names))
        while waiting:
            _wait_for(waiting[0], 1 - len(waiting) / len(names))
            if answer := waiting.popleft().result():
                yield answer
    except KeyboardInterrupt:
        team.stop()
        yield from filter(None, (pending.result() for pending in waiting))
        raise
    finally:
        team.stop()


def _wait_for(pending: Pending, fraction: float) -> None:
    with progress_bar():
        while wait([pending], _WAIT_SECONDS).not_done:
            progress.report("Working through the files", fraction)


class _Team:
    """Threads that each pass files to a worker of their own."""

    def __init__(self, job: Job, size: int) -> None:
        self._job, self._threads = job, ThreadPoolExecutor(size)
        self._workers: dict[int, Worker] = {}
        self._last_of_family: dict[str, Pending] = {}
        self._stopped = threading.Event()

    def take(self, name: str) -> Pending:
        families = {_family(name), _family(os.path.realpath(name))}
        earlier = [self._last_of_family[each] for each in families if each in self._last_of_family]
        pending = self._threads.submit(self._run, name, earlier)
        self._last_of_family |= dict.fromkeys(families, pending)
        return pending

    def stop(self) -> None:
        """Begin no more files, and wait for those in hand, so that none is left half written."""
        self._stopped.set()
        self._threads.shutdown()
        with ThreadPoolExecutor(MOST_WORKERS) as closing:  # a Python takes a while to end
            closing.map(Worker.close, self._workers.values())
        self._workers.clear()

    def _run(self, name: str, earlier: list[Pending]) -> Answer | None:
        wait(earlier)
        if self._stopped.is_set():
            return None
        thread = threading.get_ident()
        if thread not in self._workers:
            try:
                self._workers[thread] = Worker(self._job)
            except OSError:  # no more processes are allowed
                return self._job.run(name)
        if answer := self._workers[thread].run(name):
            return answer
        self._workers.pop(thread).close()
        if self._stopped.wait(_GRACE_SECONDS):  # it only heard Ctrl-C before we did
            return None
        return self._job.failure(name, FileError(_DIED))


def _family(name: str) -> str:
    """The same for any two files that could want one output name, or be each other's output.

    Folders and endings do not count, nor case and Unicode form, which some disks ignore.
    """
    stem = unicodedata.normalize("NFD", Path(name).stem).casefold()
    return re.split(r"\.solved|\.cleared", stem)[0]
