"""The settings that make xlwings activate a conda environment on Windows."""

import sys

import pytest

from xlmaze.hosts.excel import launch, platform


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "is_windows", lambda: True)
    monkeypatch.setattr(platform, "is_macos", lambda: False)
    monkeypatch.delenv("CONDA_EXE", raising=False)
    folder = tmp_path / "R&D conda"
    (folder / "condabin").mkdir(parents=True)
    (folder / "condabin/conda.bat").touch()
    return folder


def use(environment, monkeypatch):
    (environment / "conda-meta").mkdir(parents=True)
    monkeypatch.setattr(sys, "base_prefix", str(environment))


@pytest.mark.parametrize("place", [".", "envs/my mazes"])
def test_an_environment_is_quoted_and_the_home_escaped(home, monkeypatch, place):
    use(home / place, monkeypatch)
    settings, notes = launch.prepare()
    assert settings["CONDA PATH"] == str(home.with_name("R^&D conda"))
    assert (settings["CONDA ENV"], notes) == (f'"{home / place}"', [])


def test_an_environment_elsewhere_needs_the_conda_in_use(home, monkeypatch, tmp_path):
    use(tmp_path / "project", monkeypatch)
    settings, notes = launch.prepare()
    assert settings["CONDA PATH"] == ""
    assert "Anaconda Prompt" in notes[0]
    monkeypatch.setenv("CONDA_EXE", str(home / "Scripts/conda.exe"))
    assert launch.prepare()[0]["CONDA PATH"] == str(home.with_name("R^&D conda"))


def test_another_python_activates_nothing(home, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    monkeypatch.setenv("CONDA_EXE", str(home / "Scripts/conda.exe"))
    settings, notes = launch.prepare()
    assert (settings["CONDA PATH"], settings["CONDA ENV"], notes) == ("", "", [])
