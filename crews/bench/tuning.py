"""Choose tool descriptions on the development half, and measure them on the test half."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from crews.bench import variants
from crews.bench.arms import Arm
from crews.bench.cases import Case, Record, ToolSpec
from crews.bench.comparison import Comparison, compare
from crews.bench.runner import attempts
from crews.bench.scoring import judge
from crews.bench.wording import Wording, worded, written
from crews.config.descriptions import Description, built_in, overrides
from crews.errors import UsageError

_Trial = Callable[[str, Sequence[Case], Wording], list[Record]]
_log = logging.getLogger("crews")


@dataclass(frozen=True)
class Job:
    tools: dict[str, ToolSpec]  # those that may be reworded
    dev: list[Case]
    test: list[Case]


@dataclass
class Outcome:
    wording: Wording = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    held_out: Comparison | None = None  # None when nothing changed


def prepare(cases: Sequence[Case], only: Sequence[str], limit: int | None, protected: Path | None) -> Job:
    """With `protected`, tools that the user worded, there or in any tools.yaml, are left alone."""
    if any(case.bfcl for case in cases):
        raise UsageError("BFCL's tools change with every case. Tune on a .yaml file of your own.")
    tools = {tool.name: tool for case in cases for tool in case.tools}
    if unknown := [name for name in only if name not in tools]:
        raise UsageError(f"There is no tool {unknown[0]!r}. The tools: {', '.join(tools)}.")
    names = set(only or tools)
    if protected and (own := sorted(names & {*overrides(), *written(protected)})):
        _log.warning("Your wording of %s stays as it is. --overwrite tunes it too.", ", ".join(own))
        names -= set(own)
    cases = _loading(cases, names)
    dev, test = ([case for case in cases if case.split == half][:limit] for half in ("dev", "test"))
    if not dev or not test:
        raise UsageError("Tuning needs a tool that it may reword, and at least two cases of one kind.")
    return Job({name: tool for name, tool in tools.items() if name in names}, dev, test)


def tune(arm: Arm, job: Job, case_seconds: float) -> Outcome:
    """Greedy: a variant goes to the tools that are still in failures, and stays if more cases succeed."""

    def run(label: str, cases: Sequence[Case], wording: Wording) -> list[Record]:
        _log.info("%s", label)
        with worded(wording):
            return list(attempts(arm, cases, case_seconds))

    outcome = Outcome()
    best = run("Plain descriptions", job.dev, {})
    outcome.notes.append(f"Tuning on {len(best)} cases; {_successes(best)} succeed as they are.")
    for name, variant in variants.VARIANTS.items():
        changes = {}
        for tool in _troubled(job, best):
            now = outcome.wording.get(tool.name) or _present(tool)
            if (new := variant(tool, now, best)) != now:
                changes[tool.name] = new
        if not changes:
            continue
        trial = run(f"Trying {name}", _loading(job.dev, set(changes)), outcome.wording | changes)
        rerun = {record.case.key: record for record in trial}
        trial = [rerun.get(record.case.key, record) for record in best]
        gain = _successes(trial) - _successes(best)
        outcome.notes.append(f"{name} for {', '.join(changes)}: {gain:+}, {'kept' if gain > 0 else 'dropped'}.")
        if gain > 0:
            best, outcome.wording = trial, outcome.wording | changes
    outcome.notes += _name_advice(run, job, best, outcome.wording)
    if outcome.wording:
        plain = run("Held-out cases, plain", job.test, {})
        outcome.held_out = compare(plain, run("Held-out cases, tuned", job.test, outcome.wording))
    return outcome


def _name_advice(run: _Trial, job: Job, best: list[Record], wording: Wording) -> Iterator[str]:
    for tool in _troubled(job, best):
        if (new_name := variants.better_name(tool)) and new_name not in job.tools:
            before = [record for record in best if record.case.tool(tool.name)]
            cases = [variants.renamed(record.case, {tool.name: new_name}) for record in before]
            moved = wording | {new_name: wording.get(tool.name) or _present(tool)}
            gain = _successes(run(f"Trying the name {new_name}", cases, moved)) - _successes(before)
            advice = "Rename it in your code; the file cannot." if gain > 0 else "Keep the name."
            yield f"{tool.name} named {new_name}: {gain:+}. {advice}"


def _present(tool: ToolSpec) -> Description:
    """What an entry must keep, since its examples replace those that the tool has now."""
    ours = built_in().get(tool.name) if tool.source.startswith("crews.tools") else None
    return Description(examples=ours.examples if ours else []).overridden(overrides().get(tool.name))


def _troubled(job: Job, records: Sequence[Record]) -> list[ToolSpec]:
    """The tools that a case with wrong calls needed or called."""
    names: set[str] = set()
    for record in records:
        verdict = judge(record)
        if not verdict.right_calls or verdict.has("did_not_ask"):
            names |= record.case.relevant | {call.tool for call in record.attempt.calls}
    return [tool for name, tool in job.tools.items() if name in names]


def _loading(cases: Sequence[Case], names: set[str]) -> list[Case]:
    return [case for case in cases if any(tool.name in names for tool in case.tools)]


def _successes(records: Sequence[Record]) -> int:
    return sum(judge(record).success for record in records)
