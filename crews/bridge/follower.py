"""The mind of an agent whose calls are already decided. crewAI runs them as for any agent, hooks and all."""

from collections.abc import Callable
from typing import Any

from crewai import BaseLLM

from crews.bridge import ledger
from crews.bridge.messages import read_prompt
from crews.calling.request import Request
from crews.calling.wire import write_call
from crews.models.chat import Call


class Follower(BaseLLM):
    llm_type: str = "plan"
    follow: Callable[[Request, list[str]], Call | str]  # given the results so far: the next call, or the answer

    def call(self, messages: Any, *args: Any, from_task: Any = None, from_agent: Any = None, **kwargs: Any) -> Any:
        ledger.watch_tools()
        ledger.note_task(from_task, from_agent)
        request = read_prompt(self._format_messages(messages), from_task.description)
        step = self.follow(request, [message.content for message in request.messages if message.role == "tool"])
        if isinstance(step, str):
            return step
        book = ledger.current.get()
        ledger.note_step(book.models[-1] if book and book.models else self.model, (step,))
        return [write_call(step)]

    async def acall(self, *args: Any, **kwargs: Any) -> Any:
        return self.call(*args, **kwargs)

    def supports_function_calling(self) -> bool:
        return True

    # It reads no prompt, so nothing can overflow, and crewAI must never summarise for it.
    def get_input_tokens_count(self, *args: Any, **kwargs: Any) -> int:
        return 0

    def get_context_window_size(self) -> int:
        return 1_000_000
