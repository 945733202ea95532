"""The ready crews on the real smollm2-1.7b, against a weather service with planted figures."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import crews
from crews import assistant, summator, weather
from crews.calling.answering.answer import NO_TOOL
from crews.tools import summator as summator_tool
from crews.tools import weather as weather_tool
from tests.crew_parts import agent, crew, made

pytestmark = pytest.mark.model


@pytest.fixture
def llm(pulled, meteo):
    return crews.LocalLLM(model="smollm2-1.7b")


def ask(module, llm, question):
    return crews.run(module.build(llm), {"question": question})


def test_the_planted_figure_is_the_answer_until_the_service_stops(llm, meteo):
    meteo.plant("Minsk", temperature_2m=-17.3)
    result = ask(weather, llm, "What is the weather in Minsk now?")
    assert (result.status, result.model) == ("answered", "smollm2-1.7b")
    assert all(part in result.answer for part in ("-17.3 °C", "Belarus", "Open-Meteo"))
    meteo.stop()
    result = ask(weather, llm, "What is the weather in Minsk now?")
    assert result.status == "failed"
    assert not any(map(str.isdigit, result.answer))


def test_it_asks_where(llm):
    result = ask(weather, llm, "What's the weather like?")
    assert (result.status, result.calls) == ("needs_input", [])


def test_russian(llm):
    assert "Belarus" in ask(weather, llm, "Какая погода в Минске?").calls[0]["result"]


def test_tomorrow_is_the_places_tomorrow(llm, meteo):
    meteo.freeze("2026-06-10T20:00")
    meteo.plant("Auckland", day=1, temperature_2m_max=61.7)
    answer = ask(weather, llm, "What is tomorrow's high in Auckland, in Fahrenheit?").answer
    assert "12 June" in answer
    assert "61.7 °F" in answer


@pytest.mark.parametrize(
    ("question", "total"),
    [("12345 + 54321", "66666"), ("0.1 + 0.2", "0.3"), (f"{10**29 + 7} + 1,250.50", f"{10**29 + 1257}.5")],
)
def test_sums_are_exact(llm, question, total):
    result = ask(summator, llm, question)
    assert (result.answer.rstrip("0"), len(result.calls)) == (total, 1)


def test_a_task_that_expects_an_int(llm):
    assert crew(llm, "12345 + 54321", summator_tool, expected="Int number").kickoff().raw == "66666"


def test_a_six_step_sum(llm):
    steps = "Add 11 and 22, then add 5 to the result, then add 40, then add 7, then add 300, then add 16."
    assert "401" in ask(summator, llm, steps).answer


def test_two_tools_at_once(llm, meteo):
    meteo.plant("Osaka", temperature_2m=31.4)
    result = ask(assistant, llm, "What's the weather in Osaka, and what is 8841 + 1760?")
    assert [name for name, _ in made(result)] == ["weather", "summator"]
    assert "31.4" in result.answer
    assert "10601" in result.answer


def test_knowledge_is_answered_and_an_action_is_declined(llm):
    known, flight = ask(assistant, llm, "Who wrote 1984?"), ask(assistant, llm, "Book me a flight")
    assert "Orwell" in known.answer
    assert (known.calls, flight.calls, flight.answer) == ([], [], NO_TOOL)


def test_three_tools_and_a_long_backstory_cause_no_stray_call(llm):
    from crewai import Crew, Task
    from crewai.tools import tool

    @tool
    def stock_price(symbol: str) -> str:
        """The latest price of a share."""
        return "187.42 USD"

    backstory = "You grew up by the sea, and have kept careful notes on many things ever since. " * 10
    worker = agent(llm, weather_tool, summator_tool, stock_price, backstory=backstory)
    team = Crew(agents=[worker], tasks=[Task(description="{q}", expected_output="A short answer.", agent=worker)])
    wanted = {"Wind speed in Tallinn?": "weather", "What is Tesla's share price?": "stock_price", "8 + 13": "summator"}
    for question, name in wanted.items():
        result = crews.run(team, {"q": question})
        assert [call["tool"] for call in result.calls] == [name]
    assert result.tokens["evaluated"] < 40 < result.tokens["reused"]


def test_the_example_script(pulled, monkeypatch):
    monkeypatch.setenv("CREWS_MODEL", "smollm2-1.7b")
    script = Path(__file__).parents[1] / "scripts" / "own_tool.py"
    assert "4" in subprocess.run([sys.executable, script], capture_output=True, text=True, check=True).stdout


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGINT to send")
def test_ctrl_c_reaches_the_model_inside_a_users_crew(pulled):
    script = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
import crews
from crews.models.embedded import decoding
from tests.crew_parts import crew
pick = decoding._pick
def endless(logits, *rest):
    print("writing", flush=True)
    logits[:3] = -1e9
    return pick(logits, *rest)
decoding._pick = endless
crew(crews.LocalLLM(model="smollm2-1.7b"), "Write a very long story").kickoff()
"""
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], env=env, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert len(process.stdout.readlines()) < 10  # tokens written after the signal
    assert process.returncode != 0
