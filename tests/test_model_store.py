import json
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from crews.cli.models import app
from crews.errors import EngineError, UsageError
from crews.models import memory, store
from crews.models.catalogue import DEFAULT, EMBEDDER, ENCODERS, FALLBACK, resolve
from crews.models.conversion.convert import convert
from crews.models.store import shelf
from tests import model_hub, tiny_llama

MISTRAL = f"{DEFAULT.repository}/Mistral-7B-Instruct-v0.3.Q4_K_M.gguf"
EMBEDDER_REPOSITORY = ENCODERS[EMBEDDER].repository
CHUNK = 2**18
FETCH = "from crews.models import store; store.fetch('mistral-7b', 4096)"


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny") / "weights"
    tiny_llama.save(folder, shards=2, vocab_size=4096)
    convert(folder, folder.with_suffix(".gguf"), "tiny")
    return SimpleNamespace(folder=folder, gguf=folder.with_suffix(".gguf").read_bytes())


@pytest.fixture(autouse=True)
def hub(isolated, monkeypatch, tiny):
    monkeypatch.setattr("crews.models.store.hub.PAUSES", (0, 0))
    monkeypatch.setattr(memory, "total", lambda: 16 * 10**9)
    monkeypatch.setattr(memory, "free", lambda: 16 * 10**9)
    monkeypatch.delenv("HF_HUB_CACHE", raising=False)
    with model_hub.serve() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("HF_TOKEN", "hf_made_up")
        hub.files[MISTRAL] = tiny.gguf
        hub.files |= {f"{EMBEDDER_REPOSITORY}/{file}": file.encode() for file in ENCODERS[EMBEDDER].files.values()}
        hub.add_folder(FALLBACK.repository, tiny.folder)
        yield hub


def fetch(model=None):
    return store.fetch(model, 4096)


def put(path, data):
    path = Path(path).expanduser().absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def leftovers():
    return list(shelf.unfinished().rglob("*"))


def test_the_first_fetch_brings_model_and_embedder_and_later_ones_need_no_hub(hub, tiny):
    file = fetch()
    assert (file.name, file.path.read_bytes()) == ("mistral-7b", tiny.gguf)
    hub.requests.clear()
    assert (store.embedder_folder() / "model.onnx").read_bytes() == b"onnx/model_quantized.onnx"
    assert fetch() == store.find("mistral-7b") == file
    code = FETCH.replace("4096", "512") + "; import sys; assert not {'huggingface_hub', 'gguf'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", code], check=True)
    assert not hub.requests and not leftovers()


def test_the_token_goes_to_the_hub_and_not_where_it_redirects(hub):
    fetch()
    sent = {(server, headers["Authorization"]) for server, _, _, headers in hub.requests}
    assert sent == {("hub", "Bearer hf_made_up"), ("storage", None)}


def test_a_flaky_connection_is_resumed_for_as_long_as_it_brings_something(hub, tiny):
    hub.cut_after = CHUNK
    assert fetch().path.read_bytes() == tiny.gguf
    assert hub.ranges() == [f"bytes={start}-" for start in range(0, len(tiny.gguf), CHUNK)]


def test_a_server_that_ignores_ranges_still_gives_the_right_file(hub, tiny):
    hub.cut_after, hub.honours_ranges = CHUNK + 5, False
    with pytest.raises(EngineError, match="resumes"):
        fetch()
    assert store.find(None) is None
    hub.cut_after = None
    assert fetch().path.read_bytes() == tiny.gguf


def test_the_part_of_a_file_that_the_hub_has_replaced_is_not_resumed(hub, tiny):
    hub.cut_after, hub.honours_ranges = CHUNK, False
    hub.files[MISTRAL] = tiny.gguf[::-1]
    with pytest.raises(EngineError):
        fetch()
    hub.cut_after, hub.files[MISTRAL] = None, tiny.gguf
    assert fetch().path.read_bytes() == tiny.gguf


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_an_interrupted_download_is_not_used_and_resumes(hub, tiny, name):
    hub.cut_after, hub.stalls = CHUNK, True
    code = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    code += "from crews.models import memory; memory.total = lambda: 2**40; " + FETCH
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL) as child:
        assert hub.stalled.wait(120)
        while not shelf.size_of(shelf.unfinished()):
            time.sleep(0.01)
        child.send_signal(getattr(signal, name))
    assert store.find("mistral-7b") is None
    assert "unfinished" in CliRunner().invoke(app, ["list"]).stdout
    hub.cut_after, hub.stalls = None, False
    assert fetch().path.read_bytes() == tiny.gguf
    assert hub.ranges() == ["bytes=0-", f"bytes={CHUNK}-"]


def test_a_corrupted_download_is_deleted(hub):
    hub.corrupts = True
    with pytest.raises(EngineError, match="checksum"):
        fetch()
    assert store.find(None) is None and not leftovers()


def test_fetches_at_the_same_time_download_once(hub):
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(fetch, [None] * 3))) == 1
    assert hub.ranges() == ["bytes=0-"]


def test_a_full_disk_is_noticed_before_the_download(hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(EngineError, match="disk space"):
        fetch()
    assert not hub.ranges()


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_refused_default_falls_back_and_says_so_until_it_is_pulled(hub, tiny, caplog, status):
    put(shelf.path_of(FALLBACK), tiny.gguf)
    hub.statuses[DEFAULT.repository] = [status]
    assert fetch().name == "smollm2-1.7b"
    hub.requests.clear()
    assert fetch().name == "smollm2-1.7b"
    assert not hub.requests
    assert store.pull(None, 4096).name == fetch().name == "mistral-7b"
    assert caplog.text.count("the hub refused the default") == 2


def test_a_chosen_model_is_never_replaced(hub):
    hub.statuses[DEFAULT.repository] = [403]
    with pytest.raises(EngineError, match=r"refused .*HTTP 403"):
        fetch("mistral-7b")
    assert not shelf.stored()


def test_an_outage_is_retried_and_then_fails_with_no_fallback(hub):
    hub.statuses[DEFAULT.repository] = [503, 429, 500, 503]
    with pytest.raises(EngineError, match="HTTP 500"):
        fetch()
    assert not shelf.stored()
    assert fetch().name == "mistral-7b"


def test_a_missing_embedder_does_not_stop_a_pull_and_fails_at_once_later(hub, caplog):
    hub.statuses[EMBEDDER_REPOSITORY] = [503] * 5
    assert fetch().name == "mistral-7b"
    assert "embedder is still missing" in caplog.text
    with pytest.raises(EngineError, match="503"):
        store.embedder_folder()
    assert hub.statuses[EMBEDDER_REPOSITORY] == [503]


def test_safetensors_from_the_hub_are_converted_and_then_deleted(hub, tiny):
    hub.statuses[DEFAULT.repository] = [403]
    put(shelf.unfinished("converted.tmp"), b"left by a killed run")
    file = fetch()
    assert file.path.name == "smollm2-1.7b.q4_k_m.gguf"
    assert file.path.stat().st_size < len(tiny.gguf) * 0.6
    assert not leftovers()


def test_safetensors_in_the_hugging_face_cache_are_used_and_kept(hub, tiny):
    snapshot = Path.home() / "huggingface/hub/models--some--llama/snapshots/abc"
    shutil.copytree(tiny.folder, snapshot)
    assert fetch("some/llama:Q8_0").name == "some/llama:q8_0"
    assert all(EMBEDDER_REPOSITORY in path for _, _, path, _ in hub.requests)
    store.remove("some/llama:q8_0")
    assert len(list(snapshot.iterdir())) == len(list(tiny.folder.iterdir()))


def test_a_folder_converts_once_and_again_when_it_changes():
    tiny_llama.save(Path("mine"))
    file = fetch("mine")
    assert file.name == "mine" and store.find("./mine") == file
    before = file.path.read_bytes()
    tiny_llama.save(Path("mine"), tie_word_embeddings=True)
    assert store.find("mine") is None
    assert fetch("mine").path.read_bytes() != before
    shutil.rmtree("mine")
    (name,) = shelf.stored()
    assert store.remove(name) and not file.path.exists()


def test_an_unconvertible_repository_is_refused_before_its_weights_are_fetched(hub):
    tiny_llama.save(Path("other"), architectures=["GPT2LMHeadModel"])
    hub.add_folder("some/gpt", Path("other"))
    with pytest.raises(EngineError, match="only Llama and Mistral"):
        fetch("some/gpt")
    assert not hub.ranges() and not leftovers()


def test_a_quant_is_picked_from_a_gguf_repository(hub, tiny):
    hub.files |= {"some/Gguf/mmproj-F16.gguf": b"x", "some/Gguf/m-BF16.gguf": b"x"}
    hub.files["some/Gguf/the-model-F16.gguf"] = tiny.gguf
    assert fetch("some/Gguf:f16").path.read_bytes() == tiny.gguf
    with pytest.raises(UsageError, match=r"the-model-F16\.gguf"):
        fetch("some/Gguf")


@pytest.mark.parametrize(
    ("place", "choice", "name"),
    [
        ("models/mistral-7b-instruct-v0.3.Q4_K_M.gguf", None, "mistral-7b"),
        ("~/.lmstudio/models/a/b/Mistral-7B-Instruct-v0.3-Q3_K_M.gguf", None, "mistral-7b:q3_k_m"),
        ("~/.cache/lm-studio/models/a/b/Qwen_Qwen3-1.7B-Q4_K_M.gguf", "qwen3-1.7b", "qwen3-1.7b"),
        ("~/moved/a/b/c-Q8_0.gguf", "a/b:q8_0", "a/b:q8_0"),
        ("~/huggingface/hub/models--a--b/snapshots/1/c-Q4_K_M.gguf", "a/b", "a/b"),
        ("models/My model.gguf", "My model", "My model"),
        ("~/мои/[x].gguf", "~/мои/[x].gguf", "[x]"),
    ],
)
def test_a_file_that_the_user_has_is_reused_and_never_removed(hub, tiny, place, choice, name):
    put("~/.lmstudio/settings.json", json.dumps({"downloadsFolder": str(Path.home() / "moved")}).encode())
    path = put(place, tiny.gguf)
    assert fetch(choice) == store.ModelFile(name, path)
    with pytest.raises(UsageError, match="your own file"):
        store.remove(choice or name)
    assert path.exists() and not hub.requests


def test_a_users_file_in_our_folder_is_not_removed(tiny):
    path = put(shelf.path_of(DEFAULT), tiny.gguf)
    with pytest.raises(UsageError, match="your own file"):
        store.remove("mistral-7b")
    assert path.exists()


def test_a_similar_or_half_downloaded_file_is_not_taken_for_the_model(tiny):
    put("models/Mistral-7B-Instruct-v0.2.Q4_K_M.gguf", tiny.gguf)
    put("models/Mistral-7B-Instruct-v0.3.Q4_K_M.gguf", tiny.gguf[:-100])
    assert store.find(None) is None


def test_a_damaged_model_is_reported_and_pull_replaces_it(tiny):
    path = put(fetch().path, tiny.gguf[:-100])
    with pytest.raises(EngineError, match="cut short"):
        fetch()
    assert store.pull(None, 4096).path == path
    assert path.read_bytes() == tiny.gguf


@pytest.mark.parametrize("choice", ["mistral", "gone.gguf", "models/gone", "a/b.gguf", "../a", " ", "x" * 9000])
def test_an_unknown_model_lists_the_choices_and_asks_no_hub(hub, choice):
    with pytest.raises(UsageError, match="smollm2-360m"):
        fetch(choice)
    assert not hub.requests


def test_any_choice_resolves_or_is_refused_and_stays_in_our_folder():
    @given(st.text() | st.text("a./\\:q4_-~", max_size=12))
    def check(choice):
        try:
            model = resolve(choice)
        except UsageError:
            return
        assert isinstance(model, Path) or shelf.path_of(model).parent == shelf.folder()

    check()


@pytest.mark.parametrize(
    ("total", "advice"),
    [
        (5.2e9, "CREWS_CONTEXT_SIZE=2048"),
        (4.8e9, "--model mistral-7b:q3_k_m or --model qwen3-4b"),
        (3e9, "What fits: --model qwen3-1.7b"),
        (0.8e9, "No catalogue model fits"),
    ],
)
def test_a_model_too_big_is_refused_before_the_download_with_what_fits(hub, monkeypatch, total, advice):
    monkeypatch.setattr(memory, "total", lambda: total)
    with pytest.raises(EngineError, match=f"needs about 5.4 GB.*{advice}"):
        fetch()
    assert not hub.requests


def test_little_free_memory_only_warns(monkeypatch, caplog):
    monkeypatch.setattr(memory, "free", lambda: 10**8)
    assert fetch().name == "mistral-7b"
    assert caplog.text.count("only 0.10 GB is free") == 1


def test_a_containers_limit_counts(monkeypatch, tmp_path):
    limits = (put(tmp_path / "v2", b"max\n"), put(tmp_path / "v1", b"123456\n"), tmp_path / "absent")
    code = "import sys, pathlib; from crews.models import memory as m; "
    code += "m._CGROUP_LIMITS = [*map(pathlib.Path, sys.argv[1:])]; print(m.total(), m.free())"
    assert subprocess.check_output([sys.executable, "-c", code, *limits]).split() == [b"123456"] * 2


def test_a_broken_engine_is_reported_before_the_download(hub, monkeypatch):
    def broken():
        raise EngineError("The embedded engine cannot start")

    monkeypatch.setattr(store, "llama", broken)
    with pytest.raises(EngineError, match="cannot start"):
        fetch()
    assert not hub.requests


def test_the_commands(tiny):
    def crews_models(*arguments):
        return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout

    def state(name):
        return next(line for line in crews_models("list").splitlines() if line.startswith(name))

    put("models/[red]own.gguf", tiny.gguf)
    assert "not pulled" in state("mistral-7b") and "yours" in state("[red]own")
    assert "mistral-7b is ready" in crews_models("pull")
    assert "stored" in state("mistral-7b") and "stored" in state("all-minilm-l6-v2")
    assert crews_models("path") == f"{shelf.path_of(DEFAULT)}\n"
    assert "Removed mistral-7b" in crews_models("remove", "mistral-7b")
    crews_models("remove", "all-minilm-l6-v2")
    assert store.find_embedder() is None
    with pytest.raises(EngineError, match="crews models pull mistral-7b"):
        crews_models("path", "mistral-7b")
    with pytest.raises(UsageError, match="not stored"):
        crews_models("remove", "mistral-7b")
