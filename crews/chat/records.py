"""What a conversation is made of, as plain data."""

from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from crews.calling.result import Failure, Result
from crews.errors import UsageError
from crews.models.chat import Call, Message

Kind = Literal["summary", "budget", "window", "whole"]
NOTED = "Noted: "
STOPPED = "This turn was stopped before its answer."
_LEAST_BUDGET = 128
_LONG_RESULT = 80  # characters


@dataclass(frozen=True)
class Memory:
    """How much of a conversation the model is shown."""

    kind: Kind = "summary"
    budget: int | None = None  # tokens of history, for "summary" and "budget"; None: a quarter of the model's window
    window: int = 4  # turns, for "window"
    recall: bool = True  # bring back the facts and older turns that a question is about

    def __post_init__(self) -> None:
        if self.kind not in get_args(Kind):
            raise UsageError(f"There is no memory {self.kind!r}. Choose one of: {', '.join(get_args(Kind))}.")
        if self.budget is not None and self.budget < _LEAST_BUDGET:
            raise UsageError(f"A budget of {self.budget} tokens holds too little. Give {_LEAST_BUDGET} or more.")
        if self.window < 1:
            raise UsageError(f"A window of {self.window} turns holds nothing. Give 1 or more.")


@dataclass(frozen=True)
class Exchange:
    """One turn: a question, and what came of it."""

    number: int  # from 1
    question: str
    time: float  # when it was asked, in seconds since 1970
    answer: str = STOPPED
    status: str = "stopped"  # or a RunResult's; a turn that is still running also reads as stopped
    recalled: tuple[Message, ...] = ()  # sent just before the question
    steps: tuple[Message, ...] = ()  # each call, followed by its result
    model: str = ""
    seconds: float = 0.0
    tokens: dict[str, int] = field(default_factory=dict)

    @property
    def calls(self) -> list[dict[str, Any]]:
        """As in a RunResult: tool, arguments, result."""
        return [
            {"tool": made.calls[0].name, "arguments": made.calls[0].arguments, "result": str(result.content)}
            for made, result in zip(self.steps[::2], self.steps[1::2], strict=True)
        ]

    @property
    def recalled_text(self) -> str:
        """The user's own words among what was brought back."""
        return " ".join(message.content for message in self.recalled if message.role == "user")

    @property
    def counts(self) -> bool:
        """A turn that came to nothing is kept from the model: a question that was too long would fail every other."""
        return self.status in ("answered", "needs_input") or bool(self.steps)

    @property
    def messages(self) -> tuple[Message, ...]:
        """The turn as the model is shown it. A long result that the answer quotes is not paid for twice."""
        rest = self.answer.removeprefix(NOTED)  # or the model would open every reply so
        for result in self.steps[1::2]:
            rest = rest.replace(result.content, "") if len(result.content) > _LONG_RESULT else rest
        return (Message("user", self.question), *self.steps, Message("assistant", rest.strip() or self.answer))


@dataclass(frozen=True)
class State:
    """A conversation's choices, and where its prompt starts."""

    crew: str = "assistant"
    memory: Memory = field(default_factory=Memory)
    start: int = 1  # the first turn that the model is shown
    summary: str = ""  # of the turns before that


@dataclass(frozen=True)
class Listed:
    name: str
    crew: str
    turns: int
    time: float  # of the last question
    opening: str  # the first question


@dataclass(frozen=True)
class Note:
    """Something to recall: a sentence in which the user stated a fact, or a whole turn."""

    turn: int
    text: str
    is_fact: bool
    vector: bytes = b""  # float32; empty if there was no embedder


def require_ready(crew: str) -> str:
    from crews.config.crew_files import ready_names  # late, so that a listing does not wait for pydantic

    if crew not in (known := ready_names()):
        raise UsageError(f"There is no ready crew {crew!r}. Choose one of: {', '.join(known)}.")
    return crew


def write_message(message: Message) -> dict[str, Any]:
    """A result keeps what its tool said about it: that it failed, its bare figure, that it is private."""
    content = message.content
    return {
        "role": message.role,
        "content": content,
        "calls": [vars(call) for call in message.calls],
        "call_id": message.call_id,
        "failure": isinstance(content, Failure),
        "result": vars(content) if isinstance(content, Result) else None,
    }


def read_message(stored: dict[str, Any]) -> Message:
    text, result = stored["content"], stored["result"]
    content = Failure(text) if stored["failure"] else text if result is None else Result(text, **result)
    return Message(stored["role"], content, tuple(Call(**call) for call in stored["calls"]), stored["call_id"])
