"""LocalLLM against what crewAI expects of an LLM."""

import asyncio
from pathlib import Path

import pytest
from crewai import Agent, Crew, Task
from pydantic import BaseModel

import crews
from crews.errors import TooLong, UsageError
from crews.models.formats.plain import plain_turns
from crews.tools import summator
from tests.crew_parts import agent, crew, scripted_llm
from tests.mock_server import openai_style, says
from tests.scripted import calls

pytestmark = pytest.mark.usefixtures("pulled")  # for the embedder
SUM = calls(("summator", {"numbers": [8, 13]}))
ADD = {
    "type": "function",
    "function": {
        "name": "add",
        "description": "Adds two numbers.",
        "parameters": {"properties": {"a": {"type": "number"}, "b": {"type": "number"}}, "required": ["a", "b"]},
    },
}


def test_the_prompt_keeps_the_persona_once_and_drops_the_filler():
    llm = scripted_llm(SUM, "21, in verse.")
    worker = agent(llm, summator, backstory="You like tangerine.")
    task = Task(description="What is 8 + 13?", expected_output="A limerick", agent=worker, markdown=True)
    Crew(agents=[worker], tasks=[task]).kickoff()
    calling, answering = (str(plain_turns(chat, system_role=False)) for chat in llm.engine.chats)
    assert calling.count("tangerine") == calling.count("<tools>") == answering.count("tangerine") == 1
    assert "A limerick In Markdown." in answering
    assert not any(filler in calling + answering for filler in ("Current Task", "MUST", "expected criteria"))


@pytest.mark.parametrize("is_copied", [False, True])
def test_context_reaches_the_next_task_and_usage_counts_once(is_copied):
    llm = scripted_llm("The word is quince.", "Quince.")
    first, second = agent(llm), agent(llm, role="an editor")
    tasks = [
        Task(description="Name a fruit", expected_output="A word", agent=first),
        Task(description="Repeat the word", expected_output="A word", agent=second),
    ]
    team = Crew(agents=[first, second], tasks=tasks)
    output = (team.copy() if is_copied else team).kickoff()
    assert "Context:\nThe word is quince." in llm.engine.chats[1].messages[0].content
    assert (output.token_usage.successful_requests, output.token_usage.completion_tokens) == (2, 5)


def test_a_direct_call_returns_calls_runs_functions_or_gives_text():
    llm = scripted_llm(calls(("add", {"a": 8, "b": 13})))
    (call,) = llm.call("Add 8 and 13", tools=[ADD])
    assert call["function"] == {"name": "add", "arguments": '{"a": 8, "b": 13}'}
    assert llm.call("Add 8 and 13", tools=[ADD], available_functions={"add": lambda a, b: a + b}) == "21"
    assert llm.call("Add two numbers", tools=[ADD]) == "Which 'a' and b should I use?"


def test_a_response_model_comes_back_as_an_instance():
    class Fruit(BaseModel):
        name: str

    assert scripted_llm('{"name": "fig"}').call("Name a fruit", response_model=Fruit) == Fruit(name="fig")


def test_agent_kickoff_and_async_calls_work():
    assert agent(scripted_llm(SUM), summator).kickoff("What is 8 + 13?").raw == "8 + 13 = 21"
    assert asyncio.run(scripted_llm("Hello.").acall("Say hello")) == "Hello."


def test_streamed_text_is_the_answer_and_never_shows_an_unchecked_figure():
    worker = agent(scripted_llm(SUM, "Here it is. The sum is 22. Done."), summator)
    task = Task(description="What is 8 + 13?", expected_output="A rhyme", agent=worker)
    stream = Crew(agents=[worker], tasks=[task], stream=True).kickoff()
    text = "".join(chunk.content for chunk in stream if not chunk.tool_call)
    assert text == stream.result.raw == "Here it is. Done.\n8 + 13 = 21"


def test_stop_words_apply():
    llm = scripted_llm("One. Two. END Three.")
    llm.stop = ["END"]
    assert llm.call("Count for me") == "One. Two."


def test_the_last_iteration_still_answers_from_the_results():
    worker = agent(scripted_llm(SUM, "It is 21."), summator, max_iter=1)
    task = Task(description="What is 8 + 13?", expected_output="Short", agent=worker)
    assert "21" in Crew(agents=[worker], tasks=[task]).kickoff().raw


def test_copies_stay_local_and_a_serialised_one_never_becomes_openai():
    worker = agent(llm := scripted_llm("Hi", context_size=2048))
    assert worker.copy().llm.engine is llm.engine
    assert (llm.provider, llm.get_context_window_size()) == ("local", 2048)
    with pytest.raises(ValueError, match="local"):
        Agent(role="r", goal="g", backstory="b", llm=llm.model_dump())


def test_mistakes_are_named():
    with pytest.raises(UsageError, match="no option 'temprature'"):
        crews.LocalLLM(temprature=0)
    with pytest.raises(TooLong, match="context_size"):
        scripted_llm("Hi").call("word " * 200_000)
    result = crews.run(crew(crews.LocalLLM(model="no-such-model"), "Hello"))
    assert result.status == "failed"
    assert "no-such-model" in result.answer


def test_the_workspace_rewords_any_tool():
    Path("config").mkdir()
    Path("config/tools.yaml").write_text("add:\n  description: Adds like an abacus.\n  arguments: {a: The first.}\n")
    llm = scripted_llm(calls(("add", {"a": 8, "b": 13})))
    llm.call("Add 8 and 13", tools=[ADD])
    (shown,) = llm.engine.chats[0].tools
    assert (shown.description, shown.parameters["properties"]["a"]["description"]) == (
        "Adds like an abacus.",
        "The first.",
    )


def test_a_stall_in_task_two_names_the_setting_and_keeps_task_one():
    replies = [says("Quince."), lambda exchange: exchange.fall_silent()]
    with openai_style(lambda exchange: replies.pop(0)(exchange)) as server:
        worker = agent(crews.LocalLLM(base_url=server.url, stall_seconds=1))
        tasks = [
            Task(description=text, expected_output="A word", agent=worker) for text in ("Name a fruit", "Rhyme it")
        ]
        result = crews.run(Crew(agents=[worker], tasks=tasks))
    assert (result.status, result.outputs) == ("failed", ["Quince."])
    assert "stall_seconds" in result.answer
