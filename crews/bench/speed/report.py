"""A run's figures beside their targets. Times are means over the questions that both arms got right."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from crews.bench.speed.questions import OWN
from crews.bench.text import columns

Timings = list[dict[str, Any]]
Parts = dict[str, dict[str, Any]]
_SHORTEST_PREFIX = 16  # tokens


@dataclass(frozen=True)
class Row:
    measure: str
    result: str
    target: str = ""
    met: bool | None = None


def both_right(first: Timings, second: Timings) -> list[tuple[dict[str, Any], dict[str, Any]]]:
    others = {row["case"]: row for row in second if row["right"]}
    return [(row, others[row["case"]]) for row in first if row["right"] and row["case"] in others]


def rows(parts: Parts) -> list[Row]:
    return [*_ratios(parts), *_overheads(parts), *_counts(parts), *_at_7b(parts)]


def table(parts: Parts) -> str:
    marks = {True: "met", False: "NOT MET", None: ""}
    return columns([(row.measure, row.result, row.target, marks[row.met]) for row in rows(parts)], gap=2)


def _arm(parts: Parts, part: str, arm: str, crew: str = "") -> Timings:
    """Only the warm ones, where those are meant."""
    found = [row for name, arms in parts.get(part, {}).items() if crew in ("", name) for row in arms.get(arm, ())]
    return [row for row in found if part == "fresh" or not _is_cold(row)]


def _is_cold(row: dict[str, Any]) -> bool:
    """It went to an agent that no warm-up had reached, and computed that agent's prefix."""
    return bool(row["passes"]) and row["passes"][0][0] < _SHORTEST_PREFIX


def _means(first: Timings, second: Timings) -> tuple[float, float, str] | None:
    pairs = both_right(first, second)
    if not pairs:
        return None
    one, other = (fmean(row["seconds"] for row in side) for side in zip(*pairs, strict=True))
    right = [f"{sum(row['right'] for row in side)}/{len(side)}" for side in (first, second)]
    return one, other, f"{one:.2f} s against {other:.2f} s on {len(pairs)} (right: {right[0]} and {right[1]})"


def _faster(measure: str, ours: Timings, theirs: Timings, target: float = 0) -> Iterator[Row]:
    if means := _means(ours, theirs):
        ratio = means[1] / means[0]
        goal = (f"{target:g}x", ratio >= target) if target else ("", None)
        yield Row(measure, f"{ratio:.2f}x: {means[2]}", *goal)
    elif ours and theirs:
        yield Row(measure, "no question that both got right")


def _ratios(parts: Parts) -> Iterator[Row]:
    warm = {"ready": "Ready crews, warm", "own": "Own tools, warm", "fresh": "A fresh process"}
    for (part, measure), target in zip(warm.items(), (4, 2, 3), strict=True):
        yield from _faster(measure, _arm(parts, part, "crews"), _arm(parts, part, "card"), target)
        for crew in parts.get(part, ()) if part != "own" else ():
            yield from _faster(f"  {crew}", _arm(parts, part, "crews", crew), _arm(parts, part, "card", crew))
        if part != "fresh":
            every = [row for arms in parts.get(part, {}).values() for row in arms["crews"]]
            if cold := sum(map(_is_cold, every)):
                yield from _faster(f"  with the {cold} that met a cold prefix", every, _arm(parts, part, "card"))
            bare = [row for crew in parts.get(part, ()) for row in _arm(parts, "as-answer", "as_answer", crew)]
            yield from _faster("  card with result_as_answer", _arm(parts, part, "crews"), bare)
            terse = [row["terse"] for row in bare]
            yield from _faster("  card with a one-sentence answer", _arm(parts, part, "crews"), terse)
    yield from _faster("Own tools through the server", _arm(parts, "own", "served"), _arm(parts, "own", "card"), 1)
    if means := _means(_arm(parts, "many", "many"), _arm(parts, "own", "crews")):
        ratio = means[0] / means[1]
        yield Row("30 tools against 3", f"{ratio:.2f}x the time: {means[2]}", "at most 1.5x", ratio <= 1.5)
    if means := _means(_arm(parts, "resident", "resident"), _arm(parts, "ready", "crews")):
        extra = means[0] - means[1]
        yield Row("A resident command against warm", f"{extra:+.2f} s: {means[2]}", "within 1 s", extra <= 1)


def _overheads(parts: Parts) -> Iterator[Row]:
    for part, label in (("ready", "ready crews"), ("own", OWN)):
        if timings := _arm(parts, part, "crews"):
            outside = [row["seconds"] - sum(fields[-1] for fields in row["passes"]) for row in timings]
            result = f"{fmean(outside) * 1000:.0f} ms, at most {max(outside) * 1000:.0f}"
            yield Row(f"Outside the model, {label}", result, "under 200 ms", fmean(outside) < 0.2)
            taken, limit = (fmean(row[key] for row in timings) for key in ("seconds", "limit"))
            yield Row(f"Distance to the limit, {label}", f"{taken / limit:.2f}x: {taken:.2f} s against {limit:.2f} s")
    for command, seconds in parts.get("usage", {}).items():
        yield Row(command, f"{seconds:.2f} s", "0.3 s", seconds <= 0.3)


def _counts(parts: Parts) -> Iterator[Row]:
    for scene, models in parts.get("prefixes", {}).items():
        for model, turns in models.items():
            again = sum(turn["again"] for turn in turns)
            yield Row(f"{scene.capitalize()}, {model}", f"{again} tokens evaluated again", "0", not again)
            for key, label in (("longest", "longest prompt"), ("evaluated", "prompt tokens evaluated")):
                yield Row(f"  {label}, by turn", " ".join(str(turn[key]) for turn in turns))


def _at_7b(parts: Parts) -> Iterator[Row]:
    for crew, arms in parts.get("replay", {}).items():
        ours, theirs = arms["crews"]["seconds"], arms["card"]["seconds"]
        yield Row(
            f"Replayed on random 7B weights, {crew}", f"{theirs / ours:.2f}x: {ours:.1f} s against {theirs:.1f} s"
        )
    if peak := parts.get("memory", {}).get("peak"):
        yield Row("Peak memory, Mistral-7B's shape", f"{peak / 2**30:.2f} GiB", "5.2 GiB", peak <= 5.2 * 2**30)
