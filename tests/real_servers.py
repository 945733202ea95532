"""Real model servers, each on a free loopback port. A test is skipped where its program is missing."""

import importlib.util
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parent.parent


def _program(name, variable):
    return os.environ.get(variable) or shutil.which(name) or pytest.skip(f"needs {name} on PATH, or {variable}")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def _running(command, port, folder, env=None):
    """Yield the address once the server lists its models."""
    url, log = f"http://127.0.0.1:{port}", folder / f"server-{port}.log"
    with log.open("w") as output:
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output, env=env, cwd=ROOT)
    try:
        deadline = time.monotonic() + 120
        while True:
            with suppress(httpx.HTTPError):
                if httpx.get(f"{url}/v1/models", trust_env=False).is_success:
                    break
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield url
    finally:
        process.terminate()
        process.wait()


def llama_server(model, folder):
    port = _free_port()
    command = [_program("llama-server", "LLAMA_SERVER"), "-m", model, "--host", "127.0.0.1", "--port", port]
    return _running([*command, "-c", 4096], port, folder)


def llama_cpp_server(model, folder):
    if not importlib.util.find_spec("starlette_context"):
        pytest.skip("needs llama-cpp-python[server]")
    port = _free_port()
    command = [
        sys.executable,
        "-m",
        "llama_cpp.server",
        "--model",
        model,
        "--host",
        "127.0.0.1",
        "--port",
        port,
    ]
    return _running([*command, "--n_threads", min(4, os.cpu_count())], port, folder)


@contextmanager
def ollama(model, folder):
    program, port = _program("ollama", "OLLAMA"), _free_port()
    env = os.environ | {"OLLAMA_HOST": f"127.0.0.1:{port}", "OLLAMA_NO_CLOUD": "1"}
    env |= {"HOME": str(folder), "OLLAMA_MODELS": str(folder / "ollama")}
    (folder / "Modelfile").write_text(f"FROM {model}\n")
    try:
        with _running([program, "serve"], port, folder, env) as url:
            subprocess.run([program, "create", "imported"], env=env, cwd=folder, check=True, capture_output=True)
            yield url
    finally:
        shutil.rmtree(folder / "ollama", ignore_errors=True)  # it holds a copy of the model


def lm_studio(model, folder):
    port = _free_port()
    return _running([sys.executable, "-m", "tests.lm_studio", port, "--model", model], port, folder)
