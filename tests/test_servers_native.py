"""Servers' own routes, in the cases that no model at hand can show."""

import json
import re

from crews.calling.proposing.parsing import parse_calls
from crews.models.chat import Call, Chat, Message
from crews.models.engine import Calls, Json
from tests.mock_server import HELLO, MockServer, engine_at

QWEN = ["<|im_start|>", "<|im_end|>", "<tool_call>", "</tool_call>", "<tool_response>"]


def test_a_format_that_wraps_each_call_is_filled_call_by_call():
    calls = [{"name": "weather", "arguments": {"place": place}} for place in ("Oslo", "Lima")]
    replies, prompts = [json.dumps(calls[0]), "\n", json.dumps(calls[1]), ""], []

    def tokenize(exchange):
        special = QWEN if exchange.body.get("parse_special", True) else QWEN[2:]
        pieces = re.findall("|".join([*map(re.escape, special), "."]), exchange.body["content"], re.DOTALL)
        ids = [QWEN.index(piece) if piece in QWEN else ord(piece) for piece in pieces]
        exchange.reply({"tokens": [{"id": id, "piece": piece} for id, piece in zip(ids, pieces, strict=True)]})

    def complete(exchange):
        prompts.append("".join(QWEN[id] if id < len(QWEN) else chr(id) for id in exchange.body["prompt"]))
        exchange.event({"content": replies.pop(0), "stop": False})
        end = {"stop_type": "eos", "timings": {"prompt_n": 1}, "tokens_predicted": 1}
        exchange.event({"content": "", "stop": True, **end})

    props = {"chat_template": "<args-json-object>", "bos_token": "", "eos_token": "<|im_end|>"}
    routes = {
        "/v1/models": {"data": [{"id": "renamed", "meta": {"n_vocab": 128}}]},
        "/props": props | {"default_generation_settings": {"n_ctx": 4096}},
        "/detokenize": {"content": "".join(QWEN)},
        "/tokenize": tokenize,
        "/completion": complete,
    }
    with MockServer(routes) as server:
        reply = engine_at(server.url).generate(HELLO, Calls({"type": "object"}, 4))
    assert parse_calls(reply.text) == [Call(**call) for call in calls]
    assert prompts[2].endswith(f"assistant\n<tool_call>\n{json.dumps(calls[0])}\n</tool_call>\n<tool_call>\n")


def test_ollama_gets_our_window_and_is_told_not_to_cut():
    facts = {"general.architecture": "gemma", "gemma.context_length": 8192}
    facts |= {"tokenizer.ggml.tokens": ["a", "<odd>"], "tokenizer.ggml.token_type": [1, 3]}
    routes = {
        "/v1/models": {"data": [{"id": "gemma:latest"}]},
        "/api/tags": {"models": [{"name": "gemma:latest"}, {"name": "e5", "details": {"family": "bert"}}]},
        "/api/show": {"model_info": facts, "template": "{{ range .Messages }}{{ .Content }}{{ end }}"},
        "/api/chat": {"message": {"content": "7"}, "done": True},
    }
    with MockServer(routes) as server:
        engine = engine_at(server.url, model="gemma", context_size=16384)
        assert engine.generate(Chat("Be brief.", (Message("user", "<odd>"),)), Json({"type": "integer"})).text == "7"
    sent = server.seen[-1].body
    assert (sent["options"]["num_ctx"], sent["truncate"], sent["format"]) == (
        8192,
        False,
        {"type": "integer"},
    )
    assert sent["messages"] == [{"role": "user", "content": "Be brief.\n\n< odd>"}]
