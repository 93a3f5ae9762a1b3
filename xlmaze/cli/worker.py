"""A second Python that runs a job on one file after another, and the handle to it.

It is a plain subprocess. `multiprocessing` would run the caller's script again on Windows and
macOS, unless that script had a `__main__` guard.
"""

import os
import pickle
import sys
from contextlib import suppress

from xlmaze.cli.jobs import Answer, Job


class Worker:
    def __init__(self, job: Job) -> None:
        from subprocess import DEVNULL, PIPE, Popen  # the worker itself does without

        self._job = job
        self._process = Popen(
            [sys.executable, "-P", "-m", __name__],  # -P: no module of the current folder
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,  # Ctrl-C reaches it too, and needs no traceback
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        )

    def run(self, name: str) -> Answer | None:
        """None if the process has died."""
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump((self._job, name), self._process.stdin)
            self._process.stdin.flush()
            answer: Answer = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        return answer

    def close(self) -> None:
        """With its pipes closed it ends by itself, as it does if this process is killed."""
        with suppress(OSError), self._process:
            pass


def _serve() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # so that nothing that a library prints gets among the answers
    is_loaded = False
    while requests.peek():  # type: ignore[union-attr]
        job, name = pickle.load(requests)
        if not is_loaded:
            job.load()
            is_loaded = True
        pickle.dump(job.run(name), answers)
        answers.flush()


if __name__ == "__main__":
    _serve()
