"""LocalLLM: the pipeline, as a crewAI LLM."""

import asyncio
import logging
import os
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from crewai.events.types.llm_events import LLMCallType
from crewai.llms.base_llm import BaseLLM, llm_call_context
from pydantic import BaseModel, PrivateAttr, ValidationError

from crews.bridge import handover, ledger, responding
from crews.bridge.defaults import stand_in
from crews.bridge.job import Job
from crews.bridge.messages import read_prompt
from crews.bridge.outcomes import Ended, Failed, NeedsInput
from crews.bridge.planning import plan_for
from crews.bridge.schemas import real_schemas, schema_of
from crews.bridge.watched import watched
from crews.calling.request import Request, Step
from crews.calling.result import Failure
from crews.calling.schemas import refuse_if_bottomless
from crews.calling.wire import read_tools, write_call
from crews.config.settings import load_settings
from crews.errors import CrewsError, UsageError
from crews.models import stop
from crews.models.chat import Chat
from crews.models.engine import Engine, Sampling
from crews.models.loading import open_embedder, open_engine
from crews.models.usage import Usage, metered

_SETTINGS = ("base_url", "api_key", "fallback", "context_size", "threads", "stall_seconds")
_OPTIONS = ("temperature", "top_p", "seed", "max_tokens", "stop", "stream")
_REACT_STOP = "\nObservation:"  # crewAI sets it on every call, though we never speak ReAct


class LocalLLM(BaseLLM):
    """A local model for any crewAI agent. It is loaded at first use, once for the whole process."""

    llm_type: str = "local"  # unknown to crewAI, so a restored checkpoint fails rather than become OpenAI
    _open: Callable[[], Engine] = PrivateAttr()

    def __init__(self, model: str | os.PathLike[str] | None = None, *, engine: Engine | None = None, **options: Any):
        if "context_window_size" in options:
            options["context_size"] = options.pop("context_window_size")
        if unknown := options.keys() - {*_SETTINGS, *_OPTIONS}:
            raise UsageError(
                f"LocalLLM has no option {unknown.pop()!r}. It has: model, {', '.join(_SETTINGS + _OPTIONS)}."
            )
        chosen = None if model is None else os.fspath(model)
        settings = load_settings(model=chosen, **{name: options.pop(name, None) for name in _SETTINGS})
        # crewAI would hand any provider that it knows to that provider's own client.
        super().__init__(model=engine.name if engine else settings.model or "auto", provider="local", **options)
        self._open = (lambda: engine) if engine else cache(lambda: open_engine(settings))
        stand_in(self)
        stop.watch_ctrl_c()

    @property
    def engine(self) -> Engine:
        return self._open()

    def call(
        self,
        messages: Any,
        tools: list[Any] | None = None,
        callbacks: list[Any] | None = None,
        available_functions: dict[str, Any] | None = None,
        from_task: Any = None,
        from_agent: Any = None,
        response_model: type[BaseModel] | None = None,
    ) -> Any:
        origin = {"from_task": from_task, "from_agent": from_agent}
        refuse_if_bottomless(tools or [], "a tool")
        with llm_call_context(), stop.stoppable():
            try:
                messages = self._format_messages(messages)
                self._emit_call_started_event(messages, tools, callbacks, available_functions, **origin)
                self._invoke_before_llm_call_hooks(messages, from_agent)
                request = self._request(messages, tools or [], response_model, from_task, from_agent)
                with metered() as usage:
                    outcome = responding.without_model(request, response_model)
                    outcome = outcome or self._step(request, response_model, origin)
                self._track_token_usage_internal(_counts(usage))
                reply = self._reply(outcome, response_model, available_functions, origin)
            except CrewsError as error:
                self._emit_call_failed_event(str(error), **origin)
                handover.report((ledger.Question if isinstance(error, NeedsInput) else Failure)(error))
                if isinstance(error, Ended) or from_agent is None:
                    raise
                raise Failed(str(error)) from error
            reply = self._invoke_after_llm_call_hooks(messages, reply, from_agent)
            kind = LLMCallType.TOOL_CALL if outcome.calls else LLMCallType.LLM_CALL
            self._emit_call_completed_event(reply, kind, messages=messages, usage=_counts(usage), **origin)
            return reply

    async def acall(self, *args: Any, **kwargs: Any) -> Any:
        return await asyncio.to_thread(self.call, *args, **kwargs)

    def _request(self, messages: list[Any], tools: list[Any], model: Any, task: Any, agent: Any) -> Request:
        whole = handover.whole_task(task)
        request = read_prompt(messages, getattr(task, "description", ""), plan_for(agent, whole))
        if task and (book := ledger.current.get()):
            request = replace(request, messages=(*book.history, *request.messages))
        if whole is not task:
            request = replace(request, expected=whole.expected_output + " In Markdown." * bool(whole.markdown))
        # A typed task's answer is written in its type at once, after the tools have run.
        if task and (tools or whole is not task):
            model = model or whole.response_model or whole.output_pydantic or whole.output_json
        stops = tuple(word for word in self.stop_sequences if word != _REACT_STOP)
        most = int(self.max_tokens) if self.max_tokens else None
        return replace(
            request,
            tools=read_tools(real_schemas(tools, agent, task)),
            schema=schema_of(model) if model else None,
            sampling=Sampling(most, self.temperature or 0.0, self.top_p or 1.0, self.seed, stops),
        )

    def _step(self, request: Request, model: type[BaseModel] | None, origin: dict[str, Any]) -> Step:
        book, task = ledger.current.get(), origin["from_task"]
        # What a guardrail may yet reject is not shown.
        is_shown = book and task and task is book.last_task and not (task.guardrail or task.guardrails)
        on_text = book.on_text if book and is_shown else None
        shown: list[str] = []

        def send(piece: str) -> None:
            shown.append(piece)
            if streams:
                self._emit_stream_chunk_event(piece, call_type=LLMCallType.LLM_CALL, **origin)
            if on_text:
                on_text(piece)

        ledger.watch_tools()
        engine, streams = self.engine, self._effective_stream()
        self.model = engine.name
        ledger.note_task(task, origin["from_agent"])
        with watched(engine) as in_sight:
            job = Job(in_sight, open_embedder(), task, origin["from_agent"])
            if outcome := responding.chore(job, request, model):
                return outcome
            outcome = responding.respond(job, request, send if streams or on_text else None)
        if rest := outcome.text.removeprefix("".join(shown)):  # a coworker's answer, or a source
            send(rest)
        self.model = engine.name  # a fallback may have taken over
        ledger.note_step(engine.name, outcome.calls)
        for index, call in enumerate(outcome.calls if streams else ()):
            chunk: dict[str, Any] = write_call(call) | {"index": index}
            self._emit_stream_chunk_event(
                chunk["function"]["arguments"], tool_call=chunk, call_type=LLMCallType.TOOL_CALL, **origin
            )
        if outcome.cut:
            logging.getLogger("crews").warning(
                "The answer was cut short. Unless it was repeating itself, raise max_tokens or context_size."
            )
        return outcome

    def _reply(
        self,
        outcome: Step,
        model: type[BaseModel] | None,
        functions: dict[str, Any] | None,
        origin: dict[str, Any],
    ) -> Any:
        if outcome.calls and functions:
            results = [self._handle_tool_execution(c.name, c.arguments, functions, **origin) for c in outcome.calls]
            if None in results:
                raise Failed(f"The tool {outcome.calls[results.index(None)].name} failed.")
            return "\n".join(map(str, results))
        if outcome.calls:
            return [write_call(call) for call in outcome.calls]
        if outcome.status != "answered" and (origin["from_task"] or model):
            raise (NeedsInput if outcome.status == "needs_input" else Failed)(outcome.text)
        if task := origin["from_task"]:
            ledger.remember(task.description, outcome.text, (ledger.Partial if outcome.partial else str)(outcome.text))
        try:
            return model.model_validate_json(outcome.text) if model else outcome.text
        except ValidationError as error:
            problem = error.errors()[0]
            raise Failed(f"The answer does not fit {error.title} at {problem['loc']}: {problem['msg']}.") from error

    def supports_function_calling(self) -> bool:
        return True

    def get_context_window_size(self) -> int:
        """The engine's own window. The pipeline keeps room for the answer by itself."""
        try:
            with stop.stoppable():
                return self.engine.context_size
        except CrewsError as error:
            raise Failed(str(error)) from error

    def get_input_tokens_count(self, messages: Any, tools: Any = None, response_model: Any = None) -> int:
        request = read_prompt(self._format_messages(messages))
        return self.engine.count(Chat(request.system + request.context, request.messages, read_tools(tools or ())))

    # The pipeline cuts what does not fit. crewAI would instead summarise the task away, or add a tool that
    # changes the cached prefix.
    def is_tool_result_overflowing_threshold(self, tool_result: str) -> tuple[bool, int]:
        return False, 0

    def is_context_window_overflowing_threshold(self, *args: Any, **kwargs: Any) -> bool:
        return False


def use_local_defaults(llm: LocalLLM | None = None) -> LocalLLM:
    """From here on, what crewAI would send to OpenAI for want of a setting goes to `llm` and the local embedder."""
    llm = llm or LocalLLM()
    stand_in(llm, is_chosen=True)
    return llm


def _counts(usage: Usage) -> dict[str, int]:
    prompt = usage.evaluated + usage.reused
    return {
        "prompt_tokens": prompt,
        "completion_tokens": usage.generated,
        "cached_tokens": usage.reused,
        "total_tokens": prompt + usage.generated,
    }
