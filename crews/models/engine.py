"""The boundary between the pipeline and whatever runs the model."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Protocol

from crews.models.chat import Call, Chat, Schema


@dataclass(frozen=True)
class Json:
    """The reply is one JSON value."""

    schema: Schema


@dataclass(frozen=True)
class Calls:
    """The reply is one or more tool calls; `schema` describes one `{"name": ..., "arguments": ...}`."""

    schema: Schema
    most: int
    after: tuple[Call, ...] = ()  # the reply opens with these, and has at least one more; an engine may ignore it

    @property
    def likeliest(self) -> str:
        """The first tool's name. Callers list the closest tool first."""
        name = self.schema.get("anyOf", [self.schema])[0].get("properties", {}).get("name", {})
        return str(name.get("enum", [""])[0])


@dataclass(frozen=True)
class Sampling:
    max_tokens: int | None = None  # None: until the context is full
    temperature: float = 0.0
    top_p: float = 1.0
    seed: int | None = None
    stop: tuple[str, ...] = ()


GREEDY = Sampling()


@dataclass(frozen=True)
class Reply:
    text: str
    cut: bool = False  # it ran into max_tokens or the end of the context


class Engine(Hashable, Protocol):
    """Safe under concurrent calls. It reports tokens to `usage.record` and calls `stop.check` as it works.

    An engine does what it can. It returns None for a probability that it cannot see, and it may fail to hold
    the model to a shape, so the pipeline validates every reply.
    """

    @property
    def name(self) -> str:
        """The model, as results name it."""

    @property
    def context_size(self) -> int: ...

    def count(self, chat: Chat) -> int:
        """The prompt's length in tokens; an estimate errs on the high side."""

    def call_logprob(self, chat: Chat) -> float | None:
        """The log-probability that the model, left alone, would open its reply with a tool call."""

    def generate(
        self,
        chat: Chat,
        shape: Json | Calls | None = None,
        sampling: Sampling = GREEDY,
        on_text: Callable[[str], None] | None = None,
    ) -> Reply:
        """Calls come back as text, in any markers. An exception from `on_text` ends the work and passes up."""
