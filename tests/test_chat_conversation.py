"""Conversations from Python: turns, storage, and the real model."""

import os
import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from crewai import Agent, Crew, Task
from crewai.tools import tool
from crewai_core.paths import db_storage_path

from crews import CrewsError, LocalLLM, Result
from crews.calling.result import Failure
from crews.chat import Conversation, Memory, conversations, delete
from crews.config.folders import home
from crews.errors import Stopped, TooLong, UsageError
from tests.scripted import Scripted, calls

pytestmark = pytest.mark.usefixtures("pulled")


def crew_with(*tools):
    def build(llm):
        agent = Agent(role="a helper", goal="Answer.", backstory="Brief.", tools=list(tools), llm=llm)
        return Crew(agents=[agent], tasks=[Task(description="{question}", expected_output="An answer.", agent=agent)])

    return build


def talking(engine, name="test", crew=None, **options):
    return Conversation(name, crew=crew or crew_with(), llm=LocalLLM(engine=engine), **options)


def contents(chat):
    return [message.content for message in chat.messages]


def test_a_resumed_conversation_has_its_turns_calls_and_choices():
    events, pieces = [], []
    first = talking(Scripted(calls(("summator", {"numbers": [12, 30]}))), crew="summator", memory=Memory("window"))
    result = first.ask("What is 12 + 30?", on_text=pieces.append, on_event=lambda kind, _: events.append(kind))
    assert ("".join(pieces), events) == (result.answer, ["task", "call", "result"])

    engine = Scripted(calls(("summator", {"numbers": [42, 5]})))
    resumed = Conversation("test", llm=LocalLLM(engine=engine))
    assert (resumed.state.crew, resumed.state.memory.kind) == ("summator", "window")
    assert resumed.turns()[0].calls == result.calls
    assert "47" in resumed.ask("add 5 to that").answer
    assert contents(engine.chats[0])[:3] == ["What is 12 + 30?", "", result.calls[0]["result"]]
    assert [(each.name, each.turns, each.opening) for each in conversations()] == [("test", 2, "What is 12 + 30?")]


def test_results_come_back_as_their_tools_gave_them(meteo):
    @tool
    def lease(flat: str) -> str:
        """Look up the lease of a flat."""
        return Result("The lease of Elm ends in 5 weeks.", value="5", private=True)

    talking(Scripted(calls(("lease", {"flat": "Elm"}))), crew=crew_with(lease)).ask("Look up the lease of flat Elm")
    meteo.fail(429)
    failed = talking(Scripted(calls(("weather", {"place": "Riga"}))), crew="weather").ask("Weather in Riga")
    private, failure = (turn.steps[1].content for turn in Conversation("test").turns())
    assert (private.private, private.value, failed.status, type(failure)) == (True, "5", "failed", Failure)


@pytest.mark.parametrize("kind", ["summary", "budget", "window"])
def test_a_fact_from_turn_2_is_recalled_at_turn_40_and_stored_as_sent(kind):
    engine = Scripted(lambda chat, _: "Biscuit." if "dog" in contents(chat)[-1] else "It is a number.")
    conversation = talking(engine, memory=Memory(kind, budget=200))
    for question in ["Hello", "My dog is called Biscuit.", *(f"What is {n} in Latin?" for n in range(3, 40))]:
        conversation.ask(question)
    assert "Biscuit" not in " ".join(contents(engine.chats[-1]))
    assert conversation.ask("What is my dog called?").answer == "Biscuit."
    sent = engine.chats[-1].messages
    assert (len(conversation.turns()), sent[-3].content) == (40, "My dog is called Biscuit.")
    assert conversation.turns()[-1].recalled == sent[-3:-1]


def test_what_was_recalled_stays_in_its_place():
    engine = Scripted("Biscuit.")
    conversation = talking(engine)
    for question in ["My dog is called Biscuit.", "Who wrote Hamlet?", "What is my dog called?", "Who wrote Emma?"]:
        conversation.ask(question)
    before, after = (chat.messages for chat in engine.chats[-2:])
    assert (len(before), after[: len(before) - 1]) == (7, before[:-1])


def test_a_statement_reaches_no_tool_unless_it_is_a_reply(meteo, services):
    engine = Scripted(lambda chat, shape: calls(("weather", {"place": "Riga"})) if chat.tools else "I see.")
    conversation = talking(engine, crew="assistant")
    assert conversation.ask("What's the weather like?").status == "needs_input"
    assert conversation.ask("I am in Riga.").calls[0]["tool"] == "weather"
    engine.chats.clear()
    assert conversation.ask("Anna moved to Riga for the weather.").calls == []
    assert not any(chat.tools for chat in engine.chats)


def test_another_memory_starts_from_every_turn():
    engine = Scripted("A number.")
    for number in range(5):
        talking(engine, memory=Memory("window", window=1)).ask(f"What is {number} in Latin?")
    assert "What is 0 in Latin?" not in contents(engine.chats[-1])
    talking(engine, memory=Memory("whole")).ask("What is 5 in Latin?")
    assert "What is 0 in Latin?" in contents(engine.chats[-1])


def test_a_turn_that_came_to_nothing_does_not_harm_the_next():
    stop = threading.Event()

    def stopping(chat, shape):
        stop.set()
        raise Stopped("Stopped.")

    engine = Scripted(stopping, "Shakespeare.", context_size=512)
    conversation = talking(engine)
    with pytest.raises(Stopped):
        conversation.ask("Who wrote Emma?", stop=stop)
    assert conversation.ask("What is this? " + "word " * 2000).status == "failed"
    assert conversation.ask("Who wrote Hamlet?").answer == "Shakespeare."
    assert len(engine.chats[-1].messages) == 1
    assert [turn.status for turn in conversation.turns()] == ["stopped", "failed", "answered"]


def test_turns_taken_at_once_follow_one_another():
    engine = Scripted("A number.")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: talking(engine).ask(f"What is {number} in Latin?"), range(4)))
    assert [len(chat.messages) for chat in engine.chats] == [1, 3, 5, 7]


@pytest.mark.parametrize("erase", [Conversation.clear, lambda conversation: delete(conversation.name)])
def test_erased_text_is_in_no_file(erase):
    conversation, other = talking(Scripted("I see.")), talking(Scripted("Hello."), "other")
    other.ask("Hello there")
    conversation.ask("My password is xyzzy-plugh.")
    assert b"xyzzy" in (home() / "chat" / "conversations.db").read_bytes()
    erase(conversation)
    stored = [*(home() / "chat").iterdir(), *Path(db_storage_path()).glob("*.db*")]
    assert not any(b"xyzzy" in path.read_bytes() for path in stored)
    assert (conversation.turns(), len(other.turns())) == ([], 1)
    conversation.ask("What is my password?")
    assert [(turn.number, turn.recalled) for turn in conversation.turns()] == [(1, ())]


def test_text_stays_text():
    name, question = '../Анна\'s "trip"; --', 'What is {x} or {question} in 100% "SQL"\'); --?\n\ud83d 🐕'
    engine = Scripted("Text.")
    talking(engine, name).ask(question)
    kept = question.replace("\ud83d", "?")
    assert (conversations()[0].name, Conversation(name).turns()[0].question) == (name, kept)
    assert kept in engine.chats[-1].messages[-1].content


def test_wrong_input_is_refused_and_stores_nothing():
    for wrong in [{"name": " "}, {"name": "a\nb"}, {"name": "a" * 81}, {"crew": "os"}]:
        with pytest.raises(UsageError):
            Conversation(**wrong)
    for question, error in [(" \n", UsageError), ("a" * 1_000_000, TooLong)]:
        with pytest.raises(error):
            Conversation().ask(question)
    with pytest.raises(UsageError, match="no conversation 'none'"):
        delete("none")
    assert conversations() == []


def test_the_file_is_private_and_has_a_version():
    conversations()
    path = home() / "chat" / "conversations.db"
    if os.name == "posix":
        assert [stat.S_IMODE(each.stat().st_mode) for each in (path.parent, path)] == [0o700, 0o600]
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(CrewsError, match="format 2"):
        conversations()
    path.write_text("This is no database, though it is long enough to pass for the header of one.")
    with pytest.raises(CrewsError, match="move the file away"):
        conversations()


@pytest.mark.model
def test_follow_ups_work_and_pay_for_their_own_tokens(meteo):
    conversation = Conversation(crew="weather", memory=Memory("whole"), llm=LocalLLM("smollm2-1.7b"))
    assert conversation.ask("What's the weather like?").status == "needs_input"
    results = [conversation.ask(question) for question in ["Riga", "and tomorrow?", "what about Lima?"]]
    assert [result.calls[0]["arguments"]["place"] for result in results] == ["Riga", "Riga", "Lima"]
    assert results[1].calls[0]["arguments"]["day"] == "tomorrow"
    # A weather turn is about 150 tokens, which the next turn reads once. Its prompt has about 700.
    assert results[-1].tokens["evaluated"] < 250 < results[-1].tokens["reused"]


@pytest.mark.model
def test_the_model_answers_from_a_recalled_fact():
    for question in ["Hello", "My dog is called Biscuit.", *(f"What is {n} in Latin?" for n in range(3, 40))]:
        talking(Scripted("It is a number."), memory=Memory("window", window=1)).ask(question)
    conversation = Conversation("test", crew=crew_with(), llm=LocalLLM("smollm2-1.7b"))
    assert "Biscuit" in conversation.ask("What is my dog called?").answer
