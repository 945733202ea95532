"""The assistant crew: routing, plans and their review."""

import asyncio
import json
import re

import pytest

import crews
from crews import assistant
from crews.jobs import review
from tests.crew_parts import made, scripted_llm
from tests.scripted import calls

pytestmark = pytest.mark.usefixtures("pulled")
ADD = "Add today's temperatures in Lima and Riga"
PLAN = ["1. Get the temperature in Lima", "2. Get the temperature in Riga", "3. Calculate #1 + #2"]


def model(*plans):
    waiting = list(plans)

    def reply(chat, shape):
        if "steps" in str(getattr(shape, "schema", "")):
            return json.dumps({"steps": waiting.pop(0) if waiting[1:] else waiting[0]})
        asked = next(message.content for message in reversed(chat.messages) if message.role == "user")
        if sum_ := re.search(r"Calculate (.*)", asked):
            return calls(("calculator", {"expression": sum_[1]}))
        return calls(*(("weather", {"place": place}) for place in re.findall("Lima|Riga|Qwxzville", asked)))

    return scripted_llm(reply)


def ask(llm, question):
    events = []
    result = crews.run(assistant.build(llm), {"question": question}, on_event=lambda *event: events.append(event))
    return result, events


def temperatures(result):
    return [float(re.search(r"(-?[\d.]+) °C", call["result"])[1]) for call in result.calls if call["tool"] == "weather"]


def test_a_simple_question_goes_to_its_specialist_with_no_plan(meteo):
    llm = model(PLAN)
    result, events = ask(llm, "What is the weather in Riga?")
    assert made(result) == [("weather", {"place": "Riga"})]
    assert [details["agent"] for kind, details in events if kind == "task"] == ["a weather reporter"]
    assert [[tool.name for tool in chat.tools] for chat in llm.engine.chats] == [["weather"]]


def test_figures_pass_from_step_to_step_by_code(meteo):
    result, events = ask(model(PLAN), ADD)
    assert [name for name, _ in made(result)] == ["weather", "weather", "calculator"]
    assert float(result.calls[-1]["result"].rpartition("= ")[2]) == pytest.approx(sum(temperatures(result)))
    assert result.calls[-1]["result"] in result.answer
    assert ("plan", {"steps": [step[3:] for step in PLAN]}) in events


def test_a_flawed_plan_is_sent_back_before_anything_runs(meteo):
    result, _ = ask(model([PLAN[0], "2. Calculate #1 + 17"], PLAN), ADD)
    assert [name for name, _ in made(result)] == ["weather", "weather", "calculator"]
    assert "17" not in result.calls[-1]["arguments"]["expression"].split()


def test_a_failed_step_keeps_the_earlier_results(meteo):
    plan = [step.replace("Riga", "Qwxzville") for step in PLAN]
    result, _ = ask(model(plan), ADD.replace("Riga", "Qwxzville"))
    assert (result.status, result.answer[:4], "Qwxzville" in result.answer) == ("failed", "Lima", True)


def test_it_also_runs_with_no_ledger_and_asynchronously(meteo):
    assert " = " in asyncio.run(assistant.build(model(PLAN)).akickoff({"question": ADD})).raw


@pytest.mark.parametrize(
    ("steps", "objection"),
    [
        (["Get the fee", "Move #1 from savings to current"], ""),
        (["Get the fee", "Move #1 from current to savings"], "from savings"),
        (["Get the fee", "Move #3 from savings to current"], "earlier steps"),
        (["Get the fee", "Delete #1", "Move #1 from savings to current"], "delete"),
    ],
)
def test_the_reviewer_holds_a_plan_to_the_request(steps, objection):
    found = review.of_plan(steps, "Move the total fee from savings to current.")[1]
    assert objection in found
    assert bool(found) == bool(objection)


@pytest.mark.model
def test_real_jobs(meteo):
    llm = crews.LocalLLM("smollm2-1.7b")
    result, _ = ask(llm, ADD)
    assert f"{sum(temperatures(result)):g}" in result.calls[-1]["result"]
    result, _ = ask(llm, "Sort these customers by last name: Tom Young, Ann Baker, Raj Miller")
    assert re.findall("Young|Baker|Miller", result.answer)[-3:] == ["Baker", "Miller", "Young"]
