"""What one step is given, and what it gives back."""

from dataclasses import dataclass
from typing import Literal

from crews.models.chat import Call, Message, Schema, Tool
from crews.models.engine import GREEDY, Sampling

Status = Literal["answered", "needs_input", "failed"]


@dataclass(frozen=True)
class Request:
    messages: tuple[Message, ...]  # a tool message's content may be a Result or a Failure
    system: str = ""
    tools: tuple[Tool, ...] = ()
    expected: str = ""  # the form that the answer should take
    context: str = ""  # earlier tasks' output, memories, documents: a source of values, never of goals
    examples: tuple[Message, ...] = ()  # requests, each followed by its calls, its answer or both; never evidence
    choice: Literal["auto", "none", "required"] = "auto"  # "required" skips the decision whether to call
    only: str | None = None  # with "required": the one tool to call
    parallel: bool = True
    schema: Schema | None = None  # the answer is JSON of this shape
    sampling: Sampling = GREEDY  # for the answer; calls are always greedy


@dataclass(frozen=True)
class Step:
    """Calls to run, or else the text to show."""

    calls: tuple[Call, ...] = ()
    text: str = ""
    status: Status = "answered"
    cut: bool = False  # the text ran into a token limit
    partial: bool = False  # the results were wanted verbatim, and leave part of the request unanswered
