"""crewAI's prompts, taken apart again: the request, the expected output and the context, with no filler."""

import re
from dataclasses import replace
from functools import cache
from string import Formatter
from typing import Any

from crewai.utilities.i18n import I18N_DEFAULT

from crews.bridge import memory
from crews.bridge.ledger import recall
from crews.bridge.templates import pattern, unplanned
from crews.calling.request import Request
from crews.calling.wire import read_messages
from crews.models.chat import Message
from crews.models.formats.base import paragraphs

_MARKDOWN = re.compile(r"\nYour final answer MUST be formatted in Markdown syntax\.\n.*?for code blocks", re.S)
_KNOWLEDGE = re.compile(r"Additional Information: (?=\n\[from )|\n(?=\n\[from )")


@cache
def _filler(name: str) -> list[str]:
    """The fixed texts around the fields of one of crewAI's prompt slices."""
    return [text for text, *_ in Formatter().parse(I18N_DEFAULT.slice(name))]


def read_prompt(messages: list[Any], description: str = "", plan: str = "") -> Request:
    """`description` is the task's own text, inside which nothing is taken for crewAI's."""
    system, read = read_messages(messages)
    # At max_iter crewAI adds a demand for the answer. It is no new request.
    is_final = bool(read) and read[-1].content == I18N_DEFAULT.errors("force_final_answer")
    names = {call.id: call.name for message in read for call in message.calls}
    turns = [
        replace(m, content=recall(names.get(m.call_id, ""), m.content)) if m.role == "tool" else m
        for m in (read[:-1] if is_final else read)
    ]
    request = Request((), system, choice="none" if is_final else "auto")
    opening, closing = _filler("task_no_tools")
    for index, message in enumerate(turns):
        persona, found, task = message.content.partition(opening)
        if found and message.role == "user" and not (system and persona.strip()):
            ask, expected, context = _split(task.removesuffix(closing), description, plan)
            turns[index] = Message("user", ask)
            request = replace(request, system=paragraphs(system, persona.strip()), expected=expected, context=context)
    goal = _filler("role_playing")[-1]
    return replace(request, messages=tuple(turns), system=request.system.replace(goal, "\nYour goal: "))


def _split(task: str, description: str, plan: str) -> tuple[str, str, str]:
    known = description if task.startswith(description) else ""
    rest = task[len(known) :]
    recalled = pattern(I18N_DEFAULT.slice("memory")).search(rest)
    before_expected, after_expected = _filler("expected_output")
    more, _, rest = (rest.replace(recalled[0], "") if recalled else rest).partition(before_expected)
    ask = unplanned(known + more)
    expected, _, context = rest.partition(after_expected)
    context, is_markdown = _MARKDOWN.subn("", context, count=1)
    # The schema of a typed answer reaches the model another way, and shorter.
    context = pattern(I18N_DEFAULT.slice("formatted_task_instructions")).sub("", context, count=1)
    context = _KNOWLEDGE.sub("", context.replace(_filler("task_with_context")[1], "\n", 1))
    memories = memory.related(recalled["memory"], ask) if recalled else ""
    if expected == I18N_DEFAULT.slice("manager_request"):
        expected = ""
    expected = expected.strip() + (" In Markdown." if is_markdown else "")
    return ask.strip(), expected, paragraphs(memories, context.strip(), plan and f"Plan:\n{plan}")
