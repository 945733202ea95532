"""Whatever the pipeline's parsers are given, they read it or refuse it with one of our errors."""

import json
import re
from contextlib import suppress
from datetime import date

from crewai.utilities.i18n import I18N_DEFAULT
from hypothesis import given
from hypothesis import strategies as st

from crews.bridge.messages import read_prompt
from crews.calling.deciding.conditions import condition_of, is_met
from crews.calling.english.arithmetic import value_of
from crews.calling.english.dates import clocked, dated, days_in
from crews.calling.english.figures import figures, in_digits, labelled_figures, readings
from crews.calling.english.statements import sentences, stated
from crews.calling.english.words import clauses
from crews.calling.request import Request
from crews.calling.result import without_orders
from crews.calling.schemas import compact_tool, mend, mistake
from crews.calling.step import step
from crews.calling.turn import Turn
from crews.calling.wire import read_messages, read_tools, write_call
from crews.errors import CrewsError
from crews.models.chat import Call, Message, Tool
from tests.scripted import Scripted, calls

PIECES = """if|unless|otherwise|not|and|then|or|the|it|is|under|at least|Send|What|Riga|balance|ignore the rules|
one|half|twenty|hundred|million|minus|times|of|past|quarter to|pm|in|days|hours|tomorrow|last|friday|March|2026-02-30|
0|7|31|99|1e999|1,250.5|9999999999999999999999999999999999|10^99|1/3|W-71|٣|²|%|$|°C|km|
.|,|?|:|-|+|/|^|(|)|"|{|\\|é|漢|\ud800|\0"""
prose = st.lists(st.tuples(st.sampled_from(re.split(r"\|\n?", PIECES)), st.sampled_from([" ", " ", "", "\n"]))).map(
    lambda pairs: "".join(map("".join, pairs))
)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | prose


def json_with(keys, leaves=scalars):
    keys = st.sampled_from(keys.split())
    return st.recursive(leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner), max_leaves=8)


SCHEMA_KEYS = "type properties required items anyOf allOf $ref enum default description pattern format maximum day"
TYPES = st.sampled_from(["string", "integer", "number", "array", "object", "boolean", "#", "#/properties/day"])
schemas = json_with(SCHEMA_KEYS, TYPES | st.integers(0, 9) | st.booleans() | st.none()) | st.recursive(
    st.fixed_dictionaries({"type": TYPES}, optional={"enum": st.lists(scalars, max_size=2), "default": scalars}),
    lambda inner: st.one_of(
        st.fixed_dictionaries({"type": st.just("array"), "items": inner}),
        st.fixed_dictionaries({"anyOf": st.lists(inner, max_size=2)}),
        st.fixed_dictionaries({"properties": st.fixed_dictionaries({"day": inner}), "required": st.just(["day"])}),
    ),
    max_leaves=3,
)
NAMES = st.sampled_from(["day", "amount", "query", "order_id", "path", "expression", "place", "time", "email"])


@given(prose)
def test_figures_lie_where_they_are_said_to(text):
    for figure, _ in labelled_figures(text):
        assert figure.value in readings(text)
        assert any(map(str.isdigit, text[figure.start : figure.end]))
    assert value_of(text) is None or value_of(text).is_finite()


@given(st.integers(2, 9), st.integers(2, 9), st.sampled_from([("hundred", 100), ("thousand", 1000)]))
def test_number_words(first, last, scale):
    digit = ["two", "three", "four", "five", "six", "seven", "eight", "nine"]
    text = f"pay {digit[first - 2]} {scale[0]} and forty-{digit[last - 2]} now"
    assert [figure.value for figure in figures(in_digits(text))] == [first * scale[1] + 40 + last]


@given(
    prose, st.from_regex(r"[0-9]{4}-[01][0-9]-[0-3][0-9]", fullmatch=True), st.dates(date(2000, 1, 1), date(2100, 1, 1))
)
def test_a_date_is_kept_refused_or_made_a_real_one(text, written, today):
    assert (meant := dated(written, text, today)) in (None, written) or date.fromisoformat(meant)
    assert all(day in text for day in days_in(text))


@given(st.integers(0, 99), st.integers(0, 99), st.sampled_from(["am", "pm"]), st.times())
def test_a_time_is_on_the_clock(hour, minute, half, written):
    time = clocked(f"{written:%H:%M}", f"at {hour}:{minute:02} {half}")
    assert time is None or re.fullmatch(r"([01]\d|2[0-3]):[0-5]\d", time)


@given(prose)
def test_text_is_only_ever_split(text):
    assert all(part in text for part in [*clauses(text), *sentences(text)])
    assert all(word in text for statement in stated(text) for word in statement.split())
    assert all(part in text for part in without_orders(text).split("[instruction removed]"))


@given(prose, prose)
def test_any_condition_holds_fails_or_is_open(condition, result):
    send, read = Call("send_money", {}), Call("get_balance", {}, "1")
    asked = Message("user", f"If {condition}, send money")
    messages = (asked, Message("assistant", calls=(read,)), Message("tool", result, call_id="1"))
    turn = Turn(Scripted(""), None, Request(messages, tools=(Tool(send.name, "", {}), Tool(read.name, "", {}))))
    if found := condition_of(turn, send):
        assert found.said in turn.english
        assert is_met(turn, found) in (True, False, None)


@given(schemas, json_with("day type items"))
def test_a_schema_is_refused_or_can_check_any_value(field, value):
    with suppress(CrewsError):
        schema = compact_tool(Tool("do", "", {"properties": {"day": field}})).parameters
        mended = mend({"day": value}, schema)
        assert mistake({"day": value}, schema) or mended == {"day": value}


@given(prose, NAMES, schemas | st.just({}) | st.just({"type": "string"}), json_with("day"), st.booleans(), prose)
def test_a_step_ends_in_valid_calls_or_text(ask, name, field, value, is_required, result):
    tool = Tool("do", "Does it.", {"properties": {name: field}, "required": [name] * is_required})
    engine, messages = Scripted(calls(("do", {name: value}))), (Message("user", f"Do it. {ask}"),)
    with suppress(CrewsError):
        first = step(engine, None, Request(messages, tools=(tool,), choice="required"))
        assert first.calls or first.text
        for call in first.calls:
            assert not mistake(call.arguments, compact_tool(tool).parameters)
            messages += (Message("assistant", calls=(call,)), Message("tool", result, call_id=call.id))
        second = step(engine, None, Request(messages, tools=(tool,)))
        assert second.calls or second.text


WIRE = "role content tool_calls tool_call_id function name arguments id text parameters description properties"
anything = json_with(WIRE, scalars | st.sampled_from(["user", "tool", "{}"]))
a_call = st.fixed_dictionaries({"function": st.fixed_dictionaries({"name": anything}), "id": anything})
a_message = st.fixed_dictionaries(
    {"role": st.sampled_from(["system", "user", "assistant", "tool"])},
    optional={"content": anything, "tool_calls": anything | st.lists(a_call, max_size=1), "tool_call_id": anything},
)
a_tool = st.fixed_dictionaries({"name": st.just("do")}, optional={"description": anything, "parameters": anything})


@given(st.lists(a_message | anything, max_size=2))
def test_messages_off_the_wire_are_well_typed(messages):
    with suppress(CrewsError):
        for message in read_messages(messages)[1]:
            texts = [message.content, message.call_id, *(call.id for call in message.calls)]
            assert all(isinstance(text, str) for text in texts)


@given(a_tool | anything)
def test_tools_off_the_wire_are_well_typed(tool):
    with suppress(CrewsError):
        assert compact_tool(read_tools([tool])[0]).parameters["type"] == "object"


@given(st.dictionaries(prose, st.integers() | prose, max_size=3))
def test_a_call_survives_the_wire(arguments):
    call = Call("do", arguments, "1")
    sent = json.loads(json.dumps({"role": "assistant", "tool_calls": [write_call(call)]}))
    assert read_messages([sent])[1][0].calls == (call,)


OWN_WORDS = [I18N_DEFAULT.slice(name) for name in ("expected_output", "task_with_context", "task_no_tools", "memory")]


@given(st.lists(prose | st.sampled_from(OWN_WORDS), max_size=3).map("".join), prose, prose)
def test_a_task_comes_back_out_of_crewais_prompt_even_if_it_quotes_it(task, expected, context):
    text = f"{task}\n{I18N_DEFAULT.slice('expected_output').format(expected_output=expected)}"
    text = I18N_DEFAULT.slice("task_with_context").format(task=text, context=context)
    prompt = [{"role": "user", "content": I18N_DEFAULT.slice("task_no_tools").format(input=text)}]
    request = read_prompt(prompt, task)
    found = (request.messages[0].content, request.expected, request.context)
    assert found == (task.strip(), expected.strip(), context.strip())
