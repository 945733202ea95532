"""scripts/start.py, with its steps recorded rather than run."""

import shutil
import tomllib
from pathlib import Path

import pytest

from scripts import start


@pytest.fixture
def steps(monkeypatch):
    """A clone on a machine with no compiler. Gives each step's command."""
    root, commands = Path.cwd(), []
    for name in ("pyproject.toml", "constraints.txt", ".python-version"):
        shutil.copy(start.ROOT / name, name)
    for name in ("VENV", "PYTHON", "CREWS", "STAMP", "ROOT"):
        monkeypatch.setattr(start, name, root / getattr(start, name).relative_to(start.ROOT))

    def step(label, remedy, *command):
        commands.append(" ".join(map(str, command)))
        start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        start.PYTHON.touch()
        start.CREWS.touch()

    monkeypatch.setattr(start, "step", step)
    monkeypatch.setattr(start, "find_uv", lambda: "uv")
    monkeypatch.setattr(start, "succeeds", lambda program, *_: program == start.PYTHON)
    monkeypatch.setattr(start, "MAC", False)
    monkeypatch.setenv("PROGRAMFILES(X86)", str(root))
    return commands


def test_windows_installs_with_no_compiler_and_says_what_the_engine_needs(steps, monkeypatch):
    monkeypatch.setattr(start, "WINDOWS", True)
    monkeypatch.setattr("platform.system", lambda: "Windows")
    start.main([])
    assert "--excludes" in steps[-1]
    assert "embedded" not in steps[-1].partition("--editable")[2]
    with pytest.raises(SystemExit, match=r"(?s)Visual Studio Build Tools.*--server-only"):
        start.main(["--embedded"])


def test_it_installs_again_only_when_the_dependencies_change(steps):
    start.main(["--server-only"])
    steps.clear()
    start.main([])
    assert steps == []
    with Path("constraints.txt").open("a") as file:
        file.write("\n")
    start.main([])
    assert ["--excludes" in step for step in steps] == [True]


def test_it_installs_every_extra():
    extras = tomllib.loads((start.ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert {*start.EXTRAS.split(","), "embedded", "charts"} == set(extras)  # `stocks` holds `charts`
