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
