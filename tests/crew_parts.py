"""Small crews around a scripted engine."""

from crewai import Agent, Crew, Task

import crews
from tests.scripted import Scripted


def agent(llm, *tools, **options):
    persona = {"role": "a clerk", "goal": "Help.", "backstory": "You are careful."}
    return Agent(llm=llm, tools=list(tools), **persona | options)


def crew(llm, question, *tools, expected="A short answer.", **task_options):
    worker = agent(llm, *tools)
    task = Task(description=question, expected_output=expected, agent=worker, **task_options)
    return Crew(agents=[worker], tasks=[task])


def scripted_llm(*replies, **options):
    return crews.LocalLLM(engine=Scripted(*replies, **options))


def made(result):
    return [(call["tool"], call["arguments"]) for call in result.calls]


def by_shape(**replies):
    """A reply for Scripted, chosen by what is asked for: a tool's name, a field's name, or else `text`."""

    def reply(chat, shape):
        name = next((name for name in replies if shape and f"'{name}'" in str(shape.schema)), "text")
        found = replies[name]
        return (found.pop(0) if len(found) > 1 else found[0]) if isinstance(found, list) else found

    return reply


def prompts(llm):
    """The last message of each prompt."""
    return [chat.messages[-1].content for chat in llm.engine.chats]
