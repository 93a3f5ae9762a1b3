"""Stopwatches, and tables in Markdown."""

import gc
import os
import subprocess
import sys
import time
from pathlib import Path

XLMAZE = [sys.executable, "-m", "xlmaze"]
PEERS = [sys.executable, Path(__file__).with_name("peers.py")]
MOST_RUNS, ENOUGH_SECONDS = 3, 0.4


def best(work, prepare=lambda: None, most=MOST_RUNS):
    """The least time of a few runs. Slow work is run once."""
    times = []
    while len(times) < most and sum(times) < ENOUGH_SECONDS:
        prepare()
        gc.collect()
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def process(*words):
    return best(
        lambda: subprocess.run(list(map(str, words)), check=True, stdout=subprocess.DEVNULL)
    )


def peak_megabytes(*words):
    """Through a fresh parent, since a child's peak starts at that of whoever forked it."""
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", probe, *map(str, words)]))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def fresh_seed():
    return int.from_bytes(os.urandom(3))


def rounded(value):
    """To two digits, which is all that repeats from run to run."""
    return f"{float(f'{value:.2g}'):,g}"


def seconds(value):
    return f"{rounded(value)} s" if value >= 0.995 else f"{rounded(value * 1000)} ms"


def versus(ours, *theirs):
    return f"{seconds(ours)} ({', '.join(f'{rounded(other / ours)}x' for other in theirs)})"


def table(title, *headings):
    print(f"\n## {title}\n")
    row(*headings)
    row(*["---"] * len(headings))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
