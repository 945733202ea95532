"""The resident process, as real processes on a temporary home."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, replace
from multiprocessing.connection import Client
from pathlib import Path

import psutil
import pytest
from hypothesis import given, settings

from crews.config.settings import load_settings
from crews.errors import TooLong
from crews.models import channel, loading
from crews.models.chat import Call, Chat, Message, Tool
from crews.models.engine import Calls, Sampling
from crews.models.shared import Shared
from crews.models.usage import metered
from crews.resident import client
from tests.garbling import garbled, spoiled
from tests.lm_studio import LMStudio
from tests.scripted import Scripted, calls
from tests.test_cli import run

pytestmark = pytest.mark.usefixtures("pulled")  # for the embedder
SUM = calls(("summator", {"numbers": [6, 9]}))


@pytest.fixture(autouse=True)
def tidy(isolated, monkeypatch):
    monkeypatch.setattr(loading, "loaded", {})
    channel.code_stamp.cache_clear()
    yield
    client.stop()


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def status():
    return json.loads(run("-m", "crews", "resident", "status", "--json").stdout)


def test_a_repeat_command_imports_no_crewai_and_keeps_its_own_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("CREWS_RESIDENT_MINUTES", "5")
    with LMStudio(engine := Scripted(SUM)) as server:
        monkeypatch.setenv("CREWS_BASE_URL", server.url)
        assert run("-m", "crews.summator", "6 + 9").stdout == "15\n"
        first = channel.read_record()

        monkeypatch.chdir(tmp_path)
        Path("config/crews").mkdir(parents=True)
        Path("config/crews/summator.yaml").write_text("agents: {bookkeeper: {role: a pirate}}")
        done = run("-X", "importtime", "-m", "crews.summator", "6 + 9", "--json")
        imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
        assert (json.loads(done.stdout)["answer"], channel.read_record()) == ("15", first)
        assert "-> summator" in done.stderr
        assert not imported & {"crewai", "llama_cpp", "numpy"}
        assert "a pirate" in engine.chats[-1].messages[0].content

        Path("config/crews/summator.yaml").write_text("agents: [")
        done = run("-m", "crews.summator", "6 + 9")
        assert (done.returncode, "summator.yaml" in done.stderr, "Traceback" in done.stderr) == (2, True, False)

        Path("config/crews/summator.yaml").unlink()
        Path("config/tools.yaml").write_text("summator: Adds up the numbers, with great care.")
        assert run("-m", "crews.summator", "6 + 9").stdout == "15\n"
        assert channel.read_record().pid != first.pid
        assert "great care" in engine.chats[-1].messages[0].content


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_it_outlives_ctrl_c_and_a_killed_one_is_replaced(monkeypatch):
    monkeypatch.setenv("CREWS_RESIDENT_MINUTES", "5")
    asked, released = threading.Event(), threading.Event()

    def stall(*_):
        asked.set()
        released.wait(60)
        return SUM

    with LMStudio(Scripted(stall)) as server:
        monkeypatch.setenv("CREWS_BASE_URL", server.url)
        command = subprocess.Popen([sys.executable, "-m", "crews.summator", "6 + 9"], start_new_session=True)
        assert asked.wait(60)
        os.killpg(command.pid, signal.SIGINT)
        assert command.wait(60) == 130
        first = channel.read_record()
        eventually(lambda: not channel.result_of(first, do="status")["busy"])  # though the server still stalls
        released.set()
        assert (run("-m", "crews.summator", "6 + 9").stdout, channel.read_record()) == ("15\n", first)

        psutil.Process(first.pid).kill()
        eventually(lambda: client.status() is None)
        assert run("-m", "crews.summator", "6 + 9").stdout == "15\n"
        assert status()["pid"] != first.pid


def test_scripts_share_its_model_and_load_their_own_when_it_leaves(mistral_file, monkeypatch):
    monkeypatch.setenv("CREWS_MODEL", str(mistral_file))
    monkeypatch.setenv("CREWS_CONTEXT_SIZE", "512")
    assert "holds renamed" in run("-m", "crews", "resident", "start").stdout
    record = channel.read_record()
    engine = loading.open_engine(load_settings())
    assert isinstance(engine, Shared)
    assert not isinstance(loading.open_engine(load_settings(context_size=600)), Shared)

    earlier = (Message("user", "Hi \ud800"), Message("assistant", calls=(Call("t", {}, "1"),)), Message("tool", "7"))
    chat, short = Chat("Be brief.", earlier, (Tool("t", "A tool.", {"type": "object"}),)), Sampling(max_tokens=12)
    shape, pieces = Calls({"enum": [1, 2]}, 2, (Call("t", {}),)), []
    with metered() as spent:
        reply = engine.generate(chat, shape, short, pieces.append)
    assert ("".join(pieces), spent.generated, spent.evaluated) == (reply.text, 12, engine.count(chat))
    assert engine.call_logprob(chat) < 0
    with pytest.raises(TooLong):
        engine.generate(replace(chat, system="word " * 600))
    with pytest.raises(ZeroDivisionError):
        engine.generate(chat, on_text=lambda _: 1 / 0)
    with pytest.raises(channel.Gone):
        channel.result_of(replace(record, key="another key"), do="stop")
    if sys.platform != "win32":
        private = (channel.record_path(), Path(record.address).parent)
        assert [path.stat().st_mode & 0o077 for path in private] == [0, 0]

    assert "Stopped" in run("-m", "crews", "resident", "stop").stdout
    assert status() == {"state": "not running"}
    assert engine.generate(chat, shape, short) == reply


def test_it_ends_when_idle(monkeypatch):
    with LMStudio(Scripted(SUM)) as server:
        done = run("-m", "crews", "resident", "start", "--minutes", "0.02", "--base-url", server.url)
    assert done.returncode == 0
    eventually(lambda: client.status() is None)
    assert not channel.record_path().exists()


def test_one_from_another_version_is_not_used_but_can_be_stopped(monkeypatch):
    sleeper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
    started = psutil.Process(sleeper.pid).create_time()
    try:
        channel.Record("nowhere", "key", sleeper.pid, started - 60, "older", "").write()
        assert (client.status(), client.stop(), sleeper.poll()) == (None, False, None)  # the pid was given out again
        channel.Record("nowhere", "key", sleeper.pid, started, "older", "").write()
        assert status()["state"] == "from another version"
        with pytest.raises(client.Unavailable, match="other settings or code"):
            client.request(load_settings(), do="ask")
        assert client.stop()
        assert sleeper.wait(60)
    finally:
        sleeper.kill()


def test_a_damaged_record_means_no_resident():
    record = asdict(channel.Record("nowhere", "key", os.getpid(), 0.0, "code", "setup"))
    channel.record_path().parent.mkdir()

    @settings(max_examples=80)
    @given(spoiled(record).map(lambda fields: json.dumps(fields).encode()) | garbled(json.dumps(record).encode()))
    def check(data):
        channel.record_path().write_bytes(data)
        assert client.status() is None

    check()


def test_commands_that_start_it_at_once_get_one_and_no_request_upsets_it():
    chosen, before = load_settings(resident_minutes=5), set(psutil.Process().children())
    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(lambda _: client.request(chosen, do="status")["pid"], range(2)))) == 1
    started = set(psutil.Process().children()) - before
    eventually(lambda: sum(map(is_alive, started)) == 1)
    record, request = channel.read_record(), {"do": "lend", "model": "none", "method": "describe"}

    @settings(max_examples=40)
    @given(spoiled(request).map(lambda fields: json.dumps(fields).encode()) | garbled(json.dumps(request).encode()))
    def check(data):
        with Client(record.address) as connection, suppress(channel.Gone):
            (line := channel.Channel(connection)).greet(record.key, as_server=False)
            connection.send_bytes(data)
            assert line.receive().keys() & {"result", "error"}

    check()
    assert client.status()["state"] == "running"
    assert not (channel.record_path().parent / "errors.txt").read_text()


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
