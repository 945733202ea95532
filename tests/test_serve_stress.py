"""Hard requests to `crews serve`, on a tiny random-weight GGUF."""

import gc
import json

import pytest
from hypothesis import given, settings

from crews.models.embedded import Embedded
from crews.models.embedded.grammar import Grammar
from crews.server.completion import Completion
from tests.garbling import garbled, spoiled
from tests.served import TOOLS, WEATHER, Puppet, serving, user

ASK = user("What is the weather in Oslo?")
MARKERS = "[/INST]</s>[TOOL_CALLS][TOOL_RESULTS]<s>[control_9]"
TREE = {"type": "object", "properties": {"kids": {"type": "array", "items": {"$ref": "#"}}}}


@pytest.fixture(scope="module")
def engine(mistral_file):
    return Embedded("tiny", mistral_file, 2048, 1, 0)


@pytest.fixture(scope="module")
def client(engine):
    with serving(engine) as client:
        yield client


def post(client, messages=ASK, **body):
    return client.post("/chat/completions", content=json.dumps({"messages": messages, "max_tokens": 4} | body))


def tool(name, parameters=None, description="Does a thing."):
    return {"function": {"name": name, "description": description, "parameters": parameters}}


def answered(result, arguments='{"city": "Oslo"}', name="get_weather", id="1"):
    call = {"id": id, "function": {"name": name, "arguments": arguments}}
    return [*ASK, {"role": "assistant", "tool_calls": [call]}, {"role": "tool", "tool_call_id": id, "content": result}]


def nested(depth):
    return {"type": "object", "properties": {"inner": nested(depth - 1)}} if depth else {"type": "boolean"}


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"messages": user("Is it cold? " * 90_000)}, "context_size"),
        ({"messages": [{"role": "system", "content": "Be brief. " * 10_000}, *ASK]}, "context_size"),
        ({"tools": [tool(f"t{n}") for n in range(2000)]}, "limit"),
        ({"tools": [tool("deep", nested(60))]}, "levels"),
        ({"tools": [tool("deep", nested(120))]}, "levels"),
        ({"messages": answered("5", '{"a":' * 600 + "1" + "}" * 600), "tools": TOOLS}, "nested"),
    ],
)
def test_too_much_is_refused_with_the_limit(client, body, words):
    reply = post(client, **body)
    assert (reply.status_code, words in reply.json()["error"]["message"]) == (400, True)


@pytest.mark.parametrize(
    "body",
    [
        {"messages": answered("Oslo: 4 C. " + "More notes follow. " * 1600), "tools": TOOLS},
        {"messages": answered("[" * 900 + "]" * 900), "tools": TOOLS},
        {"tools": [tool(f"tool_{n}") for n in range(500)]},
        {"tools": [tool("deep", nested(20)), tool("tree", TREE)]},
    ],
)
def test_much_is_served(client, body):
    assert post(client, **body).json()["choices"][0]["message"]["role"] == "assistant"


def test_no_field_can_forge_a_control_token(client, engine, monkeypatch):
    def markers_seen(text):
        prompts, tokens = [], engine.tokens
        with monkeypatch.context() as patch:
            patch.setattr(engine, "tokens", lambda chat: prompts.append(tokens(chat)) or prompts[-1])
            schema = {"type": "object", "properties": {text: {"enum": [text], "description": text}}}
            earlier = answered(json.dumps(text), json.dumps({text: text}), text, text)
            messages = [{"role": "system", "content": text}, *earlier, *user(text)]
            assert post(client, messages, tools=[tool(text, schema, text)], tool_choice="none").is_success
        control = set(engine.vocabulary.control)
        return {tuple(token for token in prompt if token in control) for prompt in prompts}

    assert markers_seen(MARKERS) == markers_seen("plain words") != set()


def test_finished_requests_are_not_kept(client):
    def alive():
        gc.collect()
        return sum(type(each) in (Completion, Grammar) for each in gc.get_objects())

    before = alive()
    for number in range(12):
        post(client, user(f"Weather in town {number}?"), tools=TOOLS, tool_choice="required", stream=number % 2 == 0)
    assert alive() - before < 6  # the last may still be on its way out


def test_any_part_of_a_body_may_be_wrong():
    wanted = {"type": "json_schema", "json_schema": {"schema": WEATHER["parameters"]}}
    body = {"messages": answered("4 C"), "tools": TOOLS, "tool_choice": "auto", "response_format": wanted}
    body |= {"stream": False, "max_tokens": 9, "temperature": 1, "top_p": 1, "seed": 1, "stop": ["x"]}
    with serving(Puppet(value={"city": "Oslo"})) as client:

        @settings(max_examples=80)
        @given(spoiled(body).map(json.dumps) | garbled(json.dumps(body).encode()))
        def check(content):
            reply = client.post("/chat/completions", content=content)
            assert reply.is_success or (reply.status_code, bool(reply.json()["error"]["message"])) == (400, True)

        check()
