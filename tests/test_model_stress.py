"""Killed processes, a full disk, two processes on one home, and damaged files."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import numpy as np
import pytest
from hypothesis import given, settings

from crews.config.folders import home
from crews.config.settings import load_settings
from crews.errors import EngineError
from crews.models import loading, store
from crews.models.catalogue import EMBEDDER, resolve
from crews.models.chat import Chat, Message
from crews.models.conversion.convert import convert
from crews.models.embedded import Embedded
from crews.models.embedded.prompt_cache import PromptCache
from crews.models.header import read_footprint
from crews.models.store import listing, shelf
from tests.garbling import garbled, spoiled
from tests.test_model_store import hub, leftovers, put, tiny  # noqa: F401

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
MODEL = "smollm2-1.7b"  # the stand-in hub has it as tiny safetensors
START = "import os, pathlib; from crews.models import memory, store; memory.total = lambda: 2**40\n"
PULL = f"store.pull('{MODEL}', 512)"
SAVE = """import numpy; from crews.models.embedded.prompt_cache import PromptCache
for n in range({}): PromptCache('', 1 << 20).save([n, {}], numpy.full(1000, n, 'uint8'))"""
STATE = np.arange(200, dtype=np.uint8)


def start(code):
    return subprocess.Popen([sys.executable, "-c", START + code], stderr=subprocess.DEVNULL)


def killed(patch, code):
    assert start(f"die = lambda *_: os.kill(os.getpid(), 9)\n{patch}\n{code}").wait() == -signal.SIGKILL


@contextmanager
def files_up_to(size):
    """A write past it fails, as on a full disk."""
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def cached():
    return {path.name for path in (home() / "prompt-cache").iterdir()} - {"lock"}


@posix
@pytest.mark.parametrize(
    "patch",
    [
        "from crews.models.conversion import convert; convert._values = die",
        "from crews.models.store import pulling as p; old = p.publish; p.publish = lambda *paths: die(old(*paths))",
    ],
    ids=["converting", "before tidying up"],
)
def test_the_next_pull_finishes_a_killed_one_with_no_second_download(hub, patch):  # noqa: F811
    killed(patch, PULL)
    assert leftovers() and bool(store.find(MODEL)) == ("publish" in patch)
    assert read_footprint(store.pull(MODEL, 512).path) and not leftovers()
    assert hub.ranges() == ["bytes=0-"] * 2  # one for each shard


def test_two_processes_download_and_convert_once(hub):  # noqa: F811
    assert [child.wait() for child in [start(PULL), start(PULL)]] == [0, 0]
    assert hub.ranges() == ["bytes=0-"] * 2
    assert not shelf.is_altered(store.find(MODEL).path) and not leftovers()


@posix
@pytest.mark.parametrize("size", [300_000, 1_000_000], ids=["downloading", "converting"])
def test_a_disk_that_fills_up_is_named_and_the_pull_resumes(hub, size):  # noqa: F811
    with pytest.raises(EngineError, match=r"Make room|free space"), files_up_to(size):
        store.pull(MODEL, 512)
    assert not store.find(MODEL) and not list(shelf.folder().rglob("*.tmp"))
    assert read_footprint(store.pull(MODEL, 512).path) and not leftovers()
    assert hub.ranges().count("bytes=0-") == 2


@posix
def test_killed_cache_writes_leave_one_draft_until_the_next():
    for number in range(2):
        killed("pathlib.Path.replace = die", SAVE.format(1, number))
    assert cached() == {"draft.tmp"}
    PromptCache("", 1 << 20).save([1], STATE)
    assert len(cached()) == 1 and "draft.tmp" not in cached()


def test_two_processes_fill_one_cache():
    assert [child.wait() for child in [start(SAVE.format(100, who)) for who in (0, 1)]] == [0, 0]
    cache = PromptCache("", 1 << 20)
    assert all(cache.load([n, who]).tolist() == [n] * 1000 for n in range(100) for who in (0, 1))


@posix
def test_a_cache_on_a_full_disk_keeps_what_it_has_and_says_so_once(caplog):
    cache = PromptCache("", 1 << 20)
    cache.save([0], STATE)
    with files_up_to(200_000):
        for number in range(2):
            cache.save([number], np.zeros(300_000, np.uint8))
    assert (len(cached()), cache.load([0]).tolist(), caplog.text.count("not saved")) == (1, STATE.tolist(), 1)


def test_a_damaged_cache_file_is_never_used():
    cache = PromptCache("", 1 << 20)
    cache.save([0], STATE)
    (path,) = (home() / "prompt-cache").glob("*.v1")
    data = path.read_bytes()

    @settings(max_examples=50)
    @given(garbled(data))
    def check(damaged):
        assert put(path, damaged) and (cache.load([0]) is None) == (damaged != data)

    check()


def test_damaged_weights_are_refused_and_pull_replaces_them(tiny):  # noqa: F811
    path = put(store.pull(None, 512).path, tiny.gguf[:-20_000] + b"\xff" * 20_000)
    with pytest.raises(EngineError, match=r"damaged.*crews models pull"):
        Embedded("tiny", path, 512, 1, 0).generate(Chat("", (Message("user", "Hi"),)))
    assert store.pull(None, 512).path.read_bytes() == tiny.gguf


def test_a_doubled_token_is_refused_before_it_ends_the_process(tiny):  # noqa: F811
    with pytest.raises(EngineError, match="damaged"):
        read_footprint(put("doubled.gguf", tiny.gguf.replace(b"[PAD1001]", b"[PAD1000]")))


def test_a_damaged_embedder_is_done_without(caplog):
    assert loading.open_embedder() is None  # the stand-in hub's files are no model
    assert f"crews models remove {EMBEDDER}" in caplog.text


def test_any_receipt_is_read_or_ignored():
    path = store.pull(None, 512).path
    receipt = shelf.receipt(path)

    @settings(max_examples=40)
    @given(spoiled(receipt).map(lambda note: json.dumps(note).encode()) | garbled(json.dumps(receipt).encode()))
    def check(data):
        put(path.with_suffix(".json"), data)
        assert next(listing.rows(512)).name == "mistral-7b"

    check()


def test_any_config_converts_or_is_refused(tiny, tmp_path):  # noqa: F811
    for file in tiny.folder.iterdir():
        put(tmp_path / "copy" / file.name, file.read_bytes())
    names = ("config.json", "tokenizer_config.json")
    files = {name: json.loads((tiny.folder / name).read_bytes()) for name in names}

    @settings(max_examples=30)
    @given(spoiled(files))
    def check(changed):
        for name in names:
            put(tmp_path / "copy" / name, json.dumps(changed.get(name)).encode())
        with suppress(EngineError):
            convert(tmp_path / "copy", tmp_path / "copy.gguf", "copy")
            assert read_footprint(tmp_path / "copy.gguf").cache_per_token

    check()


def test_what_a_run_would_download_is_known_and_a_model_can_be_unloaded(monkeypatch):
    monkeypatch.setattr(loading, "loaded", {})
    chosen = load_settings(context_size=512)
    assert loading.to_download(chosen) == resolve("mistral-7b")
    engine, chat = loading.open_engine(chosen), Chat("", (Message("user", "Hi"),))
    odds = engine.call_logprob(chat)
    assert loading.to_download(chosen) is None
    loading.unload()
    with pytest.raises(EngineError, match="unloaded"):
        engine.generate(chat)
    assert loading.open_engine(chosen).call_logprob(chat) == odds
