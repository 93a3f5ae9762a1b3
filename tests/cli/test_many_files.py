"""Many files on several cores give what they give one at a time."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import xlmaze
from xlmaze.cli import team, worker

# It has no `__main__` guard.
SCRIPT = """\
import sys
from xlmaze.cli import team
from xlmaze.cli.main import main
print("started", file=sys.stderr)
team.size_for = lambda names: 2
sys.exit(main())
"""


def copies(count):
    xlmaze.generate("0.xlsx", size=6, seed=1)
    return [shutil.copy("0.xlsx", f"maze{number}.xlsx") for number in range(count)]


def use_workers(monkeypatch, count):
    monkeypatch.setattr(team, "size_for", lambda names: count)


@pytest.mark.parametrize("words", [["-o", "out"], ["-o", "out", "--json"]])
def test_answers_and_output_names_are_those_of_one_at_a_time(run, monkeypatch, words):
    Path("other").mkdir()
    Path("broken.xlsx").write_text("no workbook")
    # The slow one comes first, so that the others would take its name if they could.
    sizes = {"a.xlsx": 150, "other/a.xlsx": 4, "a.solved.xlsx": 5, "a.txt": 6, "b.xlsx": 7}
    for name, size in sizes.items():
        xlmaze.generate(name, size=size, seed=1)
    names = [*sizes, "out/b.solved.xlsx", "broken.xlsx", "missing.xlsx", "b.xlsx"]
    results = []
    for count in (0, 3):
        Path("out").mkdir()
        use_workers(monkeypatch, count)
        told = run("solve", *names, *words)
        results.append((told, {p.name: xlmaze.read(p)[0].range for p in Path("out").iterdir()}))
        shutil.rmtree("out")
    assert results[0] == results[1]
    assert len(results[0][1]) == 7


def test_one_file_named_twice_is_changed_in_turn(run, monkeypatch):
    xlmaze.generate("a.xlsx", size=60, seed=1)
    use_workers(monkeypatch, 2)
    code, out, err = run("solve", "a.xlsx", Path("a.xlsx").resolve(), "--in-place")
    assert (code, out.count("Wrote"), err) == (0, 2, "")


def test_a_script_is_not_run_again_nor_a_module_of_the_current_folder():
    Path("scripts").mkdir()
    Path("scripts/mine.py").write_text(SCRIPT)
    Path("numpy.py").write_text("raise SystemExit")
    command = [sys.executable, "scripts/mine.py", "solve", *copies(4)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout.count("Wrote"), done.stderr) == (0, 4, "started\n")


def test_a_worker_that_dies_costs_only_its_own_file(run, monkeypatch):
    class Unlucky(worker.Worker):
        def run(self, name):
            if name == "maze1.xlsx":
                self._process.kill()
            return super().run(name)

    monkeypatch.setattr(team, "Worker", Unlucky)
    use_workers(monkeypatch, 2)
    code, out, err = run("solve", *copies(5))
    assert (code, out.count("Wrote")) == (2, 4)
    assert err.startswith("xlmaze: maze1.xlsx: the process")


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize("send", ["killpg", "kill"])
def test_ctrl_c_stops_quietly_and_leaves_only_whole_files(send):
    names = copies(400)
    with subprocess.Popen(
        [sys.executable, "-c", SCRIPT, "solve", *names],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        getattr(os, send)(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"started\n", 130)
    with pytest.raises(ProcessLookupError):  # no worker is left
        os.killpg(process.pid, 0)
    written = list(Path().glob("*.solved.xlsx"))
    assert 0 < len(written) < len(names)
    assert all(xlmaze.inspect(path).solved for path in written)
    assert not list(Path().glob(".xlmaze*"))


def test_workers_are_started_only_where_they_pay(monkeypatch):
    monkeypatch.setattr(team, "_cores", lambda: 4)
    names = copies(200)
    assert (team.size_for(names[:10]), team.size_for(names)) == (0, 4)
    for name in names[:2]:
        Path(name).write_bytes(bytes(1_000_000))
    assert team.size_for(names[:2]) == 2
