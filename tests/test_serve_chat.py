"""What /v1/chat/completions takes and gives."""

import codecs
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from crews.errors import CrewsError, EngineError
from crews.models.engine import Sampling
from crews.models.servers.failures import Outage
from crews.server.chat import ChatBody, to_request
from tests.served import TOOLS, WEATHER, Puppet, serving, user

ASK = user("What is the weather in Oslo?")
NAMED = {"type": "function", "function": {"name": "get_weather"}}
CALL = {"name": "get_weather", "arguments": '{"city": "Oslo"}'}
CALLED = {"role": "assistant", "content": None, "tool_calls": [{"id": "a", "function": CALL}]}
PERSON = {"type": "object", "properties": {"age": {"type": "integer"}}, "required": ["age"]}
AS_PERSON = {"type": "json_schema", "json_schema": {"name": "person", "schema": PERSON}}


def post(engine, messages=ASK, **body):
    with serving(engine) as client:
        return client.post("/chat/completions", json={"model": "gpt-4o", "messages": messages, **body})


def message(reply):
    assert reply.status_code == 200, reply.text
    return reply.json()["choices"][0]["message"]


def events(reply):
    assert reply.headers["content-type"] == "text/event-stream"
    *chunks, ending = [event.removeprefix("data: ") for event in reply.text.split("\n\n")[:-1]]
    return [json.loads(chunk) for chunk in chunks], ending


def test_a_plain_reply_names_the_real_model_and_counts_tokens():
    reply = post(Puppet(), user("Say hello")).json()
    assert (reply["model"], reply["object"]) == ("puppet", "chat.completion")
    assert reply["crews"] == {"status": "answered"}
    assert reply["choices"][0]["message"] == {"role": "assistant", "content": "Hello there. All is well."}
    assert reply["choices"][0]["finish_reason"] == "stop"
    counts = {"prompt_tokens": 12, "completion_tokens": 5, "total_tokens": 17}
    assert reply["usage"] == counts | {"prompt_tokens_details": {"cached_tokens": 5}}


def test_a_stream_has_the_role_once_then_text_then_usage():
    reply = post(Puppet(), user("Say hello"), stream=True, stream_options={"include_usage": True})
    (*chunks, last, counts), ending = events(reply)
    deltas = [chunk["choices"][0]["delta"] for chunk in chunks]
    assert [delta.get("role") for delta in deltas] == ["assistant", None]
    assert "".join(delta["content"] for delta in deltas) == "Hello there. All is well."
    assert (last["choices"][0]["finish_reason"], last["crews"]) == ("stop", {"status": "answered"})
    assert (counts["choices"], counts["usage"]["total_tokens"], ending) == ([], 17, "[DONE]")
    assert len({chunk["id"] for chunk in (*chunks, last, counts)}) == 1


def test_sampling_reaches_the_engine_and_harmless_fields_are_ignored():
    engine = Puppet()
    harmless = {"user": "me", "frequency_penalty": 0.1, "n": 1, "logprobs": False, "tools": None, "top_k": 4}
    chosen = {"max_completion_tokens": 1, "temperature": 0.5, "top_p": 0.9, "random_seed": 3}
    choice = post(engine, user("Say hello"), **chosen, **harmless).json()["choices"][0]
    assert engine.asked[-1][2] == Sampling(1, 0.5, 0.9, 3)
    assert (choice["message"]["content"], choice["finish_reason"]) == ("Hello", "length")
    assert message(post(Puppet(), user("Say hello"), stop=" All"))["content"] == "Hello there."


def test_parallel_calls_can_be_streamed_or_turned_off():
    engine, ask = Puppet(cities=("Oslo", "Lima")), user("What is the weather in Oslo and in Lima?")
    (*chunks, last), _ = events(post(engine, ask, tools=TOOLS, stream=True))
    calls = [call for chunk in chunks for call in chunk["choices"][0]["delta"]["tool_calls"]]
    cities = [(call["index"], json.loads(call["function"]["arguments"])["city"]) for call in calls]
    assert cities == [(0, "Oslo"), (1, "Lima")]
    assert calls[0]["id"] != calls[1]["id"]
    assert last["choices"][0]["finish_reason"] == "tool_calls"
    assert len(message(post(engine, ask, tools=TOOLS, parallel_tool_calls=False))["tool_calls"]) == 1


@pytest.mark.parametrize("choice", ["required", "any", NAMED])
def test_a_forced_choice_skips_the_decision(choice):
    ask = user("Who painted the murals of Oslo town hall?")
    assert "tool_calls" not in message(post(Puppet(), ask, tools=TOOLS))
    (call,) = message(post(Puppet(), ask, tools=TOOLS, tool_choice=choice))["tool_calls"]
    assert call["function"] == CALL


def test_none_never_calls():
    assert "tool_calls" not in message(post(Puppet(), tools=TOOLS, tool_choice="none"))


def test_a_forced_call_that_is_already_made_gives_the_answer():
    done = [*ASK, CALLED, {"role": "tool", "tool_call_id": "a", "content": "13.7 °C"}]
    assert "13.7" in message(post(Puppet("It is 13.7 °C."), done, tools=TOOLS, tool_choice="any"))["content"]


@pytest.mark.parametrize("stream", [False, True])
def test_a_missing_value_is_asked_for_and_never_invented(stream):
    ask = user("What is the current weather?")
    asked = post(Puppet(), ask, tools=TOOLS).json()
    assert asked["crews"] == {"status": "needs_input"}
    assert "city" in asked["choices"][0]["message"]["content"]
    forced = post(Puppet(), ask, tools=TOOLS, tool_choice=NAMED, stream=stream)
    assert (forced.status_code, forced.json()["error"]["code"]) == (400, "needs_input")
    assert "city" in forced.json()["error"]["message"]
    assert "Oslo" not in forced.text


def test_the_older_functions_form():
    engine = Puppet("It is 13.7 °C.")
    choice = post(engine, functions=[WEATHER], function_call={"name": "get_weather"}).json()["choices"][0]
    assert choice["message"] == {"role": "assistant", "content": None, "function_call": CALL}
    assert choice["finish_reason"] == "function_call"
    (first, _), _ = events(post(engine, functions=[WEATHER], stream=True))
    assert first["choices"][0]["delta"] == {"role": "assistant", "function_call": CALL}
    done = [*ASK, choice["message"], {"role": "function", "name": "get_weather", "content": "13.7 °C"}]
    assert message(post(engine, done, functions=[WEATHER]))["content"] == "It is 13.7 °C."


def test_results_with_no_id_find_their_calls_by_name():
    calls = [{"function": CALL}, {"function": {"name": "now", "arguments": {}}}]
    results = [{"role": "tool", "name": name, "content": name} for name in ("now", "get_weather")]
    body = ChatBody(messages=[*ASK, {"role": "assistant", "tool_calls": calls}, *results])
    _, called, *read = to_request(body).messages
    assert {call.id: call.name for call in called.calls} == {each.call_id: each.content for each in read}


@pytest.mark.parametrize("wanted", [AS_PERSON, {"type": "json_object"}])
def test_json_formats(wanted):
    engine, ask = Puppet(value={"age": 34}), user("Maria is 34. Give her age.")
    assert json.loads(message(post(engine, ask, response_format=wanted))["content"]) == {"age": 34}
    (first, _), _ = events(post(engine, ask, response_format=wanted, stream=True))
    assert json.loads(first["choices"][0]["delta"]["content"]) == {"age": 34}


@pytest.mark.parametrize("stream", [False, True])
def test_prose_is_never_passed_off_as_json(stream):
    reply = post(Puppet(value="old"), user("Give her age."), response_format=AS_PERSON, stream=stream)
    error = reply.json()["error"]
    assert (reply.status_code, error["code"], error["param"]) == (400, "failed", "response_format")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"messages": []}, "messages"),
        ({"messages": "Hello"}, "messages"),
        ({"messages": user(" ")}, "empty"),
        ({"messages": user({"text": "Hello"})}, "messages.0.content"),
        ({"messages": user([{"type": "image_url", "image_url": {"url": "data:,"}}])}, "other than text"),
        ({"messages": [{"role": "robot", "content": "Hello"}]}, "robot"),
        ({"messages": [*ASK, {"role": "assistant", "content": "It", "prefix": True}]}, "last message"),
        ({"messages": [*ASK, CALLED, {"role": "tool", "tool_call_id": "b", "content": "1"}]}, "no open call"),
        ({"n": 2}, "one request for each"),
        ({"logprobs": True}, "logprobs"),
        ({"logit_bias": {"1": 100}}, "logit_bias"),
        ({"web_search_options": {}}, "web_search_options"),
        ({"max_tokens": 0}, "max_tokens"),
        ({"temperature": "hot"}, "temperature"),
        ({"tools": [{"type": "web_search"}]}, "tools.0.type"),
        ({"tools": TOOLS * 2}, "its own name"),
        ({"tools": TOOLS, "functions": [WEATHER]}, "both"),
        ({"functions": [WEATHER | {"parameters": {"properties": 3}}], "stream": True}, "not valid"),
        ({"tool_choice": "required"}, "no tools"),
        ({"tools": TOOLS, "tool_choice": "always"}, "auto, none, required, any"),
        ({"tools": TOOLS, "tool_choice": {"function": {"name": "other"}}}, "The tools: get_weather"),
        ({"response_format": {"type": "json_schema"}}, "response_format"),
    ],
)
def test_a_wrong_request_is_refused_by_name(body, words):
    reply = post(Puppet(), **body)
    assert (reply.status_code, reply.json()["error"]["type"]) == (400, "invalid_request_error")
    assert words in reply.json()["error"]["message"]


def test_bodies_that_are_not_json_and_wrong_addresses():
    good = json.dumps({"messages": user("Say hello")}).encode()
    with serving(Puppet()) as client:
        for data in (b"", b"[]", good[:-1], good.decode().encode("utf-16"), b"[" * 100_000):
            assert "JSON object" in client.post("/chat/completions", content=data).json()["error"]["message"]
        assert client.post("/chat/completions", content=codecs.BOM_UTF8 + good).status_code == 200
        huge = client.post("/chat/completions", content=(b" " * 2**20 for _ in range(5)))
        assert (huge.status_code, huge.json()["error"]["code"]) == (413, "request_too_large")
        for reply, status in ((client.post("/responses"), 404), (client.get("/chat/completions"), 405)):
            assert (reply.status_code, reply.json()["error"]["code"]) == (status, "unknown_url")


@pytest.mark.parametrize("stream", [False, True])
def test_too_long_a_request_has_the_code_that_clients_know(stream):
    reply = post(Puppet(), user("the word " * 20_000), stream=stream)
    assert (reply.status_code, reply.json()["error"]["code"]) == (400, "context_length_exceeded")


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (Outage("It is down."), 503, "down"),
        (EngineError("It broke."), 502, "broke"),
        (KeyError(), 500, "bug"),
    ],
)
def test_a_failing_engine_before_and_during_a_stream(error, status, words):
    def text(_):
        yield from ("Hello there.", " All")
        raise error

    whole = post(Puppet(text), user("Say hello"))
    assert whole.status_code == status
    assert words in whole.json()["error"]["message"]
    chunks, ending = events(post(Puppet(text), user("Say hello"), stream=True))
    assert chunks[0]["choices"][0]["delta"]["content"] == "Hello there."
    assert json.loads(ending) == whole.json()


_WORDS = "role content name text type function arguments id tool_calls tool_call_id function_call schema"
_WORDS += " user assistant tool system any json_schema parameters"
_words = st.sampled_from(_WORDS.split())
_values = st.recursive(
    st.none() | st.booleans() | st.integers() | _words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_words, inner, max_size=3),
    max_leaves=8,
)
_messages = st.builds(lambda role, rest: rest | {"role": role}, _words, st.dictionaries(_words, _values))
_fields = st.sampled_from(["tools", "functions", "tool_choice", "function_call", "response_format", "stop"])


@settings(max_examples=150)
@given(st.lists(_messages, max_size=2), st.dictionaries(_fields, _values, max_size=2))
def test_any_body_is_read_or_refused(messages, fields):
    try:
        request = to_request(ChatBody.model_validate({"messages": [*messages, *ASK], **fields}))
    except (ValidationError, CrewsError):
        return
    assert request.messages[-1].content == ASK[0]["content"]
