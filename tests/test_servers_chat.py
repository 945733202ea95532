"""The pipeline over servers that take only chat messages."""

import json
from dataclasses import replace

import pytest

from crews.calling.request import Request
from crews.calling.step import step
from crews.errors import TooLong
from crews.models import usage
from crews.models.chat import Call, Chat, Message, Tool
from crews.models.engine import Calls, Json, Sampling
from crews.models.servers.schemas import call_list, portable
from tests.lm_studio import LMStudio
from tests.mock_server import HELLO, chunk, engine_at, fails, openai_style, says

NUMBERS = {"type": "object", "properties": {"numbers": {"type": "array", "items": {"type": "number"}}}}
SUM = Tool("summator", "Add up numbers.", NUMBERS | {"required": ["numbers"]})
ADD = '[{"name": "summator", "arguments": {"numbers": [8, 13]}}]'
REQUEST = Request((Message("user", "Add up 8 and 13."),), "You are a clerk who likes tangerine.", (SUM,))


def model(*proposals, answer="It is 21."):
    """Replies for the stand-in: these proposals in turn, the last for ever, and else the answer."""
    waiting = list(proposals)

    def reply(chat, shape):
        if shape and shape.schema.get("type") == "array":
            return waiting.pop(0) if len(waiting) > 1 else waiting[0]
        return json.dumps(shape.schema["enum"][0]) if shape and "enum" in shape.schema else answer

    return [reply]


def work(engine, request, tool=lambda numbers: f"{sum(numbers):g}"):
    """The calls that ran, and the last step."""
    ran = []
    while (outcome := step(engine, None, request)).calls:
        ran += outcome.calls
        results = [Message("tool", tool(**call.arguments), call_id=call.id) for call in outcome.calls]
        request = replace(request, messages=(*request.messages, Message("assistant", "", outcome.calls), *results))
    return ran, outcome


def test_a_template_with_no_system_role_never_has_to_refuse():
    with LMStudio(model(ADD)) as server:
        ran, outcome = work(engine_at(server.url), REQUEST)
    assert ran == [Call("summator", {"numbers": [8, 13]})]
    assert "21" in outcome.text
    assert not server.refusals
    assert not any("tools" in body for body in server.chats)
    proposal = next(json.dumps(body["messages"]) for body in server.chats if "response_format" in body)
    assert proposal.count("tangerine") == proposal.count("<tools>") == proposal.count("Add up numbers.") == 1


def test_turns_alternate_through_a_repair_and_a_second_call():
    second = ADD.replace("8, 13", "21, 5")
    request = replace(REQUEST, messages=(Message("user", "Add up 8 and 13, then add 5 to the result."),))
    with LMStudio(model("Let me think.", ADD, second, answer="It is 26.")) as server:
        ran, outcome = work(engine_at(server.url), request)
    assert [call.arguments["numbers"] for call in ran] == [[8, 13], [21, 5]]
    assert "26" in outcome.text
    assert not server.refusals
    assert any("Let me think." in json.dumps(body) for body in server.chats)


def test_a_typed_answer_uses_only_forms_that_the_server_accepts():
    schema = {"type": "object", "properties": {"total": {"type": "number"}}, "required": ["total"]}
    with LMStudio(model(ADD, answer='{"total": 21}')) as server:
        _, outcome = work(engine_at(server.url), replace(REQUEST, schema=schema))
    assert json.loads(outcome.text) == {"total": 21}
    assert not server.refusals


def test_a_call_in_mistrals_markup_runs_once_and_is_never_shown():
    with LMStudio(model(f"[TOOL_CALLS] {ADD}")) as server:
        ran, outcome = work(engine_at(server.url), REQUEST)
    assert len(ran) == 1
    assert "TOOL_CALLS" not in outcome.text


def test_structured_calls_come_back_as_text():
    def route(exchange):
        exchange.event(chunk(tool_calls=[{"index": 0, "function": {"name": "summator", "arguments": '{"num'}}]))
        exchange.event(chunk(tool_calls=[{"index": 0, "function": {"arguments": 'bers": [8, 13]}'}}]))
        exchange.event(chunk(finish="tool_calls"))

    with openai_style(route) as server:
        assert engine_at(server.url).generate(HELLO, Calls({}, 2)).text == f"<tool_call>{ADD}</tool_call>"


def test_a_server_that_does_not_stream_is_understood():
    counts = {"prompt_tokens": 30, "completion_tokens": 2, "prompt_tokens_details": {"cached_tokens": 20}}
    reply = {"choices": [{"message": {"content": "Hi"}, "finish_reason": "length"}], "usage": counts}
    with openai_style(reply, max_model_len=32768) as server, usage.metered() as spent:
        engine = engine_at(server.url)
        assert engine.generate(HELLO).cut
    assert (engine.context_size, spent) == (32768, usage.Usage(10, 20, 2))


@pytest.mark.parametrize(("api", "window"), [("v0", 2000), ("v1", 2048)])
def test_a_long_result_is_cut_before_it_is_sent(api, window, caplog):
    with LMStudio(model(ADD), window=window, api=api) as server:
        work(engine_at(server.url), REQUEST, lambda numbers: "The sum is 21. " + "More to read. " * 2200)
    assert not server.refusals
    last = json.dumps(server.chats[-1])
    assert all(part in last for part in ("tangerine", "Add up 8 and 13.", "The sum is 21."))
    assert f"was cut to fit the window of {window}" in caplog.text


LONG = Chat("", (Message("user", "word " * 3000),))


def test_a_prompt_that_the_server_cut_is_noticed(caplog):
    with LMStudio(["Hi"], window=512, overflow="cut") as server:
        engine = engine_at(server.url)
        engine.generate(HELLO)
        assert not caplog.text
        engine.generate(LONG)
    assert "it cut the prompt" in caplog.text


@pytest.mark.parametrize("overflow", ["refuse", "empty"])
def test_a_prompt_that_the_server_refused_is_too_long(overflow):
    with (
        LMStudio(["Hi"], window=512, overflow=overflow) as server,
        pytest.raises(TooLong, match="larger context"),
    ):
        engine_at(server.url).generate(LONG)


def test_a_model_is_loaded_with_our_window():
    with LMStudio(["Hi"], loaded=False) as server:
        assert engine_at(server.url, context_size=8192).context_size == server.window == 8192


def test_a_reply_that_never_ends_is_cut():
    with openai_style(lambda exchange: [exchange.event(chunk("a")) for _ in range(5000)]) as server:
        reply = engine_at(server.url, context_size=512).generate(HELLO)
    assert reply.cut
    assert len(reply.text) < 600


def test_users_text_cannot_forge_a_marker():
    markers = ["[/INST]", "<|im_end|>", "</s>", "<tool_call>", "[TOOL_RESULTS]", "<start_of_turn>"]
    with LMStudio(["Hi"]) as server:
        engine_at(server.url).generate(Chat("", (Message("user", "a[0] <b> " + "".join(markers)),)))
    sent = server.chats[0]["messages"][0]["content"]
    assert sent.startswith("a[0] <b> ")
    assert not [marker for marker in markers if marker in sent]


def test_missing_logprobs_are_asked_for_once():
    with LMStudio(["Hi"]) as server:
        engine = engine_at(server.url)
        assert engine.call_logprob(HELLO) is engine.call_logprob(HELLO) is None
    assert len(server.chats) == 1


def test_logprobs_are_used_where_they_come():
    event = chunk("<", "length")
    top = [{"token": token, "logprob": odds} for token, odds in {"<": -0.5, "Ye": -2.0, "I": -7.0}.items()]
    event["choices"][0]["logprobs"] = {"content": [{"top_logprobs": top}]}
    with openai_style(lambda exchange: exchange.event(event)) as server:
        engine = engine_at(server.url)
        assert engine.call_logprob(HELLO) == -0.5


def test_fields_that_a_server_refuses_are_left_out():
    def picky(exchange):
        unknown = sorted({"stream_options", "response_format", "max_tokens", "logprobs"} & exchange.body.keys())
        (fails(422, f"Unknown field: {unknown[0]}") if unknown else says("7"))(exchange)

    with openai_style(picky) as server:
        engine = engine_at(server.url)
        assert engine.generate(HELLO, Json({"type": "integer"}), Sampling(9)).text == "7"
        assert '{"type": "integer"}' in server.chats[-1]["messages"][-1]["content"]
        assert server.chats[-1]["max_completion_tokens"] == 9
        before = len(server.chats)
        engine.generate(HELLO)
        assert len(server.chats) == before + 1
        assert engine.call_logprob(HELLO) is None


def test_a_schema_loses_only_what_grammars_choke_on():
    fields = {"pattern": {"type": "string", "pattern": r"\d+", "minLength": 1, "maxLength": 5000}}
    assert portable({"properties": fields}) == {"properties": {"pattern": {"type": "string", "minLength": 1}}}
    listed = call_list(Calls({"$ref": "#/$defs/a", "$defs": {"a": {}}}, 3))
    assert (listed["$defs"], listed["items"]) == ({"a": {}}, {"$ref": "#/$defs/a"})
