"""crewAI as it comes, on an OpenAI-style server: with native tool calls, or with its ReAct prompt."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, replace
from io import StringIO
from typing import Any

import json_repair
from crewai.agents.parser import AgentAction, OutputParserError, parse
from crewai.llms.providers.openai.completion import OpenAICompletion
from pydantic import PrivateAttr

from crews.bench.backends import Stage
from crews.bench.cases import Attempt, Case, Made, ToolSpec
from crews.errors import EngineError, UsageError


class StockLLM(OpenAICompletion):
    """The class that `crewai.LLM` gives for such a server, with a deadline and a note of its replies."""

    _case: Case = PrivateAttr()
    _deadline: float = PrivateAttr()
    _replies: list[dict[str, Any]] = PrivateAttr(default_factory=list)
    _proposed: list[Made] = PrivateAttr(default_factory=list)

    def call(self, messages: Any, tools: Any = None, *args: Any, **kwargs: Any) -> Any:
        reply = super().call(messages, tools, *args, **kwargs)
        self._replies.append({"event": "reply", "text": str(reply)})
        if isinstance(reply, list):
            self._proposed += [Made(c.function.name, read_arguments(c.function.arguments)) for c in reply]
        return reply

    def first_reply(self) -> str:
        """OpenAI's protocol allows no dots in a tool's name."""
        renamed = [replace(tool, name=tool.name.replace(".", "_")) for tool in self._case.tools]
        names = {new.name: old.name for new, old in zip(renamed, self._case.tools, strict=True)}
        tools = list(map(function_schema, renamed))
        system = [{"role": "system", "content": self._case.system}] if self._case.system else []
        reply = self.call([*system, {"role": "user", "content": self._case.ask}], tools)
        self._proposed = [replace(call, tool=names.get(call.tool, call.tool)) for call in self._proposed]
        return reply if isinstance(reply, str) else ""

    def _convert_tools_for_interference(self, tools: Any) -> Any:
        # crewAI makes every argument required, which BFCL's labels would punish.
        return tools if self._case.bfcl else super()._convert_tools_for_interference(tools)

    def _prepare_completion_params(self, messages: Any, tools: Any = None) -> dict[str, Any]:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return super()._prepare_completion_params(messages, tools) | {"timeout": left}


class ReactLLM(StockLLM):
    def supports_function_calling(self) -> bool:
        return False

    def call(self, messages: Any, tools: Any = None, *args: Any, **kwargs: Any) -> Any:
        reply = super().call(messages, tools, *args, **kwargs)
        with suppress(OutputParserError):
            if isinstance(action := parse(str(reply)), AgentAction):
                self._proposed.append(Made(action.tool, read_arguments(action.tool_input)))
        return reply

    def first_reply(self) -> str:
        raise UsageError("The react arm runs whole crews, so it cannot take BFCL cases. Use stock or card.")


@dataclass(frozen=True)
class Peer:
    kind: type[StockLLM]
    options: dict[str, Any]

    def attempt(self, case: Case, seconds: float) -> Attempt:
        llm = self.kind(**self.options, temperature=0, seed=0, max_retries=0)
        llm._case, llm._deadline = case, time.monotonic() + seconds
        stage, status = None if case.bfcl else Stage(case), "answered"
        try:
            with _quiet():
                answer = str(stage.crew(llm).kickoff({"request": case.ask})) if stage else llm.first_reply()
        except UsageError:
            raise
        except Exception as error:  # whatever ends a peer's task is that case's result
            status, answer = "timed_out" if time.monotonic() >= llm._deadline else "failed", str(error)
            if status == "failed" and isinstance(error, ConnectionError):
                raise EngineError(f"The server at {llm.base_url} stopped answering. Start it again.") from error
        used = llm.get_token_usage_summary()
        tokens = {
            "evaluated": used.prompt_tokens - used.cached_prompt_tokens,
            "reused": used.cached_prompt_tokens,
            "generated": used.completion_tokens,
        }
        calls = stage.calls(llm._proposed) if stage else tuple(llm._proposed)
        return Attempt(status, answer, calls, tokens=tokens, trace=tuple(llm._replies))


def function_schema(tool: ToolSpec) -> dict[str, Any]:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}


def read_arguments(arguments: Any) -> Any:
    return json_repair.loads(arguments or "{}") if isinstance(arguments, str) else arguments


@contextmanager
def _quiet() -> Iterator[None]:
    """crewAI prints and logs each failure, which the transcript holds anyway."""
    logging.disable(logging.ERROR)
    try:
        with redirect_stdout(StringIO()):
            yield
    finally:
        logging.disable(logging.NOTSET)
