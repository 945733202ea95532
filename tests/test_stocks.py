"""The stocks crew, on a scripted model and a stand-in for Yahoo Finance."""

import asyncio
import json
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import crews
from crews.models.chat import Message
from crews.stock_steps.planning import ASK_CHART, ASK_PERIOD, ASK_STOCKS, Named, checked_plan
from crews.stocks import build
from crews.tools import pictures
from tests.crew_parts import made, scripted_llm

pytestmark = pytest.mark.usefixtures("services")


@pytest.fixture(autouse=True)
def no_embedder(monkeypatch, request):
    if "pulled" not in request.fixturenames:
        monkeypatch.setattr("crews.bridge.llm.open_embedder", lambda: None)


def planner(*stocks):
    return scripted_llm(json.dumps({"stocks": stocks}))


def converse(llm, *turns):
    crew, history = build(llm), []
    for turn in turns:
        result = crews.run(crew, {"question": turn}, history=history)
        history += [Message("user", turn), Message("assistant", result.answer)]
    return result


def fetched(result):
    return [tuple(arguments.values()) for tool, arguments in made(result) if tool == "stock_history"]


def charts(result):
    return [Path(line.partition(" is saved as ")[2]) for line in result.answer.splitlines() if " is saved as " in line]


def test_a_report_with_one_chart_for_each_symbol():
    llm = planner("TSLA", "AAPL")
    result = converse(llm, "TSLA and AAPL for the last 10 days, with a chart")
    assert (result.status, result.model) == ("answered", "scripted")
    assert [tool for tool, _ in made(result)] == ["stock_history", "line_chart"] * 2
    assert fetched(result) == [("TSLA", "10 days"), ("AAPL", "10 days")]
    assert ["tsla" in path.name for path in charts(result)] == [True, False]
    for path in charts(result):
        with Image.open(path) as image:
            image.verify()
    assert "Apple Inc. (AAPL) closed at" in result.answer
    assert "are in table" not in result.answer
    assert len(llm.engine.chats) == 1


@pytest.mark.parametrize(
    ("question", "asked"),
    [
        ("Show me some stocks", [ASK_STOCKS, ASK_PERIOD, ASK_CHART]),
        ("Chart the last 10 days", [ASK_STOCKS]),
        ("Plot TSLA", [ASK_PERIOD]),
        ("TSLA for 10 days", [ASK_CHART]),
        ("Plot TSLA for the next 10 days", [ASK_PERIOD]),
        ("Plot TSLA in 2099", ["That period has no days in the past.", ASK_PERIOD]),
    ],
)
def test_it_asks_for_what_is_missing_whatever_the_model_makes_up(question, asked, services):
    result = converse(planner("TSLA", "MSFT", "stocks", "A"), question)
    assert (result.status, result.answer) == ("needs_input", " ".join(asked))
    assert not services.requests


@pytest.mark.parametrize(
    ("turns", "period", "drawn"),
    [
        (["TSLA", "ten, yes"], "10 days", 1),
        (["How are my stocks?", "TSLA", "2 weeks", "No thanks"], "2 weeks", 0),
        (["TSLA for 5 days", "Make that 1 month, and no chart"], "1 month", 0),
        (["TSLA for a month, I don't need a graph"], "1 month", 0),
        (["TSLA for 7 days, just the numbers"], "7 days", 0),
    ],
)
def test_replies_complete_the_plan(turns, period, drawn):
    result = converse(planner("TSLA"), *turns)
    assert fetched(result) == [("TSLA", period)]
    assert len(charts(result)) == drawn


def test_a_finished_report_settles_nothing_for_the_next():
    result = converse(planner("TSLA", "AAPL"), "TSLA for 5 days, no chart", "And AAPL?")
    assert result.answer == f"{ASK_PERIOD} {ASK_CHART}"
    result = converse(planner("TSLA", "AAPL"), "TSLA for 5 days, no chart", "AAPL for 6 days, no chart")
    assert fetched(result) == [("AAPL", "6 days")]


def test_the_plan_has_the_users_words_and_overlooks_no_symbol():
    result = converse(planner("TSLA", "General Motors"), "Tesla, General Motors and KO in USD, 5 days, no chart")
    assert [symbol for symbol, _ in fetched(result)] == ["Tesla", "General Motors", "KO"]
    assert "(GM) closed at" in result.answer


@pytest.mark.parametrize(
    ("question", "stocks"),
    [
        ("Compare Microsoft, General Motors and KO since March", ["Microsoft", "General Motors", "KO"]),
        ("Apple vs KO for 5 days", ["Apple", "KO"]),
        ("Actually, KO as a global brand for 5 days", ["KO"]),
    ],
)
def test_a_company_listed_with_a_stock_is_not_lost(question, stocks):
    assert [name for name, _ in fetched(converse(planner("GOOGL"), f"{question}, no chart"))] == stocks


WORDS = st.sampled_from(
    ["TSLA", "Apple", "and", "ON", "no", "chart", "10", "days", "$", "(", "*", "BP.L", "İ", ",", ""]
)


@given(st.lists(WORDS, max_size=8).map(" ".join), st.lists(WORDS, max_size=3))
def test_any_request_gives_a_question_or_a_plan_in_its_own_words(request_text, proposed):
    output = SimpleNamespace(description=request_text, pydantic=Named(stocks=proposed))
    with suppress(crews.NeedsInput):
        plan = json.loads(checked_plan(output)[1])
        assert all(stock and stock in request_text for stock in plan["stocks"])


def test_a_bad_symbol_and_a_passing_fault_lose_nothing_else(services):
    services.fail("/v8/finance/chart/AAPL", 503, times=2)
    result = converse(planner("ZZZZ", "AAPL"), "Chart ZZZZ and AAPL for 10 days")
    assert result.status == "answered"
    assert result.answer.startswith("Could not get the prices of ZZZZ")
    assert ["aapl" in path.name for path in charts(result)] == [True]


def test_a_failed_chart_keeps_the_prices(monkeypatch):
    Path("taken").touch()
    monkeypatch.setenv("CREWS_PICTURES_FOLDER", "taken")
    result = converse(planner("TSLA"), "Chart TSLA for 10 days")
    assert "(TSLA) closed at" in result.answer
    assert "Could not draw the chart" in result.answer


def test_with_no_prices_at_all_it_fails(services):
    services.fail("/", 503)
    result = converse(planner("TSLA"), "Chart TSLA for 10 days")
    assert result.status == "failed"
    assert "Yahoo Finance is unavailable" in result.answer
    assert not list(pictures.folder().iterdir())


@pytest.mark.parametrize(("count", "calls"), [(10, 10), (11, 0)])
def test_the_limit_on_stocks(count, calls):
    symbols = [f"Z{letter}" for letter in "ABCDEFGHIJK"[:count]]
    assert len(converse(planner(), f"{', '.join(symbols)} for 5 days, no chart").calls) == calls


def test_without_its_tool_it_says_so_at_once(monkeypatch):
    monkeypatch.setattr("crews.tools._setup.find_spec", lambda module: None)
    with pytest.raises(crews.CrewsError, match="pip install"):
        build(planner())


def test_it_is_an_ordinary_crew():
    crew, inputs = build(planner("KO")), {"question": "KO for 5 days, no chart"}
    outputs = [crew.kickoff(inputs=inputs), *crew.kickoff_for_each([inputs]), asyncio.run(crew.akickoff(inputs=inputs))]
    assert all("(KO) closed at" in output.raw for output in outputs)


@pytest.mark.model
def test_on_the_real_model(pulled):
    result = converse(crews.LocalLLM("smollm2-1.7b"), "How have Tesla and Apple been doing?", "10 days, with a chart")
    assert [symbol for symbol, _ in fetched(result)] == ["Tesla", "Apple"]
    assert len(charts(result)) == 2
