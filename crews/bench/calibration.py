"""Fit the gate to one model, from the signals that runs recorded."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from crews.bench.arms import open_arm
from crews.bench.cases import Case
from crews.bench.runner import attempts, still_to_run
from crews.bench.runs import Run, open_run
from crews.bench.summary import rate
from crews.calling import trace
from crews.calling.deciding import gate
from crews.config.settings import Settings
from crews.errors import UsageError

FOLDS = 5
_Row = tuple[gate.Signals, bool]


@dataclass(frozen=True)
class Fit:
    model: str
    weights: gate.Weights
    labels: list[bool]
    decisions: dict[str, list[bool]]  # by the weights that made them

    @property
    def is_better(self) -> bool:
        return self._balanced("fitted") > self._balanced("present")

    def save(self) -> Path:
        return gate.save(self.model, self.weights)

    def __str__(self) -> str:
        lines = [
            f"{self.model}: {len(self.labels)} proposals. The fit is cross-validated in {FOLDS} folds.",
            f"{'Weights':<14}{'Fitting calls passed':<26}{'Others stopped':<26}Mean",
        ]
        for name in self.decisions:
            passed, stopped = (str(rate(self._right(name, label))) for label in (True, False))
            lines.append(f"{name:<14}{passed:<26}{stopped:<26}{self._balanced(name):.1%}")
        return "\n".join([*lines, self.weights.model_dump_json()])

    def _right(self, name: str, label: bool) -> list[bool]:
        pairs = zip(self.decisions[name], self.labels, strict=True)
        return [decision == label for decision, truth in pairs if truth == label]

    def _balanced(self, name: str) -> float:
        return sum(rate(self._right(name, label)).share for label in (True, False)) / 2


def collect(path: Path, cases: Sequence[Case], settings: Settings, case_seconds: float) -> None:
    """With the gate off, the model proposes a call for every request, fitting or not."""
    with open_arm("crews", settings, without=("gate",)) as (arm, setup):
        run = open_run(path, setup)
        for record in attempts(arm, still_to_run(run, cases), case_seconds):
            run.add(record)


def calibrate(runs: Sequence[Run]) -> Fit:
    models = sorted({run.setup["model"] for run in runs})
    if len(models) > 1:
        raise UsageError(f"A calibration is for one model, and these runs are of {', '.join(models)}.")
    # A request's proposals stay in one fold, or the fit would be scored on what it had seen.
    groups = list(_rows_by_request(runs).values())
    weights = gate.fit([row for group in groups for row in group])
    present = gate.weights_for(models[0])
    with trace.without("calibration"):
        uncalibrated = gate.weights_for(models[0])
    labels: list[bool] = []
    decisions: dict[str, list[bool]] = {"uncalibrated": [], "present": [], "fitted": []}
    for fold in range(FOLDS):
        fitted = gate.fit([row for n, group in enumerate(groups) if n % FOLDS != fold for row in group])
        rows = [row for group in groups[fold::FOLDS] for row in group]
        labels += [label for _, label in rows]
        for made, candidate in zip(decisions.values(), (uncalibrated, present, fitted), strict=True):
            made += [candidate.probability(signals) >= 0.5 for signals, _ in rows]
    return Fit(models[0], weights, labels, decisions)


def _rows_by_request(runs: Sequence[Run]) -> dict[str, list[_Row]]:
    rows: dict[str, list[_Row]] = {}
    for run in runs:
        # In order of id, so that the folds share out each kind evenly.
        for record in sorted(run.records, key=lambda record: record.case.id):
            for event in record.attempt.trace:
                if event.get("event") != "proposal" or not event.get("calls"):
                    continue
                try:
                    signals = gate.Signals(**event["signals"])
                except (TypeError, KeyError):
                    raise UsageError(f"{run.path} has the signals of another version. Run it again.") from None
                fits = all(call["name"] in record.case.relevant for call in event["calls"])
                rows.setdefault(record.case.ask, []).append((signals, fits))
    return rows
