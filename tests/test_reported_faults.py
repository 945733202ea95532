"""Faults that users of local agents report, where they cross several parts of the product."""

import json
from enum import Enum
from pathlib import Path
from typing import Annotated

import pytest
from crewai.tools import tool
from pydantic import Field

import crews
from crews.bench.runs import read_run
from crews.tools import weather
from tests.bench_cases import CASES, bench, written
from tests.crew_parts import agent, crew, made, scripted_llm
from tests.lm_studio import LMStudio
from tests.scripted import calls

pytestmark = pytest.mark.usefixtures("pulled")


@pytest.mark.parametrize("backstory", ["", "You grew up by a quiet harbour and love stories. " * 15])
def test_the_tools_reach_a_template_that_drops_them_whatever_the_backstory(backstory, meteo):
    with LMStudio([calls(("weather", {"place": "Tallinn"}))]) as server:
        llm = crews.LocalLLM(base_url=server.url)
        team = crew(llm, "Wind speed in Tallinn?")
        team.agents[0] = team.tasks[0].agent = agent(llm, weather, backstory=backstory)
        result = crews.run(team)
    assert made(result) == [("weather", {"place": "Tallinn"})]
    prompt = server.chats[0]["messages"][0]["content"]
    assert (prompt.count(weather.args_schema.model_fields["place"].description), server.refusals) == (1, [])


class Size(str, Enum):  # noqa: UP042 - as users write it
    small = "small"
    large = "large"


@tool
def ship_parcel(
    postcode: Annotated[str, Field(pattern=r"^\d{5}$")], size: Size, note: Annotated[str, Field(max_length=5000)] = ""
) -> str:
    """Ships a parcel."""
    return "Shipped."


@tool
def count_parcels() -> str:
    """Counts the parcels in the depot."""
    return "There are 14 parcels."


def test_a_tool_with_no_arguments_runs():
    llm = scripted_llm(calls(("count_parcels", {})), "There are 14 parcels.")
    result = crews.run(crew(llm, "Count the parcels in the depot.", count_parcels, ship_parcel))
    assert (made(result), result.answer) == ([("count_parcels", {})], "There are 14 parcels.")


@pytest.mark.parametrize("wrong", [{"size": "huge"}, {"postcode": "Lyon"}, {"note": "Lyon " * 1001}], ids=list("abc"))
def test_arguments_from_a_server_that_ignores_the_schema_never_run(wrong):
    reply = calls(("ship_parcel", {"postcode": "69001", "size": "large"} | wrong))
    result = crews.run(crew(scripted_llm(reply), "Ship a large parcel to Lyon, postcode 69001.", ship_parcel))
    assert not any(wrong.items() <= arguments.items() for _, arguments in made(result))
    assert result.calls or next(iter(wrong)) in result.answer


def test_a_benchmark_in_reverse_can_be_compared_and_records_its_set_up():
    with LMStudio(["Lima."]) as server:
        for name, order in (("a.jsonl", []), ("b.jsonl", ["--reverse"])):
            bench("--cases", written(CASES), "--base-url", server.url, "--out", name, *order)
    first, second = (read_run(Path(name)) for name in ("a.jsonl", "b.jsonl"))
    assert [record.case.id for record in first.records] == [record.case.id for record in second.records][::-1]
    difference = json.loads(bench("compare", "a.jsonl", "b.jsonl", "--json"))
    assert difference["fixed"] == difference["broken"] == []
    assert {"model", "engine", "cache"} <= first.setup.keys()
