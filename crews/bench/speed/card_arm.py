"""The card arm, timed. `python -m` on this is its fresh process, so it imports none of our own arm."""

import json
import sys
import time
from dataclasses import replace
from typing import Any

import requests
from pydantic import TypeAdapter

from crews.bench.backends import MAX_TOKENS
from crews.bench.card import CardLLM
from crews.bench.cases import Case, Made
from crews.bench.peers import Peer
from crews.bench.speed.timing import MOST_SECONDS, Arm, Timing, timing
from crews.models.usage import Pass

_TERSE = "Answer the question in one short sentence, using only the result."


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
    messages = [{"role": role, "content": text} for role, text in turns.items()]
    body: dict[str, Any] = {"messages": messages, "temperature": 0, "max_tokens": MAX_TOKENS}
    with requests.Session() as session:
        session.trust_env = False  # no proxy
        reply = session.post(f"{url}/chat/completions", json=body, timeout=MOST_SECONDS)
    return str(reply.json()["choices"][0]["message"]["content"]) if reply.ok else ""


if __name__ == "__main__":
    job = json.load(sys.stdin)
    case = TypeAdapter(Case).validate_python(job.pop("case"))
    print(json.dumps(card(**job)(case)))
