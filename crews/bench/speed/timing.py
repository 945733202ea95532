"""One question, timed from building the crew to its answer. `python -m` on this is the card arm's fresh process."""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import astuple, replace
from importlib import import_module
from typing import Any

import requests

from crews.bench.arms import MAX_TOKENS
from crews.bench.backends import Stage
from crews.bench.card import CardLLM
from crews.bench.cases import Attempt, Case, Expected, Made, Record, ToolSpec
from crews.bench.peers import Peer
from crews.bench.scoring import judge
from crews.bench.speed.questions import OWN
from crews.bridge.llm import LocalLLM
from crews.bridge.running import run
from crews.models.usage import Pass, timed

Timing = dict[str, Any]  # case, seconds, right, answer, and the passes through the model where they are known
Arm = Callable[[Case], Timing]
MOST_SECONDS = 600
_TERSE = "Answer the question in one short sentence, using only the result."


def timing(case: Case, seconds: float, attempt: Attempt, passes: list[Pass]) -> Timing:
    verdict = judge(Record(case, attempt))
    outcome = {"right": verdict.success, "faults": verdict.faults, "answer": attempt.answer, "tokens": attempt.tokens}
    return {"case": case.id, "seconds": round(seconds, 4), **outcome, "passes": list(map(astuple, passes))}


def attempt_of(result: Any) -> Attempt:
    """From a RunResult, or the JSON that a command prints."""
    calls = tuple(Made(call["tool"], call["arguments"], str(call["result"])) for call in result["calls"])
    return Attempt(result["status"], result["answer"], calls, tokens=result["tokens"])


def ours(llm: LocalLLM, crew: str) -> Arm:
    def ask(case: Case) -> Timing:
        started = time.perf_counter()
        with timed() as passes:
            if crew == OWN:
                result = run(Stage(case).crew(llm), {"request": case.ask})
            else:
                result = run(import_module(f"crews.{crew}").build(llm), {"question": case.ask})
        return timing(case, time.perf_counter() - started, attempt_of(result), passes)

    return ask


class _CallThenAnswer(CardLLM):
    """The card arm at its quickest for one tool: it does not ask the model whether to call again."""

    as_answer: bool = False

    def call(self, messages: Any, tools: Any = None, *args: Any, **kwargs: Any) -> Any:
        for tool in kwargs["from_agent"].agent_executor.original_tools if self.as_answer else ():
            tool.result_as_answer = True
        return super().call(messages, tools, *args, **kwargs)

    def _propose(self, history: list[dict[str, str]]) -> tuple[str, list[Made]]:
        return ("", []) if history else super()._propose(history)

    def _ask(self, system: str, turns: list[dict[str, str]]) -> str:
        before = self.get_token_usage_summary()
        reply = super()._ask(system, turns)
        after = self.get_token_usage_summary()
        read, reused, written = (
            getattr(after, name) - getattr(before, name)
            for name in ("prompt_tokens", "cached_prompt_tokens", "completion_tokens")
        )
        # The server reads the prompt's new part in a batch, and then takes a pass for each token but the first.
        self._replies.append(
            {"passes": [Pass(reused, read - reused), *(Pass(read + n, 1) for n in range(written - 1))]}
        )
        return reply


def card(url: str, model: str, prompt: str, as_answer: bool = False) -> Arm:
    options = {"model": model, "base_url": url, "api_key": "none", "max_tokens": MAX_TOKENS}
    peer = Peer(_CallThenAnswer, options | {"prompt": prompt, "as_answer": as_answer})

    def ask(case: Case) -> Timing:
        started = time.perf_counter()
        attempt = peer.attempt(case, MOST_SECONDS)
        passes = [each for event in attempt.trace for each in event.get("passes", ())]
        row = timing(case, time.perf_counter() - started, attempt, passes)
        if as_answer:
            written = replace(attempt, answer=_terse_answer(url, case.ask, attempt.answer))
            row["terse"] = timing(case, time.perf_counter() - started, written, [])
        return row

    return ask


def _terse_answer(url: str, question: str, result: str) -> str:
    """The card arm's own prompt for the answer leads a small model to repeat the results, which flatters us."""
    turns = {"system": _TERSE, "user": f"Result: {result}\n\nQuestion: {question}"}
    body: dict[str, Any] = {
        "messages": [{"role": role, "content": text} for role, text in turns.items()],
        "temperature": 0,
    }
    with requests.Session() as session:
        session.trust_env = False  # no proxy
        reply = session.post(f"{url}/chat/completions", json=body | {"max_tokens": MAX_TOKENS}, timeout=MOST_SECONDS)
    return str(reply.json()["choices"][0]["message"]["content"]) if reply.ok else ""


if __name__ == "__main__":
    job = json.load(sys.stdin)
    fields = job.pop("case")
    fields["tools"] = tuple(ToolSpec(**tool) for tool in fields["tools"])
    fields["calls"] = tuple(Expected(**call) for call in fields["calls"])
    print(json.dumps(card(**job)(Case(**fields))))
