"""Two runs, case by case."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from crews.bench.cases import Record
from crews.bench.scoring import judge
from crews.bench.summary import Summary, summarise
from crews.errors import UsageError


@dataclass(frozen=True)
class Comparison:
    """Of the cases that both runs have."""

    first: Summary
    second: Summary
    fixed: list[str]  # only the second run succeeded
    broken: list[str]
    differing: list[str]  # other calls or another answer, whatever the verdict
    p_value: float  # McNemar's exact test, two-sided


def compare(first: Sequence[Record], second: Sequence[Record]) -> Comparison:
    others = {(record.case.key, record.case.ask): record for record in second}
    pairs = [(a, b) for a in first if (b := others.get((a.case.key, a.case.ask)))]
    if not pairs:
        raise UsageError("The runs have no case in common. Run both with the same cases, --split and --tools.")
    change = {a.case.key: judge(b).success - judge(a).success for a, b in pairs}
    fixed, broken = ([key for key in change if change[key] == sign] for sign in (1, -1))
    flips = len(fixed) + len(broken)
    tail = sum(math.comb(flips, k) for k in range(min(len(fixed), len(broken)) + 1)) / 2**flips
    differing = [a.case.key for a, b in pairs if _outcome(a) != _outcome(b)]
    before, after = summarise([a for a, _ in pairs]), summarise([b for _, b in pairs])
    return Comparison(before, after, fixed, broken, differing, min(1.0, 2 * tail))


def _outcome(record: Record) -> tuple[str, list[str]]:
    return record.attempt.answer, sorted(map(repr, record.attempt.calls))  # parallel calls end in any order
