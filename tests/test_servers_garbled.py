"""Whatever a model server sends, the outcome is a sound reply or a plain error."""

import json
import math
from contextlib import suppress
from dataclasses import dataclass, field

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crews.errors import CrewsError, UsageError
from crews.models.engine import Calls
from crews.models.servers.connect import connect
from crews.models.servers.connection import Connection, root_address
from crews.models.servers.failures import Refused
from crews.models.usage import metered
from tests.garbling import garbled, spoiled
from tests.mock_server import HELLO, chunk, engine_at, openai_style

ODDS = [{"top_logprobs": [{"token": "<", "id": 1, "logprob": -0.5}]}]
CALL = {"index": 0, "function": {"name": "f", "arguments": "{}"}}
COUNTS = {"prompt_tokens": 9, "completion_tokens": 2, "prompt_tokens_details": {"cached_tokens": 3}}
CHAT = [
    {"choices": [{"delta": {"content": "Hi", "tool_calls": [CALL]}, "logprobs": {"content": ODDS}}]},
    {"choices": [{"finish_reason": "stop"}], "usage": COUNTS},
]
OPENAI = {"/v1/models": [{"data": [{"id": "m", "max_model_len": 4096}]}], "/v1/chat/completions": CHAT}
UNLOADED = {"type": "llm", "key": "m", "max_context_length": 8192, "loaded_instances": []}
PROPS = {"chat_template": "{{ messages }}", "bos_token": "<s>", "eos_token": "</s>"}
FACTS = {"general.architecture": "g", "g.context_length": 8192}
FACTS |= {"tokenizer.ggml.tokens": ["<odd>"], "tokenizer.ggml.token_type": [3]}
# Each server's events, by path.
SERVERS = {
    "openai": OPENAI,
    "lm-studio": OPENAI | {"/api/v1/models": [{"models": [UNLOADED]}], "/api/v1/models/load": [{"instance_id": "m"}]},
    "older lm-studio": OPENAI
    | {"/api/v0/models": [{"data": [{"id": "m", "type": "llm", "state": "loaded", "loaded_context_length": 4096}]}]},
    "llama_cpp.server": OPENAI
    | {
        "/v1/models": [{"data": [{"id": "m", "owned_by": "me", "permissions": []}]}],
        "/extras/tokenize/count": [{"count": 5}],
    },
    "llama-server": {
        "/v1/models": [{"data": [{"id": "m", "meta": {"n_vocab": 9}}]}],
        "/props": [PROPS | {"default_generation_settings": {"n_ctx": 4096}}],
        "/detokenize": [{"content": "<s></s>"}],
        "/tokenize": [{"tokens": [{"id": 1, "piece": "<s>"}]}],
        "/completion": [
            {"content": "Hi", "stop": False, "completion_probabilities": ODDS, "prompt_progress": {"cache": 1}},
            {"content": "", "stop": True, "stop_type": "eos", "timings": {"prompt_n": 1}, "tokens_predicted": 1},
        ],
    },
    "ollama": {
        "/v1/models": [{"data": [{"id": "m"}]}],
        "/api/tags": [{"models": [{"name": "m", "details": {"family": "g"}}]}],
        "/api/ps": [{"models": [{"name": "m", "context_length": 4096}]}],
        "/api/show": [{"model_info": FACTS, "template": "{{ .System }}"}],
        "/api/chat": [
            {"message": {"content": "Hi"}, "logprobs": ODDS, "done": True, "prompt_eval_count": 9, "eval_count": 1}
        ],
    },
}


@dataclass(frozen=True)
class Canned(Connection):
    routes: dict = field(default_factory=dict)

    def _exchange(self, path, body):
        if not isinstance(self.routes.get(path), list):
            raise Refused("There is no such route.")
        yield from self.routes[path]


def use(engine):
    with metered() as spent:
        odds, reply = engine.call_logprob(HELLO), engine.generate(HELLO, Calls({"type": "object"}, 2))
    assert isinstance(engine.name, str) and (odds is None or math.isfinite(odds))
    assert all(isinstance(n, int) and n >= 0 for n in (*vars(spent).values(), engine.context_size))
    return reply.text


@pytest.mark.parametrize("kind", SERVERS)
def test_any_field_of_any_reply_may_be_wrong(kind):
    def run(routes):
        return use(connect(Canned("http://localhost", 1, routes=routes), None, 4096))

    @settings(max_examples=100)
    @given(spoiled(SERVERS[kind]))
    def check(routes):
        with suppress(CrewsError):
            assert isinstance(run(routes), str)

    assert run(SERVERS[kind]).startswith("Hi")
    check()


def test_any_bytes_may_come_as_a_stream_a_reply_or_an_error():
    stream = "".join(f"data: {json.dumps(event)}\n\n" for event in (chunk("Hi"), chunk(finish="stop"))).encode()
    with openai_style(None) as server:
        engine = engine_at(server.url)

        @settings(max_examples=50)
        @given(garbled(stream), st.sampled_from([None, 200, 400, 500]))
        def check(data, status):
            server.routes["/v1/chat/completions"] = lambda to: to.reply(data, status) if status else to.event(data)
            with suppress(CrewsError):
                assert isinstance(engine.generate(HELLO).text, str)

        check()


@given(st.text() | st.text("htps:/[]@.1v%\\ ", max_size=16))
def test_any_address_is_read_or_refused(text):
    with suppress(UsageError):
        assert root_address(text).startswith(("http://", "https://"))
