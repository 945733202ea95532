"""Token counts that show whether an unchanged prefix is ever computed again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import cycle, islice
from typing import Any

from crews import assistant
from crews.bench.speed.rig import Figures, Rig
from crews.bridge.llm import LocalLLM
from crews.bridge.running import run
from crews.models import store
from crews.models.chat import Call, Chat, Message
from crews.models.embedded import Embedded
from crews.models.embedded.sequences import shared_length
from crews.models.usage import timed
from crews.progress import progress

_AGENT_TURNS, _TURNS = 6, 10
_TALK = {0: "Hello! My name is Noor.", 4: "What is the capital of Chile?", 9: "Thanks. What is my name?"}


class Audited:
    """An engine that compares the passes made for each prompt with what earlier prompts had in common with it."""

    def __init__(self, engine: Embedded) -> None:
        engine.forget()
        self._engine, self.name, self.context_size = engine, engine.name, engine.context_size
        self._earlier: list[list[int]] = []
        self.chats: list[list[Chat]] = []
        self.turns: list[dict[str, int]] = []

    def next_turn(self) -> None:
        self.chats.append([])
        self.turns.append({"longest": 0, "evaluated": 0, "again": 0})

    def count(self, chat: Chat) -> int:
        return self._engine.count(chat)

    def call_logprob(self, chat: Chat) -> float:
        with self._reading(chat):
            return self._engine.call_logprob(chat)

    def generate(self, chat: Chat, *args: Any, **kwargs: Any) -> Any:
        with self._reading(chat):
            return self._engine.generate(chat, *args, **kwargs)

    @contextmanager
    def _reading(self, chat: Chat) -> Iterator[None]:
        prompt, turn = self._engine.tokens(chat), self.turns[-1]
        # The last token is left out: its logits are not kept, so a repeated prompt needs a pass for it.
        known = max((shared_length(prompt[:-1], other) for other in self._earlier), default=0)
        self._earlier.append(prompt)
        self.chats[-1].append(chat)
        turn["longest"] = max(turn["longest"], len(prompt))
        with timed() as passes:
            try:
                yield
            finally:
                for name, end in (("evaluated", len(prompt)), ("again", known)):
                    turn[name] += sum(max(0, min(each.tokens, end - each.after)) for each in passes)


def prefixes(rig: Rig) -> Figures:
    mistral = rig.tiny_mistral and rig.load(store.fetch(str(rig.tiny_mistral), rig.settings.context_size))
    figures: Figures = {}
    scenes: dict[str, Callable[[Rig, Audited], None]] = {"two agents": _two_agents, "conversation": _conversation}
    for name, play in scenes.items():
        with progress(f"Counting tokens: {name}"):
            play(rig, real := Audited(rig.engine))
            figures[name] = {rig.file.name: real.turns}
            if mistral:
                figures[name]["Mistral's format"] = _read_again(real.chats, Audited(mistral))
    return figures


def _questions(rig: Rig) -> Iterator[tuple[str, str]]:
    """Weather and sums by turns."""
    groups = [rig.groups[crew] for crew in ("weather", "summator")]
    for cases in zip(*(cycle([*group.cases, *group.warm_ups]) for group in groups), strict=True):
        yield from ((group.crew, case.ask) for group, case in zip(groups, cases, strict=True))


def _two_agents(rig: Rig, engine: Audited) -> None:
    for crew, question in islice(_questions(rig), _AGENT_TURNS):
        engine.next_turn()
        run(import_module(f"crews.{crew}").build(LocalLLM(engine=engine)), {"question": question})


def _conversation(rig: Rig, engine: Audited) -> None:
    history: list[Message] = []
    questions = _questions(rig)
    for number in range(_TURNS):
        engine.next_turn()
        question = _TALK.get(number) or next(questions)[1]
        crew = assistant.build(LocalLLM(engine=engine))
        result = run(crew, {"question": question}, history=history)
        history.append(Message("user", question))
        for index, made in enumerate(result.calls):
            call = Call(made["tool"], made["arguments"], f"{number}-{index}")
            history += [Message("assistant", calls=(call,)), Message("tool", made["result"], call_id=call.id)]
        history.append(Message("assistant", result.answer))


def _read_again(turns: list[list[Chat]], engine: Audited) -> list[dict[str, int]]:
    """Random weights write nonsense, so they get the real model's prompts, in their own format."""
    for chats in turns:
        engine.next_turn()
        for chat in chats:
            engine.call_logprob(chat)
    return engine.turns
