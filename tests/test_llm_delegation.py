"""Coworkers, the manager, and tools that a task requires."""

import pytest
from crewai import Crew
from crewai.tools import tool
from pydantic import BaseModel

import crews
from crews.bridge.job import Job
from crews.bridge.tasks import GuidedTask
from crews.calling.answering.answer import NO_TOOL
from crews.models.chat import Chat, Message
from crews.tools import summator, weather
from tests.crew_parts import agent, by_shape, made, prompts, scripted_llm
from tests.scripted import Scripted, calls

pytestmark = pytest.mark.usefixtures("pulled", "meteo")
HANOI, SUM = calls(("weather", {"place": "Hanoi"})), calls(("summator", {"numbers": [8, 13]}))
DELEGATE = "delegate_work_to_coworker"


class Reading(BaseModel):
    city: str
    temperature: float


@pytest.fixture
def llm(meteo):
    meteo.plant("Hanoi", temperature_2m=41.7)
    typed = '{"city": "Hanoi", "temperature": 41.7}'
    return scripted_llm(by_shape(weather=HANOI, summator=SUM, temperature=typed, text="Heat lies on Hanoi."))


def team(llm):
    return [
        agent(llm, weather, role="Weather Clerk", goal="Report the weather."),
        agent(llm, summator, role="Bookkeeper", goal="Give exact sums."),
        agent(llm, role="Writer", goal="Write clear, lively text."),
    ]


def managed(llm, question, expected="A short answer.", **options):
    task = GuidedTask(description=question, expected_output=expected, **options)
    return Crew(agents=team(llm), tasks=[task], process="hierarchical", manager_llm=llm)


def handed(result):
    return [(arguments["coworker"], arguments["task"]) for name, arguments in made(result) if name == DELEGATE]


def test_the_manager_passes_on_the_request_and_its_form_at_no_cost(llm):
    pieces = []
    result = crews.run(managed(llm, "What is 8 + 13?", "Int number"), on_text=pieces.append)
    assert (result.answer, pieces, handed(result)) == ("21", ["21"], [("Bookkeeper", "What is 8 + 13?")])
    assert len(llm.engine.chats) == 1


@pytest.mark.parametrize(
    ("question", "shares"),
    [
        ("Write a poem about rain. Keep it under ten words.", ["Writer"]),
        ("I am in Hanoi. Is it raining there?", ["Weather Clerk"]),
        ("What's the weather in Hanoi, and what is 8 + 13?", ["Weather Clerk", "Bookkeeper"]),
        ("Have the Bookkeeper write a poem.", ["Bookkeeper"]),
    ],
)
def test_a_request_is_split_only_where_it_asks_for_another_job(llm, question, shares):
    assert [role for role, _ in handed(crews.run(managed(llm, question)))] == shares


def test_a_later_coworker_gets_the_earlier_answer(llm):
    result = crews.run(managed(llm, "Get the weather in Hanoi, then write a haiku about it."))
    assert handed(result) == [("Weather Clerk", "Get the weather in Hanoi"), ("Writer", "write a haiku about it.")]
    assert "41.7" in prompts(llm)[-1]
    assert "41.7" in result.answer
    assert result.answer.endswith("Heat lies on Hanoi.")


def test_an_independent_share_is_not_given_the_earlier_answer(llm):
    crews.run(managed(llm, "What is 8 + 13, and how warm is it in Hanoi?"))
    assert "how warm is it in Hanoi?" in prompts(llm)


def test_one_more_coworker_is_tried_before_the_crew_says_that_it_has_no_tool(llm):
    result = crews.run(managed(llm, "Book me a flight to Rome"))
    assert (result.answer, sorted(role for role, _ in handed(result))) == (NO_TOOL, ["Bookkeeper", "Weather Clerk"])


def test_a_typed_answer_comes_through_the_manager(llm):
    output = managed(llm, "What is the temperature in Hanoi?", output_pydantic=Reading).kickoff()
    assert output.pydantic == Reading(city="Hanoi", temperature=41.7)


def test_a_coworkers_question_ends_the_task(llm, capfd):
    result = crews.run(managed(llm, "What is the weather like?"))
    assert (result.status, result.answer[:11]) == ("needs_input", "Which place")
    assert "Error" not in "".join(capfd.readouterr())


def test_a_coworkers_failure_ends_the_task_and_keeps_the_work_so_far(llm, meteo):
    meteo.stop()
    result = crews.run(managed(llm, "What is 8 + 13, and what is the weather in Hanoi?"))
    assert (result.status, result.answer.splitlines()[0]) == ("failed", "8 + 13 = 21")
    assert "Could not get the weather" in result.answer


def test_an_agent_keeps_its_own_part_and_never_sees_the_delegation_tools(llm):
    agents = team(llm)
    agents[1].allow_delegation = True
    task = GuidedTask(description="Add 8 and 13, and what is the weather in Hanoi?", expected_output="Short")
    task.agent = agents[1]
    result = crews.run(Crew(agents=agents, tasks=[task]))
    assert [name for name, _ in made(result)] == ["summator", DELEGATE, "weather"]
    assert "21" in result.answer
    assert "41.7" in result.answer
    assert not any("coworker" in offered.name for chat in llm.engine.chats for offered in chat.tools)


def test_a_rejected_answer_is_reworded_without_delegating_again(llm):
    def short(output):
        return (True, output.raw) if "Heat" in output.raw else (False, "Make it poetic.")

    result = crews.run(managed(llm, "What is the weather in Hanoi?", guardrail=short))
    assert (result.status, [name for name, _ in made(result)]) == ("answered", [DELEGATE, "weather"])


def test_only_a_real_role_can_be_chosen():
    roles, chat = ["Weather Clerk", "Bookkeeper"], Chat("", (Message("user", "Who?"),))
    engine = Scripted('{"coworker": " \\"weather clerk\\" "}', '{"coworker": "Astronomer"}')
    job = Job(engine, None, None, None)
    assert [job.choose(chat, "coworker", roles) for _ in range(2)] == ["Weather Clerk", None]
    assert engine.shapes[0].schema["properties"]["coworker"]["enum"] == roles
    assert [chat.messages[-1].content for chat in engine.chats[2:]] == [
        "The coworker must be exactly one of: Weather Clerk, Bookkeeper."
    ]


def test_a_tie_that_the_model_cannot_break_still_goes_to_a_real_coworker():
    llm = scripted_llm(by_shape(coworker='{"coworker": "Astronomer"}', text="Hello."))
    twins = [agent(llm, role=f"Greeter {number}", goal="Say hello.") for number in (1, 2)]
    task = GuidedTask(description="Say hello.", expected_output="Short")
    result = crews.run(Crew(agents=twins, tasks=[task], process="hierarchical", manager_llm=llm))
    assert (result.answer, handed(result)[0][0][:7], len(llm.engine.chats)) == ("Hello.", "Greeter", 3)


@tool
def save_note(text: str) -> str:
    """Saves a note in the logbook."""
    return "Saved."


def logging_crew(question, *required):
    note = calls(("save_note", {"text": "Hanoi 41.7"}))
    worker = agent(scripted_llm(by_shape(weather=HANOI, save_note=note, text="Done.")), save_note, weather)
    task = GuidedTask(description=question, expected_output="Short", agent=worker, required_tools=list(required))
    return Crew(agents=[worker], tasks=[task])


def test_required_tools_run_in_order_and_each_step_is_told(llm):
    events = []
    copied = logging_crew("Do the usual for Hanoi.", "weather", "Save Note").copy()
    result = crews.run(copied, on_event=lambda kind, details: events.append((kind, details.get("tool"))))
    assert result.status == "answered"
    assert events == [("task", None), *((kind, t) for t in ("weather", "save_note") for kind in ("call", "result"))]


def test_a_required_tool_gets_no_made_up_value_and_does_not_follow_a_failure(meteo):
    result = crews.run(logging_crew("Do the usual.", "weather", "save_note"))
    assert (result.status, result.calls) == ("needs_input", [])
    meteo.stop()
    result = crews.run(logging_crew("Do the usual for Hanoi.", "weather", "save_note"))
    assert (result.status, [name for name, _ in made(result)]) == ("failed", ["weather"])


def test_a_required_tool_that_the_agent_lacks_is_named():
    result = crews.run(logging_crew("Do the usual for Hanoi.", "weather", "fax"))
    assert (result.status, result.calls) == ("failed", [])
    assert "fax, which its agent lacks" in result.answer


def test_the_manager_finds_the_coworker_with_the_required_tool(llm):
    result = crews.run(managed(llm, "Do the usual for 8 and 13.", required_tools=["summator"]))
    assert [name for name, _ in made(result)] == [DELEGATE, "summator"]
