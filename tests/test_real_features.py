"""crewAI's features and other libraries' tools, on the real smollm2-1.7b."""

import sys
from pathlib import Path

import pytest
from crewai import Crew, Memory, Task
from crewai.mcp import MCPServerStdio

import crews
from crews.cli.run import init
from crews.tools import summator, weather
from tests.crew_parts import agent, crew, made

pytestmark = pytest.mark.model


@pytest.fixture
def llm(pulled):
    return crews.LocalLLM(model="smollm2-1.7b")


def test_the_manager_shares_a_request_out(llm, meteo):
    meteo.plant("Hanoi", temperature_2m=41.7)
    team = [agent(llm, weather, role="Weather Clerk"), agent(llm, summator, role="Bookkeeper")]
    task = Task(description="What's the weather in Hanoi, and what is 8841 + 1760?", expected_output="A short answer.")
    answer = crews.run(Crew(agents=team, tasks=[task], process="hierarchical", manager_llm=llm)).answer
    assert "41.7" in answer
    assert "10601" in answer


def test_a_memory_answers_a_later_crew(llm, tmp_path):
    worker = agent(llm, memory=Memory(storage=str(tmp_path / "memory")))
    for text in ("Remember that my bicycle is green.", "What colour is my bicycle?"):
        output = Crew(agents=[worker], tasks=[Task(description=text, expected_output="Short", agent=worker)]).kickoff()
    assert "green" in output.raw.lower()


def test_the_workspace_example(llm, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    init()
    result = crews.run(crews.load_crew("config/example.yaml", llm))
    assert (result.status, [name for name, _ in made(result)]) == ("answered", ["word_count"])
    assert "Lisbon" in result.calls[0]["arguments"]["text"]


def test_an_mcp_server(llm):
    team = crew(llm, "How many teapots are in stock?")
    server = Path(__file__).with_name("mcp_stock_room.py")
    team.agents[0].mcps = [MCPServerStdio(command=sys.executable, args=[str(server)])]
    assert "417" in crews.run(team).answer


def test_a_tool_of_crewai_tools_and_one_of_langchain(llm):
    tools = [
        pytest.importorskip("crewai_tools").FileReadTool(),
        crews.from_langchain(pytest.importorskip("langchain_community.tools").ReadFileTool()),
    ]
    Path("notes.txt").write_text("The shed code is 7741.")
    for tool in tools:
        assert "7741" in crews.run(crew(llm, "What does the file notes.txt say?", tool)).answer
