"""Which engine answers: discovery, and the fallback."""

from contextlib import ExitStack

import pytest

from crews.config.settings import load_settings
from crews.errors import EngineError, UsageError
from crews.models import loading
from crews.models.servers.discovery import discover
from tests.lm_studio import LMStudio, Replies
from tests.mock_server import HELLO, MockServer, chunk, engine_at, fails, openai_style, says


@pytest.fixture(autouse=True)
def embedded(monkeypatch):
    """The names of the local models that were loaded."""
    loaded = []

    def load(model, settings, briefly=False):
        loaded.append(model)
        engine = Replies(["From here"])
        engine.name = model or "default"
        return engine

    monkeypatch.setattr(loading, "_embedded", load)
    return loaded


def opened(*servers, **settings):
    return loading.open_engine(load_settings(server_ports=[server.port for server in servers], **settings))


def test_the_first_loaded_chat_model_is_used_with_a_notice_and_no_key(caplog, embedded):
    others = [
        MockServer({"/v1/models": b"<html>My blog</html>"}),
        MockServer({"/v1/models": lambda exchange: exchange.reply(b"Who are you?", 401)}),
        MockServer({"/v1/models": lambda exchange: exchange.fall_silent()}),
        openai_style(says("Ours"), owned_by="local-crews"),
        openai_style(says("A gateway"), owned_by="openai"),
        LMStudio(["Idle"], loaded=False),
    ]
    with ExitStack() as stack:
        servers = [stack.enter_context(server) for server in (*others, LMStudio(["Hi"]))]
        assert opened(*servers, api_key="sesame").generate(HELLO).text == "Hi"
        listed = [str(found) for found in discover([server.port for server in servers])]
    assert f"Using mistral-7b-instruct-v0.3 on LM Studio at {servers[-1].url}." in caplog.text
    assert not embedded
    assert not any("Authorization" in seen.headers for server in servers for seen in server.seen)
    assert listed == [
        f"OpenAI-style server at {servers[4].url}: big",
        f"LM Studio at {servers[5].url}: mistral-7b-instruct-v0.3",
        f"LM Studio at {servers[6].url}: mistral-7b-instruct-v0.3 (loaded)",
    ]


def test_with_no_usable_server_the_default_runs_here():
    with LMStudio(["Idle"], loaded=False) as idle, LMStudio(["Hi"], key="sesame") as locked:
        assert opened(idle, locked).name == "default"
        assert "wants a key" in str(discover([locked.port])[0])


def test_a_named_model_runs_here_whatever_else_runs():
    with LMStudio(["Hi"]) as server:
        assert opened(server, model="qwen3-4b").name == "qwen3-4b"
    assert not server.seen


def test_a_loading_server_is_preferred_to_a_download():
    replies = [fails(503, {"message": "Loading model"})] * 2 + [lambda x: x.reply({"data": [{"id": "big"}]})]
    with MockServer({"/v1/models": lambda exchange: replies.pop(0)(exchange)}) as server:
        assert opened(server).name == "big"


def test_an_impossible_port_is_refused():
    with pytest.raises(UsageError, match="server_ports cannot hold 70000"):
        discover([70000])


def test_ollamas_cloud_models_are_never_chosen_unasked():
    tags = {"models": [{"name": "big:cloud", "remote_host": "https://cloud.example"}]}
    with MockServer({"/v1/models": {"data": [{"id": "big:cloud"}]}, "/api/tags": tags}) as server:
        assert opened(server).name == "default"
        with pytest.raises(UsageError, match="needs a model's name"):
            engine_at(server.url)


@pytest.mark.parametrize(
    "route",
    [
        fails(429, {"message": "You exceeded your quota", "code": "insufficient_quota"}),
        fails(402, "Out of credit"),
        fails(500, "Oops"),
        fails(503, "Overloaded"),
        lambda exchange: exchange.event(chunk("Half a rep")),
        lambda exchange: exchange.fall_silent(),
    ],
)
def test_the_fallback_takes_over_for_good(route, caplog, embedded):
    with openai_style(route) as server:
        engine, pieces = engine_at(server.url, fallback="smollm2-1.7b", stall_seconds=1), []
        assert (engine.name, embedded) == ("big", [])
        for _ in range(2):
            assert engine.generate(HELLO, on_text=pieces.append).text == "From here"
    assert (engine.name, "".join(pieces), len(server.chats)) == ("smollm2-1.7b", "From here" * 2, 1)
    assert caplog.text.count("The local model smollm2-1.7b takes over.") == 1


def test_the_fallback_stands_in_for_a_server_that_is_down_from_the_start():
    with MockServer() as server:
        pass
    assert engine_at(server.url, fallback="smollm2-1.7b").name == "smollm2-1.7b"


def test_a_working_server_needs_no_fallback(embedded):
    with openai_style(says("Hi")) as server:
        pieces = []
        engine_at(server.url, fallback="smollm2-1.7b").generate(HELLO, on_text=pieces.append)
    assert (pieces, embedded) == (["Hi"], [])


@pytest.mark.parametrize(("status", "fallback"), [(401, "smollm2-1.7b"), (400, "smollm2-1.7b"), (429, None)])
def test_a_mistake_or_an_outage_with_no_fallback_is_an_error(status, fallback, embedded):
    with openai_style(fails(status, "No")) as server, pytest.raises(EngineError, match=str(status)):
        engine_at(server.url, fallback=fallback).generate(HELLO)
    assert not embedded


def test_a_wrong_fallback_shows_before_any_outage():
    with openai_style(says("Hi")) as server, pytest.raises(UsageError, match="smol-typo"):
        engine_at(server.url, fallback="smol-typo")
