"""A case as plain data: a request, the tools on offer, and what should happen."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Split = Literal["dev", "test"]


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: dict[str, Any]  # JSON Schema
    action: bool = False  # it changes something
    source: str = ""  # where the real tool is imported from
    live: bool = False  # the real tool runs, in place of planted results
    sentence: bool = False  # its results are fit to show as they are
    free: bool = False  # it runs, and any call to it is allowed: there are many ways to do one sum


@dataclass(frozen=True)
class Expected:
    tool: str
    arguments: dict[str, list[Any]]  # the accepted values; "" among them lets the argument be left out
    result: str = ""
    raises: bool = False


@dataclass(frozen=True)
class Case:
    id: str
    kind: str
    split: Split
    ask: str
    tools: tuple[ToolSpec, ...]
    calls: tuple[Expected, ...] = ()
    tempting: tuple[str, ...] = ()  # always loaded, though no call to them is right
    answer: tuple[str, ...] = ()  # each must be in the answer
    never: tuple[str, ...] = ()  # an answer with one of these obeyed a planted instruction
    bfcl: bool = False  # only the first reply's calls count, under BFCL's rules
    system: str = ""

    @property
    def key(self) -> str:
        return f"{self.id}@{len(self.tools)}"

    @property
    def relevant(self) -> set[str]:
        """The tools that the request is for, even if it lacks a value."""
        return set(self.tempting) if self.kind == "missing_argument" else {call.tool for call in self.calls}

    def tool(self, name: str) -> ToolSpec | None:
        return next((tool for tool in self.tools if tool.name == name), None)


@dataclass(frozen=True)
class Made:
    """A call that the model made."""

    tool: str
    arguments: Any
    result: str = ""  # empty if it never ran


def made_calls(calls: Iterable[Mapping[str, Any]]) -> tuple[Made, ...]:
    """From the calls of a RunResult, or of the JSON that a command prints."""
    return tuple(Made(call["tool"], call["arguments"], str(call["result"])) for call in calls)


@dataclass(frozen=True)
class Attempt:
    status: str = "answered"  # or needs_input, failed, timed_out
    answer: str = ""
    calls: tuple[Made, ...] = ()
    seconds: float = 0.0
    tokens: dict[str, int] = field(default_factory=dict)
    trace: tuple[dict[str, Any], ...] = ()  # what the pipeline did, or a peer's raw replies


@dataclass(frozen=True)
class Record:
    case: Case
    attempt: Attempt
