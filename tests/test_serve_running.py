"""Who may use the server, its queue, clients that leave, and the command."""

import asyncio
import http.client
import json
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from crews.config.settings import Settings, load_settings
from crews.errors import UsageError
from crews.models.servers.discovery import discover
from crews.server import running
from crews.server.app import Options, create_app
from crews.server.failures import ApiError
from crews.server.lane import Lane
from tests.lm_studio import LMStudio
from tests.served import PATIENCE, Endless, Puppet, command, serving, user, wait_for


def through_app(options, method="GET", **headers):
    """One request with no socket, so that it can name any host."""
    transport = httpx.ASGITransport(create_app(Puppet(), None, options))
    request = httpx.Request(method, "http://localhost/v1/models", headers=headers)
    return asyncio.run(httpx.AsyncClient(transport=transport).send(request))


@pytest.mark.parametrize("host", ["localhost:8642", "LOCALHOST", "127.0.0.1:8642", "[::1]:8642"])
def test_loopback_names_need_no_key(host):
    assert through_app(Options(), Host=host, Authorization="Bearer anything").status_code == 200


@pytest.mark.parametrize("host", ["page.example", "localhost.page.example:8642", "192.0.2.1", ""])
def test_other_names_are_refused(host):
    assert through_app(Options(), Host=host).json()["error"]["code"] == "host_not_allowed"


def test_a_key_is_checked_under_any_name():
    options = Options(key="sesame")
    assert through_app(options, Host="laptop.example", Authorization="Bearer sesame").status_code == 200
    for given in ("", "Bearer", "Bearer sesam", "Basic sesame", "Bearer sésame".encode()):
        reply = through_app(options, Authorization=given)
        assert (reply.status_code, reply.json()["error"]["code"]) == (401, "invalid_api_key")


def test_only_named_pages_may_use_it():
    page = "http://localhost:3000"
    options = Options(key="sesame", origins=(page,))
    for origin in ("https://page.example", "null", "http://localhost:3001"):
        assert through_app(Options(), Origin=origin).status_code == 403
        assert through_app(options, Origin=origin, Authorization="Bearer sesame").status_code == 403
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    assert through_app(options, "OPTIONS", Origin=page, **asking).status_code == 200
    reply = through_app(options, Origin=page, Authorization="Bearer sesame")
    assert (reply.status_code, reply.headers["access-control-allow-origin"]) == (200, page)


@pytest.mark.parametrize(
    ("host", "options", "base_url", "words"),
    [
        *((host, Options(), None, "needs a key") for host in ("0.0.0.0", "::", "", "laptop.example")),
        ("127.0.0.1", Options(key="sésame"), None, "ASCII"),
        ("::1", Options(origins=("*",)), None, "wildcard"),
        ("localhost", Options(), "localhost:8642/v1", "would be this server"),
    ],
)
def test_it_refuses_to_start_before_it_binds(monkeypatch, host, options, base_url, words):
    monkeypatch.setattr(running, "_listen", lambda *_: pytest.fail("it tried to listen"))
    with pytest.raises(UsageError, match=words):
        running.serve(Settings(base_url=base_url), host, 8642, options)


def test_a_taken_port_shows_before_a_model_is_fetched():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UsageError, match="--port"):
        running.serve(load_settings(), "127.0.0.1", taken.getsockname()[1], Options())


def test_our_own_search_for_servers_passes_it_by():
    with serving(Puppet()) as client:
        assert discover([client.base_url.port]) == []


def begun(url, question, stream=False):
    """A request that has been sent. Closing it is leaving."""
    connection = http.client.HTTPConnection(url.host, url.port, timeout=PATIENCE)
    connection.request("POST", "/v1/chat/completions", json.dumps({"messages": user(question), "stream": stream}))
    return closing(connection)


def status_of(client, question):
    return client.post("/chat/completions", json={"messages": user(question)}).status_code


@pytest.fixture
def arrivals(monkeypatch):
    """The tasks of the requests that have reached the queue."""
    tasks, run = [], Lane.run

    async def noted(self, work):
        tasks.append(asyncio.current_task())
        return await run(self, work)

    monkeypatch.setattr(Lane, "run", noted)
    return tasks


@pytest.mark.parametrize("stream", [False, True])
def test_work_is_stopped_or_dropped_when_its_client_leaves(arrivals, stream, capfd):
    story = Endless()
    with serving(Puppet(story), queue=1) as client:
        with begun(client.base_url, "Write a story", stream):
            wait_for(lambda: story.questions)
            with begun(client.base_url, "Write a poem", stream):
                wait_for(lambda: len(arrivals) == 2)
                assert status_of(client, "Write a song") == 429
                assert client.get("/models").status_code == 200
            wait_for(arrivals[1].done)
            assert not story.stopped.is_set()
        assert story.stopped.wait(PATIENCE)
        story.released.set()
        assert status_of(client, "Write a joke") == 200
    assert story.questions == ["Write a story", "Write a joke"]
    assert "Traceback" not in capfd.readouterr().err


def test_text_is_sent_while_the_model_still_writes():
    story = Endless()
    with serving(Puppet(story)) as client, begun(client.base_url, "Write a story", True) as connection:
        assert b"Once upon a time." in connection.getresponse().readline()
        story.released.set()


def test_parallel_requests_run_at_once():
    story = Endless()
    with serving(Puppet(story), parallel=2) as client, ThreadPoolExecutor(2) as pool:
        replies = [pool.submit(status_of, client, "Write a story") for _ in range(2)]
        wait_for(lambda: len(story.questions) == 2)
        story.released.set()
        assert [reply.result() for reply in replies] == [200, 200]


def test_a_lane_keeps_the_order_of_arrival_and_its_bound():
    async def rush():
        lane, order, have_arrived = Lane(1, 4), [], threading.Event()
        jobs = [lane.run(lambda number=number: have_arrived.wait(10) and order.append(number)) for number in range(6)]
        outcomes = asyncio.gather(*jobs, return_exceptions=True)
        await asyncio.sleep(0)
        have_arrived.set()
        return order, await outcomes

    order, outcomes = asyncio.run(rush())
    assert order == [0, 1, 2, 3, 4]
    assert isinstance(outcomes[-1], ApiError)


def test_twenty_clients_at_once_each_get_their_own_reply():
    def ask(number):
        reply = client.post("/chat/completions", json={"messages": user(f"Write the number {number}")}).json()
        return reply["choices"][0]["message"]["content"], reply["usage"]["completion_tokens"]

    with serving(Puppet(lambda chat: [chat.messages[-1].content])) as client, ThreadPoolExecutor(20) as pool:
        assert list(pool.map(ask, range(20))) == [(f"Write the number {n}", 1) for n in range(20)]


def test_the_server_does_not_import_crewai():
    code = "import sys, crews.server.running; sys.exit('crewai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_the_command_takes_its_own_key_and_ends_on_ctrl_c_mid_reply(monkeypatch):
    story = Endless()
    monkeypatch.setenv("CREWS_SERVE_KEY", "sesame")
    monkeypatch.setenv("CREWS_API_KEY", "upstream")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with (
        LMStudio([lambda chat, _: "".join(story(chat))], key="upstream") as studio,
        command("--base-url", studio.url) as (process, url),
        httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client,
        ThreadPoolExecutor(1) as pool,
    ):
        try:
            assert client.get("/models", headers={"Authorization": "Bearer upstream"}).status_code == 401
            client.headers["Authorization"] = "Bearer sesame"
            assert client.post("/embeddings", json={"input": "Hello"}).status_code == 503
            reply = pool.submit(status_of, client, "Write a story")
            wait_for(lambda: story.questions)
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE) == 130
        finally:
            story.released.set()
        assert "Traceback" not in process.stderr.read()
        assert isinstance(reply.exception(), httpx.TransportError)
