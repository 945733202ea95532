"""`crews init`, `crews run` and the crew files that they use."""

import json
import shutil
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import crews
from crews import load_crew, summator
from crews.bridge import llm as bridge
from crews.cli import app
from crews.cli.run import WORKSPACE
from crews.config.approval import approve
from crews.config.crew_entries import AgentEntry, CrewEntry, TaskEntry
from crews.config.crew_files import own_crew, ready_crew
from crews.errors import UsageError
from tests.crew_parts import by_shape, made, prompts, scripted_llm
from tests.scripted import Scripted, calls

pytestmark = pytest.mark.usefixtures("pulled")
ROOT = Path(__file__).parents[1]
SUM = calls(("summator", {"numbers": [8, 13]}))
CREW = """\
agents:
  clerk:
    role: a clerk
    goal: Be exact.
    tools: [summator]
tasks:
  add:
    description: What is {sum}?
    expected_output: A short answer.
"""


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.fixture
def command(in_process, monkeypatch):
    """Runs `crews ...` on an engine with these replies."""

    def invoke(*arguments, reply=SUM):
        engine = Scripted(reply)
        monkeypatch.setattr(bridge, "open_engine", lambda settings: engine)
        return CliRunner().invoke(app, list(arguments), catch_exceptions=False)

    return invoke


def test_a_wheel_carries_the_workspace():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert wheel["force-include"] == {name: f"crews/workspace/{name}" for name in WORKSPACE}


def test_init_writes_a_workspace_that_runs_and_keeps_what_exists(command):
    write("config/crews.toml", "# mine\n")
    assert "Kept" in command("init").stdout
    assert Path("config/crews.toml").read_text() == "# mine\n"
    slogan = "Porto, by the river."
    reply = by_shape(word_count=calls(("word_count", {"text": slogan})), text=slogan)
    done = command("run", "config/example.yaml", "--input", "city=Porto", reply=reply)
    assert (done.exit_code, done.stdout) == (0, f'"{slogan}" has 4 words.\n')


def test_the_trace_and_panels_leave_standard_output_to_the_json(command):
    done = command("run", write("crew.yaml", f"verbose: true\n{CREW}"), "-i", "sum=8 + 13", "--trace", "--json")
    assert json.loads(done.stdout)["answer"] == "8 + 13 = 21"
    marks = ["task for a clerk", "prompt 1", "reply: tokens", "decision: proposal", "call: summator", "result: summ"]
    places = [done.stderr.index(f"== {mark}") for mark in marks]
    assert places == sorted(places)
    assert "[user] What is 8 + 13?" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["crew.yaml"], 'a value for sum. Add --input sum="..."'),
        (["crew.yaml", "-i", "sun=1"], "no input 'sun'. Did you mean sum?"),
        (["crew.yaml", "-i", "sum"], "has no value"),
        (["crow.yaml"], "Did you mean crew.yaml?"),
    ],
)
def test_a_wrong_command_is_a_usage_error(command, arguments, said):
    write("crew.yaml", CREW)
    done = command("run", *arguments, "--json")
    assert done.exit_code == 2
    assert said in json.loads(done.stdout)["answer"]


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("goal:", "gaol:", 4, "Did you mean goal?"),
        ("expected_output", "expected_ouput", 9, "Did you mean expected_output?"),
        ("tasks:", "task:", 6, "Did you mean tasks?"),
        ("[summator]", "\n      - weather\n      - sumator", 7, "Did you mean summator?"),
        ("What is {sum}?", "{sum}", 8, "put it in quotes"),
        ("What is {sum}?", "Add: these", 8, "has a colon in quotes"),
        ("    goal", "\tgoal", 4, "not tabs"),
        ("tools: [summator]", "tools:\xa0[summator]", 6, "no-break spaces"),
        ("Be exact.", "Be exact.\n    llm: openai/gpt-4o", 5, "not a local model"),
        ("Be exact.", "Be exact.\n    knowledge_sources: notes.txt", 5, "no file knowledge/notes.txt"),
        ("Be exact.", "Be exact.\n    mcps: [https://tools.example/mcp]", 5, "--approve"),
        ("answer.", "answer.\n    agent: clark", 10, "Did you mean clerk?"),
        ("answer.", "answer.\n    context: [add]", 10, "no earlier task 'add'"),
        ("answer.", "answer.\n    required_tools: weather", 10, "The agent's tools: summator."),
        ("answer.", "answer.\n    output_file: ../sum.txt", 10, "traversal"),
        ("answer.", "answer.\n    output_json: {total: numbr}", 10, "Did you mean number?"),
        ("answer.", "answer.\n    guardrail: check_it", 10, "no file tools/check_it.py"),
        ("answer.", "answer.\n    examples:\n    - request: 1 + 2", 11, "needs `calls` or an `answer`"),
        ("answer.", "answer.\n    examples:\n    - {request: x, calls: [{tool: summator}]}", 11, "'numbers' is a req"),
        ("agents:", "process: hierarchal\nagents:", 1, "'sequential' or 'hierarchical'"),
        ("agents:", "manager_agent: clerk\nagents:", 1, "needs `process: hierarchical`"),
        ("tasks:", "  other: {role: A Clerk, goal: Help.}\ntasks:", 6, "another agent has this role"),
        ("tasks:", "  other: {role: a poet, goal: Help.}\ntasks:", 8, "needs an `agent`"),
    ],
)
def test_a_mistake_has_its_line_and_a_remedy(old, new, line, said):
    with pytest.raises(UsageError) as caught:
        load_crew(write("crew.yaml", CREW.replace(old, new)), scripted_llm(""))
    assert str(caught.value).startswith(f"crew.yaml, line {line}")
    assert said in str(caught.value)


KEYS = st.sampled_from(sorted({*CrewEntry.model_fields, *AgentEntry.model_fields, *TaskEntry.model_fields}))
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 2) | st.sampled_from(["", "a", "{x}"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)


def test_any_value_anywhere_is_read_or_refused_with_its_line():
    @given(st.sampled_from(["crew", "agent", "task"]), KEYS, VALUES)
    def check(part, key, value):
        agent, task = {"role": "r", "goal": "g"}, {"description": "d", "expected_output": "e"}
        crew = {"agents": {"a": agent}, "tasks": {"t": task}}
        {"crew": crew, "agent": agent, "task": task}[part][key] = value
        try:
            assert own_crew(Path(write("crew.yaml", json.dumps(crew)))).crew.tasks
        except UsageError as error:
            assert str(error).startswith("crew.yaml, line 1, at ")

    check()


@pytest.mark.parametrize("value", ["01234", "12:30", "1.10", "1_000", "0x1F", "7"])
def test_an_input_is_taken_as_it_is_written(value):
    assert own_crew(Path(write("crew.yaml", f"inputs:\n  sum: {value}\n{CREW}"))).inputs({}) == {"sum": value}


def test_a_tool_that_an_override_adds_is_offered_only_once_it_is_set_up(monkeypatch, caplog):
    key = next(iter(ready_crew("summator").crew.agents))
    write("config/crews/summator.yaml", f"agents: {{{key}: {{tools: [summator, wolfram_alpha]}}}}")
    assert [tool.name for tool in summator.build(scripted_llm("")).agents[0].tools] == ["summator"]
    assert "CREWS_WOLFRAM_APP_ID" in caplog.text
    monkeypatch.setenv("CREWS_WOLFRAM_APP_ID", "X")
    assert len(summator.build(scripted_llm("")).agents[0].tools) == 2


def test_crewais_pair_of_files_runs_as_it_is_saved():
    agents = "clerk:\n  role: >\n    {kind} clerk\n  goal: >\n    Be exact.\n  backstory: >\n    Old.\n  tools:\n"
    Path(write("config/agents.yaml", "")).write_bytes(agents.replace("\n", "\r\n").encode("utf-8-sig"))
    tasks = "name:\n  description: Name a {kind}.\n  expected_output: A word\n  agent: clerk\n"
    tasks += "  output_file: out/{kind}.md\n"
    llm = scripted_llm("Quince.")
    assert load_crew(write("config/tasks.yaml", tasks), llm).kickoff({"kind": "fruit"}).raw == "Quince."
    assert Path("out/fruit.md").read_text() == "Quince."
    assert llm.engine.chats[0].system == "You are fruit clerk. Old.\nYour goal: Be exact."
    with pytest.raises(UsageError, match=r"tasks.yaml, line 4, at name.agent"):
        load_crew(Path(write("config/tasks.yaml", tasks.replace("clerk", "cook"))).parent, llm)


def test_a_manager_a_typed_answer_and_default_inputs():
    text = (
        f"process: hierarchical\ninputs: {{sum: 8 + 13}}\n{CREW}    output_json: {{total: integer, size: [low, high]}}"
    )
    llm = scripted_llm(by_shape(summator=SUM, total='{"total": 21, "size": "low"}'))
    assert load_crew(write("crew.yaml", text), llm).kickoff().json_dict == {"total": 21, "size": "low"}


def test_examples_come_first_in_the_prompt_and_are_no_evidence():
    example = "    examples:\n    - {request: Add 8 and 13, calls: [{tool: summator, arguments: {numbers: [8, 13]}}]}"
    llm = scripted_llm(SUM)
    result = crews.run(load_crew(write("crew.yaml", CREW + example), llm), {"sum": "the total of my numbers"})
    assert (result.status, result.calls) == ("needs_input", [])
    chat = llm.engine.chats[0]
    assert chat.messages[0].content == "Add 8 and 13"
    assert chat.fixed == len(chat.messages) - 1


@pytest.mark.parametrize("text", [f"memory: true\n{CREW}", CREW.replace("tools: [summator]", "memory: true")])
def test_each_file_has_its_own_memory(text):
    llm, text = scripted_llm("Fine."), text.replace("What is {sum}?", '"{say}"').replace("[summator]", "")
    load_crew(write("one.yaml", text), llm).kickoff({"say": "Remember that my bicycle is green."})
    for name in ("one.yaml", "two.yaml"):
        load_crew(write(name, text), llm).kickoff({"say": "Describe my bicycle."})
    assert ["green" in prompt for prompt in prompts(llm)] == [True, False]


def test_knowledge_files_are_cited():
    write("knowledge/sums.md", "\ufeff# Sums\r\n\r\nThe club fee is 45 euros.")
    llm = scripted_llm("45 euros.")
    crew = load_crew(write("config/crew.yaml", "knowledge_sources: sums.md\n" + CREW.replace("[summator]", "")), llm)
    assert crews.run(crew, {"sum": "the club fee"}).answer == "45 euros.\nSource: sums.md"
    assert "[from sums.md] # Sums The club fee is 45 euros." in prompts(llm)[0]


SHOP = '''
from pydantic import BaseModel

def stock(product: str) -> str:
    """Tells how many of a product are in stock."""
    return "417"

class Count(BaseModel):
    count: int

def is_positive(output):
    return "417" in output.raw, output.raw
'''


def test_only_the_files_that_are_named_are_run(command):
    write("tools/shop.py", SHOP)
    write("tools/other.py", "raise SystemExit('it ran')")
    text = CREW.replace("summator", "shop.stock") + "    output_pydantic: shop.Count\n    guardrail: shop.is_positive"
    llm = scripted_llm(by_shape(stock=calls(("stock", {"product": "teapot"})), count='{"count": 417}'))
    output = load_crew(write("config/crew.yaml", text), llm).kickoff({"sum": "the teapot stock"})
    assert output.pydantic.count == 417


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("x = 1\nimport nowhere", "tools/shop.py, line 2, failed to load: ModuleNotFoundError"),
        ("def shop(:", r"SyntaxError: .*shop.py, line 1"),
        (SHOP, "has no 'shop'. .*shop.stock"),
        ("def shop(): ...", "a docstring"),
    ],
)
def test_a_broken_tool_file_is_named(command, code, said):
    write("tools/shop.py", code)
    with pytest.raises(UsageError, match=f"line 5, .*{said}"):
        load_crew(write("crew.yaml", CREW.replace("summator", "shop")), scripted_llm(""))


@pytest.mark.parametrize("name", ["FileReadTool", "files.ReadFileTool"])
def test_tools_of_crewai_tools_and_langchain(command, name):
    pytest.importorskip("crewai_tools" if name == "FileReadTool" else "langchain_community")
    write("tools/files.py", "from langchain_community.tools import ReadFileTool")
    write("notes.txt", "The shed code is 7741.")
    called = "read_a_files_content" if name == "FileReadTool" else "read_file"
    llm = scripted_llm(calls((called, {"file_path": "notes.txt"})), "7741")
    crew = load_crew(write("crew.yaml", CREW.replace("summator", name)), llm)
    assert crews.run(crew, {"sum": "in the file notes.txt"}).calls[0]["result"] == "The shed code is 7741."


def test_an_mcp_server_in_the_file():
    server = json.dumps({"command": sys.executable, "args": [str(ROOT / "tests" / "mcp_stock_room.py")]})
    llm = scripted_llm(calls(("stock_level", {"product": "teapot"})), "417")
    crew = load_crew(write("crew.yaml", CREW.replace("tools: [summator]", f"mcps: [{server}]")), llm)
    assert made(crews.run(crew, {"sum": "the stock of teapots"})) == [("stock_level", {"product": "teapot"})]


def test_the_workspace_overrides_a_ready_crew_field_by_field():
    write("config/crews/summator.yaml", "agents:\n  bookkeeper:\n    backstory: You like tangerine.")
    (agent,) = summator.build(scripted_llm("")).agents
    assert (agent.role, agent.backstory, agent.tools[0].name) == ("a bookkeeper", "You like tangerine.", "summator")
    write("config/crews/summator.yaml", "agents:\n  bookeeper: {}")
    with pytest.raises(UsageError, match=r"line 2, .*Did you mean bookkeeper\?"):
        summator.build(scripted_llm(""))
    write("config/crews/summator.yaml", "tasks:\n  sum: {output_file: x.txt}")
    with pytest.raises(UsageError, match="no such field"):
        summator.build(scripted_llm(""))


def test_a_ready_crew_runs_the_workspaces_code_only_once_approved(command):
    shutil.copytree(ROOT / "tools", "tools")
    write("config/crews/summator.yaml", "agents:\n  bookkeeper:\n    tools: [word_count]")
    with pytest.raises(UsageError, match=r"summator.yaml, line 3, .*--approve file:"):
        summator.build(scripted_llm(""))
    approve(Path("tools").absolute().as_uri())
    assert summator.build(scripted_llm("")).agents[0].tools[0].name == "word_count"
