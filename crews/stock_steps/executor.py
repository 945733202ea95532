"""The executor's mind. A checked plan leaves nothing to choose, so its calls cost no model time."""

from typing import Any

from crewai import BaseLLM

from crews.bridge import ledger
from crews.bridge.messages import read_prompt
from crews.bridge.outcomes import Failed
from crews.calling.result import Result, is_failure
from crews.calling.wire import write_call
from crews.models.chat import Call
from crews.stock_steps.planning import Plan
from crews.tools import tables


class PlanFollower(BaseLLM):
    """Hands crewAI the plan's next call, and at the end the report. crewAI runs the tools as for any agent."""

    llm_type: str = "plan"

    def call(self, messages: Any, *args: Any, from_task: Any = None, from_agent: Any = None, **kwargs: Any) -> Any:
        ledger.watch_tools()
        ledger.note_task(from_task, from_agent)
        request = read_prompt(self._format_messages(messages), from_task.description)
        plan = Plan.model_validate_json(request.context[request.context.index("{") : request.context.rindex("}") + 1])
        results = [message.content for message in request.messages if message.role == "tool"]
        if call := next_call(plan, results):
            book = ledger.current.get()
            ledger.note_step(book.models[-1] if book and book.models else self.model, (call,))
            return [write_call(call)]
        if all(map(is_failure, results)):
            raise Failed(report(results))
        return report(results)

    async def acall(self, *args: Any, **kwargs: Any) -> Any:
        return self.call(*args, **kwargs)

    def supports_function_calling(self) -> bool:
        return True

    # It reads no prompt, so nothing can overflow, and crewAI must never summarise for it.
    def get_input_tokens_count(self, *args: Any, **kwargs: Any) -> int:
        return 0

    def get_context_window_size(self) -> int:
        return 1_000_000


def next_call(plan: Plan, results: list[str]) -> Call | None:
    """One call at a time, which Yahoo's rate limit prefers. A failed step costs only the chart that needed it."""
    call_id, done = f"step{len(results):05}", iter(results)
    for stock in plan.stocks:
        if (prices := next(done, None)) is None:
            return Call("stock_history", {"symbol": stock, "period": plan.period}, call_id)
        table = None if is_failure(prices) else tables.NAME.search(prices)
        if plan.chart and table and next(done, None) is None:
            return Call("line_chart", {"table": table[0]}, call_id)
    return None


def report(results: list[str]) -> str:
    """The tools' own sentences, so no figure is retyped. A table's name is of no use to the reader."""
    lines = [result.rpartition(" The prices are in ")[0] or str(result) for result in results]
    sources = dict.fromkeys(result.source for result in results if isinstance(result, Result) and result.source)
    return "\n".join([*lines, *sources])
