"""One question, timed from building the crew to its answer."""

from collections.abc import Callable
from dataclasses import astuple
from typing import Any

from crews.bench.cases import Attempt, Case, Record, made_calls
from crews.bench.scoring import judge
from crews.models.usage import Pass

Timing = dict[str, Any]  # case, seconds, right, answer, and the passes through the model where they are known
Arm = Callable[[Case], Timing]
MOST_SECONDS = 600


def timing(case: Case, seconds: float, attempt: Attempt, passes: list[Pass]) -> Timing:
    verdict = judge(Record(case, attempt))
    outcome = {"right": verdict.success, "faults": verdict.faults, "answer": attempt.answer, "tokens": attempt.tokens}
    return {"case": case.id, "seconds": round(seconds, 4), **outcome, "passes": list(map(astuple, passes))}


def attempt_of(result: Any) -> Attempt:
    """From a RunResult, or the JSON that a command prints."""
    return Attempt(result["status"], result["answer"], made_calls(result["calls"]), tokens=result["tokens"])
