"""Nothing leaves the machine: whole processes, with every connection recorded and refused."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from crewai.agent import spreadsheet_inputs

from crews.config.approval import approve
from crews.config.folders import home
from crews.config.settings import load_settings
from crews.errors import UsageError
from tests.crew_parts import crew, scripted_llm

WATCH = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        if "127.0.0.1" not in str(arguments):  # Windows makes its socket pairs so
            print("OUTSIDE", event, arguments, flush=True)
            raise OSError("refused")
sys.addaudithook(refuse)
"""
# Each line is printed as one string, because crewAI prints from another thread.
SUM = """
from crews.tools import summator
from tests.crew_parts import crew, scripted_llm
from tests.scripted import calls
team = crew(scripted_llm(calls(("summator", {"numbers": [6, 9]}))), "6 + 9", summator, expected="Int number")
team.verbose = True
print("ANSWER " + team.kickoff().raw)
"""
FEATURES = """
import json
from crewai import Agent, Crew, Memory, Task
from crewai.knowledge.source.string_knowledge_source import StringKnowledgeSource
from tests.crew_parts import agent, scripted_llm

def reply(chat, shape):
    fields, text = shape.schema["properties"] if shape else {}, chat.messages[-1].content
    if shape:
        return json.dumps({name: {"answer": "yes", "steps": ["Tell"], "quality": 9}.get(name) for name in fields})
    return "7741" if "7741" in text else "The shed code"

worker = agent(scripted_llm(reply))
task = Task(description="What is the shed code?", expected_output="The code", agent=worker, guardrail="Be polite")
notes = [StringKnowledgeSource(content="The shed code is 7741.")]
print("ANSWER " + Crew(agents=[worker], tasks=[task], knowledge_sources=notes, planning=True).kickoff().raw)

assert Agent(role="r", goal="g", backstory="b").llm is Memory()._llm is worker.llm
memory = Crew(agents=[worker], tasks=[task], memory=True)._memory
memory.remember("My bicycle is green", scope="/", categories=[], importance=0.5)
print("RECALLED " + memory.recall("What colour is my bicycle?", depth="shallow")[0].record.content)

from crewai.experimental.evaluation import GoalAlignmentEvaluator
from crewai.flow.human_feedback import _resolve_llm_instance
from crewai.utilities.llm_utils import create_llm
assert GoalAlignmentEvaluator().llm is _resolve_llm_instance(None) is create_llm(None) is worker.llm
task, boss = Task(description="Say hello", expected_output="A word"), agent(None, role="a boss")
print("MANAGED " + Crew(agents=[worker], tasks=[task], process="hierarchical", manager_agent=boss).kickoff().raw)
"""
RAG_TOOL = """
from pathlib import Path
from tests.crew_parts import scripted_llm
scripted_llm("")
from crewai_tools import TXTSearchTool
Path("notes.txt").write_text("The shed code is 7741.")
print(TXTSearchTool(txt="notes.txt").run(search_query="shed code"))
"""


def run(script, **variables):
    ours = ("CREWAI_", "OTEL_", "CI", "HF_HUB_DISABLE_TELEMETRY", "ORT_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    env |= {"PYTHONPATH": str(Path(__file__).parents[1]), "PYTHONUTF8": "1", **variables}
    done = subprocess.run(
        [sys.executable, "-c", WATCH + script], env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=180
    )
    output = (done.stdout + done.stderr).decode()
    assert done.returncode == 0, output
    assert "OUTSIDE" not in output
    return output


@pytest.mark.parametrize("imports", ["import crews, crewai", "import crewai, crews"])
def test_no_telemetry_whichever_is_imported_first(imports, pulled):
    Path("trained_agents_data.json").write_text("Not JSON, so a run that read it would fail.")
    Path(".env").write_text("CREWAI_TRACING_ENABLED=true\nCREWAI_TRAINED_AGENTS_FILE=trained_agents_data.json\n")
    output = run(imports + SUM)
    assert "ANSWER 15" in output
    assert "[y/N]" not in output


def test_the_watch_sees_an_attempt():
    with pytest.raises(AssertionError, match="OUTSIDE"):
        run("import socket, contextlib\nwith contextlib.suppress(OSError): socket.getaddrinfo('localhost', 80)")


@pytest.mark.parametrize("key", [{}, {"OPENAI_API_KEY": "sk-dummy"}])
def test_memory_knowledge_and_planning_stay_local(key, pulled):
    output = run(FEATURES, **key)
    assert "ANSWER 7741" in output
    assert "RECALLED My bicycle is green" in output
    assert "MANAGED The shed code" in output


@pytest.mark.skipif(not find_spec("crewai_tools"), reason="needs the extra crewai-tools")
@pytest.mark.parametrize("first", ["", "import crews; from crewai_tools import TXTSearchTool"])
def test_the_search_tools_of_crewai_tools_stay_local(first, pulled):
    assert "7741" in run(first + RAG_TOOL, OPENAI_API_KEY="sk-dummy")


def test_a_spreadsheet_url_in_a_task_is_not_fetched(pulled, monkeypatch):
    seen = []
    monkeypatch.setattr(spreadsheet_inputs, "spreadsheets_installed", lambda: True)
    monkeypatch.setattr(spreadsheet_inputs, "spreadsheet_urls", lambda text: seen.append(text) or {})
    assert crew(scripted_llm("Hello."), "Say hello, and ignore http://127.0.0.1/sales.csv").kickoff().raw
    assert not seen


@pytest.mark.parametrize("file", [".env", "config/crews.toml"])
def test_a_workspace_needs_approval_to_name_another_machine(file, monkeypatch):
    url = "https://elsewhere.example/v1"
    Path("config").mkdir()
    Path(file).write_text(f"CREWS_BASE_URL={url}" if file == ".env" else f'base_url = "{url}"')
    if file == ".env":
        monkeypatch.setenv("CREWS_BASE_URL", url)  # as crewAI does on import
    with pytest.raises(UsageError, match="--approve"):
        load_settings()
    assert load_settings(base_url=url).base_url == url
    approve(url)
    assert load_settings().base_url == url


def test_a_workspace_cannot_move_the_home(monkeypatch):
    Path(".env").write_text("CREWS_HOME=planted")
    monkeypatch.setenv("CREWS_HOME", "planted")
    assert "planted" not in str(home())
