"""What the executor does. A checked plan leaves nothing to choose, so its calls cost no model time."""

from crews.bridge.outcomes import Failed
from crews.calling.request import Request
from crews.calling.result import Result, is_failure
from crews.models.chat import Call
from crews.stock_steps.planning import Plan
from crews.tools import tables


def follow(request: Request, results: list[str]) -> Call | str:
    """The plan's next call, and at the end the report."""
    plan = Plan.model_validate_json(request.context[request.context.index("{") : request.context.rindex("}") + 1])
    if call := next_call(plan, results):
        return call
    if all(map(is_failure, results)):
        raise Failed(report(results))
    return report(results)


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
