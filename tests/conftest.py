"""Every test runs offline, in an empty folder, on a temporary home."""

import logging
import os
import socket
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from crews.config.approval import is_loopback
from crews.config.folders import home
from tests.open_meteo import OpenMeteo
from tests.tool_services import ToolServices

REAL_HOME = home()  # only read, for the models that the set-up pulled
# crewAI writes to these as soon as it is imported, before any fixture runs.
_SESSION = tempfile.TemporaryDirectory(prefix="crews-tests-", ignore_cleanup_errors=True)
for _name in ("HOME", "USERPROFILE", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "CREWAI_STORAGE_DIR"):
    os.environ[_name] = _SESSION.name
os.environ["CREWAI_TRAINED_AGENTS_FILE"] = str(Path(_SESSION.name, "trained.json"))
os.environ["YF_DISABLE_CURL_CFFI"] = "1"  # libcurl would slip past the guard below

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("CREWS_") or name.endswith("_API_KEY")]:
        monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "user"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "user" / ".config"))
    monkeypatch.setenv("HF_HOME", str(tmp_path / "user" / "huggingface"))
    monkeypatch.setenv("CREWS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CREWS_SERVER_PORTS", "none")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    """Refuse every look-up of another machine, and fail the test that tried one."""
    attempts = []
    resolve = socket.getaddrinfo

    def guarded(host, *args, **kwargs):
        name = host.decode() if isinstance(host, bytes) else host
        if name not in (None, "::1") and not is_loopback(name):
            attempts.append(name)
            raise socket.gaierror(f"tests are offline: {name}")
        return resolve(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    yield
    assert not attempts


@pytest.fixture
def pulled(tmp_path):
    """Lend the temporary home the models that the set-up pulled."""
    models = REAL_HOME / "models"
    if not any(models.rglob("smollm2-1.7b*.gguf")):
        pytest.fail("This test runs a real model. Run `crews models pull smollm2-1.7b` once.")
    (tmp_path / "home").mkdir(exist_ok=True)
    (tmp_path / "home" / "models").symlink_to(models, target_is_directory=True)


def _in_use(stand_in, monkeypatch):
    """Runs it, with the settings pointing at it."""
    with stand_in:
        for name, value in stand_in.env.items():
            monkeypatch.setenv(name, value)
        yield stand_in


@pytest.fixture
def meteo(monkeypatch):
    yield from _in_use(OpenMeteo(), monkeypatch)


@pytest.fixture
def services(monkeypatch):
    monkeypatch.setattr("crews.tools._yahoo.PAUSE", 0)
    yield from _in_use(ToolServices(), monkeypatch)


@pytest.fixture
def in_process(monkeypatch):
    """Undoes what a command changes for the rest of its process."""
    monkeypatch.setattr("crews.bridge.defaults._stand_in", {})
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(sys, "path", list(sys.path))
    logger = logging.getLogger("crews")
    level = logger.level
    for name in ("handlers", "propagate"):
        monkeypatch.setattr(logger, name, getattr(logger, name))
    yield
    logger.setLevel(level)


@pytest.fixture(scope="session")
def mistral_file(tmp_path_factory):
    """A tiny GGUF with random weights and Mistral's real tokeniser, under a name that says nothing."""
    from scripts import random_mistral

    random_mistral.write(path := tmp_path_factory.mktemp("model") / "renamed.gguf")
    return path
