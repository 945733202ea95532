"""The pipeline's parsers and checks, with no model."""

import json
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crews.calling.answering.grounding import Grounding
from crews.calling.deciding.gate import UNCALIBRATED, Signals, fit, save, weights_for
from crews.calling.english.arithmetic import value_of
from crews.calling.english.dates import dated
from crews.calling.english.figures import figures, readings
from crews.calling.english.words import clauses
from crews.calling.evidence.arguments import check
from crews.calling.evidence.said import Said
from crews.calling.proposing.parsing import parse_calls
from crews.calling.relevance import Relevance, acts, computes
from crews.calling.request import Request
from crews.calling.schemas import compact, compact_tool, mistake
from crews.calling.turn import Turn
from crews.errors import UsageError
from crews.models.chat import Call, Message, Tool
from tests.scripted import Scripted

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)
some_calls = st.lists(st.builds(Call, st.text(), st.dictionaries(st.text(), values, max_size=3)), max_size=3)
wrappers = [("[", ", ", "]"), ("<tool_call>", "</tool_call>\n<tool_call>", ""), ('Sure. {"calls": [', ",", "]} Done")]


@given(some_calls, st.sampled_from(wrappers))
def test_calls_survive_any_wrapper(calls, wrapper):
    body = wrapper[1].join(json.dumps({"name": call.name, "arguments": call.arguments}) for call in calls)
    assert parse_calls(wrapper[0] + body + wrapper[2]) == calls


@given(st.lists(st.sampled_from([*'{}[]":,\\ 1e-.', '{"name": ', '"arguments"', "NaN", "1e999", "x"])).map("".join))
def test_broken_replies_give_calls_or_nothing(text):
    assert all(isinstance(call.name, str) for call in parse_calls(text))


def test_long_decimals_keep_their_digits():
    (call,) = parse_calls('{"name": "f", "arguments": {"n": [0.12345678901234567890123, 0.1]}}')
    assert call.arguments == {"n": ["0.12345678901234567890123", 0.1]}


@given(st.decimals(-(10**20), 10**20, places=2), st.booleans())
def test_a_number_is_read_with_or_without_separators(number, grouped):
    assert [figure.value for figure in figures(f"pay {number:{',' if grouped else ''}f} now.")] == [number]


@given(st.text() | st.text("0123456789.,/-^e %x()+*"))
def test_any_text_can_be_read(text):
    assert readings(text) >= {figure.value for figure in figures(text)}
    assert all(part in text for part in clauses(text))
    assert value_of(text) is None or value_of(text).is_finite()


@pytest.mark.parametrize(("text", "value"), [("What is 12 times 7?", 84), ("25% of 300", 75), ("May 3-4 plans", None)])
def test_arithmetic(text, value):
    assert value_of(text) == (value and Decimal(value))


@pytest.mark.parametrize(
    ("asked", "name", "value", "kept"),
    [
        ("seventy apples", "count", 70, 70),
        ("at 5% interest", "rate", 0.05, 0.05),
        ("for half an hour", "minutes", 30, 30),
        ("2.5 million", "amount", 2500000, 2500000),
        ("100 minus 37", "numbers", [100, -37], [100, -37]),
        ("1,250.50 and 3", "numbers", [1, 250.5, 3], None),
        ("add these", "numbers", [1, 2, 3], None),
        ("How is Tesla doing?", "symbol", "TSLA", "TSLA"),
        ("How is the stock doing?", "symbol", "AAPL", None),
        ("погода в Минске", "place", "Minsk", "Minsk"),
        ("weather in Paris", "place", "Paris, Texas", "Paris"),
        ("weather in my city", "place", "my city", None),
        ("weather here", "place", "here", None),
        ("mail Bob", "to", "bob@example.com", None),
        ("tell Bob that I am late", "message", "Sorry, I am running late.", "Sorry, I am running late."),
        ("send Bob the total", "message", "The total is 58000.", None),
    ],
)
def test_evidence(asked, name, value, kept):
    tool = compact_tool(Tool("do", "Does it.", {"properties": {name: {}}, "required": [name]}))
    checked = check(Said(asked, "", Relevance(None)), Call("do", {name: value}), tool)
    assert (checked.call.arguments.get(name), checked.missing) == (kept, () if kept else (name,))


@pytest.mark.parametrize(
    ("said", "meant"),
    [("tomorrow", "2026-06-11"), ("on 4 March", "2026-03-04"), ("March 4th, 2023", "2023-03-04"), ("soon", None)],
)
def test_a_made_up_date_becomes_the_one_meant(said, meant):
    assert dated("2023-03-04", said, date(2026, 6, 10)) == meant


@pytest.mark.parametrize(
    ("sentence", "holds"),
    [
        ("Riga has a high of 5.4 °C.", True),
        ("It is about 5 degrees in Riga and 21 °C in Lima.", True),
        ("1. Lima is warmer.", True),
        ("Riga has a high of 21 °C.", False),  # Lima's
        ("Riga has a high of -2 °C.", False),  # its low
        ("Riga has a low of 2 °C.", False),
        ("Riga has a high of 5.4 °F.", False),
        ("It is thirty degrees in Lima.", False),
        ("I have sent you the forecast.", False),
    ],
)
def test_figures_trace_with_their_subject_and_unit(sentence, holds):
    calls = (Call("weather", {"place": "Riga"}, "1"), Call("weather", {"place": "Lima"}, "2"))
    messages = (
        Message("user", "What is the weather in Riga and Lima?"),
        Message("assistant", calls=calls),
        Message("tool", "high 5.4 °C, low -2 °C", call_id="1"),
        Message("tool", "high 21 °C, low 16 °C", call_id="2"),
    )
    assert Grounding(Turn(Scripted(""), None, Request(messages))).holds(sentence) == holds


def test_a_recursive_schema_is_cut_and_a_broken_one_names_its_field():
    node = {"properties": {"name": {"type": "string"}, "child": {"$ref": "#/$defs/Node"}}, "required": ["name"]}
    schema = compact({"$ref": "#/$defs/Node", "$defs": {"Node": node}}, "the tree")
    assert not mistake({"name": "a", "child": {"name": "b"}}, schema)
    assert "child" in mistake({"name": "a", "child": {}}, schema)
    with pytest.raises(UsageError, match="code"):
        compact({"properties": {"code": {"type": "string", "pattern": "(["}}}, "the tool")
    with pytest.raises(UsageError, match="not fetched"):
        compact({"$ref": "https://example.org/schema"}, "the tool")


def test_a_calibration_belongs_to_one_model_and_survives_missing_signals():
    rows = [(Signals(n / 20, 0.5, 0.5, 0.5, lift=n / 5), n >= 10) for n in range(20)]
    save("mine", fit(rows))
    weights = weights_for("mine")
    assert weights.probability(rows[0][0]) < 0.5 < weights.probability(rows[-1][0])
    assert weights.probability(Signals(0.1, 0.2, 0, 0)) < 0.5 < weights.probability(Signals(0.8, 1, 1, 1))
    assert weights_for("mistral-7b") is UNCALIBRATED


@pytest.mark.parametrize(
    ("name", "description", "changes"),
    [
        ("crm_set_stage", "Move a deal to a stage", True),
        ("place_order", "Order a product.", True),
        ("log_weight", "Record body weight", True),
        ("play_track", "Start a song", True),
        ("library_copies", "Count the copies of a book.", False),
        ("get_order", "Order details and status.", False),
        ("add_numbers", "Adds two numbers.", False),
        ("track_parcel", "Track a parcel by its code.", False),
    ],
)
def test_a_tools_verbs_tell_whether_it_changes_something(name, description, changes):
    tool = Tool(name, description, {"properties": {"code": {"type": "string"}}, "required": ["code"]})
    assert (acts(tool), computes(tool)) == (changes, False)
