"""The commands, as whole processes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.lm_studio import LMStudio
from tests.scripted import Scripted, calls


def run(*arguments, **variables):
    command = [sys.executable, *arguments]
    env = os.environ | variables
    return subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [("crews --help", 0), ("crews --version", 0), ("crews ask --jsno", 2), ("crews.weather --help", 0)],
)
def test_help_and_usage_errors_import_nothing_heavy(arguments, code):
    done = run("-X", "importtime", "-m", *arguments.split())
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == code
    assert not imported & {"crewai", "llama_cpp", "numpy"}


def test_a_broken_engine_is_named_with_a_remedy(tmp_path):
    (tmp_path / "llama_cpp.py").write_text("raise RuntimeError('Failed to load shared library libllama')")
    for arguments in (["doctor"], ["ask", "6 + 9"]):
        done = run("-m", "crews", *arguments, PYTHONPATH=str(tmp_path))
        said = done.stdout + done.stderr
        assert (done.returncode, "Traceback" in said) == (1, False)
        assert "libllama" in said
        assert "CREWS_BASE_URL" in said


@pytest.mark.parametrize(
    ("question", "code", "status"),
    [
        ("Weather in Riga", 0, "answered"),
        ("What's the weather like?", 3, "needs_input"),
        ("Weather in Riga", 1, "failed"),
    ],
)
def test_json_and_exit_codes(question, code, status, meteo, pulled):
    if status == "failed":
        meteo.fail(429)
    with LMStudio(Scripted(calls(("weather", {"place": "Riga"})))) as server:
        done = run("-m", "crews.weather", question, "--json", "--base-url", server.url)
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"]) == (code, status)
    assert result.keys() == {"answer", "status", "calls", "model", "seconds", "tokens", "outputs"}
    assert ("-> weather" in done.stderr) == bool(result["calls"]) == (status != "needs_input")


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as an invalid argument")
@pytest.mark.parametrize("arguments", ["--help", "init", "resident status"])
def test_a_closed_pipe_ends_the_command_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, "-m", "crews", *arguments.split()], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_one_line_of_error():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([sys.executable, "-m", "crews", "--version"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n"), b"free disk space" in done.stderr) == (1, 1, True)
