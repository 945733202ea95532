"""What the user stated reaches the tool, and what the model guessed does not."""

import pytest
from crewai.tools import tool

import crews
from crews.calling.translation import translate
from crews.tools import summator, weather
from tests.crew_parts import by_shape, crew, made, prompts, scripted_llm
from tests.scripted import Scripted, calls

pytestmark = pytest.mark.usefixtures("pulled")  # for the embedder


@pytest.mark.parametrize(
    ("when", "written", "sent"),
    [
        ("on Sat", "this weekend", "Sat"),
        ("tomorrow evening", "now", "tomorrow evening"),
        ("next Friday", None, "next Friday"),
        ("the day after tomorrow", "tomorrow", "day after tomorrow"),
        ("in three days", "three days", "in three days"),
        ("", "Monday", None),
        ("at the moment? I was there last week", None, None),
    ],
)
def test_the_day_is_the_one_asked_for(when, written, sent, meteo):
    llm = scripted_llm(calls(("weather", {"place": "Riga", "day": written})), "")
    ((_, arguments),) = made(crews.run(crew(llm, f"What is the weather in Riga {when}?", weather)))
    assert arguments.get("day") == sent


@tool
def search_hotels(city: str, day: str = "", budget: int = 0, chain: str = "") -> str:
    """Searches for hotels."""
    return "The Grand"


@pytest.mark.parametrize(
    ("wish", "written", "outcome"),
    [
        ("with a budget of 150", {"budget": 100}, {"budget": 150}),
        ("with a budget of 2 thousand", {"budget": 200}, "Which budget"),
        ("for Monday or Tuesday", {"day": "Friday"}, "Which day"),
        ("from the chain that I like", {"chain": "Hilton"}, "Which chain"),
        ("for 2 people", {"budget": 100, "chain": "Hilton"}, {}),
    ],
)
def test_a_stated_option_is_mended_or_asked_for(wish, written, outcome):
    llm = scripted_llm(calls(("search_hotels", {"city": "Rome"} | written)), "The Grand.")
    result = crews.run(crew(llm, f"Search for hotels in Rome {wish}", search_hotels))
    if isinstance(outcome, str):
        assert (result.status, result.calls, result.answer[: len(outcome)]) == ("needs_input", [], outcome)
    else:
        assert made(result) == [("search_hotels", {"city": "Rome"} | outcome)]


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("Jane Austen, Middlemarch", "Middlemarch"),
        ("Middlemarch 1813", "Middlemarch"),
        ("Middlemarch novel by Daphne du Maurier", "Middlemarch novel"),
        ("Jane Austen", "Who wrote the novel Middlemarch?"),
    ],
)
def test_a_search_carries_no_guess_at_the_answer(written, sent):
    @tool
    def search_novels(query: str) -> str:
        """Searches for novels and who wrote them."""
        return "By George Eliot."

    llm = scripted_llm(calls(("search_novels", {"query": written})), "George Eliot.")
    result = crews.run(crew(llm, "Who wrote the novel Middlemarch?", search_novels))
    assert made(result) == [("search_novels", {"query": sent})]


@pytest.mark.parametrize(
    ("written", "said"),
    [({"city": "Rome", "chain": "Rome " * 500}, "writing chain"), ({"city": "Rome " * 500}, "city")],
)
def test_the_argument_that_the_model_never_finishes_is_named(written, said):
    llm = scripted_llm(calls(("search_hotels", written)))
    result = crews.run(crew(llm, "Search for hotels in Rome", search_hotels))
    assert (result.calls, said in result.answer) == ([], True)


@tool
def track_parcel(tracking_number: str) -> str:
    """Tells the status of a parcel."""
    return f"{tracking_number} is at the depot"


@tool
def flight_status(flight_no: str) -> str:
    """Live status of a flight."""
    return "On time"


PARCEL, FLIGHT = ("track_parcel", {"tracking_number": "LX4410"}), ("flight_status", {"flight_no": "LX4410"})


@pytest.mark.parametrize("replies", [[calls(FLIGHT, PARCEL)], [calls(PARCEL), calls(FLIGHT)]])
def test_a_code_goes_only_to_the_tool_for_its_kind(replies):
    question = "What is the live status of parcel LX4410?"
    assert made(crews.run(crew(scripted_llm(*replies), question, flight_status, track_parcel))) == [PARCEL]


@pytest.mark.parametrize(
    ("question", "reply", "answer"),
    [("Tell me a story", "A fox had 3 cubs.", "A fox had 3 cubs."), ("How many legs has an ant?", "It has six.", "6")],
)
def test_with_no_tool_run_the_model_is_not_pressed_for_a_bare_number(question, reply, answer):
    llm = scripted_llm(by_shape(summator=calls(("summator", {"numbers": [5]})), text=reply))
    assert crews.run(crew(llm, question, summator, expected="Only the number.")).answer == answer
    assert prompts(llm)[-1] == question


@pytest.mark.parametrize(
    ("question", "is_answered"), [("What is the boiling point of water?", True), ("How hot is my oven?", False)]
)
def test_a_fixed_fact_is_answered_beside_a_tool_that_it_resembles(question, is_answered):
    llm = scripted_llm(by_shape(weather=calls(("weather", {"place": "London"})), text="It is 100 °C."))
    assert ("100 °C" in crews.run(crew(llm, question, weather)).answer) == is_answered


@pytest.mark.parametrize(("said", "name"), [("Минске", "Минске"), ("Москве", "Moscow")])
def test_a_translation_brings_in_no_other_name(said, name):
    english = translate(Scripted("Will it rain in Moscow on Friday?"), f"Будет ли дождь в {said} в пятницу?")
    assert english == f"Will it rain in {name} on Friday?"
