"""Results as plain text, for a terminal."""

import json
from collections.abc import Sequence

from crews.bench.cases import Case, Record
from crews.bench.comparison import Comparison
from crews.bench.scoring import judge
from crews.bench.summary import Summary, side_by_side

LEGEND = "Each rate: share (95% interval) count/cases."


def table(labels: Sequence[str], summaries: Sequence[Summary]) -> str:
    rows = [["", *labels]]
    for section, entries in side_by_side(summaries).items():
        rows.append([section, *[""] * len(labels)])
        rows += [[f"  {name}", *(str(cell or "-") for cell in cells)] for name, cells in entries.items()]
    return f"{columns(rows, gap=3)}\n{LEGEND}"


def columns(rows: Sequence[Sequence[str]], gap: int) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join((" " * gap).join(map(str.ljust, row, widths)).rstrip() for row in rows)


def difference(labels: Sequence[str], comparison: Comparison) -> str:
    cases, fixed, broken = comparison.first.cases, comparison.fixed, comparison.broken
    lines = [
        table(labels, [comparison.first, comparison.second]),
        f"\nOn {cases} shared cases, {labels[1]} gains {len(fixed)} and loses {len(broken)}: "
        f"{100 * (len(fixed) - len(broken)) / cases:+.1f} points, p = {comparison.p_value:.2g}.",
    ]
    lists = {"Gained": fixed, "Lost": broken, "Other calls or answer": comparison.differing}
    return "\n".join(lines + [f"{name}: {', '.join(keys)}" for name, keys in lists.items() if keys])


def transcript(record: Record) -> list[tuple[str, str]]:
    """Headings and their texts."""
    case, attempt = record.case, record.attempt

    def dumps(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, default=str)

    def accepted(options: list[object]) -> str:
        return " or ".join("nothing" if option == "" else dumps(option) for option in options)

    expected = [
        f"{call.tool}({', '.join(f'{key}={accepted(options)}' for key, options in call.arguments.items())})"
        for call in case.calls
    ]
    return [
        ("Request", case.ask),
        ("Tools", ", ".join(tool.name for tool in case.tools)),
        *(("Expected", call) for call in expected or ["no call"]),
        *(("Called", f"{c.tool}({dumps(c.arguments)}) -> {c.result}") for c in attempt.calls),
        (attempt.status.replace("_", " ").capitalize(), attempt.answer),
        *(("Fault", f"{kind} {evidence}".strip()) for kind, evidence in judge(record).faults),
        *(("Trace", dumps(event)) for event in attempt.trace),
    ]


def failed(records: Sequence[Record]) -> list[tuple[Case, dict[str, str], list[tuple[str, str]]]]:
    """Each case that failed, with its faults and its transcript."""
    return [(r.case, faults, transcript(r)) for r in records if (faults := dict(judge(r).faults))]


def failures(records: Sequence[Record]) -> str:
    return "\n".join(
        f"{case.key}\n" + "".join(f"  {heading}: {text}\n" for heading, text in lines)
        for case, _, lines in failed(records)
    )
