"""Addresses, keys, failures, stalls and stopping."""

import json
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crews.errors import EngineError, Stopped, TooLong, UsageError
from crews.models import stop
from crews.models.servers.connection import Connection, root_address
from crews.models.servers.failures import Outage
from tests.lm_studio import EMBEDDER, LMStudio
from tests.mock_server import HELLO, MockServer, chunk, engine_at, fails, openai_style, says


@pytest.mark.parametrize("form", ["{}", "{}/", "{}/v1", "{}/v1/", " {}/v1/chat/completions\n"])
@pytest.mark.parametrize("scheme", ["http://", ""])
def test_an_address_works_however_it_is_pasted(form, scheme):
    with LMStudio(["Hi there"]) as server:
        engine = engine_at(form.format(f"{scheme}127.0.0.1:{server.port}"))
        assert (engine.name, engine.generate(HELLO).text) == ("mistral-7b-instruct-v0.3", "Hi there")


@pytest.mark.parametrize("bad", ["ftp://localhost", "http://", "http://me:hunter2@localhost", "localhost:port"])
def test_a_bad_address_is_refused_and_not_quoted(bad):
    with pytest.raises(UsageError, match="base_url must look like") as refusal:
        root_address(bad)
    assert "hunter2" not in str(refusal.value)


def test_routes_under_another_name_than_v1():
    routes = {"/beta/models": {"data": [{"id": "big"}]}, "/beta/chat/completions": says("Hi")}
    with MockServer(routes) as server:
        assert engine_at(f"{server.url}/beta").generate(HELLO).text == "Hi"


@pytest.mark.parametrize("name", ["mistrall", EMBEDDER])
def test_a_wrong_name_lists_the_chat_models(name):
    with LMStudio(["Hi"]) as server, pytest.raises(UsageError, match=r"one of: mistral-7b-instruct-v0\.3\.$"):
        engine_at(server.url, model=name)


def test_a_stopped_server_is_reported():
    with LMStudio(["Hi"]) as server:
        engine = engine_at(server.url)
    for attempt in (lambda: engine.generate(HELLO), lambda: engine_at(server.url)):
        with pytest.raises(Outage, match=r"Cannot reach .* Start the server"):
            attempt()


@pytest.mark.parametrize("listing", [b"<html>Welcome</html>", [1], {"data": [3]}, {"data": [{"id": 3}]}, None])
def test_a_web_server_is_not_taken_for_a_model_server(listing):
    with (
        MockServer({"/v1/models": listing}) as server,
        pytest.raises(EngineError, match="like a model server"),
    ):
        engine_at(server.url)


def test_a_proxy_variable_does_not_capture_loopback(monkeypatch):
    with MockServer() as proxy, LMStudio(["Hi"]) as server:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert engine_at(server.url).generate(HELLO).text == "Hi"
    assert not proxy.seen


def test_only_our_own_key_is_sent(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sesame")
    with LMStudio(["Hi"], key="sesame") as server:
        with pytest.raises(EngineError, match="Set api_key"):
            engine_at(server.url)
        assert "Authorization" not in server.seen[0].headers
        assert engine_at(server.url, api_key="sesame\n").generate(HELLO).text == "Hi"


@pytest.mark.parametrize("status", [200, 400, 401, 429, 500])
def test_no_error_shows_the_key_or_steers_the_terminal(status):
    with (
        openai_style(fails(status, "\x1b[2J key sesame is bad")) as server,
        pytest.raises(EngineError) as error,
    ):
        engine_at(server.url, api_key="sesame").generate(HELLO)
    assert "sesame" not in str(error.value)
    assert str(error.value).isprintable()


def test_a_key_that_cannot_be_sent_is_not_shown():
    with pytest.raises(UsageError, match="api_key holds") as error:
        Connection("http://127.0.0.1", 1, "ses\name")
    assert "ses" not in str(error.value)


def test_a_redirect_is_not_followed():
    with MockServer() as other, openai_style(lambda x: x.reply({}, 307, Location=other.url)) as server:
        engine = engine_at(server.url, api_key="sesame")
        with pytest.raises(EngineError, match=f"redirects to {other.url}"):
            engine.generate(HELLO)
    assert not other.seen


def test_a_loading_model_is_waited_for_but_not_for_ever(caplog):
    loading = fails(503, {"message": "Loading model", "type": "unavailable_error"})
    replies = [loading, says("Hi"), *[loading] * 9]
    with openai_style(lambda exchange: replies.pop(0)(exchange)) as server:
        engine = engine_at(server.url, stall_seconds=1)
        assert engine.generate(HELLO).text == "Hi"
        assert "to load its model" in caplog.text
        with pytest.raises(Outage, match="still loading"):
            engine.generate(HELLO)


def test_slow_progress_is_no_stall():
    def trickle(exchange):
        for _ in range(15):
            time.sleep(0.1)
            exchange.event(chunk("a"))
        exchange.event(chunk(finish="stop"))

    pieces = []
    with openai_style(trickle) as server:
        engine_at(server.url, stall_seconds=1).generate(HELLO, on_text=pieces.append)
    assert pieces == ["a"] * 15


def test_a_stall_names_the_setting_and_pings_do_not_hide_it():
    def pings(exchange):
        exchange.event(chunk("a"))
        for _ in range(300):
            exchange.event(b": ping\n\n")
            time.sleep(0.1)

    with openai_style(pings) as server, pytest.raises(Outage, match=r"nothing for 1 seconds.*stall_seconds"):
        engine_at(server.url, stall_seconds=1).generate(HELLO)


def test_stopping_hangs_up_on_a_silent_server():
    pressed = threading.Event()

    def silent(exchange):
        pressed.set()
        exchange.fall_silent()

    with openai_style(silent) as server:
        with stop.stoppable(pressed), pytest.raises(Stopped):
            engine_at(server.url).generate(HELLO)
        assert server.hung_up.wait(10)


def test_an_error_from_on_text_passes_up_and_hangs_up():
    def begins(exchange):
        exchange.event(chunk("a"))
        exchange.fall_silent()

    with openai_style(begins) as server:
        with pytest.raises(ValueError, match="invalid literal"):
            engine_at(server.url).generate(HELLO, on_text=int)
        assert server.hung_up.wait(10)


@pytest.mark.parametrize(
    ("last", "error", "words"),
    [
        (b"data: [DONE]\n\n", Outage, "broke off"),
        ({"error": {"message": "out of memory"}}, Outage, "out of memory"),
        ({"error": {"message": "no", "type": "exceed_context_size_error"}}, TooLong, "larger context"),
        ({"choices": "?"}, EngineError, "like a model server"),
    ],
)
def test_half_a_reply_is_never_returned(last, error, words):
    def route(exchange):
        exchange.event(chunk("It is 2"))
        exchange.event(last)

    with openai_style(route) as server, pytest.raises(error, match=words):
        engine_at(server.url).generate(HELLO)


def test_any_text_survives_any_line_ending_and_packet_size():
    with MockServer() as server:

        @given(
            st.lists(st.text() | st.just("\u2028\x85"), max_size=3),
            st.sampled_from(["\n", "\r\n"]),
            st.integers(1, 40),
        )
        def check(texts, ending, size):
            lines = [f"data: {json.dumps({'text': text}, ensure_ascii=False)}{ending * 2}" for text in texts]
            data = "".join([f": ping{ending}", *lines]).encode()
            server.routes["/"] = lambda x: [x.event(data[at : at + size]) for at in range(0, len(data), size)]
            assert [event["text"] for event in Connection(server.url, 10).events("/")] == texts

        check()
