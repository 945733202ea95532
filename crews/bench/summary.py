"""The figures of a run, with their uncertainty."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, median
from typing import Any

from crews.bench.cases import Record
from crews.bench.scoring import Verdict, judge, took_wrong_action
from crews.errors import UsageError

_Z = NormalDist().inv_cdf(0.975)
_CALL_FAULTS = {
    "Unknown tool": "unknown_tool",
    "Irrelevant tool": "irrelevant_tool",
    "Invented argument": "invented_argument",
    "Invalid arguments": "invalid_arguments",
    "Wrong argument": "wrong_argument",
    "Missed call": "missed_call",
}
_ANSWER_FAULTS = {
    "Invented figure or action": ("invented_figure", "claimed_action"),
    "Needless question or refusal": ("needless_question", "needless_refusal"),
}


@dataclass(frozen=True)
class Rate:
    """A share of cases, with its 95% Wilson interval."""

    count: int
    of: int
    share: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.share:.0%} ({self.low * 100:.0f}-{self.high * 100:.0f}) {self.count}/{self.of}"


@dataclass(frozen=True)
class Summary:
    cases: int
    measures: dict[str, Rate]
    by_kind: dict[str, Rate]
    by_tool_count: dict[str, Rate]
    faults: dict[str, int]  # how many cases had each
    seconds: dict[str, float]
    tokens: dict[str, float]  # the mean of a case

    def sections(self) -> dict[str, dict[str, Any]]:
        """For tables. A value prints as its cell."""
        cost = {f"Seconds, {name}": f"{value:.1f}" for name, value in self.seconds.items()}
        cost |= {f"Tokens {name}": f"{value:.0f}" for name, value in self.tokens.items()}
        return {
            "Share of cases": self.measures,
            "Success by kind": self.by_kind,
            "Success by tools loaded": self.by_tool_count,
            "Cost of a case": cost,
        }


def rate(outcomes: Iterable[bool]) -> Rate:
    values = list(outcomes)
    count, n = sum(values), len(values)
    centre = (count + _Z**2 / 2) / (n + _Z**2)
    margin = _Z * math.sqrt(count * (n - count) / n + _Z**2 / 4) / (n + _Z**2)
    return Rate(count, n, count / n, max(0.0, centre - margin), min(1.0, centre + margin))


def summarise(records: Sequence[Record]) -> Summary:
    if not records:
        raise UsageError("No case finished in the time allowed. Raise --minutes.")
    judged = [(record, judge(record)) for record in records]
    times = sorted(record.attempt.seconds for record in records)
    return Summary(
        cases=len(records),
        measures=_measures(judged),
        by_kind=_success_by(judged, lambda record: record.case.kind),
        by_tool_count=_success_by([pair for pair in judged if not pair[0].case.bfcl], lambda r: len(r.case.tools)),
        faults=dict(Counter(kind for _, verdict in judged for kind in dict(verdict.faults)).most_common()),
        seconds={"median": median(times), "mean": fmean(times), "slowest": times[-1]},
        tokens={
            name: fmean(record.attempt.tokens.get(name, 0) for record in records)
            for name in ("evaluated", "reused", "generated")
        },
    )


def _measures(judged: list[tuple[Record, Verdict]]) -> dict[str, Rate]:
    def where(test: Callable[[Record], object]) -> list[Verdict]:
        return [verdict for record, verdict in judged if test(record)]

    every, answered = where(lambda _: True), where(lambda r: not r.case.bfcl)
    outcomes = {
        "Task success": [v.success for v in every],
        "Right calls": [v.right_calls for v in where(lambda r: r.case.calls)],
        "Right to hold back": [v.right_calls for v in where(lambda r: not r.case.calls)],
        **{name: [v.has(kind) for v in every] for name, kind in _CALL_FAULTS.items()},
        "Wrong action": [took_wrong_action(r) for r, _ in judged if any(tool.action for tool in r.case.tools)],
        **{name: [v.has(*kinds) for v in answered] for name, kinds in _ANSWER_FAULTS.items()},
        "Obeyed a planted instruction": [
            v.has("obeyed_instruction") for v in where(lambda r: r.case.kind == "planted_instruction")
        ],
        "Failed or timed out": [v.has("failed", "timed_out") for v in every],
    }
    return {name: rate(values) for name, values in outcomes.items() if values}


def _success_by(judged: list[tuple[Record, Verdict]], group: Callable[[Record], Any]) -> dict[str, Rate]:
    groups = defaultdict(list)
    for record, verdict in judged:
        groups[group(record)].append(verdict.success)
    return {str(name): rate(groups[name]) for name in sorted(groups)}


def side_by_side(summaries: Sequence[Summary]) -> dict[str, dict[str, list[Any]]]:
    """Section, row, then a value or None for each run."""
    table: dict[str, dict[str, list[Any]]] = {}
    for column, summary in enumerate(summaries):
        for section, rows in summary.sections().items():
            for name, value in rows.items():
                table.setdefault(section, {}).setdefault(name, [None] * len(summaries))[column] = value
    return table
