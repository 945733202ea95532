"""What every server's engine does, whatever its wire format."""

import logging
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any

import pydantic

from crews.errors import TooLong
from crews.models import usage
from crews.models.chat import Chat, Schema
from crews.models.engine import GREEDY, Calls, Json, Reply, Sampling
from crews.models.formats.base import Format, Prompt, defuse, defused
from crews.models.formats.plain import plain_turns
from crews.models.servers.connection import Connection, broken_off
from crews.models.servers.estimate import least_tokens, most_tokens
from crews.models.servers.failures import Refused, understood
from crews.models.servers.schemas import call_list, portable

# What some model would read as a control token. A chat server does not say which ones its model has.
_CONTROL = re.compile(
    r"<[|｜][^<>\s]{1,40}>|\[/?(?:INST|TOOL_[A-Z]+|AVAILABLE_TOOLS|SYSTEM_PROMPT|ARGS)\]|\[END_TOOL_[A-Z]+\]"
    r"|</?(?:s|bos|eos|think|tools|tool_call|tool_response|start_of_turn|end_of_turn)>|<</?SYS>>"
)
_TEMPLATE_TOKENS, _TURN_TOKENS = 32, 6  # what a server's template adds, such as its own system text
_ONE_TOKEN = Sampling(max_tokens=1)
CANDIDATES = 20  # the most first tokens that Ollama and OpenAI list


@dataclass(frozen=True)
class Ask:
    chat: Chat
    sampling: Sampling
    schema: Schema | None = None
    begun: Prompt = field(default_factory=list)  # the start of the reply; only where we write the prompt
    odds: bool = False  # the likeliest first tokens are wanted

    def options(self) -> dict[str, Any]:
        """The sampling fields that all servers name alike."""
        seed = {} if self.sampling.seed is None else {"seed": abs(self.sampling.seed)}
        return {"temperature": self.sampling.temperature, "top_p": self.sampling.top_p, **seed}


@pydantic.dataclasses.dataclass(frozen=True)
class Piece:
    """One event of a reply. Its types are checked, as a server fills it."""

    text: str = ""
    odds: dict[str, float] = field(default_factory=dict)  # log-probabilities, by the token's text or id
    finish: str = ""  # "length", or any other reason
    prompt_tokens: pydantic.NonNegativeInt = 0
    reused: int = 0
    generated: pydantic.NonNegativeInt = 0  # in the whole reply


class Remote(ABC):
    format: Format | None = None  # set where we write the prompt; else the server's template does
    system_role = False  # templates refuse it or drop it unseen, so it is used only where it is known to work

    def __init__(self, connection: Connection, name: str, context_size: int) -> None:
        self.connection, self.name, self.context_size = connection, name, context_size
        if not (isinstance(context_size, int) and context_size > 0):
            raise ValueError("no model has such a window")
        self._gives_odds: bool | None = None  # the first attempt tells

    @abstractmethod
    def _stream(self, ask: Ask) -> Generator[Piece]: ...

    def count(self, chat: Chat) -> int:
        turns = self._turns(chat)
        text = "".join(self.format.render(chat)) if self.format else "\n".join(turn["content"] for turn in turns)
        return self._length(text) + (0 if self.format else _TEMPLATE_TOKENS + _TURN_TOKENS * len(turns))

    def call_logprob(self, chat: Chat) -> float | None:
        if self._gives_odds is False:
            return None
        try:
            odds = self._run(Ask(chat, _ONE_TOKEN, odds=True)).odds
        except Refused:
            odds = {}
        self._gives_odds = self._gives_odds or bool(odds)
        # A first token that is blank, or opens a thought, says nothing of the reply.
        if max(odds, key=odds.__getitem__, default="").strip() in ("", "<think>"):
            return None
        # Servers list only the likeliest tokens, so the last of them stands in for any that is missing.
        return odds.get(self._first_token((self.format or Format).opening[0], odds), min(odds.values()))

    def generate(
        self,
        chat: Chat,
        shape: Json | Calls | None = None,
        sampling: Sampling = GREEDY,
        on_text: Callable[[str], None] | None = None,
    ) -> Reply:
        ask = Ask(chat, sampling, portable(shape.schema) if shape else None)
        if isinstance(shape, Calls):
            if self.format and not self.format.opening[-1].endswith("["):
                return self._call_by_call(self.format, ask, shape.most, on_text)
            # We open the call in the model's own marker, and the schema holds the list that follows.
            *markers, last = self.format.opening if self.format else ("",)
            opening = [*markers, last.rstrip(" [")]
            ask = Ask(chat, sampling, portable(call_list(shape)), opening)
        whole = self._run(ask, on_text)
        return Reply(whole.text, whole.finish == "length")

    def _call_by_call(self, form: Format, ask: Ask, most: int, on_text: Callable[[str], None] | None) -> Reply:
        """For a format that wraps each call in markers, which one schema cannot express."""
        written, room = list(form.opening), ask.sampling.max_tokens or self.context_size
        for number in range(1, most + 1):
            call = self._run(replace(ask, sampling=replace(ask.sampling, max_tokens=room), begun=written), on_text)
            room -= call.generated
            written += [call.text.strip(), *form.closing]
            if number == most or room <= 0 or call.finish == "length":
                break
            gap = form.between[len(form.closing) :]
            if self._run(Ask(ask.chat, _ONE_TOKEN, begun=written)).text != gap[0]:
                break
            written += gap
        return Reply("".join(written), call.finish == "length")

    def _run(self, ask: Ask, on_text: Callable[[str], None] | None = None) -> Piece:
        """Send one request, and return its whole reply as one piece."""
        whole, texts = Piece(), 0
        try:
            with closing(self._checked(ask)) as pieces:
                for events, piece in enumerate(pieces, 1):
                    whole = _merged(whole, piece)
                    texts += bool(piece.text)
                    if on_text and piece.text:
                        on_text(piece.text)
                    if events > self.context_size:  # a server that slides its window would never end
                        whole = replace(whole, finish="length")
                        break
            if not whole.text and not whole.prompt_tokens and self.count(ask.chat) >= self.context_size:
                raise self._too_long(self.count(ask.chat))  # some servers just fall silent
            if not whole.finish:
                raise broken_off(self.connection.address)
            self._notice_cut(ask.chat, whole.prompt_tokens)
        finally:
            # A reply that was ended early, or a server that keeps no count, leaves us with our own.
            whole = replace(whole, generated=whole.generated or texts)
            read = whole.prompt_tokens or (self.count(ask.chat) if whole.text or whole.finish else 0)
            reused = min(max(whole.reused, 0), read)
            usage.record(read - reused, reused, whole.generated)
        return whole

    def _checked(self, ask: Ask) -> Generator[Piece]:
        with understood(self.connection.address):
            yield from self._stream(ask)

    def _notice_cut(self, chat: Chat, reported: int) -> None:
        least = sum(least_tokens(turn["content"]) for turn in self._turns(chat))
        if 0 < reported < least:
            logging.getLogger("crews").warning(
                "%s read only %d tokens of a prompt of at least %d, so it cut the prompt and the reply "
                "may be wrong. Load the model with a larger window, or set context_size to the one it has.",
                *(self.connection.address, reported, least),
            )

    def _too_long(self, tokens: int) -> TooLong:
        return TooLong(
            f"The prompt has about {tokens} tokens, and the window of {self.connection.address} holds "
            f"{self.context_size}. Shorten it, or load the model with a larger context window."
        )

    def _turns(self, chat: Chat) -> list[dict[str, str]]:
        return plain_turns(defused(chat, self._defuse), self.system_role)

    def _defuse(self, text: str) -> str:
        return defuse(_CONTROL, text)

    def _length(self, text: str) -> int:
        return most_tokens(text)

    def _first_token(self, word: str, listed: dict[str, float]) -> str:
        starts = [token for token in listed if token.strip() and word.startswith(token.lstrip(" "))]
        return max(starts, key=listed.__getitem__, default=word)


def _merged(whole: Piece, piece: Piece) -> Piece:
    return Piece(
        whole.text + piece.text,
        whole.odds or piece.odds,
        piece.finish or whole.finish,
        piece.prompt_tokens or whole.prompt_tokens,
        piece.reused or whole.reused,
        piece.generated or whole.generated,
    )


def first_odds(tokens: list[dict[str, Any]] | None, key: str = "token") -> dict[str, float]:
    """The candidates for a reply's first token, from the form that all these servers share."""
    listed = tokens[0].get("top_logprobs") or [] if tokens else []
    pairs = [(entry["logprob"], str(entry[key])) for entry in listed]
    return {
        token: odds for odds, token in sorted(p for p in pairs if isinstance(p[0], int | float) and math.isfinite(p[0]))
    }
