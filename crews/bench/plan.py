"""Which cases run, with which tools, in what order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from crews.bench.bfcl import read_bfcl
from crews.bench.case_file import SUITE, read_cases
from crews.bench.cases import Case
from crews.errors import UsageError


def plan(
    source: Path | None = None,
    split: str | None = None,
    kinds: Sequence[str] = (),
    counts: Sequence[int] = (),
    ids: Sequence[str] = (),
) -> list[Case]:
    """By default the suite's development half with 3 tools, or all of a user's cases with all their tools."""
    if source and (shipped := SUITE.with_name(f"{source.name}.yaml")).is_file() and not source.exists():
        source, split = shipped, split or "dev"
    is_yaml = source is None or source.suffix.lower() in (".yaml", ".yml")
    cases = read_cases(source or SUITE) if source is None or is_yaml else read_bfcl(source)
    if counts and not is_yaml:
        raise UsageError("BFCL cases bring their own tools. Leave out --tools.")
    known = dict.fromkeys(case.kind for case in cases)
    if unknown := [kind for kind in kinds if kind not in known]:
        raise UsageError(f"There are no cases of the kind {unknown[0]!r}. The kinds: {', '.join(known)}.")
    split = split or ("all" if source and is_yaml else "dev")
    cases = [
        case
        for case in cases
        if split in ("all", case.split) and case.kind in (kinds or known) and (not ids or case.id in ids)
    ]
    if counts := counts or ([] if source else [3]):
        groups = [[sized for case in cases if (sized := _with_tools(case, n))] for n in dict.fromkeys(counts)]
    else:
        groups = [cases]
    turns = zip_longest(*map(_rounds, groups), fillvalue=[])
    if not (ordered := [case for turn in turns for one_round in turn for case in one_round]):
        raise UsageError("No case is left to run. Check --split, --kind, --case and --tools.")
    return ordered


def _with_tools(case: Case, count: int) -> Case | None:
    """None if the case needs more tools. Sets are fixed blocks of the list, so that cases share a prompt."""
    names = [tool.name for tool in case.tools]
    if not 1 <= count <= len(names):
        raise UsageError(f"--tools must be from 1 to {len(names)}, the number of tools that the cases have.")
    needed = list(dict.fromkeys([*(call.tool for call in case.calls), *case.tempting]))
    if len(needed) > count:
        return None
    start = min(names.index(needed[0]) // count * count, len(names) - count) if needed else 0
    chosen = list(dict.fromkeys([*needed, *names[start : start + count]]))[:count]
    return replace(case, tools=tuple(tool for tool in case.tools if tool.name in chosen))


def _rounds(cases: list[Case]) -> list[list[Case]]:
    """A round has one case of each kind, so a run can stop anywhere. Within it, tool sets change seldom."""
    left = [(case, tuple(tool.name for tool in case.tools)) for case in cases]
    rounds = []
    while left:
        taken: dict[str, Case] = {}
        while open_cases := [(case, tools) for case, tools in left if case.kind not in taken]:
            kinds_served = Counter(tools for _, tools in dict.fromkeys((c.kind, t) for c, t in open_cases))
            best = kinds_served.most_common(1)[0][0]
            for case, tools in open_cases:
                if tools == best:
                    taken.setdefault(case.kind, case)
        rounds.append(list(taken.values()))
        left = [(case, tools) for case, tools in left if taken[case.kind] is not case]
    return rounds
