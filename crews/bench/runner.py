"""Attempt cases one by one, within the time that there is."""

import logging
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from crews.bench.arms import Arm
from crews.bench.cases import Case, Record
from crews.bench.runs import Run
from crews.bench.scoring import judge
from crews.errors import UsageError


def attempts(arm: Arm, cases: Sequence[Case], case_seconds: float, seconds: float = math.inf) -> Iterator[Record]:
    deadline = time.monotonic() + seconds
    for number, case in enumerate(cases, 1):
        started = time.monotonic()
        allowed = min(case_seconds, deadline - started)
        if allowed <= 0:
            return
        attempt = arm.attempt(case, allowed)
        if attempt.status == "timed_out" and allowed < case_seconds:
            return  # the run's time is up, which is no fault of the model
        record = Record(case, replace(attempt, seconds=round(time.monotonic() - started, 2)))
        # Which test cases fail stays out of sight, so that watching a run cannot tune on them.
        outcome = "held out" if case.split == "test" else ", ".join(dict(judge(record).faults)) or "ok"
        message = f"{number}/{len(cases)} {case.key} {record.attempt.seconds:.1f} s {outcome}"
        logging.getLogger("crews").info("%s", message)
        yield record


def still_to_run(run: Run, cases: Sequence[Case]) -> list[Case]:
    done = {record.case.key: record.case for record in run.records}
    if changed := [case.id for case in cases if done.get(case.key, case) != case]:
        raise UsageError(f"{run.path} holds another case named {changed[0]}. Give --out a new file.")
    return [case for case in cases if case.key not in done]
