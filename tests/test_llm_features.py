"""Guardrails, plans, memory, knowledge, and the other ways to start a crew."""

import asyncio
import json
import sys
from pathlib import Path

import pytest
from crewai import Agent, Crew, Memory, Task
from crewai.flow.flow import Flow, listen, start
from crewai.knowledge.source.string_knowledge_source import StringKnowledgeSource
from crewai.knowledge.source.text_file_knowledge_source import TextFileKnowledgeSource
from crewai.mcp import MCPServerStdio
from crewai.rag.embeddings.providers.custom.custom_provider import CustomProvider
from crewai.tasks.llm_guardrail import LLMGuardrail
from crewai.tasks.task_output import TaskOutput
from crewai.utilities.converter import Converter
from pydantic import BaseModel

import crews
from crews.bridge import defaults, knowledge
from crews.bridge.defaults import LocalEmbedding
from crews.tools import summator
from tests.crew_parts import agent, by_shape, crew, made, prompts, scripted_llm
from tests.scripted import calls

pytestmark = pytest.mark.usefixtures("pulled")
SUM = calls(("summator", {"numbers": [8, 13]}))


def alone(worker, question, **options):
    return Crew(agents=[worker], tasks=[Task(description=question, expected_output="Short", agent=worker)], **options)


def test_a_rejected_task_keeps_its_context_and_calls_and_shows_only_the_accepted_text():
    def in_words(output):
        return (True, output.raw) if "Behold" in output.raw else (False, "Start with Behold.")

    llm = scripted_llm(by_shape(summator=SUM, text=["Quince.", "Behold 21."]))
    writer, adder, pieces = agent(llm), agent(llm, summator, role="an adder"), []
    tasks = [
        Task(description="Name a fruit", expected_output="A word", agent=writer),
        Task(description="What is 8 + 13?", expected_output="Short", agent=adder, guardrail=in_words),
    ]
    result = crews.run(Crew(agents=[writer, adder], tasks=tasks), on_text=pieces.append)
    assert (result.answer, len(result.calls), pieces) == ("Behold 21.", 1, [])
    assert all(part in prompts(llm)[-1] for part in ("Quince.", "8 + 13 = 21", "Start with Behold."))
    assert "###" not in prompts(llm)[-1]


def test_rejected_writing_is_rewritten():
    llm = scripted_llm("The sea is very wide.", "Wide water.")
    assert crews.run(crew(llm, "Describe the sea", guardrail="At most 3 words.")).answer == "Wide water."
    assert llm.engine.chats[-1].messages[-2].content == "The sea is very wide."
    assert prompts(llm)[-1].startswith("Rewrite that. At most 3 words.")


def test_a_guardrail_cannot_press_the_model_into_making_up_a_figure():
    team = crew(scripted_llm("It is 21 °C."), "Get the weather in Oslo now", guardrail="It must contain '°C'.")
    assert crews.run(team).status == "failed"


def test_a_guardrail_that_never_passes_is_a_failure_with_the_rule():
    result = crews.run(crew(scripted_llm("One two three four."), "Describe the sea", guardrail="At most 3 words."))
    assert (result.status, result.outputs) == ("failed", [])
    assert "At most 3 words." in result.answer


@pytest.mark.parametrize(
    ("rule", "text", "holds"),
    [
        ("The text must be under 4 words", "One two three four", False),
        ("It must not exceed four words.", "One two - three four", True),
        ("No more than 10 characters", "Eleven more", False),
        ("Use 3 words or fewer", "One two", True),
        ("It must have at least 2 sentences", "It is 3.5 m long.", False),
        ("Exactly two bullet points", "Fruit:\n- fig\n- quince", True),
        ("Between 2 and 3 paragraphs", "One.\n\nTwo.", True),
        ("It must be a single sentence.", "One. Two.", False),
        ("It must include the word 'Rye'.", "Fresh rye", True),
        ('Do not mention "rye"', "Fresh rye", False),
        ("It must be under 9 words and must mention 'rye'", "Fresh bread", False),
        ("At most 9 words. It must say 'rye'.", "Fresh rye", True),
    ],
)
def test_code_checks_lengths_and_quoted_words(rule, text, holds):
    llm = scripted_llm("")
    assert LLMGuardrail(rule, llm)(TaskOutput(description="", agent="", raw=text))[0] is holds
    assert not llm.engine.chats


def test_the_model_is_asked_about_a_ban_without_its_not():
    llm = scripted_llm('{"answer": "yes"}')
    rule = "It must not mention prices."
    assert LLMGuardrail(rule, llm)(TaskOutput(description="", agent="", raw="Only $3.")) == (False, rule)
    assert prompts(llm) == ['Text: "Only $3."\nDoes the text mention prices?']


@pytest.mark.parametrize("planner", ["crew", "agent"])
def test_a_plan_guides_the_writing_and_brings_in_no_name_or_figure(planner):
    steps = json.dumps({"steps": ["Say what it is for", "Meet in Hyde Park", "Start at 5"]})
    llm = scripted_llm(by_shape(steps=steps, text="Do come."))
    team = alone(
        agent(llm, planning=planner == "agent"), "Write an invitation to a picnic.", planning=planner == "crew"
    )
    assert [team.kickoff().raw for _ in range(2)] == ["Do come."] * 2
    assert prompts(llm)[-1].startswith("Context:\nPlan:\n- Say what it is for\n\nWrite an invitation to a picnic.\n")


def test_planning_adds_no_call():
    llm = scripted_llm(SUM)
    assert crews.run(alone(agent(llm, summator), "What is 8 + 13?", planning=True)).answer == "8 + 13 = 21"
    assert len(llm.engine.chats) == 1


def test_memory_keeps_the_users_words_and_costs_no_model_turn(tmp_path):
    llm = scripted_llm("Nice.")
    memory, worker = Memory(storage=str(tmp_path / "memory")), agent(llm)
    told = [
        "Remember that my bicycle is green.",
        "What colour is my bicycle?",
        "I play the oboe.",
        "My bicycle is red now.",
        "My bicycle is ten years old.",
    ]
    answers = [alone(worker, text, memory=memory).kickoff().raw for text in (*told, "What colour is my bicycle?")]
    assert (answers[0], len(llm.engine.chats)) == ("I will remember that.", 5)
    assert "latest first:\nMy bicycle is ten years old.\nMy bicycle is red now.\n\nWhat colour" in prompts(llm)[-1]
    assert not any(chat.tools for chat in llm.engine.chats)


def test_an_agent_saves_to_the_memory_of_the_crew_that_it_is_in_now(tmp_path):
    worker, memories = agent(scripted_llm("Nice.")), [Memory(storage=str(tmp_path / name)) for name in "ab"]
    for memory, text in zip(memories, ("My bicycle is green.", "My boat is blue."), strict=True):
        alone(worker, text, memory=memory).kickoff()
    assert [match.record.content for match in memories[1].recall("boat", depth="shallow")] == ["My boat is blue."]


def test_a_live_reading_is_not_remembered(tmp_path, meteo):
    llm = scripted_llm(calls(("weather", {"place": "Hanoi"})))
    memory = Memory(storage=str(tmp_path / "memory"))
    alone(agent(llm, crews.tools.weather), "What is the weather in Hanoi now?", memory=memory).kickoff()
    assert memory.recall("weather in Hanoi", depth="shallow") == []


def house(llm, text="The shed code is 7741.\n\nBins go out on Tuesday.", **options):
    Path("knowledge").mkdir(exist_ok=True)
    Path("knowledge/house.txt").write_text(text)
    sources = [TextFileKnowledgeSource(file_paths=["house.txt"])]
    return alone(agent(llm), "What is the shed code?", knowledge_sources=sources, **options)


def test_knowledge_gives_one_short_passage_and_the_answer_names_its_source():
    llm = scripted_llm("It is 7741.")
    assert crews.run(house(llm)).answer == "It is 7741.\nSource: house.txt"
    assert asyncio.run(house(llm).akickoff()).raw == "It is 7741.\nSource: house.txt"
    assert prompts(llm)[0].startswith("Context:\n[from house.txt] The shed code is 7741.\n\nWhat is")


def test_what_a_source_no_longer_says_is_not_guessed_or_shown():
    house(scripted_llm("It is 7741.")).kickoff()
    pieces = []
    result = crews.run(house(scripted_llm("It is 7741."), "Bins go out on Tuesday."), on_text=pieces.append)
    assert result.answer == "".join(pieces) == knowledge.NOT_KNOWN


def test_an_answer_that_owes_nothing_to_the_passages_gives_way_to_the_closest():
    answer = crews.run(house(scripted_llm("It is a secret phrase."))).answer
    assert answer == f"{knowledge.NOT_KNOWN}\nClosest, in house.txt: The shed code is 7741."


@pytest.mark.parametrize("owner", ["crew", "agent"])
def test_a_source_that_cannot_be_indexed_is_a_failure(owner, monkeypatch):
    monkeypatch.setattr(knowledge, "open_embedder", lambda: None)
    llm, notes = scripted_llm("1234"), {"knowledge_sources": [StringKnowledgeSource(content="The code is 7741.")]}
    worker = agent(llm, **notes if owner == "agent" else {})
    result = crews.run(alone(worker, "What is the shed code?", **notes if owner == "crew" else {}))
    assert (result.status, llm.engine.chats) == ("failed", [])
    assert "crews models pull" in result.answer


def test_an_index_that_cannot_be_read_is_a_failure():
    llm = scripted_llm("7741")
    team = house(llm, embedder=CustomProvider(embedding_callable=LocalEmbedding))
    assert crews.run(team).answer == "7741"
    object.__setattr__(team.knowledge.storage._get_client(), "client", None)
    result = crews.run(team)
    assert (result.status, len(llm.engine.chats)) == ("failed", 1)
    assert "knowledge could not be read" in result.answer


def test_every_way_to_kick_off():
    team = crew(scripted_llm(SUM), "{sum}", summator, expected="Int number")
    inputs = {"sum": "8 + 13"}

    class Twice(Flow):
        @start()
        def first(self):
            return team.kickoff(inputs).raw

        @listen(first)
        async def second(self, earlier):
            return [earlier, (await team.akickoff(inputs)).raw, (await team.kickoff_async(inputs)).raw]

    assert [output.raw for output in team.kickoff_for_each([inputs, inputs])] == ["21"] * 2
    assert Twice().kickoff() == ["21"] * 3


def test_a_copy_keeps_its_planner_and_its_agents_memory(tmp_path):
    llm = scripted_llm(SUM)
    worker = agent(llm, summator, memory=Memory(llm=llm, storage=str(tmp_path / "memory")))
    copied = alone(worker, "8 + 13", planning=True, planning_llm=llm).copy()
    assert (copied.planning_llm, copied.agents[0].memory) == (llm, worker.memory)
    assert copied.kickoff().raw == "8 + 13 = 21"


def test_an_mcp_server_that_does_not_start_is_a_failure():
    result = crews.run(alone(agent(scripted_llm("417"), mcps=[MCPServerStdio(command="no-such-program")]), "Count."))
    assert result.status == "failed"
    assert "Check the `mcps` of a clerk" in result.answer


def test_json_is_repaired_by_the_local_model():
    class Fruit(BaseModel):
        name: str

    converter = Converter(llm=scripted_llm('{"name": "fig"}'), text="A fig.", model=Fruit, instructions="Convert it.")
    assert json.loads(converter.to_json()) == {"name": "fig"}


def test_one_call_chooses_the_stand_in_over_a_variable_and_a_later_llm(monkeypatch):
    monkeypatch.setattr(defaults, "_stand_in", {})
    monkeypatch.setenv("OPENAI_MODEL_NAME", "gpt-4o")
    chosen = crews.use_local_defaults(scripted_llm("Hi"))
    scripted_llm("Later")
    assert Agent(role="r", goal="g", backstory="b").llm is chosen


@pytest.mark.parametrize(("product", "status", "said"), [("teapot", "answered", "417"), ("mug", "failed", "catalogue")])
def test_an_mcp_servers_tool_runs_under_its_own_name(product, status, said):
    server = MCPServerStdio(command=sys.executable, args=[str(Path(__file__).with_name("mcp_stock_room.py"))])
    llm = scripted_llm(by_shape(stock_level=calls(("stock_level", {"product": product})), text="There are 417."))
    result = crews.run(alone(agent(llm, mcps=[server]), f"How many {product}s are in stock?"))
    assert (result.status, made(result)) == (status, [("stock_level", {"product": product})])
    assert said in result.answer
